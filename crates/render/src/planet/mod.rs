//! The planet as it is seen from high up: each part lit for its own hour, the open sea, and the clouds as a sheet.
//!
//! The ordinary lighting knows only the daylight under the camera. Giving it the planet's curve was the alternative;
//! every frame on the ground would pay for that.

use wgpu::TextureView;

use crate::{
    device::{Bound, Gpu, HDR, Recipe, Recorder, cover},
    frame::Vantage,
    shaders::ShaderId,
};

/// From high enough, blends over the `lit` picture, and from space takes its place. The groups are the view, the sky's
/// tables, the daylight and the G-buffer.
pub(crate) fn light(
    gpu: &Gpu,
    recorder: &mut Recorder,
    groups: &[&Bound],
    lit: &TextureView,
    vantage: &Vantage,
) {
    // The picture's alpha is a distance, and is kept.
    let (blend, write_mask) =
        (Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), wgpu::ColorWrites::COLOR);
    let targets = &[Some(wgpu::ColorTargetState { format: HDR, blend, write_mask })];
    let recipe = Recipe { vertex: "cover", fragment: Some("fragment"), groups, targets, ..Recipe::default() };
    let (is_high, is_alone) = (vantage.sea_painted() > 0.0 || vantage.afar() > 0.0, vantage.is_in_space());
    let pipeline = if is_alone {
        Some(recorder.passes.now(gpu, ShaderId::Planet, &recipe))
    } else {
        recorder.passes.if_wanted(is_high, gpu, ShaderId::Planet, &recipe)
    };
    let Some(pipeline) = pipeline else { return };
    cover(recorder.begin("planet", &[lit], None, is_alone), &pipeline, groups);
}
