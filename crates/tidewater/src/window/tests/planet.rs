//! Leaving the layout for the planet, and starting another there.

use eframe::egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, Pos2, TouchPhase, vec2};
use glam::{DVec2, DVec3};

use super::{FIELD, User};

impl User {
    /// Turns the wheel by notches, of which those over zero close in.
    fn wheels(&mut self, at: Pos2, notches: i32) {
        self.harness.event(Event::PointerMoved(at));
        for _ in 0..notches.abs() {
            self.harness.event(Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta: vec2(0.0, notches.signum() as f32),
                phase: TouchPhase::Move,
                source: MouseWheelSource::Unknown,
                modifiers: Modifiers::NONE,
            });
            self.waits(0.1);
        }
        self.waits(0.5);
    }

    fn altitude(&self) -> f64 {
        self.editor().project.stage.ground().globe().locate(self.editor().view().1.eye).z
    }
}

#[test]
fn the_wheel_goes_from_a_rivet_to_orbit_and_back_to_it() {
    let mut user = User::opens(FIELD);
    let (rivet, pointer) = (DVec3::new(60.0, 90.0, 0.0), user.on_ground([60.0, 90.0]));
    user.wheels(pointer, 60);
    assert!(user.editor().view().1.eye.distance(rivet) < 1.5);
    user.wheels(pointer, -110);
    assert!(user.altitude() > 2e7 && user.sees("Back to the layout"), "{}", user.altitude());
    user.wheels(pointer, 110);
    assert!(user.editor().view().1.eye.distance(rivet) < 1.5, "{:?}", user.editor().view().1);
    assert!(!user.sees("Back to the layout") && user.layout().track.is_empty());
}

#[test]
fn a_drag_turns_the_planet_and_lays_no_track_and_home_comes_back() {
    let mut user = User::opens(FIELD);
    let (picture, before) = user.editor().view();
    user.chooses(&["Other sizes", "From a place on the planet…"]);
    user.slides(picture.center(), picture.center() + vec2(120.0, -60.0));
    assert!(user.editor().view().1.at.length() > 1e6 && user.layout().track.is_empty());
    user.keys(Modifiers::NONE, Key::Home);
    assert_eq!(user.editor().view().1, before);
}

#[test]
fn a_layout_starts_with_the_ground_that_was_in_the_middle_of_the_picture() {
    let mut user = User::opens(&format!("{FIELD}planet.seed = 5"));
    let picture = user.editor().view().0;
    user.chooses(&["Other sizes", "From a place on the planet…"]);
    user.slides(picture.center(), picture.center() + vec2(-90.0, -110.0));
    let ground = user.editor().project.stage.ground().clone();
    let at = ground.globe().locate(user.editor().view().1.at).truncate();
    user.chooses(&["Start a layout here", "1 km square"]);
    let (layout, place) = (user.layout(), DVec2::from(ground.place_of(at)));
    assert!(layout.planet.seed == 5 && place.distance(layout.planet.place.unwrap().into()) < 1e-3);
    assert!((layout.terrain.height(DVec2::ZERO) - (ground.height(at) - ground.planet_sea())).abs() < 5.0);
}
