//! Shadow maps for the sun, or by night the moon.

mod cascade;

use bytemuck::Zeroable;
pub(crate) use cascade::{Cascade, fit};
use glam::{DVec3, Mat4, Vec4};

use crate::{
    device::{Bindings, DEPTH, Gpu, bilinear},
    frame::ViewBinding,
    options::Tuning,
    shaders::uniform,
};

uniform! {
    struct CascadesUniform as "Cascades" {
        shadow_from_world: [Mat4; 4],
        reach: Vec4,
        texel: Vec4,
        depth_scale: Vec4,
        count: u32,
        taps: u32,
        texel_uv: f32,
        padding: f32,
    }
}

/// One cascade's map.
pub(crate) struct Layer {
    pub target: wgpu::TextureView,
    pub view: ViewBinding,
    /// The light, centre, roll and texel size that it was drawn with.
    holds: Option<([DVec3; 3], f64)>,
}

impl Layer {
    /// Notes what the map must now hold, and says whether it holds something else.
    pub(crate) fn retarget(&mut self, light: DVec3, cascade: &Cascade) -> bool {
        let wanted = Some(([light, cascade.centre, cascade.roll], cascade.texel));
        std::mem::replace(&mut self.holds, wanted) != wanted
    }
}

pub(crate) struct Shadows {
    pub layers: Vec<Layer>,
    maps: wgpu::TextureView,
    sampler: wgpu::Sampler,
    cascades: wgpu::Buffer,
}

impl Shadows {
    pub(crate) fn new(gpu: &Gpu, tuning: &Tuning, frame: &wgpu::Buffer) -> Self {
        let size = [tuning.shadow_size, tuning.shadow_size, tuning.cascades as u32];
        let texture = gpu.texture("shadow maps", size, DEPTH, wgpu::TextureUsages::RENDER_ATTACHMENT);
        let layer = |base_array_layer| Layer {
            target: texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer,
                array_layer_count: Some(1),
                ..Default::default()
            }),
            view: ViewBinding::new(gpu, frame),
            holds: None,
        };
        let compare = Some(wgpu::CompareFunction::GreaterEqual);
        Self {
            layers: (0..size[2]).map(layer).collect(),
            maps: texture.create_view(&Default::default()),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                compare,
                ..bilinear(wgpu::AddressMode::ClampToEdge)
            }),
            cascades: gpu.buffer("cascades", size_of::<CascadesUniform>(), wgpu::BufferUsages::UNIFORM),
        }
    }

    /// Adds what `shadow.wgsl` reads.
    pub(crate) fn bind<'a>(&'a self, bindings: Bindings<'a>) -> Bindings<'a> {
        bindings.uniform(&self.cascades).shadow_maps(&self.maps, &self.sampler)
    }

    /// Tells the shaders where the cascades are. With none, nothing is in shadow.
    pub(crate) fn describe(&self, gpu: &Gpu, cascades: &[Cascade], tuning: &Tuning) {
        let mut uniform = CascadesUniform {
            count: cascades.len() as u32,
            taps: tuning.shadow_taps,
            texel_uv: 1.0 / tuning.shadow_size as f32,
            reach: Vec4::MAX,
            ..Zeroable::zeroed()
        };
        for (index, cascade) in cascades.iter().enumerate() {
            uniform.shadow_from_world[index] = cascade.view.uniform.clip_from_world;
            uniform.reach[index] = cascade.reach as f32;
            uniform.texel[index] = cascade.texel as f32;
            uniform.depth_scale[index] = cascade.depth.recip() as f32;
        }
        gpu.write(&self.cascades, &uniform);
    }

    /// Makes every map be drawn again.
    pub(crate) fn forget(&mut self) {
        self.layers.iter_mut().for_each(|layer| layer.holds = None);
    }
}
