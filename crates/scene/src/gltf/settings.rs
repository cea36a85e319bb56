//! How a file's axes and units become a model's.

use glam::{Affine3A, Mat3, Vec3};

/// The file's axis that its front faces. Up is always +Y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Forward {
    /// +X.
    PlusX,
    /// -X.
    MinusX,
    /// +Z, which is glTF's convention.
    #[default]
    PlusZ,
    /// -Z.
    MinusZ,
}

/// The point of the file that becomes the model's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    /// Its own.
    #[default]
    File,
    /// The middle of the bottom of the box round it.
    Base,
    /// A point in its own axes and units.
    Point(Vec3),
}

/// How a file becomes a model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Metres for each of the file's units.
    pub scale: f32,
    /// Which way it faces.
    pub forward: Forward,
    /// Where it is held.
    pub origin: Origin,
}

impl Default for Settings {
    fn default() -> Self {
        Self { scale: 1.0, forward: Forward::default(), origin: Origin::default() }
    }
}

impl Forward {
    /// As a unit vector in the file's axes.
    pub fn direction(self) -> Vec3 {
        match self {
            Self::PlusX => Vec3::X,
            Self::MinusX => Vec3::NEG_X,
            Self::PlusZ => Vec3::Z,
            Self::MinusZ => Vec3::NEG_Z,
        }
    }
}

impl Settings {
    /// From the axes of a file that has these bounds to the model's: x forward, y left and z up.
    pub fn transform(&self, [low, high]: [Vec3; 2]) -> Affine3A {
        let origin = match self.origin {
            Origin::File => Vec3::ZERO,
            Origin::Base => low.midpoint(high).with_y(low.y),
            Origin::Point(point) => point,
        };
        let ahead = self.forward.direction();
        let turn = Mat3::from_cols(ahead, Vec3::Y.cross(ahead), Vec3::Y).transpose();
        Affine3A::from_mat3(turn * self.scale) * Affine3A::from_translation(-origin)
    }
}
