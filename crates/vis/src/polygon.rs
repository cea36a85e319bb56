//! Planes, boxes, and cutting a convex polygon down.

use glam::Vec3A;

/// A point this near to a plane is on it, in units. So an opening must be wider than this to be seen through,
/// and the lines that only graze a row of corners, of which maps on a grid are full, do not count. It is twice
/// the step between `f32`s at the edge of Source's world.
pub(crate) const EPSILON: f32 = 0.004;

#[derive(Clone, Copy, Default)]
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

    pub fn has_in_front(&self, points: &[Vec3A]) -> bool {
        points.iter().any(|&point| self.distance(point) > EPSILON)
    }

    /// Whether some of the box is in front.
    pub fn reaches(&self, bounds: &Bounds) -> bool {
        (self.normal * bounds.centre + self.normal.abs() * bounds.half).element_sum() - self.offset > EPSILON
    }
}

/// A box along the axes.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub centre: Vec3A,
    pub half: Vec3A,
}

impl Bounds {
    pub fn round(mut points: impl Iterator<Item = Vec3A>) -> Self {
        let first = points.next().unwrap_or_default();
        let (low, high) = points.fold((first, first), |(low, high), point| (low.min(point), high.max(point)));
        Self { centre: (low + high) * 0.5, half: (high - low) * 0.5 }
    }

    /// The least distance between the two.
    pub fn gap(&self, other: &Self) -> f32 {
        ((self.centre - other.centre).abs() - (self.half + other.half)).max(Vec3A::ZERO).length()
    }
}

/// A convex polygon that is being cut down. It keeps its memory from one to the next.
#[derive(Default)]
pub(crate) struct Cutter {
    pub points: Vec<Vec3A>,
    spare: Vec<Vec3A>,
}

impl Cutter {
    pub fn load(&mut self, points: &[Vec3A]) -> &mut Self {
        self.points.clear();
        self.points.extend_from_slice(points);
        self
    }

    /// Keeps what is in front of the plane, and says whether there is any.
    pub fn keep(&mut self, plane: Plane) -> bool {
        let (mut is_in_front, mut is_behind) = (false, false);
        for &point in &self.points {
            let distance = plane.distance(point);
            is_in_front |= distance > EPSILON;
            is_behind |= distance < -EPSILON;
        }
        if is_in_front && is_behind {
            self.cut(plane);
        }
        is_in_front
    }

    fn cut(&mut self, plane: Plane) {
        self.spare.clear();
        let mut last = self.points[self.points.len() - 1];
        let mut before = plane.distance(last);
        for &point in &self.points {
            let distance = plane.distance(point);
            if before.min(distance) < -EPSILON && before.max(distance) > EPSILON {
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
