//! The driver's desk along the bottom of the window.

use eframe::egui::{self, Button, Key, RichText, Slider, vec2};
use tidewater_material::Quality;

use super::{Railway, dial::speedometer, theme};

pub const HEIGHT: f32 = 118.0;
const HINT: &str = "Drag to orbit  ·  right-drag or arrows to pan  ·  wheel to zoom  ·  click points to throw them, or water to drop a pebble";
/// The least width of the time's controls, which have four buttons under them.
const WORLD_WIDTH: f32 = 250.0;
/// A throttle within this of the middle is shut, so that it is easy to find.
const DETENT: f64 = 0.04;

impl Railway {
    pub(super) fn desk(&mut self, ui: &mut egui::Ui) {
        // The two sliders share what the fixed parts leave.
        let room = ui.available_width() - 250.0;
        let slider = (room / 2.0).min(room - WORLD_WIDTH).clamp(120.0, 440.0);
        ui.spacing_mut().slider_width = slider;
        ui.horizontal_top(|ui| {
            let speed = self.train.map_or(0.0, |train| self.simulation.speed(train));
            speedometer(ui, 102.0, speed, self.wheel_slip());
            ui.add_space(6.0);
            ui.vertical(|ui| {
                ui.horizontal_top(|ui| {
                    ui.add_enabled_ui(self.train.is_some(), |ui| self.cab(ui, slider));
                    ui.add_space(18.0);
                    ui.vertical(|ui| self.world(ui, slider));
                });
                ui.add(egui::Label::new(RichText::new(HINT).small().color(theme::FAINT)).truncate());
            });
        });
    }

    pub(super) fn keys(&mut self, context: &egui::Context) {
        for event in context.input(|input| input.events.clone()) {
            let egui::Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { continue };
            let notch = |steps: f64| ((self.controls().throttle * 10.0).round() + steps) / 10.0;
            match key {
                Key::Q if modifiers.command => context.send_viewport_cmd(egui::ViewportCommand::Close),
                _ if modifiers.command || modifiers.alt => {}
                Key::W => self.set_throttle(notch(1.0)),
                Key::S => self.set_throttle(notch(-1.0)),
                _ if repeat => {}
                Key::B => self.set_brake(!self.is_braking()),
                Key::R => self.rerail(),
                Key::F => self.follow(self.following.is_none()),
                Key::P => self.paused = !self.paused,
                Key::T => self.fast_forward = !self.fast_forward,
                Key::C => self.copy_view(context),
                _ => {}
            }
        }
    }

    /// A button at the foot of the picture, while the train is off the rails. The desk has no room to spare.
    pub(super) fn rerail_button(&mut self, ui: &mut egui::Ui, picture: egui::Rect) {
        if self.train.is_some_and(|train| self.simulation.is_derailed(train)) {
            let place =
                egui::Rect::from_center_size(picture.center_bottom() - vec2(0.0, 34.0), vec2(220.0, 40.0));
            let button = Button::new(RichText::new("Put back on the rails").size(16.0).strong());
            if ui.put(place, button.fill(theme::RED)).on_hover_text("Key: R").clicked() {
                self.rerail();
            }
        }
    }

    /// Puts the camera and any change of sky on the clipboard, as the flags that `render` takes.
    fn copy_view(&mut self, context: &egui::Context) {
        let camera = self.arm().camera(self.stage.ground());
        let [eye, at] =
            [camera.eye, camera.at].map(|point| format!("{:.2},{:.2},{:.2}", point.x, point.y, point.z));
        let flags = format!("--eye={eye} --at={at} --fov {}{}", camera.fov, self.sky_flags());
        self.notices.say(format!("Copied {flags}"));
        context.copy_text(flags);
    }

    fn cab(&mut self, ui: &mut egui::Ui, width: f32) {
        let (controls, can_drive) = (self.controls(), self.can_drive());
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(width);
                let state = match (controls.cruise, (controls.throttle * 100.0).round()) {
                    _ if self.train.is_some() && !can_drive => "derailed".to_owned(),
                    (Some(speed), _) => format!("holding {:.0} km/h", speed.abs() * 3.6),
                    (None, 0.0) => "shut".to_owned(),
                    (None, share) => {
                        format!("{:.0}% {}", share.abs(), if share > 0.0 { "forward" } else { "reverse" })
                    }
                };
                let label = caption(ui, "Throttle", &state);
                let mut throttle = controls.throttle;
                let slider = ui.add_enabled(
                    can_drive,
                    Slider::new(&mut throttle, -1.0..=1.0).show_value(false).smart_aim(false),
                );
                let middle = slider.rect.center_bottom();
                ui.painter()
                    .line_segment([middle - vec2(0.0, 5.0), middle + vec2(0.0, 1.0)], (1.5, theme::BRASS));
                if slider.labelled_by(label).on_hover_text("Left is reverse. Keys: W and S").changed() {
                    self.set_throttle(if throttle.abs() < DETENT { 0.0 } else { throttle });
                }
                ui.horizontal(|ui| self.train_choice(ui));
            });
            let braking = self.is_braking();
            let brake =
                Button::new(RichText::new(if braking { "Brake\nON" } else { "Brake" }).size(16.0).strong());
            let brake = if braking { brake.fill(theme::RED) } else { brake.stroke((1.5, theme::RED)) };
            if ui
                .add_enabled_ui(can_drive, |ui| ui.add_sized([84.0, 76.0], brake))
                .inner
                .on_hover_text("Stays on until it is pressed again. Key: B")
                .clicked()
            {
                self.set_brake(!braking);
            }
        });
    }

    fn train_choice(&mut self, ui: &mut egui::Ui) {
        let following = self.following.is_some();
        if ui
            .add(Button::new("Follow").selected(following))
            .on_hover_text("Ride along with the train. Key: F")
            .clicked()
        {
            self.follow(!following);
        }
        let mut chosen = self.train;
        let name = chosen.map_or("no train", |train| self.simulation.train_name(train));
        egui::ComboBox::from_id_salt("train")
            .selected_text(name)
            .width(ui.available_width())
            .truncate()
            .show_ui(ui, |ui| {
                for (train, name) in self.simulation.trains() {
                    ui.selectable_value(&mut chosen, Some(train), name);
                }
            });
        if chosen != self.train {
            self.train = chosen;
            self.follow(following);
        }
    }

    fn world(&mut self, ui: &mut egui::Ui, width: f32) {
        ui.set_width(width.max(WORLD_WIDTH));
        self.time_and_weather(ui, width.max(WORLD_WIDTH));
        ui.horizontal(|ui| {
            self.paused ^=
                ui.add(Button::new("Pause").selected(self.paused)).on_hover_text("Key: P").clicked();
            let fast = Button::new(format!("×{}", super::FAST_FORWARD)).selected(self.fast_forward);
            self.fast_forward ^= ui.add(fast).on_hover_text("Fast-forward. Key: T").clicked();
            ui.menu_button("Views", |ui| {
                egui::ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
                    for (name, camera) in self.stage.views().to_vec() {
                        if ui.button(name).clicked() {
                            self.go_to(camera);
                        }
                    }
                });
                ui.separator();
                if ui
                    .button("Copy this view")
                    .on_hover_text("As flags for `tidewater render`. Key: C")
                    .clicked()
                {
                    self.copy_view(ui.ctx());
                }
            });
            ui.menu_button("Graphics", |ui| {
                for quality in Quality::ALL {
                    ui.radio_value(&mut self.viewport.quality, quality, format!("{quality} quality"));
                }
                ui.checkbox(&mut self.viewport.half_resolution, "half resolution while moving");
                ui.label(RichText::new(self.viewport.adapter()).small().color(theme::FAINT));
            });
        });
    }
}

/// A control's name on the left and its value on the right. Returns the name's id.
pub(super) fn caption(ui: &mut egui::Ui, name: &str, value: &str) -> egui::Id {
    let name = |ui: &mut egui::Ui| ui.label(RichText::new(name).color(theme::FAINT)).id;
    egui::Sides::new().height(18.0).show(ui, name, |ui| ui.label(value)).0
}
