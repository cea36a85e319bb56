//! The open layout's file: starting, opening, saving and recovering, with the questions that keep work from being lost.

mod chooser;
mod clerk;
pub mod disk;
mod questions;
mod recovery;

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use eframe::egui;
use tidewater_layout::{Planet, tide};
use tidewater_scene::Model;

pub use self::{
    chooser::{Chooser, Purpose},
    clerk::{Clerk, Report},
    questions::{answer, offer},
    recovery::{Copy, Work},
};
use self::{
    disk::{Origin, Saved},
    questions::Question,
};
use super::project::{Project, Staged};
use crate::{
    commands::paper::Export,
    preferences::{Home, Preferences},
};

/// The most seconds for which finished work is in no file at all.
const AUTOSAVE: f64 = 3.0;

/// Something that puts an end to the open layout.
pub enum Intent {
    /// With the side of its square, and the planet that gives its ground.
    New(f64, Planet),
    /// A file that is still to be chosen.
    Open,
    /// A file, or a built-in layout.
    Load(PathBuf),
    Recover(Copy),
    Quit,
}

/// What the rest of the window has to act on.
pub enum Arrival {
    Layout(Box<Staged>),
    Model(String, Arc<Model>),
}

pub struct Files {
    /// Whether the window may close.
    pub is_finished: bool,
    origin: Origin,
    home: Home,
    games: Vec<PathBuf>,
    pub asks_system: bool,
    context: egui::Context,
    clerk: Clerk,
    questions: VecDeque<Question>,
    /// The versions of the document that its file and the copy for recovery have.
    saved: Option<u64>,
    copied: Option<u64>,
    /// When the next copy is due, on the window's clock.
    due: Option<f64>,
    /// What waits for a save to end.
    waiting: Option<Intent>,
    is_saving: bool,
    is_opening: bool,
}

impl Files {
    pub fn new(
        origin: Origin,
        home: Home,
        games: Vec<PathBuf>,
        asks_system: bool,
        context: &egui::Context,
    ) -> Self {
        let (mut clerk, folder) = (Clerk::new(context.clone()), home.recovery.clone());
        clerk.send(move |_| {
            Copy::left_behind(&folder, Work::Layout).map_or(Report::Nothing, Report::LeftBehind)
        });
        Self {
            is_finished: false,
            context: context.clone(),
            questions: VecDeque::from_iter(Question::of_import(&origin)),
            saved: Some(0),
            copied: None,
            due: None,
            waiting: None,
            is_saving: false,
            is_opening: false,
            origin,
            home,
            games,
            asks_system,
            clerk,
        }
    }

    pub fn name(&self) -> &str {
        &self.origin.name
    }

    pub fn path(&self) -> Option<&PathBuf> {
        self.origin.file.as_ref().map(|(path, _)| path)
    }

    pub fn is_unsaved(&self, project: &Project) -> bool {
        self.saved != Some(project.document().version())
    }

    pub fn is_saving(&self) -> bool {
        self.is_saving
    }

    pub fn is_busy(&self) -> bool {
        self.clerk.is_busy()
    }

    /// Whether the window waits for an answer or for a layout.
    pub fn is_modal(&self) -> bool {
        self.is_opening || self.waiting.is_some() || !self.questions.is_empty()
    }

    /// Goes ahead, once any unsaved work has been asked about.
    pub fn intend(&mut self, intent: Intent, project: &Project) {
        if self.is_saving {
            self.waiting = Some(intent);
        } else if self.is_unsaved(project) {
            self.questions.retain(|question| !matches!(question, Question::Unsaved(_)));
            self.questions.push_front(Question::Unsaved(intent));
        } else {
            self.proceed(intent);
        }
    }

    /// Saves to the layout's own file, or else asks for one.
    pub fn save(&mut self, project: &mut Project) {
        match self.origin.file.clone() {
            Some((path, stamp)) => self.write(project, path, Some(stamp)),
            None => self.save_as(),
        }
    }

    pub fn save_as(&mut self) {
        self.choose(Purpose::Save);
    }

    pub fn choose_model(&mut self) {
        self.choose(Purpose::Model);
    }

    pub fn add_model(&mut self, path: PathBuf) {
        let games = self.games.clone();
        self.is_opening = true;
        self.clerk.send(move |_| match crate::model_file::read(&path, &games) {
            Ok((name, model)) => Report::Model(name, model),
            Err(error) => Report::Failed("The model cannot be used", error),
        });
    }

    /// A map has a window of its own.
    pub fn open_apart(&self, path: &Path, project: &mut Project) {
        super::open_beside(path, &self.games, &mut project.notices);
    }

    pub fn keep_picture(&mut self, picture: image::RgbImage) {
        let folder = self.home.pictures.clone();
        self.clerk.send(move |_| match disk::screenshot(&picture, &folder) {
            Ok(path) => Report::Notice(format!("Saved the picture as {}", path.display())),
            Err(error) => Report::Warning(format!("{error:#}")),
        });
    }

    pub fn keep_preferences(&mut self, preferences: Preferences) {
        let home = self.home.clone();
        let warning = |error| Report::Warning(format!("The settings cannot be kept: {error}"));
        self.clerk.send(move |_| {
            // A map viewer may have chosen a game since these were read.
            let game = Preferences::load(&home).ok().and_then(|stored| stored.game);
            Preferences { game, ..preferences }.store(&home).map_or_else(warning, |()| Report::Nothing)
        });
    }

    /// Looks whether another program has changed the file, as when the user comes back to the window.
    pub fn look_again(&mut self) {
        if let Some((path, stamp)) = self.origin.file.clone().filter(|_| !self.is_modal() && !self.is_saving)
        {
            let is_changed = move || disk::modified(&path) != stamp.modified && stamp.is_outdated(&path);
            self.clerk.send(move |_| if is_changed() { Report::Changed } else { Report::Nothing });
        }
    }

    /// Takes in what the clerk has done, and has a copy made of new work when that is due.
    pub fn attend(
        &mut self,
        project: &mut Project,
        preferences: &mut Preferences,
        now: f64,
    ) -> Option<Arrival> {
        while let Some(report) = self.clerk.take() {
            match report {
                Report::Nothing => {}
                Report::Opened(staged, origin, is_unsaved) => {
                    self.questions.extend(Question::of_import(&origin));
                    (self.origin, self.is_opening, self.due) = (origin, false, None);
                    (self.saved, self.copied) = ((!is_unsaved).then_some(0), is_unsaved.then_some(0));
                    self.path().into_iter().for_each(|path| preferences.remember(path));
                    return Some(Arrival::Layout(staged));
                }
                Report::Model(name, model) => {
                    self.is_opening = false;
                    return Some(Arrival::Model(name, model));
                }
                Report::Saved(saved, path, version) => {
                    self.finish_saving(saved, path, version, project, preferences)
                }
                Report::Changed => self.questions.push_back(Question::Changed),
                Report::LeftBehind(copy) => self.questions.push_back(Question::LeftBehind(copy)),
                Report::Notice(text) => project.notices.say(text),
                Report::Warning(text) => project.notices.warn(text),
                Report::Failed(heading, error) => {
                    let cause = crate::refused::explained(&error);
                    let first = tidewater_input::printable(cause.lines().next().unwrap_or_default());
                    crate::commands::output::say(format_args!("{heading}: {first}"));
                    (self.is_saving, self.is_opening, self.waiting) = (false, false, None);
                    self.questions.push_back(Question::Failure(heading, cause));
                }
            }
        }
        self.autosave(project, now);
        None
    }

    /// Has a copy made of any new work, without waiting until one is due.
    pub fn copy_now(&mut self, project: &Project) {
        self.due = Some(0.0);
        self.autosave(project, 0.0);
    }

    fn autosave(&mut self, project: &Project, now: f64) {
        let version = Some(project.document().version());
        if self.is_opening || self.is_finished {
            return;
        } else if self.saved == version {
            self.due = None;
            return self.copied.take().into_iter().for_each(|_| self.clerk.replace_copy(None));
        } else if self.copied == version {
            return;
        }
        let wait = *self.due.get_or_insert(now + AUTOSAVE) - now;
        if wait > 0.0 || project.document().is_open() {
            return self.context.request_repaint_after(Duration::from_secs_f64(wait.max(0.0) + 0.1));
        }
        (self.copied, self.due) = (version, None);
        let (mut layout, from, to) =
            (project.layout().clone(), self.origin.folder.clone(), self.home.recovery.clone());
        self.clerk.keep_copy(to.clone(), Work::Layout, self.origin.clone(), move |path| {
            layout.rehome(&from, &to);
            tide::save(&layout, path)
        });
    }

    fn stem(&self) -> String {
        Path::new(&self.origin.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn export(&mut self, export: Export, project: &Project, path: PathBuf) {
        let (layout, track, name) = (project.layout().clone(), project.track().clone(), self.stem());
        self.clerk.send(move |_| match export.write((&layout, &track), &name, &Default::default(), &path) {
            Ok((_, figures)) => Report::Notice(format!("Wrote {}{figures}", disk::name_of(&path))),
            Err(error) => Report::Failed("It has not been exported", error),
        });
    }

    pub fn choose(&mut self, purpose: Purpose) {
        let folder = self
            .path()
            .and_then(|path| path.parent())
            .map_or_else(|| std::env::current_dir().unwrap_or_default(), PathBuf::from);
        let name = match self.path() {
            _ if let Purpose::Export(export) = purpose => format!("{}.{}", self.stem(), export.extension()),
            _ if purpose != Purpose::Save => String::new(),
            Some(_) => self.origin.name.clone(),
            None => format!("{}.tide", self.origin.name),
        };
        self.questions.push_front(Question::File(Chooser::new(
            purpose,
            &folder,
            &name,
            self.asks_system,
            &self.context,
        )));
    }

    fn proceed(&mut self, intent: Intent) {
        let games = self.games.clone();
        match intent {
            Intent::Open => self.choose(Purpose::Open),
            Intent::New(size, planet) => self.open(move || disk::fresh(size, planet, &games), None),
            Intent::Load(path) => self.open(move || disk::open(&path, &games), None),
            Intent::Recover(copy) => {
                let (path, origin) = (copy.file.clone(), copy.origin.clone());
                self.open(move || Ok((disk::open(&path, &games)?.0, origin)), Some(copy));
            }
            Intent::Quit => {
                self.is_finished = true;
                self.clerk.replace_copy(None);
                self.context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
    }

    /// The old layout and its copy stay until the new one is ready.
    fn open(
        &mut self,
        read: impl FnOnce() -> anyhow::Result<(Staged, Origin)> + Send + 'static,
        recovered: Option<Copy>,
    ) {
        self.is_opening = true;
        self.clerk.send(move |copy| match read() {
            Ok((staged, origin)) => {
                std::mem::replace(copy, recovered).into_iter().for_each(Copy::discard);
                Report::Opened(Box::new(staged), origin, copy.is_some())
            }
            Err(error) => Report::Failed("It cannot be opened", error),
        });
    }

    fn write(&mut self, project: &mut Project, path: PathBuf, expected: Option<disk::Stamp>) {
        if std::mem::replace(&mut self.is_saving, true) {
            return project
                .notices
                .warn("The last save has not ended yet; save again in a moment".to_owned());
        }
        project.end_adjustment();
        project.capture();
        let (layout, version) = (project.layout().clone(), project.document().version());
        let (folder, games) = (self.origin.folder.clone(), self.games.clone());
        self.clerk.send(move |_| match disk::save(layout, &folder, &path, expected, &games) {
            Ok(saved) => Report::Saved(saved, path, version),
            Err(error) => Report::Failed("The layout has not been saved", error),
        });
    }

    fn finish_saving(
        &mut self,
        saved: Saved,
        path: PathBuf,
        version: u64,
        project: &mut Project,
        preferences: &mut Preferences,
    ) {
        self.is_saving = false;
        let Saved::Done(stamp, flaw) = saved else { return self.questions.push_front(Question::Conflict) };
        preferences.remember(&path);
        (self.origin.name, self.saved) = (disk::name_of(&path), Some(version));
        project.notices.say(format!("Saved {}", self.origin.name));
        self.origin.file = Some((path, stamp));
        match (flaw, self.waiting.take()) {
            (Some(flaw), _) => {
                self.questions.push_back(Question::Failure("Saved, but it will not open from there", flaw))
            }
            (None, Some(intent)) => self.intend(intent, project),
            (None, None) => {}
        }
    }
}
