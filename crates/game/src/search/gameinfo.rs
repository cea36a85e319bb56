//! A game's search paths, from its `gameinfo.txt` and from Garry's Mod's `cfg/mount.cfg` and `addons`.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use tidewater_input::{Finding, Remark, Source, excerpt};
use tidewater_keyvalues::{Block, Entry, integer, read};

use super::{
    mounter::Mounter,
    paths::{child, children, is_archive, is_named, resolve},
    steam::read_list,
};
use crate::vmt::platform_holds;

/// The most search paths in one file. Games have a few dozen.
const MOST_PATHS: usize = 512;

/// A game or a mod.
#[derive(Clone, Debug)]
pub struct Game {
    /// As its `gameinfo.txt` gives it.
    pub title: String,
    /// The folder that holds its `gameinfo.txt`.
    pub folder: PathBuf,
    /// The folder that it names for instances, if that is there.
    pub instance_path: Option<PathBuf>,
    /// It was chosen among Steam's games, and neither named nor found round the file.
    pub is_from_steam: bool,
}

pub(super) fn is_game(folder: &Path) -> bool {
    child(folder, "gameinfo.txt").is_some_and(|file| file.is_file())
}

/// The games in an install folder. Most hold `hl2` only as a base, so it comes last.
pub(super) fn games_in(install: &Path) -> Vec<PathBuf> {
    let mut games = Vec::from_iter(children(install).into_iter().filter(|it| it.is_dir() && is_game(it)));
    games.sort_by_key(|game| is_named(game, &["hl2", "platform", "sourceengine", "sourcetest"]));
    games
}

/// The folders that a search path may start from.
struct Bases<'a> {
    game: &'a Path,
    /// The folder above the game, and for a mod the install folder of the game that runs it.
    installs: Vec<PathBuf>,
}

impl Mounter<'_> {
    /// Mounts the game whose `gameinfo.txt` is in a folder.
    pub fn game(&mut self, folder: &Path) {
        if !self.is_new("game", folder) {
            return;
        }
        let is_garrys_mod = is_named(folder, &["garrysmod"]);
        if let Some(addons) = child(folder, "addons").filter(|_| is_garrys_mod) {
            self.each_in(&addons);
        }
        let listed = self.list(folder, "gameinfo.txt").and_then(|source| self.gameinfo(folder, &source));
        if listed.is_none() {
            self.folder_with_archives(folder);
        }
        if let Some(source) = self.list(folder, "cfg/mount.cfg") {
            self.mount_cfg(folder, &source);
        }
    }

    fn list(&mut self, folder: &Path, name: &str) -> Option<Arc<Source>> {
        let path = resolve(folder, name)?;
        let skipped = |cause| Finding::warning("game-content", format!("this file is skipped: {cause}"));
        read_list(&path).map_err(|cause| self.say(&path, skipped(cause))).ok().map(Arc::new)
    }

    /// Gives `None` if it has no search paths.
    fn gameinfo(&mut self, folder: &Path, source: &Arc<Source>) -> Option<()> {
        let root = self.parse(source);
        let info = root.0.iter().find_map(Entry::block);
        let text = |key| info.and_then(|info| info.text(key)).map(str::trim).filter(|it| !it.is_empty());
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        self.mounted.games.push(Game {
            title: excerpt(text("game").unwrap_or(&name)),
            folder: folder.to_owned(),
            instance_path: text("instancepath").and_then(|path| resolve(folder, path)),
            is_from_steam: false,
        });
        let system = info.and_then(|info| info.block("filesystem"));
        let Some((system, paths)) = system.and_then(|it| Some((it, it.block("searchpaths")?))) else {
            let message =
                "it has no `SearchPaths` in a `FileSystem` block, so only its own folder is searched";
            self.warn(source, None, Finding::warning("game-content", message));
            return None;
        };
        let app = system.text("steamappid").and_then(|id| self.shared.steam().app(integer(id)));
        let installs = folder.parent().into_iter().chain(app).map(Path::to_owned).collect();
        let bases = Bases { game: folder, installs };
        let is_for_game = |key: &str| key.split('+').any(|kind| kind.trim().eq_ignore_ascii_case("game"));
        let mut absent_apps = Vec::new();
        for (entry, written) in self.paths(source, paths).filter(|(entry, _)| is_for_game(entry.key)) {
            match self.search_path(&bases, &written.trim().replace('\\', "/")) {
                Err(app) if !absent_apps.contains(&app) => {
                    absent_apps.push(app);
                    let finding =
                        Finding::warning("game-content", format!("Steam's app {app} is not installed"));
                    self.warn(source, Some(entry), finding.with_fix("install it, or name it with `--game`"));
                }
                _ => {}
            }
        }
        Some(())
    }

    /// Every game lists paths that are not there, such as other languages, so only an absent Steam app is an error.
    fn search_path(&mut self, bases: &Bases, written: &str) -> Result<(), i64> {
        let (token, rest) =
            written.strip_prefix('|').and_then(|it| it.split_once('|')).unwrap_or(("", written));
        let (token, rest) =
            (token.to_ascii_lowercase(), if token.is_empty() { rest } else { rest.trim_start_matches('/') });
        let starts = match token.strip_prefix("appid_").map(integer) {
            Some(app) => {
                let install = self.shared.steam().app(app);
                self.has_gaps |= install.is_none();
                vec![install.ok_or(app)?]
            }
            None if token == "gameinfo_path" => vec![bases.game],
            None => bases.installs.iter().map(PathBuf::as_path).collect(),
        };
        let find = |path: &str| starts.iter().find_map(|start| resolve(start, path));
        if let Some(folder) = rest.strip_suffix('*') {
            find(folder).inspect(|folder| self.each_in(folder));
        } else if rest.to_ascii_lowercase().ends_with(".vpk") {
            let index = find(&format!("{}_dir.vpk", &rest[..rest.len() - 4])).or_else(|| find(rest));
            self.has_gaps |= index.inspect(|index| self.archive(index)).is_none();
        } else {
            let folders = Vec::from_iter(starts.iter().filter_map(|start| resolve(start, rest)));
            self.has_gaps |= folders.is_empty() && rest.eq_ignore_ascii_case("hl2");
            for folder in folders.iter().filter(|folder| folder.is_dir()) {
                self.with_downloadable_content(folder);
            }
        }
        Ok(())
    }

    /// Portal 2 and its kin search `update` and `NAME_dlc2`, `NAME_dlc1` before `NAME`, and list none of them.
    fn with_downloadable_content(&mut self, folder: &Path) {
        if let (Some(install), Some(name)) = (folder.parent(), folder.file_name()) {
            let numbered = |number| child(install, &format!("{}_dlc{number}", name.to_string_lossy()));
            let mut extras = Vec::from_iter((1..100).map_while(numbered));
            extras.extend(child(install, "update").filter(|_| !extras.is_empty()));
            extras.iter().rev().for_each(|extra| self.game_folder(extra));
        }
        self.game_folder(folder);
    }

    fn mount_cfg(&mut self, game: &Path, source: &Arc<Source>) {
        let root = self.parse(source);
        let Some(mounts) = root.0.iter().find_map(Entry::block) else { return };
        for (entry, written) in self.paths(source, mounts) {
            match resolve(game.parent().unwrap_or(game), written) {
                Some(path) if is_archive(&path) => self.archive(&path),
                Some(path) if path.is_dir() => self.folder_with_archives(&path),
                _ => {
                    let message = format!("`{}` is not mounted: there is no such folder", excerpt(entry.key));
                    let finding = Finding::warning("game-content", message);
                    self.warn(source, Some(entry), finding.with_fix("correct its path, or remove the line"));
                }
            }
        }
    }

    fn parse<'s>(&mut self, source: &'s Arc<Source>) -> Block<'s> {
        let reading = read(source);
        reading.findings.into_iter().for_each(|finding| self.warn(source, None, finding));
        reading.root
    }

    /// The keys of a block that hold on a PC, with their values.
    fn paths<'b>(
        &mut self,
        source: &Arc<Source>,
        block: &'b Block<'b>,
    ) -> impl Iterator<Item = (&'b Entry<'b>, &'b str)> + use<'b> {
        if let Some(excess) = block.0.get(MOST_PATHS) {
            let message = format!("this and all after it are skipped: the limit is {MOST_PATHS} paths");
            self.warn(source, Some(excess), Finding::warning("limit", message));
        }
        let holding = block.0.iter().take(MOST_PATHS).filter(|it| it.condition.is_none_or(platform_holds));
        holding.filter_map(|entry| Some((entry, entry.text()?)))
    }

    fn warn(&mut self, source: &Arc<Source>, entry: Option<&Entry>, mut finding: Finding) {
        if let Some(entry) = entry {
            finding = finding.at(source, entry.span());
        }
        self.mounted.remarks.push(Remark { source: source.clone(), finding });
    }
}
