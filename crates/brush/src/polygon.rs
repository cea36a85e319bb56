//! Flat convex polygons, as lists of points that run anticlockwise seen from the front.

use glam::DVec3;

use crate::{Plane, WORLD_LIMIT};

/// A square on a plane that reaches well past the world on every side.
pub(crate) fn covering(plane: &Plane) -> Vec<DVec3> {
    let guide = if plane.normal.abs().max_position() == 2 { DVec3::X } else { DVec3::Z };
    let up = guide.reject_from_normalized(plane.normal).normalize() * (4.0 * WORLD_LIMIT);
    let (right, middle) = (up.cross(plane.normal), plane.normal * plane.distance);
    vec![middle - right - up, middle + right - up, middle + right + up, middle - right + up]
}

/// The least and the greatest height of the points over a plane.
pub fn heights_over(points: &[DVec3], plane: &Plane) -> [f64; 2] {
    points.iter().map(|&point| plane.height_of(point)).fold([f64::MAX, f64::MIN], |[low, high], height| {
        [if height < low { height } else { low }, if height > high { height } else { high }]
    })
}

/// The parts in front of a plane and behind it, either of which may be empty. Points within `tolerance` count as on
/// the plane, and a polygon that lies on it is behind.
pub fn split(points: Vec<DVec3>, plane: &Plane, tolerance: f64) -> [Vec<DVec3>; 2] {
    match heights_over(&points, plane) {
        [_, high] if high <= tolerance => [Vec::new(), points],
        [low, _] if low >= -tolerance => [points, Vec::new()],
        _ => [part_behind(&points, &plane.flipped(), tolerance), part_behind(&points, plane, tolerance)],
    }
}

/// The second part of [`split`].
pub fn behind(points: Vec<DVec3>, plane: &Plane, tolerance: f64) -> Vec<DVec3> {
    match heights_over(&points, plane) {
        [_, high] if high <= tolerance => points,
        [low, _] if low >= -tolerance => Vec::new(),
        _ => part_behind(&points, plane, tolerance),
    }
}

fn part_behind(points: &[DVec3], plane: &Plane, tolerance: f64) -> Vec<DVec3> {
    let mut part = Vec::with_capacity(points.len() + 1);
    for (from, to) in edges(points) {
        let (start, end) = (plane.height_of(from), plane.height_of(to));
        if start <= tolerance {
            part.push(from);
        }
        if start.min(end) < -tolerance && start.max(end) > tolerance {
            let crossing = from + (to - from) * (start / (start - end));
            // A cut along an axis is exact.
            let is_exact = plane.normal.abs().cmpeq(DVec3::ONE);
            part.push(DVec3::select(is_exact, plane.normal * plane.distance, crossing));
        }
    }
    part
}

/// Each point with the next.
pub fn edges(points: &[DVec3]) -> impl Iterator<Item = (DVec3, DVec3)> {
    (0..points.len()).map(|at| (points[at], points[if at + 1 == points.len() { 0 } else { at + 1 }]))
}

/// Its normal times its area.
pub fn area_vector(points: &[DVec3]) -> DVec3 {
    edges(points).map(|(from, to)| (from - points[0]).cross(to - points[0])).sum::<DVec3>() / 2.0
}

/// In square units.
pub fn area(points: &[DVec3]) -> f64 {
    area_vector(points).length()
}

/// The mean of its points.
pub fn centre(points: &[DVec3]) -> DVec3 {
    points.iter().sum::<DVec3>() / points.len().max(1) as f64
}

/// Whether VBSP would drop it: fewer than three of its edges are longer than 0.2 units.
pub(crate) fn is_tiny(points: &[DVec3]) -> bool {
    edges(points).filter(|(from, to)| from.distance_squared(*to) > 0.2 * 0.2).nth(2).is_none()
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;

    #[test]
    fn a_cut_shares_out_the_area_and_keeps_the_facing() {
        let square = [(0.0, 0.0), (4.0, 0.0), (4.0, 4.0), (0.0, 4.0)].map(|(x, y)| dvec3(x, y, 0.0));
        let cut = |distance| split(square.to_vec(), &Plane { normal: DVec3::X, distance }, 0.1);
        assert_eq!(cut(1.0).map(|part| area_vector(&part)), [DVec3::Z * 12.0, DVec3::Z * 4.0]);
        assert_eq!(cut(0.05).map(|part| area(&part)), [16.0, 0.0]);
    }

    #[test]
    fn a_covering_faces_as_its_plane_does() {
        for normal in [DVec3::Z, DVec3::NEG_Y, dvec3(0.6, 0.0, -0.8)] {
            let points = covering(&Plane { normal, distance: 7.0 });
            assert!(area_vector(&points).normalize().abs_diff_eq(normal, 1e-9));
            assert!(points.iter().all(|point| (point.dot(normal) - 7.0).abs() < 1e-9));
        }
    }
}
