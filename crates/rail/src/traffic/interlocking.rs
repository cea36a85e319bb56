//! Setting and locking points, and what the signals then show.

use super::{
    Aspect, Holder, SignalId, Traffic,
    graph::{Graph, Post, Step},
};
use crate::{PieceId, Simulation};

/// What a signal shows, and since when.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Showing {
    pub aspect: Aspect,
    pub is_diverging: bool,
    pub since: f64,
}

impl Default for Showing {
    fn default() -> Self {
        Self { aspect: Aspect::Danger, is_diverging: false, since: f64::NEG_INFINITY }
    }
}

/// A signal whose block is set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lit {
    signal: SignalId,
    is_diverging: bool,
    /// What stands at the end of its block, and whether the same road goes on past that.
    next: Post,
    is_passed: bool,
}

impl Traffic {
    /// Sets the points along a driver's road: up to where it reverses, or to the signal after its next stop.
    pub(super) fn clear(&mut self, simulation: &mut Simulation, index: usize) {
        let driver = &self.drivers[index];
        let has_road = driver.road.len() > 1 || driver.cleared > 0;
        let Some(body) = driver.body.filter(|_| has_road && driver.cleared < driver.road.len()) else {
            return;
        };
        let mut has_halted = false;
        for place in 0..driver.road.len() {
            let stage = self.drivers[index].road[place];
            if place == self.drivers[index].cleared {
                // A road may come back over itself, as round a reversing loop.
                let is_own = |cell: usize| self.uses[cell].is_cleared || self.uses[cell].has(body);
                if place > 0
                    && (self.graph.around(stage.step).any(is_own) || !self.set_points(simulation, stage.step))
                {
                    return;
                }
                self.uses[stage.step.cell()].is_cleared = true;
                self.drivers[index].cleared += 1;
            }
            has_halted |= stage.halt.is_some();
            if stage.halt.is_some_and(|halt| halt.reverses)
                || (has_halted && self.graph.post(stage.step) != Post::None)
            {
                return;
            }
        }
    }

    /// Opens a step's route, unless that would close one that is in use.
    fn set_points(&self, simulation: &mut Simulation, step: Step) -> bool {
        let way = self.graph.way(step);
        let piece = simulation.track().piece(way.piece);
        if piece.is_open(way.route) {
            return true;
        }
        let is_used = |&cell: &usize| {
            let used = &self.uses[cell];
            used.is_cleared || used.claimed.is_some() || used.standing[0].is_some()
        };
        let used =
            self.graph.cells_of_piece(way.piece).filter(is_used).map(|cell| self.graph.cells[cell].way.route);
        let wanted: Vec<_> = used.filter(|&route| piece.is_open(route)).chain([way.route]).collect();
        piece.setting_for(&wanted).is_some_and(|setting| simulation.set_points(way.piece, setting).is_ok())
    }

    /// Who keeps a piece's points from being thrown.
    pub(super) fn lock(&self, simulation: &Simulation, piece: PieceId) -> Option<Holder> {
        let cells = self.graph.cells_of_piece(piece);
        let driven = cells.clone().find_map(|cell| {
            let used = &self.uses[cell];
            let on_it =
                used.standing.iter().flatten().find_map(|&body| self.bodies.list[body as usize].driver);
            used.booked.filter(|_| used.is_cleared).map(|driver| driver as usize).or(on_it)
        });
        let driver = driven.map(|driver| &self.drivers[driver]).filter(|driver| driver.is_working());
        driver.map(|driver| Holder::Train(driver.train)).or_else(|| {
            let mut claims = self.claims.values();
            let claim =
                claims.find(|claim| claim.locked().iter().any(|step| cells.contains(&step.cell())))?;
            Some(claim.claimant.holder(simulation))
        })
    }

    /// Brings every signal into line with the routes that are set.
    pub(super) fn show(&mut self, time: f64) {
        if self.showing.is_empty() {
            return;
        }
        let was_lit = std::mem::take(&mut self.lit);
        let mut lit = Vec::with_capacity(was_lit.len());
        for driver in &self.drivers {
            light(&self.graph, driver.road.iter().take(driver.cleared).map(|stage| stage.step), &mut lit);
        }
        for claim in self.claims.values() {
            light(&self.graph, [claim.from].into_iter().chain(claim.steps.iter().copied()), &mut lit);
        }
        lit.sort_unstable_by_key(|lit| lit.signal);
        let is_lit = |signal| lit.binary_search_by_key(&signal, |lit| lit.signal).is_ok();
        let mut put = |signal: SignalId, aspect, is_diverging| {
            let showing = &mut self.showing[signal.0];
            *showing = Showing {
                aspect,
                is_diverging,
                since: if showing.aspect == aspect { showing.since } else { time },
            };
        };
        was_lit
            .iter()
            .filter(|was| !is_lit(was.signal))
            .for_each(|was| put(was.signal, Aspect::Danger, false));
        for it in &lit {
            let is_clear = it.is_passed || matches!(it.next, Post::Signal(next) if is_lit(next));
            put(it.signal, if is_clear { Aspect::Clear } else { Aspect::Caution }, it.is_diverging);
        }
        self.lit = lit;
    }
}

/// Adds the signals that a road goes past.
fn light(graph: &Graph, mut steps: impl Iterator<Item = Step>, lit: &mut Vec<Lit>) {
    let (Some(mut before), mut open) = (steps.next(), None::<usize>) else { return };
    for step in steps {
        if graph.post(before) != Post::None {
            if let Some(open) = open.take() {
                lit[open].is_passed = true;
            }
            if let Post::Signal(signal) = graph.post(before) {
                open = Some(lit.len());
                lit.push(Lit { signal, is_diverging: false, next: Post::None, is_passed: false });
            }
        }
        if let Some(open) = open {
            lit[open].is_diverging |= graph.diverges(before, step);
            lit[open].next = graph.post(step);
        }
        before = step;
    }
}
