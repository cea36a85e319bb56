//! A compiled Source map as a scene.
//!
//! [`MapStage`] shows it as its game would: by its own lights, under its own sky, and with its water at the tier that
//! the game would choose. [`Scenery`] is the same map as an object in a layout.

mod backdrop;
mod faces;
mod light;
mod logic;
mod look;
mod meshes;
mod plain;
mod scenery;
mod sky;
mod stage;
mod views;
mod water;

pub use light::MOST_LAMPS;
pub use logic::{Lift, Logic};
pub use look::material_of;
pub use scenery::Scenery;
pub use stage::{Lacks, Lighting, MapStage};

/// A map's unit is an inch, which makes a player 1.83 m tall.
pub const METRES_PER_UNIT: f64 = 0.0254;
