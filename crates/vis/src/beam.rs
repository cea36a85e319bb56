//! The space that lines through two polygons can reach, as planes, four at a time.

use glam::Vec3A;
use wide::f32x4;

/// A point this near to a plane is on it, in units.
pub(crate) const EPSILON: f32 = 0.02;

#[derive(Clone, Copy)]
pub(crate) struct Plane {
    pub normal: Vec3A,
    pub offset: f32,
}

impl Plane {
    pub fn distance(&self, point: Vec3A) -> f32 {
        self.normal.dot(point) - self.offset
    }

    pub fn flipped(&self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub centre: Vec3A,
    pub half: Vec3A,
}

impl Bounds {
    pub fn round(points: impl Iterator<Item = Vec3A>) -> Self {
        let (low, high) =
            points.fold((Vec3A::MAX, Vec3A::MIN), |(low, high), point| (low.min(point), high.max(point)));
        Self { centre: (low + high) * 0.5, half: high * 0.5 - low * 0.5 }
    }

    pub fn gap(&self, other: &Self) -> f32 {
        ((self.centre - other.centre).abs() - self.half - other.half).max(Vec3A::ZERO).length()
    }
}

/// Four vectors.
#[derive(Clone, Copy, Default)]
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

    fn dot(&self, vector: Vec3A) -> f32x4 {
        self.x * vector.x + self.y * vector.y + self.z * vector.z
    }

    fn length_squared(&self) -> f32x4 {
        self.x * self.x + self.y * self.y + self.z * self.z
    }

    fn scaled(&self, by: f32x4) -> Self {
        Self { x: self.x * by, y: self.y * by, z: self.z * by }
    }
}

/// Four sides of a beam, facing inwards.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sides {
    normals: Four,
    offsets: f32x4,
}

impl Sides {
    fn plane(&self, lane: usize) -> Plane {
        let Four { x, y, z } = self.normals;
        let normal = Vec3A::new(x.as_array()[lane], y.as_array()[lane], z.as_array()[lane]);
        Plane { normal, offset: self.offsets.as_array()[lane] }
    }
}

/// Whether some of the box is inside every side.
pub(crate) fn reaches(sides: &[Sides], bounds: &Bounds) -> bool {
    let mut least = f32x4::splat(f32::MAX);
    for Sides { normals, offsets } in sides {
        let sizes = Four { x: normals.x.abs(), y: normals.y.abs(), z: normals.z.abs() };
        least = least.fast_min(normals.dot(bounds.centre) + sizes.dot(bounds.half) - *offsets);
    }
    !least.simd_lt(f32x4::splat(EPSILON)).any()
}

/// Adds the planes through the edges of `hinge` that have it on one side and `other` on the other.
pub(crate) fn separate(
    hinge: &[Vec3A],
    plane: Plane,
    other: &[Vec3A],
    is_source: bool,
    sides: &mut Vec<Sides>,
) {
    let sign = if is_source { 1.0 } else { -1.0 };
    let (towards, origin) = (plane.normal * sign, hinge[0]);
    let corner = |index: usize| hinge.get(index).copied().unwrap_or(origin);
    for first in (0..hinge.len()).step_by(4) {
        let edges = Four::of(std::array::from_fn(|lane| corner(first + lane + 1) - corner(first + lane)));
        let normal = plane.normal;
        let outwards = Four {
            x: edges.y * normal.z - edges.z * normal.y,
            y: edges.z * normal.x - edges.x * normal.z,
            z: edges.x * normal.y - edges.y * normal.x,
        };
        let lengths = outwards.length_squared().sqrt();
        let outwards = outwards.scaled(f32x4::ONE / lengths.fast_max(f32x4::splat(1e-6)));
        let rim =
            hinge[1..].iter().fold(f32x4::ZERO, |rim, &point| rim.fast_max(outwards.dot(point - origin)));
        let mut slopes = f32x4::splat(1e7);
        let mut is_void = lengths.simd_lt(f32x4::splat(EPSILON));
        for &point in other {
            let (height, out) = (towards.dot(point - origin), outwards.dot(point - origin) - rim);
            if height > EPSILON * 0.5 {
                slopes = slopes.fast_min(out * (1.0 / height));
            } else {
                is_void |= out.simd_lt(f32x4::splat(-EPSILON));
            }
        }
        let scale = f32x4::splat(sign) / (slopes * slopes + 1.0).sqrt();
        let normals = Four {
            x: outwards.x - slopes * towards.x,
            y: outwards.y - slopes * towards.y,
            z: outwards.z - slopes * towards.z,
        }
        .scaled(scale & !is_void);
        let offsets = is_void.select(f32x4::splat(-1.0), normals.dot(origin) + rim * scale);
        sides.push(Sides { normals, offsets });
    }
}

/// A polygon that is being cut down.
#[derive(Default)]
pub(crate) struct Cutter {
    pub points: Vec<Vec3A>,
    spare: Vec<Vec3A>,
}

impl Cutter {
    pub fn load(&mut self, points: &[Vec3A]) {
        self.points.clear();
        self.points.extend_from_slice(points);
    }

    /// Keeps what is in front of the plane, and says whether there is any.
    pub fn keep(&mut self, plane: Plane) -> bool {
        let (mut low, mut high) = (f32::MAX, f32::MIN);
        for &point in &self.points {
            let distance = plane.distance(point);
            low = if distance < low { distance } else { low };
            high = if distance > high { distance } else { high };
        }
        if high > EPSILON && low < -EPSILON {
            self.cut(plane);
        }
        high > EPSILON
    }

    /// Keeps what is inside the sides, and says whether there is any.
    pub fn keep_inside(&mut self, sides: &[Sides]) -> bool {
        for four in sides {
            let (mut low, mut high) = (f32x4::splat(f32::MAX), f32x4::splat(f32::MIN));
            for &point in &self.points {
                let distances = four.normals.dot(point) - four.offsets;
                (low, high) = (low.fast_min(distances), high.fast_max(distances));
            }
            if high.simd_le(f32x4::splat(EPSILON)).any() {
                return false;
            }
            let cutting = low.simd_lt(f32x4::splat(-EPSILON)).to_bitmask();
            if !crate::set::ones(cutting.into()).all(|lane| self.keep(four.plane(lane as usize))) {
                return false;
            }
        }
        true
    }

    fn cut(&mut self, plane: Plane) {
        self.spare.clear();
        let mut last = self.points[self.points.len() - 1];
        let mut before = plane.distance(last);
        for &point in &self.points {
            let distance = plane.distance(point);
            if (before > EPSILON && distance < -EPSILON) || (before < -EPSILON && distance > EPSILON) {
                self.spare.push(last + (point - last) * (before / (before - distance)));
            }
            if distance >= -EPSILON {
                self.spare.push(point);
            }
            (last, before) = (point, distance);
        }
        std::mem::swap(&mut self.points, &mut self.spare);
    }
}
