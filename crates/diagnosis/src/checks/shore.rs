//! What surrounds the water: a side that ends in the air, and nodraw that is seen through it.
//!
//! Both are right under terrain, which is how a shore is meant to be built. So each face is sampled, and only what
//! neither a displacement nor a detail brush hides is reported.

use std::collections::BTreeMap;

use glam::DVec3;
use tidewater_brush::{Bounds, Side, SideRef, WORLD_LIMIT, WaterSurface, polygon};
use tidewater_input::{Finding, Severity};

use crate::{
    Fault, OpenMap,
    cover::{Cover, Terrain},
    pool::Pool,
    words,
};

/// Between samples, unless the face is so large that there would be more than [`MOST_STEPS`] along it.
const STEP: f64 = 32.0;
const MOST_STEPS: f64 = 12.0;
/// Less bare waterline than this is lost in a corner, or behind a rock.
const LEAST_LENGTH: f64 = 24.0;
const LEAST_AREA: f64 = 512.0;
/// A detail brush this close in front of a face hides it.
const CLADDING: f64 = 48.0;
/// No terrain is sought further away.
const REACH: f64 = 4096.0;

const SHORE_FIX: &str =
    "extend the brush to the wall, or on under the terrain, with a solid world brush below both";

pub(crate) fn check(open: &OpenMap, pools: &[Pool], cover: &Cover) -> Vec<Fault> {
    // Nobody comes near enough to the skybox to see either.
    let pools = pools.iter().filter(|pool| !pool.leaves.is_empty() && !pool.is_in_skybox);
    pools
        .flat_map(|pool| [short_of_shore(open, pool, cover), nodraw_bed(open, pool, cover)])
        .flatten()
        .collect()
}

/// How much of one side is bare, and a point of that.
#[derive(Default)]
struct Bare(BTreeMap<SideRef, (f64, Vec<DVec3>)>);

impl Bare {
    fn add(&mut self, side: SideRef, amount: f64, point: DVec3) {
        let (sum, points) = self.0.entry(side).or_default();
        *sum += amount;
        points.push(point);
    }

    /// The barest side, a point in the midst of what is bare of it, and the amount over all sides.
    fn worst(&self) -> Option<(SideRef, DVec3, f64)> {
        let (side, (_, points)) = self.0.iter().max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
        let middle = polygon::centre(points);
        let point = points.iter().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))?;
        Some((*side, *point, self.0.values().map(|(sum, _)| sum).sum()))
    }
}

fn short_of_shore(open: &OpenMap, pool: &Pool, cover: &Cover) -> Option<Fault> {
    let (mut before_land, mut before_sky) = (Bare::default(), Bare::default());
    for flank in pool.flanks.iter().filter(|_| pool.is_level) {
        let Some(outwards) = open.map[flank.side].plane.normal.with_z(0.0).try_normalize() else { continue };
        for (point, length) in waterline(flank, pool.height) {
            let beside = point + outwards - DVec3::Z;
            let is_hidden = open.compiled.cluster_at(beside).is_none()
                || cover.meets_brush(beside, beside - outwards * CLADDING)
                || cover.meets_brush(beside, beside + DVec3::Z * CLADDING)
                || [DVec3::Z, -outwards].into_iter().any(|way| is_under_terrain(open, cover, beside, way));
            if !is_hidden {
                let bare = if faces_land(open, cover, beside, outwards) {
                    &mut before_land
                } else {
                    &mut before_sky
                };
                bare.add(flank.side, length, point);
            }
        }
    }
    // A sea that stops before the sky has no shore to reach, and its end is usually meant to be out of sight.
    let cases = [
        (before_land, Severity::Warning, "short of its shore", SHORE_FIX),
        (
            before_sky,
            Severity::Note,
            "with only sky beyond it",
            "if players can see that edge, extend the brush to the sky",
        ),
    ];
    cases.into_iter().find_map(|(bare, severity, how, fix)| {
        let (side, point, length) = bare.worst().filter(|(.., length)| *length >= LEAST_LENGTH)?;
        let message = format!(
            "the water of {} ends in the open air, {how}: about {} units of its edge are bare, as at {}",
            words::brush(&open.map, side.solid),
            length.round(),
            words::point(point.round()),
        );
        let finding = Finding::new(severity, "water-short-of-shore", message).with_fix(fix);
        Some(open.fault(&open.map.solids[side.solid].place, finding.with_position(point.into())))
    })
}

/// Whether a level line from the water's edge meets anything but the sky.
fn faces_land(open: &OpenMap, cover: &Cover, point: DVec3, outwards: DVec3) -> bool {
    let Some(hit) = open.compiled.trace(point, point + outwards * 4.0 * WORLD_LIMIT) else { return false };
    let mut sides = open.compiled.leaves[hit.leaf].solids.iter().flat_map(|&it| &open.map.solids[it].sides);
    let is_sky = |side: &Side| {
        side.plane.normal.dot(hit.normal) > 0.99 && open.content.material(&side.material).compile().sky
    };
    !sides.any(is_sky)
        || cover.meets_brush(point, hit.position)
        || cover.terrain(point, hit.position).is_some()
}

/// Points along the edge that a flank shares with the surface, each with the length that it stands for.
fn waterline(flank: &WaterSurface, height: f64) -> impl Iterator<Item = (DVec3, f64)> {
    let is_at_surface = move |point: DVec3| (point.z - height).abs() < 0.1;
    let edges = polygon::edges(&flank.winding).filter(move |(a, b)| is_at_surface(*a) && is_at_surface(*b));
    edges.flat_map(|(from, to)| {
        let length = from.distance(to);
        shares(length).map(move |(share, part)| (from.lerp(to, share), length * part))
    })
}

/// The middles of equal steps along a length, as shares of it, each with the share of one step.
fn shares(length: f64) -> impl Iterator<Item = (f64, f64)> + Clone {
    let steps = (length / STEP).ceil().clamp(1.0, MOST_STEPS);
    (0..steps as u8).map(move |step| ((f64::from(step) + 0.5) / steps, 1.0 / steps))
}

fn is_under_terrain(open: &OpenMap, cover: &Cover, point: DVec3, way: DVec3) -> bool {
    let far = point + way * REACH;
    let end = open.compiled.trace(point, far).map_or(far, |hit| hit.position);
    // It starts a little behind, since terrain often lies exactly on the brush that seals it.
    cover.terrain(point - way * 1.5, end) == Some(Terrain::Back)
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

/// A grid of points on a polygon, each with the area that it stands for.
fn samples(winding: &[DVec3], normal: DVec3) -> Vec<(DVec3, f64)> {
    let middle = polygon::centre(winding);
    let across = normal.cross(if normal.z.abs() > 0.7 { DVec3::Y } else { DVec3::Z }).normalize();
    let along = normal.cross(across);
    let flat = Vec::from_iter(
        winding.iter().map(|it| DVec3::new(across.dot(it - middle), along.dot(it - middle), 0.0)),
    );
    let (bounds, turn) = (Bounds::around(&flat), polygon::area_vector(&flat).z);
    let grid = shares(bounds.size().x).flat_map(|(x, _)| {
        shares(bounds.size().y).map(move |(y, _)| bounds.min + bounds.size() * DVec3::new(x, y, 0.0))
    });
    let is_inside =
        |point: &DVec3| polygon::edges(&flat).all(|(a, b)| (b - a).cross(point - a).z * turn >= 0.0);
    let points = Vec::from_iter(grid.filter(is_inside).map(|it| middle + across * it.x + along * it.y));
    points.iter().map(|&point| (point, turn.abs() / points.len() as f64)).collect()
}
