//! From the mouse, the touchpad and the keys to the camera.

use eframe::egui::{self, Key, PointerButton, Pos2, Response};
use glam::{DVec2, DVec3};

use tidewater_rail::VehicleView;

use super::{Railway, orbit::pick};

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
        let ray = |pointer: Pos2| {
            let share = (pointer - view.rect.min) / view.rect.size();
            camera.ray(DVec2::new(share.x.into(), share.y.into()), view.rect.aspect_ratio().into())
        };
        let (input, from) = (ui.input(Clone::clone), self.orbit.target);

        if view.drag_started() {
            let pans = input.modifiers.shift || !view.dragged_by(PointerButton::Primary);
            let pressed = input.pointer.press_origin().filter(|_| pans).map(ray);
            self.held = pressed.map(|ray| pick(&ground, camera.eye, ray).unwrap_or(DVec3::NAN));
            if pans {
                self.following = None;
            } else if self.following.is_none() {
                self.orbit.settle(&ground);
            }
        }
        if let Some(pointer) = view.interact_pointer_pos().filter(|_| view.dragged()) {
            let moved = DVec2::new(view.drag_delta().x.into(), view.drag_delta().y.into());
            match self.held {
                None => self.orbit.turn(-moved.x * TURN_RATE, moved.y * TURN_RATE),
                Some(held) if held.is_finite() => self.orbit.drag(held, camera.eye, ray(pointer)),
                // A drag that began on the sky has nothing to hold.
                Some(_) => {
                    self.orbit.walk(moved * DVec2::new(-1.0, 1.0) / f64::from(view.rect.height()), &ground)
                }
            }
        }

        let factor =
            (-f64::from(input.smooth_scroll_delta.y) / ZOOM_SCROLL).exp() / f64::from(input.zoom_delta());
        if let Some(pointer) = view.hover_pos().filter(|_| factor != 1.0) {
            let on_ground = pick(&ground, camera.eye, ray(pointer));
            let on_vehicle = self
                .simulation
                .vehicles()
                .filter_map(|vehicle| pick_vehicle(&vehicle, camera.eye, ray(pointer)));
            let nearer = |a: &DVec3, b: &DVec3| a.distance(camera.eye).total_cmp(&b.distance(camera.eye));
            let point = on_vehicle.chain(on_ground).min_by(nearer);
            self.orbit.zoom(point.unwrap_or(self.orbit.target), factor);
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
            self.orbit.walk(step, &ground);
        }
        if turn != DVec2::ZERO || zoom != 0.0 {
            self.orbit.turn(turn.x * 1.4, turn.y);
            self.orbit.zoom(self.orbit.target, (zoom * 1.6).exp());
        }
        self.orbit.confine(from, &ground);
    }
}

/// Where a ray meets a box the size of a vehicle.
fn pick_vehicle(vehicle: &VehicleView, eye: DVec3, ray: DVec3) -> Option<DVec3> {
    let (pose, half) = (vehicle.pose(1.0), DVec3::new(vehicle.stock().length / 2.0, 1.4, 1.9));
    let (from, along) =
        (pose.rotation.inverse() * (eye - pose.position) - DVec3::Z * half.z, pose.rotation.inverse() * ray);
    let (one, other) = ((-half - from) / along, (half - from) / along);
    let (enters, leaves) = (one.min(other).max_element(), one.max(other).min_element());
    (enters > 0.0 && enters <= leaves).then(|| eye + ray * enters)
}
