//! Lamps.

use glam::{DVec3, Vec3};

/// A lamp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// In metres.
    pub position: DVec3,
    /// Linear colour, of luminance about 1.
    pub colour: Vec3,
    /// All the light that it gives.
    pub lumens: f32,
    /// For a spot: the unit direction, and the full cone in degrees.
    pub cone: Option<(Vec3, f32)>,
    /// Half the width of its lantern, in metres. Shadows soften with it, and nothing within it casts one.
    pub radius: f32,
    /// Off for lamps that are there to be seen and light next to nothing, such as a signal's.
    pub casts_shadow: bool,
}

impl Light {
    /// A bare white lamp that casts shadows.
    pub fn new(position: DVec3, lumens: f32) -> Self {
        Self { position, colour: Vec3::ONE, lumens, cone: None, radius: 0.2, casts_shadow: true }
    }
}
