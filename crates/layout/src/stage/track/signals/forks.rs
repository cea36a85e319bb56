//! The branches that a signal leads to, for which it needs a bracket or a junction indicator.

use std::collections::HashMap;

use tidewater_rail::{Port, Pose, Signal, Track, Way};

use crate::Post;

/// The most pieces beyond a signal that are looked at.
const MOST_PIECES: usize = 200;

/// A route that leaves the straightest line at facing points.
pub(super) struct Fork {
    /// The end by which trains come to the points.
    toe: Port,
    route: usize,
    pub is_left: bool,
}

impl Fork {
    /// Whether the points lie for it.
    pub(super) fn is_taken(&self, track: &Track) -> bool {
        track.piece(self.toe.piece).route_from(self.toe.end).is_some_and(|(route, _)| route == self.route)
    }
}

pub(super) struct Forks<'a> {
    track: &'a Track,
    /// For each way that has signals, how far along it the last is.
    last: HashMap<(usize, usize, bool), f64>,
}

impl<'a> Forks<'a> {
    pub(super) fn new(track: &'a Track, posts: &[Post]) -> Self {
        let mut last = HashMap::new();
        for (way, gone) in posts.iter().map(|post| travelled(track, post.signal)) {
            last.entry(key(way)).and_modify(|last: &mut f64| *last = last.max(gone)).or_insert(gone);
        }
        Self { track, last }
    }

    /// Those on the straightest line from a signal to the next, nearest first.
    pub(super) fn beyond(&self, signal: Signal) -> Vec<Fork> {
        let (track, mut forks) = (self.track, Vec::new());
        let (mut way, gone) = travelled(track, signal);
        if self.last[&key(way)] > gone {
            return forks;
        }
        for _ in 0..MOST_PIECES {
            let Some(toe) = track.beyond(way).filter(|toe| track.piece(toe.piece).deck().is_none()) else {
                break;
            };
            let Some(straightest) =
                track.ways_from(toe).min_by(|a, b| turn(track, *a).total_cmp(&turn(track, *b)))
            else {
                break;
            };
            way = straightest;
            let [start, end] = ends(track, way);
            forks.extend(track.ways_from(toe).filter(|other| *other != way).map(|other| {
                let bearing = |to: Pose| start.ahead().angle_to((to.position - start.position).truncate());
                Fork { toe, route: other.route, is_left: bearing(ends(track, other)[1]) > bearing(end) }
            }));
            if self.last.contains_key(&key(way)) {
                break;
            }
        }
        forks
    }
}

/// The way that a signal is on, and the metres to it from where that is entered.
fn travelled(track: &Track, Signal { at, backwards }: Signal) -> (Way, f64) {
    let way = Way { piece: at.piece, route: at.route, backwards };
    (way, if backwards { track.route(way).length() - at.offset } else { at.offset })
}

fn key(way: Way) -> (usize, usize, bool) {
    (way.piece.0, way.route, way.backwards)
}

/// Where a way is entered and left, facing along it.
fn ends(track: &Track, way: Way) -> [Pose; 2] {
    let route = track.route(way);
    let [first, last] = [0.0, route.length()].map(|s| route.pose(s));
    if way.backwards { [last.reversed(), first.reversed()] } else { [first, last] }
}

/// The curvature of a way at its tightest.
fn turn(track: &Track, way: Way) -> f64 {
    track.route(way).min_radius().map_or(0.0, f64::recip)
}
