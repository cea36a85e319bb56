//! Where the sun, the moon and the stars are, from a place and a time.
//!
//! These are the short series of the Astronomical Almanac: good to 0.01° for the sun and 0.3° for the moon,
//! which is less than their radii. Directions are geometric, with no refraction.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec3};

use crate::Date;

/// Terms of a series: an amplitude and a phase in degrees, and degrees a century.
type Terms = [[f64; 3]];

const MOON_LONGITUDE: &Terms = &[
    [6.29, 135.0, 477_198.87],
    [-1.27, 259.3, -413_335.36],
    [0.66, 235.7, 890_534.22],
    [0.21, 269.9, 954_397.74],
    [-0.19, 357.5, 35_999.05],
    [-0.11, 186.5, 966_404.03],
];
const MOON_LATITUDE: &Terms = &[
    [5.13, 93.3, 483_202.02],
    [0.28, 228.2, 960_400.89],
    [-0.28, 318.3, 6_003.15],
    [-0.17, 217.6, -407_332.21],
];
/// The Earth's radius over the moon's mean distance.
const MOON_PARALLAX: f64 = 1.0 / 60.3;

/// The heavens over one place at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Almanac {
    /// From noon at Greenwich on 1 January 2000.
    days: f64,
    latitude: f64,
    longitude: f64,
}

impl Almanac {
    /// At `hours` of universal time from the start of a date, and degrees north and east.
    pub fn universal(date: Date, hours: f64, latitude: f64, longitude: f64) -> Self {
        Self { days: f64::from(date.since_2000()) + (hours - 12.0) / 24.0, latitude, longitude }
    }

    /// The same by the sundial, on which the sun crosses the meridian at 12.
    pub fn solar(date: Date, hours: f64, latitude: f64, longitude: f64) -> Self {
        let mean = Self::universal(date, hours - longitude / 15.0, latitude, longitude);
        let ahead = (mean.solar_time() - hours + 12.0).rem_euclid(24.0) - 12.0;
        Self { days: mean.days - ahead / 24.0, ..mean }
    }

    /// The hour on a sundial, from 0 to 24.
    pub fn solar_time(&self) -> f64 {
        let sun = self.sun_among_stars();
        ((self.sidereal_angle() - sun.y.atan2(sun.x)).to_degrees() / 15.0 + 12.0).rem_euclid(24.0)
    }

    /// Hours from the sun's standing at an elevation in degrees to noon: 0 if it never climbs so high that day,
    /// and 12 if it never sinks so low.
    pub fn hours_from_noon(&self, elevation: f64) -> f64 {
        let (declination, latitude) = (self.sun_among_stars().z.asin(), self.latitude.to_radians());
        let cosine = (elevation.to_radians().sin() - latitude.sin() * declination.sin())
            / (latitude.cos() * declination.cos());
        cosine.clamp(-1.0, 1.0).acos().to_degrees() / 15.0
    }

    /// Towards the sun, as east, north and up.
    pub fn sun(&self) -> DVec3 {
        self.stars() * self.sun_among_stars()
    }

    /// Towards the moon, which is near enough to stand up to a degree lower than from the Earth's centre.
    pub fn moon(&self) -> DVec3 {
        let centuries = self.days / 36_525.0;
        let sum = |terms: &Terms| -> f64 {
            terms.iter().map(|[size, phase, rate]| size * (phase + rate * centuries).to_radians().sin()).sum()
        };
        let longitude = 218.32 + 481_267.881 * centuries + sum(MOON_LONGITUDE);
        (self.stars() * self.ecliptic(longitude, sum(MOON_LATITUDE)) - DVec3::Z * MOON_PARALLAX).normalize()
    }

    /// As [`Sky::stars`](crate::Sky::stars), for the equinox of the date.
    pub fn stars(&self) -> DQuat {
        DQuat::from_rotation_x(self.latitude.to_radians() - FRAC_PI_2)
            * DQuat::from_rotation_z(-self.sidereal_angle() - FRAC_PI_2)
    }

    /// The right ascension that is on the meridian, in radians.
    fn sidereal_angle(&self) -> f64 {
        (280.460_618_37 + 360.985_647_366_29 * self.days + self.longitude).rem_euclid(360.0).to_radians()
    }

    fn sun_among_stars(&self) -> DVec3 {
        let anomaly = (357.528 + 0.985_600_3 * self.days).to_radians();
        let centre = 1.915 * anomaly.sin() + 0.02 * (2.0 * anomaly).sin();
        self.ecliptic(280.46 + 0.985_647_4 * self.days + centre, 0.0)
    }

    /// An ecliptic longitude and latitude in degrees, in the stars' frame.
    fn ecliptic(&self, longitude: f64, latitude: f64) -> DVec3 {
        let (longitude, latitude) = (longitude.to_radians(), latitude.to_radians());
        DQuat::from_rotation_x((23.439 - 4e-7 * self.days).to_radians())
            * DVec3::new(longitude.cos() * latitude.cos(), longitude.sin() * latitude.cos(), latitude.sin())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Sky;

    fn at((year, month, day): (u16, u8, u8), [hours, minutes]: [f64; 2], [north, east]: [f64; 2]) -> Almanac {
        Almanac::universal(Date::new(year, month, day).unwrap(), hours + minutes / 60.0, north, east)
    }

    fn degrees(a: DVec3, b: DVec3) -> f64 {
        a.angle_between(b).to_degrees()
    }

    /// From a right ascension in hours and a declination in degrees.
    fn star(hours: f64, declination: f64) -> DVec3 {
        Sky::direction(90.0 - 15.0 * hours, declination)
    }

    #[test]
    fn the_sun_agrees_with_the_nrel_algorithm() {
        // NREL's worked example, then Sydney and the date line on a leap day, from pvlib's `spa_python`.
        for (almanac, azimuth, elevation) in [
            (at((2003, 10, 17), [19.0, 30.5], [39.742_476, -105.1786]), 194.3402, 39.872),
            (at((2025, 6, 21), [1.0, 0.0], [-33.87, 151.21]), 15.2729, 31.1121),
            (at((2024, 2, 29), [4.0, 0.0], [-16.8, -179.9]), 271.8004, 33.7771),
        ] {
            let error = degrees(almanac.sun(), Sky::direction(azimuth, elevation));
            assert!(error < 0.02, "{error}° off at {almanac:?}");
        }
    }

    #[test]
    fn the_sun_is_due_south_at_noon_on_the_sundial() {
        for (day, longitude) in [(42, 0.0), (135, 170.0), (307, -120.0)] {
            let sun = Almanac::solar(Date::default().with_ordinal(day), 12.0, 50.0, longitude).sun();
            assert!(sun.x.abs() < 1e-4 && sun.y < 0.0, "{sun} on day {day}");
        }
    }

    #[test]
    fn the_moon_covers_the_sun_where_eclipses_were_total() {
        // The places and times of greatest eclipse.
        for almanac in [
            at((1999, 8, 11), [11.0, 3.0], [45.1, 24.3]),
            at((2017, 8, 21), [18.0, 25.5], [37.0, -87.7]),
            at((2019, 7, 2), [19.0, 23.0], [-17.4, -109.0]),
            at((2024, 4, 8), [18.0, 17.3], [25.3, -104.1]),
        ] {
            let apart = degrees(almanac.sun(), almanac.moon());
            assert!(apart < 0.3, "{apart}° apart at {almanac:?}");
        }
    }

    #[test]
    fn the_moon_is_where_meeus_has_it() {
        // Astronomical Algorithms, example 47.a, seen from the place that has it overhead.
        let almanac = at((1992, 4, 12), [0.0, 0.0], [13.77, -65.8]);
        let error = degrees(almanac.moon(), almanac.stars() * star(134.688_47 / 15.0, 13.768_368));
        assert!(error < 0.3 && almanac.moon().z > 0.999, "{error}° off, at {}", almanac.moon());
    }

    #[test]
    fn the_default_night_has_a_high_and_nearly_full_moon() {
        for hours in [0.0, 24.0] {
            let almanac = Almanac::solar(Date::default(), hours, 50.0, 0.0);
            let lit = (1.0 - almanac.sun().dot(almanac.moon())) / 2.0;
            assert!(lit > 0.94 && almanac.moon().z > 0.5, "{lit} of it is lit, at {}", almanac.moon());
        }
    }

    #[test]
    fn the_stars_turn_about_polaris_and_cross_the_meridian_on_time() {
        for hour in 0..24 {
            let polaris = at((2000, 3, 1), [hour.into(), 0.0], [53.5, 10.0]).stars() * star(2.53, 89.264);
            assert!((degrees(polaris, Sky::direction(0.0, 53.5)) - 0.736).abs() < 1e-3);
        }
        // Meeus, example 12.b: the sidereal time at Greenwich was then 8h 34m 57.09s.
        let transit = star(8.0 + 34.0 / 60.0 + 57.09 / 3600.0, 0.0);
        let seen = |minutes| at((1987, 4, 10), [19.0, minutes], [51.5, 0.0]).stars() * transit;
        assert!(degrees(seen(21.0), Sky::direction(180.0, 38.5)) < 1e-3);
        assert!(seen(0.0).x > 0.0, "it comes from the east");
    }
}
