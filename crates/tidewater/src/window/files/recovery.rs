//! Copies of unsaved work, which outlive a crash.
//!
//! Each window has a layout `NAME.tide` in the recovery folder, a `NAME.json` that says where that came from, and a
//! `NAME.lock` that it keeps locked. The system lets go of a lock however its owner ends, so a copy whose lock can be
//! taken has been left behind.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use tidewater_layout::{Layout, tide};

use super::disk::{self, Origin};

/// A copy that this window holds.
pub struct Copy {
    pub layout: PathBuf,
    pub origin: Origin,
    _lock: File,
}

impl Copy {
    /// Makes a place for one.
    pub fn new(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let layout = folder.join(format!("{now}-{}.tide", std::process::id()));
        let lock = File::create_new(layout.with_extension("lock"))?;
        // Where files cannot be locked, a copy is still worth having.
        let _ = lock.try_lock();
        Ok(Self { layout, origin: Origin::default(), _lock: lock })
    }

    /// The newest that no window holds.
    pub fn left_behind(folder: &Path) -> Option<Self> {
        let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let mut layouts =
            Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|it| it == "tide")));
        layouts.sort_by_cached_key(|path| disk::modified(path));
        layouts.into_iter().rev().find_map(|layout| {
            let lock = File::options().create(true).append(true).open(layout.with_extension("lock")).ok()?;
            if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
                return None;
            }
            let noted = fs::read(layout.with_extension("json"))
                .ok()
                .and_then(|bytes| serde_json::from_slice(&bytes).ok());
            let origin = noted.unwrap_or_else(|| Origin { name: "A layout".to_owned(), ..Origin::default() });
            Some(Self { origin: Origin { folder: folder.to_owned(), ..origin }, layout, _lock: lock })
        })
    }

    pub fn age(&self) -> Duration {
        disk::modified(&self.layout).and_then(|time| time.elapsed().ok()).unwrap_or_default()
    }

    pub fn write(&self, mut layout: Layout, origin: &Origin) -> io::Result<()> {
        layout.rehome(&origin.folder, self.layout.parent().unwrap_or(&origin.folder));
        tide::save(&layout, &self.layout)?;
        let note = serde_json::to_string(origin)
            .or_else(|_| serde_json::to_string(&Origin { file: None, ..origin.clone() }))?;
        tide::save_text(&note, &self.layout.with_extension("json"))
    }

    pub fn discard(self) {
        for extension in ["tide", "json", "lock"] {
            // One that stays is offered again, which does no harm.
            let _ = fs::remove_file(self.layout.with_extension(extension));
        }
    }
}
