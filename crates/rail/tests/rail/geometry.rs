use std::f64::consts::PI;

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn link(to: DVec3, heading: f64) -> Result<Piece, LinkError> {
    Piece::link("link", eastwards(0.0, 0.0), Pose::from_heading(to, heading).reversed(), LINK_RADIUS)
}

#[test]
fn an_arc_turns_right_for_a_positive_angle_and_climbs_along_its_length() {
    let end = far_end(&Piece::arc("bend", eastwards(0.0, 0.0), 200.0, 90.0, 0.01));
    assert_near(end.position.distance(DVec3::new(200.0, -200.0, PI)), 0.0, 1e-9);
    assert_near(end.heading(), 180.0, 1e-9);
    assert_near(end.slope(), 0.01, 1e-12);
    assert_near(end.curvature, -1.0 / 200.0, 1e-12);
}

#[test]
fn turnouts_have_the_dimensions_of_the_german_standard() {
    for (radius, branch_length) in [(190.0, 21.025 + 6.092), (300.0, 33.197)] {
        let turnout = Piece::turnout("points", eastwards(0.0, 0.0), Hand::Left, radius, 0.0);
        let branch = turnout.end(End::BRANCH).unwrap();
        assert_near(turnout.routes()[1].length(), branch_length, 0.001);
        assert_near(branch.heading(), 90.0 - 6.340, 0.001);
        assert!(branch.position.y > 1.8);
    }
}

#[test]
fn ends_join_within_a_centimetre_and_a_tenth_of_a_degree() {
    for (gap, kink, open) in
        [(0.0, 0.0, 2), (0.0099, 0.099, 2), (0.0101, 0.0, 4), (0.0, 0.101, 4), (0.0, 180.0, 4)]
    {
        for origin in [0.0, 0.013, -77.777] {
            let next = Pose::from_heading(DVec3::new(origin + 100.0, origin + gap, 0.0), 90.0 + kink);
            let pieces = [(eastwards(origin, origin), 100.0), (next, 50.0)]
                .map(|(start, length)| Piece::straight("", start, length, 0.0));
            assert_eq!(Track::new(pieces.to_vec()).open_ends().count(), open, "gap {gap}, kink {kink}");
        }
    }
}

#[test]
fn a_circle_joins_itself_and_a_buffer_stop_closes_an_end() {
    assert_eq!(
        Track::new(vec![Piece::arc("ring", eastwards(0.0, 0.0), 90.0, 360.0, 0.0)]).open_ends().count(),
        0
    );
    let mut pieces = line(100.0, 0.0);
    pieces.push(Piece::buffer_stop("stop", far_end(&pieces[0])));
    let open: Vec<_> = Track::new(pieces).open_ends().map(|(port, _)| port).collect();
    assert_eq!(open, [Port { piece: PieceId(0), end: End::START }]);
}

#[test]
fn a_link_takes_the_plain_shape_where_there_is_one() {
    for (to, heading, length, radius) in [
        (DVec3::new(150.0, 0.0, 0.0), 90.0, 150.0, None),
        (DVec3::new(200.0, 200.0, 0.0), 0.0, 100.0 * PI, Some(200.0)),
        (DVec3::new(260.0, -200.0, 0.0), 180.0, 60.0 + 100.0 * PI, Some(200.0)),
        (DVec3::new(0.0, 300.0, 0.0), 270.0, 150.0 * PI, Some(150.0)),
        (DVec3::new(160.0, 160.0, 0.0), 90.0, 80.0 * PI, Some(80.0)),
    ] {
        let piece = link(to, heading).unwrap();
        assert_near(piece.routes()[0].length(), length, 1e-3);
        assert_eq!(piece.routes()[0].min_radius().map(f64::round), radius, "to {to}");
    }
}

#[test]
fn a_link_says_why_it_does_not_fit() {
    // Reverse curves that shift a line by y within x have a radius of (x² + y²) / 4y.
    let Err(LinkError::TooTight { widest, .. }) = link(DVec3::new(100.0, 60.0, 0.0), 90.0) else { panic!() };
    assert_near(widest, 13_600.0 / 240.0, 1e-6);
    assert_eq!(link(DVec3::ZERO, 90.0), Err(LinkError::NoGap));
    assert_eq!(link(DVec3::new(-300.0, 0.0, 0.0), 90.0), Err(LinkError::NeedsLoop));
    // A cubic with level ends is half as steep again in the middle as on average.
    let Err(LinkError::TooSteep { slope }) = link(DVec3::new(100.0, 0.0, 20.0), 90.0) else { panic!() };
    assert_near(slope, 0.3, 1e-9);
}

#[test]
fn ends_that_are_all_but_in_line_get_a_link() {
    for sideways in [0.0, 1e-12, 1e-7, 9e-5, 2e-4, 1e-3, 0.02] {
        for kink in [0.0, 1e-12, 1e-6, -1e-4, 1e-3, -0.01] {
            for length in [5.0, 300.0, 20_000.0] {
                let to = DVec3::new(length, sideways, 0.0);
                assert_near(far_end(&link(to, 90.0 + kink).unwrap()).position.distance(to), 0.0, 1e-3);
            }
        }
    }
}

#[test]
fn a_body_lies_on_the_chord_between_its_riding_points() {
    let long = Stock { length: 20.0, wheelbase: 14.0, ..WAGON };
    let ring = vec![Piece::arc("ring", eastwards(0.0, -80.0), 80.0, -360.0, 0.0)];
    let mut simulation = start(ring, &[train(&[long], 5.0).at(10.0)]);
    for _ in 0..60 {
        simulation.run(1.0);
        let pose = simulation.lead(A).pose(0.3);
        assert_near(pose.position.length(), 80.0 * (7.0_f64 / 80.0).cos(), 1e-9);
        assert_near((pose.rotation * DVec3::Y).distance(-pose.position.normalize()), 0.0, 1e-9);
        assert_near(pose.riding_points[1].position.length(), 80.0, 1e-9);
        assert_near(pose.rolled, 10.0 * (simulation.time() - 0.7 * STEP), 1e-6);
    }
}

#[test]
fn drawing_goes_from_the_last_step_to_this_one() {
    let mut simulation =
        start(line(500.0, 0.02), &[train(&[ENGINE], 400.0).turned().at(3.0).driven(1.0, 0.0)]);
    let before = simulation.lead(A).pose(1.0);
    simulation.step();
    assert_near(simulation.lead(A).pose(0.0).position.distance(before.position), 0.0, 1e-9);
    let downhill_westwards = DVec3::new(-1.0, 0.0, -0.02).normalize();
    assert_near((before.rotation * DVec3::X).distance(downhill_westwards), 0.0, 1e-9);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    /// Any two ends that a gentle S or C joins get a link, which meets both and keeps to its radius.
    #[test]
    fn a_link_meets_both_ends(
        radius in 80.0..2000.0,
        turns in [-80.0..80.0, -80.0..80.0],
        between in 1.0..300.0,
        slopes in [-0.03..0.03, -0.03..0.03],
    ) {
        let before = Piece::straight("", Pose::from_heading(DVec3::new(30.0, -900.0, 4.0), 217.0), 10.0, slopes[0]);
        let first = Piece::arc("", far_end(&before), radius, turns[0], 0.0);
        let middle = Piece::straight("", far_end(&first), between, 0.02);
        let second = Piece::arc("", far_end(&middle), radius, turns[1], 0.0);
        let after = Piece::straight("", far_end(&second), 10.0, slopes[1]);

        let link = Piece::link("", far_end(&before), after.end(End::START).unwrap(), LINK_RADIUS).unwrap();
        prop_assert!(link.routes()[0].min_radius().is_none_or(|radius| radius > LINK_RADIUS - 1e-5));
        prop_assert!(far_end(&link).position.distance(after.start().position) < 1e-3);
        prop_assert!(far_end(&link).direction.distance(after.start().direction) < 1e-5);
        prop_assert!(link.start().direction.distance(far_end(&before).direction) < 1e-9);
        prop_assert_eq!(Track::new(vec![before, after, link]).open_ends().count(), 2);
    }
}
