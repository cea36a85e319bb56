//! Where things are in space, for all that the track graph cannot tell: tracks that cross or run close,
//! obstacles, and vehicles that have left the rails.

mod atlas;
mod chord;
mod index;
mod obstruction;
mod outline;
mod world;
mod wreck;

pub(crate) use atlas::Atlas;
pub(crate) use index::{Index, index, search};
pub use obstruction::obstructions;
pub(crate) use outline::{Motion, Outline, Touch};
pub use outline::{VEHICLE_HEIGHT, VEHICLE_WIDTH};
pub use world::{Solid, World};
pub(crate) use wreck::EASING;
pub use wreck::Wreck;
