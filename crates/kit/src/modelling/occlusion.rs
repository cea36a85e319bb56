//! Baked occlusion: how much of the sky each vertex sees.
//!
//! Rays step through a coarse grid of the cells that any triangle touches. Tracing the triangles themselves
//! would be sharper, but a value for each vertex cannot hold that sharpness and it costs many times as much.

use glam::{IVec3, Mat3A, Vec2, Vec3, Vec3A};
use tidewater_scene::Mesh;

/// Rays from each vertex: many, or few where vertices are so close that their errors blend.
const RAYS: [usize; 2] = [14, 7];
const DENSE_FROM: usize = 2_500;

/// How far each sample along a ray lies, in cells. The steps lengthen as the shade that they add fades.
const STEPS: [f32; 12] = [0.5, 1.4, 2.3, 3.2, 4.1, 5.0, 6.0, 7.0, 8.2, 9.6, 11.2, 13.0];

/// Light bounces into the deepest corner, so none is left wholly dark.
const LEAST_LIGHT: f32 = 0.15;

/// The shape of everything that shades a model.
#[derive(Clone, Debug)]
pub struct Occluder {
    origin: Vec3,
    cell: f32,
    size: IVec3,
    solid: Vec<bool>,
    ground: f32,
}

impl Occluder {
    /// The meshes in cells `cell` metres across. Shade reaches 13 cells, and relief under one cell gives none:
    /// 0.08 suits a wagon and 0.25 a house.
    pub fn new(meshes: &[&Mesh], cell: f32) -> Self {
        let positions = meshes.iter().flat_map(|mesh| &mesh.vertices).map(|vertex| vertex.position);
        let (low, high) =
            positions.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let size = ((high - low) / cell).as_ivec3() + 2;
        let solid = vec![false; size.element_product() as usize];
        let mut occluder = Self { origin: low - cell / 2.0, cell, size, solid, ground: f32::NEG_INFINITY };
        for mesh in meshes {
            for triangle in mesh.indices.chunks_exact(3) {
                occluder.fill([0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize].position));
            }
        }
        occluder
    }

    /// The same, standing on level ground at this height.
    #[must_use]
    pub fn on_ground(self, height: f32) -> Self {
        Self { ground: height, ..self }
    }

    /// Writes the share of sky light that reaches each vertex into `colour[3]`.
    pub fn bake(&self, mesh: &mut Mesh) {
        // A corner is often buried in the next solid while its face is in the open, so each is sampled a
        // little way in towards the middle of its triangles.
        let mut inwards = vec![(Vec3::ZERO, 0.0_f32); mesh.vertices.len()];
        for triangle in mesh.indices.chunks_exact(3) {
            let corners = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize].position);
            let middle = (corners[0] + corners[1] + corners[2]) / 3.0;
            for (&index, corner) in triangle.iter().zip(corners) {
                inwards[index as usize].0 += middle - corner;
                inwards[index as usize].1 += 1.0;
            }
        }
        // A sunflower spiral on a disc, lifted to the hemisphere, is spread by the cosine (Malley's method).
        let count = RAYS[usize::from(mesh.vertices.len() >= DENSE_FROM)];
        let ray = |ray: usize| {
            let share = (ray as f32 + 0.5) / count as f32;
            Vec3A::from(
                (Vec2::from_angle(ray as f32 * 2.399_963) * share.sqrt()).extend((1.0 - share).sqrt()),
            )
        };
        let rays: Vec<Vec3A> = (0..count).map(ray).collect();
        for (vertex, (sum, count)) in mesh.vertices.iter_mut().zip(inwards) {
            let normal = vertex.normal;
            let nudge = (sum / count.max(1.0)).reject_from_normalized(normal).clamp_length_max(self.cell);
            let from = Vec3A::from((vertex.position + nudge - self.origin) / self.cell + normal * 1.1);
            let (u, v) = normal.any_orthonormal_pair();
            let model_from_ray = Mat3A::from_cols(u.into(), v.into(), normal.into());
            let shade: f32 = rays.iter().map(|ray| self.shade(from, model_from_ray * *ray)).sum();
            vertex.colour[3] = ((1.0 - (1.0 - LEAST_LIGHT) * shade / rays.len() as f32) * 255.0 + 0.5) as u8;
        }
    }

    /// 1 for a ray that is stopped at once, falling to 0 for one that gets clear. `from` is in cells.
    #[inline]
    fn shade(&self, from: Vec3A, direction: Vec3A) -> f32 {
        let to_ground = ((self.ground - self.origin.z) / self.cell - from.z) / direction.z.min(-1e-6);
        // Most rays leave the grid within a step or two.
        let per_cell = direction.recip();
        let [low, high] = [Vec3A::ZERO, self.size.as_vec3a()].map(|side| (side - from) * per_cell);
        let (enters, leaves) = (low.min(high).max_element(), low.max(high).min_element());
        // Whole numbers of 1/4096 of a cell are far quicker to turn into an index than floats are.
        let (from, along) = ((from * 4096.0).as_ivec3(), (direction * 409.6).as_ivec3());
        let is_solid = |tenths: i32| {
            let IVec3 { x, y, z } = (from + along * tenths) >> 12;
            self.solid.get(((x * self.size.y + y) * self.size.z + z) as usize) == Some(&true)
        };
        let is_stopped = |step: f32| {
            step > to_ground || (step > enters && step < leaves && is_solid((step * 10.0) as i32))
        };
        let reach = if to_ground < STEPS[11] { f32::MAX } else { leaves };
        for step in STEPS {
            if step > reach {
                break;
            } else if is_stopped(step) {
                return 1.0 - (step / 15.0) * (step / 15.0);
            }
        }
        0.0
    }

    fn fill(&mut self, corners: [Vec3; 3]) {
        let mut corners = corners.map(|corner| (corner - self.origin) / self.cell);
        // Lines fan out to the shortest edge, so that a long thin triangle costs only its length.
        let opposite = |corner: usize| corners[(corner + 1) % 3].distance(corners[(corner + 2) % 3]);
        let apex = (0..3).min_by(|&a, &b| opposite(a).total_cmp(&opposite(b))).unwrap_or(0);
        corners.rotate_left(apex);
        let [apex, left, right] = corners;
        let samples = |cells: f32| (cells * 1.3) as usize + 1;
        let rows = samples(apex.distance(left).max(apex.distance(right)));
        for row in 0..=rows {
            let [from, to] = [left, right].map(|end| apex.lerp(end, row as f32 / rows as f32));
            let columns = samples(from.distance(to));
            for column in 0..=columns {
                if let Some(index) = self.index(from.lerp(to, column as f32 / columns as f32)) {
                    self.solid[index] = true;
                }
            }
        }
    }

    #[inline]
    fn index(&self, cells: Vec3) -> Option<usize> {
        let (x, y, z) = (cells.x as i32, cells.y as i32, cells.z as i32);
        let inside = cells.min_element() >= 0.0 && x < self.size.x && y < self.size.y && z < self.size.z;
        inside.then(|| ((x * self.size.y + y) * self.size.z + z) as usize)
    }
}
