//! The panels that open from the desk, and the rows that they are made of.

use std::ops::RangeInclusive;

use eframe::egui::{self, Button, Popup, PopupCloseBehavior, RectAlign, RichText, Slider};

use super::theme;

const PANEL_WIDTH: f32 = 400.0;
const NAME_WIDTH: f32 = 84.0;

/// A panel that `button` opens above all of `ui`, and that stays until the user clicks elsewhere.
pub fn show(ui: &egui::Ui, button: &egui::Response, rows: impl FnOnce(&mut egui::Ui)) {
    Popup::menu(button)
        .anchor(ui.min_rect())
        .align(RectAlign::TOP_END)
        .align_alternatives(&[])
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            // A menu's own style has flat buttons, which do not look like choices here.
            ui.set_style(ui.ctx().global_style());
            ui.set_width(PANEL_WIDTH);
            ui.spacing_mut().slider_width = 190.0;
            ui.spacing_mut().item_spacing.y = 2.0;
            rows(ui);
        });
}

/// It leaves alone a value from the layout that is beyond its ends.
pub fn slider(value: &mut f64, range: RangeInclusive<f64>) -> Slider<'_> {
    Slider::new(value, range).show_value(false).smart_aim(false).clamping(egui::SliderClamping::Edits)
}

pub fn row(ui: &mut egui::Ui, name: &str, controls: impl FnOnce(&mut egui::Ui, egui::Id)) {
    ui.horizontal(|ui| {
        let label = ui.label(RichText::new(name).color(theme::FAINT));
        ui.add_space(NAME_WIDTH - label.rect.width() - ui.spacing().item_spacing.x);
        controls(ui, label.id);
    });
}

/// A slider between its name and its value in words. Returns the value as the user leaves it.
pub fn number(
    ui: &mut egui::Ui,
    name: &str,
    mut value: f64,
    range: RangeInclusive<f64>,
    words: impl FnOnce(f64) -> String,
) -> f64 {
    row(ui, name, |ui, label| {
        ui.add(slider(&mut value, range)).labelled_by(label);
        ui.label(words(value));
    });
    value
}

/// The same for a value that may be left to the program, while the slider rests at `resting`.
pub fn optional(
    ui: &mut egui::Ui,
    name: &str,
    value: &mut Option<f64>,
    range: RangeInclusive<f64>,
    resting: f64,
    words: impl FnOnce(f64) -> String,
) {
    row(ui, name, |ui, label| {
        let mut shown = value.unwrap_or(resting);
        if ui.add(slider(&mut shown, range)).labelled_by(label).changed() {
            *value = Some(shown);
        }
        if ui.add(Button::new("Auto").selected(value.is_none())).clicked() {
            *value = value.is_none().then_some(resting);
        }
        ui.label(value.map(words).unwrap_or_default());
    });
}
