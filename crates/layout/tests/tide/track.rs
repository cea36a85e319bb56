//! The standard pieces of track in a file. `sections` has those that are shaped by waypoints.

use glam::{DVec2, DVec3};
use tidewater_layout::{Placement, Shape};
use tidewater_rail::{End, Piece, Port, Track};

use super::{mistakes::check_in, saving::assert_survives, *};

const YARD: &str = include_str!("yard.tide");

fn piece<'a>(track: &'a Track, id: &str) -> &'a Piece {
    track.pieces().map(|(_, piece)| piece).find(|piece| piece.id() == id).unwrap()
}

fn place(track: &Track, id: &str, end: End) -> DVec3 {
    piece(track, id).end(end).unwrap().position
}

#[track_caller]
fn check(right: &str, wrong: &str, code: &str, advice: &str) {
    check_in(YARD, right, wrong, code, advice);
}

#[test]
fn every_kind_is_laid_joined_and_saved() {
    assert_eq!(read(YARD).findings, []);
    let (layout, simulation) = load(YARD);
    let track = simulation.track();
    for (index, (id, _)) in track.pieces().enumerate() {
        let entry = &layout.track[index];
        let joined = track.joined(Port { piece: id, end: entry.by });
        assert_eq!(joined.is_some(), entry.id != "main", "{}", entry.id);
    }
    let text = assert_survives(&layout);
    for line in
        YARD.lines().filter(|line| ["by", "cant", "route", "hand"].iter().any(|key| line.starts_with(key)))
    {
        assert!(text.contains(line), "{line} is not in\n{text}");
    }
}

#[test]
fn a_piece_laid_by_another_end_still_rises_from_its_start() {
    let (_, simulation) = load(YARD);
    let track = simulation.track();
    assert!(place(track, "dock", End::END).distance(DVec3::new(0.0, -100.0, 1.0)) < 1e-9);
    assert!(place(track, "dock", End::START).distance(DVec3::new(40.0, -100.0, 0.6)) < 1e-9);
    assert!(place(track, "trailing", End::BRANCH).distance(DVec3::new(-500.0, 0.0, 0.0)) < 1e-9);
}

#[test]
fn a_typed_cant_is_laid() {
    let (_, simulation) = load(YARD);
    for (id, typed) in [("bend", 0.12), ("spur", 0.05)] {
        let route = &piece(simulation.track(), id).routes()[0];
        let most =
            (0..route.length() as u32).map(|s| route.pose(f64::from(s)).cant.abs()).fold(0.0, f64::max);
        assert!((most - typed).abs() < 1e-9, "{id}: {most}");
    }
}

#[test]
fn a_link_follows_either_of_its_ends() {
    let (layout, before) = load(YARD);
    for (moved, end) in [("main", End::START), ("dock", End::END)] {
        let mut layout = layout.clone();
        let entry = layout.track.iter_mut().find(|entry| entry.id == moved).unwrap();
        let Placement::At { at, .. } = &mut entry.start else { panic!() };
        at.plan += DVec2::new(-5.0, 12.0);
        let (_, after) = load(&tide::write(&layout));
        let shift = place(after.track(), "spur", end) - place(before.track(), "spur", end);
        assert!(shift.distance(DVec3::new(-5.0, 12.0, 0.0)) < 1e-4, "{shift}");
        assert_eq!(after.track().open_ends().count(), before.track().open_ends().count());
    }
}

#[test]
fn mistakes_in_track_are_explained() {
    check("by = \"branch\"", "by = \"brunch\"", "unknown-name", "mean `branch`");
    check("by = \"end\"", "by = \"branch\"", "unknown-name", "`start`, `end`");
    check("by = \"cross-start\"", "by = \"cross_start\"", "unknown-name", "mean `cross-start`");
    check("radius = 100", "by = \"end\"", "unknown-key", "`by`");
    check("cant = 0.12", "cant = 120", "out-of-range", "0.18");
    check("cant = 0.12", "cant = -0.12", "out-of-range", "from 0");
    check("length = 9", "cant = 0.1", "unknown-key", "`cant`");
    check("kind = \"single-slip\"", "kind = \"single slip\"", "unknown-name", "mean `single-slip`");
    check("route = \"curved\"", "route = \"branch\"", "unknown-name", "`straight`, `curved`");
    check("angle = -30", "angle = 1", "out-of-range", "3° or more");
    check("angle = 8", "angle = 45", "out-of-range", "to 20");
    check("length = 12", "length = 2", "out-of-range", "`length`");
    check("yard = 150,", "yard = 150, coal = 150.2,", "out-of-range", "within 0.25° of `yard`");
    check("yard = 150,", "yard = 150, Start = 90,", "duplicate-id", "`start`");
    check("table.No 1", "table.No 2", "unknown-end", "mean `No 1`");
}

#[test]
fn an_end_that_is_taken_is_named_whichever_end_comes_to_it() {
    let text = format!("{YARD}[[track]]\nid = 'extra'\nkind = 'turnout'\nafter = 'main.end'\nby = 'end'");
    let findings = read(&text).findings;
    let taken = Vec::from_iter(findings.iter().filter(|finding| finding.code == "end-taken"));
    assert_eq!(
        taken[0].message,
        "`extra.end` is not joined to `main.end`, which `trailing.branch` has taken"
    );
    assert_eq!(taken.len(), 1);
}

#[test]
fn what_a_link_says_would_fit_does() {
    let text = |at: &str, to: &str, keys: &str| {
        let ends = format!(
            "{{ id = 'a', heading = 90, at = [-100, 0, 0] }}, {{ id = 'b', heading = 90, at = {at} }}"
        );
        format!("format = 1\ntrack = [{ends}, {{ kind = 'link', from = 'a.end', to = 'b.{to}'{keys} }}]")
    };
    for (wrong, advice, right) in [
        (text("[100, 60, 0]", "start", ""), "`radius = 56`", text("[100, 60, 0]", "start", ", radius = 56")),
        (
            text("[100, 0, 20]", "start", ""),
            "lower the end that it leads to by 3.34 m",
            text("[100, 0, 16.66]", "start", ""),
        ),
        (text("[50, 0, 0]", "end", ""), "`to = \"b.start\"`", text("[50, 0, 0]", "start", "")),
    ] {
        let [finding] = &read(&wrong).findings[..] else { panic!("{wrong}") };
        assert!(finding.fix.as_ref().is_some_and(|fix| fix.contains(advice)), "{finding:?}");
        assert!(matches!(load(&right).0.track[2].shape, Shape::Link { .. }));
    }
}
