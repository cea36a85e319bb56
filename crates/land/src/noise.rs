//! Repeatable noise for everything that is generated. The same arguments give the same bits on any machine.

use glam::{DVec2, Vec2};

/// Thirty-two well-mixed bits for a lattice point.
#[inline]
pub fn hash(x: i32, y: i32, seed: u32) -> u32 {
    let mut h = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA77).rotate_left(13);
    h ^= seed.wrapping_mul(0xC2B2_AE3D);
    h = (h ^ (h >> 16)).wrapping_mul(0x7FEB_352D);
    h = (h ^ (h >> 15)).wrapping_mul(0x846C_A68B);
    h ^ (h >> 16)
}

/// A number from 0 to 1 for a lattice point.
#[inline]
pub fn unit(x: i32, y: i32, seed: u32) -> f32 {
    (hash(x, y, seed) >> 8) as f32 / (1 << 24) as f32
}

/// Gradient noise from about -1 to 1, with features one unit across.
#[inline]
pub fn gradient(at: DVec2, seed: u32) -> f32 {
    let cell = DVec2::new(floor(at.x), floor(at.y));
    let (x, y) = (cell.x as i32, cell.y as i32);
    blend_corners([x, x.wrapping_add(1)], [y, y.wrapping_add(1)], (at - cell).as_vec2(), seed)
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
    let octave = |octave: u32| {
        let period = cells.map(|count| count << octave);
        let at = uv * Vec2::new(period[0] as f32, period[1] as f32);
        let cell = at.floor();
        let wrapped = |low: f32, period: i32| [low as i32, low as i32 + 1].map(|i| i.rem_euclid(period));
        let (xs, ys) = (wrapped(cell.x, period[0]), wrapped(cell.y, period[1]));
        blend_corners(xs, ys, at - cell, seed.wrapping_add(octave)) * 0.62 / (1 << octave) as f32
    };
    (0..octaves).map(octave).sum()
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
    let home = DVec2::new(floor(at.x), floor(at.y));
    let inside = (at - home).as_vec2();
    let (mut best, mut second) = ((f32::MAX, 0, Vec2::ZERO), f32::MAX);
    for (dx, dy) in (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy))) {
        let wrap = |home: f64, step: i32| (home as i32).wrapping_add(step).rem_euclid(period);
        let id = hash(wrap(home.x, dx), wrap(home.y, dy), seed);
        let point =
            Vec2::new(dx as f32 + (id & 0xffff) as f32 / 65536.0, dy as f32 + (id >> 16) as f32 / 65536.0);
        let distance = inside.distance_squared(point);
        second = second.min(distance.max(best.0));
        if distance < best.0 {
            best = (distance, id, inside - point);
        }
    }
    Cell { id: hash(best.1 as i32, 1, seed), offset: best.2, margin: second.sqrt() - best.0.sqrt() }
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

/// `f64::floor` is a library call on baseline x86-64; this inlines.
#[inline]
fn floor(value: f64) -> f64 {
    let whole = value as i64 as f64;
    if whole > value { whole - 1.0 } else { whole }
}

#[inline]
fn blend_corners(xs: [i32; 2], ys: [i32; 2], inside: Vec2, seed: u32) -> f32 {
    let corner = |i: usize, j: usize| {
        let bits = hash(xs[i], ys[j], seed);
        let slope = Vec2::new((bits & 0xffff) as f32, (bits >> 16) as f32) / 32767.5 - 1.0;
        slope.dot(inside - Vec2::new(i as f32, j as f32))
    };
    let ease = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
    let row = |j| corner(0, j) * (1.0 - ease.x) + corner(1, j) * ease.x;
    1.8 * (row(0) * (1.0 - ease.y) + row(1) * ease.y)
}
