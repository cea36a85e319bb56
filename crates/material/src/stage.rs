//! Texture stages: a pass's colour worked out with no shader of its own, a texture at a time.

use std::sync::Arc;

use crate::{Compare, Motion, Texture};

/// The colour that a pass of texture stages starts from, and what is done after the last of them. Colours are
/// from 0 to 1, as the screen shows them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colouring {
    /// Whether light falls on it. If not, the stages start from the vertices' colour, where `diffuse` is that,
    /// or else from white.
    pub is_lit: bool,
    /// What it reflects of light from all round.
    pub ambient: Paint,
    /// What it scatters of the sun and of lamps. Its alpha is the pass's.
    pub diffuse: Paint,
    /// The colour of the sun's glint.
    pub specular: Paint,
    /// The power of the cosine that narrows the glint.
    pub shininess: f32,
    /// Whether the glint is added after the last stage.
    pub adds_specular: bool,
    /// What it shows in the dark.
    pub emissive: Paint,
    /// Whether each triangle is lit as a flat face.
    pub is_faceted: bool,
    /// A pixel is drawn only if its alpha compares so with this value.
    pub alpha_test: Option<(Compare, f32)>,
    /// Whether fog lies in front of it.
    pub is_fogged: bool,
}

impl Default for Colouring {
    fn default() -> Self {
        let (white, black) = (Paint::Fixed([1.0; 4]), Paint::Fixed([0.0, 0.0, 0.0, 1.0]));
        Self {
            is_lit: true,
            ambient: white,
            diffuse: white,
            specular: black,
            shininess: 0.0,
            adds_specular: true,
            emissive: black,
            is_faceted: false,
            alpha_test: None,
            is_fogged: true,
        }
    }
}

impl Colouring {
    /// Whether it has a glint at all.
    pub fn glints(&self) -> bool {
        self.is_lit && !matches!(self.specular, Paint::Fixed([0.0, 0.0, 0.0, _]))
    }
}

/// Where a colour comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// The material: red, green, blue and alpha.
    Fixed([f32; 4]),
    /// The mesh.
    Vertices,
}

/// What one texture unit does to the colour so far.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    /// For red, green and blue.
    pub colour: Combine,
    /// For alpha.
    pub alpha: Combine,
    /// Where it reads its texture.
    pub coordinates: Coordinates,
    /// The texture matrix, as time goes by.
    pub motion: Motion,
    /// Textures that are shown in turn, in place of the unit's own.
    pub frames: Vec<Arc<Texture>>,
    /// The seconds in which all of them are shown. With 0 the first stays.
    pub duration: f32,
}

impl Stage {
    /// Which of its frames shows at a time.
    pub fn frame_at(&self, time: f64) -> usize {
        let share = if self.duration > 0.0 { (time / f64::from(self.duration)).rem_euclid(1.0) } else { 0.0 };
        ((share * self.frames.len() as f64) as usize).min(self.frames.len().saturating_sub(1))
    }
}

/// An operation on two sources. Its result is clamped to 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Combine {
    /// What is done.
    pub operation: Operation,
    /// The first and the second.
    pub sources: [Operand; 2],
}

/// The texture times the colour so far.
impl Default for Combine {
    fn default() -> Self {
        Self { operation: Operation::Modulate, sources: [Operand::Texture, Operand::Current] }
    }
}

impl Combine {
    /// One source as it is.
    pub fn only(source: Operand) -> Self {
        Self { operation: Operation::First, sources: [source; 2] }
    }
}

/// A source of a stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    /// The result of the stage before, or for the first stage the diffuse colour.
    Current,
    /// This unit's texture.
    Texture,
    /// The lit colour that the stages start from.
    Diffuse,
    /// The glint.
    Specular,
    /// This colour. An operation on alpha takes the last number.
    Manual([f32; 4]),
}

/// What a stage does with its sources, a and b. A blend is a times the factor plus b times the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    /// a.
    First,
    /// b.
    Second,
    /// a b.
    Modulate,
    /// 2 a b.
    ModulateTwice,
    /// 4 a b.
    ModulateFourTimes,
    /// a + b.
    Add,
    /// a + b - 0.5.
    AddSigned,
    /// a + b - a b.
    AddSmooth,
    /// a - b.
    Subtract,
    /// 4 (a - 0.5) . (b - 0.5), in every channel.
    Dot,
    /// A blend by the alpha of a source.
    BlendByAlpha(Operand),
    /// A blend by the diffuse colour, channel by channel.
    BlendByDiffuse,
}

/// Where a stage's texture coordinates come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coordinates {
    /// The mesh. It has one set, which stands for any.
    #[default]
    Mesh,
    /// The reflected ray as the camera sees it, in a picture of a mirrored ball.
    Sphere,
    /// The reflected ray in the world, for a cubemap.
    Reflection,
    /// The normal in the world, for a cubemap.
    Normal,
}
