//! Areas of the plan, measured by signed distance.

use glam::DVec2;

/// An area of the plan, in metres east and north.
#[derive(Clone, Debug, PartialEq)]
pub enum Area {
    /// The inside of a polygon.
    Outline(Vec<DVec2>),
    /// A strip along a line.
    Path {
        /// The centre line.
        points: Vec<DVec2>,
        /// In metres.
        width: f64,
    },
}

impl Area {
    /// Metres to the area's edge: negative inside it.
    pub fn distance(&self, at: DVec2) -> f64 {
        let to_edge = nearest(self.edges(), at);
        match self {
            Self::Path { width, .. } => to_edge - width / 2.0,
            Self::Outline(_) if self.surrounds(at) => -to_edge,
            Self::Outline(_) => to_edge,
        }
    }

    /// Whether its edges go round a point.
    fn surrounds(&self, at: DVec2) -> bool {
        let crosses = |[a, b]: &[DVec2; 2]| {
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        self.edges().filter(crosses).count() % 2 == 1
    }

    /// Its size over the length of its edge, in metres. Some point of it is at least so far from the edge.
    pub(crate) fn half_width(&self) -> f64 {
        match self {
            Self::Path { width, .. } => width / 2.0,
            Self::Outline(_) => {
                let twice_size: f64 = self.edges().map(|[a, b]| a.perp_dot(b)).sum();
                twice_size.abs() / 2.0 / self.edges().map(|[a, b]| a.distance(b)).sum::<f64>().max(1e-9)
            }
        }
    }

    /// The area as seen from within `radius` of `centre`, exact up to `margin` from its edge.
    pub(crate) fn near(&self, centre: DVec2, radius: f64, margin: f64) -> LocalArea {
        let half_width = if let Self::Path { width, .. } = self { Some(width / 2.0) } else { None };
        let reach = radius + margin + half_width.unwrap_or(0.0);
        let edges = self.edges().filter(|[a, b]| from_segment(centre, *a, *b).length() <= reach).collect();
        // Users' corners and our samples both lie on round numbers; a point just off them is on no edge.
        let anchor = centre + DVec2::new(1.234_567e-5, 0.765_432e-5);
        let anchor_inside = half_width.is_none() && self.surrounds(anchor);
        LocalArea { edges, bounds: self.bounds(margin), half_width, anchor, anchor_inside }
    }

    /// The sides of the polygon, or the lengths of the centre line.
    pub fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let (points, count) = match self {
            Self::Outline(points) => (points, points.len()),
            Self::Path { points, .. } => (points, points.len().saturating_sub(1)),
        };
        points.iter().zip(points.iter().cycle().skip(1)).take(count).map(|(a, b)| [*a, *b])
    }

    /// The least and greatest corner of a box round the area, grown by `margin`.
    pub fn bounds(&self, margin: f64) -> [DVec2; 2] {
        let (points, margin) = match self {
            Self::Outline(points) => (points, margin),
            Self::Path { points, width } => (points, margin + width / 2.0),
        };
        let corner =
            |pick: fn(DVec2, DVec2) -> DVec2| points.iter().copied().reduce(pick).unwrap_or_default();
        [corner(DVec2::min) - margin, corner(DVec2::max) + margin]
    }
}

/// The few edges of an area that pass one place, so that a sample there does not pay for the rest.
pub(crate) struct LocalArea {
    edges: Vec<[DVec2; 2]>,
    /// Of the whole area, with the margin. A coarse tile has many small areas, and each sample is near few.
    bounds: [DVec2; 2],
    /// For a path.
    half_width: Option<f64>,
    anchor: DVec2,
    anchor_inside: bool,
}

impl LocalArea {
    /// Whether any of the area is near.
    pub(crate) fn is_near(&self) -> bool {
        self.anchor_inside || !self.edges.is_empty()
    }

    /// As [`Area::distance`], though beyond the margin only the sign is right.
    pub(crate) fn distance(&self, at: DVec2) -> f64 {
        const FAR: f64 = 1e6;
        if at.cmplt(self.bounds[0]).any() || at.cmpgt(self.bounds[1]).any() {
            return FAR;
        }
        let to_edge = nearest(self.edges.iter().copied(), at).min(FAR);
        let parts = |[a, b]: [DVec2; 2], [p, q]: [DVec2; 2]| {
            ((b - a).perp_dot(p - a) > 0.0) != ((b - a).perp_dot(q - a) > 0.0)
        };
        let crosses =
            |edge: &&[DVec2; 2]| parts(**edge, [self.anchor, at]) && parts([self.anchor, at], **edge);
        match self.half_width {
            Some(half_width) => to_edge - half_width,
            None if self.anchor_inside == self.edges.iter().filter(crosses).count().is_multiple_of(2) => {
                -to_edge
            }
            None => to_edge,
        }
    }
}

fn nearest(edges: impl Iterator<Item = [DVec2; 2]>, at: DVec2) -> f64 {
    edges.map(|[a, b]| from_segment(at, a, b).length_squared()).fold(f64::INFINITY, f64::min).sqrt()
}

/// From the nearest point of a segment to `at`.
pub fn from_segment(at: DVec2, start: DVec2, end: DVec2) -> DVec2 {
    let along = end - start;
    at - start - along * ((at - start).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0)
}

/// A line less the points that are within `tolerance` of what is left (Douglas and Peucker 1973).
pub fn thinned(line: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let mut is_kept = vec![false; line.len()];
    let mut spans = Vec::from_iter(line.len().checked_sub(1).map(|last| (0, last)));
    while let Some((first, last)) = spans.pop() {
        (is_kept[first], is_kept[last]) = (true, true);
        let misses = (first + 1..last)
            .map(|index| (index, from_segment(line[index], line[first], line[last]).length()));
        if let Some((worst, _)) =
            misses.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, miss)| *miss > tolerance)
        {
            spans.extend([(first, worst), (worst, last)]);
        }
    }
    line.iter().zip(is_kept).filter(|(_, is_kept)| *is_kept).map(|(at, _)| *at).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notched_square_measures_the_same_from_any_neighbourhood() {
        let corners = [[0, 0], [40, 0], [40, 40], [20, 20], [0, 40]];
        let area = Area::Outline(corners.map(|corner| glam::IVec2::from(corner).as_dvec2()).into());
        assert_eq!(
            [[20.0, 5.0], [20.0, -3.0], [43.0, -4.0]].map(|at| area.distance(at.into())),
            [-5.0, 3.0, 5.0]
        );
        let grid = |step: i32, count: i32| {
            (0..count * count)
                .map(move |i| glam::IVec2::new(i % count, i / count).as_dvec2() * f64::from(step))
        };
        for centre in grid(5, 13).map(|point| point - 10.0) {
            let local = area.near(centre, 6.0, 2.0);
            for at in grid(2, 5).map(|point| centre + point - 4.0) {
                assert!(
                    (local.distance(at).clamp(-2.0, 2.0) - area.distance(at).clamp(-2.0, 2.0)).abs() < 1e-9,
                    "at {at}"
                );
            }
        }
    }
}
