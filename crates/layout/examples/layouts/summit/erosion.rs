//! Running water and falling stone, worked on a grid of heights.
//!
//! Streams cut by the stream-power law, solved implicitly from the outlets upward (Braun and Willett's scheme).
//! Noise alone makes lumps, and simulated drops make gullies that never join into a tree.

use glam::DVec2;
use rayon::prelude::*;
use tidewater_land::noise;

const AROUND: [(isize, isize); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
/// The slope at which scree comes to rest.
const REPOSE: f64 = 0.7;

/// Samples over a square that is centred on the origin, in rows from the south-west.
#[derive(Clone)]
pub struct Grid {
    across: usize,
    /// Metres between samples.
    step: f64,
    values: Vec<f64>,
}

impl Grid {
    pub fn new(size: f64, step: f64, value: impl Fn(DVec2) -> f64 + Sync) -> Self {
        let across = (size / step).ceil() as usize + 1;
        let place = |i: usize| DVec2::new((i % across) as f64, (i / across) as f64) * step - size / 2.0;
        Self { across, step, values: (0..across * across).into_par_iter().map(|i| value(place(i))).collect() }
    }

    /// Interpolated between samples, on a square of this size.
    pub fn at(&self, size: f64, at: DVec2) -> f64 {
        let last = (self.across - 1) as f64 - 1e-9;
        let grid = ((at + size / 2.0) / self.step).clamp(DVec2::ZERO, DVec2::splat(last));
        let first = grid.y as usize * self.across + grid.x as usize;
        let row =
            |west: usize| self.values[west] + (self.values[west + 1] - self.values[west]) * grid.x.fract();
        row(first) + (row(first + self.across) - row(first)) * grid.y.fract()
    }

    /// Lets streams cut for some rounds. `softness` scales their work, and no bank of one stands steeper than
    /// `steepest`. Most of what they take is given back as a broad uplift, so the mountains keep their height.
    pub fn carve(&mut self, rounds: u32, softness: &Self, steepest: &Self) {
        let (before, neighbours) = (self.values.clone(), self.neighbours());
        let mut order = self.inner();
        for round in 0..rounds {
            let heights = &mut self.values;
            order.sort_by_cached_key(|i| (heights[*i] * 1e4) as i64);
            let mut outlets = vec![(0, 0.0); heights.len()];
            let mut drained = vec![1.0_f64; heights.len()];
            for &i in order.iter().rev() {
                // Chance among the ways down keeps streams off the grid's eight directions.
                let (luck, mut best) = (noise::hash(i as i32, (round / 3) as i32, 9), 0.0);
                for (way, &(offset, run)) in neighbours.iter().enumerate() {
                    let below = i.wrapping_add_signed(offset);
                    let fall = (heights[i] - heights[below]) / run * f64::from(14 + (luck >> (4 * way) & 15));
                    if fall > best {
                        (best, outlets[i]) = (fall, (below, run));
                    }
                }
                drained[outlets[i].0] += drained[i];
            }
            for &i in &order {
                let ((below, run), soft) = (outlets[i], softness.values[i]);
                if run == 0.0 {
                    // A pit silts up until it spills.
                    let rim = neighbours.iter().map(|(offset, _)| heights[i.wrapping_add_signed(*offset)]);
                    heights[i] = rim.fold(f64::MAX, f64::min) + 0.02 * self.step * soft;
                    continue;
                }
                let power = 0.02 * soft * (drained[i].sqrt().min(22.0) - 1.0) * self.step / run;
                let cut = (heights[i] + power * heights[below]) / (1.0 + power);
                let overhang = (cut - heights[below] - steepest.values[i] * run).max(0.0);
                heights[i] = cut - 0.5 * overhang * soft.min(1.0);
            }
        }
        let taken = before.iter().zip(&self.values).map(|(before, after)| before - after).collect();
        let mut taken = Self { values: taken, ..*self };
        taken.blur(60);
        for ((height, taken), soft) in self.values.iter_mut().zip(taken.values).zip(&softness.values) {
            *height += 0.9 * taken * soft.min(1.0);
        }
    }

    /// Lets what is `loose`, from 0 to 1, slide until it lies at the angle of repose.
    pub fn crumble(&mut self, rounds: u32, loose: &Self) {
        let (inner, neighbours) = (self.inner(), self.neighbours());
        for _ in 0..rounds {
            for &i in &inner {
                for (offset, run) in neighbours {
                    let below = i.wrapping_add_signed(offset);
                    let excess = self.values[i] - self.values[below] - REPOSE * run;
                    if excess > 0.0 {
                        self.values[i] -= 0.1 * loose.values[i] * excess;
                        self.values[below] += 0.1 * loose.values[i] * excess;
                    }
                }
            }
        }
    }

    /// Each round moves every sample half way to the mean of the four beside it.
    pub fn blur(&mut self, rounds: u32) {
        let (inner, across) = (self.inner(), self.across);
        for _ in 0..rounds {
            let old = self.values.clone();
            for &i in &inner {
                self.values[i] =
                    0.5 * old[i] + 0.125 * (old[i - 1] + old[i + 1] + old[i - across] + old[i + across]);
            }
        }
    }

    /// Every sample that is not on the rim.
    fn inner(&self) -> Vec<usize> {
        let inside = 1..self.across - 1;
        inside.clone().flat_map(|y| inside.clone().map(move |x| y * self.across + x)).collect()
    }

    /// The offset to each neighbour's index, and the metres to it.
    fn neighbours(&self) -> [(isize, f64); 8] {
        AROUND.map(|(x, y)| (y * self.across as isize + x, self.step * (x as f64).hypot(y as f64)))
    }
}
