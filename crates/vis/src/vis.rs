//! The questions that can be asked, and the answers that are kept.

use std::{
    iter::repeat_with,
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use crate::{
    Cancelled, ClusterSet, Portals, Progress, graph::Graph, judge::Judge, known::Known, random::Random,
};

/// The bands of distance in which the whole PVS is settled.
const BANDS: usize = 24;

/// What limits sight, apart from walls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// Clusters further apart than this many units are hidden, as by a fog's `farz`. No limit unless positive.
    pub radius: Option<f64>,
}

/// Which clusters may see which. Sight is mutual, and a cluster sees itself.
///
/// Every answer is kept, and none depends on what was asked before. A cluster that the map lacks sees nothing.
/// Only [`Self::all`] starts threads, and other questions may be asked while it runs.
pub struct Vis {
    graph: Graph,
    known: Known,
    rows: Vec<Row>,
    nothing: ClusterSet,
}

#[derive(Default)]
struct Row {
    rough: OnceLock<ClusterSet>,
    whole: OnceLock<ClusterSet>,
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
        Self {
            graph: Graph::new(portals, options.radius),
            known: Known::new(portals.clusters),
            rows,
            nothing: ClusterSet::new(portals.clusters),
        }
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
            self.set(rough.iter().filter(|&other| self.graph.is_in_range([cluster, other])))
        })
    }

    /// A cluster's row if it has been worked out, for a caller that must not wait.
    pub fn known_row(&self, cluster: u32) -> Option<&ClusterSet> {
        self.rows.get(cluster as usize)?.whole.get()
    }

    /// All that a cluster sees.
    pub fn row(&self, cluster: u32, progress: &Progress) -> Result<&ClusterSet, Cancelled> {
        progress.expect_rows(1);
        self.whole_row(cluster, &mut self.judge(progress), progress).inspect(|_| progress.finish_row())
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
        let mut judge = self.judge(progress);
        for &cluster in clusters {
            let mut asked = self.rough_unless_cancelled(cluster, progress)?.clone();
            asked.intersect(&open);
            seen.unite(&judge.seen_among(cluster, &asked)?);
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
            candidates.unite(self.rough_unless_cancelled(cluster, progress)?);
        }
        let candidates = self.seen_among(first, &candidates, progress)?;
        self.seen_among(second, &candidates, progress)
    }

    /// Every row, on as many threads as rayon's current pool has.
    ///
    /// It goes over the map in bands of distance, so that what is near is settled by the time that it can prune
    /// what is far.
    pub fn all(&self, progress: &Progress) -> Result<Pvs, Cancelled> {
        let clusters = self.clusters();
        progress.expect_rows(clusters);
        let limits = self.band_limits();
        self.on_all_cores(clusters * BANDS, progress, |judge, turn| {
            let (cluster, limit) = ((turn % clusters) as u32, limits[turn / clusters]);
            let lower =
                self.rough_unless_cancelled(cluster, progress)?.iter().take_while(|&other| other < cluster);
            judge.settle(cluster, lower.filter(|&other| self.graph.rank([cluster, other]) <= limit))?;
            if turn % BANDS == 0 {
                progress.finish_row();
            }
            Ok(())
        })?;
        self.on_all_cores(clusters, progress, |judge, turn| {
            self.whole_row(turn as u32, judge, progress).map(drop)
        })?;
        Ok(Pvs { rows: self.rows.iter().filter_map(|row| row.whole.get().cloned()).collect() })
    }

    /// How many pairs are called visible only because their search was too long, which takes portals that lie on
    /// top of one another. Unless it is 0, answers may depend on what was asked before.
    pub fn given_up(&self) -> usize {
        self.known.given_up.load(Relaxed)
    }

    fn set(&self, members: impl IntoIterator<Item = u32>) -> ClusterSet {
        ClusterSet::of(self.clusters(), members)
    }

    fn judge<'a>(&'a self, progress: &'a Progress) -> Judge<'a> {
        Judge::new(&self.graph, &self.known, progress)
    }

    /// The highest rank in each band, such that the bands have about as many pairs each.
    fn band_limits(&self) -> [u32; BANDS] {
        let (mut random, clusters) = (Random::default(), self.clusters());
        let sample = |_| self.graph.rank([(); 2].map(|()| random.below(clusters) as u32));
        let mut ranks = Vec::from_iter((0..clusters * 2).map(sample));
        ranks.sort_unstable();
        std::array::from_fn(|band| ranks.get(ranks.len() * (band + 1) / BANDS).copied().unwrap_or(u32::MAX))
    }

    /// Takes the turns in order. The threads are its own, because a pool's would be lost to the viewer's frames
    /// until the end.
    fn on_all_cores(
        &self,
        turns: usize,
        progress: &Progress,
        take: impl Fn(&mut Judge, usize) -> Result<(), Cancelled> + Sync,
    ) -> Result<(), Cancelled> {
        let (next, was_cancelled) = (AtomicUsize::new(0), AtomicBool::new(false));
        let work = || {
            let mut judge = self.judge(progress);
            let mut own = repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&turn| turn < turns);
            was_cancelled.fetch_or(own.any(|turn| take(&mut judge, turn).is_err()), Relaxed);
        };
        thread::scope(|scope| {
            for _ in 1..rayon::current_num_threads().min(turns) {
                // If the system has no more threads, the others do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        if was_cancelled.into_inner() { Err(Cancelled) } else { Ok(()) }
    }

    /// A cluster that was merged from many leaves has a flood for each of thousands of doors.
    fn rough_unless_cancelled(&self, cluster: u32, progress: &Progress) -> Result<&ClusterSet, Cancelled> {
        progress.check()?;
        if self.rows.get(cluster as usize).is_some_and(|row| row.rough.get().is_none()) {
            for door in self.graph.doors_from(cluster) {
                progress.check()?;
                self.graph.beyond(door);
            }
        }
        Ok(self.rough(cluster))
    }

    fn whole_row(
        &self,
        cluster: u32,
        judge: &mut Judge,
        progress: &Progress,
    ) -> Result<&ClusterSet, Cancelled> {
        let whole = match (self.known_row(cluster), self.rows.get(cluster as usize)) {
            (Some(whole), _) => whole,
            (None, Some(row)) => {
                let seen = judge.seen_among(cluster, self.rough_unless_cancelled(cluster, progress)?)?;
                row.whole.get_or_init(|| seen)
            }
            (None, None) => &self.nothing,
        };
        Ok(whole)
    }
}
