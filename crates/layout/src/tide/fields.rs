//! Taking typed, bounded values out of TOML tables, with a finding for each that is wrong.
//!
//! A wrong value reads as absent, so reading goes on and one run shows every mistake. A table's known keys
//! are simply those that its reader asked for. Deriving with serde lost because it stops at the first mistake.

use std::{
    cell::RefCell,
    ops::{Range, RangeInclusive},
};

use tidewater_input::{Finding, Source, Speller, excerpt};
use toml_edit::{Item, TableLike, Value};

use crate::{LONGEST_NAME, is_name};

/// The numbers that a key may hold.
pub(super) type Limits = RangeInclusive<f64>;

/// The findings about one file.
pub(super) struct Report<'a> {
    source: &'a Source,
    findings: RefCell<Vec<Finding>>,
    speller: RefCell<Speller>,
}

impl<'a> Report<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, findings: RefCell::default(), speller: RefCell::default() }
    }

    pub fn add(&self, span: Option<Range<usize>>, finding: Finding) {
        self.findings.borrow_mut().push(finding.at(self.source, span.unwrap_or(0..0)));
    }

    pub fn into_findings(self) -> Vec<Finding> {
        self.findings.into_inner()
    }

    fn misspelt<'n>(
        &self,
        finding: Finding,
        wrong: &str,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Finding {
        Finding { fix: self.speller.borrow_mut().fix(wrong, names), ..finding }
    }
}

/// A value, and the key that it stands under.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    report: &'a Report<'a>,
    pub key: &'a str,
    pub value: &'a Value,
}

impl<'a> Field<'a> {
    /// Reports a mistake in this value, which then reads as absent.
    pub fn reject<T>(self, finding: Finding) -> Option<T> {
        self.report.add(self.value.span(), finding);
        None
    }

    pub fn expected<T>(self, what: &str) -> Option<T> {
        self.reject(Finding::error("wrong-type", format!("`{}` needs {what}", excerpt(self.key))))
    }

    pub fn number(self, limits: Limits) -> Option<f64> {
        let number = match self.value {
            Value::Integer(number) => *number.value() as f64,
            Value::Float(number) => *number.value(),
            Value::String(_) => return self.expected("a number, with no quotes or unit"),
            _ => return self.expected("a number"),
        };
        if limits.contains(&number) {
            return Some(number);
        }
        let message = format!("`{}` must be from {} to {}", self.key, limits.start(), limits.end());
        self.reject(Finding::error("out-of-range", message))
    }

    pub fn whole(self, limits: Limits) -> Option<usize> {
        let number = self.number(limits)?;
        if number.fract() == 0.0 { Some(number as usize) } else { self.expected("a whole number") }
    }

    pub fn flag(self) -> Option<bool> {
        self.value.as_bool().or_else(|| self.expected("`true` or `false`, with no quotes"))
    }

    pub fn text(self) -> Option<&'a str> {
        self.value.as_str().or_else(|| self.expected("text in quotes"))
    }

    /// An id or a path, without the spaces around it.
    pub fn name(self) -> Option<String> {
        match self.text()?.trim() {
            name if is_name(name) => Some(name.to_owned()),
            _ => self.expected(&format!("a name of 1 to {LONGEST_NAME} characters")),
        }
    }

    /// One of a few words, in any letter case.
    pub fn word<T: Copy>(self, words: &[(&str, T)]) -> Option<T> {
        self.choose(self.text()?, self.key, words)
    }

    /// The meaning of `text`, a part of this value that names a `what`.
    pub fn choose<T: Copy>(self, text: &str, what: &str, words: &[(&str, T)]) -> Option<T> {
        let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim()));
        found.map(|&(_, meaning)| meaning).or_else(|| {
            let finding =
                Finding::error("unknown-name", format!("`{}` is not a known {what}", excerpt(text)));
            self.reject(self.report.misspelt(finding, text, words.iter().map(|&(word, _)| word)))
        })
    }

    /// The elements of a list, described as `what`, whose length is within `lengths`.
    pub fn list(self, lengths: RangeInclusive<usize>, what: &str) -> Option<Vec<Self>> {
        match self.value.as_array() {
            Some(list) if lengths.contains(&list.len()) => {
                Some(list.iter().map(|value| Self { value, ..self }).collect())
            }
            _ => self.expected(what),
        }
    }

    /// A list of at least `least` numbers, and at most one for each of `limits`.
    pub fn numbers(self, least: usize, limits: &[Limits], what: &str) -> Option<Vec<f64>> {
        let fields = self.list(least..=limits.len(), what)?;
        every(fields.into_iter().zip(limits).map(|(field, limits)| field.number(limits.clone())))
    }

    pub fn pair(self, limits: Limits, what: &str) -> Option<[f64; 2]> {
        self.numbers(2, &[limits.clone(), limits], what)?.try_into().ok()
    }

    pub fn table(self) -> Option<Table<'a>> {
        match self.value.as_inline_table() {
            Some(table) => Some(Table::new(self.report, self.key, table, self.value.span())),
            None => self.expected("a table"),
        }
    }
}

/// All the values, if all are present. It does not stop early, so each gets to report its mistake.
pub(super) fn every<T>(values: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    values.collect::<Vec<_>>().into_iter().collect()
}

/// A table that is being read.
pub(super) struct Table<'a> {
    report: &'a Report<'a>,
    /// What messages call it.
    pub name: &'a str,
    pub entries: &'a dyn TableLike,
    span: Option<Range<usize>>,
    asked: Vec<&'a str>,
}

impl<'a> Table<'a> {
    pub fn new(
        report: &'a Report<'a>,
        name: &'a str,
        entries: &'a dyn TableLike,
        span: Option<Range<usize>>,
    ) -> Self {
        Self { report, name, entries, span, asked: Vec::new() }
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    /// Reports a finding at a key, or at the table's heading if the key is absent.
    pub fn report(&self, key: &str, finding: Finding) {
        self.report.add(self.entries.key(key).and_then(|key| key.span()).or(self.span.clone()), finding);
    }

    pub fn get(&mut self, key: &'a str) -> Option<Field<'a>> {
        let value = self.item(key)?.as_value();
        if value.is_none() {
            self.report(
                key,
                Finding::error("wrong-type", format!("`{}` needs a value, not a table", excerpt(key))),
            );
        }
        value.map(|value| Field { report: self.report, key, value })
    }

    /// A key that has no default.
    pub fn require(&mut self, key: &'a str) -> Option<Field<'a>> {
        if !self.has(key) {
            self.report(key, Finding::error("missing-key", format!("this {} needs `{key}`", self.name)));
        }
        self.get(key)
    }

    pub fn number(&mut self, key: &'a str, limits: Limits) -> Option<f64> {
        self.get(key)?.number(limits)
    }

    pub fn whole(&mut self, key: &'a str, limits: Limits) -> Option<usize> {
        self.get(key)?.whole(limits)
    }

    /// A key that is false unless it is given.
    pub fn flag(&mut self, key: &'a str) -> bool {
        self.get(key).and_then(Field::flag).unwrap_or(false)
    }

    pub fn name(&mut self, key: &'a str) -> Option<String> {
        self.get(key)?.name()
    }

    /// A name that has no default. It reads as empty if it is absent or wrong.
    pub fn required_name(&mut self, key: &'a str) -> String {
        self.require(key).and_then(Field::name).unwrap_or_default()
    }

    pub fn word<T: Copy>(&mut self, key: &'a str, words: &[(&str, T)]) -> Option<T> {
        self.get(key)?.word(words)
    }

    /// Reports it if the table has both keys.
    pub fn forbid_both(&self, key: &str, other: &str) {
        if self.has(key) && self.has(other) {
            let finding =
                Finding::error("conflicting-keys", format!("`{other}` cannot be given as well as `{key}`"));
            self.report(other, finding.with_fix("remove one of them"));
        }
    }

    /// Reports it if the table has `key` without `other`.
    pub fn needs(&self, key: &str, other: &str) {
        if self.has(key) && !self.has(other) {
            self.report(key, Finding::error("missing-key", format!("`{key}` needs `{other}` as well")));
        }
    }

    /// Reads the table `[key]`, if there is one.
    pub fn table<T>(&mut self, key: &'a str, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let item = self.item(key)?;
        let Some(entries) = item.as_table_like() else {
            let finding = Finding::error("wrong-type", format!("`{key}` must be one table"));
            let fix = match self.name {
                "layout" => format!("head it [{key}], in single brackets"),
                _ => format!("write it as `{key} = {{ key = value, … }}`"),
            };
            self.report(key, finding.with_fix(fix));
            return None;
        };
        Some(Self::new(self.report, key, entries, item.span()).read(read))
    }

    /// Reads each `[[key]]`, of which there may be `most`.
    pub fn tables<T>(&mut self, key: &'a str, most: usize, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let report = self.report;
        let tables: Vec<_> = match self.item(key) {
            None => Vec::new(),
            Some(Item::ArrayOfTables(list)) => {
                list.iter().map(|table| Self::new(report, key, table, table.span())).collect()
            }
            Some(Item::Value(Value::Array(list))) => {
                list.iter().filter_map(|value| Field { report, key, value }.table()).collect()
            }
            Some(_) => {
                let finding = Finding::error("wrong-type", format!("`{key}` must be a list of tables"));
                self.report(key, finding.with_fix(format!("head each one [[{key}]], in double brackets")));
                Vec::new()
            }
        };
        if let Some(excess) = tables.get(most) {
            excess.report(
                "",
                Finding::error("too-many", format!("a layout holds at most {most} of [[{key}]]")),
            );
        }
        tables.into_iter().take(most).map(|table| table.read(&mut read)).collect()
    }

    /// Runs `read`, then reports each key that it did not ask for.
    pub fn read<T>(mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let result = read(&mut self);
        self.asked.sort_unstable();
        self.asked.dedup();
        for (key, _) in self.entries.iter().filter(|(key, _)| self.asked.binary_search(key).is_err()) {
            let finding = Finding::error(
                "unknown-key",
                format!("`{}` is not a key of this {}", excerpt(key), self.name),
            );
            self.report(key, self.report.misspelt(finding, key, self.asked.iter().copied()));
        }
        result
    }

    /// Takes every key as known.
    pub fn accept_rest(&mut self) {
        self.asked.extend(self.entries.iter().map(|(key, _)| key));
    }

    fn item(&mut self, key: &'a str) -> Option<&'a Item> {
        self.asked.push(key);
        self.entries.get(key)
    }
}
