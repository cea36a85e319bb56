//! The workbench's files: starting, opening and saving, with the questions that keep work from being lost.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use eframe::egui;
use tidewater_cocos::BuiltIn;
use tidewater_layout::{MaterialEntry, tide};

use super::Workbench;
use crate::{
    materials::{self, Document, Dressing, Format, Opened, Worn},
    window::{
        disk::name_of,
        files::{Chooser, Copy, Purpose, answer, offer},
        look::panel,
    },
};

/// Something that puts an end to the open material.
pub enum Intent {
    /// A copy of a built-in effect, which is still to be named.
    New(&'static BuiltIn),
    /// A file that is still to be chosen.
    Open,
    /// A file, or a built-in effect.
    Load(PathBuf),
    Quit,
}

pub enum Question {
    Unsaved(Intent),
    /// With what is to be done once it is answered.
    File(Chooser, Option<Intent>),
    LeftBehind(Copy),
    /// A heading, and the cause.
    Failure(&'static str, String),
}

impl Workbench {
    pub(super) fn is_unsaved(&self) -> bool {
        self.has_work(&self.entry)
    }

    /// Whether a step has anything to save.
    pub(super) fn has_work(&self, step: &MaterialEntry) -> bool {
        *step != self.saved.0 && !self.is_only_tried()
    }

    /// The values of any but a Cocos file are only tried out here, so there is nothing of it to save.
    fn is_only_tried(&self) -> bool {
        let path = Path::new(&self.entry.file);
        matches!(Format::of_path(path), Some(Format::Ogre | Format::Vmt))
            || materials::valve::is_texture(path)
    }

    /// Goes ahead, once any unsaved work has been asked about.
    pub(super) fn intend(&mut self, intent: Intent, context: &egui::Context) {
        if self.is_unsaved() {
            self.question = Some(Question::Unsaved(intent));
        } else {
            self.proceed(intent, context);
        }
    }

    /// Saves to the open `.mtl`, unless there is none or it `asks` for another, and `then` goes ahead.
    pub(super) fn save(&mut self, asks: bool, then: Option<Intent>, context: &egui::Context) {
        let path = PathBuf::from(&self.entry.file);
        match Format::of_path(&path) {
            _ if self.is_only_tried() => {
                self.notices.warn(
                    "This file is saved in your own editor. A layout can keep values for it".to_owned(),
                );
            }
            Some(Format::Mtl) if !asks => self.write(&path, then, context),
            _ => {
                self.choose_file(Purpose::SaveMaterial, &name_of(&path.with_extension("mtl")), then, context)
            }
        }
    }

    pub(super) fn choose_file(
        &mut self,
        purpose: Purpose,
        name: &str,
        then: Option<Intent>,
        context: &egui::Context,
    ) {
        self.question = Some(Question::File(
            Chooser::new(purpose, &self.folder(), name, self.asks_system, context),
            then,
        ));
    }

    pub(super) fn ask(&mut self, context: &egui::Context) {
        match self.question.take() {
            None => {}
            Some(Question::Unsaved(intent)) => {
                let (text, answers) = (
                    format!("{} has values that are not saved.", self.name()),
                    ["Save it", "Discard it", "Cancel"],
                );
                match panel::modal(context, |ui| answer(ui, "Save your work?", &text, &answers)) {
                    None => self.question = Some(Question::Unsaved(intent)),
                    Some(0) => self.save(false, Some(intent), context),
                    Some(1) => self.proceed(intent, context),
                    Some(_) => {}
                }
            }
            Some(Question::File(mut chooser, then)) => {
                match (panel::modal(context, |ui| chooser.show(ui)), then) {
                    (None, then) => self.question = Some(Question::File(chooser, then)),
                    (Some(None), _) => {}
                    (Some(Some(path)), then) => self.answered(chooser.purpose, path, then, context),
                }
            }
            Some(Question::LeftBehind(copy)) => match panel::modal(context, |ui| offer(ui, &copy)) {
                None => self.question = Some(Question::LeftBehind(copy)),
                Some(0) => self.recover(copy),
                Some(1) => copy.discard(),
                Some(_) => {}
            },
            Some(Question::Failure(heading, cause)) => {
                let is_read = panel::modal(context, |ui| answer(ui, heading, &cause, &["Close"])).is_some();
                self.question = (!is_read).then_some(Question::Failure(heading, cause));
            }
        }
    }

    fn answered(&mut self, purpose: Purpose, path: PathBuf, then: Option<Intent>, context: &egui::Context) {
        match (purpose, then) {
            (Purpose::SaveMaterial, then) => self.write(&path, then, context),
            (Purpose::Model, _) => {
                self.stand.choose(path.to_string_lossy().into_owned(), &self.search.games, context)
            }
            (_, Some(Intent::New(effect))) => match tide::save_text(effect.text, &path) {
                Ok(()) => self.load(&path),
                Err(error) => {
                    self.question = Some(Question::Failure("The effect has not been made", error.to_string()))
                }
            },
            _ => self.load(&path),
        }
    }

    fn proceed(&mut self, intent: Intent, context: &egui::Context) {
        match intent {
            Intent::New(effect) => {
                self.choose_file(
                    Purpose::NewEffect,
                    &format!("my-{}.effect", effect.name),
                    Some(intent),
                    context,
                );
            }
            Intent::Open => self.choose_file(Purpose::Material, "", None, context),
            Intent::Load(path) => self.load(&path),
            Intent::Quit => {
                self.is_finished = true;
                context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    pub(super) fn load(&mut self, path: &Path) {
        self.entry = MaterialEntry::of(&path.to_string_lossy());
        (self.history, self.step, self.saved) = (vec![self.entry.clone()], 0, (self.entry.clone(), None));
    }

    fn write(&mut self, path: &Path, then: Option<Intent>, context: &egui::Context) {
        let opened = Opened::named(&self.entry.file, &self.search);
        if let Err(error) = self.written(&opened, path) {
            self.question = Some(Question::Failure("The material has not been saved", format!("{error:#}")));
            return;
        }
        self.notices.replace("file", format!("Saved {}", name_of(path)));
        self.rebase(&opened, path);
        then.into_iter().for_each(|intent| self.proceed(intent, context));
    }

    /// Makes every step one of the file that has just been saved. What a step had left to the `old` file, and the new
    /// one has changed, it now spells out.
    fn rebase(&mut self, old: &Opened, path: &Path) {
        let (saved, blank) = (self.entry.clone(), MaterialEntry::of(&path.to_string_lossy()));
        let old = Worn::new(old, &MaterialEntry::of(&saved.file), &self.search, Dressing::Patterned);
        let technique = old.document.as_ref().map(|it| it.techniques().1.to_string());
        for step in &mut self.history {
            let is_left = |name: &String| {
                let has = |entry: &MaterialEntry| entry.settings.iter().any(|(own, _)| own == name);
                has(&saved) && !has(step)
            };
            let left = old
                .controls
                .iter()
                .filter(|it| is_left(&it.name))
                .map(|it| (it.name.clone(), it.value.clone()));
            let settings = left.chain(step.settings.iter().cloned()).collect();
            *step = MaterialEntry {
                technique: step.technique.clone().or(technique.clone()),
                settings,
                ..blank.clone()
            };
        }
        self.history[self.step] = blank.clone();
        (self.entry, self.saved) = (blank.clone(), (blank, Some(std::time::Instant::now())));
    }

    /// The file is read afresh, so that what another program has saved in it meanwhile is kept. While its effect
    /// cannot be read, the last good reading serves.
    fn written(&self, opened: &Opened, path: &Path) -> Result<()> {
        let fresh = Worn::new(opened, &self.entry, &self.search, Dressing::Patterned);
        let document = fresh.document.or_else(|| self.worn()?.document.clone());
        let Some(Document::Cocos(document)) = document else { bail!("its effect cannot be read") };
        let files = document.save(path).map_err(|why| anyhow!(why))?;
        // The material comes last, so that it never names what is not there.
        files[1..].iter().try_for_each(|(path, text)| materials::write_new(path, text))?;
        tide::save_text(&files[0].1, path).with_context(|| format!("cannot save {}", path.display()))
    }
}
