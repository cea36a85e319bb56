//! Where a train can get to, and which way round.
//!
//! Whether the engine is pushing is part of the search, since wagons can only be left in a dead end by an engine that
//! pushes them in. Wagons that stand in the way are not moved, so all that is found can be done in one trip.

use std::collections::{BTreeSet, VecDeque};

use tidewater_rail::Way;

use crate::{
    census::{Census, Meeting},
    ways::{self, Heading, onward},
};

/// The most ways that are tried in looking for room to reverse in.
const MOST_TRIES: usize = 64;

/// What a train can get to, nearest first.
#[derive(Default)]
pub(crate) struct Reach {
    /// The ways that it can enter, each with whether the engine is then pushing.
    pub entered: Vec<(Way, bool)>,
    /// The wagons that it can come up to.
    pub met: Vec<Meeting>,
}

/// From the tips of a train of this `length`, each with whether the engine pushes when that tip goes first. Other
/// trains with engines will have gone by then.
pub(crate) fn explore(census: &Census, tips: &[(Heading, bool)], length: f64) -> Reach {
    let (track, mut reach) = (census.track, Reach::default());
    let (mut queue, mut seen) = (VecDeque::from_iter(tips.iter().copied()), BTreeSet::new());
    while let Some((from, is_pushing)) = queue.pop_front() {
        if let Some(meeting) = parked(census, from) {
            reach.met.push(meeting);
            continue;
        }
        let trailed = track.exit(from.way).into_iter().flat_map(|port| track.ways_from(port));
        let reversals =
            trailed.filter(|&way| way != from.way.reversed() && has_room(census, from.way, length));
        let steps = onward(track, from.way).map(|way| (way, is_pushing));
        for (way, is_pushing) in steps.chain(reversals.map(|way| (way, !is_pushing))) {
            if seen.insert((way, is_pushing)) {
                reach.entered.push((way, is_pushing));
                queue.push_back((Heading { way, gone: 0.0 }, is_pushing));
            }
        }
    }
    reach
}

fn parked(census: &Census, from: Heading) -> Option<Meeting> {
    census.ahead(from, |cut| !census.cuts[cut].has_engine)
}

/// Whether there are some metres of free track beyond a way.
fn has_room(census: &Census, way: Way, metres: f64) -> bool {
    let mut stack = Vec::from_iter(onward(census.track, way).map(|way| (way, metres)));
    for _ in 0..MOST_TRIES {
        let Some((way, needed)) = stack.pop() else { break };
        let (length, met) = (ways::length(census.track, way), parked(census, Heading { way, gone: 0.0 }));
        if met.map_or(length, |met| met.metres) >= needed {
            return true;
        } else if met.is_none() {
            stack.extend(onward(census.track, way).map(|next| (next, needed - length)));
        }
    }
    false
}
