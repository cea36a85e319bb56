//! Lamps: point and spot lights.

use std::f32::consts::TAU;

use glam::{UVec4, Vec3, Vec4};
use tidewater_scene::Light;
use tidewater_shader::Chunk;

use crate::{
    device::{Bindings, Bound, Gpu, Recorder},
    draw::{Context, Drawing},
    frame::Sight,
    options::Tuning,
    shaders::{chunk, uniform},
};

/// What lit shaders need to read the lamps.
pub(crate) const READING: &[Chunk] = &[chunk!("lamps/lamps.wgsl")];
/// The shader that draws lamps themselves, after what every lit shader has.
pub(crate) const GLOW: &[Chunk] = &[chunk!("lamps/glow.wgsl")];

/// The lamps that one frame can show. Of more, those that loom largest are kept.
const MOST_LAMPS: usize = 128;
/// A lamp's range ends where its exposed illuminance falls to this, which cannot be seen.
const FAINTEST: f32 = 0.02;

uniform! {
    struct Lamp as "Lamp" {
        position: Vec3,
        range_squared: f32,
        candela: Vec3,
        cone: f32,
        direction: Vec4,
    }
}

pub(crate) struct Lamps {
    lamps: wgpu::Buffer,
}

impl Lamps {
    pub(crate) fn new(gpu: &Gpu, _tuning: &Tuning, _frame: &wgpu::Buffer) -> Self {
        let size = size_of::<UVec4>() + MOST_LAMPS * size_of::<Lamp>();
        Self { lamps: gpu.buffer("lamps", size, wgpu::BufferUsages::UNIFORM) }
    }

    /// Adds what `READING` reads.
    pub(crate) fn bind<'a>(&'a self, bindings: Bindings<'a>) -> Bindings<'a> {
        bindings.numbered_from(20).uniform(&self.lamps)
    }

    /// Makes every shadow map be drawn again.
    pub(crate) fn forget(&mut self) {}

    /// Makes the maps that hold the ground be drawn again.
    pub(crate) fn ground_changed(&mut self) {}

    /// Draws the shadow maps that `prepare` found to be out of date.
    pub(crate) fn record(
        &mut self,
        _gpu: &Gpu,
        _recorder: &mut Recorder,
        _drawing: &mut Drawing,
        _context: Context,
    ) {
    }

    /// Adds the lamps' own glow to the finished picture. The groups are the view, the G-buffer and the lights.
    pub(crate) fn glow(
        &mut self,
        _gpu: &Gpu,
        _recorder: &mut Recorder,
        _groups: &[&Bound],
        _target: &wgpu::TextureView,
    ) {
    }

    /// Sends the lamps whose light falls in view.
    pub(crate) fn prepare(&mut self, sight: &Sight, _drawing: &mut Drawing) {
        let Sight { gpu, view, exposure, .. } = *sight;
        let (lights, eye) = (&sight.scene.lights, sight.camera.eye);
        let lamp = |light: &Light| {
            let (direction, cone) = light.cone.map_or((Vec3::Z, -4.0), |(towards, angle)| {
                (towards, (angle.to_radians() / 2.0).cos().min(1.0 - 3e-7))
            });
            // A cone fills 2 pi (1 - cos) steradians, and the outer half of them fades to nothing.
            let steradians = if light.cone.is_some() { 0.75 * TAU * (1.0 - cone) } else { 2.0 * TAU };
            let candela = light.lumens * exposure / steradians;
            Lamp {
                position: (light.position - eye).as_vec3(),
                range_squared: candela / FAINTEST,
                candela: light.colour * candela,
                cone,
                direction: direction.extend(0.0),
            }
        };
        let mut lamps: Vec<Lamp> = lights.iter().map(lamp).collect();
        lamps.retain(|lamp| {
            lamp.range_squared > 0.25 && view.sees_sphere(lamp.position, lamp.range_squared.sqrt())
        });
        let smallness = |lamp: &Lamp| lamp.position.length_squared() / lamp.range_squared;
        lamps.sort_by(|a, b| smallness(a).total_cmp(&smallness(b)));
        lamps.truncate(MOST_LAMPS);
        let count = UVec4::X * lamps.len() as u32;
        gpu.queue.write_buffer(
            &self.lamps,
            0,
            &[bytemuck::bytes_of(&count), bytemuck::cast_slice(&lamps)].concat(),
        );
    }
}
