//! One small texture for everything indoors: a band for each pattern, which repeats along it.
//!
//! A panelled door or a shelf of tins is then two triangles, and all the rooms of a building are one draw.

use std::{
    f32::consts::TAU,
    sync::{Arc, LazyLock},
};

use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use tidewater_land::noise::{smoothstep, unit};
use tidewater_material::{Encoding, Material, Standard, Texture};

/// Texels along a band and down it.
const BAND: [usize; 2] = [128, 64];

/// What each of linear red, green and blue adds to brightness: Rec. 709, rounded.
pub const LUMINANCE: Vec3 = vec3(0.21, 0.72, 0.07);
/// The share of light that [`SHADE`] lets through where the pattern is white.
pub const SHADE_PASSES: f32 = 0.125;

/// The material of rooms and their furniture.
pub static INDOORS: LazyLock<Arc<Material>> = LazyLock::new(|| {
    // A flat surface map lets it share the walls' pipeline.
    let flat = Texture::new(1, 1, Encoding::Linear, vec![Vec4::new(0.5, 0.5, 0.5, 1.0)]);
    let standard = Standard {
        colour_map: Some(atlas(|colour| colour.extend(1.0))),
        surface_map: Some(Arc::new(flat)),
        ..Standard::default()
    };
    Arc::new(standard.build("indoors"))
});

/// A black film that is thinnest where the pattern is palest. Glow takes only its hue from a texture, so this is
/// laid over a lit room to bring back the pattern's light and dark.
pub static SHADE: LazyLock<Arc<Material>> = LazyLock::new(|| {
    let film = atlas(|colour| Vec3::ZERO.extend(1.0 - SHADE_PASSES * colour.dot(LUMINANCE)));
    Arc::new(Standard { colour_map: Some(film), opacity: 0.9999, ..Standard::default() }.build("room shade"))
});

/// What is printed on a face. Most are grey, and take their hue from the mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Plain,
    /// Wallpaper.
    Stripes,
    /// Wallpaper, or chintz.
    Sprigs,
    /// Floorboards or matchboarding.
    Boards,
    /// A chequer of quarries or of flags.
    Tiles,
    /// Hanging cloth.
    Folds,
    /// A four-panelled door.
    Panels,
    Drawers,
    /// One shelf.
    Books,
    /// One shelf of tins and packets.
    Tins,
    /// One shelf of china.
    Plates,
    /// One of four framed landscapes.
    Picture,
    /// A carpet, or a quilt.
    Rug,
    /// A kitchen range, or a grate.
    Range,
    /// A printed sheet.
    Notice,
    /// A signal box's track diagram.
    Diagram,
}

const PATTERNS: [fn(Vec2) -> Vec3; 16] = [
    |_| Vec3::splat(0.9),
    stripes,
    sprigs,
    boards,
    tiles,
    folds,
    panels,
    drawers,
    books,
    tins,
    plates,
    picture,
    rug,
    range,
    notice,
    diagram,
];

impl Pattern {
    /// Where a face of this size begins and ends along the band. `chance`, from 0 to 1, varies it.
    pub fn span(self, size: Vec2, chance: f32) -> [f32; 2] {
        let (start, length) = match self {
            Self::Plain => (0.5, 0.0),
            Self::Stripes | Self::Sprigs | Self::Boards => (0.0, size.x / 2.4),
            Self::Tiles => (0.0, size.x / size.y / 2.0),
            Self::Folds => (chance, size.x / 1.1),
            Self::Panels | Self::Drawers => (0.0, (size.x / 0.85).round().max(1.0)),
            Self::Books | Self::Tins | Self::Plates => (chance, size.x / size.y / 4.0),
            Self::Picture => ((chance * 4.0).floor() / 4.0, 0.25),
            Self::Notice => ((chance * 2.0).floor() / 2.0, 0.5),
            Self::Rug | Self::Range | Self::Diagram => (0.0, 1.0),
        };
        [start, start + length]
    }

    /// The texture's v for a share of the way up the band. It keeps clear of the next band.
    pub fn v(self, up: f32) -> f32 {
        let down = if self == Self::Plain { 0.5 } else { 0.98 - 0.96 * up };
        (f32::from(self as u8) + down) / PATTERNS.len() as f32
    }
}

fn atlas(texel: impl Fn(Vec3) -> Vec4) -> Arc<Texture> {
    let [width, band] = BAND;
    let place = |x: usize, y: usize| {
        vec2((x as f32 + 0.5) / width as f32, 1.0 - ((y % band) as f32 + 0.5) / band as f32)
    };
    let places = (0..band * PATTERNS.len()).flat_map(|y| (0..width).map(move |x| (x, y)));
    let texels = places.map(|(x, y)| texel(PATTERNS[y / band](place(x, y)).min(Vec3::ONE)));
    Arc::new(Texture::new(width, band * PATTERNS.len(), Encoding::Colour, texels.collect()))
}

/// Which of `count` equal cells a share lies in, and how far across it.
fn cell(share: f32, count: f32) -> (i32, f32) {
    let index = (share * count) as i32;
    (index, share * count - index as f32)
}

/// How far a point is inside a rectangle, or less than 0 if it is outside.
fn inside(at: Vec2, low: [f32; 2], high: [f32; 2]) -> f32 {
    (at - Vec2::from(low)).min(Vec2::from(high) - at).min_element()
}

const DYES: [Vec3; 7] = [
    vec3(0.55, 0.06, 0.04),
    vec3(0.8, 0.55, 0.1),
    vec3(0.06, 0.16, 0.36),
    vec3(0.85, 0.8, 0.66),
    vec3(0.08, 0.26, 0.1),
    vec3(0.42, 0.18, 0.06),
    vec3(0.7, 0.22, 0.05),
];

fn dye(index: i32, seed: u32) -> Vec3 {
    DYES[(unit(index, 0, seed) * 7.0) as usize]
}

fn stripes(at: Vec2) -> Vec3 {
    match cell(at.x, 16.0).1 {
        ..0.375 => vec3(0.62, 0.58, 0.54),
        0.625..0.75 => vec3(0.8, 0.76, 0.68),
        _ => Vec3::splat(0.95),
    }
}

fn sprigs(at: Vec2) -> Vec3 {
    let (row, up) = cell(at.y, 10.0);
    let across = cell(at.x + (row % 2) as f32 / 16.0, 8.0).1;
    let blob = |x: f32, y: f32| smoothstep(0.24, 0.1, vec2(across - x, 0.7 * (up - y)).length());
    Vec3::splat(0.93)
        .lerp(vec3(0.45, 0.56, 0.38), blob(0.62, 0.3))
        .lerp(vec3(0.7, 0.36, 0.34), blob(0.42, 0.6))
}

fn boards(at: Vec2) -> Vec3 {
    let (board, across) = cell(at.x, 16.0);
    let grain = 0.1 * unit((at.x * 128.0) as i32, (at.y * 3.0) as i32, 2);
    Vec3::splat(if across < 0.125 { 0.35 } else { 0.68 + 0.22 * unit(board, 0, 1) + grain })
}

fn tiles(at: Vec2) -> Vec3 {
    let ((column, across), (row, up)) = (cell(at.x, 16.0), cell(at.y, 8.0));
    let tone = if (column + row) % 2 == 0 { 0.8 } else { 0.45 };
    Vec3::splat(if across.min(up) < 0.125 { 0.35 } else { tone + 0.2 * unit(column, row, 3) })
}

fn folds(at: Vec2) -> Vec3 {
    let wander = (TAU * 3.0 * at.x + 2.0 * at.y).sin() * (1.3 - at.y);
    Vec3::splat(0.98 - 0.55 * (0.5 + 0.5 * (TAU * 11.0 * at.x + wander).sin()).powi(2))
}

fn panels(at: Vec2) -> Vec3 {
    let half = vec2((at.x - 0.5).abs(), at.y);
    let depth = inside(half, [0.06, 0.1], [0.37, 0.38]).max(inside(half, [0.06, 0.5], [0.37, 0.92]));
    let is_knob = ((at - vec2(0.9, 0.45)) * vec2(1.0, 2.0)).length() < 0.04;
    Vec3::splat(match depth {
        _ if is_knob => 0.15,
        _ if half.x > 0.485 => 0.3,
        ..0.0 => 0.92,
        ..0.022 => 0.42,
        _ => 0.78,
    })
}

fn drawers(at: Vec2) -> Vec3 {
    let (drawer, up) = cell(at.y, 4.0);
    let half = vec2((at.x - 0.5).abs(), up / 4.0);
    if half.distance(vec2(0.26, 0.125)) < 0.028 {
        return vec3(1.0, 1.0, 0.7);
    }
    let is_gap = inside(half, [-1.0, 0.015], [0.45, 0.235]).abs() < 0.011;
    Vec3::splat(if is_gap { 0.2 } else { 0.68 + 0.14 * unit(drawer, 0, 4) })
}

/// A shelf's edge and the dark behind it, with whatever stands there.
fn shelf(at: Vec2, ware: Option<Vec3>) -> Vec3 {
    if at.y < 0.1 { vec3(0.3, 0.19, 0.1) } else { ware.unwrap_or(vec3(0.07, 0.05, 0.03) * (1.3 - at.y)) }
}

fn books(at: Vec2) -> Vec3 {
    let (book, across) = cell(at.x, 32.0);
    let top = 0.62 + 0.28 * unit(book / 2, 0, 5);
    let spine = if (at.y - top + 0.15).abs() < 0.03 { vec3(0.6, 0.45, 0.15) } else { dye(book, 6) * 0.45 };
    shelf(at, (at.y < top && across > 0.25).then_some(spine))
}

fn tins(at: Vec2) -> Vec3 {
    let (tin, across) = cell(at.x, 16.0);
    let brand = tin * 3 / 8;
    let (layers, top) = (1.0 + (brand % 2) as f32, 0.55 + 0.3 * unit(brand, 0, 7));
    let up = cell((at.y - 0.1).max(0.0) / (top - 0.1), layers).1;
    let label = match up {
        0.9.. => Vec3::splat(0.35),
        0.35..0.62 if (0.3..0.85).contains(&across) => vec3(0.9, 0.86, 0.72),
        _ => DYES[brand as usize * 3 % DYES.len()],
    };
    shelf(at, (at.y < top && across > 0.125).then_some(label * (1.0 - 0.9 * (across - 0.5).abs())))
}

fn plates(at: Vec2) -> Vec3 {
    let (plate, across) = cell(at.x, 5.0);
    let radius = 0.28 + 0.09 * unit(plate, 0, 9);
    let out = vec2((across - 0.5) * 0.8, at.y - 0.1 - radius).length() / radius;
    let is_blue = (0.7..0.9).contains(&out) || out < 0.3;
    shelf(at, (out < 1.0).then_some(if is_blue { vec3(0.15, 0.25, 0.55) } else { Vec3::splat(0.9) }))
}

fn picture(at: Vec2) -> Vec3 {
    let (which, across) = cell(at.x, 4.0);
    let skyline = 0.48 + 0.08 * (across * 7.0 + 2.0 * which as f32).sin();
    match inside(vec2(across, at.y), [0.0; 2], [1.0; 2]) {
        ..0.09 => [vec3(0.5, 0.33, 0.08), vec3(0.06, 0.035, 0.02)][which as usize % 2],
        ..0.18 if which % 2 == 1 => vec3(0.85, 0.82, 0.7),
        _ if at.y > skyline => vec3(0.8, 0.72, 0.5).lerp(vec3(0.3, 0.42, 0.52), 2.5 * (at.y - skyline)),
        _ => vec3(0.12, 0.16, 0.06).lerp(dye(which, 10), 0.3) * (0.4 + 1.5 * at.y),
    }
}

fn rug(at: Vec2) -> Vec3 {
    let lozenge = (cell(at.x, 5.0).1 - 0.5).abs() + (cell(at.y, 4.0).1 - 0.5).abs();
    match inside(at, [0.0; 2], [1.0; 2]) {
        ..0.04 | 0.12..0.15 => vec3(0.25, 0.28, 0.4),
        ..0.12 => vec3(0.9, 1.0, 0.8) * (1.0 - 0.5 * lozenge),
        _ if lozenge < 0.2 => vec3(0.95, 1.0, 0.85),
        _ if lozenge < 0.36 => vec3(0.3, 0.35, 0.5),
        _ => vec3(0.75, 0.6, 0.58),
    }
}

fn range(at: Vec2) -> Vec3 {
    let half = vec2((at.x - 0.5).abs(), at.y);
    if inside(half, [-1.0, 0.25], [0.13, 0.62]) > 0.0 {
        let coal = unit((at.x * 40.0) as i32, (at.y * 24.0) as i32, 11);
        return if cell(at.y, 12.0).1 < 0.4 { Vec3::splat(0.03) } else { vec3(0.9, 0.2, 0.03) * coal * coal };
    }
    match inside(half, [0.19, 0.15], [0.45, 0.8]) {
        _ if (at.y - 0.9).abs() < 0.015 => vec3(0.7, 0.5, 0.18),
        0.0..0.02 => Vec3::splat(0.2),
        _ => Vec3::splat(0.04),
    }
}

fn notice(at: Vec2) -> Vec3 {
    let ((which, across), (line, up)) = (cell(at.x, 2.0), cell(at.y, 16.0));
    let is_word = unit((across * 14.0) as i32, line, 12 + which as u32) > 0.25;
    match at.y {
        _ if inside(vec2(across, at.y), [0.1, 0.07], [0.9, 0.94]) < 0.0 => vec3(0.88, 0.85, 0.74),
        0.8.. => dye(which, 13),
        ..0.75 if is_word && up < 0.5 => Vec3::splat(0.2),
        _ => vec3(0.88, 0.85, 0.74),
    }
}

fn diagram(at: Vec2) -> Vec3 {
    let loop_line = 0.42 + 0.24 * ((0.32 - (at.x - 0.5).abs()) * 10.0).clamp(0.0, 1.0);
    match inside(at, [0.02, 0.07], [0.98, 0.93]) {
        ..0.0 => vec3(0.1, 0.06, 0.03),
        _ if (at.y - 0.42).abs() < 0.03 => vec3(0.05, 0.1, 0.3),
        _ if (at.y - loop_line).abs() < 0.03 => vec3(0.5, 0.06, 0.04),
        _ => vec3(0.85, 0.82, 0.7),
    }
}
