//! Shadow maps for the sun, or by night the moon.

mod cascade;

use bytemuck::Zeroable;
use cascade::{Cascade, fit};
use glam::{DVec3, Mat4, Vec4};
use tidewater_material::Queue;
use tidewater_shader::Chunk;

use crate::{
    device::{Bindings, DEPTH, Gpu, Recorder, bilinear},
    draw::{Context, DrawList, Drawing},
    frame::{Sight, ViewBinding},
    options::Tuning,
    shaders::{chunk, uniform},
};

/// What lit shaders need to read the maps.
pub(crate) const READING: &[Chunk] = &[chunk!("shadow/shadow.wgsl")];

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
    layers: Vec<Layer>,
    /// The layers to draw in this frame.
    stale: Vec<(usize, DrawList)>,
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
            stale: Vec::new(),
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
        bindings.numbered_from(10).uniform(&self.cascades).shadow_maps(&self.maps, &self.sampler)
    }

    /// Fits the maps to the camera, and lists what has to be drawn in them.
    pub(crate) fn prepare(&mut self, sight: &Sight, drawing: &mut Drawing) {
        let Sight { gpu, camera, lens, .. } = *sight;
        let floor =
            sight.scene.terrain.as_ref().map_or(0.0, |terrain| terrain.ground.height(camera.eye.truncate()));
        let mut cascades = fit(camera, sight.aspect, sight.key, camera.eye.z - floor, &sight.tuning);
        cascades.retain(|_| sight.options.shadows);
        self.describe(gpu, &cascades, &sight.tuning);
        for (index, (layer, cascade)) in self.layers.iter_mut().zip(&cascades).enumerate() {
            if layer.retarget(sight.key, cascade) || drawing.disturbs(&cascade.view, lens) {
                gpu.write(&layer.view.buffer, &cascade.view.uniform);
                self.stale.push((index, drawing.list(&cascade.view, lens, sight.ground, &mut Vec::new())));
            }
        }
    }

    /// Draws what `prepare` listed.
    pub(crate) fn record(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        drawing: &mut Drawing,
        context: Context,
    ) {
        for (index, list) in self.stale.drain(..) {
            let layer = &self.layers[index];
            let pass = &mut recorder.begin("shadows", &[], Some(&layer.target), true);
            drawing.record(
                gpu,
                pass,
                list.queue(Queue::Opaque),
                Context { view: &layer.view.bound, ..context },
            );
        }
    }

    /// Makes the maps that hold the ground be drawn again.
    pub(crate) fn ground_changed(&mut self) {
        self.forget();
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
