//! Water volumes, each with one height, and the surfaces where they meet air.

use std::{collections::HashMap, sync::Arc};

use super::{brushes::Brushes, piece::SHALLOW, portals::Space};
use crate::{
    Bounds, Contents, Map, Portal, SideRef, WORLD_LIMIT, WaterLod, WaterSurface, WaterVolume, polygon,
};

/// Leaves with any of these are not the air over water.
fn is_air(contents: Contents) -> bool {
    !contents.has(Contents::SOLID | Contents::SEE_THROUGH | Contents::LIQUID)
}

/// A volume's entity, the bits of its height and lowest z, and its material.
type Likeness = (Option<usize>, [u32; 2], Arc<str>);

#[derive(Default)]
pub struct Waters {
    pub volumes: Vec<WaterVolume>,
    pub surfaces: Vec<WaterSurface>,
    known: HashMap<Likeness, usize>,
}

impl Waters {
    /// Adds the water of the world, or of the tree of a brush entity.
    pub fn add(&mut self, space: &mut Space, entity: Option<usize>, brushes: &Brushes) {
        let map = brushes.map;
        let wet = (0..space.leaves.len()).filter(|&leaf| space.leaves[leaf].contents.is_liquid());
        let mut starts = Vec::from_iter(wet.map(|leaf| (leaf, top_of(map, space, leaf))));
        // Level before slanting, and low before high: a low pool then keeps the water that is under both.
        let rank = |top: Option<SideRef>| {
            top.map_or([1.0, 0.0], |it| [-map[it].plane.normal.z, map[it].plane.distance])
        };
        starts.sort_by(|(_, a), (_, b)| rank(*a).partial_cmp(&rank(*b)).unwrap_or(std::cmp::Ordering::Equal));
        let mut are_taken = vec![false; space.leaves.len()];
        for &(first, top) in &starts {
            let leaves = pool(map, space, first, top, &mut are_taken);
            if let Some(pool) = volume(space, &leaves, top, entity, brushes) {
                let index = self.merge(pool);
                leaves.into_iter().for_each(|leaf| space.leaves[leaf].water = Some(index));
            }
        }
        for leaf in 0..space.leaves.len() {
            let Some(volume) = space.leaves[leaf].water else { continue };
            self.surfaces.extend(shores(space, leaf).map(|(air, portal, side)| {
                let mut winding = portal.winding.clone();
                if portal.leaves[0] == Some(leaf) {
                    winding.reverse();
                }
                let clusters = space.leaves[air].cluster.zip(space.leaves[leaf].cluster).map(Into::into);
                let leaves = entity.is_none().then_some([air, leaf]);
                WaterSurface { winding, side, volume, leaves, clusters, underside: brushes.underside(side) }
            }));
        }
    }

    /// Puts each volume's lists in order.
    pub fn finish(&mut self) {
        for list in self.volumes.iter_mut().flat_map(|volume| [&mut volume.leaves, &mut volume.solids]) {
            list.sort_unstable();
            list.dedup();
        }
    }

    fn merge(&mut self, pool: WaterVolume) -> usize {
        // A compiled map keeps them in single precision. Adding 0 takes the sign off -0.
        let key = (
            pool.entity,
            [pool.height, pool.lowest].map(|z| (z as f32 + 0.0).to_bits()),
            pool.material.clone(),
        );
        let index = *self.known.entry(key).or_insert(self.volumes.len());
        match self.volumes.get_mut(index) {
            Some(volume) => {
                volume.leaves.extend(pool.leaves);
                volume.solids.extend(pool.solids);
                volume.bounds = volume.bounds.union(pool.bounds);
            }
            None => self.volumes.push(pool),
        }
        index
    }
}

/// Each leaf of air that touches a leaf of water, with the portal and the water's side there.
fn shores(space: &Space, leaf: usize) -> impl Iterator<Item = (usize, &Portal, SideRef)> {
    let dry = space.neighbours(leaf).filter(|(other, _)| is_air(space.leaves[*other].contents));
    dry.filter_map(move |(air, portal)| Some((air, portal, portal.side_within(leaf)?)))
}

/// The side towards air that faces most nearly up, if any faces up at all.
fn top_of(map: &Map, space: &Space, leaf: usize) -> Option<SideRef> {
    let sides = shores(space, leaf).map(|(.., side)| side).filter(|&side| map[side].plane.normal.z > 0.0);
    sides.max_by(|&a, &b| map[a].plane.normal.z.total_cmp(&map[b].plane.normal.z))
}

/// The leaves of the same liquid that are joined to one, and are not above its top.
fn pool(map: &Map, space: &Space, first: usize, top: Option<SideRef>, are_taken: &mut [bool]) -> Vec<usize> {
    let liquid = space.leaves[first].contents & Contents::LIQUID;
    let rises = |leaf: usize, top: SideRef| {
        let mut windings = space.leaves[leaf].portals.iter().map(|&portal| &space.portals[portal].winding);
        leaf != first && windings.any(|winding| polygon::heights_over(winding, &map[top].plane)[1] > SHALLOW)
    };
    let (mut leaves, mut waiting) = (Vec::new(), vec![first]);
    while let Some(leaf) = waiting.pop() {
        if !are_taken[leaf]
            && space.leaves[leaf].contents.has(liquid)
            && !top.is_some_and(|top| rises(leaf, top))
        {
            are_taken[leaf] = true;
            leaves.push(leaf);
            waiting.extend(space.neighbours(leaf).map(|(next, _)| next));
        }
    }
    leaves
}

fn volume(
    space: &Space,
    leaves: &[usize],
    top: Option<SideRef>,
    entity: Option<usize>,
    brushes: &Brushes,
) -> Option<WaterVolume> {
    let bounds = leaves.iter().map(|&leaf| space.leaves[leaf].bounds).reduce(Bounds::union)?;
    let solids = leaves.iter().flat_map(|&leaf| &space.leaves[leaf].solids).copied();
    let solids = Vec::from_iter(solids.filter(|&solid| brushes.all[solid].contents.is_liquid()));
    let named = top.or_else(|| brushes.liquid_side(*solids.first()?))?;
    Some(WaterVolume {
        height: top.map_or(WORLD_LIMIT, |top| brushes.map[top].plane.distance),
        lowest: bounds.min.z,
        material: brushes.map[named].material.clone(),
        surface: top,
        contents: space.leaves[leaves[0]].contents & Contents::LIQUID,
        entity,
        leaves: if entity.is_none() { leaves.to_vec() } else { Vec::new() },
        solids,
        bounds,
    })
}

/// Each `water_lod_control` sets the same two distances as the map starts, so the last counts.
pub fn lod(brushes: &Brushes) -> Option<WaterLod> {
    let added = WaterLod { start: 1000.0, end: 2000.0, entity: None };
    let Some((index, entity)) = brushes.map.of_class("water_lod_control").last() else {
        return brushes.traits.iter().any(|side| side.is_liquid).then_some(added);
    };
    Some(WaterLod {
        start: entity.number("cheapwaterstartdistance").unwrap_or(added.start),
        end: entity.number("cheapwaterenddistance").unwrap_or(added.end),
        entity: Some(index),
    })
}
