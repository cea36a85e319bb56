//! A row for each control of a material's file. It changes only the entry; another thread builds the material again.

use std::path::Path;

use eframe::egui::{self, Button, Color32, DragValue, RichText, Slider};
use tidewater_input::printable;
use tidewater_layout::MaterialEntry;
use tidewater_material::{Control, Setting, Widget};

use super::slots::Slots;
use crate::{
    materials::Worn,
    window::look::{panel, theme},
};

/// The points by which a control stands in from the switch that reveals it.
const INDENT: f32 = 12.0;

pub struct Inspector {
    pub slots: Slots,
}

/// What the user has done to a control.
enum Action {
    Set(Setting),
    Reset,
}

impl Inspector {
    pub fn new(context: &egui::Context, asks_system: bool) -> Self {
        Self { slots: Slots::new(context, asks_system) }
    }

    /// `worn` may lag behind `entry`, whose values come first. Images are offered from `folder`.
    pub fn show(&mut self, ui: &mut egui::Ui, worn: &Worn, entry: &mut MaterialEntry, folder: &Path) {
        let Some(document) = &worn.document else { return self.slots.dismiss() };
        let (materials, techniques) = (document.materials(), document.techniques());
        if let Some(name) = pick(ui, "Material", &materials.0, materials.1).filter(|_| materials.0.len() > 1)
        {
            *entry =
                MaterialEntry { name: Some(name), technique: None, settings: Vec::new(), ..entry.clone() };
        }
        entry.technique = pick(ui, "Technique", &techniques.0, techniques.1).or(entry.technique.take());
        ui.separator();

        let mut parents: Vec<&str> = Vec::new();
        for control in worn.controls.iter().filter(|control| control.is_shown) {
            parents.truncate(
                parents.iter().position(|own| Some(*own) == control.parent.as_deref()).map_or(0, |at| at + 1),
            );
            let pending = entry.settings.iter().find(|(name, _)| *name == control.name);
            let is_set = pending.is_some();
            let pending = pending.filter(|own| !worn.entry.settings.contains(own));
            let value = pending.map_or(&control.value, |(_, value)| value).clone();
            let indent =
                egui::Margin { left: (INDENT * parents.len().min(3) as f32) as i8, ..Default::default() };
            let row = egui::Frame::new().inner_margin(indent).show(ui, |ui| {
                ui.push_id(&control.name, |ui| self.row(ui, control, (value, is_set), folder)).inner
            });
            row.inner.into_iter().for_each(|action| apply(entry, &control.name, action));
            parents.push(&control.name);
        }
        if worn.controls.is_empty() {
            panel::faint(ui, "It has no properties or macros.");
        }
        let has_glyphs =
            |text: &str| ui.fonts_mut(|fonts| fonts.has_glyphs(&egui::FontId::proportional(13.5), text));
        if !worn.controls.iter().all(|control| control.label.is_ascii() || has_glyphs(&control.label)) {
            let advice =
                "No font on this computer has the letters of every name. Install one, such as Noto Sans CJK.";
            ui.label(RichText::new(advice).color(theme::AMBER));
        }

        let slots = Vec::from_iter(worn.controls.iter().filter(|control| control.widget == Widget::Texture));
        if !slots.is_empty() {
            self.slots.shelf(ui, folder);
        }
        let shown = Vec::from_iter(slots.iter().copied().filter(|slot| slot.is_shown));
        if let Some((name, text)) = self.slots.ask(ui.ctx(), if shown.is_empty() { &slots } else { &shown }) {
            // An image in a slot that is switched off would seem to do nothing.
            let hidden = slots.iter().find(|slot| slot.name == name && !slot.is_shown);
            if let Some(parent) = hidden.and_then(|slot| slot.parent.as_ref()) {
                apply(entry, parent, Action::Set(Setting::Switch(true)));
            }
            apply(entry, &name, Action::Set(Setting::Text(text)));
        }
    }

    fn row(
        &mut self,
        ui: &mut egui::Ui,
        control: &Control,
        (value, is_set): (Setting, bool),
        folder: &Path,
    ) -> Option<Action> {
        let label = printable(&control.label);
        let tip = [Some(&control.name).filter(|name| **name != control.label), control.tooltip.as_ref()];
        let tip = Vec::from_iter(tip.into_iter().flatten().map(|text| printable(text))).join("\n");
        let explained =
            |response: egui::Response| if tip.is_empty() { response } else { response.on_hover_text(&tip) };
        let mut changed = None;
        let name = |ui: &mut egui::Ui| match value {
            Setting::Switch(mut is_on) => {
                let response = explained(ui.checkbox(&mut is_on, &label));
                changed = response.changed().then_some(Setting::Switch(is_on));
                response.id
            }
            _ => explained(ui.add(egui::Label::new(RichText::new(&label).color(theme::FAINT)).truncate())).id,
        };
        let reset = |ui: &mut egui::Ui| {
            let button = Button::new(RichText::new("reset").size(11.0).color(theme::BRASS))
                .small()
                .frame_when_inactive(false);
            is_set && ui.add(button).accessible_name(format!("Reset {label}")).clicked()
        };
        let (id, is_reset) = egui::Sides::new().height(18.0).shrink_left().truncate().show(ui, name, reset);
        let changed = match (&control.widget, value) {
            (Widget::Options(options), Setting::Text(now)) => menu(ui, id, options, &now).map(Setting::Text),
            (Widget::Texture, Setting::Text(now)) => {
                self.slots.slot(ui, control, &now, folder).map(Setting::Text)
            }
            (Widget::Colour, Setting::Numbers(now)) => colour(ui, id, &now).map(Setting::Numbers),
            (&Widget::Numbers { range, step }, Setting::Numbers(now)) => {
                numbers(ui, id, now, (range, step)).map(Setting::Numbers)
            }
            _ => changed,
        };
        ui.add_space(2.0);
        if is_reset { Some(Action::Reset) } else { changed.map(Action::Set) }
    }
}

fn apply(entry: &mut MaterialEntry, name: &str, action: Action) {
    entry.settings.retain(|(own, _)| own != name);
    if let Action::Set(value) = action {
        entry.settings.push((name.to_owned(), value));
    }
}

/// A named choice, if there is anything to choose from. Gives what has just been chosen.
fn pick(ui: &mut egui::Ui, name: &str, options: &[String], chosen: usize) -> Option<String> {
    let (now, mut picked) = (options.get(chosen)?, None);
    panel::row(ui, name, |ui, label| picked = menu(ui, label, options, now));
    picked
}

fn menu(ui: &mut egui::Ui, label: egui::Id, options: &[String], now: &str) -> Option<String> {
    let list = egui::ComboBox::from_id_salt(label)
        .width(ui.available_width())
        .truncate()
        .selected_text(printable(now));
    let shown = list.height(420.0).show_ui(ui, |ui| {
        options
            .iter()
            .filter(|own| ui.selectable_label(*own == now, printable(own)).clicked())
            .last()
            .cloned()
    });
    shown.response.labelled_by(label);
    shown.inner.flatten().filter(|own| own != now)
}

/// A slider for each number of a range, and otherwise fields that can be dragged or typed in, four to a line.
fn numbers(
    ui: &mut egui::Ui,
    label: egui::Id,
    mut values: Vec<f64>,
    (range, step): (Option<[f64; 2]>, Option<f64>),
) -> Option<Vec<f64>> {
    let (mut is_changed, step) = (false, step.filter(|step| *step > 0.0));
    let range = range.filter(|[low, high]| low < high && (high - low).is_finite());
    let decimals = step.map_or(3, |step| {
        (0..6).find(|n| (step * 10_f64.powi(*n)).fract().abs() < 1e-6).unwrap_or(6) as usize
    });
    for line in values.chunks_mut(if range.is_some() { 1 } else { 4 }) {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 3.0;
            let width = (ui.available_width() + 6.0) / line.len() as f32 - 6.0;
            for value in line {
                let mut own = *value;
                let speed = step.unwrap_or(0.01 * own.abs().max(0.5));
                if let Some([low, high]) = range {
                    ui.spacing_mut().slider_width = width - 58.0;
                    let slider = Slider::new(&mut own, low..=high)
                        .show_value(false)
                        .clamping(egui::SliderClamping::Edits);
                    is_changed |= ui
                        .add(slider.step_by(step.unwrap_or(0.0)).max_decimals(decimals))
                        .labelled_by(label)
                        .changed();
                }
                let parse = |text: &str| {
                    text.trim().replace(',', ".").parse().ok().filter(|it: &f64| it.abs() < 1e30)
                };
                let field =
                    DragValue::new(&mut own).speed(speed).max_decimals(decimals.max(3)).custom_parser(parse);
                let field = field.custom_formatter(|value, _| shortest(value)).update_while_editing(false);
                let field = ui.add_sized([if range.is_some() { 52.0 } else { width }, 21.0], field);
                is_changed |= field.labelled_by(label).changed();
                *value = own;
            }
        });
    }
    is_changed.then_some(values)
}

/// To five figures, with no trailing zeros.
fn shortest(value: f64) -> String {
    format!("{value:.4e}").parse::<f64>().unwrap_or(value).to_string()
}

/// A bar of the colour, which opens a picker. Cocos keeps colours as bytes.
fn colour(ui: &mut egui::Ui, label: egui::Id, now: &[f64]) -> Option<Vec<f64>> {
    let mut bytes = [0, 1, 2, 3].map(|part| (now.get(part).unwrap_or(&1.0) * 255.0).round() as u8);
    let before = bytes;
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size = egui::vec2(ui.available_width() - 98.0, 21.0);
        // The picker rounds what it is given, even when it is left alone.
        let (mut four, mut three) = (bytes, [bytes[0], bytes[1], bytes[2]]);
        if now.len() == 3 && ui.color_edit_button_srgb(&mut three).labelled_by(label).changed() {
            bytes[..3].copy_from_slice(&three);
        } else if now.len() != 3
            && ui.color_edit_button_srgba_unmultiplied(&mut four).labelled_by(label).changed()
        {
            bytes = four;
        }
        let hex = String::from_iter(bytes[..now.len().min(4)].iter().map(|part| format!("{part:02x}")));
        let typed = panel::name_field(ui, "Hex", &format!("#{hex}"), 90.0);
        let typed = typed.map(|text| format!("#{}", text.trim().trim_start_matches('#')));
        if let Some(typed) = typed.filter(|text| Color32::from_hex(text).is_ok()) {
            let digits = |at: usize| u8::from_str_radix(typed.get(1 + 2 * at..3 + 2 * at)?, 16).ok();
            let short = Color32::from_hex(&typed).unwrap_or_default().to_srgba_unmultiplied();
            bytes = [0, 1, 2, 3].map(|part| digits(part).filter(|_| typed.len() > 6).unwrap_or(short[part]));
        }
    });
    (bytes != before).then(|| {
        bytes[..now.len().min(4)].iter().map(|part| (f64::from(*part) / 0.0255).round() / 1e4).collect()
    })
}
