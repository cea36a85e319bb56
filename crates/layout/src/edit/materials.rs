//! Putting a material on something, and changing it.

use tidewater_rail::VehicleId;

use super::{Change, Edit, Item, Rows, items::remove_standing, names};
use crate::{Group, Layout, MaterialEntry, Object, Place, Rake, Spot, Train, Water};

/// Something that a material can be put on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wearer {
    /// An object, a copy in a group, or a body of water.
    Item(Item),
    /// The body of a vehicle.
    Vehicle(VehicleId),
}

impl Wearer {
    /// The name of the material that it has in place of its own.
    pub fn material(self, layout: &Layout) -> Option<&str> {
        match self {
            Self::Item(Item::Object(index)) => layout.objects.get(index)?.material.as_deref(),
            Self::Item(Item::Water(index)) => layout.water.get(index)?.material.as_deref(),
            Self::Item(_) => None,
            Self::Vehicle(id) => Rake::parts(types(layout.trains.get(id.train.0)?).nth(id.index)?).1,
        }
    }

    /// Puts on it the material of this name, or with none gives it back its own. A copy in a group becomes the
    /// layout's last object. An entry that is then on nothing goes.
    pub fn put(self, layout: &Layout, name: Option<&str>) -> Edit {
        let material = name.map(str::to_owned);
        let put: Edit = match self {
            Self::Item(Item::Object(index)) => Change::Objects(Rows::replace([(
                index,
                Object { material, ..layout.objects[index].clone() },
            )]))
            .into(),
            Self::Item(item @ Item::Copy(group, copy)) => {
                let Group { model, places } = &layout.groups[group];
                let (model, Place { at, heading, scale }) = (model.clone(), places[copy]);
                let at = Spot { plan: at, height: None };
                let object = Object { model, at, heading, scale, variant: None, floats: false, material };
                let added = Rows::append(&layout.objects, [object]);
                remove_standing(layout, &[item].into()).and(Change::Objects(added))
            }
            Self::Item(Item::Water(index)) => {
                Change::Water(Rows::replace([(index, Water { material, ..layout.water[index].clone() })]))
                    .into()
            }
            Self::Item(_) => Edit::default(),
            Self::Vehicle(id) => {
                let train = &layout.trains[id.train.0];
                let mut all = Vec::from_iter(types(train));
                let changed = Rake::joined(Rake::parts(all[id.index]).0, name);
                all[id.index] = &changed;
                let vehicles = Rake::runs(&all);
                Change::Trains(Rows::replace([(id.train.0, Train { vehicles, ..train.clone() })])).into()
            }
        };
        let old = self.material(layout).filter(|old| Some(*old) != name && wearers(layout, old) == 1);
        let idle = layout.materials.iter().position(|entry| Some(&*entry.id) == old);
        put.and(Change::Materials(Rows::remove(idle)))
    }

    /// Puts on it a new entry, which is named after its file.
    pub fn put_new(self, layout: &Layout, entry: MaterialEntry) -> Edit {
        let stem = std::path::Path::new(&entry.file)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .replace('@', "");
        let mut taken = layout.materials_in_use();
        taken.extend(layout.materials.iter().map(|entry| &*entry.id));
        let id =
            names::unused(if stem.trim().is_empty() { "material" } else { stem.trim() }, taken.into_iter());
        let added = Rows::append(&layout.materials, [MaterialEntry { id: id.clone(), ..entry }]);
        Edit::from(Change::Materials(added)).and(self.put(layout, Some(&id)))
    }
}

/// Changes the entry with this one's id, or adds it for a file that was named directly.
pub fn change(layout: &Layout, entry: MaterialEntry) -> Edit {
    Edit::from(Change::Materials(match layout.materials.iter().position(|own| own.id == entry.id) {
        Some(index) => Rows::replace([(index, entry)]),
        None => Rows::append(&layout.materials, [entry]),
    }))
}

/// How many things have a material on.
pub fn wearers(layout: &Layout, name: &str) -> usize {
    layout.worn().filter(|(worn, _)| *worn == name).map(|(_, count)| count).sum()
}

fn types(train: &Train) -> impl Iterator<Item = &str> {
    train.vehicles.iter().flat_map(|rake| std::iter::repeat_n(&*rake.stock, rake.count))
}
