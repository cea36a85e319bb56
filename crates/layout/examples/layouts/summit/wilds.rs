//! What is on the hill: woods up to the tree line, boulders under the crags, and sheep.

use glam::{DVec2, dvec2};

use super::relief::{GORGE_BRIDGE, ISLAND, STEEL_BRIDGE, from_floor, from_water, wave};
use crate::{
    landform::step,
    plan::{Plan, along},
};

/// Metres between the trees of a wood.
const TREE_SPACING: f64 = 8.0;
/// The height that the last trees reach.
const TREE_LINE: f64 = 290.0;

/// East, north and radius of the woods that the views depend on.
#[rustfmt::skip]
const WOODS: [[f64; 3]; 9] = [
    [ISLAND.x, ISLAND.y, 60.0], [-330.0, -400.0, 170.0], [230.0, -400.0, 110.0], [-560.0, 260.0, 170.0], [400.0, 330.0, 120.0],
    [120.0, 800.0, 170.0], [-190.0, -470.0, 70.0], [430.0, -620.0, 130.0], [380.0, 90.0, 60.0],
];

/// The same for the open ground that they depend on.
const GLADES: [[f64; 3]; 6] = [
    [STEEL_BRIDGE.x, STEEL_BRIDGE.y - 50.0, 75.0],
    [50.0, -860.0, 205.0],
    [-350.0, 30.0, 170.0],
    [GORGE_BRIDGE.x - 55.0, GORGE_BRIDGE.y - 30.0, 85.0],
    [260.0, 600.0, 130.0],
    [280.0, -130.0, 100.0],
];

pub fn grow(plan: &mut Plan) {
    let size = plan.ground.size();
    let across = (size / TREE_SPACING) as u32;
    for index in 0..across * across {
        let jitter = dvec2(plan.between(0.0, 1.0), plan.between(0.0, 1.0));
        let cell = dvec2(f64::from(index % across), f64::from(index / across));
        seed(plan, (cell + jitter) * TREE_SPACING - size / 2.0);
    }
    chasm(plan);
    flocks(plan);
}

/// Above zero in a wood.
fn woodedness(at: DVec2, height: f64) -> f64 {
    let nearness = |&[east, north, radius]: &[f64; 3]| 1.0 - at.distance(dvec2(east, north)) / radius;
    let wild = wave(at, 390.0, 2, 71) + 0.06
        - 0.55 * step(30.0, TREE_LINE as f32, height)
        - 0.16 * step(900.0, 1_400.0, at.length());
    let glade = GLADES.iter().map(nearness).fold(0.0, f64::max);
    WOODS.iter().map(|wood| 0.5 * nearness(wood)).fold(wild, f64::max) + 0.2 * wave(at, 70.0, 2, 72)
        - step(0.0, 0.4, glade)
}

/// Whatever seeds itself, or has fallen, at a point.
fn seed(plan: &mut Plan, at: DVec2) {
    let (height, chance) = (plan.ground.height(at), plan.between(0.0, 1.0));
    if !(-0.6..TREE_LINE + 120.0).contains(&height) {
        return;
    }
    let near = plan.ground.near(at, 1.0);
    let (normal, to_bridge) = (near.normal(at), near.spot(at).to_bridge);
    if to_bridge < 11.0 {
        return;
    }
    let (wooded, patchiness) = (woodedness(at, height), wave(at, 60.0, 2, 73));
    // Small things are spent where they can be seen from the line.
    let seen = step(330.0, 120.0, from_floor(at)) * step(-1_300.0, -1_050.0, at.y);
    let scrub = ["bush", "gorse", "gorse"][(chance * 1e4) as usize % 3];
    if height < 1.2 {
        if chance < 0.15 + patchiness && at.y > -1_100.0 {
            plan.scatter(if wave(at, 130.0, 1, 74) > 0.2 { "reeds" } else { "rock" }, at, [0.5, 1.3]);
        }
    } else if normal.z < 0.66 {
        // Outcrops break the outline of faces that the heights alone leave smooth.
        if chance < seen * (0.3 + 1.5 * patchiness) && plan.is_free(at, 14.0) {
            plan.scatter("crag", at, [0.8, 1.7]);
        }
    } else if wooded > 0.0 && height < TREE_LINE && chance < 0.3 + 4.0 * wooded.min(0.13) {
        let stand = wave(at, 230.0, 2, 75) + plan.between(-0.2, 0.2) - wooded;
        let kind = match stand {
            _ if at.distance(ISLAND) < 70.0 => "pine",
            ..-0.2 => "spruce",
            ..0.0 => "pine",
            _ => "birch",
        };
        let stunted = 1.0 - 0.4 * step(100.0, TREE_LINE as f32, height);
        plan.plant(kind, at, [0.65 * stunted, 1.15 * stunted], 8.0);
    } else if wooded > -0.2 && height < TREE_LINE && chance < 0.1 + 0.5 * wooded {
        plan.plant("birch", at, [0.45, 0.85], 8.0);
    } else if chance > 1.0 - seen * (0.025 + 0.7 * (patchiness - 0.15).max(0.0)) {
        plan.plant(scrub, at, [0.7, 1.6], 3.0);
    } else if chance > 1.0 - seen * (0.035 + 0.7 * (-patchiness - 0.12).max(0.0))
        && normal.z > 0.75
        && height > 6.0
    {
        let scale = 0.5 + 2.0 * plan.between(0.0, 1.0).powi(3);
        plan.plant("rock", at, [scale; 2], 4.9);
    }
}

/// The heights are too coarse to give the walls under the steel bridge any shape, so crags are stood against them.
fn chasm(plan: &mut Plan) {
    for north in (-60..75).step_by(5).filter(|north: &i32| north.abs() > 8) {
        for side in [-1.0, 1.0] {
            let mut outwards =
                (0..50).map(|out| STEEL_BRIDGE + dvec2(0.5 * side * f64::from(out), north.into()));
            let ledge = plan.between(2.0, 8.0);
            let Some(at) = outwards.find(|at| plan.ground.height(*at) > ledge) else { continue };
            plan.scatter("crag", at + DVec2::X * side, [0.6, 1.0]);
            let brink = at + DVec2::X * side * plan.between(5.0, 12.0);
            let kind = if plan.between(0.0, 1.0) < 0.3 && north > 0 { "pine" } else { "bush" };
            plan.plant(kind, brink, [0.7, 1.1], 4.9);
        }
    }
}

/// Sheep straggle along lines over the open ground.
fn flocks(plan: &mut Plan) {
    for ends in [
        [[60.0, -800.0], [170.0, -860.0]],
        [[-120.0, -800.0], [-40.0, -690.0]],
        [[-275.0, -90.0], [-265.0, 120.0]],
        [[-400.0, -130.0], [-440.0, -40.0]],
        [[180.0, 560.0], [290.0, 570.0]],
        [[290.0, -190.0], [280.0, -40.0]],
    ] {
        for (middle, _) in along(&ends.map(DVec2::from), 6.0) {
            let at = middle + dvec2(plan.between(-22.0, 22.0), plan.between(-22.0, 22.0));
            if from_water(at) > 8.0 && plan.ground.near(at, 1.0).spot(at).to_bridge > 6.0 {
                plan.plant("sheep", at, [0.9, 1.1], 4.0);
            }
        }
    }
}
