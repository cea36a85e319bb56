//! Scenes for shadows, and a measure of how much of the sun is left in them.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, Quat};
use tidewater_land::{HeightField, Works};
use tidewater_render::Options;
use tidewater_scene::{Camera, Instance, Scene, Sky};

use crate::{
    ground::scene_of,
    studio::{GREY, Picture, block},
};

/// Half the sun's width, as rise over run.
pub const SUN_RADIUS: f64 = 0.0093 / 2.0;

/// The share of a disc that shows past a straight edge, `x` radii beyond its middle.
pub fn disc_past(x: f64) -> f64 {
    let x = x.clamp(-1.0, 1.0);
    0.5 + (x * (1.0 - x * x).sqrt() + x.asin()) / PI
}

pub fn sunny(mut scene: Scene, azimuth: f64, elevation: f64) -> Scene {
    scene.sky.sun = Sky::direction(azimuth, elevation);
    scene
}

/// A square of ground, `size` metres across.
pub fn country(size: f64, height: impl Fn(DVec2) -> f64 + Sync) -> Scene {
    scene_of(HeightField::from_fn(size, size / 400.0, height), Works::default())
}

/// One view with no shadows and with no sun, between which any shade lies.
pub struct Meter {
    camera: Camera,
    lit: Picture,
    dark: Picture,
}

impl Meter {
    pub fn new(scene: &Scene, camera: Camera, change: impl Fn(&mut Options)) -> Self {
        let lit = Picture::still(scene, camera, |options| {
            change(options);
            options.shadows = false;
        });
        let mut eclipsed = scene.clone();
        let screen = eclipsed.add_model(&block(GREY, [-900.0, -900.0, 0.0], [900.0, 900.0, 1.0]));
        let facing = Quat::from_rotation_arc(glam::Vec3::Z, scene.sky.sun.as_vec3());
        eclipsed.add_group([Instance::new(screen, camera.at + scene.sky.sun * 2000.0, facing)]);
        let dark = Picture::still(&eclipsed, camera, |options| {
            change(options);
            options.shadow_fade = 0.0;
        });
        Self { camera, lit, dark }
    }

    pub fn picture(&self, scene: &Scene, change: impl FnOnce(&mut Options)) -> Picture {
        Picture::still(scene, self.camera, change)
    }

    /// The share of the sun that reaches some places, taken together.
    pub fn over(&self, picture: &Picture, places: impl Iterator<Item = DVec3> + Clone) -> f64 {
        let [here, lit, dark] = [picture, &self.lit, &self.dark]
            .map(|picture| places.clone().map(|place| f64::from(picture.at(place).x)).sum::<f64>());
        assert!(lit > 1.01 * dark, "there is no sun to take away");
        (here - dark) / (lit - dark)
    }

    pub fn at(&self, picture: &Picture, place: impl Into<DVec3>) -> f64 {
        self.over(picture, [place.into()].into_iter())
    }

    /// The same along a line, which averages out noise.
    pub fn along(&self, picture: &Picture, from: impl Into<DVec3>, to: impl Into<DVec3>) -> f64 {
        let (from, to) = (from.into(), to.into());
        self.over(picture, (0..=60).map(|step| from.lerp(to, f64::from(step) / 60.0)))
    }
}
