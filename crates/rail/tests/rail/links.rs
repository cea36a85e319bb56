//! Links: their shapes, their transitions, and why they may not fit.

use std::f64::consts::PI;

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn link(to: DVec3, heading: f64) -> Result<Piece, LinkError> {
    curved_link([0.0; 2], to, heading, LINK_RADIUS)
}

/// A link from the origin eastwards, between neighbours of these curvatures. It must meet both.
#[track_caller]
fn curved_link(curvatures: [f64; 2], to: DVec3, heading: f64, least: f64) -> Result<Piece, LinkError> {
    let from = Pose { curvature: curvatures[0], ..eastwards(0.0, 0.0) };
    let to = Pose { curvature: curvatures[1], ..Pose::from_heading(to, heading) };
    let link = Piece::link("link", from, to.reversed(), least)?;
    assert_near(far_end(&link).position.distance(to.position), 0.0, 1e-4);
    assert_near(far_end(&link).direction.distance(to.direction), 0.0, 1e-6);
    assert!(link.routes()[0].min_radius().is_none_or(|radius| radius > least - 1e-5));
    Ok(link)
}

/// The greatest change of curvature in one metre, the neighbours' included.
fn sharpest(link: &Piece, [first, last]: [f64; 2]) -> f64 {
    let route = &link.routes()[0];
    let own = (0..=route.length().ceil() as u32).map(|s| route.pose(f64::from(s)).curvature);
    let all = Vec::from_iter([first].into_iter().chain(own).chain([last]));
    all.array_windows().map(|[a, b]| (a - b).abs()).fold(0.0, f64::max)
}

#[test]
fn a_curve_between_straights_is_the_textbook_one() {
    // A circle of 300 m with 40 m clothoids: its shift and its lead are the first terms of their series.
    let shift = 40.0_f64.powi(2) / (24.0 * 300.0) - 40.0_f64.powi(4) / (2688.0 * 300.0_f64.powi(3));
    let tangent = 300.0 + shift + 20.0 - 40.0_f64.powi(3) / (240.0 * 300.0_f64.powi(2));
    let piece = link(DVec3::new(tangent + 50.0, tangent, 0.0), 0.0).unwrap();
    let route = &piece.routes()[0];
    assert_near(route.min_radius().unwrap(), 300.0, 1e-4);
    assert_near(route.length(), 50.0 + 150.0 * PI + 40.0, 1e-4);
    for (s, share) in [(49.0, 0.0), (60.0, 0.25), (80.0, 0.75), (300.0, 1.0), (route.length(), 0.0)] {
        assert_near(route.pose(s).curvature, share / 300.0, 1e-8);
    }
}

#[test]
fn a_link_takes_a_plain_straight_or_its_neighbours_own_circle() {
    for curvatures in [[0.0; 2], [0.005, -0.01]] {
        let piece = curved_link(curvatures, DVec3::new(150.0, 0.0, 0.0), 90.0, LINK_RADIUS).unwrap();
        assert_eq!((piece.routes()[0].length(), piece.routes()[0].min_radius()), (150.0, None));
    }
    for degrees in [3.0, -90.0, 180.0, -300.0] {
        let arc = Piece::arc("", eastwards(0.0, 0.0), 200.0, degrees, 0.0);
        let end = far_end(&arc);
        let piece = curved_link([end.curvature; 2], end.position, end.heading(), LINK_RADIUS).unwrap();
        assert_near(piece.routes()[0].length(), arc.routes()[0].length(), 1e-9);
        assert_eq!(sharpest(&piece, [end.curvature; 2]), 0.0);
    }
}

#[test]
fn a_link_eases_from_one_neighbours_curvature_to_the_others() {
    for curvatures in [[0.005, 0.0], [0.0, 0.005], [-0.01, 0.002], [0.005, 0.005]] {
        let piece = curved_link(curvatures, DVec3::new(210.0, 200.0, 0.0), 0.0, LINK_RADIUS).unwrap();
        assert_near(piece.start().curvature, curvatures[0], 1e-12);
        assert_near(far_end(&piece).curvature, curvatures[1], 1e-12);
        assert!(sharpest(&piece, curvatures) < 0.02 / 40.0);
    }
}

#[test]
fn transitions_shorten_to_nothing_before_the_radius_gives_way() {
    // A quarter circle with transitions of L needs about L / 2 more room each way.
    for (room, transition) in [(0.0, 0.0), (5.0, 9.9), (10.0, 19.6)] {
        let piece = link(DVec3::new(80.0 + room, 80.0 + room, 0.0), 0.0).unwrap();
        assert_near(piece.routes()[0].min_radius().unwrap(), 80.0, 0.03);
        assert_near(piece.routes()[0].length(), 40.0 * PI + transition, 0.1);
    }
    assert_near(link(DVec3::new(160.0, 160.0, 0.0), 90.0).unwrap().routes()[0].length(), 80.0 * PI, 1e-3);
}

#[test]
fn a_link_says_why_it_does_not_fit_and_what_would() {
    // Reverse curves that shift a line by y within x have a radius of (x² + y²) / 4y.
    let Err(LinkError::TooTight { widest, .. }) = link(DVec3::new(100.0, 60.0, 0.0), 90.0) else { panic!() };
    assert_near(widest, 13_600.0 / 240.0, 1e-6);
    assert_eq!(link(DVec3::ZERO, 90.0), Err(LinkError::NoGap));
    assert_eq!(link(DVec3::new(-300.0, 0.0, 0.0), 90.0), Err(LinkError::NeedsLoop));
    // A cubic with level ends is half as steep again in the middle as on average.
    let Err(LinkError::TooSteep { slope, excess }) = link(DVec3::new(100.0, 0.0, 20.0), 90.0) else {
        panic!()
    };
    assert_near(slope, 0.3, 1e-9);
    assert_near(excess, 20.0 - 25.0 / 1.5, 1e-6);
}

#[test]
fn ends_that_are_all_but_in_line_get_a_link() {
    for sideways in [0.0, 1e-12, 1e-7, 4e-5, 9e-5, 2e-4, 1e-3, 0.02] {
        for kink in [0.0, 1e-12, 1e-6, 4e-5, -1e-4, 1e-3, -0.01] {
            for length in [5.0, 300.0, 20_000.0, 1e6] {
                for curvatures in [[0.0; 2], [0.005, -0.002]] {
                    curved_link(curvatures, DVec3::new(length, sideways, 0.0), 90.0 + kink, 80.0).unwrap();
                }
            }
        }
    }
}

#[test]
fn absurd_ends_cause_no_panic() {
    let odd = [0.0, 1e-300, 0.011, -7.0, 1e9, 1e300, f64::INFINITY, f64::NAN];
    for (east, north) in odd.into_iter().flat_map(|east| odd.map(|north| (east, north))) {
        for (curvature, least) in odd.into_iter().flat_map(|curvature| odd.map(|least| (curvature, least))) {
            let _ = Piece::link("", Pose { curvature, ..eastwards(0.0, 0.0) }, eastwards(east, north), least);
        }
    }
}

#[test]
fn a_link_follows_a_dragged_end_smoothly() {
    // Through a straight, from a C to an S, past the neighbours' circle, and out to the least radius.
    for (curvatures, [east, north, heading], step) in [
        ([0.0; 2], [300.0, -25.0, 90.0], [0.0, 0.1, 0.0]),
        ([0.005, 0.004], [300.0, -25.0, 90.0], [0.0, 0.1, 0.0]),
        ([0.0; 2], [300.0, 60.0, 90.0], [0.0, 0.0, -0.1]),
        ([0.005; 2], [175.0, 200.0, 0.0], [0.1, 0.0, 0.0]),
        ([0.0, 0.01], [175.0, 60.0, 90.0], [-0.094, 0.0, 0.0]),
        ([-0.005, 0.0], [130.0, 130.0, 0.0], [-0.1, -0.1, 0.0]),
    ] {
        let shapes = Vec::from_iter((0..=500).map(f64::from).map(|steps| {
            let to = DVec3::new(east + steps * step[0], north + steps * step[1], 0.0);
            let piece = curved_link(curvatures, to, heading + steps * step[2], LINK_RADIUS).unwrap();
            let route = &piece.routes()[0];
            [0.1, 0.3, 0.5, 0.7, 0.9].map(|share| route.pose(share * route.length()).position)
        }));
        let moves = shapes.array_windows().flat_map(|[a, b]| a.iter().zip(b).map(|(a, b)| a.distance(*b)));
        let most = moves.fold(0.0, f64::max);
        assert!(most < 0.5, "from {east}, {north} it jumps {most} m");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    /// Ends that two curves and a straight could join get a link, even with no radius to spare.
    #[test]
    fn what_fits_without_transitions_fits(
        radius in prop_oneof![Just(80.0), 80.0..120.0, 80.0..2000.0],
        turns in [-120.0..120.0, -120.0..120.0],
        between in prop_oneof![0.001..1.0, 1.0..300.0],
        curvatures in [-0.02..0.02, -0.02..0.02],
    ) {
        let first = Piece::arc("", eastwards(0.0, 0.0), radius, turns[0], 0.0);
        let middle = Piece::straight("", far_end(&first), between, 0.0);
        let end = far_end(&Piece::arc("", far_end(&middle), radius, turns[1], 0.0));
        prop_assert!(curved_link(curvatures, end.position, end.heading(), LINK_RADIUS).is_ok());
    }

    #[test]
    fn curvature_is_continuous_where_there_is_room(
        (east, north, heading) in (400.0..900.0, 30.0..300.0, 30.0..150.0),
        curvatures in [-0.01..0.01, -0.01..0.01],
    ) {
        let piece = curved_link(curvatures, DVec3::new(east, north, 5.0), heading, LINK_RADIUS).unwrap();
        prop_assert!(sharpest(&piece, curvatures) < 0.025 / 40.0);
    }

    #[test]
    fn any_ends_get_a_link_or_a_radius_that_fits(
        (east, north, heading) in (-400.0..400.0, -400.0..400.0, 0.0..360.0),
        curvatures in [-0.2..0.2, -0.02..0.02],
    ) {
        let link = |least| curved_link(curvatures, DVec3::new(east, north, 0.0), heading, least);
        if let Err(LinkError::TooTight { widest, .. }) = link(LINK_RADIUS) {
            prop_assert!(widest < LINK_RADIUS && link(widest * 0.999).is_ok());
        }
    }
}
