//! All that another engine needs to draw the same frames, but for the meshes and the texels, which are in files
//! beside it. The harness compiles this file too, so it uses nothing but serde.
//!
//! The axes are glTF's: x east, y up and z south. Light is linear and already exposed. Indices are into the
//! [`Script`]'s lists.

use serde::{Deserialize, Serialize};

/// The [`Script`], as JSON.
pub const SCRIPT_FILE: &str = "script.json";
/// The meshes.
pub const MESH_FILE: &str = "meshes.glb";
/// The light that a texel of a sky stands for when it is white.
pub const SKY_WHITE: f32 = 2.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Script {
    pub textures: Vec<Texture>,
    pub materials: Vec<Material>,
    pub models: Vec<Model>,
    /// Things that stand still. Long grass and tiles of ground come and go, a group at a time.
    pub groups: Vec<Vec<Object>>,
    pub legs: Vec<Leg>,
    /// Texels along the side of a shadow map.
    pub shadow_size: u32,
    /// The share of light that each metre of haze takes.
    pub haze_density: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Texture {
    /// It has four bytes a texel, and holds each mipmap in turn. A PNG would not have the mipmaps.
    pub file: String,
    pub size: [u32; 2],
    /// 1, or 6 for a cubemap.
    pub faces: u32,
    pub levels: u32,
    pub is_srgb: bool,
    pub repeats: bool,
    pub anisotropy: u16,
}

/// The fields are those of a `Standard` material.
#[derive(Serialize, Deserialize)]
pub struct Material {
    pub colour: [f32; 4],
    pub colour_map: Option<usize>,
    pub surface_map: Option<usize>,
    pub mapping: Mapping,
    pub cover: Cover,
    pub texture_scale: f32,
    pub bump: f32,
    pub translucency: f32,
    pub is_two_sided: bool,
}

/// Where texture coordinates come from.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mapping {
    Mesh,
    World,
    Wall,
}

/// How a surface hides what is behind it.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cover {
    Opaque,
    Cutout,
    Blended,
}

#[derive(Serialize, Deserialize)]
pub struct Model {
    /// The least and the greatest corner of a box round it.
    pub bounds: [[f32; 3]; 2],
    pub parts: Vec<Part>,
    /// Under this many pixels to the metre it is too small to draw.
    pub vanishes_under: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Part {
    /// Its place in the GLB.
    pub mesh: usize,
    pub material: usize,
    pub triangles: u64,
    /// It is drawn from the first of these and under the second.
    pub pixels_per_metre: [f32; 2],
    pub casts_shadow: bool,
}

/// A copy of a model, which is stretched, sheared, bent, turned and moved, in that order.
#[derive(Clone, Serialize, Deserialize)]
pub struct Object {
    pub model: usize,
    pub position: [f32; 3],
    pub rotation: [f32; 4],
    /// Along each axis.
    pub stretch: [f32; 3],
    /// What its size on screen is multiplied by when its parts are chosen.
    pub scale: f32,
    pub shear: f32,
    pub bend: f32,
    pub tint: [f32; 3],
}

#[derive(Serialize, Deserialize)]
pub struct Leg {
    pub name: String,
    /// Radians from the bottom of the picture to the top.
    pub fov: f32,
    pub daylight: Daylight,
    pub frames: Vec<Frame>,
}

#[derive(Serialize, Deserialize)]
pub struct Daylight {
    /// Towards the sun.
    pub sun: [f32; 3],
    /// The illuminance of a surface that faces it.
    pub sunlight: [f32; 3],
    /// The sky's radiance: its mean for a level surface, and that low down ahead.
    pub ambient: [f32; 3],
    pub haze: [f32; 3],
    /// A cubemap, whose z is north.
    pub sky: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Frame {
    pub eye: [f32; 3],
    pub at: [f32; 3],
    /// Metres to the end of each shadow map.
    pub shadow_reaches: Vec<f32>,
    /// Those that it has, in rising order.
    pub groups: Vec<usize>,
    /// One that keeps its index and its model is the same thing as in the last frame.
    pub movers: Vec<Object>,
}
