//! The edge of all the carriageways together.
//!
//! It is the zero contour of their distance field, in which the corner between two streets is rounded. Cutting
//! each street at its junctions would need a case for every way that streets can meet; a contour has none.

use std::collections::HashSet;

use glam::{DVec2, IVec2};
use tidewater_land::from_segment;

use crate::{
    Street,
    buckets::{Buckets, span},
    subdivided,
};

/// The radius of the kerb at a square corner, in metres.
const CORNER: f64 = 4.0;
/// The longest length of kerb, and the most by which one may cut a curve, in metres.
pub(super) const LONGEST: f64 = 2.6;
const SAG: f64 = 0.02;

/// The carriageways as a distance field.
pub(super) struct Carriageways<'a> {
    streets: &'a [Street],
    lengths: Buckets<(usize, [DVec2; 2])>,
}

/// A point as one street sees it.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub street: usize,
    /// From the nearest point of its centre line.
    pub offset: DVec2,
    /// Metres outside its carriageway.
    pub outside: f64,
}

impl<'a> Carriageways<'a> {
    pub(super) fn new(streets: &'a [Street]) -> Self {
        let mut lengths = Buckets::new(12.0);
        for (index, street) in streets.iter().enumerate() {
            for pair in subdivided(&street.path, 12.0).windows(2) {
                let bounds = span(pair[0], pair[1], street.width / 2.0 + CORNER);
                lengths.insert(bounds, (index, [pair[0], pair[1]]));
            }
        }
        Self { streets, lengths }
    }

    /// The nearest street other than `ignored`, if one is within a few metres.
    pub(super) fn nearest(&self, at: DVec2, ignored: Option<usize>) -> Option<Sighting> {
        let others = self.lengths.near([at, at]).filter(|(street, _)| Some(*street) != ignored);
        let sightings = others.map(|(street, [from, to])| {
            let offset = from_segment(at, from, to);
            Sighting { street, offset, outside: offset.length() - self.streets[street].width / 2.0 }
        });
        sightings.min_by(|a, b| a.outside.total_cmp(&b.outside))
    }

    /// Metres outside the kerb.
    fn distance(&self, at: DVec2) -> f64 {
        let Some(first) = self.nearest(at, None) else { return CORNER };
        let Some(second) = self.nearest(at, Some(first.street)) else { return first.outside };
        // Kerbs that face the same way make no corner, as on the far side of a T.
        let alike = first.offset.normalize_or_zero().dot(second.offset.normalize_or_zero());
        let radius = CORNER * (1.0 - alike.max(0.0));
        let within = (radius - DVec2::new(first.outside, second.outside)).max(DVec2::ZERO);
        first.outside.max(radius) - within.length()
    }

    /// Every kerb as a closed line with the carriageway on its left.
    pub(super) fn kerbs(&self) -> Vec<Vec<DVec2>> {
        let (mut kerbs, mut crossed) = (Vec::new(), HashSet::new());
        for street in self.streets {
            for point in subdivided(&street.path, 6.0) {
                for step in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
                    let start = point.round().as_ivec2();
                    let out = (0..=street.width as i32).find(|out| !self.is_inside(start + step * *out));
                    let Some(out) = out.filter(|out| *out > 0) else { continue };
                    let kerb =
                        simplified(&self.trace([out - 1, out].map(|n| start + step * n), &mut crossed));
                    kerbs.extend((kerb.len() > 2).then_some(kerb));
                }
            }
        }
        kerbs
    }

    fn is_inside(&self, corner: IVec2) -> bool {
        self.distance(corner.as_dvec2()) < 0.0
    }

    /// Marching squares on a grid of metres, from between a corner inside and one outside until it comes to a
    /// pair that has been crossed before.
    fn trace(&self, [mut inner, mut outer]: [IVec2; 2], crossed: &mut HashSet<[IVec2; 2]>) -> Vec<DVec2> {
        let mut points = Vec::new();
        while crossed.insert([inner, outer]) {
            let [under, over] = [inner, outer].map(|corner| self.distance(corner.as_dvec2()));
            points.push(inner.as_dvec2().lerp(outer.as_dvec2(), under / (under - over)));
            let ahead = (outer - inner).perp();
            [inner, outer] = match (self.is_inside(inner + ahead), self.is_inside(outer + ahead)) {
                (true, true) => [outer + ahead, outer],
                (true, false) => [inner + ahead, outer + ahead],
                (false, _) => [inner, inner + ahead],
            };
        }
        points
    }
}

fn simplified(line: &[DVec2]) -> Vec<DVec2> {
    let mut kept = Vec::from_iter(line.first().copied());
    for (index, &point) in line.iter().enumerate().skip(1) {
        let (last, next) = (kept[kept.len() - 1], line[(index + 1) % line.len()]);
        let is_needed = last.distance(next) > LONGEST || from_segment(point, last, next).length() > SAG;
        if is_needed && last.distance(point).min(line[0].distance(point)) > 0.3 {
            kept.push(point);
        }
    }
    kept
}
