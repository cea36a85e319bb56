//! Normals that are smooth across gentle edges and creased at sharp ones.

use glam::Vec3;

/// Points closer than about this many metres are one point.
const WELD: f32 = 2e-5;

/// The corner of a bevelled box leans 54.7° from the faces beside it, and must still blend with them.
const BEVEL_CREASE_DEGREES: f32 = 60.0;

/// A triangle, by the indices of its points.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub corners: [usize; 3],
    /// A bevel borrows its neighbours' normals and leaves theirs alone, so one flat strip shades as a rounded
    /// edge between faces that stay flat.
    pub bevel: bool,
}

/// One corner of one triangle.
pub(super) struct Corner {
    pub point: usize,
    pub normal: Vec3,
    pub face_normal: Vec3,
}

/// Three corners for each face that has any area.
pub(super) fn corners(points: &[Vec3], faces: &[Face], crease_degrees: f32) -> Vec<Corner> {
    let welded = weld(points);
    let mut corners = Vec::with_capacity(faces.len() * 3);
    let mut weights_and_limits = Vec::with_capacity(faces.len() * 3);
    let limits = [crease_degrees, BEVEL_CREASE_DEGREES].map(|degrees| degrees.to_radians().cos() - 1e-4);
    for face in faces {
        let ids = face.corners.map(|point| welded[point]);
        let at = ids.map(|point| points[point]);
        let doubled_area = (at[1] - at[0]).cross(at[2] - at[0]);
        if doubled_area.length() < 1e-9 {
            continue;
        }
        let face_normal = doubled_area.normalize();
        for (corner, point) in ids.into_iter().enumerate() {
            // Thürmer and Wüthrich 1998: weighted by angle, a normal does not depend on how quads were split.
            let angle = (at[(corner + 1) % 3] - at[corner]).angle_between(at[(corner + 2) % 3] - at[corner]);
            let weight = angle.max(1e-3) * if face.bevel { 1e-4 } else { 1.0 };
            weights_and_limits.push((weight, limits[usize::from(face.bevel)]));
            corners.push(Corner { point, normal: face_normal, face_normal });
        }
    }

    let mut by_point: Vec<(usize, usize)> = corners.iter().map(|corner| corner.point).zip(0..).collect();
    by_point.sort_unstable();
    for meeting in by_point.chunk_by(|a, b| a.0 == b.0) {
        for &(_, index) in meeting {
            let (own, limit) = (corners[index].face_normal, weights_and_limits[index].1);
            let mut sum = Vec3::ZERO;
            for &(_, other) in meeting {
                if corners[other].face_normal.dot(own) >= limit {
                    sum += corners[other].face_normal * weights_and_limits[other].0;
                }
            }
            corners[index].normal = sum.normalize_or(own);
        }
    }
    corners
}

/// For each point, the first that lies in the same place.
fn weld(points: &[Vec3]) -> Vec<usize> {
    let place = |point: &Vec3| (*point / WELD).round().as_ivec3().to_array();
    let mut sorted: Vec<([i32; 3], usize)> = points.iter().map(place).zip(0..).collect();
    sorted.sort_unstable();
    let mut welded = vec![0; points.len()];
    for same in sorted.chunk_by(|a, b| a.0 == b.0) {
        for &(_, point) in same {
            welded[point] = same[0].1;
        }
    }
    welded
}
