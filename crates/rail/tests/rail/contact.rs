use super::*;

/// An approach, a right-hand turnout, and 200 m of track beyond each of its routes.
fn junction(set: usize) -> Vec<Piece> {
    let mut pieces = line(200.0, 0.0);
    let points = Piece::turnout("points", far_end(&pieces[0]), Hand::Right, 190.0, 0.0).set_for(set);
    let roads = [End::END, End::BRANCH].map(|end| Piece::straight("", points.end(end).unwrap(), 200.0, 0.0));
    pieces.push(points);
    pieces.extend(roads);
    pieces
}

const POINTS: PieceId = PieceId(1);

#[test]
fn a_gentle_meeting_shares_momentum_and_does_not_couple() {
    let mut simulation = start(line(1000.0, 0.0), &[train(&[ENGINE], 100.0).at(1.5), train(&[WAGON], 120.0)]);
    simulation.run(20.0);
    assert_near(simulation.speed(A), 1.0, 1e-9);
    assert_near(simulation.speed(B), 1.0, 1e-9);
    assert_eq!(event_names(&mut simulation), ["buffered"]);
    simulation.order(Order::Brake(A, 1.0)).unwrap();
    simulation.run(20.0);
    assert_eq!(simulation.speed(A), 0.0);
    assert_near(simulation.speed(B), 1.0, 1e-9);
}

#[test]
fn nothing_passes_through_anything_at_300_km_an_hour_each() {
    let mut pieces = line(100.0, 0.0);
    for _ in 0..600 {
        pieces.push(Piece::straight("", far_end(&pieces[pieces.len() - 1]), 0.5, 0.0));
    }
    let trains = [train(&[WAGON; 3], 50.0).at(83.3), train(&[WAGON], 0.2).on(500).turned().at(83.3)];
    let mut simulation = start(pieces, &trains);
    for _ in 0..300 {
        simulation.step();
        let at = positions(&simulation);
        assert!(at[3].x - at[0].x > 10.0 - 1e-6);
    }
    assert_near(simulation.speed(A), 83.3 / 2.0, 1e-6);
    assert_eq!(event_names(&mut simulation), ["collision"]);
}

#[test]
fn trains_couple_by_any_pairing_of_ends_and_pull_as_one() {
    for (engine, towards) in [(train(&[ENGINE], 200.0), 1.0), (train(&[ENGINE], 184.0).turned(), -1.0)] {
        for wagons in [train(&[WAGON; 2], 225.0), train(&[WAGON; 2], 205.0).turned()] {
            let mut simulation = start(line(1000.0, 0.0), &[engine.clone().at(towards), wagons]);
            simulation.set_timetable([(0.0, Order::Couple(A, true)), (10.0, Order::Throttle(A, -towards))]);
            simulation.run(20.0);
            assert_eq!(event_names(&mut simulation), ["buffered", "coupled"]);
            assert_near(simulation.speed(A) * towards, 0.5 - 0.625 * 8.5, 0.01);
            let at = positions(&simulation);
            assert_near(at[1].x.min(at[2].x) - at[0].x, 13.0, 0.0011);
        }
    }
}

#[test]
fn what_is_uncoupled_no_longer_obeys_the_driver() {
    let mut simulation = start(line(1000.0, 0.0), &[train(&[ENGINE, WAGON, ENGINE], 100.0).at(5.0)]);
    let behind = |index| Order::Uncouple(VehicleId { train: A, index });
    simulation.set_timetable([(1.0, behind(1)), (1.0, Order::Throttle(A, 1.0)), (2.0, behind(1))]);
    simulation.run(11.0);
    let speeds: Vec<_> = simulation.vehicles().map(|vehicle| vehicle.speed()).collect();
    assert_near(speeds[1], 5.0 + 8.5 * 100.0 / 120.0, 0.01);
    assert_near(speeds[2], 5.0, 1e-9);
    assert_eq!(event_names(&mut simulation), ["uncoupled", "refused"]);
    assert!(matches!(simulation.order(behind(3)), Err(Refusal::NoSuchVehicle(_))));
}

#[test]
fn the_end_of_the_line_stops_a_train_with_one_event() {
    for (stop, speed, event) in
        [(true, 1.0, "buffer-stop"), (false, 1.0, "open-end"), (true, 30.0, "collision")]
    {
        let mut pieces = line(100.0, 0.0);
        pieces.extend(stop.then(|| Piece::buffer_stop("stop", far_end(&pieces[0]))));
        let mut simulation = start(pieces, &[train(&[ENGINE, WAGON], 95.0).at(speed).driven(0.1, 0.0)]);
        simulation.run(30.0);
        assert_near(positions(&simulation)[0].x, 92.0, 1e-6);
        assert_eq!(simulation.speed(A), 0.0);
        assert_eq!(event_names(&mut simulation), [event]);
    }
}

#[test]
fn points_are_locked_under_a_train_and_free_behind_it() {
    let mut simulation = start(junction(0), &[train(&[WAGON; 3], 190.0).at(10.0)]);
    assert_eq!(simulation.throw(POINTS), Ok(1));
    simulation.run(6.5);
    assert_eq!(simulation.throw(POINTS), Err(Refusal::Occupied(POINTS)));
    simulation.run(0.5);
    assert_eq!(simulation.throw(POINTS), Ok(0));
    simulation.run(5.0);
    assert!(positions(&simulation).iter().all(|at| at.y < -5.0));
}

#[test]
fn trailing_through_points_sets_them() {
    let mut simulation = start(junction(0), &[train(&[WAGON; 2], 20.0).on(3).turned().at(10.0)]);
    simulation.run(10.0);
    assert_eq!(event_names(&mut simulation), ["trailed"]);
    assert_eq!(simulation.track().piece(POINTS).setting(), 1);
    assert_near(positions(&simulation)[1].y, 0.0, 1e-9);
}

#[test]
fn of_two_trains_that_reach_a_junction_together_one_is_stopped() {
    let towards = |road| train(&[WAGON; 2], 20.0).on(road).turned().at(10.0);
    let mut simulation = start(junction(0), &[towards(2), towards(3)]);
    simulation.run(10.0);
    assert_eq!(event_names(&mut simulation), ["collision"]);
    assert_eq!([A, B].map(|train| simulation.speed(train).round()), [10.0, 0.0]);
}

pub fn reversing_loop() -> Vec<Piece> {
    let mut pieces = junction(0);
    let turn = Piece::arc("turn", far_end(&pieces[2]), 90.0, -60.0, 0.0);
    let round = Piece::arc("round", far_end(&turn), 100.0, 240.0, 0.0);
    let back = Piece::link("back", far_end(&round), far_end(&pieces[3]), 20.0).unwrap();
    pieces.extend([turn, round, back]);
    pieces
}

#[test]
fn a_reversing_loop_sends_a_train_back_facing_the_other_way() {
    let pieces = reversing_loop();
    let round: f64 = pieces[1..].iter().flat_map(Piece::routes).map(Route::length).sum();
    let mut simulation = start(pieces, &[train(&[WAGON; 3], 100.0).at(10.0)]);
    simulation.run((round + 200.0) / 10.0);
    let pose = simulation.lead(A).pose(1.0);
    assert_near(pose.position.distance(DVec3::new(105.0, 0.0, 0.0)), 0.0, 0.06);
    assert_near((pose.rotation * DVec3::X).x, -1.0, 1e-9);
    assert_eq!(event_names(&mut simulation), ["trailed"]);
}

#[test]
fn a_train_that_fills_its_circle_runs_without_entering_its_own_tail() {
    let radius = 200.2 / std::f64::consts::TAU;
    let wagon = Stock { slack: 0.1, resistance: [500.0, 0.0, 0.0], ..WAGON };
    let stock = [vec![Stock { length: 10.0, ..ENGINE }], vec![wagon; 19]].concat();
    let ring = || vec![Piece::arc("ring", eastwards(0.0, 0.0), radius, 360.0, 0.0)];
    let mut simulation = start(ring(), &[train(&stock, 50.0).driven(1.0, 0.0)]);
    simulation.run(100.0);
    let state = &simulation.state()[0].vehicles;
    assert!(state[0].at - state[19].at < 190.2 + 1e-6);
    assert_near(simulation.speed(A), (100_000.0 - 9500.0) / 840_000.0 * 100.0, 0.02);
    assert_eq!(try_start(ring(), &[train(&[WAGON; 21], 50.0)]).err(), Some(PlaceError::OverlapsItself));
}

#[test]
fn trains_are_not_placed_where_they_do_not_fit() {
    let place = |trains: &[Placed]| try_start(junction(0), trains).err();
    assert_eq!(place(&[train(&[WAGON; 3], 25.0)]), Some(PlaceError::DoesNotFit { length: 30.0, room: 25.0 }));
    assert_eq!(place(&[train(&[WAGON], 201.0)]), Some(PlaceError::OffPiece { length: 200.0 }));
    assert_eq!(place(&[train(&[WAGON], 50.0), train(&[WAGON], 60.0), train(&[WAGON], 30.0).turned()]), None);
    for pair in [
        [train(&[WAGON], 50.0), train(&[WAGON], 59.9)],
        [train(&[WAGON], 50.0), train(&[WAGON; 9], 10.0).turned()],
        [train(&[WAGON], 5.0).on(2), train(&[WAGON], 5.0).on(3)],
    ] {
        assert!(matches!(place(&pair), Some(PlaceError::Overlaps { .. })), "{pair:?}");
    }
}
