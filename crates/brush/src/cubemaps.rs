//! Which `env_cubemap` VBSP binds to a side.

use std::collections::HashMap;

use glam::DVec3;
use tidewater_keyvalues::numbers;

use crate::{Entity, Map, Side, polygon};

/// Far outside any map, and near enough that no distance overflows.
const FURTHEST: f64 = 1e5;

/// A map's `env_cubemap`s.
pub struct Cubemaps<'a> {
    /// Each with where it stands, in the order of the map.
    pub all: Vec<(&'a Entity, DVec3)>,
    /// Those that list a side, by its instance and id.
    listing: HashMap<(Option<usize>, i64), Vec<usize>>,
}

impl<'a> Cubemaps<'a> {
    /// Finds them.
    pub fn of(map: &'a Map) -> Self {
        let mut cubemaps = Self { all: Vec::new(), listing: HashMap::new() };
        for (index, (_, entity)) in map.of_class("env_cubemap").enumerate() {
            cubemaps.all.push((entity, entity.origin.unwrap_or_default().clamp_length_max(FURTHEST)));
            for id in numbers(entity.text("sides").unwrap_or_default()) {
                cubemaps.listing.entry((entity.place.instance, id as i64)).or_default().push(index);
            }
        }
        cubemaps
    }

    /// Whether the mapper picked one for a side.
    pub fn is_picked_for(&self, side: &Side) -> bool {
        self.listing.contains_key(&(side.place.instance, side.id))
    }

    /// The index of one that lists the side, or else of the nearest in front of it, through any wall, or else of the
    /// nearest.
    pub fn bound_to(&self, side: &Side) -> Option<usize> {
        let middle = polygon::centre(&side.winding);
        let rank = |index: &usize| {
            let origin = self.all[*index].1;
            (side.plane.height_of(origin) < 0.0, origin.distance_squared(middle) as u64)
        };
        match self.listing.get(&(side.place.instance, side.id)) {
            Some(picked) => picked.iter().copied().min_by_key(rank),
            None => (0..self.all.len()).min_by_key(rank),
        }
    }
}
