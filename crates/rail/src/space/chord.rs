//! The track as short straight lines.

use glam::{DVec2, DVec3};

use super::Outline;
use crate::{PieceId, Track, Way};

/// The longest chord in metres, and the most that one strays from its curve.
const CHORD: f64 = 20.0;
const SAG: f64 = 0.05;
/// Beyond this many chords in all they grow longer instead, which bounds the memory.
const MOST_CHORDS: f64 = 200_000.0;

/// A straight line that stands for part of a route, or for all of a turntable.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chord {
    pub way: Way,
    pub span: [f64; 2],
    pub ends: [DVec2; 2],
    /// The line, with as much more as a vehicle can overhang an end of the rails.
    pub outline: Outline,
    pub curvature: f64,
    /// The most that the route strays from it.
    pub sag: f64,
}

/// The chords of every route, in order, each `overhang` metres longer where the rails may end.
pub(super) fn chords(track: &Track, overhang: f64) -> Vec<Chord> {
    let shortest = track.length() / MOST_CHORDS;
    let ways = |(piece, laid): (PieceId, &crate::Piece)| {
        (0..laid.routes().len()).map(move |route| Way { piece, route, backwards: false })
    };
    let mut chords = Vec::new();
    for way in track.pieces().flat_map(ways) {
        let (route, is_deck) = (track.route(way), track.piece(way.piece).deck().is_some());
        let curvature = route.min_radius().map_or(0.0, f64::recip);
        let longest = (8.0 * SAG / curvature).sqrt().min(CHORD).max(shortest);
        let count = if is_deck { 1.0 } else { (route.length() / longest).ceil().max(1.0) };
        let length = route.length() / count;
        // A turntable's road can be an end of the rails too, and so can a buffer stop once it has given way.
        let [before, after] =
            [way.reversed(), way].map(|way| match track.beyond(way).map(|port| track.piece(port.piece)) {
                Some(next) if next.deck().is_none() && !next.routes().is_empty() => 0.0,
                _ => overhang,
            });
        let rise = route.max_slope() * (length / 2.0 + overhang);
        chords.extend((0..count as usize).map(|index| {
            let span = [index as f64 * length, (index + 1) as f64 * length];
            let [from, to] = span.map(|s| route.pose(s).position);
            let ahead = (to - from).truncate().normalize_or(DVec2::X);
            let first = from - ahead.extend(0.0) * if index == 0 { before } else { 0.0 };
            let last = to + ahead.extend(0.0) * if index + 1 == count as usize { after } else { 0.0 };
            let half = DVec2::X * first.truncate().distance(last.truncate()) / 2.0;
            let mut outline = Outline::of_vehicle(first.midpoint(last), ahead, half, 0.0);
            (outline.bottom, outline.top) = (outline.bottom - rise, outline.top + rise);
            let sag = (length * length * curvature / 8.0).min(length / 2.0);
            Chord { way, span, ends: [from.truncate(), to.truncate()], outline, curvature, sag }
        }));
    }
    chords
}

impl Chord {
    /// The point of its centre line that is abreast of another, or else its nearer end.
    pub fn rail_near(&self, track: &Track, point: DVec2) -> DVec3 {
        let ([from, to], [first, last]) = (self.ends, self.span);
        let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-9);
        track.route(self.way).pose(first + (last - first) * along.clamp(0.0, 1.0)).position
    }
}
