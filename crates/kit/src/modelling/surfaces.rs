//! Shapes made by joining rows of points: polygons, sheets, lofts, lathes and sweeps.

use std::ops::Range;

use glam::{Quat, Vec2, Vec3};

use super::{Axis, Builder, normals::Face, outline};

impl Builder {
    /// One face of a flat simple polygon, seen from the side on which its points run anticlockwise.
    pub fn polygon(&mut self, points: &[impl Into<Vec3> + Copy]) {
        let points = vectors(points);
        self.faces(&points, cap(&points, 0..points.len(), false));
    }

    /// A quad, anticlockwise from the front, cut into `cells` along its first and its second edge so that
    /// weathering and occlusion can vary across it.
    pub fn quad(&mut self, corners: [impl Into<Vec3>; 4], cells: [usize; 2]) {
        let [a, b, c, d] = corners.map(Into::into);
        let shares = |count: usize| (0..=count).map(move |index| index as f32 / count as f32);
        let row = |up: f32| shares(cells[0]).map(|along| a.lerp(d, up).lerp(b.lerp(c, up), along)).collect();
        self.sheet(&shares(cells[1]).map(row).collect::<Vec<Vec<Vec3>>>());
    }

    /// An open surface through rows of points. From its front, if the points of a row run to the right, the
    /// rows run upwards.
    ///
    /// # Panics
    /// If the rows differ in length.
    pub fn sheet(&mut self, rows: &[impl AsRef<[Vec3]>]) {
        let (points, faces) = grid(rows, false);
        self.faces(&points, faces);
    }

    /// A solid through closed sections, capped at both ends. The sections may run either way round.
    ///
    /// # Panics
    /// If the sections differ in length.
    pub fn loft(&mut self, sections: &[impl AsRef<[Vec3]>]) {
        let Some(count) = sections.first().map(|section| section.as_ref().len()) else { return };
        let (points, mut faces) = grid(sections, true);
        faces.extend(cap(&points, 0..count, true));
        faces.extend(cap(&points, points.len() - count..points.len(), false));
        let volume = |face: &Face| {
            let [a, b, c] = face.corners.map(|corner| points[corner] - points[0]);
            a.cross(b).dot(c)
        };
        if faces.iter().map(volume).sum::<f32>() < 0.0 {
            faces.iter_mut().for_each(|face| face.corners.reverse());
        }
        self.faces(&points, faces);
    }

    /// A profile of (radius, distance along the axis) turned about an axis through the origin. It faces
    /// outwards where the distance grows, and is closed where the radius is 0.
    pub fn lathe(&mut self, axis: Axis, profile: &[impl Into<Vec2> + Copy], sides: usize) {
        let circle = outline::circle(1.0, sides);
        let ring = |at: Vec2| circle.iter().map(|point| (*point * at.x).extend(at.y)).collect();
        let (points, faces) = grid(&profile.iter().map(|&at| ring(at.into())).collect::<Vec<Vec<_>>>(), true);
        self.transformed(axis.frame(), |b| b.faces(&points, faces));
    }

    /// A closed cylinder over `span` of an axis through the origin, smooth however few its sides.
    pub fn cylinder(&mut self, axis: Axis, radius: f32, span: Range<f32>, sides: usize) {
        let direction = axis.frame().transform_vector3(Vec3::Z);
        self.rod(direction * span.start, direction * span.end, radius, sides);
    }

    /// A closed profile carried along a path, mitred at each bend and capped at both ends. At the start the
    /// profile's x is level and to the left (along y if the path is upright) and its y is up; after that it
    /// twists as little as it can.
    pub fn sweep(&mut self, profile: &[impl Into<Vec2> + Copy], path: &[impl Into<Vec3> + Copy]) {
        let mut path = vectors(path);
        path.dedup_by(|a, b| a.distance(*b) < 1e-5);
        if path.len() < 2 {
            return;
        }
        let mut heading = (path[1] - path[0]).normalize();
        let mut left = if heading.z.abs() > 0.9999 { Vec3::Y } else { Vec3::Z.cross(heading).normalize() };
        let mut sections: Vec<Vec<Vec3>> = Vec::with_capacity(path.len());
        for (index, &centre) in path.iter().enumerate() {
            let onward = path.get(index + 1).map_or(heading, |&next| (next - centre).normalize());
            let (mitre, up) = ((heading + onward).normalize_or(heading), heading.cross(left));
            let place = |point: Vec2| {
                let offset = left * point.x + up * point.y;
                centre + offset - heading * offset.dot(mitre) / heading.dot(mitre)
            };
            sections.push(profile.iter().map(|&point| place(point.into())).collect());
            left = Quat::from_rotation_arc(heading, onward) * left;
            heading = onward;
        }
        self.loft(&sections);
    }

    /// A round pipe along a path, smooth from five sides up.
    pub fn tube(&mut self, path: &[impl Into<Vec3> + Copy], radius: f32, sides: usize) {
        self.at(Vec3::ZERO, |b| b.crease(80.0).sweep(&outline::circle(radius, sides), path));
    }

    /// A straight round bar.
    pub fn rod(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, radius: f32, sides: usize) {
        self.tube(&[from.into(), to.into()], radius, sides);
    }
}

pub(super) fn quad_faces([a, b, c, d]: [usize; 4], bevel: bool) -> [Face; 2] {
    [Face { corners: [a, b, c], bevel }, Face { corners: [a, c, d], bevel }]
}

/// Joins the row of `count` points that starts at `first` to the row after it.
pub(super) fn strip(first: usize, count: usize, closed: bool, bevel: bool) -> impl Iterator<Item = Face> {
    (0..count.saturating_sub(usize::from(!closed))).flat_map(move |index| {
        let (here, next) = (first + index, first + (index + 1) % count);
        quad_faces([here, next, next + count, here + count], bevel)
    })
}

/// Fills a roughly flat ring of points.
pub(super) fn cap(points: &[Vec3], ring: Range<usize>, reversed: bool) -> Vec<Face> {
    let first = ring.start;
    let ring: Vec<Vec3> = points[ring].iter().map(|&point| point - points[first]).collect();
    let area: Vec3 = ring.windows(2).map(|edge| edge[0].cross(edge[1])).sum();
    let Some(normal) = area.try_normalize() else { return Vec::new() };
    let (u, v) = normal.any_orthonormal_pair();
    let flat: Vec<f64> = ring.iter().flat_map(|point| [point.dot(u), point.dot(v)].map(f64::from)).collect();
    let face = |triangle: &[usize]| {
        let mut corners = [triangle[0], triangle[1], triangle[2]];
        let [a, b, c] = corners.map(|corner| ring[corner]);
        if ((b - a).cross(c - a).dot(normal) < 0.0) != reversed {
            corners.reverse();
        }
        Face { corners: corners.map(|corner| first + corner), bevel: false }
    };
    earcutr::earcut(&flat, &[], 2).unwrap_or_default().chunks_exact(3).map(face).collect()
}

fn grid(rows: &[impl AsRef<[Vec3]>], closed: bool) -> (Vec<Vec3>, Vec<Face>) {
    let count = rows.first().map_or(0, |row| row.as_ref().len());
    assert!(rows.iter().all(|row| row.as_ref().len() == count), "rows of points differ in length");
    let points = rows.iter().flat_map(|row| row.as_ref()).copied().collect();
    (points, (1..rows.len()).flat_map(|row| strip((row - 1) * count, count, closed, false)).collect())
}

fn vectors(points: &[impl Into<Vec3> + Copy]) -> Vec<Vec3> {
    points.iter().map(|&point| point.into()).collect()
}
