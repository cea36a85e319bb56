//! Where water and loose stone go on a mountainside, worked out once from the user's heights.
//!
//! Slope alone cannot tell a gully from a rib, or the foot of a crag from any other bank. Working it out for
//! each tile would give each level of detail a different answer.

use glam::{DVec2, Vec3};

use crate::{HeightField, noise::smoothstep};

/// The most samples along a side.
const MOST_ACROSS: usize = 512;
/// Metres that fallen stone runs before it has thinned to about a third.
const RUN_OUT: f32 = 110.0;
const AROUND: [(isize, isize); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// How a point lies among its neighbours. All are zero on a plain.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lie {
    /// From -1 on a ridge to 1 in a gully.
    pub hollow: f32,
    /// From 0 to 1: how much stone falls to it from crags above.
    pub debris: f32,
    /// From 0 to 1: how much water runs over it.
    pub flow: f32,
}

/// The [`Lie`] of every part of the layout's square.
#[derive(Debug)]
pub(crate) struct Drainage {
    size: f64,
    across: usize,
    lies: Vec<Vec3>,
}

impl Drainage {
    pub(crate) fn new(field: &HeightField) -> Self {
        let size = field.size();
        let across = ((size / field.spacing()) as usize).clamp(8, MOST_ACROSS);
        let step = size / (across - 1) as f64;
        let place = |i: usize| DVec2::new((i % across) as f64, (i / across) as f64) * step - size / 2.0;
        let heights: Vec<f32> = (0..across * across).map(|i| field.height(place(i)) as f32).collect();
        let is_inner = |i: &usize| [i % across, i / across].iter().all(|at| (3..across - 3).contains(at));
        let mut downhill: Vec<usize> = (0..heights.len()).filter(is_inner).collect();
        downhill.sort_unstable_by(|a, b| heights[*b].total_cmp(&heights[*a]));

        let step = step as f32;
        let thinning = (-step / RUN_OUT).exp();
        let mut drained = vec![step * step; heights.len()];
        let mut lies = vec![Vec3::ZERO; heights.len()];
        for i in downhill {
            let beside =
                |(x, y): (isize, isize), far: isize| i.wrapping_add_signed((y * across as isize + x) * far);
            let falls = AROUND.map(|to| {
                (heights[i] - heights[beside(to, 1)]) / (step * ((to.0 * to.0 + to.1 * to.1) as f32).sqrt())
            });
            let steepest = falls.into_iter().fold(0.0, f32::max);
            let debris = lies[i].y.max(smoothstep(1.15, 1.6, steepest));
            // Water keeps to the steepest ways down, and stone fans out a little wider.
            let shares = falls.map(|fall| (fall.max(0.0) / steepest.max(1e-6)).powi(8));
            let whole = shares.iter().sum::<f32>().max(1e-6);
            for (to, share) in AROUND.into_iter().zip(shares) {
                let below = beside(to, 1);
                drained[below] += drained[i] * share / whole;
                lies[below].y = lies[below].y.max(debris * thinning * (3.0 * share).min(1.0));
            }
            let rim = AROUND.iter().map(|to| heights[beside(*to, 3)]).sum::<f32>() / 8.0;
            let hollow = ((rim - heights[i]) / (0.45 * step)).clamp(-1.0, 1.0);
            let flow = smoothstep(40.0, 190.0, drained[i].sqrt()) * smoothstep(0.04, 0.15, steepest);
            lies[i] = Vec3::new(hollow, debris, flow);
        }
        Self { size, across, lies }
    }

    /// Interpolated between samples, and that of a plain outside the square.
    pub(crate) fn lie(&self, at: DVec2) -> Lie {
        let last = (self.across - 1) as f64;
        let grid = (at / self.size + 0.5) * last;
        if !(grid.min_element() >= 0.0 && grid.max_element() < last) {
            return Lie::default();
        }
        let (x, y) = (grid.x as usize, grid.y as usize);
        let row = |y: usize| {
            let west = y * self.across + x;
            self.lies[west].lerp(self.lies[west + 1], (grid.x - x as f64) as f32)
        };
        let Vec3 { x: hollow, y: debris, z: flow } = row(y).lerp(row(y + 1), (grid.y - y as f64) as f32);
        Lie { hollow, debris, flow }
    }
}
