//! Raising and lowering track so that trains clear one another where it crosses.
//!
//! The track is taken as elastic, so that it changes height with the least grades, and each crossing pushes its two
//! tracks apart until there is headroom. Which goes over is decided one crossing at a time, each as the track then
//! leans; afterwards each is tried the other way. Trying every choice would be exact, and takes for ever with forty.

use tidewater_rail::Works;

use super::{
    crossings::{self, Crossing, Meeting},
    given::Given,
    springs,
};
use crate::{
    network::{Network, Piece},
    report::{Kind, Report},
    squares::{Squares, Sum, value},
};

/// Metres from rails to rails: for a train under a deck, for a tunnel under open track, and for a train to scrape under
/// the sleepers. Each allows for vertical curves.
const HEADROOM: f64 = 5.9;
const OVER_TUNNEL: f64 = 7.6;
const LEAST_HEADROOM: f64 = 4.6;
/// A crossing that the file gives this much is left as it is.
const PASSABLE: f64 = 4.3;

/// Headroom is cut to keep grades under the first of these, and given up to keep them under the second.
const STEEP: [f64; 2] = [0.13, 0.19];
/// Where a file's heights have two tracks at one level, they are parted only by adding grades under this.
const GENTLE: f64 = 0.03;
/// Tracks within this many metres of one height are at one level.
const SAME_LEVEL: f64 = 0.7;
/// Tracks that must be at one level are brought within this.
const LEVEL_WITHIN: f64 = 0.4;

/// The weight of a square metre of headroom that is missing, against 1 for the square of a metre of track's grade.
const PUSH: f64 = 10.0;

/// Crossings this many metres apart are tried the other way together, as those of a double line must be.
const TOGETHER: f64 = 20.0;

/// The multiplications that may be spent on a better answer, and on any.
const SEARCH: usize = 12_000_000;
const MOST_WORK: usize = 300_000_000;
/// The terms of the crossings' rises that may be gone over, in all passes. A helix has few joints, so it is quick to
/// solve, but each of its turns crosses every other.
const MOST_TERMS: usize = 20_000_000;
const MOST_PASSES: usize = 12;

const BUILT: Kind = Kind::note(
    "flyover",
    "place where tracks cross with no room between them is made a flyover",
    "places where tracks cross with no room between them are made flyovers",
)
.with_fix("to choose the heights yourself, define them in XTrackCAD");
const LOW: Kind = Kind::warning(
    "low-flyover",
    "flyover has less than full headroom, since there is no room for its ramps",
    "flyovers have less than full headroom, since there is no room for their ramps",
);
const FLAT: Kind = Kind::warning(
    "no-flyover",
    "crossing with no crossing piece stays level, for want of room for ramps or by the file's heights",
    "crossings with no crossing piece stay level, for want of room for ramps or by the file's heights",
);

/// What is asked of a crossing.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Undecided,
    /// Its first track this many metres over its second, or under if negative.
    Apart(f64),
    Level,
    /// Either of those, if it turns out to be neither.
    Watched,
    /// Nothing, since nothing can be done.
    Waived,
}

/// How far a crossing's first track is over its second.
struct Spread {
    mean: f64,
    /// The least on the side of the mean, and the most on either.
    least: f64,
    most: f64,
}

impl Spread {
    fn of(crossing: &Crossing, rise: impl Fn(&Sum) -> f64) -> Self {
        let rises = Vec::from_iter(crossing.rises.iter().map(rise));
        let mean = rises.iter().sum::<f64>() / rises.len() as f64;
        let least = rises.iter().map(|rise| rise * mean.signum()).fold(f64::MAX, f64::min);
        Self { mean, least, most: rises.iter().map(|rise| rise.abs()).fold(0.0, f64::max) }
    }
}

/// Something to try, and what has come of it.
#[derive(Clone)]
struct Trial {
    aims: Vec<Aim>,
    /// What is added to the height of each joint.
    lifts: Vec<f64>,
}

struct Problem<'a> {
    network: &'a Network,
    given: &'a Given,
    crossings: Vec<Crossing>,
    /// Each with its weight, and zero when nothing is lifted.
    springs: Vec<(Sum, f64)>,
    elastic: Squares,
    work: usize,
    /// Before the work is taken to be spent.
    passes_left: usize,
}

/// The height of each joint.
pub(super) fn raise(network: &Network, given: &Given, report: &mut Report) -> Vec<f64> {
    let mut problem = Problem::new(network, given, crossings::find(network));
    let trial = problem.solve();
    for (crossing, aim) in problem.crossings.iter().zip(&trial.aims) {
        let span = &network.pieces[crossing.pieces[0]].span;
        match *aim {
            _ if Spread::of(crossing, |rise| value(rise, &given.heights)).least >= PASSABLE => {}
            Aim::Apart(rise) if rise.abs() < HEADROOM => {
                [BUILT, LOW].into_iter().for_each(|kind| report.count(kind, span, ""))
            }
            Aim::Apart(_) => report.count(BUILT, span, ""),
            // It is a low bridge, which is told of when the railway is built.
            _ if Spread::of(crossing, |rise| problem.rise(rise, &trial)).least > SAME_LEVEL => {}
            _ if crossing.meeting == Meeting::Across => report.count(FLAT, span, ""),
            _ => {}
        }
    }
    given.heights.iter().zip(trial.lifts).map(|(height, lift)| height + lift).collect()
}

/// How strongly a piece asks to be on top.
fn rank(piece: &Piece) -> i32 {
    let part = piece.part.to_lowercase();
    match piece.works {
        Some(Works::Tunnel) => -1,
        Some(Works::Bridge) => 2,
        None => i32::from(
            ["bridge", "bruecke", "brücke", "viaduct", "rampe"].iter().any(|word| part.contains(word)),
        ),
    }
}

impl<'a> Problem<'a> {
    fn new(network: &'a Network, given: &'a Given, crossings: Vec<Crossing>) -> Self {
        let springs = springs::of(network, given);
        let mut elastic =
            Squares::new(given.is_defined.iter().map(|is_defined| is_defined.then_some(0.0)).collect());
        springs.iter().for_each(|(sum, weight)| elastic.add(sum, 0.0, *weight));
        let terms: usize = crossings.iter().flat_map(|crossing| &crossing.rises).map(Sum::len).sum();
        Self { network, given, crossings, springs, elastic, work: 0, passes_left: MOST_TERMS / terms.max(1) }
    }

    fn solve(&mut self) -> Trial {
        let aims = self.crossings.iter().map(|crossing| self.evidence(crossing)).collect();
        let mut best = Trial { aims, lifts: vec![0.0; self.network.joints] };
        let open = Vec::from_iter((0..best.aims.len()).filter(|&index| best.aims[index] == Aim::Undecided));
        self.decide(&mut best);
        while self.improve(&mut best, &open) {}
        while self.work < MOST_WORK && (self.relent(&mut best) || self.attend(&mut best)) {
            self.settle(&mut best, MOST_PASSES);
        }
        best
    }

    fn has_heights(&self, crossing: &Crossing) -> bool {
        crossing.rises[0].iter().all(|&(joint, _)| self.given.is_from_file[joint])
    }

    /// What the file's heights and marks say of a crossing.
    fn evidence(&self, crossing: &Crossing) -> Aim {
        let Spread { mean, least, .. } = Spread::of(crossing, |rise| value(rise, &self.given.heights));
        let [first, second] = crossing.pieces.map(|piece| rank(&self.network.pieces[piece]));
        if crossing.meeting == Meeting::Throat {
            Aim::Level
        } else if least >= PASSABLE {
            Aim::Apart(least.min(HEADROOM).copysign(mean))
        } else if crossing.meeting == Meeting::Beside {
            Aim::Watched
        } else if mean.abs() > SAME_LEVEL && self.has_heights(crossing) {
            self.apart(crossing, mean)
        } else if first != second {
            self.apart(crossing, f64::from(first - second))
        } else if self.given.is_thorough && self.has_heights(crossing) {
            Aim::Level
        } else {
            Aim::Undecided
        }
    }

    /// Headroom, with the first track on top if `sign` is positive.
    fn apart(&self, crossing: &Crossing, sign: f64) -> Aim {
        let [first, second] =
            crossing.pieces.map(|piece| self.network.pieces[piece].works == Some(Works::Tunnel));
        let is_over_tunnel = if sign < 0.0 { first && !second } else { second && !first };
        let rise = if is_over_tunnel && !self.has_heights(crossing) { OVER_TUNNEL } else { HEADROOM };
        Aim::Apart(rise.copysign(sign))
    }

    fn rise(&self, rise: &Sum, trial: &Trial) -> f64 {
        value(rise, &self.given.heights) + value(rise, &trial.lifts)
    }

    /// The places of a crossing that are not as its aim would have them, each with how much more rise it wants.
    fn wants<'b>(&'b self, index: usize, trial: &'b Trial) -> impl Iterator<Item = (&'b Sum, f64)> {
        self.crossings[index].rises.iter().filter_map(move |rise| match trial.aims[index] {
            Aim::Undecided | Aim::Watched | Aim::Waived => None,
            Aim::Level => {
                let own = self.rise(rise, trial);
                (own.abs() > LEVEL_WITHIN).then(|| (rise, LEVEL_WITHIN.copysign(own) - own))
            }
            Aim::Apart(aim) => {
                Some((rise, aim - self.rise(rise, trial))).filter(|(_, want)| want * aim > 1e-9)
            }
        })
    }

    /// Finds the lifts for a trial's aims. Only a crossing that lacks headroom pushes, which changes from pass to pass.
    fn settle(&mut self, trial: &mut Trial, passes: usize) {
        for _ in 0..passes {
            let Some(left) = self.passes_left.checked_sub(1) else { return self.work = MOST_WORK };
            self.passes_left = left;
            if trial.lifts.iter().all(|&lift| lift == 0.0) && self.energy(trial) == 0.0 {
                return;
            }
            let mut squares = self.elastic.clone();
            for (rise, want) in (0..self.crossings.len()).flat_map(|index| self.wants(index, trial)) {
                squares.add(rise, want + value(rise, &trial.lifts), PUSH);
            }
            let Some(solved) = squares.solve() else { return self.work = MOST_WORK };
            self.work += solved.work;
            // A whole step can go round in circles, by letting go of a crossing that is needed.
            let (before, from) = (self.energy(trial), std::mem::take(&mut trial.lifts));
            for share in [1.0, 0.5, 0.2, 0.05, 0.01] {
                trial.lifts =
                    from.iter().zip(&solved.values).map(|(from, to)| from + (to - from) * share).collect();
                if self.energy(trial) <= before {
                    break;
                }
            }
            if from.iter().zip(&solved.values).all(|(from, to)| (from - to).abs() < 0.01) {
                return;
            }
        }
    }

    fn energy(&self, trial: &Trial) -> f64 {
        let wants = (0..self.crossings.len()).flat_map(|index| self.wants(index, trial));
        let strain = self.springs.iter().map(|(sum, weight)| weight * value(sum, &trial.lifts).powi(2));
        strain.chain(wants.map(|(_, want)| PUSH * want * want)).sum()
    }

    /// Decides every crossing that is open, those first whose tracks have already moved farthest apart.
    fn decide(&mut self, trial: &mut Trial) {
        self.settle(trial, 3);
        loop {
            let open = (0..trial.aims.len()).filter(|&index| trial.aims[index] == Aim::Undecided);
            let leanings =
                Vec::from_iter(open.map(|index| (index, self.rise(&self.crossings[index].rises[0], trial))));
            let Some(&(surest, _)) = leanings.iter().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())) else {
                break;
            };
            for (index, leaning) in leanings {
                if index == surest || leaning.abs() > HEADROOM / 2.0 || self.work > SEARCH {
                    trial.aims[index] =
                        self.apart(&self.crossings[index], if leaning.abs() < 1e-6 { 1.0 } else { leaning });
                }
            }
            self.settle(trial, 2);
        }
        self.settle(trial, 2 * MOST_PASSES);
    }

    /// How hard a crossing pushes.
    fn load(&self, index: usize, trial: &Trial) -> f64 {
        self.wants(index, trial).map(|(_, want)| want.abs()).sum()
    }

    /// Tries crossings the other way, alone and with their neighbours, and says whether that helped.
    fn improve(&mut self, best: &mut Trial, open: &[usize]) -> bool {
        let mut loaded =
            Vec::from_iter(open.iter().map(|&index| (self.load(index, best), index)).filter(|it| it.0 > 0.0));
        loaded.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut has_helped = false;
        for (index, reach) in loaded
            .into_iter()
            .flat_map(|(_, index)| [(index, 0.0), (index, TOGETHER), (index, 3.0 * TOGETHER)])
        {
            let Aim::Apart(rise) = best.aims[index] else { continue };
            if self.work > SEARCH {
                return false;
            }
            let mut trial = best.clone();
            let is_near =
                |&&other: &&usize| self.crossings[other].at.distance(self.crossings[index].at) < reach;
            open.iter().filter(is_near).for_each(|&other| trial.aims[other] = Aim::Undecided);
            trial.aims[index] = self.apart(&self.crossings[index], -rise);
            self.decide(&mut trial);
            if self.energy(&trial) < 0.97 * self.energy(best) {
                (*best, has_helped) = (trial, true);
            }
        }
        has_helped
    }

    /// Gives an aim to tracks that run side by side with a step between them, and says whether there were any.
    fn attend(&self, trial: &mut Trial) -> bool {
        let before = trial.aims.clone();
        for (index, crossing) in
            self.crossings.iter().enumerate().filter(|(index, _)| before[*index] == Aim::Watched)
        {
            let Spread { mean, least, most } = Spread::of(crossing, |rise| self.rise(rise, trial));
            if least < PASSABLE && most > SAME_LEVEL - 0.1 {
                trial.aims[index] = if mean.abs() < PASSABLE / 2.0 {
                    Aim::Level
                } else {
                    Aim::Apart(HEADROOM.copysign(mean))
                };
            }
        }
        trial.aims != before
    }

    /// Asks less of the crossings that make the track too steep, and says whether there were any.
    fn relent(&self, trial: &mut Trial) -> bool {
        let (mut steepest, mut most_added) = (0.0_f64, 0.0_f64);
        for (_, route, [from, to]) in self.network.routes() {
            let [given, added] = [&self.given.heights, &trial.lifts]
                .map(|it| (it[to] - it[from]) / route.line.length().max(0.1));
            steepest = steepest.max(if added.abs() > 0.01 { (given + added).abs() } else { 0.0 });
            most_added = most_added.max(if self.given.is_from_file[from] { added.abs() } else { 0.0 });
        }
        let apart = Vec::from_iter((0..trial.aims.len()).filter_map(|index| match trial.aims[index] {
            Aim::Apart(rise) => Some((index, rise, self.load(index, trial))),
            _ => None,
        }));
        let is_stuck = apart.iter().any(|it| self.wants(it.0, trial).any(|(_, want)| want.abs() > 0.25));
        let hardest = apart.iter().map(|it| it.2).fold(1e-3, f64::max);
        let before = trial.aims.clone();
        for &(index, rise, load) in apart.iter().filter(|it| it.2 > 0.6 * hardest) {
            let crossing = &self.crossings[index];
            let (has_heights, given) =
                (self.has_heights(crossing), value(&crossing.rises[0], &self.given.heights));
            let is_steeper_than = |limit: f64| is_stuck || steepest > limit;
            if has_heights && given.abs() <= SAME_LEVEL && (is_stuck || most_added > GENTLE) {
                trial.aims[index] = Aim::Level;
            } else if rise.abs() > LEAST_HEADROOM && is_steeper_than(STEEP[0]) {
                trial.aims[index] =
                    Aim::Apart(if rise.abs() > HEADROOM { HEADROOM } else { LEAST_HEADROOM }.copysign(rise));
            } else if load == hardest && is_steeper_than(STEEP[1]) {
                // Tracks that the file has well apart are not pulled level.
                trial.aims[index] =
                    if has_heights && given.abs() > PASSABLE / 2.0 { Aim::Waived } else { Aim::Level };
            }
        }
        trial.aims != before
    }
}
