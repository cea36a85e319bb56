//! The planet as it is seen from high up: each part lit for its own hour, the open sea, and the clouds as a sheet.
//!
//! The ordinary lighting knows only the daylight under the camera. Giving it the planet's curve was the alternative;
//! every frame on the ground would pay for that.

use wgpu::TextureView;

use crate::{
    device::{Bound, Gpu, HDR, Recipe, Recorder},
    shaders::ShaderId,
};

#[derive(Default)]
pub(crate) struct FarLighting(Option<wgpu::RenderPipeline>);

impl FarLighting {
    /// Blends over the `lit` picture, which is cleared first if it `is_alone`. The groups are the view, the sky's tables,
    /// the daylight and the G-buffer.
    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        groups: &[&Bound],
        lit: &TextureView,
        is_alone: bool,
    ) {
        let pipeline = self.0.get_or_insert_with(|| {
            // The picture's alpha is a distance, and is kept.
            let (blend, write_mask) =
                (Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), wgpu::ColorWrites::COLOR);
            let targets = &[Some(wgpu::ColorTargetState { format: HDR, blend, write_mask })];
            let recipe =
                Recipe { vertex: "cover", fragment: Some("fragment"), groups, targets, ..Recipe::default() };
            gpu.pipeline(&gpu.shader(ShaderId::Planet, Default::default()), &recipe)
        });
        let (mut pass, stats) = recorder.begin("planet", &[lit], None, is_alone);
        pass.set_pipeline(pipeline);
        for (index, bound) in (0..).zip(groups) {
            pass.set_bind_group(index, &bound.group, &[]);
        }
        pass.draw(0..3, 0..1);
        stats.count_cover();
    }
}
