//! Tone mapping: the one place where linear light becomes display values.

use crate::{
    device::{Bindings, Bound, Gpu, Recorder, ScreenPass},
    shaders::ShaderId,
    taa::History,
};

/// The finished picture. It holds sRGB values, but is not marked so: the shader encodes and dithers them.
pub(crate) struct Output {
    pub picture: wgpu::TextureView,
    inputs: [Bound; 2],
}

impl Output {
    pub(crate) fn new(gpu: &Gpu, size: [u32; 2], history: &History, bloom: &wgpu::TextureView) -> Self {
        let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge);
        let inputs = history.pictures.each_ref().map(|picture| {
            Bindings::default().texels(picture).texture(bloom).sampler(&sampler).bind(gpu, "tone mapping")
        });
        Self { picture: gpu.target("picture", size, wgpu::TextureFormat::Rgba8Unorm), inputs }
    }

    pub(crate) fn pass() -> ScreenPass {
        ScreenPass::new("tone mapping", ShaderId::Tonemap, "fragment")
    }

    pub(crate) fn develop(
        &self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        pass: &mut ScreenPass,
        view: &Bound,
        history: &History,
    ) {
        pass.run(gpu, recorder, &[view, &self.inputs[history.latest]], &self.picture);
    }
}
