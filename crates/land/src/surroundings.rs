//! The country outside the layout's square, so that the world has no edge.
//!
//! It carries the square's rim outward, ever more blurred, and raises hills in proportion to the square's
//! own relief: a flat layout stands on a low plain, and a coast runs on to the horizon.

use glam::DVec2;

use crate::{
    Cover, Ground, HeightField, downs,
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

    /// The height at a point `outside` metres beyond the square of `heights`.
    pub(crate) fn height(&self, at: DVec2, outside: f64, heights: &HeightField) -> f64 {
        // Carried straight out, every fold of the rim would become a ruled line.
        let sway = f64::from(noise::fractal(at / 90.0, 2, SEED + 4)) * (outside * 0.9).min(70.0);
        let rim = heights.height(at + sway);
        let ramp = |to: f32| f64::from(smoothstep(0.0, to, outside as f32));
        let wave = |seed| f64::from(noise::fractal(at / 2_600.0, 3, seed));
        let wander = DVec2::new(wave(SEED), wave(SEED + 8)) * (outside * 0.7).min(1_500.0);
        let base = rim + (self.blurred.height(at + wander) - rim) * ramp(260.0);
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
fn woodedness(at: DVec2) -> f32 {
    noise::fractal(at / 620.0, 3, SEED + 400) - 0.2
}

/// What is at a point of the surrounding country.
#[derive(Clone, Copy, Debug)]
pub struct Country {
    /// The field's crop.
    pub crop: Cover,
    /// Random bits that belong to the field.
    pub bits: u32,
    /// Metres to the field's hedge.
    pub to_hedge: f32,
    /// Above zero in a wood.
    pub woodedness: f32,
}

impl Ground {
    /// The country at a point, if the point is in it. It begins at a hedge, so the square's edge is no ruled
    /// line, and it keeps its distance from a very small square.
    pub fn country(&self, at: DVec2) -> Option<Country> {
        const FIELD: f64 = 190.0;
        let beyond = |at: DVec2| at.abs().max_element() - (self.size() / 2.0).max(400.0);
        if beyond(at) <= 0.0 {
            return None;
        }
        let field = noise::cell(at / FIELD, i32::MAX, SEED);
        let crop = match field.id % 12 {
            _ if beyond(at - field.offset.as_dvec2() * FIELD) < FIELD * 0.55 => Cover::Meadow,
            0 | 1 => Cover::Wheat,
            2 | 3 => Cover::Hay,
            4 => Cover::Plough,
            5 | 6 => Cover::Meadow,
            _ => Cover::Pasture,
        };
        let woodedness = woodedness(at) - smoothstep(120.0, 0.0, beyond(at) as f32);
        Some(Country { crop, bits: field.id, to_hedge: field.margin * FIELD as f32 / 2.0, woodedness })
    }
}
