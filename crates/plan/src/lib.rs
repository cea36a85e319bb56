//! A layout on paper: a dimensioned plan with its gradient profiles as SVG, and a list of parts as CSV.
//!
//! Both are worked out from the laid [`tidewater_rail::Track`] and not from the document's shapes, so every kind of
//! piece is covered. This crate gives text, and knows no files.

mod drawing;
mod form;
mod parts;

pub use drawing::{Drawing, Paper, Sheet, Undrawable, draw};
pub use parts::{PartsList, parts};
