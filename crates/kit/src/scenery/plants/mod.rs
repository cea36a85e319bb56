//! Trees, shrubs and herbs: cut-out cards of drawn leaves, on wood that is grown to reach them.

mod canvas;
mod crown;
mod herbs;
mod leaves;
mod shrubs;
mod skeleton;
mod trees;
mod waterweeds;

use std::ops::Range;

use glam::{Vec3, vec3};
use tidewater_land::noise::Random;
use tidewater_material::srgb_from_linear;
use tidewater_scene::{Mesh, Vertex};

pub use herbs::{grass, weeds};
pub use shrubs::{bushes, gorse, hedges};
pub use trees::{ashes, birches, oaks, pines, spruces, willows};
pub use waterweeds::{kelp, reeds};

use super::chance::Chance;

// The levels of detail, in pixels to the metre.
const CLOSE: Range<f32> = 12.0..f32::INFINITY;
const MIDDLE: Range<f32> = 4.0..CLOSE.start;
const FAR: Range<f32> = 1.3..MIDDLE.start;
const FARTHEST: Range<f32> = 0.55..FAR.start;
const SPECK: Range<f32> = 0.0..FARTHEST.start;

/// How much larger than its group of sprays a round clump's card is drawn.
const SWELL: f32 = 1.27;
/// In radians, rounded. Things that are each turned this far from the last spread evenly, however many they are.
const GOLDEN_ANGLE: f32 = 2.4;

/// A matt vertex of a linear colour, that sees the share `sky` of the sky.
fn corner(position: Vec3, normal: Vec3, colour: Vec3, sky: f32) -> Vertex {
    let [red, green, blue] = colour.to_array().map(srgb_from_linear);
    Vertex {
        position,
        normal: normal.normalize_or(Vec3::Z),
        colour: [red, green, blue, (sky * 255.0) as u8],
        roughness: 222,
        ..Vertex::default()
    }
}

fn quad(mesh: &mut Mesh, corners: [Vertex; 4]) {
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(corners);
    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
}

/// A factor a little under one that makes leaves lighter or darker, and yellower or bluer.
fn tone(random: &mut Random, strength: f32) -> Vec3 {
    let (dark, warm) = (random.unit() * 0.16, random.within(0.045));
    Vec3::ONE - vec3(dark - warm, dark, dark + warm) * strength
}
