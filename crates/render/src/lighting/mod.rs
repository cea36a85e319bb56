//! Lighting: the lamps, and the bind group through which every lit shader sees sky, shadows and lamps.

mod hollows;

use std::f32::consts::TAU;

use glam::{DVec3, UVec4, Vec3, Vec4};
use tidewater_scene::{Hollow, Light};

use crate::{
    device::{Bindings, Bound, Gpu, ScreenPass},
    frame::View,
    shaders::{ShaderId, uniform},
    shadow::Shadows,
    sky::SkyTables,
};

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

pub(crate) struct Lighting {
    lamps: wgpu::Buffer,
    hollows: wgpu::Buffer,
    /// Bind group 2 of lit shaders.
    pub bound: Bound,
    pub pass: ScreenPass,
}

impl Lighting {
    pub(crate) fn new(gpu: &Gpu, sky: &SkyTables, shadows: &Shadows) -> Self {
        let lamps = gpu.buffer(
            "lamps",
            size_of::<UVec4>() + MOST_LAMPS * size_of::<Lamp>(),
            wgpu::BufferUsages::UNIFORM,
        );
        let hollows = hollows::buffer(gpu);
        let bound =
            shadows.bind(sky.bind(Bindings::default())).uniform(&lamps).uniform(&hollows).bind(gpu, "lights");
        Self { lamps, hollows, bound, pass: ScreenPass::new("lighting", ShaderId::Lighting, "fragment") }
    }

    /// Sends the tunnels in view.
    pub(crate) fn choose_hollows(&self, gpu: &Gpu, all: &[Hollow], eye: DVec3, view: &View) {
        hollows::choose(gpu, &self.hollows, all, eye, view);
    }

    /// Sends the lamps whose light falls in view.
    pub(crate) fn choose_lamps(&self, gpu: &Gpu, lights: &[Light], eye: DVec3, view: &View, exposure: f32) {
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
