//! Shadow maps for the sun, or by night the moon.
//!
//! Objects and the ground have cascades of their own, since the ground's shadows never fade and reach much
//! farther.

mod cascade;
mod layer;
mod map;
mod pages;

use bytemuck::Zeroable;
use cascade::{Cascade, Fitting};
use glam::{DVec3, IVec2, UVec2, UVec4, Vec2, Vec4};
use layer::Layer;
pub(crate) use pages::{Block, PAGES, Pages};
use tidewater_shader::Chunk;

use crate::{
    device::{Bindings, DEPTH, Eraser, Gpu, Recorder},
    draw::{Context, Drawing},
    frame::{Casters, Sight},
    ground::Thrift,
    options::Tuning,
    shaders::{chunk, uniform},
};

/// What lit shaders need to read the maps.
pub(crate) const READING: &[Chunk] = &[chunk!("shadow/shadow.wgsl")];

/// The tangent of half the angle that the sun or the moon spans. It equals `KEY_RADIUS` in `shadow.wgsl`.
pub(crate) const KEY_RADIUS: f64 = 0.004_625;

/// Over this many metres from the ground, shadows reach no farther. The planet's own lighting takes over before they end.
const HIGHEST: f64 = 4_000.0;
/// Metres beyond their reach from which hills are counted on to cast into them.
const CASTING: f64 = 10_000.0;

uniform! {
    /// `shadow.wgsl` says what each field means.
    struct CascadesUniform as "Cascades" {
        axes: [Vec4; 3],
        reaches: [Vec4; 2],
        plans: [Vec4; 8],
        depths: [Vec4; 8],
        turns: [Vec4; 8],
        kept: [UVec4; 64],
        counts: UVec2,
        rays: UVec2,
        texel_uv: Vec2,
        padding: Vec2,
    }
}

pub(crate) struct Shadows {
    /// The objects' cascades, then the ground's.
    layers: Vec<Layer>,
    /// Metres to the end of each that the last frame had.
    pub reaches: Vec<f64>,
    /// Towards the light that the maps were drawn for.
    light: Option<DVec3>,
    /// Whether the camera was under the ground in the last frame.
    was_buried: bool,
    maps: wgpu::TextureView,
    sampler: wgpu::Sampler,
    cascades: wgpu::Buffer,
}

impl Shadows {
    pub(crate) fn new(gpu: &Gpu, tuning: &Tuning, frame: &wgpu::Buffer) -> Self {
        let size =
            [tuning.shadow_size, tuning.shadow_size, (tuning.cascades + tuning.ground_cascades) as u32];
        let texture = gpu.texture("shadow maps", size, DEPTH, wgpu::TextureUsages::RENDER_ATTACHMENT);
        Self {
            layers: (0..size[2]).map(|index| Layer::new(gpu, &texture, index, frame)).collect(),
            reaches: Vec::new(),
            light: None,
            was_buried: false,
            maps: texture.create_view(&Default::default()),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                address_mode_v: wgpu::AddressMode::Repeat,
                ..Default::default()
            }),
            cascades: gpu.buffer("cascades", size_of::<CascadesUniform>(), wgpu::BufferUsages::UNIFORM),
        }
    }

    /// Adds what `shadow.wgsl` reads. Depth is read raw, since it gives the caster's position.
    pub(crate) fn bind<'a>(&'a self, bindings: Bindings<'a>) -> Bindings<'a> {
        let raw = wgpu::TextureSampleType::Float { filterable: false };
        let nearest = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering);
        bindings
            .numbered_from(10)
            .uniform(&self.cascades)
            .view(&self.maps, raw, wgpu::TextureViewDimension::D2Array)
            .with(nearest, wgpu::BindingResource::Sampler(&self.sampler))
    }

    /// Fits the maps to the camera, and lists what has to be drawn in them.
    pub(crate) fn prepare(&mut self, sight: &Sight, drawing: &mut Drawing) {
        let Sight { camera, aspect, tuning, .. } = *sight;
        let floor =
            sight.scene.terrain.as_ref().map_or(0.0, |terrain| terrain.ground.height(camera.eye.truncate()));
        let (focal_length, altitude) = (sight.lens.focal_length, (camera.eye.z - floor).min(HIGHEST));
        // While the day runs, maps serve until the light has moved by a twentieth of its own width.
        self.light.take_if(|light| light.distance(sight.conditions.key) > 0.1 * KEY_RADIUS);
        let light = *self.light.get_or_insert(sight.conditions.key);
        let fitting = Fitting { camera, aspect, focal_length, light, altitude, tuning };
        let mut cascades = Vec::new();
        if sight.options.shadows && !sight.vantage.is_in_space() {
            cascades.extend(fitting.objects());
            cascades.extend(
                sight
                    .ground
                    .heights(fitting.ground_reach() + CASTING)
                    .into_iter()
                    .flat_map(|heights| fitting.ground(heights)),
            );
        }
        self.reaches.clear();
        self.reaches.extend(cascades.iter().map(|cascade| cascade.reach));
        let is_buried = sight.scene.terrain.is_some() && altitude < 0.0;
        for Cascade { view, grid, .. } in cascades.iter_mut().filter(|it| it.view.casters == Casters::Ground)
        {
            Thrift::impose(view, sight, light, grid.texel.min_element(), is_buried);
        }
        if !std::mem::replace(&mut self.was_buried, is_buried) && is_buried {
            self.layers[tuning.cascades..].iter_mut().for_each(Layer::forget);
        }
        self.layers[cascades.len()..].iter_mut().for_each(Layer::forget);
        for (layer, cascade) in self.layers.iter_mut().zip(&cascades) {
            layer.prepare(cascade, sight, drawing);
        }
        sight.gpu.write(&self.cascades, &self.describe(&cascades, camera.eye, &tuning));
    }

    /// Draws what `prepare` listed.
    pub(crate) fn record(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        drawing: &mut Drawing,
        context: Context,
    ) {
        let eraser = Eraser::new(gpu, recorder);
        for layer in &mut self.layers {
            layer.record(gpu, recorder, &eraser, drawing, context);
        }
    }

    /// Makes every map be drawn again.
    pub(crate) fn forget(&mut self) {
        self.light = None;
        self.layers.iter_mut().for_each(Layer::forget);
    }

    /// Where the cascades are, for the shaders. With none, nothing is in shadow.
    fn describe(&self, cascades: &[Cascade], eye: DVec3, tuning: &Tuning) -> CascadesUniform {
        let mut uniform = CascadesUniform {
            reaches: [Vec4::MAX; 2],
            plans: [Vec4::ONE; 8],
            rays: tuning.shadow_rays.into(),
            texel_uv: Vec2::splat(1.0 / tuning.shadow_size as f32),
            ..Zeroable::zeroed()
        };
        for (index, (cascade, layer)) in cascades.iter().zip(&self.layers).enumerate() {
            let Cascade { grid, corner, .. } = *cascade;
            let kind = usize::from(index >= tuning.cascades);
            uniform.reaches[kind][uniform.counts[kind] as usize] = cascade.reach as f32;
            uniform.counts[kind] += 1;
            uniform.axes = grid.axes.map(|axis| axis.as_vec3().extend(0.0));
            let eye = DVec3::from(grid.axes.map(|axis| axis.dot(eye)));
            let in_texels = |pages: IVec2| pages.as_dvec2() * f64::from(tuning.shadow_size / PAGES as u32);
            let offset = eye.truncate() / grid.texel - in_texels(corner) + in_texels(layer.map.turn);
            uniform.plans[index] = Vec4::from((grid.texel.recip().as_vec2(), offset.as_vec2()));
            uniform.turns[index] = layer.map.turn.as_vec2().extend(0.0).extend(0.0);
            uniform.kept[8 * index..][..8].copy_from_slice(&layer.map.valid.packed());
            uniform.depths[index] =
                glam::DVec4::new(grid.depth, eye.z - grid.floor, cascade.search, cascade.ceiling).as_vec4();
        }
        uniform
    }
}
