//! Faults that users reported in other train simulators, each under the tracker that has it. Those that
//! concern a saved file alone are in the layout crate's tests.

use super::{
    turntable::{TABLE, depot, heading, turn},
    *,
};

/// Libre-TrainSim 289.
#[test]
fn a_train_does_not_drive_through_one_at_a_platform() {
    for (speed, event, derails) in
        [(1.0, "buffered", false), (8.0, "collision", false), (25.0, "collision", true)]
    {
        let trains = [train(&[WAGON; 3], 465.0).at(speed), train(&[WAGON; 3], 500.0).driven(0.0, 1.0)];
        let mut simulation = start(line(1000.0, 0.0), &trains);
        run_soundly(&mut simulation, 40.0);
        assert!(positions(&simulation)[0].x < positions(&simulation)[5].x);
        assert_eq!((event_names(&mut simulation)[0], derailed(&simulation)[0]), (event, derails));
    }
}

/// advtrains 77, and Porters-of-Railways/Railway-1.21.1 315.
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

/// OpenTTD 2367 and 6353.
#[test]
fn a_long_train_collides_with_its_own_tail() {
    let mut on_an_eight = start(figure_of_eight(0.0), &[train(&[WAGON; 40], 30.0).on(2).at(8.0)]);
    let mut in_a_loop = start(reversing_loop(), &[train(&[WAGON; 115], 100.0).on(3).turned().at(12.0)]);
    for simulation in [&mut on_an_eight, &mut in_a_loop] {
        run_soundly(simulation, 12.0);
        assert!(derailed(simulation)[0]);
        assert_eq!(event_names(simulation)[0], "collision");
    }
}

/// OpenTTD 960.
#[test]
fn a_train_on_a_bridge_does_not_hit_one_below_or_its_own_tail() {
    let mut over_another =
        start(bare_crossing(0.0, 5.5), &[0, 1].map(|piece| train(&[WAGON; 4], 950.0).on(piece).at(20.0)));
    let mut over_itself =
        Setting::frictionless().start(figure_of_eight(5.5), &[train(&[WAGON; 40], 30.0).on(2).at(10.0)]);
    let mut pieces = vec![Piece::arc("", eastwards(0.0, 0.0), 50.0, 360.0, 0.02)];
    pieces.extend([Piece::arc("", far_end(&pieces[0]), 50.0, 360.0, 0.02)]);
    let mut on_a_helix = start(pieces, &[train(&[WAGON; 45], 150.0).on(1).at(5.0)]);
    for simulation in [&mut over_another, &mut over_itself, &mut on_a_helix] {
        simulation.run(30.0);
        assert_eq!(event_names(simulation), [""; 0]);
    }
}

/// OpenBVE 1298 and 1258.
#[test]
fn vehicles_with_no_slack_neither_drift_nor_ring() {
    let stock = [ENGINE, Stock { length: 7.3, ..WAGON }, WAGON, Stock { mass: 900.0, ..WAGON }];
    let trains = [train(&stock, 90.0).driven(0.3, 0.0)];
    let mut simulation = start(figure_of_eight(5.5), &trains);
    simulation.order(Order::Cruise(A, 10.0)).unwrap();
    simulation.run(3000.0);
    let mut simulation = Setting::default().reload(&simulation, &trains);
    for _ in 0..100 {
        simulation.step();
        let cars = &simulation.state()[0].vehicles;
        for (pair, spacing) in cars.windows(2).zip([11.65, 8.65, 10.0]) {
            assert_near(pair[0].at - pair[1].at, spacing, 1e-6);
            assert_near(pair[0].speed, pair[1].speed, 1e-9);
        }
    }
}

/// OpenBVE 1112.
#[test]
fn a_train_can_be_parted_and_joined_in_any_sequence() {
    let mut simulation =
        start(line(5000.0, 0.0), &[train(&[ENGINE, WAGON, WAGON, WAGON, WAGON], 100.0).at(3.0)]);
    for index in [1, 1, 3, 0, 2, 1, 1, 0, 3, 3] {
        simulation.order(Order::Uncouple(VehicleId { train: A, index })).unwrap();
        simulation.run(1.0);
        assert_eq!(simulation.state().len(), 2);
        simulation.order(Order::Couple(A, true)).unwrap();
        simulation.run(1.0);
        let [consist] = &simulation.state()[..] else { panic!("it is still in parts") };
        let order: Vec<_> = consist.vehicles.iter().map(|vehicle| vehicle.id.index).collect();
        assert!(order == [0, 1, 2, 3, 4] || order == [4, 3, 2, 1, 0]);
        assert!(simulation.vehicles().all(|vehicle| (vehicle.speed() - 3.0).abs() < 1e-9));
    }
}

/// OpenBVE 933 and 936.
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
    assert!(matches!(simulation.order(behind(2)), Err(Refusal::NothingBehind(_))));
    assert!(matches!(simulation.order(behind(3)), Err(Refusal::NoSuchVehicle(_))));
}

/// Layers-of-Railways/Railway 515.
#[test]
fn points_thrown_under_a_train_derail_the_vehicle_that_reaches_them_and_fling_nothing() {
    for speed in [0.5, 10.0] {
        let mut simulation = start(junction(0), &[train(&[WAGON; 4], 15.0).on(1).at(speed)]);
        simulation.throw(POINTS).unwrap();
        run_soundly(&mut simulation, 40.0);
        assert_eq!(causes(&mut simulation)[0], Cause::Points(POINTS));
        assert_eq!(derailed(&simulation)[..2], [false, true]);
        assert_eq!(kinetic_energy(&simulation), 0.0);
    }
}

/// Immersive Railroading 638 and 1481.
#[test]
fn bogies_keep_to_their_own_line_however_near_another_is() {
    let mut pieces = with_roads(Piece::turnout("", eastwards(0.0, 0.0), Hand::Left, 20.0, 0.0));
    pieces.push(Piece::straight("", eastwards(-200.0, -0.05), 400.0, 0.0));
    let mut simulation = start(
        pieces,
        &[train(&[const { Stock { length: 24.0, wheelbase: 18.0, ..WAGON } }; 2], 5.0)
            .on(1)
            .turned()
            .at(10.0)],
    );
    for _ in 0..1000 {
        simulation.step();
        assert!(
            simulation
                .vehicles()
                .flat_map(|vehicle| vehicle.pose(1.0).bogies)
                .all(|(at, _)| at.y.abs() < 1e-9)
        );
    }
}

/// rr-mapenhancer-fix 3.
#[test]
fn a_turntable_refuses_to_move_while_a_vehicle_spans_its_edge() {
    for (stock, offset) in [(vec![ENGINE], 15.9), (vec![ENGINE], 0.1), (vec![ENGINE, WAGON], 20.0)] {
        let mut simulation = start(depot(), &[train(&stock, offset)]);
        assert_eq!(simulation.order(turn(2)), Err(Refusal::Fouled(TABLE)));
    }
    // One that rolls over the edge while it turns stops it.
    let mut simulation = start(depot(), &[train(&[ENGINE], 19.5).at(1.0)]);
    simulation.set_timetable([(0.0, turn(2)), (2.0, Order::Brake(A, 1.0))]);
    simulation.run(60.0);
    assert!((5.0..30.0).contains(&simulation.track().piece(TABLE).deck().unwrap().angle));
}

/// Immersive Railroading 1331, and Open Rails 1053 and 35.
#[test]
fn after_half_a_turn_an_engine_and_its_bogies_leave_facing_the_other_way() {
    let mut simulation = start(depot(), &[train(&[ENGINE], 19.5)]);
    simulation.set_timetable([(0.0, turn(0)), (40.0, Order::Throttle(A, 0.2))]);
    for _ in 0..35 {
        simulation.run(1.0);
        let (pose, deck) = (simulation.lead(A).pose(1.0), simulation.track().piece(TABLE).deck().unwrap());
        for rotation in [pose.rotation, pose.bogies[0].1, pose.bogies[1].1] {
            assert_near(heading(rotation), (90.0 + deck.angle).rem_euclid(360.0), 1e-6);
        }
    }
    simulation.run(25.0);
    assert!(simulation.speed(A) > 4.0 && positions(&simulation)[0].x < -40.0);
    assert_near(heading(simulation.lead(A).pose(1.0).rotation), 270.0, 1e-6);
}

/// OpenTTD 1557.
#[test]
fn reversing_twice_or_reloading_moves_no_wagon() {
    let stock = [ENGINE, Stock { length: 7.3, ..WAGON }, Stock { length: 19.04, ..WAGON }];
    let trains = [train(&stock, 10.0).on(1), train(&[WAGON], 10.0 - 42.34 + 100.0)];
    let mut simulation = start(figure_of_eight(0.0), &trains);
    let before = positions(&simulation);
    assert_eq!(positions(&Setting::default().reload(&simulation, &trains)), before);
    // Coupling at the rear makes that the front, and coupling again from the other part turns it back.
    for (train, parted) in [
        (A, VehicleId { train: A, index: 0 }),
        (A, VehicleId { train: A, index: 2 }),
        (B, VehicleId { train: A, index: 1 }),
    ] {
        simulation.order(Order::Couple(train, true)).unwrap();
        simulation.step();
        assert_eq!(simulation.state().len(), 1);
        simulation.order(Order::Uncouple(parted)).unwrap();
    }
    assert!(positions(&simulation).iter().zip(before).all(|(now, then)| now.distance(then) < 1e-9));
}

/// Obenseuer 3127, 3178 and 3675.
#[test]
fn a_reloaded_train_keeps_its_route_through_points_and_its_parted_coupling() {
    let trains = [train(&[ENGINE, WAGON, WAGON, WAGON], 190.0).at(5.0)];
    let mut simulation = start(junction(1), &trains);
    simulation.set_timetable([
        (12.0, Order::Route(POINTS, 0)),
        (12.0, Order::Uncouple(VehicleId { train: A, index: 1 })),
    ]);
    simulation.run(12.5);
    let mut reloaded = Setting::default().reload(&simulation, &trains);
    assert!(
        reloaded.is_occupied(POINTS)
            && reloaded.vehicles().zip(simulation.vehicles()).all(|(a, b)| a.pose(1.0) == b.pose(1.0))
    );
    reloaded.order(Order::Throttle(A, 1.0)).unwrap();
    reloaded.run(10.0);
    let at = positions(&reloaded);
    assert!(at[1].distance(at[2]) > 30.0 && at[3].y < -3.0);
}

/// XTrackCAD's change log: trains on double-track pieces. Its other two reports are tested with the layout.
#[test]
fn one_piece_carries_trains_on_independent_routes() {
    let slip = Piece::crossing("", PieceKind::DoubleSlip, eastwards(0.0, 0.0), 200.0, 20.0, 0.0).set_for(1);
    let trains = [End::START, End::END].map(|end| train(&[WAGON; 3], 5.0).on(1 + end.0).turned().at(10.0));
    let mut simulation = start(with_roads(slip), &trains);
    simulation.run(25.0);
    assert_eq!(event_names(&mut simulation), [""; 0]);
    assert_eq!(
        [A, B].map(|train| heading(simulation.lead(train).pose(1.0).rotation).round()),
        [110.0, 290.0]
    );
}
