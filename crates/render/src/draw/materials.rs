//! Materials on the device: the chosen technique's passes, with their values and textures bound.

use std::{collections::HashMap, ops::Range, sync::Arc};

use glam::{Vec3, Vec4};
use tidewater_material::{Capabilities, Encoding, Material, Pass, Program, Queue, Texture, Wrap};

use super::pipelines::PipelineKey;
use crate::{
    device::{Bindings, Bound, Gpu, bilinear},
    shaders::uniform,
};

/// The texture units that `material.wgsl` declares.
pub(crate) const TEXTURE_UNITS: usize = 2;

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

pub(super) struct GpuPass {
    /// Its place in its technique.
    pub order: usize,
    pub queue: Queue,
    pub pipeline: PipelineKey,
    pub bound: Bound,
}

/// Materials and textures are known by address. Their `Arc`s are held, so that no address is used twice.
pub(super) struct Materials {
    pub capabilities: Capabilities,
    pub passes: Vec<GpuPass>,
    known: HashMap<usize, (Arc<Material>, Range<usize>)>,
    textures: HashMap<usize, (Arc<Texture>, wgpu::TextureView)>,
    neutral: wgpu::TextureView,
    repeat: wgpu::Sampler,
    clamp: wgpu::Sampler,
}

impl Materials {
    pub(super) fn new(gpu: &Gpu, capabilities: Capabilities) -> Self {
        // In software, anisotropic filtering costs ten times trilinear, and that twice bilinear.
        let (anisotropy_clamp, mipmap_filter) = if gpu.is_software() {
            (1, wgpu::MipmapFilterMode::Nearest)
        } else {
            (8, wgpu::MipmapFilterMode::Linear)
        };
        let sampler = |wrap| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mipmap_filter,
                anisotropy_clamp,
                ..bilinear(wrap)
            })
        };
        Self {
            capabilities,
            passes: Vec::new(),
            known: HashMap::new(),
            textures: HashMap::new(),
            neutral: gpu.upload(&Texture::generate(1, Encoding::Linear, |_| [0.5; 4])),
            repeat: sampler(wgpu::AddressMode::Repeat),
            clamp: sampler(wgpu::AddressMode::ClampToEdge),
        }
    }

    /// Where in `passes` a material's are. One that cannot run, or that is for another kind of geometry,
    /// gets a placeholder.
    pub(super) fn passes_of(
        &mut self,
        gpu: &Gpu,
        material: &Arc<Material>,
        for_ground: bool,
    ) -> Range<usize> {
        // An address is even, which leaves a bit free.
        let key = Arc::as_ptr(material) as usize | usize::from(for_ground);
        if let Some((_, passes)) = self.known.get(&key) {
            return passes.clone();
        }
        let program = if for_ground { Program::Ground } else { Program::Standard };
        let placeholder = [Pass::placeholder(program)];
        let chosen = material.choose(self.capabilities).technique.map(|technique| &technique.passes[..]);
        let fits = |passes: &&[Pass]| passes.iter().all(|pass| pass.program == program);
        let first = self.passes.len();
        for (order, pass) in chosen.filter(fits).unwrap_or(&placeholder).iter().enumerate() {
            let bound = self.bind(gpu, &material.name, pass);
            self.passes.push(GpuPass { order, queue: pass.queue(), pipeline: PipelineKey::of(pass), bound });
        }
        self.known.insert(key, (material.clone(), first..self.passes.len()));
        first..self.passes.len()
    }

    pub(super) fn bind(&mut self, gpu: &Gpu, name: &str, pass: &Pass) -> Bound {
        let values = ValuesUniform {
            colour: pass.values.colour.into(),
            extinction: pass.values.extinction.into(),
            texture_scale: pass.values.texture_scale,
            bump: pass.values.bump,
            translucency: pass.values.translucency,
            foam: pass.values.foam,
            sway: pass.values.sway,
        };
        let buffer = gpu.buffer_of(name, &[values], wgpu::BufferUsages::UNIFORM);
        for state in &pass.textures {
            let upload = || (state.texture.clone(), gpu.upload(&state.texture));
            self.textures.entry(Arc::as_ptr(&state.texture) as usize).or_insert_with(upload);
        }
        let mut bindings = Bindings::default().uniform(&buffer);
        for state in (0..TEXTURE_UNITS).map(|unit| pass.textures.get(unit)) {
            let view = state
                .map_or(&self.neutral, |state| &self.textures[&(Arc::as_ptr(&state.texture) as usize)].1);
            let clamps = state.is_some_and(|state| state.wrap == Wrap::Clamp);
            bindings = bindings.texture(view).sampler(if clamps { &self.clamp } else { &self.repeat });
        }
        bindings.bind(gpu, name)
    }
}
