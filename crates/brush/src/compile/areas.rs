//! Areas, the areaportals between them, and the 3D skybox.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use glam::DVec3;
use tidewater_input::Finding;

use super::{brushes::is_area_portal, portals::Space};
use crate::{
    AreaPortal, Contents, Entity, Map, Portal, Skybox, polygon,
    remarks::{MOST_REMARKS, Remarks, fatal},
};

/// Gives every open leaf its area, and says how many there are.
pub fn flood(space: &mut Space) -> usize {
    let mut areas = 0;
    let mut doors = Vec::new();
    for first in 0..space.leaves.len() {
        if !space.leaves[first].contents.has(Contents::AREA_PORTAL) {
            areas += usize::from(spread(space, first, areas, false));
        } else {
            doors.push(first);
        }
    }
    for &door in &doors {
        let beside = space.neighbours(door).find_map(|(leaf, _)| space.leaves[leaf].area);
        if let Some(area) = beside {
            spread(space, door, area, true);
        }
    }
    // An entity may stand in an areaportal that has walls all round it.
    for door in doors {
        areas += usize::from(spread(space, door, areas, true));
    }
    areas
}

/// Through leaves that have no area and are all within areaportals, or all outside them. Whether there was any.
fn spread(space: &mut Space, first: usize, area: usize, is_door: bool) -> bool {
    let (mut waiting, mut is_any) = (vec![first], false);
    while let Some(index) = waiting.pop() {
        let leaf = &mut space.leaves[index];
        if leaf.area.is_none()
            && !leaf.contents.is_solid()
            && leaf.contents.has(Contents::AREA_PORTAL) == is_door
        {
            (leaf.area, is_any) = (Some(area), true);
            waiting.extend(space.neighbours(index).map(|(next, _)| next));
        }
    }
    is_any
}

/// What each areaportal touches. In a map that leaks they cannot be expected to part areas, and nothing is said.
pub fn area_portals(map: &Map, space: &Space, is_sealed: bool, remarks: &mut Remarks) -> Vec<AreaPortal> {
    let mut mouths = mouths(map, space);
    let mut faults = 0;
    let doors = map.entities.iter().enumerate().filter(|(_, it)| is_area_portal(it) && !it.solids.is_empty());
    let doors = doors.map(|(index, entity)| {
        let mouths = mouths.remove(&index).unwrap_or_default();
        let areas = BTreeSet::from_iter(mouths.iter().filter_map(|(leaf, _)| space.leaves[*leaf].area));
        let mut door =
            AreaPortal { entity: index, areas: areas.into_iter().collect(), way_round: Vec::new() };
        if is_sealed && door.areas.len() == 1 && faults < MOST_REMARKS {
            faults += 1;
            door.way_round = way_round(space, &mouths, facing(map, entity));
        }
        let middle = map.solids[entity.solids[0]].bounds.centre();
        if let Some(finding) = fault(entity, &door, is_sealed) {
            remarks.push(entity.place.remark(finding.with_position(middle.into())));
        }
        door
    });
    doors.collect()
}

/// For each areaportal, the leaves round it with the portals to them.
fn mouths<'a>(map: &Map, space: &'a Space) -> BTreeMap<usize, Vec<(usize, &'a Portal)>> {
    let is_door = |leaf: usize| space.leaves[leaf].contents.has(Contents::AREA_PORTAL);
    let mut mouths = BTreeMap::<_, Vec<_>>::new();
    for leaf in (0..space.leaves.len()).filter(|&leaf| is_door(leaf)) {
        for entity in space.leaves[leaf].solids.iter().filter_map(|&solid| map.solids[solid].entity) {
            mouths
                .entry(entity)
                .or_default()
                .extend(space.neighbours(leaf).filter(|(next, _)| !is_door(*next)));
        }
    }
    mouths
}

fn fault(entity: &Entity, door: &AreaPortal, is_sealed: bool) -> Option<Finding> {
    let subject = format!("{} {}", entity.class, entity.id);
    if entity.solids.len() > 1 {
        let fault = format!("{subject} has {} brushes", entity.solids.len());
        return Some(fatal("bad-areaportal", &fault, "tie each brush to an areaportal of its own"));
    }
    let (fault, fix) = match door.areas.len() {
        _ if !is_sealed => return None,
        0 => ("touches no open space".into(), "move it into the doorway, or delete it"),
        1 => (
            "does not part two areas".into(),
            "make it fill its doorway, and close every other way round with world brushes or areaportals",
        ),
        2 => return None,
        areas => (format!("touches {areas} areas, not two"), "give each doorway an areaportal of its own"),
    };
    Some(Finding::warning("bad-areaportal", format!("{subject} {fault}")).with_fix(fix))
}

/// The normal of its largest side.
fn facing(map: &Map, entity: &Entity) -> DVec3 {
    let sides = map.solids[entity.solids[0]].sides.iter();
    let largest = sides.max_by(|a, b| polygon::area(&a.winding).total_cmp(&polygon::area(&b.winding)));
    largest.map_or(DVec3::Z, |side| side.plane.normal)
}

/// Through the fewest portals from the areaportal's front to its back.
fn way_round(space: &Space, mouths: &[(usize, &Portal)], facing: DVec3) -> Vec<DVec3> {
    let on = |sign: f64| {
        mouths.iter().filter(move |(leaf, it)| it.plane_out_of(*leaf).normal.dot(facing) * sign > 0.9)
    };
    let goals = HashMap::<_, _>::from_iter(on(-1.0).copied());
    let mut came = HashMap::<_, _>::from_iter(on(1.0).map(|&(leaf, portal)| (leaf, (None, portal))));
    let mut waiting = VecDeque::from_iter(on(1.0).map(|(leaf, _)| *leaf));
    while let Some(leaf) = waiting.pop_front() {
        if let Some(&last) = goals.get(&leaf) {
            let back = std::iter::successors(Some(leaf), |leaf| came[leaf].0).map(|leaf| came[&leaf].1);
            return [last].into_iter().chain(back).map(|portal| polygon::centre(&portal.winding)).collect();
        }
        for (next, portal) in space.neighbours(leaf) {
            if !space.leaves[next].contents.has(Contents::AREA_PORTAL) && !came.contains_key(&next) {
                came.insert(next, (Some(leaf), portal));
                waiting.push_back(next);
            }
        }
    }
    Vec::new()
}

/// One for each `sky_camera` in the open.
pub fn skyboxes(map: &Map, space: &Space, remarks: &mut Remarks) -> Vec<Skybox> {
    let skyboxes = map.of_class("sky_camera").filter_map(|(camera, entity)| {
        let origin = entity.origin.unwrap_or_default();
        let Some(area) = space.open_leaf_at(origin).and_then(|leaf| space.leaves[leaf].area) else {
            let fault = format!("sky_camera {} is inside a brush or outside the map", entity.id);
            let finding = fatal("sky-camera-in-solid", &fault, "move it into the air of the skybox");
            remarks.push(entity.place.remark(finding.with_position(origin.into())));
            return None;
        };
        // The game keeps the scale as a whole number, and 0 leaves the skybox unscaled.
        Some(Skybox { camera, area, origin, scale: entity.number("scale").unwrap_or(16.0).trunc().max(1.0) })
    });
    skyboxes.collect()
}
