//! Steam's libraries, and the games that are installed in them.

use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
};

use tidewater_input::{ReadError, Source, has_extension, read_bytes};
use tidewater_keyvalues::{Entry, integer, read};

use super::{
    gameinfo::games_in,
    paths::{child, children, is_named, resolve},
};

/// The largest list of libraries, manifest, `gameinfo.txt` or `mount.cfg` that is read.
const MOST_LIST_BYTES: u64 = 4 << 20;
/// Its app's id.
const HALF_LIFE_2: i64 = 220;

/// Under the home folder: Linux's own, Debian's, Flatpak's two, Snap's, and macOS's.
const IN_HOME: [&str; 8] = [
    ".steam/steam",
    ".steam/root",
    ".local/share/Steam",
    ".steam/debian-installation",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
    ".var/app/com.valvesoftware.Steam/data/Steam",
    "snap/steam/common/.local/share/Steam",
    "Library/Application Support/Steam",
];

/// Where Steam may be. `TIDEWATER_STEAM` gives other folders, or none if it is empty.
pub(super) fn usual_folders() -> Vec<PathBuf> {
    if let Some(folders) = env::var_os("TIDEWATER_STEAM") {
        return env::split_paths(&folders).filter(|folder| !folder.as_os_str().is_empty()).collect();
    }
    let in_home = env::home_dir().into_iter().flat_map(|home| IN_HOME.map(|folder| home.join(folder)));
    let parents = ["XDG_DATA_HOME", "ProgramFiles(x86)", "ProgramFiles"].into_iter().filter_map(env::var_os);
    let mut folders = Vec::from_iter(in_home.chain(parents.map(|parent| Path::new(&parent).join("Steam"))));
    if cfg!(windows) {
        // Steam can be installed anywhere, and these are the usual other places.
        let names = ["Steam", "SteamLibrary", "Games\\Steam", "Program Files (x86)\\Steam"];
        folders.extend(('C'..='H').flat_map(|drive| names.map(|name| format!("{drive}:\\{name}").into())));
    }
    folders
}

pub(super) fn read_list(path: &Path) -> Result<Source, ReadError> {
    Source::decode(path.display().to_string(), &read_bytes(path, MOST_LIST_BYTES)?)
}

/// The install folder of each app, by its id.
pub(super) struct Steam(BTreeMap<i64, PathBuf>);

impl Steam {
    /// Steam's files are its own business, so whatever cannot be read is passed over.
    pub fn read(folders: &[PathBuf]) -> Self {
        let mut libraries = Vec::new();
        for folder in folders.iter().filter(|folder| folder.is_dir()) {
            for library in std::iter::once(folder.clone()).chain(listed_libraries(folder)) {
                let apps = child(&library, "steamapps").map(|apps| (fs::canonicalize(&apps).ok(), apps));
                libraries.extend(apps.filter(|(real, _)| libraries.iter().all(|(other, _)| other != real)));
            }
        }
        let manifests = libraries.iter().flat_map(|(_, apps)| children(apps));
        let apps = Vec::from_iter(manifests.filter(|it| has_extension(it, "acf")).filter_map(|it| app(&it)));
        // The first library that has an app counts.
        Self(apps.into_iter().rev().collect())
    }

    pub fn app(&self, id: i64) -> Option<&Path> {
        self.0.get(&id).map(PathBuf::as_path)
    }

    /// The folders with a `gameinfo.txt`, oldest app first. Half-Life 2 comes before its episodes, which have all that
    /// it has, so that a tie goes to the plainest game.
    pub fn games(&self) -> Vec<PathBuf> {
        let of_app = |(&id, install): (&i64, &PathBuf)| {
            let mut games = games_in(install);
            if id == HALF_LIFE_2 {
                games.sort_by_key(|game| !is_named(game, &["hl2"]));
            }
            games
        };
        self.0.iter().flat_map(of_app).collect()
    }
}

/// Older lists have `"1" "path"`, and newer ones `"1" { "path" "path" }`.
fn listed_libraries(steam: &Path) -> Vec<PathBuf> {
    let mut libraries = Vec::new();
    for name in ["steamapps/libraryfolders.vdf", "config/libraryfolders.vdf"] {
        let Some(source) = resolve(steam, name).and_then(|path| read_list(&path).ok()) else { continue };
        let root = read(&source).root;
        let entries = root.0.iter().filter_map(Entry::block).flat_map(|block| &block.0);
        let numbered = entries.filter(|entry| entry.key.parse::<u32>().is_ok());
        let paths = numbered.filter_map(|entry| entry.text().or_else(|| entry.block()?.text("path")));
        libraries.extend(paths.map(|path| PathBuf::from(path.replace("\\\\", "\\"))));
    }
    libraries
}

fn app(manifest: &Path) -> Option<(i64, PathBuf)> {
    let source = read_list(manifest).ok()?;
    let root = read(&source).root;
    let state = root.block("appstate")?;
    let install = resolve(&child(manifest.parent()?, "common")?, state.text("installdir")?)?;
    Some((integer(state.text("appid")?), install))
}
