//! Lamps. What they add to a picture is found by taking away the same picture without them.

mod glow;
mod light;
mod shadows;

use std::f32::consts::PI;

use glam::{DVec3, Vec3};
use tidewater_material::linear_from_srgb;
use tidewater_render::Options;
use tidewater_scene::{Camera, Light, Scene, Sky};

use crate::studio::{GREY, Picture};

const EV100: f32 = 2.0;
const EXPOSURE: f32 = 1.0 / (1.2 * 4.0);

/// A moonless night in the clearest air.
fn night(mut scene: Scene) -> Scene {
    scene.sky.sun = Sky::direction(0.0, -40.0);
    scene.sky.moon = scene.sky.sun;
    scene.sky.visibility = 300_000.0;
    scene
}

fn picture(scene: &Scene, lights: &[Light], view: Camera, change: impl Fn(&mut Options)) -> Picture {
    let mut scene = scene.clone();
    scene.lights = lights.to_vec();
    Picture::still(&scene, view, |options| {
        options.exposure = Some(EV100);
        change(options);
    })
}

/// A picture of the lamps' light alone.
fn lamplight(scene: &Scene, lights: &[Light], view: Camera, change: impl Fn(&mut Options)) -> Picture {
    let (mut lit, dark) = (picture(scene, lights, view, &change), picture(scene, &[], view, &change));
    lit.linear.iter_mut().zip(&dark.linear).for_each(|(lit, dark)| *lit -= dark);
    lit
}

fn spot(position: [f64; 3], towards: [f32; 3], degrees: f32, lumens: f32) -> Light {
    Light { cone: Some((Vec3::from(towards).normalize(), degrees)), ..Light::new(position.into(), lumens) }
}

/// A spot's light is even over the inner half of its solid angle, and on average half as strong over the rest.
fn candela(light: &Light) -> f32 {
    light.lumens
        / light.cone.map_or(4.0 * PI, |(_, angle)| 1.5 * PI * (1.0 - (angle / 2.0).to_radians().cos()))
}

/// The exposed radiance of grey matt paint that faces `normal`, in the full beam of some lamps.
fn matt(lights: &[Light], at: impl Into<DVec3> + Copy, normal: Vec3) -> f32 {
    let lux = |light: &Light| {
        let offset = (light.position - at.into()).as_vec3();
        candela(light) * offset.dot(normal).max(0.0) / offset.length().powi(3)
    };
    lights.iter().map(lux).sum::<f32>() * linear_from_srgb(f32::from(GREY.colour[0]) / 255.0) / PI * EXPOSURE
}

#[track_caller]
fn assert_near(found: f32, expected: f32, share: f32) {
    assert!((found / expected - 1.0).abs() < share, "{found} against {expected}");
}
