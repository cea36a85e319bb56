//! Scenes that bring their own light, air and visibility, as a compiled map does.

use glam::Vec3;

/// What stands in for the daylight and the air. Light is a share of that which shows a white surface as white.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prelit {
    /// The sun's light on a surface that faces it. All other light is in the materials' light maps.
    pub sun: Vec3,
    /// The only haze that there is.
    pub fog: Option<Fog>,
    /// Whether each [`Zone::Cell`] may be in sight of the camera. One beyond the list is.
    pub cells: Vec<bool>,
    /// Whether [`Zone::Backdrop`] may be.
    pub shows_backdrop: bool,
    /// The body of water that the camera is in, or just over. A room may lie under a pool, so its shape does not say.
    pub submerged_in: Option<usize>,
}

impl Prelit {
    /// Metres from which a surface is the sky, and has no fog before it. `frame.wgsl` has the same.
    pub const SKY_DISTANCE: f32 = 90_000.0;

    /// Whether the camera may see something in a zone.
    pub fn shows(&self, zone: Zone) -> bool {
        match zone {
            Zone::Anywhere => true,
            Zone::Cell(cell) => self.cells.get(cell as usize) != Some(&false),
            Zone::Backdrop => self.shows_backdrop,
            Zone::Shade => false,
        }
    }
}

/// Fog that thickens evenly with distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// Its light.
    pub colour: Vec3,
    /// The metres at which it starts, and at which it would hide all.
    pub distances: [f32; 2],
    /// The most that it hides, from 0 to 1.
    pub density: f32,
}

/// The views in which something is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zone {
    /// All of them.
    #[default]
    Anywhere,
    /// The camera's and its reflections only while this cell is in sight.
    Cell(u32),
    /// Far scenery, which water mirrors only if it asks to.
    Backdrop,
    /// Only those of shadow maps.
    Shade,
}
