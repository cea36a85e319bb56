//! Holes cut in a finished mesh, so that a curved wall can be made whole and given its windows afterwards.

use glam::Vec3;
use tidewater_scene::{Mesh, Vertex};

/// Removes the part of a mesh that lies within `depth` of a convex, roughly flat outline, measured square to
/// the outline. What is left keeps its normals and texture coordinates. The cut is not lined.
pub fn pierce(mesh: &mut Mesh, outline: &[Vec3], depth: f32) {
    let middle = outline.iter().sum::<Vec3>() / outline.len() as f32;
    let edges = || outline.iter().zip(outline.iter().cycle().skip(1));
    let through = edges().map(|(&a, &b)| (a - middle).cross(b - middle)).sum::<Vec3>().normalize();
    // Each wall of the hole is a point on it and the direction out of the hole.
    let mut walls = vec![(middle + through * depth, through), (middle - through * depth, -through)];
    walls.extend(edges().map(|(&a, &b)| (a, (b - a).cross(through))));

    let Mesh { vertices, indices } = mesh;
    for triangle in std::mem::take(indices).chunks_exact(3) {
        let clear_of = |&(on, out): &(Vec3, Vec3)| {
            triangle.iter().all(|&index| (vertices[index as usize].position - on).dot(out) >= 0.0)
        };
        if walls.iter().any(clear_of) {
            indices.extend(triangle);
            continue;
        }
        let mut rest = triangle.to_vec();
        for &wall in &walls {
            let [outside, inside] = split(vertices, &rest, wall);
            indices
                .extend((2..outside.len()).flat_map(|last| [outside[0], outside[last - 1], outside[last]]));
            rest = inside;
        }
    }
}

/// Sutherland and Hodgman 1974: the parts of a convex polygon outside and inside a plane.
fn split(vertices: &mut Vec<Vertex>, polygon: &[u32], (on, out): (Vec3, Vec3)) -> [Vec<u32>; 2] {
    let mut parts = [Vec::new(), Vec::new()];
    for (&index, &next) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [from, to] = [index, next].map(|index| vertices[index as usize]);
        let [here, there] = [from, to].map(|vertex| (vertex.position - on).dot(out));
        parts[usize::from(here < 0.0)].push(index);
        if (here < 0.0) != (there < 0.0) {
            let share = here / (here - there);
            parts.iter_mut().for_each(|part| part.push(vertices.len() as u32));
            vertices.push(Vertex {
                position: from.position.lerp(to.position, share),
                normal: from.normal.lerp(to.normal, share).normalize(),
                uv: from.uv.lerp(to.uv, share),
                ..if share < 0.5 { from } else { to }
            });
        }
    }
    parts
}
