//! How each water brush is made: whose it is, whether its top is level, and which of its sides are drawn.

use std::{collections::BTreeMap, sync::Arc};

use glam::DVec3;
use tidewater_brush::{Plane, Role, SideRef, polygon};
use tidewater_game::Vmt;
use tidewater_input::{Finding, Severity, counted};
use tidewater_material::WaterTier;

use crate::{
    Fault, OpenMap,
    pool::{Pool, top_of},
    words,
};

/// The classes that are made for water, and move it.
const MOVERS: [&str; 3] = ["func_water_analog", "func_water", "func_movelinear"];
/// Corners whose heights differ by less have only drifted, as they do when a brush is turned.
const LEAST_TILT: f64 = 0.5;

pub(crate) fn check(open: &OpenMap, pools: &[Pool]) -> Vec<Fault> {
    let is_water = |solid: &usize| open.compiled.brushes[*solid].contents.is_liquid();
    let waters = Vec::from_iter((0..open.map.solids.len()).filter(is_water));
    let mut faults = all_misplaced(open, &waters);
    faults.extend(sloping_tops(open));
    faults.extend(pools.iter().filter_map(|pool| bare_top(open, pool)));
    faults.extend(drawn_sides(open, &waters));
    faults.extend(lod_control(open, &waters));
    faults.extend(rival_lod_control(open));
    faults
}

/// The top's material if that is water, or else the first that is.
fn water_of(open: &OpenMap, solid: usize) -> Option<Arc<Vmt>> {
    let sides = (0..open.map.solids[solid].sides.len()).map(|side| SideRef { solid, side });
    let mut materials = top_of(open, solid).into_iter().chain(sides).map(|side| open.material(side));
    materials.find(|material| material.compile().is_liquid())
}

fn about(open: &OpenMap, solid: usize, finding: Finding) -> Fault {
    let brush = &open.map.solids[solid];
    let position =
        top_of(open, solid).map_or(brush.bounds.centre(), |top| polygon::centre(&open.map[top].winding));
    open.fault(&brush.place, finding.with_position(position.into()))
}

/// One finding for all the like brushes of an entity, since they are mended together.
fn all_misplaced(open: &OpenMap, waters: &[usize]) -> Vec<Fault> {
    let mut alike = BTreeMap::new();
    for (solid, finding) in waters.iter().filter_map(|&solid| Some((solid, misplaced(open, solid)?))) {
        let key = (open.map.solids[solid].entity.ok_or(solid), finding.code, finding.severity as u8);
        alike.entry(key).or_insert((finding, Vec::new())).1.push(solid);
    }
    let fault = |(mut finding, solids): (Finding, Vec<usize>)| {
        finding.message += &likewise(open, solids[1..].iter().copied());
        about(open, solids[0], finding)
    };
    alike.into_values().map(fault).collect()
}

/// The end of a message that is true of these other brushes too, if there are any.
fn likewise(open: &OpenMap, others: impl Iterator<Item = usize>) -> String {
    let ids = words::list(others.map(|solid| open.map.solids[solid].id.to_string()));
    if ids.is_empty() { ids } else { format!("; the same goes for brush {ids}") }
}

/// Water that is not a plain world brush.
fn misplaced(open: &OpenMap, solid: usize) -> Option<Finding> {
    let vmt = water_of(open, solid)?;
    let (water, owner) = (vmt.water()?, open.map.owner(&open.map.solids[solid]));
    let subject = format!("the water of {}, {},", words::brush(&open.map, solid), words::material(&vmt));
    let entity = words::entity(&open.map, owner);
    let to_world = "move the brush to the world (Tools > Move to World)";
    let needs_leaves = water.tier() > WaterTier::Cheap;
    Some(match open.compiled.brushes[solid].role {
        Role::Detail if owner.class == "func_detail" => {
            let message = format!("{subject} is tied to {entity}, so VBSP makes no water volume of it");
            Finding::error("water-tied-to-entity", message).with_fix(to_world)
        }
        Role::Displacement => {
            let severity = if needs_leaves { Severity::Warning } else { Severity::Note };
            let message =
                format!("{subject} is on a brush with a displacement, so it has no volume or height");
            Finding::new(severity, "water-on-displacement", message)
                .with_fix("make the water a plain brush of its own")
        }
        Role::Entity if MOVERS.contains(&owner.class.as_str()) => {
            water.is_water_shader.then_some(())?;
            let is_sure = needs_leaves && !words::is_guessed(&vmt);
            let message = format!(
                "{subject} moves with {entity}, but has the Water shader, which reflects and refracts only at a \
                 height that is fixed in the world's leaves"
            );
            Finding::new(
                if is_sure { Severity::Warning } else { Severity::Note },
                "moving-water-material",
                message,
            )
            .with_fix("use a material that mirrors only a cubemap, such as nature/water_movingplane")
        }
        Role::Entity if water.is_water_shader => {
            let message = format!(
                "{subject} is tied to {entity}, so it cuts no leaves, and the game never picks it as the water to draw"
            );
            Finding::warning("water-tied-to-entity", message).with_fix(format!(
                "{to_world}; water that moves needs func_water_analog and nature/water_movingplane"
            ))
        }
        Role::Entity => {
            let message =
                format!("{subject} is tied to {entity}: it is drawn, but has no fog under its surface");
            Finding::note("water-tied-to-entity", message)
                .with_fix(format!("if players are to go under it, {to_world}"))
        }
        _ => return None,
    })
}

/// VBSP takes any face that meets the air and looks upwards at all for a surface, a chamfer beside a level top too.
fn sloping_tops(open: &OpenMap) -> Vec<Fault> {
    let mut sides = Vec::from_iter(open.compiled.water_surfaces.iter().map(|surface| surface.side));
    let slopes = |side: SideRef| {
        let (normal, [low, high]) = (open.map[side].plane.normal, open.map[side].written_heights);
        normal.z > 0.0 && (normal != DVec3::Z || high - low >= LEAST_TILT)
    };
    sides.retain(|&side| slopes(side) && open.material(side).compile().is_liquid());
    sides.sort();
    sides.dedup();
    let fault = |side: SideRef| {
        let top = &open.map[side];
        // So slight a slope that VBSP levels it, at a height that the mapper did not choose.
        let is_snapped = top.plane.normal == DVec3::Z;
        let [low, high] = match is_snapped {
            true => top.written_heights.map(|height| height + top.plane.distance),
            false => polygon::heights_over(&top.winding, &Plane { normal: DVec3::Z, distance: 0.0 }),
        };
        let message = format!(
            "the top of the water of {} slopes from height {} to {}; a water volume has one height, and VBSP \
             stores {}",
            words::brush(&open.map, side.solid),
            words::number(low),
            words::number(high),
            words::number(top.plane.distance),
        );
        let fix = "make the top level; for a stream that runs downhill, use a surface that is not water";
        // An entity's water is often only a volume to swim in, under a stream that is a model.
        let (is_world, vmt) = (open.compiled.brushes[side.solid].role != Role::Entity, open.material(side));
        let is_sure = is_world || (vmt.is_water_shader() && !words::is_guessed(&vmt));
        let severity = match (is_sure, is_snapped) {
            (true, false) => Severity::Error,
            (true, true) => Severity::Warning,
            (false, _) => Severity::Note,
        };
        about(open, side.solid, Finding::new(severity, "water-top-not-level", message).with_fix(fix))
    };
    sides.into_iter().map(fault).collect()
}

/// The water material went on another side.
fn bare_top(open: &OpenMap, pool: &Pool) -> Option<Fault> {
    (!pool.material.compile().is_liquid() && !pool.leaves.is_empty()).then(|| {
        let message = format!(
            "{} is water by another of its sides, but its top has {}, so no water's surface is drawn",
            pool.name(open),
            words::material(&pool.material),
        );
        let fix = "put the water material on the top face, and tools/toolsnodraw on the others";
        about(open, pool.side.solid, Finding::warning("water-top-not-water", message).with_fix(fix))
    })
}

/// One finding for each water material, since a mapper who paints one brush all over paints them all.
fn drawn_sides(open: &OpenMap, waters: &[usize]) -> Vec<Fault> {
    let mut by_material = BTreeMap::<_, Vec<_>>::new();
    for &solid in waters.iter().filter(|&&solid| open.compiled.brushes[solid].role != Role::Displacement) {
        let sides = (0..open.map.solids[solid].sides.len()).map(|side| SideRef { solid, side });
        let top = top_of(open, solid);
        let drawn = sides.filter(|&side| Some(side) != top && open.material(side).compile().drawn).count();
        if let Some(vmt) = water_of(open, solid).filter(|_| drawn > 0) {
            // An entity's plain material is drawn like any other brush's, and may be meant for every side.
            let is_plain = open.compiled.brushes[solid].role == Role::Entity && !vmt.is_water_shader();
            by_material.entry((vmt.name.clone(), is_plain)).or_default().push((solid, drawn));
        }
    }
    let fault = |((_, is_plain), brushes): ((String, bool), Vec<(usize, usize)>)| {
        let (first, drawn) = brushes[0];
        let also = likewise(open, brushes[1..].iter().map(|(solid, _)| *solid));
        let message = format!(
            "the water of {} has a drawn material on {} besides its top, which VBSP compiles into needless \
             faces{also}",
            words::brush(&open.map, first),
            counted(drawn, "side"),
        );
        let severity = if is_plain { Severity::Note } else { Severity::Warning };
        let fix =
            "put tools/toolsnodraw on every side but the top; VBSP makes the underside from $bottommaterial";
        about(open, first, Finding::new(severity, "water-sides-drawn", message).with_fix(fix))
    };
    by_material.into_iter().map(fault).collect()
}

fn lod_control(open: &OpenMap, waters: &[usize]) -> Option<Fault> {
    let (lod, &first) = (open.compiled.water_lod?, waters.first()?);
    let Some(control) = lod.entity.map(|entity| &open.map.entities[entity]) else {
        let message = format!(
            "the map has water ({}) and no water_lod_control, so VBSP adds one that fades it to cheap from {} to {} \
             units",
            words::brush(&open.map, first),
            lod.start,
            lod.end,
        );
        let fix = "place one to choose the distances; they do not apply to water with a true reflection";
        return Some(about(open, first, Finding::note("water-no-lod-control", message).with_fix(fix)));
    };
    (lod.start > lod.end).then(|| {
        let message = format!(
            "{} ends its fade to cheap water at {} units, before it starts at {}",
            words::entity(&open.map, control),
            words::number(lod.end),
            words::number(lod.start),
        );
        let finding = Finding::warning("water-lod-reversed", message).with_fix("exchange the two distances");
        open.fault(&control.place, finding.with_position(control.origin.unwrap_or_default().into()))
    })
}

fn rival_lod_control(open: &OpenMap) -> Option<Fault> {
    let lod = open.compiled.water_lod?;
    let last = &open.map.entities[lod.entity?];
    let distances = [("cheapwaterstartdistance", lod.start), ("cheapwaterenddistance", lod.end)];
    let (_, rival) = open.map.of_class("water_lod_control").find(|(_, control)| {
        distances.iter().any(|&(key, used)| control.number(key).is_some_and(|own| own != used))
    })?;
    let message = format!(
        "{} and {} give different distances, and a map has only one pair; the last is taken, from {} to {} units",
        words::entity(&open.map, rival),
        words::entity(&open.map, last),
        words::number(lod.start),
        words::number(lod.end),
    );
    let finding = Finding::note("water-lod-conflict", message).with_fix("delete all but one");
    Some(open.fault(&rival.place, finding.with_position(rival.origin.unwrap_or_default().into())))
}
