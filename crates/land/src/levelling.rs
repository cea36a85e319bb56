//! The height of one point, gathered from the works near it in any order.

use glam::DVec2;

use crate::{
    Basin, Bounds, FORMATION_HALF_WIDTH, Formation, Patch, Portal, SIDE_SLOPE,
    basin::Digging,
    earthworks::{AREA_REACH, Allowed},
};

/// The shape of the ground at a point.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    /// In metres.
    pub height: f64,
    /// Metres by which levelling has raised it; negative in a cutting.
    pub fill: f32,
    /// Metres to the nearest centre line on the ground. Infinite far from track.
    pub to_track: f32,
    /// Metres to the nearest centre line on a bridge. Infinite far from bridges.
    pub to_bridge: f32,
    /// Metres up to the floor of that bridge.
    pub headroom: f32,
}

/// What a length of line asks of the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    /// To be at its height.
    Carry,
    /// To stay below it.
    Clear,
    /// To stay above it.
    Cover,
}

/// A length of line, with what was worked out about it when the ground was made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strip {
    pub line: Formation,
    pub duty: Duty,
    /// How far its slopes spread from the centre line, in metres.
    pub reach: f64,
    /// The portal at which its slopes stop, by index.
    pub portal: Option<usize>,
}

impl Strip {
    /// All the ground that it can affect.
    pub(crate) fn bounds(&self) -> Bounds {
        let (a, b) = (self.line.start.truncate(), self.line.end.truncate());
        Bounds { low: a.min(b), high: a.max(b) }.grown(self.reach)
    }
}

/// A point's height in the making.
pub(crate) struct Levelling {
    at: DVec2,
    natural: f64,
    digging: Digging,
    yards: Allowed,
    line: Allowed,
    to_track: f64,
    /// The distance to the nearest bridge, and the height of its floor.
    bridge: (f64, f64),
}

impl Levelling {
    pub(crate) fn new(at: DVec2, natural: f64) -> Self {
        let far = f64::INFINITY;
        Self {
            at,
            natural,
            digging: Digging::NONE,
            yards: Allowed::ANY,
            line: Allowed::ANY,
            to_track: far,
            bridge: (far, far),
        }
    }

    /// Takes in a pond whose shore is `distance` metres away.
    pub(crate) fn basin(&mut self, basin: &Basin, distance: f64) {
        self.digging.add(basin, distance);
    }

    /// Takes in a patch, if it is levelled. Only then is its distance worked out.
    pub(crate) fn patch(&mut self, patch: &Patch, distance: impl FnOnce() -> f64) {
        if let Some(level) = patch.level {
            // Paving is held up by a wall, as on a quay.
            let fill_slope = if patch.cover.is_built() { 4.0 } else { SIDE_SLOPE };
            self.yards.narrow(level, distance(), AREA_REACH, fill_slope);
        }
    }

    pub(crate) fn strip(&mut self, strip: &Strip, portals: &[Portal]) {
        let (distance, height) = strip.line.measure(self.at);
        let (beyond, reach) = (distance - FORMATION_HALF_WIDTH, strip.reach - FORMATION_HALF_WIDTH);
        let brow = strip.portal.map(|index| portals[index].brow(self.at));
        match strip.duty {
            Duty::Carry => {
                self.line.carry(height, beyond, reach, brow.unwrap_or(f64::MIN));
                if brow.is_none_or(|brow| brow < height + 1.0) {
                    self.to_track = self.to_track.min(distance);
                }
            }
            Duty::Clear => {
                self.line.cut(height, beyond, reach, brow.unwrap_or(f64::MIN));
                if (distance, height) < self.bridge {
                    self.bridge = (distance, height);
                }
            }
            Duty::Cover => self.line.fill(height, beyond, reach, brow.unwrap_or(f64::MAX)),
        }
    }

    pub(crate) fn spot(&self) -> Spot {
        let before = self.digging.walls(self.yards.clamp(self.digging.ponds(self.natural)));
        let height = self.line.clamp(before);
        Spot {
            height,
            fill: (height - before) as f32,
            to_track: self.to_track as f32,
            to_bridge: self.bridge.0 as f32,
            headroom: (self.bridge.1 - height) as f32,
        }
    }
}
