//! The thread that reads and writes files, one after another, so that no frame waits for a disk.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{Receiver, Sender, channel},
    },
    thread::JoinHandle,
};

use eframe::egui;
use tidewater_scene::Model;

use super::{
    disk::{Origin, Saved},
    recovery::Copy,
};
use crate::window::project::Staged;

/// What has come of a task.
pub enum Report {
    Nothing,
    /// A layout, and whether it has work that is in no file of the user's.
    Opened(Box<Staged>, Origin, bool),
    Model(String, Arc<Model>),
    /// The file, and the version of the document that it has.
    Saved(Saved, PathBuf, u64),
    /// Another program has changed the open file.
    Changed,
    LeftBehind(Copy),
    Notice(String),
    Warning(String),
    /// A heading, and the cause.
    Failed(&'static str, anyhow::Error),
}

/// It is given the window's copy for recovery, if that has one.
type Task = Box<dyn FnOnce(&mut Option<Copy>) -> Report + Send>;

pub struct Clerk {
    tasks: Option<Sender<Task>>,
    reports: Receiver<Report>,
    thread: Option<JoinHandle<()>>,
    outstanding: usize,
}

impl Clerk {
    pub fn new(context: egui::Context) -> Self {
        let ((tasks, inbox), (outbox, reports)) = (channel::<Task>(), channel());
        let thread = std::thread::spawn(move || {
            let mut copy = None;
            for task in inbox {
                // Whatever else has gone wrong, the next save must still be made.
                let report = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| task(&mut copy)));
                let bug = |_| {
                    Report::Failed(
                        "That failed",
                        anyhow::anyhow!("Tidewater has a bug; standard error has the details"),
                    )
                };
                let _ = outbox.send(report.unwrap_or_else(bug));
                context.request_repaint();
            }
        });
        Self { tasks: Some(tasks), reports, thread: Some(thread), outstanding: 0 }
    }

    pub fn send(&mut self, task: impl FnOnce(&mut Option<Copy>) -> Report + Send + 'static) {
        self.outstanding +=
            usize::from(self.tasks.as_ref().is_some_and(|tasks| tasks.send(Box::new(task)).is_ok()));
    }

    pub fn take(&mut self) -> Option<Report> {
        self.reports.try_recv().ok().inspect(|_| self.outstanding -= 1)
    }

    pub fn is_busy(&self) -> bool {
        self.outstanding > 0
    }
}

/// The program does not end in the middle of a save.
impl Drop for Clerk {
    fn drop(&mut self) {
        self.tasks = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
