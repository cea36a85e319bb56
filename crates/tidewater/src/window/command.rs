//! What the bar's buttons and the keys ask for, and carrying that out.

use std::path::PathBuf;

use eframe::egui::{self, Event, Key};
use tidewater_layout::{OwnModels, Planet};

use super::{
    Editor, bar,
    camera::Shot,
    files::{Intent, Purpose},
    material::Fitting,
    pointer::pressed,
};
use crate::commands::paper::Export;

pub enum Command {
    /// With the side of its square in kilometres.
    New(f64),
    /// The same at a latitude and longitude of the open layout's planet.
    NewAt(f64, [f64; 2]),
    Open,
    Load(PathBuf),
    /// A file that has been dropped on the window.
    Take(PathBuf),
    Save,
    SaveAs,
    Export(Export),
    Quit,
    Undo,
    Redo,
    /// Whether to drive.
    Mode(bool),
    Shot(Shot),
    /// To a view of the whole planet, and from wherever the camera has gone to the layout.
    Globe,
    Return,
    CopyView,
    Photograph,
    /// Turns the sound off, or on again.
    Mute,
}

impl Editor {
    pub(super) fn shortcuts(&mut self, context: &egui::Context) -> Vec<Command> {
        let (events, dropped) =
            context.input(|input| (input.events.clone(), input.raw.dropped_files.first().cloned()));
        if events.contains(&Event::WindowFocused(true)) {
            self.files.look_again();
        }
        if self.files.is_modal() || self.project.fitting.is_asking() {
            return Vec::new();
        }
        self.aims.heed_keys(context);
        let is_typing = context.text_edit_focused();
        let chords = events.into_iter().filter_map(|event| {
            let Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
            Some(match (key, modifiers.command, modifiers.shift) {
                (Key::N, true, _) => Command::New(bar::USUAL_SIZE),
                (Key::O, true, _) => Command::Open,
                (Key::S, true, false) => Command::Save,
                (Key::S, true, true) => Command::SaveAs,
                (Key::Q, true, _) => Command::Quit,
                (Key::Z, true, false) if !is_typing => Command::Undo,
                (Key::Z, true, true) | (Key::Y, true, _) if !is_typing => Command::Redo,
                (Key::F12, ..) => Command::Photograph,
                _ => return None,
            })
        });
        let (shot, is_driving) = (self.rig.shot(), self.project.is_driving());
        let toggled = |own| Command::Shot(if shot == own { Shot::Free } else { own });
        let next = match shot {
            Shot::Free | Shot::Plan => Shot::Follow,
            Shot::Follow => Shot::Cab,
            Shot::Cab => Shot::Trackside,
            Shot::Trackside => Shot::Free,
        };
        let keys = [
            (Key::M, Command::Mode(!is_driving)),
            (Key::C, Command::CopyView),
            (Key::G, toggled(Shot::Plan)),
            (Key::Home, Command::Return),
        ];
        let driving =
            [(Key::F, toggled(Shot::Follow)), (Key::V, Command::Shot(next)), (Key::N, Command::Mute)]
                .into_iter()
                .filter(|_| is_driving);
        let keys = keys
            .into_iter()
            .chain(driving)
            .filter(|(key, _)| pressed(context, *key))
            .map(|(_, command)| command);
        chords.chain(keys).chain(dropped.map(|file| Command::Take(PathBuf::from(file.path())))).collect()
    }

    pub(super) fn obey(&mut self, command: Command, context: &egui::Context) {
        let (project, files) = (&mut self.project, &mut self.files);
        let command = match command {
            Command::Take(path) if super::map::takes(&path) => return files.open_apart(&path, project),
            Command::Take(path) if Fitting::takes(&path) => return project.fitting.drop_file(path),
            other => other,
        };
        let is_aside = matches!(
            command,
            Command::Shot(_) | Command::Return | Command::CopyView | Command::Photograph | Command::Mute
        );
        let is_history = matches!(command, Command::Undo | Command::Redo);
        let selection = self.tools.select.held(project).filter(|_| is_history);
        if !is_aside && (self.pointer.is_held || !matches!(command, Command::Save | Command::SaveAs)) {
            self.tools.put_down(project);
            project.end_adjustment();
        }
        match command {
            Command::New(kilometres) => {
                self.preferences.layouts_started += 1;
                let planet = Planet { seed: self.preferences.layouts_started, ..Planet::default() };
                files.intend(Intent::New(kilometres * 1e3, planet), project);
            }
            Command::NewAt(kilometres, place) => {
                let planet = Planet { place: Some(place), ..project.layout().planet };
                files.intend(Intent::New(kilometres * 1e3, planet), project);
            }
            Command::Open => files.intend(Intent::Open, project),
            Command::Take(path) if OwnModels::is_file_name(&path.to_string_lossy()) => files.add_model(path),
            Command::Load(path) | Command::Take(path) => files.intend(Intent::Load(path), project),
            Command::Save => files.save(project),
            Command::SaveAs => files.save_as(),
            Command::Export(export) => files.choose(Purpose::Export(export)),
            Command::Quit => files.intend(Intent::Quit, project),
            // Putting the tool down has taken back the gesture that was under way.
            Command::Undo | Command::Redo if self.pointer.is_held => {}
            Command::Undo => project.undo(),
            Command::Redo => project.redo(),
            Command::Mode(is_driving) if is_driving != project.is_driving() => {
                project.set_driving(is_driving);
                self.tools.suit(project);
                if !is_driving && self.rig.shot() != Shot::Plan {
                    self.rig.set_shot(Shot::Free, None, project.stage.ground());
                }
            }
            Command::Mode(_) => {}
            Command::Shot(shot) => {
                self.rig.set_shot(shot, self.driver.quarry(&project.simulation), project.stage.ground())
            }
            Command::Globe => self.rig.show_planet(project.stage.ground()),
            Command::Return => self.rig.come_back(),
            Command::Mute => self.toggle_mute(),
            Command::CopyView => self.copy_view(context),
            Command::Photograph => self.is_photographing = self.viewport.is_some(),
        }
        selection.into_iter().for_each(|held| self.tools.select.take_back(held, &self.project));
    }
}
