//! What is wrong with a material, at the user's own lines.

use eframe::egui::{self, RichText};
use tidewater_input::{Remark, Severity, printable};

use crate::{
    materials::Worn,
    window::{disk::name_of, look::theme},
};

/// The most that are listed.
const MOST: usize = 20;

/// Whether there is anything to [`list`].
pub fn has_any(worn: &Worn, more: &[String]) -> bool {
    !more.is_empty()
        || !worn.refusals.is_empty()
        || worn.remarks.iter().any(|it| it.finding.severity != Severity::Note)
}

/// A message without the marks that a terminal needs round names.
pub fn worded(message: &str) -> String {
    let mut is_open = false;
    let quote = |letter| match letter {
        '`' => {
            is_open = !is_open;
            if is_open { '“' } else { '”' }
        }
        other => other,
    };
    printable(message).chars().map(quote).collect()
}

/// Whether what is drawn is not what the file or the user asks for.
pub fn is_grave(worn: &Worn, more: &[String]) -> bool {
    !more.is_empty()
        || !worn.refusals.is_empty()
        || worn.remarks.iter().any(|it| it.finding.severity == Severity::Error)
}

/// `more` is what the device has to say.
pub fn list(ui: &mut egui::Ui, worn: &Worn, more: &[String]) {
    if worn.is_outdated {
        ui.label(
            RichText::new("It no longer compiles. The last good version is still drawn.").color(theme::AMBER),
        );
    }
    for line in worn.refusals.iter().chain(more) {
        ui.label(RichText::new(worded(line)).color(theme::AMBER));
    }
    let remarks = Vec::from_iter(worn.remarks.iter().filter(|it| it.finding.severity != Severity::Note));
    remarks.iter().take(MOST).for_each(|it| remark(ui, it));
    if remarks.len() > MOST {
        ui.label(format!("{} more; `tidewater check` lists them all", remarks.len() - MOST));
    }
}

fn remark(ui: &mut egui::Ui, Remark { source, finding }: &Remark) {
    let colour = if finding.severity == Severity::Error { theme::FAULT } else { theme::AMBER };
    let place =
        name_of(source.name().as_ref()) + &finding.line.map_or(String::new(), |line| format!(":{line}"));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.label(RichText::new(place).color(colour).strong());
        ui.add(egui::Label::new(worded(&finding.message)).selectable(true));
    });
    if let Some(line) = finding.line.and_then(|line| source.text().lines().nth(line - 1)) {
        let code = printable(&String::from_iter(line.trim().replace('\t', " ").chars().take(200)));
        egui::Frame::new().fill(theme::DIAL).corner_radius(4).inner_margin(5).show(ui, |ui| {
            ui.add(egui::Label::new(RichText::new(code).monospace()).truncate());
        });
    }
    finding.fix.iter().for_each(|fix| _ = ui.label(RichText::new(worded(fix)).color(theme::FAINT)));
}
