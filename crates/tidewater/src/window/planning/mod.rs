//! What is doubtful in the layout: its count along the foot of the window, its list, and its marks on the track.

mod standards;

use eframe::egui::{self, Align2, Button, Rect, RichText, Vec2};
use glam::DVec3;
use tidewater_input::{Finding, Severity, counted, printable};
use tidewater_layout::Plan;

use super::{
    Editor,
    command::Command,
    look::{IconButton, Overlay, choice, icons, panel, theme},
    project::Project,
};
use crate::commands::paper::Export;

/// The most findings that are listed and marked.
const MOST_SHOWN: usize = 200;
/// Of the panel, and of a marker, in points.
const WIDTH: f32 = 330.0;
const MARKER: f32 = 20.0;
/// The most points of one stretch of track that are drawn.
const MOST_POINTS: usize = 200;

/// The pages of the panel.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Findings,
    Standards,
}

/// Every finding, with the track that it concerns. Advice is the adviser's, which is fresher than the foreman's.
fn findings(project: &Project) -> impl Iterator<Item = (&Finding, &[Vec<DVec3>])> {
    let advice = project.adviser.advice.iter().map(|advice| (&advice.problem.finding, &advice.stretches[..]));
    let others = project
        .findings
        .iter()
        .filter(|it| it.severity != Severity::Note && !Plan::ADVICE.contains(&it.code));
    others.map(|finding| (finding, &[][..])).chain(advice)
}

fn plain(text: &str) -> String {
    printable(text).replace('`', "\"")
}

impl Editor {
    /// The count, which opens the panel. It is laid out from the right.
    pub(super) fn count_findings(&mut self, ui: &mut egui::Ui) {
        let (words, icon, colour) = match findings(&self.project).count() {
            0 => ("Plan checked".to_owned(), icons::TICK, theme::FAINT),
            count => (counted(count, "warning"), icons::WARNING, theme::AMBER),
        };
        let button =
            Button::new(RichText::new(words).small().color(colour)).small().frame_when_inactive(false);
        if ui.add(button).on_hover_text("Advice on the plan, its scale and its limits").clicked() {
            self.planning = self.planning.is_none().then_some(Page::Findings);
        }
        let (_, place) = ui.allocate_space(Vec2::splat(14.0));
        icon.paint(ui.painter(), place, colour);
    }

    /// The part of some room that the panel leaves for notices: beside it, or under it in a narrow window.
    pub(super) fn clear_of_planning(&self, context: &egui::Context, room: egui::Rect) -> egui::Rect {
        let panel = context.memory(|memory| memory.area_rect(egui::Id::unique("planning")));
        match panel.filter(|_| self.planning.is_some()) {
            Some(panel) if panel.left() - room.left() > 0.75 * WIDTH => room.with_max_x(panel.left()),
            Some(panel) => room.with_min_y(panel.bottom()),
            None => room,
        }
    }

    /// The marks, while building or while the panel is open, and the panel, which stays open as the user works.
    pub(super) fn show_planning(&mut self, context: &egui::Context, overlay: &Overlay) -> Option<Command> {
        if self.rig.flight().is_none() && (self.planning.is_some() || !self.project.is_driving()) {
            mark(overlay, &self.project, self.pointer.at.filter(|_| !self.pointer.is_held));
        }
        let (mut page, mut command, mut is_closed) = (self.planning?, None, false);
        // Beside the compass, and clear of the desk.
        let corner = overlay.rect.right_top() + egui::vec2(-56.0, 8.0);
        let area = egui::Area::new(egui::Id::unique("planning")).pivot(Align2::RIGHT_TOP).fixed_pos(corner);
        area.show(context, |ui| {
            theme::card(9).show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.horizontal(|ui| {
                    ui.allocate_ui(egui::vec2(WIDTH - 36.0, 24.0), |ui| {
                        ui.set_min_width(WIDTH - 36.0);
                        choice(
                            ui,
                            &mut page,
                            &[(Page::Findings, "Advice"), (Page::Standards, "Scale and limits")],
                        );
                    });
                    is_closed = ui.add(IconButton::new(icons::CLOSE, "Close the advice")).clicked();
                });
                ui.separator();
                let height = (overlay.rect.height() - 270.0).clamp(90.0, 340.0);
                egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
                    match page {
                        Page::Findings => {
                            list(ui, &self.project).into_iter().for_each(|at| self.rig.look_at(at))
                        }
                        Page::Standards => standards::show(ui, &mut self.project),
                    }
                });
                ui.separator();
                ui.horizontal(|ui| command = exports(ui));
            });
        });
        self.planning = (!is_closed).then_some(page);
        command
    }
}

/// The buttons that write the layout out for paper.
pub fn exports(ui: &mut egui::Ui) -> Option<Command> {
    let exports = [(Export::Plan, "Export the plan…"), (Export::Parts, "Export the parts list…")];
    let clicked = exports.map(|(export, name)| ui.button(name).clicked().then_some(Command::Export(export)));
    clicked.into_iter().flatten().next()
}

/// Gives the place of the finding that is clicked.
fn list(ui: &mut egui::Ui, project: &Project) -> Option<DVec3> {
    let (mut chosen, count) = (None, findings(project).count());
    for (finding, _) in findings(project).take(MOST_SHOWN) {
        let heading = RichText::new(panel::title(finding.code)).color(theme::AMBER);
        let button =
            Button::new((heading, egui::Atom::grow())).min_size(egui::vec2(ui.available_width(), 0.0));
        let tip = if finding.position.is_some() { "Click to go there" } else { "It has no one place" };
        if ui.add(button).on_hover_text(tip).clicked() {
            chosen = finding.position.map(DVec3::from);
        }
        ui.label(RichText::new(plain(&finding.message)).size(12.5));
        finding
            .fix
            .iter()
            .for_each(|fix| _ = ui.label(RichText::new(plain(fix)).small().color(theme::FAINT)));
        ui.add_space(3.0);
    }
    match count.checked_sub(MOST_SHOWN) {
        _ if count == 0 => {
            _ = panel::faint(ui, "Nothing is amiss in the curves, the grades, the clearances or the joints.")
        }
        Some(more @ 1..) => _ = panel::faint(ui, format!("And {more} more")),
        _ => {}
    }
    chosen
}

/// Lines the track at fault, stands a sign over each finding, and tells of the one under the pointer.
fn mark(overlay: &Overlay, project: &Project, pointer: Option<egui::Pos2>) {
    let shown = || findings(project).take(MOST_SHOWN);
    for stretch in shown().flat_map(|(_, stretches)| stretches).take(4 * MOST_SHOWN) {
        let points = stretch.iter().step_by(stretch.len().div_ceil(MOST_POINTS).max(1)).chain(stretch.last());
        overlay.line(points.copied(), 3.0, theme::AMBER.gamma_multiply(0.8));
    }
    let mut pointed = None;
    for (finding, foot) in shown().filter_map(|(it, _)| Some((it, overlay.place(it.position?.into())?))) {
        let sign = Rect::from_center_size(foot - Vec2::Y * MARKER, Vec2::splat(MARKER));
        overlay.painter.line_segment([foot, sign.center()], (1.5, theme::AMBER));
        overlay.painter.rect_filled(sign, 5, theme::AMBER);
        icons::WARNING.paint(&overlay.painter, sign.shrink(2.0), theme::DIAL);
        pointed = pointer.filter(|at| sign.contains(*at)).map(|_| (finding, sign)).or(pointed);
    }
    if let Some((finding, sign)) = pointed {
        overlay.label(sign.center() - Vec2::Y * MARKER, MARKER / 2.0, plain(&finding.message), theme::PANEL);
    }
}
