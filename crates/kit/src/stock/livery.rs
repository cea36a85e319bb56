//! Liveries: any vehicle of the catalogue in another colour, named as in `coach in green`.

use std::sync::Arc;

use glam::Vec3;
use tidewater_scene::{Model, Vertex};

/// Each name with its paint, as sRGB.
pub const LIVERIES: [(&str, [u8; 3]); 9] = [
    ("black", [40, 40, 42]),
    ("blue", [40, 72, 104]),
    ("brown", [84, 54, 40]),
    ("cream", [206, 192, 152]),
    ("crimson", [140, 38, 36]),
    ("green", [36, 62, 46]),
    ("grey", [132, 136, 138]),
    ("maroon", [92, 34, 36]),
    ("olive", [92, 96, 52]),
];

/// An id less its livery, and that livery's paint. An unknown livery stays part of the id.
pub fn split(id: &str) -> (&str, Option<[u8; 3]>) {
    let painted = id.rsplit_once(" in ").and_then(|(kind, name)| {
        let livery = LIVERIES.iter().find(|livery| livery.0.eq_ignore_ascii_case(name.trim()))?;
        Some((kind.trim(), Some(livery.1)))
    });
    painted.unwrap_or((id, None))
}

/// A body with other paint under its dirt. Dirt is mixed in as sRGB, and a corner's share of tint is the share of
/// paint that still shows.
pub(super) fn repainted(body: &Model, paint: [u8; 3]) -> Arc<Model> {
    let srgb = |bytes: &[u8]| Vec3::new(bytes[0].into(), bytes[1].into(), bytes[2].into());
    let corners = || body.parts.iter().flat_map(|part| &part.mesh.vertices);
    let cleanest = corners().map(|corner| corner.tinted).max().unwrap_or(0).saturating_sub(12);
    let clean: Vec<_> = corners().filter(|it| it.tinted >= cleanest).map(|it| srgb(&it.colour)).collect();
    let change = srgb(&paint) - clean.iter().sum::<Vec3>() / clean.len().max(1) as f32;
    let repaint = |corner: &mut Vertex| {
        let colour = srgb(&corner.colour) + change * f32::from(corner.tinted) / 255.0;
        corner.colour[..3].copy_from_slice(&colour.to_array().map(|channel| channel.max(24.0) as u8));
    };
    let mut model = body.clone();
    for part in model.parts.iter_mut().filter(|part| part.mesh.vertices.iter().any(|it| it.tinted > 0)) {
        Arc::make_mut(&mut part.mesh).vertices.iter_mut().for_each(repaint);
    }
    Arc::new(model)
}
