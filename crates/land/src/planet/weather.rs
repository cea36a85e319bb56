//! Where the planet's clouds gather: belts by latitude, fronts, and storms that wind them up.

use glam::{DQuat, DVec2, DVec3};

use super::{EARTH_RADIUS, Octaves};
use crate::noise::{Random, smoothstep};

const STORMS: usize = 26;

/// One planet's weather. It stands still.
#[derive(Clone, Debug, PartialEq)]
pub struct Weather {
    seed: u32,
    /// The eye of each, its radius in radians, and the radians by which it has wound the air round that.
    storms: [(DVec3, f64, f64); STORMS],
}

impl Weather {
    /// That of the planet with a seed.
    pub fn new(seed: u32) -> Self {
        let mut random = Random::new(seed ^ 0x51_0C);
        let storms = std::array::from_fn(|index| {
            let side = if index % 2 == 0 { 1.0 } else { -1.0 };
            // A few small, tight ones in the tropics, and many broad ones along the storm tracks.
            let ranges = if index < 4 {
                [(12.0, 22.0), (0.05, 0.07), (5.0, 7.0)]
            } else {
                [(38.0, 66.0), (0.1, 0.19), (1.8, 3.8)]
            };
            let [latitude, radius, turn] = ranges.map(|(low, high)| f64::from(random.between(low, high)));
            let longitude = (index as f64 + f64::from(random.between(0.0, 1.6))) * 2.4;
            let up = DVec2::from_angle(side * latitude.to_radians());
            // They turn anticlockwise in the north.
            ((DVec2::from_angle(longitude) * up.x).extend(up.y), radius, -side * turn)
        });
        Self { seed, storms }
    }

    /// For a direction in the planet's frame, two numbers from 0 to 1: how cloudy it is, which is spread about evenly,
    /// and how far the clouds are sheets and not heaps.
    pub fn at(&self, direction: DVec3) -> [f32; 2] {
        let (mut wound, mut storminess) = (direction, 0.0);
        for &(eye, radius, turn) in &self.storms {
            let apart = wound.distance_squared(eye) / (radius * radius);
            if apart < 6.0 {
                let within = (1.0 - apart / 6.0).powi(3) / (1.0 + 1.5 * apart);
                wound = DQuat::from_axis_angle(eye, turn * within) * wound;
                storminess += within as f32;
            }
        }
        let latitude = direction.z.asin().to_degrees() as f32;
        // The westerlies draw the clouds out along the parallels, and the trade winds lean them the other way.
        let sheared = DQuat::from_rotation_z(0.5 * (3.2 * wound.z).cos()) * wound;
        let point = sheared * DVec3::new(1.0, 1.0, 1.4) * EARTH_RADIUS;
        let noise = Octaves { point, texel: 0.0, seed: self.seed, from_home: f32::MAX };
        let noise = noise.pushed(noise.swirl(1.9e6, 4.5e5, 30));
        let belt = |middle: f32, width: f32| (-((latitude.abs() - middle) / width).powi(2)).exp();
        let belts = 0.2 * belt(5.0, 6.0) - 0.3 * belt(23.0, 11.0) + 0.17 * belt(56.0, 15.0);
        let cloudiness = 0.8 * noise.sum(2.3e6, 6, 0.7, 33) + belts + 0.16 * storminess - 0.04;
        let sheets = smoothstep(
            -0.5,
            0.7,
            noise.sum(2.1e6, 2, 0.5, 34) + 0.5 * belt(60.0, 25.0) + 0.6 * storminess - 0.2,
        );
        // The logistic curve evens it out.
        [1.0 / (1.0 + (-4.2 * cloudiness).exp()), sheets]
    }
}
