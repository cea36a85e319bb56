//! Work on another thread, whose result a frame picks up without waiting.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Arc,
        mpsc::{Receiver, TryRecvError, channel},
    },
    thread,
    time::{Duration, Instant},
};

use eframe::egui;
use tidewater_vis::Progress;

/// At most one piece of work. Starting another, or dropping this, cancels it.
pub struct Job<T>(Option<Running<T>>);

struct Running<T> {
    result: Receiver<thread::Result<T>>,
    progress: Arc<Progress>,
    started: Instant,
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(context: &egui::Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let ((sender, result), progress) = (channel(), Arc::new(Progress::new()));
        let (context, own) = (context.clone(), progress.clone());
        thread::spawn(move || {
            // In a shared pool, a bake or a frame would queue behind minutes of visibility.
            let done = catch_unwind(AssertUnwindSafe(|| match rayon::ThreadPoolBuilder::new().build() {
                Ok(pool) => pool.install(|| work(&own)),
                Err(_) => work(&own),
            }));
            sender.send(done).into_iter().for_each(|()| context.request_repaint());
        });
        Self(Some(Running { result, progress, started: Instant::now() }))
    }

    /// The result, once. A bug in the work ends the window, which would otherwise wait for ever.
    pub fn take(&mut self) -> Option<T> {
        match self.0.as_ref()?.result.try_recv() {
            Err(TryRecvError::Empty) => None,
            ended => {
                self.0 = None;
                Some(ended.ok()?.unwrap_or_else(|bug| resume_unwind(bug)))
            }
        }
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// Of work that is still running.
    pub fn progress(&self) -> Option<&Progress> {
        self.0.as_ref().map(|running| &*running.progress)
    }

    /// How long it has been running, if it is.
    pub fn age(&self) -> Option<Duration> {
        self.0.as_ref().map(|running| running.started.elapsed())
    }
}
