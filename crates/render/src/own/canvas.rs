//! The part of the frame after the air: glass on the picture, and users' passes on the canvas.

use wgpu::{TextureFormat, TextureView};

use crate::{
    device::{Bindings, Bound, Gpu, HDR, Recipe, Recorder, cover},
    draw::{Context, Draw, Drawing},
    shaders::ShaderId,
};

/// Its format, which clamps each pass as users' own devices do.
pub(crate) const CANVAS: TextureFormat = TextureFormat::Rgba8Unorm;
/// The most times that a frame goes to the canvas and back, to keep glass and users' passes in order.
const MOST_VISITS: usize = 4;

/// The pictures that users' materials need.
pub(crate) struct Canvas {
    picture: TextureView,
    depth: TextureView,
    /// The share of each pixel that is literal.
    literal: TextureView,
    /// What reads the picture, its depth and its bloom.
    reading: Bound,
    bloom: TextureView,
    /// Made when a pass first needs them.
    easel: Option<Easel>,
}

struct Easel {
    /// The canvas, and what it held at first.
    colours: [TextureView; 2],
    depth: TextureView,
    reading: Bound,
}

impl Canvas {
    pub(crate) fn new(gpu: &Gpu, size: [u32; 2], [picture, depth, bloom]: [&TextureView; 3]) -> Self {
        Self {
            picture: picture.clone(),
            depth: depth.clone(),
            literal: gpu.target("literal shares", size, TextureFormat::R8Unorm),
            reading: reading(gpu, [picture, depth], bloom),
            bloom: bloom.clone(),
            easel: None,
        }
    }

    pub(crate) fn literal_shares(&self) -> &TextureView {
        &self.literal
    }

    /// Records the draws that follow the opaque ones, in their order.
    pub(crate) fn paint(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        (drawing, draws): (&mut Drawing, &[Draw]),
        context: Context,
    ) {
        let mut runs: Vec<Vec<Draw>> = Vec::new();
        let count = draws.chunk_by(|a, b| a.is_own() == b.is_own()).count();
        // It is the farthest runs that lose their order.
        for (index, run) in draws.chunk_by(|a, b| a.is_own() == b.is_own()).enumerate() {
            match runs.get_mut(index % 2).filter(|_| index + 2 * MOST_VISITS - 2 < count) {
                Some(alike) => alike.extend_from_slice(run),
                None => runs.push(run.to_vec()),
            }
        }
        let mut visits = 0;
        let wanted = runs.iter().filter(|run| run[0].is_own()).count();
        let [prime, prime_again, lift] =
            [(Chore::Prime, 0), (Chore::PrimeAgain, 1), (Chore::Lift, 0)].map(|(chore, after)| {
                chore.pipeline(wanted > after, gpu, recorder, [context.view, &self.reading])
            });
        for run in &runs {
            if !run[0].is_own() {
                let pass = &mut recorder.begin("glass", &[&self.picture], Some(&self.depth), false);
                drawing.record(gpu, pass, run, context);
                continue;
            }
            let (Some(prime), Some(lift)) = (if visits == 0 { &prime } else { &prime_again }, &lift) else {
                continue;
            };
            let easel = self.easel.get_or_insert_with(|| {
                let size = [self.picture.texture().width(), self.picture.texture().height()];
                let colours = [(); 2].map(|()| gpu.target("canvas", size, CANVAS));
                let depth = gpu.target("canvas's depth", size, gpu.depth_with_stencil());
                Easel { reading: reading(gpu, colours.each_ref(), &self.bloom), colours, depth }
            });
            let depth = (visits == 0).then_some(&easel.depth);
            let pass = recorder.begin("materials", &easel.colours.each_ref(), depth, true);
            cover(pass, prime, &[context.view, &self.reading]);
            let mut pass = recorder.begin("materials", &[&easel.colours[0]], Some(&easel.depth), false);
            drawing.record(gpu, &mut pass, run, context);
            drop(pass);
            cover(
                recorder.begin("materials", &[&self.picture], None, false),
                lift,
                &[context.view, &easel.reading],
            );
            visits += 1;
        }
    }

    /// If the finished picture `has_own` materials, notes which of its pixels are literal, for the tone mapping.
    pub(crate) fn count_literal(&self, has_own: bool, gpu: &Gpu, recorder: &mut Recorder, view: &Bound) {
        let groups = [view, &self.reading];
        if let Some(pipeline) = Chore::CountLiteral.pipeline(has_own, gpu, recorder, groups) {
            cover(recorder.begin("materials", &[&self.literal], None, false), &pipeline, &groups);
        }
    }
}

fn reading(gpu: &Gpu, [first, second]: [&TextureView; 2], bloom: &TextureView) -> Bound {
    let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge);
    Bindings::default().texels(first).texels(second).texture(bloom).sampler(&sampler).bind(gpu, "canvas")
}

/// What goes to the canvas and back.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Chore {
    Prime,
    PrimeAgain,
    Lift,
    CountLiteral,
}

impl Chore {
    fn pipeline(
        self,
        is_wanted: bool,
        gpu: &Gpu,
        recorder: &mut Recorder,
        groups: [&Bound; 2],
    ) -> Option<wgpu::RenderPipeline> {
        let blend = Some(wgpu::BlendState::ALPHA_BLENDING);
        let (entry, target, count) = match self {
            Self::Prime => ("prime", CANVAS.into(), 2),
            Self::PrimeAgain => ("prime_again", CANVAS.into(), 2),
            Self::Lift => ("lift", HDR.into(), 1),
            Self::CountLiteral => {
                ("count_literal", wgpu::ColorTargetState { blend, ..TextureFormat::R8Unorm.into() }, 1)
            }
        };
        let recipe = Recipe {
            vertex: "cover",
            fragment: Some(entry),
            groups: &groups,
            depth: (self == Self::Prime).then_some((wgpu::CompareFunction::Always, true)),
            has_stencil: true,
            targets: &[Some(target.clone()), Some(target)][..count],
            ..Recipe::default()
        };
        recorder.passes.if_wanted(is_wanted, gpu, ShaderId::Canvas, &recipe)
    }
}
