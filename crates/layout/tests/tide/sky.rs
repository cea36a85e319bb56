//! From a typed `[sky]` to the sun, the moon and the wind.

use glam::{DVec2, DVec3};
use tidewater_layout::Sky;
use tidewater_scene::Sky as Seen;

use super::*;

fn typed(keys: &str) -> Sky {
    load(&format!("format = 1\n[sky]\n{keys}")).0.sky
}

#[track_caller]
fn assert_near(direction: DVec3, [azimuth, elevation]: [f64; 2], degrees: f64) -> f64 {
    let error = direction.angle_between(Seen::direction(azimuth, elevation)).to_degrees();
    assert!(error < degrees, "{error}° from {azimuth}, {elevation}");
    error
}

#[test]
fn the_sun_of_a_typed_file_is_where_the_reference_table_has_it() {
    let Some(shared) = std::env::var_os("TIDEWATER_SHARED") else {
        return eprintln!("skipped: TIDEWATER_SHARED is not set");
    };
    let table = std::fs::read_to_string(std::path::Path::new(&shared).join("reference/sun-positions.tsv"));
    let check = |row: &str| {
        let [north, east, instant, elevation, azimuth] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}")
        };
        let (date, time) = instant.trim_end_matches('Z').split_once('T').unwrap();
        let keys =
            format!("latitude = {north}\nlongitude = {east}\ndate = {date}\ntime = {time}\nutc_offset = 0");
        assert_near(typed(&keys).seen().sun, [azimuth, elevation].map(|angle| angle.parse().unwrap()), 0.05)
    };
    let errors = Vec::from_iter(table.unwrap().lines().skip(1).map(check));
    assert!(errors.len() >= 12);
    eprintln!("the worst error is {:.4}°", errors.into_iter().fold(0.0, f64::max));
}

#[test]
fn time_is_the_clocks_with_an_offset_and_the_suns_without() {
    // NREL's worked example, at Golden in Colorado.
    let golden = "latitude = 39.742476\nlongitude = -105.1786\ndate = 2003-10-17";
    let clock = typed(&format!("{golden}\ntime = \"12:30:30\"\nutc_offset = -7"));
    assert_near(clock.seen().sun, [194.3402, 39.872], 0.05);
    let noon = typed(&format!("{golden}\ntime = \"noon\"")).seen().sun;
    assert!(noon.x.abs() < 1e-4 && noon.y < 0.0, "{noon}");
}

#[test]
fn times_and_dates_are_read_as_people_write_them() {
    for (hours, forms) in [
        (17.5, &["\"17:30\"", "17:30:00", "\"5:30 pm\"", "\"5.30PM\"", "\" 5:30 p.m. \""][..]),
        (12.0, &["\"Noon\"", "\"12 pm\""]),
        (0.0, &["\"midnight\"", "\"12:00 am\""]),
    ] {
        forms.iter().for_each(|form| assert_eq!(typed(&format!("time = {form}")).hours(), hours, "{form}"));
    }
    for form in ["2025-06-21", "\"2025-06-21\"", "\"2025/6/21\"", "\"21st June 2025\"", "\"Jun 21, 2025\""] {
        assert_eq!(typed(&format!("date = {form}")).date.parts(), (2025, 6, 21), "{form}");
    }
}

#[test]
fn a_mistake_has_its_line_and_its_cause() {
    for (key, cause) in [
        ("time = \"13 pm\"", "24-hour clock"),
        ("time = \"17.30\"", "24-hour clock"),
        ("date = \"01/02/2025\"", "not plainly one day"),
        ("date = \"2025-02-29\"", "not plainly one day"),
        ("date = 1066-10-14", "1800 to 2200"),
        ("date = 2025-06-21T12:00:00", "goes in `time`"),
        ("day = 3\ndate = 2025-06-21", "as well as `date`"),
        ("utc_offset = 60", "from -12 to 14"),
        ("wind = 8", "comes from"),
        ("moon = [0, 100]", "from -90 to 90"),
    ] {
        let findings = read(&format!("format = 1\n[sky]\n{key}")).findings;
        let is_right = matches!(&findings[..], [one] if one.line == Some(3) && one.message.contains(cause));
        assert!(is_right, "{key}: {findings:?}");
    }
}

#[test]
fn sunset_follows_the_date_and_the_place_and_is_saved_as_a_word() {
    // London's almanacs give 21:21 at midsummer, for the last of the disc and with refraction: 7 minutes more.
    let london = "latitude = 51.5\nlongitude = -0.13\nutc_offset = 1\ndate = 2025-06-21\ntime = \"Sunset\"";
    assert!((typed(london).hours() * 60.0 - (21.0 * 60.0 + 14.0)).abs() < 2.0, "{}", typed(london).hours());
    for (word, elevation, east) in [("dawn", -2.0, 1.0), ("sunrise", 0.0, 1.0), ("dusk", -2.0, -1.0)] {
        let (layout, _) = load(&format!("format = 1\nsky = {{ time = {word:?}, latitude = -40, day = 80 }}"));
        let sun = layout.sky.seen().sun;
        assert!((sun.z.asin().to_degrees() - elevation).abs() < 0.01 && sun.x * east > 0.9, "{word}: {sun}");
        assert_eq!(load(&tide::write(&layout)).0.sky, layout.sky);
    }
    // Under the midnight sun, the nearest thing to a sunset is midnight.
    assert_eq!(typed("latitude = 80\nday = 172\ntime = \"sunset\"").hours(), 24.0);
}

#[test]
fn the_moon_and_the_wind_can_be_set_by_hand() {
    assert_near(typed("sun = [250, -20]").seen().moon, [70.0, 20.0], 1e-3);
    assert_near(typed("sun = [250, -20]\nmoon = [200, 15]").seen().moon, [200.0, 15.0], 1e-3);
    assert!(typed("wind = [270, 5]").seen().wind.distance(DVec2::X * 5.0) < 1e-9, "a west wind blows east");
}

#[test]
fn the_moon_does_not_jump_at_midnight() {
    let mut sky = typed("date = 2024-12-31\ntime = \"23:59\"");
    let before = sky.seen().moon;
    sky.pass(2.0 / 60.0);
    assert_eq!(sky.date.parts(), (2025, 1, 1));
    // The sky turns half a degree in two minutes.
    assert!(sky.seen().moon.angle_between(before).to_degrees() < 0.5);
}
