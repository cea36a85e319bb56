//! The benchmark of filling an outline with streets and houses.

use std::time::Instant;

use anyhow::Result;
use glam::DVec2;
use tidewater_layout::{
    builtin,
    town::{self, Kind, Options},
};

use super::table::{Table, named};
use crate::commands::{load, picture::median};

const ROUNDS: u32 = 5;

/// The squares lie over the middle of `harbour`, so each has track, water, slopes and buildings to respect.
pub(super) fn by_size() -> Result<Table> {
    let (layout, simulation) = load::layout(builtin::DEFAULT.as_ref())?;
    let mut cases = Vec::new();
    for side in [250, 500, 1000] {
        let outline = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|corner| DVec2::from(corner) * f64::from(side) / 2.0);
        let (mut times, mut buildings) = (Vec::new(), Vec::new());
        for seed in 0..ROUNDS {
            let (mut layout, started) = (layout.clone(), Instant::now());
            let town = town::plan(&layout, simulation.track(), &outline, Options { seed, kind: Kind::Town })?;
            buildings.push(town.buildings as f64);
            town.build(&mut layout);
            times.push(started.elapsed().as_secs_f64() * 1e3);
        }
        cases.push((
            format!("{side} m"),
            named([("total_ms", median(times)), ("buildings", median(buildings))]),
        ));
    }
    Ok(Table { title: format!("a square town on harbour, medians of {ROUNDS} seeds"), cases })
}
