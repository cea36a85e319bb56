//! The error for a file that has errors.

use std::fmt;

use tidewater_input::{Finding, Severity, counted, printable};

/// A file that has errors. They have been shown on standard error.
#[derive(Debug)]
pub struct Refused {
    name: String,
    errors: Vec<Finding>,
}

impl Refused {
    pub fn new(name: &str, mut findings: Vec<Finding>) -> Self {
        findings.retain(|finding| finding.severity == Severity::Error);
        Self { name: name.to_owned(), errors: findings }
    }

    /// The same with the first few errors, for a reader who has no terminal.
    pub fn explained(&self) -> String {
        let line = |error: &Finding| {
            let place = error.line.map(|line| format!("line {line}: ")).unwrap_or_default();
            let fix = error.fix.as_ref().map(|fix| format!("; {fix}")).unwrap_or_default();
            printable(&format!("{place}{}{fix}", error.message))
        };
        Vec::from_iter([self.to_string()].into_iter().chain(self.errors.iter().take(10).map(line))).join("\n")
    }
}

/// An error in full, for a reader who has no terminal.
pub fn explained(error: &anyhow::Error) -> String {
    error.downcast_ref().map_or_else(|| format!("{error:#}"), Refused::explained)
}

impl fmt::Display for Refused {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "cannot open {}: it has {}", self.name, counted(self.errors.len(), "error"))
    }
}

impl std::error::Error for Refused {}
