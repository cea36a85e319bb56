//! Something worth telling the user about a file.

use std::{ops::Range, sync::Arc};

use serde::Serialize;

use crate::Source;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The file cannot be used as it stands.
    Error,
    /// The file can be used, but probably not as its author meant.
    Warning,
    /// Nothing is wrong.
    Note,
}

impl Severity {
    /// As it is printed.
    pub fn name(self) -> &'static str {
        ["error", "warning", "note"][self as usize]
    }
}

/// One mistake or remark. It serialises as `check --json` prints it, with null for whatever is absent.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// A stable name for this kind of finding, for scripts.
    pub code: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub fix: Option<String>,
    /// The line of the file, from 1.
    pub line: Option<usize>,
    /// The place in the world, in the file's own units.
    pub position: Option<[f64; 3]>,
    /// The bytes of the source's text to underline.
    #[serde(skip)]
    pub span: Option<Range<usize>>,
}

impl Finding {
    /// A finding with no place or fix yet.
    pub fn new(severity: Severity, code: &'static str, message: impl Into<String>) -> Self {
        Self { code, severity, message: message.into(), fix: None, line: None, position: None, span: None }
    }

    /// An error.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    /// A warning.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    /// A note.
    pub fn note(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, code, message)
    }

    /// Adds what to do about it.
    #[must_use]
    pub fn with_fix(self, fix: impl Into<String>) -> Self {
        Self { fix: Some(fix.into()), ..self }
    }

    /// Adds the place in the world.
    #[must_use]
    pub fn with_position(self, position: [f64; 3]) -> Self {
        Self { position: Some(position), ..self }
    }

    /// Adds the text that it is about, and so its line.
    #[must_use]
    pub fn at(self, source: &Source, span: Range<usize>) -> Self {
        Self { line: Some(source.line_at(span.start)), span: Some(span), ..self }
    }
}

/// A finding with the file that it is about, for readers that follow one file to others.
#[derive(Clone, Debug)]
pub struct Remark {
    /// The file.
    pub source: Arc<Source>,
    /// Its line and span are that file's.
    pub finding: Finding,
}

/// Whether any of the findings is an error.
pub fn has_errors(findings: &[Finding]) -> bool {
    findings.iter().any(|finding| finding.severity == Severity::Error)
}
