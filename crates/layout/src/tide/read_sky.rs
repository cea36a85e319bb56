//! Reading the time, the place and the weather.

use tidewater_input::{Finding, excerpt};
use tidewater_scene::Date;

use super::{
    fields::{Field, Limits, Table},
    values::{FRACTION, HEADING, HEIGHT},
};
use crate::{
    Moment, Sky,
    document::time::{parse_date, parse_time},
};

/// Changes those parts of `sky` that the table gives.
pub(super) fn read(table: &mut Table, sky: &mut Sky) {
    table.forbid_both("date", "day");
    let (time, moment) = table.get("time").and_then(time).unwrap_or((sky.time, sky.moment));
    let date = table.get("date").and_then(date).unwrap_or(sky.date);
    let day = table.whole("day", 1.0..=366.0);
    let mut bearing = |key, second: Limits, what| -> Option<[f64; 2]> {
        table.get(key)?.numbers(2, &[HEADING, second], what)?.try_into().ok()
    };
    *sky = Sky {
        time,
        moment,
        date: day.map_or(date, |day| date.with_ordinal(day as u16)),
        sun: bearing("sun", -90.0..=90.0, "[azimuth, elevation]").or(sky.sun),
        moon: bearing("moon", -90.0..=90.0, "[azimuth, elevation]").or(sky.moon),
        wind: bearing("wind", 0.0..=100.0, "[the compass direction that it comes from, m/s]")
            .unwrap_or(sky.wind),
        latitude: table.number("latitude", -90.0..=90.0).unwrap_or(sky.latitude),
        longitude: table.number("longitude", -180.0..=180.0).or(sky.longitude),
        utc_offset: table.number("utc_offset", -12.0..=14.0).or(sky.utc_offset),
        visibility: table.number("visibility", 1.0..=1e7).or(sky.visibility),
        fog_top: table.number("fog_top", HEIGHT).or(sky.fog_top),
        clouds: table.number("clouds", FRACTION).unwrap_or(sky.clouds),
    };
}

/// Text, or one of TOML's own dates and times as text.
fn written(field: Field) -> String {
    let bare = field.value.as_datetime().map(ToString::to_string);
    bare.or(field.value.as_str().map(str::to_owned)).unwrap_or_default()
}

fn time(field: Field) -> Option<(f64, Option<Moment>)> {
    let text = written(field);
    match Moment::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())) {
        Some(&(_, moment)) => Some((Sky::default().time, Some(moment))),
        None => parse_time(&text).map(|time| (time, None)).or_else(|| {
            field.expected(
                "a time on the 24-hour clock such as \"17:30\", one such as \"5:30 pm\", or \"dawn\", \
                 \"sunrise\", \"noon\", \"sunset\", \"dusk\" or \"midnight\"",
            )
        }),
    }
}

fn date(field: Field) -> Option<Date> {
    let text = written(field);
    parse_date(&text).or_else(|| {
        let (first, last) = (Date::YEARS.start(), Date::YEARS.end());
        let message = match &*text {
            "" => "`date` needs a date".to_owned(),
            text if text.contains(':') => "`date` needs a date alone; the hour goes in `time`".to_owned(),
            text => format!("`{}` is not plainly one day of the years {first} to {last}", excerpt(text)),
        };
        let finding = Finding::error("wrong-type", message);
        field.reject(finding.with_fix("write the year, the month and the day, as in 2025-06-21"))
    })
}
