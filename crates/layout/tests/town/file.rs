//! Towns and streets in the `.tide` file.

use super::*;

#[test]
fn a_town_survives_a_save_with_no_findings() {
    let mut layout = Layout::new(tidewater_land::rolling(600.0, 2));
    plan(&layout, 300.0, 1).build(&mut layout);
    let reading = tide::read(&Source::new("town.tide", tide::write(&layout)));
    assert_eq!(reading.findings, []);
    assert!(reading.loaded.unwrap().0 == layout);
}

#[test]
fn a_street_needs_only_its_path() {
    let path = vec![dvec2(0.0, 0.0), dvec2(50.0, 0.0)];
    let street = Street { path, width: 5.5, pavement: 1.8, lined: false };
    assert_eq!(load("format = 1\nstreet = [{ path = [[0, 0], [50, 0]] }]").streets, [street]);
}

#[test]
fn a_wrong_street_is_a_finding() {
    for (keys, code) in [
        ("width = 6", "missing-key"),
        ("path = [[0, 0], [9, 0]]\nwidth = 40", "out-of-range"),
        ("path = [[0, 0], [9, 0]]\npavement = -1", "out-of-range"),
        ("path = [[0, 0], [900000, 0]]", "too-many"),
    ] {
        let reading = tide::read(&Source::new("town.tide", format!("format = 1\n[[street]]\n{keys}")));
        assert_eq!(Vec::from_iter(reading.findings.iter().map(|finding| finding.code)), [code]);
    }
}
