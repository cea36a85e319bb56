//! The planet, from a rivet to orbit.

mod flight;
mod looks;

use std::sync::{Arc, LazyLock};

use glam::{DVec2, DVec3, Vec2};
use tidewater_kit::terrain::WaterPreset;
use tidewater_land::{Ground, HeightField, Planet, Works, downs};
use tidewater_scene::{Camera, Scene, Sheet, Sky, Water};

use crate::{
    ground::scene_of,
    studio::{ASPECT, SIZE},
};

const RADIUS: f64 = 6_360e3;

/// Hills to the north and the sea to the south, with the origin on a level yard 4 m over it.
fn coast(planet: Planet) -> Scene {
    let height = |at: DVec2| {
        let hills = (0.04 * at.y).clamp(-15.0, 50.0) + 18.0 * f64::from(downs(at / 300.0, 3));
        4.0 + hills * (at.length() / 200.0 - 0.2).clamp(0.0, 1.0)
    };
    let works = Works { sea: Some(0.0), planet, ..Works::default() };
    let mut scene = scene_of(HeightField::from_fn(2000.0, 8.0, height), works);
    scene.waters.push(Water::new(
        Sheet::endless(|_| Vec2::ZERO),
        Arc::new(WaterPreset::Sea.look().build("sea")),
        0.0,
    ));
    scene.sky.sun = Sky::direction(230.0, 45.0);
    scene
}

/// The same on the usual planet. Its tiles are kept from test to test.
pub fn earth() -> Scene {
    static SCENE: LazyLock<Scene> = LazyLock::new(|| coast(Planet::default()));
    SCENE.clone()
}

fn ground_of(scene: &Scene) -> &Ground {
    &scene.terrain.as_ref().unwrap().ground
}

/// The line of sight through each pixel, in the layout's frame.
fn rays(camera: &Camera, ground: &Ground) -> Vec<DVec3> {
    let station = ground.globe().station(camera.eye);
    let (level, size) = (camera.levelled(&station), glam::UVec2::from(SIZE));
    let through =
        |index: u32| (glam::uvec2(index % size.x, index / size.x).as_dvec2() + 0.5) / size.as_dvec2();
    (0..size.element_product())
        .map(|index| station.layout_from_local * level.ray(through(index), ASPECT))
        .collect()
}

/// How far a ray goes before it meets a ball about the planet's centre.
fn to_ball(eye: DVec3, ray: DVec3, radius: f64) -> Option<f64> {
    let from = eye + DVec3::Z * RADIUS;
    let along = -from.dot(ray);
    Some(along - (along * along + radius * radius - from.length_squared()).sqrt())
        .filter(|reach| *reach > 0.0)
}
