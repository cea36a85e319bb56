//! Curves through waypoints, sections and gauges.

use std::f64::consts::PI;

use super::*;

fn waypoint(east: f64, north: f64, heading: f64) -> Waypoint {
    Waypoint::new(DVec2::new(east, north), heading)
}

fn high(height: f64, waypoint: Waypoint) -> Waypoint {
    Waypoint { height: Some(height), ..waypoint }
}

/// Ends that are named for their places, and routes between them with a setting for each list of routes.
fn section(ends: &[Waypoint], routes: &[[usize; 2]], settings: &[&[usize]]) -> Section {
    let route =
        |&[from, to]: &[usize; 2]| SectionRoute { from: End(from), through: vec![], to: Some(End(to)) };
    let setting = |(index, routes): (usize, &&[usize])| {
        tidewater_rail::Setting::new(index.to_string(), routes.iter().copied())
    };
    Section {
        ends: (0..).zip(ends).map(|(index, &place)| SectionEnd { name: format!("{index}"), place }).collect(),
        routes: routes.iter().map(route).collect(),
        settings: settings.iter().enumerate().map(setting).collect(),
    }
}

fn scissors() -> Section {
    let ends = [(0.0, 0.0, 180.0), (0.0, 40.0, 0.0), (4.5, 0.0, 180.0), (4.5, 40.0, 0.0)];
    let ends = ends.map(|(east, north, heading)| waypoint(east, north, heading));
    section(&ends, &[[0, 1], [2, 3], [0, 3], [1, 2]], &[&[0, 1], &[2, 3]])
}

/// Thirty-six roads round a pit of 15 m radius.
fn turntable() -> Section {
    let road = |step: usize| {
        let heading = 180.0 + 10.0 * step as f64;
        Waypoint::new(Pose::from_heading(DVec3::ZERO, heading).ahead() * 15.0, heading)
    };
    let routes = Vec::from_iter((0..18).map(|road| [road, road + 18]));
    let settings = Vec::from_iter(routes.iter().map(|route| &route[..1]));
    section(&Vec::from_iter((0..36).map(road)), &routes, &settings)
}

#[test]
fn straights_and_arcs_come_out_exactly_from_rounded_waypoints() {
    // 30 m of straight, then 50° and 250° more at a radius of 40 m.
    let on_arc = |degrees: f64| {
        let at = DVec2::new(40.0, 30.0) + DVec2::from_angle(PI - degrees.to_radians()) * 40.0;
        Waypoint::new((at * 1e3).round() / 1e3, degrees)
    };
    let through = [waypoint(0.0, 0.0, 0.0), on_arc(0.0), on_arc(50.0), on_arc(300.0)];
    let curve = Piece::curve("", eastwards(5.0, 7.0), &through, 0.0).unwrap();
    let route = &curve.routes()[0];
    assert_near(route.length(), 30.0 + 40.0 * 300_f64.to_radians(), 0.005);
    assert_eq!((route.tangent_points().count(), route.pose(15.0).curvature), (3, 0.0));
    assert_near(route.min_radius().unwrap(), 40.0, 0.002);
    assert_near(far_end(&curve).heading(), 30.0, 1e-9);
    assert_near(route.pose(100.0).position.distance(DVec3::new(35.0, -33.0, 0.0)), 40.0, 0.002);
}

#[test]
fn a_sidestep_is_two_equal_arcs_and_a_parabola_is_followed_to_two_millimetres() {
    let step =
        Piece::curve("", eastwards(0.0, 0.0), &[waypoint(0.0, 0.0, 0.0), waypoint(4.0, 40.0, 0.0)], 0.0);
    assert_near(
        step.unwrap().routes()[0].min_radius().unwrap(),
        (40.0 * 40.0 + 4.0 * 4.0) / (4.0 * 4.0),
        1e-9,
    );

    let on_parabola = |x: f64| waypoint(x, x * x / 200.0, 90.0 - (x / 100.0).atan().to_degrees());
    let through = Vec::from_iter((0..=10).map(|step| on_parabola(10.0 * f64::from(step))));
    let curve = Piece::curve("", eastwards(0.0, 0.0), &through, 0.0).unwrap();
    let route = &curve.routes()[0];
    assert_near(route.length(), 50.0 * (2_f64.sqrt() + 1_f64.asinh()), 1e-3);
    for at in (0..114).map(|s| route.pose(s.into()).position) {
        assert_near(at.y, at.x * at.x / 200.0, 2e-3);
    }
}

#[test]
fn heights_are_met_without_overshoot_or_kink_along_a_chain_of_short_pieces() {
    let heights = [0.0, 0.0, 0.1, 0.5, 0.5, 0.4];
    let through = Vec::from_iter(
        (0..).zip(heights).map(|(step, up)| high(up, waypoint(0.0, 5.0 * f64::from(step), 0.0))),
    );
    let mut pieces = vec![Piece::curve("", eastwards(0.0, 0.0), &through, 0.0).unwrap()];
    for (step, height) in (0..).zip(heights) {
        assert_near(pieces[0].routes()[0].pose(5.0 * f64::from(step)).position.z, height, 1e-12);
    }
    assert!((0..250).all(|step| {
        (-1e-12..0.5 + 1e-12).contains(&pieces[0].routes()[0].pose(f64::from(step) / 10.0).position.z)
    }));

    let short = [waypoint(0.0, 0.0, 0.0), waypoint(0.05, 2.0, 2.864)];
    for slope in [0.03, -0.01, 0.05] {
        pieces.push(Piece::curve("", far_end(&pieces[pieces.len() - 1]), &short, slope).unwrap().canted(0.0));
    }
    pieces.push(Piece::section("", far_end(&pieces[3]), &scissors(), 0.02).unwrap());
    let track = Track::new(pieces);
    for index in 0..4 {
        let [before, after] = [index, index + 1].map(|index| &track.piece(PieceId(index)).routes()[0]);
        let (leaving, entering) = (before.pose(before.length()), after.pose(0.0));
        assert!(leaving.position.distance(entering.position) < 1e-9 && leaving.cant == 0.0);
        assert_near(leaving.slope(), entering.slope(), 1e-9);
    }
}

#[test]
fn a_section_lies_in_the_plane_of_its_ends() {
    let mut shape = scissors();
    let up = |at: DVec2| 0.06 * at.y + 0.01 * at.x;
    shape.ends.iter_mut().for_each(|end| end.place = high(up(end.place.at), end.place));
    let piece = Piece::section("", Pose::from_heading(DVec3::ZERO, 0.0), &shape, 0.0).unwrap();
    for route in piece.routes() {
        for at in (0..40).map(|s| route.pose(s.into()).position) {
            assert_near(at.z, up(at.truncate()), 0.008);
        }
    }
}

#[test]
fn a_train_takes_the_route_that_is_set_from_every_end() {
    let exits = |shape: &Section, setting: usize, end: usize| {
        let piece = Piece::section("", eastwards(0.0, 0.0), shape, 0.0).unwrap().set_for(setting);
        let mut pieces = Vec::from_iter(piece.ends().map(|(_, end)| Piece::straight("", end, 100.0, 0.0)));
        pieces.push(piece);
        let mut simulation =
            Setting::frictionless().start(pieces, &[train(&[WAGON], 20.0).on(end).turned().at(8.0)]);
        simulation.run(11.0);
        assert_eq!(derailed(&simulation), [false]);
        let table = simulation.track().piece(PieceId(shape.ends.len()));
        (simulation.state()[0].path[0].piece.0, table.setting())
    };
    assert_eq!([0, 1, 2, 3].map(|end| exits(&scissors(), 0, end).0), [1, 0, 3, 2]);
    assert_eq!([0, 1, 2, 3].map(|end| exits(&scissors(), 1, end).0), [3, 2, 1, 0]);
    // A table that stands at another road comes round, as trailed points do.
    assert_eq!([exits(&turntable(), 7, 7), exits(&turntable(), 0, 31)], [(25, 7), (13, 13)]);
    let ends = [
        waypoint(0.0, 0.0, 180.0),
        waypoint(0.0, 20.0, 0.0),
        waypoint(-3.5, 20.0, -20.0),
        waypoint(3.5, 20.0, 20.0),
    ];
    let three_way = section(&ends, &[[0, 1], [0, 2], [3, 0]], &[&[0], &[1], &[2]]);
    assert_eq!([1, 2, 3].map(|end| exits(&three_way, 1, end)), [(0, 0), (0, 1), (0, 2)]);
}

#[test]
fn tables_are_told_from_points_by_their_shape() {
    let table =
        |shape: &Section| Piece::section("", eastwards(0.0, 0.0), shape, 0.0).unwrap().table().copied();
    let round = table(&turntable()).unwrap();
    assert!(
        round.is_round
            && round.centre.distance(DVec3::X * 15.0) < 1e-6
            && (13.0..15.0).contains(&round.half_size.x)
    );
    let road = |end: u32| {
        waypoint(f64::from(end / 2) * 5.0, f64::from(end % 2) * 30.0, f64::from(end % 2 + 1) * 180.0)
    };
    let roads = section(
        &Vec::from_iter((0..8).map(road)),
        &[[0, 1], [2, 3], [4, 5], [6, 7]],
        &[&[0], &[1], &[2], &[3]],
    );
    let sliding = table(&roads).unwrap();
    assert!(!sliding.is_round && sliding.centre.distance(DVec3::new(15.0, -7.5, 0.0)) < 1e-6);
    assert_eq!(table(&scissors()), None);
}

#[test]
fn a_dead_end_stops_a_slow_wagon_and_gives_way_to_a_fast_one() {
    let mut stub = section(&[waypoint(0.0, 0.0, 180.0)], &[], &[]);
    stub.routes.push(SectionRoute { from: End::START, through: vec![waypoint(0.0, 30.0, 0.0)], to: None });
    let pieces = || vec![Piece::section("", eastwards(0.0, 0.0), &stub, 0.0).unwrap()];
    assert_eq!(Track::new(pieces()).open_ends().count(), 1);
    let mut slow = start(pieces(), &[train(&[WAGON], 25.0).at(1.0)]);
    slow.run(7.0);
    assert_eq!(event_names(&mut slow), ["buffer-stop"]);
    assert_near(positions(&slow)[0].x, 25.0, 0.5);
    let mut fast = start(pieces(), &[train(&[WAGON], 25.0).at(15.0)]);
    fast.run(3.0);
    assert_eq!(causes(&mut fast), [Cause::BufferStop(PieceId(0))]);
}

#[test]
fn narrow_gauge_overturns_where_the_rigid_body_formula_says() {
    // v² = g R s / 2 h, with the rails' centres in proportion to the gauge.
    let limit = (GRAVITY * 60.0 * (1.5 * 0.762 / 1.435) / (2.0 * 1.8)).sqrt();
    for (share, overturns) in [(0.98, false), (1.02, true)] {
        let ring = Piece::arc("", eastwards(0.0, 0.0), 60.0, 360.0, 0.0).canted(0.0).gauged(0.762);
        let mut simulation =
            Setting::frictionless().start(vec![ring], &[train(&[WAGON], 50.0).at(share * limit)]);
        simulation.run(1.0);
        assert_eq!(derailed(&simulation), [overturns]);
    }
    // A typed cant is the height of one rail over the other, at any gauge.
    let track =
        Track::new(vec![Piece::arc("", eastwards(0.0, 0.0), 60.0, 300.0, 0.0).canted(0.05).gauged(0.762)]);
    let across = track.piece(PieceId(0)).routes()[0].pose(150.0).rotation() * DVec3::Y;
    assert_near(across.z * rail_centres(0.762), 0.05, 1e-9);
}
