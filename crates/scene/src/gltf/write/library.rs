//! Meshes as they are, for an engine that will bend, tint and place them itself.

use std::io;

use serde_json::json;

use super::{document::Document, y_up};
use crate::{Mesh, Vertex};

/// A GLB with these meshes in this order, with y up, and no nodes or materials. None may be empty.
///
/// `TEXCOORD_1` is [`Vertex::facing`] and `_COLOUR` is [`Vertex::colour`]. `_FINISH` has the roughness, the
/// metalness, the glow and the share of tint.
pub fn write_meshes<'a>(meshes: impl IntoIterator<Item = &'a Mesh>) -> io::Result<Vec<u8>> {
    fn each<T>(mesh: &Mesh, attribute: impl Fn(&Vertex) -> T) -> Vec<T> {
        mesh.vertices.iter().map(attribute).collect()
    }
    let mut document = Document::default();
    for mesh in meshes {
        let attributes = json!({
            "POSITION": document.vectors(&each(mesh, |it| y_up(it.position))),
            "NORMAL": document.vectors(&each(mesh, |it| y_up(it.normal))),
            "TEXCOORD_0": document.uvs(&each(mesh, |it| it.uv)),
            "TEXCOORD_1": document.uvs(&each(mesh, |it| it.facing)),
            "_COLOUR": document.shares(&each(mesh, |it| it.colour)),
            "_FINISH": document.shares(&each(mesh, |it| [it.roughness, it.metallic, it.glow, it.tinted])),
        });
        let primitive = json!({ "attributes": attributes, "indices": document.indices(&mesh.indices) });
        document.add("meshes", json!({ "primitives": [primitive] }));
    }
    document.finish(Vec::new())
}
