//! From the names in a unit to textures.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
    time::SystemTime,
};

use tidewater_input::{Finding, excerpt};
use tidewater_material::Texture;
use tidewater_texture::{EXTENSIONS, check_room, cube, load, missing, plain, test_pattern};

use crate::{
    finder::{Finder, identity},
    model::{Image, Unit, suffixed},
    report::{Place, Report},
};

/// The two ways in which OGRE names the files of +X, -X, +Y, -Y, +Z and -Z.
const SUFFIXES: [[&str; 6]; 2] = [["rt", "lf", "up", "dn", "fr", "bk"], ["px", "nx", "py", "ny", "pz", "nz"]];

/// The most files that are compared with a name that is not found.
const MOST_OFFERS: usize = 500;

/// The textures that a control takes by name.
pub(super) fn built_in(name: &str) -> Option<Arc<Texture>> {
    match name {
        "white" => Some(plain([255; 4])),
        "black" => Some(plain([0, 0, 0, 255])),
        "grey" => Some(plain([128, 128, 128, 255])),
        "test" => Some(test_pattern()),
        _ => None,
    }
}

/// The file of each of a unit's images, or the name if it has none. A cubemap in six files has six.
pub(super) fn locate(finder: &Finder, image: &Image) -> Vec<Result<PathBuf, String>> {
    let find = |name: &String| finder.find(name).ok_or_else(|| name.clone());
    let found = Vec::from_iter(image.names().iter().map(find));
    let (Image::Cube(name), [Err(_)]) = (image, &found[..]) else { return found };
    let mut sets = SUFFIXES.into_iter().map(|set| set.map(|suffix| find(&suffixed(name, suffix))));
    sets.find(|faces| faces.iter().any(Result::is_ok)).map_or(found, Vec::from)
}

/// What the last build used. Holding it keeps each texture the same, and a damaged file from being decoded again.
#[derive(Debug, Default)]
pub(super) struct Held {
    files: HashMap<PathBuf, (Stamp, Result<Arc<Texture>, String>)>,
    made: Vec<Arc<Texture>>,
}

type Stamp = Option<(u64, SystemTime)>;

/// Loads the textures of one build.
pub(super) struct Loader<'a> {
    finder: &'a Finder,
    before: &'a Mutex<Held>,
    now: Held,
    /// The names that have been warned of.
    named: HashSet<String>,
    /// The files that [`Self::try_out`] has decoded.
    tried: HashSet<PathBuf>,
    pub report: Report,
}

impl<'a> Loader<'a> {
    pub fn new(finder: &'a Finder, before: &'a Mutex<Held>) -> Self {
        let (now, named, tried, report) = Default::default();
        Self { finder, before, now, named, tried, report }
    }

    /// One texture, or one for each frame.
    pub fn textures(&mut self, unit: &Unit) -> Vec<Arc<Texture>> {
        let files = locate(self.finder, &unit.image);
        let load = |file: Result<PathBuf, String>| match file {
            Ok(path) => self.file(path, &unit.place),
            Err(name) => self.absent(&name, &unit.place),
        };
        let textures = Vec::from_iter(files.into_iter().map(load));
        match (&unit.image, <[_; 6]>::try_from(textures.clone())) {
            (Image::None, _) => vec![plain([255; 4])],
            (Image::Cube(_) | Image::Faces(_), Ok(faces)) => vec![self.cube(faces, &unit.place)],
            _ => textures,
        }
    }

    /// Reports what is wrong with a unit's files. Each is decoded once and let go, so they are never all in memory.
    pub fn try_out(&mut self, unit: &Unit) {
        for file in locate(self.finder, &unit.image) {
            match file {
                Ok(path) if self.tried.insert(identity(&path)) => drop(self.file(path, &unit.place)),
                Ok(_) => {}
                Err(name) => drop(self.absent(&name, &unit.place)),
            }
            self.now = Held::default();
        }
    }

    /// A cubemap of six faces.
    pub fn cube(&mut self, faces: [Arc<Texture>; 6], place: &Place) -> Arc<Texture> {
        let texture = cube(if self.has_room(place) { faces } else { faces.map(|_| missing()) });
        self.now.made.push(texture.clone());
        texture
    }

    /// What stands for a name that no file has. Each name is warned of once.
    fn absent(&mut self, name: &str, place: &Place) -> Arc<Texture> {
        built_in(name).unwrap_or_else(|| {
            if self.named.insert(name.to_owned()) {
                let message = format!("the texture `{}` cannot be found", excerpt(name));
                let finding = Finding::warning("missing-texture", message).with_fix(
                    "put it beside the script or in `../textures`, or name its folder with `--game`",
                );
                let seen = self.finder.names().take(MOST_OFFERS).filter(|it| is_image(it));
                self.report.misspelt(place, finding, name, seen);
            }
            missing()
        })
    }

    /// Lets go of what the build before used and this one does not.
    pub fn finish(self) -> Report {
        *self.before.lock().unwrap_or_else(PoisonError::into_inner) = self.now;
        self.report
    }

    fn has_room(&mut self, place: &Place) -> bool {
        let Err(why) = check_room() else { return true };
        let message = format!("this unit's textures are not all shown: {why}");
        self.report.warn(place, "limit", message, "use fewer or smaller images");
        false
    }

    fn file(&mut self, path: PathBuf, place: &Place) -> Arc<Texture> {
        let is_held = self.now.files.contains_key(&path)
            || self.before.lock().unwrap_or_else(PoisonError::into_inner).files.contains_key(&path);
        if !is_held && !self.has_room(place) {
            return missing();
        }
        let (_, loaded) = self.now.files.entry(path).or_insert_with_key(|path| {
            let stamp = fs::metadata(path).and_then(|it| Ok((it.len(), it.modified()?))).ok();
            let before = self.before.lock().unwrap_or_else(PoisonError::into_inner).files.get(path).cloned();
            let entry = before.filter(|(old, _)| *old == stamp).unwrap_or_else(|| (stamp, load(path)));
            if let Err(why) = &entry.1 {
                let message = format!("the texture `{}` cannot be used: {why}", path.display());
                self.report.add(place, Finding::warning("bad-texture", message));
            }
            entry
        });
        loaded.clone().unwrap_or_else(|_| missing())
    }
}

fn is_image(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(end)))
}
