//! Noticing that Hammer has saved, or that a compiler has written.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    time::{Duration, Instant, SystemTime},
};

use eframe::egui;

use crate::materials::Stamp;

/// The least time between two looks. A change is told only once a look has found nothing more.
const POLL: Duration = Duration::from_millis(120);

pub struct Watch {
    wishes: Sender<(Vec<PathBuf>, SystemTime)>,
    changes: Receiver<BTreeSet<PathBuf>>,
}

impl Watch {
    pub fn new(context: &egui::Context) -> Self {
        let ((wishes, wished), (changed, changes)) = (channel(), channel());
        let context = context.clone();
        std::thread::spawn(move || {
            let (mut files, mut pause) = (Files::default(), POLL);
            loop {
                match wished.recv_timeout(pause) {
                    Ok((paths, since)) => files.follow(paths, since),
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        let started = Instant::now();
                        if files.look().is_some_and(|paths| changed.send(paths).is_ok()) {
                            context.request_repaint();
                        }
                        // With many instances, looking takes at most a twentieth of a core.
                        pause = POLL.max(20 * started.elapsed());
                    }
                }
            }
        });
        Self { wishes, changes }
    }

    /// From now on these are followed too. They were read at `since`, or are about to be.
    pub fn follow(&self, paths: Vec<PathBuf>, since: SystemTime) {
        // The thread ends only when this is dropped.
        let _ = self.wishes.send((paths, since));
    }

    /// The files that have changed and come to rest since the last call.
    pub fn take(&self) -> BTreeSet<PathBuf> {
        self.changes.try_iter().flatten().collect()
    }
}

#[derive(Default)]
struct Files {
    stamps: BTreeMap<PathBuf, Stamp>,
    stirred: BTreeSet<PathBuf>,
}

impl Files {
    fn follow(&mut self, mut paths: Vec<PathBuf>, since: SystemTime) {
        paths.retain(|path| !self.stamps.contains_key(path));
        for path in paths {
            let stamp = Stamp::of(&path);
            if stamp.time().is_some_and(|time| since < time && time <= SystemTime::now()) {
                self.stirred.insert(path.clone());
            }
            self.stamps.insert(path, stamp);
        }
    }

    /// Those that changed before the last look, and not since. A log that grows does not hold the map back.
    fn look(&mut self) -> Option<BTreeSet<PathBuf>> {
        let is_stirred = |(path, old): (&PathBuf, &mut Stamp)| old.renew(path).then(|| path.clone());
        let mut rested =
            std::mem::replace(&mut self.stirred, self.stamps.iter_mut().filter_map(is_stirred).collect());
        rested.retain(|path| !self.stirred.contains(path));
        Some(rested).filter(|rested| !rested.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_being_written_is_told_once_it_rests() {
        let (folder, mut files) = (tempfile::tempdir().unwrap(), Files::default());
        let path = folder.path().join("pool.vmf");
        files.follow(vec![path.clone()], SystemTime::now());
        for text in ["", "world {", "world { }"] {
            std::fs::write(&path, text).unwrap();
            assert_eq!(files.look(), None);
        }
        assert_eq!([files.look(), files.look()], [Some([path].into()), None]);
    }
}
