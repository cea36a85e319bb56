//! Watching and stopping a long piece of work from another thread.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The work was stopped before it had an answer. What it had settled is kept for the next question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the visibility was cancelled before it was finished")]
pub struct Cancelled;

/// Shared between the work and whoever watches it. Each question adds its rows to the total.
#[derive(Debug, Default)]
pub struct Progress {
    cancelled: AtomicBool,
    done: AtomicUsize,
    total: AtomicUsize,
    steps: AtomicUsize,
}

impl Progress {
    /// Nothing done, and not cancelled.
    pub const fn new() -> Self {
        Self {
            cancelled: AtomicBool::new(false),
            done: AtomicUsize::new(0),
            total: AtomicUsize::new(0),
            steps: AtomicUsize::new(0),
        }
    }

    /// Makes the work, and any later work with this `Progress`, give [`Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`Self::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// The rows that are finished.
    pub fn done(&self) -> usize {
        self.done.load(Relaxed)
    }

    /// The rows that were asked for.
    pub fn total(&self) -> usize {
        self.total.load(Relaxed)
    }

    /// How many times a beam was clipped to a portal: a measure of work that needs no clock.
    pub fn steps(&self) -> usize {
        self.steps.load(Relaxed)
    }

    pub(crate) fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    pub(crate) fn expect_rows(&self, rows: usize) {
        self.total.fetch_add(rows, Relaxed);
    }

    pub(crate) fn finish_row(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    pub(crate) fn add_steps(&self, steps: usize) {
        self.steps.fetch_add(steps, Relaxed);
    }
}
