//! The open map's file: reading it, checking it, and doing both again when it is saved.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, SystemTime},
};

use eframe::egui;
use tidewater_diagnosis::{Companions, Diagnosis, OpenMap};
use tidewater_game::Content;
use tidewater_input::{Remark, Source, find_file, has_extension};
use tidewater_vis::Progress;

use super::{job::Job, watch::Watch};
use crate::window::disk::{folder_of, name_of};

/// A save can stall, or hold its file locked. One that cannot be read is tried this often, with this pause between.
const TRIES: usize = 3;
const PAUSE: Duration = Duration::from_millis(200);

pub struct Case {
    pub path: PathBuf,
    /// The last good reading.
    pub opened: Option<Arc<OpenMap>>,
    /// None until the first checks are done.
    pub diagnosis: Option<Diagnosis>,
    /// Why the file as it now is has not been taken.
    pub trouble: Option<String>,
    pub games: Vec<PathBuf>,
    pub reading: Job<Result<OpenMap, String>>,
    pub checking: Job<(Companions, Diagnosis)>,
    /// The checks that need the PVS.
    pub viewing: Job<Diagnosis>,
    /// When the last reading began.
    since: SystemTime,
    watch: Watch,
}

impl Case {
    pub fn new(path: PathBuf, games: Vec<PathBuf>, context: &egui::Context) -> Self {
        let (since, watch) = (SystemTime::now(), Watch::new(context));
        let companions = ["log", "bsp"].map(|kind| beside(&path, kind).unwrap_or(path.with_extension(kind)));
        watch.follow(Vec::from_iter(companions.into_iter().chain([path.clone()])), since);
        let (opened, diagnosis, trouble, reading, checking, viewing) = Default::default();
        let mut case =
            Self { path, opened, diagnosis, trouble, games, reading, checking, viewing, since, watch };
        case.read_again(context);
        case
    }

    pub fn name(&self) -> String {
        name_of(&self.path)
    }

    pub fn is_busy(&self) -> bool {
        self.reading.is_running() || self.checking.is_running() || self.viewing.is_running()
    }

    pub fn read_again(&mut self, context: &egui::Context) {
        // A map that was opened with its end missing has no better reading to keep.
        let is_choosy = self.opened.as_ref().is_some_and(|opened| cut_short(opened).is_none());
        let (path, games) = (self.path.clone(), self.games.clone());
        self.since = SystemTime::now();
        self.reading = Job::start(context, move |progress| {
            if is_choosy { read_whole(&path, &games, progress) } else { read(&path, &games, progress) }
        });
    }

    /// Runs every check again, with the log and the compiled map as they now are.
    pub fn check_again(&mut self, context: &egui::Context) {
        let Some(opened) = self.opened.clone() else { return };
        self.viewing = Job::default();
        self.checking = Job::start(context, move |_| {
            let companions = Companions::find(&opened);
            let diagnosis = opened.diagnose(&companions);
            (companions, diagnosis)
        });
    }

    /// Takes in what is done. Gives a new reading, with the one that it replaces.
    pub fn attend(&mut self, context: &egui::Context) -> Option<(Arc<OpenMap>, Option<Arc<OpenMap>>)> {
        let changed = self.watch.take();
        if changed.iter().any(|path| !has_extension(path, "log") && !has_extension(path, "bsp")) {
            self.read_again(context);
        } else if !changed.is_empty() {
            self.check_again(context);
        }
        match self.reading.take().map(|read| read.map(Arc::new)) {
            Some(Ok(opened)) => {
                self.watch.follow(instances(&opened, &self.path), self.since);
                let old = self.opened.replace(opened.clone());
                self.trouble = None;
                self.check_again(context);
                return Some((opened, old));
            }
            Some(Err(why)) => {
                crate::commands::output::say(tidewater_input::printable(&why));
                self.trouble = Some(why);
            }
            None => {}
        }
        if let Some(((companions, diagnosis), opened)) = self.checking.take().zip(self.opened.clone()) {
            // buildcubemaps writes to the copy in the game's folder.
            let in_game = companions.compiled.iter().map(|compiled| compiled.source.name().into());
            self.watch.follow(in_game.collect(), self.since);
            self.viewing = Job::start(context, move |progress| opened.diagnose_views(&companions, progress));
            self.diagnosis = Some(diagnosis);
        }
        if let Some(later) = self.viewing.take() {
            self.diagnosis.get_or_insert_default().extend(later.faults);
        }
        None
    }
}

/// Reads and compiles a map, or says why that cannot be done.
pub fn read(path: &Path, games: &[PathBuf], progress: &Progress) -> Result<OpenMap, String> {
    let refusal = |why: &dyn std::fmt::Display| format!("cannot read {}: {why}", name_of(path));
    let source = Source::read(path).map_err(|error| refusal(&error))?;
    let content = Arc::new(Content::find(Some(path), games));
    let opened = OpenMap::open_unless_cancelled(source, Some(path), content, progress)
        .map_err(|error| refusal(&error))?;
    if opened.is_map() { Ok(opened) } else { Err(refusal(&"it has no `world` block, so it is not a map")) }
}

/// The same, for a file that may be half written.
fn read_whole(path: &Path, games: &[PathBuf], progress: &Progress) -> Result<OpenMap, String> {
    let attempt = || {
        let opened = read(path, games, progress)?;
        let Some(Remark { source, finding }) = cut_short(&opened) else { return Ok(opened) };
        let (name, line) = (name_of(source.name().as_ref()), finding.line.unwrap_or(1));
        Err(format!("cannot read {name}: {} (line {line})", finding.message))
    };
    (1..TRIES).fold(attempt(), |read, _| match read {
        Err(_) if !progress.is_cancelled() => {
            std::thread::sleep(PAUSE);
            attempt()
        }
        settled => settled,
    })
}

fn cut_short(opened: &OpenMap) -> Option<&Remark> {
    let is_it = |it: &&Remark| it.finding.code == "syntax" && it.finding.message.starts_with("the file ends");
    opened.map.remarks.iter().find(is_it)
}

/// The files that its instances came from, and where those that were not found would be.
fn instances(opened: &OpenMap, path: &Path) -> Vec<PathBuf> {
    let (map, folder) = (&opened.map, folder_of(path));
    let places = map.solids.iter().map(|it| &it.place).chain(map.entities.iter().map(|it| &it.place));
    let read = BTreeSet::from_iter(places.filter(|it| it.instance.is_some()).map(|it| it.source.name()));
    let named = map.of_class("func_instance").filter_map(|(_, entity)| entity.text("file"));
    let named = named.map(|file| folder.join(file.trim().replace('\\', "/")).with_extension("vmf"));
    read.into_iter().map(PathBuf::from).chain(named.take(tidewater_brush::MOST_INSTANCES)).collect()
}

/// The file of the same name and another kind, in any letter case.
pub fn beside(path: &Path, extension: &str) -> Option<PathBuf> {
    find_file(&folder_of(path), path.with_extension(extension).file_name()?.to_str()?)
}
