//! The country outside the layout's square, so that the world has no edge.
//!
//! It carries the square's rim outward, ever more blurred, and raises hills in proportion to the square's
//! own relief: a flat layout stands on a low plain, a coast runs on to the horizon, and mountains stand among
//! more mountains.

use glam::DVec2;

use crate::{
    Cover, Ground, HeightField, crests, downs,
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
    /// Metres from the floor to the highest part of the blurred square.
    relief: f64,
    /// From 0 among hills to 1 among mountains.
    pub ruggedness: f32,
}

impl Surroundings {
    pub(crate) fn new(heights: &HeightField, sea: Option<f64>) -> Self {
        let step = heights.size() / 8.0;
        let offset = |i: i32| DVec2::new(f64::from(i % 3 - 1), f64::from(i / 3 - 1)) * step * 0.6;
        let mean = |at: DVec2| (0..9).map(|i| heights.height(at + offset(i))).sum::<f64>() / 9.0;
        let blurred = HeightField::from_fn(heights.size(), step, mean);
        let lowest = blurred.tiles().flat_map(|(_, tile)| tile).min().map_or(0.0, |cm| f64::from(*cm) * 0.01);
        let highest =
            blurred.tiles().flat_map(|(_, tile)| tile).max().map_or(0.0, |cm| f64::from(*cm) * 0.01);
        let floor = sea.unwrap_or(lowest);
        // A plateau that stands high over the sea is not rugged for that.
        let ruggedness = smoothstep(160.0, 320.0, (highest - lowest.max(floor)) as f32);
        Self { blurred, floor, coastal: sea.is_some(), relief: highest - floor, ruggedness }
    }

    /// Whether the two make much the same country.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let samples = |own: &Self| Vec::from_iter(own.blurred.tiles().flat_map(|(_, tile)| *tile));
        let is_near = samples(self).into_iter().zip(samples(other)).all(|(a, b)| a.abs_diff(b) < 500);
        is_near && (self.ruggedness - other.ruggedness).abs() < 0.02
    }

    fn altitude(&self, height: f64) -> f32 {
        (height - self.floor) as f32 + 150.0 * self.ruggedness
    }

    fn bleakness(&self, height: f64) -> f32 {
        smoothstep(250.0, 560.0, self.altitude(height))
    }

    /// The height at a point `outside` metres beyond the square of `heights`.
    pub(crate) fn height(&self, at: DVec2, outside: f64, heights: &HeightField) -> f64 {
        let ramp = |to: f32| f64::from(smoothstep(0.0, to, outside as f32));
        let wave = |seed| f64::from(noise::fractal(at / 2_600.0, 3, seed));
        let wander = DVec2::new(wave(SEED), wave(SEED + 8)) * (outside * 0.7).min(1_500.0);
        let (mut base, rim_share) =
            (self.blurred.height(at + wander), 1.0 - ramp(260.0 + 500.0 * self.ruggedness));
        if rim_share > 0.0 {
            // Carried straight out, every fold of the rim would become a ruled line.
            let sway = f64::from(noise::fractal(at / 90.0, 2, SEED + 4)) * (outside * 0.9).min(70.0);
            base += (heights.height(at + sway) - base) * rim_share;
        }
        let above = (base - self.floor).clamp(0.0, 300.0);
        let plain = if self.coastal { above.min(4.0) } else { 4.0 };
        let rugged = f64::from(self.ruggedness) * if self.coastal { (above / 120.0).min(1.0) } else { 1.0 };
        let mut height = base;
        if rugged < 1.0 {
            let hills = (plain + above * 0.6) * f64::from(downs(at / 1_300.0, SEED + 16) + 0.2) * ramp(800.0);
            let moors = above * 2.6 * f64::from(downs(at / 5_200.0, SEED + 200) + 0.45) * ramp(7_000.0);
            height = base + hills * (1.0 - rugged) + moors * (1.0 - rugged);
        }
        if rugged > 0.0 {
            let bent = at + wander * 0.4;
            let range =
                self.floor + 1.85 * self.relief * f64::from(crests(bent / 4_000.0, 4, SEED + 600)).powi(2);
            let massif = base + (range - base) * ramp(1_500.0);
            let ribs = f64::from(crests(bent / 520.0, 4, SEED + 700) - 0.45) * ramp(260.0);
            height += rugged * (massif - base + ribs * (0.3 * (massif - self.floor)).clamp(0.0, 95.0));
        }
        let canopy = smoothstep(0.0, 200.0, (outside - CANOPY_FROM) as f32);
        if canopy > 0.0 {
            let canopy = canopy * smoothstep(0.0, 0.06, woodedness(at) - self.bleakness(height));
            let crowns = if canopy > 0.0 { 11.0 + 4.0 * noise::gradient(at / 17.0, SEED) } else { 0.0 };
            height += f64::from(canopy * crowns) * (above / 8.0).min(1.0);
        }
        height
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
    /// Metres to the field's hedge. Infinite among mountains, which have no fields.
    pub to_hedge: f32,
    /// Above the [bleakness](Ground::bleakness) of its height in a wood.
    pub woodedness: f32,
}

impl Ground {
    /// How high a height counts as for what grows there, in metres: from the sea or the square's lowest part,
    /// and up to 150 m more among mountains, whose valleys are upland already.
    pub fn altitude(&self, height: f64) -> f32 {
        self.surroundings.altitude(height)
    }

    /// From 0 where any wood can grow to 1 well above the last tree.
    pub fn bleakness(&self, height: f64) -> f32 {
        self.surroundings.bleakness(height)
    }

    /// Whether the square has so much relief that the country round it is wild, and not farmed.
    pub fn is_mountainous(&self) -> bool {
        self.surroundings.ruggedness > 0.5
    }

    /// The country at a point, if the point is in it. It begins at a hedge, so the square's edge is no ruled
    /// line, and it keeps its distance from a very small square.
    pub fn country(&self, at: DVec2) -> Option<Country> {
        const FIELD: f64 = 190.0;
        let beyond = |at: DVec2| at.abs().max_element() - (self.size() / 2.0).max(400.0);
        if beyond(at) <= 0.0 {
            return None;
        }
        let woodedness = woodedness(at) - smoothstep(120.0, 0.0, beyond(at) as f32);
        if self.is_mountainous() {
            return Some(Country { crop: Cover::Meadow, bits: 0, to_hedge: f32::INFINITY, woodedness });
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
        Some(Country { crop, bits: field.id, to_hedge: field.margin * FIELD as f32 / 2.0, woodedness })
    }
}
