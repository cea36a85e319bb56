//! What grows where: warmth by latitude and height, and rain by the belts of the winds.

use glam::DVec3;

use super::{Octaves, Region, Surface, relief};
use crate::noise::smoothstep;

/// Degrees Celsius that the air cools for each metre up.
const LAPSE: f32 = 0.006_5;
/// The year's mean, in degrees Celsius, under which the sea is frozen.
const FROZEN: f32 = -11.5;
/// The warmth and the wetness of the country that is made to suit a layout.
pub(super) const TEMPERATE: [f32; 2] = [10.0, 0.6];

/// What the climate does to the ground at one point. The default is that of a layout with no place on the globe.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Clime {
    /// Metres that it counts as for what grows: moor begins at 150, and snow at 750.
    pub altitude: f32,
    /// From 0 on green land, through steppe, to 1 in a desert.
    pub drought: f32,
    /// Added to the noise that places woods.
    pub woods: f32,
    /// The share of the open land that is not farmed.
    pub wildness: f32,
    /// From -1 to 1 across a region, for the colour of its soil and the crops that it favours.
    pub soil: f32,
    /// From 0 among the small woods round a layout to 1 where the lie of the land places them.
    pub openness: f32,
    /// From 0 to 1 in the tropics.
    pub heat: f32,
}

impl Clime {
    /// From 0 where any wood can grow to 1 well above the last tree, and more where the climate favours woods.
    pub(crate) fn bleakness(&self) -> f32 {
        smoothstep(250.0, 560.0, self.altitude) * (1.0 + self.woods.max(0.0))
    }

    /// A `share` of the way to another.
    pub(crate) fn towards(self, other: Self, share: f32) -> Self {
        let mix = |part: fn(&Self) -> f32| part(&self) + (part(&other) - part(&self)) * share;
        Self {
            altitude: mix(|it| it.altitude),
            drought: mix(|it| it.drought),
            woods: mix(|it| it.woods),
            wildness: mix(|it| it.wildness),
            soil: mix(|it| it.soil),
            openness: mix(|it| it.openness),
            heat: mix(|it| it.heat),
        }
    }
}

impl Surface {
    /// The climate at a height over the sea. Round a layout whose country suits it, `own` is the altitude there.
    pub(crate) fn clime(
        &self,
        direction: DVec3,
        [height, own]: [f32; 2],
        texel: f32,
        region: Option<Region>,
    ) -> Clime {
        let region = region.unwrap_or_else(|| self.region(direction, texel));
        let (noise, [rain, warmth, soil]) =
            (self.octaves_in(&region, direction, texel), region.climate.into());
        let (near, far) = (noise.away(1_500.0, 9_000.0), noise.away(2e4, 5e5));
        let wetness = TEMPERATE[1] + (rain - TEMPERATE[1]) * far;
        let warmth = TEMPERATE[0] + (warmth - TEMPERATE[0]) * far - LAPSE * height.max(0.0);
        // Valley floors are farmed, and are the last to dry out. Woods keep the ridges.
        let [basins, ridges, _] =
            relief::lie(noise, 2).map(|lie| (lie - 0.42) * noise.away(6_000.0, 25_000.0));
        let upland = (0.9 * basins + 1.3 * ridges) * (0.55 + 0.7 * region.relief.x);
        let patchy = near * noise.sum(23_000.0, 5, 0.9, 22);
        let local = 0.6 * patchy + 1.5 * upland;
        let altitude = 150.0 + (3.0 - warmth) * if warmth > 3.0 { 15.0 } else { 62.0 };
        let drought =
            smoothstep(0.52, 0.08, wetness + 0.04 * patchy - 0.22 * upland) * smoothstep(-4.0, 6.0, warmth);
        let heat = smoothstep(16.0, 24.0, warmth);
        let unfarmed = smoothstep(7.0, 3.0, warmth)
            .max(smoothstep(0.2, 0.55, drought))
            .max(smoothstep(0.72, 0.92, wetness));
        Clime {
            altitude: own + (altitude - own) * noise.away(1.2e4, 1.2e5),
            drought,
            woods: 0.36 * local + 1.3 * (wetness - TEMPERATE[1]) + 0.5 * smoothstep(8.0, 2.0, warmth) * near
                - 0.6 * drought,
            wildness: (unfarmed + 0.4 * local - 0.1).clamp(smoothstep(0.25, 0.6, drought), 1.0) * near,
            soil: near * (0.8 * soil + 0.4 * noise.sum(44_000.0, 5, 0.8, 26) + 0.7 * upland),
            openness: near,
            heat,
        }
    }

    /// From 0 in a desert to 1 in a rain forest. Air rises and rains at the equator and along the storm tracks, and sinks
    /// dry between them.
    pub(super) fn rain(&self, noise: Octaves) -> f32 {
        let latitude =
            noise.northing().abs().asin().to_degrees() + 9.0 * noise.sum(3.1e6 * self.scale(), 2, 0.5, 20);
        let belt = |middle: f32, width: f32| (-((latitude - middle) / width).powi(2)).exp();
        let belts = 0.6 + 0.42 * belt(0.0, 12.0) - 0.58 * belt(25.0, 11.0) + 0.14 * belt(57.0, 12.0);
        belts + 0.42 * noise.sum(2.4e6 * self.scale(), 7, 0.58, 21)
    }

    /// From 0 on open water to 1 where it is frozen over.
    pub(super) fn pack_ice(&self, noise: Octaves, region: &Region) -> f32 {
        if region.climate.y > FROZEN + 4.0 {
            return 0.0;
        }
        let warmth = region.climate.y + 0.9 * noise.sum(1.5e5, 9, 0.9, 24);
        smoothstep(FROZEN + 0.01, FROZEN, warmth) * noise.away(5e4, 6e4)
    }

    /// The year's mean at sea level, in degrees Celsius: 27 at the equator, 10 at 50° and -17 at the poles.
    pub(super) fn warmth(&self, noise: Octaves) -> f32 {
        let squared = noise.northing().powi(2);
        27.0 - 22.0 * squared - 22.0 * squared.powi(3) + 3.4 * noise.sum(2.2e6 * self.scale(), 6, 0.55, 25)
    }
}
