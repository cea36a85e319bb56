//! What stops a reading, and what is only remarked on.

use std::any::type_name;

use gltf::json::{Index, Root, root::Get, validation::Checked};
use tidewater_input::Finding;

/// The most remarks that are kept for one file.
const MOST_REMARKS: usize = 50;

/// A mistake after which a file cannot be read further.
#[derive(Debug)]
pub(super) struct Fault {
    pub code: &'static str,
    pub message: String,
    pub fix: &'static str,
}

pub(super) type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub fn damaged(message: impl Into<String>) -> Self {
        Self { code: "bad-model", message: message.into(), fix: "export the model again" }
    }

    /// `what` completes "a model may have at most".
    pub fn too_large(what: String) -> Self {
        let message = format!("a model may have at most {what}");
        Self { code: "too-large", message, fix: "simplify it, or split it into several files" }
    }

    pub fn is_refusal(&self) -> bool {
        matches!(self.code, "unreadable" | "too-large" | "other-version")
    }
}

impl From<Fault> for Finding {
    fn from(fault: Fault) -> Self {
        Self::error(fault.code, fault.message).with_fix(fault.fix)
    }
}

/// The entry that an index refers to.
pub(super) fn entry<T>(root: &Root, index: Index<T>) -> Result<&T>
where
    Root: Get<T>,
{
    root.get(index).ok_or_else(|| {
        let kind = type_name::<T>().rsplit("::").next().unwrap_or_default().to_lowercase();
        Fault::damaged(format!("it refers to {kind} {}, which it does not have", index.value()))
    })
}

/// The value of the property `key`, if that is one that glTF defines.
pub(super) fn known<T: Copy>(value: &Checked<T>, key: &str) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(Fault::damaged(format!("a `{key}` has a value that glTF does not define"))),
    }
}

/// Warnings and notes, each said once.
#[derive(Default)]
pub(super) struct Remarks(Vec<Finding>);

impl Remarks {
    pub fn add(&mut self, finding: Finding) {
        if self.0.len() < MOST_REMARKS && !self.0.contains(&finding) {
            self.0.push(finding);
        }
    }

    /// Notes something in the file that is left out, or shown only roughly.
    pub fn skipped(&mut self, message: impl Into<String>) {
        self.add(Finding::note("not-supported", message));
    }

    pub fn into_findings(mut self) -> Vec<Finding> {
        if self.0.len() == MOST_REMARKS {
            let message = format!("no more than {MOST_REMARKS} findings are shown");
            self.0.push(Finding::note("more-findings", message));
        }
        self.0
    }
}
