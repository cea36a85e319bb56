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
        let mut simulation =
            start(vec![top.clone(), hill, bottom.clone()], &[train(&[WAGON; 5], 90.0).at(5.0)]);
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
fn adhesion_limits_a_light_engine() {
    let mut simulation =
        start(line(500.0, 0.0), &[train(&[Stock { mass: 10_000.0, ..ENGINE }], 20.0).driven(1.0, 0.0)]);
    simulation.step();
    assert_near(simulation.speed(A) / STEP, 0.331 * 9.80665, 0.01);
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
        start(line(500.0, 0.02), &[train(&[WAGON, unbraked, unbraked], 400.0).driven(0.0, 1.0)]);
    let before = positions(&simulation);
    simulation.run(3600.0);
    assert_eq!(positions(&simulation), before);
    assert_near(simulation.lead(A).coupler_force(), 80_000.0 * 9.80665 * 0.02, 1e-3);
    simulation.order(Order::Brake(A, 0.0)).unwrap();
    simulation.run(5.0);
    assert!(simulation.speed(A) < -0.5);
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
