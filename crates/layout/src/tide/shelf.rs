//! Loading the user's own models as a layout asks for them, each once.
//!
//! A model that is missing or damaged is a warning, and not an error, so that the railway can still be opened.
//! A placeholder stands where it would.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
    rc::Rc,
    sync::{Arc, LazyLock},
};

use tidewater_input::{Finding, Severity, excerpt, read_bytes};
use tidewater_kit::modelling::{Builder, Finish};
use tidewater_map::Scenery;
use tidewater_material::Standard;
use tidewater_scene::{
    Model, Part,
    gltf::{self, TooDetailed},
};

use super::{ModelFile, Search, fields::Table, map_file, read_model};
use crate::OwnModels;

/// The most files that one layout may load, and the most triangles in the models that are made of them.
const MOST_FILES: usize = 1000;
const MOST_TRIANGLES: usize = 4 * gltf::MOST_TRIANGLES;
/// The most ids in `mods`, which is as many as there may be objects and groups.
const MOST_MODS: usize = 200_000;
/// The most Source maps, each of which is compiled whenever the layout is opened.
const MOST_MAPS: usize = 32;

/// The share by which a vehicle's model may be longer or shorter than its figures say.
const MISFIT: f64 = 0.1;

/// A box as big as a shed, in the magenta of a material that cannot be drawn.
static PLACEHOLDER: LazyLock<Arc<Model>> = LazyLock::new(|| {
    let (name, mut builder) = ("placeholder".to_owned(), Builder::new());
    builder.finish(Finish::new([255, 0, 255], 0.8)).bevelled([-1.5, -1.5, 0.0], [1.5, 1.5, 3.0], 0.1);
    let parts = vec![Part::new(builder.build(), &Arc::new(Standard::default().build(&name)))];
    Arc::new(Model { name, parts })
});

/// Where findings go: a key of the table that names the model.
pub(super) type Asker<'t, 'a> = (&'t Table<'a>, &'static str);

/// The models that a layout has asked for so far.
pub(super) struct Shelf<'a> {
    search: &'a Search,
    /// Listed when an id is first wanted, since a game's folder may be large.
    mods: Option<BTreeMap<String, PathBuf>>,
    /// The ids that the layout says are of mods. Any other that is not found is taken to be misspelt.
    expected: HashSet<String>,
    by_name: HashMap<String, Option<Rc<ModelFile>>>,
    by_path: HashMap<PathBuf, Option<Rc<ModelFile>>>,
    /// How many more triangles may be read, and how many more made into models.
    room: [usize; 2],
    /// How many maps have been compiled, whether or not they had anything to draw.
    maps: usize,
    models: OwnModels,
}

impl<'a> Shelf<'a> {
    /// `root` is the layout's own table.
    pub fn new(search: &'a Search, root: &mut Table) -> Self {
        let listed = root.get("mods").and_then(|field| field.list(0..=MOST_MODS, "a list of ids"));
        let expected = listed.into_iter().flatten().filter_map(|id| id.name()).collect();
        let (mods, by_name, by_path, models) = Default::default();
        Self { search, mods, expected, by_name, by_path, room: [MOST_TRIANGLES; 2], maps: 0, models }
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

    /// Makes the model for objects that have this name, or else a placeholder, unless the name is not known at all.
    pub fn stand(&mut self, name: &str, asker: Asker) {
        if self.models.scenery.contains_key(name) {
            return;
        }
        let model = if OwnModels::is_map_name(name) {
            self.map(name, asker)
        } else if self.offers(name) {
            self.make(name, asker, |file| file.asset.model(&file.settings())).map(Arc::new)
        } else if self.expected.contains(name) {
            let fix = "put the mod in `mods` beside the layout, or name its folder with --game";
            asker.0.report(asker.1, skipped(name, "no mod has that id").with_fix(fix));
            None
        } else {
            return;
        };
        self.models.scenery.insert(name.to_owned(), model.unwrap_or_else(|| PLACEHOLDER.clone()));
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

    fn map(&mut self, name: &str, (table, key): Asker) -> Option<Arc<Model>> {
        let compiled = match self.search.file(name) {
            None => Err(absent(name)),
            Some(_) if self.maps == MOST_MAPS => {
                Err(skipped(name, &format!("a layout may have {MOST_MAPS} maps")))
            }
            Some(path) => {
                self.maps += 1;
                map_file::read(&path, &self.search.games).map_err(|why| skipped(name, &why))
            }
        };
        let Scenery { model, waters } = compiled.map_err(|finding| table.report(key, finding)).ok()?;
        self.models.waters.insert(name.to_owned(), waters);
        Some(model)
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
