//! What a compile left, looked at by itself: a log, a compiled map or a portal file.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use eframe::egui;
use tidewater_compiled::log;
use tidewater_diagnosis::{CompiledMap, Diagnosis, Fault};
use tidewater_game::Content;
use tidewater_input::{MAX_TEXT_BYTES, Source, counted, has_extension};
use tidewater_vis::Portals;

use super::{job::Job, watch::Watch};
use crate::window::disk::name_of;

const PASTED: &str = "Pasted log";

pub struct Exhibit {
    pub name: String,
    /// None until it has been read.
    pub verdict: Option<Result<Verdict, String>>,
    pub judging: Job<Result<Verdict, String>>,
    /// Its path, with the game's folders. Pasted text has none.
    file: Option<(PathBuf, Vec<PathBuf>, Watch)>,
}

pub struct Verdict {
    /// Its figures.
    pub summary: Vec<String>,
    /// The name of the map that a log is of, if it says.
    pub map: Option<String>,
    pub diagnosis: Diagnosis,
}

impl Exhibit {
    pub fn pasted(text: String, context: &egui::Context) -> Self {
        let judging = Job::start(context, move |_| {
            let is_within_limit = text.len() as u64 <= MAX_TEXT_BYTES;
            let verdict = is_within_limit.then(|| of_log(Source::new(PASTED, text)));
            verdict.ok_or_else(|| {
                format!("the text is longer than {} MiB, which is the limit", MAX_TEXT_BYTES >> 20)
            })
        });
        Self { name: PASTED.to_owned(), verdict: None, judging, file: None }
    }

    pub fn of_file(path: PathBuf, games: Vec<PathBuf>, context: &egui::Context) -> Self {
        let (name, watch) = (name_of(&path), Watch::new(context));
        watch.follow(vec![path.clone()], SystemTime::now());
        let mut exhibit =
            Self { name, verdict: None, judging: Job::default(), file: Some((path, games, watch)) };
        exhibit.judge_again(context);
        exhibit
    }

    pub fn attend(&mut self, context: &egui::Context) {
        if self.file.as_ref().is_some_and(|(.., watch)| !watch.take().is_empty()) {
            self.judge_again(context);
        }
        self.verdict = self.judging.take().or(self.verdict.take());
    }

    fn judge_again(&mut self, context: &egui::Context) {
        if let Some((path, games, _)) = &self.file {
            let (path, games) = (path.clone(), games.clone());
            self.judging = Job::start(context, move |_| judge(&path, &games));
        }
    }
}

/// A `.bsp` or a `.prt`; anything else is taken for a log.
pub fn judge(path: &Path, games: &[PathBuf]) -> Result<Verdict, String> {
    let refusal = |why: &dyn std::fmt::Display| format!("cannot read {}: {why}", name_of(path));
    if has_extension(path, "bsp") {
        let compiled = CompiledMap::open(path).map_err(|error| refusal(&error))?;
        let bsp = &compiled.bsp;
        let figures =
            [(bsp.clusters, "cluster"), (bsp.waters.len(), "water volume"), (bsp.cubemaps.len(), "cubemap")];
        let summary = figures.map(|(count, noun)| counted(count, noun)).into();
        return Ok(Verdict {
            summary,
            map: None,
            diagnosis: compiled.diagnose(&Content::find(Some(path), games)),
        });
    }
    let verdict = if has_extension(path, "prt") {
        Source::read(path).map(of_portals)
    } else {
        log::open(path).map(of_log)
    };
    verdict.map_err(|error| refusal(&error))
}

fn of_log(source: Source) -> Verdict {
    let log = log::read(&source);
    let (map, vis) = (log.figures.map.clone(), log.figures.vis.as_ref());
    let summary = [
        map.as_ref().map(|map| format!("for the map `{map}`")),
        (log.compiles > 1).then(|| format!("the last of {} compiles", log.compiles)),
        vis.map(|vis| counted(vis.clusters as usize, "cluster")),
        vis.and_then(|vis| vis.portals).map(|portals| counted(portals as usize, "portal")),
    ];
    let summary = summary.into_iter().flatten().collect();
    Verdict { summary, map, diagnosis: Diagnosis::of_log(&Arc::new(source), &log) }
}

fn of_portals(source: Source) -> Verdict {
    let (summary, mistake) = match Portals::read(&source) {
        Ok(graph) => (vec![counted(graph.clusters, "cluster"), counted(graph.portals.len(), "portal")], None),
        Err(finding) => (Vec::new(), Some(Fault::within(&Arc::new(source), *finding))),
    };
    Verdict { summary, map: None, diagnosis: Diagnosis::new(mistake) }
}
