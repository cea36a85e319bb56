use super::*;

#[test]
fn a_hauled_train_accelerates_by_newton_and_each_coupler_pulls_what_is_behind_it() {
    let mut simulation =
        start(line(2000.0, 0.0), &[train(&[ENGINE, WAGON, WAGON, WAGON], 100.0).driven(1.0, 0.0)]);
    simulation.run(20.0);
    assert_near(simulation.speed(A), 0.5 * 20.0, 1e-9);
    assert_near(positions(&simulation)[0].x, 92.0 + 0.25 * 400.0, 0.06);
    for (vehicle, force) in simulation.vehicles().zip([60_000.0, 40_000.0, 20_000.0, 0.0]) {
        assert_near(vehicle.coupler_force(), force, 1e-3);
    }
}

#[test]
fn propelling_puts_the_buffers_in_compression() {
    let mut simulation = start(line(2000.0, 0.0), &[train(&[ENGINE, WAGON], 1000.0).driven(-0.6, 0.0)]);
    simulation.run(4.0);
    assert_near(simulation.speed(A), -2.0, 1e-9);
    assert_near(simulation.lead(A).coupler_force(), -20_000.0, 1e-3);
}

#[test]
fn the_throttle_builds_up_over_three_seconds() {
    let mut simulation = start(line(2000.0, 0.0), &[train(&[ENGINE], 100.0)]);
    simulation.set_timetable([(2.0, Order::Throttle(A, 1.0))]);
    simulation.run(12.0);
    assert_near(simulation.speed(A), 1.25 * (10.0 - 1.5), 0.01);
}

#[test]
fn a_wagon_rolls_down_a_grade_whichever_way_it_faces() {
    let heavy_wheels = Stock { rotating_mass: 0.25, ..WAGON };
    let mut simulation =
        start(line(2000.0, 0.02), &[train(&[WAGON], 500.0), train(&[heavy_wheels], 1500.0).turned()]);
    simulation.run(30.0);
    assert_near(simulation.speed(A), -9.80665 * 0.02 * 30.0, 1e-9);
    assert_near(simulation.speed(B), 9.80665 * 0.02 * 30.0 / 1.25, 1e-9);
}

#[test]
fn height_lost_over_a_blended_hill_becomes_speed_in_both_directions() {
    let top = Piece::straight("top", Pose::from_heading(DVec3::new(0.0, 0.0, 5.0), 90.0), 100.0, 0.0);
    let bottom = Piece::straight("bottom", eastwards(400.0, 50.0), 2000.0, 0.0);
    let (high, low) = (far_end(&top), bottom.end(End::START).unwrap());
    for (from, to) in [(high, low), (low, high)] {
        let hill = Piece::link("hill", from, to, LINK_RADIUS).unwrap();
        let mut simulation = Setting::frictionless()
            .start(vec![top.clone(), hill, bottom.clone()], &[train(&[WAGON; 5], 90.0).at(5.0)]);
        simulation.run(80.0);
        assert_near(simulation.speed(A), (25.0_f64 + 2.0 * 9.80665 * 5.0).sqrt(), 0.01);
    }
}

#[test]
fn power_and_resistance_set_the_terminal_speed() {
    // At 30 m/s the resistance is 2,000 + 3,000 + 27,000 N, which takes 960 kW.
    let engine = Stock { power: 960_000.0, resistance: [2000.0, 100.0, 30.0], ..ENGINE };
    let mut simulation = start(line(20_000.0, 0.0), &[train(&[engine], 20.0).driven(1.0, 0.0)]);
    simulation.run(500.0);
    assert_near(simulation.speed(A), 30.0, 0.001);
}

#[test]
fn wheels_grip_up_to_curtius_and_kniffler_and_then_slip_until_the_driver_eases_off() {
    let engine = Stock { tractive_effort: 400_000.0, driven: 0.5, ..ENGINE };
    for (rail, speed, friction) in [(1.0, 0.0, 0.331), (1.0, 50.0 / 3.6, 0.241), (0.7, 0.0, 0.7 * 0.331)] {
        let limit = friction * 40_000.0 * 9.80665;
        for (share, pulled) in [(0.99, 0.99), (1.01, 0.75)] {
            let wet = Setting {
                conditions: Conditions { adhesion: rail, ..Conditions::default() },
                ..Setting::default()
            };
            let placed =
                train(std::slice::from_ref(&engine), 20.0).at(speed).driven(share * limit / 400_000.0, 0.0);
            let mut simulation = wet.start(line(500.0, 0.0), &[placed]);
            simulation.step();
            assert_near((simulation.speed(A) - speed) / STEP * 80_000.0 / limit, pulled, 0.003);
        }
    }
    let mut simulation = start(line(500.0, 0.0), &[train(&[engine], 20.0).driven(1.0, 0.0)]);
    simulation.run(3.0);
    assert!(simulation.lead(A).pose(1.0).rolled > 2.0 * (positions(&simulation)[0].x - 12.0));
    simulation.order(Order::Throttle(A, 0.1)).unwrap();
    simulation.run(6.0);
    assert_eq!(simulation.lead(A).wheel_slip(), 0.0);
    assert_eq!(event_names(&mut simulation), ["wheel-slip"]);
}

#[test]
fn a_curve_resists_by_700_over_its_radius_in_thousandths_of_the_weight() {
    for radius in [5.0, 30.0, 55.0, 300.0, 1000.0] {
        let ring = vec![Piece::arc("ring", eastwards(0.0, 0.0), radius, 360.0, 0.0)];
        let mut simulation = start(ring, &[train(&[WAGON], 20.0).at(3.0)]);
        simulation.run(1.0);
        assert_near((3.0 - simulation.speed(A)) / 9.80665 * 1000.0, 700.0 / radius, 1e-6);
    }
}

/// The run that TrainRuns.jl publishes: a V 90 and ten loaded ore wagons over 10 km of level line.
#[test]
fn a_published_freight_run_is_matched_within_one_per_cent_and_three_seconds() {
    // Thousandths of the weight, as a + b ((v + wind) / 100)² with v in km/h.
    let resistance = |mass: f64, a: f64, b: f64, wind: f64| {
        [a + b * (wind / 100.0).powi(2), b * 2.0 * wind * 3.6e-4, b * 0.036 * 0.036]
            .map(|share| share * mass * 9.80665e-3)
    };
    let speeds = [0.0, 1.0, 10.0, 20.0, 30.0, 40.0, 45.0, 50.0, 60.0, 70.0, 80.0];
    let efforts = [186.94, 186.94, 144.12, 101.53, 73.58, 55.83, 48.66, 44.73, 37.37, 31.45, 26.98];
    let engine = Stock {
        mass: 80_000.0,
        length: 14.32,
        rotating_mass: 0.09,
        resistance: resistance(80_000.0, 2.2, 10.0, 15.0),
        tractive_effort: 186_940.0,
        effort_curve: Some(
            speeds.iter().zip(efforts).map(|(speed, effort)| [speed / 3.6, effort * 1e3]).collect(),
        ),
        ..SPRUNG
    };
    let wagon = Stock {
        mass: 84_000.0,
        length: 19.04,
        rotating_mass: 0.03,
        resistance: resistance(84_000.0, 1.4, 3.9, 0.0),
        ..SPRUNG
    };
    let stock = [vec![engine], vec![wagon; 10]].concat();
    let mut simulation = start(line(11_000.0, 0.0), &[train(&stock, 300.0).driven(1.0, 0.0)]);
    let origin = positions(&simulation)[0].x;
    let gone = |simulation: &Simulation| simulation.lead(A).position().x - origin;
    for (distance, time, speed) in
        [(999.0, 139.3, 11.168), (2000.0, 220.0, 13.466), (5000.0, 417.6, 16.457), (9000.0, 649.4, 17.830)]
    {
        while gone(&simulation) < distance {
            simulation.step();
        }
        assert_near(simulation.time(), time, 3.0);
        assert_near(simulation.speed(A) / speed, 1.0, 0.01);
    }
    // The driver brakes at 0.225 m/s², a second early because the brake takes time to build up.
    let needed = |simulation: &Simulation, early: f64| {
        simulation.speed(A).powi(2) / (2.0 * (10_000.0 - early - gone(simulation)).max(1e-3))
    };
    while needed(&simulation, 18.0) < 0.225 {
        simulation.step();
    }
    simulation.order(Order::Throttle(A, 0.0)).unwrap();
    while simulation.speed(A) > 0.0 {
        let speed = simulation.speed(A);
        let drag: f64 = stock
            .iter()
            .map(|stock| stock.resistance[0] + speed * (stock.resistance[1] + speed * stock.resistance[2]))
            .sum();
        simulation.order(Order::Brake(A, (952_400.0 * needed(&simulation, 0.0) - drag) / 330_000.0)).unwrap();
        simulation.step();
    }
    assert_near(gone(&simulation), 10_000.0, 0.5);
    assert_near(simulation.time(), 745.1, 3.0);
}

#[test]
fn a_train_stops_in_v_squared_over_2a_and_stays_stopped() {
    let mut simulation = start(line(2000.0, 0.0), &[train(&[WAGON; 4], 100.0).at(15.0).driven(0.0, 1.0)]);
    simulation.run(60.0);
    assert_eq!(simulation.speed(A), 0.0);
    assert_near(positions(&simulation)[0].x - 95.0, 225.0 / (2.0 * 0.75), 0.1);
}

#[test]
fn one_brake_holds_a_train_on_a_slope_for_an_hour_and_lets_it_go() {
    let unbraked = Stock { brake_force: 0.0, ..WAGON };
    let mut simulation =
        start(line(500.0, 0.02), &[train(&[WAGON, unbraked.clone(), unbraked], 400.0).driven(0.0, 1.0)]);
    let before = positions(&simulation);
    simulation.run(3600.0);
    assert_eq!(positions(&simulation), before);
    assert_near(simulation.lead(A).coupler_force(), 80_000.0 * 9.80665 * 0.02, 1e-3);
    simulation.order(Order::Brake(A, 0.0)).unwrap();
    simulation.run(5.0);
    assert!(simulation.speed(A) < -0.5);
}

#[test]
fn a_sprung_train_settles_on_its_brakes_and_does_not_creep_in_an_hour() {
    let wagon = Stock { resistance: [500.0, 0.0, 0.0], brake_force: 0.0, ..SPRUNG };
    let stock = [vec![Stock { brake_force: 200_000.0, ..SPRUNG }], vec![wagon; 12]].concat();
    let mut simulation = start(line(500.0, 0.02), &[train(&stock, 400.0).driven(0.0, 1.0)]);
    simulation.run(60.0);
    let settled = positions(&simulation);
    simulation.run(3600.0);
    assert_eq!(positions(&simulation), settled);
}

#[test]
fn locomotives_anywhere_in_a_train_share_its_load() {
    let mut simulation = start(
        line(2000.0, 0.0),
        &[train(&[ENGINE, WAGON, WAGON, ENGINE, WAGON, ENGINE], 200.0).driven(0.9, 0.0)],
    );
    simulation.run(10.0);
    assert_near(simulation.speed(A), 7.5, 1e-9);
    for (vehicle, force) in simulation.vehicles().zip([30_000.0, 0.0, -30_000.0, 0.0, -30_000.0, 0.0]) {
        assert_near(vehicle.coupler_force(), force, 1e-3);
    }
}

#[test]
fn a_held_speed_is_kept_uphill_and_down_until_the_driver_takes_over() {
    for slope in [0.015, -0.015] {
        let mut simulation = start(line(5000.0, slope), &[train(&[ENGINE, WAGON, WAGON], 100.0)]);
        simulation.order(Order::Cruise(A, 12.0)).unwrap();
        simulation.run(90.0);
        assert_near(simulation.speed(A), 12.0, 0.01);
        simulation.order(Order::Brake(A, 1.0)).unwrap();
        simulation.run(60.0);
        assert_eq!((simulation.speed(A), simulation.controls(A).cruise), (0.0, None));
    }
}
