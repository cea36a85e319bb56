//! The questions that can be asked, and the answers that are kept.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::prelude::*;

use crate::{Cancelled, ClusterSet, Portals, Progress, flow, graph::Graph};

/// What limits sight, apart from walls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// Clusters further apart than this many units are hidden, as by a fog's `farz`. No limit unless positive.
    pub radius: Option<f64>,
}

/// Which clusters may see which. Sight is mutual, and a cluster sees itself.
///
/// Every answer is kept, and none depends on what was asked before. A cluster that the map lacks sees nothing.
pub struct Vis {
    graph: Graph,
    rows: Vec<Row>,
    nothing: ClusterSet,
}

#[derive(Default)]
struct Row {
    rough: OnceLock<ClusterSet>,
    partial: Mutex<Partial>,
    whole: OnceLock<ClusterSet>,
}

/// What searches from one cluster have settled so far.
#[derive(Default)]
struct Partial {
    settled: ClusterSet,
    seen: ClusterSet,
}

/// A cluster from which two others are both seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SharedView {
    /// The cluster to stand in.
    pub from: u32,
    /// A cluster that it sees of the first set, and one of the second.
    pub seen: [u32; 2],
}

/// The whole potentially visible set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pvs {
    /// What each cluster sees.
    pub rows: Vec<ClusterSet>,
}

impl Pvs {
    /// The number of set bits: each pair counts twice, and each cluster once for itself.
    pub fn visible_pairs(&self) -> usize {
        self.rows.iter().map(ClusterSet::len).sum()
    }

    /// The mean number of clusters that one sees.
    pub fn average_visible(&self) -> f64 {
        self.visible_pairs() as f64 / self.rows.len().max(1) as f64
    }
}

impl Vis {
    /// Works out nothing yet. Portals that join a cluster to itself or to one that the map lacks are left out.
    pub fn new(portals: &Portals, options: Options) -> Self {
        let rows = (0..portals.clusters).map(|_| Row::default()).collect();
        Self { graph: Graph::new(portals, options.radius), rows, nothing: ClusterSet::new(portals.clusters) }
    }

    /// How many clusters there are.
    pub fn clusters(&self) -> usize {
        self.rows.len()
    }

    /// A superset of [`Self::row`] that takes well under a millisecond on most maps.
    pub fn rough(&self, cluster: u32) -> &ClusterSet {
        let Some(row) = self.rows.get(cluster as usize) else { return &self.nothing };
        row.rough.get_or_init(|| {
            let mut rough = self.set([cluster]);
            self.graph.doors_from(cluster).for_each(|door| rough.unite(self.graph.beyond(door)));
            rough
        })
    }

    /// A cluster's row if it has been worked out, for a caller that must not wait.
    pub fn known_row(&self, cluster: u32) -> Option<&ClusterSet> {
        self.rows.get(cluster as usize)?.whole.get()
    }

    /// All that a cluster sees.
    pub fn row(&self, cluster: u32, progress: &Progress) -> Result<&ClusterSet, Cancelled> {
        progress.expect_rows(1);
        self.whole_row(cluster, progress)
    }

    /// Whether two clusters see each other.
    pub fn sees(&self, first: u32, second: u32, progress: &Progress) -> Result<bool, Cancelled> {
        Ok(!self.seen_among(&[first], &self.set([second]), progress)?.is_empty())
    }

    /// Those of `among` that see any of `clusters`.
    pub fn seen_among(
        &self,
        clusters: &[u32],
        among: &ClusterSet,
        progress: &Progress,
    ) -> Result<ClusterSet, Cancelled> {
        progress.expect_rows(clusters.len());
        let (mut seen, mut open) = (self.set([]), among.clone());
        for &cluster in clusters {
            seen.unite(&self.settle(cluster, &open, progress)?);
            open.subtract(&seen);
            progress.finish_row();
        }
        Ok(seen)
    }

    /// Every cluster that sees both one of `first` and one of `second`.
    pub fn seeing_both(
        &self,
        first: &[u32],
        second: &[u32],
        progress: &Progress,
    ) -> Result<ClusterSet, Cancelled> {
        let mut candidates = self.set([]);
        for &cluster in second {
            progress.check()?;
            candidates.unite(self.rough(cluster));
        }
        let candidates = self.seen_among(first, &candidates, progress)?;
        self.seen_among(second, &candidates, progress)
    }

    /// The lowest of [`Self::seeing_both`], with the lowest cluster that it sees of each set.
    pub fn shared_view(
        &self,
        first: &[u32],
        second: &[u32],
        progress: &Progress,
    ) -> Result<Option<SharedView>, Cancelled> {
        let Some(from) = self.seeing_both(first, second, progress)?.iter().next() else { return Ok(None) };
        let lowest =
            |set: &[u32]| Ok(self.settle(from, &self.set(set.iter().copied()), progress)?.iter().next());
        Ok(lowest(first)?.zip(lowest(second)?).map(|seen| SharedView { from, seen: seen.into() }))
    }

    /// Every row, on all cores.
    pub fn all(&self, progress: &Progress) -> Result<Pvs, Cancelled> {
        let clusters = 0..self.clusters() as u32;
        progress.expect_rows(clusters.len());
        let size = |cluster| progress.check().map(|()| (self.rough(cluster).len(), cluster));
        let mut order: Vec<_> = clusters.clone().into_par_iter().map(size).collect::<Result<_, _>>()?;
        order.sort_unstable();
        order
            .iter()
            .par_bridge()
            .try_for_each(|&(_, cluster)| self.whole_row(cluster, progress).map(drop))?;
        Ok(Pvs { rows: clusters.filter_map(|cluster| self.known_row(cluster).cloned()).collect() })
    }

    fn set(&self, members: impl IntoIterator<Item = u32>) -> ClusterSet {
        ClusterSet::of(self.clusters(), members)
    }

    fn whole_row(&self, cluster: u32, progress: &Progress) -> Result<&ClusterSet, Cancelled> {
        let whole = match self.rows.get(cluster as usize) {
            Some(row) if row.whole.get().is_some() => row.whole.wait(),
            Some(row) => {
                let seen = self.settle(cluster, self.rough(cluster), progress)?;
                row.whole.get_or_init(|| seen)
            }
            None => &self.nothing,
        };
        progress.finish_row();
        Ok(whole)
    }

    /// Those of `among` that the cluster sees.
    fn settle(&self, cluster: u32, among: &ClusterSet, progress: &Progress) -> Result<ClusterSet, Cancelled> {
        progress.check()?;
        let mut asked = self.rough(cluster).clone();
        asked.intersect(among);
        let Some(row) = self.rows.get(cluster as usize) else { return Ok(asked) };
        let mut open = self.set([]);
        for other in asked.clone().iter() {
            match row.answer(other).or_else(|| self.rows[other as usize].answer(cluster)) {
                Some(true) => {}
                Some(false) => asked.remove(other),
                None => open.insert(other),
            }
        }
        if !open.is_empty() {
            flow::search(&self.graph, cluster, &mut open, progress)?;
            asked.subtract(&open);
            let mut partial = row.partial();
            if partial.seen.words.is_empty() {
                *partial = Partial { settled: self.set([]), seen: self.set([]) };
            }
            partial.settled.unite(&open);
            partial.settled.unite(&asked);
            partial.seen.unite(&asked);
        }
        Ok(asked)
    }
}

impl Row {
    fn partial(&self) -> MutexGuard<'_, Partial> {
        self.partial.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn answer(&self, other: u32) -> Option<bool> {
        if let Some(whole) = self.whole.get() {
            return Some(whole.contains(other));
        }
        let partial = self.partial();
        partial.settled.contains(other).then(|| partial.seen.contains(other))
    }
}
