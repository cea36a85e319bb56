//! Track that finds its own way between two ends: `shape` gives its plan, and `transition` eases that.

mod shape;
mod transition;

use std::f64::consts::TAU;

use self::shape::{Goal, REACH};
use super::{
    JOIN_DISTANCE, MAX_SLOPE, Pose,
    bend::{Bend, end_of},
    route::{Profile, Route},
};

/// The least radius of a link that is given no other, in metres.
pub const LINK_RADIUS: f64 = 80.0;

/// Why no link fits between two ends.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    /// There is no gap to fill.
    #[error("its two ends are at the same place")]
    NoGap,
    /// A shape exists, but only with a tighter curve than is allowed.
    #[error("it needs a curve of radius {:.1} m, and its least radius is {least} m", (widest * 10.0).floor() / 10.0)]
    TooTight {
        /// The widest radius that fits, in metres.
        widest: f64,
        /// The least radius asked for.
        least: f64,
    },
    /// Only a loop could join the ends.
    #[error("its ends face so that no C or S shape joins them, only a loop")]
    NeedsLoop,
    /// The ends differ too much in height.
    #[error("it would climb at {:.1}%, and the steepest track is {:.0}%", slope * 100.0, MAX_SLOPE * 100.0)]
    TooSteep {
        /// The steepest slope on the way, as rise over run.
        slope: f64,
        /// Metres by which the far end is too high, or too low if negative.
        excess: f64,
    },
}

/// The route that leaves along `from` and arrives along `to`.
pub(super) fn solve(from: &Pose, to: &Pose, least: f64) -> Result<Route, LinkError> {
    let goal = Goal::between((from.position.truncate(), from.ahead()), (to.position.truncate(), to.ahead()));
    if goal.at.length() < JOIN_DISTANCE {
        return Err(LinkError::NoGap);
    }
    let curvatures = [from.curvature, to.curvature];
    if let Some(bend) = plain(&goal, curvatures, least) {
        return climb(from, to, &[bend]);
    }
    let shape = goal.shape(least)?;
    let eased = transition::ease(&goal, &shape, curvatures, least);
    // Another shape may be that little longer which the climb needs.
    climb(from, to, &eased).or_else(|error| {
        let mut others = [Some(shape), goal.search(least)].into_iter().flatten();
        others.find_map(|shape| climb(from, to, &shape.plan()).ok()).ok_or(error)
    })
}

/// A straight, or the circle that both neighbours lie on, if either reaches the goal.
fn plain(goal: &Goal, [first, last]: [f64; 2], least: f64) -> Option<Bend> {
    let round = (first.signum() * goal.ahead.to_angle()).rem_euclid(TAU) / first.abs();
    let shared = first != 0.0 && (first - last).abs() < 1e-9 && 1.0 / first.abs() >= least - 1e-6;
    [Some(Bend::straight(goal.at.x)), shared.then_some(Bend::even(round, first))].into_iter().flatten().find(
        |&bend| {
            let (at, ahead) = end_of(&[bend]);
            bend.length > 0.0 && at.distance(goal.at) < REACH && ahead.distance(goal.ahead) < 5e-7
        },
    )
}

/// Lays a plan under the cubic that meets the height and the slope of both ends.
fn climb(from: &Pose, to: &Pose, bends: &[Bend]) -> Result<Route, LinkError> {
    let length = bends.iter().map(|bend| bend.length).sum();
    let profile = |rise| Profile::blend(length, rise, from.slope(), to.slope());
    let fits = |rise| profile(rise).steepest(length) <= MAX_SLOPE + 1e-9;
    let rise = to.position.z - from.position.z;
    if fits(rise) {
        return Ok(Route::new(from, bends, profile(rise)));
    }
    // A parabola is nowhere steeper than at its ends, so its rise is one that fits.
    let most = furthest(length * (from.slope() + to.slope()) / 2.0, rise, 40, fits);
    Err(LinkError::TooSteep { slope: profile(rise).steepest(length), excess: rise - most })
}

/// The value nearest to `bad` that `fits`, by halving the way there from `good`.
fn furthest(mut good: f64, mut bad: f64, halvings: usize, mut fits: impl FnMut(f64) -> bool) -> f64 {
    for _ in 0..halvings {
        let middle = good.midpoint(bad);
        if fits(middle) { good = middle } else { bad = middle }
    }
    good
}
