//! A pass: the program, fixed-function state, values and textures of one draw.

use std::sync::Arc;

use crate::{Colouring, Compare, PassState, Sampler, Shaders, Stage, Texture};

/// Everything that the device must be told to draw an object once.
#[derive(Clone, Debug)]
pub struct Pass {
    /// The shader.
    pub program: Program,
    /// The optional parts of the shader that are on.
    pub features: Features,
    /// Blending, depth and culling.
    pub state: PassState,
    /// The numbers that the shader reads. Passes share pipelines, never values.
    pub values: Values,
    /// For the built-in shaders, unit 0 is the colour map and unit 1 the surface map, and a missing one reads as
    /// neutral.
    pub textures: Vec<TextureState>,
    /// Within its queue, a pass with a lower number is drawn before one with a higher.
    pub priority: u8,
}

impl Pass {
    /// The middle of the range of [`Pass::priority`].
    pub const USUAL_PRIORITY: u8 = 128;

    /// A pass with no textures, and all else as usual.
    pub fn new(program: Program) -> Self {
        let (features, state, values) = Default::default();
        Self { program, features, state, values, textures: Vec::new(), priority: Self::USUAL_PRIORITY }
    }

    /// Whether it only changes the colour of pixels that a solid pass has drawn.
    pub(crate) fn lies_on(&self, first: &Self) -> bool {
        let (Program::Stages(under), Program::Stages(_)) = (&first.program, &self.program) else {
            return false;
        };
        let shape = |state: PassState| (state.cull, state.depth_bias, state.fill, state.depth_test);
        let is_covered = match self.state.depth_compare {
            Compare::Equal => true,
            Compare::LessEqual => under.alpha_test.is_none(),
            _ => false,
        };
        is_covered && first.state.is_solid() && shape(first.state) == shape(self.state)
    }

    /// Whether it is a user's, and changes with the clock.
    pub fn is_animated(&self) -> bool {
        let moves =
            |unit: &TextureState| !unit.stage.motion.drivers.is_empty() || unit.stage.frames.len() > 1;
        match &self.program {
            Program::Shaders { shaders, .. } => shaders.wgsl.contains("host_time("),
            _ => self.textures.iter().any(moves),
        }
    }
}

/// The parts of a frame, in the order in which they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Queue {
    /// Into the G-buffer and the shadow maps, sorted by pipeline and material.
    Opaque,
    /// A user's passes that blend nothing, or follow one that does not, but have no place in the G-buffer.
    Coats,
    /// Lit on its own and blended, far to near.
    Blended,
}

/// What works out a pass's colour: a built-in shader, or something from a user's file.
#[derive(Clone, Debug, PartialEq)]
pub enum Program {
    /// A mesh with metallic-roughness shading.
    Standard,
    /// The tiles of the ground.
    Ground,
    /// The surface of a body of water.
    Water,
    /// The stage of each texture unit in turn.
    Stages(Colouring),
    /// A user's shaders.
    Shaders {
        /// Equal ones share a pipeline.
        shaders: Arc<Shaders>,
        /// The bytes of their uniforms, which are this pass's alone.
        uniforms: Vec<u8>,
    },
}

impl Program {
    /// Whether it is from a user's file. Its colours are then those that the screen shows, and not light.
    pub fn is_own(&self) -> bool {
        matches!(self, Self::Stages(_) | Self::Shaders { .. })
    }
}

/// Optional parts of a program. Each combination in use is a pipeline of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Features {
    /// Reads the colour map.
    pub colour_map: bool,
    /// Reads the surface map.
    pub surface_map: bool,
    /// Takes all but the sun's light from a light map in unit 1.
    pub light_map: bool,
    /// Blends to a second colour map in unit 2.
    pub second_map: bool,
    /// Leaves out texels whose alpha is under one half.
    pub cutout: bool,
    /// Takes texture coordinates from the layout's east and north.
    pub world_mapped: bool,
    /// Keeps textures at their size on a stretched instance.
    pub wall_mapped: bool,
    /// Water: shows a planar reflection, and not a cubemap.
    pub reflections: bool,
    /// Water: shows its bed.
    pub refraction: bool,
    /// A user's pass: is lit by lamps. The renderer sets it.
    pub lamps: bool,
    /// A user's pass: is in a scene with no ground and no tunnels. The renderer sets it.
    pub landless: bool,
    /// A user's pass: blends with what an earlier one has put in the G-buffer. The renderer sets it.
    pub skin: bool,
}

/// The numbers that a pass's shader reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values {
    /// Linear colour and opacity, multiplied with the mesh's. For water, the albedo of deep water and the strength of
    /// its reflection.
    pub colour: [f32; 4],
    /// Repeats of the textures for each unit of texture coordinate.
    pub texture_scale: f32,
    /// Strength of the surface map's normals; 1 is as stored. For water, the root mean square slope.
    pub bump: f32,
    /// Share of light that passes through, as through a leaf, from 0 to 1.
    pub translucency: f32,
    /// How far the wind moves a cut-out, where 1 suits leaves and grass.
    pub sway: f32,
    /// Water: extinction per metre of red, green and blue.
    pub extinction: [f32; 3],
    /// Water: how much foam it has, from 0 to 1.
    pub foam: f32,
}

impl Default for Values {
    fn default() -> Self {
        Self {
            colour: [1.0; 4],
            texture_scale: 1.0,
            bump: 1.0,
            translucency: 0.0,
            sway: 0.0,
            extinction: [0.0; 3],
            foam: 0.0,
        }
    }
}

/// One texture unit of a pass.
#[derive(Clone, Debug)]
pub struct TextureState {
    /// Shared between passes, and uploaded once.
    pub texture: Arc<Texture>,
    /// How it is read.
    pub sampler: Sampler,
    /// What it does in a pass of [`Program::Stages`].
    pub stage: Stage,
}

impl TextureState {
    /// A unit whose stage multiplies.
    pub fn new(texture: Arc<Texture>, sampler: Sampler) -> Self {
        Self { texture, sampler, stage: Stage::default() }
    }
}
