//! The folders round a file, and the assets in them by uuid.

mod chunks;
pub mod meta;

use std::{
    collections::HashMap,
    path::{Component, Path, PathBuf},
    sync::{Arc, OnceLock},
};

pub use chunks::Chunks;
use tidewater_input::{excerpt, files_under, find_file, has_extension, nearest};

use self::meta::Meta;
use crate::picture::{Origin, Picture, TEXTURE_NAMES};

/// The most `.meta` files of one kind that are read in one folder and those under it.
const MOST_METAS: usize = 20_000;

/// The most that are tried beside a file before its project is searched.
pub const MOST_BESIDE: usize = 64;

/// The kinds of asset that a material names. Each has an index of its own, as a project has few effects and many
/// images.
#[derive(Clone, Copy, Debug)]
pub enum Asset {
    Effect,
    Image,
}

impl Asset {
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Effect => &["effect"],
            Self::Image => {
                &["png", "jpg", "jpeg", "tga", "dds", "vtf", "webp", "bmp", "hdr", "psd", "tif", "cubemap"]
            }
        }
    }
}

#[derive(Debug)]
pub struct Project {
    /// The file's own folder.
    pub folder: Option<PathBuf>,
    /// Its `assets` folder, or else its own, and then each `--game` folder.
    pub roots: Vec<Root>,
}

/// A folder that is listed only when something is not found without that.
#[derive(Debug)]
pub struct Root {
    pub path: PathBuf,
    files: OnceLock<Vec<PathBuf>>,
    uuids: [OnceLock<HashMap<String, PathBuf>>; 2],
}

impl Root {
    pub fn files(&self) -> &[PathBuf] {
        self.files.get_or_init(|| files_under(&self.path))
    }
}

impl Project {
    pub fn around(path: Option<&Path>, games: &[PathBuf]) -> Self {
        let folder = path.and_then(Path::parent).map(Path::to_owned);
        // A whole project's other folders are its caches, which are large.
        let games = games.iter().map(|game| {
            Some(game.join("assets")).filter(|it| it.is_dir() && is_project(game)).unwrap_or(game.clone())
        });
        let paths = folder.iter().map(|folder| root_of(folder)).chain(games);
        let roots = paths.map(|path| Root { path, files: OnceLock::new(), uuids: Default::default() });
        Self { roots: roots.collect(), folder }
    }

    /// The asset whose `.meta` has a uuid. It may be that only the `.meta` is left.
    pub fn find(&self, uuid: &str, asset: Asset) -> Option<PathBuf> {
        // Most loose files have all that they need beside them, in a folder that may have any amount under it.
        let beside = self.folder.as_deref().map(files_in).unwrap_or_default();
        let near = metas(&beside, asset).take(MOST_BESIDE).find(|(own, _)| own == uuid).map(|(_, path)| path);
        near.or_else(|| {
            self.roots.iter().find_map(|root| {
                // Reversed, so that of two copies the less deep is kept.
                let index = || Vec::from_iter(metas(root.files(), asset)).into_iter().rev().collect();
                root.uuids[asset as usize].get_or_init(index).get(uuid).cloned()
            })
        })
    }

    /// The picture of an image or a `.cubemap`, with the sampler of its `.meta`.
    pub fn picture_at(&self, path: &Path) -> Result<Arc<Picture>, String> {
        let meta = Meta::of(path);
        let origin = if has_extension(path, "cubemap") {
            let faces = meta.as_ref().and_then(Meta::faces).ok_or("its `.meta` does not name six faces")?;
            let found = faces.iter().filter_map(|uuid| self.find(uuid, Asset::Image));
            let found =
                found.collect::<Box<[_]>>().try_into().map_err(|_| "not all of its faces are found")?;
            Origin::Faces(path.to_owned(), found)
        } else {
            Origin::Image(path.to_owned())
        };
        Ok(Picture::new(origin, meta.and_then(|meta| meta.sampler())))
    }

    /// A texture as a user names it: built in, or by a path from the current folder, the file's or a root.
    pub fn picture(&self, written: &str) -> Result<Arc<Picture>, String> {
        if let Some(picture) = Picture::named(written) {
            return Ok(picture);
        }
        let roots = self.roots.iter().map(|root| root.path.as_path());
        let mut folders = [Path::new("")].into_iter().chain(self.folder.as_deref()).chain(roots);
        let path = folders.find_map(|folder| find_file(folder, written)).ok_or_else(|| {
            let meant = nearest(written, TEXTURE_NAMES).filter(|_| !written.contains('.'));
            let meant = meant.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
            format!("there is no image `{}`{meant}", excerpt(written))
        })?;
        self.picture_at(&path).map_err(|why| format!("`{}` cannot be used: {why}", path.display()))
    }

    /// Whether [`Self::find`] would come upon a file.
    pub fn holds(&self, path: &Path) -> bool {
        self.roots.iter().any(|root| absolute(path).starts_with(absolute(&root.path)))
    }
}

fn is_project(folder: &Path) -> bool {
    ["package.json", "project.json", "settings"].iter().any(|name| folder.join(name).exists())
}

/// The `assets` folder that a folder is in: a project's if there is one, and else the nearest.
fn root_of(folder: &Path) -> PathBuf {
    let whole = absolute(folder);
    let assets = || {
        whole.ancestors().filter(|it| it.file_name().is_some_and(|name| name.eq_ignore_ascii_case("assets")))
    };
    let Some(root) = assets().find(|it| it.parent().is_some_and(is_project)).or(assets().next()) else {
        return folder.to_owned();
    };
    // Spelt as the user spelt it where that is possible, since it appears in messages.
    folder.ancestors().find(|own| absolute(own) == root).unwrap_or(root).to_owned()
}

/// From the top of the file system, with no `..` in it.
pub fn absolute(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(path)).unwrap_or(path.to_owned()).components() {
        if part == Component::ParentDir {
            whole.pop();
        } else {
            whole.push(part);
        }
    }
    whole
}

/// What is in one folder, in order of name.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten().take(MOST_METAS);
    let mut paths: Vec<_> = entries.map(|entry| folder.join(entry.file_name())).collect();
    paths.sort();
    paths
}

/// The uuid and the asset of each `.meta` of a kind.
fn metas(files: &[PathBuf], asset: Asset) -> impl Iterator<Item = (String, PathBuf)> {
    let owners =
        files.iter().filter(|path| has_extension(path, "meta")).map(|path| (path, path.with_extension("")));
    let wanted =
        owners.filter(move |(_, owner)| asset.extensions().iter().any(|it| has_extension(owner, it)));
    wanted.take(MOST_METAS).filter_map(|(path, owner)| Some((Meta::read(path)?.uuid()?, respelt(owner))))
}

/// The file whose name differs at most by case, or else the path as it is.
fn respelt(path: PathBuf) -> PathBuf {
    let found = || find_file(path.parent()?, path.file_name()?.to_str()?);
    found().unwrap_or(path)
}
