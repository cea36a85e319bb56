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
        let nearest = |points: &[DVec2], edges: usize| {
            let edge =
                |i: usize| from_segment(at, points[i], points[(i + 1) % points.len()]).length_squared();
            (0..edges).map(edge).fold(f64::INFINITY, f64::min).sqrt()
        };
        match self {
            Self::Path { points, width } => nearest(points, points.len().saturating_sub(1)) - width / 2.0,
            Self::Outline(points) => {
                let crosses = |&(a, b): &(&DVec2, &DVec2)| {
                    (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
                };
                let inside =
                    points.iter().zip(points.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1;
                nearest(points, points.len()) * if inside { -1.0 } else { 1.0 }
            }
        }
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

/// From the nearest point of a segment to `at`.
pub(crate) fn from_segment(at: DVec2, start: DVec2, end: DVec2) -> DVec2 {
    let along = end - start;
    at - start - along * ((at - start).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0)
}
