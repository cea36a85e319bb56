//! Track that is marked as a tunnel or a bridge, on flat ground.

use tidewater_kit::structures::Member;

use super::{
    members::{assert_clear, count},
    *,
};

/// `LINE` with its middle 200 m marked, and any other track.
fn marked(structure: &str, others: &str) -> Site {
    let line = format!(
        "{{ id = 'a', at = [-400, 0, 0.6], heading = 90, length = 300 }},
        {{ id = 'b', after = 'a.end', length = 200, structure = '{structure}' }},
        {{ after = 'b.end', length = 300 }}, {others}"
    );
    site(&line, "", |_| 0.0)
}

#[test]
fn hidden_track_gets_a_hill_and_two_portals() {
    let site = marked("tunnel", "");
    assert_reaches(site.extent(Class::Tunnel, 0.0, 0.6), 100.0);
    assert!((-95..=95).all(|east| site.height(east.into(), 0.0) > 7.0), "the crown is 6.5 m up");
    assert!(
        site.height(0.0, 22.0) > 3.0 && site.height(0.0, 70.0) == 0.0 && site.height(105.0, 0.0).abs() < 0.01
    );
    assert_eq!((count(&site, Member::Portal), count(&site, Member::Cap)), (2, 0));
}

#[test]
fn track_beside_and_over_hidden_track_stays_open_and_unobstructed() {
    let beside = "{ at = [-400, 4, 0.6], heading = 90, length = 800 }";
    let over = "{ at = [-300, -80, 6.6], heading = 75, length = 600 }";
    for (other, on_it) in [(beside, DVec3::new(0.0, 4.0, 0.6)), (over, DVec3::new(-1.4, 0.0, 6.6))] {
        let site = marked("tunnel", other);
        assert_eq!((site.built.civil.class_at(on_it), site.codes()), (Some(Class::Ground), vec![]));
        assert!((site.height(on_it.x, on_it.y) - (on_it.z - 0.6)).abs() < 0.05);
        let members = site.built.civil.members(&site.ground);
        let here = || members.iter().filter(|placed| placed.origin.x.abs() < 4.0);
        assert!(here().all(|placed| placed.member != Member::Lining && placed.origin.z <= 6.0));
        assert!(
            here().any(|placed| placed.member == Member::Cap && placed.origin.z > 5.2),
            "it has a flat roof"
        );
        assert_clear(&site);
    }
}

#[test]
fn a_bridge_on_the_flat_gets_girders_and_a_hollow_to_cross() {
    let site = marked("bridge", "");
    assert_reaches(site.extent(Class::Bridge, 0.0, 0.6), 100.0);
    assert!(
        site.height(0.0, 0.0) < -3.0 && (100..130).all(|east| site.height(east.into(), 0.0).abs() < 0.06)
    );
    assert!(count(&site, Member::Girder) > 100);
}
