//! The sun, the moon and the weather.

use glam::{DQuat, DVec2, DVec3};

use crate::{Almanac, Date};

/// Where the sun is and what the air is like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// Unit vector towards the sun.
    pub sun: DVec3,
    /// Unit vector towards the moon. Its phase follows from its angle to the sun.
    pub moon: DVec3,
    /// Turns the stars' frame (x to the spring equinox, z to the north pole) into east, north and up.
    pub stars: DQuat,
    /// Metres of visibility at ground level.
    pub visibility: f64,
    /// The height in metres up to which fog lies. `None` suits it to the ground.
    pub fog_top: Option<f64>,
    /// The wind that carries the clouds, in metres a second to the east and north.
    pub wind: DVec2,
    /// Cloud cover, from 0 to 1.
    pub clouds: f64,
}

impl Default for Sky {
    fn default() -> Self {
        let sun = Self::sun_at(15.0, 50.0, 227.0);
        Self {
            sun,
            moon: -sun,
            stars: DQuat::from_rotation_x(-40_f64.to_radians()),
            visibility: 40_000.0,
            fog_top: None,
            wind: DVec2::new(7.0, 3.6),
            clouds: 0.0,
        }
    }
}

impl Sky {
    /// The direction of the sun at a local solar time in hours, a latitude in degrees and a day of the year.
    pub fn sun_at(hours: f64, latitude: f64, day: f64) -> DVec3 {
        Almanac::solar(Date::default().with_ordinal(day as u16), hours, latitude, 0.0).sun()
    }

    /// The direction of a compass azimuth and an elevation, both in degrees.
    pub fn direction(azimuth: f64, elevation: f64) -> DVec3 {
        let (azimuth, elevation) = (azimuth.to_radians(), elevation.to_radians());
        DVec3::new(azimuth.sin() * elevation.cos(), azimuth.cos() * elevation.cos(), elevation.sin())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_agrees_with_the_nrel_algorithm() {
        // Hamburg at the solstices, Sydney and the Alps, from pvlib's `spa_python`. The times are solar.
        let cases = [
            (12.002, 53.55, 172.0, 180.0495, 59.8867),
            (11.997, 53.55, 355.0, 179.9507, 13.0094),
            (11.051, -33.87, 172.0, 15.2729, 31.1121),
            (6.192, 46.56, 265.0, 91.9468, 2.1264),
        ];
        for (hours, latitude, day, azimuth, elevation) in cases {
            let error = Sky::sun_at(hours, latitude, day).angle_between(Sky::direction(azimuth, elevation));
            assert!(error.to_degrees() < 0.5, "{}° off on day {day}", error.to_degrees());
        }
    }
}
