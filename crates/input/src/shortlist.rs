//! The first few findings of each kind. They are counted as they come, since a file can hold millions of faults.

use std::collections::HashMap;

use crate::{Finding, Remark, Severity};

/// Keeps `MOST` errors or warnings of each code, and `NOTES` notes.
pub struct Shortlist<T, const MOST: usize, const NOTES: usize> {
    listed: Vec<T>,
    /// By code and severity.
    counts: HashMap<(&'static str, u8), usize>,
}

impl<T, const MOST: usize, const NOTES: usize> Default for Shortlist<T, MOST, NOTES> {
    fn default() -> Self {
        Self { listed: Vec::new(), counts: HashMap::new() }
    }
}

impl<T: AsMut<Finding>, const MOST: usize, const NOTES: usize> Shortlist<T, MOST, NOTES> {
    /// Lists it, or only counts it.
    pub fn push(&mut self, mut item: T) {
        let count = self.counts.entry(kind(item.as_mut())).or_default();
        *count += 1;
        if *count <= Self::most(item.as_mut()) {
            self.listed.push(item);
        }
    }

    /// In the order in which they came. The last of a kind says how many more there were.
    pub fn into_list(mut self) -> Vec<T> {
        for finding in self.listed.iter_mut().rev().map(T::as_mut) {
            let more = self.counts.remove(&kind(finding)).unwrap_or(0).saturating_sub(Self::most(finding));
            if more > 0 {
                finding.message += &format!(" (and {more} more like this)");
            }
        }
        self.listed
    }

    fn most(finding: &Finding) -> usize {
        if finding.severity == Severity::Note { NOTES } else { MOST }
    }
}

impl AsMut<Finding> for Remark {
    fn as_mut(&mut self) -> &mut Finding {
        &mut self.finding
    }
}

fn kind(finding: &Finding) -> (&'static str, u8) {
    (finding.code, finding.severity as u8)
}
