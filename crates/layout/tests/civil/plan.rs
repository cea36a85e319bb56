//! Where structures begin and end.

use super::*;

const POND: &str =
    "water = [{ level = -1, depth = 3, outline = [[-30, -90], [30, -90], [30, 90], [-30, 90]] }]";

#[test]
fn a_bridge_begins_where_the_bank_would_be_eight_metres_high() {
    let site = site(LINE, "", vee(-30.0));
    assert_reaches(site.extent(Class::Bridge, 0.0, 0.6), (30.0 - 8.0) * 5.0);
    assert_eq!(site.tally(Class::Bridge), Tally { count: 1, length: 220.0 });
}

#[test]
fn a_tunnel_begins_where_the_cutting_would_be_twelve_metres_deep() {
    let site = site(LINE, "", vee(40.0));
    assert_reaches(site.extent(Class::Tunnel, 0.0, 0.6), (40.0 - 12.0) * 5.0);
    assert_eq!(site.tally(Class::Tunnel), Tally { count: 1, length: 280.0 });
}

#[test]
fn joints_turnouts_and_the_way_that_pieces_face_make_no_difference() {
    let track = "{ id = 'a', at = [-400, 0, 0.6], heading = 90, length = 380 },
        { id = 'b', kind = 'turnout', after = 'a.end' }, { after = 'b.branch', length = 6 },
        { id = 'c', at = [400, 0, 0.6], heading = 270, length = 360 },
        { kind = 'link', from = 'b.end', to = 'c.end' }";
    for (middle, class, length) in [(-30.0, Class::Bridge, 220.0), (40.0, Class::Tunnel, 280.0)] {
        let tally = site(track, "", vee(middle)).tally(class);
        assert!(tally.count == 1 && (tally.length - length).abs() <= 3.0, "{tally:?}");
    }
}

#[test]
fn a_loop_has_one_bridge_across_the_place_where_it_closes() {
    let ring = "{ kind = 'arc', at = [0, 0, 0.6], heading = 90, radius = 200, angle = 360 }";
    let tally = site(ring, "", |at| if at.y > -200.0 { vee(-30.0)(at) } else { 0.0 }).tally(Class::Bridge);
    assert!(tally.count == 1 && (tally.length - 400.0 * (110.0_f64 / 200.0).asin()).abs() < 2.5, "{tally:?}");
}

#[test]
fn nothing_silly_is_built() {
    // Too deep for only 15 m, and too high for only 10 m.
    assert_eq!(site(LINE, "", vee(13.5)).tally(Class::Tunnel).count, 0);
    assert_eq!(site(LINE, "", vee(-9.0)).tally(Class::Bridge).count, 0);
    // Two of each, 20 m apart.
    for (middle, class) in [(-20.0, Class::Bridge), (24.0, Class::Tunnel)] {
        let twins = |at: DVec2| vee(middle)(at.abs() - 70.0);
        assert_eq!(site(LINE, "", twins).tally(class).count, 1);
    }
}

#[test]
fn tracks_side_by_side_share_a_structure_even_on_a_hillside() {
    let pair = format!("{LINE}, {{ at = [391, 4.5, 0.9], heading = 270, length = 777 }}");
    for (middle, class) in [(-30.0, Class::Bridge), (40.0, Class::Tunnel)] {
        let site = site(&pair, "", |at| vee(middle)(at + DVec2::X * at.y));
        let [near, far] = [site.extent(class, 0.0, 0.6), site.extent(class, 4.5, 0.9)];
        assert_eq!(site.tally(class).count, 1);
        assert!((near[0] - far[0]).abs() < 2.1 && (near[1] - far[1]).abs() < 2.1, "{near:?} {far:?}");
    }
}

#[test]
fn track_at_the_height_of_the_ground_bridges_a_pond_and_keeps_its_bank_out_of_it() {
    for up in [0.0, 0.5] {
        let site = site(&format!("{{ at = [-400, 0, {up}], heading = 90, length = 800 }}"), POND, |_| 0.0);
        let toe_at_shore = 30.0 + 3.6 + 1.5 * (up + 0.4);
        let spare = site.extent(Class::Bridge, 0.0, up).map(|end| end.abs() - toe_at_shore);
        assert!(spare.iter().all(|spare| (0.0..4.0).contains(spare)), "{spare:?}");
        assert!((site.height(0.0, 0.0) + 4.0).abs() < 1e-6 && site.height(29.5, 0.0) < -1.0);
        assert!(site.codes().is_empty());
    }
}

#[test]
fn track_under_water_is_warned_of_unless_it_is_in_a_tunnel() {
    let at =
        |up: f64| site(&format!("{{ at = [-100, 0, {up}], heading = 90, length = 200 }}"), POND, |_| 0.0);
    assert_eq!(at(-2.0).codes(), ["under-water"]);
    assert!(at(-30.0).codes().is_empty());
}

#[test]
fn a_flyover_is_longer_the_more_it_is_skewed() {
    for degrees in [90.0_f64, 30.0, 12.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let (from, heading) = ([-300.0 * cos, -300.0 * sin], 90.0 - degrees);
        let track = format!(
            "{{ at = [-400, 0, 6], heading = 90, length = 800 }},
            {{ at = [{}, {}, 0], heading = {heading}, length = 600 }}",
            from[0], from[1]
        );
        let site = site(&track, "", |_| 0.0);
        // The toe of a bank 6 m high is 9 m out, and each formation has its own width.
        assert_reaches(site.extent(Class::Bridge, 0.0, 6.0), 16.0 / sin);
        for along in (-100..100).map(f64::from) {
            assert!((site.height(along * cos - 3.0 * sin, along * sin + 3.0 * cos) + 0.6).abs() < 1e-6);
        }
    }
}

#[test]
fn track_over_a_tunnel_needs_no_bridge() {
    let site = site(&format!("{LINE}, {{ at = [0, -100, 39], length = 200 }}"), "", vee(40.0));
    assert_eq!([Class::Bridge, Class::Tunnel].map(|class| site.tally(class).count), [0, 1]);
    assert!(site.codes().is_empty());
}

#[test]
fn a_heap_of_three_hundred_coils_still_gets_bridges() {
    let coil =
        |up: i32| format!("{{ kind = 'arc', at = [0, 0, {}], radius = 30, angle = 360 }}", 10 + up % 7);
    let site = site(&(0..300).map(coil).collect::<Vec<_>>().join(","), "", |_| 0.0);
    assert!(site.tally(Class::Bridge).count > 0);
}
