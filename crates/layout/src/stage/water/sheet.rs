//! The sheet of a body of water.

use glam::DVec2;
use tidewater_scene::Sheet;

use crate::{
    Area, Water,
    water::{Current, Extents},
};

/// Where it matters, an outline is cut into lengths of this many metres, or this many lengths if that is fewer.
const STEP: f64 = 3.0;
const MOST_STEPS: f64 = 1_000.0;
/// Metres by which a walled basin's sheet runs on under its walls, to meet the side that is dug behind them.
const TUCK: f64 = 1.5;

pub(super) fn sheet(water: &Water, extents: &Extents, waters: &[Water]) -> Sheet {
    let current = Current::new(water);
    let flow = |at| current.at(at).as_vec2();
    let Some(outline) = &water.outline else { return Sheet::endless(flow) };
    if water.walled {
        let is_dry = |at| extents.at(at).all(|body| waters[body].outline.is_none());
        Sheet::within(&tucked(&cut(outline), is_dry), flow)
    } else if water.course.is_some() {
        Sheet::within(&cut(outline), flow)
    } else {
        Sheet::within(outline, flow)
    }
}

fn cut(outline: &[DVec2]) -> Vec<DVec2> {
    let area = Area::Outline(outline.to_vec());
    let step = STEP.max(area.edges().map(|[from, to]| from.distance(to)).sum::<f64>() / MOST_STEPS);
    let parts = |[from, to]: [DVec2; 2]| {
        let count = (from.distance(to) / step).ceil();
        (0..count as u32).map(move |part| from.lerp(to, f64::from(part) / count))
    };
    area.edges().flat_map(parts).collect()
}

/// Moves each corner outward, by a way that does not take it over other water.
fn tucked(outline: &[DVec2], is_dry: impl Fn(DVec2) -> bool) -> Vec<DVec2> {
    let corner = |index: usize| outline[index % outline.len()];
    let winding =
        (0..outline.len()).map(|index| corner(index).perp_dot(corner(index + 1))).sum::<f64>().signum();
    let outward =
        |index: usize| (corner(index) - corner(index + 1)).normalize_or_zero().perp() * winding * TUCK;
    let moved = |index: usize| {
        let (at, before, after) = (corner(index), outward(index + outline.len() - 1), outward(index));
        let ways = [before, after].map(|way| if is_dry(at + way) { way } else { DVec2::ZERO });
        let mitre = (ways[0] + ways[1]) / (1.0 + ways[0].dot(ways[1]) / (TUCK * TUCK)).max(0.5);
        if is_dry(at + mitre) { at + mitre } else { at }
    };
    (0..outline.len()).map(moved).collect()
}
