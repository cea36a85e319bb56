//! Loading the user's own models as a layout asks for them, each once.
//!
//! A model that is missing or damaged is a warning, and not an error, so that the railway can still be opened.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use tidewater_input::{Finding, Severity, excerpt, read_bytes};
use tidewater_map::Scenery;
use tidewater_scene::gltf::{self, TooDetailed};

use super::{ModelFile, Search, fields::Table, map_file, read_model};
use crate::OwnModels;

/// The most files that one layout may load, and the most triangles in the models that are made of them.
const MOST_FILES: usize = 1000;
const MOST_TRIANGLES: usize = 4 * gltf::MOST_TRIANGLES;
/// The most Source maps, each of which is compiled whenever the layout is opened.
const MOST_MAPS: usize = 32;

/// The share by which a vehicle's model may be longer or shorter than its figures say.
const MISFIT: f64 = 0.1;

/// Where findings go: a key of the table that names the model.
pub(super) type Asker<'t, 'a> = (&'t Table<'a>, &'static str);

/// The models that a layout has asked for so far.
pub(super) struct Shelf<'a> {
    search: &'a Search,
    /// Listed when an id is first wanted, since a game's folder may be large.
    mods: Option<BTreeMap<String, PathBuf>>,
    by_name: HashMap<String, Option<Rc<ModelFile>>>,
    by_path: HashMap<PathBuf, Option<Rc<ModelFile>>>,
    /// How many more triangles may be read, and how many more made into models.
    room: [usize; 2],
    /// How many maps have been compiled, whether or not they had anything to draw.
    maps: usize,
    models: OwnModels,
}

impl<'a> Shelf<'a> {
    pub fn new(search: &'a Search) -> Self {
        let (mods, by_name, by_path, models) = Default::default();
        Self { search, mods, by_name, by_path, room: [MOST_TRIANGLES; 2], maps: 0, models }
    }

    /// Whether a name is a glTF file's path or a mod's id.
    pub fn offers(&mut self, name: &str) -> bool {
        OwnModels::is_file_name(name) || self.mods().contains_key(name)
    }

    /// The ids of the mods, with their files.
    pub fn mods(&mut self) -> &BTreeMap<String, PathBuf> {
        self.mods.get_or_insert_with(|| self.search.mods())
    }

    /// The model with a name that is [offered](Shelf::offers). What is wrong with it is told to the first who asks.
    pub fn file(&mut self, name: &str, asker: Asker) -> Option<Rc<ModelFile>> {
        if !self.by_name.contains_key(name) {
            let path = if OwnModels::is_file_name(name) {
                self.search.file(name)
            } else {
                self.mods().get(name).cloned()
            };
            if path.is_none() {
                asker.0.report(asker.1, absent(name));
            }
            let file = path.and_then(|path| self.load(name, &path, asker));
            self.by_name.insert(name.to_owned(), file);
        }
        self.by_name[name].clone()
    }

    /// Makes the model for objects that have this name, if it is offered.
    pub fn stand(&mut self, name: &str, asker: Asker) {
        if OwnModels::is_map_name(name) {
            return self.stand_map(name, asker);
        }
        if self.models.scenery.contains_key(name) || !self.offers(name) {
            return;
        }
        if let Some(model) = self.make(name, asker, |file| file.asset.model(&file.settings())) {
            self.models.scenery.insert(name.to_owned(), Arc::new(model));
        }
    }

    /// Makes the model for the type of vehicle `id`, which is `length` metres long.
    pub fn roll(&mut self, id: &str, name: &str, length: f64, asker: Asker) {
        let Some(file) = self.file(name, asker) else { return };
        let settings = file.stock_settings(length);
        let Some(vehicle) = self.make(name, asker, |file| file.asset.vehicle(&settings)) else { return };
        let (shown, own) = (excerpt(name), file.length_at(settings.scale));
        if (own / length - 1.0).abs() > MISFIT {
            let message = format!("the model `{shown}` is {own} m long, and its vehicle {length} m");
            let fix = "leave out its `scale` or the vehicle's `length`, and the one follows the other";
            asker.0.report(asker.1, Finding::warning("model-does-not-fit", message).with_fix(fix));
        }
        if vehicle.fixed_wheels > 0 {
            let message = format!("{} of the wheels of `{shown}` will not turn", vehicle.fixed_wheels);
            let fix =
                "give each wheel or axle a node of its own, round when seen from the side; check `forward`";
            asker.0.report(asker.1, Finding::note("fixed-wheels", message).with_fix(fix));
        }
        self.models.stock.insert(id.to_owned(), Arc::new(vehicle));
    }

    pub fn into_models(self) -> OwnModels {
        OwnModels { mod_ids: self.mods.unwrap_or_default().into_keys().collect(), ..self.models }
    }

    fn stand_map(&mut self, name: &str, (table, key): Asker) {
        if self.by_name.insert(name.to_owned(), None).is_some() {
            return;
        }
        let Some(path) = self.search.file(name) else { return table.report(key, absent(name)) };
        if self.maps == MOST_MAPS {
            return table.report(key, skipped(name, &format!("a layout may have {MOST_MAPS} maps")));
        }
        self.maps += 1;
        match map_file::read(&path, &self.search.games) {
            Ok(Scenery { model, waters }) => {
                self.models.scenery.insert(name.to_owned(), model);
                self.models.waters.insert(name.to_owned(), waters);
            }
            Err(why) => table.report(key, skipped(name, &why)),
        }
    }

    fn make<T>(
        &mut self,
        name: &str,
        asker: Asker,
        make: impl Fn(&ModelFile) -> Result<T, TooDetailed>,
    ) -> Option<T> {
        let file = self.file(name, asker)?;
        let Some(left) = self.room[1].checked_sub(file.asset.triangles()) else {
            asker.0.report(asker.1, too_many(name));
            self.by_name.insert(name.to_owned(), None);
            return None;
        };
        self.room[1] = left;
        // One that is too detailed was warned of when it was read.
        make(&file).ok()
    }

    fn load(&mut self, name: &str, path: &Path, (table, key): Asker) -> Option<Rc<ModelFile>> {
        let identity = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if let Some(known) = self.by_path.get(&identity) {
            return known.clone();
        }
        if self.by_path.len() == MOST_FILES || self.room[0] == 0 {
            table.report(key, too_many(name));
            return None;
        }
        let bytes = read_bytes(path, gltf::MOST_BYTES);
        let bytes = bytes.map_err(|error| table.report(key, skipped(name, &error.to_string()))).ok()?;
        let reading = read_model(path, &bytes, &self.search.games);
        for finding in reading.findings {
            let finding = match finding.severity {
                Severity::Note => continue,
                Severity::Error if reading.model.is_none() => {
                    Finding { fix: finding.fix, ..skipped(name, &finding.message) }
                }
                _ => Finding { message: format!("`{}`: {}", excerpt(name), finding.message), ..finding },
            };
            table.report(key, finding);
        }
        let triangles = reading.model.as_ref().map_or(0, |model| model.asset.triangles());
        self.room[0] = self.room[0].saturating_sub(triangles.min(gltf::MOST_TRIANGLES));
        let file = reading.model.filter(|_| triangles <= gltf::MOST_TRIANGLES).map(Rc::new);
        self.by_path.insert(identity, file.clone());
        file
    }
}

fn skipped(name: &str, why: &str) -> Finding {
    Finding::warning("model-skipped", format!("the model `{}` is skipped: {why}", excerpt(name)))
}

fn absent(name: &str) -> Finding {
    skipped(name, "there is no such file")
        .with_fix("put it beside the layout, or name its folder with --game")
}

fn too_many(name: &str) -> Finding {
    skipped(
        name,
        &format!("a layout may have {MOST_FILES} models of its own, with {MOST_TRIANGLES} triangles"),
    )
}
