//! The JSON and the binary chunk of a GLB file, as they grow.

use std::{collections::BTreeMap, io};

use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use crate::gltf::asset::bounds_of;

const VERTICES: u32 = 34_962;
const INDICES: u32 = 34_963;
const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

/// The most bytes in the binary chunk. The format allows 4 GiB in all, and many programs take half that.
const MOST_BYTES: usize = 2000 << 20;

#[derive(Default)]
pub(super) struct Document {
    lists: BTreeMap<&'static str, Vec<Value>>,
    binary: Vec<u8>,
}

impl Document {
    /// Adds an entry to one of the top-level lists, and gives its index.
    pub fn add(&mut self, list: &'static str, entry: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(entry);
        list.len() - 1
    }

    /// Adds a buffer view.
    pub fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    /// Adds an accessor of positions or normals.
    pub fn vectors(&mut self, vectors: &[Vec3]) -> usize {
        let [min, max] = bounds_of(vectors.iter().copied()).map(|corner| corner.to_array());
        let accessor = json!({ "type": "VEC3", "componentType": FLOAT, "min": min, "max": max });
        self.accessor(accessor, bytemuck::cast_slice(vectors), vectors.len(), VERTICES)
    }

    /// Adds one of texture coordinates.
    pub fn uvs(&mut self, uvs: &[Vec2]) -> usize {
        let accessor = json!({ "type": "VEC2", "componentType": FLOAT });
        self.accessor(accessor, bytemuck::cast_slice(uvs), uvs.len(), VERTICES)
    }

    /// Adds one of linear colours.
    pub fn colours(&mut self, colours: &[[u16; 4]]) -> usize {
        let accessor = json!({ "type": "VEC4", "componentType": UNSIGNED_SHORT, "normalized": true });
        self.accessor(accessor, bytemuck::cast_slice(colours), colours.len(), VERTICES)
    }

    /// Adds one of four shares, a byte each.
    pub fn shares(&mut self, shares: &[[u8; 4]]) -> usize {
        let accessor = json!({ "type": "VEC4", "componentType": UNSIGNED_BYTE, "normalized": true });
        self.accessor(accessor, shares.as_flattened(), shares.len(), VERTICES)
    }

    /// Adds one of indices, in 16 bits if they fit.
    pub fn indices(&mut self, indices: &[u32]) -> usize {
        let short = indices.iter().map(|index| u16::try_from(*index).ok().filter(|index| *index < u16::MAX));
        let short: Option<Vec<u16>> = short.collect();
        let (component, bytes) = match &short {
            Some(short) => (UNSIGNED_SHORT, bytemuck::cast_slice(short)),
            None => (UNSIGNED_INT, bytemuck::cast_slice(indices)),
        };
        self.accessor(json!({ "type": "SCALAR", "componentType": component }), bytes, indices.len(), INDICES)
    }

    fn accessor(&mut self, mut accessor: Value, bytes: &[u8], count: usize, target: u32) -> usize {
        accessor["bufferView"] = self.view(bytes, Some(target)).into();
        accessor["count"] = count.into();
        self.add("accessors", accessor)
    }

    /// Fails if it has outgrown the format.
    pub fn check_size(&self) -> io::Result<()> {
        if self.binary.len() > MOST_BYTES {
            return Err(io::Error::other(format!("it would be over {} MiB", MOST_BYTES >> 20)));
        }
        Ok(())
    }

    /// The file, with one scene of these nodes.
    pub fn finish(self, nodes: Vec<Value>) -> io::Result<Vec<u8>> {
        self.check_size()?;
        let mut root = json!({ "asset": { "version": "2.0", "generator": "Tidewater" } });
        // The format allows no empty list.
        if !nodes.is_empty() {
            root["scene"] = 0.into();
            root["scenes"] = json!([{ "nodes": Value::from_iter(0..nodes.len()) }]);
            root["nodes"] = nodes.into();
        }
        if !self.binary.is_empty() {
            root["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        }
        for (name, list) in self.lists {
            root[name] = list.into();
        }
        let mut text = serde_json::to_vec(&root)?;
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |length: usize| u32::try_from(length).map(u32::to_le_bytes).map_err(io::Error::other);
        let mut head = [*b"glTF", word(2)?, [0; 4], word(text.len())?, *b"JSON"].concat();
        head.extend(text);
        if !self.binary.is_empty() {
            head.extend([word(self.binary.len())?, *b"BIN\0"].as_flattened());
        }
        // The binary chunk may be most of the memory, so it is moved along and not copied.
        let mut file = self.binary;
        file.reserve_exact(head.len());
        file.splice(..0, head);
        let length = word(file.len())?;
        file[8..12].copy_from_slice(&length);
        Ok(file)
    }
}
