//! Frames that Tidewater and Bevy draw turn about.

use anyhow::Result;

use super::{pair::Pair, venue::Venue};
use crate::{
    contender::Contender,
    protocol::{Drawn, Work},
    report::{Row, Table},
};

pub fn flight(venue: &Venue) -> Result<Table> {
    let flown = Flown::new(venue, &venue.work, "flight")?;
    let mut rows = flown.frame_rows(0.5);
    rows.extend(flown.peaks.map(|peaks| Row::new("peak memory, MB", [peaks]).at_most(0.5)));
    Ok(flown.table(venue, &format!("a flight through {}", venue.arguments.layout.display()), rows))
}

pub fn same_triangles(venue: &Venue) -> Result<Table> {
    let level = venue.arguments.level;
    let flown = Flown::new(venue, &Work { level: Some(level), ..venue.work.clone() }, "triangles")?;
    let what =
        format!("{} with every model as at {level} pixels to the metre,", venue.arguments.layout.display());
    Ok(flown.table(venue, &what, flown.frame_rows(0.8)))
}

pub fn objects(venue: &Venue) -> Result<Table> {
    let flown = Flown::new(venue, &venue.work, "objects")?;
    let mut rows = vec![
        Row::new("processor, ms", flown.turns(|it| it.processor_ms)).at_most(0.25),
        Row::new("frame, ms", flown.turns(|it| it.frame_ms)),
    ];
    rows.extend(flown.triangle_rows());
    Ok(flown.table(venue, "100,000 objects, 1% of them moving,", rows))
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
    /// Between the last pictures.
    difference: f64,
}

impl Flown {
    fn new(venue: &Venue, work: &Work, title: &str) -> Result<Self> {
        let mut engines = [venue.open(venue.tidewater(), work)?, venue.open(venue.bevy()?, work)?];
        let mut legs = Vec::new();
        for (index, name) in venue.legs.iter().enumerate() {
            let turns = venue.take_turns(engines.each_mut(), venue.turns)?;
            let pair = Pair::new(engines.each_mut(), &work.folder)?;
            if let Some(folder) = &venue.arguments.pictures {
                pair.save(&folder.join(format!("{title}-{}.png", index + 1)))?;
            }
            legs.push(Leg {
                name: name.clone(),
                turns,
                triangles: pair.triangles,
                difference: pair.difference(),
            });
        }
        let [ours, theirs] = engines.each_ref().map(Contender::peak_megabytes);
        Ok(Self { legs, peaks: ours.zip(theirs).map(<[f64; 2]>::from) })
    }

    fn table(&self, venue: &Venue, what: &str, rows: Vec<Row>) -> Table {
        let worst = self.legs.iter().map(|leg| leg.difference).fold(0.0, f64::max);
        let mut table = venue.table(what, rows);
        table
            .notes
            .insert(0, format!("The least alike pair of pictures differs by {worst:.0} of 255 on average."));
        table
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
