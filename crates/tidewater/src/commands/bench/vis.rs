//! The benchmark of the PVS: the whole beside the classic portal flow, one row beside the whole, and cancelling.

use std::{
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use tidewater_input::{Source, counted};
use tidewater_vis::{
    Options, Portals, Progress, Pvs, Vis,
    yardstick::{Town, classic_flow},
};

use super::table::{Figures, Table, named};
use crate::{
    commands::{output, picture::median},
    refused::Refused,
};

/// The times that the whole is worked out, and the rows that are each worked out with nothing known.
const ROUNDS: usize = 3;
const ROWS: usize = 15;

/// As many clusters as a small map and a large one. The classic flow would take far too long over the second.
const BUILT_IN: [&str; 2] = ["town", "city"];

/// The built-in graphs, and then the user's `own`.
pub(super) fn by_graph(own: &[(String, Portals)]) -> Result<Table> {
    let towns = [Town::new(2, 4, 40).portals, Town::new(1, 8, 200).portals];
    let own = own.iter().map(|(name, portals)| (name.as_str(), portals));
    let graphs = Vec::from_iter(BUILT_IN.into_iter().zip(&towns).chain(own));
    let bar = output::progress("Measuring", Some(graphs.len() as u64));
    let mut cases = Vec::new();
    for (name, portals) in graphs {
        let (pvs, seconds, mut figures) = whole(portals)?;
        figures.extend(rows(portals, seconds)?);
        figures.extend(named([("cancel_ms", cancelling(portals, seconds)?)]));
        if cases.is_empty() {
            figures.extend(beside_classic(portals, &pvs, seconds)?);
        }
        cases.push((name.to_owned(), figures));
        bar.inc(1);
    }
    let threads = counted(rayon::current_num_threads(), "thread");
    let title =
        format!("the PVS on {threads}, in processor time: medians of {ROUNDS} rounds and of {ROWS} rows");
    Ok(Table { title, cases })
}

/// Each graph with the name of its case.
pub(super) fn read_all(files: &[PathBuf]) -> Result<Vec<(String, Portals)>> {
    names(files).into_iter().zip(files).map(|(name, path)| Ok((name, read(path)?))).collect()
}

/// A file goes by its stem, or by its path if that is taken, since the names are keys in JSON.
fn names(files: &[PathBuf]) -> Vec<String> {
    let mut names = Vec::new();
    for path in files {
        let stem = path.file_stem().unwrap_or_default().display().to_string();
        let is_taken = BUILT_IN.contains(&stem.as_str()) || names.contains(&stem);
        names.push(if is_taken { path.display().to_string() } else { stem });
    }
    names
}

fn read(path: &Path) -> Result<Portals> {
    let source = Source::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let portals = Portals::read(&source).map_err(|finding| {
        output::show_findings(&source, std::slice::from_ref(&*finding));
        Refused::new(source.name(), vec![*finding])
    })?;
    ensure!(portals.clusters > 0, "{} has no clusters to measure", path.display());
    Ok(portals)
}

/// What the work gives, and its processor seconds.
fn timed<T>(work: impl FnOnce() -> T) -> Result<(T, f64)> {
    let started = ProcessTime::try_now()?;
    Ok((work(), started.try_elapsed()?.as_secs_f64()))
}

fn vis(portals: &Portals) -> Vis {
    Vis::new(portals, Options::default())
}

/// The PVS, its processor seconds, and its figures.
fn whole(portals: &Portals) -> Result<(Pvs, f64, Figures)> {
    let (mut pvs, mut times, progress) = (Pvs { rows: Vec::new() }, Vec::new(), Progress::new());
    for _ in 0..ROUNDS {
        let (found, seconds) = timed(|| vis(portals).all(&progress))?;
        pvs = found?;
        times.push(seconds);
    }
    let seconds = median(times);
    let figures = named([
        ("clusters", portals.clusters as f64),
        ("portals", portals.portals.len() as f64),
        ("visible_pairs", pvs.visible_pairs() as f64),
        ("steps", (progress.steps() / ROUNDS) as f64),
        ("cpu_s", seconds),
    ]);
    Ok((pvs, seconds, figures))
}

fn rows(portals: &Portals, whole_seconds: f64) -> Result<Figures> {
    let mut times = Vec::new();
    for cluster in (0..ROWS).map(|row| (row * portals.clusters / ROWS) as u32) {
        let (row, seconds) = timed(|| vis(portals).row(cluster, &Progress::new()).map(drop))?;
        row?;
        times.push(seconds);
    }
    let (worst, usual) = (times.iter().copied().fold(0.0, f64::max), median(times));
    Ok(named([
        ("row_ms", usual * 1e3),
        ("worst_row_ms", worst * 1e3),
        // Windows counts processor time in ticks, and a row may take none.
        ("whole_over_row", whole_seconds / usual.max(1e-6)),
    ]))
}

/// The milliseconds on the clock from cancelling the whole, part of the way through, until it has stopped.
fn cancelling(portals: &Portals, whole_seconds: f64) -> Result<f64> {
    let (vis, progress) = (vis(portals), Progress::new());
    let wait = Duration::from_secs_f64(whole_seconds / 2.0 / rayon::current_num_threads() as f64);
    thread::scope(|scope| {
        let work = scope.spawn(|| vis.all(&progress));
        thread::sleep(wait);
        let cancelled = Instant::now();
        progress.cancel();
        ensure!(work.join().is_ok(), "the PVS failed");
        Ok(cancelled.elapsed().as_secs_f64() * 1e3)
    })
}

fn beside_classic(portals: &Portals, pvs: &Pvs, seconds: f64) -> Result<Figures> {
    let (classic, classic_seconds) = timed(|| classic_flow(portals))?;
    let only_in = |first: &Pvs, second: &Pvs| -> usize {
        let rows = first.rows.iter().zip(&second.rows);
        rows.map(|(first, second)| first.iter().filter(|&cluster| !second.contains(cluster)).count()).sum()
    };
    let differing = only_in(pvs, &classic) + only_in(&classic, pvs);
    Ok(named([
        ("classic_cpu_s", classic_seconds),
        ("classic_over_ours", classic_seconds / seconds),
        ("differing_bits_percent", 100.0 * differing as f64 / classic.visible_pairs() as f64),
    ]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_does_not_take_the_name_of_another_case() {
        let files = ["town.prt", "old/quay.prt", "new/quay.prt"].map(PathBuf::from);
        assert_eq!(names(&files), ["town.prt", "quay", "new/quay.prt"]);
    }
}
