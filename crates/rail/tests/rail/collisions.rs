use std::sync::Arc;

use super::*;

const FAST: f64 = 300.0 / 3.6;

fn tree(east: f64, north: f64) -> Setting {
    let solid = Solid {
        name: "oak".into(),
        base: DVec3::new(east, north, -0.6),
        ahead: DVec2::X,
        half: DVec2::splat(0.3),
        height: 8.0,
    };
    Setting { world: World { solids: vec![solid], ..World::default() }, ..Setting::default() }
}

fn stands(simulation: &Simulation) -> bool {
    simulation.vehicles().all(|vehicle| vehicle.speed() == 0.0)
}

#[test]
fn head_on_and_rear_end_keep_momentum_and_gain_no_energy_at_any_speed() {
    for wagon in [WAGON, SPRUNG] {
        let wagon = Stock { brake_force: 0.0, ..wagon };
        let light = Stock { mass: 9000.0, length: 8.0, ..wagon.clone() };
        for [east, west] in
            [[1.0, 0.0], [4.0, 3.0], [30.0, -22.0], [9.0, 6.0], [40.0, 0.0], [FAST, -20.0], [FAST, FAST]]
        {
            let trains = [
                train(&vec![wagon.clone(); 6], 2000.0).at(east),
                train(&vec![light.clone(); 5], 2002.0).turned().at(west),
            ];
            let mut simulation = Setting::frictionless().start(line(5000.0, 0.0), &trains);
            let before = momentum(&simulation).x;
            run_soundly(&mut simulation, 6.0);
            assert_near(momentum(&simulation).x / before, 1.0, 0.001);
            assert_eq!(derailed(&simulation)[0], east + west > CRASH_SPEED);
            assert_eq!(
                event_names(&mut simulation)[0],
                if east + west > 2.5 { "collision" } else { "buffered" }
            );
        }
    }
}

#[test]
fn nothing_passes_through_anything_at_300_km_an_hour_each() {
    let mut pieces = line(400.0, 0.0);
    for _ in 0..1000 {
        pieces.push(Piece::straight("", far_end(&pieces[pieces.len() - 1]), 0.5, 0.0));
    }
    for (count, offset) in [(1, 0.0), (1, 0.4), (3, 0.8), (20, 1.2)] {
        let stock = vec![WAGON; count];
        let trains = [train(&stock, 398.0 + offset).at(FAST), train(&stock, 0.2).on(100).turned().at(FAST)];
        let mut simulation = start(pieces.clone(), &trains);
        run_soundly(&mut simulation, 25.0);
        let at = positions(&simulation);
        // In a long pile-up, single wagons are thrown round the others. The trains are not.
        let middles: Vec<f64> =
            at.chunks(count).map(|train| train.iter().map(|at| at.x).sum::<f64>() / count as f64).collect();
        assert!(middles[0] < middles[1] && (count == 20 || at[0].x < at[count].x), "{at:?}");
        assert!(stands(&simulation) && derailed(&simulation)[0] && derailed(&simulation)[count]);
    }
}

#[test]
fn trains_that_reach_a_bare_crossing_together_collide_at_any_angle_and_speed() {
    for heading in [0.0, 60.0, 83.0, 250.0] {
        for (speed, late) in [(4.0, 0.0), (20.0, 12.0), (FAST, 0.0), (FAST, 7.3)] {
            let trains =
                [train(&[WAGON; 4], 950.0).at(speed), train(&[WAGON; 4], 950.0 - late).on(1).at(speed)];
            let mut simulation = start(bare_crossing(heading, 0.0), &trains);
            run_soundly(&mut simulation, 45.0);
            assert!(derailed(&simulation).contains(&true), "{heading}°, {speed} m/s");
            assert_eq!(event_names(&mut simulation)[0], "collision");
        }
    }
}

#[test]
fn trains_pass_at_full_speed_with_a_hand_to_spare() {
    let pieces = [0.0, 2.9].map(|north| Piece::straight("", eastwards(0.0, north), 2000.0, 0.0));
    let trains = [train(&[WAGON; 9], 900.0).at(FAST), train(&[WAGON; 9], 1100.0).on(1).turned().at(FAST)];
    let mut simulation = tree(1000.0, -1.8).start(pieces.into(), &trains);
    simulation.run(5.0);
    assert_near(simulation.speed(A).min(simulation.speed(B)), FAST, 1e-9);
    assert_eq!(event_names(&mut simulation), [""; 0]);
}

#[test]
fn a_wagon_left_foul_of_a_turnout_stops_a_crawling_train_and_derails_a_fast_one() {
    for (speed, derails) in [(0.8, false), (8.0, true)] {
        let trains = [
            train(&[ENGINE, WAGON], 20.0).on(2).turned().at(speed),
            train(&[WAGON], 11.0).on(3).driven(0.0, 1.0),
        ];
        let mut simulation = start(junction(0), &trains);
        run_soundly(&mut simulation, 60.0);
        assert_eq!(derailed(&simulation).contains(&true), derails);
        assert!(derails || (simulation.speed(A) == 0.0 && positions(&simulation)[0].x > 235.0));
    }
}

#[test]
fn a_tree_on_the_line_stops_a_train_and_derails_it_above_walking_pace() {
    for speed in [1.0, 5.0, 25.0, FAST] {
        let mut simulation =
            tree(500.0, 0.2).start(line(1000.0, 0.0), &[train(&[ENGINE, WAGON, WAGON], 495.0).at(speed)]);
        run_soundly(&mut simulation, 30.0);
        assert_eq!(derailed(&simulation)[0], speed > COLLISION_SPEED);
        assert!(stands(&simulation) && simulation.overlaps(0.05).is_empty());
        assert!(speed > 5.0 || positions(&simulation)[0].x < 492.3);
        assert_eq!(event_names(&mut simulation)[0], "collision");
    }
}

#[test]
fn a_buffer_stop_gives_way_beyond_walking_pace_and_takes_half_a_megajoule() {
    let mut simulation = start(siding(100.0), &[train(&[WAGON; 5], 99.95).at(10.0)]);
    simulation.step();
    assert_near(kinetic_energy(&simulation), 10e6 - 0.5e6, 1.0);
    run_soundly(&mut simulation, 30.0);
    assert!(simulation.track().piece(PieceId(1)).is_broken() && stands(&simulation));
    assert_eq!(event_names(&mut simulation)[..3], ["collision", "gave-way", "derailed"]);
}

#[test]
fn a_stop_gives_way_to_a_wagon_that_is_driven_into_it_from_either_side() {
    for standing in [train(&[WAGON], 100.0), train(&[WAGON], 90.0).turned()] {
        let mut simulation = start(siding(100.0), &[standing, train(&[ENGINE; 3], 80.0).at(8.0)]);
        run_soundly(&mut simulation, 30.0);
        assert_eq!(causes(&mut simulation)[0], Cause::BufferStop(PieceId(1)));
    }
}

#[test]
fn a_wagon_that_runs_off_an_open_end_slides_v_squared_over_2_mu_g() {
    let level = Setting { world: World::flat(-0.17), ..Setting::default() };
    let mut simulation = level.start(line(100.0, 0.0), &[train(&[WAGON], 99.0).at(30.0)]);
    run_soundly(&mut simulation, 20.0);
    // It leaves the rails with its middle at 97 m, and flies while it drops 0.17 m on to the sleepers.
    let flight = 30.0 * (2.0 * 0.17 / 9.80665_f64).sqrt();
    assert_near((positions(&simulation)[0].x - 97.0) / (flight + 900.0 / (2.0 * 0.6 * 9.80665)), 1.0, 0.01);
    assert_near(positions(&simulation)[0].z, -0.17, 1e-9);
    assert_eq!(causes(&mut simulation), [Cause::OpenEnd(PieceId(0))]);
}

#[test]
fn a_wagon_falls_from_a_high_line_and_is_stopped_by_a_cliff() {
    let ground = Arc::new(|at: DVec2| if at.x > 135.0 { 20.0 } else { -10.0 });
    let valley = Setting { world: World { ground, ..World::default() }, ..Setting::default() };
    let mut simulation = valley.start(line(100.0, 0.0), &[train(&[WAGON], 99.0).at(20.0)]);
    run_soundly(&mut simulation, 20.0);
    let at = positions(&simulation)[0];
    assert!(stands(&simulation) && (125.0..135.0).contains(&at.x) && at.z == -10.0, "{at}");
}

#[test]
fn a_vehicle_overturns_at_the_rigid_body_speed_and_falls_outwards() {
    // In km/h, for a centre of mass 1.8 m up. The last two are the curve at Morpeth.
    for (radius, cant, limit) in [
        (40.0, 0.0, 46.0),
        (100.0, 0.0, 73.0),
        (190.0, 0.0, 100.0),
        (340.0, 0.0, 134.0),
        (340.0, 0.15, 153.0),
    ] {
        for (share, overturns) in [(0.99, false), (1.01, true)] {
            let ring = vec![Piece::arc("ring", eastwards(0.0, -radius), radius, -360.0, 0.0).canted(cant)];
            let mut simulation = start(ring, &[train(&[WAGON], 20.0).at(share * limit / 3.6)]);
            run_soundly(&mut simulation, 15.0);
            assert_eq!(causes(&mut simulation), vec![Cause::Overturned; usize::from(overturns)]);
            let pose = simulation.lead(A).pose(1.0);
            assert!(!overturns || (pose.rotation * DVec3::Z).dot(pose.position.normalize()) > 0.3);
        }
    }
}

/// A wagon of 12 t derailed on a plain line with its middle at 500 m, and an engine at rest just short of it.
fn blocked_line() -> Simulation {
    let trains = [train(&[Stock { mass: 12_000.0, ..WAGON }], 505.0), train(&[ENGINE], 494.99)];
    let mut setup = Setting::default().setup(Track::new(line(1000.0, 0.0)), &trains);
    let wreck = Wreck {
        centre: DVec2::X * 500.0,
        yaw: 0.0,
        velocity: DVec2::ZERO,
        spin: 0.0,
        heights: [-0.17; 2],
        falling: [0.0; 2],
        bank: 0.0,
        roll: 0.0,
        resting_roll: 0.0,
        crushed: false,
        settling: 0,
        rolled: 0.0,
        way: trains[0].way,
        offset: 500.0,
    };
    setup.resume_wreck(VehicleId { train: A, index: 0 }, wreck).unwrap();
    setup.place(&start(line(1000.0, 0.0), &trains).state()[1]).unwrap();
    setup.start(0.0).unwrap()
}

#[test]
fn a_derailed_vehicle_blocks_the_line_until_an_engine_pushes_harder_than_its_friction() {
    let mut simulation = blocked_line();
    simulation.order(Order::Throttle(B, 0.6)).unwrap();
    simulation.run(10.0);
    let held = positions(&simulation);
    simulation.run(60.0);
    assert!(positions(&simulation).iter().zip(&held).all(|(now, then)| now.distance(*then) < 1e-9));
    assert_near(held[0].x, 500.0, 0.1);

    simulation.order(Order::Throttle(B, 1.0)).unwrap();
    simulation.run(2.0);
    let speed = simulation.speed(B);
    simulation.run(5.0);
    assert_near(
        (simulation.speed(B) - speed) / 5.0,
        (100_000.0 - 0.6 * 12_000.0 * 9.80665) / 92_000.0,
        0.003,
    );
    assert_near(positions(&simulation)[0].x - positions(&simulation)[1].x, 13.0, 0.01);
}

#[test]
fn a_derailed_train_is_put_back_whole_and_clear_and_can_be_driven_away() {
    let trains = [train(&[ENGINE, SPRUNG, SPRUNG, SPRUNG, SPRUNG, SPRUNG], 290.0).at(12.0)];
    let mut simulation = start(siding(300.0), &trains);
    assert_eq!(simulation.order(Order::Rerail(A)), Err(Refusal::NotDerailed(A)));
    simulation.run(30.0);
    assert_eq!(simulation.order(Order::Throttle(A, -1.0)), Err(Refusal::Derailed(A)));
    simulation.order(Order::Rerail(A)).unwrap();
    let at = positions(&simulation);
    assert!(!simulation.is_derailed(A) && !simulation.track().piece(PieceId(1)).is_broken());
    assert!((290.0..292.0).contains(&at[0].x) && at.windows(2).all(|pair| pair[0].x > pair[1].x));
    simulation.order(Order::Cruise(A, -5.0)).unwrap();
    simulation.run(30.0);
    assert!(simulation.vehicles().all(|vehicle| (vehicle.speed() + 5.0).abs() < 0.1));
}

#[test]
fn both_trains_of_a_smash_are_put_back_facing_as_they_did() {
    let trains = [train(&[WAGON; 8], 500.0).at(30.0), train(&[WAGON; 8], 520.0).turned().at(30.0)];
    let mut simulation = start(line(1000.0, 0.0), &trains);
    simulation.set_timetable([A, B].map(|train| (60.0, Order::Rerail(train))));
    simulation.run(61.0);
    assert_eq!((simulation.wrecks().count(), simulation.state().len(), overlap(&simulation)), (0, 2, None));
    assert_eq!(
        [A, B].map(|train| (simulation.lead(train).pose(1.0).rotation * DVec3::X).x.round()),
        [1.0, -1.0]
    );
}

#[test]
fn a_buffer_stop_is_solid_from_the_side_and_gives_way_there_too() {
    for (speed, broken) in [(1.0, false), (8.0, true)] {
        let mut pieces = siding(100.0);
        pieces.push(Piece::straight("", Pose::from_heading(DVec3::new(102.5, -50.0, 0.0), 0.0), 500.0, 0.0));
        let mut simulation = start(pieces, &[train(&[WAGON], 40.0).on(2).at(speed)]);
        run_soundly(&mut simulation, 20.0);
        assert_eq!(
            (simulation.track().piece(PieceId(1)).is_broken(), positions(&simulation)[0].y > 0.0),
            (broken, broken)
        );
        assert_eq!(event_names(&mut simulation)[0], "collision");
    }
}

#[test]
fn an_engine_brushes_a_trolley_aside() {
    let trains = [train(&[ENGINE], 100.0).at(15.0), train(&[Stock { mass: 200.0, ..WAGON }], 120.0)];
    let mut simulation = start(line(1000.0, 0.0), &trains);
    run_soundly(&mut simulation, 5.0);
    assert_eq!(derailed(&simulation), [false, true]);
}

#[test]
fn a_train_that_is_put_back_while_it_is_still_crashing_is_whole() {
    let mut simulation = tree(500.0, 0.0).start(line(1000.0, 0.0), &[train(&[WAGON; 9], 499.0).at(15.0)]);
    simulation.run(0.1);
    simulation.order(Order::Rerail(A)).unwrap();
    assert!(simulation.state().len() == 1 && positions(&simulation).is_sorted_by(|a, b| a.x > b.x));
}

#[test]
fn a_wreck_blocks_a_steep_line() {
    let long = Stock { length: 40.0, wheelbase: 30.0, brake_force: 200_000.0, ..WAGON };
    let stock = std::slice::from_ref(&long);
    let trains =
        [train(stock, 300.0).driven(0.0, 1.0), train(stock, 259.0).at(14.0), train(stock, 420.0).turned()];
    let mut simulation = start(line(1000.0, 0.2), &trains);
    simulation.run(30.0);
    let wrecked = simulation.vehicles().filter(|vehicle| vehicle.wreck().is_some()).count();
    assert!(
        wrecked >= 2 && event_names(&mut simulation).iter().filter(|name| **name == "collision").count() >= 2
    );
    assert!(positions(&simulation)[2].x > positions(&simulation)[0].x + 20.0);
}

#[test]
fn a_long_overhang_does_not_swing_through_a_tree() {
    let mut pieces = line(100.0, 0.0);
    pieces.push(Piece::arc("", far_end(&pieces[0]), 5.0, -180.0, 0.0));
    let mut simulation = tree(125.0, 15.0)
        .start(pieces, &[train(&[Stock { length: 70.0, wheelbase: 2.0, ..WAGON }], 100.0).at(3.0)]);
    simulation.run(20.0);
    assert_eq!(event_names(&mut simulation)[0], "collision");
}

#[test]
fn wheels_right_under_the_buffers_may_press_on_a_stop() {
    let mut simulation = start(siding(100.0), &[train(&[Stock { wheelbase: 10.0, ..SPRUNG }], 99.0).at(0.5)]);
    simulation.run(10.0);
    assert_eq!(event_names(&mut simulation), ["buffer-stop"]);
}

#[test]
fn a_pier_stops_a_wreck() {
    let mut setting = tree(130.0, 0.0);
    setting.world.supports =
        setting.world.solids.drain(..).map(|solid| Solid { half: DVec2::splat(4.0), ..solid }).collect();
    let mut simulation = setting.start(line(100.0, 0.0), &[train(&[WAGON], 99.0).at(25.0)]);
    run_soundly(&mut simulation, 10.0);
    assert!(stands(&simulation) && positions(&simulation)[0].x < 126.0);
}
