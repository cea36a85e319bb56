//! The roads, old and new, and where they meet.

use glam::DVec2;
use tidewater_land::{Area, Cover, from_segment};

use super::outline::crossing;
use crate::{
    Layout, Street,
    buckets::{Buckets, span},
    subdivided,
};

/// The longest straight length of a road, in metres.
pub(super) const STEP: f64 = 8.0;

/// A road's place in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rank {
    /// The spine of a quarter.
    High,
    /// Runs away from the spine, along the long side of the blocks.
    Side,
    /// Runs across those.
    Back,
}

pub(super) struct Road {
    pub points: Vec<DVec2>,
    /// Metres along it to each point.
    runs: Vec<f64>,
    pub width: f64,
    pub pavement: f64,
    pub rank: Rank,
    pub is_new: bool,
}

impl Road {
    /// `points` are at least two, and no two together are the same.
    pub(super) fn new(points: Vec<DVec2>, [width, pavement]: [f64; 2], rank: Rank) -> Self {
        let mut runs = vec![0.0];
        for pair in points.windows(2) {
            runs.push(runs[runs.len() - 1] + pair[0].distance(pair[1]));
        }
        Self { points, runs, width, pavement, rank, is_new: true }
    }

    pub(super) fn length(&self) -> f64 {
        self.runs[self.runs.len() - 1]
    }

    /// Metres from its middle to the back of its pavement or its verge.
    pub(super) fn reach(&self) -> f64 {
        self.width / 2.0 + self.pavement.max(1.0)
    }

    /// The point so many metres along it, and its direction there.
    pub(super) fn pose(&self, run: f64) -> (DVec2, DVec2) {
        (
            self.point(run),
            (self.point(run + STEP / 2.0) - self.point(run - STEP / 2.0)).normalize_or(DVec2::X),
        )
    }

    fn point(&self, run: f64) -> DVec2 {
        let next = self.runs.partition_point(|other| *other < run).clamp(1, self.runs.len() - 1);
        let share = (run - self.runs[next - 1]) / (self.runs[next] - self.runs[next - 1]);
        self.points[next - 1].lerp(self.points[next], share)
    }
}

/// A point on a road.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub road: usize,
    pub at: DVec2,
    pub direction: DVec2,
}

pub(super) struct Network {
    pub roads: Vec<Road>,
    lengths: Buckets<(usize, [DVec2; 2])>,
    junctions: Buckets<DVec2>,
}

impl Network {
    fn empty() -> Self {
        Self { roads: Vec::new(), lengths: Buckets::new(48.0), junctions: Buckets::new(48.0) }
    }

    /// The parts of the layout's streets and lanes that are within a box.
    pub(super) fn existing(layout: &Layout, [low, high]: [DVec2; 2]) -> Self {
        let mut network = Self::empty();
        let streets = layout.streets.iter().map(|street| (&street.path, [street.width, street.pavement]));
        let lanes = layout.patches.iter().filter_map(|patch| match &patch.area {
            Area::Path { points, width } if patch.cover == Cover::Lane => Some((points, [*width, 0.0])),
            _ => None,
        });
        // The file does not limit the length of a lane.
        let length = |path: &[DVec2]| path.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>();
        for (path, section) in streets.chain(lanes).filter(|(path, _)| length(path) <= Street::MOST_LENGTH) {
            let points = subdivided(path, STEP);
            for within in points.split(|at| at.clamp(low, high) != *at).filter(|within| within.len() > 1) {
                network.add(Road { is_new: false, ..Road::new(within.to_vec(), section, Rank::Back) });
            }
        }
        for index in 0..network.roads.len() {
            network.mark_junctions(index);
        }
        network
    }

    pub(super) fn add(&mut self, road: Road) {
        for pair in road.points.windows(2) {
            self.lengths.insert(span(pair[0], pair[1], 0.0), (self.roads.len(), [pair[0], pair[1]]));
        }
        self.roads.push(road);
        self.mark_junctions(self.roads.len() - 1);
    }

    fn mark_junctions(&mut self, road: usize) {
        let points = &self.roads[road].points;
        for end in [points[0], points[points.len() - 1]] {
            if self.around(end, 3.0).iter().any(|other| other.road != road) {
                self.junctions.insert([end, end], end);
            }
        }
    }

    /// The nearest point of each road that comes within `reach`.
    pub(super) fn around(&self, at: DVec2, reach: f64) -> Vec<Meeting> {
        let mut found: Vec<Meeting> = Vec::new();
        for (road, [from, to]) in self.lengths.near(span(at, at, reach)) {
            let offset = from_segment(at, from, to);
            if offset.length_squared() < reach * reach {
                let meeting = Meeting { road, at: at - offset, direction: (to - from).normalize() };
                match found.iter_mut().find(|other| other.road == road) {
                    Some(other) if other.at.distance_squared(at) > offset.length_squared() => {
                        *other = meeting
                    }
                    Some(_) => {}
                    None => found.push(meeting),
                }
            }
        }
        found
    }

    /// The first road on the way from one point to another.
    pub(super) fn first_across(&self, from: DVec2, to: DVec2) -> Option<Meeting> {
        let meetings = self.lengths.near(span(from, to, 0.0)).filter_map(|(road, ends)| {
            Some(Meeting {
                road,
                at: crossing([from, to], ends)?,
                direction: (ends[1] - ends[0]).normalize(),
            })
        });
        meetings.min_by(|a, b| a.at.distance(from).total_cmp(&b.at.distance(from)))
    }

    /// The nearest junction within `reach`.
    pub(super) fn junction(&self, at: DVec2, reach: f64) -> Option<DVec2> {
        let near = self.junctions.near(span(at, at, reach)).filter(|other| other.distance(at) < reach);
        near.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
    }

    /// Cuts each new side street back to the last place where it has a junction or `serves` a plot, given its
    /// point and direction. One that is left with nothing goes.
    pub(super) fn trimmed(self, serves: impl Fn(DVec2, DVec2) -> bool) -> Self {
        let mut trimmed = Self::empty();
        for road in &self.roads {
            let is_used = |pair: &[DVec2]| {
                !road.is_new
                    || road.rank == Rank::High
                    || self.junction(pair[1], 0.6 * STEP).is_some()
                    || serves(pair[1], (pair[1] - pair[0]).normalize())
            };
            if let Some(last) = road.points.windows(2).rposition(is_used) {
                // A junction may lie in the next length.
                let points = road.points.iter().copied().take(last + 3).collect();
                trimmed.add(Road {
                    is_new: road.is_new,
                    ..Road::new(points, [road.width, road.pavement], road.rank)
                });
            }
        }
        trimmed
    }

    pub(super) fn new_streets(&self) -> Vec<Street> {
        let street = |road: &Road| Street {
            path: road.points.iter().map(|point| (*point * 100.0).round() / 100.0).collect(),
            width: road.width,
            pavement: road.pavement,
            lined: road.width > 7.0,
        };
        self.roads.iter().filter(|road| road.is_new).map(street).collect()
    }
}
