//! Findings as a tree: each root cause, with what follows from it.

use std::sync::Arc;

use glam::DVec3;
use tidewater_compiled::log::{self, Log};
use tidewater_input::{Finding, Remark, Severity, Shortlist, Source};

/// The most errors or warnings of one code that a check lists. The last says how many more there were.
pub const MOST_OF_A_KIND: usize = 20;
/// The same for notes.
const MOST_NOTES_OF_A_KIND: usize = 3;

/// What a check found.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    /// The gravest first.
    pub faults: Vec<Fault>,
}

/// A finding, where to see it, and its consequences.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The finding and its file, which may be an instance, a material, a log or a compiled map.
    pub remark: Remark,
    /// False for a consequence, for a note, and for a follow-on error whose cause is not known.
    pub is_root_cause: bool,
    /// From where it is best seen.
    pub viewpoint: Option<Viewpoint>,
    /// A leak's line from the void to its entity, or a way round an areaportal. Otherwise empty.
    pub path: Vec<DVec3>,
    /// They go away with it, and may have their own.
    pub consequences: Vec<Fault>,
}

/// A camera, in the map's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// Where it stands.
    pub eye: DVec3,
    /// What it looks at.
    pub at: DVec3,
}

/// One line of a diagnosis as a flat list.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    /// Its consequences come in the rows after it.
    pub fault: &'a Fault,
    /// The index of the row that it follows from.
    pub follows: Option<usize>,
    /// How many causes are above it.
    pub depth: usize,
}

impl Diagnosis {
    /// Puts the gravest first, and otherwise keeps the order.
    pub fn new(faults: impl IntoIterator<Item = Fault>) -> Self {
        let mut diagnosis = Self::default();
        diagnosis.extend(faults);
        diagnosis
    }

    /// What a compile log says.
    pub fn of_log(source: &Arc<Source>, log: &Log) -> Self {
        let fault = |log::Fault { finding, is_root_cause, consequences }: &log::Fault| {
            let of = |finding: &Finding| Fault::within(source, finding.clone());
            Fault { is_root_cause: *is_root_cause, ..of(finding).causing(consequences.iter().map(of)) }
        };
        Self::new(log.faults.iter().map(fault))
    }

    /// Adds what a later step found.
    pub fn extend(&mut self, faults: impl IntoIterator<Item = Fault>) {
        self.faults.extend(faults);
        self.faults.sort_by_key(|fault| fault.finding().severity);
    }

    /// Every finding, each followed by its consequences.
    pub fn rows(&self) -> Vec<Row<'_>> {
        fn add<'a>(rows: &mut Vec<Row<'a>>, faults: &'a [Fault], follows: Option<usize>, depth: usize) {
            for fault in faults {
                rows.push(Row { fault, follows, depth });
                add(rows, &fault.consequences, Some(rows.len() - 1), depth + 1);
            }
        }
        let mut rows = Vec::new();
        add(&mut rows, &self.faults, None, 0);
        rows
    }

    /// Whether any finding has this code.
    pub fn has(&self, code: &str) -> bool {
        self.rows().iter().any(|row| row.fault.finding().code == code)
    }

    /// False if it was cancelled, which a finding then says.
    pub fn is_finished(&self) -> bool {
        !self.has(UNFINISHED)
    }
}

const UNFINISHED: &str = "check-unfinished";

impl Fault {
    /// With no consequences yet.
    pub fn new(remark: Remark) -> Self {
        let is_root_cause = remark.finding.severity != Severity::Note;
        Self { remark, is_root_cause, viewpoint: None, path: Vec::new(), consequences: Vec::new() }
    }

    /// A finding about this file.
    pub fn within(source: &Arc<Source>, finding: Finding) -> Self {
        Self::new(Remark { source: source.clone(), finding })
    }

    /// Says that a check was cancelled, and what is therefore unknown.
    pub fn unfinished(source: &Arc<Source>, unknown: &str) -> Self {
        let finding = Finding::error(UNFINISHED, format!("the check did not finish, so {unknown}"))
            .with_fix("run it again, and give it more time");
        Self { is_root_cause: false, ..Self::within(source, finding) }
    }

    /// Its code, message and fix.
    pub fn finding(&self) -> &Finding {
        &self.remark.finding
    }

    #[must_use]
    pub(crate) fn causing(mut self, effects: impl IntoIterator<Item = Self>) -> Self {
        self.consequences.extend(effects.into_iter().map(|effect| Self { is_root_cause: false, ..effect }));
        self
    }

    #[must_use]
    pub(crate) fn seen_from(self, viewpoint: Viewpoint) -> Self {
        Self { viewpoint: Some(viewpoint), ..self }
    }

    /// No graver than this, and nor are its consequences.
    #[must_use]
    pub(crate) fn at_most(mut self, severity: Severity) -> Self {
        self.remark.finding.severity = self.finding().severity.max(severity);
        self.is_root_cause &= severity != Severity::Note;
        self.consequences = self.consequences.into_iter().map(|effect| effect.at_most(severity)).collect();
        self
    }
}

impl AsMut<Finding> for Fault {
    fn as_mut(&mut self) -> &mut Finding {
        &mut self.remark.finding
    }
}

/// Keeps the first few of each code and severity.
pub(crate) fn shortened(faults: impl IntoIterator<Item = Fault>) -> Vec<Fault> {
    let mut kept = Shortlist::<Fault, MOST_OF_A_KIND, MOST_NOTES_OF_A_KIND>::default();
    faults.into_iter().for_each(|fault| kept.push(fault));
    kept.into_list()
}
