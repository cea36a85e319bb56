//! Ground made from noise: rolling land for new layouts, and the hills and mountains round every layout.

use glam::DVec2;

use crate::{HeightField, noise};

/// Gently rolling ground, `size` metres a side and about height zero.
pub fn rolling(size: f64, seed: u32) -> HeightField {
    HeightField::from_fn(size, spacing_for(size), |at| 27.0 * f64::from(downs(at / 470.0, seed) - 0.15))
}

/// Metres between the heights of a new layout. Beyond 4 km they spread out, which keeps the file to a few megabytes.
pub(crate) fn spacing_for(size: f64) -> f64 {
    4.0 * (size / 4096.0).ceil().max(1.0)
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

/// Sharp ridges that branch, from 0 on the valley floors to about 1, with ridges one unit apart.
///
/// Musgrave's ridged multifractal: each octave is folded at zero, and counts only where the last stood high.
pub fn crests(mut at: DVec2, octaves: u32, seed: u32) -> f32 {
    let (mut sum, mut strength, mut weight) = (0.0, 0.56, 1.0);
    for octave in 0..octaves {
        let ridge =
            (1.0 - 1.25 * noise::gradient(at, seed.wrapping_add(octave)).abs()).max(0.0).powi(2) * weight;
        sum += strength * ridge;
        (strength, weight) = (strength * 0.47, (0.15 + 1.6 * ridge).min(1.0));
        at = DVec2::new(1.68 * at.x - 1.26 * at.y, 1.26 * at.x + 1.68 * at.y) + 17.3;
    }
    sum
}
