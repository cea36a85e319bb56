//! Whether each area of water mirrors a cubemap of its own surroundings.
//!
//! VBSP binds a side to a cubemap by distance alone, through any wall. So it is not enough that one is near: the one
//! that is bound must have a view of the water.

use std::collections::BTreeMap;

use glam::DVec3;
use tidewater_brush::{Cubemaps, SideRef, polygon};
use tidewater_input::{Finding, Severity};
use tidewater_material::WaterTier;

use crate::{Fault, OpenMap, pool::Pool, words};

const MOST_SAMPLES: usize = 48;
/// How many of the nearest are tried as the one that the mapper meant.
const MOST_OTHERS: usize = 16;
/// A cubemap on the bank may see the air over sunken water, and not its surface.
const HEADROOM: f64 = 64.0;

pub(crate) fn check(open: &OpenMap, pools: &[Pool]) -> Vec<Fault> {
    let cubemaps = Cubemaps::of(&open.map);
    pools.iter().filter_map(|pool| judge(open, pool, &cubemaps)).collect()
}

fn judge(open: &OpenMap, pool: &Pool, cubemaps: &Cubemaps) -> Option<Fault> {
    let water = pool.material.water().filter(|water| water.uses_map_cubemaps())?;
    // Far off, water mirrors little but the sky, which most cubemaps have.
    if pool.is_in_skybox && !cubemaps.all.is_empty() {
        return None;
    }
    let subject = format!("the water of {}, {},", pool.name(open), words::material(&pool.material));
    let place_one =
        "place an env_cubemap about 64 units above it, compile, and run buildcubemaps in the game";
    let (cause, fix) = if cubemaps.all.is_empty() {
        ("has no env_cubemap to mirror, since the map has none".to_owned(), place_one.to_owned())
    } else {
        let samples = pool.samples(MOST_SAMPLES);
        let (side, stray) = stray(open, pool, cubemaps, &samples)?;
        let (entity, origin) = cubemaps.all[stray];
        let name = words::entity(&open.map, entity);
        let cause =
            format!("mirrors {name} at {}, which is the nearest but has no view of it", words::point(origin));
        let mut others = cubemaps.all.clone();
        others.sort_by_cached_key(|(_, origin)| origin.distance(pool.middle()) as u64);
        let better = others.iter().take(MOST_OTHERS).find(|(_, origin)| has_view(open, *origin, &samples));
        let fix = better.map_or(place_one.to_owned(), |(better, _)| {
            format!(
                "pick side {} in the Brush faces of {}",
                open.map[side].id,
                words::entity(&open.map, better)
            )
        });
        (cause, fix)
    };
    let (severity, effect) = match water.tier() {
        WaterTier::Expensive => {
            (Severity::Note, "; that shows only for players who turn true reflections off")
        }
        _ if water.is_slime => (Severity::Note, "; slime shows little of it"),
        _ => (Severity::Warning, "; it has no other reflection"),
    };
    let finding = Finding::new(severity, "water-no-cubemap", format!("{subject} {cause}{effect}"));
    Some(open.fault(pool.place(open), finding.with_fix(fix).with_position(pool.middle().into())))
}

/// A side and the cubemap that it is bound to, if most of the surface is bound to ones that cannot see the pool.
fn stray(open: &OpenMap, pool: &Pool, cubemaps: &Cubemaps, samples: &[DVec3]) -> Option<(SideRef, usize)> {
    let (mut bound, mut views) = (BTreeMap::new(), BTreeMap::new());
    let (mut first, mut area) = (None, 0.0);
    for top in &pool.tops {
        let side = &open.map[top.side];
        // One that the mapper picked is taken on trust.
        let nearest = || if cubemaps.is_picked_for(side) { None } else { cubemaps.bound_to(side) };
        let Some(cubemap) = *bound.entry(top.side).or_insert_with(nearest) else {
            continue;
        };
        if !*views.entry(cubemap).or_insert_with(|| has_view(open, cubemaps.all[cubemap].1, samples)) {
            first = first.or(Some((top.side, cubemap)));
            area += polygon::area(&top.winding);
        }
    }
    first.filter(|_| area > pool.area() / 2.0)
}

fn has_view(open: &OpenMap, cubemap: DVec3, samples: &[DVec3]) -> bool {
    let is_clear = |from, to| open.compiled.trace(from, to).is_none();
    samples.iter().any(|&point| {
        let (low, high) = (point + DVec3::Z, point + DVec3::Z * HEADROOM);
        is_clear(low, cubemap) || (is_clear(low, high) && is_clear(high, cubemap))
    })
}
