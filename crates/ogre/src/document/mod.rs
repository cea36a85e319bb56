//! A script's materials, and what the user has chosen and changed.

mod build;
mod controls;
mod fields;
mod images;
mod support;

use std::{
    collections::BTreeMap,
    fmt,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use images::Held;
use support::{Device, order};
use tidewater_material::Setting;

use crate::{
    finder::Finder,
    model::{Material, Technique},
};

/// The materials of a script, of which there is at least one. Copies share all but the user's choices.
#[derive(Clone)]
pub struct Document {
    shared: Arc<Shared>,
    held: Arc<Mutex<Held>>,
    device: Device,
    material: usize,
    /// The user's choice, in place of OGRE's.
    technique: Option<usize>,
    /// By material and by name.
    changes: BTreeMap<(usize, String), Setting>,
}

struct Shared {
    materials: Vec<Material>,
    finder: Finder,
    scripts: Vec<PathBuf>,
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Document({:?} of {})", self.current().name, self.shared.materials.len())
    }
}

impl Document {
    pub(crate) fn new(materials: Vec<Material>, finder: Finder, scripts: Vec<PathBuf>) -> Option<Self> {
        materials.first()?;
        let (held, device, technique, changes): (_, Device, _, _) = Default::default();
        let material = materials.iter().position(|it| device.best(it).is_some()).unwrap_or(0);
        let shared = Arc::new(Shared { materials, finder, scripts });
        Some(Self { shared, held, device, material, technique, changes })
    }

    /// Their names, in the file's order.
    pub fn materials(&self) -> Vec<String> {
        self.shared.materials.iter().map(|material| material.name.clone()).collect()
    }

    /// The chosen one. At first, the first that has a supported technique.
    pub fn material(&self) -> usize {
        self.material
    }

    /// Chooses another, with OGRE's choice of technique. An index that is too large does nothing.
    pub fn set_material(&mut self, index: usize) {
        if index != self.material && index < self.shared.materials.len() {
            (self.material, self.technique) = (index, None);
        }
    }

    /// For each of the material's in the file's order: its name, or else its scheme, or else its index. No two
    /// are alike.
    pub fn techniques(&self) -> Vec<String> {
        self.current().techniques.iter().map(|technique| technique.label.clone()).collect()
    }

    /// The chosen one. At first it is OGRE's choice; for a material that has none, 0.
    pub fn technique(&self) -> usize {
        let best = || self.device.best(self.current()).or_else(|| order(self.current()).first().copied());
        self.technique.or_else(best).unwrap_or(0)
    }

    /// Chooses another. An index that is too large does nothing.
    pub fn set_technique(&mut self, index: usize) {
        if index < self.current().techniques.len() {
            self.technique = Some(index);
        }
    }

    /// By name, scheme or index, in any letter case. Of a scheme's techniques it is the best that is supported.
    pub fn find_technique(&self, name: &str) -> Option<usize> {
        let (techniques, order) = (&self.current().techniques, order(self.current()));
        let is_meant = |own: &str| !own.is_empty() && own.to_lowercase() == name.to_lowercase();
        let first =
            |test: &dyn Fn(&Technique) -> bool| order.iter().copied().find(|&it| test(&techniques[it]));
        first(&|it| it.label == name && it.label != it.scheme)
            .or_else(|| first(&|it| is_meant(&it.name)))
            .or_else(|| first(&|it| is_meant(&it.scheme) && self.device.obstacle(it).is_none()))
            .or_else(|| first(&|it| is_meant(&it.scheme) || is_meant(&it.label)))
            .or_else(|| name.parse().ok().filter(|&index| index < techniques.len()))
    }

    /// Whether any technique asks what the adapter is.
    pub fn has_gpu_rules(&self) -> bool {
        self.shared.materials.iter().flat_map(|it| &it.techniques).any(|it| !it.rules.is_empty())
    }

    /// Names the adapter that GPU rules are tried on: a vendor such as `nvidia`, `amd` or `intel`, and the name of
    /// the device. Until then the vendor is `unknown` and the name is empty.
    pub fn set_device(&mut self, vendor: &str, name: &str) {
        self.device = Device { vendor: vendor.to_owned(), name: name.to_owned() };
    }

    fn current(&self) -> &Material {
        &self.shared.materials[self.material]
    }
}
