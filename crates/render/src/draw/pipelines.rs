//! Pipelines, made when first needed and shared by every pass with the same shader and state.
//!
//! In a window they are compiled on other threads, and what needs one is left out until it is there. The first frame
//! waits for the built-in ones, since a picture with no ground or models is of no use.

use std::{
    collections::HashSet,
    panic::{AssertUnwindSafe, catch_unwind},
};

use tidewater_material::{Blend, Cull, Features, Pass, PassState, Program, Queue, Shaders};

use super::{pass::GpuPass, recipe};
use crate::{
    device::{Bound, Compiled, Gpu, Module, Modules, Need, hash_of},
    shaders::ShaderId,
};

/// What a pipeline draws to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Target {
    /// The G-buffer, or for glass the picture.
    Camera,
    /// The G-buffer of a view that water mirrors. Only users' passes tell it from the camera's.
    Aside,
    Shadow,
    Canvas,
    /// With 8 bits of alpha, or with 10 bits of each colour.
    Swatch {
        is_fine: bool,
    },
}

/// All that tells one pipeline from another. Draws are sorted by it, which puts solid meshes first: they
/// are cheap, and hide part of the cut-outs and the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PipelineKey {
    pub(super) shader: ShaderId,
    pub(super) cutout: bool,
    pub(super) features: Features,
    /// The hash of a user's shaders.
    own: u64,
    pub(super) state: PassState,
    pub(super) target: Target,
}

impl PipelineKey {
    pub(super) fn of(pass: &Pass, queue: Queue, own: Option<&Shaders>) -> Self {
        let (shader, target) = match (&pass.program, queue) {
            (_, Queue::Opaque) if own.is_some() => (ShaderId::Own, Target::Camera),
            _ if own.is_some() => (ShaderId::Own, Target::Canvas),
            (Program::Ground, _) => (ShaderId::Ground, Target::Camera),
            (_, Queue::Opaque) => (ShaderId::Opaque, Target::Camera),
            _ => (ShaderId::Glass, Target::Camera),
        };
        let is_lit =
            |own: &Shaders| ["host_shade(", "host_lamps("].iter().any(|call| own.wgsl.contains(call));
        // These two are values, and are set with the rest.
        let mut state = pass.state;
        state.stencil.iter_mut().for_each(|stencil| stencil.reference = 0);
        if let Blend::Equations { constant, .. } = &mut state.blend {
            *constant = [0; 4];
        }
        Self {
            shader,
            cutout: own.map_or(pass.features.cutout, |own| own.discards),
            features: Features {
                lamps: own.is_some_and(is_lit),
                skin: own.is_some() && queue == Queue::Opaque && !pass.state.is_solid(),
                ..pass.features
            },
            own: own.map_or(0, hash_of),
            state,
            target,
        }
    }

    /// The pipeline for tiles of ground that have voids. The rest keep the device's early depth test.
    pub(super) fn holed(self) -> Self {
        Self { cutout: true, ..self }
    }

    /// The pipeline for a user's pass on a part that is cut to a shape.
    pub(super) fn stamped(self) -> Self {
        Self { cutout: true, features: Features { cutout: true, ..self.features }, ..self }
    }

    /// The pipeline that draws the same shape for another kind of view.
    pub(crate) fn to(self, target: Target) -> Self {
        match target {
            Target::Shadow => {
                // The ground's far slopes are its casters, and its near ones may be left out.
                let cull = if self.shader == ShaderId::Ground { Cull::None } else { self.state.cull };
                let state = PassState { cull, depth_bias: [0, -24], ..PassState::default() };
                let cutout = self.shader == ShaderId::Own && self.features.cutout;
                Self { features: Features { cutout, ..Features::default() }, state, target, ..self }
            }
            Target::Aside if self.shader == ShaderId::Own => Self { target, ..self },
            Target::Aside if self.shader == ShaderId::Glass => {
                let state = PassState { blend: Blend::Opaque, depth_write: true, ..self.state };
                Self { shader: ShaderId::Opaque, state, ..self }
            }
            Target::Swatch { .. } => Self { target, features: Features::default(), ..self },
            _ => self,
        }
    }

    /// The pipeline for a frame with or without lamps and land. Lamps, hills' shadows and tunnels are most of a lit
    /// shader, and so of the time that a driver takes to compile it.
    pub(super) fn under(self, has_lamps: bool, is_landless: bool) -> Self {
        let [lamps, landless] = [has_lamps, is_landless].map(|holds| self.features.lamps && holds);
        Self { features: Features { lamps, landless, ..self.features }, ..self }
    }

    /// The pipeline that the same material has at another quality, which takes the same groups.
    pub(super) fn at_another_quality(self) -> Self {
        Self { features: Features { surface_map: !self.features.surface_map, ..self.features }, ..self }
    }

    /// Whether it reads its material at all.
    pub(super) fn reads_material(self) -> bool {
        self.target != Target::Shadow || self.cutout || self.shader == ShaderId::Own
    }

    /// The shader that has its entry points. A user's pass has another in some kinds of view.
    fn module(self) -> ShaderId {
        match (self.shader, self.target) {
            (ShaderId::Own, Target::Shadow) => ShaderId::OwnCaster,
            (ShaderId::Own, Target::Swatch { .. }) => ShaderId::Swatch,
            (shader, _) => shader,
        }
    }
}

/// A pipeline, or what the device said against it.
type Outcome = Result<wgpu::RenderPipeline, String>;

#[derive(Default)]
pub(crate) struct Pipelines {
    modules: Modules,
    pub(super) made: Compiled<PipelineKey, Outcome>,
}

impl Pipelines {
    /// The pipeline, unless it is still being compiled or was refused. `groups` are those that it is drawn with.
    pub(crate) fn get(
        &mut self,
        gpu: &Gpu,
        key: PipelineKey,
        pass: &GpuPass,
        groups: &[&Bound],
    ) -> Option<&wgpu::RenderPipeline> {
        let need = if key.shader == ShaderId::Own { Need::Whenever } else { Need::Soon };
        self.ask(gpu, (key, need), pass, groups)
    }

    /// The same for one that may be needed only later.
    pub(super) fn ask(
        &mut self,
        gpu: &Gpu,
        (key, need): (PipelineKey, Need),
        pass: &GpuPass,
        groups: &[&Bound],
    ) -> Option<&wgpu::RenderPipeline> {
        let outcome = self.made.get(key, need, || {
            let layout = gpu.pipeline_layout(&Vec::from_iter(groups.iter().map(|bound| &bound.layout)));
            let (gpu, own) = (gpu.clone(), pass.shaders.as_ref().map(|shaders| (shaders, key.own)));
            let module = self.modules.of(key.module(), key.features, own);
            move || {
                let made = catch_unwind(AssertUnwindSafe(|| compiled(&gpu, key, &module, &layout)));
                made.unwrap_or_else(|_| Err("its translator failed".to_owned()))
            }
        });
        outcome?.as_ref().ok()
    }

    /// The pipeline, if it is there. It is not asked for.
    pub(super) fn peek(&self, key: PipelineKey) -> Option<&wgpu::RenderPipeline> {
        self.made.peek(key)?.as_ref().ok()
    }

    pub(super) fn has_refusals(&self) -> bool {
        self.made.ready().any(|(_, outcome)| outcome.is_err())
    }

    /// What the device said against a user's pass in any kind of view.
    pub(super) fn refusal(&self, key: PipelineKey) -> Option<&str> {
        let mut alike = self.made.ready().filter(|(own, _)| {
            own.own == key.own && (own.state == key.state || own.target == Target::Shadow)
        });
        alike.find_map(|(_, outcome)| outcome.as_ref().err()).map(String::as_str)
    }

    /// Lets go of users' shaders that are none of these passes'.
    pub(super) fn sweep<'a>(&mut self, passes: impl Iterator<Item = &'a GpuPass>) {
        let kept: HashSet<_> = passes.map(|pass| pass.pipeline.own).chain([0]).collect();
        self.modules.retain(|own| kept.contains(&own));
        self.made.retain(|key| kept.contains(&key.own));
    }
}

/// Only a user's shaders may fail without that being the device's failure.
fn compiled(gpu: &Gpu, key: PipelineKey, module: &Module, layout: &wgpu::PipelineLayout) -> Outcome {
    let filters = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal];
    let scopes =
        (key.shader == ShaderId::Own).then(|| filters.map(|filter| gpu.device.push_error_scope(filter)));
    let pipeline = recipe::create(gpu, key, module.compiled(gpu), layout);
    let errors = scopes.into_iter().flatten().rev().filter_map(|scope| pollster::block_on(scope.pop()));
    match errors.collect::<Vec<_>>().first() {
        Some(error) => Err(error.to_string().split_whitespace().collect::<Vec<_>>().join(" ")),
        None => Ok(pipeline),
    }
}
