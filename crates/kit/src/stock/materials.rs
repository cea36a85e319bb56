//! The tiling surfaces of rolling stock. The vertices give the colour; these add what is finer than a vertex.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3, Vec4};
use tidewater_land::noise::{Broad, cell, smoothstep, tiling, unit};
use tidewater_material::{Encoding, Material, Standard, Texture};

/// The width of a plank in [`PLANKS`], in metres. Joints lie at whole multiples of it above the rail.
pub const PLANK: f32 = 1.0 / 6.0;
const PLANKS_PER_TILE: i32 = 16;

type Shared = LazyLock<Arc<Material>>;

/// Lenses, and windows too dark to see through.
pub static PLAIN: Shared = LazyLock::new(|| Arc::new(Standard::default().build("stock glass")));
/// Windows with something behind them, under a film that rain has streaked.
pub static CLEAR: Shared = LazyLock::new(|| {
    let uv = |index: usize| Vec2::new((index % 64) as f32, (index / 64) as f32) / 64.0;
    let film = (0..64 * 64).map(|index| Vec4::ONE.with_w(0.8 + 0.25 * tiling(uv(index), [14, 2], 2, 25)));
    let colour_map = Some(Arc::new(Texture::new(64, 64, Encoding::Colour, film.collect())));
    Arc::new(Standard { colour_map, opacity: 0.55, ..Standard::default() }.build("stock window"))
});
/// Painted sheet steel, a little rippled and streaked by rain.
pub static PAINT: Shared = LazyLock::new(|| material("stock paint", [512, 128], 4.0, paint));
/// Painted steel that is losing to rust. It suits pale colours.
pub static RUSTED: Shared = LazyLock::new(|| material("stock rusted paint", [512, 512], 6.0, rusted));
/// Level painted planks.
pub static PLANKS: Shared =
    LazyLock::new(|| material("stock planks", [128, 512], PLANK * PLANKS_PER_TILE as f32, planks));
/// Castings and girders under scale and caked dirt.
pub static IRONWORK: Shared = LazyLock::new(|| material("stock ironwork", [128, 128], 1.5, ironwork));
/// Broken coal.
pub static COAL: Shared = LazyLock::new(|| material("stock coal", [128, 128], 1.2, coal));

struct Texel {
    /// Multiplies the linear albedo.
    colour: Vec3,
    /// In metres.
    height: f32,
    /// Multiplies the roughness.
    roughness: f32,
}

fn paint(uv: Vec2) -> Texel {
    static GRIME: LazyLock<Broad> = LazyLock::new(|| Broad::new([5, 4], 4, 21));
    let grime = GRIME.at(uv);
    let streaks = smoothstep(-0.35, 0.75, 0.7 * tiling(uv, [36, 3], 3, 22) + grime);
    Texel {
        colour: Vec3::splat(0.92 + 0.1 * grime).lerp(Vec3::new(0.66, 0.62, 0.57), 0.7 * streaks),
        height: 0.003 * tiling(uv, [7, 4], 1, 23),
        roughness: 0.9 + 0.4 * streaks + 0.2 * grime,
    }
}

fn rusted(uv: Vec2) -> Texel {
    static BROAD: LazyLock<Broad> = LazyLock::new(|| Broad::new([5, 6], 2, 31));
    let (broad, fine) = (BROAD.at(uv), tiling(uv, [44, 52], 3, 32));
    let runs = tiling(uv, [80, 6], 1, 33);
    let decay = broad + 0.45 * fine + 0.18 * runs;
    let stain = smoothstep(-0.45, 0.4, broad + 0.25 * fine + 0.35 * runs);
    let scab = smoothstep(-0.02, 0.3, decay);
    let rust = Vec3::new(0.52, 0.33, 0.21).lerp(Vec3::new(0.27, 0.2, 0.16), smoothstep(0.15, 0.42, decay));
    let stained = Vec3::splat(0.9 + 0.12 * fine).lerp(Vec3::new(0.64, 0.51, 0.4), 0.85 * stain);
    Texel {
        colour: stained.lerp(rust, scab),
        height: 0.006 * broad + 0.0005 * scab,
        roughness: 1.0 + 0.3 * scab,
    }
}

fn planks(uv: Vec2) -> Texel {
    let across = uv.y * PLANKS_PER_TILE as f32;
    let own = unit(across as i32, 0, 41);
    let joint = smoothstep(0.42, 0.49, (across.fract() - 0.5).abs());
    let along = Vec2::new(uv.x + own, uv.y);
    let grain = tiling(along, [4, 110], 2, 42);
    let worn = smoothstep(0.05, 0.55, tiling(along, [3, 16], 3, 43) + 0.5 * grain);
    let streaks = tiling(uv, [12, 2], 3, 44);
    let painted = Vec3::splat(0.66 + 0.1 * own + 0.18 * grain + 0.24 * streaks);
    Texel {
        colour: painted.lerp(Vec3::new(0.78, 0.92, 0.98), 0.75 * worn) * (1.0 - 0.6 * joint),
        height: 0.0006 * grain - 0.003 * joint + 0.003 * (own - 0.5) * (across.fract() - 0.5),
        roughness: 1.0 + 0.2 * worn,
    }
}

fn ironwork(uv: Vec2) -> Texel {
    let (caked, scale) = (tiling(uv, [5, 4], 4, 51), tiling(uv, [28, 28], 2, 52));
    let rust = smoothstep(-0.15, 0.45, caked + 0.4 * scale);
    Texel {
        colour: Vec3::new(0.7, 0.7, 0.7).lerp(Vec3::new(0.95, 0.86, 0.78), rust) * (0.95 + 0.15 * scale),
        height: 0.001 * scale + 0.002 * caked,
        roughness: 0.9 + 0.3 * rust,
    }
}

fn coal(uv: Vec2) -> Texel {
    const LUMPS: i32 = 13;
    let lump = cell((uv * LUMPS as f32).as_dvec2(), LUMPS, 61);
    let own = |property: i32| unit(lump.id as i32, property, 62);
    let solid = smoothstep(0.0, 0.22, lump.margin);
    let facet = lump.offset.dot(Vec2::new(own(0), own(1)) - 0.5);
    Texel {
        colour: Vec3::splat((0.55 + 0.45 * own(2)) * (0.45 + 0.55 * solid)),
        height: 0.015 * solid + 0.1 * facet * solid,
        roughness: 1.6 - solid * (0.3 + 0.5 * own(3)),
    }
}

/// A material whose maps repeat every `metres`.
fn material(name: &str, size: [usize; 2], metres: f32, texel: fn(Vec2) -> Texel) -> Arc<Material> {
    let [colour_map, surface_map] = Texture::kept(name, move || maps(size, metres, texel)).map(Some);
    Arc::new(
        Standard { colour_map, surface_map, texture_scale: 1.0 / metres, ..Standard::default() }.build(name),
    )
}

fn maps([width, height]: [usize; 2], metres: f32, texel: fn(Vec2) -> Texel) -> [Texture; 2] {
    let size = Vec2::new(width as f32, height as f32);
    let uv = |index: usize| (Vec2::new((index % width) as f32, (index / width) as f32) + 0.5) / size;
    // On one thread: a worker that waited for others here might take up a vehicle that waits for this material.
    let texels: Vec<Texel> = (0..width * height).map(|index| texel(uv(index))).collect();
    let level = |x: usize, y: usize| texels[(y & (height - 1)) * width + (x & (width - 1))].height;
    let surface = |(index, texel): (usize, &Texel)| {
        let (x, y) = (index % width + width, index / width + height);
        let fall = Vec2::new(level(x - 1, y) - level(x + 1, y), level(x, y - 1) - level(x, y + 1));
        let normal = (fall * size / (2.0 * metres)).extend(1.0).normalize();
        Vec4::new(0.5 + 0.5 * normal.x, 0.5 + 0.5 * normal.y, 0.5 * texel.roughness, 1.0)
    };
    let map = |encoding, texels| Texture::new(width, height, encoding, texels);
    [
        map(Encoding::Colour, texels.iter().map(|texel| texel.colour.extend(1.0)).collect()),
        map(Encoding::Linear, texels.iter().enumerate().map(surface).collect()),
    ]
}
