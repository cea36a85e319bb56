//! Everything that is mounted, as one place to ask for files, materials and textures.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

use tidewater_input::{Finding, Remark, Severity, Source, excerpt};

use crate::{
    MOST_MATERIAL_BYTES, MOST_TEXTURE_BYTES, Origin, Search, Vmt, Vtf, material_name,
    name::{game_path, texture_name},
    search::{Game, Mounted},
    stock, vmt,
};

/// The bytes of texture files that are kept. Others are read each time that they are asked for.
const KEPT_BYTES: usize = 256 << 20;

/// A game's files, and the user's own. The first place that has a file gives it. What has been read or listed is kept,
/// so to see a change on disk, find the content again.
#[derive(Debug, Default)]
pub struct Content {
    mounted: Mounted,
    materials: Mutex<HashMap<String, Arc<Vmt>>>,
    textures: Mutex<HashMap<String, Result<Arc<Vtf>, TextureError>>>,
    texture_bytes: AtomicUsize,
}

/// Why there is no texture, as a clause to follow its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextureError {
    /// Nothing that is mounted has it.
    #[error("it was not found")]
    Missing,
    /// Its file cannot be read.
    #[error("{0}")]
    Unreadable(String),
}

impl Content {
    /// The content for a map or a material: what lies round `file`, then the `games` folders, and if neither holds a
    /// game, the one in Steam's libraries that has most of what the file names. [`Search`] has more choices.
    pub fn find(file: Option<&Path>, games: &[PathBuf]) -> Self {
        Search::new(file, games).run()
    }

    /// No files at all, so that every material is a stand-in.
    pub fn none() -> Self {
        Self::default()
    }

    pub(crate) fn of(mounted: Mounted) -> Self {
        Self { mounted, ..Self::default() }
    }

    /// Whether a game's own materials are there. If so, nothing stands in for a material that it lacks.
    pub fn has_game(&self) -> bool {
        self.mounted.is_whole
    }

    /// The first game whose `gameinfo.txt` was read.
    pub fn game(&self) -> Option<&Game> {
        self.mounted.games.first()
    }

    /// The folders and archives, in the order in which they are searched.
    pub fn roots(&self) -> Vec<&Path> {
        self.mounted.mounts.iter().map(|mount| mount.root()).collect()
    }

    /// What is mounted, in a line for a report.
    pub fn description(&self) -> String {
        let roots = self.roots();
        match (self.game(), &roots[..]) {
            (Some(game), _) => {
                let how = if game.is_from_steam { ", found through Steam" } else { "" };
                format!("{} in {}{how}", game.title, game.folder.display())
            }
            (None, []) => "no game content".to_owned(),
            (None, [only]) => only.display().to_string(),
            (None, [first, rest @ ..]) => format!("{} and {} more", first.display(), rest.len()),
        }
    }

    /// The bytes that its archives' indexes and the textures that it has kept so far take in memory.
    pub fn weight(&self) -> usize {
        let textures = self.textures.lock().unwrap_or_else(PoisonError::into_inner);
        self.mounted.weight + textures.values().flatten().map(|vtf| vtf.weight()).sum::<usize>()
    }

    /// What was skipped while mounting, and why.
    pub fn findings(&self) -> &[Remark] {
        &self.mounted.remarks
    }

    /// The folder that `gameinfo.txt` names for instances.
    pub fn instance_path(&self) -> Option<&Path> {
        self.mounted.games.iter().find_map(|game| game.instance_path.as_deref())
    }

    /// Where a path such as `materials/x.vmt` leads. For a file in an archive it is the archive's path with that one
    /// after it.
    pub fn locate(&self, path: &str) -> Option<PathBuf> {
        self.mounted.find(&game_path(path))
    }

    /// The same for the texture that a material names.
    pub fn locate_texture(&self, name: &str) -> Option<PathBuf> {
        self.mounted.find(&format!("materials/{}.vtf", texture_name(name)))
    }

    /// The bytes at a path such as `materials/x.vmt`, if they can be had and are no more than a texture's limit.
    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.mounted.read(&game_path(path), MOST_TEXTURE_BYTES)?.1.ok()
    }

    /// The material that a map or another material names. Its origin says whether it was found.
    pub fn material(&self, name: &str) -> Arc<Vmt> {
        cached(&self.materials, material_name(name), |name| (Arc::new(self.load_material(name)), true))
    }

    /// From now on nothing stands in for a material that is known not to be in the game. One with a file stays.
    pub fn rule_out(&self, name: &str) {
        if self.material(name).origin != Origin::File {
            let name = material_name(name);
            let missing = Arc::new(Vmt::empty(&name, Origin::Missing));
            self.materials.lock().unwrap_or_else(PoisonError::into_inner).insert(name, missing);
        }
    }

    /// Reads a material's text, and looks here for what it includes.
    pub fn read_material(&self, name: &str, source: Source) -> Vmt {
        vmt::read(&material_name(name), source, self)
    }

    /// The texture that a material names, if it can be had.
    pub fn texture(&self, name: &str) -> Option<Arc<Vtf>> {
        self.try_texture(name).ok()
    }

    /// The texture that a material names, or why there is none.
    pub fn try_texture(&self, name: &str) -> Result<Arc<Vtf>, TextureError> {
        cached(&self.textures, texture_name(name), |name| {
            let found = self.mounted.read(&format!("materials/{name}.vtf"), MOST_TEXTURE_BYTES);
            let Some((_, bytes)) = found else { return (Err(TextureError::Missing), true) };
            let length = bytes.as_ref().map_or(0, Vec::len);
            let has_room = self.texture_bytes.fetch_add(length, Ordering::Relaxed) < KEPT_BYTES;
            let vtf = bytes.and_then(|bytes| Vtf::read(bytes).map_err(|error| error.to_string()));
            (vtf.map(Arc::new).map_err(TextureError::Unreadable), has_room)
        })
    }

    /// What is wrong with the textures and the underside that a material names. Without a game, one that is not
    /// found is only a note, since it may be the game's.
    pub fn check_references(&self, vmt: &Vmt) -> Vec<Remark> {
        let severity = if self.has_game() { Severity::Warning } else { Severity::Note };
        let fix = "correct the name, or name the folder that has it with `--game`";
        let mut findings = Vec::new();
        for (key, name) in vmt.textures() {
            let about = format!("the texture `{}`", excerpt(name));
            findings.push(match self.try_texture(name) {
                Ok(_) => continue,
                Err(TextureError::Missing) => {
                    (key, Finding::new(severity, "missing-texture", about + " was not found").with_fix(fix))
                }
                Err(cause) => (key, Finding::warning("bad-texture", format!("{about}: {cause}"))),
            });
        }
        let bottom = vmt.water().and_then(|water| water.bottom_material);
        if let Some(name) = bottom.filter(|name| self.material(name).origin == Origin::Missing) {
            let message = format!("the underside `{}` was not found, or cannot be read", excerpt(&name));
            findings.push(("$bottommaterial", Finding::warning("missing-material", message).with_fix(fix)));
        }
        findings.into_iter().filter_map(|(key, finding)| Some(vmt.place_of(key)?.remark(finding))).collect()
    }

    fn load_material(&self, name: &str) -> Vmt {
        let path = format!("materials/{name}.vmt");
        let missing = Vmt::empty(name, Origin::Missing);
        match self.text(&path) {
            Some(Ok(source)) => vmt::read(name, source, self),
            Some(Err(cause)) => {
                let file = self.locate(&path).map_or(path, |found| found.display().to_string());
                let finding =
                    Finding::error("unreadable", format!("the material `{}`: {cause}", excerpt(name)));
                Vmt { remarks: vec![Remark { source: Arc::new(Source::new(file, "")), finding }], ..missing }
            }
            None if self.has_game() => missing,
            None => {
                let (text, origin) = stock::stand_in(name);
                let Vmt { shader, keys, proxies, .. } = vmt::read(name, Source::new(name, text), self);
                Vmt { shader, keys, proxies, ..Vmt::empty(name, origin) }
            }
        }
    }

    /// The text of the material at a path such as `materials/a.vmt`, or why it cannot be read; `None` if there is no
    /// such file.
    pub(crate) fn text(&self, path: &str) -> Option<Result<Source, String>> {
        let (found, bytes) = self.mounted.read(path, MOST_MATERIAL_BYTES)?;
        let decode = |bytes: Vec<u8>| Source::decode(found.display().to_string(), &bytes);
        Some(bytes.and_then(|bytes| decode(bytes).map_err(|error| error.to_string())))
    }
}

/// `make` also says whether to keep its value. It runs outside the lock, so two threads may bring the same one, and the
/// first stays.
fn cached<T: Clone>(
    cache: &Mutex<HashMap<String, T>>,
    name: String,
    make: impl FnOnce(&str) -> (T, bool),
) -> T {
    let lock = || cache.lock().unwrap_or_else(PoisonError::into_inner);
    let known = lock().get(&name).cloned();
    known.unwrap_or_else(|| {
        let (made, is_kept) = make(&name);
        if is_kept { lock().entry(name).or_insert(made).clone() } else { made }
    })
}
