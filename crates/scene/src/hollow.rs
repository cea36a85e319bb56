//! Spaces that are shut off from the sky.

use glam::DVec3;

/// A straight length of tunnel. Whatever is in it loses daylight, the more the farther it is from a mouth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hollow {
    /// The middle of its floor at each end.
    pub ends: [DVec3; 2],
    /// Metres from each end to the open air, going away from the other end.
    pub depths: [f64; 2],
    /// In metres.
    pub half_width: f64,
    /// In metres.
    pub height: f64,
}
