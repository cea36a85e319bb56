//! Drive mode.

use eframe::egui::{Key, Modifiers, PointerButton};
use glam::DVec3;
use tidewater_rail::PieceId;

use super::{FIELD, User, YARD};
use crate::window::camera::Shot;

#[test]
fn a_chain_is_unhooked_the_engine_drives_off_and_restore_puts_all_back() {
    let mut user = User::opens(YARD);
    user.chooses(&["Free"]);
    let (start, simulation) = (user.eastings(), &user.editor().project.simulation);
    let rear = -simulation.vehicles().next().unwrap().stock().length;
    user.presses(&[user.pixel(DVec3::new(rear, 0.0, 1.7))], PointerButton::Primary);
    user.clicks([25.0, 0.0]);
    user.clicks([25.0, 0.0]);
    (0..5).for_each(|_| user.keys(Modifiers::NONE, Key::W));
    user.waits(4.0);
    let apart = user.eastings();
    assert!(apart[2] > start[2] + 2.0 && (apart[1] - start[1]).abs() < 0.2, "{start:?} became {apart:?}");

    user.chooses(&["Pause"]);
    let paused = user.eastings();
    user.waits(1.0);
    assert_eq!(user.eastings(), paused);
    user.chooses(&["Restore"]);
    assert!(user.eastings().iter().zip(&start).all(|(now, was)| (now - was).abs() < 0.01));
    assert!(!user.editor().files.is_unsaved(&user.editor().project));
    user.chooses(&["Undo"]);
    assert_eq!((user.eastings(), &*user.file("layout.tide")), (paused, YARD));
}

#[test]
fn trains_and_points_stay_as_they_were_left_in_build_mode_also_when_their_track_goes() {
    let mut user = User::opens(YARD);
    user.chooses(&["Free"]);
    user.clicks([25.0, 0.0]);
    user.chooses(&["Reverse", "Throttle"]);
    user.waits(4.0);
    user.chooses(&["Pause"]);
    let left = user.eastings();
    user.chooses(&["Build"]);
    assert!(left[2] < -7.0 && user.eastings() == left, "{left:?}");
    assert_eq!(user.editor().project.track().piece(PieceId(1)).setting(), 1);

    user.clicks([10.0, 0.0]);
    user.chooses(&["Delete"]);
    assert!(user.layout().track.len() == 2 && user.eastings().len() == 3 && user.eastings()[0] > 20.0);
}

#[test]
fn a_vehicle_is_flipped_and_taken_off() {
    let mut user = User::opens(YARD);
    user.chooses(&["Free", "Trains"]);
    user.presses(&[user.pixel(DVec3::new(-4.0, 0.0, 2.5))], PointerButton::Primary);
    user.chooses(&["Flip"]);
    let engine = user.editor().project.simulation.vehicles().next().unwrap();
    assert!((engine.pose(1.0).rotation * DVec3::X).x < -0.99);
    user.chooses(&["Take off"]);
    assert_eq!(user.eastings().len(), 2);
}

#[test]
fn the_cab_rides_with_the_engine_the_lineside_stands_and_fast_forward_is_eight_times_as_fast() {
    let mut user = User::opens(YARD);
    user.chooses(&["Throttle"]);
    user.waits(4.0);
    for (name, shot, rides) in
        [("Cab", Shot::Cab, true), ("Lineside", Shot::Trackside, false), ("Follow", Shot::Follow, true)]
    {
        user.chooses(&[name]);
        let before = (user.editor().view().1.eye.x, user.eastings()[2]);
        user.waits(1.0);
        let (moved, gone) = (user.editor().view().1.eye.x - before.0, user.eastings()[2] - before.1);
        assert!(user.editor().rig.shot() == shot && gone > 0.3);
        assert!((moved - if rides { gone } else { 0.0 }).abs() < 0.2 * gone, "{name}: {moved} m in {gone} m");
    }
    user.chooses(&["Brake", "Fast ×8"]);
    let time = user.editor().project.simulation.time();
    user.harness.run_steps(20);
    assert!((user.editor().project.simulation.time() - time - 8.0).abs() < 0.05);
}

#[test]
fn a_train_made_up_by_hand_stays_coupled_through_redo_and_is_put_back_as_it_was() {
    let mut user =
        User::opens(&format!("{FIELD}track = [{{ at = [-50, 0, 0.6], heading = 90, length = 120 }}]"));
    user.chooses(&["Drive", "Box van"]);
    user.clicks([-20.0, 0.0]);
    user.chooses(&["Tank engine"]);
    user.clicks([-8.0, 0.0]);
    user.chooses(&["Coach", "Face the other way"]);
    user.clicks([10.0, 0.0]);
    user.chooses(&["Undo", "Redo"]);
    let made_up = |user: &User| {
        let simulation = &user.editor().project.simulation;
        let mut vehicles = Vec::from_iter(simulation.vehicles());
        vehicles.sort_by(|a, b| a.position().x.total_cmp(&b.position().x));
        let facing =
            vehicles.iter().map(|it| (it.stock_id().to_owned(), (it.pose(1.0).rotation * DVec3::X).x > 0.0));
        (simulation.state().len(), Vec::from_iter(facing))
    };
    let before = made_up(&user);
    assert_eq!(
        before,
        (
            1,
            [("box-van", true), ("tank-engine", true), ("coach", false)]
                .map(|(id, it)| (id.to_owned(), it))
                .into()
        )
    );

    user.chooses(&["Operate", "Throttle"]);
    user.waits(40.0);
    user.chooses(&["Put back on the rails"]);
    assert_eq!(made_up(&user), before);
}

#[test]
fn a_spare_that_is_being_carried_may_be_restored_to_the_rails() {
    let mut user = User::opens(YARD);
    user.keys(Modifiers::NONE, Key::W);
    user.waits(1.0);
    user.chooses(&["Build"]);
    user.keys(Modifiers::COMMAND, Key::A);
    user.keys(Modifiers::NONE, Key::Delete);
    user.chooses(&["Drive", "Undo", "Redo"]);
    let button = format!("Put back {}", user.layout().spares[0].id);
    user.chooses(&[&button, "Restore"]);
    assert!(user.layout().spares.is_empty() && user.eastings().len() == 3);
}
