//! The noise from which clouds are made. `cover.wgsl` and `volume.wgsl` say what it holds.

use glam::{IVec3, Vec2, Vec3};
use rayon::prelude::*;
use tidewater_land::noise;
use tidewater_material::{Encoding, Texture};

/// Texels along each side of the billows.
pub(super) const BILLOWS: usize = 64;

pub(super) fn plan() -> Texture {
    let puffs =
        |uv: Vec2, cells: i32| 0.5 - noise::cell(uv.as_dvec2() * f64::from(cells), cells, 3).offset.length();
    Texture::generate(512, Encoding::Linear, |uv| {
        let heap =
            0.6 * noise::tiling(uv, [4, 4], 1, 1) + noise::tiling(uv, [11, 11], 4, 2) + 0.25 * puffs(uv, 30);
        let sway = Vec2::new(noise::tiling(uv, [3, 3], 2, 5), noise::tiling(uv, [4, 4], 3, 6)) * 0.07;
        [
            // The logistic curve spreads the noise evenly, so that a threshold is a share of the sky.
            1.0 / (1.0 + (-5.4 * (heap - 0.02)).exp()),
            (0.5 + 0.9 * noise::tiling(uv, [24, 24], 4, 9)).clamp(0.0, 1.0),
            (0.5 + 0.6 * noise::tiling(uv + sway, [3, 16], 5, 4) + 0.4 * noise::tiling(uv, [7, 7], 4, 8))
                .clamp(0.0, 1.0),
            1.0,
        ]
    })
}

/// Three octaves of Worley's noise, which tile.
pub(super) fn billows() -> Vec<u8> {
    let octaves = [(4, 0.56), (9, 0.29), (19, 0.15)].map(|(cells, weight): (i32, f32)| {
        let point = |index| Vec3::from([0, 1, 2].map(|axis| noise::unit(index, axis, cells as u32)));
        (cells, weight, (0..cells.pow(3)).map(point).collect::<Vec<_>>())
    });
    let texel = |index: usize| {
        let at =
            Vec3::from([index, index / BILLOWS, index / BILLOWS / BILLOWS].map(|i| (i % BILLOWS) as f32))
                / BILLOWS as f32;
        let octave = |(cells, weight, points): &(i32, f32, Vec<Vec3>)| {
            let at = at * *cells as f32;
            // The eight cells nearest to the place nearly always hold its nearest point.
            let first = (at + 0.5).as_ivec3() - 1;
            let squared = |corner: i32| {
                let cell = first + IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2);
                let index = ((cell + cells) % cells).dot(IVec3::new(1, *cells, cells * cells));
                at.distance_squared(cell.as_vec3() + 0.15 + 0.7 * points[index as usize])
            };
            weight * (1.0 - (0..8).map(squared).fold(1.0, f32::min))
        };
        ((octaves.iter().map(octave).sum::<f32>() * 1.9 - 0.82) * 255.0) as u8
    };
    (0..BILLOWS.pow(3)).into_par_iter().map(texel).collect()
}
