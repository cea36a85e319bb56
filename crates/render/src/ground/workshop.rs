//! Making tiles on other threads, so that no frame waits for them.

use std::{
    collections::HashSet,
    sync::{Arc, LazyLock, mpsc},
};

use tidewater_land::{Ground, Tile, TileKey};

/// The most tiles on order. More would mostly be for views that the camera has already left.
const MOST_ORDERED: usize = 48;

/// Threads of its own: whatever a frame asked of the common pool would wait behind the tiles.
static THREADS: LazyLock<Option<rayon::ThreadPool>> = LazyLock::new(|| {
    rayon::ThreadPoolBuilder::new()
        .num_threads(rayon::current_num_threads().saturating_sub(1).clamp(1, 4))
        .build()
        .ok()
});

/// The tiles on order for one ground.
pub(super) struct Workshop {
    ordered: HashSet<TileKey>,
    deliveries: (mpsc::Sender<Tile>, mpsc::Receiver<Tile>),
}

impl Default for Workshop {
    fn default() -> Self {
        Self { ordered: HashSet::new(), deliveries: mpsc::channel() }
    }
}

impl Workshop {
    /// Hands over the `wanted` tiles that are finished, and orders the first of the rest.
    pub(super) fn exchange(&mut self, ground: &Arc<Ground>, wanted: &[TileKey]) -> Vec<Tile> {
        let mut made: Vec<Tile> = self.deliveries.1.try_iter().collect();
        made.retain(|tile| self.ordered.remove(&tile.key) && wanted.contains(&tile.key));
        for &key in wanted.iter().filter(|key| made.iter().all(|tile| tile.key != **key)) {
            if self.ordered.len() < MOST_ORDERED && self.ordered.insert(key) {
                let (ground, delivery) = (ground.clone(), self.deliveries.0.clone());
                // If nobody is listening, the ground has been replaced and the tile is not needed.
                let make = move || drop(delivery.send(Tile::new(&ground, key)));
                match &*THREADS {
                    Some(threads) => threads.spawn(make),
                    None => make(),
                }
            }
        }
        made
    }
}
