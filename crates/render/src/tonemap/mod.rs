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
    /// A picture for [`Output::new`].
    pub(crate) fn blank(gpu: &Gpu, size: [u32; 2]) -> wgpu::TextureView {
        gpu.target("picture", size, wgpu::TextureFormat::Rgba8Unorm)
    }

    pub(crate) fn new(
        gpu: &Gpu,
        picture: wgpu::TextureView,
        history: &History,
        [bloom, literal]: [&wgpu::TextureView; 2],
    ) -> Self {
        let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge);
        let inputs = history.pictures.each_ref().map(|picture| {
            Bindings::default()
                .texels(picture)
                .texture(bloom)
                .sampler(&sampler)
                .texels(literal)
                .bind(gpu, "tone mapping")
        });
        Self { picture, inputs }
    }

    /// For a picture with no user's material in it, and with one.
    pub(crate) fn passes() -> [ScreenPass; 2] {
        ScreenPass::alike("tone mapping", ShaderId::Tonemap, &["all_light", "partly_literal"])
    }

    pub(crate) fn develop(
        &self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        pass: &ScreenPass,
        view: &Bound,
        history: &History,
    ) {
        pass.run(gpu, recorder, &[view, &self.inputs[history.latest]], &self.picture);
    }
}
