//! Coal, heaped or left in the corners.

use glam::Vec2;
use tidewater_land::noise::smoothstep;

use super::{FLOOR, HALF_WIDTH, TOP};
use crate::stock::{coal::heap, layers::Layers};

/// Three heaps, as a loading chute leaves them.
pub fn heaps(layers: &mut Layers, end: f32) {
    let corner = Vec2::new(end, HALF_WIDTH);
    heap(layers, [-corner, corner], TOP - 0.1, |at| {
        let cone = |(x, height): (f32, f32)| height - 0.5 * Vec2::new(0.45 * (at.x - x * end), at.y).length();
        [(-0.6, 0.58), (0.02, 0.64), (0.62, 0.54)].map(cone).into_iter().fold(-0.16, f32::max).min(0.56)
    });
}

/// What the shovels missed, against one end.
pub fn sweepings(layers: &mut Layers, end: f32) {
    let corner = Vec2::new(end, HALF_WIDTH) - 0.02;
    heap(layers, [Vec2::new(0.4 * end, -corner.y), corner], FLOOR, |at| {
        0.22 * smoothstep(0.6 * end, end, at.x)
    });
}
