//! Time, place and weather.

use tidewater_scene::{Almanac, Date};

use super::Moment;

/// The sky over a layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// Hours from midnight: by the sun, or by the clock if there is a `utc_offset`. It is saved to the second.
    pub time: f64,
    /// Stands in for the time, and stays true when the date or the place changes.
    pub moment: Option<Moment>,
    /// The local date.
    pub date: Date,
    /// Degrees north of the equator.
    pub latitude: f64,
    /// Degrees east of Greenwich; if absent, the middle of the time zone.
    pub longitude: Option<f64>,
    /// Hours by which the clock is ahead of UTC.
    pub utc_offset: Option<f64>,
    /// The sun's azimuth and elevation in degrees, which override the time.
    pub sun: Option<[f64; 2]>,
    /// The same for the moon.
    pub moon: Option<[f64; 2]>,
    /// Metres that can be seen at ground level; clear air if absent.
    pub visibility: Option<f64>,
    /// The height up to which fog lies; if absent, one that suits the ground.
    pub fog_top: Option<f64>,
    /// Cloud cover, from 0 to 1.
    pub clouds: f64,
    /// The compass direction that the wind comes from, and its speed in m/s.
    pub wind: [f64; 2],
}

impl Default for Sky {
    fn default() -> Self {
        Self {
            time: 15.0,
            moment: None,
            date: Date::default(),
            latitude: 50.0,
            longitude: None,
            utc_offset: None,
            sun: None,
            moon: None,
            visibility: None,
            fog_top: None,
            clouds: 0.0,
            wind: [243.0, 8.0],
        }
    }
}

impl Sky {
    /// The time of day in hours, whether it was given as such or as a moment.
    pub fn hours(&self) -> f64 {
        let Some((elevation, side)) = self.moment.map(Moment::sun) else { return self.time };
        // The sun moves north or south meanwhile, so the first answer is refined.
        let solar = (0..3).fold(12.0, |hours, _| {
            12.0 + side * Self { utc_offset: None, ..*self }.almanac(hours).hours_from_noon(elevation)
        });
        let ahead = (self.almanac(solar).solar_time() - solar + 12.0).rem_euclid(24.0) - 12.0;
        if self.utc_offset.is_some() { (solar - ahead).rem_euclid(24.0) } else { solar }
    }

    /// Sets the time of day, and lets go of a sun that was set by hand.
    pub fn set_hours(&mut self, hours: f64) {
        (self.time, self.moment, self.sun) = (hours, None, None);
    }

    /// Lets up to a day go by. The date changes at midnight, so that the moon and the stars do not jump.
    pub fn pass(&mut self, hours: f64) {
        let time = self.hours() + hours;
        if time >= 24.0 {
            self.date = self.date.next();
        }
        self.set_hours(time % 24.0);
    }

    /// The sky as it is drawn.
    pub fn seen(&self) -> tidewater_scene::Sky {
        let almanac = self.almanac(self.hours());
        let towards = |[azimuth, elevation]: [f64; 2]| tidewater_scene::Sky::direction(azimuth, elevation);
        let sun = self.sun.map(towards);
        tidewater_scene::Sky {
            sun: sun.unwrap_or_else(|| almanac.sun()),
            moon: self.moon.map(towards).or(sun.map(|sun| -sun)).unwrap_or_else(|| almanac.moon()),
            stars: almanac.stars(),
            visibility: self.visibility.unwrap_or(tidewater_scene::Sky::default().visibility),
            fog_top: self.fog_top,
            wind: -towards([self.wind[0], 0.0]).truncate() * self.wind[1],
            clouds: self.clouds,
        }
    }

    fn almanac(&self, hours: f64) -> Almanac {
        let longitude = self.longitude.or(self.utc_offset.map(|offset| 15.0 * offset)).unwrap_or(0.0);
        match self.utc_offset {
            Some(offset) => Almanac::universal(self.date, hours - offset, self.latitude, longitude),
            None => Almanac::solar(self.date, hours, self.latitude, longitude),
        }
    }
}
