//! Fitting an engine shed to its track and to its neighbours.

use std::ops::Range;

use glam::DVec3;
use tidewater_kit::track::{
    BAY, Fixture, SHED_DOOR, SHED_DOORWAY, SHED_EAVES, SHED_WALL, ShedSide, Size, Support,
};
use tidewater_rail::{End, PieceId, PieceKind, Port, Route, Track};

use super::{
    Layer,
    panel::{abreast, between, split, standing},
    survey::{Meeting, Survey, Upright},
};
use crate::civil::STOP_LENGTH;

/// From the centre line to the outside of a wall, in metres: the usual, then what other track may force.
const WIDTHS: [f64; 3] = [3.1, 2.7, 2.2];
/// Sheds whose tracks are no farther apart than this are joined.
const JOINED: f64 = 8.01;
/// How far a shed goes on past the face of a buffer stop.
const PAST_STOP: f64 = STOP_LENGTH + 0.8;
const WALL: f64 = SHED_WALL as f64;
const EAVES: f64 = SHED_EAVES as f64;
const DOORWAY: f64 = SHED_DOORWAY as f64;

pub(super) struct Shed<'a> {
    route: &'a Route,
    /// Each with its left side and its right.
    bays: Vec<(Range<f64>, [ShedSide; 2])>,
    /// What is joined to the start and to the end.
    beyond: [Option<PieceKind>; 2],
}

/// An end of a shed that is not joined to another shed.
struct Gable {
    /// The distance along the route of its outer face, and 1 if that looks along the route, or else -1.
    s: f64,
    way: f64,
    sides: [ShedSide; 2],
    beyond: Option<PieceKind>,
}

impl<'a> Shed<'a> {
    pub(super) fn plan(track: &'a Track, piece: PieceId, survey: &Survey) -> Self {
        let route = &track.piece(piece).routes()[0];
        let beyond = [End::START, End::END]
            .map(|end| Some(track.piece(track.joined(Port { piece, end })?.piece).kind()));
        let [before, after] =
            beyond.map(|kind| if kind == Some(PieceKind::BufferStop) { PAST_STOP } else { 0.0 });
        let count = ((before + route.length() + after) / f64::from(BAY)).round().max(1.0);
        let spans: Vec<_> = split(-before..route.length() + after, count as usize).collect();
        let [left, right] = [1.0, -1.0].map(|side| plan_side(route, &spans, side, survey));
        Self {
            route,
            bays: spans.into_iter().zip(left.into_iter().zip(right).map(Into::into)).collect(),
            beyond,
        }
    }

    pub(super) fn build(&self, survey: &Survey, layer: &mut Layer) {
        for (span, [left, right]) in &self.bays {
            let [from, to] = [span.start, span.end].map(|s| self.route.pose(s).position);
            // A bay turned round serves for its own mirror image.
            let (sides, ends) =
                if left <= right { ([*left, *right], [from, to]) } else { ([*right, *left], [to, from]) };
            layer.place(Fixture::ShedBay(sides), |model| between(model, ends, BAY));
        }
        for gable in self.gables() {
            let (pose, [left, right]) = (self.route.pose(gable.s), gable.sides);
            let (out, sides) =
                (pose.direction * gable.way, if gable.way > 0.0 { [left, right] } else { [right, left] });
            let is_shut = gable.is_shut() && survey.is_clear(&self.across(&gable, [-DOORWAY, DOORWAY]));
            let fixture = if is_shut { Fixture::ShedBack(sides) } else { Fixture::ShedFront(sides) };
            layer.place(fixture, |model| standing(model, pose.position, out));
            // Doors would hang over a turntable's pit.
            if gable.is_shut() || gable.beyond == Some(PieceKind::Turntable) {
                continue;
            }
            for (_, side) in gable.piers() {
                let hinge = abreast(&pose, side * (DOORWAY + 0.08)) + out * 0.12;
                let swing = (out + pose.ahead().perp().extend(0.0) * side * 0.14).normalize();
                let leaf = Upright::between([hinge, hinge + swing * f64::from(SHED_DOOR)], 0.06, EAVES);
                if survey.is_clear(&leaf) {
                    layer.place(Fixture::ShedDoor, |model| standing(model, hinge + DVec3::Z * 0.02, swing));
                }
            }
        }
    }

    pub(super) fn uprights(&self) -> Vec<Upright> {
        let mut walls = Vec::new();
        for (span, sides) in &self.bays {
            let walled = sides.iter().zip([1.0, -1.0]).filter(|(of, _)| of.support == Support::Wall);
            walls.extend(
                walled.map(|(of, side)| wall(self.route, span.clone(), side, of.width.metres().into())),
            );
        }
        for gable in self.gables() {
            let from = if gable.is_shut() { 0.0 } else { DOORWAY };
            walls.extend(gable.piers().map(|(width, side)| self.across(&gable, [side * from, side * width])));
        }
        walls
    }

    fn gables(&self) -> impl Iterator<Item = Gable> {
        let (first, last) = (&self.bays[0], &self.bays[self.bays.len() - 1]);
        let ends = [
            Gable { s: first.0.start, way: -1.0, sides: first.1, beyond: self.beyond[0] },
            Gable { s: last.0.end, way: 1.0, sides: last.1, beyond: self.beyond[1] },
        ];
        ends.into_iter().filter(|gable| gable.beyond != Some(PieceKind::EngineShed))
    }

    /// The part of a gable between two distances to the left of the route.
    fn across(&self, gable: &Gable, lefts: [f64; 2]) -> Upright {
        Upright::beside(self.route, gable.s - gable.way * WALL..gable.s, lefts, EAVES)
    }
}

impl Gable {
    fn is_shut(&self) -> bool {
        self.beyond == Some(PieceKind::BufferStop)
    }

    /// The width and the side of each half that comes down to the ground.
    fn piers(&self) -> impl Iterator<Item = (f64, f64)> {
        let standing =
            self.sides.into_iter().zip([1.0, -1.0]).filter(|(of, _)| of.support != Support::Girder);
        standing.map(|(of, side)| (of.width.metres().into(), side))
    }
}

fn wall(route: &Route, span: Range<f64>, side: f64, width: f64) -> Upright {
    Upright::beside(route, span, [side * (width - WALL), side * width], EAVES)
}

/// One side of every bay. It has one width from end to end, so that the roof is whole.
fn plan_side(route: &Route, spans: &[Range<f64>], side: f64, survey: &Survey) -> Vec<ShedSide> {
    let next_shed = |s: f64| {
        let pose = route.pose(s);
        let nearest = survey.alongside(&pose, side, JOINED, 1.0).into_iter().next();
        nearest.filter(|met| {
            survey.lines()[met.line].indoors && (met.pose.position.z - pose.position.z).abs() < 0.5
        })
    };
    let neighbours: Vec<_> =
        spans.iter().map(|span| [span.start + 0.1, span.end - 0.1].map(next_shed)).collect();
    // The margins are for gutters and drainpipes.
    let is_clear = |span: &Range<f64>, width: f64| {
        survey.is_clear(&wall(route, span.start - 0.25..span.end + 0.25, side, width + 0.04))
    };
    // Sheds that fan out, as they do round a turntable, keep their own walls.
    let halves = neighbours.iter().flatten().flatten().map(|met| {
        (met.left.abs() / 2.0).min(if met.skew < 0.01 { JOINED } else { WIDTHS[0] }).max(WIDTHS[2])
    });
    let width = halves.reduce(f64::min).unwrap_or_else(|| {
        let fouled = |width: &f64| spans.iter().filter(|span| !is_clear(span, *width)).count();
        WIDTHS.into_iter().min_by_key(fouled).unwrap_or(WIDTHS[0])
    });
    let support = |(span, ends): (&Range<f64>, &[Option<Meeting>; 2])| {
        let is_joined = ends.iter().all(|met| met.is_some_and(|met| met.left.abs() < 2.0 * width + 0.1));
        match (is_clear(span, width), is_joined) {
            (true, true) => Support::Column,
            (true, false) => Support::Wall,
            (false, _) => Support::Girder,
        }
    };
    spans
        .iter()
        .zip(&neighbours)
        .map(|bay| ShedSide { width: Size::of(width), support: support(bay) })
        .collect()
}
