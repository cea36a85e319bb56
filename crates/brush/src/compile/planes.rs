//! Numbers for planes, so that sides which are coplanar within tolerance are so exactly.

use std::collections::HashMap;

use glam::dvec3;

use crate::Plane;

/// A plane with its number. The two facings of a plane are `2n` and `2n + 1`.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    pub id: u32,
    pub plane: Plane,
}

impl Cut {
    /// For a plane that is never compared with others.
    pub fn unnumbered(plane: Plane) -> Self {
        Self { id: u32::MAX, plane }
    }

    pub fn flipped(&self) -> Self {
        Self { id: self.id ^ 1, plane: self.plane.flipped() }
    }

    /// The facing that nodes use: up its axis, or else as it was first met.
    pub fn upright(&self) -> Self {
        if self.id.is_multiple_of(2) { *self } else { self.flipped() }
    }

    pub fn is_coplanar(&self, other: &Self) -> bool {
        self.id / 2 == other.id / 2
    }
}

#[derive(Default)]
pub struct Planes {
    buckets: HashMap<i64, Vec<Cut>>,
    count: u32,
}

impl Planes {
    /// The known plane that matches, or a new one.
    pub fn number(&mut self, plane: Plane) -> Cut {
        let key = key(&plane);
        let mut near = (key - 1..=key + 1).filter_map(|key| self.buckets.get(&key)).flatten();
        if let Some(known) = near.find(|known| known.plane.matches(&plane)) {
            return *known;
        }
        let cut = Cut { id: self.count + u32::from(plane.normal.min_element() == -1.0), plane };
        self.count += 2;
        for cut in [cut, cut.flipped()] {
            self.buckets.entry(self::key(&cut.plane)).or_default().push(cut);
        }
        cut
    }
}

/// Planes that match differ by less than 1 in this, and few others do.
fn key(plane: &Plane) -> i64 {
    (plane.distance * 16.0 + plane.normal.dot(dvec3(17_389.0, 23_117.0, 29_311.0))).floor() as i64
}
