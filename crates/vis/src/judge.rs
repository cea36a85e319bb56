//! Settling pairs on one thread, each after the nearer pairs that it waits for.

use std::cmp::Reverse;

use crate::{
    Cancelled, ClusterSet, Progress,
    graph::Graph,
    known::Known,
    search::{Outcome, Search},
};

pub(crate) struct Judge<'a> {
    graph: &'a Graph,
    known: &'a Known,
    progress: &'a Progress,
    search: Search<'a>,
    /// The pairs to settle, last first.
    waiting: Vec<[u32; 2]>,
}

impl<'a> Judge<'a> {
    pub fn new(graph: &'a Graph, known: &'a Known, progress: &'a Progress) -> Self {
        Self { graph, known, progress, search: Search::new(graph, known, progress), waiting: Vec::new() }
    }

    /// Those of `asked` that the cluster sees.
    pub fn seen_among(&mut self, cluster: u32, asked: &ClusterSet) -> Result<ClusterSet, Cancelled> {
        self.settle(cluster, asked.iter())?;
        let is_seen = |&other: &u32| other == cluster || self.known.seen.contains([cluster, other]);
        Ok(ClusterSet::of(self.graph.clusters(), asked.iter().filter(is_seen)))
    }

    /// Settles the cluster with each of the others, nearest first.
    pub fn settle(&mut self, cluster: u32, others: impl Iterator<Item = u32>) -> Result<(), Cancelled> {
        let pairs = others.filter(|&other| other != cluster).map(|other| [cluster, other]);
        self.waiting.clear();
        self.waiting.extend(pairs.filter(|&pair| self.known.answer(pair).is_none()));
        self.sort_from(0);
        while let Some(&pair) = self.waiting.last() {
            self.progress.check()?;
            if self.known.answer(pair).is_some() {
                self.waiting.pop();
                continue;
            }
            match self.search.run(pair)? {
                Outcome::Seen => self.known.seen.insert(pair),
                Outcome::Hidden => self.known.hidden.insert(pair),
                Outcome::Waiting => {
                    let before = self.waiting.len();
                    self.waiting.append(&mut self.search.unsettled);
                    self.sort_from(before);
                }
            }
        }
        Ok(())
    }

    fn sort_from(&mut self, start: usize) {
        self.waiting[start..].sort_by_cached_key(|&pair| Reverse(self.graph.rank(pair)));
    }
}
