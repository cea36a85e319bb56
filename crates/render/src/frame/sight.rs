//! What the passes need to prepare one frame.

use glam::DVec2;
use tidewater_scene::{Camera, Scene};

use super::{Vantage, View};
use crate::{Gpu, Options, draw::Lens, ground::GroundTiles, options::Tuning, sky::Conditions};

#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub gpu: &'a Gpu,
    pub scene: &'a Scene,
    /// The vantage's, in its level frame.
    pub camera: &'a Camera,
    pub vantage: &'a Vantage,
    /// The camera's view, without jitter.
    pub view: &'a View,
    /// Width over height.
    pub aspect: f64,
    pub lens: Lens,
    pub options: Options,
    pub tuning: Tuning,
    pub ground: &'a GroundTiles,
    pub conditions: Conditions,
    /// This frame's offset of the picture, in texture coordinates.
    pub jitter: DVec2,
    /// Whether nothing has moved since the last frame, so that work which was put off should be done now.
    pub is_still: bool,
}
