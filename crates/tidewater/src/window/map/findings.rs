//! The panel of findings, and going to one.

use eframe::egui::{self, Align, Color32, Layout, RichText};
use tidewater_diagnosis::{Diagnosis, Fault, Summary};
use tidewater_input::{Severity, counted};
use tidewater_layout::tide::save_text;

use super::{
    MapViewer,
    cards::{self, Cards, sentence},
    case::Case,
    exhibit::Exhibit,
    focus::Focus,
    overlays::Overlay,
};
use crate::{
    commands::map::lacking,
    window::{
        disk::name_of,
        look::{IconButton, icons, panel, theme},
    },
};

const GOOD: Color32 = Color32::from_rgb(130, 215, 150);

impl MapViewer {
    pub(super) fn findings(&mut self, ui: &mut egui::Ui) {
        self.tabs(ui);
        let chosen = self.chosen.clone();
        let mut cards = Cards {
            chosen: chosen.as_ref(),
            reveals: std::mem::take(&mut self.reveals),
            quotes: self.exhibit().is_some(),
            clicked: None,
        };
        match (self.exhibit(), &self.case) {
            (Some(exhibit), case) => exhibit_heading(ui, exhibit, case.as_ref()),
            (None, Some(case)) => case_heading(ui, case),
            (None, None) => return,
        }
        self.tally(ui);
        ui.separator();
        let rows = egui::ScrollArea::vertical().id_salt(self.shows_exhibit).auto_shrink(false);
        rows.show(ui, |ui| {
            let faults = || self.diagnosis().into_iter().flat_map(|diagnosis| &diagnosis.faults);
            let is_note = |fault: &&Fault| fault.finding().severity == Severity::Note;
            cards.list(ui, faults().filter(|fault| !is_note(fault)));
            if let notes @ 1.. = faults().filter(is_note).count() {
                let heading = egui::CollapsingHeader::new(counted(notes, "note")).id_salt("notes");
                heading.default_open(true).show_unindented(ui, |ui| cards.list(ui, faults().filter(is_note)));
            }
            if self.exhibit().is_none() {
                self.about_the_picture(ui);
            }
        });
        cards.clicked.into_iter().for_each(|fault| self.go_to(fault));
    }

    /// The log or compiled map, if it is that whose findings are listed.
    fn exhibit(&self) -> Option<&Exhibit> {
        self.exhibit.as_ref().filter(|_| self.shows_exhibit || self.case.is_none())
    }

    /// The findings that are listed.
    pub(super) fn diagnosis(&self) -> Option<&Diagnosis> {
        match self.exhibit() {
            Some(exhibit) => Some(&exhibit.verdict.as_ref()?.as_ref().ok()?.diagnosis),
            None => self.case.as_ref()?.diagnosis.as_ref(),
        }
    }

    fn tabs(&mut self, ui: &mut egui::Ui) {
        let names = [self.case.as_ref().map(Case::name), self.exhibit.as_ref().map(|it| it.name.clone())];
        let [Some(map), Some(exhibit)] = names else {
            let name = RichText::new(String::from_iter(names.into_iter().flatten()));
            ui.add(egui::Label::new(name.size(16.0).color(Color32::WHITE)).truncate());
            return;
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let size = egui::vec2((ui.available_width() - 34.0) / 2.0, 26.0);
            for (is_exhibit, name) in [(false, map), (true, exhibit)] {
                let tab = egui::Button::new(name).selected(self.shows_exhibit == is_exhibit).truncate();
                if ui.add_sized(size, tab).clicked() {
                    self.shows_exhibit = is_exhibit;
                }
            }
            self.exhibit
                .take_if(|it| ui.add(IconButton::new(icons::CLOSE, &format!("Close {}", it.name))).clicked());
        });
    }

    /// How many root causes there are, and what can be done with them all.
    fn tally(&mut self, ui: &mut egui::Ui) {
        let Some(diagnosis) = self.diagnosis() else { return };
        let count = |severity| diagnosis.faults.iter().filter(|it| it.finding().severity == severity).count();
        let counts = [(Severity::Error, "error"), (Severity::Warning, "warning")]
            .map(|(it, noun)| (count(it), it, noun));
        let case = self.case.as_ref().filter(|_| self.exhibit().is_none());
        let leaks = case
            .and_then(|case| case.opened.as_ref()?.compiled.leak.as_ref())
            .is_some_and(|it| !it.path.is_empty());
        let (mut saves, is_unfinished) = (false, case.is_some() && !diagnosis.is_finished());
        let mut checks_again = false;
        ui.horizontal(|ui| {
            for (count, severity, noun) in counts.into_iter().filter(|it| it.0 > 0) {
                ui.label(RichText::new(counted(count, noun)).color(cards::colour(severity)));
            }
            if counts.iter().all(|it| it.0 == 0) && case.is_some_and(Case::is_busy) {
                panel::faint(ui, "Nothing so far");
            } else if counts.iter().all(|it| it.0 == 0) {
                let (_, place) = ui.allocate_space(egui::Vec2::splat(16.0));
                icons::TICK.paint(ui.painter(), place, GOOD);
                ui.label(RichText::new("Nothing is wrong").color(GOOD));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                let copy = IconButton::new(icons::COPY, "Copy the findings").tip("All of them, as text");
                if ui.add_enabled(!diagnosis.faults.is_empty(), copy).clicked() {
                    ui.copy_text(cards::as_text(diagnosis));
                }
                let save = IconButton::new(
                    icons::SAVE,
                    "Save the leak beside the map, for Hammer's Map > Load Pointfile",
                );
                saves = leaks && ui.add(save.worded("Save .lin", 52.0)).clicked();
                checks_again = is_unfinished && ui.add(IconButton::new(icons::TURN, "Check again")).clicked();
            });
        });
        self.case.iter_mut().filter(|_| checks_again).for_each(|case| case.check_again(ui.ctx()));
        if saves {
            self.save_leak();
        }
    }

    fn save_leak(&mut self) {
        let Some(Case { path, opened: Some(opened), .. }) = &self.case else { return };
        let (Some(leak), path) = (&opened.compiled.leak, path.with_extension("lin")) else { return };
        // A link that came with the map could lead anywhere.
        let saved = match path.is_symlink() {
            true => Err(std::io::Error::other("it is a link to another file")),
            false => save_text(&leak.lin(), &path),
        };
        match saved {
            Ok(()) => {
                self.notices.say(format!("Saved {}. In Hammer, choose Map > Load Pointfile", name_of(&path)))
            }
            Err(error) => self.notices.warn(format!("{} has not been saved: {error}", name_of(&path))),
        }
    }

    fn about_the_picture(&self, ui: &mut egui::Ui) {
        let Some(shown) = &self.showing.shown else { return };
        let content = &shown.opened.content;
        let content =
            (!content.roots().is_empty()).then(|| format!("materials are from {}", content.description()));
        let faults = self.viewport.iter().flat_map(|viewport| viewport.device().1.last().cloned());
        let mut lines = content.into_iter().chain(lacking(&shown.stage.lacks)).chain(faults).peekable();
        if lines.peek().is_none() {
            return;
        }
        egui::CollapsingHeader::new("About the picture").default_open(true).show_unindented(ui, |ui| {
            lines
                .for_each(|line| _ = ui.label(RichText::new(sentence(&line)).size(12.0).color(theme::FAINT)));
        });
    }

    /// Chooses a finding, and if it has a place, looks at that.
    fn go_to(&mut self, fault: Fault) {
        if let Some(opened) = self.case.as_ref().and_then(|case| case.opened.as_ref()) {
            self.focus = Focus::of(&fault.remark, &opened.map);
            // A compiled map's own viewpoints know nothing of walls.
            let own = fault.viewpoint.filter(|_| self.exhibit().is_none());
            let view = own.or_else(|| Some(opened.view_of(self.focus.as_ref()?.middle())));
            view.into_iter().for_each(|view| self.flyer.jump([view.eye, view.at]));
            self.sight.frozen.take_if(|_| view.is_some());
        }
        if !fault.path.is_empty() {
            self.overlays.set(Overlay::Leak, true);
        }
        // It is about two waters, and only one is lit up.
        if fault.finding().code.ends_with("share-pvs") {
            self.overlays.set(Overlay::Water, true);
        }
        self.chosen = Some(fault);
    }

    /// Goes to the next finding that has a place, or to the one before.
    pub(super) fn step(&mut self, is_back: bool) {
        let rows = self.diagnosis().map(Diagnosis::rows).unwrap_or_default();
        let mut placed =
            Vec::from_iter(rows.iter().map(|row| row.fault).filter(|it| it.finding().position.is_some()));
        if is_back {
            placed.reverse();
        }
        let now = placed
            .iter()
            .position(|it| self.chosen.as_ref().is_some_and(|chosen| cards::is_same(it, chosen)));
        if let Some(&next) = now.and_then(|now| placed.get(now + 1)).or(placed.first()) {
            self.go_to(next.clone());
            self.reveals = true;
        }
    }
}

fn case_heading(ui: &mut egui::Ui, case: &Case) {
    if let Some(opened) = &case.opened {
        let Summary { solids, clusters, portals, water_volumes, .. } = opened.summary();
        let brushes = format!("{solids} brush{}", if solids == 1 { "" } else { "es" });
        let state = match (opened.is_sealed(), &opened.compiled.leak) {
            (true, _) => format!("Sealed, {}, {}", counted(clusters, "cluster"), counted(portals, "portal")),
            (_, Some(_)) => "Leaks".to_owned(),
            (_, None) => "Not compiled".to_owned(),
        };
        let water =
            if water_volumes == 0 { "no water".to_owned() } else { counted(water_volumes, "water volume") };
        figures(ui, &[state, brushes, water]);
    }
    if let Some(why) = &case.trouble {
        let kept = if case.opened.is_some() { ". The last good save is still shown." } else { "" };
        alarm(ui, &format!("{why}{kept}"));
    }
}

fn exhibit_heading(ui: &mut egui::Ui, exhibit: &Exhibit, case: Option<&Case>) {
    match &exhibit.verdict {
        None => _ = panel::faint(ui, "Reading it…"),
        Some(Err(why)) => alarm(ui, why),
        Some(Ok(verdict)) => {
            figures(ui, &verdict.summary);
            let is_of =
                |case: &Case, map| case.path.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(map));
            if case.zip(verdict.map.as_ref()).is_some_and(|(case, map)| !is_of(case, map)) {
                ui.label(
                    RichText::new("It is of another map, so its positions may mean nothing here.")
                        .color(theme::BRASS),
                );
            }
        }
    }
}

fn figures(ui: &mut egui::Ui, figures: &[String]) {
    if !figures.is_empty() {
        ui.label(RichText::new(sentence(&figures.join(", "))).size(12.0).color(theme::FAINT));
    }
}

fn alarm(ui: &mut egui::Ui, text: &str) {
    egui::Frame::new().fill(theme::RED).corner_radius(5).inner_margin(7).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(sentence(text));
    });
}
