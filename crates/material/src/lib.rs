//! Materials, techniques and passes as plain data.
//!
//! A [`Material`] offers one look in several [`Technique`]s, best first. A technique draws an object once
//! for each of its [`Pass`]es, and a pass is everything that the device must be told for that draw. The
//! built-in surfaces are ordinary materials, so sorting, the state cache and fallback serve all of them.

mod builtin;
mod choice;
mod control;
mod levels;
mod motion;
mod pass;
mod sampler;
mod shaders;
mod split;
mod stage;
mod state;
mod texture;
mod water;

pub use builtin::{LIGHT_MAP_RANGE, Mapping, Standard};
pub use choice::{Capabilities, Choice, Quality, Rejection};
pub use control::{Contents, Control, Setting, Widget};
pub use levels::Levels;
pub use motion::{Driven, Motion, Wave, WaveForm};
pub use pass::{Features, Pass, Program, Queue, TextureState, Values};
pub use sampler::{Filter, Sampler, Wrap};
pub use shaders::{HOST, HOST_ATTRIBUTES, HOST_LIGHT, Shaders};
pub use stage::{Colouring, Combine, Coordinates, Operand, Operation, Paint, Stage};
pub use state::{
    Blend, Compare, Cull, Equation, Factor, Fill, Join, PassState, Stencil, StencilAction, StencilFace,
};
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
    /// Why no device can run it, if its reader found a reason.
    pub unsupported: Option<String>,
}

impl Material {
    /// A material that is not water. With no technique that can run, it draws as a placeholder.
    pub fn new(name: impl Into<String>, techniques: Vec<Technique>) -> Self {
        Self { name: name.into(), techniques, water: None }
    }

    /// The first pass of its best technique, which stands for it where only one can.
    pub fn best_pass(&self) -> Option<&Pass> {
        self.techniques.first()?.passes.first()
    }

    /// Whether a user's pass of it changes with the clock.
    pub fn is_animated(&self) -> bool {
        self.techniques.iter().flat_map(|technique| &technique.passes).any(Pass::is_animated)
    }

    /// A stand-in for the material of this name in a scene's list, which can be replaced with no change to a model.
    pub fn named(name: impl Into<String>) -> Self {
        Self::new(name, Vec::new())
    }
}

impl Technique {
    /// A technique for any quality.
    pub fn new(name: impl Into<String>, passes: Vec<Pass>) -> Self {
        Self { name: name.into(), least_quality: Quality::Low, passes, unsupported: None }
    }

    /// The part of the frame that draws each of its passes on a model.
    pub fn queues(&self) -> Vec<Queue> {
        let is_blended = self.passes.first().is_some_and(|pass| pass.state.blend != Blend::Opaque);
        let mut is_solid = !self.passes.iter().any(|pass| pass.state.reads_more_than_colour());
        let queue = |pass: &Pass| {
            is_solid &= pass.state.is_solid() || pass.lies_on(&self.passes[0]);
            match pass.program.is_own() {
                false if pass.state.blend == Blend::Opaque => Queue::Opaque,
                true if is_solid => Queue::Opaque,
                true if !is_blended => Queue::Coats,
                _ => Queue::Blended,
            }
        };
        self.passes.iter().map(queue).collect()
    }
}
