//! Textures for materials whose own are not there. They are faint patterns, chosen and tinted by name, which show the
//! scale and tell a wall from a floor without pretending to be the game's.

use std::sync::{Arc, OnceLock};

use glam::{Vec2, Vec3, Vec4};
use tidewater_land::noise;
use tidewater_material::{Encoding, Texture};

use crate::look::Kind;

const SIDE: usize = 256;

#[derive(Clone, Copy)]
enum Pattern {
    Mottle,
    Slabs,
    Bricks,
    Planks,
    Grid,
    Mesh,
    Edged,
}

/// The first row that has a word of the name wins. Colours are linear.
const BY_WORD: [(&[&str], Pattern, [f32; 3]); 17] = [
    (&["black"], Pattern::Mottle, [0.012, 0.012, 0.012]),
    (&["white"], Pattern::Mottle, [0.8, 0.8, 0.8]),
    (&["orange", "measuregeneric01.", "measurewall01a"], Pattern::Grid, [0.62, 0.25, 0.06]),
    (&["blu"], Pattern::Grid, [0.15, 0.24, 0.38]),
    (&["dev/", "dev_"], Pattern::Grid, [0.3, 0.3, 0.3]),
    (&["glass", "window"], Pattern::Mottle, [0.42, 0.55, 0.58]),
    (&["brick"], Pattern::Bricks, [0.36, 0.19, 0.13]),
    (&["wood", "plank"], Pattern::Planks, [0.34, 0.22, 0.12]),
    (&["snow", "ice"], Pattern::Mottle, [0.75, 0.78, 0.82]),
    (&["sand"], Pattern::Mottle, [0.48, 0.39, 0.25]),
    (&["grass", "moss", "foliage"], Pattern::Mottle, [0.15, 0.21, 0.07]),
    (&["dirt", "mud", "ground"], Pattern::Mottle, [0.23, 0.17, 0.11]),
    (&["rock", "cliff", "gravel", "nature/"], Pattern::Mottle, [0.28, 0.26, 0.23]),
    (&["metal", "steel"], Pattern::Slabs, [0.24, 0.27, 0.3]),
    (&["plaster", "ceiling"], Pattern::Mottle, [0.58, 0.55, 0.48]),
    (&["tile", "stone"], Pattern::Bricks, [0.42, 0.41, 0.37]),
    (&[""], Pattern::Slabs, [0.39, 0.38, 0.35]),
];

/// A texture and its tint. Two names are seldom quite the same shade.
pub(crate) fn for_name(name: &str, kind: Kind) -> (&'static Arc<Texture>, Vec3) {
    let ended = format!("{name}.");
    let row = BY_WORD.iter().find(|(words, ..)| words.iter().any(|word| ended.contains(word)));
    let (_, pattern, colour) = row.expect("every name has the empty word");
    let seed = name.bytes().fold(0, |seed, byte| noise::hash(byte.into(), 0, seed));
    let shade = 0.8 + 0.4 * noise::unit(0, 0, seed);
    (texture(if kind == Kind::Cutout { Pattern::Mesh } else { *pattern }), Vec3::from(*colour) * shade)
}

/// For a side of a box.
pub(crate) fn crate_side() -> Arc<Texture> {
    texture(Pattern::Edged).clone()
}

fn texture(pattern: Pattern) -> &'static Arc<Texture> {
    static MADE: [OnceLock<Arc<Texture>>; 7] = [const { OnceLock::new() }; 7];
    MADE[pattern as usize].get_or_init(|| {
        let at = |index: usize| (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32;
        let encoding = if matches!(pattern, Pattern::Mesh) { Encoding::Cutout } else { Encoding::Colour };
        Arc::new(Texture::new(
            SIDE,
            SIDE,
            encoding,
            (0..SIDE * SIDE).map(|it| texel(pattern, at(it))).collect(),
        ))
    })
}

fn texel(pattern: Pattern, uv: Vec2) -> Vec4 {
    // 1 on the lines that cut the square into cells, which are so many texels wide.
    let joint = |cells: Vec2, at: Vec2, width: f32| {
        let gap = (at - at.round()).abs() / cells * SIDE as f32;
        (width / 2.0 + 0.5 - gap.min_element()).clamp(0.0, 1.0)
    };
    let ruled = |cells: f32, width: f32| joint(Vec2::splat(cells), uv * cells, width);
    let courses = |cells: Vec2, depth: f32| {
        let at = uv * cells + Vec2::X * (uv.y * cells.y).floor() / 2.0;
        let own = noise::unit(at.x.rem_euclid(cells.x) as i32, at.y as i32, 3);
        (0.82 + 0.18 * own) * (1.0 - depth * joint(cells, at, 1.5))
    };
    let grain = |cells, strength: f32| 1.0 - strength * (1.0 - noise::tiling(uv, cells, 5, 7));
    let shade = match pattern {
        Pattern::Mottle | Pattern::Mesh => grain([4, 4], 0.14),
        Pattern::Slabs => grain([4, 4], 0.1) * (1.0 - 0.3 * ruled(2.0, 1.2)),
        Pattern::Bricks => grain([8, 8], 0.08) * courses(Vec2::new(8.0, 24.0), 0.35),
        Pattern::Planks => grain([2, 16], 0.1) * courses(Vec2::new(1.0, 12.0), 0.5),
        Pattern::Grid => 0.78 + 0.22 * ruled(1.0, 3.0).max(0.6 * ruled(8.0, 1.0)),
        Pattern::Edged => 1.0 - 0.55 * ruled(1.0, 16.0),
    };
    Vec3::splat(shade).extend(if matches!(pattern, Pattern::Mesh) { ruled(16.0, 4.0) } else { 1.0 })
}
