//! Findings as cards, each a root cause with its consequences under it; and the same as text.

use eframe::egui::{self, Color32, RichText, Sense, UiBuilder};
use tidewater_diagnosis::{Diagnosis, Fault, Row};
use tidewater_input::{Remark, Severity, printable};

use super::spaced;
use crate::window::{
    disk::name_of,
    look::{panel, theme},
    material::problems::worded,
};

/// The most cards of each list, and the most consequences on a card.
const MOST_CARDS: usize = 150;
const MOST_CONSEQUENCES: usize = 12;
const CARD: Color32 = Color32::from_rgb(31, 44, 40);

/// Whether two are the same finding, though the list has been made again.
pub fn is_same(one: &Fault, other: &Fault) -> bool {
    one.finding() == other.finding()
}

pub fn colour(severity: Severity) -> Color32 {
    match severity {
        Severity::Error => Color32::from_rgb(255, 110, 95),
        Severity::Warning => theme::AMBER,
        Severity::Note => theme::FAINT,
    }
}

/// The list's state.
pub struct Cards<'a> {
    pub chosen: Option<&'a Fault>,
    /// Whether the chosen one is to be scrolled into sight.
    pub reveals: bool,
    /// Whether the chosen one shows its line, which in a log says something.
    pub quotes: bool,
    pub clicked: Option<Fault>,
}

impl Cards<'_> {
    pub fn list<'f>(&mut self, ui: &mut egui::Ui, mut faults: impl Iterator<Item = &'f Fault>) {
        for fault in faults.by_ref().take(MOST_CARDS) {
            let card = egui::Frame::new().fill(CARD).corner_radius(6).inner_margin(3).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                self.entry(ui, fault, 0);
            });
            let rect = card.response.rect;
            let stripe = rect.with_max_x(rect.left() + 3.0).shrink2(egui::vec2(0.0, 5.0));
            ui.painter().rect_filled(stripe, 2, colour(fault.finding().severity));
            ui.add_space(2.0);
        }
        if let more @ 1.. = faults.count() {
            panel::faint(ui, format!("{more} more, which Copy includes"));
        }
    }

    fn entry(&mut self, ui: &mut egui::Ui, fault: &Fault, depth: usize) {
        let is_chosen = self.chosen.is_some_and(|chosen| is_same(chosen, fault));
        let backdrop = ui.painter().add(egui::Shape::Noop);
        let margin = egui::Margin { left: 8 + 12 * depth.min(4) as i8, right: 6, top: 5, bottom: 6 };
        let entry = ui.scope_builder(UiBuilder::new().sense(Sense::CLICK), |ui| {
            egui::Frame::new().inner_margin(margin).show(ui, |ui| {
                words(ui, fault, depth > 0, is_chosen);
                if is_chosen && self.quotes {
                    quote(ui, &fault.remark);
                }
            });
        });
        let (response, finding) = (entry.response, fault.finding());
        let name = || format!("Go to {}", finding.code);
        response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_chosen, name()));
        if is_chosen || response.hovered() {
            let edge = if is_chosen { theme::BRASS } else { Color32::TRANSPARENT };
            let plate = egui::epaint::RectShape::new(
                response.rect,
                4,
                theme::RAISED,
                (1.0, edge),
                egui::StrokeKind::Inside,
            );
            ui.painter().set(backdrop, plate);
        }
        if is_chosen && self.reveals {
            response.scroll_to_me(None);
        }
        response.context_menu(|ui| {
            if let Some(position) = finding.position.filter(|_| ui.button("Copy its position").clicked()) {
                ui.copy_text(spaced(position.into()));
            }
            if ui.button("Copy it as text").clicked() {
                ui.copy_text(as_text(&Diagnosis::new([fault.clone()])));
            }
        });
        if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            self.clicked = Some(fault.clone());
        }
        fault.consequences.iter().take(MOST_CONSEQUENCES).for_each(|it| self.entry(ui, it, depth + 1));
        if let Some(more @ 1..) = fault.consequences.len().checked_sub(MOST_CONSEQUENCES) {
            egui::Frame::new()
                .inner_margin(margin)
                .show(ui, |ui| panel::faint(ui, format!("and {more} more")));
        }
    }
}

/// A note needs no fix, and a consequence goes with its cause, so those are in full only while they are chosen.
fn words(ui: &mut egui::Ui, fault: &Fault, follows: bool, is_chosen: bool) {
    let finding = fault.finding();
    ui.set_width(ui.available_width());
    ui.spacing_mut().item_spacing.y = 3.0;
    let small = |text: String| RichText::new(text).size(11.5).color(theme::FAINT);
    let kind = match finding.severity {
        _ if follows => "follows from it",
        Severity::Error if !fault.is_root_cause => "not a root cause",
        severity => severity.name(),
    };
    let is_minor = follows || finding.severity == Severity::Note;
    let (is_brief, title) = (is_minor && !is_chosen, panel::title(finding.code));
    let title = title.replace(" pvs", " PVS").replace(" lod ", " LOD ");
    let title = RichText::new(title).size(if is_minor { 12.5 } else { 14.0 });
    let ink = if finding.severity == Severity::Note { theme::TEXT } else { colour(finding.severity) };
    egui::Sides::new().height(14.0).shrink_left().truncate().show(
        ui,
        |ui| ui.label(title.color(ink)),
        |ui| ui.label(small(kind.to_owned())),
    );
    let message = RichText::new(sentence(&finding.message)).size(if is_minor { 12.0 } else { 13.0 });
    ui.label(if is_brief { message.color(theme::FAINT) } else { message });
    if let Some(fix) = finding.fix.as_ref().filter(|_| !is_brief) {
        ui.label(
            RichText::new(format!("Fix: {}", worded(&for_the_window(fix))))
                .size(12.5)
                .color(Color32::from_rgb(160, 214, 170)),
        );
    }
    if !is_brief || finding.position.is_some() {
        let position = finding.position.map(|at| format!("  ·  at {}", spaced(at.into())));
        ui.label(small(
            place(&fault.remark, name_of(fault.remark.source.name().as_ref()))
                + &position.unwrap_or_default(),
        ));
    }
}

/// A fix with the window's controls in place of the command line's.
fn for_the_window(fix: &str) -> String {
    let controls = [
        ("with `--game`", "under Game"),
        ("name it with `--bsp`", "drop it on this window"),
        ("convert the map to a .lin file", "click Save .lin"),
    ];
    controls.into_iter().fold(fix.to_owned(), |fix, (flag, control)| fix.replace(flag, control))
}

fn quote(ui: &mut egui::Ui, Remark { source, finding }: &Remark) {
    let Some((before, after)) = finding.span.as_ref().and_then(|it| source.text().split_at_checked(it.start))
    else {
        return;
    };
    let start = before.rsplit('\n').next().filter(|start| start.len() < 80).unwrap_or("…");
    let line = start.chars().chain(after.chars().take_while(|it| !"\r\n".contains(*it)).take(200));
    egui::Frame::new().fill(theme::DIAL).corner_radius(4).inner_margin(5).show(ui, |ui| {
        ui.label(
            RichText::new(printable(&String::from_iter(line).replace('\t', " "))).monospace().size(11.0),
        );
    });
}

/// A message as it is written in a window. One that starts with a class's name keeps that as it is.
pub fn sentence(message: &str) -> String {
    let (text, first) = (worded(message), message.split(' ').next().unwrap_or_default());
    let is_word = first.chars().all(|letter| letter.is_ascii_alphabetic()) && first != "light";
    if is_word { panel::sentence(&text) } else { text }
}

fn place(remark: &Remark, file: String) -> String {
    file + &remark.finding.line.map(|line| format!(":{line}")).unwrap_or_default()
}

/// Every finding, with its consequences indented under it.
pub fn as_text(diagnosis: &Diagnosis) -> String {
    let lines = diagnosis.rows().into_iter().flat_map(|Row { fault, depth, .. }| {
        let (finding, file) = (fault.finding(), fault.remark.source.name().to_owned());
        let position = finding.position.map(|at| format!(", at {}", spaced(at.into()))).unwrap_or_default();
        let lines = [
            Some(format!("{}[{}]: {}", finding.severity.name(), finding.code, finding.message)),
            Some(format!("  {}{position}", place(&fault.remark, file))),
            finding.fix.as_ref().map(|fix| format!("  fix: {fix}")),
        ];
        lines.into_iter().flatten().map(move |line| "    ".repeat(depth) + &printable(&line))
    });
    Vec::from_iter(lines).join("\n")
}
