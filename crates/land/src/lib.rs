//! The height field, its levelling and its levels of detail.

mod heights;
pub mod noise;
mod rolling;

pub use heights::{HeightField, HeightTile, TILE_SAMPLES};
pub use rolling::{downs, rolling};
