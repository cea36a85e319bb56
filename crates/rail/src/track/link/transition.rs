//! Easing a shape with clothoids, by taking a running mean of its curvature.
//!
//! The mean turns every step into a ramp, keeps the angle turned, and is nowhere tighter than the shape was. It
//! misses the far end by a little, so the shape is aimed off by as much, until it hits. Solving for clothoids,
//! arcs and straights outright lost because it needs a case for each of them that can vanish.

use super::{
    furthest,
    shape::{Goal, Shape},
};
use crate::track::{
    bend::{Bend, end_of},
    ramp::SAME_PLACE,
};

/// Metres in a full transition: the most default cant at its steepest ramp.
const TRANSITION: f64 = 40.0;

/// Transitions fade out of a link that turns less than this many radians (2°), so that it comes smoothly to
/// the plain straight that it is when its ends are in line.
const SLIGHT_TURN: f64 = 0.035;

/// The plan of a link like `shape`, with the longest transitions that fit, from one curvature to another.
pub(super) fn ease(goal: &Goal, shape: &Shape, curvatures: [f64; 2], least: f64) -> Vec<Bend> {
    let curvatures = curvatures.map(|curvature| curvature.min(1.0 / least).max(-1.0 / least));
    let tightest =
        curvatures.iter().fold(shape.radius, |radius, curvature| radius.min(1.0 / curvature.abs()));
    let wanted =
        TRANSITION.min(shape.length() / 4.0).min(tightest / 2.0) * (shape.turning() / SLIGHT_TURN).min(1.0);
    let fit = |length| fit(goal, shape, curvatures, least, length);
    fit(wanted).unwrap_or_else(|| {
        let mut longest = shape.plan();
        furthest(0.0, wanted, 10, |length| fit(length).map(|plan| longest = plan).is_some());
        longest
    })
}

/// The plan whose transitions are `length` long, if there is one that keeps to the `least` radius.
fn fit(goal: &Goal, bare: &Shape, curvatures: [f64; 2], least: f64, length: f64) -> Option<Vec<Bend>> {
    if length < 1e-3 {
        return None;
    }
    // Half of each end's transition is the neighbour's own curve, carried on.
    let start = end_of(&[Bend::even(length / 2.0, curvatures[0])]);
    let (back, ahead) = Bend::even(0.0, curvatures[1]).follow(goal.ahead, -length / 2.0);
    let mut aim = goal.at + back;
    for _ in 0..12 {
        let inner = Goal::between(start, (aim, ahead));
        let shape = inner.usual(least).or_else(|| inner.of_radius(bare.radius))?;
        // Aiming off never wins back a tenth of the radius, and so tight a clothoid would be imprecise.
        if shape.radius < 0.9 * least || shape.radius < length {
            return None;
        }
        let plan = running_mean(&shape.plan(), curvatures, length);
        let miss = end_of(&plan).0 - goal.at;
        if miss.length() < 1e-6 {
            return shape.keeps_to(least).then_some(plan);
        }
        aim -= miss;
    }
    None
}

/// The mean curvature over the last `window` metres of even `bends` that lie between the two `curvatures`.
fn running_mean(bends: &[Bend], [first, last]: [f64; 2], window: f64) -> Vec<Bend> {
    // Each step is where the curvature changes, and what it changes from and to.
    let (mut steps, mut length, mut before) = (Vec::with_capacity(4), 0.0, first);
    for bend in bends.iter().chain([&Bend::even(0.0, last)]) {
        if bend.curvature != before {
            steps.push((length, before, bend.curvature));
        }
        (length, before) = (length + bend.length, bend.curvature);
    }
    let mut cuts = Vec::with_capacity(10);
    cuts.extend(steps.iter().flat_map(|&(at, ..)| [at, at + window]).chain([0.0, length + window]));
    cuts.sort_by(f64::total_cmp);
    cuts.dedup_by(|cut, before| *cut - *before < SAME_PLACE);

    let between = |&[from, to]: &[f64; 2]| {
        let (mut bend, middle) = (Bend::even(to - from, first), from.midpoint(to));
        for &(at, before, after) in steps.iter().take_while(|step| step.0 < middle) {
            if at + window < middle {
                bend.curvature = after;
            } else {
                bend.curvature += (after - before) * (from - at) / window;
                bend.rate += (after - before) / window;
            }
        }
        bend
    };
    cuts.array_windows().map(between).collect()
}
