//! The noise from which clouds are made. `cover.wgsl` and `volume.wgsl` say what it holds.

use glam::{IVec3, Vec2, Vec3, Vec3A};
use rayon::prelude::*;
use tidewater_land::noise::{self, Broad};
use tidewater_material::{Encoding, Texture};

/// Texels along each side of the billows.
pub(super) const BILLOWS: usize = 64;

pub(super) fn plan() -> Texture {
    let puffs =
        |uv: Vec2, cells: i32| 0.5 - noise::cell(uv.as_dvec2() * f64::from(cells), cells, 3).offset.length();
    let [masses, heaps, east, north, veils] =
        [([4, 4], 1, 1), ([11, 11], 2, 2), ([3, 3], 2, 5), ([4, 4], 3, 6), ([7, 7], 4, 8)]
            .map(|(cells, octaves, seed)| Broad::new(cells, octaves, seed));
    Texture::generate(512, Encoding::Linear, |uv| {
        let heap = 0.6 * masses.at(uv)
            + heaps.at(uv)
            + 0.25 * noise::tiling(uv, [44, 44], 2, 4)
            + 0.25 * puffs(uv, 30);
        let sway = Vec2::new(east.at(uv), north.at(uv)) * 0.07;
        [
            // The logistic curve spreads the noise evenly, so that a threshold is a share of the sky.
            1.0 / (1.0 + (-5.4 * (heap - 0.02)).exp()),
            (0.5 + 0.9 * noise::tiling(uv, [24, 24], 3, 9)).clamp(0.0, 1.0),
            (0.5 + 0.6 * noise::tiling(uv + sway, [3, 16], 5, 4) + 0.4 * veils.at(uv)).clamp(0.0, 1.0),
            1.0,
        ]
    })
}

/// Three octaves of Worley's noise, which tile.
pub(super) fn billows() -> Vec<u8> {
    let octaves = [(4, 0.56), (9, 0.29), (19, 0.15)].map(|(cells, weight): (i32, f32)| {
        let point = |index| Vec3A::from([0, 1, 2].map(|axis| noise::unit(index, axis, cells as u32)));
        // With a border of one cell, so that nothing has to wrap below.
        let wide = cells + 2;
        let bordered = |index: i32| {
            let cell = IVec3::new(index % wide, index / wide % wide, index / wide / wide) - 1;
            cell.as_vec3a()
                + 0.15
                + 0.7 * point(((cell + cells) % cells).dot(IVec3::new(1, cells, cells * cells)))
        };
        (cells, weight, (0..wide.pow(3)).map(bordered).collect::<Vec<_>>())
    });
    let texel = |index: usize| {
        let at =
            Vec3::from([index, index / BILLOWS, index / BILLOWS / BILLOWS].map(|i| (i % BILLOWS) as f32))
                / BILLOWS as f32;
        let octave = |(cells, weight, points): &(i32, f32, Vec<Vec3A>)| {
            let (at, wide) = (Vec3A::from(at) * *cells as f32, cells + 2);
            // The eight cells nearest to the place nearly always hold its nearest point.
            let first = (at + 0.5).as_ivec3().dot(IVec3::new(1, wide, wide * wide));
            let squared = |step: i32| at.distance_squared(points[(first + step) as usize]);
            let rows = [0, wide, wide * wide, wide * wide + wide];
            weight
                * (1.0 - rows.map(|row| squared(row).min(squared(row + 1))).into_iter().fold(1.0, f32::min))
        };
        ((octaves.iter().map(octave).sum::<f32>() * 1.9 - 0.82) * 255.0) as u8
    };
    (0..BILLOWS.pow(3)).into_par_iter().map(texel).collect()
}
