//! The driver's desk, which floats at the foot of the picture.

use eframe::egui::{self, Align2, Button, Rect, RichText, Slider, vec2};
use tidewater_rail::Simulation;

use super::{Driver, FAST_FORWARD, dial::speedometer, duty};
use crate::window::{
    camera::{Rig, Shot},
    jobs::lever,
    look::{IconButton, choice, icons, panel::caption, theme},
    project::Project,
};
use crate::{preferences::Unit, sound};

/// The width of all but the throttle, which takes what is left up to a limit.
const FIXED_WIDTH: f32 = 364.0;
const THROTTLE_WIDTHS: [f32; 2] = [200.0, 330.0];

impl Driver {
    /// Gives the part of the picture that it covers.
    pub fn desk(
        &mut self,
        context: &egui::Context,
        picture: Rect,
        project: &mut Project,
        rig: &mut Rig,
        unit: Unit,
    ) -> Rect {
        self.read_reverser(&project.simulation);
        let puzzle = project.crew.referee.game.as_ref().map(|game| game.engine().train);
        let width = (picture.width() - FIXED_WIDTH - 24.0).clamp(THROTTLE_WIDTHS[0], THROTTLE_WIDTHS[1]);
        let area = egui::Area::new(egui::Id::unique("desk"))
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(picture.center_bottom() - vec2(0.0, 8.0));
        let shown = area.show(context, |ui| {
            theme::card(7).show(ui, |ui| {
                ui.horizontal(|ui| {
                    let simulation = &project.simulation;
                    let speed = self.train(simulation).map_or(0.0, |train| simulation.speed(train));
                    speedometer(ui, 86.0, speed, self.wheel_slip(simulation), unit);
                    ui.add_enabled_ui(self.train(simulation).is_some() && !project.is_held(), |ui| {
                        match puzzle {
                            Some(train) => {
                                ui.vertical(|ui| {
                                    lever::buttons(ui, project, train, vec2(width + 74.0, 84.0))
                                });
                            }
                            None => self.cab(ui, project, rig, width, unit),
                        }
                    });
                    ui.vertical(|ui| self.world(ui, project, rig));
                });
            });
        });
        let desk = shown.response.rect;
        let mut covered = desk;
        if project.simulation.wrecks().next().is_some() {
            let area = egui::Area::new(egui::Id::unique("rerail"))
                .pivot(Align2::CENTER_BOTTOM)
                .fixed_pos(desk.center_top() - vec2(0.0, 8.0));
            let button = Button::new(RichText::new("Put back on the rails").size(15.0).strong())
                .min_size(vec2(200.0, 34.0));
            let shown =
                area.show(context, |ui| ui.add(button.fill(theme::RED)).on_hover_text("Key: R").clicked());
            covered = covered.union(shown.response.rect);
            if shown.inner {
                self.rerail(project);
            }
        }
        if puzzle.is_some() {
            return desk;
        }
        self.duty(context, covered, project).map_or(desk, |strip| desk.union(strip))
    }

    fn cab(&mut self, ui: &mut egui::Ui, project: &mut Project, rig: &mut Rig, width: f32, unit: Unit) {
        let (controls, can_drive) = (self.controls(&project.simulation), self.can_drive(&project.simulation));
        ui.vertical(|ui| {
            ui.set_width(width);
            ui.add_space(3.0);
            ui.horizontal(|ui| {
                self.train_choice(ui, project, rig, width - 142.0);
                let mut is_reversed = self.is_reversed;
                let reverser = ui.add_enabled_ui(can_drive, |ui| {
                    choice(ui, &mut is_reversed, &[(true, "Reverse"), (false, "Forward")])
                });
                reverser.response.on_hover_text("The reverser. Key: X");
                self.set_reverser(project, is_reversed);
            });
            let state = match (controls.cruise, (controls.throttle.abs() * 100.0).round()) {
                _ if ui.is_enabled() && !can_drive => "derailed".to_owned(),
                _ if self.is_relieved(&project.simulation) => "worked by its driver".to_owned(),
                (Some(speed), _) => format!("holding {:.0} {}", unit.of(speed), unit.name()),
                (None, 0.0) => "shut".to_owned(),
                (None, share) => format!("{share:.0}%"),
            };
            ui.add_space(4.0);
            let (label, mut throttle) = (caption(ui, "Throttle", &state), controls.throttle.abs());
            ui.spacing_mut().slider_width = width;
            let slider = ui.add_enabled(
                can_drive,
                Slider::new(&mut throttle, 0.0..=1.0).show_value(false).smart_aim(false),
            );
            if slider.labelled_by(label).on_hover_text("Keys: W and S").changed() {
                self.set_throttle(project, if throttle < 0.02 { 0.0 } else { throttle });
            }
        });
        let is_braking = self.is_braking(&project.simulation);
        let brake =
            Button::new(RichText::new(if is_braking { "Brake\nON" } else { "Brake" }).size(15.0).strong());
        let brake = if is_braking { brake.fill(theme::RED) } else { brake.stroke((1.5, theme::RED)) };
        let column = |ui: &mut egui::Ui| {
            let brake = ui.add_enabled_ui(can_drive, |ui| ui.add_sized([68.0, 54.0], brake)).inner;
            self.horn(ui, &project.simulation);
            brake
        };
        let brake = ui.vertical(column).inner;
        if brake
            .on_hover_text("Stays on until it is pressed again, or the throttle is opened. Key: B")
            .clicked()
        {
            self.set_brake(project, !is_braking);
        }
    }

    fn horn(&mut self, ui: &mut egui::Ui, simulation: &Simulation) {
        let engine = self.hauled_train(simulation).map(|train| simulation.lead(train));
        let button = Button::new(engine.as_ref().map_or("Horn", sound::horn_name)).selected(self.is_sounding);
        let button = ui.add_enabled_ui(engine.is_some(), |ui| ui.add_sized([68.0, 22.0], button)).inner;
        self.is_sounding |= button.is_pointer_button_down_on() || button.clicked();
        button.on_hover_text("Sounds for as long as it is held. Key: H");
    }

    fn train_choice(&mut self, ui: &mut egui::Ui, project: &Project, rig: &mut Rig, width: f32) {
        let simulation = &project.simulation;
        let before = self.train(simulation);
        let (mut chosen, name) = (before, before.map_or("no train", |train| simulation.train_name(train)));
        ui.allocate_ui(vec2(width, 23.0), |ui| {
            let list = egui::ComboBox::from_id_salt("train")
                .selected_text(name)
                .width(width)
                .truncate()
                .show_ui(ui, |ui| {
                    let pulls = |train| simulation.lead(train).stock().is_locomotive();
                    let has_engine = simulation.trains().any(|(train, _)| pulls(train));
                    let listed = simulation.trains().filter(|(train, _)| pulls(*train) == has_engine);
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    for (train, name) in listed {
                        let (state, colour) = duty::state(simulation, train);
                        let is_chosen = chosen == Some(train);
                        let (row, colour) = (
                            Button::selectable(is_chosen, name),
                            if is_chosen { theme::TEXT } else { colour },
                        );
                        if ui.add(row.right_text(RichText::new(state).color(colour))).clicked() {
                            chosen = Some(train);
                        }
                    }
                });
            list.response.accessible_name("Train");
        });
        if let Some(train) = chosen.filter(|_| chosen != before) {
            self.choose(simulation, train);
            rig.set_shot(
                if rig.shot() == Shot::Free { Shot::Follow } else { rig.shot() },
                self.quarry(simulation),
                project.stage.ground(),
            );
        }
    }

    fn world(&mut self, ui: &mut egui::Ui, project: &mut Project, rig: &mut Rig) {
        ui.spacing_mut().item_spacing = vec2(1.0, 2.0);
        let shots = [
            (Shot::Free, "Free", icons::PAN, "The camera goes where you put it. Key: V for the next"),
            (Shot::Follow, "Follow", icons::FOLLOW, "The camera rides along with the train. Key: F"),
            (Shot::Cab, "Cab", icons::CAB, "The driver's view; drag to look round. Key: V for the next"),
            (Shot::Trackside, "Lineside", icons::TRACKSIDE, "Watch the train go by. Key: V for the next"),
        ];
        ui.horizontal(|ui| {
            for (shot, name, icon, tip) in shots {
                if ui
                    .add(
                        IconButton::new(icon, name)
                            .tip(tip)
                            .below(vec2(43.0, 41.0))
                            .selected(rig.shot() == shot),
                    )
                    .clicked()
                {
                    rig.set_shot(shot, self.quarry(&project.simulation), project.stage.ground());
                }
            }
        });
        ui.horizontal(|ui| {
            let mut button = |icon, name, tip, is_on| {
                ui.add(IconButton::new(icon, name).tip(tip).below(vec2(57.7, 41.0)).selected(is_on)).clicked()
            };
            let restores = button(
                icons::RESTORE,
                "Restore",
                "Put everything back as it was when you left Build mode",
                false,
            );
            self.is_paused ^= button(icons::PAUSE, "Pause", "Key: P", self.is_paused);
            self.is_fast ^= button(icons::FAST, &format!("Fast ×{FAST_FORWARD}"), "Key: T", self.is_fast);
            if restores {
                project.restore();
            }
        });
    }
}
