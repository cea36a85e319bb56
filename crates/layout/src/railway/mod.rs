//! From the document to track and running trains, and from a run back to the document.

mod clearance;
mod link_advice;
mod orders;
mod saved;
mod streets;
mod track;
mod trains;
mod world;

use tidewater_rail::{Simulation, Track, World};

use crate::{
    Layout, Problem, checks,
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
    trains: Ids<'a>,
    stock: Ids<'a>,
}

impl Layout {
    /// Lays the track, places the trains, hands them their orders and checks the whole layout. Numbers must
    /// be within the limits of the file format, as they are in any layout that has been read.
    pub fn build(&self) -> Built {
        let mut problems = Problems::default();
        let names = Names {
            layout: self,
            pieces: Ids::new(
                "track",
                "piece of track",
                self.track.iter().map(|piece| &piece.id),
                &mut problems,
            ),
            trains: Ids::new("train", "train", self.trains.iter().map(|train| &train.id), &mut problems),
            stock: Ids::new(
                "stock",
                "type of vehicle",
                self.stock.iter().map(|stock| &stock.id),
                &mut problems,
            ),
        };
        let track = track::lay(&names, &mut problems);
        let civil = self.civil(&track);
        // With a piece missing, the rest are no longer numbered as their entries are.
        let is_whole = track.pieces().len() == self.track.len();
        let world =
            if is_whole { world::build(self, &track, &civil, &mut problems) } else { World::default() };
        let simulation = trains::place(&names, &track, world, &mut problems);
        let timetable = orders::timetable(&names, &mut problems);
        checks::scenery(self, &mut problems);
        water::check(self, &mut problems);
        let mut simulation = simulation.filter(|_| problems.errors == 0);
        if let Some(simulation) = &mut simulation {
            simulation.set_timetable(timetable);
        }
        Built { track, civil, simulation, problems: problems.list }
    }
}
