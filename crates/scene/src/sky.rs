//! The sun, the weather and lamps.

use glam::{DVec3, Vec3};

/// Where the sun is and what the air is like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// Unit vector towards the sun.
    pub sun: DVec3,
    /// Metres of visibility at ground level.
    pub visibility: f64,
    /// Cloud cover, from 0 to 1.
    pub clouds: f64,
}

impl Default for Sky {
    fn default() -> Self {
        Self { sun: Self::sun_at(15.0, 50.0, 227.0), visibility: 40_000.0, clouds: 0.0 }
    }
}

impl Sky {
    /// The direction of the sun at a local solar time in hours, a latitude in degrees and a day of the year.
    pub fn sun_at(hours: f64, latitude: f64, day: f64) -> DVec3 {
        // The Earth's place in its orbit, with the first term of the equation of the centre.
        let turn = std::f64::consts::TAU / 365.24;
        let longitude = turn * (day + 10.0) + 0.0334 * (turn * (day - 2.0)).sin();
        let declination = (-23.44_f64.to_radians().sin() * longitude.cos()).asin();
        let (hour, latitude) = (((hours - 12.0) * 15.0).to_radians(), latitude.to_radians());
        let meridian = declination.cos() * hour.cos();
        DVec3::new(
            -declination.cos() * hour.sin(),
            declination.sin() * latitude.cos() - meridian * latitude.sin(),
            declination.sin() * latitude.sin() + meridian * latitude.cos(),
        )
    }

    /// The direction of a compass azimuth and an elevation, both in degrees.
    pub fn direction(azimuth: f64, elevation: f64) -> DVec3 {
        let (azimuth, elevation) = (azimuth.to_radians(), elevation.to_radians());
        DVec3::new(azimuth.sin() * elevation.cos(), azimuth.cos() * elevation.cos(), elevation.sin())
    }
}

/// A lamp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// In metres.
    pub position: DVec3,
    /// Linear colour, of luminance about 1.
    pub colour: Vec3,
    /// All the light that it gives.
    pub lumens: f32,
    /// For a spot: the unit direction, and the full cone in degrees.
    pub cone: Option<(Vec3, f32)>,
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
