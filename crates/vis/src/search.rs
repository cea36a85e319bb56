//! The search for one pair of clusters.
//!
//! A pair is seen if a chain joins it, and each cluster on the way sees both of its ends. Only pairs that are
//! nearer than this one are asked that, so the definition has no circles. What is known of them prunes the search
//! and cannot change its answer, because a chain is accepted only once all that it relies on is settled.

use std::sync::atomic::Ordering::Relaxed;

use glam::Vec3A;

use crate::{Cancelled, Progress, chain::Chain, graph::Graph, known::Known, random::Random, ray};

/// The sight lines that are tried before a search, and again along a chain that it finds.
const LINES: usize = 5;
/// The steps that a search takes on trust, before it has nearer pairs settled in the hope that they prune it.
/// Those may have their own to settle, so with less patience one row drags in much of the map.
const PATIENCE: usize = 20_000;
/// The most steps for one pair, which is far more than real maps take. Only portals that lie on top of one
/// another come near it. It halves with each pair that is given up, so that such a file is still quick.
const MOST_STEPS: usize = 1 << 20;
const MOST_HALVINGS: usize = 11;

/// What came of a search.
pub(crate) enum Outcome {
    Seen,
    Hidden,
    /// The pairs in [`Search::unsettled`] should be settled first.
    Waiting,
}

pub(crate) struct Search<'a> {
    graph: &'a Graph,
    known: &'a Known,
    progress: &'a Progress,
    chain: Chain<'a>,
    random: Random,
    pair: [u32; 2],
    rank: u32,
    /// The doors by which a line may leave each of the pair.
    roots: [Vec<u32>; 2],
    line: Vec<u32>,
    /// Nearer pairs that the search has taken on trust.
    pub unsettled: Vec<[u32; 2]>,
    /// The steps of this search, and the number at which it stops to have those pairs settled.
    steps: usize,
    patience: usize,
}

impl<'a> Search<'a> {
    pub fn new(graph: &'a Graph, known: &'a Known, progress: &'a Progress) -> Self {
        Self {
            graph,
            known,
            progress,
            chain: Chain::new(graph),
            random: Random::default(),
            pair: [0; 2],
            rank: 0,
            roots: Default::default(),
            line: Vec::new(),
            unsettled: Vec::new(),
            steps: 0,
            patience: 0,
        }
    }

    pub fn run(&mut self, [first, second]: [u32; 2]) -> Result<Outcome, Cancelled> {
        let graph = self.graph;
        if graph.doors_from(first).any(|door| graph.door(door).to == second) {
            return Ok(Outcome::Seen);
        }
        // The same way round, whichever was asked about.
        self.pair = [first.min(second), first.max(second)];
        self.rank = graph.rank(self.pair);
        (self.steps, self.patience) = (0, usize::MAX);
        self.unsettled.clear();
        if !(self.find_roots(0) && self.find_roots(1)) {
            return Ok(Outcome::Hidden);
        }
        if (0..LINES).any(|_| self.shoot_between_roots()) {
            return Ok(Outcome::Seen);
        }
        let outcome = self.flow();
        self.progress.add_steps(self.steps);
        outcome
    }

    /// Lists the doors of one of the pair that face the other, and says whether there are any.
    fn find_roots(&mut self, side: usize) -> bool {
        let mut roots = std::mem::take(&mut self.roots[side]);
        let goal = self.graph.bounds(self.pair[1 - side]);
        roots.clear();
        roots.extend(self.graph.doors_from(self.pair[side]).filter(|&root| {
            let door = self.graph.door(root);
            door.plane.reaches(goal) && self.may_cross(door.to)
        }));
        self.roots[side] = roots;
        !self.roots[side].is_empty()
    }

    fn flow(&mut self) -> Result<Outcome, Cancelled> {
        for first in 0..self.roots[0].len() {
            for second in 0..self.roots[1].len() {
                self.progress.check()?;
                let roots = [self.roots[0][first], self.roots[1][second]];
                let is_ahead = |side: usize| self.graph.beyond(roots[side]).contains(self.pair[1 - side]);
                if is_ahead(0) && is_ahead(1) && self.chain.start(roots) {
                    match self.walk(roots[0])? {
                        Outcome::Hidden => {}
                        outcome => return Ok(outcome),
                    }
                }
            }
        }
        Ok(Outcome::Hidden)
    }

    /// Tries every chain between the roots, depth first.
    fn walk(&mut self, root: u32) -> Result<Outcome, Cancelled> {
        let most_steps = MOST_STEPS >> self.known.given_up.load(Relaxed).min(MOST_HALVINGS);
        let mut is_new = true;
        while let Some(link) = self.chain.links().last() {
            self.progress.check()?;
            if self.steps > self.patience {
                return Ok(Outcome::Waiting);
            } else if self.steps > most_steps {
                self.known.given_up.fetch_add(1, Relaxed);
                return Ok(Outcome::Seen);
            } else if link.has_met() {
                match self.accept(root) {
                    Outcome::Hidden => self.chain.shorten(),
                    outcome => return Ok(outcome),
                }
            } else if is_new && link.ends.iter().any(|end| self.is_shut(&end.ways)) {
                self.chain.shorten();
            } else {
                is_new = self.chain.next_way().is_some_and(|way| self.step(way));
                continue;
            }
            is_new = false;
        }
        Ok(Outcome::Hidden)
    }

    fn step(&mut self, way: u32) -> bool {
        let cluster = self.graph.door(way).to;
        if !self.may_cross(cluster) {
            return false;
        }
        self.steps += 1;
        let has_grown = self.chain.grow(way);
        if has_grown {
            self.trust(cluster);
        }
        has_grown
    }

    /// Judges a chain whose ends have met.
    fn accept(&mut self, root: u32) -> Outcome {
        if (0..LINES).any(|_| self.shoot_along_chain(root)) {
            return Outcome::Seen;
        }
        let trusted = self.unsettled.len();
        for end in self.chain.links().iter().flat_map(|link| &link.ends) {
            for part in self.pair.map(|own| [own, end.cluster]) {
                match self.known.answer(part) {
                    Some(false) if self.relies_on(part) => return Outcome::Hidden,
                    None if self.relies_on(part) => self.unsettled.push(part),
                    _ => {}
                }
            }
        }
        self.unsettled.drain(..trusted);
        if self.unsettled.is_empty() { Outcome::Seen } else { Outcome::Waiting }
    }

    fn relies_on(&self, part: [u32; 2]) -> bool {
        self.graph.rank(part) < self.rank
    }

    /// Whether a chain may go through the cluster, as far as is known.
    fn may_cross(&self, cluster: u32) -> bool {
        let is_hidden = |part| self.known.hidden.contains(part) && self.relies_on(part);
        self.pair.iter().all(|&own| own != cluster && !is_hidden([own, cluster]))
    }

    fn is_shut(&self, ways: &[u32]) -> bool {
        !ways.iter().any(|&way| self.may_cross(self.graph.door(way).to))
    }

    /// Notes what is not known of a cluster that the search has entered.
    fn trust(&mut self, cluster: u32) {
        for part in self.pair.map(|own| [own, cluster]) {
            if self.known.answer(part).is_none() && self.relies_on(part) {
                self.unsettled.push(part);
                // Growing with the work done, so that starting again never costs more than what is saved.
                self.patience = self.patience.min(2 * self.steps + PATIENCE);
            }
        }
    }

    fn shoot_between_roots(&mut self) -> bool {
        let roots = self.roots.each_ref().map(|roots| roots[self.random.below(roots.len())]);
        let points = roots.map(|root| ray::point_on(&self.graph.door(root).points, &mut self.random));
        self.shoot(roots[0], points)
    }

    fn shoot_along_chain(&mut self, root: u32) -> bool {
        let Some(link) = self.chain.links().last() else { return false };
        let points = link.ends.each_ref().map(|end| ray::point_on(&end.root, &mut self.random));
        self.shoot(root, points)
    }

    /// Records all that a line proves, and says whether that settles the pair.
    fn shoot(&mut self, root: u32, points: [Vec3A; 2]) -> bool {
        ray::shoot(self.graph, root, points, &mut self.line);
        let is_through = self.line.contains(&self.pair[1]);
        if is_through {
            self.known.seen.join(&mut self.line);
        }
        is_through
    }
}
