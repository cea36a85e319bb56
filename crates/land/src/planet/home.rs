//! Finding a place on the planet for a layout that was not taken from it.
//!
//! The place is the one near its latitude that is most like the layout, and what still differs is bent to suit.
//! Bending alone was the alternative; it leaves a round island or a ring of plain, which shows from orbit.

use glam::{DVec2, DVec3};

use super::{Planet, Surface};

/// Degrees either way from the layout's latitude that are searched, and the places tried round each parallel.
const LEEWAY: i32 = 4;
const AROUND: u32 = 360;
/// Metres between the samples for which the coast is found. It is bent to suit at any finer scale.
pub(super) const SURVEYED: f32 = 9_000.0;

/// What the country round a layout has to be like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Home {
    /// Metres from the coast to the layout, which are negative at sea. With none, no sea may be in sight.
    pub inland: Option<f32>,
    /// How much farther inland each metre east and north is.
    pub landward: DVec2,
    /// The height of its low ground over the sea.
    pub floor: f32,
    /// Metres of hills, and of mountains.
    pub hills: f32,
    pub peaks: f32,
}

/// A layout with no sea is at least this many metres inland.
const FAR_INLAND: f32 = 800_000.0;

impl Surface {
    /// The planet under a layout, at about a latitude.
    pub(crate) fn suiting(planet: Planet, latitude: f64, home: Home) -> Self {
        let at = |place: [f64; 2]| Self::new(planet, place);
        let inland = |place| at(place).inland_at(DVec3::Z, SURVEYED);
        let mut places = Vec::new();
        for north in (-LEEWAY..=LEEWAY).map(|step| (latitude + f64::from(step)).clamp(-89.0, 89.0)) {
            let row = (0..=AROUND).map(|step| 360.0 * f64::from(step) / f64::from(AROUND) - 180.0);
            let row = Vec::from_iter(row.map(|east| (east, inland([north, east]))));
            if home.inland.is_none() {
                places.extend(row.iter().step_by(3).map(|(east, _)| [north, *east]));
                continue;
            }
            for pair in row.windows(2).filter(|pair| (pair[0].1 > 0.0) != (pair[1].1 > 0.0)) {
                let [mut west, mut east] = [pair[0].0, pair[1].0];
                for _ in 0..10 {
                    let middle = west.midpoint(east);
                    *(if (inland([north, middle]) > 0.0) == (pair[0].1 > 0.0) {
                        &mut west
                    } else {
                        &mut east
                    }) = middle;
                }
                places.push([north, west]);
            }
        }
        let rated = places
            .into_iter()
            .map(|place| (at(place).misfit(&home) + 0.03 * (place[0] - latitude).abs() as f32, place));
        let place = rated.min_by(|a, b| a.0.total_cmp(&b.0)).map_or([latitude, 0.0], |(_, place)| place);
        let shortfall = home.inland.map_or((FAR_INLAND - inland(place)).max(0.0), |own| own - inland(place));
        Self { home: Some(home), shortfall, ..at(place) }
    }

    /// How unlike a layout the country under it would be. It goes in steps of what the layout is like, so that small edits
    /// do not move the layout round the world.
    fn misfit(&self, home: &Home) -> f32 {
        let noise = self.octaves(DVec3::Z, SURVEYED, 1.0);
        let climate = 2.0 * (self.rain(noise) - super::climate::TEMPERATE[1]).abs();
        let relief = 3.0 * (self.ranges(noise) - if home.peaks > 300.0 { 0.5 } else { 0.0 }).abs();
        if home.inland.is_none() {
            return climate + relief + 5.0 * (1.0 - self.inland_at(DVec3::Z, SURVEYED) / FAR_INLAND).max(0.0);
        }
        let eighth = std::f64::consts::FRAC_PI_4;
        let landward = DVec2::from_angle((home.landward.to_angle() / eighth).round() * eighth);
        // The share of the places ahead that are sea, and of those behind that are land.
        let is_wrong = |(metres, turn): (f64, f64)| {
            let offset = DVec2::from_angle(turn).rotate(landward) * metres;
            let is_land = self.inland_at(offset.extend(self.planet.radius).normalize(), SURVEYED) > 0.0;
            f32::from(is_land != (metres > 0.0))
        };
        let tries = [-1.5e5, -4e4, -1.5e4, 1.5e4, 4e4, 1.5e5, 5e5]
            .into_iter()
            .flat_map(|metres| [(metres, -0.8), (metres, 0.8)]);
        climate + relief + 0.5 * tries.map(is_wrong).sum::<f32>()
    }
}
