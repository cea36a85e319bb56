//! Water and glass, drawn over the lit picture with the same lights and air.

use crate::device::{Bindings, Bound, Gpu, HDR, Recorder};

/// A copy of the lit picture, which water reads while it draws over the original. After that it is free, and the
/// air draws to it.
pub(crate) struct Behind {
    pub copy: wgpu::TextureView,
    pub bound: Bound,
}

impl Behind {
    pub(crate) fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let copy = gpu.target("behind water", size, HDR);
        let bound = Bindings::default().texels(&copy).bind(gpu, "behind water");
        Self { copy, bound }
    }

    pub(crate) fn capture(&self, recorder: &mut Recorder, lit: &wgpu::TextureView) {
        let (from, to) = (lit.texture(), self.copy.texture());
        recorder.encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
    }
}
