//! A camera that flies as Hammer's does, in Hammer's units.

use eframe::egui::{self, CursorGrab, Key, PointerButton, Response, ViewportCommand};
use glam::{DVec2, DVec3};
use tidewater_brush::rotation;
use tidewater_map::METRES_PER_UNIT;
use tidewater_scene::Camera;

use super::spaced;
use crate::window::pointer::{keys_are_free, pressed};

/// Degrees for each point that the mouse moves, and for each second of an arrow key.
const LOOK_RATE: f64 = 0.22;
const TURN_RATE: f64 = 100.0;
/// Shift multiplies the speed by this.
const HURRY: f64 = 4.0;
/// Points of scrolling that go as far as a second's flight.
const WHEEL: f64 = 320.0;
/// Units a second.
pub const SPEEDS: std::ops::RangeInclusive<f64> = 40.0..=8000.0;

pub struct Flyer {
    pub eye: DVec3,
    /// In degrees: nose down, and anticlockwise from east.
    pitch: f64,
    yaw: f64,
    /// Units a second.
    pub speed: f64,
    /// Whether the mouse turns it with no button held.
    pub is_looking: bool,
    /// Where it was before it last jumped.
    before: Option<[DVec3; 2]>,
}

impl Default for Flyer {
    fn default() -> Self {
        Self { eye: DVec3::ZERO, pitch: 0.0, yaw: 0.0, speed: 400.0, is_looking: false, before: None }
    }
}

impl Flyer {
    /// The games' usual 75° across a picture of 4 by 3.
    const FOV: f64 = 60.0;

    /// In the map's units.
    pub fn camera(&self) -> Camera {
        Camera { eye: self.eye, at: self.eye + self.ahead() * 256.0, fov: Self::FOV }
    }

    /// For the scene.
    pub fn camera_in_metres(&self) -> Camera {
        let Camera { eye, at, fov } = self.camera();
        Camera { eye: eye * METRES_PER_UNIT, at: at * METRES_PER_UNIT, fov }
    }

    /// Makes it cross a map of this size in about ten seconds, but be no slower than a player runs.
    pub fn suit(&mut self, size: DVec3) {
        self.speed = (size.length() / 10.0).clamp(320.0, 1500.0);
    }

    pub fn jump(&mut self, [eye, at]: [DVec3; 2]) {
        if eye.is_finite() && at.is_finite() {
            let (Camera { eye: was, at: was_at, .. }, way) = (self.camera(), at - eye);
            (self.eye, self.before) = (eye, Some([was, was_at]));
            (self.yaw, self.pitch) = (way.y.atan2(way.x).to_degrees(), 0.0);
            self.turn(DVec2::Y * (-way.z).atan2(way.truncate().length()).to_degrees());
        }
    }

    /// Goes to one of a stage's views, which are in metres.
    pub fn take_view(&mut self, view: &Camera) {
        self.jump([view.eye, view.at].map(|point| point / METRES_PER_UNIT));
    }

    /// Starts from a view, with none to go back to.
    pub fn begin(&mut self, view: &Camera) {
        self.take_view(view);
        self.before = None;
    }

    pub fn go_back(&mut self) {
        self.before.into_iter().for_each(|view| self.jump(view));
    }

    /// As Hammer's Go to Coordinates takes it.
    pub fn position(&self) -> String {
        spaced(self.eye)
    }

    /// What puts a player's eye here, in the game's console.
    pub fn console_command(&self) -> String {
        const EYE_HEIGHT: f64 = 64.0;
        let angles = DVec3::new(self.pitch, self.yaw, 0.0);
        format!("setpos {}; setang {}", spaced(self.eye - DVec3::Z * EYE_HEIGHT), spaced(angles))
    }

    /// What `render` takes.
    pub fn flags(&self) -> String {
        let Camera { eye, at, fov } = self.camera();
        let [eye, at] = [eye, at].map(|point| format!("{:.1},{:.1},{:.1}", point.x, point.y, point.z));
        format!("--eye={eye} --at={at} --fov {fov}")
    }

    pub fn steer(&mut self, ui: &egui::Ui, view: &Response) {
        let (context, before) = (ui.ctx(), self.camera());
        self.grab_mouse(context);
        let (pointer, scroll, is_hurried) =
            ui.input(|input| (input.pointer.clone(), input.smooth_scroll_delta.y, input.modifiers.shift));
        let speed = self.speed * if is_hurried { HURRY } else { 1.0 };
        let wide = |moved: egui::Vec2| DVec2::new(moved.x.into(), moved.y.into());
        let [right, up, ahead] = before.axes();
        if self.is_looking {
            self.turn(wide(pointer.motion().unwrap_or_default()) * LOOK_RATE);
        } else if view.dragged_by(PointerButton::Middle) {
            let moved = wide(view.drag_delta()) * speed / 400.0;
            self.eye += up * moved.y - right * moved.x;
        } else {
            self.turn(wide(view.drag_delta()) * LOOK_RATE);
        }
        if view.dragged() {
            self.speed =
                (self.speed * (f64::from(scroll) / 250.0).exp()).clamp(*SPEEDS.start(), *SPEEDS.end());
        } else if view.hovered() || self.is_looking {
            self.eye += ahead * speed * f64::from(scroll) / WHEEL;
        }
        if keys_are_free(context) {
            ui.input(|input| self.obey_keys(input, speed));
        }
        if self.camera() != before {
            context.request_repaint();
        }
    }

    fn obey_keys(&mut self, input: &egui::InputState, speed: f64) {
        let down =
            |key| f64::from(!input.modifiers.command && (input.key_down(key) || input.key_pressed(key)));
        let (axis, seconds) = (|less, more| down(more) - down(less), f64::from(input.stable_dt).min(0.2));
        let [right, _, ahead] = self.camera().axes();
        let rise = axis(Key::Q, Key::E) + axis(Key::PageDown, Key::PageUp);
        let way = ahead * axis(Key::S, Key::W) + right * axis(Key::A, Key::D) + DVec3::Z * rise;
        self.eye += way.normalize_or_zero() * speed * seconds;
        let turn = DVec2::new(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
        self.turn(turn * TURN_RATE * seconds);
    }

    /// Z takes the mouse. Z again, Esc, a click or leaving the window gives it back.
    fn grab_mouse(&mut self, context: &egui::Context) {
        let is_over = context
            .input(|input| input.key_pressed(Key::Escape) || input.pointer.any_released() || !input.focused);
        let is_looking = self.is_looking != pressed(context, Key::Z) && !is_over && keys_are_free(context);
        if std::mem::replace(&mut self.is_looking, is_looking) != is_looking {
            // X11 cannot lock the pointer, and macOS cannot confine it.
            let held = if cfg!(target_os = "macos") { CursorGrab::Locked } else { CursorGrab::Confined };
            context.send_viewport_cmd(ViewportCommand::CursorGrab(if is_looking {
                held
            } else {
                CursorGrab::None
            }));
        }
        if is_looking {
            // The unseen pointer must not work the panels.
            let whole = context.content_rect();
            let cover = egui::Area::new(egui::Id::unique("looking")).order(egui::Order::Foreground);
            cover.fixed_pos(whole.min).show(context, |ui| ui.allocate_rect(whole, egui::Sense::CLICK));
            context.set_cursor_icon(egui::CursorIcon::None);
        }
    }

    /// By degrees to the right, and down.
    fn turn(&mut self, by: DVec2) {
        self.yaw = (self.yaw - by.x).rem_euclid(360.0);
        self.pitch = (self.pitch + by.y).clamp(-89.0, 89.0);
    }

    fn ahead(&self) -> DVec3 {
        rotation(DVec3::new(self.pitch, self.yaw, 0.0)).x_axis
    }
}
