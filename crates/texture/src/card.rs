//! The textures that need no file. Each is drawn on the calling thread, since other threads may be waiting for it.

use std::{
    collections::BTreeMap,
    f32::consts::TAU,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use glam::{Vec2, Vec3, vec2, vec3};
use tidewater_material::Texture;

const SIDE: f32 = 512.0;
const CELL: f32 = SIDE / 8.0;
const INK: Vec3 = vec3(0.07, 0.09, 0.15);
const PAPER: Vec3 = vec3(0.99, 0.97, 0.92);

/// Strokes are parted by spaces. Each pair of digits is a point, across to 4 and down to 6.
const LETTERS: [&str; 8] = [
    "062046 1434",
    "00063645443303 0030414233",
    "4130100105163645",
    "00304145360600",
    "40000646 0333",
    "400006 0333",
    "41301001051636454323",
    "0006 4046 0343",
];
const FIGURES: [&str; 8] = [
    "112026 1636",
    "01103041420646",
    "01103041423323 334445361605",
    "36300444",
    "400002324345361605",
    "30100105163645443303",
    "004016",
    "13020110304142331304051636454433",
];

/// A card of 512 texels for seeing how a texture lies. Its cells run from A1 at (0, 0) to H8 at (1, 1), the hue
/// follows u and the shade v, an arrow points to the top, and a ring and a frame show stretching and tiling.
pub fn test_pattern() -> Arc<Texture> {
    static CARD: LazyLock<Arc<Texture>> = LazyLock::new(|| drawn(SIDE as usize, card));
    CARD.clone()
}

/// Magenta and black squares, for an image that cannot be had.
pub fn missing() -> Arc<Texture> {
    static SQUARES: LazyLock<Arc<Texture>> =
        LazyLock::new(|| drawn(64, |at| if is_odd(at / 8.0) { Vec3::ZERO } else { vec3(1.0, 0.0, 1.0) }));
    SQUARES.clone()
}

/// One texel of this colour.
pub fn plain(colour: [u8; 4]) -> Arc<Texture> {
    static MADE: Mutex<BTreeMap<[u8; 4], Arc<Texture>>> = Mutex::new(BTreeMap::new());
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    made.entry(colour).or_insert_with(|| Arc::new(Texture::from_bytes(1, 1, vec![colour]))).clone()
}

fn drawn(side: usize, colour: fn(Vec2) -> Vec3) -> Arc<Texture> {
    let texel = |index: usize| {
        let at = vec2((index % side) as f32, (index / side) as f32) + 0.5;
        colour(at).extend(1.0).to_array().map(|part| (part * 255.0).round() as u8)
    };
    Arc::new(Texture::from_bytes(side, side, (0..side * side).map(texel).collect()))
}

fn is_odd(at: Vec2) -> bool {
    (at.x as u32 + at.y as u32) % 2 == 1
}

fn card(at: Vec2) -> Vec3 {
    let cell = (at / CELL).floor();
    let (within, middle) = (at - (cell + 0.5) * CELL, at - SIDE / 2.0);
    let is_dark = is_odd(cell);
    let mut colour = tint(cell.x / 8.0, 0.86 - 0.035 * cell.y - if is_dark { 0.17 } else { 0.0 });
    // The distance is in texels from a shape's edge, and negative inside it.
    let mut paint = |with: Vec3, opacity: f32, distance: f32| {
        colour = colour.lerp(with, opacity * (0.5 - distance).clamp(0.0, 1.0));
    };
    let to_grid = |step: f32| ((at / step).round() * step - at).abs().min_element();
    paint(PAPER, 0.13, to_grid(CELL / 4.0) - 0.5);
    paint(PAPER, 0.75, to_grid(CELL) - 1.0);
    paint(PAPER, 0.85, (middle.length() - 3.0 * CELL).abs() - 1.5);
    if middle.abs().max_element() > CELL {
        let letter = to_glyph(within + vec2(17.0, 10.0), LETTERS[cell.x as usize]);
        let figure = to_glyph(within + vec2(-3.5, 10.0), FIGURES[cell.y as usize]);
        paint(if is_dark { PAPER } else { INK }, 0.95, letter.min(figure) - 1.5);
    } else {
        paint(PAPER, 1.0, middle.length() - 58.0);
        paint(INK, 1.0, middle.length() - 54.0);
        let to_arm = |from| to_segment(vec2(middle.x.abs(), middle.y), from, vec2(0.0, -32.0));
        paint(PAPER, 1.0, to_arm(vec2(0.0, 32.0)).min(to_arm(vec2(24.0, -8.0))) - 5.5);
    }
    paint(INK, 1.0, SIDE / 2.0 - middle.abs().max_element() - 3.0);
    colour
}

/// A colour of even strength round the wheel of hues, from Oklab (Ottosson 2020).
fn tint(hue: f32, lightness: f32) -> Vec3 {
    let [a, b] = (Vec2::from_angle((hue + 0.07) * TAU) * 0.135).to_array();
    let cones = lightness + a * vec3(0.3963, -0.1056, -0.0895) + b * vec3(0.2158, -0.0639, -1.2915);
    let rows = [vec3(4.0767, -3.3077, 0.231), vec3(-1.2684, 2.6098, -0.3413), vec3(-0.0042, -0.7034, 1.7076)];
    let encoded = |row: Vec3| tidewater_material::srgb_from_linear(row.dot(cones * cones * cones));
    Vec3::from(rows.map(|row| f32::from(encoded(row)) / 255.0))
}

fn to_glyph(at: Vec2, strokes: &str) -> f32 {
    const STEP: f32 = 3.4;
    if at.min_element() < -STEP || at.x > 5.0 * STEP || at.y > 7.0 * STEP {
        return f32::MAX;
    }
    let point = |[x, y]: [u8; 2]| vec2(f32::from(x - b'0'), f32::from(y - b'0')) * STEP;
    let segments = strokes.split(' ').flat_map(|stroke| stroke.as_bytes().as_chunks().0.windows(2));
    segments.map(|ends| to_segment(at, point(ends[0]), point(ends[1]))).fold(f32::MAX, f32::min)
}

fn to_segment(at: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = ((at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    at.distance(from.lerp(to, along))
}
