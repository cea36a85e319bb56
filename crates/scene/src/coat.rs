//! A model in another material.

use std::{collections::HashMap, sync::Arc};

use glam::{Vec2, Vec3};
use tidewater_material::Material;

use crate::{Mesh, Model, Part, Vertex};

/// Where a model in another material takes its texture coordinates from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unwrap {
    /// Its own, which its maker laid out.
    Own,
    /// The sides of the box round it, each with the texture upright and square over its longer edge. Generated
    /// models need this: their own coordinates are metres, where they have any.
    Box,
}

impl Model {
    /// The same shape with `material` on all but its windows. Leaves keep their outlines.
    #[must_use]
    pub fn coated(&self, material: &Arc<Material>, unwrap: Unwrap) -> Self {
        let (bounds, mut unwrapped) = (self.bounds(), HashMap::new());
        let coat = |part: &Part| {
            if part.is_glazing {
                return part.clone();
            }
            let cutout = part.material.best_pass().filter(|pass| pass.features.cutout);
            let stamp = cutout.and_then(|pass| pass.textures.first()).cloned();
            let mesh = match unwrap {
                _ if stamp.is_some() => &part.mesh,
                Unwrap::Own => &part.mesh,
                Unwrap::Box => unwrapped
                    .entry(Arc::as_ptr(&part.mesh))
                    .or_insert_with(|| Arc::new(boxed(&part.mesh, bounds))),
            };
            Part { mesh: mesh.clone(), material: material.clone(), stamp, ..part.clone() }
        };
        Self { name: self.name.clone(), parts: self.parts.iter().map(coat).collect() }
    }
}

/// Each triangle takes the side that it faces most, so a corner between two sides is doubled.
fn boxed(mesh: &Mesh, (low, high): (Vec3, Vec3)) -> Mesh {
    let (mut made, mut known) = (Mesh::default(), HashMap::new());
    for triangle in mesh.indices.chunks_exact(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize].position);
        let facing = (b - a).cross(c - a);
        let axis = facing.abs().max_position();
        let out = Vec3::AXES[axis] * facing[axis].signum();
        let up = if axis == 2 { Vec3::Y } else { Vec3::Z };
        let right = up.cross(out);
        let span = (high - low).dot(right.abs()).max((high - low).dot(up)).max(1e-6);
        for &index in triangle {
            let vertex = mesh.vertices[index as usize];
            let corner = *known.entry((index, axis, facing[axis] > 0.0)).or_insert_with(|| {
                let offset = vertex.position - low.midpoint(high);
                let projected = Vec2::new(offset.dot(right), -offset.dot(up)) / span + 0.5;
                // A card has no side, and shows the texture once as it is.
                let uv = if vertex.facing == Vec2::ZERO { projected } else { vertex.uv };
                made.vertices.push(Vertex { uv, ..vertex });
                made.vertices.len() as u32 - 1
            });
            made.indices.push(corner);
        }
    }
    made
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_shows_the_texture_upright_and_square() {
        // 4 m wide and 2 m high, seen from the south.
        let corners = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [4.0, 0.0, 2.0]];
        let vertices = corners.map(|at| Vertex { position: at.into(), ..Vertex::default() }).to_vec();
        let [old, new] = ["old", "new"].map(|name| Arc::new(Material::named(name)));
        let wall = Part::new(Mesh { vertices, indices: vec![0, 1, 2] }, &old);
        let model = Model { name: "wall".into(), parts: vec![wall.clone(), wall.glazing()] };
        let [wall, window] = &model.coated(&new, Unwrap::Box).parts[..] else { panic!("a part is lost") };
        let uvs = Vec::from_iter(wall.mesh.vertices.iter().map(|vertex| vertex.uv.to_array()));
        assert_eq!(uvs, [[0.0, 0.75], [1.0, 0.75], [1.0, 0.25]]);
        assert_eq!([&*wall.material.name, &window.material.name], ["new", "old"]);
    }
}
