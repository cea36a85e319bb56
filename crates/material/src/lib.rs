//! Materials, techniques and passes as plain data.
//!
//! A [`Material`] offers one look in several [`Technique`]s, best first. A technique draws an object once
//! for each of its [`Pass`]es, and a pass is everything that the device must be told for that draw. The
//! built-in surfaces are ordinary materials, so sorting, the state cache and fallback serve all of them.

mod builtin;
mod choice;
mod pass;
mod texture;
mod water;

pub use builtin::{Mapping, Standard};
pub use choice::{Capabilities, Choice, Quality, Rejection};
pub use pass::{Blend, Cull, Features, Pass, PassState, Program, Queue, TextureState, Values, Wrap};
pub use texture::{Encoding, Texture, linear_from_srgb, srgb_from_linear};
pub use water::{
    RIPPLE_SPREAD, WAVES_PER_TILE, WaterChoice, WaterKeys, WaterLook, WaterRules, WaterSighting, WaterTier,
};

/// One look, in as many techniques as it takes to reach every device.
#[derive(Clone, Debug)]
pub struct Material {
    /// Shown in messages and in graphics debuggers.
    pub name: String,
    /// Best first.
    pub techniques: Vec<Technique>,
    /// For water, what chooses among them in each frame.
    pub water: Option<WaterKeys>,
}

/// One way to get a material's look.
#[derive(Clone, Debug)]
pub struct Technique {
    /// Shown with the reason when the technique is rejected.
    pub name: String,
    /// The lowest quality setting that may use it.
    pub least_quality: Quality,
    /// Drawn in this order.
    pub passes: Vec<Pass>,
}
