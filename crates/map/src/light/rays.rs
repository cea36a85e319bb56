//! Rays against the faces that stop light.

use std::time::Duration;

use glam::{DVec3, Vec3, Vec3A};
use obvhs::{
    BvhBuildParams,
    aabb::Aabb,
    bvh2::{Bvh2, builder::build_bvh2},
    ray::{Ray, RayHit},
};

use crate::faces::Face;

/// Triangles are this share larger than they are, so that no ray slips between two.
const OVERLAP: f32 = 1e-4;
/// Longer than any line in a map.
pub(crate) const ENDLESS: f32 = 1e5;

pub(crate) struct Rays {
    tree: Bvh2,
    /// In the tree's order.
    triangles: Vec<Triangle>,
}

#[derive(Clone, Copy)]
struct Triangle {
    first: Vec3A,
    edges: [Vec3A; 2],
    normal: Vec3A,
    face: usize,
    index: usize,
}

/// Where a ray ends.
pub(crate) struct Hit {
    pub face: usize,
    /// The index in the face's triangles, and the weight of each of its corners.
    pub triangle: usize,
    pub weights: Vec3,
    pub distance: f32,
    pub is_from_behind: bool,
}

impl Rays {
    pub fn new(faces: &[Face], stops_light: impl Fn(&Face) -> bool) -> Self {
        let (mut triangles, mut boxes) = (Vec::new(), Vec::new());
        for (face, own) in faces.iter().enumerate().filter(|(_, face)| stops_light(face)) {
            for (index, triangle) in own.triangles.iter().enumerate() {
                let [a, b, c] = own.corners_of(*triangle).map(|corner| corner.position.as_vec3a());
                let (edges, normal) = ([b - a, c - a], (b - a).cross(c - a));
                triangles.push(Triangle { first: a, edges, normal, face, index });
                boxes.push(Aabb::new(a.min(b).min(c) - 0.01, a.max(b).max(c) + 0.01));
            }
        }
        let tree = build_bvh2(&boxes, BvhBuildParams::fast_build(), &mut Duration::default());
        Self { triangles: tree.primitive_indices.iter().map(|it| triangles[*it as usize]).collect(), tree }
    }

    /// The first face along a unit direction.
    pub fn first(&self, from: Vec3, direction: Vec3) -> Option<Hit> {
        let (ray, mut found) = (Ray::new(from.into(), direction.into(), 0.0, ENDLESS), RayHit::none());
        let is_hit = !self.triangles.is_empty()
            && self.tree.ray_traverse(ray, &mut found, |ray, index| self.triangles[index].meet(ray).0);
        let own = self.triangles.get(found.primitive_id as usize).filter(|_| is_hit)?;
        let (distance, weights) = own.meet(&ray);
        let is_from_behind = own.normal.dot(ray.direction) > 0.0;
        Some(Hit { face: own.face, triangle: own.index, weights, distance, is_from_behind })
    }

    /// Whether nothing lies within a distance along a unit direction.
    pub fn is_clear(&self, from: Vec3, direction: Vec3, distance: f32) -> bool {
        let ray = Ray::new(from.into(), direction.into(), 0.0, distance);
        self.triangles.is_empty()
            || self.tree.ray_traverse_miss(ray, |ray, it| self.triangles[it].meet(ray).0)
    }

    /// The units that are free along a unit direction.
    pub fn room(&self, from: DVec3, direction: DVec3) -> f64 {
        self.first(from.as_vec3(), direction.as_vec3()).map_or(ENDLESS, |hit| hit.distance).into()
    }
}

impl Triangle {
    /// Möller and Trumbore 1997: the distance, which is infinite for a miss, and the weights of the corners.
    #[inline]
    fn meet(&self, ray: &Ray) -> (f32, Vec3) {
        let (offset, scale) = (self.first - ray.origin, self.normal.dot(ray.direction).recip());
        let turn = ray.direction.cross(offset) * scale;
        let (second, third) = (-turn.dot(self.edges[1]), turn.dot(self.edges[0]));
        let (first, distance) = (1.0 - second - third, self.normal.dot(offset) * scale);
        let is_within = first >= -OVERLAP && second >= -OVERLAP && third >= -OVERLAP;
        let is_hit = is_within && distance >= ray.tmin && distance <= ray.tmax;
        (if is_hit { distance } else { f32::INFINITY }, Vec3::new(first, second, third))
    }
}
