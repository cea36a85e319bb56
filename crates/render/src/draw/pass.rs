//! One pass on the device, with its values and textures bound.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use tidewater_material::{Blend, Filter, Pass, Program, Queue, Sampler, Shaders, TextureState};
use tidewater_shader::of_stages;

use super::{pipelines::PipelineKey, textures::Textures};
use crate::{
    device::{Bound, Gpu},
    shaders::uniform,
};

/// The texture units that `material.wgsl` declares.
const BUILT_IN_UNITS: usize = 3;

uniform! {
    struct ValuesUniform as "Values" {
        colour: Vec4,
        extinction: Vec3,
        texture_scale: f32,
        bump: f32,
        translucency: f32,
        foam: f32,
        sway: f32,
    }
}

pub(crate) struct GpuPass {
    pub source: Pass,
    pub(super) queue: Queue,
    /// Whether it is the one of its technique that is drawn in shadow maps.
    pub(super) casts: bool,
    pub(super) is_animated: bool,
    pub pipeline: PipelineKey,
    /// If it is a user's.
    pub shaders: Option<Arc<Shaders>>,
    uniforms: wgpu::Buffer,
    /// The frame that each unit has bound.
    frames: Vec<usize>,
    bound: Bound,
}

impl GpuPass {
    pub(super) fn new(gpu: &Gpu, name: &str, (pass, queue): (&Pass, Queue), textures: &mut Textures) -> Self {
        let (shaders, bytes) = match &pass.program {
            Program::Shaders { shaders, uniforms } => (Some(shaders.clone()), uniforms.clone()),
            Program::Stages(colouring) => {
                let (shaders, values) = of_stages(pass, colouring, 0.0);
                (Some(Arc::new(shaders)), bytemuck::cast_slice(&values).to_vec())
            }
            _ => {
                let values = ValuesUniform {
                    colour: pass.values.colour.into(),
                    extinction: pass.values.extinction.into(),
                    texture_scale: pass.values.texture_scale,
                    bump: pass.values.bump,
                    translucency: pass.values.translucency,
                    foam: pass.values.foam,
                    sway: pass.values.sway,
                };
                (None, bytemuck::bytes_of(&values).to_vec())
            }
        };
        let uniforms =
            gpu.buffer_of(name, &bytes, wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST);
        let frames = vec![0; pass.textures.len()];
        Self {
            source: pass.clone(),
            queue,
            casts: false,
            is_animated: pass.is_animated(),
            pipeline: PipelineKey::of(pass, queue, shaders.as_deref()),
            bound: bind(gpu, name, (pass, &uniforms, &frames), textures),
            shaders,
            uniforms,
            frames,
        }
    }

    pub(crate) fn bound(&self) -> &Bound {
        &self.bound
    }

    /// Tells a render pass all that is this pass's alone.
    pub(crate) fn set(&self, render_pass: &mut wgpu::RenderPass) {
        render_pass.set_bind_group(1, &self.bound.group, &[]);
        if let Some(stencil) = self.source.state.stencil {
            render_pass.set_stencil_reference(stencil.reference.into());
        }
        if let Blend::Equations { constant, .. } = self.source.state.blend {
            let [r, g, b, a] = constant.map(|part| f64::from(part) / 255.0);
            render_pass.set_blend_constant(wgpu::Color { r, g, b, a });
        }
    }

    /// Brings its texture matrices and its frames to a time.
    pub(super) fn animate(&mut self, gpu: &Gpu, time: f64, textures: &mut Textures) {
        let Program::Stages(colouring) = &self.source.program else { return };
        let stages = || self.source.textures.iter().map(|unit| &unit.stage);
        if stages().any(|stage| !stage.motion.drivers.is_empty()) {
            let (_, values) = of_stages(&self.source, colouring, time);
            gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::cast_slice(&values));
        }
        if !stages().map(|stage| stage.frame_at(time)).eq(self.frames.iter().copied()) {
            self.frames = stages().map(|stage| stage.frame_at(time)).collect();
            self.bound = bind(gpu, "animation", (&self.source, &self.uniforms, &self.frames), textures);
        }
    }
}

fn bind(
    gpu: &Gpu,
    name: &str,
    (pass, uniforms, frames): (&Pass, &wgpu::Buffer, &[usize]),
    textures: &mut Textures,
) -> Bound {
    let (neutral, is_own) = (textures.neutral.clone(), pass.program.is_own());
    let empty = if is_own { 0 } else { BUILT_IN_UNITS.saturating_sub(pass.textures.len()) };
    let filtering = |TextureState { sampler, .. }: &TextureState| {
        // In software, anisotropic filtering costs ten times trilinear, and that twice bilinear.
        let mipmaps = if is_own { sampler.mipmaps } else { Some(Filter::Nearest) };
        if gpu.is_software() { Sampler { anisotropy: 1, mipmaps, ..*sampler } } else { *sampler }
    };
    let units = pass.textures.iter().zip(frames).chain(std::iter::repeat_n((&neutral, &0), empty));
    let units =
        units.map(|(unit, frame)| (unit.stage.frames.get(*frame).unwrap_or(&unit.texture), filtering(unit)));
    textures.bind(gpu, name, Some(uniforms), &units.collect::<Vec<_>>())
}
