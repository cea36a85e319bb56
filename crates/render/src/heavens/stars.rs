//! The stars: the brightest and best known where they really are, and the rest by chance.

use glam::{Vec3, Vec4};
use tidewater_land::noise::Random;

use super::Body;
use crate::sky::NIGHT_GAIN;

/// Right ascension and declination in degrees (J2000), magnitude, and colour from 0 (blue) to 1 (orange).
#[rustfmt::skip]
const KNOWN: [[f32; 4]; 41] = [
    // The first magnitude.
    [101.29, -16.72, -1.46, 0.2], [95.99, -52.70, -0.74, 0.3], [219.90, -60.83, -0.27, 0.55], [213.92, 19.18, -0.05, 0.8],
    [279.23, 38.78, 0.03, 0.2], [79.17, 46.00, 0.08, 0.6], [114.83, 5.22, 0.34, 0.4], [24.43, -57.24, 0.46, 0.1],
    [210.96, -60.37, 0.61, 0.0], [297.70, 8.87, 0.76, 0.3], [68.98, 16.51, 0.86, 0.9], [247.35, -26.43, 0.96, 1.0],
    [201.30, -11.16, 0.97, 0.0], [116.33, 28.03, 1.14, 0.7], [344.41, -29.62, 1.16, 0.2], [310.36, 45.28, 1.25, 0.2],
    [152.09, 11.97, 1.39, 0.1], [113.65, 31.89, 1.58, 0.2],
    // The Southern Cross.
    [186.65, -63.10, 0.76, 0.0], [191.93, -59.69, 1.25, 0.0], [187.79, -57.11, 1.64, 0.9],
    // Orion.
    [78.63, -8.20, 0.13, 0.1], [88.79, 7.41, 0.5, 1.0], [81.28, 6.35, 1.64, 0.0], [84.05, -1.20, 1.69, 0.0],
    [85.19, -1.94, 1.77, 0.0], [83.00, -0.30, 2.23, 0.0], [86.94, -9.67, 2.09, 0.0],
    // The Plough and the Pole Star.
    [165.93, 61.75, 1.79, 0.7], [165.46, 56.38, 2.37, 0.2], [178.46, 53.69, 2.44, 0.2], [183.86, 57.03, 3.31, 0.2],
    [193.51, 55.96, 1.77, 0.2], [200.98, 54.93, 2.23, 0.2], [206.89, 49.31, 1.86, 0.1], [37.95, 89.26, 1.98, 0.5],
    // Cassiopeia.
    [2.29, 59.15, 2.28, 0.4], [10.13, 56.54, 2.24, 0.8], [14.18, 60.72, 2.47, 0.1], [21.45, 60.24, 2.68, 0.3],
    [28.60, 63.67, 3.37, 0.1],
];
/// Stars placed by chance, which go down to the sixth magnitude.
const OTHERS: u32 = 4_500;
/// Soft patches that make up the Milky Way.
const PATCHES: u32 = 260;
/// From a star of magnitude zero, above the air.
const LUX: f32 = 2.5e-6;

pub(super) fn stars() -> Vec<Body> {
    let mut random = Random::new(6);
    let (pole, centre) = (direction(192.86, 27.13), direction(266.4, -28.94));
    let galactic = |longitude: f32, up: f32| {
        let (sin, cos) = longitude.sin_cos();
        (centre * cos + pole.cross(centre) * sin) * (1.0 - up * up).sqrt() + pole * up
    };
    let mut bodies =
        Vec::from(KNOWN.map(|[ra, dec, magnitude, colour]| star(direction(ra, dec), magnitude, colour, 0.0)));
    for index in 0..OTHERS + PATCHES {
        let (longitude, up) = (random.between(-1.0, 1.0), random.between(-1.0, 1.0));
        let colour = random.unit();
        bodies.push(if index < OTHERS {
            // There are three times as many for each magnitude, and more of them near the galaxy's plane.
            let magnitude = 6.0 + ((index + 110) as f32 / OTHERS as f32).log(3.0);
            star(
                galactic(longitude * std::f32::consts::PI, up * (0.55 + 0.45 * up.abs())),
                magnitude,
                colour * colour,
                0.0,
            )
        } else {
            let place = galactic(longitude * (2.0 + 1.14 * longitude.abs()), 0.13 * up * up.abs());
            star(place, random.between(1.6, 2.8), 0.3 + 0.4 * colour, 0.05)
        });
    }
    bodies
}

fn direction(right_ascension: f32, declination: f32) -> Vec3 {
    let (sin, cos) = declination.to_radians().sin_cos();
    (glam::Vec2::from_angle(right_ascension.to_radians()) * cos).extend(sin)
}

fn star(direction: Vec3, magnitude: f32, colour: f32, spread: f32) -> Body {
    let tint = Vec3::new(0.8, 1.0, 1.5).lerp(Vec3::new(1.4, 0.93, 0.5), colour);
    // The eye picks out a point far better than a pixel can show it.
    let lux = LUX * NIGHT_GAIN * 10_f32.powf(-0.4 * magnitude) * if spread > 0.0 { 1.0 } else { 3.0 };
    Body { direction: direction.extend(0.0), light: Vec4::from((tint * lux, spread)) }
}
