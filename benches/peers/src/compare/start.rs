//! From starting the process to its first frame. Bevy's is always complete.

use std::{fs, path::Path, time::Instant};

use anyhow::Result;

use super::venue::Venue;
use crate::{
    contender::Entry,
    protocol::{Drawn, Request, Work},
    report::{Row, Table},
};

/// Seconds, and the peak in megabytes where the system says.
type Start = (f64, Option<f64>);

pub fn compare(venue: &Venue) -> Result<Table> {
    let (whole, hasty) = (&venue.work, &Work { is_hasty: true, ..venue.work.clone() });
    let mut starts = [Vec::new(), Vec::new()];
    for round in 0..venue.arguments.starts {
        // The first start fills each one's cache, and the second finds it full.
        let cache = |whose: &str| venue.work.folder.join(format!("{whose}-{round}"));
        for starts in &mut starts {
            starts.push([
                start(venue, venue.tidewater(), hasty, &cache("hasty"))?,
                start(venue, venue.tidewater(), whole, &cache("whole"))?,
                start(venue, venue.bevy()?, whole, &cache("bevy"))?,
            ]);
        }
    }
    let mut rows = Vec::new();
    for (cache, starts) in ["cold", "warm"].into_iter().zip(starts) {
        for (ours, frame) in ["ground in draft", "complete"].into_iter().enumerate() {
            let seconds = Vec::from_iter(starts.iter().map(|all| [all[ours].0, all[2].0]));
            rows.push(Row::new(format!("{cache}: first frame, {frame}, s"), seconds).at_most(0.5));
        }
        let peaks: Option<Vec<_>> =
            starts.iter().map(|[_, ours, theirs]| Some([ours.1?, theirs.1?])).collect();
        rows.extend(peaks.map(|peaks| Row::new(format!("{cache}: peak memory, MB"), peaks).at_most(0.5)));
    }
    let mut table = venue.table(&format!("opening {}", venue.arguments.layout.display()), rows);
    table.notes.push(
        "Bevy reads its scene ready made. Tidewater generates all of it when cold, and its models when warm."
            .to_owned(),
    );
    table
        .notes
        .push("Its window first shows the ground in draft. Bevy's frame is always complete.".to_owned());
    if !venue.is_software {
        table
            .notes
            .push("Memory on the device is not counted, and a cache is cold only under Linux.".to_owned());
    }
    Ok(table)
}

fn start(venue: &Venue, entry: Entry, work: &Work, cache: &Path) -> Result<Start> {
    fs::create_dir_all(cache)?;
    let started = Instant::now();
    let mut engine = venue.open(entry.caching_in(cache), work)?;
    engine.ask::<Drawn>(&Request::Draw(1))?;
    Ok((started.elapsed().as_secs_f64(), engine.peak_megabytes()))
}
