//! Water in the file: its keys, its levels and its currents.

use glam::DVec2;
use tidewater_layout::water::{Current, Level};

use super::{mistakes::check_in, saving::assert_survives, *};

pub(super) const WATER: &str = include_str!("water.tide");

fn level(text: &str, id: &str) -> Level {
    load(text).0.levels().into_iter().find(|level| level.id() == id).unwrap()
}

#[track_caller]
pub(super) fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N]) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{found:?} is not {expected:?}");
}

fn arrivals(level: &Level, span: std::ops::Range<f64>) -> Vec<(f64, &'static str)> {
    level.arrivals(span).map(|arrival| ((arrival.time * 1e6).round() / 1e6, arrival.kind())).collect()
}

#[test]
fn every_key_survives_a_save() {
    assert_eq!(read(WATER).findings, []);
    assert_survives(&load(WATER).0);
}

#[test]
fn plain_water_is_saved_with_no_more_keys_than_it_had() {
    let text = assert_survives(&load("format = 1\nwater = [{ level = -2, depth = 4 }]").0);
    assert!(text.ends_with("[[water]]\nlevel = -2\ndepth = 4\n"), "{text}");
}

#[test]
fn a_tide_is_a_cosine_about_its_level_even_after_years() {
    let mut sea = level(WATER, "sea");
    let times = [0.0, 50.0, 150.0, 450.0, 6e8 + 50.0];
    assert_near(times.map(|time| sea.at(time)), [-6.0, -6.75, -7.5, -4.5, -6.75]);
    sea.set_phase(1234.0, 180.0);
    assert_near([sea.at(1234.0), sea.at(1534.0)], [-7.5, -4.5]);
}

#[test]
fn a_lock_goes_at_its_speed_and_says_when_it_is_at_an_end() {
    let lock = level(WATER, "lock");
    // 2 m down at 0.05 m/s, 1.5 m up at 0.1 m/s, and then the last metre.
    let times = [0.0, 10.0, 30.0, 99.0, 105.0, 150.0, 205.0, 1e9];
    assert_near(times.map(|time| lock.at(time)), [3.0, 3.0, 2.0, 1.0, 1.5, 2.5, 3.0, 3.5]);
    assert_eq!(arrivals(&lock, 0.0..1e3), [(50.0, "fully-open"), (210.0, "fully-closed")]);
    let in_parts = (0..1000).flat_map(|second| arrivals(&lock, second.into()..(second + 1).into()));
    assert_eq!(Vec::from_iter(in_parts), arrivals(&lock, 0.0..1e3));
}

#[test]
fn a_lock_that_is_turned_back_never_arrives_and_keeps_its_later_orders() {
    let mut lock = level(WATER, "lock");
    lock.send(30.0, 0.0);
    lock.send(70.0, 0.0);
    assert_near([30.0, 40.0, 150.0].map(|time| lock.at(time)), [2.0, 2.5, 2.5]);
    assert_eq!(arrivals(&lock, 0.0..1e3), [(60.0, "fully-closed"), (210.0, "fully-closed")]);
}

#[test]
fn banks_stay_wet_above_a_falling_level_and_then_dry() {
    let lock =
        level(&WATER.replace("time = 100", "time = 1000").replace("time = 200", "time = 2000"), "lock");
    assert_near([30.0, 250.0, 270.0, 400.0, 1005.0].map(|time| lock.wet_to(time)), [3.0, 3.0, 2.0, 1.0, 1.5]);
    // Rising; soon after high water; and a sixth of a period behind the ebb.
    let sea = level(WATER, "sea");
    assert_near([300.0, 500.0, 650.0].map(|time| sea.wet_to(time)), [-6.0, -4.5, -5.25]);
}

#[test]
fn a_current_follows_its_course_or_the_length_of_a_river() {
    let water = load(WATER).0.water;
    let river = Current::new(&water[4]);
    assert!(river.at(DVec2::new(-80.0, 42.0)).distance(DVec2::X * 1.5) < 1e-3);
    assert!(river.at(DVec2::new(8.0, 130.0)).distance(DVec2::Y * 1.5) < 1e-3);
    assert!(river.at(DVec2::new(-10.0, 60.0)).distance(DVec2::ONE.normalize() * 1.5) < 1e-9);
    assert_eq!(
        [1, 5].map(|body| Current::new(&water[body]).at(DVec2::ZERO)),
        [DVec2::ZERO, [0.25, -0.5].into()]
    );
    for (outline, way) in
        [("[0, 0], [80, 60], [77, 64], [-3, 4]", 0.4), ("[77, 64], [80, 60], [0, 0], [-3, 4]", -0.4)]
    {
        let layout = load(&format!("format = 1\nwater = [{{ preset = 'River', outline = [{outline}] }}]")).0;
        assert_near(Current::new(&layout.water[0]).at(DVec2::ZERO).to_array(), [0.8 * way, 0.6 * way]);
    }
}

#[test]
fn track_is_checked_against_high_water() {
    let text = |range| {
        format!(
            "format = 1\nterrain.height = -5\ntrack = [{{ at = [0, 0, 2] }}]\nwater = [{{ tide.range = {range} }}]"
        )
    };
    let codes = |range| Vec::from_iter(read(&text(range)).findings.iter().map(|finding| finding.code));
    assert_eq!((codes(3), codes(5)), (vec![], vec!["under-water"]));
}

#[test]
fn each_mistake_is_named_on_its_line() {
    for (right, wrong, code, advice) in [
        ("preset = \"river\"", "preset = \"rivr\"", "unknown-name", "mean `river`"),
        ("id = \"lower\"", "id = \"upper\"", "duplicate-id", "`upper`"),
        ("clarity = 3.4", "clarity = 0", "out-of-range", "from 0.01"),
        ("waves = 0.5", "waves = nan", "out-of-range", "`waves`"),
        ("[50, 150]", "[150, 50]", "out-of-range", "before it starts"),
        ("period = 600", "period = 0", "out-of-range", "`period`"),
        ("period = 600", "peroid = 600", "unknown-key", "mean `period`"),
        ("{ range = 3, period = 600, phase = 90 }", "3", "wrong-type", "tide = {"),
        ("level = -6", "walled = 1", "wrong-type", "`true`"),
        ("level = -6", "current = 1", "missing-key", "`course`"),
        ("level = -6", "travel = 1", "conflicting-keys", "`tide`"),
        ("fish = false", "speed = 1", "missing-key", "`travel`"),
        ("travel = -2.5", "travel = 0", "out-of-range", "at least 0.001"),
        ("speed = 0.05", "speed = 0", "out-of-range", "`speed`"),
        ("[[-100, 50], [0, 50], [0, 150]]", "[[1, 1], [1, 1]]", "wrong-type", "direction"),
        ("water = \"lock\"", "water = \"lok\"", "unknown-id", "mean `lock`"),
        ("water = \"lock\"", "water = \"sea\"", "not-a-lock", "`travel`"),
        ("water = \"lock\"\nopen = true", "water = \"lock\"", "empty-order", "`open = true`"),
        ("water = \"lock\"\nopen = true", "open = true", "missing-key", "`water`"),
        ("time = 10\n", "close = true\n", "conflicting-keys", "`open`"),
        ("at = [0, 0]", "at = [0, 0, 3]", "conflicting-keys", "fixed height"),
        ("[0, -80]", "[0, -80, 3]", "wrong-type", "[east, north]"),
    ] {
        check_in(WATER, right, wrong, code, advice);
    }
    let dry = "format = 1\nobject = [{ floats = true }]\norder = [{ ring = [1, 2] }]";
    assert_eq!(Vec::from_iter(read(dry).findings.iter().map(|finding| finding.code)), ["no-water"; 2]);
}

#[test]
fn water_that_would_not_look_as_meant_is_warned_of() {
    const SQUARE: &str = "outline = [[0, 0], [20, 0], [20, 20], [0, 20]]";
    for (bodies, expected) in [
        (format!("{{ {SQUARE}, level = -1, depth = 2 }}"), None),
        (format!("{{ {SQUARE}, level = 0.2 }}, {{ level = -3 }}"), None),
        (format!("{{ {SQUARE} }}"), Some("dry-water")),
        (format!("{{ {SQUARE}, level = 3 }}"), Some("water-in-the-air")),
        (format!("{{ {SQUARE}, depth = 2, course = [[90, 0], [99, 0]] }}"), Some("no-water")),
        ("{ depth = 2, outline = [[0, 0], [30, 20], [30, 0], [0, 9]] }".to_owned(), Some("bad-outline")),
        ("{ depth = 2, outline = [[0, 0], [5, 0], [9, 0]] }".to_owned(), Some("bad-outline")),
        ("{ depth = 2, outline = [[5000, 0], [5020, 0], [5020, 20]] }".to_owned(), Some("outside-layout")),
        ("{ depth = 2 }".to_owned(), Some("no-outline")),
        ("{}, { level = 1 }".to_owned(), Some("no-outline")),
    ] {
        let findings = read(&format!("format = 1\nwater = [{bodies}]")).findings;
        assert_eq!(Vec::from_iter(findings.iter().map(|it| it.code)), Vec::from_iter(expected), "{bodies}");
    }
}

#[test]
fn waters_may_be_many_but_not_in_one_place() {
    let is_refused = |count: u32, apart: u32| {
        let pond = |index: u32| {
            let (low, high) = (index * apart, index * apart + 9);
            format!("[[water]]\ndepth = 1\noutline = [[0, {low}], [9, {low}], [9, {high}]]\n")
        };
        let text = format!("format = 1\n{}", String::from_iter((0..count).map(pond)));
        let findings =
            tidewater_layout::tide::read(&tidewater_input::Source::new("ponds.tide", text)).findings;
        findings.iter().any(|finding| finding.code == "too-many")
    };
    assert_eq!([is_refused(32, 0), is_refused(33, 0), is_refused(90, 5)], [false, true, false]);
}
