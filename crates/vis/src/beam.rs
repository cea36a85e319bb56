//! The space that lines through two polygons can reach, as planes, four at a time.
//!
//! Each side of such a space is hinged on an edge of one polygon, and swung until it touches the other. A point
//! has a height above the hinge's polygon and a distance out past the hinge, so the side is given by the least or
//! the greatest slope, out over height, of the other's corners. That takes one pass over them for four edges,
//! where trying each plane through an edge and a corner takes a pass for each corner.

use glam::Vec3A;
use wide::f32x4;

use crate::{
    polygon::{Bounds, Cutter, EPSILON, Plane},
    set::ones,
};

/// The slope of a side that no corner stops. Its square is still an `f32`.
const STEEPEST: f32 = 1e7;

/// A polygon, anticlockwise about its normal.
#[derive(Clone, Copy)]
pub(crate) struct Face<'a> {
    pub points: &'a [Vec3A],
    pub normal: Vec3A,
}

/// A convex space. With no sides it is everywhere.
#[derive(Default)]
pub(crate) struct Beam {
    sides: Vec<Sides>,
}

/// Four planes that face into a beam.
#[derive(Clone, Copy)]
struct Sides {
    normals: Four,
    offsets: f32x4,
}

impl Beam {
    pub fn clear(&mut self) {
        self.sides.clear();
    }

    pub fn copy(&mut self, other: &Self) {
        self.sides.clone_from(&other.sides);
    }

    /// Becomes all that lines from `source` reach beyond `pass`. `source` faces `pass`, and `towards` is the
    /// normal of `pass` that faces `source`.
    pub fn shine(&mut self, source: Face, pass: Face, towards: Vec3A) {
        self.clear();
        self.hinge(pass, towards, source.points, Swing::Between, -1.0);
        self.hinge(source, source.normal, pass.points, Swing::Between, 1.0);
    }

    /// Becomes the hull of two polygons that face each other, open at its ends.
    pub fn span(&mut self, [first, second]: [Face; 2]) {
        self.clear();
        self.hinge(first, first.normal, second.points, Swing::Round, -1.0);
        self.hinge(second, second.normal, first.points, Swing::Round, -1.0);
    }

    /// Whether some of the box may be inside.
    pub fn reaches(&self, bounds: &Bounds) -> bool {
        let furthest = |Sides { normals, offsets }: &Sides| {
            normals.dot(bounds.centre) + normals.map(f32x4::abs).dot(bounds.half) - *offsets
        };
        let least = self.sides.iter().map(furthest).fold(f32x4::ONE, f32x4::fast_min);
        !least.simd_lt(f32x4::splat(EPSILON)).any()
    }

    /// Keeps what of the polygon is inside, and says whether there is any.
    pub fn clip(&self, polygon: &mut Cutter) -> bool {
        self.sides.iter().all(|sides| {
            let (mut least, mut most) = (f32x4::ONE, f32x4::ZERO);
            for &point in &polygon.points {
                let distances = sides.normals.dot(point) - sides.offsets;
                (least, most) = (least.fast_min(distances), most.fast_max(distances));
            }
            let cutting = least.simd_lt(f32x4::splat(-EPSILON)).to_bitmask();
            !most.simd_le(f32x4::splat(EPSILON)).any()
                && ones(cutting.into()).all(|lane| polygon.keep(sides.plane(lane as usize)))
        })
    }

    /// Adds a side for each edge of `face`. `up` points towards `other`, and `sign` is 1 to keep the space
    /// outside the edges and -1 to keep that inside.
    fn hinge(&mut self, face: Face, up: Vec3A, other: &[Vec3A], swing: Swing, sign: f32) {
        let origin = face.points[0];
        let corner = |index: usize| face.points.get(index).copied().unwrap_or(origin);
        let flip = if swing == Swing::Round { -1.0 } else { 1.0 };
        for first in (0..face.points.len()).step_by(4) {
            let edges = Four::of(std::array::from_fn(|lane| corner(first + lane + 1) - corner(first + lane)));
            let outwards = edges.cross(face.normal);
            let lengths = outwards.lengths();
            let shrink = f32x4::ONE / lengths.fast_max(f32x4::splat(EPSILON));
            let outwards = outwards.map(|part| part * shrink);
            // A short edge's direction is mostly rounding, so the hinge goes through the outermost corner.
            let reach = |&point: &Vec3A| outwards.dot(point - origin);
            let rim = face.points[1..].iter().map(reach).fold(f32x4::ZERO, f32x4::fast_max);

            let mut slopes = f32x4::splat(STEEPEST);
            let mut is_void = lengths.simd_lt(f32x4::splat(EPSILON));
            for point in other {
                let (height, out) = (up.dot(point - origin), (reach(point) - rim) * flip);
                if height > EPSILON / 2.0 {
                    slopes = slopes.fast_min(out * height.recip());
                } else {
                    // A corner level with the face either does not stop the side, or lays it flat.
                    is_void |= out.simd_lt(f32x4::splat(-EPSILON));
                }
            }
            let scale = (f32x4::splat(sign) / (slopes * slopes + 1.0).sqrt()) & !is_void;
            let normals = outwards.less(slopes * flip, up).map(|part| part * scale);
            let offsets = is_void.select(-f32x4::ONE, normals.dot(origin) + rim * scale);
            self.sides.push(Sides { normals, offsets });
        }
    }
}

/// Where a side goes.
#[derive(Clone, Copy, PartialEq)]
enum Swing {
    /// Between the two polygons.
    Between,
    /// Round both of them.
    Round,
}

impl Sides {
    fn plane(&self, lane: usize) -> Plane {
        let Four { x, y, z } = &self.normals;
        let normal = Vec3A::new(x.as_array()[lane], y.as_array()[lane], z.as_array()[lane]);
        Plane { normal, offset: self.offsets.as_array()[lane] }
    }
}

/// Four vectors.
#[derive(Clone, Copy)]
struct Four {
    x: f32x4,
    y: f32x4,
    z: f32x4,
}

impl Four {
    fn of(vectors: [Vec3A; 4]) -> Self {
        let [x, y, z, _] = f32x4::transpose(vectors.map(|vector| f32x4::from(vector.extend(0.0).to_array())));
        Self { x, y, z }
    }

    fn map(&self, change: impl Fn(f32x4) -> f32x4) -> Self {
        Self { x: change(self.x), y: change(self.y), z: change(self.z) }
    }

    fn dot(&self, vector: Vec3A) -> f32x4 {
        self.x * vector.x + self.y * vector.y + self.z * vector.z
    }

    fn cross(&self, vector: Vec3A) -> Self {
        Self {
            x: self.y * vector.z - self.z * vector.y,
            y: self.z * vector.x - self.x * vector.z,
            z: self.x * vector.y - self.y * vector.x,
        }
    }

    fn less(&self, times: f32x4, vector: Vec3A) -> Self {
        Self { x: self.x - times * vector.x, y: self.y - times * vector.y, z: self.z - times * vector.z }
    }

    fn lengths(&self) -> f32x4 {
        (self.x * self.x + self.y * self.y + self.z * self.z).sqrt()
    }
}
