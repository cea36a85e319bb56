//! The bar along the top of the window, and the line along its foot.

use eframe::egui::{self, Align, Layout, RichText};
use tidewater_layout::{builtin, time_text};

use super::{
    Editor,
    command::Command,
    drive::tides,
    files::disk,
    look::{IconButton, choice, icons, panel, theme},
    planning,
    weather::to_the_minute,
};
use crate::preferences::Unit;

/// The side of a new layout's square in kilometres, unless another is chosen, and the others.
pub const USUAL_SIZE: f64 = 4.0;
pub const SIZES: [f64; 5] = [1.0, 2.0, 4.0, 8.0, 16.0];
/// The widths of the window from which the files' buttons have their names, and the time has its slider.
const NAMED_FROM: f32 = 1010.0;
const SLIDER_FROM: f32 = 1200.0;
/// The room in the line along the foot from which it says what quality is in force.
const LEVEL_FROM: f32 = 1000.0;
/// How the camera is moved, in words for each width that there may be room for.
const STEERING: [(&str, f32); 3] = [
    (
        "Move: right-drag or arrows  ·  turn: middle-drag, Q, E, Page Up or Down  ·  zoom: wheel, + or −",
        500.0,
    ),
    ("Right-drag moves the view  ·  middle-drag turns it  ·  wheel zooms", 345.0),
    ("Point here for the keys", 140.0),
];

impl Editor {
    pub(super) fn bar(&mut self, ui: &mut egui::Ui, commands: &mut Vec<Command>) {
        let width = ui.available_width();
        ui.horizontal_centered(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            self.file_buttons(ui, width >= NAMED_FROM, commands);
            ui.separator();
            let steps = [
                (icons::UNDO, "Undo", "Ctrl+Z", Command::Undo),
                (icons::REDO, "Redo", "Ctrl+Y", Command::Redo),
            ];
            for ((icon, name, keys, command), step) in
                steps.into_iter().zip(self.project.document().neighbours())
            {
                let tip = format!("{}  ·  {keys}", panel::title(step.unwrap_or_default()));
                commands.extend(
                    ui.add_enabled(step.is_some(), IconButton::new(icon, name).tip(&tip))
                        .clicked()
                        .then_some(command),
                );
            }
            ui.separator();
            ui.add_space((width / 2.0 - 70.0 - ui.cursor().left()).max(0.0));
            for (is_driving, icon, name) in [(false, icons::BUILD, "Build"), (true, icons::ENGINE, "Drive")] {
                let button = IconButton::new(icon, name)
                    .beside(true)
                    .tip("Key: M")
                    .selected(self.project.is_driving() == is_driving);
                commands.extend(ui.add(button).clicked().then_some(Command::Mode(is_driving)));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.world_buttons(ui, width >= SLIDER_FROM, commands)
            });
        });
    }

    fn file_buttons(&mut self, ui: &mut egui::Ui, is_named: bool, commands: &mut Vec<Command>) {
        let button = |ui: &mut egui::Ui, icon, name, tip| {
            ui.add(IconButton::new(icon, name).beside(is_named).tip(tip))
        };
        let more = |ui: &mut egui::Ui, name| ui.add(IconButton::new(icons::MORE, name).narrow());
        commands.extend(
            button(ui, icons::NEW, "New", "Rolling ground, 4 km square. Ctrl+N")
                .clicked()
                .then_some(Command::New(USUAL_SIZE)),
        );
        egui::Popup::menu(&more(ui, "Other sizes")).show(|ui| {
            commands.extend(
                SIZES
                    .into_iter()
                    .filter(|size| ui.button(format!("{size} km square")).clicked())
                    .map(Command::New),
            );
            ui.separator();
            commands.extend(ui.button("From a place on the planet…").clicked().then_some(Command::Globe));
        });
        commands.extend(
            button(ui, icons::OPEN, "Open", "Ctrl+O, or drop a file on the window")
                .clicked()
                .then_some(Command::Open),
        );
        egui::Popup::menu(&button(ui, icons::RECENT, "Recent", "")).show(|ui| {
            if self.preferences.recent.is_empty() {
                panel::faint(ui, "Layouts that you open or save are listed here");
            }
            let is_clicked = |path: &&std::path::PathBuf| {
                ui.button(disk::name_of(path)).on_hover_text(path.to_string_lossy()).clicked()
            };
            commands.extend(self.preferences.recent.iter().filter(is_clicked).cloned().map(Command::Load));
        });
        egui::Popup::menu(&button(ui, icons::EXAMPLES, "Examples", "")).show(|ui| {
            let tiles = builtin::names().map(|name| (name, panel::title(name)));
            ui.set_width(214.0);
            if let Some(name) =
                self.tools.thumbnails.grid(ui, tiles, |_| false).and_then(|index| builtin::names().nth(index))
            {
                commands.push(Command::Load(name.into()));
            }
            let puzzle = super::jobs::puzzles(ui, &mut self.tools.thumbnails);
            commands.extend(puzzle.map(|name| Command::Load(name.into())));
        });
        commands.extend(button(ui, icons::SAVE, "Save", "Ctrl+S").clicked().then_some(Command::Save));
        egui::Popup::menu(&more(ui, "More ways to save")).show(|ui| {
            commands.extend(
                ui.add(egui::Button::new("Save as…").shortcut_text("Ctrl+Shift+S"))
                    .clicked()
                    .then_some(Command::SaveAs),
            );
            ui.separator();
            commands.extend(planning::exports(ui));
        });
    }

    /// From the right.
    fn world_buttons(&mut self, ui: &mut egui::Ui, has_slider: bool, commands: &mut Vec<Command>) {
        panel::drop_down(&ui.add(IconButton::new(icons::SETTINGS, "Settings")), 330.0, |ui| {
            self.settings(ui)
        });
        commands.extend(
            ui.add(IconButton::new(icons::PHOTO, "Screenshot").tip("Key: F12"))
                .clicked()
                .then_some(Command::Photograph),
        );
        panel::drop_down(&ui.add(IconButton::new(icons::VIEWS, "Saved views")), 250.0, |ui| {
            self.views(ui, commands)
        });
        if self.project.is_driving() && tides::has_any(&self.project) {
            panel::drop_down(&ui.add(IconButton::new(icons::WATER, "Tides and locks")), 400.0, |ui| {
                tides::panel(ui, &mut self.project)
            });
        }
        if self.project.is_driving() {
            commands.extend(self.mute_button(ui));
        }
        let mut hours = self.project.sky.hours();
        let time = if self.project.sky.sun.is_some() {
            "Sun".to_owned()
        } else {
            time_text(to_the_minute(hours) % 24.0)
        };
        let weather = ui.add(IconButton::new(icons::WEATHER, "Time and weather").worded(&time, 38.0));
        panel::drop_down(&weather, 410.0, |ui| self.weather(ui));
        if has_slider {
            ui.add_space(6.0);
            ui.spacing_mut().slider_width = 190.0;
            if ui
                .add(panel::slider(&mut hours, 0.0..=24.0))
                .accessible_name("Time of day")
                .on_hover_text("Time of day")
                .changed()
            {
                self.project.sky.set_hours(to_the_minute(hours));
            }
        }
    }

    fn settings(&mut self, ui: &mut egui::Ui) {
        let own = &mut self.preferences;
        if self.aims.settings(ui, self.viewport.as_ref()) {
            own.quality = self.aims.quality.map(|quality| quality.to_string());
        }
        ui.separator();
        panel::row(ui, "", |ui, _| _ = ui.checkbox(&mut own.contours, "Contour lines while building"));
        panel::row(ui, "Speed in", |ui, _| {
            _ = choice(ui, &mut own.speed, &[Unit::Kilometres, Unit::Miles].map(|unit| (unit, unit.name())))
        });
        panel::row(ui, "Interface", |ui, _| {
            choice(ui, &mut own.scale, &[(0.8, "80%"), (1.0, "100%"), (1.25, "125%"), (1.5, "150%")]);
        });
        self.volume(ui);
        self.viewport.iter().for_each(|viewport| {
            _ = ui.label(RichText::new(viewport.gpu.name()).small().color(theme::FAINT))
        });
    }

    /// What the mouse and the keys do now, what the program is busy with, and what is doubtful in the layout.
    pub(super) fn status(&mut self, ui: &mut egui::Ui) {
        let busy = [
            (self.is_photographing, "Taking the picture…"),
            (self.files.is_saving(), "Saving…"),
            (self.project.is_behind() && !self.project.document().is_open(), "Building…"),
        ];
        let busy = busy.into_iter().find_map(|(is_so, words)| is_so.then_some(words));
        let busy = busy.or_else(|| self.viewport.as_ref()?.delay());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.count_findings(ui);
            if let Some(viewport) = self.viewport.as_ref().filter(|_| ui.available_width() > LEVEL_FROM) {
                let words = RichText::new(format!("Quality: {}", viewport.shown_level().words()));
                ui.label(words.small().color(theme::FAINT)).on_hover_text(
                    "It may be coarser while the picture moves. Settings can fix it, and F3 shows the frame times.",
                );
            }
            busy.into_iter().for_each(|words| _ = ui.label(RichText::new(words).small().color(theme::BRASS)));
            if let Some(metres) = self.contours(&self.view().1).filter(|_| ui.available_width() > 1_100.0) {
                ui.label(RichText::new(format!("Contours every {metres} m")).small().color(theme::FAINT));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let hint = egui::Label::new(RichText::new(&self.hint).size(12.0)).truncate();
                ui.add(hint.show_tooltip_when_elided(false))
                    .on_hover_text(format!("{}\n{}", self.hint, STEERING[0].0));
                if let Some((words, _)) =
                    STEERING.into_iter().find(|(_, width)| ui.available_width() > *width)
                {
                    ui.add_space(6.0);
                    ui.label(RichText::new(words).size(11.5).color(theme::FAINT))
                        .on_hover_text(STEERING[0].0);
                }
            });
        });
    }
}
