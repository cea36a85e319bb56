//! The workbench's bar, its keys, and files that are dropped on it.

use std::path::PathBuf;

use eframe::egui::{self, Align, Event, Key, Layout};
use tidewater_layout::OwnModels;

use super::{Workbench, keeping::Intent};
use crate::{
    materials::{Document, Format, Worn},
    window::{
        disk::name_of,
        files::Purpose,
        look::{IconButton, choice, icons, panel},
        map,
        material::is_picture,
        open_beside,
    },
};

const SHAPES: [(&str, &str); 5] =
    [("plane", "Plane"), ("cube", "Cube"), ("sphere", "Sphere"), ("quad", "Card"), ("box-van", "Wagon")];
/// The width of the window from which the files' buttons have their names.
const NAMED_FROM: f32 = 900.0;

impl Workbench {
    pub(super) fn shortcuts(&mut self, context: &egui::Context) {
        if self.question.is_some() || self.inspector.slots.is_asking() {
            return;
        }
        let (events, dropped) =
            context.input(|input| (input.events.clone(), input.raw.dropped_files.first().cloned()));
        self.aims.heed_keys(context);
        let is_typing = context.text_edit_focused();
        for event in events {
            let Event::Key { key, pressed: true, modifiers, .. } = event else { continue };
            match (key, modifiers.command, modifiers.shift) {
                (Key::N, true, _) => self.intend(Intent::New(&tidewater_cocos::built_in()[0]), context),
                (Key::O, true, _) => self.intend(Intent::Open, context),
                (Key::S, true, asks) => self.save(asks, None, context),
                (Key::Q, true, _) => self.intend(Intent::Quit, context),
                (Key::Z, true, false) if !is_typing => self.rewind(-1),
                (Key::Z, true, true) | (Key::Y, true, _) if !is_typing => self.rewind(1),
                _ => {}
            }
        }
        match dropped.map(|file| PathBuf::from(file.path())) {
            Some(path) if map::takes(&path) => open_beside(&path, &self.search.games, &mut self.notices),
            Some(path) if is_picture(&path) => self.inspector.slots.dropped = Some(path),
            Some(path) if Format::of_path(&path).is_some() => self.intend(Intent::Load(path), context),
            Some(path) if OwnModels::is_file_name(&path.to_string_lossy()) => {
                self.stand.choose(path.to_string_lossy().into_owned(), &self.search.games, context);
            }
            Some(path) => {
                self.notices.warn(format!("{} is no material, image or glTF model", name_of(&path)))
            }
            None => {}
        }
    }

    pub(super) fn bar(&mut self, ui: &mut egui::Ui) {
        let (context, is_named) = (ui.ctx().clone(), ui.available_width() >= NAMED_FROM);
        let button = |ui: &mut egui::Ui, icon, name, tip| {
            ui.add(IconButton::new(icon, name).beside(is_named).tip(tip))
        };
        ui.horizontal_centered(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            let new = button(ui, icons::NEW, "New", "An effect of your own, as a copy of a built-in one");
            self.built_in_menu(&new, Intent::New);
            if button(ui, icons::OPEN, "Open", "Ctrl+O, or drop a file on the window").clicked() {
                self.intend(Intent::Open, &context);
            }
            let examples = button(ui, icons::EXAMPLES, "Examples", "");
            self.built_in_menu(&examples, |effect| Intent::Load(effect.name.into()));
            if button(ui, icons::SAVE, "Save", "As a .mtl that Cocos can open. Ctrl+S").clicked() {
                self.save(false, None, &context);
            }
            egui::Popup::menu(&ui.add(IconButton::new(icons::MORE, "More ways to save").narrow())).show(
                |ui| {
                    if ui.add(egui::Button::new("Save as…").shortcut_text("Ctrl+Shift+S")).clicked() {
                        self.save(true, None, &context);
                    }
                },
            );
            ui.separator();
            for (icon, name, keys, by) in
                [(icons::UNDO, "Undo", "Ctrl+Z", -1), (icons::REDO, "Redo", "Ctrl+Y", 1)]
            {
                let is_possible =
                    self.step.checked_add_signed(by).is_some_and(|step| step < self.history.len());
                if ui.add_enabled(is_possible, IconButton::new(icon, name).tip(keys)).clicked() {
                    self.rewind(by);
                }
            }
            ui.separator();
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 7.0;
            for (shape, name) in SHAPES {
                if ui.add(egui::Button::new(name).selected(self.stand.shape == shape)).clicked() {
                    self.stand.choose(shape.to_owned(), &self.search.games, &context);
                }
            }
            let is_own = SHAPES.iter().all(|(shape, _)| self.stand.shape != *shape);
            if ui.add(egui::Button::new("Model…").selected(is_own)).clicked() {
                self.choose_file(Purpose::Model, "", None, &context);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                panel::drop_down(&ui.add(IconButton::new(icons::SETTINGS, "Settings")), 330.0, |ui| {
                    self.settings(ui)
                });
            });
        });
    }

    fn built_in_menu(
        &mut self,
        button: &egui::Response,
        intent: impl Fn(&'static tidewater_cocos::BuiltIn) -> Intent,
    ) {
        egui::Popup::menu(button).show(|ui| {
            for effect in tidewater_cocos::built_in() {
                let row = egui::Button::new(panel::title(effect.name)).shortcut_text(effect.about);
                if ui.add(row).accessible_name(panel::title(effect.name)).clicked() {
                    self.intend(intent(effect), ui.ctx());
                }
            }
        });
    }

    fn settings(&mut self, ui: &mut egui::Ui) {
        self.aims.settings(ui, self.viewport.as_ref());
        ui.separator();
        let units = [(None, "all"), (Some(1), "1"), (Some(2), "2"), (Some(4), "4")];
        panel::row(ui, "Textures", |ui, _| {
            self.stand.is_stale |= choice(ui, &mut self.texture_units, &units)
        });
        panel::faint(
            ui,
            "With fewer to a pass, you see what an old device would: split passes, or another technique.",
        );
        panel::faint(
            ui,
            "Drag to turn the shape  ·  right-drag moves it  ·  wheel zooms  ·  double-click goes back",
        );
    }

    /// Opens the text in the user's own editor.
    pub(super) fn source_button(&mut self, ui: &mut egui::Ui, worn: &Worn) {
        let source = match &worn.document {
            Some(Document::Cocos(effect)) => effect.effect_path().map(PathBuf::from),
            Some(Document::Valve(sheet)) if sheet.texture.is_some() => return,
            _ => Some(PathBuf::from(&self.entry.file)),
        };
        let Some(path) = source else {
            panel::faint(ui, "Its effect is built in. New makes a copy that you can edit.");
            return;
        };
        let tip = "Opens it in your text editor. Whenever you save it there, it is read again here.";
        if ui
            .add(egui::Button::new(format!("Edit {}", name_of(&path))).truncate())
            .on_hover_text(tip)
            .clicked()
            && let Err(error) = std::path::absolute(&path).and_then(open::that_detached)
        {
            self.notices
                .warn(format!("No editor could be started ({error}). Open {} in any.", path.display()));
        }
    }
}
