//! What the window asks about files, one question at a time.

use eframe::egui::{self, Button, Key};
use tidewater_input::counted;

use super::{
    Files, Intent,
    chooser::{Chooser, Purpose},
    disk,
    recovery::Copy,
};
use crate::window::{look::panel, map, project::Project};

pub enum Question {
    Unsaved(Intent),
    File(Chooser),
    /// Another program has changed the file, as a save has found.
    Conflict,
    /// The same, as the window has found by itself.
    Changed,
    LeftBehind(Copy),
    /// A heading, and the cause.
    Failure(&'static str, String),
    /// What an import has to say.
    Imported(String),
}

impl Question {
    pub fn of_import(origin: &super::Origin) -> Option<Self> {
        (!origin.import_notes.is_empty()).then(|| Self::Imported(origin.import_notes.join("\n")))
    }
}

impl Files {
    pub fn ask(&mut self, context: &egui::Context, project: &mut Project) {
        if !self.is_modal() {
            return;
        }
        panel::modal(context, |ui| match self.questions.pop_front() {
            Some(question) => {
                self.put(ui, question, project).into_iter().for_each(|it| self.questions.push_front(it))
            }
            None => _ = ui.heading(if self.is_opening { "Opening…" } else { "Saving…" }),
        });
    }

    /// Shows a question, and gives it back unless it has been answered.
    fn put(&mut self, ui: &mut egui::Ui, question: Question, project: &mut Project) -> Option<Question> {
        let name = self.origin.name.clone();
        match question {
            Question::Unsaved(intent) => {
                match answer(
                    ui,
                    "Save your work?",
                    &format!("{name} has changes that are not saved."),
                    &["Save it", "Discard it", "Cancel"],
                ) {
                    None => return Some(Question::Unsaved(intent)),
                    Some(0) => {
                        self.waiting = Some(intent);
                        self.save(project);
                    }
                    Some(1) => self.proceed(intent),
                    Some(_) => {}
                }
            }
            Question::File(mut chooser) => match (chooser.show(ui), chooser.purpose) {
                (None, _) => return Some(Question::File(chooser)),
                (Some(None), _) => self.waiting = None,
                (Some(Some(path)), Purpose::Open) if map::takes(&path) => self.open_apart(&path, project),
                (Some(Some(path)), Purpose::Open) => self.proceed(Intent::Load(path)),
                (Some(Some(path)), Purpose::Save) => self.write(project, path, None),
                (Some(Some(path)), Purpose::Export(export)) => self.export(export, project, path),
                (Some(Some(path)), _) => self.add_model(path),
            },
            Question::Conflict => {
                let text = format!(
                    "Another program has changed {name} since you opened it. Nothing has been saved yet, and opening theirs loses your changes."
                );
                match (
                    answer(
                        ui,
                        "The file has changed",
                        &text,
                        &["Save under another name", "Overwrite it", "Open theirs", "Cancel"],
                    ),
                    self.path().cloned(),
                ) {
                    (None, _) => return Some(question),
                    (Some(0), _) => self.save_as(),
                    (Some(1), Some(path)) => self.write(project, path, None),
                    (Some(2), Some(path)) => {
                        self.waiting = None;
                        self.proceed(Intent::Load(path));
                    }
                    _ => self.waiting = None,
                }
            }
            Question::Changed => {
                let loss = if self.is_unsaved(project) {
                    " Opening it again loses the changes that you have made here."
                } else {
                    ""
                };
                let text = format!("Another program has changed {name}.{loss}");
                match (
                    answer(ui, "The file has changed", &text, &["Open it again", "Keep what is here"]),
                    &mut self.origin.file,
                ) {
                    (None, _) => return Some(question),
                    (Some(0), Some((path, _))) => {
                        let intent = Intent::Load(path.clone());
                        self.proceed(intent);
                    }
                    // A save will still find that its contents differ.
                    (_, Some((path, stamp))) => (stamp.modified, self.saved) = (disk::modified(path), None),
                    _ => {}
                }
            }
            Question::LeftBehind(copy) => match offer(ui, &copy) {
                None => return Some(Question::LeftBehind(copy)),
                Some(0) => self.intend(Intent::Recover(copy), project),
                Some(1) => copy.discard(),
                Some(_) => {}
            },
            Question::Imported(ref notes) => {
                return answer(ui, "Imported from XTrackCAD", notes, &["Close"])
                    .is_none()
                    .then_some(question);
            }
            Question::Failure(heading, ref cause) => {
                return answer(ui, heading, cause, &["Close"]).is_none().then_some(question);
            }
        }
        None
    }
}

/// Asks about a copy that was left behind. The answers are to recover it, to discard it and to leave it.
pub fn offer(ui: &mut egui::Ui, copy: &Copy) -> Option<usize> {
    let age = match copy.age().as_secs() as usize / 60 {
        0 => "less than a minute".to_owned(),
        minutes @ ..120 => counted(minutes, "minute"),
        minutes @ ..2880 => counted(minutes / 60, "hour"),
        minutes => counted(minutes / 1440, "day"),
    };
    let text = format!("Tidewater ended before {} was saved. It kept a copy, {age} ago.", copy.origin.name);
    answer(ui, "Recover your work?", &text, &["Recover it", "Discard it", "Ask next time"])
}

/// Gives the place of the answer that is chosen. Esc chooses the last.
pub fn answer(ui: &mut egui::Ui, heading: &str, text: &str, answers: &[&str]) -> Option<usize> {
    ui.heading(heading);
    egui::ScrollArea::vertical().max_height(200.0).show(ui, |ui| ui.label(text));
    let row = ui.horizontal(|ui| {
        let button = |(index, words): (usize, &&str)| {
            let button = Button::new(*words).min_size(egui::vec2(80.0, 28.0));
            ui.add(if index == 0 { button.fill(ui.visuals().selection.bg_fill) } else { button })
                .clicked()
                .then_some(index)
        };
        answers.iter().enumerate().filter_map(button).max()
    });
    row.inner.or(ui.input(|input| input.key_pressed(Key::Escape)).then_some(answers.len() - 1))
}
