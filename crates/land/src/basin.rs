//! The beds and banks that are dug for water.

use crate::{
    Area, SIDE_SLOPE,
    earthworks::{AREA_REACH, closing},
};

/// Metres across for each metre down a pond's bank and bed.
const SHELF: f64 = 3.0;
/// Metres behind its outline at which a walled basin's side starts, so that no earth shows in front of a wall.
const WALL_FOOT: f64 = 0.4;
/// Rise for each metre across that side.
const WALL_SLOPE: f64 = 10.0;
/// The bed where two basins meet rises by this much for each metre of ground between them.
const MOUTH_SLOPE: f64 = 1.5;

/// A hollow dug for water.
#[derive(Clone, Debug, PartialEq)]
pub struct Basin {
    /// The shore at the highest level.
    pub area: Area,
    /// The water's highest level, in metres.
    pub level: f64,
    /// Its lowest level.
    pub low: f64,
    /// Metres from the lowest level to the bed, away from the shore. Zero digs nothing.
    pub depth: f64,
    /// Metres across for each metre down from the shore to the bed.
    shelf: f64,
    /// Whether its sides are all but upright, with no bank.
    pub is_walled: bool,
    /// Whether it opens into the like basins that it touches, and keeps its rim against their banks.
    pub joins: bool,
}

impl Basin {
    /// A pond whose water stays between two levels. If it moves, its sides are steep enough to reach the bed.
    pub fn new(area: Area, [low, level]: [f64; 2], depth: f64) -> Self {
        let shelf =
            if low < level { (area.half_width() / (level - low + depth)).clamp(0.01, SHELF) } else { SHELF };
        Self { area, level, low, depth, shelf, is_walled: false, joins: false }
    }

    /// The height of its bed.
    pub fn bed(&self) -> f64 {
        self.low - self.depth
    }

    /// Metres from its outline, on either side, within which the distance to it matters.
    pub(crate) fn reach(&self) -> f64 {
        AREA_REACH.max((self.level - self.bed()) * self.shelf)
    }
}

/// What the basins near a point do to it, gathered in any order. All are heights in metres.
pub(crate) struct Digging {
    /// The lowest bed of the basins that the point is in.
    bed: f64,
    /// The lowest bank of those that it is outside.
    bank: f64,
    /// What no bank may cut below, or a higher basin would spill.
    rim: f64,
    /// The lowest side of a walled basin.
    wall: f64,
    /// The two nearest basins that join: the distance to each, and its bed.
    nearest: [(f64, f64); 2],
}

impl Digging {
    pub(crate) const NONE: Self = Self {
        bed: f64::MAX,
        bank: f64::MAX,
        rim: f64::MIN,
        wall: f64::MAX,
        nearest: [(f64::INFINITY, 0.0); 2],
    };

    /// Takes in a basin whose shore is `distance` metres away.
    pub(crate) fn add(&mut self, basin: &Basin, distance: f64) {
        if basin.depth <= 0.0 || distance >= AREA_REACH {
            return;
        }
        let closing = closing(distance, AREA_REACH);
        let shore = basin.level + distance / if distance < 0.0 { basin.shelf } else { SHELF };
        if basin.is_walled {
            self.wall = self.wall.min(basin.bed() + (distance - WALL_FOOT).max(0.0) * WALL_SLOPE + closing);
        } else if distance < 0.0 {
            self.bed = self.bed.min(shore.max(basin.bed()));
        } else {
            self.bank = self.bank.min(shore + closing);
        }
        if basin.joins {
            let crest = basin.level + 0.3 - (distance - 3.0).max(0.0) * SIDE_SLOPE;
            self.rim = self.rim.max(shore.min(crest) - closing);
            let ([first, second], own) = (self.nearest, (distance, basin.bed()));
            self.nearest =
                if own < first { [own, first] } else { [first, if own < second { own } else { second }] };
        }
    }

    /// The ground after ponds are dug in it.
    pub(crate) fn ponds(&self, height: f64) -> f64 {
        let [(inside, bed), (other, _)] = self.nearest;
        // From inside one basin, the two distances add up to nothing where the nearest shore is the other's too.
        let mouth = if inside < 0.01 { bed + (inside + other).max(0.0) * MOUTH_SLOPE } else { f64::MAX };
        height.min(self.bed).min(mouth).min(self.bank.max(self.rim))
    }

    /// The ground after walled basins are dug in it. They are cut through yards, which ponds are not.
    pub(crate) fn walls(&self, height: f64) -> f64 {
        height.min(self.wall)
    }
}
