//! XTrackCAD plans as layouts.
//!
//! [`read`] goes in stages, with plain data between them: the `file` as it is written, its track as a `network` at
//! full size with its gaps closed, the `heights` of that, the layout's `track`, and then `stock` and `scenery`.

mod archive;
pub mod draft;
mod file;
mod grid;
mod heights;
mod import;
mod keywords;
mod line;
mod network;
mod report;
mod scale;
mod scenery;
mod squares;
mod stock;
mod survey;
mod track;

pub use archive::{Text, is_archive};
pub use file::is_plan;
pub use import::{Import, Lines, read};

/// The extensions of a plan, and of an archive that holds one.
pub const EXTENSIONS: [&str; 2] = ["xtc", "xtce"];

/// The longest text of a plan.
const MOST_BYTES: usize = 32 << 20;

/// The most metres that a plan may measure across at full size.
const WIDEST: f64 = 20_000.0;

/// To so many decimal places, so that it is short in a file.
fn rounded(value: f64, places: i32) -> f64 {
    let power = 10_f64.powi(places.abs());
    0.0 + if places < 0 { (value / power).round() * power } else { (value * power).round() / power }
}
