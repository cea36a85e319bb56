//! The ground under, over and beside the track.

use super::*;

#[test]
fn the_ground_is_left_alone_under_a_bridge_and_over_a_tunnel() {
    for middle in [-30.0, 40.0] {
        let site = site(LINE, "", vee(middle));
        for at in [-80.0, -31.0, 17.0, 80.0].map(|east| DVec2::new(east, 1.0)) {
            let spot = site.ground.near(at, 0.0).spot(at);
            assert!((spot.height - vee(middle)(at)).abs() < 0.01 && spot.to_track > 20.0, "{spot:?} at {at}");
            assert_eq!(site.ground.height(at), spot.height);
        }
    }
}

#[test]
fn a_cutting_ends_at_the_face_of_its_portal() {
    let site = site(LINE, "", vee(40.0));
    for side in [-1.0, 1.0] {
        assert!(site.height(side * 140.0, 2.0).abs() < 1e-6);
        // The crown is 6.5 m up.
        assert!((25..100).all(|tenths| site.height(side * (140.0 - f64::from(tenths) / 10.0), 2.0) > 8.0));
    }
}

#[test]
fn a_tunnel_stays_covered_under_a_dip() {
    let site = site(LINE, "", |at| vee(40.0)(at).min(4.0 + at.x.abs() / 2.0));
    assert_eq!(site.tally(Class::Tunnel).count, 1);
    assert!(site.height(0.0, 3.0) > 7.5);
}

#[test]
fn rails_side_by_side_are_neither_buried_nor_left_hanging() {
    for (apart, higher, natural) in [(4.0, 0.0, 3.0), (4.0, 0.3, -2.0), (4.5, -0.4, 5.0), (6.0, 0.5, 0.0)] {
        let arc = |north: f64, up: f64| {
            let (radius, grade) = (200.0 + north, 2.0 * 200.0 / (200.0 + north));
            format!(
                "{{ kind = 'arc', at = [0, {north}, {up}], heading = 90, radius = {radius}, angle = 40, grade = {grade} }}"
            )
        };
        let site = site(&format!("{}, {}", arc(0.0, 0.0), arc(apart, higher)), "", |_| natural);
        assert_eq!(site.tally(Class::Bridge).count, 0);
        for route in site.built.track.pieces().flat_map(|(_, piece)| piece.routes()) {
            for (s, left) in (0..130).flat_map(|s| [-1.4, 0.0, 1.4].map(|left| (f64::from(s), left))) {
                let pose = route.pose(s);
                let under = pose.position.z
                    - site.ground.height(pose.position.truncate() + pose.ahead().perp() * left);
                assert!((under - 0.6).abs() < 0.03, "{under} m under the rails, {apart} m apart");
            }
        }
    }
}

#[test]
fn buildings_on_the_line_stand_on_level_ground_however_high() {
    let piece = |kind: &str| site(&format!("{{ {kind}, at = [0, 0, 12.6], heading = 90 }}"), "", |_| 0.0);
    let level = |site: &Site, east: f64, north: f64| (site.height(east, north) - 12.0).abs() < 1e-6;
    for (kind, [right, left]) in [
        ("kind = 'engine-shed'", [4.5, 4.5]),
        ("kind = 'level-crossing'", [8.0, 8.0]),
        ("kind = 'cattle-dock', hand = 'left'", [3.5, 8.0]),
    ] {
        let site = piece(kind);
        assert!(
            level(&site, 3.0, -right) && level(&site, 3.0, left) && !level(&site, 3.0, -right - 1.5),
            "{kind}"
        );
        assert_eq!(site.tally(Class::Bridge).count, 0);
    }
    let site = piece("kind = 'turntable'");
    let deck = site.built.track.pieces().find_map(|(_, piece)| piece.deck()).unwrap();
    for step in 0..=100 {
        let out = (deck.radius + 3.0) * f64::from(step) / 100.0;
        let at = deck.centre.truncate() + DVec2::from_angle(f64::from(step)) * out;
        assert!(level(&site, at.x, at.y), "{out} m out");
    }
}
