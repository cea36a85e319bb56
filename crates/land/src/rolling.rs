//! Rolling ground for new layouts.

use glam::DVec2;

use crate::{HeightField, noise};

/// Gently rolling ground, `size` metres a side and about height zero.
pub fn rolling(size: f64, seed: u32) -> HeightField {
    // Beyond 4 km the samples spread out, which keeps the file to a few megabytes.
    let spacing = 4.0 * (size / 4096.0).ceil().max(1.0);
    HeightField::from_fn(size, spacing, |at| 27.0 * f64::from(downs(at / 470.0, seed) - 0.15))
}

/// Rounded hills parted by branching valleys, from about -1 to 1, with hills one unit across.
///
/// Plain noise makes blobs with hollows that nothing drains. Here the zero lines of a second noise, which
/// run on without end as rivers do, are sunk into the first, and small detail fades on their floors.
pub fn downs(at: DVec2, seed: u32) -> f32 {
    let layer =
        |scale: f64, octaves, layer: u32| noise::fractal(at * scale, octaves, seed.wrapping_add(layer * 16));
    let wander = DVec2::new(f64::from(layer(1.7, 2, 1)), f64::from(layer(1.7, 2, 2))) * 0.22;
    let valley = |scale: f64, layer: u32| {
        let line = noise::gradient((at + wander) * scale, seed.wrapping_add(layer * 16));
        1.0 - (-line * line * 9.0).exp()
    };
    let (main, side) = (valley(0.75, 3), valley(1.9, 4));
    0.75 * layer(0.6, 2, 0) + main * (0.62 + 0.26 * side + 0.1 * layer(5.0, 3, 5)) - 0.45
}
