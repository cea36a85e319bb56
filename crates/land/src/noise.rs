//! Repeatable noise for everything that is generated. The same arguments give the same bits on any machine.

use glam::{DVec2, DVec3, Vec2};
use wide::{f32x4, u32x4};

/// The shift and the factor of each round of [`hash`].
const MIXING: [(u32, u32); 2] = [(16, 0x7FEB_352D), (15, 0x846C_A68B)];

/// Adding this leaves the nearest whole number in a float's low bits. On baseline x86-64 `floor` is a library call.
const ROUNDER: f64 = (3_u64 << 51) as f64;
/// The steps in a fraction of 32 bits.
const TURN: f64 = (1_u64 << 32) as f64;

/// Thirty-two well-mixed bits for a lattice point.
#[inline]
pub fn hash(x: i32, y: i32, seed: u32) -> u32 {
    let mix = |bits: u32, (shift, factor): (u32, u32)| (bits ^ (bits >> shift)).wrapping_mul(factor);
    let bits = MIXING.into_iter().fold(lattice_key(x, y, seed), mix);
    bits ^ (bits >> 16)
}

/// A number from 0 to 1 for a lattice point.
#[inline]
pub fn unit(x: i32, y: i32, seed: u32) -> f32 {
    (hash(x, y, seed) >> 8) as f32 / (1 << 24) as f32
}

/// Gradient noise from about -1 to 1, with features one unit across.
#[inline]
pub fn gradient(at: DVec2, seed: u32) -> f32 {
    let ([x, y], inside) = square_of(at);
    1.8 * total(weighed_corners([x, x.wrapping_add(1)], [y, y.wrapping_add(1)], inside, seed))
}

/// The same through space.
#[inline]
pub fn solid(at: DVec3, seed: u32) -> f32 {
    let ([x, y], inside) = square_of(at.truncate());
    let ([z, _], up) = square_of(DVec2::splat(at.z));
    let keys = u32x4::from_array(std::array::from_fn(|i| {
        lattice_key(x.wrapping_add(i as i32 % 2), y.wrapping_add(i as i32 / 2), seed)
    }));
    let [east, north] = from_corners(inside);
    let layer = |z: i32, up: f32| {
        let bits = mixed(keys ^ u32x4::splat((z as u32).wrapping_mul(0x27D4_EB2F).rotate_left(7)));
        let slope = |shift: u32| {
            f32x4::from_i32x4(wide::bytemuck::cast((bits >> shift) & u32x4::splat(0x3ff))) * (1.0 / 511.5)
                - 1.0
        };
        (slope(0) * east + slope(10) * north + slope(20) * up) * eased(f32x4::splat(up))
    };
    1.8 * total((layer(z, up.x) + layer(z.wrapping_add(1), up.x - 1.0)) * eased(east) * eased(north))
}

/// Octaves of [`gradient`], each twice as fine and half as strong as the last. About -1 to 1.
pub fn fractal(mut at: DVec2, octaves: u32, seed: u32) -> f32 {
    let (mut sum, mut strength) = (0.0, 0.62);
    for octave in 0..octaves {
        sum += strength * gradient(at, seed.wrapping_add(octave));
        // Turning each octave hides the lattice.
        at = DVec2::new(1.6 * at.x - 1.2 * at.y, 1.2 * at.x + 1.6 * at.y) + 17.3;
        strength *= 0.5;
    }
    sum
}

/// Fractal noise that tiles over the unit square, with `cells` features along u and v in its first octave.
pub fn tiling(uv: Vec2, cells: [i32; 2], octaves: u32, seed: u32) -> f32 {
    let (mut sum, mut strength) = (f32x4::ZERO, 1.8 * 0.62);
    let ([mut across, mut down], place) = (cells.map(|count| count as u64), uv.as_dvec2() + ROUNDER / TURN);
    // A fraction of 32 bits wraps by itself, and times the period it gives both the square and the place in it.
    let [u, v] = place.to_array().map(|part| u64::from(part.to_bits() as u32));
    for octave in 0..octaves {
        let sides = |fraction: u64, period: u64| {
            let (low, inside) = ((fraction * period) >> 32, (fraction * period) as u32);
            (
                [low, if low + 1 == period { 0 } else { low + 1 }].map(|side| side as i32),
                (inside >> 8) as i32 as f32 / (1 << 24) as f32,
            )
        };
        let ((xs, x), (ys, y)) = (sides(u, across), sides(v, down));
        sum += weighed_corners(xs, ys, Vec2::new(x, y), seed.wrapping_add(octave)) * strength;
        (across, down, strength) = (2 * across, 2 * down, 0.5 * strength);
    }
    total(sum)
}

/// Broad noise that tiles, worked out on a coarse grid and blended between its points. It costs about as much as
/// half an octave.
pub struct Broad(Vec<f32>);

impl Broad {
    const SIDE: usize = 128;

    /// As for [`tiling`], whose finest octave should have no more than about 60 cells.
    pub fn new(cells: [i32; 2], octaves: u32, seed: u32) -> Self {
        let uv = |index: usize| {
            Vec2::new((index % Self::SIDE) as f32, (index / Self::SIDE) as f32) / Self::SIDE as f32
        };
        Self((0..Self::SIDE * Self::SIDE).map(|index| tiling(uv(index), cells, octaves, seed)).collect())
    }

    /// Its value, for `uv` from 0 to 1.
    #[inline]
    pub fn at(&self, uv: Vec2) -> f32 {
        let at = uv * Self::SIDE as f32;
        let (x, y) = (at.x as u16, at.y as u16);
        let value =
            |x: u16, y: u16| self.0[usize::from(y) % Self::SIDE * Self::SIDE + usize::from(x) % Self::SIDE];
        let row = |y| value(x, y) + (value(x + 1, y) - value(x, y)) * (at.x - f32::from(x));
        row(y) + (row(y + 1) - row(y)) * (at.y - f32::from(y))
    }
}

/// The nearest of a set of points scattered one to each unit square.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// Random bits that belong to the point.
    pub id: u32,
    /// From the point to the place asked about.
    pub offset: Vec2,
    /// How much farther the second nearest point is: 0 on the border between two cells.
    pub margin: f32,
}

/// Worley noise. It tiles every `period` units; pass `i32::MAX` for no tiling.
pub fn cell(at: DVec2, period: i32, seed: u32) -> Cell {
    let (home, inside) = square_of(at);
    let [xs, ys] = home.map(|home| [-1, 0, 1].map(|step| wrapped(home.wrapping_add(step), period)));
    let ids: [u32; 9] = std::array::from_fn(|i| hash(xs[i % 3], ys[i / 3], seed));
    let offset = |i: usize| {
        let square = Vec2::new((i % 3) as f32, (i / 3) as f32) - 1.0;
        inside - (square + scattered(ids[i]))
    };
    let (mut nearest, mut best, mut second) = (0, f32::MAX, f32::MAX);
    for (i, distance) in
        std::array::from_fn::<_, 9, _>(|i| offset(i).length_squared()).into_iter().enumerate()
    {
        let (near, far) = if distance < best { (distance, best) } else { (best, distance) };
        nearest = if distance < best { i } else { nearest };
        (best, second) = (near, if far < second { far } else { second });
    }
    Cell {
        id: hash(ids[nearest] as i32, 1, seed),
        offset: offset(nearest),
        margin: second.sqrt() - best.sqrt(),
    }
}

/// The point that [`cell`] has in a square, if it does not tile.
pub(crate) fn point_of(square: [i32; 2], seed: u32) -> DVec2 {
    let [x, y] = square.map(|index| wrapped(index, i32::MAX));
    DVec2::from(square.map(f64::from)) + scattered(hash(x, y, seed)).as_dvec2()
}

/// A place in the unit square.
#[inline]
fn scattered(bits: u32) -> Vec2 {
    Vec2::new((bits & 0xffff) as f32, (bits >> 16) as f32) / 65536.0
}

/// 0 at `from`, 1 at `to`, and a smooth step between them. `to` may be the smaller.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A stream of repeatable random numbers.
#[derive(Clone, Debug)]
pub struct Random {
    seed: u32,
    drawn: i32,
}

impl Random {
    /// The stream that belongs to `seed`.
    pub fn new(seed: u32) -> Self {
        Self { seed, drawn: 0 }
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        self.drawn = self.drawn.wrapping_add(1);
        unit(self.drawn, 0, self.seed)
    }

    /// Evenly spread between two numbers.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }
}

/// The unit square that holds a point, and where in it the point is. One on a border may be given to either side.
#[inline(always)]
fn square_of(at: DVec2) -> ([i32; 2], Vec2) {
    let rounded = at - 0.5 + ROUNDER;
    (rounded.to_array().map(|part| part.to_bits() as i32), (at - (rounded - ROUNDER)).as_vec2())
}

/// `rem_euclid`, with no division for an index that is within one period of its range.
#[inline]
fn wrapped(index: i32, period: i32) -> i32 {
    let near = if index < 0 { index + period } else { index };
    if (0..period).contains(&near) { near } else { index.rem_euclid(period) }
}

#[inline]
fn lattice_key(x: i32, y: i32, seed: u32) -> u32 {
    (x as u32).wrapping_mul(0x9E37_79B1)
        ^ (y as u32).wrapping_mul(0x85EB_CA77).rotate_left(13)
        ^ seed.wrapping_mul(0xC2B2_AE3D)
}

/// The four corners are hashed and weighed together, one to a lane.
#[inline(always)]
fn weighed_corners(xs: [i32; 2], ys: [i32; 2], inside: Vec2, seed: u32) -> f32x4 {
    let bits = mixed(u32x4::from_array(std::array::from_fn(|i| lattice_key(xs[i % 2], ys[i / 2], seed))));
    let slope = |half: u32x4| f32x4::from_i32x4(wide::bytemuck::cast(half)) * (1.0 / 32767.5) - 1.0;
    let [east, north] = from_corners(inside);
    (slope(bits & u32x4::splat(0xffff)) * east + slope(bits >> 16) * north) * eased(east) * eased(north)
}

/// [`hash`], four at a time.
#[inline(always)]
fn mixed(mut bits: u32x4) -> u32x4 {
    for (shift, factor) in MIXING {
        bits = (bits ^ (bits >> shift)) * u32x4::splat(factor);
    }
    bits ^ (bits >> 16)
}

/// How far east and north of each corner of its square a point is.
#[inline(always)]
fn from_corners(inside: Vec2) -> [f32x4; 2] {
    [inside.x - f32x4::from_array([0.0, 1.0, 0.0, 1.0]), inside.y - f32x4::from_array([0.0, 0.0, 1.0, 1.0])]
}

/// A corner's weight at an offset along one axis.
#[inline(always)]
fn eased(offset: f32x4) -> f32x4 {
    let t = offset.abs();
    1.0 - t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

#[inline(always)]
fn total(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + c) + (b + d)
}
