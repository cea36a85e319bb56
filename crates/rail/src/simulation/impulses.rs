//! Inelastic impulses between rigid bodies, so that no gap closes by more than it has within a step.
//!
//! Each impulse keeps momentum and takes energy away, whatever their order or number. When they run out before
//! a pile-up has settled, movement is cut short instead, so bodies never enter each other.

use glam::DVec3;

use crate::{STEP, train::chain::ROUNDING};

/// The coefficient of friction between bodies that tear at each other.
const RUBBING: f64 = 0.8;

/// Something that an impulse can move: a wreck by east, north and spin, or a consist along its path alone.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mover {
    pub velocity: DVec3,
    /// One over its inertia, in each of those.
    pub lightness: DVec3,
    /// The impulse that friction can still take while it stands.
    pub hold: f64,
    /// The share of a step's movement that there is room for.
    pub share: f64,
}

/// A gap between two movers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub movers: [usize; 2],
    /// The gap closes at the sum of these, each dotted with its mover's velocity.
    pub rows: [DVec3; 2],
    /// The speed of closing that would use it up in one step.
    pub may_close: f64,
}

impl Gap {
    pub fn new(movers: [usize; 2], rows: [DVec3; 2], metres: f64) -> Self {
        Self { movers, rows, may_close: metres.max(0.0) / STEP }
    }

    pub fn closing(&self, movers: &[Mover]) -> f64 {
        self.rates(movers).iter().sum()
    }

    /// The impulse that changes the speed of closing by 1 m/s, if friction holds neither.
    pub fn mass(&self, movers: &[Mover]) -> f64 {
        1.0 / (self.give(movers, 0) + self.give(movers, 1)).max(1e-30)
    }

    /// Takes `excess` off the speed of closing. One that stands stays put if its friction can take the blow.
    /// Otherwise the surfaces rub, against a sliding that `sliding` measures as `rows` do the closing.
    pub fn stop(&self, movers: &mut [Mover], mut excess: f64, sliding: [DVec3; 2]) {
        for (side, other) in [(0, 1), (1, 0)].into_iter().filter(|_| self.movers[0] != self.movers[1]) {
            let (give, share) = (self.give(movers, other), self.rows[side].truncate().length());
            let hold = &mut movers[self.movers[side]].hold;
            if *hold > 0.0 && give > 0.0 {
                let (needed, held) = (excess / give, *hold / share);
                *hold = (*hold - needed * share).max(0.0);
                self.push_one(movers, other, needed.min(held));
                if needed <= held {
                    return;
                }
                excess -= held * give;
            }
        }
        let (impulse, along) = (excess * self.mass(movers), Self { rows: sliding, ..*self });
        self.push(movers, impulse);
        let most = RUBBING * impulse;
        along.push(movers, (along.closing(movers) * along.mass(movers)).clamp(-most, most));
    }

    pub fn push(&self, movers: &mut [Mover], impulse: f64) {
        (0..2).for_each(|side| self.push_one(movers, side, impulse));
    }

    fn push_one(&self, movers: &mut [Mover], side: usize, impulse: f64) {
        let mover = &mut movers[self.movers[side]];
        mover.velocity -= mover.lightness * self.rows[side] * impulse;
        mover.hold = 0.0;
    }

    fn rates(&self, movers: &[Mover]) -> [f64; 2] {
        [0, 1].map(|side| self.rows[side].dot(movers[self.movers[side]].velocity))
    }

    /// The speed of closing that a side loses for a unit of impulse. A train can meet itself.
    fn give(&self, movers: &[Mover], side: usize) -> f64 {
        let pushed =
            if self.movers[0] == self.movers[1] { self.rows[0] + self.rows[1] } else { self.rows[side] };
        self.rows[side].dot(movers[self.movers[side]].lightness * pushed)
    }
}

/// Cuts the movers' shares until every gap holds. Standing still always does, so this ends.
pub(super) fn make_room(gaps: impl Iterator<Item = Gap> + Clone, movers: &mut [Mover]) {
    for round in 0.. {
        let mut holds = true;
        for gap in gaps.clone() {
            let rates = gap.rates(movers);
            let moves = [0, 1].map(|side| rates[side] * movers[gap.movers[side]].share);
            let excess = moves[0] + moves[1] - gap.may_close;
            if excess > 10.0 * ROUNDING {
                let is_one = gap.movers[0] == gap.movers[1];
                let closing =
                    if is_one { moves[0] + moves[1] } else { moves[0].max(0.0) + moves[1].max(0.0) };
                let kept = if round < 16 { 1.0 - excess / closing } else { 0.0 };
                for side in (0..2 - usize::from(is_one)).filter(|&side| is_one || moves[side] > 0.0) {
                    movers[gap.movers[side]].share *= kept;
                }
                holds = false;
            }
        }
        if holds {
            return;
        }
    }
}
