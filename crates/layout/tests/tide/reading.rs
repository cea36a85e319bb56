use std::f64::consts::PI;

use glam::{DVec2, DVec3};
use tidewater_layout::{Area, Cover, Date, LightKind, Place, Sky, builtin};
use tidewater_rail::TrainId;

use super::*;

#[test]
fn reads_the_values_that_were_typed() {
    let (layout, simulation) = load(EVERYTHING);
    let sky = Sky {
        time: 16.5,
        sun: Some([200.0, 35.0]),
        visibility: Some(8000.0),
        clouds: 0.4,
        latitude: -33.0,
        date: Date::new(2011, 1, 20).unwrap(),
        longitude: Some(151.2),
        utc_offset: Some(11.0),
        moon: Some([80.0, 20.0]),
        fog_top: Some(25.0),
        wind: [90.0, 3.5],
        moment: None,
    };
    assert_eq!(layout.sky, sky);
    assert_eq!(layout.objects[0].at.on(&layout.terrain), DVec3::new(0.0, 30.0, 1.5));
    assert_eq!(layout.groups[0].places[1], Place { at: DVec2::new(20.0, 45.0), heading: 90.0, scale: 1.0 });
    assert_eq!((layout.patches[0].cover, layout.patches[0].level), (Cover::Wheat, Some(3.0)));
    assert!(matches!(layout.patches[1].area, Area::Path { width: 5.0, .. }));
    assert_eq!(layout.lights[0].kind, LightKind::Spot { towards: DVec3::ZERO, angle: 70.0 });
    assert_eq!(layout.water[1].outline, None);

    // The diesel's front is 300 m up a grade of 0.5%, and it is 18.75 m long.
    let middle = simulation.lead(TrainId(0)).pose(1.0).position;
    assert!(middle.distance(DVec3::new(-109.375, 0.0, 2.0 + 0.005 * 290.625)) < 1e-9);
    let stock: Vec<_> = simulation.vehicles().map(|vehicle| vehicle.stock_id()).collect();
    assert_eq!(stock, ["diesel", "box-van", "box-van", "box-van", "ballast", "diesel"]);
}

#[test]
fn sums_up_the_track() {
    let reading = read(EVERYTHING);
    let summary = reading.summary.unwrap();
    assert_eq!(reading.findings, []);
    assert_eq!(
        Vec::from_iter(summary.pieces),
        [
            ("arc", 1),
            ("buffer-stop", 1),
            ("curve", 1),
            ("link", 1),
            ("section", 1),
            ("straight", 2),
            ("turnout", 1)
        ]
    );
    assert_eq!((summary.open_ends, summary.vehicles, summary.objects), (4, 6, 4));

    let oval = "format = 1
        track = [
            { id = 'a', length = 100 },
            { id = 'b', kind = 'arc', after = 'a.end', radius = 90, angle = 180 },
            { id = 'c', after = 'b.end', length = 100 },
            { kind = 'link', from = 'c.end', to = 'a.start' },
        ]";
    let summary = read(oval).summary.unwrap();
    // The link's transitions of 40 m shift its circle inwards by L² / 24 R.
    let radius = summary.min_radius.unwrap();
    assert!((radius + 1600.0 / (24.0 * radius) - 90.0).abs() < 0.002);
    assert!((summary.track_length - 240.0 - (90.0 + radius) * PI).abs() < 1e-4);
    assert_eq!(summary.open_ends, 0);
}

#[test]
fn everything_but_the_format_has_a_default() {
    assert_eq!(load("format = 1").0, Layout::default());
    let tables = ["track", "water", "object", "group", "light", "camera", "stock", "train", "order"];
    let (_, simulation) =
        load(&tables.iter().fold("format = 1\n".to_owned(), |text, table| text + "[[" + table + "]]\n"));
    assert_eq!(simulation.lead(TrainId(0)).pose(1.0).position, DVec3::new(0.0, 100.0 - 9.375, 0.0));
}

#[test]
fn words_may_be_in_any_letter_case() {
    let words =
        ["\"turnout\"", ".end\"", "\"right\"", "\"branch\"", "\"wheat\"", "\"oak\"", "\"spot\"", "\"start\""];
    let shouted =
        words.iter().fold(EVERYTHING.to_owned(), |text, word| text.replace(word, &word.to_uppercase()));
    assert_eq!(load(&shouted).0, load(EVERYTHING).0);
    assert_eq!(load(&EVERYTHING.replace("3 x box-van", "3X Box-Van")).1.vehicles().len(), 6);
}

#[test]
fn a_setting_has_the_limits_of_the_file() {
    let mut sky = Sky::default();
    for (key, value) in [("time", "7:45"), ("sun", "[90, 10]"), ("clouds", "1")] {
        sky.set(key, value).unwrap();
    }
    assert_eq!((sky.time, sky.sun, sky.clouds), (7.75, Some([90.0, 10.0]), 1.0));
    for time in ["17:30", "\"17:30\"", "17:30:00"] {
        sky.set("time", time).unwrap();
        assert_eq!(sky.time, 17.5);
    }
    assert_eq!(sky.set("clouds", "2").unwrap_err().code, "out-of-range");
    assert_eq!(sky.set("cluods", "0").unwrap_err().fix.unwrap(), "did you mean `clouds`?");
}

#[test]
fn a_long_line_written_from_its_far_end_is_laid() {
    let pieces = (1..20_000)
        .map(|index| format!("[[track]]\nid = 'p{index}'\nafter = 'p{}.end'\nlength = 2\n", index + 1));
    let text = format!("format = 1\n{}[[track]]\nid = 'p20000'\nlength = 2\n", String::from_iter(pieces));
    let summary = read(&text).summary.unwrap();
    assert_eq!((summary.track_length, summary.open_ends), (40_000.0, 2));
}

#[test]
fn built_in_layouts_are_faultless_and_run_without_a_collision() {
    for name in builtin::names() {
        let reading = tide::read(&builtin::source(name).unwrap());
        assert_eq!(reading.findings, [], "{name}");
        let (_, mut simulation) = reading.loaded.unwrap();
        simulation.run(1200.0);
        assert!(simulation.take_events().all(|event| event.kind.name() != "collision"), "{name}");
        // It may be at a stop just then.
        let moves_on = (0..60).any(|_| {
            simulation.run(1.0);
            simulation.speed(TrainId(0)) > 1.0
        });
        assert!(moves_on, "{name}");
    }
}

#[test]
fn the_documented_example_runs_and_every_written_key_is_documented() {
    let page = include_str!("../../../../docs/layout-format.md");
    let (_, mut simulation) = load(page.split("```").nth(1).unwrap().trim_start_matches("toml"));
    simulation.run(90.0);
    assert_eq!((simulation.speed(TrainId(0)), simulation.take_events().count()), (0.0, 0));

    let (mut layout, mut simulation) = load(EVERYTHING);
    simulation.run(1.0);
    layout.capture(&simulation);
    for (key, _) in tide::write(&layout).lines().filter_map(|line| line.split_once(" = ")) {
        assert!(page.contains(&format!("`{}`", key.trim_start_matches([' ', '{']))), "{key}");
    }
}
