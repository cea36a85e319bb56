//! What an import has to say: mistakes one by one, and what it left out or changed as one note for each kind.

use std::{fmt::Display, ops::Range};

use tidewater_input::{Finding, Severity, Source, excerpt};

/// The most mistakes that are kept of each severity, and the most examples in a note.
const MOST_MISTAKES: usize = 100;
const MOST_EXAMPLES: usize = 3;

/// A kind of thing that is counted.
#[derive(Clone, Copy, PartialEq)]
pub struct Kind {
    pub severity: Severity,
    pub code: &'static str,
    /// What is said of one and of several, after the number.
    pub wording: [&'static str; 2],
    pub fix: Option<&'static str>,
}

impl Kind {
    pub const fn note(code: &'static str, one: &'static str, several: &'static str) -> Self {
        Self { severity: Severity::Note, code, wording: [one, several], fix: None }
    }

    pub const fn warning(code: &'static str, one: &'static str, several: &'static str) -> Self {
        Self { severity: Severity::Warning, ..Self::note(code, one, several) }
    }

    /// Something that is not carried over.
    pub const fn left_out(one: &'static str, several: &'static str) -> Self {
        Self::note(LEFT_OUT, one, several)
    }

    pub const fn with_fix(self, fix: &'static str) -> Self {
        Self { fix: Some(fix), ..self }
    }
}

const LEFT_OUT: &str = "not-imported";

struct Tally {
    kind: Kind,
    count: usize,
    first: Range<usize>,
    examples: Vec<String>,
}

pub struct Report<'a> {
    source: &'a Source,
    findings: Vec<Finding>,
    /// How many there have been of each severity.
    counts: [usize; 3],
    tallies: Vec<Tally>,
}

impl<'a> Report<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, findings: Vec::new(), counts: [0; 3], tallies: Vec::new() }
    }

    pub fn add(&mut self, finding: Finding, span: &Range<usize>) {
        let count = &mut self.counts[finding.severity as usize];
        *count += 1;
        if *count <= MOST_MISTAKES {
            self.findings.push(finding.at(self.source, span.clone()));
        }
    }

    /// Says that the plan is past a limit: it may have at `most` so much.
    pub fn too_much(&mut self, most: impl Display, span: &Range<usize>) {
        self.add(Finding::error("too-large", format!("a plan may have at most {most}")), span);
    }

    /// Counts one more of a kind. `name` is quoted as an example, unless it is empty.
    pub fn count(&mut self, kind: Kind, span: &Range<usize>, name: &str) {
        let index = self.tallies.iter().position(|tally| tally.kind == kind).unwrap_or_else(|| {
            self.tallies.push(Tally { kind, count: 0, first: span.clone(), examples: Vec::new() });
            self.tallies.len() - 1
        });
        let tally = &mut self.tallies[index];
        tally.count += 1;
        if !name.is_empty() && tally.examples.len() < MOST_EXAMPLES {
            let example = format!("`{}`", excerpt(name));
            if !tally.examples.contains(&example) {
                tally.examples.push(example);
            }
        }
    }

    pub fn into_findings(mut self) -> Vec<Finding> {
        for Tally { kind, count, first, examples } in self.tallies {
            let lead = if kind.code == LEFT_OUT { "not carried over: " } else { "" };
            let more = if count > examples.len() { "such as " } else { "" };
            let named =
                if examples.is_empty() { String::new() } else { format!(" ({more}{})", examples.join(", ")) };
            let message = format!("{lead}{count} {}{named}", kind.wording[usize::from(count != 1)]);
            let finding = Finding {
                fix: kind.fix.map(str::to_owned),
                ..Finding::new(kind.severity, kind.code, message)
            };
            self.findings.push(finding.at(self.source, first));
        }
        let unshown: usize = self.counts.iter().map(|count| count.saturating_sub(MOST_MISTAKES)).sum();
        if unshown > 0 {
            let message = format!("{unshown} more mistakes are not shown");
            self.findings.push(Finding::note("more-findings", message));
        }
        self.findings
    }
}
