use super::*;

pub const TABLE: PieceId = PieceId(0);

/// A table of 23 m round the origin. `start` leads in from the west, and its other roads head 90° and 130°.
pub fn depot() -> Vec<Piece> {
    let roads = [("end", 0.0), ("shed", 40.0)].map(|(name, angle)| Road { name: name.into(), angle });
    with_roads(Piece::turntable("table", eastwards(-11.5, 0.0), 23.0, &roads))
}

pub fn turn(road: usize) -> Order {
    Order::Turn { table: TABLE, road: End(road), backwards: false }
}

pub fn heading(rotation: glam::DQuat) -> f64 {
    Pose::along(DVec3::ZERO, rotation * DVec3::X).heading()
}

#[test]
fn a_train_runs_straight_across_a_table_that_is_lined_up() {
    let mut simulation = start(depot(), &[train(&[WAGON; 5], 20.0).on(1).turned().at(5.0)]);
    simulation.run(30.0);
    assert_near(positions(&simulation)[0].x, -36.5 + 150.0, 1e-6);
    assert_eq!(event_names(&mut simulation), [""; 0]);
}

#[test]
fn an_engine_is_turned_to_face_a_road_or_to_back_into_it() {
    for (backwards, faces, speed) in [(false, 130.0, 3.0), (true, 310.0, -3.0)] {
        let mut simulation = start(depot(), &[train(&[ENGINE], 19.5)]);
        simulation.set_timetable([
            (0.0, Order::Turn { table: TABLE, road: End(2), backwards }),
            (40.0, Order::Cruise(A, speed)),
        ]);
        simulation.run(60.0);
        let pose = simulation.lead(A).pose(1.0);
        assert_near(heading(pose.rotation), faces, 1e-6);
        assert_near(Pose::along(DVec3::ZERO, pose.position).heading(), 130.0, 1e-6);
        assert!(pose.position.length() > 30.0);
        assert_eq!(event_names(&mut simulation), ["turned"]);
    }
}

#[test]
fn an_empty_deck_takes_the_shorter_way_and_can_be_sent_back_while_it_turns() {
    let mut simulation = start(depot(), &[]);
    simulation.set_timetable([(0.0, turn(2)), (5.0, turn(0))]);
    let angles = (0..2000).map(|_| {
        simulation.step();
        simulation.track().piece(TABLE).deck().unwrap().angle
    });
    let angles: Vec<_> = angles.collect();
    assert!(angles.windows(2).all(|pair| (pair[1] - pair[0]).abs() <= 6.0 * STEP + 1e-9));
    assert!(angles.iter().any(|angle| *angle > 25.0) && angles.iter().all(|angle| *angle < 40.0));
    assert_eq!(angles[1999], 0.0);
}

#[test]
fn an_engine_that_finds_no_deck_falls_into_the_pit_and_jams_the_table() {
    let mut pieces = depot();
    pieces[0] = pieces[0].clone().turned_to(90.0);
    let mut simulation = start(pieces, &[train(&[ENGINE], 20.0).on(1).turned().at(6.0)]);
    run_soundly(&mut simulation, 20.0);
    assert_eq!(causes(&mut simulation), [Cause::Pit(TABLE)]);
    assert!((simulation.lead(A).pose(1.0).rotation * DVec3::X).z < -0.02);
    assert_eq!(simulation.order(turn(0)), Err(Refusal::Fouled(TABLE)));
    simulation.order(Order::Rerail(A)).unwrap();
    assert!(positions(&simulation)[0].x < -11.5 - 8.0);
    assert_eq!(simulation.order(turn(0)), Ok(()));
}
