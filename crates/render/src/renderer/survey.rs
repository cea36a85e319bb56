//! What a frame chose, for another engine that is to draw the same.

use tidewater_land::Leaf;

use super::Renderer;
use crate::options::Tuning;

/// The ground and the shadows of one frame.
#[derive(Clone, Debug)]
pub struct Survey {
    /// The ground's tiles, in view or not.
    pub tiles: Vec<Leaf>,
    /// Metres from the camera to the end of each of the sun's maps of objects.
    pub shadow_reaches: Vec<f64>,
    /// Texels along the side of each.
    pub shadow_size: u32,
}

impl Renderer {
    /// That of the last frame.
    pub fn survey(&self) -> Survey {
        let tuning = Tuning::of(self.options.quality);
        Survey {
            tiles: self.ground.chosen().iter().map(|chosen| chosen.leaf).collect(),
            shadow_reaches: self.shadows.reaches.iter().copied().take(tuning.cascades).collect(),
            shadow_size: tuning.shadow_size,
        }
    }
}
