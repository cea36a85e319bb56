//! The remarks of a reading or a compile. They are counted as they come, since a file can hold millions of faults.

use std::collections::HashMap;

use tidewater_input::{Finding, Remark};

/// Remarks of one code after this many are counted, not listed.
pub(crate) const MOST_REMARKS: usize = 100;

#[derive(Default)]
pub(crate) struct Remarks {
    listed: Vec<Remark>,
    /// By code and severity.
    counts: HashMap<(&'static str, u8), usize>,
}

impl Remarks {
    pub fn push(&mut self, remark: Remark) {
        let count = self.counts.entry(kind(&remark.finding)).or_default();
        *count += 1;
        if *count <= MOST_REMARKS {
            self.listed.push(remark);
        }
    }

    /// The first of each code. The last of them says how many more there were.
    pub fn into_list(mut self) -> Vec<Remark> {
        for Remark { finding, .. } in self.listed.iter_mut().rev() {
            if let Some(count) = self.counts.remove(&kind(finding)).filter(|&count| count > MOST_REMARKS) {
                finding.message +=
                    &format!(" (and {} more like this, which are not listed)", count - MOST_REMARKS);
            }
        }
        self.listed
    }
}

fn kind(finding: &Finding) -> (&'static str, u8) {
    (finding.code, finding.severity as u8)
}

/// A fault on which VBSP would stop, though this compiler goes on.
pub(crate) fn fatal(code: &'static str, fault: &str, fix: &str) -> Finding {
    Finding::error(code, format!("{fault}, which stops VBSP")).with_fix(fix)
}
