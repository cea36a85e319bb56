//! The sun and the sky as the renderer has them, measured from its pictures, for a peer that is told its light.

use std::{f32::consts::PI, sync::Arc};

use anyhow::Result;
use glam::{DVec2, DVec3, Quat, Vec3};
use tidewater_material::{Encoding, Quality, Standard, Texture, srgb_from_linear};
use tidewater_render::{Gpu, Options, Renderer};
use tidewater_scene::{Camera, Instance, Mesh, Model, Part, Scene, Sky, Vertex};

use super::script::SKY_WHITE;

/// Texels along the side of the sky's cube.
const SIDE: usize = 96;

/// Each face of a cubemap whose y is up and whose z is north: its middle, its right and its bottom.
const FACES: [[DVec3; 3]; 6] = [
    [DVec3::X, DVec3::NEG_Y, DVec3::NEG_Z],
    [DVec3::NEG_X, DVec3::Y, DVec3::NEG_Z],
    [DVec3::Z, DVec3::X, DVec3::Y],
    [DVec3::NEG_Z, DVec3::X, DVec3::NEG_Y],
    [DVec3::Y, DVec3::X, DVec3::NEG_Z],
    [DVec3::NEG_Y, DVec3::NEG_X, DVec3::NEG_Z],
];

/// The fields are those of a script's `Daylight`.
pub(super) struct Measured {
    pub sunlight: Vec3,
    pub ambient: Vec3,
    pub haze: Vec3,
    pub sky: Texture,
}

pub(super) struct Meter(Renderer);

impl Meter {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self(Renderer::new(gpu, Options { shadows: false, ..Options::new([SIDE as u32; 2], Quality::High) }))
    }

    pub(super) fn measure(&mut self, sky: Sky, view: &Camera) -> Result<Measured> {
        let (mut scene, eye) = (Scene::default(), view.eye);
        scene.sky = sky;
        let mut rays = Vec::new();
        for [ahead, right, down] in FACES {
            let camera = Camera { eye, at: eye + ahead, fov: 90.0 };
            let picture = self.picture(&scene, &camera)?;
            rays.extend((0..SIDE * SIDE).map(|texel| {
                let place = (DVec2::new((texel % SIDE) as f64, (texel / SIDE) as f64) + 0.5) / SIDE as f64;
                let ray = ahead + right * (2.0 * place.x - 1.0) + down * (2.0 * place.y - 1.0);
                let pixel = (camera.project(eye + ray, 1.0).unwrap_or_default() * SIDE as f64).as_usizevec2();
                // The sun's disc is counted as sunlight.
                (ray, picture[pixel.y * SIDE + pixel.x].min(Vec3::splat(SKY_WHITE)))
            }));
        }
        let heading = DVec3::Z.cross(view.axes()[0]);
        let facing = |normal: DVec3| mean(&rays, |ray| ray.dot(normal).max(0.0));

        let card = scene.add_model(&Arc::new(white_card()));
        scene.add_group([Instance::new(card, eye, Quat::from_rotation_arc(Vec3::Z, sky.sun.as_vec3()))]);
        let lit = self.picture(&scene, &Camera { eye: eye + sky.sun, at: eye, fov: 50.0 })?;
        let texel = |(_, light): &(DVec3, Vec3)| {
            let [red, green, blue] = (*light / SKY_WHITE).to_array().map(srgb_from_linear);
            [red, green, blue, u8::MAX]
        };
        let levels = vec![rays.iter().map(texel).collect()];
        Ok(Measured {
            sunlight: (lit[SIDE * SIDE / 2 + SIDE / 2] - facing(sky.sun)).max(Vec3::ZERO) * PI,
            ambient: facing(DVec3::Z),
            haze: mean(&rays, |ray| f64::from((0.0..0.2).contains(&ray.z) && ray.dot(heading) > 0.7)),
            sky: Texture {
                width: SIDE,
                height: SIDE,
                encoding: Encoding::Colour,
                faces: 6,
                levels: levels.into(),
            },
        })
    }

    fn picture(&mut self, scene: &Scene, camera: &Camera) -> Result<Vec<Vec3>> {
        self.0.cut();
        self.0.draw(scene, camera);
        Ok(self.0.read_linear()?.into_iter().map(Vec3::from).collect())
    }
}

/// The mean of the light along rays to a cube's texels, with a weight for each unit direction.
fn mean(rays: &[(DVec3, Vec3)], weight: impl Fn(DVec3) -> f64) -> Vec3 {
    let weighed = rays
        .iter()
        .map(|(ray, light)| light.as_dvec3().extend(1.0) * weight(ray.normalize()) / ray.length().powi(3));
    let sum: glam::DVec4 = weighed.sum();
    (sum.truncate() / sum.w).as_vec3()
}

fn white_card() -> Model {
    let corner = |[x, y]: [f32; 2]| Vertex {
        position: Vec3::new(x, y, 0.0),
        normal: Vec3::Z,
        colour: [u8::MAX; 4],
        roughness: u8::MAX,
        ..Vertex::default()
    };
    let mesh =
        Mesh { vertices: [[-2.0, -2.0], [2.0, -2.0], [0.0, 2.0]].map(corner).into(), indices: vec![0, 1, 2] };
    let parts = vec![Part::new(mesh, &Arc::new(Standard::default().build("white")))];
    Model { name: "card".to_owned(), parts }
}
