//! Findings about a layout, tied to its entries and not to any text, so that they serve a file and an
//! editor alike.

use std::collections::HashMap;

use tidewater_input::{Finding, Severity, Speller, excerpt};

/// An entry of a layout, or a part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject {
    /// The list that it is in, as the file names it: `track`, `train`, `state.consist` and so on.
    pub table: &'static str,
    /// Its place in that list.
    pub index: usize,
    /// The key at fault.
    pub key: &'static str,
    /// The element at fault, if that key holds a list.
    pub element: Option<usize>,
}

impl Subject {
    pub(crate) fn new(table: &'static str, index: usize, key: &'static str) -> Self {
        Self { table, index, key, element: None }
    }

    pub(crate) fn element(self, element: usize) -> Self {
        Self { element: Some(element), ..self }
    }
}

/// Something wrong or doubtful in a layout.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// The entry that it is about.
    pub subject: Subject,
    /// What to tell the user.
    pub finding: Finding,
}

/// The problems found so far.
#[derive(Default)]
pub(crate) struct Problems {
    pub list: Vec<Problem>,
    pub errors: usize,
    speller: Speller,
}

impl Problems {
    pub fn add(&mut self, subject: Subject, finding: Finding) {
        self.errors += usize::from(finding.severity == Severity::Error);
        self.list.push(Problem { subject, finding });
    }

    pub fn first_error(&self) -> Option<String> {
        let mut findings = self.list.iter().map(|problem| &problem.finding);
        findings.find(|finding| finding.severity == Severity::Error).map(|finding| finding.message.clone())
    }

    /// Reports that there is no `what` called `name`, and offers the nearest of `names`.
    pub fn unknown<'a>(
        &mut self,
        subject: Subject,
        what: &str,
        name: &str,
        names: impl Iterator<Item = &'a str>,
    ) {
        let finding = Finding::error("unknown-id", format!("there is no {what} called `{}`", excerpt(name)));
        self.misspelt(subject, finding, name, names);
    }

    /// Reports a finding about a wrong name, and offers the nearest of `names`.
    pub fn misspelt<'a>(
        &mut self,
        subject: Subject,
        finding: Finding,
        wrong: &str,
        names: impl Iterator<Item = &'a str>,
    ) {
        let fix = self.speller.fix(wrong, names);
        self.add(subject, Finding { fix, ..finding });
    }
}

/// The ids of one list's entries.
pub(crate) struct Ids<'a> {
    what: &'static str,
    pub names: Vec<&'a str>,
    places: HashMap<&'a str, usize>,
}

impl<'a> Ids<'a> {
    /// Indexes the ids in `table`, whose entries messages call `what`, and reports those used twice.
    pub fn new(
        table: &'static str,
        what: &'static str,
        names: impl Iterator<Item = &'a String>,
        problems: &mut Problems,
    ) -> Self {
        let names: Vec<_> = names.map(String::as_str).collect();
        let mut places = HashMap::with_capacity(names.len());
        for (index, &name) in names.iter().enumerate() {
            if *places.entry(name).or_insert(index) != index {
                let message = format!("another {what} is already called `{}`", excerpt(name));
                let finding = Finding::error("duplicate-id", message).with_fix("give each its own id");
                problems.add(Subject::new(table, index, "id"), finding);
            }
        }
        Self { what, names, places }
    }

    pub fn get(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    /// The place of the entry called `name`, which `subject` refers to. Reports it if there is none.
    pub fn find(&self, name: &str, subject: Subject, problems: &mut Problems) -> Option<usize> {
        let found = self.get(name);
        if found.is_none() {
            problems.unknown(subject, self.what, name, self.names.iter().copied());
        }
        found
    }
}
