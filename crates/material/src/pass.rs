//! A pass: the program, fixed-function state, values and textures of one draw.

use std::sync::Arc;

use crate::Texture;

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
    /// Unit 0 is the colour map and unit 1 the surface map. A missing one reads as neutral.
    pub textures: Vec<TextureState>,
}

impl Pass {
    /// The part of the frame that draws this pass on a model.
    pub fn queue(&self) -> Queue {
        if self.state.blend == Blend::Opaque { Queue::Opaque } else { Queue::Blended }
    }
}

/// The parts of a frame, in the order in which they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Queue {
    /// Into the G-buffer and the shadow maps, sorted by pipeline and material.
    Opaque,
    /// Lit on its own and blended, far to near.
    Blended,
}

/// The built-in shaders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Program {
    /// A mesh with metallic-roughness shading.
    Standard,
    /// The tiles of the ground.
    Ground,
    /// The surface of a body of water.
    Water,
}

/// Optional parts of a program. Each combination in use is a pipeline of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Features {
    /// Reads the colour map.
    pub colour_map: bool,
    /// Reads the surface map.
    pub surface_map: bool,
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
    /// Water: is seen from below.
    pub underside: bool,
}

/// The fixed-function state of a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PassState {
    /// How the result meets the picture.
    pub blend: Blend,
    /// Which faces are left out.
    pub cull: Cull,
    /// Whether nearer surfaces hide this one.
    pub depth_test: bool,
    /// Whether this surface hides farther ones.
    pub depth_write: bool,
}

impl Default for PassState {
    fn default() -> Self {
        Self { blend: Blend::Opaque, cull: Cull::Back, depth_test: true, depth_write: true }
    }
}

/// How a pass's result meets the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Blend {
    /// Replaces it.
    Opaque,
    /// Covers it by alpha. Reflections stay at full strength, as on glass.
    Alpha,
}

/// Which faces are left out. Front faces wind anticlockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cull {
    /// Neither.
    None,
    /// Those that face away.
    Back,
}

/// The numbers that a pass's shader reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values {
    /// Linear colour and opacity, multiplied with the mesh's. For water, the albedo of deep water.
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
    /// What lies outside 0 to 1.
    pub wrap: Wrap,
}

/// What a texture shows outside 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// It tiles.
    Repeat,
    /// Its edge.
    Clamp,
}
