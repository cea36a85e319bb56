//! glTF and GLB.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::Value;
use tidewater_input::Source;
use tidewater_scene::gltf::{self, Settings};

use super::show;
use crate::Format;

pub const GLTF: Format = Format { name: "gltf", samples, read, code: &["scene/src/gltf"], tries: 150 };

/// The sample's buffer: a square's corners, normals and texture coordinates, and then its indices.
fn buffer() -> Vec<u8> {
    let corners = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0];
    let floats = [&corners[..], &[0.0_f32, 0.0, 1.0].repeat(4), &[0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0]];
    floats.concat().into_iter().flat_map(f32::to_le_bytes).chain([0, 1, 2, 2, 1, 3, 0, 0]).collect()
}

fn samples() -> Vec<Vec<u8>> {
    let mut tree: Value = serde_json::from_str(include_str!("../../samples/cart.json")).expect("it is JSON");
    let (mut json, buffer) = (tree.to_string().into_bytes(), buffer());
    json.resize(json.len().next_multiple_of(4), b' ');
    let long = |number: usize| (number as u32).to_le_bytes();
    let chunks = [&long(json.len())[..], b"JSON", &json, &long(buffer.len()), b"BIN\0", &buffer].concat();
    tree["buffers"][0]["uri"] = format!("data:;base64,{}", BASE64_STANDARD.encode(buffer)).into();
    vec![
        format!("{tree:#}").into_bytes(),
        [b"glTF", &long(2)[..], &long(12 + chunks.len()), &chunks].concat(),
    ]
}

fn read(bytes: &[u8]) -> bool {
    let reading = gltf::read("sample", bytes, &[]);
    assert_eq!(show(&Source::new("sample", ""), &reading.findings), reading.asset.is_some());
    let Some(asset) = reading.asset else { return false };
    assert!(asset.bounds().iter().all(|corner| corner.is_finite()));
    asset.model(&Settings::default()).is_ok() && asset.vehicle(&Settings::default()).is_ok()
}
