//! The map's clock, and the controls of water that moves.

use eframe::egui::{self, RichText};
use tidewater_input::printable;
use tidewater_map::Logic;

use super::showing::Shown;
use crate::window::look::{panel, theme};

pub struct Clock {
    /// Seconds since the map began.
    pub time: f64,
    /// A picture that moves is never sharp on a slow adapter, so there it starts paused.
    pub is_playing: bool,
    /// Whether it runs, even if paused, until the water has done as it was told.
    is_obeying: bool,
}

impl Clock {
    pub fn new(is_playing: bool) -> Self {
        Self { time: 0.0, is_playing, is_obeying: false }
    }

    pub fn toggle(&mut self) {
        (self.is_playing, self.is_obeying) = (!self.is_running(), false);
    }

    pub fn is_running(&self) -> bool {
        self.is_playing || self.is_obeying
    }

    /// It stands while nothing would show it, so that the adapter can rest.
    pub fn advance(&mut self, context: &egui::Context, logic: &Logic, shows_water: bool) {
        self.is_obeying &= !logic.is_at_rest();
        if self.is_running() && (shows_water || !logic.is_at_rest()) {
            self.time += f64::from(context.input(|input| input.stable_dt).min(0.5));
            context.request_repaint();
        }
    }
}

/// Open, Close and SetPosition for each `func_water_analog`, in a corner of the picture.
pub fn controls(context: &egui::Context, picture: egui::Rect, shown: &mut Shown, clock: &mut Clock) {
    if shown.stage.logic.lifts.is_empty() {
        return;
    }
    let area = egui::Area::new(egui::Id::unique("moving water")).pivot(egui::Align2::LEFT_BOTTOM);
    area.fixed_pos(picture.left_bottom() + egui::vec2(8.0, -8.0)).show(context, |ui| {
        theme::card(9).show(ui, |ui| {
            let heading = egui::CollapsingHeader::new(RichText::new("Moving water").color(theme::BRASS));
            heading.default_open(true).show_unindented(ui, |ui| {
                ui.set_width(230.0);
                let height = 0.4 * picture.height();
                egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
                    for lift in 0..shown.stage.logic.lifts.len() {
                        if let Some((input, parameter)) = row(ui, shown, lift, clock.time) {
                            shown.stage.logic.order(lift, input, &parameter);
                            clock.is_obeying = true;
                        }
                    }
                });
            });
        });
    });
}

/// Gives the input that the user sends, with its parameter.
fn row(ui: &mut egui::Ui, shown: &Shown, lift: usize, time: f64) -> Option<(&'static str, String)> {
    let lift = &shown.stage.logic.lifts[lift];
    let unnamed = || format!("func_water_analog {}", shown.opened.map.entities[lift.entity].id);
    let (name, mut position) = (lift.name.as_deref().map_or_else(unnamed, printable), lift.position(time));
    panel::caption(ui, &name, &format!("{position:.2}"));
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().slider_width = 123.0;
        let button = |ui: &mut egui::Ui, input| {
            ui.button(input)
                .accessible_name(format!("{input} {name}"))
                .clicked()
                .then(|| (input, String::new()))
        };
        let close = button(ui, "Close");
        let slider =
            ui.add(panel::slider(&mut position, 0.0..=1.0)).accessible_name(format!("SetPosition {name}"));
        let set =
            slider.on_hover_text("SetPosition").changed().then(|| ("SetPosition", position.to_string()));
        button(ui, "Open").or(close).or(set)
    });
    row.inner
}
