//! Telling cheaply that a file has been saved again.
//!
//! Files are polled. Editors save by renaming over, by truncating and on network drives, and a system's change
//! notices differ for each; a look at a few files' times is the same everywhere.

use std::{fs, path::Path, time::SystemTime};

/// A file's time and length, if it is there.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp(Option<(SystemTime, u64)>);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        Self(fs::metadata(path).ok().and_then(|it| Some((it.modified().ok()?, it.len()))))
    }

    /// Looks at the file again, and says whether it has changed.
    pub fn renew(&mut self, path: &Path) -> bool {
        std::mem::replace(self, Self::of(path)) != *self
    }

    pub fn time(self) -> Option<SystemTime> {
        self.0.map(|(time, _)| time)
    }
}
