//! The height field, its levelling and its levels of detail.
//!
//! A [`HeightField`] is what the user shaped. A [`Ground`] adds the [`Works`] that stand on it and the
//! [`Planet`] round it, and answers for any point. [`Tile`]s are samples of a ground, and [`select`] chooses among them.

mod basin;
mod bounds;
mod brush;
mod coat;
mod country;
mod cover;
mod drainage;
mod earthworks;
mod ground;
mod heights;
mod hollow;
mod kept;
mod levelling;
pub mod noise;
mod openings;
mod paint;
mod planet;
mod quadtree;
mod rolling;
mod samples;
mod shades;
mod shape;
mod surroundings;
mod tile;

pub use basin::Basin;
pub use bounds::{Bounds, square_of};
pub use brush::{Dab, Shaping};
pub use coat::{Coat, CoatTile};
pub use country::Country;
pub use cover::{Cover, Look, Patch};
pub use earthworks::{FORMATION_HALF_WIDTH, Formation, SIDE_SLOPE};
pub use ground::{Difference, Ground, Neighbourhood, Works};
pub use heights::{HeightField, HeightTile, TILE_SAMPLES};
pub use hollow::Hollow;
pub use levelling::Spot;
pub use openings::{Portal, Void, WING_SLOPE};
pub use planet::{FACES, Globe, Planet, Station, Weather};
pub use quadtree::{Detail, FACES_FROM, Leaf, Selection, select};
pub use rolling::{crests, downs, rolling};
pub use shades::SHADE_SQUARE;
pub use shape::{Area, from_segment, thinned};
pub use surroundings::CANOPY_FROM;
pub use tile::{TILE_CELLS, TILE_STRIDES, TILE_TEXELS, TILE_VOIDS, Tile, TileBounds, TileKey, on_mesh};
