//! What is to be drawn, as plain data.
//!
//! A scene is retained: it is built once and then changed where something happens. Things that stand still
//! are kept in groups, which the renderer indexes once and again only when a group is replaced. Things that
//! move are a plain list, rewritten every frame.

mod almanac;
mod camera;
mod coat;
mod date;
pub mod gltf;
mod hollow;
mod instance;
mod light;
mod mesh;
mod prelit;
mod register;
mod sky;
mod water;
pub mod zoom;

use std::{collections::BTreeMap, sync::Arc};

pub use almanac::Almanac;
pub use camera::Camera;
pub use coat::Unwrap;
pub use date::Date;
pub use hollow::Hollow;
pub use instance::{Instance, ModelId};
pub use light::Light;
pub use mesh::{Mesh, Model, Part, Vertex};
pub use prelit::{Fog, Prelit, Zone};
pub use sky::Sky;
use tidewater_land::Ground;
use tidewater_material::Material;
pub use water::{Ring, Sheet, SheetPoint, Water};

/// Names a group of standing instances within its scene. It is never used again for another group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroupId(u64);

/// The ground and what it is drawn with.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// Its shape and cover.
    pub ground: Arc<Ground>,
    /// A material whose passes use the ground's program.
    pub material: Arc<Material>,
}

/// Everything that a picture shows.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    models: Vec<Arc<Model>>,
    register: register::Register,
    groups: BTreeMap<GroupId, Arc<[Instance]>>,
    groups_made: u64,
    /// Things that move. An entry that keeps its index and model from frame to frame gets motion vectors.
    pub movers: Vec<Instance>,
    /// What is drawn on the parts whose material is [`Material::named`]. Replacing one changes them all.
    pub materials: BTreeMap<String, Arc<Material>>,
    /// The ground, if there is any.
    pub terrain: Option<Terrain>,
    /// Bodies of water. An entry keeps its index from frame to frame.
    pub waters: Vec<Water>,
    /// The distances in metres at which all water starts and ends its fade to cheap. Without them each material
    /// has its own.
    pub cheap_water_distances: Option<[f64; 2]>,
    /// Lamps.
    pub lights: Vec<Light>,
    /// Where daylight does not reach.
    pub hollows: Vec<Hollow>,
    /// Sun and weather.
    pub sky: Sky,
    /// The light, the air and what is in sight, if the scene has worked them out itself.
    pub prelit: Option<Prelit>,
    /// The clock that moves water, clouds and materials, in seconds.
    pub time: f64,
}

impl Scene {
    /// Adds things that stand still.
    pub fn add_group(&mut self, instances: impl Into<Arc<[Instance]>>) -> GroupId {
        self.groups_made += 1;
        self.groups.insert(GroupId(self.groups_made), instances.into());
        GroupId(self.groups_made)
    }

    /// Takes a group away, if it is there.
    pub fn remove_group(&mut self, id: GroupId) {
        self.groups.remove(&id);
    }

    /// Every group.
    pub fn groups(&self) -> &BTreeMap<GroupId, Arc<[Instance]>> {
        &self.groups
    }
}
