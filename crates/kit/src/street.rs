//! What streets are surfaced with. Texture coordinates are metres, and the mesh gives the hue.

use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};
use tidewater_land::noise::{smoothstep, tiling, unit};
use tidewater_material::{Encoding, Material, Standard, Texture};

use crate::modelling::Finish;

/// The carriageway, on [`tarmac`].
pub const TARMAC: Finish = Finish::new([103, 100, 94], 0.9);
/// Road paint, on [`tarmac`].
pub const LINE: Finish = Finish::new([214, 211, 200], 0.8);
/// The cover of a manhole, on [`tarmac`].
pub const IRONWORK: Finish = Finish::new([66, 58, 52], 0.6);
/// The pavement, on [`flags`].
pub const FLAGS: Finish = Finish::new([142, 135, 123], 0.9);
/// Granite kerbs, on one course of [`flags`].
pub const KERB: Finish = Finish::new([158, 154, 147], 0.8);
/// The gutter's dirty stones, likewise.
pub const CHANNEL: Finish = Finish::new([96, 91, 82], 0.9);

const TEXELS: usize = 512;

/// Rolled chippings, stained and cracked. It repeats in 16 m.
pub fn tarmac() -> Arc<Material> {
    draw("tarmac", 16.0, |uv| {
        let stains = tiling(uv, [5, 5], 4, 72);
        let is_worn = smoothstep(0.15, 0.45, tiling(uv, [3, 3], 1, 73));
        let crack = is_worn * smoothstep(0.02, 0.0, tiling(uv, [6, 6], 3, 74).abs());
        let oil = smoothstep(0.45, 0.75, tiling(uv, [19, 19], 2, 79));
        Vec3::splat((0.8 + 0.2 * stains + 0.16 * grit(uv)) * (1.0 - 0.4 * crack) * (1.0 - 0.3 * oil))
    })
}

/// Flagstones of 0.9 by 0.6 m, in courses along u.
pub fn flags() -> Arc<Material> {
    draw("flagstones", 7.2, |uv| {
        let course = (uv.y * 12.0) as i32;
        let place = vec2(uv.x * 8.0 + (course % 3) as f32 * 0.37, uv.y * 12.0);
        let margin = (place.fract().min(1.0 - place.fract()) * vec2(0.9, 0.6)).min_element();
        let own = |seed| unit(place.x as i32 % 8, course, seed) - 0.5;
        let stone = 0.8 + 0.22 * own(75) + 0.14 * tiling(uv, [14, 14], 3, 76) + 0.1 * grit(uv);
        let warmth = Vec3::new(0.05, 0.0, -0.07) * own(77);
        Vec3::new(0.34, 0.36, 0.28).lerp((1.0 + warmth) * stone, smoothstep(0.002, 0.018, margin))
    })
}

fn grit(uv: Vec2) -> f32 {
    let texel = (uv * TEXELS as f32).as_ivec2();
    unit(texel.x, texel.y, 78) - 0.5
}

fn draw(name: &str, metres: f32, colour: fn(Vec2) -> Vec3) -> Arc<Material> {
    let place = |index: usize| (vec2((index % TEXELS) as f32, (index / TEXELS) as f32) + 0.5) / TEXELS as f32;
    let texels =
        move || (0..TEXELS * TEXELS).map(move |index| colour(place(index)).min(Vec3::ONE).extend(1.0));
    let [colour_map] =
        Texture::kept(name, move || [Texture::new(TEXELS, TEXELS, Encoding::Colour, texels().collect())])
            .map(Some);
    Arc::new(Standard { colour_map, texture_scale: 1.0 / metres, ..Standard::default() }.build(name))
}
