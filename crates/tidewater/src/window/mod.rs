//! The windows: the editor, with its two modes, the workbench for a material, and the viewer for a Source map.
//!
//! [`Editor`] runs a frame. Tools in `build` and `drive` make edits, `project` applies them and has another thread bring
//! the scene up to date, and `files` keeps them safe. Only `viewport` needs an adapter.

mod alert;
mod bar;
mod build;
mod camera;
mod command;
mod drive;
mod editor;
mod files;
mod globe;
mod jobs;
mod look;
pub mod map;
mod material;
mod pacing;
mod pick;
mod planning;
mod pointer;
mod project;
mod shell;
pub mod shelves;
mod sound;
mod speed;
#[cfg(test)]
mod tests;
mod tool;
mod viewport;
mod views;
mod weather;
mod workbench;

use std::{
    io,
    path::{Path, PathBuf},
    process,
};

use eframe::egui;
use tidewater_material::Quality;
use tidewater_scene::Camera;

pub use self::{
    alert::alert,
    camera::is_underground,
    editor::Editor,
    files::disk,
    look::{THUMBNAIL, THUMBNAIL_COLUMNS},
    project::Staged,
    shell::run,
    workbench::{Bench, Workbench},
};

/// The fewest points that the interface fits in.
const LEAST_SIZE: egui::Vec2 = egui::vec2(680.0, 340.0);

/// What the window opens on.
pub struct Opening {
    pub staged: Staged,
    pub origin: disk::Origin,
    /// `None` is the layout's first.
    pub camera: Option<Camera>,
    /// `None` is the one in the settings, which may be automatic.
    pub quality: Option<Quality>,
    /// More folders for models to be in.
    pub games: Vec<PathBuf>,
    /// Whether to choose files in the system's dialogs.
    pub asks_system: bool,
}

/// Opens a file in another run of the program.
fn open_apart(path: &Path, games: &[PathBuf]) -> io::Result<()> {
    let mut command = process::Command::new(std::env::current_exe()?);
    command.arg("open").arg(std::path::absolute(path)?).stdin(process::Stdio::null());
    games.iter().for_each(|game| _ = command.arg("--game").arg(game));
    let mut child = command.spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}

/// The same, for a file that is another window's business. It says how that went.
fn open_beside(path: &Path, games: &[PathBuf], notices: &mut look::Notices) {
    match open_apart(path, games) {
        Ok(()) => notices.say(format!("Opening {} in another window", disk::name_of(path))),
        Err(error) => notices.warn(format!("No window could be opened for {}: {error}", disk::name_of(path))),
    }
}
