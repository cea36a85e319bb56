//! Numbers as a layout has them: rounded, and with headings by the compass.

use glam::DVec2;

/// To the centimetre, which keeps a file short.
pub(crate) fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// The compass heading of a direction in plan.
pub fn heading_of(direction: DVec2) -> f64 {
    direction.x.atan2(direction.y).to_degrees().rem_euclid(360.0)
}

/// The other way round, as a unit vector.
pub(crate) fn direction_of(heading: f64) -> DVec2 {
    DVec2::from_angle((90.0 - heading).to_radians())
}
