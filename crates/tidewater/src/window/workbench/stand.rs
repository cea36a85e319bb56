//! What the workbench's material is shown on, from where, and at what time.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{Receiver, channel},
    },
};

use eframe::egui::{self, DragValue, Key, PointerButton};
use glam::DQuat;
use tidewater_layout::Sky;
use tidewater_scene::{Camera, Scene};

use crate::{
    materials::{
        Worn,
        studio::{self, Studio},
    },
    window::{
        look::{IconButton, icons, panel},
        pointer::{dragged, pressed},
    },
};

/// The seconds by which the clock's slider grows.
const SPAN: f64 = 20.0;

pub struct Stand {
    pub shape: String,
    /// Whether the scene has changed in a way that its camera, clock and sky do not show.
    pub is_stale: bool,
    studio: Studio,
    camera: Camera,
    worn: Option<Arc<Worn>>,
    /// The shape that is being made.
    coming: Option<(String, Receiver<anyhow::Result<Studio>>)>,
    is_animated: bool,
    is_paused: bool,
    /// Where the clock's slider ends.
    end: f64,
    hour: f64,
}

impl Stand {
    pub fn new(shape: String, studio: Studio) -> Self {
        let (camera, hour) = (studio.camera, studio::sky().time);
        Self {
            shape,
            is_stale: true,
            studio,
            camera,
            worn: None,
            coming: None,
            is_animated: false,
            is_paused: false,
            end: SPAN,
            hour,
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.studio.scene
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.coming.is_some()
    }

    pub fn show(&mut self, worn: &Arc<Worn>) {
        let was_dry = self.studio.scene.waters.is_empty();
        self.studio.show(worn);
        let is_dry = self.studio.scene.waters.is_empty();
        if is_dry != was_dry {
            self.camera = self.studio.camera;
        }
        (self.is_animated, self.is_stale) = (worn.material.is_animated() || !is_dry, true);
        self.worn = Some(worn.clone());
    }

    /// Has another shape made.
    pub fn choose(&mut self, shape: String, games: &[PathBuf], context: &egui::Context) {
        let ((sender, receiver), own, games, context) =
            (channel(), shape.clone(), games.to_vec(), context.clone());
        std::thread::spawn(move || {
            sender.send(Studio::new(&own, &games, 4.0 / 3.0)).map(|()| context.request_repaint()).is_ok()
        });
        self.coming = Some((shape, receiver));
    }

    /// Puts up the shape that has been made, or says why there is none.
    pub fn receive(&mut self) -> Option<String> {
        let made = self.coming.as_ref()?.1.try_recv().ok()?;
        match (made, self.coming.take()?.0) {
            (Ok(mut studio), shape) => {
                let (new, old) = (&mut studio.scene, &self.studio.scene);
                (new.time, new.sky) = (old.time, old.sky);
                (self.shape, self.camera, self.studio, self.is_stale) = (shape, studio.camera, studio, true);
                self.worn.take().inspect(|worn| self.show(worn));
                None
            }
            (Err(error), _) => Some(format!("The model cannot be used: {error:#}")),
        }
    }

    /// A drag turns the shape, the wheel comes nearer, and a double click goes back to the first view.
    pub fn steer(&mut self, ui: &egui::Ui, view: &egui::Response) {
        let (Camera { eye, at, .. }, [right, up, _]) = (self.camera, self.camera.axes());
        let (arm, first) = (eye - at, self.studio.camera);
        let drag = |button| dragged(view) * f64::from(view.dragged_by(button));
        let (turn, shift) = (
            0.008 * (drag(PointerButton::Primary) + drag(PointerButton::Middle)),
            drag(PointerButton::Secondary),
        );
        let nearer =
            ui.input(|it| f64::from(it.zoom_delta()) * (0.003 * f64::from(it.smooth_scroll_delta.y)).exp());
        let nearer = if view.hovered() { nearer } else { 1.0 };
        if view.double_clicked() {
            self.camera = first;
        } else if turn != glam::DVec2::ZERO || shift != glam::DVec2::ZERO || nearer != 1.0 {
            let pitch = (arm.z / arm.length()).asin();
            let lift = (pitch + turn.y).clamp(-0.03, 1.55) - pitch;
            let reach = first.eye.distance(first.at);
            let arm = DQuat::from_rotation_z(-turn.x) * DQuat::from_axis_angle(right, -lift) * arm / nearer;
            let metres = 2.0 * arm.length() * self.camera.half_extent(1.0).y / f64::from(view.rect.height());
            let at = (at + (up * shift.y - right * shift.x) * metres).clamp_length_max(reach);
            self.camera = Camera { eye: at + arm.clamp_length(0.1 * reach, 12.0 * reach), at, ..first };
        }
    }

    /// Runs the clock, and shows it with the hour of the day.
    pub fn clock(&mut self, ui: &mut egui::Ui) {
        let (mut time, mut is_held) = (self.studio.scene.time, false);
        ui.horizontal_centered(|ui| {
            let room = ui.available_width();
            ui.add_enabled_ui(self.is_animated, |ui| {
                let (icon, name) =
                    if self.is_paused { (icons::PLAY, "Play") } else { (icons::PAUSE, "Pause") };
                self.is_paused ^= ui.add(IconButton::new(icon, name).tip("Key: Space")).clicked()
                    || pressed(ui.ctx(), Key::Space);
                if ui.add(IconButton::new(icons::RESTORE, "Back to the start")).clicked() {
                    time = 0.0;
                }
                // Its end moves on with the clock, and not while it is held.
                if !ui.input(|input| input.pointer.any_down()) {
                    self.end = ((time / SPAN).floor() + 1.0) * SPAN;
                }
                ui.spacing_mut().slider_width = (room - 365.0).max(40.0);
                let slider = ui.add(panel::slider(&mut time, 0.0..=self.end)).accessible_name("Clock");
                is_held = slider
                    .on_disabled_hover_text("This material does not read the clock")
                    .is_pointer_button_down_on();
                let field =
                    DragValue::new(&mut time).range(0.0..=1e7).speed(0.01).fixed_decimals(2).suffix(" s");
                let field = ui.add_sized([74.0, 22.0], field).accessible_name("Seconds");
                self.is_paused |= field.has_focus() || field.dragged();
            });
            ui.separator();
            ui.spacing_mut().slider_width = 100.0;
            let label = panel::faint(ui, "Hour");
            if ui.add(panel::slider(&mut self.hour, 0.0..=23.99)).labelled_by(label.id).changed() {
                self.studio.scene.sky = Sky { time: self.hour, ..studio::sky() }.seen();
            }
            ui.label(format!("{:02}:{:02}", self.hour as u32, (self.hour.fract() * 60.0) as u32));
        });
        if self.is_animated && !self.is_paused && !is_held {
            time += f64::from(ui.input(|input| input.stable_dt).min(1.0));
            ui.ctx().request_repaint();
        }
        self.studio.scene.time = time;
    }
}
