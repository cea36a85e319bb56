//! The benchmark of importing an XTrackCAD plan and levelling its ground.

use std::time::Instant;

use anyhow::{Context, Result};
use cpu_time::ProcessTime;
use glam::DVec2;
use tidewater_input::Source;
use tidewater_land::Ground;
use tidewater_xtc::{Text, draft};

use super::table::{Table, named};
use crate::commands::picture::median;

const ROUNDS: usize = 5;

/// Metres between the heights that are asked of the levelled ground.
const SPACING: f64 = 4.0;

pub(super) fn by_size() -> Result<Table> {
    let mut cases = Vec::new();
    for pieces in [100, 1000, 4000] {
        let text = Text::from(Source::new("loops.xtc", draft::loops(pieces).text()));
        let runs = (0..ROUNDS).map(|_| run(&text)).collect::<Result<Vec<_>>>()?;
        let middle = |index: usize| (runs[0][index].0, median(runs.iter().map(|run| run[index].1).collect()));
        cases.push((format!("{pieces} pieces"), named::<7>(std::array::from_fn(middle))));
    }
    Ok(Table {
        title: "Importing an XTrackCAD plan, from its text to running trains and levelled ground".to_owned(),
        cases,
    })
}

/// The ground is a function, so levelling it is taken to be planning the earthworks and then asking its height all over.
fn run(text: &Text) -> Result<[(&'static str, f64); 7]> {
    let (started, cpu) = (Instant::now(), ProcessTime::try_now()?);
    let (layout, simulation) = tidewater_xtc::read(text).reading.loaded.context("the plan has errors")?;
    let (import_ms, track) = (started.elapsed().as_secs_f64() * 1e3, simulation.track());
    let ground = Ground::new(layout.terrain.clone(), layout.works(track));
    std::hint::black_box(mean_height(&ground));
    let total_ms = started.elapsed().as_secs_f64() * 1e3;
    Ok([
        ("import_ms", import_ms),
        ("level_ms", total_ms - import_ms),
        ("total_ms", total_ms),
        ("cpu_ms", cpu.try_elapsed()?.as_secs_f64() * 1e3),
        ("pieces", track.pieces().len() as f64),
        ("track_km", track.length() / 1e3),
        ("ground_km", ground.size() / 1e3),
    ])
}

/// Of the whole square, a block at a time as its tiles are made.
fn mean_height(ground: &Ground) -> f64 {
    const BLOCK: i32 = 8;
    let side = SPACING * f64::from(BLOCK);
    let reach = (ground.size() / side / 2.0) as i32;
    let squares = |from: i32, to: i32| {
        (from..to).flat_map(move |y| (from..to).map(move |x| DVec2::new(x.into(), y.into())))
    };
    let of_block = |corner: DVec2| {
        let near = ground.near((corner + 0.5) * side, side);
        squares(0, BLOCK).map(|step| near.spot(corner * side + step * SPACING).height).sum::<f64>()
    };
    squares(-reach, reach).map(of_block).sum::<f64>() / f64::from(2 * reach * BLOCK).powi(2)
}
