//! The materials that a layout puts on things. It holds their names and values; whoever shows it reads their files.

use std::collections::BTreeSet;

use tidewater_material::Setting;

use super::{Layout, Rake};

/// A material's file, and what the layout changes in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MaterialEntry {
    /// What objects, water and vehicles call it.
    pub id: String,
    /// The path of its file, or the name of a built-in effect.
    pub file: String,
    /// Which of the file's materials, if it has several.
    pub name: Option<String>,
    /// Which technique is tried first.
    pub technique: Option<String>,
    /// Properties and macros by name.
    pub settings: Vec<(String, Setting)>,
}

impl MaterialEntry {
    /// A file as it is.
    pub fn of(file: &str) -> Self {
        Self { id: file.to_owned(), file: file.to_owned(), ..Self::default() }
    }
}

impl Layout {
    /// The entry with this id, or else the file that it names.
    pub fn material(&self, name: &str) -> MaterialEntry {
        self.materials
            .iter()
            .find(|entry| entry.id == name)
            .map_or_else(|| MaterialEntry::of(name), Clone::clone)
    }

    /// The names of the materials that are on something.
    pub fn materials_in_use(&self) -> BTreeSet<&str> {
        self.worn().map(|(name, _)| name).collect()
    }

    /// Each mention of a material, with how many things it is on there.
    pub(crate) fn worn(&self) -> impl Iterator<Item = (&str, usize)> {
        let standing = self.objects.iter().map(|object| &object.material);
        let standing = standing.chain(self.water.iter().map(|water| &water.material)).flatten();
        let rakes = self.trains.iter().flat_map(|train| &train.vehicles);
        let rakes = rakes.chain(self.spares.iter().flat_map(|spare| &spare.vehicles));
        let rolling = rakes.filter_map(|rake| Some((Rake::parts(&rake.stock).1?, rake.count)));
        standing.map(|name| (name.as_str(), 1)).chain(rolling)
    }
}
