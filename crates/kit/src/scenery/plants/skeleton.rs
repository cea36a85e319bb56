//! A tree's wood, grown towards the places where its leaves are to be.
//!
//! Growing outwards by rules gives little say over the crown's shape. Here the tips come first, and a limb
//! forks wherever the tips that it serves fall into two groups. Its thickness follows from their number.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};
use tidewater_land::noise::{Random, smoothstep};
use tidewater_scene::{Mesh, Vertex};

use super::{canvas::SOLID, corner};
use crate::scenery::chance::Chance;

/// A length of wood, as points on its centre line with the radius at each.
type Limb = Vec<(Vec3, f32)>;

/// The albedo of bark at a point on wood of a radius.
pub type Bark = fn(Vec3, f32) -> Vec3;

/// A trunk and its limbs.
pub struct Skeleton {
    /// The trunk comes first.
    limbs: Vec<Limb>,
    /// The radius of a twig that serves one tip.
    twig: f32,
    /// How far a limb strays sideways, as a share of its length.
    crook: f32,
    random: Random,
}

impl Skeleton {
    /// Radius goes as this power of the tips served. Leonardo's rule, that area is conserved, would give 0.5.
    const TAPER: f32 = 0.6;

    /// A trunk from below the ground to `top`, with `radii` at breast height and at the top, that will carry
    /// about `tips` twigs.
    pub fn new(top: Vec3, radii: [f32; 2], tips: usize, crook: f32, seed: u32) -> Self {
        let mut random = Random::new(seed);
        let flare = (radii[0] * 1.5).min(top.z * 0.15);
        let mut trunk = vec![
            (Vec3::NEG_Z * 1.2, radii[0] * 1.9),
            (Vec3::ZERO, radii[0] * 1.45),
            (Vec3::Z * flare, radii[0] * 1.08),
        ];
        let pieces = (top.z / 2.5).ceil().max(2.0);
        for piece in 1..=pieces as usize {
            let t = piece as f32 / pieces;
            let stray = (random.in_disc() * crook * 0.3 * top.z / pieces).extend(0.0);
            trunk.push((top * Vec3::new(t, t, 1.0) * t + stray, radii[0] + (radii[1] - radii[0]) * t));
        }
        Self { limbs: vec![trunk], twig: radii[0] / (tips as f32).powf(Self::TAPER), crook, random }
    }

    /// The trunk's centre at a height, or its top if it is not so tall.
    pub fn trunk_at(&self, height: f32) -> Vec3 {
        let trunk = &self.limbs[0];
        let piece = trunk.windows(2).find(|piece| piece[1].0.z >= height);
        piece.map_or(trunk[trunk.len() - 1].0, |piece| {
            piece[0].0.lerp(piece[1].0, (height - piece[0].0.z) / (piece[1].0.z - piece[0].0.z))
        })
    }

    /// Grows limbs from `from`, setting out along `heading`, until each of the tips has a twig.
    pub fn reach(&mut self, from: Vec3, heading: Vec3, tips: &mut [Vec3]) {
        let radius = self.twig * (tips.len() as f32).powf(Self::TAPER);
        if let [tip] = tips {
            return self.limbs.push(vec![(from, radius), (*tip, 0.0)]);
        }
        let middle = centroid(tips);
        let nearest = tips.iter().map(|tip| tip.distance(from)).fold(f32::MAX, f32::min);
        let length = nearest.min(middle.distance(from)) * self.random.between(0.42, 0.62);
        let along = (middle - from).normalize_or(heading);
        let to = from + (along + self.random.direction() * self.crook) * length;
        let mut limb = vec![(from - heading * radius * 0.5, radius), (to, radius * 0.8)];
        if tips.len() > 4 {
            let bow = (heading - along) * 0.15 + self.random.direction() * self.crook * 0.5;
            limb.insert(1, (from.midpoint(to) + bow * length, radius * 0.88));
        }
        self.limbs.push(limb);
        self.fork(to, along, tips);
    }

    /// Parts the tips across the line between the two that lie most apart, and reaches for each group.
    pub fn fork(&mut self, at: Vec3, heading: Vec3, tips: &mut [Vec3]) {
        if tips.len() < 2 {
            return self.reach(at, heading, tips);
        }
        let bearing = |tip: &Vec3| (*tip - at).normalize_or(heading);
        let farthest = |from: Vec3| {
            let by_distance = |a: &Vec3, b: &Vec3| a.distance(from).total_cmp(&b.distance(from));
            tips.iter().map(bearing).max_by(by_distance).unwrap_or(from)
        };
        let one = farthest(bearing(&centroid(tips)));
        let across = farthest(one) - one;
        tips.sort_by(|a, b| bearing(a).dot(across).total_cmp(&bearing(b).dot(across)));
        let split = (tips.len() as f32 * self.random.between(0.3, 0.7)).round() as usize;
        let (first, second) = tips.split_at_mut(split.clamp(1, tips.len() - 1));
        self.reach(at, heading, first);
        self.reach(at, heading, second);
    }

    /// Adds the stump of a dead bough to the trunk at a height.
    pub fn snag(&mut self, height: f32, length: f32) {
        let (from, out) = (self.trunk_at(height), self.random.bearing().extend(self.random.within(0.35)));
        let bend = from + out * length * 0.6;
        let tip = bend + (out - Vec3::Z * 0.5 + self.random.direction()) * length * 0.4;
        self.limbs.push(vec![(from, 0.045 * length), (bend, 0.028 * length), (tip, 0.0)]);
    }

    /// All of the wood, with texture coordinates for bark.
    pub fn barked(&self, colour: Bark) -> Mesh {
        let mut mesh = Mesh::default();
        for (index, limb) in self.limbs.iter().enumerate() {
            let sides = if index == 0 { 9 } else { (2.6 + limb[0].1 * 14.0).clamp(3.0, 7.0) as usize };
            tube(&mut mesh, limb, sides, colour);
        }
        mesh
    }

    /// The trunk and the thickest limbs within `budget` triangles, mapped to a leaf atlas's solid corner.
    pub fn bare(&self, budget: usize, colour: Bark) -> Mesh {
        let mut mesh = Mesh::default();
        let trunk = &self.limbs[0];
        let (foot, top) = ((trunk[0].0, trunk[2].1 * 1.25), trunk[trunk.len() - 1]);
        match budget {
            ..6 => {
                let spike =
                    [(-1.0, foot), (1.0, foot), (0.0, (top.0.with_z((top.0.z + 3.0).min(13.0)), top.1))];
                mesh.vertices.extend(spike.map(|(side, (at, radius))| Vertex {
                    facing: vec2(side * radius * 1.3, 0.0),
                    ..corner(at, Vec3::Z, colour(at, radius), 0.4)
                }));
                mesh.indices.extend([0, 1, 2]);
            }
            6..30 => tube(&mut mesh, &[foot, top], 3, colour),
            _ => tube(&mut mesh, &[foot, trunk[trunk.len() / 2 + 1], top], 5, colour),
        }
        let mut limbs: Vec<&Limb> = self.limbs[1..].iter().collect();
        limbs.sort_by(|a, b| b[0].1.total_cmp(&a[0].1));
        for limb in limbs.iter().take(budget.saturating_sub(mesh.triangles()) / 6) {
            tube(&mut mesh, &[limb[0], limb[limb.len() - 1]], 3, colour);
        }
        for vertex in &mut mesh.vertices {
            vertex.uv = SOLID + vertex.uv * 1e-5;
            // These have no bark map to darken them, and are lit as translucent leaves are.
            vertex.colour[..3].iter_mut().for_each(|channel| *channel -= (*channel / 3).min(44));
        }
        mesh
    }
}

fn tube(mesh: &mut Mesh, limb: &[(Vec3, f32)], sides: usize, colour: Bark) {
    let last = limb.len() - 1;
    let mut right = (limb[last].0 - limb[0].0).normalize_or(Vec3::Z).any_orthonormal_vector();
    let girth = TAU * limb[last / 2].1;
    let repeats = girth.round().max(1.0);
    let mut run = 0.0;
    for (ring, &(at, radius)) in limb.iter().enumerate() {
        let before = limb[ring.saturating_sub(1)].0;
        let along = (limb[(ring + 1).min(last)].0 - before).normalize_or(Vec3::Z);
        right = right.reject_from_normalized(along).normalize_or(Vec3::X);
        run += at.distance(before);
        let first = mesh.vertices.len() as u32;
        for side in 0..=sides {
            let share = side as f32 / sides as f32;
            let turn = Vec2::from_angle(share * TAU);
            let normal = right * turn.x + along.cross(right) * turn.y;
            let buttress = if at.z <= 0.0 { 1.0 + 0.2 * (share * TAU * 4.0).sin() } else { 1.0 };
            // The crown overhead hides most of the sky, and more of it the higher the wood.
            let sky = (0.75 - 0.04 * at.z).max(0.45);
            // Algae green the north side, and moss the foot.
            let damp = (0.3 + 0.3 * normal.y + 0.5 * smoothstep(1.2, 0.0, at.z)).min(1.0);
            let colour = colour(at, radius) * Vec3::ONE.lerp(Vec3::new(0.7, 0.92, 0.55), damp);
            let vertex = corner(at + normal * radius * buttress, normal, colour, sky);
            mesh.vertices.push(Vertex { uv: vec2(share * repeats, run * 0.7), roughness: 235, ..vertex });
        }
        if ring > 0 {
            for above in first..first + sides as u32 {
                let below = above - sides as u32 - 1;
                mesh.indices.extend([below, below + 1, above]);
                if radius > 0.0 {
                    mesh.indices.extend([below + 1, above + 1, above]);
                }
            }
        }
    }
}

fn centroid(points: &[Vec3]) -> Vec3 {
    points.iter().sum::<Vec3>() / points.len() as f32
}
