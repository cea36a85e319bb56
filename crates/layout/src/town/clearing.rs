//! The plants that must come down.

use std::collections::BTreeSet;

use tidewater_kit::scenery::{footprints, is_plant};
use tidewater_land::Area;

use super::claims::Claims;
use crate::edit::Item;
use crate::{Layout, Place};

/// Entries of a layout, by their places in its lists.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Felled {
    objects: BTreeSet<usize>,
    /// A group, and a place in it.
    copies: BTreeSet<(usize, usize)>,
}

/// The plants that stand on the town's ground, or would reach over it.
pub(super) fn in_the_way(layout: &Layout, outline: &Area, claims: &Claims) -> Felled {
    let [low, high] = outline.bounds(0.0);
    let is_doomed = |model: &str, place: Place| {
        place.at.clamp(low, high) == place.at && is_plant(model) && {
            let is_wide = model == "hedge" || footprints(model).next().is_some();
            claims.is_near_built(place.at, place.scale.min(3.0) * if is_wide { 4.0 } else { 1.5 })
                && outline.distance(place.at) < 0.0
        }
    };
    let mut felled = Felled::default();
    for (subject, ..) in layout.standing().filter(|&(_, model, place, _)| is_doomed(model, place)) {
        match subject.element {
            Some(copy) => felled.copies.insert((subject.index, copy)),
            None => felled.objects.insert(subject.index),
        };
    }
    felled
}

impl Felled {
    pub(super) fn count(&self) -> usize {
        self.objects.len() + self.copies.len()
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = Item> {
        let copies = self.copies.iter().map(|&(group, copy)| Item::Copy(group, copy));
        self.objects.iter().copied().map(Item::Object).chain(copies)
    }

    /// Takes them out of the layout in which they were found.
    pub(super) fn remove(&self, layout: &mut Layout) {
        remove(&mut layout.objects, |index| self.objects.contains(&index));
        for (index, group) in layout.groups.iter_mut().enumerate() {
            remove(&mut group.places, |copy| self.copies.contains(&(index, copy)));
        }
    }
}

fn remove<T>(list: &mut Vec<T>, is_gone: impl Fn(usize) -> bool) {
    let mut indices = 0..;
    list.retain(|_| !indices.next().is_some_and(&is_gone));
}
