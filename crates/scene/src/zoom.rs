//! The way that a camera backs off from the ground to orbit.
//!
//! As it goes it tips towards straight down, or the planet would end at the foot of the picture. The tipping is a
//! function of the distance alone, so coming back retraces it.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3};
use tidewater_land::{Globe, Ground, noise::smoothstep};

use crate::Camera;

/// On the way down it flattens no further than this many radians, unless it was flatter already.
const LEAST_PITCH: f64 = 0.12;
/// The steepest, which still has a heading.
pub const MOST_PITCH: f64 = 1.55;

/// An arm from what a camera looks at to its eye, in the level frame there, once it is `distance` metres long. It begins
/// to tip at `from` metres.
pub fn lengthened(arm: DVec3, distance: f64, from: f64, globe: &Globe) -> DVec3 {
    let lean = |metres: f64| {
        let risen = smoothstep(from.ln() as f32, (15.0 * from).max(3e4).ln() as f32, metres.ln() as f32);
        (1.0 - 0.36 * f64::from(risen)) / (1.0 + ((metres - from).max(0.0) / (0.45 * globe.radius)).powf(1.5))
    };
    let before = arm.z.atan2(arm.truncate().length());
    let pitch = FRAC_PI_2 - (FRAC_PI_2 - before) * lean(distance) / lean(arm.length());
    let pitch = pitch.clamp(before.min(LEAST_PITCH), MOST_PITCH.max(before));
    (arm.truncate().normalize_or(DVec2::NEG_Y) * pitch.cos()).extend(pitch.sin()) * distance
}

impl Camera {
    /// The view once it has backed off, or closed in, to `distance` metres from what it looks at. It keeps as high over
    /// the ground as it began, or as a fiftieth of that distance.
    #[must_use]
    pub fn zoomed(&self, distance: f64, ground: &Ground) -> Self {
        let (globe, arm) = (ground.globe(), self.eye - self.at);
        let level = globe.station(self.at).layout_from_local;
        let eye = self.at
            + level * lengthened(level.transpose() * arm, distance, arm.length().min(distance), globe);
        let (start, clearance) = (globe.locate(self.eye), |at: DVec3| at.z - ground.height(at.truncate()));
        let (at, least) = (globe.locate(eye), clearance(start).min(0.02 * distance));
        let eye = if clearance(at) < least {
            globe.place(at.truncate(), at.z - clearance(at) + least)
        } else {
            eye
        };
        Self { eye, ..*self }
    }
}
