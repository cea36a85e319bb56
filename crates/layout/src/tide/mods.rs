//! Where a layout's models are looked for, and what the mod folders hold.

use std::{
    collections::{BTreeMap, VecDeque},
    fs,
    path::{Path, PathBuf},
};

use tidewater_input::{find_file, local_path};

use super::model_file;
use crate::OwnModels;

/// The mod folder that needs no naming, beside the layout.
const MODS: &str = "mods";

/// How many folders down a mod folder is searched, and the most entries that are looked at in one.
const DEEPEST: usize = 4;
const MOST_ENTRIES: usize = 100_000;

/// The folders that a layout's models come from. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Search {
    /// The layout's own.
    pub home: Option<PathBuf>,
    /// Those to try next, in order.
    pub games: Vec<PathBuf>,
}

impl Search {
    /// The file at a path that a layout gives. One whose letter case is right comes first.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        let folders = self.home.iter().chain(&self.games);
        let exact = folders.clone().filter_map(|folder| local_path(folder, name)).find(|path| path.exists());
        exact.or_else(|| folders.into_iter().find_map(|folder| find_file(folder, name)))
    }

    /// Every glTF file in the mod folders, by its id. Of two with one id, the first found is kept.
    pub(super) fn mods(&self) -> BTreeMap<String, PathBuf> {
        let mut mods = BTreeMap::new();
        for folder in self.home.iter().map(|home| home.join(MODS)).chain(self.games.iter().cloned()) {
            for path in models_under(&folder) {
                mods.entry(model_file::id(&path)).or_insert(path);
            }
        }
        mods
    }
}

/// The shallowest first, and then by name.
fn models_under(folder: &Path) -> Vec<PathBuf> {
    let (mut open, mut models, mut room) =
        (VecDeque::from([(folder.to_owned(), 0)]), Vec::new(), MOST_ENTRIES);
    while let Some((folder, depth)) = open.pop_front() {
        let entries = fs::read_dir(folder).into_iter().flatten().take(room).flatten();
        let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
        room -= paths.len();
        paths.sort();
        for path in paths {
            if OwnModels::is_file_name(&path.to_string_lossy()) && path.is_file() {
                models.push(path);
            } else if depth < DEEPEST && path.is_dir() {
                open.push_back((path, depth + 1));
            }
        }
    }
    models
}
