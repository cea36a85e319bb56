//! The camera, the settings, and screens of every size.

use eframe::egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, TouchPhase, vec2};
use glam::{DVec2, DVec3};
use tidewater_layout::stage::Stage;
use tidewater_material::Quality;
use tidewater_scene::Camera;

use super::{FIELD, User};
use crate::preferences::Unit;

#[test]
fn controls_of_both_modes_are_on_a_small_screen_and_picking_is_right_at_any_scaling() {
    for scale in [1.0, 1.25, 1.5, 2.0] {
        let mut user = User::on_screen(FIELD, vec2(1366.0, 768.0), scale);
        user.drags([0.0, 60.0], [150.0, 60.0]);
        let ends =
            Vec::from_iter(user.editor().project.track().open_ends().map(|(_, end)| end.position.truncate()));
        assert!(
            ends[0].distance(DVec2::new(0.0, 60.0)) < 0.5 && ends[1].distance(DVec2::new(150.0, 60.0)) < 1.0,
            "{ends:?}"
        );
        user.chooses(&[
            "Cattle dock",
            "Town",
            "Scenery",
            "Kelp",
            "Settings",
            "mph",
            "150%",
            "Drive",
            "Operate",
            "Pause",
            "Lineside",
            "Build",
        ]);
        assert_eq!(user.restarts().editor().preferences.speed, Unit::Miles);
    }
}

#[test]
fn quality_is_automatic_until_one_is_chosen_and_that_is_remembered_with_the_frame_times() {
    let mut user = User::opens(FIELD);
    let aims = |user: &User| {
        let aims = user.editor().aims;
        (aims.quality, aims.rate(false), aims.shows_figures)
    };
    assert_eq!(aims(&user), (None, 60, false));
    user.keys(Modifiers::NONE, Key::F3);
    user.chooses(&["Settings", "Medium", "120"]);
    let mut user = user.restarts();
    assert_eq!(aims(&user), (Some(Quality::Medium), 120, true));
    // Nothing faster than the cap can be held.
    user.chooses(&["Settings", "Auto", "15", "Show frame times"]);
    assert_eq!(aims(&user.restarts()), (None, 15, false));
}

#[test]
fn no_frame_waits_for_the_long_grass_and_all_of_it_comes() {
    let mut user = User::opens("format = 1\ncamera = [{ eye = [0, -10, 300], at = [0, 0, 0] }]");
    let copies = |stage: &Stage| stage.scene().groups().values().map(|group| group.len()).sum::<usize>();
    let project = &mut user.harness.state_mut().as_mut().unwrap().project;
    let low = Camera { eye: DVec3::Z * 80.0, at: DVec3::Y, fov: 50.0 };
    let mut waiting = Stage::new(project.layout(), &project.simulation).unwrap();
    waiting.update(&project.simulation, 1.0, &low);
    let bare = copies(&project.stage);
    project.stage.update(&project.simulation, 1.0, &low);
    assert!(copies(&project.stage) == bare && bare < copies(&waiting));
    while project.stage.is_settling() {
        project.stage.update(&project.simulation, 1.0, &low);
        std::thread::yield_now();
    }
    assert_eq!(copies(&project.stage), copies(&waiting));
}

#[test]
fn the_keys_and_the_touchpad_move_turn_and_zoom() {
    let mut user = User::opens(FIELD);
    user.harness.hover_at(user.editor().view().0.center());
    let swipe = |delta| Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta,
        modifiers: Modifiers::NONE,
        phase: TouchPhase::Move,
        source: MouseWheelSource::Trackpad,
    };
    let key = |key| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    // Which of these each changes: the point looked at, the heading, the pitch and the distance.
    for (event, changed) in [
        (key(Key::ArrowUp), 0),
        (key(Key::Q), 1),
        (swipe(vec2(40.0, 0.0)), 1),
        (key(Key::PageUp), 2),
        (key(Key::Plus), 3),
        (swipe(vec2(0.0, 40.0)), 3),
        (Event::Zoom(1.2), 3),
    ] {
        let measure = |user: &User| {
            let camera = user.editor().view().1;
            let ahead = camera.axes()[2];
            [camera.at.y / 400.0, ahead.truncate().to_angle(), ahead.z, camera.eye.distance(camera.at).ln()]
        };
        let before = measure(&user);
        user.harness.event(event.clone());
        if let Event::Key { key, .. } = event {
            user.harness.key_up(key);
        }
        user.waits(1.0);
        let after = measure(&user);
        assert!(
            (0..4).all(|index| ((after[index] - before[index]).abs() > 0.01) == (index == changed)),
            "{event:?}: {before:?} became {after:?}"
        );
    }
}

#[test]
fn the_plan_looks_straight_down_and_a_saved_view_brings_the_camera_back() {
    let mut user = User::opens(FIELD);
    user.keys(Modifiers::NONE, Key::E);
    let view = user.editor().view().1;
    user.chooses(&["Saved views", "Save this view"]);
    user.keys(Modifiers::NONE, Key::Escape);
    user.keys(Modifiers::NONE, Key::G);
    let [right, _, ahead] = user.editor().view().1.axes();
    assert!(ahead.z < -0.999 && right.x > 0.999, "north is up");
    user.drags([0.0, 0.0], [0.0, 100.0]);
    assert!((user.editor().project.track().length() - 100.0).abs() < 1.0);
    user.chooses(&["Saved views", "Go to view"]);
    assert!(user.editor().view().1.eye.distance(view.eye) < 0.02);
}
