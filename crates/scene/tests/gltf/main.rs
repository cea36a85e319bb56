//! glTF in and out, on files that are made here and on a corpus of public ones.

mod corpus;
mod damage;
mod geometry;
mod materials;
mod writing;

use base64::{Engine, prelude::BASE64_STANDARD};
use glam::Vec3;
use serde_json::{Value, json};
use tidewater_scene::{
    Model,
    gltf::{self, Asset, Reading, Settings},
};

/// A glTF file that is being put together.
#[derive(Clone)]
struct File(Value);

impl File {
    /// One node with a square of two triangles, from (0, 0, 0) to (1, 1, 0), which faces +Z and has no normals.
    /// Accessors 0, 1 and 2 are its positions, indices and texture coordinates.
    fn square() -> Self {
        let mut file = Self(json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 2 }, "indices": 1 }] }],
            "buffers": [], "bufferViews": [], "accessors": [],
        }));
        file.floats(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]]);
        let view = file.view(&[0, 1, 2, 2, 1, 3]);
        file.add(
            "accessors",
            json!({ "bufferView": view, "componentType": 5121, "type": "SCALAR", "count": 6 }),
        );
        file.floats(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]);
        file
    }

    fn add(&mut self, list: &str, entry: Value) -> usize {
        let mut entries = self.0[list].as_array().cloned().unwrap_or_default();
        entries.push(entry);
        let index = entries.len() - 1;
        self.0[list] = entries.into();
        index
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes));
        let buffer = self.add("buffers", json!({ "uri": uri, "byteLength": bytes.len() }));
        self.add("bufferViews", json!({ "buffer": buffer, "byteLength": bytes.len() }))
    }

    fn floats<const N: usize>(&mut self, vectors: &[[f32; N]]) -> usize {
        let (view, kind) = (self.view(bytemuck::cast_slice(vectors.as_flattened())), format!("VEC{N}"));
        let accessor =
            json!({ "bufferView": view, "componentType": 5126, "type": kind, "count": vectors.len() });
        self.add("accessors", accessor)
    }

    /// The same with one value set, at a path such as `nodes/0/scale`.
    fn with(mut self, path: &str, value: Value) -> Self {
        *path.split('/').fold(&mut self.0, |at, key| match key.parse::<usize>() {
            Ok(index) => &mut at[index],
            Err(_) => &mut at[key],
        }) = value;
        self
    }

    /// The same with these nodes, all in the scene.
    fn of_nodes(self, nodes: Value) -> Self {
        let count = nodes.as_array().unwrap().len();
        self.with("nodes", nodes).with("scenes/0/nodes", Value::from_iter(0..count))
    }

    fn read(&self) -> Reading {
        gltf::read("test", self.0.to_string().as_bytes(), &[])
    }

    #[track_caller]
    fn asset(&self) -> Asset {
        let reading = self.read();
        reading.asset.unwrap_or_else(|| panic!("{:#?}", reading.findings))
    }

    #[track_caller]
    fn model(&self) -> Model {
        self.asset().model(&Settings::default()).unwrap()
    }
}

#[track_caller]
fn assert_box(found: [Vec3; 2], wanted: [[f32; 3]; 2]) {
    let is_near = |corner: usize| found[corner].abs_diff_eq(wanted[corner].into(), 1e-4);
    assert!(is_near(0) && is_near(1), "{found:?} is not {wanted:?}");
}
