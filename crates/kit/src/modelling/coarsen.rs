//! Meshes with fewer triangles: by gathering corners into cells (Rossignac and Borrel 1993), or by leaving some out.

use std::collections::{HashMap, HashSet};

use glam::{IVec3, Vec3};
use tidewater_scene::{Mesh, Vertex};

/// The mesh with all the corners in each cube of `cell` metres moved to their mean, less the triangles that this
/// flattens. Corners that face different ways keep their own normals and finishes, so edges stay sharp.
pub fn coarsened(mesh: &Mesh, cell: f32) -> Mesh {
    let cell_of = |vertex: &Vertex| (vertex.position / cell).round().as_ivec3();
    let mut sums: HashMap<IVec3, (Vec3, f32)> = HashMap::new();
    for vertex in &mesh.vertices {
        let sum = sums.entry(cell_of(vertex)).or_default();
        *sum = (sum.0 + vertex.position, sum.1 + 1.0);
    }
    let (mut coarse, mut made, mut drawn) = (Mesh::default(), HashMap::new(), HashSet::new());
    for triangle in mesh.indices.chunks_exact(3) {
        let corners = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize]);
        let mut cells = corners.each_ref().map(cell_of).map(IVec3::into);
        let first = (0..3).min_by_key(|&corner| -> [i32; 3] { cells[corner] }).unwrap_or(0);
        cells.rotate_left(first);
        if cells[0] == cells[1] || cells[1] == cells[2] || cells[2] == cells[0] || !drawn.insert(cells) {
            continue;
        }
        for corner in corners {
            let (own, way) = (cell_of(&corner), (corner.normal * 1.4).round().as_ivec3());
            coarse.indices.push(*made.entry((own, way, corner.colour.map(|byte| byte / 32))).or_insert_with(
                || {
                    coarse.vertices.push(Vertex { position: sums[&own].0 / sums[&own].1, ..corner });
                    coarse.vertices.len() as u32 - 1
                },
            ));
        }
    }
    coarse
}

/// The mesh less the triangles whose corners are `unwanted`, and less the vertices that only they used.
pub fn without(mesh: &Mesh, unwanted: impl Fn([Vec3; 3]) -> bool) -> Mesh {
    let (mut rest, mut made) = (Mesh::default(), vec![None; mesh.vertices.len()]);
    let corners =
        |triangle: &[u32]| [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize].position);
    for &index in mesh.indices.chunks_exact(3).filter(|triangle| !unwanted(corners(triangle))).flatten() {
        rest.indices.push(*made[index as usize].get_or_insert_with(|| {
            rest.vertices.push(mesh.vertices[index as usize]);
            rest.vertices.len() as u32 - 1
        }));
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::modelling::{Axis, Builder, outline};

    #[test]
    fn a_fine_ball_loses_most_of_its_triangles_and_little_of_its_volume() {
        let mut b = Builder::new();
        b.lathe(Axis::Z, &outline::arc([0.0; 2], [1.0; 2], [-90.0, 90.0], 48), 96);
        let (fine, ball) = (b.build(), 4.0 / 3.0 * std::f32::consts::PI);
        let coarse = coarsened(&fine, 0.4);
        let cone = |triangle: &[u32]| {
            let [a, b, c] = [0, 1, 2].map(|corner| coarse.vertices[triangle[corner] as usize].position);
            a.cross(b).dot(c) / 6.0
        };
        let volume: f32 = coarse.indices.chunks_exact(3).map(cone).sum();
        assert!(coarse.triangles() * 20 < fine.triangles() && (volume / ball - 1.0).abs() < 0.12, "{volume}");
    }
}
