//! From the mouse, the touchpad and the keys to the camera.

use eframe::egui::{self, Key, PointerButton, Response};
use glam::{DVec2, DVec3};

use super::{Railway, pick};

/// Radians for each point dragged.
const TURN_RATE: f64 = 0.006;
/// Points of scrolling that bring the camera e times as near.
const ZOOM_SCROLL: f64 = 260.0;

const CAMERA_KEYS: [Key; 11] = [
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowDown,
    Key::ArrowUp,
    Key::Q,
    Key::E,
    Key::PageDown,
    Key::PageUp,
    Key::Plus,
    Key::Equals,
    Key::Minus,
];

impl Railway {
    pub(super) fn steer(&mut self, ui: &egui::Ui, view: &Response, seconds: f64) {
        let ground = self.stage.ground().clone();
        let scrolls = ui.input(|input| input.is_scrolling() || input.zoom_delta() != 1.0) && view.hovered();
        if view.dragged()
            || scrolls
            || ui.input(|input| CAMERA_KEYS.iter().any(|key| input.key_down(*key) || input.key_pressed(*key)))
        {
            self.take_camera();
        }
        let camera = self.orbit.camera(&ground);
        let ray = |pointer| pick::ray(&camera, view.rect, pointer);
        let (input, from) = (ui.input(Clone::clone), self.orbit.target);

        if view.drag_started() {
            let pans = input.modifiers.shift || !view.dragged_by(PointerButton::Primary);
            let pressed = input.pointer.press_origin().filter(|_| pans).map(ray);
            self.held =
                pressed.map(|ray| pick::landscape(&self.stage, camera.eye, ray).unwrap_or(DVec3::NAN));
            if pans {
                self.following = None;
            } else if self.following.is_none() {
                self.settle();
            }
        }
        if let Some(pointer) = view.interact_pointer_pos().filter(|_| view.dragged()) {
            let moved = DVec2::new(view.drag_delta().x.into(), view.drag_delta().y.into());
            match self.held {
                None => self.swing(-moved.x * TURN_RATE, moved.y * TURN_RATE),
                Some(held) if held.is_finite() => self.orbit.drag(held, camera.eye, ray(pointer)),
                // A drag that began on the sky has nothing to hold.
                Some(_) => self.walk(moved * DVec2::new(-1.0, 1.0) / f64::from(view.rect.height())),
            }
        }

        let factor =
            (-f64::from(input.smooth_scroll_delta.y) / ZOOM_SCROLL).exp() / f64::from(input.zoom_delta());
        if let Some(pointer) = view.hover_pos().filter(|_| factor != 1.0) {
            let on_ground = pick::landscape(&self.stage, camera.eye, ray(pointer));
            let on_vehicle = self
                .simulation
                .vehicles()
                .filter_map(|vehicle| pick::vehicle(&vehicle, camera.eye, ray(pointer)));
            let nearer = |a: &DVec3, b: &DVec3| a.distance(camera.eye).total_cmp(&b.distance(camera.eye));
            let point = on_vehicle.chain(on_ground).min_by(nearer);
            self.zoom(point, factor);
        }

        let free = ui.memory(|memory| memory.focused().is_none()) && !input.modifiers.command;
        let axis = |less: &[Key], more: &[Key]| {
            let down = |keys: &[Key]| {
                f64::from(free && keys.iter().any(|key| input.key_down(*key) || input.key_pressed(*key)))
            };
            (down(more) - down(less)) * seconds.min(0.2)
        };
        let step =
            DVec2::new(axis(&[Key::ArrowLeft], &[Key::ArrowRight]), axis(&[Key::ArrowDown], &[Key::ArrowUp]));
        let turn = DVec2::new(axis(&[Key::Q], &[Key::E]), axis(&[Key::PageDown], &[Key::PageUp]));
        let zoom = axis(&[Key::Plus, Key::Equals], &[Key::Minus]);
        if step != DVec2::ZERO {
            self.following = None;
            self.walk(step);
        }
        if turn != DVec2::ZERO || zoom != 0.0 {
            self.swing(turn.x * 1.4, turn.y);
            self.zoom(None, (zoom * 1.6).exp());
        }
        self.orbit.confine(from, &ground);
    }

    /// Zooms to a point, or else to the middle. Close to water it goes on through the surface.
    fn zoom(&mut self, point: Option<DVec3>, factor: f64) {
        let is_over_water = self.stage.waters().surface(self.orbit.target.truncate()).is_some();
        if factor < 1.0 && self.following.is_none() && self.orbit.distance() < pick::DIVING && is_over_water {
            self.settle();
        }
        if self.is_under_water() {
            self.orbit.surface(factor);
        }
        self.orbit.zoom(point.unwrap_or(self.orbit.target), factor);
    }

    fn swing(&mut self, around: f64, up: f64) {
        if self.following.is_none() && self.is_under_water() {
            self.orbit.turn_under_water(around, up, self.stage.ground());
        } else {
            self.orbit.turn(around, up);
        }
    }

    fn is_under_water(&self) -> bool {
        let eye = self.orbit.eye();
        self.stage.waters().surface(eye.truncate()).is_some_and(|level| eye.z < level)
    }

    /// Makes the arm end on what is in the middle of the picture.
    fn settle(&mut self) {
        let camera = self.orbit.camera(self.stage.ground());
        if let Some(point) = pick::landscape(&self.stage, camera.eye, camera.axes()[2]) {
            self.orbit.settle(camera.eye, point);
        }
    }

    /// Walks over the water, or along the bed for a camera that is under it.
    fn walk(&mut self, step: DVec2) {
        let (waters, ground, is_under) = (self.stage.waters(), self.stage.ground(), self.is_under_water());
        self.orbit
            .walk(step, |at| waters.surface(at).filter(|_| !is_under).unwrap_or_else(|| ground.height(at)));
    }
}
