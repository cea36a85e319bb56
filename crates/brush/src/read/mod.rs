//! From a VMF's text to a [`Map`].
//!
//! Each file is read once, in its own coordinates, as a map of its own. Copies of the instances' maps are then added
//! to the main one.

mod displacement;
mod entity;
mod instance;
mod placing;
mod solid;

use std::{
    collections::{HashMap, HashSet},
    path::Path,
    sync::Arc,
};

use tidewater_game::Content;
use tidewater_input::{Finding, Remark, Source, excerpt};
use tidewater_keyvalues::{Block, Entry, first_non_number, integer, number};

pub(crate) use displacement::grid;
pub use instance::MOST_INSTANCES;
pub use solid::MOST_SIDES;

use crate::{Bounds, Camera, Counts, Entity, Map, Place, Solid, map::vector, remarks::Remarks};

/// The most brushes in a map, with its instances. VBSP takes 8,192.
pub const MOST_SOLIDS: usize = 131_072;
/// The most entities, likewise. Each brush may be one.
pub const MOST_ENTITIES: usize = 2 * MOST_SOLIDS;
/// The most keys and outputs of all entities, likewise. Each takes up to 240 bytes, however short its text.
pub const MOST_KEYS: usize = 1_000_000;
/// The most materials on the sides of brushes, likewise. Each takes 2 kB. VBSP takes 2,048.
pub const MOST_MATERIALS: usize = 32_768;

impl Map {
    /// Reads a VMF, whatever is in it. `path` is where it lies, which is where its instances are sought.
    pub fn read(source: Source, path: Option<&Path>, content: &Content) -> Self {
        let mut remarks = Remarks::default();
        let mut map = read_file(Arc::new(source), content, &mut remarks);
        instance::expand(&mut map, path, content, &mut remarks);
        limit_materials(&mut map, &mut remarks);
        Self { remarks: remarks.into_list(), ..map }
    }
}

fn limit_materials(map: &mut Map, remarks: &mut Remarks) {
    let (mut known, mut first_over) = (HashSet::new(), None);
    let nodraw = Arc::<str>::from("tools/toolsnodraw");
    for side in map.solids.iter_mut().flat_map(|solid| &mut solid.sides) {
        if known.len() < MOST_MATERIALS {
            known.insert(side.material.clone());
        } else if !known.contains(&side.material) {
            side.material = nodraw.clone();
            first_over.get_or_insert_with(|| side.place.clone());
        }
    }
    if let Some(place) = first_over {
        let message = format!(
            "it has more than {MOST_MATERIALS} materials, which is the limit; the rest are read as nodraw"
        );
        remarks.push(place.remark(Finding::error("limit", message)));
    }
}

/// One file, without its instances or its own list of remarks.
fn read_file(source: Arc<Source>, content: &Content, remarks: &mut Remarks) -> Map {
    let reading = tidewater_keyvalues::read(&source);
    for finding in reading.findings {
        remarks.push(Remark { source: source.clone(), finding });
    }
    let root = &reading.root;
    let mut reader = Reader {
        source: source.clone(),
        content,
        solids: Vec::new(),
        counts: Counts::default(),
        meshes: 0,
        skipped: Vec::new(),
        materials: HashMap::new(),
        keys: 0,
        remarks,
    };
    let world = reader.world(root);
    if let Some((entry, _)) = root.blocks("entity").nth(MOST_ENTITIES) {
        let message =
            format!("it has more than {MOST_ENTITIES} entities, which is the limit; the rest are left out");
        reader.report(&reader.place(entry), Finding::error("limit", message));
    }
    let entities = root.blocks("entity").take(MOST_ENTITIES).enumerate();
    let entities = Vec::from_iter(entities.map_while(|(index, (entry, block))| {
        (reader.keys <= MOST_KEYS).then(|| reader.entity(entry, block, Some(index)))
    }));
    for (_, block) in root.blocks("hidden").flat_map(|(_, hidden)| hidden.blocks("entity")) {
        reader.counts.hidden_entities += 1;
        reader.counts.hidden_solids += block.blocks("solid").count() + hidden_solids(block);
    }
    let version = world.text("mapversion").or_else(|| root.block("versioninfo")?.text("mapversion"));
    Map {
        version: version.map(integer),
        counts: Counts { entities: entities.len(), ..reader.counts },
        cordons: cordons(root),
        cameras: root.block("cameras").map(cameras).unwrap_or_default(),
        remarks: Vec::new(),
        is_cut_short: reading.is_cut_short,
        skipped: reader.skipped,
        instances: Vec::new(),
        solids: reader.solids,
        source: reader.source,
        entities,
        world,
    }
}

struct Reader<'a> {
    source: Arc<Source>,
    content: &'a Content,
    solids: Vec<Solid>,
    counts: Counts,
    /// The displacements of sound brushes so far.
    meshes: usize,
    skipped: Vec<(Place, Bounds)>,
    /// Each name as written, and as it is kept.
    materials: HashMap<String, Arc<str>>,
    /// The entities' keys and outputs so far, or one more than the limit once that is passed.
    keys: usize,
    remarks: &'a mut Remarks,
}

impl Reader<'_> {
    fn world(&mut self, root: &Block) -> Entity {
        let mut worlds = root.blocks("world");
        let Some((entry, block)) = worlds.next() else {
            // Hammer leaves the world out of some prefabs.
            if root.block("entity").is_none() {
                let finding = Finding::error("not-a-map", "it has no `world` block, so it is not a map");
                let finding = finding.with_fix("give a .vmf file that Hammer saved");
                self.remarks.push(Remark { source: self.source.clone(), finding });
            }
            let place = Place { source: self.source.clone(), span: 0..0, instance: None };
            return entity::bare("worldspawn", place);
        };
        let mut world = self.entity(entry, block, None);
        for (entry, block) in worlds {
            world.solids.extend(self.entity(entry, block, None).solids);
        }
        world
    }

    fn place(&self, entry: &Entry) -> Place {
        Place { source: self.source.clone(), span: entry.span(), instance: None }
    }

    fn report(&mut self, place: &Place, finding: Finding) {
        self.remarks.push(place.remark(finding));
    }

    /// Reports the keys of a block that should hold only numbers, and do not. Editors write `nan` after a bad division.
    fn check_numbers(&mut self, block: &Block, is_numeric: impl Fn(&Entry) -> bool) {
        for entry in block.0.iter().filter(|entry| is_numeric(entry)) {
            let word = entry.text().and_then(first_non_number);
            // An instance's variable is filled in later.
            let Some(word) = word.filter(|word| !word.contains('$')) else { continue };
            let (key, written, value) = (excerpt(entry.key), excerpt(word), number(word));
            let message =
                format!("`{key}` has `{written}`, which is not a finite number, and is read as {value}");
            let finding = Finding::warning("bad-number", message)
                .with_fix("write the number that was meant, or make the object again in Hammer");
            self.report(&self.place(entry), finding);
        }
    }
}

fn id_of(block: &Block) -> i64 {
    block.text("id").map_or(0, integer)
}

fn hidden_solids(block: &Block) -> usize {
    block.blocks("hidden").map(|(_, hidden)| hidden.blocks("solid").count()).sum()
}

/// Older editors save one `cordon` that is its own box; newer ones a list, each with its boxes.
fn cordons(root: &Block) -> Vec<Bounds> {
    let is_active = |block: &&Block| block.text("active").is_some_and(|it| integer(it) != 0);
    let lists = root.block("cordons").filter(is_active).into_iter().chain([root]);
    let cordons = lists.flat_map(|list| list.blocks("cordon")).map(|(_, cordon)| cordon).filter(is_active);
    let boxes = cordons.flat_map(|cordon| cordon.blocks("box").map(|(_, it)| it).chain([cordon]));
    boxes
        .filter_map(|it| Some(Bounds { min: vector(it.text("mins")?), max: vector(it.text("maxs")?) }))
        .collect()
}

fn cameras(list: &Block) -> Vec<Camera> {
    let active = list.text("activecamera").map_or(0, integer);
    let mut blocks = Vec::from_iter(list.blocks("camera").zip(0..));
    blocks.sort_by_key(|(_, index)| *index != active);
    let camera =
        |it: &Block| Some(Camera { eye: vector(it.text("position")?), at: vector(it.text("look")?) });
    blocks.into_iter().filter_map(|((_, block), _)| camera(block)).filter(|it| it.eye != it.at).collect()
}
