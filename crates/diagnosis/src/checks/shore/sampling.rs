//! Points over a face, and the tally of those that nothing hides.

use std::collections::BTreeMap;

use glam::DVec3;
use tidewater_brush::{Bounds, SideRef, polygon};

use crate::{
    OpenMap,
    cover::{Cover, Terrain},
};

/// Between samples, unless the face is so large that there would be more than [`MOST_STEPS`] along it.
const STEP: f64 = 32.0;
const MOST_STEPS: f64 = 12.0;
/// Fewer square units than this that are bare are not reported.
pub(super) const LEAST_AREA: f64 = 512.0;
/// A detail brush this close in front of a face hides it.
pub(super) const CLADDING: f64 = 48.0;
/// No terrain is sought further away.
const REACH: f64 = 4096.0;

/// How much of one side is bare, and a point of that.
#[derive(Default)]
pub(super) struct Bare(BTreeMap<SideRef, (f64, Vec<DVec3>)>);

impl Bare {
    pub(super) fn add(&mut self, side: SideRef, amount: f64, point: DVec3) {
        let (sum, points) = self.0.entry(side).or_default();
        *sum += amount;
        points.push(point);
    }

    /// The barest side, a point in the midst of what is bare of it, and the amount over all sides.
    pub(super) fn worst(&self) -> Option<(SideRef, DVec3, f64)> {
        let (side, (_, points)) = self.0.iter().max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
        let middle = polygon::centre(points);
        let point = points.iter().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))?;
        Some((*side, *point, self.0.values().map(|(sum, _)| sum).sum()))
    }
}

/// The middles of equal steps along a length, as shares of it, each with the share of one step.
pub(super) fn shares(length: f64) -> impl Iterator<Item = (f64, f64)> + Clone {
    let steps = (length / STEP).ceil().clamp(1.0, MOST_STEPS);
    (0..steps as u8).map(move |step| ((f64::from(step) + 0.5) / steps, 1.0 / steps))
}

pub(super) fn is_under_terrain(open: &OpenMap, cover: &Cover, point: DVec3, way: DVec3) -> bool {
    let far = point + way * REACH;
    let end = open.compiled.trace(point, far).map_or(far, |hit| hit.position);
    // It starts a little behind, since terrain often lies exactly on the brush that seals it.
    cover.terrain(point - way * 1.5, end) == Some(Terrain::Back)
}

/// A grid of points on a polygon, each with the area that it stands for.
pub(super) fn samples(winding: &[DVec3], normal: DVec3) -> Vec<(DVec3, f64)> {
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
