//! The plain data that goes in and comes out.

use std::{ops::Range, sync::Arc};

use tidewater_input::{Finding, Remark, Source};
use tidewater_material::Shaders;

/// A `CCProgram` block, or a whole chunk file.
#[derive(Clone, Debug)]
pub struct Text {
    /// The file.
    pub source: Arc<Source>,
    /// The bytes of its text.
    pub span: Range<usize>,
}

impl Text {
    pub(crate) fn remark(&self, finding: Finding) -> Remark {
        Remark { source: self.source.clone(), finding: finding.at(&self.source, self.span.clone()) }
    }
}

/// The file's own programs and the project's chunks. They are asked before the built-in chunks.
pub trait Includes {
    /// The text of `name`, which is as written in `from`, less `.chunk`.
    fn find(&self, name: &str, from: &Source) -> Option<Text>;

    /// Names to suggest in place of one that is not found.
    fn names(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Where a stage starts.
#[derive(Clone, Debug)]
pub struct Entry {
    /// A program of the file, or a chunk.
    pub program: String,
    /// The function that returns the clip position or the colour. Without one, the program has a `main`.
    pub function: Option<String>,
    /// Where the YAML names it.
    pub at: Text,
}

/// A name that a material may set, to choose a variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Macro {
    /// As `#if` tests it.
    pub name: String,
    /// The values that it may take.
    pub kind: MacroKind,
    /// As GLSL text.
    pub default: String,
    /// The text between the brackets of its `editor(..)`.
    pub editor: Option<String>,
    /// The user's switches that must be on for it to be tested at all.
    pub needs: Vec<String>,
    /// Whether the user's own text tests or describes it, and not only a built-in chunk.
    pub is_users: bool,
}

/// The values that a macro may take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MacroKind {
    /// 0 or 1.
    Switch,
    /// A whole number, both ends included.
    Range([i32; 2]),
    /// One of these texts.
    Options(Vec<String>),
}

/// A uniform or a sampler of the user's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declared {
    /// As the GLSL has it.
    pub name: String,
    /// For an array, that of an element.
    pub kind: Kind,
    /// The user's switches that must be on for it to be declared.
    pub needs: Vec<String>,
}

/// The type of a uniform. Every component takes four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// With this many components.
    Float(usize),
    /// Signed or not, with this many components.
    Int(usize),
    /// With this many components, each a 32-bit integer that is true unless it is zero.
    Bool(usize),
    /// By columns. A `mat2` or a `mat3` is its top left corner.
    Mat4,
    /// A `sampler2D`.
    Texture,
    /// A `samplerCube`.
    Cube,
}

impl Kind {
    /// The numbers in one element. A sampler has none.
    pub fn components(self) -> usize {
        match self {
            Self::Float(length) | Self::Int(length) | Self::Bool(length) => length,
            Self::Mat4 => 16,
            Self::Texture | Self::Cube => 0,
        }
    }
}

/// One variant of a pair of stages.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The same for any two sources that differ only in layout and comments.
    pub shaders: Arc<Shaders>,
    /// The bytes of the one uniform buffer, at least 16.
    pub size: usize,
    /// What is in that buffer.
    pub uniforms: Vec<Uniform>,
    /// The textures that the variant reads, in the order of their units.
    pub textures: Vec<Declared>,
    /// Warnings.
    pub remarks: Vec<Remark>,
}

/// A value's place in the uniform buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uniform {
    /// As the GLSL has it.
    pub name: String,
    /// For an array, that of an element.
    pub kind: Kind,
    /// In bytes.
    pub offset: usize,
    /// The length of an array, or else 1.
    pub count: usize,
    /// The bytes from one element to the next.
    pub stride: usize,
}
