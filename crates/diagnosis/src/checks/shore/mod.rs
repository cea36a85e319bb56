//! What surrounds the water: a side or a bottom that ends in the air, and nodraw that is seen through it.
//!
//! Both are right under terrain, which is how a shore is meant to be built. So each face is sampled, and only what
//! neither a displacement nor a detail brush hides is reported.

mod gaps;
mod sampling;

use glam::DVec3;
use tidewater_brush::SideRef;
use tidewater_input::Finding;

use crate::{Fault, OpenMap, cover::Cover, pool::Pool, words};
use gaps::short_of_shore;
use sampling::{Bare, CLADDING, LEAST_AREA, is_under_terrain, samples};

pub(crate) fn check(open: &OpenMap, pools: &[Pool], cover: &Cover) -> Vec<Fault> {
    // Nobody comes near enough to the skybox to see either.
    let pools = pools.iter().filter(|pool| !pool.leaves.is_empty() && !pool.is_in_skybox);
    pools
        .flat_map(|pool| [short_of_shore(open, pool, cover), nodraw_bed(open, pool, cover)])
        .flatten()
        .collect()
}

fn nodraw_bed(open: &OpenMap, pool: &Pool, cover: &Cover) -> Option<Fault> {
    let mut bare = Bare::default();
    for &leaf in &pool.leaves {
        for portal in open.compiled.leaves[leaf].portals.iter().map(|&it| &open.compiled.portals[it]) {
            let is_wall = portal.beyond(leaf).is_some_and(|it| open.compiled.leaves[it].contents.is_solid());
            let is_nodraw = |side: &SideRef| is_wall && open.material(*side).compile().nodraw;
            let Some(side) = portal.side_beyond(leaf).filter(is_nodraw) else { continue };
            let inwards = -portal.plane_out_of(leaf).normal;
            for (point, area) in samples(&portal.winding, inwards) {
                let before = point + inwards;
                // Anything between a floor and the surface hides it.
                let reach = if inwards.z > 0.7 { (pool.height - point.z).max(CLADDING) } else { CLADDING };
                let is_hidden = cover.meets_brush(point + inwards * 0.1, point + inwards * reach)
                    || [DVec3::Z, inwards].into_iter().any(|way| is_under_terrain(open, cover, before, way));
                if !is_hidden {
                    bare.add(side, area, point);
                }
            }
        }
    }
    let (side, point, area) = bare.worst().filter(|(.., area)| *area >= LEAST_AREA)?;
    let message = format!(
        "nodraw on side {} of {} seals the water of {}, and no terrain hides it: about {} square units of nodraw \
         show through the water as a smear, as at {}",
        open.map[side].id,
        words::brush(&open.map, side.solid),
        pool.name(open),
        area.round(),
        words::point(point.round()),
    );
    let finding = Finding::warning("water-sealed-by-nodraw", message)
        .with_fix("give the water's bed and walls a drawn material wherever terrain does not cover them");
    Some(open.fault(&open.map[side].place, finding.with_position(point.into())))
}
