//! The remarks of a reading or a compile.

use tidewater_input::{Finding, Remark, Shortlist};

/// Remarks of one code after this many are counted, not listed.
pub(crate) const MOST_REMARKS: usize = 100;

pub(crate) type Remarks = Shortlist<Remark, MOST_REMARKS, MOST_REMARKS>;

/// A fault on which VBSP would stop, though this compiler goes on.
pub(crate) fn fatal(code: &'static str, fault: &str, fix: &str) -> Finding {
    Finding::error(code, format!("{fault}, which stops VBSP")).with_fix(fix)
}
