//! The patterns that all water shares.

use std::sync::Arc;

use glam::Vec2;
use tidewater_land::noise::{self, smoothstep};
use tidewater_material::{Encoding, Texture};

/// Red is the lace of foam, green the net of caustics, and blue and alpha are two broad noises.
pub(super) fn patterns() -> Arc<Texture> {
    let [patterns] = Texture::kept("water patterns", || [draw()]);
    patterns
}

fn draw() -> Texture {
    Texture::generate(256, Encoding::Linear, |uv| {
        let warp =
            |cells, seed| Vec2::from([seed, seed + 1].map(|seed| noise::tiling(uv, [cells; 2], 2, seed)));
        let wall = |cells: i32, warp: Vec2, seed| {
            noise::cell((uv * cells as f32 + warp).as_dvec2(), cells, seed).margin
        };
        let bubbles = 0.6 * wall(11, 0.7 * warp(9, 3), 5) + 0.4 * wall(29, 0.8 * warp(17, 6), 8);
        let lace = 0.74 - 1.1 * bubbles + 0.45 * noise::tiling(uv, [6, 6], 5, 9);
        let net = wall(9, 0.75 * warp(7, 10), 12);
        let caustic = 0.75 * smoothstep(0.16, 0.0, net).powi(2) + 0.25 * smoothstep(0.7, 0.0, net);
        let [broad, other] = [13, 14].map(|seed| 0.5 + 0.75 * noise::tiling(uv, [4, 4], 5, seed));
        [lace, caustic, broad, other]
    })
}
