//! The built-in layouts.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};
use tidewater_kit::scenery::footprints;
use tidewater_layout::{Place, builtin, civil::Class};
use tidewater_rail::{Doing, EventKind, PieceKind};

use super::*;

fn load_faultless(name: &str) -> (Layout, Simulation) {
    let reading = tide::read(&builtin::source(name).unwrap());
    assert_eq!(reading.findings, []);
    reading.loaded.unwrap()
}

/// Runs for some seconds, looking at it after each, and gives every event but the calls. Each train that has stops
/// must make at least `least` calls, and none may stand for four minutes on end.
fn run_services(
    simulation: &mut Simulation,
    seconds: u32,
    least: usize,
    mut look: impl FnMut(&Simulation),
) -> Vec<EventKind> {
    let trains = Vec::from_iter(simulation.trains().map(|(train, _)| train));
    let mut stood = vec![0; trains.len()];
    for _ in 0..seconds {
        simulation.run(1.0);
        look(simulation);
        for (&train, stood) in trains.iter().zip(&mut stood) {
            *stood =
                if matches!(simulation.doing(train), Some(Doing::Waiting { .. })) { *stood + 1 } else { 0 };
            assert!(*stood < 240, "{} is {:?}", simulation.train_name(train), simulation.explain(train));
        }
    }
    let mut events = Vec::from_iter(simulation.take_events().map(|event| event.kind));
    for &own in trains.iter().filter(|train| simulation.service(**train).is_some()) {
        let calls =
            events.iter().filter(|event| matches!(event, EventKind::Arrived { train, .. } if *train == own));
        assert!(calls.count() >= least, "{}: {events:?}", simulation.train_name(own));
    }
    events.retain(|event| !matches!(event, EventKind::Arrived { .. } | EventKind::Departed { .. }));
    events
}

#[test]
fn junction_has_every_standard_piece_three_bridges_and_a_tunnel() {
    let (layout, simulation) = load_faultless("junction");
    let kinds: BTreeSet<_> = simulation.track().pieces().map(|(_, piece)| piece.kind().name()).collect();
    assert_eq!(
        Vec::from_iter(kinds).join(" "),
        "arc buffer-stop cattle-dock crossing double-slip engine-shed level-crossing link single-slip \
         straight turnout turntable"
    );
    assert!(simulation.track().pieces().any(|(_, piece)| piece.kind() == PieceKind::Wye));
    let civil = layout.civil(simulation.track());
    assert_eq!([Class::Bridge, Class::Tunnel].map(|class| civil.tally(class).count), [3, 1]);
}

#[test]
fn junction_runs_without_incident_and_its_engine_is_turned_and_put_away() {
    let (_, mut simulation) = load_faultless("junction");
    let (crossing, _) = simulation.track().pieces().find(|(_, piece)| piece.id() == "lane-crossing").unwrap();
    let (mut crossed, mut open) = (0, 0);
    let events = run_services(&mut simulation, 1200, 2, |now| {
        assert!(!now.is_occupied(crossing) || now.barriers(crossing) == 1.0, "open at {} s", now.time());
        crossed += u32::from(now.is_occupied(crossing));
        open += u32::from(now.barriers(crossing) == 0.0);
    });
    assert!(crossed > 0 && open > 600, "crossed for {crossed} s, and open for {open} s");
    assert!(matches!(events[..], [EventKind::Turned { .. }]), "{events:?}");

    let train = |name| simulation.trains().find(|train| train.1 == name).unwrap().0;
    assert_eq!(simulation.operation().services.len(), 3);
    let engine = simulation.lead(train("light-engine"));
    let (_, shed) = simulation.track().pieces().find(|(_, piece)| piece.id() == "shed-three").unwrap();
    let road = &shed.routes()[0];
    let off_centre = engine.position().distance(road.pose(road.length() / 2.0).position);
    assert!(off_centre < (road.length() - engine.stock().length) / 2.0, "{off_centre}");
    assert_eq!(engine.speed(), 0.0);
    assert!((engine.pose(1.0).rotation * DVec3::X).dot(shed.start().direction) < -0.99, "it faces the door");
}

#[test]
fn summit_is_a_circuit_among_mountains_whose_trains_keep_their_distance() {
    let (layout, mut simulation) = load_faultless("summit");
    let civil = layout.civil(simulation.track());
    assert_eq!([Class::Bridge, Class::Tunnel].map(|class| civil.tally(class).count), [4, 2]);
    let highest = layout.terrain.tiles().flat_map(|(_, tile)| tile).max();
    assert!(highest > Some(&70_000), "{highest:?} cm");

    let trains =
        ["highlander", "clansman"].map(|name| simulation.trains().find(|train| train.1 == name).unwrap().0);
    let events = run_services(&mut simulation, 1800, 4, |now| {
        let [first, second] = trains.map(|train| now.lead(train).position());
        assert!(first.distance(second) > 30.0);
    });
    assert_eq!((events, simulation.operation().services.len()), (Vec::new(), 3));
}

#[test]
fn harbour_has_three_trains_that_keep_to_their_rounds() {
    let (_, mut simulation) = load_faultless("harbour");
    assert_eq!(simulation.operation().services.len(), 3);
    assert_eq!(run_services(&mut simulation, 1800, 3, |_| {}), []);
}

#[test]
fn harbour_has_no_findings_and_nothing_solid_near_its_rails() {
    let (layout, simulation) = load_faultless("harbour");
    let routes = simulation.track().pieces().flat_map(|(_, piece)| piece.routes());
    let line = Vec::from_iter(
        routes.flat_map(|route| (0..=route.length() as u32).map(|s| route.pose(f64::from(s)).position)),
    );
    let single = layout.objects.iter().map(|object| {
        let place = Place { at: object.at.plan, heading: object.heading, scale: object.scale };
        (&object.model, place, object.at.height)
    });
    let grouped =
        layout.groups.iter().flat_map(|group| group.places.iter().map(|&place| (&group.model, place, None)));
    for (model, place, height) in single.chain(grouped).filter(|(model, ..)| !model.starts_with("platform")) {
        let Some(solid) = footprints(model).next() else { continue };
        let top = height.map_or(f64::MAX, |height| height + f64::from(solid.top) * place.scale);
        let model_from_layout = DVec2::from_angle((place.heading - 90.0).to_radians()) / place.scale;
        // A quay wall runs under the spur.
        for point in line.iter().filter(|point| point.z < top) {
            let from_centre = model_from_layout.rotate(point.truncate() - place.at) - solid.centre.as_dvec2();
            let gap =
                (from_centre.abs() - solid.half_size.as_dvec2()).max(DVec2::ZERO).length() * place.scale;
            assert!(gap > 1.9, "the {model} at {} is {gap} m from the line", place.at);
        }
    }
}
