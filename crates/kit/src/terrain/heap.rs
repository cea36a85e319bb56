//! A heap of broken stone seen from above, made by dropping faceted stones on one another.

use glam::Vec2;
use tidewater_land::noise::{self, Random};

/// Stones dropped for each that would fit in one layer.
const LAYERS: f32 = 4.2;

/// For each texel of a square that tiles, `size` a side (a power of two): the height of the heap from about 0 to
/// 1, and random bits that belong to the stone on top. About `across` stones fit along the side.
pub(super) fn heap(size: usize, across: f32) -> (Vec<f32>, Vec<u32>) {
    let (mut heights, mut owners) = (vec![0.0; size * size], vec![0; size * size]);
    let (mut random, radius) = (Random::new(across as u32), 0.5 * size as f32 / across);
    // The top ones come first, so that most of each later stone is found to be hidden before it is shaped.
    let count = (LAYERS * across * across) as i32;
    for stone in 0..count {
        let middle = Vec2::new(random.unit(), random.unit()) * size as f32 + size as f32;
        let (own, turn) = (radius * random.between(0.65, 1.3), random.between(0.0, 6.3));
        // Each side is a plane that is 1 at the middle and 0 at the stone's edge.
        let sides: [Vec2; 5] = std::array::from_fn(|side| {
            let out = Vec2::from_angle(turn + 1.257 * side as f32 + random.between(-0.3, 0.3));
            out / (own * random.between(0.6, 1.1))
        });
        let tilt = Vec2::new(random.between(-1.0, 1.0), random.between(-1.0, 1.0)) * 0.3 / own;
        let (level, bits) = (0.9 - 0.7 * stone as f32 / count as f32, noise::hash(stone, 0, 3));
        let [low, high] = [-1.15, 1.15].map(|way| (middle + way * own).as_ivec2());
        for y in low.y..high.y + 1 {
            for x in low.x..high.x + 1 {
                let index = (y as usize & (size - 1)) * size + (x as usize & (size - 1));
                let offset = Vec2::new(x as f32, y as f32) - middle;
                let top = level + tilt.dot(offset);
                if top > heights[index] {
                    let inside = sides.iter().map(|side| 1.0 - side.dot(offset)).fold(1.0, f32::min);
                    let height = top.min(level + 0.75 * inside - 0.3);
                    if inside > 0.0 && height > heights[index] {
                        (heights[index], owners[index]) = (height, bits);
                    }
                }
            }
        }
    }
    (heights, owners)
}
