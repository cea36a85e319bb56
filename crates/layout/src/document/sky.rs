//! Sun and weather.

/// The sky over a layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// Local solar time, in hours from midnight. It is saved to the second.
    pub time: f64,
    /// The sun's azimuth and elevation in degrees, which override the time.
    pub sun: Option<[f64; 2]>,
    /// Metres that can be seen at ground level; clear air if absent.
    pub visibility: Option<f64>,
    /// Cloud cover, from 0 to 1.
    pub clouds: f64,
    /// Degrees north of the equator.
    pub latitude: f64,
    /// The day of the year, from 1.
    pub day: u32,
}

impl Default for Sky {
    fn default() -> Self {
        Self { time: 15.0, sun: None, visibility: None, clouds: 0.0, latitude: 50.0, day: 227 }
    }
}

impl Sky {
    /// The hours from midnight of a time written `17:30` or `17:30:15`.
    pub fn parse_time(text: &str) -> Option<f64> {
        let fields: Vec<u8> =
            text.trim().split(':').map(|field| field.parse().ok()).collect::<Option<_>>()?;
        let ([hours, minutes], seconds) = match fields[..] {
            [hours, minutes] => ([hours, minutes], 0),
            [hours, minutes, seconds] => ([hours, minutes], seconds),
            _ => return None,
        };
        let time = f64::from(hours) + f64::from(minutes) / 60.0 + f64::from(seconds) / 3600.0;
        (minutes < 60 && seconds < 60 && time <= 24.0).then_some(time)
    }

    /// The time as [`Sky::parse_time`] reads it.
    pub fn time_text(&self) -> String {
        let seconds = (self.time.clamp(0.0, 24.0) * 3600.0).round() as u32;
        let clock = format!("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
        if seconds.is_multiple_of(60) { clock } else { format!("{clock}:{:02}", seconds % 60) }
    }
}
