//! The map viewer: a Source map to fly through, beside what is wrong with it.
//!
//! No frame waits. A [`Case`] reads and checks the file, [`Showing`] lights it and [`Sight`] follows the camera's PVS,
//! each by jobs whose results a later frame picks up. The findings can so be of a newer save than the picture.

mod bar;
mod cards;
mod case;
mod exhibit;
mod findings;
mod flyer;
mod focus;
mod job;
mod moving;
mod opening;
mod overlays;
mod picture;
#[cfg(test)]
mod probes;
mod showing;
mod sight;
mod status;
mod watch;

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use eframe::egui;
use glam::DVec3;
use tidewater_diagnosis::Fault;
use tidewater_input::has_extension;
use tidewater_map::{Lighting, MapStage};
use tidewater_material::Quality;
use tidewater_render::{Options, VisibleWater};
use tidewater_scene::Camera;

pub use self::{cards::as_text, case::read, exhibit::judge};
use self::{
    case::{Case, beside},
    exhibit::Exhibit,
    flyer::Flyer,
    focus::Focus,
    moving::Clock,
    overlays::{Overlay, Overlays},
    showing::{Change, Showing},
    sight::Sight,
};
use super::{
    files::Chooser,
    look::{Notices, panel, theme},
    pointer,
    shell::{self, Screen},
    speed::Aims,
    viewport::Viewport,
};
use crate::{preferences::Home, preferences::Preferences};

/// Of a map, of Hammer's backup of one, and of what its compile leaves.
pub const EXTENSIONS: [&str; 5] = ["vmf", "vmx", "log", "bsp", "prt"];

/// Whether a file is for this window.
pub fn takes(path: &Path) -> bool {
    EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// The file itself if it is a map, or else the map of its name beside it.
pub fn map_for(path: &Path) -> Option<PathBuf> {
    if has_extension(path, "vmf") || has_extension(path, "vmx") {
        Some(path.to_owned())
    } else {
        beside(path, "vmf")
    }
}

/// The view of a name, or with none the first; or else which there are.
pub fn view_named(stage: &MapStage, wanted: Option<&str>) -> Result<Camera, String> {
    let view = stage.views().iter().find(|(name, _)| wanted.is_none_or(|it| it.eq_ignore_ascii_case(name)));
    let names = || Vec::from_iter(stage.views().iter().map(|(name, _)| name.as_str())).join(", ");
    view.map(|(_, camera)| *camera).ok_or_else(|| format!("this map's views are {}", names()))
}

/// What the viewer opens on.
pub struct Visit {
    pub path: PathBuf,
    /// The name of a view. `None` is the first.
    pub camera: Option<String>,
    /// `None` is the one in the settings, which may be automatic.
    pub quality: Option<Quality>,
    pub games: Vec<PathBuf>,
    /// Whether to choose files in the system's dialogs.
    pub asks_system: bool,
}

pub struct MapViewer {
    case: Option<Case>,
    exhibit: Option<Exhibit>,
    /// Whether the panel lists the exhibit's findings, and not the map's.
    shows_exhibit: bool,
    /// The finding that was last gone to, what it is about, and whether the list has yet to scroll to it.
    chosen: Option<Fault>,
    focus: Option<Focus>,
    reveals: bool,
    showing: Showing,
    flyer: Flyer,
    sight: Sight,
    overlays: Overlays,
    clock: Clock,
    /// Of these, the reflections count.
    options: Options,
    /// The water in the picture, and when that was last asked.
    waters: Vec<VisibleWater>,
    waters_asked: Instant,
    /// Whether the scene has changed in a way that its camera and clock do not show.
    is_stale: bool,
    /// Absent where there is no adapter to draw on, as in a test of the controls.
    viewport: Option<Viewport>,
    first_view: Option<String>,
    aims: Aims,
    games: Vec<PathBuf>,
    home: Home,
    /// Of the interface.
    scale: f32,
    asks_system: bool,
    chooser: Option<Chooser>,
    notices: Notices,
}

impl MapViewer {
    pub fn new(visit: Visit, home: Home, context: &egui::Context, screen: Option<&Screen>) -> Self {
        let Visit { path, camera, quality, games, asks_system } = visit;
        let (loaded, viewport) = (Preferences::load(&home), screen.map(Viewport::new));
        let preferences = loaded.clone().unwrap_or_default();
        theme::apply(context);
        let gpu = viewport.as_ref().map(|viewport| &viewport.gpu);
        let mut viewer = Self {
            scale: preferences.scale,
            case: None,
            exhibit: None,
            shows_exhibit: false,
            chosen: None,
            focus: None,
            reveals: false,
            showing: Showing::new(Lighting::Own),
            flyer: Flyer::default(),
            sight: Sight::default(),
            overlays: Overlays::default(),
            clock: Clock::new(gpu.is_some_and(|gpu| !gpu.is_software())),
            options: crate::commands::map::options([1, 1], Quality::Medium),
            waters: Vec::new(),
            waters_asked: Instant::now(),
            is_stale: false,
            first_view: camera,
            aims: Aims::new(&preferences, quality),
            chooser: None,
            notices: Notices::default(),
            viewport,
            games,
            home,
            asks_system,
        };
        loaded.err().into_iter().for_each(|why| viewer.notices.warn(why));
        viewer.take(&path, context);
        viewer
    }

    /// Takes in what the other threads have done.
    pub fn attend(&mut self, context: &egui::Context) {
        if let Some((opened, old)) = self.case.as_mut().and_then(|case| case.attend(context)) {
            let leaked = old.as_ref().is_some_and(|old| old.compiled.leak.is_some());
            if opened.compiled.leak.is_some() != leaked {
                self.overlays.set(Overlay::Leak, !leaked);
            }
            if let Some(case) = self.case.as_ref().filter(|_| old.is_some()) {
                self.notices.replace("file", format!("Read {} again", case.name()));
            }
            (self.chosen, self.focus) = (None, None);
            self.showing.want(opened);
        }
        self.exhibit.iter_mut().for_each(|exhibit| exhibit.attend(context));
        if let Some(change) = self.showing.attend(context) {
            self.is_stale = true;
            if change != Change::Lighting {
                self.clock.time = 0.0;
                self.sight.forget();
            }
            if change == Change::First {
                self.begin();
            }
        }
        self.showing.shown.iter().for_each(|shown| self.sight.follow(&shown.opened, self.flyer.eye, context));
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        let (context, aims) = (ui.ctx().clone(), self.aims);
        shell::rescale(&context, self.scale);
        self.shortcuts(&context);
        panel::bar(ui, |ui| self.bar(ui));
        let foot =
            egui::Panel::bottom("status").frame(theme::strip(egui::Margin::symmetric(5, 0))).exact_size(25.0);
        foot.resizable(false).show(ui, |ui| self.status(ui));
        // With no map to look at, the findings have most of the window.
        let (name, share) = if self.case.is_some() { ("findings", 0.27) } else { ("findings alone", 0.6) };
        let (width, side) =
            (ui.available_width(), egui::Panel::right(name).frame(theme::strip(egui::Margin::same(10))));
        side.default_size(share * width)
            .size_range(280.0..=(0.7 * width).max(280.0))
            .show(ui, |ui| self.findings(ui));
        egui::CentralPanel::no_frame().show(ui, |ui| self.picture(ui));
        self.ask(&context);
        self.aims.store(aims, &self.home, &mut self.notices);
        pointer::note_typing(&context);

        let name = self.case.as_ref().map(Case::name).or(self.exhibit.as_ref().map(|it| it.name.clone()));
        shell::entitle(&context, &name.unwrap_or_default(), false);
    }

    /// Puts the camera in a map that has just been opened.
    fn begin(&mut self) {
        let Some(shown) = &self.showing.shown else { return };
        let view = view_named(&shown.stage, self.first_view.take().as_deref()).unwrap_or_else(|views| {
            self.notices.warn(format!("--camera: {views}"));
            shown.stage.views()[0].1
        });
        self.flyer.suit(shown.opened.compiled.bounds.size());
        // A finding may have been gone to already.
        if self.focus.is_none() {
            self.flyer.begin(&view);
        }
    }
}

impl eframe::App for MapViewer {
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.attend(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.viewport.iter_mut().for_each(|viewport| viewport.pace(self.aims.cap, frame));
        self.show(ui);
    }
}

/// Whole units, as Hammer writes a position.
fn spaced(point: DVec3) -> String {
    // Adding zero takes the sign from a negative zero.
    let [x, y, z] = (point.round() + 0.0).to_array();
    format!("{x} {y} {z}")
}

/// Units, with a fraction only if they have one.
fn height(units: f64) -> String {
    ((units * 100.0).round() / 100.0 + 0.0).to_string()
}
