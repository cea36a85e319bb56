//! The G-buffer: every opaque surface in view, before it is lit. `gbuffer.wgsl` gives its layout.

use wgpu::TextureFormat;

use crate::device::{Bindings, Bound, DEPTH, Gpu};

pub(crate) const FORMATS: [TextureFormat; 3] =
    [TextureFormat::Rgba8Unorm, TextureFormat::Rgb10a2Unorm, TextureFormat::Rgba16Float];

pub(crate) struct GBuffer {
    colours: wgpu::TextureView,
    shapes: wgpu::TextureView,
    pub extras: wgpu::TextureView,
    pub depth: wgpu::TextureView,
    /// All four, for reading.
    pub bound: Bound,
}

impl GBuffer {
    pub(crate) fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let [colours, shapes, extras] = FORMATS.map(|format| gpu.target("G-buffer", size, format));
        let depth = gpu.target("depth", size, DEPTH);
        let bound = Bindings::default()
            .texels(&colours)
            .texels(&shapes)
            .texels(&extras)
            .texels(&depth)
            .bind(gpu, "G-buffer");
        Self { colours, shapes, extras, depth, bound }
    }

    pub(crate) fn targets(&self) -> [&wgpu::TextureView; 3] {
        [&self.colours, &self.shapes, &self.extras]
    }
}
