//! The flood from the entities: it finds a leak, or else what is outside.

use std::collections::VecDeque;

use glam::{DVec3, dvec3};

use super::portals::Space;
use crate::{Entity, Leak, Map, Portal, polygon};

/// Classes that VBSP has turned into something else before the flood.
const GONE: [&str; 7] = [
    "func_detail",
    "func_instance",
    "func_instance_parms",
    "func_viscluster",
    "env_cubemap",
    "info_no_dynamic_shadow",
    "info_overlay_transition",
];

/// How far beside a portal solid is looked for.
const PROBE: f64 = 0.25;

/// How the flood came to a leaf.
#[derive(Clone, Copy)]
enum Reached<'a> {
    Holding(usize),
    From(usize, &'a Portal),
}

/// Makes solid whatever no entity reaches, unless the map leaks.
pub fn seal(map: &Map, space: &mut Space) -> Option<Leak> {
    space.link();
    let reached = flood(map, space);
    if reached.iter().all(Option::is_none) {
        return Some(Leak { entity: None, path: Vec::new(), narrowest: None });
    }
    let exits = space.portals.iter().filter_map(|portal| match portal.leaves {
        [Some(leaf), None] => Some((reached[leaf]?.0, leaf, portal)),
        _ => None,
    });
    if let Some((_, leaf, exit)) = exits.min_by_key(|(steps, ..)| *steps) {
        return Some(way_in(map, space, &reached, leaf, exit));
    }
    let are_outside = Vec::from_iter(reached.iter().map(Option::is_none));
    for (leaf, _) in space.leaves.iter_mut().zip(are_outside).filter(|(_, is_outside)| *is_outside) {
        leaf.fill();
    }
    space.link();
    None
}

/// For each leaf, the fewest portals from an entity, and the last of them.
fn flood<'a>(map: &Map, space: &'a Space) -> Vec<Option<(usize, Reached<'a>)>> {
    let (mut reached, mut waiting) = (vec![None; space.leaves.len()], VecDeque::new());
    for (index, entity) in map.entities.iter().enumerate() {
        if let Some(leaf) = start(entity, space) {
            reached[leaf] = Some((0, Reached::Holding(index)));
            waiting.push_back((leaf, 0));
        }
    }
    while let Some((leaf, steps)) = waiting.pop_front() {
        for (next, portal) in space.neighbours(leaf) {
            if reached[next].is_none() {
                reached[next] = Some((steps + 1, Reached::From(leaf, portal)));
                waiting.push_back((next, steps + 1));
            }
        }
    }
    reached
}

/// The leaf that the flood starts from for an entity, if any.
fn start(entity: &Entity, space: &Space) -> Option<usize> {
    let is_gone =
        GONE.contains(&entity.class.as_str()) || entity.class == "info_overlay" && entity.name().is_none();
    // It is raised so that what stands on the floor is over it.
    let origin = entity.origin.filter(|&origin| origin != DVec3::ZERO && !is_gone)? + DVec3::Z;
    let nudges: &[f64] = if entity.class == "info_player_start" { &[-16.0, 0.0, 16.0] } else { &[0.0] };
    let mut tries = nudges.iter().flat_map(|&x| nudges.iter().map(move |&y| origin + dvec3(x, y, 0.0)));
    tries.find_map(|point| space.open_leaf_at(point))
}

fn way_in(
    map: &Map,
    space: &Space,
    reached: &[Option<(usize, Reached)>],
    mut leaf: usize,
    exit: &Portal,
) -> Leak {
    let mut portals = vec![exit];
    let entity = loop {
        match reached[leaf] {
            Some((_, Reached::From(previous, portal))) => {
                portals.push(portal);
                leaf = previous;
            }
            Some((_, Reached::Holding(entity))) => break Some(entity),
            None => break None,
        }
    };
    let middles = portals.iter().map(|portal| polygon::centre(&portal.winding));
    let rank = |portal: &Portal| (!is_framed(portal, space), polygon::area(&portal.winding) as u64);
    let smallest = portals[1..].iter().min_by_key(|portal| rank(portal));
    Leak {
        entity,
        path: middles.chain(entity.and_then(|entity| map.entities[entity].origin)).collect(),
        narrowest: smallest.map(|portal| polygon::centre(&portal.winding)),
    }
}

/// Whether most of a portal's rim is on solid, as that of a hole is. A sliver in the open may be smaller than the hole.
fn is_framed(portal: &Portal, space: &Space) -> bool {
    let (normal, mut rim, mut framed) = (portal.plane.normal, 0.0, 0.0);
    for (from, to) in polygon::edges(&portal.winding) {
        let beside = from.midpoint(to) + (to - from).cross(normal).normalize_or_zero() * PROBE;
        rim += from.distance(to);
        if [PROBE, -PROBE].iter().any(|step| space.open_leaf_at(beside + normal * *step).is_none()) {
            framed += from.distance(to);
        }
    }
    framed > 0.7 * rim
}
