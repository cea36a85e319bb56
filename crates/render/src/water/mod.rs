//! Water, in three tiers.
//!
//! Refraction reads the picture that is already lit, so it needs no view of its own. A true reflection does, and
//! that is what the tiers ration. Reflections traced through the picture were the alternative; they lose whatever is
//! out of it or hidden in it, such as the underside of a bridge.

mod aside;
mod body;
mod cover;
mod maps;
mod mirror;
mod pipelines;
mod planes;
mod probes;
mod sites;
mod survey;
mod targets;
mod visibility;
mod waves;

use std::collections::BTreeMap;

use aside::AsideBinding;
use body::{Body, Look};
use glam::{DVec3, UVec2};
use pipelines::{Pipelines, Purpose};
pub use planes::WaterPlanes;
use probes::Probes;
use survey::Shown;
pub(crate) use targets::WaterTargets;
use tidewater_shader::Chunk;
use visibility::Visibility;
use waves::BodyUniform;
use wgpu::TextureView;

use crate::{
    FrameStats, VisibleWater,
    device::{Bound, DEPTH, Gpu, HDR, Recorder, Region, ScreenPass},
    draw::{Context, Drawing},
    frame::Sight,
    shaders::chunk,
};

/// The most bodies that are drawn in one frame. The nearest come first.
const MOST_IN_VIEW: usize = 1024;
/// Bytes from one body's uniform to the next, which every device can start one at.
const STRIDE: usize = size_of::<BodyUniform>().next_multiple_of(256);
/// Refraction shifts a pixel by less than the picture's size over this. `surface.wgsl` has the same.
const SHIFTS_ACROSS: u32 = 25;
/// A camera that moves this many metres in a frame may see any water that was hidden.
const JUMP: f64 = 20.0;

pub(crate) const CUBE: Chunk = chunk!("water/cube.wgsl");
pub(crate) const CHUNKS: [Chunk; 6] = [
    CUBE,
    chunk!("water/waves.wgsl"),
    chunk!("water/reflection.wgsl"),
    chunk!("water/surface.wgsl"),
    chunk!("water/banks.wgsl"),
    chunk!("water/beneath.wgsl"),
];

pub(crate) struct Waters {
    /// Those that have been in view, by their index in the scene.
    bodies: BTreeMap<usize, Body>,
    /// Nearest first.
    shown: Vec<Shown>,
    /// Where they were seen from.
    eye: DVec3,
    frame: wgpu::Buffer,
    uniforms: wgpu::Buffer,
    patterns: TextureView,
    probes: Probes,
    visibility: Visibility,
    pipelines: Pipelines,
    /// Of mirrored views and of cubemaps.
    lighting: [[ScreenPass; 2]; 2],
    /// Stands for that of any such view, before there is one.
    any_aside: AsideBinding,
}

impl Waters {
    pub(crate) fn new(gpu: &Gpu, frame: &wgpu::Buffer) -> Self {
        Self {
            bodies: BTreeMap::new(),
            shown: Vec::new(),
            eye: DVec3::ZERO,
            frame: frame.clone(),
            uniforms: gpu.buffer("water", MOST_IN_VIEW * STRIDE, wgpu::BufferUsages::UNIFORM),
            patterns: gpu.upload(&maps::patterns()),
            probes: Probes::new(gpu, frame),
            visibility: Visibility::new(gpu),
            pipelines: Pipelines::default(),
            any_aside: AsideBinding::new(gpu, &gpu.target("aside", [1, 1], DEPTH)),
            lighting: [
                aside::passes("reflections", &["mirror", "mirror_by_lamps"]),
                aside::passes("cubemaps", &["probe", "probe_by_lamps"]),
            ],
        }
    }

    /// Drops all that it has kept from earlier frames.
    pub(crate) fn forget(&mut self) {
        self.bodies.clear();
        self.probes.forget();
        self.visibility.forget();
    }

    /// Makes every cubemap be drawn again in its turn.
    pub(crate) fn doubt_cubemaps(&mut self) {
        self.probes.doubt();
    }

    /// Makes every cubemap be lit again.
    pub(crate) fn relight_cubemaps(&mut self) {
        self.probes.forget_light();
    }

    /// Drops only what a new view or new settings may have made wrong.
    pub(crate) fn cut(&mut self) {
        self.bodies.values_mut().for_each(|body| body.unseen = None);
        self.probes.forget_light();
        self.visibility.forget();
    }

    pub(crate) fn is_compiling(&self) -> bool {
        self.pipelines.made.is_compiling()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.pipelines.made.is_busy()
    }

    pub(crate) fn end_frame(&mut self) {
        self.pipelines.made.end_frame();
    }

    /// Takes in new pipelines and what is known of which bodies are hidden, and says whether one has come out.
    pub(crate) fn catch_up(&mut self, gpu: &Gpu, eye: DVec3) -> bool {
        if std::mem::replace(&mut self.eye, eye).distance(eye) > JUMP {
            self.cut();
        }
        let mut has_emerged = !self.pipelines.made.arrivals().is_empty();
        if has_emerged {
            // What was not drawn for want of a pipeline was counted as hidden.
            self.cut();
        }
        for (index, was_seen) in self.visibility.take(gpu) {
            has_emerged |= self.bodies.get_mut(&index).is_some_and(|body| body.note(was_seen));
        }
        has_emerged
    }

    /// Decides how each body is drawn, and lists the draws of the views that they need.
    pub(crate) fn prepare(&mut self, sight: &Sight, drawing: &mut Drawing, targets: &mut WaterTargets) {
        self.pipelines.made.obey(&sight.options);
        self.probes.begin(sight, drawing);
        self.shown = self.survey(sight, drawing, &mut targets.mirrors);
        let mut bytes = vec![0; self.shown.len() * STRIDE];
        for (slot, shown) in bytes.chunks_mut(STRIDE).zip(&self.shown) {
            slot[..size_of::<BodyUniform>()].copy_from_slice(bytemuck::bytes_of(&shown.uniform));
        }
        sight.gpu.queue.write_buffer(&self.uniforms, 0, &bytes);
    }

    /// Draws what goes between the G-buffer and its lighting: reflections, cubemaps, wet banks and caustics.
    pub(crate) fn draw_ahead(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        drawing: &mut Drawing,
        (context, targets): (Context, &mut WaterTargets),
    ) {
        let [of_mirrors, of_probes] =
            self.lighting.each_ref().map(|passes| &passes[usize::from(recorder.stats.lamps > 0)]);
        let groups = [context.view, &targets.mirrors.gbuffer.bound, context.lights, &self.any_aside.bound];
        let of_mirrors = of_mirrors
            .is_due(targets.mirrors.has_jobs(), gpu, recorder, &groups, &mirror::FORMATS)
            .then_some(of_mirrors);
        let of_probes =
            of_probes.is_due(self.probes.has_jobs(), gpu, recorder, &groups, &[HDR]).then_some(of_probes);
        targets.mirrors.record(gpu, recorder, (drawing, of_mirrors), context);
        self.probes.record(gpu, recorder, (drawing, of_probes), context);

        let has_banks = self.shown.iter().any(|shown| shown.banks.is_some());
        if !std::mem::replace(&mut targets.has_banks, has_banks) && !has_banks {
            return;
        }
        let pass = &mut recorder.begin("banks", &[&targets.banks], None, true);
        let mut pen = Pen::new(gpu, pass, &mut self.pipelines, context, &targets.for_depths);
        for (slot, shown) in self.shown.iter().enumerate() {
            let (Some((region, is_lid)), body) = (shown.banks, &self.bodies[&shown.body]) else { continue };
            let triangles = is_lid.then_some((body, body.mesh.index_count));
            pen.draw(Purpose::Banks { is_lid }, body.look(shown.choice), slot, region, triangles);
        }
    }

    /// Draws the surfaces that are seen from above over the `lit` picture, reading a `copy` of it.
    pub(crate) fn draw_surfaces(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        (context, targets): (Context, &WaterTargets),
        [lit, copy, depth]: [&TextureView; 3],
    ) {
        let surfaces =
            || self.shown.iter().enumerate().filter_map(|(slot, shown)| Some((slot, shown, shown.above?)));
        if surfaces().next().is_none() {
            return;
        }
        let size = UVec2::new(lit.texture().width(), lit.texture().height());
        let refracted = surfaces().filter(|(_, shown, _)| shown.choice.refracts).map(|(_, _, region)| region);
        if let Some(Region { low, high }) = refracted.reduce(Region::with) {
            let margin = size / SHIFTS_ACROSS + 1;
            recorder.copy(
                lit,
                copy,
                Region { low: low.saturating_sub(margin), high: (high + margin).min(size) },
            );
        }
        let has_lamps = recorder.stats.lamps > 0;
        let mut pass = recorder.begin_counting("water", lit, depth, &self.visibility.queries);
        let mut pen = Pen::new(gpu, &mut pass, &mut self.pipelines, context, &targets.for_surfaces);
        for (query, (slot, shown, region)) in (0..).zip(surfaces()) {
            let body = &self.bodies[&shown.body];
            let look = body.look(shown.choice);
            pen.pass.begin_occlusion_query(query);
            let purpose = Purpose::Surface { features: look.features, flows: body.flows, has_lamps };
            pen.draw(purpose, look, slot, region, Some((body, body.sheet.indices.len() as u32)));
            pen.pass.end_occlusion_query();
        }
        drop(pass);
        self.visibility.ask(&mut recorder.encoder, surfaces().map(|(_, shown, _)| shown.body).collect());
    }

    /// Where the camera is under water, draws the finished `picture` again as it is seen from there, by way of `lit`.
    pub(crate) fn draw_beneath(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        (context, targets): (Context, &WaterTargets),
        [lit, picture]: [&TextureView; 2],
    ) {
        let around =
            self.shown.iter().enumerate().filter_map(|(slot, shown)| Some((slot, shown, shown.beneath?)));
        let highest = around.max_by(|a, b| a.1.report.height.total_cmp(&b.1.report.height));
        let Some((slot, shown, region)) = highest else { return };
        recorder.copy(picture, lit, Region { low: UVec2::ZERO, ..region });
        let body = &self.bodies[&shown.body];
        let purpose = Purpose::Beneath { has_surface: body.beneath.is_some() };
        let look = body.beneath.as_ref().unwrap_or_else(|| body.look(shown.choice));
        let pass = &mut recorder.begin("under water", &[picture], None, false);
        Pen::new(gpu, pass, &mut self.pipelines, context, &targets.for_depths)
            .draw(purpose, look, slot, region, None);
    }

    /// The surfaces that the last frame showed. Once it has finished, those that were hidden are left out.
    pub(crate) fn in_sight(&self) -> Vec<VisibleWater> {
        let answers = self.visibility.answers();
        let is_seen = |shown: &&Shown| {
            let counted = answers.iter().find(|(body, _)| *body == shown.body).map(|(_, was_seen)| *was_seen);
            let is_hidden = || self.bodies.get(&shown.body).is_some_and(Body::is_hidden);
            shown.beneath.is_some() || (shown.above.is_some() && counted.unwrap_or_else(|| !is_hidden()))
        };
        self.shown.iter().filter(is_seen).map(|shown| shown.report).collect()
    }
}

/// Draws bodies in one pass.
struct Pen<'a, 'p> {
    gpu: &'a Gpu,
    pass: &'a mut wgpu::RenderPass<'p>,
    stats: &'a mut FrameStats,
    pipelines: &'a mut Pipelines,
    /// Groups 0, 2 and 3.
    groups: [&'a Bound; 3],
    purpose: Option<Purpose>,
}

impl<'a, 'p> Pen<'a, 'p> {
    fn new(
        gpu: &'a Gpu,
        (pass, stats): &'a mut (wgpu::RenderPass<'p>, &mut FrameStats),
        pipelines: &'a mut Pipelines,
        context: Context<'a>,
        own: &'a Bound,
    ) -> Self {
        pass.set_bind_group(0, &context.view.group, &[]);
        pass.set_bind_group(2, &context.lights.group, &[]);
        Self { gpu, pass, stats, pipelines, groups: [context.view, context.lights, own], purpose: None }
    }

    /// Draws the first so many indices of a body's mesh or, without any, all of the region.
    fn draw(
        &mut self,
        purpose: Purpose,
        look: &Look,
        slot: usize,
        region: Region,
        indices: Option<(&Body, u32)>,
    ) {
        let ([view, lights, own], pass) = (self.groups, &mut *self.pass);
        if self.purpose != Some(purpose) {
            let Some(pipeline) = self.pipelines.get(self.gpu, purpose, [view, &look.bound, lights, own])
            else {
                return;
            };
            pass.set_pipeline(pipeline);
            self.purpose = Some(purpose);
            self.stats.pipeline_changes += 1;
        }
        pass.set_bind_group(1, &look.bound.group, &[]);
        pass.set_bind_group(3, &own.group, &[(slot * STRIDE) as u32]);
        region.confine(pass);
        match indices {
            Some((body, count)) => {
                pass.set_vertex_buffer(0, body.mesh.vertices.slice(..));
                pass.set_index_buffer(body.mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(0..count, 0, 0..1);
            }
            None => pass.draw(0..3, 0..1),
        }
        self.stats.material_changes += 1;
        self.stats.draws += 1;
        self.stats.triangles += u64::from(indices.map_or(1, |(_, count)| count / 3));
    }
}
