//! Water in the 3D skybox: its kind, and its height.

use std::f64::consts::FRAC_PI_4;

use glam::DVec3;
use tidewater_brush::{Bounds, Skybox};
use tidewater_input::Finding;
use tidewater_material::WaterTier;

use crate::{
    Fault, OpenMap,
    cover::Cover,
    level::tier_name,
    pool::{Pool, skybox_area},
    words::{self, number},
};

/// The right height is seldom a whole unit, and the nearest whole one will do.
const TOLERANCE: f64 = 0.5 + 1e-6;
/// A pool that covers less of the map's plan, and does not touch the sky, is not what the skybox continues.
const LEAST_SHARE: f64 = 0.05;
const MOST_SAMPLES: usize = 16;

pub(crate) fn check(open: &OpenMap, pools: &[Pool], cover: &Cover) -> Vec<Fault> {
    let Some(skybox) = open.compiled.skybox else { return Vec::new() };
    if skybox_area(open).is_none() {
        return vec![shared_room(open, skybox)];
    }
    let (far, near): (Vec<_>, Vec<_>) = pools.iter().partition(|pool| pool.is_in_skybox);
    far.iter()
        .filter_map(|pool| not_cheap(open, pool))
        .chain(height(open, cover, skybox, &far, &near))
        .collect()
}

fn shared_room(open: &OpenMap, skybox: Skybox) -> Fault {
    let camera = &open.map.entities[skybox.camera];
    let message = format!(
        "{} is in the same sealed space as the players, so the map itself is drawn as its own 3D skybox",
        words::entity(&open.map, camera),
    );
    let finding = Finding::warning("skybox-not-apart", message)
        .with_fix("move it into a sealed room of its own, or delete it")
        .with_position(skybox.origin.into());
    open.fault(&camera.place, finding)
}

fn not_cheap(open: &OpenMap, pool: &Pool) -> Option<Fault> {
    let tier = Some(pool.material.water()?.tier()).filter(|&tier| tier > WaterTier::Cheap)?;
    let message = format!(
        "the water of {} in the 3D skybox has the {} material {}; the skybox is drawn in one pass, so it shows \
         pictures that were made for other water, or none",
        pool.name(open),
        tier_name(tier),
        words::material(&pool.material),
    );
    let finding = Finding::warning("skybox-water-not-cheap", message)
        .with_fix("use a material with $forcecheap 1, such as nature/water_canals_cheap001");
    Some(open.fault(pool.place(open), finding.with_position(pool.middle().into())))
}

/// If any water of the skybox lines up with any of the map's open-air water, the rest are taken for lakes of their own.
fn height(open: &OpenMap, cover: &Cover, skybox: Skybox, far: &[&Pool], near: &[&Pool]) -> Option<Fault> {
    let wanted = |pool: &Pool| skybox.origin.z + pool.height / skybox.scale;
    let lines_up = |near: &Pool| far.iter().any(|far| (far.height - wanted(near)).abs() <= TOLERANCE);
    if near.iter().any(|near| lines_up(near) && (touches_sky(open, near) || sees_sky(cover, near))) {
        return None;
    }
    let far = far.iter().filter(|pool| pool.is_level).max_by_key(|pool| pool.area() as u64)?;
    let ranked = near.iter().filter(|pool| pool.is_level).map(|pool| (touches_sky(open, pool), pool));
    let mut ranked = Vec::from_iter(ranked);
    ranked.sort_by_cached_key(|(touches_sky, pool)| (*touches_sky, pool.area() as u64));
    let (touches_sky, near) =
        ranked.into_iter().rfind(|(touches_sky, pool)| *touches_sky || sees_sky(cover, pool))?;
    let is_sea = touches_sky || near.area() >= LEAST_SHARE * plan_area(open, skybox);
    let message = format!(
        "the water of {} in the 3D skybox is at height {}, but should be at {} to meet the water of {}: the \
         sky_camera's {}, and that water's {} divided by the scale of {}",
        far.name(open),
        number(far.height),
        number(wanted(near)),
        near.name(open),
        number(skybox.origin.z),
        number(near.height),
        number(skybox.scale),
    );
    let fix = format!("move its top to height {}", number(wanted(near)));
    let finding = match is_sea {
        true => Finding::warning("skybox-water-height", message).with_fix(fix),
        false => Finding::note("skybox-water-height", message)
            .with_fix(format!("if the two are meant to be one water, {fix}")),
    };
    Some(open.fault(far.place(open), finding.with_position(far.middle().into())))
}

/// Whether any of a fan of lines from its surface reaches the sky. Water indoors is never seen beside the skybox's.
fn sees_sky(cover: &Cover, pool: &Pool) -> bool {
    let round = |rise| (0..8_u8).map(move |step| DVec3::X.rotate_z(f64::from(step) * FRAC_PI_4).with_z(rise));
    let mut ways = [DVec3::Z].into_iter().chain([1.0, 0.3, 0.05].into_iter().flat_map(round));
    let points = pool.samples(MOST_SAMPLES);
    ways.any(|way| points.iter().any(|&point| cover.shows_sky(point + DVec3::Z, way)))
}

fn touches_sky(open: &OpenMap, pool: &Pool) -> bool {
    let compiled = &open.compiled;
    let above = pool.tops.iter().filter_map(|top| top.leaves).map(|[air, _]| air);
    pool.leaves.iter().copied().chain(above).any(|leaf| {
        let portals = compiled.leaves[leaf].portals.iter().map(|&portal| &compiled.portals[portal]);
        let reaches_down = |point: &DVec3| point.z <= pool.height + 1.0;
        let mut walls =
            portals.filter(|it| it.winding.iter().any(reaches_down)).filter_map(|it| it.side_beyond(leaf));
        walls.any(|side| open.material(side).compile().sky)
    })
}

/// Of the box round all that is open, but for the skybox.
fn plan_area(open: &OpenMap, skybox: Skybox) -> f64 {
    let leaves = open.compiled.leaves.iter().filter(|leaf| leaf.area.is_some_and(|area| area != skybox.area));
    let size = leaves.map(|leaf| leaf.bounds).fold(Bounds::EMPTY, Bounds::union).size();
    size.x * size.y
}
