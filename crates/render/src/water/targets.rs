//! What water has in the picture's size, and the bind groups that read it.

use wgpu::{TextureFormat, TextureSampleType, TextureView, TextureViewDimension};

use super::{Waters, mirror::Mirrors, waves::BodyUniform};
use crate::{
    Options,
    device::{Bindings, Bound, Gpu},
    options::Tuning,
};

pub(super) const BANKS: TextureFormat = TextureFormat::Rg8Unorm;

pub(crate) struct WaterTargets {
    pub(super) mirrors: Mirrors,
    /// Wetness and caustics, as `banks.wgsl` writes them.
    pub(super) banks: TextureView,
    /// Whether anything is in that.
    pub(super) has_banks: bool,
    /// Bind group 3 of the deferred lighting.
    pub for_lighting: Bound,
    /// Bind group 3 of a surface, which reads the copy of the picture and draws to the depth buffer.
    pub(super) for_surfaces: Bound,
    /// The same for passes that read the lit picture and the depth buffer.
    pub(super) for_depths: Bound,
}

impl WaterTargets {
    pub(crate) fn new(
        gpu: &Gpu,
        options: &Options,
        waters: &Waters,
        [lit, copy, depth]: [&TextureView; 3],
    ) -> Self {
        let mirrors =
            Mirrors::new(gpu, options.shaded_size(), &Tuning::of(options.quality), &waters.frame, depth);
        let banks = gpu.target("banks", options.shaded_size(), BANKS);
        let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge);
        let group = |picture, depth| {
            let first =
                Bindings::default().one_of::<BodyUniform>(&waters.uniforms).texels(picture).texels(depth);
            let with_mirrors = mirrors.pictures.iter().fold(first, |bindings, view| {
                bindings.view(
                    view,
                    TextureSampleType::Float { filterable: true },
                    TextureViewDimension::D2Array,
                )
            });
            with_mirrors
                .texture(&waters.probes.atlas)
                .texture(&waters.patterns)
                .sampler(&sampler)
                .bind(gpu, "water")
        };
        Self {
            for_lighting: Bindings::default().texels(&banks).bind(gpu, "banks"),
            for_surfaces: group(copy, copy),
            for_depths: group(lit, depth),
            mirrors,
            banks,
            has_banks: false,
        }
    }
}
