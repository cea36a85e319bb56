//! Stopping a compile that is cancelled, or that a map would keep going for hours.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use tidewater_vis::Progress;

/// The most pieces that brushes are cut into in one compile. A town of 10,000 brushes needs 34,000.
pub const MOST_PIECES: usize = 600_000;
/// The most times that a piece is compared with a plane or with another piece in one compile. That town needs
/// 22 million, and a dense map of a few hundred brushes half as many. So a small map is allowed a fifth of this, and
/// each brush adds to that.
pub const MOST_STEPS: u64 = 1_000_000_000;
const STEPS_OF_A_BRUSH: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Cancelled,
    Limit,
}

/// Shared by the threads. Whether a limit is passed depends only on the totals, so not on their order.
pub struct Work<'a> {
    progress: &'a Progress,
    steps: AtomicU64,
    most_steps: u64,
    pieces: AtomicUsize,
}

impl<'a> Work<'a> {
    pub fn new(progress: &'a Progress, brushes: usize) -> Self {
        let most_steps = MOST_STEPS.min(MOST_STEPS / 5 + STEPS_OF_A_BRUSH * brushes as u64);
        Self { progress, most_steps, steps: AtomicU64::new(0), pieces: AtomicUsize::new(0) }
    }

    pub fn spend(&self, steps: usize) -> Result<(), Stop> {
        if self.progress.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        if self.steps.fetch_add(steps as u64, Relaxed) > self.most_steps { Err(Stop::Limit) } else { Ok(()) }
    }

    pub fn add_pieces(&self, pieces: usize) -> Result<(), Stop> {
        if self.pieces.fetch_add(pieces, Relaxed) > MOST_PIECES {
            Err(Stop::Limit)
        } else {
            self.spend(pieces)
        }
    }
}
