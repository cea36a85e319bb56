//! Clearing parts of a depth map, which a pass's own clear cannot do.

use super::{Bound, Gpu, Need, Recipe, Recorder, Region};
use crate::{FrameStats, shaders::ShaderId};

pub(crate) struct Eraser {
    pipeline: wgpu::RenderPipeline,
    source: Option<wgpu::BindGroup>,
}

impl Eraser {
    /// One that makes all infinitely far.
    pub(crate) fn new(gpu: &Gpu, recorder: &mut Recorder) -> Self {
        Self { pipeline: recorder.passes.now(gpu, ShaderId::Eraser, &recipe()), source: None }
    }

    /// One that leaves what another map of the same size holds, once its pipeline is there. `eraser.wgsl` says how that
    /// map is bound.
    pub(crate) fn back_to(gpu: &Gpu, recorder: &mut Recorder, source: &Bound) -> Option<Self> {
        let recipe = Recipe { fragment: Some("restore"), groups: &[source], ..recipe() };
        let pipeline = recorder.passes.get(gpu, ShaderId::Eraser, &recipe, Need::Soon)?;
        Some(Self { pipeline, source: Some(source.group.clone()) })
    }

    /// The pass has depth and no colour. It is left confined to the last region.
    pub(crate) fn erase(
        &self,
        (pass, stats): &mut (wgpu::RenderPass, &mut FrameStats),
        regions: impl IntoIterator<Item = Region>,
    ) {
        for (index, region) in regions.into_iter().enumerate() {
            if index == 0 {
                pass.set_pipeline(&self.pipeline);
                self.source.iter().for_each(|source| pass.set_bind_group(0, source, &[]));
                stats.pipeline_changes += 1;
            }
            region.confine(pass);
            pass.draw(0..3, 0..1);
            stats.draws += 1;
            stats.triangles += 1;
        }
    }
}

fn recipe() -> Recipe<'static> {
    Recipe { vertex: "cover", depth: Some((wgpu::CompareFunction::Always, true)), ..Recipe::default() }
}
