//! Grouping leaves into the clusters between which visibility is worked out.

use std::collections::{HashMap, HashSet};

use tidewater_vis::{Portal, Portals};

use super::{
    piece::Piece,
    planes::Cut,
    portals::Space,
    work::{Stop, Work},
};
use crate::{Map, Plane, Skybox};

/// A `func_viscluster` takes the leaves of which it covers more than this.
const LEAST_COVER: f64 = 0.1;

/// Numbers the open leaves, and gives the portals between those that differ.
pub fn number(map: &Map, space: &mut Space, skyboxes: &[Skybox], work: &Work) -> Result<Portals, Stop> {
    #[derive(PartialEq, Eq, Hash)]
    enum Group {
        Covered(usize),
        Sky,
        Alone(usize),
    }
    let skies = HashSet::<_>::from_iter(skyboxes.iter().map(|skybox| skybox.area));
    let covers =
        Vec::from_iter(map.of_class("func_viscluster").flat_map(|(_, entity)| &entity.solids).copied());
    let mut clusters = HashMap::new();
    for leaf in 0..space.leaves.len() {
        let Some(area) = space.leaves[leaf].area else { continue };
        let group = match cover(map, space, leaf, &covers, work)? {
            Some(entity) => Group::Covered(entity),
            None if skies.contains(&area) => Group::Sky,
            None => Group::Alone(leaf),
        };
        let next = clusters.len() as u32;
        space.leaves[leaf].cluster = Some(*clusters.entry(group).or_insert(next));
    }
    let portals = space.portals.iter().filter_map(|portal| {
        let [front, back] = portal.leaves.map(|leaf| space.leaves[leaf?].cluster);
        // Anticlockwise from the front is clockwise from the back.
        let clusters = [back?, front?];
        (front != back).then(|| Portal { clusters, points: portal.winding.clone() })
    });
    Ok(Portals { clusters: clusters.len(), portals: portals.collect() })
}

/// The first `func_viscluster` that covers enough of a leaf. `solids` are the brushes of all of them.
fn cover(
    map: &Map,
    space: &Space,
    index: usize,
    solids: &[usize],
    work: &Work,
) -> Result<Option<usize>, Stop> {
    let leaf = &space.leaves[index];
    work.spend(solids.len())?;
    let near = Vec::from_iter(
        solids.iter().map(|&it| &map.solids[it]).filter(|it| it.bounds.overlaps(&leaf.bounds)),
    );
    if near.is_empty() {
        return Ok(None);
    }
    let walls = leaf.portals.iter().map(|&portal| space.portals[portal].plane_out_of(index));
    let Some(shape) = within(Piece::of_space(leaf.bounds), walls) else { return Ok(None) };
    for solids in near.chunk_by(|first, second| first.entity == second.entity) {
        // Cutting by a side costs about as much as this many comparisons for each face.
        work.spend(solids.iter().map(|solid| 40 * solid.sides.len() * shape.faces.len()).sum())?;
        let parts =
            solids.iter().filter_map(|it| within(shape.clone(), it.sides.iter().map(|side| side.plane)));
        if parts.map(|part| part.volume()).sum::<f64>() > LEAST_COVER * shape.volume() {
            return Ok(solids[0].entity);
        }
    }
    Ok(None)
}

fn within(piece: Piece, mut planes: impl Iterator<Item = Plane>) -> Option<Piece> {
    planes.try_fold(piece, |piece, plane| {
        let [_, behind] = piece.split(&Cut::unnumbered(plane));
        behind
    })
}
