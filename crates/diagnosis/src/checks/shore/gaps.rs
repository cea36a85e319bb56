//! Water that stops short: of its shore, of its bed, or of the end of a tunnel.

use std::collections::BTreeMap;

use glam::DVec3;
use tidewater_brush::{Bounds, WaterSurface, WaterVolume, polygon};
use tidewater_input::{Finding, Severity};

use super::sampling::{Bare, CLADDING, LEAST_AREA, is_under_terrain, samples, shares};
use crate::{Fault, OpenMap, cover::Cover, level::Level, pool::Pool, words};

/// Less bare waterline than this is lost in a corner, or behind a rock.
const LEAST_LENGTH: f64 = 24.0;

/// Where water meets air that it should not. Of a pool's gaps, only the first kind is reported.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    /// At its surface, before land.
    Shore,
    /// At its surface, over lower water.
    Step,
    /// Beneath it.
    Bed,
    /// Beside it, under a roof that is below its surface.
    Tunnel,
}

/// Why a gap may well be out of sight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Excuse {
    Prop,
    /// A sea that stops before the sky has no shore to reach.
    Sky,
}

/// Those with no excuse come first.
type Gaps = BTreeMap<(Option<Excuse>, Gap), Bare>;

pub(super) fn short_of_shore(open: &OpenMap, pool: &Pool, cover: &Cover) -> Option<Fault> {
    let mut gaps = Gaps::new();
    for flank in pool.flanks.iter().filter(|_| pool.is_level) {
        let normal = open.map[flank.side].plane.normal;
        let found = gaps_at_surface(open, pool, cover, flank).chain(gaps_below(open, pool, cover, flank));
        for (gap, point, amount) in found {
            let way = if gap == Gap::Bed { DVec3::NEG_Z } else { normal.with_z(0.0).normalize_or_zero() };
            let excuse = if gap != Gap::Step && cover.shows_sky(point + (way - DVec3::Z) * 0.5, way) {
                Some(Excuse::Sky)
            } else {
                cover.has_prop_at(point).then_some(Excuse::Prop)
            };
            gaps.entry((excuse, gap)).or_default().add(flank.side, amount, point);
        }
    }
    gaps.into_iter().find_map(|((excuse, gap), bare)| {
        let least = if gap <= Gap::Step { LEAST_LENGTH } else { LEAST_AREA };
        let (side, point, amount) = bare.worst().filter(|(.., amount)| *amount >= least)?;
        let subject = format!("the water of {}", words::brush(&open.map, side.solid));
        let finding = describe(&subject, gap, excuse, amount.round(), point.round());
        Some(open.fault(&open.map.solids[side.solid].place, finding.with_position(point.into())))
    })
}

fn describe(subject: &str, gap: Gap, excuse: Option<Excuse>, amount: f64, point: DVec3) -> Finding {
    let (how, what, fix) = match gap {
        Gap::Shore if excuse == Some(Excuse::Sky) => {
            ("ends in the open air", "units of its edge", "extend the brush to the sky")
        }
        Gap::Shore => (
            "ends in the open air, short of its shore",
            "units of its edge",
            "extend the brush to the wall, or on under the terrain, with a solid world brush below both",
        ),
        Gap::Step => (
            "stands higher than the water beside it",
            "units of its edge",
            "give both one height, or put a wall between them",
        ),
        Gap::Bed => (
            "stops above its bed, with air beneath it",
            "square units of its bottom",
            "extend the brush down to the floor, or on under the terrain",
        ),
        Gap::Tunnel => (
            "stands as a wall against a dry space below its surface",
            "square units of its side",
            "fill that space with water too, or close it with a wall, glass or a grate",
        ),
    };
    let (severity, but, condition) = match excuse {
        None => (Severity::Warning, "", ""),
        Some(Excuse::Prop) => (Severity::Note, "; a prop there may hide that", "if it does not, "),
        Some(Excuse::Sky) => (Severity::Note, "; only sky lies beyond", "if players can see that, "),
    };
    let message =
        format!("{subject} {how}: about {amount} {what} are bare, as at {}{but}", words::point(point));
    Finding::new(severity, "water-short-of-shore", message).with_fix(format!("{condition}{fix}"))
}

/// The bare points of a flank's waterline, each with the length that it stands for.
fn gaps_at_surface(
    open: &OpenMap,
    pool: &Pool,
    cover: &Cover,
    flank: &WaterSurface,
) -> impl Iterator<Item = (Gap, DVec3, f64)> {
    let outwards = open.map[flank.side].plane.normal.with_z(0.0).try_normalize();
    waterline(flank, pool.height).filter_map(move |(point, length)| {
        let outwards = outwards?;
        let beside = point + outwards - DVec3::Z;
        let is_hidden = open.compiled.cluster_at(beside).is_none()
            || cover.meets_brush(beside, beside - outwards * CLADDING)
            || cover.meets_brush(beside, beside + DVec3::Z * CLADDING)
            || [DVec3::Z, -outwards].into_iter().any(|way| is_under_terrain(open, cover, beside, way));
        if is_hidden {
            return None;
        }
        let Some(lower) = water_below(open, flank, beside) else { return Some((Gap::Shore, point, length)) };
        // Two heights that must not be seen together have a finding of their own, whose fix mends this too.
        let levels = pool.level().zip(Level::new(lower.height, &open.content.material(&lower.material)));
        levels.is_none_or(|(own, other)| !own.clashes_with(&other)).then_some((Gap::Step, point, length))
    })
}

/// Other water that laps at the foot of a flank, or of its brush.
fn water_below<'a>(open: &'a OpenMap, flank: &WaterSurface, beside: DVec3) -> Option<&'a WaterVolume> {
    let feet =
        [Bounds::around(&flank.winding).min.z - 0.5, open.map.solids[flank.side.solid].bounds.min.z + 0.5];
    feet.into_iter().find_map(|z| {
        let volume = open.compiled.leaves[open.compiled.leaf_at(beside.with_z(z))].water?;
        let is_open = open.compiled.trace(beside, beside.with_z(z)).is_none();
        (is_open && volume != flank.volume).then(|| &open.compiled.water_volumes[volume])
    })
}

/// The bare points of a flank that its waterline tells nothing of, each with the area that it stands for.
fn gaps_below(
    open: &OpenMap,
    pool: &Pool,
    cover: &Cover,
    flank: &WaterSurface,
) -> impl Iterator<Item = (Gap, DVec3, f64)> {
    let outwards = open.map[flank.side].plane.normal;
    let gap = if outwards.z < -0.7 { Gap::Bed } else { Gap::Tunnel };
    samples(&flank.winding, outwards).into_iter().filter_map(move |(point, area)| {
        let beside = point + outwards * 0.5;
        let surface = beside.with_z(pool.height + 1.0);
        let roof = open.compiled.trace(beside, surface).map(|hit| hit.position);
        // Glass may be set some way into a tunnel, but a floor that is lower than the water leaves a gap.
        let reach = if gap == Gap::Bed { 1.0 } else { CLADDING };
        let is_bare = (gap == Gap::Bed || roof.is_some())
            && open.compiled.cluster_at(beside).is_some()
            && !cover.meets_brush(beside + outwards * reach, beside - outwards * CLADDING)
            && !cover.meets_brush(beside, roof.unwrap_or(surface))
            && ![DVec3::Z, -outwards].into_iter().any(|way| is_under_terrain(open, cover, beside, way));
        is_bare.then_some((gap, point, area))
    })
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
