//! What is built, and that no train can strike it.

use tidewater_kit::structures::Member;
use tidewater_layout::civil::{GAUGE_HALF_WIDTH, GAUGE_HEIGHT};

use super::*;

/// Points across the loading gauge at rail height, every half metre of every route.
fn gauge(site: &Site) -> Vec<DVec3> {
    let routes = site.built.track.pieces().flat_map(|(_, piece)| piece.routes());
    let poses =
        routes.flat_map(|route| (0..(route.length() * 2.0) as i32).map(|s| route.pose(f64::from(s) / 2.0)));
    let across = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|share| share * GAUGE_HALF_WIDTH);
    poses
        .flat_map(|pose| across.map(|left| pose.position + (pose.ahead().perp() * left).extend(0.0)))
        .collect()
}

#[track_caller]
pub(super) fn assert_clear(site: &Site) {
    let supports = site.built.civil.supports(&site.ground);
    let mut boxes: Vec<_> = supports.iter().map(|s| (s.base, s.ahead, s.half, s.height)).collect();
    for placed in site.built.civil.members(&site.ground) {
        if matches!(placed.member, Member::Parapet | Member::Girder | Member::Newel) {
            boxes.push((placed.origin, placed.ahead, placed.size.truncate() / 2.0, placed.size.z));
        }
    }
    let gauge = gauge(site);
    for (base, ahead, half_size, height) in boxes {
        let strikes = |point: &&DVec3| {
            let offset = **point - base;
            let plan = DVec2::new(offset.truncate().dot(ahead), offset.truncate().perp_dot(ahead));
            plan.abs().cmplt(half_size).all() && offset.z < height && offset.z + GAUGE_HEIGHT > 0.0
        };
        assert_eq!(gauge.iter().find(strikes), None, "{half_size} by {height} at {base}");
    }
}

pub(super) fn count(site: &Site, member: Member) -> usize {
    site.built.civil.members(&site.ground).iter().filter(|placed| placed.member == member).count()
}

#[test]
fn nothing_stands_in_any_loading_gauge() {
    let high = "{ id = 'high', at = [-150, 0, 7], heading = 90, length = 300 }";
    let cases = [
        // Flyovers, square and skew.
        format!(
            "{high}, {{ at = [0, -100, 0], length = 200 }}, {{ at = [-90, -12, 0], heading = 82, length = 200 }}"
        ),
        // A low line close beside a high one, and a ramp between.
        format!("{high}, {{ at = [-150, 4.5, 0], heading = 90, length = 300 }}"),
        format!("{high}, {{ at = [-150, -4.2, 0], heading = 90, length = 300, grade = 4 }}"),
        // A branch that drops away from a line on a bank.
        "{ id = 'a', at = [0, 0, 5], heading = 90, length = 60 }, { id = 'b', kind = 'turnout', after = 'a.end' },
            { after = 'b.end', length = 300 }, { kind = 'arc', after = 'b.branch', radius = 1000, angle = 12, grade = -6 }"
            .to_owned(),
        // A viaduct over a turntable whose deck lies under it.
        "{ kind = 'turntable', at = [0, -11.5, 0.6] }, { at = [0, -200, 12], length = 400 }".to_owned(),
        // Two turns of a helix.
        "{ id = 'a', kind = 'arc', radius = 50, angle = 360, grade = 2 },
            { kind = 'arc', after = 'a.end', radius = 50, angle = 360, grade = 2 }"
            .to_owned(),
        // A junction and a crossing on a viaduct.
        "{ id = 'a', at = [-100, 0, 15], heading = 90 }, { id = 'b', kind = 'turnout', after = 'a.end' },
            { after = 'b.end' }, { kind = 'arc', after = 'b.branch', angle = 30 }, { at = [-50, -50, 15] }"
            .to_owned(),
    ];
    for track in cases {
        let site = site(&track, "", |_| 0.0);
        assert!(!site.built.civil.supports(&site.ground).is_empty());
        assert_clear(&site);
    }
}

#[test]
fn a_deep_valley_gets_arches_and_a_flyover_gets_girders() {
    let valley = site(LINE, "", vee(-30.0));
    assert!(count(&valley, Member::Arch) >= 12 && count(&valley, Member::Girder) == 0);
    let flyover = site(&format!("{LINE}, {{ at = [0, -100, -5.5], length = 200 }}"), "", |_| -5.5);
    assert!(count(&flyover, Member::Girder) > 0 && count(&flyover, Member::Arch) == 0);
}

#[test]
fn double_track_has_one_bore_and_two_portals() {
    let site =
        site(&format!("{LINE}, {{ at = [-399, 4.5, 0.6], heading = 90, length = 800 }}"), "", vee(40.0));
    assert_eq!(
        [Member::WidePortal, Member::Portal, Member::Bulkhead].map(|member| count(&site, member)),
        [2, 0, 0]
    );
    let members = site.built.civil.members(&site.ground);
    assert!(count(&site, Member::Lining) > 0);
    for ring in members.iter().filter(|placed| placed.member == Member::Lining) {
        assert!((ring.origin.y - 2.25).abs() < 1e-6 && (ring.size.y - 9.7).abs() < 1e-6, "{ring:?}");
    }
}

#[test]
fn no_pier_goes_down_into_a_tunnel_mouth() {
    for east in (-170..-150).step_by(2) {
        let viaduct = format!("{{ at = [{east}, -100, 24], heading = 60, length = 400 }}");
        assert_clear(&site(&format!("{LINE}, {viaduct}"), "", |at| (at.x - 10.0).clamp(0.0, 8.0) * 2.0));
    }
}

#[test]
fn a_line_that_lies_on_a_steep_hillside_needs_no_bridge() {
    let site = site("{ at = [0, -200, -49.4], length = 400, grade = 25 }", "", |at| at.y / 4.0);
    assert_eq!(site.tally(Class::Bridge).count, 0);
}
