//! A material on its own: one shape over a chequered floor, under the sky.

use std::{
    f32::consts::{PI, TAU},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use glam::{DVec3, Quat, Vec2, Vec3};
use tidewater_kit::stock::VehicleModel;
use tidewater_layout::{OwnModels, Sky};
use tidewater_material::{Encoding, Mapping, Material, Pass, Program, Standard, Texture};
use tidewater_scene::{Camera, Instance, Mesh, Model, Part, Scene, Unwrap, Vertex};

use super::{Worn, pool};
use crate::{lawn, model_file};

/// What the scene calls the material.
pub const NAME: &str = "shown";
/// The shapes that need no file. They have the sizes of Cocos's own, to which vertex stages are tuned.
pub const SHAPES: [&str; 4] = ["plane", "cube", "sphere", "quad"];

/// Afternoon, so that a shape has a lit side and a shaded one.
pub fn sky() -> Sky {
    Sky { time: 14.5, clouds: 0.0, ..Sky::default() }
}

/// A ball shows how a material answers the light. Water, waves and what never turns a normal are better seen flat,
/// and a flag or an effect for the whole screen upright.
pub fn shape_for(worn: &Worn) -> &'static str {
    if let Some(shape) = worn.document.as_ref().and_then(|document| document.sheet()?.shape()) {
        return shape;
    }
    let material = &worn.material;
    let is_called = |words: &[&str]| words.iter().any(|word| material.name.to_lowercase().contains(word));
    let passes = || material.techniques.iter().take(1).flat_map(|technique| &technique.passes);
    let never_asks = |function: &str| {
        let lacks = |pass: &Pass| matches!(&pass.program, Program::Shaders { shaders, .. } if !shaders.wgsl.contains(function));
        passes().next().is_some() && passes().all(lacks)
    };
    if is_called(&["flag"]) || never_asks("host_projection(") {
        "quad"
    } else if is_called(&["water", "ripple", "pond", "ocean", "wave", "水"])
        || never_asks("host_world_for_normals(")
    {
        "plane"
    } else {
        "sphere"
    }
}

/// The scene, and a camera that frames the shape.
pub struct Studio {
    pub scene: Scene,
    pub camera: Camera,
    /// A plane gives way to a pool for true water. This is the camera and the things of the one that is put away.
    spare: Option<(Camera, Arc<[Instance]>)>,
}

impl Studio {
    /// `shape` is one of [`SHAPES`], a catalogue id or a glTF file. The origin is at its middle.
    pub fn new(shape: &str, games: &[PathBuf], aspect: f64) -> Result<Self> {
        let model = model(shape, games)?;
        let (low, high) = model.bounds();
        let (half, middle) = (((high - low) / 2.0).as_dvec3(), low.midpoint(high).as_dvec3());
        let is_level = half.z == 0.0;
        let floor =
            -half.z - if is_level { 1.0 } else { 0.0 } - if SHAPES.contains(&shape) { 0.12 } else { 0.0 };
        let mut scene = Scene::default();
        scene.sky = sky().seen();
        let [model, ground] =
            [model, self::floor(half.length() as f32)].map(|it| scene.add_model(&Arc::new(it)));
        scene.add_group([
            Instance::new(model, -middle, Quat::IDENTITY),
            Instance::new(ground, DVec3::Z * floor, Quat::IDENTITY),
        ]);
        let (back, half) = match shape {
            "plane" => (DVec3::new(0.0, -1.0, 1.15), half),
            "quad" => (DVec3::new(0.0, -1.0, 0.0), half * 1.1),
            "sphere" => (DVec3::new(-0.3, -1.0, 0.22), half * 0.85),
            _ => (DVec3::new(-0.6, -1.0, 0.4), half * 1.05),
        };
        let view = lawn::frame(DVec3::ZERO, half, aspect, back);
        let spare = (shape == "plane").then(|| {
            let basin = scene.add_model(&Arc::new(pool::model()));
            (pool::CAMERA, [Instance::new(basin, DVec3::ZERO, Quat::IDENTITY)].into())
        });
        Ok(Self { scene, camera: Camera { eye: view.eye, at: view.at, fov: view.fov }, spare })
    }

    /// Puts the material on the shape, or in the pool.
    pub fn show(&mut self, worn: &Worn) {
        self.scene.materials.insert(NAME.to_owned(), worn.material.clone());
        let Some((camera, things)) = &mut self.spare else { return };
        let shown = self.scene.groups().first_key_value().map(|(id, own)| (*id, own.clone()));
        if let Some((id, own)) = shown.filter(|_| worn.body.is_some() == self.scene.waters.is_empty()) {
            self.scene.remove_group(id);
            self.scene.add_group(std::mem::replace(things, own));
            std::mem::swap(camera, &mut self.camera);
        }
        self.scene.waters = worn.body.iter().cloned().map(pool::water).collect();
    }
}

fn model(shape: &str, games: &[PathBuf]) -> Result<Model> {
    let material = Arc::new(Material::named(NAME));
    let mut mesh = Mesh::default();
    let flat = |mesh: &mut Mesh, cells, [out, up]: [Vec3; 2], [side, lift]: [f32; 2]| {
        let at = |uv: Vec2| (up.cross(out) * (uv.x - 0.5) + up * (0.5 - uv.y)) * side + out * lift;
        add_grid(mesh, [cells; 2], |uv| [at(uv), out]);
    };
    match shape {
        "plane" => flat(&mut mesh, 100, [Vec3::Z, Vec3::Y], [10.0, 0.0]),
        "quad" => flat(&mut mesh, 32, [Vec3::NEG_Y, Vec3::Z], [1.0, 0.0]),
        "cube" => {
            let sides = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|out| [out, Vec3::Z]);
            for axes in sides.into_iter().chain([[Vec3::Z, Vec3::Y], [Vec3::NEG_Z, Vec3::NEG_Y]]) {
                flat(&mut mesh, 16, axes, [1.0, 0.5]);
            }
        }
        "sphere" => add_grid(&mut mesh, [96, 48], |uv| {
            let (around, down) = (Vec2::from_angle(TAU * uv.x).perp(), Vec2::from_angle(PI * uv.y));
            let out = (around * down.y).extend(down.x);
            [out * 0.5, out]
        }),
        _ if OwnModels::is_file_name(shape) => {
            return Ok(model_file::read(Path::new(shape), games)?.1.coated(&material, Unwrap::Own));
        }
        _ => {
            if let Some(vehicle) = tidewater_kit::stock::body(shape) {
                let mut model = vehicle.body.coated(&material, Unwrap::Box);
                model.parts.extend(wheels(shape, &vehicle));
                return Ok(model);
            }
            let own = tidewater_kit::scenery::item(shape).and_then(|item| item.variants.first().cloned());
            let own =
                own.context("expected quad, plane, cube, sphere, a catalogue id, or a .gltf or .glb file")?;
            return Ok(own.coated(&material, Unwrap::Box));
        }
    }
    Ok(Model { name: shape.to_owned(), parts: vec![Part::new(mesh, &material)] })
}

/// A vehicle's running gear, standing still and in its own materials.
fn wheels(id: &str, vehicle: &VehicleModel) -> Vec<Part> {
    let wheelbase = tidewater_kit::figures::stock(id).map_or(0.0, |figures| figures.wheelbase as f32);
    let moved = |part: &Part, (at, turn): (Vec3, Quat)| {
        let vertex =
            |own: &Vertex| Vertex { position: at + turn * own.position, normal: turn * own.normal, ..*own };
        let vertices = part.mesh.vertices.iter().map(vertex).collect();
        Part { mesh: Arc::new(Mesh { vertices, indices: part.mesh.indices.clone() }), ..part.clone() }
    };
    vehicle
        .running_gear(wheelbase)
        .into_iter()
        .flat_map(|(model, at, turn)| model.parts.iter().map(move |part| moved(part, (at, turn))))
        .collect()
}

/// `surface` gives the position and the normal at (u, v). Seen from the front, u runs right and v down.
fn add_grid(mesh: &mut Mesh, [across, down]: [u32; 2], surface: impl Fn(Vec2) -> [Vec3; 2]) {
    let (first, row) = (mesh.vertices.len() as u32, across + 1);
    mesh.vertices.extend((0..row * (down + 1)).map(|index| {
        let uv = Vec2::new((index % row) as f32 / across as f32, (index / row) as f32 / down as f32);
        let [position, normal] = surface(uv);
        Vertex { position, normal, uv, colour: [255; 4], roughness: 215, ..Vertex::default() }
    }));
    let corners = (0..row * down).filter(|index| index % row < across).map(|index| first + index);
    mesh.indices.extend(corners.flat_map(|i| [i, i + row, i + 1, i + 1, i + row, i + row + 1]));
}

/// Its squares show what a blend lets through. They are about a third of the shape's radius.
fn floor(radius: f32) -> Model {
    let chequer = Texture::generate(256, Encoding::Colour, |uv| {
        let grey = if (uv.x < 0.5) == (uv.y < 0.5) { 0.058 } else { 0.04 };
        [grey, grey, grey * 1.04, 1.0]
    });
    let texture_scale = (1.5 / radius).log2().round().clamp(-8.0, 8.0).exp2();
    let look = Standard {
        colour_map: Some(chequer.into()),
        mapping: Mapping::World,
        texture_scale,
        ..Standard::default()
    };
    let mut mesh = Mesh::default();
    // Finest in the middle, since huge triangles would lose precision there.
    add_grid(&mut mesh, [16; 2], |uv| {
        [((uv * 2.0 - 1.0).powf(5.0) * Vec2::new(2e4, -2e4)).extend(0.0), Vec3::Z]
    });
    Model {
        name: "floor".to_owned(),
        parts: vec![Part::new(mesh, &Arc::new(look.build("floor"))).shadowless()],
    }
}
