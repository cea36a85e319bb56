//! Passes that run one fragment shader over a whole target.

use glam::UVec2;
use wgpu::{RenderPipeline, TextureFormat};

use super::{Bound, Gpu, Need, Recipe, Recorder, Region, set_groups};
use crate::{FrameStats, shaders::ShaderId};

/// The most targets that every device can draw to at once.
const MOST_TARGETS: usize = 4;

/// A pass whose pipeline is made when it first runs. The frame waits for that, unless another can stand in.
pub(crate) struct ScreenPass {
    name: &'static str,
    shader: ShaderId,
    entry: &'static str,
    /// The entry points that it is one of, if there are others.
    alike: &'static [&'static str],
}

impl ScreenPass {
    /// Its time is reported under `name`.
    pub(crate) fn new(name: &'static str, shader: ShaderId, entry: &'static str) -> Self {
        Self { name, shader, entry, alike: &[] }
    }

    /// Passes of which a frame runs one, with the same groups and targets. While one is being compiled, the nearest in the
    /// list that is ready stands in for it.
    pub(crate) fn alike<const N: usize>(
        name: &'static str,
        shader: ShaderId,
        entries: &'static [&'static str; N],
    ) -> [Self; N] {
        entries.map(|entry| Self { name, shader, entry, alike: entries })
    }

    /// For a pass that a frame can do without: whether it `is_wanted`, and can run without a wait. If it is not wanted, it
    /// may be compiled for later.
    pub(crate) fn is_due(
        &self,
        is_wanted: bool,
        gpu: &Gpu,
        recorder: &mut Recorder,
        groups: &[&Bound],
        formats: &[TextureFormat],
    ) -> bool {
        let (need, formats) = (if is_wanted { Need::Soon } else { Need::Later }, formats.iter().copied());
        self.pipeline(gpu, recorder, (groups, formats), need).is_some() && is_wanted
    }

    pub(crate) fn run(
        &self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        groups: &[&Bound],
        target: &wgpu::TextureView,
    ) {
        self.run_into(gpu, recorder, groups, &[target], 1.0);
    }

    /// It draws a `share` of the rows, from the top, and leaves the rest zero.
    pub(crate) fn run_into(
        &self,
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
        &self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        groups: &[&Bound],
        targets: &[&wgpu::TextureView],
        region: Region,
    ) {
        self.draw(gpu, recorder, groups, targets, (region, false));
    }

    fn draw(
        &self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        groups: &[&Bound],
        targets: &[&wgpu::TextureView],
        (region, clear): (Region, bool),
    ) {
        let formats = targets.iter().map(|target| target.texture().format());
        let Some(pipeline) = self.pipeline(gpu, recorder, (groups, formats), Need::Now) else { return };
        let mut pass = recorder.begin(self.name, targets, None, clear);
        region.confine(&mut pass.0);
        cover(pass, &pipeline, groups);
    }

    /// Its own pipeline or a stand-in, if either is there or has to be.
    fn pipeline(
        &self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        (groups, formats): (&[&Bound], impl ExactSizeIterator<Item = TextureFormat>),
        need: Need,
    ) -> Option<RenderPipeline> {
        let (count, mut formats) = (formats.len(), formats);
        let targets = &[(); MOST_TARGETS].map(|()| formats.next().map(Into::into))[..count];
        let mut get = |entry, need| {
            let recipe =
                Recipe { vertex: "cover", fragment: Some(entry), groups, targets, ..Recipe::default() };
            recorder.passes.get(gpu, self.shader, &recipe, need)
        };
        let place = self.alike.iter().position(|entry| *entry == self.entry).unwrap_or(0);
        let ready = (0..).zip(self.alike).filter_map(|(at, entry)| Some((at, get(entry, Need::Later)?)));
        let nearest = ready.min_by_key(|(at, _)| place.abs_diff(*at)).map(|(_, pipeline)| pipeline);
        get(self.entry, if nearest.is_some() && need == Need::Now { Need::Soon } else { need }).or(nearest)
    }
}

/// Draws one triangle over the whole of a pass's target, and ends the pass.
pub(crate) fn cover(
    (mut pass, stats): (wgpu::RenderPass, &mut FrameStats),
    pipeline: &RenderPipeline,
    groups: &[&Bound],
) {
    pass.set_pipeline(pipeline);
    set_groups(&mut pass, groups);
    pass.draw(0..3, 0..1);
    stats.count_lone_draw(1);
}
