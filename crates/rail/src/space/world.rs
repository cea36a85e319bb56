//! What the railway stands in.

use std::{fmt, sync::Arc};

use glam::{DVec2, DVec3};

use super::Outline;
use crate::Pose;

/// An upright box that never moves, and that vehicles cannot pass through.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    /// What reports call it, such as `oak`.
    pub name: Arc<str>,
    /// The middle of its underside.
    pub base: DVec3,
    /// The unit direction of its length.
    pub ahead: DVec2,
    /// Half its length and half its width, in metres.
    pub half: DVec2,
    /// In metres.
    pub height: f64,
}

impl Solid {
    /// The frame of a buffer stop, behind its `face` and clear of any vehicle that presses on that.
    pub fn buffer_stop(face: &Pose) -> Self {
        let (base, half) = (face.position + face.direction * 2.0, DVec2::new(1.0, 0.9));
        Self { name: "buffer stop".into(), base, ahead: face.ahead(), half, height: 1.3 }
    }

    pub(crate) fn outline(&self) -> Outline {
        Outline::new(self.base, self.ahead, self.half, 0.0, self.height)
    }
}

/// The ground, and the obstacles on it.
#[derive(Clone)]
pub struct World {
    /// The height of the ground at a point. Only derailed vehicles ask for it.
    pub ground: Arc<dyn Fn(DVec2) -> f64 + Send + Sync>,
    /// Trees, buildings and the like.
    pub solids: Vec<Solid>,
    /// Piers and abutments. Only derailed vehicles hit them, so that no line is blocked by what carries it.
    pub supports: Vec<Solid>,
}

impl World {
    /// Level ground at this height, with nothing on it.
    pub fn flat(height: f64) -> Self {
        Self { ground: Arc::new(move |_| height), solids: Vec::new(), supports: Vec::new() }
    }
}

impl Default for World {
    /// The ground under track whose rail tops are at 0.
    fn default() -> Self {
        Self::flat(-0.6)
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("World").field("solids", &self.solids.len()).finish_non_exhaustive()
    }
}
