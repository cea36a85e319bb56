//! What lies just beyond each end of each consist.
//!
//! The search follows the track graph and never compares positions in space, so a train on a bridge or on
//! the next road is never mistaken for one ahead. It looks as far as anything can close in one step, so
//! nothing passes through anything at any speed.

use super::Obstacle;
use crate::{
    PieceId, Way,
    train::{
        consist::{Car, Consist},
        path::Line,
    },
};

/// Ends are looked for this many metres inside their buffers, so that two which touch are still found in
/// the right order, whatever the rounding.
const INSET: f64 = 0.1;

/// One end of a consist: twice the consist's index for its front, and one more for its rear.
pub(super) type Tip = usize;

pub(super) fn is_front(tip: Tip) -> bool {
    tip.is_multiple_of(2)
}

/// The car at a tip, and 1 if outwards there is the consist's forwards or else -1.
pub(super) fn car_at(consists: &[Consist], tip: Tip) -> (&Car, f64) {
    let consist = &consists[tip / 2];
    if is_front(tip) { (consist.first(), 1.0) } else { (consist.last(), -1.0) }
}

/// What a tip has ahead of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ahead {
    Clear,
    Tip(Tip),
    Fixed(Obstacle),
}

/// A tip's view at the start of a step.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub ahead: Ahead,
    /// Metres to what is ahead; infinite if nothing is.
    pub gap: f64,
    /// The tip's own speed outwards.
    pub speed: f64,
}

/// Where a tip is, facing outwards.
#[derive(Clone, Copy, Debug)]
struct Mark {
    way: Way,
    /// Metres from the start of the piece.
    s: f64,
    tip: Tip,
}

impl Mark {
    fn route(&self) -> (PieceId, usize) {
        (self.way.piece, self.way.route)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Outlook {
    /// By tip.
    pub views: Vec<View>,
    /// Sorted along each route. They are kept between steps, in which the order seldom changes.
    marks: Vec<Mark>,
    /// By piece: the last survey in which a tip might have entered it, and on which route.
    claims: Vec<(u64, usize)>,
    surveys: u64,
}

impl Outlook {
    pub fn new(pieces: usize) -> Self {
        Self { claims: vec![(0, 0); pieces], ..Self::default() }
    }

    /// Finds every tip's view, given that no car moves more than `travel` metres in the step.
    pub fn survey(&mut self, line: &Line, consists: &[Consist], travel: f64) {
        self.surveys += 1;
        let mark = |tip: Tip| {
            let (car, outwards) = car_at(consists, tip);
            let at = car.at + outwards * (car.stock.length / 2.0 - INSET);
            let leg = consists[tip / 2].path.leg_at(at);
            Mark { way: if is_front(tip) { leg.way } else { leg.way.reversed() }, s: leg.on_route(at), tip }
        };
        if self.marks.len() == 2 * consists.len() {
            self.marks.iter_mut().for_each(|old| *old = mark(old.tip));
        } else {
            self.marks.clear();
            self.marks.extend((0..2 * consists.len()).map(mark));
        }
        self.marks.sort_unstable_by(|a, b| a.route().cmp(&b.route()).then(a.s.total_cmp(&b.s)));

        self.views.clear();
        self.views.extend((0..2 * consists.len()).map(|tip| {
            let (car, outwards) = car_at(consists, tip);
            View { ahead: Ahead::Clear, gap: f64::INFINITY, speed: car.speed * outwards }
        }));
        // Of two tips that could enter one turnout in this step, one that is on its way gets it.
        for advancing in [true, false] {
            for index in 0..self.marks.len() {
                let tip = self.marks[index].tip;
                if (self.views[tip].speed > 0.0) == advancing
                    && let Some((ahead, gap)) = self.look(line, index, travel)
                {
                    self.views[tip] = View { ahead, gap: gap.max(0.0), ..self.views[tip] };
                }
            }
        }
        // Two tips share one gap, so each must see the other.
        for tip in 0..self.views.len() {
            if let Ahead::Tip(other) = self.views[tip].ahead {
                if self.views[other].ahead == Ahead::Tip(tip) {
                    self.views[other].gap = self.views[tip].gap;
                } else {
                    self.views[tip] = View { ahead: Ahead::Clear, gap: f64::INFINITY, ..self.views[tip] };
                }
            }
        }
    }

    fn look(&mut self, line: &Line, index: usize, travel: f64) -> Option<(Ahead, f64)> {
        let Mark { mut way, mut s, .. } = self.marks[index];
        let mut nearest = if way.backwards { index.wrapping_sub(1) } else { index + 1 };
        let mut gone = -INSET;
        let reach = 2.0 * travel + INSET;
        loop {
            let route = (way.piece, way.route);
            if let Some(other) = self.marks.get(nearest).filter(|other| other.route() == route) {
                let gap = gone + (other.s - s).abs() - INSET;
                return (gap <= reach).then_some((Ahead::Tip(other.tip), gap));
            }
            gone += if way.backwards { s } else { line.track.route(way).length() - s };
            if gone > reach + INSET {
                return None;
            }
            let Some(next) = line.track.after(way) else {
                let stop = line.track.beyond(way).map(|port| Obstacle::BufferStop(port.piece));
                return Some((Ahead::Fixed(stop.unwrap_or(Obstacle::OpenEnd(way.piece))), gone));
            };
            if line.is_fouled(next) || (gone <= travel + INSET && !self.claim(next)) {
                return Some((Ahead::Fixed(Obstacle::FouledTurnout(next.piece)), gone));
            }
            way = next;
            let route = (way.piece, way.route);
            (s, nearest) = if way.backwards {
                let beyond = self.marks.partition_point(|mark| mark.route() <= route);
                (line.track.route(way).length(), beyond.wrapping_sub(1))
            } else {
                (0.0, self.marks.partition_point(|mark| mark.route() < route))
            };
        }
    }

    /// Reserves the way for this step, unless another route of its piece is reserved already.
    fn claim(&mut self, way: Way) -> bool {
        let claim = &mut self.claims[way.piece.0];
        if claim.0 != self.surveys {
            *claim = (self.surveys, way.route);
        }
        claim.1 == way.route
    }
}
