//! The map from which clouds and their shadows are drawn. `sky.wgsl` says what its channels hold.

use glam::{Vec2, Vec4};
use rayon::prelude::*;
use tidewater_land::noise;
use tidewater_material::{Encoding, Texture};

const SIZE: usize = 512;

pub(super) fn cloud_map() -> Texture {
    let uv = |index: usize| Vec2::new((index % SIZE) as f32, (index / SIZE) as f32) / SIZE as f32;
    let puffs =
        |uv: Vec2, cells: i32| 0.5 - noise::cell(uv.as_dvec2() * f64::from(cells), cells, 3).offset.length();
    let (heaps, billows): (Vec<f32>, Vec<f32>) = (0..SIZE * SIZE)
        .into_par_iter()
        .map(|index| {
            let uv = uv(index);
            let heap = 0.55 * noise::tiling(uv, [4, 4], 1, 1)
                + noise::tiling(uv, [13, 13], 5, 2)
                + 0.2 * puffs(uv, 48);
            // The logistic curve spreads the noise evenly, so that a threshold is a share of the sky.
            (
                1.0 / (1.0 + (-5.6 * (heap - 0.015)).exp()),
                0.5 - 0.6 * puffs(uv, 120) + 0.5 * noise::tiling(uv, [90, 90], 2, 9),
            )
        })
        .unzip();
    let at = |x: usize, y: usize| heaps[y % SIZE * SIZE + x % SIZE];
    let texel = |index: usize| {
        let (x, y) = (index % SIZE + SIZE, index / SIZE + SIZE);
        let slope = Vec2::new(at(x + 2, y) - at(x - 2, y), at(x, y + 2) - at(x, y - 2)) * 2.2 + 0.5;
        Vec4::new(heaps[index], billows[index], slope.x, slope.y).clamp(Vec4::ZERO, Vec4::ONE)
    };
    Texture::new(SIZE, SIZE, Encoding::Linear, (0..SIZE * SIZE).map(texel).collect())
}
