//! Taking in files and pasted text, and choosing the game.

use std::path::{Path, PathBuf};

use eframe::egui;
use tidewater_input::{has_extension, printable};
use tidewater_layout::OwnModels;

use super::{MapViewer, case::Case, exhibit::Exhibit, map_for, overlays::Overlay, showing::Showing, takes};
use crate::{
    materials::Format,
    preferences::Preferences,
    window::{
        disk::{folder_of, name_of},
        files::{Chooser, Purpose},
        look::panel,
        open_beside,
    },
};

impl MapViewer {
    /// Opens a map; or what a compile left, with the map beside it if there is one.
    pub(super) fn take(&mut self, path: &Path, context: &egui::Context) {
        let is_ours = has_extension(path, "tide") || Format::of_path(path).is_some();
        if !takes(path) && (is_ours || OwnModels::is_file_name(&path.to_string_lossy())) {
            return open_beside(path, &self.games, &mut self.notices);
        } else if !takes(path) && !has_extension(path, "txt") {
            return self.notices.warn(format!("{} is no map, compile log, .bsp or .prt", name_of(path)));
        }
        let path = std::path::absolute(path).unwrap_or(path.to_owned());
        let map = map_for(&path);
        self.shows_exhibit = map.as_ref() != Some(&path);
        if let Some(map) = map.filter(|map| self.case.as_ref().is_none_or(|case| case.path != *map)) {
            // A log that was opened alone is waiting for its map.
            self.exhibit.take_if(|_| self.case.is_some());
            let games = self.home.games_for(&map, &self.games);
            (self.case, self.showing) =
                (Some(Case::new(map, games, context)), Showing::new(self.showing.lighting));
            (self.chosen, self.focus, self.sight, self.waters) = Default::default();
        }

        if has_extension(&path, "prt") {
            self.overlays.set(Overlay::Portals, true);
        }
        if self.shows_exhibit {
            let games = self.home.games_for(&path, &self.games);
            self.exhibit = Some(Exhibit::of_file(path, games, context));
        }
    }

    pub(super) fn paste(&mut self, text: String, context: &egui::Context) {
        (self.exhibit, self.shows_exhibit) = (Some(Exhibit::pasted(text, context)), true);
    }

    pub(super) fn choose(&mut self, purpose: Purpose, context: &egui::Context) {
        let folder = folder_of(self.case.as_ref().map_or("map".as_ref(), |case| &case.path));
        self.chooser = Some(Chooser::new(purpose, &folder, "", self.asks_system, context));
    }

    pub(super) fn ask(&mut self, context: &egui::Context) {
        let Some(mut chooser) = self.chooser.take() else { return };
        match (panel::modal(context, |ui| chooser.show(ui)), chooser.purpose) {
            (None, _) => self.chooser = Some(chooser),
            (Some(None), _) => {}
            (Some(Some(path)), Purpose::Game) if path.is_dir() => self.use_game(Some(path), context),
            (Some(Some(path)), Purpose::Game) => {
                self.notices.warn(format!("{} is not a folder", path.display()))
            }
            (Some(Some(path)), _) => self.take(&path, context),
        }
    }

    pub(super) fn game_menu(&mut self, ui: &mut egui::Ui) {
        let games = self.case.as_ref().map_or(&self.games, |case| &case.games).clone();
        if let Some(content) = self.case.as_ref().and_then(|case| Some(&case.opened.as_ref()?.content)) {
            if !content.roots().is_empty() {
                ui.label(printable(&format!("Materials are from {}", content.description())));
            }
            if !content.has_game() {
                panel::faint(
                    ui,
                    "No game was found, so stock materials stand in, and the rest are drawn plain.",
                );
            }
        }
        games.iter().for_each(|game| _ = panel::faint(ui, printable(&format!("Chosen: {}", game.display()))));
        panel::faint(
            ui,
            "Choose the folder that has gameinfo.txt. It is remembered, also for check, render and convert.",
        );
        ui.horizontal(|ui| {
            if ui.button("Choose its folder…").clicked() {
                self.choose(Purpose::Game, ui.ctx());
                ui.close();
            }
            if !games.is_empty() && ui.button("Forget it").clicked() {
                self.use_game(None, ui.ctx());
            }
        });
    }

    fn use_game(&mut self, game: Option<PathBuf>, context: &egui::Context) {
        // Collecting drops a final slash.
        let game = game.map(|folder| PathBuf::from_iter(folder.components()));
        self.games = Vec::from_iter(game.clone());
        // The settings are read afresh, since the editor may have changed them.
        let kept = Preferences::load(&self.home)
            .and_then(|own| Preferences { game, ..own }.store(&self.home).map_err(|error| error.to_string()));
        kept.err()
            .into_iter()
            .for_each(|why| self.notices.warn(format!("The folder is not remembered. {why}")));
        if let Some(case) = &mut self.case {
            case.games.clone_from(&self.games);
            case.read_again(context);
        }
    }
}
