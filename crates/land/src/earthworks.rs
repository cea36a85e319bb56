//! Levelling: banks, cuttings and yards, derived from what stands on the ground.
//!
//! Each work allows the ground a range of heights that widens with distance, and the user's height is clamped
//! to what all of them allow. Nothing is written back, so lifting a track brings the old ground back, and
//! tracks side by side share one formation with no step.

use glam::{DVec2, DVec3};

use crate::shape::from_segment;

/// Metres from the centre line to the edge of the levelled strip.
pub const FORMATION_HALF_WIDTH: f64 = 3.6;
/// Rise for each metre across a bank or a cutting: the usual 1 in 1.5.
pub const SIDE_SLOPE: f64 = 1.0 / 1.5;
/// Metres from the centre line within which no other track's bank may raise the ground.
const KEPT_CLEAR: f64 = 1.9;
/// No bank or cutting spreads farther than this from its track, in metres.
const GREATEST_REACH: f64 = 250.0;
/// How far the slopes round a yard or a pond may spread, in metres.
pub(crate) const AREA_REACH: f64 = 60.0;

/// A short, straight length of the ground under a track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Formation {
    /// One end of the centre line, at the height that the ground must have.
    pub start: DVec3,
    /// The other end.
    pub end: DVec3,
}

impl Formation {
    /// How far its slopes may spread before they meet `natural` ground.
    pub(crate) fn reach(&self, natural: impl Fn(DVec2) -> f64) -> f64 {
        let across = (self.end - self.start).truncate().normalize_or(DVec2::X).perp();
        let mut reach = FORMATION_HALF_WIDTH + 10.0;
        for _ in 0..3 {
            let rise =
                |side: f64| (natural(self.start.truncate() + across * side * reach) - self.start.z).abs();
            let tallest = rise(-1.0).max(rise(0.0)).max(rise(1.0));
            reach = reach.max(FORMATION_HALF_WIDTH + 10.0 + 1.4 * tallest / SIDE_SLOPE).min(GREATEST_REACH);
        }
        reach
    }

    /// The distance from the centre line, and the formation's height abreast of `at`.
    pub(crate) fn measure(&self, at: DVec2) -> (f64, f64) {
        let (start, along) = (self.start.truncate(), (self.end - self.start).truncate());
        let length = along.length().max(1e-6);
        // The grade runs on past each end, so that neighbouring lengths agree where they overlap.
        let ahead =
            ((at - start).dot(along) / length).clamp(-FORMATION_HALF_WIDTH, length + FORMATION_HALF_WIDTH);
        let height = self.start.z + (self.end.z - self.start.z) * ahead / length;
        (from_segment(at, start, start + along).length(), height)
    }
}

/// The range of heights that the works near a point leave for it.
pub(crate) struct Allowed {
    lowest: f64,
    highest: f64,
    /// What not even a bank may rise above, since it would bury a track.
    ceiling: f64,
    /// Metres beyond the nearest levelled ground.
    clearance: f64,
}

impl Allowed {
    pub(crate) const ANY: Self =
        Self { lowest: f64::MIN, highest: f64::MAX, ceiling: f64::MAX, clearance: f64::MAX };

    /// Narrows the range for level ground at `height`, `beyond` metres away, whose slopes spread to `reach`.
    pub(crate) fn narrow(&mut self, height: f64, beyond: f64, reach: f64, fill_slope: f64) {
        if beyond < reach {
            let (beyond, closing) = (beyond.max(0.0), closing(beyond, reach));
            self.lowest = self.lowest.max(height - beyond * fill_slope - closing);
            self.highest = self.highest.min(height + beyond * SIDE_SLOPE + closing);
            self.ceiling = self.highest;
            self.clearance = self.clearance.min(beyond);
        }
    }

    /// Narrows it for a track, whose cutting leaves the ground under `spared` alone.
    pub(crate) fn carry(&mut self, height: f64, beyond: f64, reach: f64, spared: f64) {
        self.fill(height, beyond, reach, f64::MAX);
        self.cut(height, beyond, reach, spared);
        if beyond < reach {
            self.clearance = self.clearance.min(beyond.max(0.0));
        }
    }

    /// Lowers its top for a cutting, though not below `spared`.
    pub(crate) fn cut(&mut self, height: f64, beyond: f64, reach: f64, spared: f64) {
        if beyond < reach {
            let floor = height + closing(beyond, reach);
            let side = |beyond: f64| (floor + beyond.max(0.0) * SIDE_SLOPE).max(spared);
            self.highest = self.highest.min(side(beyond));
            self.ceiling = self.ceiling.min(side(beyond + FORMATION_HALF_WIDTH - KEPT_CLEAR));
        }
    }

    /// Raises its bottom for a bank, though not above `most`.
    pub(crate) fn fill(&mut self, height: f64, beyond: f64, reach: f64, most: f64) {
        if beyond < reach {
            let side = height - beyond.max(0.0) * SIDE_SLOPE - closing(beyond, reach);
            self.lowest = self.lowest.max(side.min(most));
        }
    }

    /// The nearest allowed height, with the brow of a cutting and the toe of a bank rounded off. Where tracks
    /// disagree the higher one's bank runs up to the lower one's ballast, so that neither hangs nor is buried.
    pub(crate) fn clamp(&self, height: f64) -> f64 {
        let rounding = (self.clearance * 0.3).min(1.0);
        let smaller = |a: f64, b: f64| {
            let overlap = (rounding - (a - b).abs()).max(0.0);
            a.min(b) - if overlap > 0.0 { overlap * overlap / (4.0 * rounding) } else { 0.0 }
        };
        smaller(-smaller(-height, -self.lowest), self.highest).max(self.lowest.min(self.ceiling))
    }
}

/// Steepens a slope over the last fifth of its reach, so that it meets even a mountainside without a step.
pub(crate) fn closing(distance: f64, reach: f64) -> f64 {
    let share = ((distance / reach - 0.8) * 5.0).clamp(0.0, 0.999);
    4.0 * share * share / (1.0 - share)
}
