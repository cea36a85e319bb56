//! Where the files that a script names are.
//!
//! OGRE knows a file by its bare name, in whichever of the application's folders it lies. A script does not say
//! which those are, so the customary ones are tried.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use tidewater_input::{MOST_NAMES, files_under};

/// Within the folder above a script's, and the one above that.
const SIBLINGS: [&str; 6] = ["textures", "Textures", "materials/textures", "images", "scripts", "programs"];

#[derive(Debug)]
pub(crate) struct Finder {
    /// The script's own comes first.
    folders: Vec<Folder>,
}

#[derive(Debug)]
struct Folder {
    path: PathBuf,
    is_searched_below: bool,
    /// By name in lower case. Listed at most once, and only if it comes to that.
    files: OnceLock<BTreeMap<String, Vec<PathBuf>>>,
}

impl Finder {
    pub fn new(script: Option<&Path>, games: &[PathBuf]) -> Self {
        let mut folders = Vec::new();
        if let Some(own) = script.and_then(Path::parent) {
            let own = if own.as_os_str().is_empty() { Path::new(".") } else { own };
            let whole = fs::canonicalize(own).unwrap_or_default();
            let siblings =
                whole.ancestors().skip(1).take(2).flat_map(|it| SIBLINGS.map(|name| it.join(name)));
            folders.extend([(own.to_owned(), false), (own.join("textures"), true)]);
            folders.extend(siblings.filter(|it| it.is_dir()).map(|it| (it, true)));
            folders.push((own.to_owned(), true));
            folders.extend(whole.parent().map(|above| (above.to_owned(), false)));
        }
        folders.extend(games.iter().map(|game| (game.clone(), true)));
        let folder = |(path, is_searched_below)| Folder { path, is_searched_below, files: OnceLock::new() };
        Self { folders: folders.into_iter().map(folder).collect() }
    }

    /// The file at that path in any of the folders, in any letter case; failing that, any with the same last part.
    pub fn find(&self, written: &str) -> Option<PathBuf> {
        let written = written.replace('\\', "/");
        let folded = written.to_lowercase();
        let name = folded.rsplit('/').next()?;
        let ending = Path::new(folded.trim_start_matches(['.', '/']));
        let is_meant = |path: &&PathBuf| Path::new(&path.to_string_lossy().to_lowercase()).ends_with(ending);
        let whole = self.folders.iter().find_map(|folder| {
            let exact = Some(folder.path.join(&written)).filter(|path| path.is_file());
            exact.or_else(|| folder.named(name).iter().find(is_meant).cloned())
        });
        whole
            .or_else(|| Some(PathBuf::from(&written)).filter(|path| path.is_absolute() && path.is_file()))
            .or_else(|| self.folders.iter().find_map(|folder| folder.named(name).first().cloned()))
    }

    /// Where a file that is missing is most likely to be put: beside the script, or with the other textures.
    pub fn wanted(&self, written: &str) -> impl Iterator<Item = PathBuf> {
        let is_likely = |(index, folder): &(usize, &Folder)| {
            *index == 0 || folder.path.ends_with("textures") && folder.path.is_dir()
        };
        let folders = self.folders.iter().enumerate().filter(is_likely).take(2);
        folders.map(move |(_, folder)| folder.path.join(written.replace('\\', "/")))
    }

    /// The names of the files that have been seen, for offering the nearest.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let files = self.folders.iter().filter_map(|folder| folder.files.get()).flat_map(BTreeMap::values);
        files.filter_map(|paths| paths.first()?.file_name()?.to_str())
    }
}

impl Folder {
    fn named(&self, name: &str) -> &[PathBuf] {
        self.files.get_or_init(|| self.list()).get(name).map_or(&[], Vec::as_slice)
    }

    fn list(&self) -> BTreeMap<String, Vec<PathBuf>> {
        let paths = if self.is_searched_below {
            files_under(&self.path)
        } else {
            let entries = fs::read_dir(&self.path).into_iter().flatten().flatten().take(MOST_NAMES);
            let mut paths = Vec::from_iter(entries.map(|entry| entry.path()).filter(|path| path.is_file()));
            paths.sort();
            paths
        };
        let mut files = BTreeMap::<_, Vec<_>>::new();
        for path in paths {
            files
                .entry(path.file_name().unwrap_or_default().to_string_lossy().to_lowercase())
                .or_default()
                .push(path);
        }
        files
    }
}

/// One path for a file, however it is named.
pub(crate) fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
