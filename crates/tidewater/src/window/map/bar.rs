//! The viewer's bar, and its keys.

use eframe::egui::{self, Align, Event, Key, Layout, RichText, ViewportCommand};
use tidewater_map::Lighting;
use tidewater_render::WaterPlanes;

use super::{
    MapViewer,
    flyer::SPEEDS,
    overlays::{OVERLAYS, Overlay},
};
use crate::window::{
    files::Purpose,
    look::{IconButton, choice, icons, panel, theme},
    pointer::{keys_are_free, pressed},
};

/// The widths of the window from which the overlays' buttons have their names, and the files' too.
const OVERLAYS_NAMED_FROM: f32 = 900.0;
const FILES_NAMED_FROM: f32 = 1080.0;

impl MapViewer {
    pub(super) fn shortcuts(&mut self, context: &egui::Context) {
        if !keys_are_free(context) {
            return;
        }
        let (events, dropped) =
            context.input(|input| (input.events.clone(), input.raw.dropped_files.clone()));
        for event in events {
            match event {
                Event::Paste(text) => self.paste(text, context),
                Event::Key { key, pressed: true, modifiers, .. } => match (key, modifiers.command) {
                    (Key::O, true) => self.choose(Purpose::Map, context),
                    (Key::Q, true) => context.send_viewport_cmd(ViewportCommand::Close),
                    (Key::F5, _) => self.case.iter_mut().for_each(|case| case.read_again(context)),
                    (Key::N, false) => self.step(modifiers.shift),
                    (Key::F, false) => self.freeze(),
                    (Key::L, false) if self.showing.lighting == Lighting::Own => {
                        self.showing.lighting = Lighting::Even
                    }
                    (Key::L, false) => self.showing.lighting = Lighting::Own,
                    (Key::P, false) => self.clock.toggle(),
                    (Key::C, false) => self.copy(self.flyer.position(), context),
                    (Key::Backspace, false) => self.flyer.go_back(),
                    (Key::Home, false) => {
                        self.showing.shown.iter().for_each(|it| self.flyer.take_view(&it.stage.views()[0].1))
                    }
                    (Key::Escape, _) if !self.flyer.is_looking => (self.chosen, self.focus) = (None, None),
                    _ => {}
                },
                _ => {}
            }
        }
        self.aims.heed_keys(context);
        OVERLAYS.iter().filter(|it| pressed(context, it.3)).for_each(|it| self.toggle(it.0));
        dropped.iter().for_each(|file| self.take(file.path(), context));
    }

    pub(super) fn bar(&mut self, ui: &mut egui::Ui) {
        let (context, width) = (ui.ctx().clone(), ui.available_width());
        let button = |ui: &mut egui::Ui, icon, name, tip| {
            ui.add(IconButton::new(icon, name).beside(width >= FILES_NAMED_FROM).tip(tip))
        };
        ui.horizontal_centered(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            if button(ui, icons::OPEN, "Open", "A .vmf, .log, .bsp or .prt. Ctrl+O, or drop it on the window")
                .clicked()
            {
                self.choose(Purpose::Map, &context);
            }
            if button(ui, icons::PASTE, "Paste log", "Copy all of Hammer's compile window first. Ctrl+V")
                .clicked()
            {
                context.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
            let game = button(ui, icons::GAME, "Game", "Where materials and textures come from");
            panel::drop_down(&game, 340.0, |ui| _ = ui.vertical(|ui| self.game_menu(ui)));
            ui.separator();
            ui.add_enabled_ui(self.showing.shown.is_some(), |ui| {
                self.overlay_buttons(ui, width >= OVERLAYS_NAMED_FROM);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.picture_buttons(ui));
            });
        });
    }

    fn overlay_buttons(&mut self, ui: &mut egui::Ui, is_named: bool) {
        for (overlay, icon, name, key, about) in OVERLAYS {
            let tip = format!("{about}. Key: {}", key.name());
            let button = IconButton::new(icon, name).beside(is_named).tip(&tip);
            if ui.add(button.selected(self.overlays.has(overlay))).clicked() {
                self.toggle(overlay);
            }
        }
        ui.separator();
        let freeze =
            IconButton::new(icons::FREEZE, "Freeze").beside(is_named).selected(self.sight.frozen.is_some());
        if ui
            .add(
                freeze.tip("Keeps what is visible from here, so that you can fly out and look at it. Key: F"),
            )
            .clicked()
        {
            self.freeze();
        }
    }

    /// From the right.
    fn picture_buttons(&mut self, ui: &mut egui::Ui) {
        panel::drop_down(&ui.add(IconButton::new(icons::SETTINGS, "Settings")), 350.0, |ui| {
            _ = ui.vertical(|ui| self.settings(ui))
        });
        egui::Popup::menu(&ui.add(IconButton::new(icons::TRACKSIDE, "Views"))).show(|ui| self.views(ui));
        let (icon, name) =
            if self.clock.is_running() { (icons::PAUSE, "Pause") } else { (icons::PLAY, "Play") };
        if ui
            .add(IconButton::new(icon, name).tip("The ripples, and water that the map moves. Key: P"))
            .clicked()
        {
            self.clock.toggle();
        }
    }

    fn views(&mut self, ui: &mut egui::Ui) {
        let views = self.showing.shown.iter().flat_map(|shown| shown.stage.views());
        for (index, (name, view)) in views.enumerate() {
            let name = format!("{} view", panel::title(name));
            let row = egui::Button::new(&name).shortcut_text(if index == 0 { "Home" } else { "" });
            if ui.add(row).accessible_name(&name).clicked() {
                self.flyer.take_view(view);
            }
        }
        if ui.add(egui::Button::new("Back").shortcut_text("Backspace")).clicked() {
            self.flyer.go_back();
        }
        ui.separator();
        for (name, text) in [
            ("Copy the position", self.flyer.position()),
            ("Copy for the game's console", self.flyer.console_command()),
            ("Copy for the render command", self.flyer.flags()),
        ] {
            if ui.button(name).on_hover_text(&text).clicked() {
                self.copy(text, ui.ctx());
            }
        }
    }

    fn settings(&mut self, ui: &mut egui::Ui) {
        self.aims.settings(ui, self.viewport.as_ref());
        ui.separator();
        panel::row(ui, "Lighting", |ui, _| {
            choice(
                ui,
                &mut self.showing.lighting,
                &[(Lighting::Own, "The map's own"), (Lighting::Even, "Even")],
            );
        });
        panel::row(ui, "Flying speed", |ui, label| {
            ui.add(panel::slider(&mut self.flyer.speed, SPEEDS).logarithmic(true)).labelled_by(label);
            ui.label(format!("{:.0}", self.flyer.speed));
        });
        ui.separator();
        panel::row(ui, "Reflections", |ui, _| {
            let planes = [(WaterPlanes::Game, "As the game"), (WaterPlanes::All, "Every height")];
            choice(ui, &mut self.options.water_planes, &planes);
        });
        for (is_on, name) in [
            (&mut self.options.water_force_expensive, "r_waterforceexpensive"),
            (&mut self.options.water_force_entities, "r_waterforcereflectentities"),
        ] {
            panel::row(ui, "", |ui, _| _ = ui.checkbox(is_on, name));
        }
        panel::faint(
            ui,
            "The game has one true reflection a frame, so a second height of water shows the wrong one.",
        );
        self.viewport
            .iter()
            .for_each(|it| _ = ui.label(RichText::new(it.gpu.name()).small().color(theme::FAINT)));
    }

    fn toggle(&mut self, overlay: Overlay) {
        let is_on = !self.overlays.has(overlay);
        self.overlays.set(overlay, is_on);
        let Some(opened) = self.showing.shown.as_ref().map(|shown| &shown.opened).filter(|_| is_on) else {
            return;
        };
        let why = match overlay {
            Overlay::Leak if opened.is_sealed() => "The map is sealed",
            Overlay::Water if opened.compiled.water_volumes.is_empty() => "The map has no water",
            Overlay::Visible if !opened.is_sealed() => {
                "A map that is not sealed has no PVS, so all of it is drawn"
            }
            _ => return,
        };
        self.notices.replace("overlay", why.to_owned());
    }

    fn freeze(&mut self) {
        let Some(shown) = self.showing.shown.as_ref().filter(|_| self.sight.frozen.take().is_none()) else {
            return;
        };
        if self.sight.seen(&shown.opened, self.flyer.eye).is_some() {
            self.sight.frozen = Some(self.flyer.eye);
            self.overlays.set(Overlay::Visible, true);
        } else {
            self.notices.replace("overlay", "There is a PVS to freeze only inside a sealed map".to_owned());
        }
    }

    pub(super) fn copy(&mut self, text: String, context: &egui::Context) {
        self.notices.replace("copy", format!("Copied {text}"));
        context.copy_text(text);
    }
}
