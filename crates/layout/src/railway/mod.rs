//! From the document to track and running trains, and from a run back to the document.

mod clearance;
mod jobs;
mod link_advice;
mod locate;
mod orders;
mod saved;
mod services;
mod signals;
mod streets;
mod track;
mod trains;
mod world;

pub use self::signals::Post;
pub(crate) use self::{
    saved::{end_names, saved_way},
    signals::missing as missing_signals,
    track::{piece, references},
    world::longest_stock,
};
use tidewater_rail::{Operation, Simulation, Track, World};

use crate::{
    Layout, Problem, Train, checks,
    civil::Civil,
    problem::{Ids, Problems},
    water,
};

/// What comes of building a layout's railway.
#[derive(Debug)]
pub struct Built {
    /// The track, less any pieces that could not be laid.
    pub track: Track,
    /// The bridges and tunnels that it needs.
    pub civil: Civil,
    /// The trains at the saved time with their orders still to come, unless a problem is an error.
    pub simulation: Option<Simulation>,
    /// Everything that is wrong or doubtful, scenery included.
    pub problems: Vec<Problem>,
}

/// A layout with its ids indexed.
struct Names<'a> {
    layout: &'a Layout,
    pieces: Ids<'a>,
    signals: Ids<'a>,
    trains: Ids<'a>,
    stock: Ids<'a>,
    /// How many vehicles each train has.
    vehicle_counts: Vec<usize>,
}

impl<'a> Names<'a> {
    fn new(layout: &'a Layout, problems: &mut Problems) -> Self {
        Self {
            layout,
            pieces: Ids::new("track", "piece of track", layout.track.iter().map(|piece| &piece.id), problems),
            signals: Ids::new("signal", "signal", layout.signals.iter().map(|signal| &signal.id), problems),
            trains: Ids::new("train", "train", layout.trains.iter().map(|train| &train.id), problems),
            stock: Ids::new("stock", "type of vehicle", layout.stock.iter().map(|stock| &stock.id), problems),
            vehicle_counts: layout.trains.iter().map(Train::vehicle_count).collect(),
        }
    }
}

impl Layout {
    /// The track alone, or the first thing that is wrong with it.
    pub fn lay(&self) -> Result<Track, String> {
        let mut problems = Problems::default();
        let track = track::lay(&Names::new(self, &mut problems), &mut problems);
        problems.first_error().map_or(Ok(track), Err)
    }

    /// The trains on that track, with no ground, obstacles or orders; or the first thing that is wrong with them.
    pub(crate) fn place(&self, track: &Track) -> Result<Simulation, String> {
        let mut problems = Problems::default();
        let simulation =
            trains::place(&Names::new(self, &mut problems), track, World::default(), &mut problems);
        problems.first_error().map_or(simulation.ok_or_else(|| "a train has no place".to_owned()), Err)
    }

    /// Lays the track, places the trains, hands them their orders and checks the whole layout. Numbers must
    /// be within the limits of the file format, as they are in any layout that has been read.
    pub fn build(&self) -> Built {
        let mut problems = Problems::default();
        let names = Names::new(self, &mut problems);
        let track = track::lay(&names, &mut problems);
        let civil = self.civil(&track);
        // With a piece missing, the rest are no longer numbered as their entries are.
        let is_whole = track.pieces().len() == self.track.len();
        if is_whole {
            streets::check(self, &track, &civil, &mut problems);
        }
        let world =
            if is_whole { world::build(self, &track, &civil, &mut problems) } else { World::default() };
        let simulation = trains::place(&names, &track, world, &mut problems);
        let signals = signals::place(&names, &track, &mut problems);
        let mut directory = services::Directory::new(&names, &track, &mut problems);
        let services = directory.services(&mut problems);
        let timetable = orders::timetable(&names, &mut directory, &mut problems);
        jobs::check(&names, &mut problems);
        checks::scenery(self, &mut problems);
        water::check(self, &mut problems);
        let mut simulation = simulation.filter(|_| problems.errors == 0);
        if let Some(simulation) = &mut simulation {
            simulation.resume_operation(
                Operation { signals, stops: directory.stops(), services },
                &saved::traffic(&names, &track),
            );
            simulation.set_timetable(timetable);
            directory.check_ways(simulation, &mut problems);
        }
        problems.list.retain(|problem| !self.plan.ignore.contains(&problem.finding.code));
        Built { track, civil, simulation, problems: problems.list }
    }
}
