//! The fixed-function state of a pass.

/// How a pass's triangles are tested, and how they meet the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PassState {
    /// How the result meets the picture.
    pub blend: Blend,
    /// Which faces are left out.
    pub cull: Cull,
    /// Whether `depth_compare` is applied. If not, nothing hides this surface.
    pub depth_test: bool,
    /// Whether this surface hides farther ones.
    pub depth_write: bool,
    /// Less is nearer, as users write it. The renderer turns it round for its reversed depth.
    pub depth_compare: Compare,
    /// Towards the camera: the least steps of depth, and sixteenths of the depth's slope across a pixel.
    pub depth_bias: [i16; 2],
    /// The stencil test, if there is one.
    pub stencil: Option<Stencil>,
    /// Whether red, green, blue and alpha are written.
    pub colour_mask: [bool; 4],
    /// How triangles are filled. A device that cannot draw edges or corners fills them.
    pub fill: Fill,
}

impl Default for PassState {
    fn default() -> Self {
        Self {
            blend: Blend::Opaque,
            cull: Cull::Back,
            depth_test: true,
            depth_write: true,
            depth_compare: Compare::LessEqual,
            depth_bias: [0; 2],
            stencil: None,
            colour_mask: [true; 4],
            fill: Fill::Solid,
        }
    }
}

impl PassState {
    /// Whether it draws an ordinary surface, which replaces what is behind it and hides what comes later.
    pub fn is_solid(&self) -> bool {
        self.blend == Blend::Opaque
            && self.depth_test
            && self.depth_write
            && matches!(self.depth_compare, Compare::Less | Compare::LessEqual)
            && self.colour_mask[..3] == [true; 3]
    }

    /// Whether it uses more of the picture than colour and depth: the stencil, or the alpha left by another pass.
    pub fn reads_more_than_colour(&self) -> bool {
        use Factor::{DestinationAlpha, OneMinusDestinationAlpha, SourceAlphaSaturated};
        let reads_alpha =
            |factor| matches!(factor, DestinationAlpha | OneMinusDestinationAlpha | SourceAlphaSaturated);
        self.stencil.is_some()
            || matches!(self.blend, Blend::Equations { colour, .. } if colour.factors.into_iter().any(reads_alpha))
    }
}

/// How a pass's result meets the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Blend {
    /// Replaces it.
    Opaque,
    /// Covers it by alpha. Reflections stay at full strength, as on glass.
    Alpha,
    /// By a user's own factors, on the values that the screen shows.
    Equations {
        /// For red, green and blue.
        colour: Equation,
        /// For alpha.
        alpha: Equation,
        /// What [`Factor::Constant`] is, from 0 to 255.
        constant: [u8; 4],
    },
}

impl Blend {
    /// These two equations. If both only replace, that is [`Blend::Opaque`].
    pub fn by(colour: Equation, alpha: Equation) -> Self {
        if [colour, alpha] == [Equation::REPLACE; 2] {
            Self::Opaque
        } else {
            Self::Equations { colour, alpha, constant: [0; 4] }
        }
    }

    /// The equation for red, green and blue.
    pub fn colour(self) -> Equation {
        match self {
            Self::Opaque => Equation::REPLACE,
            Self::Alpha => Equation::sum(Factor::SourceAlpha, Factor::OneMinusSourceAlpha),
            Self::Equations { colour, .. } => colour,
        }
    }
}

/// The pass's result (the source) and the picture (the destination), each times a factor, then joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Equation {
    /// Of the source, and of the destination.
    pub factors: [Factor; 2],
    /// How the two are joined.
    pub join: Join,
}

impl Equation {
    /// The source alone.
    pub const REPLACE: Self = Self::sum(Factor::One, Factor::Zero);
    /// The destination alone.
    pub const KEEP: Self = Self::sum(Factor::Zero, Factor::One);
    /// Their sum.
    pub const ADD: Self = Self::sum(Factor::One, Factor::One);
    /// Their product.
    pub const MULTIPLY: Self = Self::sum(Factor::DestinationColour, Factor::Zero);
    /// Twice their product.
    pub const MULTIPLY_TWICE: Self = Self::sum(Factor::DestinationColour, Factor::SourceColour);

    /// The source times one factor, plus the destination times another.
    pub const fn sum(source: Factor, destination: Factor) -> Self {
        Self { factors: [source, destination], join: Join::Add }
    }
}

/// What one side of a blend is multiplied by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names are those of every graphics interface")]
pub enum Factor {
    Zero,
    One,
    SourceColour,
    OneMinusSourceColour,
    SourceAlpha,
    OneMinusSourceAlpha,
    DestinationColour,
    OneMinusDestinationColour,
    DestinationAlpha,
    OneMinusDestinationAlpha,
    SourceAlphaSaturated,
    Constant,
    OneMinusConstant,
}

/// How the two sides of a blend are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Join {
    /// Their sum.
    Add,
    /// The source less the destination.
    Subtract,
    /// The destination less the source.
    ReverseSubtract,
    /// The smaller, without factors.
    Min,
    /// The larger, without factors.
    Max,
}

/// Which faces are left out. Front faces wind anticlockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cull {
    /// Neither.
    None,
    /// Those that face away.
    Back,
    /// Those that face the camera.
    Front,
}

/// A test of a new value against one that is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names are those of every graphics interface")]
pub enum Compare {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

/// The stencil test. Both faces share a reference and masks, as devices require.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stencil {
    /// For front faces, and for back faces.
    pub faces: [StencilFace; 2],
    /// What is compared with the stencil, and written by [`StencilAction::Replace`].
    pub reference: u8,
    /// The bits that are compared.
    pub read_mask: u8,
    /// The bits that are written.
    pub write_mask: u8,
}

/// The stencil test of faces that are turned one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StencilFace {
    /// Of the reference against the stencil.
    pub compare: Compare,
    /// Where that fails.
    pub on_fail: StencilAction,
    /// Where it passes and the depth test fails.
    pub on_depth_fail: StencilAction,
    /// Where both pass.
    pub on_pass: StencilAction,
}

/// What is done to the stencil.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names are those of every graphics interface")]
pub enum StencilAction {
    Keep,
    Zero,
    Replace,
    Increment,
    Decrement,
    Invert,
    IncrementWrap,
    DecrementWrap,
}

/// How much of a triangle is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fill {
    /// All of it.
    Solid,
    /// Its edges.
    Edges,
    /// Its corners.
    Corners,
}
