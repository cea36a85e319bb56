//! Bloom, and the trim to the exposure that is metered from the same small copies of the picture.

use wgpu::TextureView;

use crate::{
    device::{Bindings, Bound, Gpu, HDR, Recorder, ScreenPass},
    shaders::ShaderId,
    taa::History,
};

/// One pass of the pyramid. Where two pictures take turns, it has a target or an input for each.
#[derive(Clone)]
struct Step {
    entry: usize,
    targets: [TextureView; 2],
    inputs: [Bound; 2],
}

const ENTRIES: [&str; 4] = ["quarter", "halve", "tip", "double"];

#[derive(Clone)]
pub(crate) struct Pyramid {
    steps: Vec<Step>,
}

impl Pyramid {
    pub(crate) fn new(gpu: &Gpu, size: [u32; 2], history: &History) -> Self {
        let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge);
        let target = |size| gpu.target("bloom", size, HDR);
        let shared = |size| {
            let view = target(size);
            [view.clone(), view]
        };
        let step = |entry, targets, sources: &[TextureView; 2], others: [&TextureView; 2]| Step {
            entry,
            targets,
            inputs: [0, 1].map(|i| {
                Bindings::default()
                    .sampler(&sampler)
                    .texture(&sources[i])
                    .texture(others[i])
                    .bind(gpu, "bloom")
            }),
        };
        let halved = |size: &[u32; 2]| (size[0].max(size[1]) > 3).then(|| size.map(|side| side.div_ceil(2)));
        let sizes: Vec<_> = std::iter::successors(Some(size.map(|side| side.div_ceil(4))), halved).collect();
        let mut steps: Vec<Step> = Vec::new();
        for &size in &sizes {
            let sources = steps.last().map_or(&history.pictures, |last| &last.targets);
            steps.push(step(usize::from(!steps.is_empty()), shared(size), sources, sources.each_ref()));
        }
        let tips = [(); 2].map(|()| target([1, 1]));
        steps.push(step(2, tips.clone(), &steps[sizes.len() - 1].targets, [&tips[1], &tips[0]]));
        for (level, &size) in sizes.iter().enumerate().rev() {
            steps.push(step(
                3,
                shared(size),
                &steps[steps.len() - 1].targets,
                steps[level].targets.each_ref(),
            ));
        }
        Self { steps }
    }

    /// The blurred picture, with the trim in alpha.
    pub(crate) fn result(&self) -> &TextureView {
        &self.steps[self.steps.len() - 1].targets[0]
    }

    pub(crate) fn passes() -> [ScreenPass; 4] {
        ENTRIES.map(|entry| ScreenPass::new("bloom", ShaderId::Bloom, entry))
    }

    pub(crate) fn blur(
        &self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        passes: &[ScreenPass; 4],
        view: &Bound,
        history: &History,
    ) {
        for Step { entry, targets, inputs } in &self.steps {
            passes[*entry].run(gpu, recorder, &[view, &inputs[history.latest]], &targets[history.latest]);
        }
    }
}
