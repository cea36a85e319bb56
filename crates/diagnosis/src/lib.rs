//! What is wrong with a Source map.
//!
//! An [`OpenMap`] is a map that has been read and compiled. It is judged in two steps, so that the quick findings need
//! not wait for the PVS: [`OpenMap::diagnose`], and then [`OpenMap::diagnose_views`].
//!
//! A false alarm costs more than a miss. So what the game shrugs off is a note, and a finding that rests on a guessed
//! material says so.

mod checks;
mod companions;
mod compiled_map;
mod cover;
mod fault;
mod level;
mod open;
mod pool;
mod view;
mod words;

pub use companions::Companions;
pub use compiled_map::CompiledMap;
pub use fault::{Diagnosis, Fault, MOST_OF_A_KIND, Row, Viewpoint};
pub use open::{OpenMap, Summary};
