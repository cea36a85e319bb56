//! From the mouse, the touchpad and the keys to the camera.

use eframe::egui::{self, Key, PointerButton, Response};
use glam::{DVec2, DVec3};
use tidewater_layout::{edit::Ray, stage::Stage};

use super::{Mount, Rig, Shot, flight, reach};
use crate::window::{
    pick,
    pointer::{dragged, keys_are_free},
    project::Project,
};

/// Radians for each point dragged.
const TURN_RATE: f64 = 0.006;
/// Points of scrolling that bring the camera e times as near.
const ZOOM_SCROLL: f64 = 260.0;
/// Beyond the layout the wheel goes this many times as fast.
const FLIGHT_PACE: f64 = 2.0;
/// From afar, closing in within this many points of the layout's mark goes to the layout.
const HOMING: f32 = 24.0;

impl Rig {
    /// With `is_idle_handed` a plain drag is the camera's too, since no tool wants it. Says whether it has the mouse.
    pub fn steer(&mut self, ui: &egui::Ui, view: &Response, project: &Project, is_idle_handed: bool) -> bool {
        self.suit_distance(project.stage.ground());
        let (stage, from, flight) = (&project.stage, self.orbit.target, self.flight());
        let (ground, aspect) = (stage.ground(), f64::from(view.rect.aspect_ratio()));
        let is_free = keys_are_free(ui.ctx()) && ui.memory(|memory| memory.focused().is_none());
        let (input, camera) = (ui.input(Clone::clone), self.camera(stage.ground()));
        let ray = |pointer| match flight {
            Some(flight) => flight.ray(ground, pick::share(view.rect, pointer), aspect),
            None => pick::ray(&camera, view.rect, pointer),
        };
        let under =
            |ray| if flight.is_some() { flight::landfall(ground, ray) } else { pick::landscape(stage, ray) };
        let (is_spaced, is_first) =
            (is_free && input.key_down(Key::Space), view.dragged_by(PointerButton::Primary));
        let is_claimed = is_spaced || input.modifiers.alt;

        if view.drag_started() {
            self.is_dragging = !is_first || is_claimed || is_idle_handed || flight.is_some();
            let pans = view.dragged_by(PointerButton::Secondary) || is_spaced || input.modifiers.shift;
            let pans = pans && self.shot() != Shot::Cab || self.shot() == Shot::Plan;
            let pans = pans || flight.is_some() && is_first && !input.modifiers.alt;
            let pressed = input.pointer.press_origin().filter(|_| pans).map(ray);
            self.held = pressed.map(|ray| under(ray).unwrap_or(DVec3::NAN));
            if self.is_dragging && pans {
                self.let_go(stage);
            } else if self.is_dragging && matches!(self.mount, Mount::Free) {
                self.settle(stage);
            }
        }
        self.is_dragging &= view.dragged();
        if let Some(pointer) = view.interact_pointer_pos().filter(|_| self.is_dragging) {
            let moved = dragged(view);
            match self.held {
                None => self.swing(stage, moved * DVec2::new(-TURN_RATE, TURN_RATE)),
                Some(held) if held.is_finite() => match &mut self.mount {
                    Mount::Flight(flight) => flight.drag(ground, held, ray(pointer)),
                    _ => self.orbit.drag(held, camera.eye, ray(pointer).direction),
                },
                // A drag that began on the sky has nothing to hold.
                Some(_) => self.walk(stage, moved * DVec2::new(-1.0, 1.0) / f64::from(view.rect.height())),
            }
        }

        if let Some(pointer) = view.hover_pos() {
            let scroll = input.smooth_scroll_delta;
            let factor = (-f64::from(scroll.y) / ZOOM_SCROLL).exp() / f64::from(input.zoom_delta());
            if scroll.x.abs() > scroll.y.abs() {
                self.swing(stage, DVec2::X * -f64::from(scroll.x) * TURN_RATE);
            } else if let (Mount::Flight(flight), true) = (&mut self.mount, factor != 1.0) {
                let (home, pointed) = (self.orbit.target, pick::share(view.rect, pointer));
                let is_homing = flight.distance() > 4.0 * reach(ground)
                    && flight.project(ground, home, aspect).is_some_and(|mark| {
                        ((mark - pointed) * DVec2::new(aspect, 1.0)).length()
                            < f64::from(HOMING / view.rect.height())
                    });
                let pick = || if is_homing { Some(home) } else { under(ray(pointer)) };
                // It stops where the layout's own camera takes over, so that the way back is the way out.
                let least = reach(ground) / flight.distance();
                let factor = if least < 1.0 { factor.powf(FLIGHT_PACE).max(least) } else { factor };
                flight.zoom(ground, factor, Some(pointer), pick);
            } else if factor != 1.0 {
                let on_ground = pick::landscape(stage, ray(pointer));
                let on_vehicle = pick::vehicle(&project.simulation, ray(pointer)).map(|(_, at)| at);
                let nearer = |a: &DVec3, b: &DVec3| a.distance(camera.eye).total_cmp(&b.distance(camera.eye));
                self.zoom(stage, on_vehicle.into_iter().chain(on_ground).min_by(nearer), factor);
            }
        }

        let down = |keys: &[Key]| {
            f64::from(
                is_free
                    && !input.modifiers.command
                    && keys.iter().any(|key| input.key_down(*key) || input.key_pressed(*key)),
            )
        };
        let axis =
            |less: &[Key], more: &[Key]| (down(more) - down(less)) * f64::from(input.stable_dt).min(0.2);
        let step =
            DVec2::new(axis(&[Key::ArrowLeft], &[Key::ArrowRight]), axis(&[Key::ArrowDown], &[Key::ArrowUp]));
        let turn = DVec2::new(1.4 * axis(&[Key::Q], &[Key::E]), axis(&[Key::PageDown], &[Key::PageUp]));
        let zoom = axis(&[Key::Plus, Key::Equals], &[Key::Minus]);
        if step != DVec2::ZERO {
            self.walk(stage, step);
        }
        if turn != DVec2::ZERO {
            self.swing(stage, turn);
        }
        if zoom != 0.0 {
            self.zoom(stage, None, (zoom * 1.6).exp());
        }
        if step != DVec2::ZERO || turn != DVec2::ZERO || zoom != 0.0 {
            ui.ctx().request_repaint();
        }
        self.orbit.confine(from, stage.ground());
        self.is_dragging || is_claimed
    }

    /// Zooms to a point, or else to the middle. Close to water it goes on through the surface.
    pub(super) fn zoom(&mut self, stage: &Stage, point: Option<DVec3>, factor: f64) {
        if let Mount::Cab(cab) = &mut self.mount {
            return cab.zoom(factor);
        }
        let ground = stage.ground();
        if factor > 1.0
            && self.flight().is_none()
            && self.shot() != Shot::Plan
            && self.orbit.distance() > 0.999 * reach(ground)
        {
            self.mount = Mount::Flight(self.take_off(ground));
        }
        if let Mount::Flight(flight) = &mut self.mount {
            return flight.zoom(ground, factor.powf(FLIGHT_PACE), None, || None);
        }
        self.take_over(stage);
        let is_over_water = stage.waters().surface(self.orbit.target.truncate()).is_some();
        if factor < 1.0 && self.shot() == Shot::Free && self.orbit.distance() < pick::DIVING && is_over_water
        {
            self.settle(stage);
        }
        if self.is_under_water(stage) && self.shot() != Shot::Plan {
            self.orbit.surface(factor);
        }
        let (nearest, farthest) = if self.shot() == Shot::Plan {
            (40.0, (2.6 * ground.size()).max(800.0))
        } else {
            (0.0, reach(ground))
        };
        let limits = [nearest, farthest].map(|limit| limit / self.orbit.distance());
        self.orbit
            .zoom(point.unwrap_or(self.orbit.target), factor.clamp(limits[0].min(1.0), limits[1].max(1.0)));
    }

    /// Swings the eye anticlockwise and upward, in radians.
    pub(super) fn swing(&mut self, stage: &Stage, by: DVec2) {
        self.take_over(stage);
        let is_under_water = self.is_under_water(stage);
        match &mut self.mount {
            Mount::Plan(_) => {}
            Mount::Flight(flight) => flight.turn(stage.ground(), by),
            Mount::Cab(cab) => cab.turn(by.x, -by.y),
            Mount::Free if is_under_water => self.orbit.turn_under_water(by.x, by.y, stage.ground()),
            _ => self.orbit.turn(by.x, by.y),
        }
    }

    /// Walks over the water, or along the bed for a camera that is under it.
    pub(super) fn walk(&mut self, stage: &Stage, step: DVec2) {
        match &mut self.mount {
            Mount::Cab(cab) => return cab.turn(-step.x, step.y),
            Mount::Flight(flight) => return flight.walk(stage.ground(), step),
            _ => {}
        }
        self.let_go(stage);
        let (waters, ground, is_under) = (stage.waters(), stage.ground(), self.is_under_water(stage));
        let step = step * if self.shot() == Shot::Plan { 0.45 } else { 1.0 };
        self.orbit
            .walk(step, |at| waters.surface(at).filter(|_| !is_under).unwrap_or_else(|| ground.height(at)));
    }

    /// Makes what the user sees the place that the camera was put, so that they steer from there.
    fn take_over(&mut self, stage: &Stage) {
        match &mut self.mount {
            Mount::Follow(chase) => chase.hand_over(&mut self.orbit),
            Mount::Trackside(_) => self.release(stage.ground()),
            _ => {}
        }
    }

    fn let_go(&mut self, stage: &Stage) {
        if !matches!(self.mount, Mount::Plan(_) | Mount::Flight(_)) {
            self.release(stage.ground());
        }
    }

    fn is_under_water(&self, stage: &Stage) -> bool {
        let eye = self.orbit.eye();
        stage.waters().surface(eye.truncate()).is_some_and(|level| eye.z < level)
    }

    /// Makes the arm end on what is in the middle of the picture.
    fn settle(&mut self, stage: &Stage) {
        let camera = self.orbit.camera(stage.ground());
        if let Some(point) = pick::landscape(stage, Ray { from: camera.eye, direction: camera.axes()[2] }) {
            self.orbit.settle(camera.eye, point);
        }
    }
}
