//! Finding what to mount: round the file, in the folders that the user named, and in Steam's libraries.

mod gameinfo;
mod mounter;
mod paths;
mod steam;
mod wanted;

use std::path::{Path, PathBuf};

pub use gameinfo::Game;
pub(crate) use mounter::Mounted;
use mounter::{Mounter, Shared};
use paths::{absolute, child, is_named};
use tidewater_input::{Finding, has_extension};

use crate::{Content, material_name, stock};

/// The most folders above a file that are asked whether they are a game's.
const HIGHEST: usize = 12;

/// Where to look for content.
#[derive(Clone, Debug, Default)]
pub struct Search {
    /// The map or material that the content is for.
    pub file: Option<PathBuf>,
    /// Each is a game's folder with `gameinfo.txt`, its install folder, a folder with `materials` or archives in it,
    /// a `materials` folder, or an archive.
    pub games: Vec<PathBuf>,
    /// The materials by which one of Steam's games is chosen. If there are none, they are read from the file.
    pub materials: Vec<String>,
    /// The folders where Steam may be installed.
    pub steam: Vec<PathBuf>,
}

impl Search {
    /// A search that looks for Steam where this system keeps it, or where `TIDEWATER_STEAM` says.
    pub fn new(file: Option<&Path>, games: &[PathBuf]) -> Self {
        let file = file.filter(|file| file.as_os_str() != "-").map(Path::to_owned);
        Self { file, games: games.to_vec(), materials: Vec::new(), steam: steam::usual_folders() }
    }

    /// Finds and mounts the content.
    pub fn run(&self) -> Content {
        let file = self.file.as_deref().map(absolute);
        let above = || file.iter().flat_map(|file| file.ancestors().skip(1).take(HIGHEST));
        let games = Vec::from_iter(self.games.iter().map(|game| absolute(game)));
        let shared = Shared::new(&self.steam, above().chain(games.iter().flat_map(|game| game.ancestors())));
        let mut mounter = Mounter::new(&shared);
        let own_game = file.as_deref().and_then(game_around);
        if let Some(file) = &file {
            mount_beside(&mut mounter, file, own_game.as_deref());
        }
        for game in &games {
            mount_named(&mut mounter, game);
        }
        // A game that the user named comes before the one that the file happens to lie in.
        if let Some(game) = own_game.filter(|_| !mounter.has_game()) {
            mounter.game(&game);
        }
        if mounter.has_game() { Content::of(mounter.finish(true)) } else { self.with_steam(mounter) }
    }

    /// Adds the installed game that has most of the files that are still wanted.
    fn with_steam(&self, mounter: Mounter) -> Content {
        let installed = mounter.shared.steam().games();
        let mut wanted = match (&self.file, &self.materials[..]) {
            _ if installed.is_empty() => Vec::new(),
            (Some(file), []) => wanted::by(file),
            (_, names) => names.iter().map(|name| format!("materials/{}.vmt", material_name(name))).collect(),
        };
        wanted.sort();
        wanted.dedup();
        wanted.retain(|path| mounter.mounted.find(path).is_none());
        let mut best: Option<(usize, Mounter)> = None;
        for folder in installed {
            if best.as_ref().map_or(0, |(found, _)| *found) == wanted.len() {
                break;
            }
            let mut with_game = mounter.clone();
            with_game.game(&folder);
            let found = wanted.iter().filter(|path| with_game.mounted.find(path).is_some()).count();
            if with_game.has_game() && found > best.as_ref().map_or(0, |(found, _)| *found) {
                best = Some((found, with_game));
            }
        }
        let Some((found, mut chosen)) = best else { return Content::of(mounter.finish(false)) };
        // Reports name the chosen game, and not a mod that lacks its base.
        let known = mounter.mounted.games.len();
        chosen.mounted.games[known..].iter_mut().for_each(|game| game.is_from_steam = true);
        chosen.mounted.games.rotate_left(known);
        // All games share some materials, so the best may still be the wrong one. Then it only lends what it has.
        let lacks_stock = wanted.iter().any(|path| stock::has(path) && chosen.mounted.find(path).is_none());
        Content::of(chosen.finish(4 * found >= 3 * wanted.len() && !lacks_stock))
    }
}

/// The folder of the game that a file lies in, or among whose sources it lies.
pub fn game_around(file: &Path) -> Option<PathBuf> {
    absolute(file).ancestors().skip(1).take(HIGHEST).enumerate().find_map(|(height, it)| game_of(it, height))
}

/// The game that a folder above a file belongs to. `height` is 0 for the file's own folder.
fn game_of(folder: &Path, height: usize) -> Option<PathBuf> {
    if gameinfo::is_game(folder) {
        return Some(folder.to_owned());
    }
    let parent = folder.parent()?;
    let name = folder.file_name()?.to_string_lossy().to_lowercase();
    // Sources are kept beside the game: `sourcesdk_content/tf/mapsrc`, `content/tf/maps`, `sdk_content/maps`.
    let twin = || child(parent.parent()?, &name).or_else(|| child(&child(parent.parent()?, "game")?, &name));
    if is_named(parent, &["sourcesdk_content", "content"]) {
        return twin().filter(|twin| gameinfo::is_game(twin));
    }
    let is_for_sources = is_named(folder, &["sdk_content", "sourcesdk_content", "mapsrc"]);
    let is_install = is_named(parent, &["common"]) && height > 0;
    let install = if is_for_sources { parent } else { is_install.then_some(folder)? };
    gameinfo::games_in(install).into_iter().next()
}

/// The user's own materials: the `materials` folder that the file is in, or one beside it or a little above.
fn mount_beside(mounter: &mut Mounter, file: &Path, game: Option<&Path>) {
    let folders = || file.ancestors().skip(1).take(HIGHEST);
    let inside = folders().find(|folder| is_named(folder, &["materials"])).and_then(Path::parent);
    let is_for_maps = |folder: &&Path| is_named(folder, &["maps", "mapsrc"]);
    let near = folders().take(2).chain(folders().find(is_for_maps).and_then(Path::parent));
    // A game's own folder takes the place that its search paths give it.
    for folder in inside.into_iter().chain(near).filter(|folder| Some(*folder) != game) {
        if child(folder, "materials").is_some() {
            mounter.folder(folder);
        }
    }
    if inside.is_none() && has_extension(file, "vmt") {
        mounter.neighbours(file);
    }
}

/// The name by which a game would know the material in a file: its path under `materials`, or else its file name.
pub fn name_of_file(file: &Path) -> String {
    let file = absolute(file);
    let root = file.ancestors().skip(1).find(|folder| is_named(folder, &["materials"])).or(file.parent());
    material_name(&root.and_then(|root| file.strip_prefix(root).ok()).unwrap_or(&file).to_string_lossy())
}

fn mount_named(mounter: &mut Mounter, path: &Path) {
    let folder = path.parent().filter(|_| is_named(path, &["gameinfo.txt", "materials"])).unwrap_or(path);
    if folder.is_file() {
        return mounter.archive(folder);
    }
    let games = if gameinfo::is_game(folder) { vec![folder.to_owned()] } else { gameinfo::games_in(folder) };
    games.iter().for_each(|game| mounter.game(game));
    if !folder.is_dir() {
        let finding = Finding::warning("game-content", "this game folder does not exist");
        mounter.say(path, finding.with_fix("name the folder that has `gameinfo.txt` or `materials` in it"));
    } else if games.is_empty() {
        mounter.folder_with_archives(folder);
        if child(folder, "materials").is_none() {
            mounter.materials_folder(folder);
        }
    }
}
