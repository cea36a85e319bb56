//! What the tests and the benchmark measure against: a generated map, and the classic portal flow.

mod classic;
mod town;

pub use classic::classic_flow;
pub use town::{Block, Town};
