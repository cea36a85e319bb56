//! Planes, boxes and Hammer's angles.

use glam::{DMat3, DVec3};

/// No coordinate of a map is further from 0.
pub const WORLD_LIMIT: f64 = 16384.0;
/// Normals whose parts differ by less are the same.
pub(crate) const NORMAL_TOLERANCE: f64 = 1e-5;
/// So are the distances of planes.
pub(crate) const DISTANCE_TOLERANCE: f64 = 0.01;

/// The points `p` with `normal · p = distance`. Its front is where the normal points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Of length 1.
    pub normal: DVec3,
    /// From the origin, along the normal.
    pub distance: f64,
}

impl Plane {
    /// Through points that run clockwise seen from its front, unless they are in a line. As in VBSP, a plane that
    /// is very nearly on an axis or on a whole unit is put there.
    pub fn through([a, b, c]: [DVec3; 3]) -> Option<Self> {
        Some(Self::snapped((a - b).cross(c - b).try_normalize()?, (a + b + c) / 3.0))
    }

    /// Through a point, and snapped as in [`Self::through`].
    pub(crate) fn snapped(normal: DVec3, point: DVec3) -> Self {
        let axis = normal.abs().max_position();
        let is_axial = 1.0 - normal[axis].abs() < NORMAL_TOLERANCE;
        let normal = if is_axial { DVec3::AXES[axis] * normal[axis].signum() } else { normal };
        let distance = normal.dot(point);
        let is_whole = (distance - distance.round()).abs() < DISTANCE_TOLERANCE;
        Self { normal, distance: if is_whole { distance.round() } else { distance } }
    }

    /// How far a point is in front of it; negative behind it.
    pub fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }

    /// The same points, facing the other way.
    #[must_use]
    pub fn flipped(&self) -> Self {
        Self { normal: -self.normal, distance: -self.distance }
    }

    /// Whether it faces along x, y or z.
    pub(crate) fn is_axial(&self) -> bool {
        self.normal.abs().max_element() == 1.0
    }

    /// Whether VBSP takes the two for one plane, facing the same way.
    pub fn matches(&self, other: &Self) -> bool {
        (self.distance - other.distance).abs() < DISTANCE_TOLERANCE
            && self.normal.abs_diff_eq(other.normal, NORMAL_TOLERANCE)
    }
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least corner.
    pub min: DVec3,
    /// The greatest.
    pub max: DVec3,
}

impl Bounds {
    /// Round nothing.
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// The smallest that holds the points.
    pub fn around<'a>(points: impl IntoIterator<Item = &'a DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, &point| bounds.union(Self { min: point, max: point }))
    }

    /// The smallest that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// With every face moved outwards.
    #[must_use]
    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// Whether it holds no point.
    pub fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    /// Its middle.
    pub fn centre(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    /// Its extent along each axis.
    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    /// Whether a point is in it or on it.
    pub fn contains(&self, point: DVec3) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// Whether the two share some volume. Touching is not enough.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The planes of its faces, facing out: -x, +x, -y, +y, -z, +z.
    pub fn planes(&self) -> [Plane; 6] {
        std::array::from_fn(|face| match (face / 2, face % 2) {
            (axis, 0) => Plane { normal: -DVec3::AXES[axis], distance: -self.min[axis] },
            (axis, _) => Plane { normal: DVec3::AXES[axis], distance: self.max[axis] },
        })
    }

    /// The least and the greatest height of its corners over a plane.
    pub fn heights_over(&self, plane: &Plane) -> [f64; 2] {
        let (middle, reach) = (plane.height_of(self.centre()), plane.normal.abs().dot(self.size()) / 2.0);
        [middle - reach, middle + reach]
    }
}

/// The turn of Hammer's `angles`: pitch (nose down), yaw and roll in degrees. Its columns are forward, left and up.
pub fn rotation(angles: DVec3) -> DMat3 {
    let [pitch, yaw, roll] = angles.to_array().map(f64::to_radians);
    let turn = DMat3::from_rotation_z(yaw) * DMat3::from_rotation_y(pitch) * DMat3::from_rotation_x(roll);
    // Quarter turns are exact, so that turned brushes stay on the grid.
    let exact = |part: f64| if (part - part.round()).abs() < 1e-12 { part.round() } else { part };
    DMat3::from_cols_array(&turn.to_cols_array().map(exact))
}
