//! Civil engineering: where track lies on the ground, on a bridge or in a tunnel, and what is built for it.
//!
//! All of it follows from the track and the unlevelled ground, and none of it is saved. Routes are chained into
//! lines and cut into short cells, each cell is classed, and runs of cells become structures. Classing whole
//! pieces would be simpler, but a piece may be a kilometre long or a metre.

mod bridge;
mod classes;
mod course;
mod earth;
mod line;
mod marked;
mod placement;
mod structure;
mod supports;
mod survey;
mod tunnel;

use glam::{DVec2, DVec3};
use serde::Serialize;
use tidewater_kit::structures::Member;
use tidewater_land::Ground;
use tidewater_rail::{Solid, Track};

pub use self::{course::Course, placement::Placement};
use self::{structure::Structure, survey::Survey};
use crate::Layout;

pub(crate) use self::{
    line::STOP_LENGTH,
    structure::SHARED_BORE,
    survey::{Cell, SAME_LEVEL},
};

/// Half the width of the space that a train needs, in metres.
pub const GAUGE_HALF_WIDTH: f64 = 1.7;
/// The height of that space over the rails, in metres.
pub const GAUGE_HEIGHT: f64 = 4.3;
/// From the rail tops down to the ground or a structure's floor, in metres.
const DEPTH: f64 = tidewater_kit::track::DEPTH as f64;
/// From rails down to rails, the least that leaves room for a train under a bridge, in metres.
pub(crate) const BRIDGE_RISE: f64 = GAUGE_HEIGHT + DEPTH + Member::Floor.size().z as f64;
/// The same for a tunnel, whose crown needs a little earth over it.
pub(crate) const TUNNEL_RISE: f64 = Member::Lining.size().z as f64 + 0.7;

/// How a length of track is carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// On a bank, in a cutting or at the ground's own height.
    Ground,
    /// Over the ground.
    Bridge,
    /// Under it.
    Tunnel,
}

/// How many structures of one kind there are. Tracks that share one count once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    /// How many.
    pub count: usize,
    /// Their length together, to the nearest metre.
    pub length: f64,
}

/// The plan of a layout's banks, bridges and tunnels.
#[derive(Clone, Debug, Default)]
pub struct Civil {
    survey: Survey,
    structures: Vec<Structure>,
}

impl Layout {
    /// Plans the bridges and tunnels that `track` needs. Track that is too long to draw is not planned.
    pub fn civil(&self, track: &Track) -> Civil {
        if track.length() > crate::stage::MOST_TRACK {
            return Civil::default();
        }
        let mut survey = Survey::new(track);
        survey.sound(self);
        classes::assign(&mut survey);
        let structures = structure::gather(&mut survey);
        Civil { survey, structures }
    }
}

impl Civil {
    /// How the track nearest to a point on the rails is carried, if any is within a few metres.
    pub fn class_at(&self, at: DVec3) -> Option<Class> {
        let near = self.survey.near(at.truncate(), DVec2::splat(3.0)).map(|index| &self.survey.cells[index]);
        near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at))).map(|cell| cell.class)
    }

    /// The bridges or the tunnels.
    pub fn tally(&self, class: Class) -> Tally {
        let own = || self.structures.iter().filter(|structure| structure.class == class);
        let length = own().fold(0.0, |sum, structure| sum + structure.span.end - structure.span.start);
        Tally { count: own().filter(|structure| !structure.is_branch).count(), length: length.round() }
    }

    /// Every member of every structure, founded on the finished `ground`.
    pub fn members(&self, ground: &Ground) -> Vec<Placement> {
        let mut members = Vec::new();
        for structure in &self.structures {
            let mut site = placement::Site { survey: &self.survey, structure, ground, placed: &mut members };
            if structure.class == Class::Bridge { site.bridge() } else { site.tunnel() }
        }
        members
    }

    /// The piers, columns and abutments, founded on the finished `ground`.
    pub fn supports(&self, ground: &Ground) -> Vec<Solid> {
        let name: std::sync::Arc<str> = "bridge".into();
        let support = |placed: &Placement| Solid {
            name: name.clone(),
            base: placed.origin - DVec3::Z * placed.size.z,
            ahead: placed.ahead,
            half: placed.size.truncate() / 2.0,
            // A sloping top is taken at its lower end.
            height: (placed.size.z - placed.slope.abs() * placed.size.x / 2.0).max(0.0),
        };
        let bears = |placed: &&Placement| {
            matches!(placed.member, Member::Pier | Member::Stem | Member::Block | Member::Column)
        };
        // A pilaster is a block too, but stands on a pier.
        let is_founded = |support: &Solid| support.base.z < ground.height(support.base.truncate());
        self.members(ground).iter().filter(bears).map(support).filter(is_founded).collect()
    }

    pub(crate) fn survey(&self) -> &Survey {
        &self.survey
    }
}
