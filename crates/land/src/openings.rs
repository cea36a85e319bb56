//! Where the ground stops being a plain height field: tunnel mouths and pits.

use glam::{DVec2, DVec3};

use crate::{Bounds, Formation, SIDE_SLOPE};

/// Fall for each metre along a portal's wing walls, and so along the brow of the hill that they hold back.
pub const WING_SLOPE: f64 = 0.35;
/// Metres behind a portal's face between which the ground climbs from the cutting's floor to the brow. The
/// finest mesh smears that climb by a cell each way, and masonry must hide all of it.
const CLIMB: [f64; 2] = [1.5, 2.1];

/// The end of a cutting at a tunnel's mouth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Portal {
    /// The middle of its face, on the floor of the cutting.
    pub floor: DVec3,
    /// A unit vector into the hill.
    pub inward: DVec2,
    /// Metres from the middle to where the wing walls begin.
    pub half_width: f64,
    /// Metres from the floor to the ground behind the head wall.
    pub height: f64,
}

impl Portal {
    /// Metres behind the face, and to either side of the middle.
    fn local(&self, at: DVec2) -> DVec2 {
        let offset = at - self.floor.truncate();
        DVec2::new(offset.dot(self.inward), offset.perp_dot(self.inward).abs())
    }

    /// How far away a cutting can end and still bite into the hill behind the face, in metres.
    fn reach(&self) -> f64 {
        self.half_width + 6.0 + self.height / SIDE_SLOPE
    }

    /// All the ground that it can affect.
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.floor.truncate(), self.reach())
    }

    /// If a formation lies in the cutting that leads here, how far it is to one side.
    pub(crate) fn approached_by(&self, formation: &Formation) -> Option<f64> {
        let [start, end] = [formation.start, formation.end].map(|point| self.local(point.truncate()));
        let (nearer, height) =
            if start.x > end.x { (start, formation.start.z) } else { (end, formation.end.z) };
        let is_level = (height - self.floor.z).abs() < 3.0 + 0.25 * nearer.length();
        (nearer.x < 3.0 && nearer.length() < self.reach() && is_level).then_some(nearer.y)
    }

    /// If a tunnel's roof is near enough to spill out over the face, how far away it is.
    pub(crate) fn roofed_by(&self, roof: &Formation) -> Option<f64> {
        let local = self.local(roof.start.midpoint(roof.end).truncate());
        let is_level = (roof.start.z - self.floor.z - self.height).abs() < 3.0 + 0.25 * local.length();
        (local.x > 0.0 && local.y < self.half_width + 0.3 * local.x && is_level).then(|| local.length())
    }

    /// The height of the hill that the walls hold back. In front of them it is far under the floor.
    pub(crate) fn brow(&self, at: DVec2) -> f64 {
        let local = self.local(at);
        let (behind, fall) = (local.x - CLIMB[1], (local.y - self.half_width).max(0.0) * WING_SLOPE);
        let climb = behind * self.height / (CLIMB[1] - CLIMB[0]);
        // It steepens as it goes, so as to meet even a hill that is as steep as a cutting's side.
        self.floor.z + self.height - fall + climb.min(behind * SIDE_SLOPE + 0.02 * behind * behind)
    }

    /// Whether a point is on or beside the climb.
    pub(crate) fn is_beside(&self, at: DVec2, margin: f64) -> bool {
        let local = self.local(at);
        (local.x - CLIMB[0]).abs() < margin + 1.0 && local.y < self.reach()
    }
}

/// An upright box or drum inside which the ground is not drawn. Whatever is built there must close the hole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Void {
    /// Its middle.
    pub centre: DVec3,
    /// A unit vector along its length.
    pub along: DVec2,
    /// Half its length, width and height, in metres.
    pub half_size: DVec3,
    /// Whether it is an ellipse in plan.
    pub is_round: bool,
}

impl Void {
    /// Whether a point is inside it.
    pub fn holds(&self, point: DVec3) -> bool {
        let (offset, along) = (point - self.centre, self.along);
        let flat = offset.truncate();
        let within = DVec3::new(along.dot(flat), along.perp_dot(flat), offset.z).abs() / self.half_size;
        within.max_element() < 1.0 && (!self.is_round || within.truncate().length() < 1.0)
    }

    /// A box round it in plan.
    pub(crate) fn bounds(&self) -> Bounds {
        let along = self.along.abs();
        let reach = along * self.half_size.x + DVec2::new(along.y, along.x) * self.half_size.y;
        Bounds { low: self.centre.truncate() - reach, high: self.centre.truncate() + reach }
    }
}
