//! Stopping a compile that is cancelled, or that a map would keep going for hours.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use tidewater_vis::Progress;

/// The most pieces that brushes are cut into in one compile. A town of 10,000 brushes needs 34,000.
pub const MOST_PIECES: usize = 600_000;
/// The most times that a piece is compared with a plane or with another piece in one compile. That town needs
/// 22 million. A map that passes this is refused within a few seconds.
pub const MOST_STEPS: u64 = 200_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Cancelled,
    Limit,
}

/// Shared by the threads. Whether a limit is passed depends only on the totals, so not on their order.
pub struct Work<'a> {
    progress: &'a Progress,
    steps: AtomicU64,
    pieces: AtomicUsize,
}

impl<'a> Work<'a> {
    pub fn new(progress: &'a Progress) -> Self {
        Self { progress, steps: AtomicU64::new(0), pieces: AtomicUsize::new(0) }
    }

    pub fn spend(&self, steps: usize) -> Result<(), Stop> {
        if self.progress.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        if self.steps.fetch_add(steps as u64, Relaxed) > MOST_STEPS { Err(Stop::Limit) } else { Ok(()) }
    }

    pub fn add_pieces(&self, pieces: usize) -> Result<(), Stop> {
        if self.pieces.fetch_add(pieces, Relaxed) > MOST_PIECES {
            Err(Stop::Limit)
        } else {
            self.spend(pieces)
        }
    }
}
