//! A scene as one GLB file.
//!
//! Each model is a mesh at its finest detail, and each instance a node. glTF has no bends, shears, tints or cards,
//! so a copy that has them gets a mesh of its own, which it shares with every copy that has the same.

mod document;
mod ground;
mod library;
mod material;
mod meshes;
mod shape;

use std::{io, sync::Arc};

use glam::{DVec2, DVec3, Quat, Vec3};
use serde_json::{Value, json};
use tidewater_material::{Material, Standard, srgb_from_linear};

pub use self::library::write_meshes;
use self::{document::Document, meshes::Meshes, shape::Warp};
use crate::{Instance, Mesh, Part, Scene, Vertex, Water};

/// Each takes about 2 kB until the file is written. A kilometre of track is 800.
const MOST_NODES: usize = 500_000;

/// A GLB file, and what is in it.
#[derive(Debug)]
pub struct Export {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// The nodes that have a mesh.
    pub nodes: usize,
    /// The triangles of them all.
    pub triangles: usize,
}

/// The ground's square, the water and every instance but the props outside that square, in metres, with x east,
/// y up and z south.
pub fn write(scene: &Scene) -> io::Result<Export> {
    let (mut document, mut meshes) = (Document::default(), Meshes::default());
    let half = scene.terrain.as_ref().map_or(f64::MAX, |terrain| terrain.ground.size() / 2.0);
    let (mut nodes, mut triangles) = (Vec::new(), 0);

    let is_kept = |it: &&Instance| {
        (!it.is_prop || it.position.truncate().abs().max_element() <= half)
            && scene.models()[it.model.index()].parts.iter().any(meshes::is_written)
    };
    let instances = || scene.groups().values().flat_map(|it| it.iter()).chain(&scene.movers).filter(is_kept);
    if instances().count() > MOST_NODES {
        return Err(io::Error::other(format!("it would have over {MOST_NODES} nodes")));
    }

    let land = scene.terrain.iter().flat_map(|terrain| ground::meshes(&terrain.ground));
    let (solid, clear) = (surface("ground", 1.0), surface("water", 0.85));
    let water = scene.waters.iter().map(|water| Part::new(sheet(water, half.min(1e5)), &clear));
    for part in land.map(|mesh| Part::new(mesh, &solid)).chain(water) {
        if let Some((mesh, count)) = meshes.plain(&part, &mut document)? {
            nodes.push(json!({ "name": part.material.name, "mesh": mesh }));
            triangles += count;
        }
    }

    for instance in instances() {
        let model = &scene.models()[instance.model.index()];
        let (warp, scale) = Warp::of(instance, model);
        let Some((mesh, count)) = meshes.of(instance, model, warp, &mut document)? else { continue };
        let mut node = json!({ "name": model.name, "mesh": mesh });
        place(&mut node, instance.position, instance.rotation, scale);
        nodes.push(node);
        triangles += count;
    }
    let count = nodes.len();
    Ok(Export { bytes: document.finish(nodes)?, nodes: count, triangles })
}

/// From east, north and up to glTF's axes.
fn y_up(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, vector.z, -vector.y)
}

fn place(node: &mut Value, position: DVec3, rotation: Quat, scale: Vec3) {
    // Widened as they are, the numbers would be written with 17 digits.
    let rounded =
        |parts: &[f32]| Value::from_iter(parts.iter().map(|it| (f64::from(*it) * 1e7).round() / 1e7));
    node["translation"] = json!([position.x, position.z, -position.y].map(|it| (it * 1e4).round() / 1e4));
    let rotation = rotation.normalize();
    node["rotation"] = rounded(&y_up(rotation.xyz()).extend(rotation.w).to_array());
    if scale != Vec3::ONE {
        node["scale"] = rounded(&[scale.x, scale.z, scale.y]);
    }
}

fn surface(name: &str, opacity: f32) -> Arc<Material> {
    Arc::new(Standard { opacity, ..Standard::default() }.build(name))
}

/// A body of water at its level, in the colour that it has where it is deep. A sea ends `half` from the origin.
fn sheet(water: &Water, half: f64) -> Mesh {
    let sheet = &water.sheet;
    let (points, mut indices): (Vec<_>, _) = if sheet.outline.is_some() {
        (sheet.points.iter().map(|point| sheet.origin + point.at.as_dvec2()).collect(), sheet.indices.clone())
    } else {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        (corners.map(|corner| DVec2::from(corner) * half).into(), vec![0, 1, 2, 0, 2, 3])
    };
    for triangle in indices.as_chunks_mut::<3>().0 {
        let [a, b, c] = triangle.map(|index| points[index as usize]);
        if (b - a).perp_dot(c - a) < 0.0 {
            triangle.reverse();
        }
    }
    let pass = water.material.best_pass();
    let [red, green, blue, _] = pass.map_or([0.0; 4], |pass| pass.values.colour).map(srgb_from_linear);
    let vertex = |at: DVec2| Vertex {
        position: at.extend(water.level).as_vec3(),
        normal: Vec3::Z,
        colour: [red, green, blue, u8::MAX],
        roughness: 20,
        ..Vertex::default()
    };
    Mesh { vertices: points.into_iter().map(vertex).collect(), indices }
}
