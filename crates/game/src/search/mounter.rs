//! The list of mounts while it is made.

use std::{
    cell::{OnceCell, RefCell},
    collections::{HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use tidewater_input::{Finding, Remark, Source, has_extension};

use super::{
    Game,
    paths::{archives_in, child, children, is_archive, is_named},
    steam::Steam,
};
use crate::mount::{Archive, ArchiveError, Folder, Mount, Role};

/// The most folders and archives that are mounted. Garry's Mod with many addons has about a thousand.
pub(crate) const MOST_MOUNTS: usize = 8_192;
/// No more is mounted once the archives' indexes take this much memory, as those of about 3 million files do.
const MOST_WEIGHT: usize = 512 << 20;
/// Every game has this, and little else does.
const NODRAW: &str = "materials/tools/toolsnodraw.vmt";

/// What a search found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mounted {
    pub mounts: Vec<Arc<Mount>>,
    pub games: Vec<Game>,
    pub remarks: Vec<Remark>,
    /// What is not here is not in the game either.
    pub is_whole: bool,
    /// The bytes of the archives' indexes.
    pub weight: usize,
}

impl Mounted {
    pub fn find(&self, path: &str) -> Option<PathBuf> {
        self.mounts.iter().find_map(|mount| mount.find(path))
    }

    pub fn read(&self, path: &str, limit: u64) -> Option<(PathBuf, Result<Vec<u8>, String>)> {
        self.mounts.iter().find_map(|mount| mount.read(path, limit))
    }
}

/// What need be read only once, however many games are tried.
pub(super) struct Shared {
    steam_folders: Vec<PathBuf>,
    steam: OnceCell<Steam>,
    /// Each with its weight.
    archives: RefCell<HashMap<PathBuf, (Arc<Mount>, usize)>>,
}

impl Shared {
    /// A library that is among `folders` counts too, wherever Steam itself is.
    pub fn new<'a>(steam: &[PathBuf], folders: impl Iterator<Item = &'a Path>) -> Self {
        let libraries = folders.filter(|folder| is_named(folder, &["steamapps"])).filter_map(Path::parent);
        let steam_folders = libraries.map(Path::to_owned).chain(steam.iter().cloned()).collect();
        Self { steam_folders, steam: OnceCell::new(), archives: RefCell::default() }
    }

    pub fn steam(&self) -> &Steam {
        self.steam.get_or_init(|| Steam::read(&self.steam_folders))
    }

    fn archive(&self, path: &Path) -> Result<(Arc<Mount>, usize), ArchiveError> {
        let mut archives = self.archives.borrow_mut();
        if !archives.contains_key(path) {
            let archive = Archive::open(path)?;
            let weight = archive.weight();
            archives.insert(path.to_owned(), (Arc::new(Mount::Archive(archive)), weight));
        }
        Ok(archives[path].clone())
    }
}

#[derive(Clone)]
pub(super) struct Mounter<'a> {
    pub shared: &'a Shared,
    pub mounted: Mounted,
    /// A search path names an archive or a Steam game that is not there.
    pub has_gaps: bool,
    /// What has been dealt with in each way, by its real path.
    seen: HashSet<(&'static str, PathBuf)>,
    is_full: bool,
}

impl<'a> Mounter<'a> {
    pub fn new(shared: &'a Shared) -> Self {
        Self { shared, mounted: Mounted::default(), has_gaps: false, seen: HashSet::new(), is_full: false }
    }

    /// A mod's checkout has a `gameinfo.txt` and may have tool materials, but not the game that it is built on.
    pub fn has_game(&self) -> bool {
        let trusts_folders = !self.mounted.games.is_empty() && !self.has_gaps;
        let is_trusted = |mount: &&Arc<Mount>| match &***mount {
            Mount::Folder(_) => trusts_folders,
            Mount::Archive(archive) => has_extension(&archive.path, "vpk"),
        };
        self.mounted.mounts.iter().filter(is_trusted).any(|mount| mount.find(NODRAW).is_some())
    }

    pub fn finish(self, is_whole: bool) -> Mounted {
        Mounted { is_whole, ..self.mounted }
    }

    pub fn folder(&mut self, path: &Path) {
        if self.is_new("mount", path) {
            self.mounted.mounts.push(Arc::new(Mount::Folder(Folder::new(path.to_owned(), Role::Game))));
        }
    }

    /// Mounts a folder as if it were named `materials`.
    pub fn materials_folder(&mut self, path: &Path) {
        if self.is_new("materials", path) {
            self.mounted.mounts.push(Arc::new(Mount::Folder(Folder::new(path.to_owned(), Role::Materials))));
        }
    }

    /// Mounts the files beside a material that has not been put into a game.
    pub fn neighbours(&mut self, file: &Path) {
        let folder = file.parent().map(|it| Folder::new(it.to_owned(), Role::Beside(file.to_owned())));
        self.mounted.mounts.extend(folder.map(|folder| Arc::new(Mount::Folder(folder))));
    }

    pub fn archive(&mut self, path: &Path) {
        if self.is_new("mount", path) {
            match self.shared.archive(path) {
                Ok((archive, weight)) => {
                    self.mounted.mounts.push(archive);
                    self.mounted.weight += weight;
                }
                Err(cause) => {
                    let finding =
                        Finding::warning("game-content", format!("this archive is skipped: {cause}"));
                    self.say(path, finding.with_fix("fetch it again, or have Steam verify the game's files"));
                }
            }
        }
    }

    pub fn folder_with_archives(&mut self, path: &Path) {
        self.folder(path);
        if self.is_new("archives", path) {
            archives_in(path).for_each(|archive| self.archive(&archive));
        }
    }

    /// A folder of a search path. Games from Left 4 Dead on do not list the `pak01_dir.vpk` that it has.
    pub fn game_folder(&mut self, path: &Path) {
        self.folder(path);
        for archive in (1..100).map_while(|number| child(path, &format!("pak{number:02}_dir.vpk"))) {
            self.archive(&archive);
        }
    }

    /// Each folder and archive in a folder such as `custom` or `addons`.
    pub fn each_in(&mut self, folder: &Path) {
        if self.is_new("each", folder) {
            for path in children(folder) {
                if is_archive(&path) {
                    self.archive(&path);
                } else if path.is_dir() {
                    self.folder(&path);
                }
            }
        }
    }

    /// Whether a path is to be dealt with in this way now, as it has not been before.
    pub fn is_new(&mut self, way: &'static str, path: &Path) -> bool {
        let is_heavy = self.mounted.weight > MOST_WEIGHT;
        if (is_heavy || self.seen.len() >= MOST_MOUNTS) && !std::mem::replace(&mut self.is_full, true) {
            let limit = match is_heavy {
                true => format!("{} MiB for the indexes of all archives", MOST_WEIGHT >> 20),
                false => format!("{MOST_MOUNTS} folders and archives"),
            };
            let message = format!("this and all after it are skipped: the limit is {limit}");
            self.say(path, Finding::warning("limit", message));
        }
        !self.is_full && self.seen.insert((way, fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())))
    }

    /// Adds a finding about a whole file or folder.
    pub fn say(&mut self, about: &Path, finding: Finding) {
        let source = Arc::new(Source::new(about.display().to_string(), ""));
        self.mounted.remarks.push(Remark { source, finding });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn archives_are_weighed_together() {
        let (folder, shared) = (tempfile::tempdir().unwrap(), Shared::new(&[], std::iter::empty()));
        // An addon of version 1 with one empty file.
        let addon = [&b"GMAD\x01"[..], &[0; 16 + 3 + 4], b"\x01\0\0\0a\0", &[0; 12 + 4]].concat();
        for name in ["a.gma", "b.gma"] {
            fs::write(folder.path().join(name), &addon).unwrap();
        }
        let mut mounter = Mounter::new(&shared);
        mounter.mounted.weight = MOST_WEIGHT;
        mounter.each_in(folder.path());
        assert_eq!(mounter.mounted.mounts.len(), 1);
        assert_eq!(Vec::from_iter(mounter.mounted.remarks.iter().map(|it| it.finding.code)), ["limit"]);
    }
}
