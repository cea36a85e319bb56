//! Clearing part of a depth map, which a pass's own clear cannot do.

use super::{Gpu, Recipe, Recorder};
use crate::{FrameStats, shaders::ShaderId};

pub(crate) struct Eraser(wgpu::RenderPipeline);

impl Eraser {
    pub(crate) fn new(gpu: &Gpu, recorder: &mut Recorder) -> Self {
        let recipe = Recipe {
            vertex: "cover",
            depth: Some((wgpu::CompareFunction::Always, true)),
            ..Recipe::default()
        };
        Self(recorder.passes.now(gpu, ShaderId::Tonemap, &recipe))
    }

    /// Makes all within the pass's viewport and scissor infinitely far. The pass has depth and no colour.
    pub(crate) fn erase(&self, (pass, stats): &mut (wgpu::RenderPass, &mut FrameStats)) {
        pass.set_pipeline(&self.0);
        pass.draw(0..3, 0..1);
        stats.count_cover();
    }
}
