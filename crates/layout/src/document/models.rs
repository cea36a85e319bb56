//! The user's own models, as they were loaded for a layout.

use std::{collections::BTreeMap, sync::Arc};

use tidewater_scene::{Model, Water, gltf::Vehicle};

/// What a layout's names of files and mods stand for. The names are saved, and this is not.
#[derive(Clone, Debug, Default)]
pub struct OwnModels {
    /// By the `model` of an object or a group. One that could not be loaded is a placeholder.
    pub scenery: BTreeMap<String, Arc<Model>>,
    /// The water of those that are maps, in their own frames.
    pub waters: BTreeMap<String, Vec<Water>>,
    /// By the id of a type of vehicle.
    pub stock: BTreeMap<String, Arc<Vehicle>>,
    /// The id of every model in the mod folders, if the layout had need to search them.
    pub mod_ids: Vec<String>,
}

impl OwnModels {
    /// Whether a name is that of a glTF or GLB file, and so not an id.
    pub fn is_file_name(name: &str) -> bool {
        name.rsplit_once('.')
            .is_some_and(|(_, end)| ["gltf", "glb"].iter().any(|it| it.eq_ignore_ascii_case(end)))
    }

    /// Whether a name is that of a Source map.
    pub fn is_map_name(name: &str) -> bool {
        name.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case("vmf"))
    }

    /// Whether it is either, and so a path.
    pub(crate) fn is_path(name: &str) -> bool {
        Self::is_file_name(name) || Self::is_map_name(name)
    }
}

/// Models are known by their names.
impl PartialEq for OwnModels {
    fn eq(&self, other: &Self) -> bool {
        self.scenery.keys().eq(other.scenery.keys()) && self.stock.keys().eq(other.stock.keys())
    }
}
