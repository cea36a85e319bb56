//! What is settled so far about each pair of clusters, shared by all threads.

use std::sync::{
    OnceLock,
    atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

/// A pair is seen, hidden or not settled yet. Whoever settles it comes to the same answer, so threads need not
/// wait for one another, and at worst do the same work twice.
pub(crate) struct Known {
    pub seen: Pairs,
    pub hidden: Pairs,
    /// The pairs that were called seen because their search was too long.
    pub given_up: AtomicUsize,
}

impl Known {
    pub fn new(clusters: usize) -> Self {
        Self { seen: Pairs::new(clusters), hidden: Pairs::new(clusters), given_up: AtomicUsize::new(0) }
    }

    /// Whether the pair is seen, if that is settled.
    pub fn answer(&self, pair: [u32; 2]) -> Option<bool> {
        if self.seen.contains(pair) { Some(true) } else { self.hidden.contains(pair).then_some(false) }
    }
}

/// A symmetric relation between clusters, which only grows. A row takes memory when it is first written.
pub(crate) struct Pairs {
    rows: Vec<OnceLock<Box<[AtomicU64]>>>,
}

impl Pairs {
    fn new(clusters: usize) -> Self {
        Self { rows: (0..clusters).map(|_| OnceLock::new()).collect() }
    }

    pub fn contains(&self, [first, second]: [u32; 2]) -> bool {
        let row = self.rows[first as usize].get();
        row.is_some_and(|row| row[second as usize / 64].load(Relaxed) >> (second % 64) & 1 == 1)
    }

    pub fn insert(&self, [first, second]: [u32; 2]) {
        add(&self.row(first)[second as usize / 64], 1 << (second % 64));
        add(&self.row(second)[first as usize / 64], 1 << (first % 64));
    }

    /// Relates each of the clusters to each. They are sorted, so that a word is written once for all in it.
    pub fn join(&self, clusters: &mut [u32]) {
        clusters.sort_unstable();
        for neighbours in clusters.chunk_by(|first, second| first / 64 == second / 64) {
            let bits = neighbours.iter().fold(0, |bits, cluster| bits | 1 << (cluster % 64));
            clusters.iter().for_each(|&cluster| add(&self.row(cluster)[neighbours[0] as usize / 64], bits));
        }
    }

    fn row(&self, cluster: u32) -> &[AtomicU64] {
        let words = || (0..self.rows.len().div_ceil(64)).map(|_| AtomicU64::new(0)).collect();
        self.rows[cluster as usize].get_or_init(words)
    }
}

fn add(word: &AtomicU64, bits: u64) {
    // Most are set already, and only reading leaves the cache line shared between cores.
    if !word.load(Relaxed) & bits != 0 {
        word.fetch_or(bits, Relaxed);
    }
}
