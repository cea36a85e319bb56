//! Source maps: VMF, and its compile to a tree, portals and water volumes.
//!
//! A [`Map`] is what the file says, with its instances put in place. [`Compiled`] is what VBSP would make of it.
//! Neither judges the map: they report only what could not be read or compiled.
//!
//! Coordinates are Hammer's units, with x east, y north and z up. Things refer to one another by their index in the
//! lists of [`Map`] and [`Compiled`].

mod compile;
mod compiled;
mod contents;
mod cubemaps;
pub mod draft;
mod geometry;
mod map;
pub mod polygon;
mod read;
mod remarks;
mod sets;
mod tree;

pub use compile::{MOST_PIECES, MOST_STEPS, compile, compile_unless_cancelled};
pub use compiled::{
    AreaPortal, Brush, Compiled, Leaf, Leak, Portal, Role, Skybox, WaterLod, WaterSurface, WaterVolume,
};
pub use contents::Contents;
pub use cubemaps::Cubemaps;
pub use geometry::{Bounds, Plane, WORLD_LIMIT, rotation};
pub use map::{
    Camera, Counts, Displacement, Entity, Instance, Map, Output, Place, Side, SideRef, Solid, TextureAxis,
};
pub use read::{MOST_ENTITIES, MOST_INSTANCES, MOST_KEYS, MOST_MATERIALS, MOST_SIDES, MOST_SOLIDS};
pub use sets::connected;
pub use tree::{Child, Hit, Node};
