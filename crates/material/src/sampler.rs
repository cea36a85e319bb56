//! How a texture is read.

/// The filters of a texture unit, and what lies outside its texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// Along u and along v.
    pub wrap: [Wrap; 2],
    /// Where a texel is smaller than a pixel.
    pub minify: Filter,
    /// Where it is larger.
    pub magnify: Filter,
    /// Between mipmaps. With none, only the full image is read.
    pub mipmaps: Option<Filter>,
    /// The most samples along a slanting surface, from 1 to 16. It counts only if all three filters are linear.
    pub anisotropy: u8,
}

impl Sampler {
    /// The best filtering, which the built-in surfaces use.
    pub fn smooth(wrap: Wrap) -> Self {
        let linear = Filter::Linear;
        Self { wrap: [wrap; 2], minify: linear, magnify: linear, mipmaps: Some(linear), anisotropy: 8 }
    }
}

/// How a value between texels is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearest is taken.
    Nearest,
    /// Those round it are mixed.
    Linear,
}

/// What a texture shows outside 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// It tiles.
    Repeat,
    /// It tiles, with every other copy turned round.
    Mirror,
    /// Its edge.
    Clamp,
    /// This colour, in a pass of texture stages. Shaders get the edge.
    Border([u8; 4]),
}
