//! Clearing parts of a depth map, which a pass's own clear cannot do.

use glam::UVec2;

use super::{Bound, Gpu, Need, Recipe, Recorder, Region};
use crate::{FrameStats, shaders::ShaderId};

#[derive(Clone)]
pub(crate) struct Eraser {
    pipeline: wgpu::RenderPipeline,
    source: Option<wgpu::BindGroup>,
    /// The number of its one instance, which carries its shift.
    instance: u32,
}

impl Eraser {
    /// One that makes all infinitely far.
    pub(crate) fn new(gpu: &Gpu, recorder: &mut Recorder) -> Self {
        Self { pipeline: recorder.passes.now(gpu, ShaderId::Eraser, &recipe()), source: None, instance: 0 }
    }

    /// One that leaves what another map of the same size holds, once its pipeline is there. `eraser.wgsl` says how that
    /// map is bound.
    pub(crate) fn back_to(gpu: &Gpu, recorder: &mut Recorder, source: &Bound) -> Option<Self> {
        let recipe = Recipe { vertex: "shifted", fragment: Some("restore"), groups: &[source], ..recipe() };
        let pipeline = recorder.passes.get(gpu, ShaderId::Eraser, &recipe, Need::Soon)?;
        Some(Self { pipeline, source: Some(source.group.clone()), instance: 0 })
    }

    /// The same, reading so many texels farther on in the other map, which wraps round.
    pub(crate) fn shifted(self, by: UVec2) -> Self {
        Self { instance: by.y << 16 | by.x, ..self }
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
            pass.draw(0..3, self.instance..self.instance + 1);
            stats.draws += 1;
            stats.triangles += 1;
        }
    }
}

fn recipe() -> Recipe<'static> {
    Recipe { vertex: "cover", depth: Some((wgpu::CompareFunction::Always, true)), ..Recipe::default() }
}
