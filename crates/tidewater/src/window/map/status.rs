//! The line along the foot: where the camera is, what it sees, and what the other threads are at.

use std::time::Duration;

use eframe::egui::{self, Align, Layout, RichText};
use tidewater_map::METRES_PER_UNIT;
use tidewater_material::Quality;
use tidewater_render::VisibleWater;
use tidewater_vis::Progress;

use super::{MapViewer, height, showing::Shown, sight::open_leaf};
use crate::window::look::theme;

/// How the camera is moved, in words for each width that there may be room for.
const STEERING: [(&str, f32); 3] = [
    ("Fly: W, A, S, D  ·  down, up: Q, E  ·  look: drag, or Z  ·  Shift hurries  ·  N: next finding", 480.0),
    ("Fly: W, A, S, D, Q, E  ·  look: drag, or Z", 230.0),
    ("Point here for the keys", 130.0),
];
/// Work that ends sooner is not mentioned, so that the line does not flicker as the camera crosses clusters.
const WORTH_SAYING: Duration = Duration::from_millis(250);
const MOST_WATERS: usize = 3;

impl MapViewer {
    pub(super) fn status(&mut self, ui: &mut egui::Ui) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.activity(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let Some(shown) = &self.showing.shown else { return };
                let (readings, position) = (
                    [self.whereabouts(shown), waters(&self.waters, self.aims.quality)],
                    self.flyer.position(),
                );
                let button = egui::Button::new(RichText::new(&position).size(12.0)).small();
                let button = ui.add(button.frame_when_inactive(false).min_size(egui::vec2(112.0, 0.0)));
                if button.on_hover_text("The eye, in Hammer units. Click to copy it. Key: C").clicked() {
                    self.copy(position, ui.ctx());
                }
                for (reading, colour) in readings.into_iter().zip([theme::TEXT, theme::GHOST]) {
                    ui.add(egui::Label::new(RichText::new(reading).size(12.0).color(colour)).truncate());
                    ui.add_space(6.0);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.hint(ui));
            });
        });
    }

    fn hint(&self, ui: &mut egui::Ui) {
        if self.flyer.is_looking {
            ui.label(RichText::new("Z or Esc frees the mouse").size(11.5).color(theme::BRASS));
        } else if let Some((words, _)) = STEERING.into_iter().find(|(_, width)| ui.available_width() > *width)
        {
            ui.label(RichText::new(words).size(11.5).color(theme::FAINT)).on_hover_text(STEERING[0].0);
        }
    }

    fn whereabouts(&self, Shown { opened, .. }: &Shown) -> String {
        let place = open_leaf(&opened.compiled, self.flyer.eye).map(|index| {
            let leaf = &opened.compiled.leaves[index];
            let (cluster, area) = (leaf.cluster.unwrap_or_default(), leaf.area.unwrap_or_default());
            format!("Leaf {index}, cluster {cluster}, area {area}")
        });
        let sight = match self.sight.seen(opened, self.flyer.eye) {
            None => "everything is drawn".to_owned(),
            Some(seen) => {
                let who =
                    self.sight.frozen.map(|_| format!("frozen: cluster {} ", seen.from)).unwrap_or_default();
                let bound = if seen.is_exact { "" } else { "at most " };
                format!("{who}sees {bound}{} of {} clusters", seen.clusters.len(), opened.vis.clusters())
            }
        };
        format!("{}  ·  {sight}", place.as_deref().unwrap_or("In a wall, or outside"))
    }

    /// From the right.
    fn activity(&self, ui: &mut egui::Ui) {
        let (case, row) = (self.case.as_ref(), &self.sight.row);
        let is_slow = row.age().is_some_and(|age| age > WORTH_SAYING);
        let viewing = case.and_then(|case| case.viewing.progress());
        let visibility = viewing.into_iter().chain(row.progress().filter(|_| is_slow));
        let visibility = Vec::from_iter(visibility.filter(|progress| !progress.is_cancelled()));
        if !visibility.is_empty()
            && ui.add(egui::Button::new(RichText::new("Cancel").size(12.0)).small()).clicked()
        {
            visibility.iter().for_each(|progress| progress.cancel());
        }
        if let Some(share) = viewing.and_then(share_done) {
            ui.add(egui::ProgressBar::new(share).desired_width(90.0).desired_height(6.0).fill(theme::BRASS));
        }
        let doings = [
            (case.is_some_and(|case| case.reading.is_running()), "compiling"),
            (case.is_some_and(|case| case.checking.is_running()), "checking"),
            (self.showing.is_baking(), "lighting"),
            (!visibility.is_empty(), "working out visibility"),
        ];
        let doings = Vec::from_iter(doings.into_iter().filter_map(|(is_so, words)| is_so.then_some(words)));
        if !doings.is_empty() {
            ui.label(
                RichText::new(super::cards::sentence(&doings.join(", ")) + "…").small().color(theme::BRASS),
            );
        }
        if viewing.is_some() || row.is_running() {
            ui.ctx().request_repaint_after(WORTH_SAYING);
        }
    }
}

fn share_done(progress: &Progress) -> Option<f32> {
    (progress.total() > 0).then(|| progress.done() as f32 / progress.total() as f32)
}

/// The tier of each height in view, and whose reflection it has if that is not its own.
fn waters(in_sight: &[VisibleWater], quality: Option<Quality>) -> String {
    let mut lines = Vec::new();
    for water in in_sight {
        let units = |metres: f64| height(metres / METRES_PER_UNIT);
        let borrowed = water.plane.map(units).filter(|plane| *plane != units(water.height));
        let borrowed = borrowed.map(|plane| format!(" (mirrors z = {plane})")).unwrap_or_default();
        let line = format!("{} at z = {}{borrowed}", water.tier.name(), units(water.height));
        lines.extend((!lines.contains(&line)).then_some(line));
    }
    let more = if lines.len() > MOST_WATERS { ", …" } else { "" };
    let caveat = if quality == Some(Quality::Low) { " (never expensive at low quality)" } else { "" };
    lines.truncate(MOST_WATERS);
    if lines.is_empty() { String::new() } else { format!("Water: {}{more}{caveat}", lines.join(", ")) }
}
