use std::{f32::consts::FRAC_PI_2, sync::Arc};

use glam::{DVec3, Quat};
use tidewater_material::{Encoding, Standard, Texture};
use tidewater_scene::{Instance, Mesh, Part, Scene, Vertex};

use super::*;

/// A GLB of copies of a textured triangle, which reaches 10 m along x, 1 m along y and 2 m up.
fn written(copies: impl Fn(Instance) -> Vec<Instance>) -> Vec<u8> {
    let corner =
        |position| Vertex { position, normal: Vec3::Z, colour: [255; 4], tinted: 255, ..Vertex::default() };
    let vertices = [Vec3::ZERO, Vec3::X * 10.0, Vec3::new(0.0, 1.0, 2.0)].map(corner).into();
    let map = |encoding, texel| Some(Arc::new(Texture::generate(2, encoding, move |_| texel)));
    let maps = Standard {
        colour_map: map(Encoding::Colour, [1.0, 0.5, 0.0, 1.0]),
        surface_map: map(Encoding::Linear, [0.5, 0.75, 0.5, 1.0]),
        ..Standard::default()
    };
    let near = Part::new(Mesh { vertices, indices: vec![0, 1, 2] }, &Arc::new(maps.build("paint")));
    let parts = vec![near.clone().within(0.0..2.0), near.within(2.0..f32::INFINITY)];
    let mut scene = Scene::default();
    let model = scene.add_model(&Arc::new(Model { name: "sail".to_owned(), parts }));
    scene.add_group(copies(Instance::new(model, DVec3::ZERO, Quat::IDENTITY)));
    gltf::write(&scene).unwrap().bytes
}

pub(super) fn sample() -> Vec<u8> {
    written(|plain| vec![plain])
}

pub(super) fn chunks(glb: &[u8]) -> (Value, Vec<u8>) {
    let glb = ::gltf::Glb::from_slice(glb).unwrap();
    (serde_json::from_slice(&glb.json).unwrap(), glb.bin.unwrap().into_owned())
}

fn read_back(glb: &[u8]) -> Asset {
    ::gltf::Gltf::from_slice(glb).expect("another reader finds it valid");
    gltf::read("test", glb, &[]).asset.unwrap()
}

#[test]
fn copies_share_a_mesh_and_y_is_up() {
    let glb = written(|plain| {
        let (position, rotation) = (DVec3::new(100.0, 200.0, 30.0), Quat::from_rotation_z(FRAC_PI_2));
        vec![Instance { position, rotation, stretch: 2.0, heighten: 3.0, ..plain }; 5]
    });
    let asset = read_back(&glb);
    assert_eq!((asset.triangles(), chunks(&glb).0["meshes"].as_array().unwrap().len()), (5, 1));
    assert_box(asset.bounds(), [[99.0, 30.0, -220.0], [100.0, 36.0, -200.0]]);
}

#[test]
fn a_bend_follows_its_circle_and_a_shear_its_grade() {
    let asset = read_back(&written(|plain| vec![Instance { bend: 1.0 / 20.0, shear: 0.3, ..plain }]));
    let (east, north) = (20.0 * 0.5_f32.sin(), 20.0 * (1.0 - 0.5_f32.cos()));
    assert_box(asset.bounds(), [[0.0, 0.0, -north], [east, 3.0, 0.0]]);
}

#[test]
fn tints_and_maps_come_back() {
    let glb = written(|plain| vec![Instance { tint: Vec3::new(0.5, 1.0, 0.0), ..plain }]);
    let model = read_back(&glb).model(&Settings::default()).unwrap();
    let (part, pass) = (&model.parts[0], &model.parts[0].material.techniques[0].passes[0]);
    assert_eq!(part.mesh.vertices[0].colour, [188, 255, 0, 255]);
    let [colour, surface] = [0, 1].map(|unit| pass.textures[unit].texture.levels[0][0]);
    assert_eq!(colour, [255, 188, 0, 255]);
    assert!(((f32::from(surface[1]) / 127.5 - 1.0) * pass.values.bump - 0.5).abs() < 0.02, "{surface:?}");
}
