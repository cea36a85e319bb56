//! Keeping materials in step with their entries and their files, on a thread of its own.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    },
    time::{Duration, Instant},
};

use tidewater_layout::{MaterialEntry, tide::Search};

use super::{Dressing, Opened, Stamp, Worn};

/// The least time between two looks at the files.
const POLL: Duration = Duration::from_millis(30);

/// The materials that are wanted, as they were last built.
pub struct Wardrobe {
    wanted: Vec<MaterialEntry>,
    worn: BTreeMap<String, Arc<Worn>>,
    sender: Sender<Vec<MaterialEntry>>,
    receiver: Receiver<Worn>,
}

impl Wardrobe {
    /// `wake` is called from the other thread whenever there is something to [`Wardrobe::take`].
    pub fn new(search: Search, dressing: Dressing, wake: impl Fn() + Send + 'static) -> Self {
        let ((sender, wishes), (results, receiver)) = (channel(), channel());
        std::thread::spawn(move || {
            let (mut hangers, mut wanted, mut pause) = (BTreeMap::<String, Hanger>::new(), Vec::new(), POLL);
            loop {
                let wait = if wanted.is_empty() { Duration::from_secs(3600) } else { pause };
                match wishes.recv_timeout(wait) {
                    Ok(first) => wanted = wishes.try_iter().last().unwrap_or(first),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                hangers.retain(|id, _| wanted.iter().any(|entry: &MaterialEntry| entry.id == *id));
                let (started, mut is_idle) = (Instant::now(), true);
                for entry in &wanted {
                    if let Some(worn) =
                        hangers.entry(entry.id.clone()).or_default().follow(entry, &search, dressing)
                    {
                        is_idle = false;
                        results.send(worn).into_iter().for_each(|()| wake());
                    }
                }
                // With many files, looking takes at most a twentieth of a core.
                pause = if is_idle { POLL.max(20 * started.elapsed()) } else { POLL };
            }
        });
        Self { wanted: Vec::new(), worn: BTreeMap::new(), sender, receiver }
    }

    /// From now on these are followed, and no others.
    pub fn want(&mut self, entries: Vec<MaterialEntry>) {
        if entries != self.wanted {
            self.worn.retain(|id, _| entries.iter().any(|entry| entry.id == *id));
            self.wanted.clone_from(&entries);
            // The thread ends only when this is dropped.
            let _ = self.sender.send(entries);
        }
    }

    /// Those that have been built since the last call, each with the one that it replaces.
    pub fn take(&mut self) -> Vec<(Arc<Worn>, Option<Arc<Worn>>)> {
        let is_wanted = |worn: &Worn| {
            self.wanted.iter().any(|it| (&it.id, &it.file) == (&worn.entry.id, &worn.entry.file))
        };
        let new = self.receiver.try_iter().filter(is_wanted).map(Arc::new);
        new.map(|worn| (worn.clone(), self.worn.insert(worn.entry.id.clone(), worn))).collect()
    }

    pub fn get(&self, id: &str) -> Option<&Arc<Worn>> {
        self.worn.get(id)
    }

    /// Whether some entry has yet to be built as it now is.
    pub fn is_behind(&self) -> bool {
        self.wanted.iter().any(|entry| self.get(&entry.id).is_none_or(|worn| worn.entry != *entry))
    }
}

/// What is kept of one material.
#[derive(Default)]
struct Hanger {
    opened: Opened,
    stamps: BTreeMap<PathBuf, Stamp>,
    worn: Option<Worn>,
    /// The last reading that could be drawn.
    good: Option<Opened>,
}

impl Hanger {
    /// Builds it again if its entry or any of its files has changed.
    fn follow(&mut self, entry: &MaterialEntry, search: &Search, dressing: Dressing) -> Option<Worn> {
        if self.worn.as_ref().is_some_and(|worn| worn.entry.file != entry.file) {
            *self = Self::default();
        }
        // Stamps are taken before reading, so that a save during it is seen next time.
        let mut is_changed = self.worn.is_none();
        self.stamps.iter_mut().for_each(|(path, old)| is_changed |= old.renew(path));
        if is_changed {
            self.stamps.extend(search.file(&entry.file).map(|path| (path.clone(), Stamp::of(&path))));
            self.opened = Opened::named(&entry.file, search);
        } else if self.worn.as_ref().is_some_and(|worn| worn.entry == *entry) {
            return None;
        }
        let mut worn = Worn::new(&self.opened, entry, search, dressing);
        let known = |path: &PathBuf| self.stamps.get(path).copied().unwrap_or_else(|| Stamp::of(path));
        self.stamps = worn.files.iter().map(|path| (path.clone(), known(path))).collect();
        // An editor may have emptied the file, and be about to fill it.
        let is_bad = worn.is_broken() || worn.is_reduced;
        if is_changed && is_bad && self.good.is_some() {
            std::thread::sleep(POLL);
            if self.stamps.iter().any(|(path, old)| Stamp::of(path) != *old) {
                return None;
            }
        }
        if !is_bad {
            self.good = Some(self.opened.clone());
        } else if let Some((good, last)) = self.good.as_ref().zip(self.worn.take()) {
            // The old text still answers to the sliders. If it is a macro that broke it, the picture stands.
            let old = Worn::new(good, entry, search, dressing);
            let material = if old.is_broken() { last.material } else { old.material.clone() };
            worn = Worn { material, remarks: worn.remarks, is_outdated: true, ..old };
        }
        Some(self.worn.insert(worn).clone())
    }
}
