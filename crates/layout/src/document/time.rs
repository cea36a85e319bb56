//! Times of day and dates, as people write them.

use tidewater_scene::Date;

/// A point in the sun's day, whose hour depends on the date and the place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// Morning twilight.
    Dawn,
    /// The sun's centre is on the horizon.
    Sunrise,
    /// Likewise.
    Sunset,
    /// Evening twilight.
    Dusk,
}

impl Moment {
    /// Each with its name in a file, in the order of the day.
    pub const NAMES: [(&str, Self); 4] =
        [("dawn", Self::Dawn), ("sunrise", Self::Sunrise), ("sunset", Self::Sunset), ("dusk", Self::Dusk)];

    /// Its name in a file.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// The sun's elevation in degrees, and -1 before noon or 1 after it.
    pub(super) fn sun(self) -> (f64, f64) {
        [(-2.0, -1.0), (0.0, -1.0), (0.0, 1.0), (-2.0, 1.0)][self as usize]
    }
}

/// The hours from midnight of `17:30`, `17:30:15`, `5:30 pm`, `5.30pm`, `5 pm`, `noon` or `midnight`.
pub(crate) fn parse_time(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase().replace("a.m.", "am").replace("p.m.", "pm");
    let half_day = [("am", 0), ("pm", 12)]
        .into_iter()
        .find_map(|(suffix, start)| Some((text.strip_suffix(suffix)?.trim_end(), start)));
    // Without am or pm, 17.30 might be a decimal.
    let clock = match (&*text, half_day) {
        ("noon" | "midday", _) => return Some(12.0),
        ("midnight", _) => return Some(0.0),
        (_, Some((clock, _))) => clock.replace('.', ":"),
        (clock, None) => clock.to_owned(),
    };
    let fields: Vec<u8> = clock.split(':').map(|field| field.parse().ok()).collect::<Option<_>>()?;
    let (hours, minutes, seconds) = match fields[..] {
        [hours] if half_day.is_some() => (hours, 0, 0),
        [hours, minutes] => (hours, minutes, 0),
        [hours, minutes, seconds] => (hours, minutes, seconds),
        _ => return None,
    };
    let hours = match half_day {
        Some((_, start)) => (1..=12).contains(&hours).then_some(hours % 12 + start)?,
        None => hours,
    };
    let time = f64::from(hours) + f64::from(minutes) / 60.0 + f64::from(seconds) / 3600.0;
    (minutes < 60 && seconds < 60 && time <= 24.0).then_some(time)
}

/// Hours from midnight, to the second, as [`parse_time`] reads them.
pub fn time_text(hours: f64) -> String {
    let seconds = (hours.clamp(0.0, 24.0) * 3600.0).round() as u32;
    let clock = format!("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
    if seconds.is_multiple_of(60) { clock } else { format!("{clock}:{:02}", seconds % 60) }
}

/// `2025-06-21`, `2025/6/21`, `21 June 2025` or `Jun 21, 2025`. With the year last the month must be named,
/// since 01/02/2025 is two different days.
pub(crate) fn parse_date(text: &str) -> Option<Date> {
    let text = text.to_lowercase();
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let named = |word: &str| {
        let is_meant = |name: &&str| word.len() >= 3 && name.to_lowercase().starts_with(word);
        Date::MONTHS.iter().position(is_meant).map(|index| index as u8 + 1)
    };
    let (year, month, day) = match words[..] {
        [year, month, day] if year.len() == 4 && year.starts_with(char::is_numeric) && day.len() <= 2 => {
            (year, named(month).or(month.parse().ok())?, day)
        }
        [day, month, year] | [month, day, year] if named(month).is_some() => (year, named(month)?, day),
        _ => return None,
    };
    let day = ["st", "nd", "rd", "th"].iter().find_map(|ending| day.strip_suffix(ending)).unwrap_or(day);
    Date::new(year.parse().ok()?, month, day.parse().ok()?)
}
