//! The objects and plants that stand on the ground, square by square.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::DVec2;
use rayon::prelude::*;
use tidewater_kit::lamps::Lamp;
use tidewater_land::{Bounds, Ground, SHADE_SQUARE, square_of};
use tidewater_scene::{Instance, Water};

use super::catalogue::{Catalogue, Copy};
use crate::Layout;

type Square = [i32; 2];
type Stood = (Square, Arc<[Instance]>);

#[derive(Default)]
pub(super) struct Planting(BTreeMap<Square, Bed>);

/// What stands in one square.
#[derive(Default)]
struct Bed {
    copies: Vec<Copy>,
    /// One for each copy, once they have been stood.
    stood: Arc<[Instance]>,
    lamps: Vec<Lamp>,
    waters: Vec<Water>,
}

impl Planting {
    pub(super) fn new(layout: &Layout, catalogue: &Catalogue) -> Self {
        let mut planting = Self::default();
        planting.sort(layout, catalogue, |_| true);
        planting
    }

    /// Finds again what the layout has in some squares.
    pub(super) fn gather(&mut self, layout: &Layout, catalogue: &Catalogue, squares: &BTreeSet<Square>) {
        let corners = squares.iter().map(|square| Bounds::of_square(*square, SHADE_SQUARE));
        let Some(all) = corners.reduce(Bounds::union) else { return };
        squares.iter().for_each(|square| self.0.entry(*square).or_default().copies.clear());
        self.sort(layout, catalogue, |at| all.holds(at) && squares.contains(&square_of(at, SHADE_SQUARE)));
    }

    /// Where the copies in one square, or in all, hide the sky from the ground.
    pub(super) fn shades(&self, square: Option<Square>) -> impl Iterator<Item = (DVec2, f32)> {
        let beds = self.0.range(square.unwrap_or([i32::MIN; 2])..=square.unwrap_or([i32::MAX; 2]));
        let shade = |copy: &Copy| (copy.place.at, copy.kind.item.shade * copy.place.scale as f32);
        beds.flat_map(|(_, bed)| &bed.copies).map(shade).filter(|(_, radius)| *radius > 0.0)
    }

    pub(super) fn lamps(&self) -> impl Iterator<Item = &Lamp> {
        self.0.values().flat_map(|bed| &bed.lamps)
    }

    pub(super) fn waters(&self) -> Vec<Water> {
        self.0.values().flat_map(|bed| &bed.waters).cloned().collect()
    }

    /// Stands all that is in some squares, and elsewhere what is in some areas. Gives the instances of each square
    /// that it touched, and says whether any lamp has changed.
    pub(super) fn stand(
        &mut self,
        ground: &Ground,
        squares: &BTreeSet<Square>,
        areas: &[Bounds],
    ) -> (Vec<Stood>, bool) {
        // A fence leans with the ground a little way off.
        let areas = Vec::from_iter(areas.iter().map(|area| area.grown(1.0)));
        let meets =
            |square: &Square| areas.iter().any(|area| area.meets(Bounds::of_square(*square, SHADE_SQUARE)));
        let beds = Vec::from_iter(
            self.0.iter_mut().filter(|(square, _)| squares.contains(*square) || meets(square)),
        );
        let stand = |(square, bed): (&Square, &mut Bed)| {
            let is_new = squares.contains(square) || bed.stood.len() != bed.copies.len();
            let instance = |(index, copy): (usize, &Copy)| {
                let is_moved = is_new || areas.iter().any(|area| area.holds(copy.place.at));
                if is_moved { copy.instance(ground) } else { bed.stood[index] }
            };
            bed.stood = bed.copies.iter().enumerate().map(instance).collect();
            bed.waters =
                bed.copies.iter().zip(&*bed.stood).flat_map(|(copy, stood)| copy.waters(stood)).collect();
            let lamps =
                bed.copies.iter().zip(&*bed.stood).flat_map(|(copy, stood)| copy.lamps(stood)).collect();
            ((*square, bed.stood.clone()), std::mem::replace(&mut bed.lamps, lamps) != bed.lamps)
        };
        let (stood, relit): (Vec<_>, Vec<_>) = beds.into_par_iter().with_min_len(8).map(stand).unzip();
        (stood, relit.contains(&true))
    }

    fn sort(&mut self, layout: &Layout, catalogue: &Catalogue, is_wanted: impl Fn(DVec2) -> bool) {
        let mut add =
            |copy: Copy| self.0.entry(square_of(copy.place.at, SHADE_SQUARE)).or_default().copies.push(copy);
        let objects = layout.objects.iter().filter(|object| !object.floats && is_wanted(object.at.plan));
        objects.filter_map(|object| catalogue.copy_of(object)).for_each(&mut add);
        for (group, kind) in
            layout.groups.iter().filter_map(|group| Some((group, catalogue.get(&group.model)?)))
        {
            group.places.iter().filter(|place| is_wanted(place.at)).for_each(|place| add(kind.at(*place)));
        }
    }
}
