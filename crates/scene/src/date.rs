//! Days of the Gregorian calendar.

use std::fmt;

/// A day of the Gregorian calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    year: u16,
    month: u8,
    day: u8,
}

impl Date {
    /// The years that a date may have. The almanac's series drift outside them.
    pub const YEARS: std::ops::RangeInclusive<u16> = 1800..=2200;

    /// The months, in English.
    pub const MONTHS: [&str; 12] = [
        "January",
        "February",
        "March",
        "April",
        "May",
        "June",
        "July",
        "August",
        "September",
        "October",
        "November",
        "December",
    ];

    /// The date, if there is such a one. Months and days count from 1.
    pub fn new(year: u16, month: u8, day: u8) -> Option<Self> {
        let exists = Self::YEARS.contains(&year)
            && (1..=12).contains(&month)
            && (1..=days_in(year, month)).contains(&day);
        exists.then_some(Self { year, month, day })
    }

    /// The year, the month and the day.
    pub fn parts(self) -> (u16, u8, u8) {
        (self.year, self.month, self.day)
    }

    /// The day of the year, from 1.
    pub fn ordinal(self) -> u16 {
        (1..self.month).map(|month| u16::from(days_in(self.year, month))).sum::<u16>() + u16::from(self.day)
    }

    /// Another day of the same year, or the nearest that it has.
    #[must_use]
    pub fn with_ordinal(self, ordinal: u16) -> Self {
        let mut left = ordinal.max(1);
        for month in 1..=12 {
            match left.checked_sub(days_in(self.year, month).into()) {
                Some(rest @ 1..) => left = rest,
                _ => return Self { month, day: left as u8, ..self },
            }
        }
        Self { month: 12, day: 31, ..self }
    }

    /// The day after, unless this is the last of [`Date::YEARS`].
    #[must_use]
    pub fn next(self) -> Self {
        let Self { year, month, day } = self;
        let next = Self::new(year, month, day + 1).or(Self::new(year, month + 1, 1));
        next.or(Self::new(year + 1, 1, 1)).unwrap_or(self)
    }

    /// Days from 1 January 2000.
    pub(crate) fn since_2000(self) -> i32 {
        let before = |year: i32| 365 * (year - 1) + (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
        before(self.year.into()) - before(2000) + i32::from(self.ordinal()) - 1
    }
}

impl Default for Date {
    /// High summer, in a year when the moon is nearly full that night and rides high.
    fn default() -> Self {
        Self { year: 2011, month: 8, day: 15 }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

fn days_in(year: u16, month: u8) -> u8 {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + u8::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_calendar_has_its_leap_years() {
        let has_leap_day = |year| Date::new(year, 2, 29).is_some();
        assert_eq!([1900, 2000, 2023, 2024, 2100].map(has_leap_day), [false, true, false, true, false]);
        // Unix time was 946,684,800 as 2000 began.
        assert_eq!(Date::new(1970, 1, 1).unwrap().since_2000(), -946_684_800 / 86_400);
        assert_eq!(Date::default().ordinal(), 227);
        assert_eq!(Date::default().with_ordinal(366).next().to_string(), "2012-01-01");
    }

    #[test]
    fn one_day_follows_another() {
        let mut date = Date::new(1999, 1, 1).unwrap();
        for count in -365..800 {
            assert_eq!((date.since_2000(), date.with_ordinal(date.ordinal())), (count, date));
            date = date.next();
        }
    }
}
