//! What is slow to generate, kept on disk from one run to the next.
//!
//! An entry is a file that is named for a hash of all that it was made from, the program's own build included. So none is
//! ever out of date, and any number of processes can share a folder with no lock. Nothing here fails: an entry that is
//! missing, damaged or cannot be written is only made again. [`fault`] says why one could not be written.

mod folder;
mod key;

use std::{path::PathBuf, sync::OnceLock};

use bytemuck::Pod;

pub use self::{
    folder::Cache,
    key::{Digest, Key},
};

/// A run that adds to the folder first cuts it down to this many bytes, and adds no more than as many again.
const ROOM: u64 = 250_000_000;

static SHARED: OnceLock<Cache> = OnceLock::new();

/// Gives the process its cache, if it has none yet. Without one, everything is generated and held in memory.
pub fn open(folder: PathBuf) {
    // Any change to a generator makes another file of the program.
    let program = std::env::current_exe().and_then(|path| path.metadata());
    if let Ok(build) = program.and_then(|file| Ok((env!("CARGO_PKG_VERSION"), file.len(), file.modified()?)))
    {
        SHARED.get_or_init(|| Cache::new(folder, Key::of(build), ROOM));
    }
}

/// The process's cache.
pub fn shared() -> Option<&'static Cache> {
    SHARED.get()
}

/// Why the process's cache could not be written, if that has happened yet.
pub fn fault() -> Option<String> {
    shared()?.fault()
}

/// A list from the process's cache, or else made and put there. The key must cover all that `make` reads.
pub fn kept<T: Pod>(key: impl FnOnce() -> Key, make: impl FnOnce() -> Vec<T>) -> Vec<T> {
    let Some(cache) = shared() else { return make() };
    let key = key();
    cache.read(key).unwrap_or_else(|| {
        let made = make();
        cache.write(key, &made);
        made
    })
}
