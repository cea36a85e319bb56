//! Frames that Tidewater and Bevy draw turn about.

use std::path::Path;

use anyhow::{Context, Result};
use image::{RgbImage, imageops};

use super::venue::Venue;
use crate::{
    contender::Contender,
    protocol::{Drawn, Request, Work},
    report::{Row, Table},
};

pub fn flight(venue: &Venue) -> Result<Table> {
    let flown = Flown::new(venue, &venue.work, "flight")?;
    let mut rows = flown.frame_rows(0.5);
    rows.extend(flown.peaks.map(|peaks| Row::new("peak memory, MB", [peaks]).at_most(0.5)));
    Ok(venue.table(&format!("a flight through {}", venue.arguments.layout.display()), rows))
}

pub fn same_triangles(venue: &Venue) -> Result<Table> {
    let level = venue.arguments.level;
    let flown = Flown::new(venue, &Work { level: Some(level), ..venue.work.clone() }, "triangles")?;
    let what =
        format!("{} with every model as at {level} pixels to the metre,", venue.arguments.layout.display());
    Ok(venue.table(&what, flown.frame_rows(0.8)))
}

pub fn objects(venue: &Venue) -> Result<Table> {
    let flown = Flown::new(venue, &venue.work, "objects")?;
    let mut rows = vec![
        Row::new("processor, ms", flown.turns(|it| it.processor_ms)).at_most(0.25),
        Row::new("frame, ms", flown.turns(|it| it.frame_ms)),
    ];
    rows.extend(flown.triangle_rows());
    Ok(venue.table("100,000 objects, 1% of them moving,", rows))
}

/// A whole work, as both drew it.
struct Flown {
    legs: Vec<Leg>,
    /// Megabytes.
    peaks: Option<[f64; 2]>,
}

struct Leg {
    name: String,
    turns: Vec<[Drawn; 2]>,
    /// Those that the camera was given in the last frame.
    triangles: Option<[f64; 2]>,
}

impl Flown {
    fn new(venue: &Venue, work: &Work, title: &str) -> Result<Self> {
        let mut engines = [venue.open(venue.tidewater(), work)?, venue.open(venue.bevy()?, work)?];
        let mut legs = Vec::new();
        for (index, name) in venue.legs.iter().enumerate() {
            let turns = venue.take_turns(engines.each_mut(), venue.turns)?;
            let pair =
                venue.arguments.pictures.as_ref().map(|it| it.join(format!("{title}-{}.png", index + 1)));
            let triangles = look(&mut engines, &work.folder, pair.as_deref())?;
            legs.push(Leg { name: name.clone(), turns, triangles });
        }
        let [ours, theirs] = engines.each_ref().map(Contender::peak_megabytes);
        Ok(Self { legs, peaks: ours.zip(theirs).map(<[f64; 2]>::from) })
    }

    fn turns(&self, figure: fn(Drawn) -> f64) -> Vec<[f64; 2]> {
        self.legs.iter().flat_map(|leg| &leg.turns).map(|turn| turn.map(figure)).collect()
    }

    /// The target is for the mean of all, since a median would hide work that comes in bursts.
    fn frame_rows(&self, target: f64) -> Vec<Row> {
        let times = |leg: &Leg| Vec::from_iter(leg.turns.iter().map(|turn| turn.map(|it| it.frame_ms)));
        let mut rows = Vec::from_iter(
            self.legs.iter().map(|leg| Row::new(format!("{}: frame, ms", leg.name), times(leg))),
        );
        let all = self.turns(|it| it.frame_ms);
        let means = [0, 1].map(|side| all.iter().map(|turn| turn[side]).sum::<f64>() / all.len() as f64);
        rows.push(Row::new("mean frame, ms", [means]).at_most(target));
        rows.push(Row::new("processor, ms", self.turns(|it| it.processor_ms)));
        rows.extend(self.triangle_rows());
        rows
    }

    fn triangle_rows(&self) -> impl Iterator<Item = Row> {
        let row = |leg: &Leg| Some(Row::check(format!("{}: triangles in view", leg.name), leg.triangles?));
        self.legs.iter().filter_map(row)
    }
}

/// Counts the triangles of both engines' last frames, and saves those side by side if there is a place for the pair.
fn look(engines: &mut [Contender; 2], scratch: &Path, pair: Option<&Path>) -> Result<Option<[f64; 2]>> {
    let halves = ["left.png", "right.png"].map(|name| scratch.join(name));
    let mut count =
        |side: usize| engines[side].ask::<Option<f64>>(&Request::Look(pair.map(|_| halves[side].clone())));
    let triangles = count(0)?.zip(count(1)?);
    if let Some(path) = pair {
        let [left, right] = [image::open(&halves[0])?.into_rgb8(), image::open(&halves[1])?.into_rgb8()];
        let mut both = RgbImage::new(2 * left.width(), left.height());
        imageops::replace(&mut both, &left, 0, 0);
        imageops::replace(&mut both, &right, left.width().into(), 0);
        both.save(path).with_context(|| format!("cannot save {}", path.display()))?;
    }
    Ok(triangles.map(<[f64; 2]>::from))
}
