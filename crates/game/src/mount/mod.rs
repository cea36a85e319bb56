//! The places that a game's files come from: folders, and the two kinds of archive.

mod archive;
mod folder;
mod gma;
mod vpk;

use std::path::{Path, PathBuf};

pub(crate) use archive::{Archive, ArchiveError};
pub use archive::{LONGEST_PATH, MOST_FILES};
pub(crate) use folder::{Folder, Role};
use tidewater_input::read_bytes;

/// Paths given to it are spelt as [`game_path`](crate::name::game_path) spells them.
#[derive(Debug)]
pub(crate) enum Mount {
    Folder(Folder),
    Archive(Archive),
}

impl Mount {
    pub fn root(&self) -> &Path {
        match self {
            Self::Folder(folder) => &folder.root,
            Self::Archive(archive) => &archive.path,
        }
    }

    /// Where the file is, if it is here. For one in an archive this is only a name to show.
    pub fn find(&self, path: &str) -> Option<PathBuf> {
        match self {
            Self::Folder(folder) => folder.find(path),
            Self::Archive(archive) => archive.has(path).then(|| archive.path.join(path)),
        }
    }

    /// Where the file is, with its bytes or a clause that says why they cannot be had.
    pub fn read(&self, path: &str, limit: u64) -> Option<(PathBuf, Result<Vec<u8>, String>)> {
        let found = self.find(path)?;
        let bytes = match self {
            Self::Folder(_) => read_bytes(&found, limit).map_err(|error| error.to_string()),
            Self::Archive(archive) => archive.read(path, limit).map_err(|error| error.to_string()),
        };
        Some((found, bytes))
    }
}
