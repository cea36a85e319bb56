//! The windows: the editor, with its two modes, and the workbench for a material.
//!
//! [`Editor`] runs a frame. Tools in `build` and `drive` make edits, `project` applies them and has another thread bring
//! the scene up to date, and `files` keeps them safe. Only `viewport` needs an adapter.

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
mod preferences;
mod project;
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
    sync::Arc,
};

use eframe::{egui, egui_wgpu};
use tidewater_material::Quality;
use tidewater_render::Gpu;
use tidewater_scene::Camera;

pub use self::{
    camera::is_underground,
    editor::Editor,
    files::disk,
    look::{THUMBNAIL, THUMBNAIL_COLUMNS},
    preferences::{Home, with_remembered_game},
    project::Staged,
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

/// Runs the window that `make` makes until it is closed. If none can be opened, it says why and leaves `opening` as
/// it was. `backend` is that of the best adapter.
pub fn run<T, A: eframe::App + 'static>(
    backend: eframe::wgpu::Backend,
    opening: &mut Option<T>,
    make: impl FnOnce(T, &egui::Context, Option<&egui_wgpu::RenderState>) -> A,
) -> Result<(), String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)".to_owned());
    }
    let mut setup = egui_wgpu::WgpuSetupCreateNew::without_display_handle();
    setup.device_descriptor = Arc::new(Gpu::descriptor);
    if backend != eframe::wgpu::Backend::Gl {
        // OpenGL would be a second driver to start and to hold.
        setup.instance_descriptor.backends &= eframe::wgpu::Backends::PRIMARY;
    }
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_title("Tidewater")
            .with_app_id("tidewater")
            .with_inner_size([1280.0, 720.0])
            .with_min_inner_size(LEAST_SIZE),
        wgpu_options: egui_wgpu::WgpuConfiguration { wgpu_setup: setup.into(), ..Default::default() },
        ..Default::default()
    };
    let create = |context: &eframe::CreationContext<'_>| -> Result<Box<dyn eframe::App>, _> {
        let state = context.wgpu_render_state.as_ref().ok_or("the window has no graphics device")?;
        let opening = opening.take().ok_or("there is nothing to open")?;
        Ok(Box::new(make(opening, &context.egui_ctx, Some(state))))
    };
    eframe::run_native("Tidewater", options, Box::new(create)).map_err(|error| match error {
        // winit puts a line of its own source ahead of the cause.
        eframe::Error::WinitEventLoop(error) => {
            let text = error.to_string();
            format!(
                "the display cannot be used ({})",
                text.split_once(": ").map_or(&*text, |(_, cause)| cause)
            )
        }
        other => other.to_string(),
    })
}
