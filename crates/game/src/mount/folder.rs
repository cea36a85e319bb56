//! A folder whose files are found in any letter case. Each folder within it is listed once, when it is first entered.

use std::{
    collections::HashMap,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use tidewater_input::MOST_NAMES;

/// The most folders of one name in different cases that are searched.
const MOST_SPELLINGS: usize = 16;

/// The names in a folder, by their lower case. Content packs unpacked on Linux leave `Nature` beside `nature`.
type Listing = HashMap<String, Vec<OsString>>;

/// What a folder stands for.
#[derive(Debug)]
pub(crate) enum Role {
    /// A game's folder.
    Game,
    /// A game's `materials` folder.
    Materials,
    /// Every folder, for the sake of this file in it, which is itself never found.
    Beside(PathBuf),
}

#[derive(Debug)]
pub(crate) struct Folder {
    pub root: PathBuf,
    role: Role,
    listings: Mutex<HashMap<PathBuf, Listing>>,
}

impl Folder {
    pub fn new(root: PathBuf, role: Role) -> Self {
        Self { root, role, listings: Mutex::default() }
    }

    /// Only names that a listing has are joined, so no path leads outside the root but by a link within it.
    pub fn find(&self, path: &str) -> Option<PathBuf> {
        let (within, own) = match &self.role {
            Role::Game => (path, None),
            Role::Materials => (path.strip_prefix("materials/")?, None),
            Role::Beside(file) => (path.rsplit('/').next()?, Some(file)),
        };
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let mut reached = vec![self.root.clone()];
        for part in within.split('/') {
            for folder in std::mem::take(&mut reached) {
                let listing = listings.entry(folder.clone()).or_insert_with(|| list(&folder));
                reached.extend(listing.get(part).into_iter().flatten().map(|name| folder.join(name)));
            }
            reached.truncate(MOST_SPELLINGS);
        }
        reached.into_iter().find(|path| path.is_file() && Some(path) != own)
    }
}

fn list(folder: &Path) -> Listing {
    let mut listing = Listing::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_NAMES) {
        let name = entry.file_name();
        listing.entry(name.to_string_lossy().to_lowercase()).or_default().push(name);
    }
    // Lower case first, as the game on Linux would have it.
    listing.values_mut().for_each(|names| names.sort_by(|a, b| b.cmp(a)));
    listing
}
