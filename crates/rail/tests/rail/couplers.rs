use super::*;

fn gaps(simulation: &Simulation) -> impl Iterator<Item = f64> + use<> {
    let at: Vec<_> = simulation.state()[0].vehicles.iter().map(|vehicle| vehicle.at).collect();
    (1..at.len()).map(move |index| at[index - 1] - at[index] - 10.0)
}

#[test]
fn a_thousand_wagons_start_one_by_one_and_do_not_stretch() {
    let wagon = Stock { mass: 2000.0, slack: 0.025, resistance: [10.0, 0.0, 0.0], ..WAGON };
    let stock = [vec![Stock { slack: 0.025, ..ENGINE }], vec![wagon; 1000]].concat();
    let mut simulation = start(line(20_000.0, 0.0), &[train(&stock, 11_000.0).driven(1.0, 0.0)]);
    simulation.run(5.0);
    let moving = simulation.vehicles().filter(|vehicle| vehicle.speed() > 0.0).count();
    assert!((50..500).contains(&moving), "{moving} are moving");
    simulation.run(45.0);
    for pair in positions(&simulation)[1..].windows(2) {
        assert_near(pair[0].x - pair[1].x, 10.05, 1e-6);
    }
}

#[test]
fn no_coupler_of_a_thousand_passes_its_travel_when_they_are_snatched_and_run_in() {
    let engine = Stock { mass: 2e6, tractive_effort: 5e6, brake_force: 6e6, ..SPRUNG };
    let stock = [vec![engine], vec![Stock { mass: 9000.0, brake_force: 0.0, ..SPRUNG }; 1000]].concat();
    let mut simulation = start(line(20_000.0, 0.0), &[train(&stock, 11_000.0).driven(1.0, 0.0)]);
    simulation.set_timetable([(40.0, Order::Throttle(A, 0.0)), (40.0, Order::Brake(A, 1.0))]);
    let (mut least, mut most) = (0.0_f64, 0.0_f64);
    for _ in 0..8000 {
        simulation.step();
        gaps(&simulation).for_each(|gap| (least, most) = (least.min(gap), most.max(gap)));
    }
    assert_near(least, -2.0 * 0.105, 1e-6);
    assert_near(most, 2.0 * (0.04 + 0.05), 1e-6);
}

#[test]
fn slack_lets_an_engine_start_a_train_that_it_could_not_start_taut() {
    for (slack, starts) in [(0.0, false), (0.04, true)] {
        let wagon = Stock { slack, resistance: [500.0, 0.0, 0.0], starting_resistance: 3500.0, ..WAGON };
        let stock = [vec![ENGINE], vec![wagon; 30]].concat();
        let mut simulation = start(line(2000.0, 0.0), &[train(&stock, 400.0).driven(1.0, 0.0)]);
        simulation.run(60.0);
        assert_eq!(simulation.vehicles().all(|vehicle| vehicle.speed() > 1.0), starts);
        assert_eq!(simulation.speed(A) == 0.0, !starts);
    }
}

#[test]
fn springs_give_by_hooke_as_they_are_loaded_and_keep_three_quarters_in_friction() {
    for sense in [1.0, -1.0] {
        let wagon = Stock { slack: 0.0, ..SPRUNG };
        let engine = Stock { tractive_effort: 100_000.0, ..wagon.clone() };
        let mut simulation = start(line(2000.0, 0.0), &[train(&[engine, wagon], 1000.0)]);
        for (throttle, stiffness) in [(0.8, 5.4e6), (0.1, 5.4e6 / 4.0)] {
            simulation.order(Order::Throttle(A, sense * throttle)).unwrap();
            simulation.run(5.0);
            let force = sense * throttle * 50_000.0;
            assert_near(simulation.lead(A).coupler_force(), force, 1.0);
            assert_near(gaps(&simulation).sum::<f64>() * stiffness / force, 1.0, 0.02);
        }
    }
}

#[test]
fn a_long_train_does_not_bounce_off_a_buffer_stop() {
    let mut simulation =
        start(siding(600.0), &[train(&[const { Stock { mass: 22_000.0, ..SPRUNG } }; 50], 599.0).at(2.0)]);
    simulation.run(60.0);
    // A quarter of the force comes back, so at most about half of the speed.
    assert!((-1.1..0.0).contains(&(momentum(&simulation).x / 1.1e6)), "{}", momentum(&simulation).x / 1.1e6);
}

#[test]
fn sprung_buffers_spread_a_blow_and_give_some_of_it_back() {
    for mass in [10.0, 9000.0, 40_000.0] {
        let wagon = [Stock { mass, ..SPRUNG }];
        let mut simulation = start(line(1000.0, 0.0), &[train(&wagon, 112.0), train(&wagon, 100.0).at(2.0)]);
        let mut hardest = 0.0_f64;
        for _ in 0..300 {
            run_soundly(&mut simulation, STEP);
            hardest = hardest.max(-simulation.lead(A).coupler_force());
            if simulation.speed(A) > 0.9 {
                break;
            }
        }
        simulation.run(2.0);
        assert_near(simulation.speed(A) + simulation.speed(B), 2.0, 1e-9);
        // A spring at half of critical damping, which cannot pull, has a restitution of 0.30.
        assert_near((simulation.speed(A) - simulation.speed(B)) / 2.0, 0.30, 0.08);
        assert!(hardest < mass * 1.0 / STEP / 2.0, "{hardest} N");
    }
}

#[test]
fn trains_couple_and_part_on_the_move() {
    let trains = [train(&[ENGINE, SPRUNG], 100.0).at(21.0), train(&[SPRUNG; 2], 105.0).turned().at(-20.0)];
    let mut simulation = start(line(3000.0, 0.0), &trains);
    simulation.set_timetable([
        (0.0, Order::Couple(A, true)),
        (20.0, Order::Uncouple(VehicleId { train: A, index: 0 })),
        (20.0, Order::Brake(A, 0.0)),
    ]);
    simulation.run(19.0);
    assert_eq!(simulation.state().len(), 1);
    assert_near(momentum(&simulation).x, 120_000.0 * 21.0 + 80_000.0 * 20.0, 1e-3);
    simulation.run(2.0);
    assert_eq!(simulation.state().iter().map(|consist| consist.vehicles.len()).collect::<Vec<_>>(), [3, 1]);
    assert_eq!(event_names(&mut simulation)[..3], ["buffered", "coupled", "uncoupled"]);
}

#[test]
fn no_force_is_left_in_a_coupling_that_a_derailment_has_broken() {
    let mut simulation = start(line(100.0, 0.0), &[train(&[ENGINE, SPRUNG], 30.0).driven(-1.0, 0.0)]);
    while simulation.wrecks().count() == 0 {
        simulation.step();
    }
    assert_eq!(simulation.state()[0].vehicles[0].held, 0.0);
}
