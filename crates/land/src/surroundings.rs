//! The country outside the layout's square, out to the far side of the planet.
//!
//! A layout that was taken from the planet has only its rim to blend away. Any other is first carried outward, ever
//! more blurred, with hills in proportion to its own relief: a flat layout stands on a low plain, a coast runs on, and
//! mountains stand among more mountains. That gives way to a planet which has been bent to suit it.

use std::sync::OnceLock;

use glam::DVec2;

use crate::{
    Bounds, Globe, Ground, HeightField, Planet, Works,
    country::woodedness,
    crests, downs,
    noise::{self, smoothstep},
    planet::{BLENDED_OVER, Clime, Home, Region, Surface},
};

const SEED: u32 = 7_001;
/// Metres from the square at which far woods become a raised canopy, standing in for their trees.
pub const CANOPY_FROM: f64 = 1_100.0;
/// Metres from the square between which the country that is carried out from it gives way to the planet's.
pub(crate) const HANDOVER: [f32; 2] = [2_500.0, 16_000.0];
/// Metres by which an inland layout's low ground stands over the planet's sea, at least.
const OVER_SEA: f64 = 60.0;
/// The latitude of a layout that gives none.
const LATITUDE: f64 = 50.0;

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
    pub globe: Globe,
    pub planet: Planet,
    /// Whether the layout was taken from the planet.
    pub is_native: bool,
    /// Whether the square has no fields of its own to meet the country's.
    pub is_unfarmed: bool,
    latitude: f64,
    /// Found when it is first needed, since most grounds are made only to be stood on.
    surface: OnceLock<Surface>,
    /// The height of the planet's sea.
    pub sea: f64,
    /// The lowest part of the blurred square.
    pub lowest: f64,
}

/// How closely the planet is looked at. The default is exactly.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sampling {
    /// Metres between samples. Finer relief is left out.
    pub texel: f32,
    /// A square, and the regions at its corners in rows from the south-west.
    regions: Option<(Bounds, [Region; 4])>,
}

impl Sampling {
    fn region(&self, at: DVec2) -> Option<Region> {
        let (square, [south_west, south_east, north_west, north_east]) = self.regions?;
        let share = ((at - square.low) / (square.high - square.low)).as_vec2();
        Some(south_west.lerp(south_east, share.x).lerp(north_west.lerp(north_east, share.x), share.y))
    }
}

impl Surroundings {
    pub(crate) fn new(heights: &HeightField, works: &Works) -> Self {
        let step = heights.size() / 8.0;
        let offset = |i: i32| DVec2::new(f64::from(i % 3 - 1), f64::from(i / 3 - 1)) * step * 0.6;
        let mean = |at: DVec2| (0..9).map(|i| heights.height(at + offset(i))).sum::<f64>() / 9.0;
        let blurred = HeightField::from_fn(heights.size(), step, mean);
        let samples = || blurred.tiles().flat_map(|(_, tile)| tile).map(|cm| f64::from(*cm) * 0.01);
        let [lowest, highest] = [f64::min, f64::max].map(|pick| samples().reduce(pick).unwrap_or(0.0));
        let (planet, floor) = (works.planet, works.sea.unwrap_or(lowest));
        // A plateau that stands high over the sea is not rugged for that.
        let ruggedness = smoothstep(160.0, 320.0, (highest - lowest.max(floor)) as f32);
        // Typed ground that lies under the sea of its place, with no water, is meant to be dry.
        let is_native = planet.place.is_some() && (works.sea.is_some() || lowest > 0.5);
        let sea = works.sea.unwrap_or(if is_native { 0.0 } else { (lowest - OVER_SEA).min(0.0) });
        Self {
            globe: works.globe(heights.size()),
            latitude: planet.place.map_or(works.latitude.unwrap_or(LATITUDE), |[latitude, _]| latitude),
            is_unfarmed: works.is_unfarmed(),
            surface: OnceLock::new(),
            planet,
            is_native,
            coastal: works.sea.is_some(),
            relief: highest - floor,
            blurred,
            floor,
            ruggedness,
            sea,
            lowest,
        }
    }

    pub(crate) fn surface(&self) -> &Surface {
        self.surface.get_or_init(|| match self.planet.place.filter(|_| self.is_native) {
            Some(place) => Surface::new(self.planet, place),
            None => Surface::suiting(self.planet, self.latitude, self.home()),
        })
    }

    /// What the planet must be like here, from the rim of the square.
    fn home(&self) -> Home {
        const STEPS: u32 = 48;
        let ways = (0..STEPS)
            .map(|step| DVec2::from_angle(std::f64::consts::TAU * f64::from(step) / f64::from(STEPS)));
        let dry =
            Vec::from_iter(ways.filter(|way| self.blurred.height(way * self.blurred.size()) > self.sea));
        let (share, rugged) = (dry.len() as f32 / STEPS as f32, self.ruggedness);
        Home {
            inland: self.coastal.then(|| 25_000.0 * (2.0 * share - 1.0).powi(3)),
            landward: dry.iter().sum::<DVec2>() * 2.5 / f64::from(STEPS),
            floor: (self.lowest - self.sea).max(0.0) as f32,
            hills: (4.0 + 2.6 * (self.relief - (self.lowest - self.floor).max(0.0)) as f32).min(500.0)
                * (1.0 - 0.85 * rugged),
            peaks: 1.35 * rugged * self.relief as f32,
        }
    }

    /// Whether the two make much the same country.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        /// Centimetres of the blurred square's heights.
        const UNNOTICED: u32 = 500;
        let [own, theirs] = [self, other].map(|it| it.blurred.tiles().flat_map(|(_, tile)| tile));
        let is_near = own.zip(theirs).all(|(a, b)| a.abs_diff(*b) < UNNOTICED);
        is_near && (self.ruggedness - other.ruggedness).abs() < 0.02
    }

    /// The climate at a point `outside` metres beyond the square, as it is sampled.
    fn clime(&self, at: DVec2, outside: f64, height: f64, sampling: &Sampling) -> Clime {
        let altitude = (height - self.floor) as f32 + 150.0 * self.ruggedness;
        let own = Clime { altitude, ..Clime::default() };
        let share = if self.is_native { 1.0 } else { smoothstep(400.0, HANDOVER[0], outside as f32) };
        // Nothing that the climate does shows on the bed of the sea.
        if share == 0.0 || height < self.sea - 20.0 && outside > 0.0 {
            return own;
        }
        own.towards(
            self.surface().clime(
                self.globe.direction(at),
                [(height - self.sea) as f32, altitude],
                sampling.texel,
                sampling.region(at),
            ),
            share,
        )
    }

    /// The height at a point `outside` metres beyond the square of `heights`, as it is sampled.
    pub(crate) fn height(&self, at: DVec2, outside: f64, heights: &HeightField, sampling: &Sampling) -> f64 {
        let planet_at = |at: DVec2, region| {
            self.sea + self.surface().height(self.globe.direction(at), sampling.texel, region)
        };
        let planet = |at: DVec2| planet_at(at, sampling.region(at));
        let share = smoothstep(HANDOVER[0], HANDOVER[1], outside as f32);
        let height = if self.is_native {
            // What the user has done to the rim dies away, the more slowly the more it is.
            let rim = at.clamp(DVec2::splat(-heights.size() / 2.0), DVec2::splat(heights.size() / 2.0));
            let step = if share < 1.0 { heights.height(rim) - planet_at(rim, None) } else { 0.0 };
            let reach = (200.0 + 6.0 * step.abs() as f32).min(HANDOVER[1]);
            planet(at) + step * f64::from(smoothstep(reach, 0.0, outside as f32))
        } else if share == 0.0 {
            self.carried(at, outside, heights)
        } else if share < 1.0 {
            let carried = self.carried(at, outside, heights);
            carried + (planet(at) - carried) * f64::from(share)
        } else {
            return planet(at);
        };
        let canopy = smoothstep(0.0, 200.0, (outside - CANOPY_FROM) as f32) * (1.0 - share);
        if canopy == 0.0 {
            return height;
        }
        let clime = self.clime(at, outside, height, sampling);
        let canopy = canopy * smoothstep(0.0, 0.06, woodedness(at, &clime, sampling.texel));
        let crowns = if canopy > 0.0 { 11.0 + 4.0 * noise::gradient(at / 17.0, SEED) } else { 0.0 };
        // It does not stand in the sea, and a level plain stays level.
        let risen = if self.is_native { f64::MAX } else { self.blurred.height(at) - self.floor };
        height + f64::from(canopy * crowns) * (risen.min(height - self.sea) / 8.0).clamp(0.0, 1.0)
    }

    /// The square's own ground, carried outward.
    fn carried(&self, at: DVec2, outside: f64, heights: &HeightField) -> f64 {
        let ramp = |to: f32| f64::from(smoothstep(0.0, to, outside as f32));
        let wave = |seed| f64::from(noise::fractal(at / 2_600.0, 3, seed));
        let wander = DVec2::new(wave(SEED), wave(SEED + 8)) * (outside * 0.7).min(1_500.0);
        // Farther out it wanders more, or the ground would lie in strips along the square's axes.
        let beyond = (outside - 1_500.0).max(0.0) * 0.9;
        let stray =
            |seed| if beyond > 0.0 { beyond * f64::from(noise::fractal(at / 6_500.0, 4, seed)) } else { 0.0 };
        let (mut base, rim_share) = (
            self.blurred.height(at + wander + DVec2::new(stray(SEED + 30), stray(SEED + 40))),
            1.0 - ramp(260.0 + 500.0 * self.ruggedness),
        );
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
        height
    }
}

impl Ground {
    /// Whether the square has so much relief that the country round it is wild, and not farmed.
    pub(crate) fn is_mountainous(&self) -> bool {
        self.surroundings.ruggedness > 0.5
    }

    /// How to take many samples `texel` metres apart within a square.
    pub(crate) fn sampling(&self, square: Bounds, texel: f32) -> Sampling {
        let own = &*self.surroundings;
        let is_planet = own.is_native || self.outside(square.low.abs().max(square.high.abs())) > 400.0;
        let is_small = square.high.x - square.low.x
            < BLENDED_OVER * (own.planet.radius / Planet::default().radius).min(1.0);
        let corners =
            [square.low, square.low.with_x(square.high.x), square.low.with_y(square.high.y), square.high];
        let regions = || (square, corners.map(|at| own.surface().region(own.globe.direction(at), texel)));
        Sampling { texel, regions: (is_planet && is_small).then(regions) }
    }

    pub(crate) fn clime(&self, at: DVec2, height: f64, sampling: &Sampling) -> Clime {
        let outside = self.outside(at);
        let clime = self.surroundings.clime(at, outside, height, sampling);
        let is_wild = self.is_mountainous() && !self.surroundings.is_native;
        let wildness = if is_wild { smoothstep(9e4, 2e4, outside as f32) } else { 0.0 };
        Clime { wildness: clime.wildness.max(wildness), ..clime }
    }
}
