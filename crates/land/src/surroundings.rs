//! The country outside the layout's square, so that the world has no edge.
//!
//! It carries the square's rim outward, ever more blurred, and raises hills in proportion to the square's
//! own relief: a flat layout stands on a low plain, and a coast runs on to the horizon.

use glam::DVec2;

use crate::{
    Cover, HeightField, downs,
    noise::{self, smoothstep},
};

const SEED: u32 = 7_001;
/// Metres from the square at which far woods become a raised canopy, standing in for their trees.
pub const CANOPY_FROM: f64 = 1_100.0;

#[derive(Debug)]
pub(crate) struct Surroundings {
    blurred: HeightField,
    /// Hills grow from this height: the sea, or the square's lowest part.
    floor: f64,
    coastal: bool,
}

impl Surroundings {
    pub(crate) fn new(heights: &HeightField, sea: Option<f64>) -> Self {
        let step = heights.size() / 8.0;
        let offset = |i: i32| DVec2::new(f64::from(i % 3 - 1), f64::from(i / 3 - 1)) * step * 0.6;
        let mean = |at: DVec2| (0..9).map(|i| heights.height(at + offset(i))).sum::<f64>() / 9.0;
        let blurred = HeightField::from_fn(heights.size(), step, mean);
        let lowest = blurred.tiles().flat_map(|(_, tile)| tile).min().map_or(0.0, |cm| f64::from(*cm) * 0.01);
        Self { blurred, floor: sea.unwrap_or(lowest), coastal: sea.is_some() }
    }

    /// The height at a point `outside` metres beyond the square, whose nearest rim is at `rim`.
    pub(crate) fn height(&self, at: DVec2, outside: f64, rim: f64) -> f64 {
        let ramp = |to: f32| f64::from(smoothstep(0.0, to, outside as f32));
        let wave = |seed| f64::from(noise::fractal(at / 2_600.0, 3, seed));
        let wander = DVec2::new(wave(SEED), wave(SEED + 8)) * (outside * 0.7).min(1_500.0);
        let base = rim + (self.blurred.height(at + wander) - rim) * ramp(450.0);
        let above = (base - self.floor).clamp(0.0, 300.0);
        let plain = if self.coastal { above.min(4.0) } else { 4.0 };
        let hills = (plain + above * 0.6) * f64::from(downs(at / 1_300.0, SEED + 16) + 0.2) * ramp(800.0);
        let moors = above * 2.6 * f64::from(downs(at / 5_200.0, SEED + 200) + 0.45) * ramp(7_000.0);
        let canopy =
            smoothstep(0.0, 0.06, woodedness(at)) * smoothstep(0.0, 200.0, (outside - CANOPY_FROM) as f32);
        let crowns = if canopy > 0.0 { 11.0 + 4.0 * noise::gradient(at / 17.0, SEED) } else { 0.0 };
        base + hills + moors + f64::from(canopy * crowns) * (above / 8.0).min(1.0)
    }
}

/// Above zero in the woods of the surrounding country.
pub fn woodedness(at: DVec2) -> f32 {
    noise::fractal(at / 620.0, 3, SEED + 400) - 0.2
}

/// The crop of the surrounding country at a point, random bits for its field, and the metres to its hedge.
pub fn farmland(at: DVec2) -> (Cover, u32, f32) {
    const FIELD: f64 = 190.0;
    let field = noise::cell(at / FIELD, i32::MAX, SEED);
    let crop = match field.id % 12 {
        0 | 1 => Cover::Wheat,
        2 | 3 => Cover::Hay,
        4 => Cover::Plough,
        5 | 6 => Cover::Meadow,
        _ => Cover::Pasture,
    };
    (crop, field.id, field.margin * FIELD as f32 / 2.0)
}
