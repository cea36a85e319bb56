//! Collecting findings about one file.

use std::{collections::HashSet, ops::Range, sync::Arc};

use tidewater_input::{Finding, Remark, Source, Speller, excerpt};

use crate::yaml::Node;

/// The most remarks that are kept of each severity.
const MOST_REMARKS: usize = 100;

/// The findings about a file so far.
pub struct Report {
    pub source: Arc<Source>,
    remarks: Vec<Remark>,
    speller: Speller,
}

impl Report {
    pub fn new(source: &Arc<Source>) -> Self {
        Self { source: source.clone(), remarks: Vec::new(), speller: Speller::default() }
    }

    pub fn add(&mut self, span: &Range<usize>, finding: Finding) {
        self.remarks.push(remark(&self.source, span, finding));
    }

    /// Adds a finding about a name that is none of `names`, with the one that was meant.
    pub fn misspelt<'a>(
        &mut self,
        span: &Range<usize>,
        finding: Finding,
        wrong: &str,
        names: impl IntoIterator<Item = &'a str>,
    ) {
        let fix = self.speller.fix(wrong, names);
        self.add(span, Finding { fix, ..finding });
    }

    /// "did you mean" the nearest of `names`, if one is close.
    pub fn guess<'a>(&mut self, wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<String> {
        self.speller.fix(wrong, names).filter(|fix| fix.ends_with('?'))
    }

    /// Warns of a key that Cocos would pass over in silence.
    pub fn unknown_key<'a>(&mut self, key: &Node, owner: &str, names: impl IntoIterator<Item = &'a str>) {
        let name = key.text().unwrap_or_default();
        let message = format!("{owner} has no key `{}`, so it does nothing", excerpt(name));
        self.misspelt(&key.span, Finding::warning("unknown-key", message), name, names);
    }

    /// Warns of each key of a mapping that is none of `names`.
    pub fn unknown_keys(&mut self, node: &Node, owner: &str, names: &[&str]) {
        for (key, _) in node.entries() {
            if !key.text().is_some_and(|name| names.contains(&name)) {
                self.unknown_key(key, owner, names.iter().copied());
            }
        }
    }

    /// Warns of a value that is not of the kind that its key takes.
    pub fn expected(&mut self, node: &Node, key: &str, what: &str) {
        self.add(
            &node.span,
            Finding::warning("bad-value", format!("`{key}` takes {what}, so this is ignored")),
        );
    }

    pub fn finish(self) -> Vec<Remark> {
        distinct(self.remarks)
    }
}

pub fn remark(source: &Arc<Source>, span: &Range<usize>, finding: Finding) -> Remark {
    Remark { source: source.clone(), finding: finding.at(source, span.clone()) }
}

/// Each remark once, as an anchor or a program that many passes share would repeat it.
pub fn distinct(mut remarks: Vec<Remark>) -> Vec<Remark> {
    let (mut seen, mut counts) = (HashSet::new(), [0; 3]);
    remarks.retain(|Remark { source, finding }| {
        let count = &mut counts[finding.severity as usize];
        let is_kept = *count < MOST_REMARKS
            && seen.insert((source.name().to_owned(), finding.line, finding.message.clone()));
        *count += usize::from(is_kept);
        is_kept
    });
    remarks
}

/// Names in backquotes, as in "`a`, `b` and `c`".
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted: Vec<_> = names.into_iter().map(|name| format!("`{}`", excerpt(name.as_ref()))).collect();
    match quoted.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => quoted.concat(),
    }
}
