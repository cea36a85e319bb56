//! Passes that run one fragment shader over a whole target.

use glam::UVec2;

use super::{Bound, Gpu, Recipe, Recorder, Region};
use crate::shaders::ShaderId;

/// A pass whose pipeline is made when it first runs.
pub(crate) struct ScreenPass {
    name: &'static str,
    shader: ShaderId,
    entry: &'static str,
    pipeline: Option<wgpu::RenderPipeline>,
}

impl ScreenPass {
    /// Its time is reported under `name`.
    pub(crate) fn new(name: &'static str, shader: ShaderId, entry: &'static str) -> Self {
        Self { name, shader, entry, pipeline: None }
    }

    pub(crate) fn run(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        groups: &[&Bound],
        target: &wgpu::TextureView,
    ) {
        self.run_into(gpu, recorder, groups, &[target], 1.0);
    }

    /// It draws a `share` of the rows, from the top, and leaves the rest zero.
    pub(crate) fn run_into(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        groups: &[&Bound],
        targets: &[&wgpu::TextureView],
        share: f32,
    ) {
        let wgpu::Extent3d { width, height, .. } = targets[0].texture().size();
        let high = UVec2::new(width, ((height as f32 * share).ceil() as u32).clamp(1, height));
        self.draw(gpu, recorder, groups, targets, (Region { low: UVec2::ZERO, high }, true));
    }

    /// It draws a region, and leaves the rest as it was.
    pub(crate) fn run_within(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        groups: &[&Bound],
        targets: &[&wgpu::TextureView],
        region: Region,
    ) {
        self.draw(gpu, recorder, groups, targets, (region, false));
    }

    fn draw(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        groups: &[&Bound],
        targets: &[&wgpu::TextureView],
        (region, clear): (Region, bool),
    ) {
        let pipeline = self.pipeline.get_or_insert_with(|| {
            let targets =
                &targets.iter().map(|target| Some(target.texture().format().into())).collect::<Vec<_>>();
            let recipe =
                Recipe { vertex: "cover", fragment: Some(self.entry), groups, targets, ..Recipe::default() };
            gpu.pipeline(&gpu.shader(self.shader, Default::default()), &recipe)
        });
        let (mut pass, stats) = recorder.begin(self.name, targets, None, clear);
        region.confine(&mut pass);
        pass.set_pipeline(pipeline);
        for (index, bound) in (0..).zip(groups) {
            pass.set_bind_group(index, &bound.group, &[]);
        }
        pass.draw(0..3, 0..1);
        stats.count_cover();
    }
}
