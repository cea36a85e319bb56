//! A body of water in a user's material, which is drawn as any other model is.

use std::{collections::HashMap, sync::Arc};

use glam::{Vec2, Vec3};
use tidewater_material::Material;
use tidewater_scene::{Mesh, Model, Part, Sheet, Vertex};

/// No edge is longer than the body's width over this, so that a vertex stage can make waves of it.
const STEPS_ACROSS: f32 = 64.0;
/// The metres in which a texture repeats on the open sea.
const SEA_TILE: f32 = 100.0;

/// The texture is shown once across the body, upright from the south.
pub(super) fn model(sheet: &Sheet, material: &str) -> Model {
    let [low, high] = sheet.bounds.map(|corner| (corner - sheet.origin).as_vec2());
    let width = (high - low).max_element().max(1e-3);
    let tile = if sheet.outline.is_some() { width } else { SEA_TILE };
    let mut points = Vec::from_iter(sheet.points.iter().map(|point| point.at));
    let indices = divided(&mut points, &sheet.indices, width / STEPS_ACROSS);
    let vertex = |at: &Vec2| Vertex {
        position: at.extend(0.0),
        normal: Vec3::Z,
        uv: (*at - low.midpoint(high)) * Vec2::new(1.0, -1.0) / tile + 0.5,
        colour: [255; 4],
        ..Vertex::default()
    };
    let mesh = Mesh { vertices: points.iter().map(vertex).collect(), indices };
    let part = Part::new(mesh, &Arc::new(Material::named(material))).shadowless();
    Model { name: "water".to_owned(), parts: vec![part] }
}

/// Halves each triangle's longest edge until none is too long. Neighbours halve the edge between them alike, so
/// there are no cracks.
fn divided(points: &mut Vec<Vec2>, indices: &[u32], longest: f32) -> Vec<u32> {
    let (mut done, mut middles) = (Vec::new(), HashMap::new());
    let mut waiting =
        Vec::from_iter(indices.chunks_exact(3).map(|corners| [corners[0], corners[1], corners[2]]));
    while let Some(mut triangle) = waiting.pop() {
        let [a, b, c] = triangle.map(|index| points[index as usize]);
        let edges = Vec3::new(a.distance(b), b.distance(c), c.distance(a));
        if edges.max_element() <= longest {
            let [first, second, third] = triangle;
            done.extend(if (b - a).perp_dot(c - a) < 0.0 { [first, third, second] } else { triangle });
            continue;
        }
        triangle.rotate_left(edges.max_position());
        let [from, to, across] = triangle;
        let middle = *middles.entry([from.min(to), from.max(to)]).or_insert_with(|| {
            points.push(points[from as usize].midpoint(points[to as usize]));
            points.len() as u32 - 1
        });
        waiting.extend([[from, middle, across], [middle, to, across]]);
    }
    done
}
