//! What changes only over tens of kilometres. Fine tiles work it out at a few points, and blend between those.

use glam::{DVec3, Vec3, Vec4};

use super::{Octaves, Surface};
use crate::noise::{self, smoothstep};

/// The octaves of the continents' noise that a region holds.
pub(super) const BROAD_OCTAVES: u32 = 5;
/// The most metres over which regions may be blended.
pub(crate) const BLENDED_OVER: f64 = 50_000.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    /// How far the continents' noise is pushed aside, in metres, and the sum of its broad octaves.
    pub(super) continents: Vec4,
    /// How hilly it is and how mountainous, from 0 to 1, and what a distance from the layout is multiplied by.
    pub(super) relief: Vec3,
    /// Its rain, its warmth at sea level, and the broad part of its soil.
    pub(super) climate: Vec3,
}

impl Region {
    pub(crate) fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            continents: self.continents.lerp(other.continents, share),
            relief: self.relief.lerp(other.relief, share),
            climate: self.climate.lerp(other.climate, share),
        }
    }
}

impl Surface {
    /// The region in a direction, for samples `texel` metres apart.
    pub(crate) fn region(&self, direction: DVec3, texel: f32) -> Region {
        let (noise, scale) = (self.octaves(direction, texel, 1.0), self.scale());
        let hilliness = smoothstep(-0.55, 0.6, noise.sum(5e5 * scale, 4, 0.6, 5));
        // The distance wanders with the bearing, so that nothing which goes by it is a ring.
        let bearing = direction.truncate().normalize_or_zero() * 1.6;
        let wander = 1.0 + 0.5 * noise::fractal(bearing, 3, self.planet.seed) * noise.away(2e4, 1.2e5);
        Region {
            continents: self.continents(noise),
            relief: Vec3::new(hilliness, self.ranges(noise), wander),
            climate: Vec3::new(self.rain(noise), self.warmth(noise), noise.sum(7e5 * scale, 4, 0.72, 23)),
        }
    }

    /// The noise in a direction, with the distance from the layout as a region has it.
    pub(super) fn octaves_in(&self, region: &Region, direction: DVec3, texel: f32) -> Octaves {
        self.octaves(direction, texel, region.relief.z)
    }
}
