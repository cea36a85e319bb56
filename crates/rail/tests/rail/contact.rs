use super::*;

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
fn a_buffer_stop_holds_at_walking_pace() {
    for wagon in [WAGON, SPRUNG] {
        let mut simulation =
            start(siding(100.0), &[train(&[ENGINE, wagon.clone()], 95.0).at(1.0).driven(0.1, 0.0)]);
        simulation.run(30.0);
        assert_near(positions(&simulation)[0].x, 92.0, 1e-6);
        assert_near(simulation.speed(A), 0.0, 1e-6);
        // A sprung wagon rebounds, and draws the engine off the stop for a moment.
        let events = event_names(&mut simulation);
        assert_eq!(events, ["buffer-stop"].repeat(if wagon == WAGON { 1 } else { events.len().max(1) }));
    }
}

#[test]
fn points_thrown_ahead_of_the_leading_wheels_take_the_whole_train() {
    // Its buffers are a metre past the toe, and its wheels a metre short.
    let mut simulation = start(junction(0), &[train(&[WAGON; 3], 191.0).at(10.0)]);
    simulation.run(1.0);
    assert_eq!(simulation.throw(POINTS), Ok(1));
    simulation.run(10.0);
    assert!(positions(&simulation).iter().all(|at| at.y < -5.0));
    assert_eq!(event_names(&mut simulation), [""; 0]);
}

#[test]
fn points_thrown_and_put_back_under_a_standing_train_do_no_harm() {
    let mut simulation = start(junction(0), &[train(&[ENGINE, WAGON, WAGON], 15.0).on(1)]);
    simulation.set_timetable([
        (1.0, Order::Route(POINTS, 1)),
        (5.0, Order::Route(POINTS, 0)),
        (6.0, Order::Cruise(A, 5.0)),
    ]);
    simulation.run(30.0);
    assert!(positions(&simulation).iter().all(|at| at.x > 240.0 && at.y.abs() < 1e-9));
    assert_eq!(event_names(&mut simulation), [""; 0]);
}

#[test]
fn a_slip_leads_across_or_round_as_it_is_set() {
    for (kind, setting, from, heading) in [
        (PieceKind::Crossing, 0, End::START, 90.0),
        (PieceKind::Crossing, 0, End::CROSS_END, 280.0),
        (PieceKind::SingleSlip, 1, End::START, 100.0),
        (PieceKind::SingleSlip, 1, End::CROSS_END, 270.0),
        (PieceKind::SingleSlip, 1, End::END, 270.0),
        (PieceKind::DoubleSlip, 0, End::CROSS_START, 100.0),
        (PieceKind::DoubleSlip, 1, End::CROSS_START, 90.0),
        (PieceKind::DoubleSlip, 1, End::END, 280.0),
    ] {
        let pieces =
            with_roads(Piece::crossing("", kind, eastwards(0.0, 0.0), 25.0, 10.0, 0.0).set_for(setting));
        let mut simulation = start(pieces, &[train(&[WAGON; 3], 10.0).on(1 + from.0).turned().at(8.0)]);
        simulation.run(12.0);
        for vehicle in simulation.vehicles() {
            assert_near(
                Pose::along(DVec3::ZERO, vehicle.pose(1.0).rotation * DVec3::X).heading(),
                heading,
                1e-6,
            );
        }
        assert_eq!(derailed(&simulation), [false; 3]);
    }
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
fn a_reversing_loop_sends_a_train_back_facing_the_other_way() {
    let pieces = reversing_loop();
    let round: f64 = pieces[1..].iter().flat_map(Piece::routes).map(Route::length).sum();
    let mut simulation = Setting::frictionless().start(pieces, &[train(&[WAGON; 3], 100.0).at(10.0)]);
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
    let mut simulation = Setting::frictionless().start(ring(), &[train(&stock, 50.0).driven(1.0, 0.0)]);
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
    ] {
        assert!(matches!(place(&pair), Some(PlaceError::Overlaps { .. })), "{pair:?}");
    }
    // The two roads are 2.8 m apart some 9 m beyond the turnout.
    for (offset, count) in [(12.0, 1), (21.0, 0)] {
        let mut side_by_side = start(junction(0), &[2, 3].map(|road| train(&[WAGON], offset).on(road)));
        assert_eq!(side_by_side.overlaps(0.01).len(), count);
    }
}

#[test]
fn standing_trains_report_the_same_forces_after_a_reload_however_fast_another_runs() {
    let mut pieces = line(500.0, 0.02);
    pieces.push(Piece::straight("", eastwards(0.0, 50.0), 5000.0, 0.0));
    let braked =
        |offset| train(&[WAGON, Stock { brake_force: 0.0, ..WAGON }, WAGON], offset).driven(0.0, 1.0);
    let trains =
        [braked(100.0), braked(102.5).turned(), train(&[ENGINE], 20.0).on(1).at(30.0).driven(1.0, 0.0)];
    let mut simulation = start(pieces, &trains);
    simulation.run(30.0);
    let mut reloaded = Setting::default().reload(&simulation, &trains);
    [&mut simulation, &mut reloaded].into_iter().for_each(|simulation| simulation.run(1.0));
    assert_eq!(simulation.state(), reloaded.state());
}

#[test]
fn a_row_of_wagons_that_all_ask_to_couple_at_once_is_joined_in_pairs() {
    let trains: Vec<_> = (1..=40).map(|place| train(&[WAGON], f64::from(place) * 10.0)).collect();
    let mut simulation = start(line(500.0, 0.0), &trains);
    let before = positions(&simulation);
    simulation.set_timetable((0..40).map(|train| (0.0, Order::Couple(TrainId(train), true))));
    simulation.run(1.0);
    assert!(simulation.state().iter().all(|consist| consist.vehicles.len() == 2));
    assert!(positions(&simulation).iter().zip(before).all(|(now, then)| now.distance(then) < 1e-9));
}

#[test]
fn a_train_whose_buffers_have_just_reached_one_route_couples_to_a_wagon_on_the_other() {
    let on_branch =
        Placed { way: Way { piece: POINTS, route: 1, backwards: false }, ..train(&[WAGON; 2], 20.1) };
    let trains = [train(&[WAGON], 0.1).on(1), on_branch];
    let mut simulation = start(junction(0), &trains);
    simulation.order(Order::Couple(A, true)).unwrap();
    simulation.step();
    let [joined] = &simulation.state()[..] else { panic!("they did not couple") };
    assert_eq!(
        joined.path.iter().map(|way| (way.piece, way.route)).collect::<Vec<_>>(),
        [(PieceId(0), 0), (POINTS, 1)]
    );
}
