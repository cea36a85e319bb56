//! Random trains under random orders, on a layout with points, a reversing loop and an open end.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const TRAINS: usize = 4;

fn stock() -> impl Strategy<Value = Stock> {
    let slack = prop_oneof![Just(0.0), 0.0..0.1];
    (5e3..9e4, 7.0..14.0, slack, any::<bool>()).prop_map(|(mass, length, slack, pulls)| Stock {
        mass,
        length,
        slack,
        resistance: [200.0, 5.0, 1.0],
        ..if pulls { ENGINE } else { WAGON }
    })
}

fn trains() -> impl Strategy<Value = Vec<Placed>> {
    let speed = prop_oneof![-2.0..2.0, -40.0..40.0];
    let one = (prop::collection::vec(stock(), 1..6), any::<bool>(), speed);
    prop::collection::vec(one, TRAINS).prop_map(|trains| {
        let placed = trains.into_iter().zip([0, 2, 3, 5]).map(|((stock, turned, speed), piece)| {
            let placed = train(&stock, 100.0).on(piece).at(speed);
            if turned { placed.turned() } else { placed }
        });
        placed.collect()
    })
}

fn order(with_power: bool) -> impl Strategy<Value = (f64, Order)> {
    let power = if with_power { 1.0 } else { 0.0 };
    (0.0..120.0, 0..TRAINS, 0..8, -1.0..1.0_f64, 0..5_usize).prop_map(
        move |(time, train, kind, value, index)| {
            let train = TrainId(train);
            let order = match kind {
                0 | 1 => Order::Throttle(train, value * power),
                2 => Order::Brake(train, value),
                3 => Order::Cruise(train, value * 10.0 * power),
                4 | 5 => Order::Couple(train, true),
                6 => Order::Uncouple(VehicleId { train, index }),
                _ => Order::Route(PieceId(1), usize::from(value <= 0.0)),
            };
            (time, if with_power || kind != 3 { order } else { Order::Brake(train, 0.0) })
        },
    )
}

/// A new simulation from the state of a running one. Placing checks every gap, overlap and route.
fn reload(simulation: &Simulation, placed: &[Placed]) -> Simulation {
    let mut setup = Setup::new(simulation.track().clone(), &made_up(placed));
    simulation.state().iter().for_each(|consist| setup.place(consist).unwrap());
    setup.start(simulation.time()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, max_shrink_iters: 50, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn nothing_overlaps_or_jumps_and_a_reloaded_run_is_the_same_run(
        placed in trains(),
        orders in prop::collection::vec(order(true), 0..60),
    ) {
        let mut simulation = start(contact::reversing_loop(), &placed);
        simulation.set_timetable(orders.clone());
        for _ in 0..60 {
            let mut reloaded = reload(&simulation, &placed);
            reloaded.set_timetable(orders.clone());
            reloaded.run(2.0);
            simulation.run(2.0 - STEP);
            let before = positions(&simulation);
            simulation.step();
            prop_assert_eq!(simulation.state(), reloaded.state());

            let now = positions(&simulation);
            for (index, vehicle) in simulation.vehicles().enumerate() {
                prop_assert!(now[index].distance(before[index]) <= vehicle.speed().abs() * STEP + 1e-6);
                // Only on the two roads beside the turnout do vehicles come closer than their lengths.
                let on_plain_line = !(200.0..300.0).contains(&now[index].x);
                prop_assert!(!on_plain_line || now[..index].iter().all(|other| other.distance(now[index]) > 6.9));
            }
        }
    }

    #[test]
    fn no_energy_comes_from_nowhere(placed in trains(), orders in prop::collection::vec(order(false), 0..40)) {
        let mut simulation = start(contact::reversing_loop(), &placed);
        simulation.set_timetable(orders);
        let mut last = f64::INFINITY;
        for _ in 0..6000 {
            simulation.step();
            let energy: f64 = simulation.vehicles().map(|vehicle| vehicle.stock().mass * vehicle.speed().powi(2) / 2.0).sum();
            prop_assert!(energy <= last + 1e-6);
            last = energy;
        }
    }
}
