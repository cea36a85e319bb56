//! The modelling kit: solids described in a line each, gathered into one mesh.
//!
//! A [`Builder`] holds a current [`Finish`] and transform. Every shape is reduced to points and triangles, and
//! one routine gives them normals, texture coordinates and the right winding, so a shape cannot go wrong by
//! being mirrored or scaled. Colour lives in the vertices rather than in a material for each paint, which
//! keeps a whole vehicle to a draw or two.
//!
//! ```
//! use tidewater_kit::modelling::{Axis, Builder, Finish, Occluder};
//!
//! let mut b = Builder::new();
//! b.finish(Finish::new([120, 96, 70], 0.8)).bevelled([-0.5, -0.3, 0.2], [0.5, 0.3, 0.6], 0.02);
//! b.finish(Finish::new([60, 56, 52], 0.5)).both_sides(|b| {
//!     b.at([0.0, 0.32, 0.25], |b| b.cylinder(Axis::Y, 0.25, 0.0..0.05, 16));
//! });
//! let mut barrow = b.build();
//! Occluder::new(&[&barrow], 0.05).on_ground(0.0).bake(&mut barrow);
//! ```

mod builder;
mod clay;
mod coarsen;
mod finish;
mod normals;
mod occlusion;
pub mod outline;
mod pierce;
mod solids;
mod surfaces;
#[cfg(test)]
mod tests;

pub(crate) use builder::built;
pub use builder::{Axis, Builder};
pub use clay::Clay;
pub use coarsen::{coarsened, without};
pub use finish::{Finish, recolour};
pub use occlusion::Occluder;
pub use pierce::pierce;
