//! Shapes with straight sides: boxes, beams, extrusions and rivets.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3};

use super::{
    Axis, Builder,
    normals::Face,
    outline,
    surfaces::{cap, quad_faces, strip},
};

impl Builder {
    /// A box with sharp edges between two opposite corners: 12 triangles.
    pub fn cuboid(&mut self, a: impl Into<Vec3>, b: impl Into<Vec3>) {
        self.bevelled(a, b, 0.0);
    }

    /// A box between two opposite corners, with `bevel` metres taken off each side of every edge: 44 triangles.
    pub fn bevelled(&mut self, a: impl Into<Vec3>, b: impl Into<Vec3>, bevel: f32) {
        let (a, b) = (a.into(), b.into());
        let (centre, half) = (a.midpoint(b), (b - a).abs() / 2.0);
        let bevel = bevel.min(half.min_element() * 0.95);
        // Each corner, numbered by a bit for each axis, has a point on each of its three faces.
        let point = |corner: usize, axis: usize| corner * 3 + axis;
        let points: [Vec3; 24] = std::array::from_fn(|index| {
            let signs = Vec3::from([0, 1, 2].map(|axis| ((index / 3) >> axis & 1) as f32 * 2.0 - 1.0));
            centre + signs * (half - bevel * (Vec3::ONE - Vec3::AXES[index % 3]))
        });
        let mut faces = Vec::with_capacity(44);
        for axis in 0..3 {
            let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
            let round = [0, 1 << next, 1 << next | 1 << last, 1 << last];
            for side in [0, 1 << axis] {
                faces.extend(quad_faces(round.map(|corner| point(corner | side, axis)), false));
            }
            for (low, high) in round.map(|corner| (corner, corner | 1 << axis)) {
                let edge = [point(low, next), point(high, next), point(high, last), point(low, last)];
                faces.extend(quad_faces(edge, true));
            }
        }
        faces.extend((0..8).map(|at| Face { corners: [0, 1, 2].map(|axis| point(at, axis)), bevel: true }));
        faces.retain(|face| !face.bevel || bevel > 0.0);
        for face in &mut faces {
            let [p, q, r] = face.corners.map(|corner| points[corner]);
            if (q - p).cross(r - p).dot(p - centre) < 0.0 {
                face.corners.reverse();
            }
        }
        self.faces(&points, faces);
    }

    /// A rectangular bar between two points. Its width is level, and along y if the bar is upright.
    pub fn beam(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, width: f32, height: f32) {
        let half = Vec2::new(width, height) / 2.0;
        self.sweep(&outline::rectangle(-half, half), &[from.into(), to.into()]);
    }

    /// A prism of any simple polygon over `span` of an axis, with a `bevel` round both ends (0 for none).
    pub fn extrude(&mut self, axis: Axis, polygon: &[impl Into<Vec2> + Copy], span: Range<f32>, bevel: f32) {
        let full = outline::anticlockwise(polygon);
        let (low, high) = (span.start.min(span.end), span.start.max(span.end));
        let bevel = bevel.min((high - low) * 0.49);
        let end = outline::inset(&full, bevel);
        let rings: &[_] = if bevel > 0.0 {
            &[(&end, low), (&full, low + bevel), (&full, high - bevel), (&end, high)]
        } else {
            &[(&full, low), (&full, high)]
        };
        let points: Vec<Vec3> =
            rings.iter().flat_map(|&(ring, along)| ring.iter().map(move |p| p.extend(along))).collect();
        let count = full.len();
        let mut faces = cap(&points, 0..count, true);
        faces.extend(cap(&points, points.len() - count..points.len(), false));
        for ring in 0..rings.len() - 1 {
            faces.extend(strip(ring * count, count, true, bevel > 0.0 && ring != 1));
        }
        self.transformed(axis.frame(), |b| b.faces(&points, faces));
    }

    /// `count` rivet heads from one point to another, on a surface that faces `normal`: 5 triangles each.
    pub fn rivets(
        &mut self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        count: usize,
        normal: impl Into<Vec3>,
        radius: f32,
    ) {
        let (from, to, normal) = (from.into(), to.into(), normal.into().normalize());
        let across = normal.any_orthonormal_vector();
        for index in 0..count {
            let centre = from.lerp(to, if count > 1 { index as f32 / (count - 1) as f32 } else { 0.5 });
            let axes = [across, normal.cross(across), normal, centre].map(Into::into);
            self.transformed(Affine3A::from_cols(axes[0], axes[1], axes[2], axes[3]), |b| {
                b.crease(90.0).lathe(Axis::Z, &[[radius, 0.0], [0.0, radius * 0.8]], 5);
            });
        }
    }
}
