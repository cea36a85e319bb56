//! The benchmarks of checking a Source map, without the PVS, and of lighting it.

use std::{sync::Arc, time::Instant};

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use tidewater_brush::draft::{self, Thing};
use tidewater_diagnosis::{Companions, OpenMap};
use tidewater_game::Content;
use tidewater_input::Source;
use tidewater_map::{Lighting, MapStage};

use super::table::{Table, named};
use crate::commands::picture::median;

/// The cases take turns for this many rounds, so that a busy moment weighs on all of them alike.
const ROUNDS: usize = 5;

pub(super) fn by_size() -> Result<Table> {
    let mut leaking = draft::town(1000, 1);
    leaking.entity(Thing::at("light", [64.0, 64.0, 1000.0]));
    let drafts = [
        ("1000 brushes", draft::town(1000, 1), false),
        ("1000, leaking", leaking, true),
        ("10000", draft::town(10_000, 1), false),
    ];
    let maps = drafts.map(|(name, draft, leaks)| (name, draft.text(), leaks));
    let mut runs = maps.each_ref().map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for ((_, text, leaks), runs) in maps.iter().zip(&mut runs) {
            runs.push(Run::of(text, *leaks)?);
        }
    }
    let middle = |runs: &[Run], figure: fn(&Run) -> f64| median(runs.iter().map(figure).collect());
    let first_cpu_ms = middle(&runs[0], |run| run.cpu_ms);
    let case = |((name, ..), runs): (&(&str, String, bool), &Vec<Run>)| {
        let figures = named([
            ("read_and_compile_ms", middle(runs, |run| run.open_ms)),
            ("findings_ms", middle(runs, |run| run.total_ms - run.open_ms)),
            ("total_ms", middle(runs, |run| run.total_ms)),
            ("cpu_ms", middle(runs, |run| run.cpu_ms)),
            ("cpu_ratio", middle(runs, |run| run.cpu_ms) / first_cpu_ms),
            ("clusters", runs[0].clusters as f64),
        ]);
        ((*name).to_owned(), figures)
    };
    let title = "Checking a Source map, from its text to its findings, without the PVS".to_owned();
    Ok(Table { title, cases: maps.iter().zip(&runs).map(case).collect() })
}

/// From the compiled map to its scene, which `open` and `render` add to the check.
pub(super) fn staging() -> Table {
    let content = Arc::new(Content::none());
    let mut cases = Vec::new();
    for brushes in [1000, 10_000] {
        let OpenMap { map, compiled, .. } =
            OpenMap::open(Source::new("town.vmf", draft::town(brushes, 1).text()), None, content.clone());
        let timed = |lighting| {
            let (started, cpu) = (Instant::now(), ProcessTime::now());
            drop(MapStage::new(&map, &compiled, &content, lighting));
            [started.elapsed(), cpu.elapsed()].map(|time| time.as_secs_f64() * 1e3)
        };
        let rounds = [(); 3].map(|()| [Lighting::Even, Lighting::Own].map(timed));
        let middle =
            |lighting: usize, clock: usize| median(rounds.map(|round| round[lighting][clock]).into());
        let figures = [
            ("evenly_lit_ms", middle(0, 0)),
            ("own_light_ms", middle(1, 0)),
            ("own_light_cpu_ms", middle(1, 1)),
        ];
        cases.push((format!("{brushes} brushes"), named(figures)));
    }
    Table { title: "Making a compiled Source map ready to draw".to_owned(), cases }
}

struct Run {
    open_ms: f64,
    total_ms: f64,
    cpu_ms: f64,
    clusters: usize,
}

impl Run {
    fn of(text: &str, should_leak: bool) -> Result<Self> {
        let (started, cpu) = (Instant::now(), ProcessTime::now());
        let open = OpenMap::open(Source::new("town.vmf", text), None, Arc::new(Content::none()));
        let open_ms = started.elapsed().as_secs_f64() * 1e3;
        let diagnosis = open.diagnose(&Companions::default());
        let (total_ms, cpu_ms) = (started.elapsed().as_secs_f64() * 1e3, cpu.elapsed().as_secs_f64() * 1e3);
        let is_right = open.compiled.is_complete && diagnosis.has("leak") == should_leak;
        ensure!(is_right, "the benchmark's map was not compiled as it should be");
        Ok(Self { open_ms, total_ms, cpu_ms, clusters: open.summary().clusters })
    }
}
