//! Bad outlines, and ground on which nothing can be built.

use super::*;

#[track_caller]
fn assert_refused(layout: &Layout, outline: &[DVec2], saying: &str) {
    let message =
        try_plan(layout, outline, 1, Kind::Town).map(|town| town.buildings).unwrap_err().to_string();
    assert!(message.contains(saying), "{message}");
}

#[test]
fn a_bad_outline_is_explained() {
    let layout = load("format = 1\n[terrain]\nsize = 6000");
    let cases: [(&[[f64; 2]], &str); 9] = [
        (&[], "has 0"),
        (&[[0.0, 0.0], [90.0, 0.0], [90.0, 0.0], [0.0, 0.0]], "has 2"),
        (&[[0.0, 0.0], [f64::NAN, 0.0], [0.0, 90.0]], "point 2"),
        (&[[0.0, 0.0], [3001.0, 0.0], [0.0, 90.0]], "±3000"),
        (&[[0.0, 0.0], [200.0, 200.0], [200.0, 0.0], [0.0, 200.0]], "crosses itself at 100, 100"),
        (&[[0.0, 0.0], [100.0, 0.0], [200.0, 0.0]], "encloses 0 m²"),
        (&[[0.0, 0.0], [40.0, 0.0], [0.0, 40.0]], "encloses 800 m², and a town needs at least 2500"),
        (&[[0.0, 0.0], [1500.0, 0.0], [0.0, 1500.0]], "the most is 1000000 m²"),
        (&[[0.0, 0.0], [2500.0, 0.0], [0.0, 100.0]], "2500 m across"),
    ];
    for (points, saying) in cases {
        assert_refused(&layout, &Vec::from_iter(points.iter().copied().map(DVec2::from)), saying);
    }
}

#[test]
fn hopeless_ground_is_explained() {
    assert_refused(&on(|_| 0.0, "[[water]]\nlevel = 2"), &square(200.0), "under water");
    assert_refused(&on(|at| 0.4 * at.y, ""), &square(200.0), "too steep");
    let yard = "[[patch]]\ncover = 'paving'\npath = [[-200, 0], [200, 0]]\nwidth = 300";
    assert_refused(&on(|_| 0.0, yard), &square(200.0), "built on already");
    let strip = [[-200.0, -9.0], [200.0, -9.0], [200.0, 9.0], [-200.0, 9.0]].map(DVec2::from);
    let line = "[[track]]\nat = [-300, 0, 0.6]\nheading = 90\nlength = 600";
    assert_refused(&on(|_| 0.0, line), &strip, "beside track");
    assert_refused(&on(|_| 0.0, ""), &strip, "wide enough");
}

#[test]
fn a_town_that_would_make_the_file_unreadable_is_refused() {
    let mut layout = on(|_| 0.0, "[[patch]]\npath = [[390, 390], [391, 390]]");
    layout.patches = vec![layout.patches[0].clone(); 9_990];
    assert_refused(&layout, &square(200.0), "more patches");
}
