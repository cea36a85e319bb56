//! Bodies of water that would not look as their author meant.

use glam::{DVec2, Vec2};
use tidewater_input::Finding;
use tidewater_scene::Sheet;

use super::Extents;
use crate::{Area, Layout, Subject, problem::Problems};

/// The ground is tried at this many places along each side of the box round an outline.
const SAMPLES: u32 = 24;

pub(super) fn check(layout: &Layout, extents: &Extents, problems: &mut Problems) {
    let first_sea = layout.water.iter().position(|water| water.outline.is_none());
    let levelled: Vec<_> =
        layout.patches.iter().filter(|it| it.level.is_some()).map(|it| it.area.bounds(0.0)).collect();
    for (index, water) in layout.water.iter().enumerate() {
        let mut warn = |key, code, message: &str, fix: &str| {
            problems.add(Subject::new("water", index, key), Finding::warning(code, message).with_fix(fix));
        };
        let Some(outline) = &water.outline else {
            if first_sea != Some(index) {
                let message = "this has no `outline`, so it is a second sea, and the higher hides the lower";
                warn("level", "no-outline", message, "give it an `outline`");
            } else if water.depth.is_some() {
                let message = "this has no `outline`, so it is the sea, which is never dug";
                warn("depth", "no-outline", message, "give it an `outline`, or lower the ground");
            }
            continue;
        };
        let (sheet, area) = (Sheet::within(outline, |_| Vec2::ZERO), Area::Outline(outline.clone()));
        let [low, high] = sheet.bounds;
        let meets = |[from, to]: [DVec2; 2]| from.cmple(high).all() && to.cmpge(low).all();
        if water.course.clone().is_some_and(|points| !meets(Area::Path { points, width: 0.0 }.bounds(0.0))) {
            warn("course", "no-water", "this course lies outside the outline", "lay it along the water");
        }
        if !is_filled(&sheet) {
            let message = "this outline crosses itself or has nothing inside it";
            warn("outline", "bad-outline", message, "list its points in order round the shore");
            continue;
        }
        let half = DVec2::splat(layout.terrain.size() / 2.0);
        if !meets([-half, half]) {
            let fix = "move it, or raise `size` in [terrain]";
            warn("outline", "outside-layout", "this water lies outside the layout's square", fix);
            continue;
        }
        // Patches and other basins change the ground in ways that are not followed here.
        let is_dug_beside = |other: usize| {
            other != index && layout.water[other].depth.is_some() && extents.are_near([index, other], 0.0)
        };
        if levelled.iter().any(|patch| meets(*patch)) || (0..layout.water.len()).any(is_dug_beside) {
            continue;
        }
        let [lowest, highest] = water.range();
        let shore = area.edges().flat_map(|[from, to]| [from, from.midpoint(to)]);
        let rim = shore.map(|at| layout.terrain.height(at)).fold(f64::MIN, f64::max);
        let grid = (0..SAMPLES * SAMPLES).map(|index| glam::uvec2(index % SAMPLES, index / SAMPLES));
        let places = grid.map(|cell| low + (high - low) * cell.as_dvec2() / f64::from(SAMPLES - 1));
        if lowest > rim + 0.5 && !water.walled {
            let message = format!("all of its shore is at {rim:.1} m or lower, so it hangs in the air");
            warn("level", "water-in-the-air", &message, "lower `level`, and give it a `depth` to dig a bed");
        } else if water.depth.is_none()
            && places.chain(outline.iter().copied()).all(|at| layout.terrain.height(at) >= highest)
        {
            let message = "the ground there is no lower than this water, so it is dry";
            warn("level", "dry-water", message, "give it a `depth` to dig a bed");
        }
    }
}

/// Whether a sheet's triangles add up to the area that its outline goes round, and that is not nothing.
fn is_filled(sheet: &Sheet) -> bool {
    let at = |index: usize| sheet.points[index % sheet.points.len()].at.as_dvec2();
    let enclosed = (0..sheet.points.len()).map(|index| at(index).perp_dot(at(index + 1))).sum::<f64>().abs();
    let triangle = |corners: &[u32]| {
        let [a, b, c] = [0, 1, 2].map(|corner| at(corners[corner] as usize));
        (b - a).perp_dot(c - a).abs()
    };
    (sheet.indices.chunks_exact(3).map(triangle).sum::<f64>() - enclosed).abs() < 0.02 * enclosed
}
