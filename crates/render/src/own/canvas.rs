//! The part of the frame after the air: glass on the picture, and users' passes on the canvas.

use std::collections::HashMap;

use wgpu::{TextureFormat, TextureView};

use crate::{
    device::{Bindings, Bound, Gpu, HDR, Recipe, Recorder},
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
}

fn reading(gpu: &Gpu, [first, second]: [&TextureView; 2], bloom: &TextureView) -> Bound {
    let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge);
    Bindings::default().texels(first).texels(second).texture(bloom).sampler(&sampler).bind(gpu, "canvas")
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Chore {
    Prime,
    PrimeAgain,
    Lift,
    CountLiteral,
}

/// The pipelines that go to the canvas and back.
#[derive(Default)]
pub(crate) struct Painter(HashMap<Chore, wgpu::RenderPipeline>);

impl Painter {
    /// Records the draws that follow the opaque ones, in their order.
    pub(crate) fn paint(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        (drawing, draws): (&mut Drawing, &[Draw]),
        (context, canvas): (Context, &mut Canvas),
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
        let mut chore = Chore::Prime;
        for run in &runs {
            if !run[0].is_own() {
                let pass = &mut recorder.begin("glass", &[&canvas.picture], Some(&canvas.depth), false);
                drawing.record(gpu, pass, run, context);
                continue;
            }
            let easel = canvas.easel.get_or_insert_with(|| {
                let size = [canvas.picture.texture().width(), canvas.picture.texture().height()];
                let colours = [(); 2].map(|()| gpu.target("canvas", size, CANVAS));
                let depth = gpu.target("canvas's depth", size, gpu.depth_with_stencil());
                Easel { reading: reading(gpu, colours.each_ref(), &canvas.bloom), colours, depth }
            });
            let depth = (chore == Chore::Prime).then_some(&easel.depth);
            let pass = recorder.begin("materials", &easel.colours.each_ref(), depth, true);
            self.run(
                gpu,
                pass,
                std::mem::replace(&mut chore, Chore::PrimeAgain),
                [context.view, &canvas.reading],
            );
            let mut pass = recorder.begin("materials", &[&easel.colours[0]], Some(&easel.depth), false);
            drawing.record(gpu, &mut pass, run, context);
            drop(pass);
            let pass = recorder.begin("materials", &[&canvas.picture], None, false);
            self.run(gpu, pass, Chore::Lift, [context.view, &easel.reading]);
        }
    }

    /// Notes which pixels of the finished picture are literal, for the tone mapping.
    pub(crate) fn count_literal(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        view: &Bound,
        canvas: &Canvas,
    ) {
        let pass = recorder.begin("materials", &[&canvas.literal], None, false);
        self.run(gpu, pass, Chore::CountLiteral, [view, &canvas.reading]);
    }

    fn run(
        &mut self,
        gpu: &Gpu,
        (mut pass, stats): (wgpu::RenderPass, &mut crate::FrameStats),
        chore: Chore,
        groups: [&Bound; 2],
    ) {
        pass.set_pipeline(self.0.entry(chore).or_insert_with(|| {
            let blend = Some(wgpu::BlendState::ALPHA_BLENDING);
            let (entry, targets) = match chore {
                Chore::Prime => ("prime", vec![Some(CANVAS.into()); 2]),
                Chore::PrimeAgain => ("prime_again", vec![Some(CANVAS.into()); 2]),
                Chore::Lift => ("lift", vec![Some(HDR.into())]),
                Chore::CountLiteral => (
                    "count_literal",
                    vec![Some(wgpu::ColorTargetState { blend, ..TextureFormat::R8Unorm.into() })],
                ),
            };
            let recipe = Recipe {
                vertex: "cover",
                fragment: Some(entry),
                groups: &groups,
                depth: (chore == Chore::Prime).then_some((wgpu::CompareFunction::Always, true)),
                has_stencil: true,
                targets: &targets,
                ..Recipe::default()
            };
            gpu.pipeline(&gpu.shader(ShaderId::Canvas, Default::default()), &recipe)
        }));
        (0..).zip(groups).for_each(|(index, bound)| pass.set_bind_group(index, &bound.group, &[]));
        pass.draw(0..3, 0..1);
        stats.count_cover();
    }
}
