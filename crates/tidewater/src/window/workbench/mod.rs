//! The workbench: one material on a shape, with its inspector, a clock, and whatever is wrong with its file.
//!
//! All that the user has changed is one [`MaterialEntry`], so undoing is going back to an earlier one.

mod bar;
mod keeping;
mod recovery;
mod stand;

use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use eframe::egui::{self, RichText};
use tidewater_layout::{MaterialEntry, tide::Search};
use tidewater_material::Quality;

use self::{
    keeping::{Intent, Question},
    stand::Stand,
};
use super::{
    disk::{folder_of, name_of},
    files::{Clerk, Copy, Work},
    look::{Notices, panel, theme},
    material::{Inspector, problems},
    pointer,
    shell::{self, Screen},
    speed::Aims,
    viewport::{Viewport, Wishes},
};
use crate::{
    commands::output,
    materials::{Dressing, Wardrobe, Worn, studio::Studio},
    preferences::{Home, Preferences},
};

/// What the workbench opens on.
pub struct Bench {
    pub entry: MaterialEntry,
    pub shape: String,
    pub studio: Studio,
    /// `None` is the one in the settings, which may be automatic.
    pub quality: Option<Quality>,
    pub games: Vec<PathBuf>,
    /// Whether to choose files in the system's dialogs.
    pub asks_system: bool,
}

pub struct Workbench {
    /// The entry at each step that can be undone, and the one that it now is, which a slider may have moved on from.
    history: Vec<MaterialEntry>,
    step: usize,
    entry: MaterialEntry,
    /// The entry that leaves the file as it is, and when that was last saved here.
    saved: (MaterialEntry, Option<Instant>),
    /// The entry that the copy for recovery has, and who writes that.
    copied: Option<MaterialEntry>,
    clerk: Clerk,
    search: Search,
    wardrobe: Wardrobe,
    inspector: Inspector,
    stand: Stand,
    notices: Notices,
    question: Option<Question>,
    /// Absent where there is no adapter to draw on, as in a test of the controls.
    viewport: Option<Viewport>,
    aims: Aims,
    /// Of the interface.
    scale: f32,
    home: Home,
    texture_units: Option<usize>,
    asks_system: bool,
    is_finished: bool,
}

impl Workbench {
    pub fn new(bench: Bench, home: Home, context: &egui::Context, screen: Option<&Screen>) -> Self {
        let Bench { entry, shape, studio, quality, games, asks_system } = bench;
        theme::apply(context);
        let (search, waker) = (Search { home: Some(PathBuf::new()), games }, context.clone());
        let mut wardrobe =
            Wardrobe::new(search.clone(), Dressing::Patterned, move || waker.request_repaint());
        wardrobe.want(vec![entry.clone()]);
        let (viewport, mut notices) = (screen.map(Viewport::new), Notices::default());
        let preferences = Preferences::load(&home).map_err(|why| notices.warn(why)).unwrap_or_default();
        Self {
            history: vec![entry.clone()],
            step: 0,
            saved: (entry.clone(), None),
            inspector: Inspector::new(context, asks_system),
            stand: Stand::new(shape, studio),
            copied: None,
            clerk: Clerk::new(context.clone()),
            notices,
            question: Copy::left_behind(&home.recovery, Work::Values).map(Question::LeftBehind),
            aims: Aims::new(&preferences, quality),
            scale: preferences.scale,
            home,
            texture_units: None,
            is_finished: false,
            entry,
            search,
            wardrobe,
            viewport,
            asks_system,
        }
    }

    /// The material as it was last built.
    pub fn worn(&self) -> Option<Arc<Worn>> {
        self.wardrobe.get(&self.entry.id).cloned()
    }

    /// Takes in what the other threads have done.
    pub fn attend(&mut self, context: &egui::Context) {
        if context.input(|input| input.viewport().close_requested()) && !self.is_finished {
            self.intend(Intent::Quit, context);
            if !self.is_finished {
                shell::stay_open(context);
            }
        }
        self.wardrobe.want(vec![self.entry.clone()]);
        for (worn, old) in self.wardrobe.take() {
            self.stand.show(&worn);
            if old.is_some_and(|old| old.entry == worn.entry) {
                self.inspector.slots.pictures.forget();
                output::show_remarks(&worn.remarks);
                let is_own = self.saved.1.is_some_and(|saved| saved.elapsed() < Duration::from_secs(2));
                if !worn.is_outdated && !worn.is_broken() && !is_own {
                    self.notices.replace("file", format!("Read {} again", self.name()));
                }
            }
        }
        self.stand.receive().into_iter().for_each(|why| self.notices.warn(why));
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        let (context, aims) = (ui.ctx().clone(), self.aims);
        shell::rescale(&context, self.scale);
        self.shortcuts(&context);
        panel::bar(ui, |ui| self.bar(ui));
        let side = egui::Panel::right("inspector").frame(theme::strip(egui::Margin::same(10)));
        side.default_size(300.0).size_range(240.0..=520.0).show(ui, |ui| self.side(ui));
        let foot =
            egui::Panel::bottom("clock").frame(theme::strip(egui::Margin::symmetric(7, 0))).exact_size(36.0);
        foot.resizable(false).show(ui, |ui| self.stand.clock(ui));
        egui::CentralPanel::no_frame().show(ui, |ui| self.picture(ui));
        self.ask(&context);
        self.aims.store(aims, &self.home, &mut self.notices);

        if self.entry != self.history[self.step] && !context.input(|input| input.pointer.any_down()) {
            self.step += 1;
            self.history.splice(self.step.., [self.entry.clone()]);
        }
        self.wardrobe.want(vec![self.entry.clone()]);
        self.autosave();
        pointer::note_typing(&context);
        shell::entitle(&context, &self.name(), self.is_unsaved());
    }

    fn name(&self) -> String {
        name_of(self.entry.file.as_ref())
    }

    fn folder(&self) -> PathBuf {
        folder_of(self.entry.file.as_ref())
    }

    /// Goes back or on by a step, if there is one.
    fn rewind(&mut self, by: isize) {
        self.step = self.step.saturating_add_signed(by).min(self.history.len() - 1);
        self.entry = self.history[self.step].clone();
    }

    fn side(&mut self, ui: &mut egui::Ui) {
        ui.add(
            egui::Label::new(RichText::new(self.name()).size(16.0).color(egui::Color32::WHITE)).truncate(),
        );
        let Some(worn) = self.worn() else {
            panel::faint(ui, "Reading it…");
            return;
        };
        self.source_button(ui, &worn);
        worn.notice
            .iter()
            .for_each(|notice| _ = ui.label(RichText::new(problems::worded(notice)).color(theme::BRASS)));
        ui.separator();
        let folder = self.folder();
        let rows = egui::ScrollArea::vertical().auto_shrink(false);
        rows.show(ui, |ui| self.inspector.show(ui, &worn, &mut self.entry, &folder));
    }

    fn picture(&mut self, ui: &mut egui::Ui) {
        let view = ui.allocate_rect(ui.max_rect(), egui::Sense::CLICK | egui::Sense::DRAG);
        self.stand.steer(ui, &view);
        let is_stale = std::mem::take(&mut self.stand.is_stale);
        let wishes = Wishes { texture_units: self.texture_units, ..Wishes::new(ui, self.aims, is_stale) };
        let (worn, mut said) = (self.worn(), Vec::new());
        if let Some((viewport, worn)) = self.viewport.as_mut().zip(worn.as_ref()) {
            match viewport.show(ui.ctx(), view.rect, self.stand.scene(), &self.stand.camera(), &wishes) {
                Ok(shape) => _ = ui.painter().add(shape),
                Err(error) => said.push(error.to_string()),
            }
            let (capabilities, faults) = viewport.device();
            said.extend(worn.fitting(capabilities).into_iter().chain(faults.last().cloned()));
        }
        if let Some(worn) = worn.filter(|worn| problems::has_any(worn, &said)) {
            let area = egui::Area::new(egui::Id::unique("problems")).pivot(egui::Align2::LEFT_BOTTOM);
            area.fixed_pos(view.rect.left_bottom() + egui::vec2(8.0, -8.0)).show(ui.ctx(), |ui| {
                theme::card(9).show(ui, |ui| {
                    ui.set_max_width(view.rect.width() - 36.0);
                    let (is_grave, height) = (problems::is_grave(&worn, &said), 0.3 * view.rect.height());
                    let heading = egui::CollapsingHeader::new(if is_grave { "Problems" } else { "Warnings" });
                    heading.default_open(is_grave).show_unindented(ui, |ui| {
                        let rows =
                            egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height);
                        rows.auto_shrink([false, true]).show(ui, |ui| problems::list(ui, &worn, &said));
                    });
                });
            });
        }
        self.notices.show(ui, view.rect);
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.wardrobe.is_behind() || self.stand.is_busy()
    }

    #[cfg(test)]
    pub fn scene(&self) -> &tidewater_scene::Scene {
        self.stand.scene()
    }
}

impl eframe::App for Workbench {
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.attend(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.viewport.iter_mut().for_each(|viewport| viewport.pace(self.aims.cap, frame));
        self.show(ui);
    }
}
