//! The thread that turns edits into scenery, so that no frame waits for it.
//!
//! It keeps a copy of the layout, which follows the document's journal. Whatever has piled up while it worked is done
//! as one job, so a slow edit is shown less often and never later.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use eframe::egui;
use tidewater_layout::{
    Layout, OwnModels,
    edit::{Edit, Touched},
    stage::{Builder, Revision},
};

pub enum Job {
    /// Edits that have been made; whether they end a gesture; and whether the trains are wanted even if untouched.
    Revise { edits: Vec<Edit>, is_final: bool, restarts: bool },
    /// An item of scenery to generate, and the user's own models, which it may be among.
    Fetch(String, OwnModels),
}

pub struct Foreman {
    jobs: Sender<Job>,
    /// Each with the number of jobs that it answers.
    deliveries: Receiver<(Revision, usize)>,
    outstanding: usize,
}

/// The thread has ended, which only a bug can cause.
pub struct Gone;

impl Foreman {
    pub fn new(mut layout: Layout, mut builder: Builder, context: egui::Context) -> Self {
        let ((jobs, inbox), (outbox, deliveries)) = (channel(), channel());
        std::thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let deliver = |revision, jobs| {
                    let _ = outbox.send((revision, jobs));
                    context.request_repaint();
                };
                let (mut touched, mut count, mut ends) = (Touched::default(), 0, false);
                for job in Vec::from_iter([first].into_iter().chain(inbox.try_iter())) {
                    match job {
                        Job::Revise { edits, is_final, restarts } => {
                            edits.into_iter().for_each(|mut edit| edit.apply(&mut layout, &mut touched));
                            touched.run |= restarts;
                            (count, ends) = (count + 1, is_final);
                        }
                        Job::Fetch(id, own) => deliver(builder.fetch(&own, &id), 1),
                    }
                }
                if count > 0 {
                    deliver(builder.revise(&layout, touched, ends), count);
                }
            }
        });
        Self { jobs, deliveries, outstanding: 0 }
    }

    pub fn send(&mut self, job: Job) {
        self.outstanding += usize::from(self.jobs.send(job).is_ok());
    }

    pub fn is_busy(&self) -> bool {
        self.outstanding > 0
    }

    /// The next thing that is ready.
    pub fn take(&mut self) -> Result<Option<Revision>, Gone> {
        match self.deliveries.try_recv() {
            Ok((revision, jobs)) => {
                self.outstanding -= jobs;
                Ok(Some(revision))
            }
            Err(TryRecvError::Disconnected) if std::mem::take(&mut self.outstanding) > 0 => Err(Gone),
            Err(_) => Ok(None),
        }
    }
}
