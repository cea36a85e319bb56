//! Showing the progress of long work, and cancelling it on Ctrl-C or when its time is up.

use std::{
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use signal_hook::{consts::SIGINT, flag};
use tidewater_vis::Progress;

use crate::commands::output;

const GLANCE: Duration = Duration::from_millis(50);
/// Between lines of progress, where there is no terminal to draw a bar on.
const LINE_EVERY: Duration = Duration::from_secs(5);

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Whether Ctrl-C ends the program at once, as it does while there is nothing to cancel, and the second time.
static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let is_fatal = Arc::new(AtomicBool::new(true));
    // If the system refuses, Ctrl-C keeps its usual meaning.
    let _ = flag::register_conditional_default(SIGINT, is_fatal.clone())
        .and_then(|_| flag::register(SIGINT, is_fatal.clone()))
        .and_then(|_| flag::register(SIGINT, IS_INTERRUPTED.clone()));
    is_fatal
});

/// Whether Ctrl-C has cancelled a check.
pub(super) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(SeqCst)
}

/// The check of one input. While it lasts, Ctrl-C cancels and does not kill.
pub(super) struct Watch {
    deadline: Option<Instant>,
}

impl Watch {
    pub(super) fn new(seconds: Option<f64>) -> Self {
        IS_FATAL.store(false, SeqCst);
        Self { deadline: seconds.map(|seconds| Instant::now() + Duration::from_secs_f64(seconds)) }
    }

    /// Does one step of it.
    pub(super) fn over<T>(&self, doing: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
        let progress = &Progress::new();
        self.cancel_if_due(progress);
        thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            scope.spawn(move || {
                let (mut bar, mut last_line) = (None, Instant::now());
                while finished.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                    self.cancel_if_due(progress);
                    let Some(percent) = (100 * progress.done()).checked_div(progress.total()) else {
                        continue;
                    };
                    let bar = bar.get_or_insert_with(|| output::progress(doing, Some(100)));
                    bar.set_position(percent as u64);
                    if bar.is_hidden() && last_line.elapsed() >= LINE_EVERY {
                        output::say(format_args!("{doing}: {percent}%"));
                        last_line = Instant::now();
                    }
                }
            });
            work(progress)
        })
    }

    fn cancel_if_due(&self, progress: &Progress) {
        if is_interrupted() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            progress.cancel();
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        IS_FATAL.store(true, SeqCst);
    }
}
