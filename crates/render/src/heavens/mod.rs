//! What is beyond the air: the sun's disc, the moon and the stars.

mod stars;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

use crate::{
    device::{Bound, Gpu, HDR, Recipe, Recorder, set_groups},
    shaders::ShaderId,
    sky::{Conditions, FULL_MOON, SUN},
};

/// With less exposure than this, no star is drawn.
const STARS_FROM: f32 = 0.004;

/// `heavens.wgsl` says what each field means.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Body {
    direction: Vec4,
    light: Vec4,
}

const BODIES: [Option<wgpu::VertexBufferLayout<'static>>; 1] = [Some(wgpu::VertexBufferLayout {
    array_stride: size_of::<Body>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4],
})];

pub(crate) struct Heavens {
    /// The sun, the moon and then the stars.
    bodies: wgpu::Buffer,
    count: u32,
}

impl Heavens {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let disc = |kind: f32, lux: Vec3| Body { direction: Vec4::W * kind, light: lux.extend(0.0) };
        let mut bodies = vec![disc(1.0, Vec3::splat(SUN)), disc(2.0, Vec3::new(1.03, 1.0, 0.92) * FULL_MOON)];
        bodies.extend(stars::stars());
        Self {
            bodies: gpu.buffer_of("heavens", &bodies, wgpu::BufferUsages::VERTEX),
            count: bodies.len() as u32,
        }
    }

    /// Adds them to `target` wherever `depth` is empty. The groups are the view and the air's tables.
    pub(crate) fn draw(
        &self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        groups: [&Bound; 2],
        [target, depth]: [&wgpu::TextureView; 2],
        conditions: &Conditions,
    ) {
        let count = if conditions.exposure > STARS_FROM { self.count } else { 2 };
        let pipeline = pipeline(gpu, recorder, groups);
        let (mut pass, stats) = recorder.begin("heavens", &[target], Some(depth), false);
        pass.set_pipeline(&pipeline);
        set_groups(&mut pass, &groups);
        pass.set_vertex_buffer(0, self.bodies.slice(..));
        pass.draw(0..4, 0..count);
        stats.count_lone_draw(2 * count);
    }
}

fn pipeline(gpu: &Gpu, recorder: &mut Recorder, groups: [&Bound; 2]) -> wgpu::RenderPipeline {
    let add = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..wgpu::BlendComponent::REPLACE };
    let blend = Some(wgpu::BlendState { color: add, alpha: add });
    let recipe = Recipe {
        vertex: "card",
        fragment: Some("fragment"),
        groups: &groups,
        buffers: &BODIES,
        topology: wgpu::PrimitiveTopology::TriangleStrip,
        depth: Some((wgpu::CompareFunction::GreaterEqual, false)),
        has_stencil: false,
        targets: &[Some(wgpu::ColorTargetState { blend, ..HDR.into() })],
    };
    recorder.passes.now(gpu, ShaderId::Heavens, &recipe)
}
