//! Where trees and buildings hide the sky, kept square by square so that planting one tree indexes few others.

use std::{collections::BTreeMap, sync::Arc};

use glam::DVec2;
use rstar::RTree;

use crate::{Bounds, bounds::Entry, paint::SHADE_REACH, square_of};

/// The side of the squares by which shades are replaced, in metres.
pub const SHADE_SQUARE: f64 = 192.0;

/// A centre and a radius in metres.
pub(crate) type Shade = (DVec2, f32);

#[derive(Clone, Debug, Default)]
pub(crate) struct Shades {
    squares: BTreeMap<[i32; 2], Arc<RTree<Entry<Shade>>>>,
    /// The farthest that any has reached from its centre.
    reach: f64,
}

impl Shades {
    pub(crate) fn new(all: Vec<Shade>) -> Self {
        let mut sorted: BTreeMap<_, Vec<_>> = BTreeMap::new();
        all.into_iter()
            .for_each(|shade| sorted.entry(square_of(shade.0, SHADE_SQUARE)).or_default().push(shade));
        let mut shades = Self::default();
        sorted.into_iter().for_each(|(square, own)| shades.insert(square, &own));
        shades
    }

    /// Replaces those whose centres are in a square, and gives the bounds of all that came or went.
    pub(crate) fn replace(&mut self, square: [i32; 2], own: &[Shade]) -> Option<Bounds> {
        let key = |&(at, radius): &Shade| ([at.x, at.y].map(f64::to_bits), radius.to_bits());
        let old = self.squares.remove(&square);
        let mut differing: BTreeMap<_, _> =
            old.iter().flat_map(|tree| tree.iter()).map(|entry| (key(&entry.data), entry.data)).collect();
        let added =
            Vec::from_iter(own.iter().filter(|shade| differing.remove(&key(shade)).is_none()).copied());
        self.insert(square, own);
        added.into_iter().chain(differing.into_values()).map(extent).reduce(Bounds::union)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Shade> {
        self.squares.values().flat_map(|tree| tree.iter()).map(|entry| entry.data)
    }

    /// Those that reach into a rectangle.
    pub(crate) fn within(&self, area: Bounds) -> Vec<Shade> {
        let wider = area.grown(self.reach);
        let [low, high] = [wider.low, wider.high].map(|corner| square_of(corner, SHADE_SQUARE));
        let envelope = area.envelope();
        let trees =
            self.squares.range(low..=high).filter(|(square, _)| (low[1]..=high[1]).contains(&square[1]));
        trees
            .flat_map(|(_, tree)| tree.locate_in_envelope_intersecting(envelope))
            .map(|entry| entry.data)
            .collect()
    }

    fn insert(&mut self, square: [i32; 2], own: &[Shade]) {
        let entry = |&shade: &Shade| extent(shade).entry(shade);
        self.reach = own.iter().map(|shade| f64::from(shade.1 * SHADE_REACH)).fold(self.reach, f64::max);
        if !own.is_empty() {
            self.squares.insert(square, Arc::new(RTree::bulk_load(own.iter().map(entry).collect())));
        }
    }
}

fn extent((at, radius): Shade) -> Bounds {
    Bounds::around(at, f64::from(radius * SHADE_REACH))
}
