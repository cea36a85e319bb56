//! A town as entries for a layout, rounded so that they are short in its file.

use glam::DVec2;

use super::{Dice, plots::Plot};
use crate::{
    Area, Cover, Group, Layout, Object, Patch, Place, Spot, Street,
    edit::{Item, Selection, heading_of},
    hundredths, tide,
};

/// A model that is laid end to end: its id, its length, and the scale that suits a garden.
pub(super) type Boundary = (&'static str, f64, f64);
pub(super) const WALL: Boundary = ("garden-wall", 6.0, 1.0);
pub(super) const FENCE: Boundary = ("garden-fence", 6.0, 1.0);
pub(super) const HEDGE: Boundary = ("hedge", 8.0, 0.52);

/// All that a town adds to a layout, and takes from it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Town {
    /// Its new streets.
    pub streets: Vec<Street>,
    /// Its buildings, lamps and other furniture.
    pub objects: Vec<Object>,
    /// Its trees, boundaries, sheds and cars.
    pub groups: Vec<Group>,
    /// Its lawns, yards and paths.
    pub patches: Vec<Patch>,
    /// How many of the objects are buildings. A `terrace` is one, though it is two houses.
    pub buildings: usize,
    pub(crate) felled: Selection,
    /// The last variant given to a shop, a villa and a cottage.
    turns: [usize; 3],
}

impl Town {
    /// How many plants it clears away.
    pub fn cleared(&self) -> usize {
        self.felled.len()
    }

    /// Clears those plants and adds the town. The layout must be as it was when the town was planned.
    pub fn build(self, layout: &mut Layout) {
        remove(&mut layout.objects, |index| self.felled.contains(&Item::Object(index)));
        for (index, group) in layout.groups.iter_mut().enumerate() {
            remove(&mut group.places, |copy| self.felled.contains(&Item::Copy(index, copy)));
        }
        layout.streets.extend(self.streets);
        layout.objects.extend(self.objects);
        layout.groups.extend(self.groups);
        layout.patches.extend(self.patches);
    }

    pub(super) fn new(streets: Vec<Street>) -> Self {
        Self { streets, ..Self::default() }
    }

    /// Whether the layout would still be within the limits of a file.
    pub(super) fn fits(&self, layout: &Layout) -> bool {
        let streets = || layout.streets.iter().chain(&self.streets);
        layout.patches.len() + self.patches.len() <= tide::MOST_PATCHES
            && streets().count() <= tide::MOST_PATCHES
            && layout.objects.len() + self.objects.len() <= tide::MOST_ENTRIES
            && layout.groups.len() + self.groups.len() <= tide::MOST_ENTRIES
            && streets().map(Street::length).sum::<f64>() <= Street::MOST_LENGTH
    }

    pub(super) fn stand(&mut self, model: &str, at: DVec2, height: Option<f64>, along: DVec2) {
        // Neighbours are built one after another, so taking turns keeps them from looking alike.
        let variant = ["shop", "villa", "cottage"].iter().position(|id| *id == model).map(|kind| {
            self.turns[kind] = self.turns[kind] % 60 + 1;
            self.turns[kind]
        });
        self.objects.push(Object {
            model: model.to_owned(),
            at: Spot { plan: at.map(hundredths), height: height.map(hundredths) },
            heading: heading(along),
            scale: 1.0,
            variant,
            floats: false,
            material: None,
        });
    }

    pub(super) fn copy(&mut self, model: &str, at: DVec2, along: DVec2, scale: f64) {
        let place = Place { at: at.map(hundredths), heading: heading(along), scale: hundredths(scale) };
        match self.groups.iter_mut().find(|group| group.model == model) {
            Some(group) => group.places.push(place),
            None => self.groups.push(Group { model: model.to_owned(), places: vec![place] }),
        }
    }

    /// A copy facing any way, and of a size between two.
    pub(super) fn scatter(&mut self, model: &str, at: DVec2, [small, large]: [f64; 2], dice: &mut Dice) {
        let along = DVec2::from_angle(dice.between(0.0, std::f64::consts::TAU));
        self.copy(model, at, along, dice.between(small, large));
    }

    /// Lengths from one point to another, scaled to fit.
    pub(super) fn boundary(&mut self, (model, length, scale): Boundary, from: DVec2, to: DVec2) {
        let (along, metres) = (to - from).normalize_and_length();
        let count = (metres / (length * scale) + 0.25).round().max(1.0);
        for index in 0..count as u32 {
            self.copy(model, from.lerp(to, (f64::from(index) + 0.5) / count), along, metres / count / length);
        }
    }

    /// Covers a plot between two distances along it and two depths, unless that is no ground at all.
    pub(super) fn cover(
        &mut self,
        cover: Cover,
        plot: &Plot,
        [left, right]: [f64; 2],
        [near, far]: [f64; 2],
    ) {
        if far > near {
            let corners = [(left, near), (right, near), (right, far), (left, far)];
            let corners = corners.map(|(along, back)| (plot.at(along, back) * 10.0).round() / 10.0);
            let heading = if cover == Cover::Plough { heading(plot.inward).round() } else { 0.0 };
            self.patches.push(Patch { cover, area: Area::Outline(corners.into()), heading, level: None });
        }
    }
}

fn remove<T>(list: &mut Vec<T>, is_gone: impl Fn(usize) -> bool) {
    let mut indices = 0..;
    list.retain(|_| !indices.next().is_some_and(&is_gone));
}

fn heading(along: DVec2) -> f64 {
    (heading_of(along) * 10.0).round() / 10.0
}
