//! What lies just beyond each end of each consist, along the track.
//!
//! The search follows the track graph and never compares positions in space, so a train on a bridge or on
//! the next road is never mistaken for one ahead. It looks as far as anything can close in one step, so
//! nothing passes through anything at any speed. The ends on each route are kept in a sorted list, which
//! only those that move ever touch.

use crate::{
    MAX_STROKE, PieceId, PieceKind, Way,
    train::{car::Car, consist::Consist, line::Line},
};

/// Ends are looked for this many metres inside their buffers, so that two which are pressed together are
/// still found in the right order.
const INSET: f64 = MAX_STROKE + 0.05;

/// An end sees this many metres even when nothing moves. On a tight curve the corners of two vehicles come
/// close while their buffers are still that far apart.
const LEAST_REACH: f64 = 1.5;

/// One end of a consist: twice the consist's index for its front, and one more for its rear.
pub(super) type Tip = usize;

pub(super) fn is_front(tip: Tip) -> bool {
    tip.is_multiple_of(2)
}

/// 1 if outwards at a tip is its consist's forwards, or else -1.
pub(super) fn outwards(tip: Tip) -> f64 {
    if is_front(tip) { 1.0 } else { -1.0 }
}

pub(super) fn car_at(consists: &[Consist], tip: Tip) -> &Car {
    if is_front(tip) { consists[tip / 2].first() } else { consists[tip / 2].last() }
}

/// What a tip has ahead of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ahead {
    Tip(Tip),
    BufferStop(PieceId),
}

/// What is ahead and the metres to it, which are negative if buffers are pressed in.
pub(super) type View = Option<(Ahead, f64)>;

/// Where a tip is, facing outwards.
#[derive(Clone, Copy, Debug)]
struct Mark {
    way: Way,
    /// Metres along the route.
    s: f64,
    /// The tips before and after it on the route.
    beside: [Option<Tip>; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Outlook {
    /// By tip.
    marks: Vec<Mark>,
    /// By route: its first and its last tip.
    outermost: Vec<[Option<Tip>; 2]>,
    /// The farthest that any car moves in this step.
    pub travel: f64,
}

impl Outlook {
    /// Marks every tip afresh.
    pub fn survey(&mut self, line: &Line, consists: &[Consist]) {
        self.marks.iter().for_each(|mark| self.outermost[line.number(mark.way)] = [None; 2]);
        self.outermost.resize(line.route_count(), [None; 2]);
        self.marks.clear();
        self.marks.extend((0..2 * consists.len()).map(|tip| mark(consists, tip)));
        let mut tips: Vec<Tip> = (0..self.marks.len()).collect();
        tips.sort_by(|&a, &b| self.marks[a].s.total_cmp(&self.marks[b].s));
        tips.into_iter().for_each(|tip| self.insert(line, tip, 1));
    }

    /// Marks the tips of a consist that has moved.
    pub fn update(&mut self, line: &Line, consists: &[Consist], consist: usize) {
        for tip in [2 * consist, 2 * consist + 1] {
            let (old, new) = (self.marks[tip], mark(consists, tip));
            self.marks[tip].s = new.s;
            let in_order =
                |side: usize| old.beside[side].is_none_or(|other| self.lies_beyond(other, tip, side));
            if old.way == new.way && in_order(0) && in_order(1) {
                continue;
            }
            for side in 0..2 {
                *self.link(line, old.way, old.beside[side], 1 - side) = old.beside[1 - side];
            }
            self.marks[tip] = new;
            self.insert(line, tip, usize::from(new.s > line.track.route(new.way).length() / 2.0));
        }
    }

    /// What a tip could meet in this step. Two tips meet only if each has the other ahead of it.
    pub fn view(&self, line: &Line, tip: Tip) -> View {
        match self.look(line, tip)? {
            (Ahead::Tip(other), gap) => match self.look(line, other)? {
                (Ahead::Tip(seen), theirs) if seen == tip => Some((Ahead::Tip(other), gap.min(theirs))),
                _ => None,
            },
            stop => Some(stop),
        }
    }

    fn look(&self, line: &Line, tip: Tip) -> View {
        let Mark { mut way, mut s, beside } = self.marks[tip];
        let (mut nearest, mut gone) = (beside[usize::from(!way.backwards)], -INSET);
        let reach = 2.0 * self.travel + LEAST_REACH;
        loop {
            if let Some(other) = nearest {
                let gap = gone + (self.marks[other].s - s).abs() - INSET;
                return (gap <= reach).then_some((Ahead::Tip(other), gap));
            }
            gone += if way.backwards { s } else { line.track.route(way).length() - s };
            if gone > reach + INSET {
                return None;
            }
            let piece = line.track.beyond(way)?.piece;
            if line.track.piece(piece).kind() == PieceKind::BufferStop {
                return (!line.track.piece(piece).is_broken()).then_some((Ahead::BufferStop(piece), gone));
            }
            way = line.track.after(way)?;
            s = if way.backwards { line.track.route(way).length() } else { 0.0 };
            nearest = self.outermost[line.number(way)][usize::from(way.backwards)];
        }
    }

    /// Whether `other` comes after `tip` on their route if `side` is 1, or before it if `side` is 0.
    fn lies_beyond(&self, other: Tip, tip: Tip, side: usize) -> bool {
        ((self.marks[other].s, other) > (self.marks[tip].s, tip)) == (side == 1)
    }

    /// Where `from` keeps its neighbour on one side. With no tip, that is an end of the route's list.
    fn link(&mut self, line: &Line, way: Way, from: Option<Tip>, side: usize) -> &mut Option<Tip> {
        match from {
            Some(tip) => &mut self.marks[tip].beside[side],
            None => &mut self.outermost[line.number(way)][1 - side],
        }
    }

    /// Puts a tip in its route's list, searching from one end of it.
    fn insert(&mut self, line: &Line, tip: Tip, side: usize) {
        let (way, mut beside) = (self.marks[tip].way, [None; 2]);
        beside[1 - side] = self.outermost[line.number(way)][side];
        while let Some(other) = beside[1 - side].filter(|&other| self.lies_beyond(other, tip, side)) {
            (beside[side], beside[1 - side]) = (Some(other), self.marks[other].beside[1 - side]);
        }
        self.marks[tip].beside = beside;
        *self.link(line, way, beside[0], 1) = Some(tip);
        *self.link(line, way, beside[1], 0) = Some(tip);
    }
}

fn mark(consists: &[Consist], tip: Tip) -> Mark {
    let car = car_at(consists, tip);
    let at = car.at + outwards(tip) * (car.stock.length / 2.0 - INSET);
    let leg = consists[tip / 2].path.leg_at(at);
    Mark {
        way: if is_front(tip) { leg.way } else { leg.way.reversed() },
        s: leg.on_route(at),
        beside: [None; 2],
    }
}
