//! Choosing a file: in the system's dialog or, where the system has none, in a plain one of the window's own.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, TryRecvError, channel},
    time::{Duration, Instant},
};

use eframe::egui::{self, Button, Key};
use tidewater_input::has_extension;

use crate::{
    commands::paper::Export,
    window::look::{panel, theme},
};

/// Nobody cancels a dialog this soon, so one that gives nothing by then has never appeared.
const TOO_SOON: Duration = Duration::from_millis(400);
/// The most entries of a folder that are listed.
const MOST_LISTED: usize = 2_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Open,
    Save,
    Export(Export),
    Model,
    Material,
    SaveMaterial,
    NewEffect,
    Picture,
    Map,
    /// A folder.
    Game,
}

pub struct Chooser {
    pub purpose: Purpose,
    system: Option<Receiver<Option<Option<PathBuf>>>>,
    folder: PathBuf,
    name: String,
    /// Folders and then files, each with whether it is a file.
    listing: Option<Vec<(bool, String)>>,
    /// The file that the user has been asked about replacing.
    warned: Option<PathBuf>,
}

impl Purpose {
    /// The dialog's title, the kind of file, and what its button says.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Open => ["Open a layout or a map", "Layouts, XTrackCAD plans and Source maps", "Open it"],
            Self::Save => ["Save the layout", "Tidewater layouts", "Save here"],
            Self::Export(Export::Plan) => ["Export the plan", "SVG drawings", "Export here"],
            Self::Export(Export::Parts) => ["Export the parts list", "CSV spreadsheets", "Export here"],
            Self::Model => ["Add a model", "glTF models", "Add it"],
            Self::Material => ["Open a material", "Effects and materials", "Open it"],
            Self::SaveMaterial => ["Save the material", "Cocos materials", "Save here"],
            Self::NewEffect => ["Name the new effect", "Cocos effects", "Make it"],
            Self::Picture => ["Choose an image", "Images", "Use it"],
            Self::Map => ["Open a map", "Source maps, logs and compiled maps", "Open it"],
            Self::Game => ["Choose the game's folder", "", "Use this folder"],
        }
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open => &["tide", "xtc", "xtce", "vmf"],
            Self::Save => &["tide"],
            Self::Export(Export::Plan) => &["svg"],
            Self::Export(Export::Parts) => &["csv"],
            Self::Model => &["gltf", "glb"],
            Self::Material => &crate::materials::EXTENSIONS,
            Self::SaveMaterial => &["mtl"],
            Self::NewEffect => &["effect"],
            Self::Picture => tidewater_texture::EXTENSIONS,
            Self::Map => &crate::window::map::EXTENSIONS,
            Self::Game => &[],
        }
    }

    fn writes(self) -> bool {
        matches!(self, Self::Save | Self::Export(_) | Self::SaveMaterial | Self::NewEffect)
    }
}

impl Chooser {
    pub fn new(
        purpose: Purpose,
        folder: &Path,
        name: &str,
        asks_system: bool,
        context: &egui::Context,
    ) -> Self {
        let system = asks_system.then(|| {
            let both_cases = Vec::from_iter(
                purpose.extensions().iter().flat_map(|it| [it.to_string(), it.to_uppercase()]),
            );
            let [title, kind, _] = purpose.words();
            let dialog = rfd::AsyncFileDialog::new().set_title(title).set_directory(folder);
            // macOS wants a dialog begun on the main thread.
            let answer: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = if purpose.writes() {
                Box::pin(dialog.add_filter(kind, &both_cases).set_file_name(name).save_file())
            } else if purpose == Purpose::Game {
                Box::pin(dialog.pick_folder())
            } else {
                Box::pin(dialog.add_filter(kind, &both_cases).pick_file())
            };
            let ((sender, receiver), context, asked) = (channel(), context.clone(), Instant::now());
            std::thread::spawn(move || {
                let path = pollster::block_on(answer).map(PathBuf::from);
                let _ = sender.send((path.is_some() || asked.elapsed() > TOO_SOON).then_some(path));
                context.request_repaint();
            });
            receiver
        });
        Self {
            purpose,
            system,
            folder: folder.to_owned(),
            name: name.to_owned(),
            listing: None,
            warned: None,
        }
    }

    /// Once the user has answered, gives the file, unless they cancelled.
    pub fn show(&mut self, ui: &mut egui::Ui) -> Option<Option<PathBuf>> {
        ui.heading(self.purpose.words()[0]);
        match self.system.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => {
                panel::faint(ui, "Choose the file in the system's dialog.");
                self.system.take_if(|_| ui.button("Type its name instead").clicked());
                return None;
            }
            Some(Ok(Some(None))) => return Some(None),
            Some(Ok(Some(Some(path))))
                if self.completed(&path) == path || !self.completed(&path).exists() =>
            {
                return Some(Some(self.completed(&path)));
            }
            // The system has not asked about replacing the file that has the extension.
            Some(Ok(Some(Some(path)))) => self.name = path.to_string_lossy().into_owned(),
            _ => {}
        }
        self.system = None;
        self.browse(ui)
    }

    fn completed(&self, path: &Path) -> PathBuf {
        let Some(own) = self.purpose.extensions().first().filter(|_| self.purpose.writes()) else {
            return path.to_owned();
        };
        if has_extension(path, own) { path.to_owned() } else { path.with_added_extension(own) }
    }

    fn browse(&mut self, ui: &mut egui::Ui) -> Option<Option<PathBuf>> {
        ui.add(egui::Label::new(self.folder.to_string_lossy()).truncate());
        let (is_new, mut is_chosen, mut entered) = (self.listing.is_none(), false, None);
        let listing = self.listing.get_or_insert_with(|| list(&self.folder, self.purpose));
        let height = (ui.ctx().content_rect().height() - 190.0).clamp(60.0, 260.0);
        egui::Frame::new().fill(theme::DIAL).corner_radius(5).inner_margin(4).show(ui, |ui| {
            let rows = egui::ScrollArea::vertical()
                .min_scrolled_height(height)
                .max_height(height)
                .auto_shrink(false);
            rows.show_rows(ui, 23.0, listing.len(), |ui, range| {
                for (is_file, name) in &listing[range] {
                    let row = ui.add(Button::selectable(
                        *name == self.name,
                        format!("{name}{}", if *is_file { "" } else { "/" }),
                    ));
                    if row.clicked() && *is_file {
                        (self.name, is_chosen) = (name.clone(), row.double_clicked());
                    } else if row.clicked() {
                        entered = Some(self.folder.join(name));
                    }
                }
            });
        });
        let hint = if self.purpose == Purpose::Game { "Or type its path" } else { "File name" };
        let field =
            ui.add(egui::TextEdit::singleline(&mut self.name).hint_text(hint).desired_width(f32::INFINITY));
        is_chosen |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_new || is_chosen {
            field.request_focus();
        }
        if is_new {
            // What is typed takes the place of the name that was offered.
            let mut state = egui::TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
            let ends = [0, self.name.chars().count()].map(egui::text::CCursor::new);
            state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
            state.store(ui.ctx(), field.id);
        }
        let home = directories::UserDirs::new()
            .zip(self.name.strip_prefix("~/"))
            .map(|(user, rest)| user.home_dir().join(rest));
        let typed = home.unwrap_or_else(|| self.folder.join(self.name.trim().trim_matches('"')));
        let path = self.completed(&typed);
        let is_warned = self.warned.as_ref() == Some(&path);
        let is_cancelled = ui.horizontal(|ui| {
            is_chosen |= ui.button(if is_warned { "Replace it" } else { self.purpose.words()[2] }).clicked();
            let is_cancelled =
                ui.button("Cancel").clicked() || ui.input(|input| input.key_pressed(Key::Escape));
            ui.label(if is_warned { "There is already a file of that name." } else { "" });
            is_cancelled
        });
        if is_chosen && typed.is_dir() && self.purpose != Purpose::Game {
            (entered, self.name) = (Some(typed), String::new());
        } else if is_chosen && self.purpose.writes() && path.exists() && !is_warned {
            self.warned = Some(path);
        } else if is_chosen {
            return Some(Some(path));
        }
        if let Some(folder) = entered {
            // Both take out a `..`. On Windows a canonical path starts with `\\?\`, which a layout may not name.
            let plain = if cfg!(windows) { std::path::absolute(&folder) } else { folder.canonicalize() };
            (self.folder, self.listing) = (plain.unwrap_or(folder), None);
        }
        is_cancelled.inner.then_some(None)
    }
}

fn list(folder: &Path, purpose: Purpose) -> Vec<(bool, String)> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| {
        let (path, name) =
            (entry.path(), entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?);
        let is_wanted = purpose.extensions().iter().any(|extension| has_extension(&path, extension));
        (is_wanted || path.is_dir()).then(|| (!path.is_dir(), name))
    });
    let mut listing =
        Vec::from_iter(entries.take(MOST_LISTED).chain(folder.parent().map(|_| (false, "..".to_owned()))));
    listing.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    listing
}
