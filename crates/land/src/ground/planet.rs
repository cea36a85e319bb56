//! What a ground knows of the planet that it is a part of.

use glam::{DMat3, DVec2};

use super::Ground;
use crate::{Globe, Planet, noise::smoothstep, surroundings::HANDOVER};

impl Ground {
    /// The planet that it is a part of.
    pub fn planet(&self) -> &Planet {
        &self.surroundings.planet
    }

    /// That planet's shape.
    pub fn globe(&self) -> &Globe {
        &self.surroundings.globe
    }

    /// The height of the planet's sea, which is the layout's if it has one.
    pub fn planet_sea(&self) -> f64 {
        self.surroundings.sea
    }

    /// Turns directions into the planet's own frame, which has z to the north pole and x to longitude zero.
    pub fn planet_from_layout(&self) -> DMat3 {
        self.surroundings.surface().planet_from_layout
    }

    /// The latitude and longitude of a place in the plan, in degrees.
    pub fn place_of(&self, at: DVec2) -> [f64; 2] {
        self.surroundings.surface().place_of(self.globe().direction(at))
    }

    /// The height of the sea or of the low ground about a place, which changes only over tens of kilometres.
    pub fn lowland(&self, at: DVec2) -> f64 {
        let own = &*self.surroundings;
        let (home, away) = (own.lowest.max(own.sea), smoothstep(1e4, 6e4, self.outside(at) as f32));
        let planet =
            || own.sea + 0.8 * own.surface().height(own.globe.direction(at), 30_000.0, None).max(0.0);
        if away > 0.0 { home + (planet() - home) * f64::from(away) } else { home }
    }

    /// Whether the planet's sea fills what is lower than it at a place. A layout with no sea may have a deeper pit.
    pub(crate) fn has_sea_at(&self, at: DVec2) -> bool {
        self.sea().is_some()
            || self.outside(at) > if self.surroundings.is_native { 0.0 } else { HANDOVER[1].into() }
    }

    /// Whether the sea may be in sight from a place. None is from round an inland layout whose country suits it.
    pub fn is_sea_in_reach(&self, at: DVec2) -> bool {
        self.sea().is_some() || self.surroundings.is_native || self.outside(at) > 3.0 * f64::from(HANDOVER[1])
    }

    /// The place in the plan of a latitude and longitude, in degrees.
    pub fn plan_of(&self, place: [f64; 2]) -> DVec2 {
        let up = Planet::axes_at(place).z_axis;
        self.globe().plan_of(self.planet_from_layout().transpose() * up)
    }
}
