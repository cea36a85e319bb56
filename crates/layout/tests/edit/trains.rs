//! Putting vehicles on, working their chains, and keeping them when the track changes.

use glam::DVec3;
use tidewater_layout::{
    Rake,
    edit::{self, Document, Item, Seat, Yard},
};
use tidewater_rail::{Hook, Order, TrainId, VehicleId};

use super::{LINE, TRAIN, along, drag, open, running};

const ENGINE: VehicleId = VehicleId { train: TrainId(0), index: 0 };

fn places(document: &Document) -> Vec<DVec3> {
    running(document).vehicles().map(|vehicle| (vehicle.position() * 100.0).round() / 100.0).collect()
}

fn van_at(document: &Document, east: f64, snaps: bool) -> Seat {
    let van = [Rake { count: 1, stock: "box-van".to_owned() }];
    Seat::new(
        document.layout(),
        &running(document),
        &van,
        along(document, [east, 0.0]).unwrap(),
        false,
        snaps,
    )
}

#[test]
fn a_van_put_near_a_train_stands_against_it_and_goes_with_it_only_while_hooked_on() {
    let mut document = open(&format!("{LINE}{TRAIN}"));
    assert!(van_at(&document, -55.0, false).fault.unwrap().contains("in the way"));
    let (seat, before) = (van_at(&document, -43.0, true), running(&document));
    // The engine's front is 100 m along a piece that starts at -150.
    assert!(seat.touches && (seat.bodies[0].0.position.x - seat.bodies[0].1 / 2.0 + 50.0).abs() < 0.01);
    document.perform("put on", Yard::new(document.layout(), &before).put_on(&seat, None).finish()).unwrap();

    let van = VehicleId { train: TrainId(1), index: 0 };
    for clicks in [1, 2] {
        let mut simulation = running(&document);
        let start = simulation.vehicle(van).unwrap().position();
        let hooks = Vec::from_iter((0..clicks).map(|_| simulation.work_hook(ENGINE, true).unwrap()));
        assert_eq!(hooks, [Hook::Coupled, Hook::Loose][..clicks]);
        simulation.order(Order::Brake(ENGINE.train, 0.0)).unwrap();
        simulation.order(Order::Throttle(ENGINE.train, -0.5)).unwrap();
        simulation.run(8.0);
        let gone = start.x - simulation.vehicle(van).unwrap().position().x;
        assert!(if clicks == 1 { gone > 3.0 } else { gone.abs() < 0.1 }, "{gone} m after {clicks} clicks");
    }
}

#[test]
fn a_flipped_vehicle_faces_the_other_way_and_the_others_stay_when_one_is_taken_off() {
    let mut document = open(&format!("{LINE}{TRAIN}"));
    let before = places(&document);
    document
        .perform("flip", Yard::new(document.layout(), &running(&document)).flip(ENGINE).finish())
        .unwrap();
    let ahead = running(&document).vehicle(ENGINE).unwrap().pose(1.0).rotation * DVec3::X;
    assert!(ahead.distance(DVec3::NEG_X) < 1e-6 && places(&document) == before);

    let edit =
        Yard::new(document.layout(), &running(&document)).take_off(VehicleId { index: 1, ..ENGINE }).finish();
    document.perform("take off", edit).unwrap();
    assert_eq!(places(&document), [before[0], before[2]]);
}

#[test]
fn a_train_stays_put_when_points_go_in_under_it_moves_over_when_its_piece_goes_and_is_kept_when_all_do() {
    let mut document = open(&format!("{LINE}{TRAIN}"));
    let before = places(&document);
    drag(&mut document, [-70.0, 0.0], [40.0, 30.0]);
    assert!(
        places(&document).iter().zip(&before).all(|(now, was)| now.distance(*was) < 0.3),
        "{:?}",
        places(&document)
    );
    document.undo();

    let delete = |document: &mut Document| {
        document
            .perform("delete", edit::remove(document.layout(), document.track(), &[Item::Track(0)].into()))
            .unwrap()
    };
    assert!(delete(&mut document).is_empty());
    let moved = places(&document);
    assert!(moved.len() == 3 && moved.iter().all(|at| (50.0..150.0).contains(&at.x)), "{moved:?}");
    assert_eq!(delete(&mut document), ["goods"]);
    assert_eq!(document.layout().spares[0].vehicles.iter().map(|rake| rake.count).sum::<usize>(), 3);
}

#[test]
fn putting_a_train_back_together_gathers_what_is_far_from_the_wreck() {
    let trains = "train = [{ on = 'east', offset = 90, speed = 10, vehicles = ['tank-engine'] }, \
        { on = 'west', offset = 20, brake = 1, vehicles = ['box-van'] }]";
    let mut simulation = running(&open(&format!("{LINE}{trains}")));
    simulation.run(10.0);
    assert_eq!(simulation.wrecks().count(), 1);
    let van = VehicleId { train: TrainId(1), index: 0 };
    simulation.rerail_together(ENGINE.train, &[(ENGINE, false), (van, true)]).unwrap();
    let [engine, van] = [ENGINE, van].map(|id| simulation.vehicle(id).unwrap().pose(1.0));
    assert!(simulation.state().len() == 1 && (5.0..12.0).contains(&(engine.position.x - van.position.x)));
    assert!(engine.position.x > 130.0 && (van.rotation * DVec3::X).x < -0.99);
}

#[test]
fn a_coach_put_behind_an_engine_can_be_hooked_on_wherever_they_stand_by_points() {
    let mut failures = Vec::new();
    for (step, aside) in (0..80).flat_map(|step| [(step, -0.3), (step, 0.3)]) {
        let mut document =
            open("format = 1\ntrack = [{ at = [-150, 0, 2], heading = 90, length = 300, grade = -1.1 }]");
        drag(&mut document, [0.0, 0.0], [110.0, -18.0]);
        let east = -5.0 + 0.5 * f64::from(step);
        for (stock, east) in [("tank-engine", east), ("coach", east - 12.0)] {
            let (rake, before) = ([Rake { count: 1, stock: stock.to_owned() }], running(&document));
            let at = along(&document, [east, aside]).unwrap();
            let seat = Seat::new(document.layout(), &before, &rake, at, false, true);
            assert_eq!((seat.touches, &seat.fault), (stock == "coach", &None), "at {east}");
            document
                .perform("put on", Yard::new(document.layout(), &before).put_on(&seat, None).finish())
                .unwrap();
        }
        if !running(&document).hook_on(VehicleId { train: TrainId(1), index: 0 }, true) {
            failures.push((east, aside));
        }
    }
    assert_eq!(failures, []);
}
