//! A driver finds its way, keeps to limits and stops where it should.

use super::*;

#[test]
fn a_train_stops_at_its_mark_whatever_its_weight_and_the_grade() {
    for (vans, slope, brake_force) in
        [(1, 0.0, 15_000.0), (20, 0.0, 0.0), (12, -0.02, 15_000.0), (8, 0.015, 15_000.0)]
    {
        let stock = [vec![LOCO], vec![Stock { brake_force, ..VAN }; vans]].concat();
        let mut simulation =
            operated(line(4000.0, slope), &[train(&stock, 300.0).driven(0.0, 1.0)], sent_to(mark(0, 3000.0)));
        let mut fastest = 0.0_f64;
        while simulation.doing(A) != Some(Doing::Arrived { at: StopId(0) }) {
            run_safely(&mut simulation, 1.0);
            fastest = fastest.max(simulation.speed(A));
            assert!(simulation.time() < 600.0, "{:?}", simulation.explain(A));
        }
        assert_near(middle(&simulation, A).x, 3000.0, 3.0);
        assert!(fastest < 20.1 && fastest > 12.0, "{fastest} with {vans} vans");
    }
}

#[test]
fn a_train_takes_a_turnout_at_its_published_speed() {
    // The German 190-1:9 is good for 40 km/h.
    let mut pieces = line(2000.0, 0.0);
    pieces.push(Piece::turnout("points", far_end(&pieces[0]), Hand::Right, 190.0, 0.0));
    pieces.push(Piece::straight("", pieces[1].end(End::BRANCH).unwrap(), 2000.0, 0.0));
    let mut simulation = operated(pieces, &[train(&GOODS, 100.0)], sent_to(mark(2, 1900.0)));
    let mut fastest = [0.0_f64; 2];
    for _ in 0..3000 {
        run_safely(&mut simulation, 0.1);
        let is_on = usize::from(simulation.is_occupied(POINTS) && middle(&simulation, A).x < 2035.0);
        fastest[is_on] = fastest[is_on].max(simulation.speed(A));
    }
    assert_near(fastest[0], 20.0, 0.1);
    assert_near(fastest[1] * 3.6, 40.0, 1.0);
}

#[test]
fn a_train_sets_back_to_reach_a_trailing_siding() {
    let from_the_straight = train(&GOODS, 60.0).on(2).turned();
    let mut simulation = operated(junction(0), &[from_the_straight], sent_to(mark(3, 150.0)));
    assert_eq!(run_safely(&mut simulation, 200.0), [(0, 0)]);
    assert!(middle(&simulation, A).distance(mark(3, 150.0).pose(simulation.track()).position) < 3.0);

    let too_long = train(&[vec![LOCO], vec![VAN; 18]].concat(), 0.0).on(2).turned();
    let simulation = operated(junction(0), &[too_long], sent_to(mark(3, 150.0)));
    assert_eq!((why(&simulation, A), simulation.has_way(A, StopId(0))), (Some(Why::NoWay), false));
}

#[test]
fn a_round_goes_on_round_a_circuit_and_a_reversing_loop() {
    let operation = |stops: Vec<Stop>, trains| {
        let services = (0..trains).map(|train| (TrainId(train), round(0..stops.len(), 2.0))).collect();
        Operation { stops, services, ..Operation::default() }
    };
    let placed = [train(&GOODS, 100.0).on(1), train(&GOODS, 100.0).on(3)];
    let mut simulation = operated(figure_of_eight(0.0), &placed, operation(vec![stop(&[mark(1, 150.0)])], 2));
    let mut arrivals = Vec::new();
    for _ in 0..1200 {
        arrivals.extend(run_safely(&mut simulation, 1.0));
        assert!(simulation.speed(A).min(simulation.speed(B)) > -0.1);
    }
    assert!(
        [0, 1].iter().all(|&train| arrivals.iter().filter(|it| it.0 == train).count() >= 3),
        "{arrivals:?}"
    );

    let stops = vec![stop(&[mark(5, 200.0)]), stop(&[mark(0, 50.0)])];
    let mut simulation = operated(reversing_loop(), &[train(&GOODS, 100.0)], operation(stops, 1));
    assert_eq!(run_safely(&mut simulation, 900.0)[..4], [(0, 0), (0, 1), (0, 0), (0, 1)]);
}

#[test]
fn trains_that_can_never_pass_stand_and_say_so() {
    let stops = vec![stop(&[mark(0, 100.0)]), stop(&[mark(0, 1900.0)])];
    let services = vec![(A, round([1, 0], 0.0)), (B, round([0, 1], 0.0))];
    let placed = [train(&GOODS, 300.0), train(&GOODS, 1700.0).turned()];
    let mut simulation =
        operated(line(2000.0, 0.0), &placed, Operation { stops, services, ..Operation::default() });
    assert_eq!(run_safely(&mut simulation, 900.0), []);
    assert_eq!([A, B].map(|train| why(&simulation, train)), [Some(Why::Deadlock(B)), Some(Why::Deadlock(A))]);
}

#[test]
fn a_train_can_be_taken_over_and_handed_back() {
    let mut simulation = operated(line(3000.0, 0.0), &[train(&GOODS, 100.0)], sent_to(mark(0, 600.0)));
    run_safely(&mut simulation, 20.0);
    simulation.order(Order::Cruise(A, 15.0)).unwrap();
    assert_eq!(run_safely(&mut simulation, 70.0), []);
    assert!(middle(&simulation, A).x > 1000.0);
    simulation.order(Order::Drive(A, true)).unwrap();
    assert_eq!(run_safely(&mut simulation, 200.0), [(0, 0)]);
    assert_near(middle(&simulation, A).x, 600.0, 3.0);
    assert_eq!(
        start(line(100.0, 0.0), &[train(&GOODS, 90.0)]).order(Order::Drive(A, true)),
        Err(Refusal::NoService(A))
    );
}

#[test]
fn a_train_that_is_lapped_gets_its_turn() {
    // A short circuit that the other line crosses twice.
    let ring = Piece::arc("", eastwards(0.0, 0.0), 25.0, 360.0, 0.0);
    let across = Piece::straight("", eastwards(-300.0, -25.0), 600.0, 0.0);
    let stops = vec![stop(&[mark(0, 80.0)]), stop(&[mark(1, 560.0)]), stop(&[mark(1, 40.0)])];
    let services = vec![(A, round([0], 0.0)), (B, round([1, 2], 0.0))];
    let placed = [train(&[LOCO, VAN], 100.0), train(&GOODS, 100.0).on(1)];
    let mut simulation =
        operated(vec![ring, across], &placed, Operation { stops, services, ..Operation::default() });
    let arrivals = run_safely(&mut simulation, 1500.0);
    assert!(
        [(0, 0), (1, 1), (1, 2)].iter().all(|call| arrivals.iter().filter(|it| *it == call).count() > 1),
        "{arrivals:?}"
    );
}

#[test]
fn a_train_that_is_driven_from_its_destination_can_be_sent_back() {
    let mut simulation = operated(line(3000.0, 0.0), &[train(&GOODS, 100.0)], sent_to(mark(0, 300.0)));
    assert_eq!(run_safely(&mut simulation, 90.0), [(0, 0)]);
    simulation.order(Order::Throttle(A, 0.5)).unwrap();
    run_safely(&mut simulation, 30.0);
    assert_eq!(simulation.doing(A), Some(Doing::ByHand));
    simulation.order(Order::Drive(A, true)).unwrap();
    assert_eq!(run_safely(&mut simulation, 150.0), [(0, 0)]);
}

#[test]
fn a_train_starts_on_any_grade_that_it_can_climb() {
    for (per_cent, brake) in (1..=6).flat_map(|per_cent| [0.0, 1.0].map(|brake| (f64::from(per_cent), brake)))
    {
        let stops = vec![stop(&[mark(0, 250.0)]), stop(&[mark(0, 400.0)])];
        let services = vec![(A, Service { repeats: false, ..round([0, 1], 5.0) })];
        let standing = train(&GOODS, 100.0).driven(0.0, brake);
        let operation = Operation { stops, services, ..Operation::default() };
        let mut simulation = operated(line(500.0, per_cent / 100.0), &[standing], operation);
        assert_eq!(run_safely(&mut simulation, 200.0), [(0, 0), (0, 1)], "on {per_cent}%");
    }
}

#[test]
fn a_train_sets_back_at_the_mouth_of_a_line_that_another_is_on() {
    let mut operation = sent_to(mark(3, 150.0));
    operation.stops.extend([stop(&[mark(0, 30.0)]), stop(&[mark(2, 150.0)])]);
    operation.services.push((B, round([1, 2], 1000.0)));
    let placed = [train(&GOODS, 60.0).on(2).turned(), train(&GOODS, 50.0)];
    let mut simulation = operated(junction(0), &placed, operation);
    assert_eq!(run_safely(&mut simulation, 200.0), [(1, 1), (0, 0)]);
}

#[test]
fn a_train_sets_out_on_a_straight_of_a_thousand_kilometres() {
    let mut simulation = operated(line(1e6, 0.0), &[train(&GOODS, 100.0)], sent_to(mark(0, 2500.0)));
    assert_eq!(run_safely(&mut simulation, 250.0), [(0, 0)]);
    assert_near(middle(&simulation, A).x, 2500.0, 3.0);
}

#[test]
fn a_driver_who_has_been_taken_over_is_resumed_as_saved() {
    let mut simulation = operated(line(4000.0, 0.0), &[train(&GOODS, 300.0)], sent_to(mark(0, 3000.0)));
    simulation.order(Order::Drive(A, false)).unwrap();
    let mut saved = simulation.traffic_state();
    saved.drivers[0].rounds = [10.0, 20.0];
    simulation.resume_operation(simulation.operation(), &saved);
    assert_eq!(simulation.traffic_state(), saved);
}
