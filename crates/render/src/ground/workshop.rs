//! Making tiles on other threads, so that no frame waits for them.

use std::{
    collections::HashSet,
    sync::{Arc, LazyLock, mpsc},
};

use tidewater_land::{Difference, Ground, Tile, TileKey};

/// The most tiles on order. More would mostly be for views that the camera has already left.
const MOST_ORDERED: usize = 48;

/// Threads of its own: whatever a frame asked of the common pool would wait behind the tiles.
static THREADS: LazyLock<Option<rayon::ThreadPool>> = LazyLock::new(|| {
    rayon::ThreadPoolBuilder::new()
        .num_threads(rayon::current_num_threads().saturating_sub(1).clamp(1, 4))
        .build()
        .ok()
});

/// A tile, and the ground that it was made from.
type Delivery = (Tile, Arc<Ground>);

/// The tiles on order for one ground and its successors.
pub(super) struct Workshop {
    ordered: HashSet<TileKey>,
    /// What the last frame lacked.
    wanted: Vec<TileKey>,
    deliveries: (mpsc::Sender<Delivery>, mpsc::Receiver<Delivery>),
}

impl Default for Workshop {
    fn default() -> Self {
        Self { ordered: HashSet::new(), wanted: Vec::new(), deliveries: mpsc::channel() }
    }
}

impl Workshop {
    /// Hands over the tiles that are finished and still wanted, each with what has changed since it was ordered.
    pub(super) fn collect(&mut self, ground: &Ground) -> Vec<(Tile, Vec<Difference>)> {
        let finished = self.deliveries.1.try_iter();
        let finished =
            finished.filter(|(tile, _)| self.ordered.remove(&tile.key) && self.wanted.contains(&tile.key));
        finished.map(|(tile, from)| (tile, ground.differences(&from).unwrap_or_default())).collect()
    }

    /// Orders the first of the `wanted` tiles.
    pub(super) fn order(&mut self, ground: &Arc<Ground>, wanted: Vec<TileKey>) {
        self.wanted = wanted;
        for &key in &self.wanted {
            if self.ordered.len() < MOST_ORDERED && self.ordered.insert(key) {
                let (ground, delivery) = (ground.clone(), self.deliveries.0.clone());
                // If nobody is listening, the ground has been replaced and the tile is not needed.
                let make = move || drop(delivery.send((Tile::kept(&ground, key), ground)));
                match &*THREADS {
                    Some(threads) => threads.spawn(make),
                    None => make(),
                }
            }
        }
    }
}
