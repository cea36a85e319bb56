//! Copies of unsaved work, which outlive a crash.
//!
//! Each window has its work in the recovery folder, as `NAME.tide` or a workbench's `NAME.values`. Beside that are a
//! `NAME.json` that says where it came from, and a `NAME.lock` that the window keeps locked. The system lets go of a lock
//! however its owner ends, so a copy whose lock can be taken has been left behind.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use tidewater_input::has_extension;
use tidewater_layout::tide;

use super::{
    clerk::{Clerk, Report},
    disk::{self, Origin},
};

/// What a copy is of.
#[derive(Clone, Copy)]
pub enum Work {
    Layout,
    /// Those that have been set in a material.
    Values,
}

impl Work {
    fn extension(self) -> &'static str {
        match self {
            Self::Layout => "tide",
            Self::Values => "values",
        }
    }
}

/// A copy that this window holds.
pub struct Copy {
    pub file: PathBuf,
    pub origin: Origin,
    _lock: File,
}

impl Copy {
    /// Makes a place for one.
    fn new(folder: &Path, work: Work) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let file = folder.join(format!("{now}-{}.{}", std::process::id(), work.extension()));
        let lock = File::create_new(file.with_extension("lock"))?;
        // Where files cannot be locked, a copy is still worth having.
        let _ = lock.try_lock();
        Ok(Self { file, origin: Origin::default(), _lock: lock })
    }

    /// The newest that no window holds.
    pub fn left_behind(folder: &Path, work: Work) -> Option<Self> {
        let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let mut files = Vec::from_iter(paths.filter(|path| has_extension(path, work.extension())));
        files.sort_by_cached_key(|path| disk::modified(path));
        files.into_iter().rev().find_map(|file| {
            let lock = File::options().create(true).append(true).open(file.with_extension("lock")).ok()?;
            if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
                return None;
            }
            let noted = fs::read(file.with_extension("json"))
                .ok()
                .and_then(|bytes| serde_json::from_slice(&bytes).ok());
            let name = match work {
                Work::Layout => "A layout",
                Work::Values => "A material",
            };
            let origin = noted.unwrap_or_else(|| Origin { name: name.to_owned(), ..Origin::default() });
            Some(Self { origin: Origin { folder: folder.to_owned(), ..origin }, file, _lock: lock })
        })
    }

    pub fn age(&self) -> Duration {
        disk::modified(&self.file).and_then(|time| time.elapsed().ok()).unwrap_or_default()
    }

    pub fn discard(self) {
        for path in [self.file.clone(), self.file.with_extension("json"), self.file.with_extension("lock")] {
            // One that stays is offered again, which does no harm.
            let _ = fs::remove_file(path);
        }
    }

    fn note(&self, origin: &Origin) -> io::Result<()> {
        let note = serde_json::to_string(origin)
            .or_else(|_| serde_json::to_string(&Origin { file: None, ..origin.clone() }))?;
        tide::save_text(&note, &self.file.with_extension("json"))
    }
}

impl Clerk {
    /// Brings the window's copy in `folder` up to date, by having `write` save the work at its path.
    pub fn keep_copy(
        &mut self,
        folder: PathBuf,
        work: Work,
        origin: Origin,
        write: impl FnOnce(&Path) -> io::Result<()> + Send + 'static,
    ) {
        self.send(move |copy| {
            let written = copy.take().map_or_else(|| Copy::new(&folder, work), Ok).and_then(|own| {
                let own = copy.insert(own);
                write(&own.file)?;
                own.note(&origin)
            });
            written.map_or_else(
                |error| Report::Warning(format!("Autosave cannot write to {}: {error}", folder.display())),
                |()| Report::Nothing,
            )
        });
    }

    /// Gives the window another copy, or none, and discards any that it had.
    pub fn replace_copy(&mut self, new: Option<Copy>) {
        self.send(|copy| {
            std::mem::replace(copy, new).into_iter().for_each(Copy::discard);
            Report::Nothing
        });
    }
}
