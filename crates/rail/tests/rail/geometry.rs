use std::f64::consts::PI;

use super::*;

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
fn a_body_lies_on_the_chord_between_its_riding_points() {
    let long = Stock { length: 20.0, wheelbase: 14.0, ..WAGON };
    let ring = vec![Piece::arc("ring", eastwards(0.0, -80.0), 80.0, -360.0, 0.0).canted(0.0)];
    let mut simulation = Setting::frictionless().start(ring, &[train(&[long], 5.0).at(10.0)]);
    for _ in 0..60 {
        simulation.run(1.0);
        let pose = simulation.lead(A).pose(0.3);
        assert_near(pose.position.length(), 80.0 * (7.0_f64 / 80.0).cos(), 1e-9);
        assert_near((pose.rotation * DVec3::Y).distance(-pose.position.normalize()), 0.0, 1e-9);
        assert_near(pose.bogies[1].0.length(), 80.0, 1e-9);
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
