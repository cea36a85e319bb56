//! Reading users' files: encodings, limits, positions and findings.
//!
//! Every reader takes a [`Source`] and gives back what it understood with a list of [`Finding`]s. The
//! terminal, the JSON and the editor all show that one list.

mod finding;
mod folders;
mod names;
mod shortlist;
mod source;
mod terminal;

pub use finding::{Finding, Remark, Severity, has_errors};
pub use folders::{MOST_NAMES, files_under, find_file, has_extension, local_path};
pub use names::{Speller, counted, excerpt, nearest};
pub use shortlist::Shortlist;
pub use source::{MAX_TEXT_BYTES, ReadError, Source, open_file, read_bytes};
pub use terminal::{printable, spreadsheet_text};
