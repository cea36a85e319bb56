//! Upright rectangles of the plan.

use glam::DVec2;
use rstar::{
    AABB,
    primitives::{GeomWithData, Rectangle},
};

/// Something in an R-tree, under its bounds.
pub(crate) type Entry<T> = GeomWithData<Rectangle<[f64; 2]>, T>;

/// A rectangle whose sides run east and north, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its south-west corner.
    pub low: DVec2,
    /// Its north-east corner.
    pub high: DVec2,
}

impl Bounds {
    /// All the ground that there is.
    pub const WORLD: Self = Self { low: DVec2::splat(-1e9), high: DVec2::splat(1e9) };

    /// The square that reaches `reach` from a point.
    pub fn around(at: DVec2, reach: f64) -> Self {
        Self { low: at - reach, high: at + reach }
    }

    /// The least that holds some points, if there are any.
    pub fn of(points: impl IntoIterator<Item = DVec2>) -> Option<Self> {
        points.into_iter().map(|at| Self::around(at, 0.0)).reduce(Self::union)
    }

    /// The least that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// With each side moved out.
    #[must_use]
    pub fn grown(self, margin: f64) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// Whether the two overlap or touch.
    pub fn meets(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }

    /// Whether a point is in it or on its edge.
    pub fn holds(self, at: DVec2) -> bool {
        self.meets(Self::around(at, 0.0))
    }

    /// Its middle.
    pub fn middle(self) -> DVec2 {
        self.low.midpoint(self.high)
    }

    /// The squares of a grid that it touches, each counted east and north from the origin.
    pub fn squares(self, side: f64) -> impl Iterator<Item = [i32; 2]> {
        let [low, high] = [self.low, self.high].map(|corner| square_of(corner, side));
        (low[0]..=high[0]).flat_map(move |x| (low[1]..=high[1]).map(move |y| [x, y]))
    }

    /// One of those squares.
    pub fn of_square(square: [i32; 2], side: f64) -> Self {
        let low = DVec2::from(square.map(f64::from)) * side;
        Self { low, high: low + side }
    }

    /// As an R-tree is searched with it.
    pub(crate) fn envelope(self) -> AABB<[f64; 2]> {
        AABB::from_corners(self.low.into(), self.high.into())
    }

    /// As an R-tree holds something that lies in it.
    pub(crate) fn entry<T>(self, data: T) -> Entry<T> {
        Entry::new(Rectangle::from_aabb(self.envelope()), data)
    }
}

impl From<[DVec2; 2]> for Bounds {
    fn from([low, high]: [DVec2; 2]) -> Self {
        Self { low, high }
    }
}

/// The square of a grid that a point is in.
pub fn square_of(at: DVec2, side: f64) -> [i32; 2] {
    (at / side).floor().as_ivec2().to_array()
}
