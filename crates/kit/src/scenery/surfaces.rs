//! Tiling surfaces for buildings and wood. Each is drawn as a colour and a relief, and its normals and the
//! shade in its joints follow from the relief. All but brick are nearly grey: the mesh gives the hue.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use tidewater_land::noise::{Broad, hash, smoothstep, tiling, unit};
use tidewater_material::{Encoding, Material, Standard, Texture, linear_from_srgb};

use super::veils;
use crate::stock::materials::CLEAR;

/// What a solid part is made of. Texture coordinates are metres, with v running down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Paint, iron and glass, a little grimy.
    Plain,
    /// Rubble stone brought to rough courses.
    Rubble,
    /// Large squared blocks.
    Ashlar,
    /// Red brick in lime mortar.
    Brick,
    /// Limewashed roughcast.
    Render,
    /// Slates, or with a red finish, plain tiles.
    Slate,
    /// Level boards.
    Planks,
    /// Furrowed along v.
    Bark,
    /// Papery, with dark scars across it.
    BirchBark,
    /// Weathered and spotted with lichen.
    Rock,
    /// Weed and shells between the tide marks, with gaps.
    Wrack,
    /// Falling water and foam, with gaps.
    WhiteWater,
    /// Short hair that lies along v.
    Hide,
    /// Wool, parted into locks.
    Fleece,
    /// A window with something behind it.
    Glass,
    /// Crusts with gaps between them: lichen, moss or rust, by their finish.
    Blotches,
}

impl Surface {
    /// The material, drawn on first use.
    pub fn material(self) -> Arc<Material> {
        self.drawn().material.clone()
    }

    /// The colour map's mean, in linear light.
    pub fn mean(self) -> Vec3 {
        self.drawn().mean
    }

    /// Whether it is laid over another surface, and has a colour of its own.
    pub fn is_veil(self) -> bool {
        matches!(self, Self::Wrack | Self::WhiteWater | Self::Blotches)
    }

    fn drawn(self) -> &'static Drawn {
        static DRAWN: [LazyLock<Drawn>; 16] = [
            LazyLock::new(|| draw("paintwork", 128, 2.5, grime)),
            LazyLock::new(|| draw("rubble stone", 512, 4.0, rubble)),
            LazyLock::new(|| draw("ashlar", 512, 20.0 / 3.0, ashlar)),
            LazyLock::new(|| draw("brick", 512, 2.7, brick)),
            LazyLock::new(|| draw("render", 256, 5.0, roughcast)),
            LazyLock::new(|| draw("slate", 256, 3.6, slate)),
            LazyLock::new(|| draw("planks", 256, 2.4, planks)),
            LazyLock::new(|| draw("bark", 256, 1.0, bark)),
            LazyLock::new(|| draw("birch bark", 128, 1.0, birch_bark)),
            LazyLock::new(|| draw("rock", 256, 2.0, rock)),
            LazyLock::new(|| draw_with_gaps("wrack", 512, veils::WRACK_TILE, 0.0, veils::wrack)),
            LazyLock::new(|| {
                draw_with_gaps("white water", 256, veils::WHITE_WATER_TILE, 0.4, veils::white_water)
            }),
            LazyLock::new(|| draw("hide", 128, 0.8, hide)),
            LazyLock::new(|| draw("fleece", 128, 0.6, fleece)),
            LazyLock::new(|| Drawn { material: CLEAR.clone(), mean: Vec3::ONE }),
            LazyLock::new(|| draw_with_gaps("blotches", 256, 1.3, 0.0, veils::blotches)),
        ];
        &DRAWN[self as usize]
    }
}

struct Drawn {
    material: Arc<Material>,
    mean: Vec3,
}

/// Linear colour, and height in metres.
pub(super) type Texel = (Vec3, f32);

fn draw(name: &str, size: usize, metres: f32, texel: fn(Vec2) -> Texel) -> Drawn {
    draw_with_gaps(name, size, metres, 0.0, move |uv| (texel(uv), 1.0))
}

/// A texel is cut out where the number that comes with it is below zero.
fn draw_with_gaps(
    name: &str,
    size: usize,
    metres: f32,
    translucency: f32,
    texel: impl Fn(Vec2) -> (Texel, f32) + Send + Sync + 'static,
) -> Drawn {
    let [colour, surface] = Texture::kept(name, move || maps(size, metres, &texel));
    let smallest = colour.levels.briefly()[size.ilog2() as usize][0];
    let standard = Standard {
        cutout: colour.encoding == Encoding::Cutout,
        colour_map: Some(colour),
        surface_map: Some(surface),
        texture_scale: 1.0 / metres,
        two_sided: translucency > 0.0,
        translucency,
        ..Standard::default()
    };
    let mean = [0, 1, 2].map(|channel| linear_from_srgb(f32::from(smallest[channel]) / 255.0));
    Drawn { material: Arc::new(standard.build(name)), mean: mean.into() }
}

/// The colour map and the surface map.
///
/// Runs on one thread: a task that waits for a `LazyLock` must not be one that its initialiser waits for.
fn maps(size: usize, metres: f32, texel: impl Fn(Vec2) -> (Texel, f32)) -> [Texture; 2] {
    let places = || (0..size).flat_map(|y| (0..size).map(move |x| (x, y)));
    let (texels, cover): (Vec<Texel>, Vec<f32>) =
        places().map(|(x, y)| texel(vec2(x as f32, y as f32) / size as f32)).unzip();
    let cutout = cover.iter().any(|cover| *cover < 0.0);
    let height = |x: usize, y: usize| texels[(y & (size - 1)) * size + (x & (size - 1))].1;
    let pitch = metres / size as f32;
    let surface = places().map(|(x, y)| {
        let (x, y) = (x + size, y + size);
        let fall =
            vec2(height(x - 1, y) - height(x + 1, y), height(x, y - 1) - height(x, y + 1)) / (2.0 * pitch);
        let tilt = fall / (1.0 + fall.length_squared()).sqrt();
        let around = (height(x - 3, y) + height(x + 3, y) + height(x, y - 3) + height(x, y + 3)) / 4.0;
        let sky = (1.0 - (around - height(x, y)) / (3.0 * pitch)).clamp(0.35, 1.0);
        Vec4::new(0.5 + tilt.x / 2.0, 0.5 + tilt.y / 2.0, 0.5, sky)
    });
    let colour = texels
        .iter()
        .zip(cover)
        .map(|(texel, cover)| texel.0.min(Vec3::ONE).extend(smoothstep(-0.1, 0.1, cover)));
    let encoding = if cutout { Encoding::Cutout } else { Encoding::Colour };
    [
        Texture::new(size, size, encoding, colour.collect()),
        Texture::new(size, size, Encoding::Linear, surface.collect()),
    ]
}

/// One stone, brick, slate or board of a bond.
struct Block {
    id: i32,
    /// From 0 to 1 across it and down it.
    inside: Vec2,
    /// To its nearest end and to its nearest bed, in texture coordinates.
    margin: Vec2,
}

impl Block {
    /// In a tiling bond of `count` blocks across and down, whose sizes stray by the share `uneven`.
    fn at(uv: Vec2, count: [i32; 2], uneven: Vec2) -> Self {
        let divide = |at: f32, count: i32, uneven: f32, seed: i32| {
            let joint = |index: i32| index as f32 + uneven * (unit(index.rem_euclid(count), seed, 5) - 0.5);
            let nearest = (at + 1024.5) as i32 - 1024;
            let index = if at < joint(nearest) { nearest - 1 } else { nearest };
            let (start, end) = (joint(index), joint(index + 1));
            (index.rem_euclid(count), (at - start) / (end - start), (at - start).min(end - at) / count as f32)
        };
        let (row, down, bed) = divide(uv.y * count[1] as f32, count[1], uneven.y, -1);
        let stagger = row as f32 * 0.5 + uneven.x * unit(row, 0, 6);
        let (column, across, end) = divide(uv.x * count[0] as f32 + stagger, count[0], uneven.x, row);
        Self { id: hash(column, row, 7) as i32, inside: vec2(across, down), margin: vec2(end, bed) }
    }

    /// One of the block's own random numbers, from 0 to 1.
    fn chance(&self, which: i32) -> f32 {
        unit(self.id, which, 8)
    }

    /// A grey that leans to ochre or to blue, and strays by the share `spread`.
    fn grey(&self, spread: f32) -> Vec3 {
        let warmth = (self.chance(0) - 0.5) * spread * 0.22;
        vec3(1.0 + warmth, 1.0, 1.0 - 1.4 * warmth) * (1.0 + spread * (self.chance(1) - 0.5))
    }
}

/// White noise, a value to each texel of the largest map.
fn grit(uv: Vec2) -> f32 {
    unit((uv.x * 512.0) as i32, (uv.y * 512.0) as i32, 9) - 0.5
}

fn grime(uv: Vec2) -> Texel {
    let dirt = smoothstep(-0.2, 0.8, tiling(uv, [9, 3], 4, 1));
    (Vec3::ONE.lerp(vec3(0.76, 0.73, 0.68), dirt), 0.0)
}

fn rubble(uv: Vec2) -> Texel {
    static WARP: LazyLock<Broad> = LazyLock::new(|| Broad::new([13, 13], 1, 2));
    let (warp, rough) = (WARP.at(uv), tiling(uv, [40, 56], 2, 3));
    let block = Block::at(uv + vec2(0.008 * warp, 0.007 * warp + 0.002 * rough), [10, 21], vec2(0.9, 0.7));
    // A smooth minimum rounds the corners off.
    let margin = 4.0 * block.margin.x * block.margin.y / (block.margin.length() + 1e-6);
    let face = smoothstep(0.006, 0.016, margin);
    let stone = block.grey(0.62) * (0.66 + 0.16 * rough + 0.14 * grit(uv));
    let lean = (block.inside - 0.5).dot(vec2(block.chance(2), block.chance(3)) - 0.5);
    let height = smoothstep(0.004, 0.035, margin) * (0.014 + 0.02 * lean) + 0.006 * rough;
    (vec3(0.5, 0.48, 0.44).lerp(stone, face) * (1.0 + 0.14 * warp), height)
}

fn ashlar(uv: Vec2) -> Texel {
    static STAIN: LazyLock<Broad> = LazyLock::new(|| Broad::new([14, 4], 2, 4));
    let (stain, rough) = (STAIN.at(uv), tiling(uv, [60, 60], 2, 5));
    let block = Block::at(uv + 0.0012 * rough, [7, 16], vec2(0.6, 0.35));
    let margin = block.margin.min_element() * 6.67;
    let stone = block.grey(0.4) * (0.68 + 0.13 * rough + 0.16 * stain + 0.14 * grit(uv));
    let colour = Vec3::splat(0.28).lerp(stone, smoothstep(0.002, 0.018, margin));
    (colour, 0.016 * smoothstep(0.0, 0.04, margin) + 0.008 * rough)
}

fn brick(uv: Vec2) -> Texel {
    static SOOT: LazyLock<Broad> = LazyLock::new(|| Broad::new([5, 4], 3, 6));
    let block = Block::at(uv, [12, 36], Vec2::splat(0.04));
    let face = smoothstep(0.002, 0.008, block.margin.min_element() * 2.7 + 0.003 * grit(uv));
    let fired = vec3(0.29, 0.13, 0.078).lerp(vec3(0.19, 0.075, 0.052), block.chance(0));
    let clay = fired.lerp(vec3(0.11, 0.07, 0.065), smoothstep(0.82, 1.0, block.chance(1)));
    let soot = 0.92 + 0.34 * SOOT.at(uv) + 0.25 * grit(uv);
    // Here and there the pointing has weathered back into shadow.
    let mortar = vec3(0.26, 0.235, 0.195) * (0.6 + 0.5 * block.chance(3));
    (mortar.lerp(clay, face) * soot, face * (0.003 + 0.002 * block.chance(2)))
}

fn roughcast(uv: Vec2) -> Texel {
    static STREAKS: LazyLock<Broad> = LazyLock::new(|| Broad::new([16, 2], 3, 7));
    static LUMPS: LazyLock<Broad> = LazyLock::new(|| Broad::new([7, 7], 4, 8));
    let (streaks, lumps) = (STREAKS.at(uv), LUMPS.at(uv));
    let dirt = smoothstep(-0.1, 1.0, 0.7 * streaks + 0.7 * lumps);
    (Vec3::splat(0.95 + 0.06 * grit(uv)).lerp(vec3(0.66, 0.64, 0.57), dirt), 0.012 * lumps + 0.003 * grit(uv))
}

fn slate(uv: Vec2) -> Texel {
    static LICHEN: LazyLock<Broad> = LazyLock::new(|| Broad::new([7, 6], 4, 9));
    let block = Block::at(uv, [13, 18], vec2(0.2, 0.05));
    let gap = smoothstep(0.0, 0.003, block.margin.x) * smoothstep(0.0, 0.2, block.inside.y);
    let lichen = smoothstep(0.22, 0.7, LICHEN.at(uv) + 0.5 * grit(uv));
    let stone = block.grey(0.5) * (0.62 + 0.14 * tiling(uv, [12, 2], 2, 10));
    let colour = stone.lerp(vec3(1.0, 0.95, 0.55), lichen * 0.6) * (0.45 + 0.55 * gap);
    (colour, block.inside.y * (0.008 + 0.008 * block.chance(2)))
}

fn planks(uv: Vec2) -> Texel {
    let block = Block::at(uv, [1, 14], vec2(0.9, 0.15));
    let grain = tiling(uv + Vec2::X * block.chance(2), [3, 60], 2, 11);
    let face = smoothstep(0.0, 0.005, block.margin.y) * smoothstep(0.0, 0.003, block.margin.x);
    let colour = block.grey(0.26) * (0.78 + 0.16 * grain + 0.1 * tiling(uv, [6, 3], 2, 12));
    (colour * (0.4 + 0.6 * face), 0.006 * face + 0.001 * grain + 0.005 * block.inside.y)
}

fn bark(uv: Vec2) -> Texel {
    let ridge = smoothstep(0.0, 0.35, tiling(uv, [11, 2], 3, 13).abs());
    let algae = Vec3::ONE.lerp(vec3(0.85, 1.05, 0.75), smoothstep(0.0, 0.5, tiling(uv, [2, 2], 3, 14)));
    (algae * (0.4 + 0.55 * ridge + 0.2 * grit(uv)), 0.016 * ridge)
}

fn birch_bark(uv: Vec2) -> Texel {
    let scar = smoothstep(0.25, 0.45, tiling(uv, [3, 5], 4, 15));
    let pores = smoothstep(0.3, 0.6, tiling(uv, [5, 36], 1, 16));
    (Vec3::splat((0.95 - 0.4 * pores) * (1.0 - 0.88 * scar)), -0.006 * scar)
}

fn hide(uv: Vec2) -> Texel {
    let (hair, folds) = (tiling(uv, [40, 14], 2, 19), tiling(uv, [9, 2], 2, 20));
    (Vec3::splat(0.88 + 0.14 * hair + 0.07 * folds), 0.0012 * hair + 0.004 * folds)
}

fn fleece(uv: Vec2) -> Texel {
    let lock = smoothstep(0.0, 0.4, tiling(uv, [14, 8], 2, 28).abs());
    let crimp = tiling(uv, [44, 44], 1, 29);
    (vec3(0.72, 0.68, 0.6).lerp(Vec3::splat(0.95), lock) * (1.0 + 0.1 * crimp), 0.004 * lock + 0.0015 * crimp)
}

fn rock(uv: Vec2) -> Texel {
    let (relief, patches) = (tiling(uv, [3, 6], 5, 17), tiling(uv, [11, 11], 3, 18));
    let crack = smoothstep(0.0, 0.05, (relief - 0.15).abs());
    let stone = Vec3::splat((0.58 + 0.2 * relief + 0.2 * grit(uv)) * (0.75 + 0.25 * crack));
    (stone.lerp(vec3(0.92, 0.95, 0.8), 0.7 * smoothstep(0.3, 0.45, patches)), 0.05 * relief + 0.005 * crack)
}
