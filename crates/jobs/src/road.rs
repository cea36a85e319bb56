//! Roads: the runs of track between points and ends, and how much of each is clear of its neighbours.

use std::{collections::BTreeMap, ops::Range};

use glam::DVec3;
use tidewater_rail::{PieceId, Port, Track, VEHICLE_WIDTH, Way};

use crate::{
    census::Standing,
    ways::{self, onward},
};

/// Vehicles pass one another where centre lines are this many metres apart.
const CLEARANCE: f64 = VEHICLE_WIDTH + 0.3;
/// How far from points their other roads are followed, and in what steps, in metres.
const FARTHEST_FOULING: f64 = 120.0;
const STRIDE: f64 = 0.25;
const MOST_NEIGHBOURS: usize = 32;

/// Track with no points in it. If it has just one dead end, it runs towards that.
#[derive(Clone, Debug)]
pub struct Road {
    /// In order, each with the metres at which it begins.
    legs: Vec<(Way, f64)>,
    by_piece: BTreeMap<PieceId, usize>,
    length: f64,
    /// The part on which a vehicle is in the way of nothing that uses the points.
    clear: Range<f64>,
}

impl Road {
    /// The road that a piece is part of, unless it is points, a crossing, a turntable or a buffer stop.
    pub fn through(track: &Track, piece: PieceId) -> Option<Self> {
        let own = Some(Way { piece, route: 0, backwards: false }).filter(|&way| is_plain(track, way))?;
        let run = |from: Way| {
            let next = |way: &Way| track.after(*way).filter(|&it| is_plain(track, it) && it.piece != piece);
            Vec::from_iter(std::iter::successors(Some(from), next))
        };
        let ahead = run(own);
        let is_ring = track.after(ahead[ahead.len() - 1]) == Some(own);
        let behind = if is_ring { Vec::new() } else { run(own.reversed()) };
        let mut all = Vec::from_iter(behind.iter().skip(1).rev().map(|way| way.reversed()).chain(ahead));
        if is_dead(track, all[0].reversed()) && !is_dead(track, all[all.len() - 1]) {
            all = all.iter().rev().map(|way| way.reversed()).collect();
        }
        let (mut legs, mut length) = (Vec::new(), 0.0);
        for &way in &all {
            legs.push((way, length));
            length += ways::length(track, way);
        }
        let by_piece = all.iter().enumerate().map(|(index, way)| (way.piece, index)).collect();
        let mut road = Self { legs, by_piece, length, clear: 0.0..length };
        let [first, last] = [false, true].map(|is_far| road.fouled(track, is_far));
        road.clear = first..(length - last).max(first);
        Some(road)
    }

    /// Only as much of it as lies on one of its pieces, or within `reach` metres of that.
    #[must_use]
    pub(crate) fn round(mut self, track: &Track, piece: PieceId, reach: f64) -> Self {
        let (way, from) = self.legs[self.by_piece[&piece]];
        let start = self.clear.start.max(from - reach);
        self.clear = start..self.clear.end.min(from + ways::length(track, way) + reach).max(start);
        self
    }

    /// The metres of it that are clear of the points.
    pub fn room(&self) -> f64 {
        self.clear.end - self.clear.start
    }

    /// Points along that part, from the end at which it is entered.
    pub fn line(&self, track: &Track) -> Vec<DVec3> {
        let steps = (self.room() / 3.0).ceil().clamp(1.0, 200.0);
        let along = (0..=steps as u32).map(|step| self.clear.start + self.room() * f64::from(step) / steps);
        along.map(|along| self.position(track, along)).collect()
    }

    /// Whether a piece is part of it.
    pub fn has(&self, piece: PieceId) -> bool {
        self.by_piece.contains_key(&piece)
    }

    pub(crate) fn ways(&self) -> impl DoubleEndedIterator<Item = Way> {
        self.legs.iter().map(|leg| leg.0)
    }

    /// Its first and its last way, each leading out of it.
    pub(crate) fn exits(&self) -> [Way; 2] {
        [self.legs[0].0.reversed(), self.legs[self.legs.len() - 1].0]
    }

    /// Whether it ends at buffers, or where the rails do.
    pub(crate) fn is_dead_end(&self, track: &Track) -> bool {
        is_dead(track, self.exits()[1])
    }

    /// Whether a way of it goes the way that it runs.
    pub(crate) fn runs_with(&self, way: Way) -> bool {
        self.leg(way.piece).is_some_and(|leg| leg.0 == way)
    }

    /// The metres from where one of its ways is entered to where the clear part begins, going that way.
    pub(crate) fn to_clear(&self, track: &Track, way: Way) -> Option<f64> {
        let (own, from) = self.leg(way.piece)?;
        Some(if own == way {
            self.clear.start - from
        } else {
            from + ways::length(track, way) - self.clear.end
        })
    }

    /// How far along it the middle of a vehicle is, if that is on it.
    pub(crate) fn along(&self, track: &Track, vehicle: &Standing) -> Option<f64> {
        let ((own, from), middle) = (self.leg(vehicle.middle.way.piece)?, vehicle.middle);
        Some(from + if own == middle.way { middle.gone } else { ways::length(track, own) - middle.gone })
    }

    /// Whether a vehicle is wholly on its clear part, but for buffers that are pressed in.
    pub(crate) fn holds(&self, track: &Track, vehicle: &Standing) -> bool {
        let half = vehicle.length / 2.0 - tidewater_rail::MAX_STROKE;
        self.along(track, vehicle)
            .is_some_and(|at| at - half >= self.clear.start && at + half <= self.clear.end)
    }

    fn leg(&self, piece: PieceId) -> Option<(Way, f64)> {
        self.by_piece.get(&piece).map(|&index| self.legs[index])
    }

    fn position(&self, track: &Track, along: f64) -> DVec3 {
        let (way, from) = self.legs[self.legs.partition_point(|leg| leg.1 <= along).saturating_sub(1)];
        position(track, way, along - from)
    }

    /// The metres at one end on which a vehicle would be struck by one on another road of the points.
    fn fouled(&self, track: &Track, is_far: bool) -> f64 {
        let Some(port) = track.beyond(self.exits()[usize::from(is_far)]) else { return 0.0 };
        let neighbours = self.neighbours(track, port);
        let is_clear = |metres: &f64| {
            let own = self.position(track, if is_far { self.length - metres } else { *metres });
            neighbours.iter().all(|other| other.distance_squared(own) >= CLEARANCE * CLEARANCE)
        };
        let tries = (0..).map(|step| f64::from(step) * STRIDE);
        let mut tries = tries.take_while(|metres| *metres < self.length.min(FARTHEST_FOULING));
        tries.find(is_clear).unwrap_or(self.length.min(FARTHEST_FOULING))
    }

    /// Points along the routes of a junction that do not lead to `port`, and along what lies beyond them.
    fn neighbours(&self, track: &Track, Port { piece, end }: Port) -> Vec<DVec3> {
        let junction = track.piece(piece);
        let others = track.ways_over(piece).filter(|way| !junction.joins(way.route).contains(&Some(end)));
        let mut queue = Vec::from_iter(others.map(|way| (way, FARTHEST_FOULING)));
        let mut points = Vec::new();
        for next in 0..MOST_NEIGHBOURS {
            let Some(&(way, left)) = queue.get(next) else { break };
            let length = ways::length(track, way);
            let steps = (2.0 * length.min(left)) as u32;
            points.extend((0..=steps).map(|step| position(track, way, f64::from(step) / 2.0)));
            let beyond =
                onward(track, way).filter(|it| left > length && !self.has(it.piece) && it.piece != piece);
            queue.extend(beyond.map(|it| (it, left - length)));
        }
        points
    }
}

fn is_plain(track: &Track, way: Way) -> bool {
    let piece = track.piece(way.piece);
    piece.routes().len() == 1 && piece.deck().is_none()
}

fn is_dead(track: &Track, way: Way) -> bool {
    track.beyond(way).is_none_or(|port| track.piece(port.piece).routes().is_empty())
}

fn position(track: &Track, way: Way, gone: f64) -> DVec3 {
    let route = track.route(way);
    route.pose((if way.backwards { route.length() - gone } else { gone }).clamp(0.0, route.length())).position
}
