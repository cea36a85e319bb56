//! Panels, and the rows that they are made of.

use std::ops::RangeInclusive;

use eframe::egui::{self, Button, DragValue, Popup, PopupCloseBehavior, RichText, Slider};

use super::theme;

const NAME_WIDTH: f32 = 84.0;

/// The bar along the top of a window.
pub fn bar(ui: &mut egui::Ui, contents: impl FnOnce(&mut egui::Ui)) {
    let top = egui::Panel::top("bar").frame(theme::strip(egui::Margin::symmetric(5, 0))).exact_size(38.0);
    top.resizable(false).show(ui, contents);
}

/// A panel that `button` opens under the top bar, and that stays until the user clicks elsewhere.
pub fn drop_down(button: &egui::Response, width: f32, rows: impl FnOnce(&mut egui::Ui)) {
    let shown =
        Popup::menu(button).gap(6.0).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            // A menu's own style has flat buttons, which do not look like choices here.
            ui.set_style(ui.ctx().global_style());
            ui.set_width(width);
            ui.spacing_mut().slider_width = 190.0;
            let room = ui.ctx().content_rect().height() - button.rect.bottom() - 34.0;
            egui::ScrollArea::vertical().min_scrolled_height(room).max_height(room).show(ui, rows);
        });
    shown.into_iter().for_each(|shown| claim(&button.ctx, shown.response.rect));
}

const CLAIMED: &str = "claimed";

/// Asks what floats over the picture to keep clear of a place, for this frame.
pub fn claim(context: &egui::Context, place: egui::Rect) {
    let all = (context.cumulative_pass_nr(), claimed(context).union(place));
    context.data_mut(|data| data.insert_temp(egui::Id::unique(CLAIMED), all));
}

/// A rectangle round all that has been claimed in this frame.
pub fn claimed(context: &egui::Context) -> egui::Rect {
    let last: Option<(u64, _)> = context.data(|data| data.get_temp(egui::Id::unique(CLAIMED)));
    last.filter(|(pass, _)| *pass == context.cumulative_pass_nr()).map_or(egui::Rect::NOTHING, |(_, all)| all)
}

/// A question that must be answered before anything else is done.
pub fn modal<T>(context: &egui::Context, contents: impl FnOnce(&mut egui::Ui) -> T) -> T {
    let shown = egui::Modal::new(egui::Id::unique("question")).frame(theme::card(14)).show(context, |ui| {
        ui.set_width(460.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        contents(ui)
    });
    shown.inner
}

pub fn faint(ui: &mut egui::Ui, text: impl Into<String>) -> egui::Response {
    ui.label(RichText::new(text).color(theme::FAINT))
}

/// A control's name on the left and its value on the right. Returns the name's id.
pub fn caption(ui: &mut egui::Ui, name: &str, value: &str) -> egui::Id {
    egui::Sides::new().height(16.0).show(ui, |ui| faint(ui, name).id, |ui| ui.label(value)).0
}

/// A slider as wide as a tool's panel, under its name and its value in words. Says whether it was moved.
pub fn gauge(
    ui: &mut egui::Ui,
    name: &str,
    value: &mut f64,
    range: RangeInclusive<f64>,
    words: &str,
) -> bool {
    let row = ui.scope(|ui| {
        let spacing = ui.spacing_mut();
        (spacing.item_spacing.y, spacing.interact_size.y) = (0.0, 18.0);
        let label = caption(ui, name, words);
        ui.spacing_mut().slider_width = ui.available_width();
        let is_wide = *range.start() > 0.0 && range.end() / range.start() > 15.0;
        ui.add(slider(value, range).logarithmic(is_wide)).labelled_by(label).changed()
    });
    row.inner
}

/// A number that can be typed, or dragged by `step` to the point. Says whether it was changed.
pub fn exact(
    ui: &mut egui::Ui,
    name: &str,
    value: &mut f64,
    range: RangeInclusive<f64>,
    (step, unit): (f64, &str),
) -> bool {
    let before = *value;
    row(ui, name, |ui, label| {
        let parse = |text: &str| {
            let digits = text.trim().trim_end_matches(unit.trim()).replace(',', ".").replace('−', "-");
            digits.trim().parse::<f64>().ok().filter(|number| number.is_finite())
        };
        let field =
            DragValue::new(value).range(range).speed(step).suffix(unit).max_decimals(2).custom_parser(parse);
        let field = field.clamp_existing_to_range(false).update_while_editing(false);
        ui.add_sized([ui.available_width(), 22.0], field).labelled_by(label);
    });
    // Leaving a field gives back what it showed, which is the same to two places.
    if (*value - before).abs() < 0.005 {
        *value = before;
    }
    *value != before
}

/// A name that can be typed over. Gives the new one when the user has finished with it.
pub fn name_field(ui: &mut egui::Ui, label: &str, name: &str, width: f32) -> Option<String> {
    let id = ui.scope_id().with((label, name));
    let mut text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| name.to_owned());
    let field =
        ui.add(egui::TextEdit::singleline(&mut text).id(id).desired_width(width)).accessible_name(label);
    let is_typed_in = field.has_focus();
    ui.data_mut(
        |data| {
            if is_typed_in { _ = data.insert_temp(id, text.clone()) } else { data.remove::<String>(id) }
        },
    );
    (field.lost_focus() && text != name && !ui.input(|input| input.key_pressed(egui::Key::Escape)))
        .then_some(text)
}

/// `box-van` becomes `Box van`.
pub fn title(id: &str) -> String {
    sentence(&id.replace('-', " "))
}

/// With a capital letter.
pub fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// It leaves alone a value from the layout that is beyond its ends.
pub fn slider(value: &mut f64, range: RangeInclusive<f64>) -> Slider<'_> {
    Slider::new(value, range).show_value(false).smart_aim(false).clamping(egui::SliderClamping::Edits)
}

pub fn row(ui: &mut egui::Ui, name: &str, controls: impl FnOnce(&mut egui::Ui, egui::Id)) {
    ui.horizontal(|ui| {
        let label = faint(ui, name);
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
