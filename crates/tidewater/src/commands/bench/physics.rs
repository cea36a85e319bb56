//! The benchmark of the physics step.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tidewater_input::Source;
use tidewater_layout::tide;

use super::Table;
use crate::commands::picture::median;

const ROUNDS: usize = 9;

/// A diesel for each 25 wagons hauls them up a grade and round a curve, with every vehicle moving.
pub(super) fn by_length() -> Result<Table> {
    let mut cases = Vec::new();
    for wagons in [10_usize, 100, 1000] {
        let engines = wagons.div_ceil(25);
        let text = format!(
            "format = 1\n[terrain]\nsize = 40000\n\
             [[track]]\nid = 'line'\nkind = 'arc'\nat = [0, 0, 0]\nradius = 8000\nangle = 180\ngrade = 0.3\n\
             [[train]]\nid = 'goods'\non = 'line'\noffset = 11000\nspeed = 8\nthrottle = 0.5\n\
             vehicles = ['{engines} x diesel', '{wagons} x box-van']"
        );
        let (_, mut start) =
            tide::read(&Source::new("bench", text)).loaded.context("the benchmark's layout is wrong")?;
        // Long enough for the slack to run out.
        start.run(60.0);
        let steps = (2_000_000 / wagons).min(10_000);
        let mut times = Vec::new();
        for _ in 0..ROUNDS {
            let (mut simulation, started) = (start.clone(), Instant::now());
            (0..steps).for_each(|_| simulation.step());
            times.push(started.elapsed().as_secs_f64() * 1e6 / steps as f64);
            ensure!(
                simulation.vehicles().all(|vehicle| vehicle.speed() > 0.0),
                "the benchmark's train has stopped"
            );
        }
        let step = median(times);
        let figures = [("step_us", step), ("ns_per_vehicle", step * 1e3 / (wagons + engines) as f64)];
        cases
            .push((format!("{wagons} wagons"), figures.map(|(name, value)| (name.to_owned(), value)).into()));
    }
    Ok(Table { title: format!("one step of a moving train on one core, medians of {ROUNDS} rounds"), cases })
}
