//! A crown of sprays, shaded by its own depth and drawn as cards at every level of detail.
//!
//! The coarser levels are not modelled apart: they gather neighbouring sprays into one larger card, so their
//! outline and tone follow the finest level's whatever shape it has.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};
use tidewater_land::noise::Random;
use tidewater_scene::{Mesh, Vertex};

use super::{
    GOLDEN_ANGLE,
    canvas::{CORNERS, Cell},
    corner,
    leaves::SPRAY,
    quad,
};
use crate::scenery::chance::Chance;

/// The end of a branch with its leaves: one card at the finest level.
#[derive(Clone, Copy)]
pub struct Spray {
    /// Its middle.
    pub centre: Vec3,
    /// Half its width.
    pub radius: f32,
    /// Out of its lobe and out of the crown.
    pub normal: Vec3,
    /// Multiplies the leaves' colour.
    pub tone: Vec3,
    /// From its middle to its right edge and to its tip. Without these it faces every view.
    pub axes: Option<[Vec3; 2]>,
}

/// Sprays, with the share of the sky that each sees.
pub struct Crown {
    sprays: Vec<(Spray, f32)>,
    /// How far cards may be turned from upright, in radians.
    spin: f32,
}

impl Crown {
    /// Shades the sprays. `hangs` keeps every card upright, for foliage that droops.
    pub fn new(sprays: &[Spray], hangs: bool) -> Self {
        let density = Density::of(sprays);
        let sprays = sprays.iter().map(|spray| (*spray, density.sky(spray.centre))).collect();
        Self { sprays, spin: if hangs { 0.25 } else { PI } }
    }

    /// Adds a card for each spray.
    pub fn sprays(&self, mesh: &mut Mesh) {
        let mut random = Random::new(1);
        for (spray, sky) in &self.sprays {
            let turn = Vec2::from_angle(random.within(self.spin));
            let mirror = vec2(random.within(1.0).signum(), 1.0);
            let card = CORNERS.map(|at| {
                let uv = SPRAY.uv(at * mirror);
                if let Some([right, tip]) = spray.axes {
                    let offset = right * at.x + tip * at.y;
                    let normal = spray.normal + offset.normalize() * 0.3;
                    Vertex { uv, ..leaf(spray.centre + offset, normal, spray.tone, sky * (1.0 + 0.2 * at.y)) }
                } else {
                    let offset = turn.rotate(at);
                    let normal = spray.normal + Vec3::Z * 0.25 * offset.y;
                    let vertex = leaf(spray.centre, normal, spray.tone, sky * (1.0 + 0.12 * offset.y));
                    Vertex { uv, facing: offset * spray.radius, ..vertex }
                }
            });
            quad(mesh, card);
        }
    }

    /// Adds at most `count` cards, each standing for a group of neighbouring sprays. `swell` enlarges
    /// them, to make up for the part of a card that is clear.
    pub fn clumps(&self, mesh: &mut Mesh, count: usize, cells: [Cell; 2], swell: f32) {
        let mut random = Random::new(2);
        for (index, group) in self.groups(count).iter().enumerate().filter(|(_, group)| !group.is_empty()) {
            let mean = |of: &dyn Fn(&Spray, f32) -> Vec3| {
                group.iter().map(|(spray, sky)| of(spray, *sky)).sum::<Vec3>() / group.len() as f32
            };
            let centre = mean(&|spray, _| spray.centre);
            // A disc's radius is twice the standard deviation of its points along any line.
            let reach = mean(&|spray, _| 4.0 * (spray.centre - centre).powf(2.0) + spray.radius.powi(2));
            let half = vec2(reach.x.midpoint(reach.y), reach.z).map(f32::sqrt) * swell;
            let half = half.max(Vec2::splat(half.max_element() * 0.62));
            // The sprays that see most sky are also those that a viewer sees most of.
            let weight = mean(&|_, sky| Vec3::splat(sky)).x;
            let sky = mean(&|_, sky| Vec3::splat(sky * sky)).x / weight;
            let normal = mean(&|spray, sky| spray.normal * sky).normalize_or(Vec3::Z);
            // A few large cards shadow one another less than many small ones do.
            let tone = mean(&|spray, _| spray.tone) * 0.9;
            let turn = Vec2::from_angle(random.within(self.spin * 0.15));
            let mirror = vec2(random.within(1.0).signum(), 1.0);
            // The taller a card, the more of the shade under its lobes it has to show by itself.
            let shade = (0.1 * half.y).min(0.5);
            let card = CORNERS.map(|at| Vertex {
                uv: cells[index % 2].uv(at * mirror),
                facing: turn.rotate(at) * half,
                ..leaf(
                    centre,
                    normal + Vec3::Z * 0.3 * at.y,
                    tone * (1.0 + shade * at.y.min(0.0)),
                    sky * (1.0 + 0.25 * at.y),
                )
            });
            quad(mesh, card);
        }
    }

    /// Adds one card for all of it, which narrows as the crown does. `swell` is as for [`Crown::clumps`].
    pub fn whole(&self, mesh: &mut Mesh, cell: Cell, swell: f32) {
        let mut sprays = Vec::from_iter(self.sprays.iter().map(|(spray, _)| spray));
        sprays.sort_by(|a, b| a.centre.z.total_cmp(&b.centre.z));
        let (Some(lowest), Some(highest)) = (sprays.first(), sprays.last()) else { return };
        let [low, high] = [lowest.centre.z - lowest.radius, highest.centre.z + highest.radius];
        let (middle, first) = (low.midpoint(high), mesh.vertices.len());
        self.clumps(mesh, 1, [cell; 2], swell);
        let centre = mesh.vertices[first].position.with_z(middle);
        let (lower, upper) = sprays.split_at(sprays.partition_point(|spray| spray.centre.z < middle));
        let [lower, upper] = [lower, upper].map(|half| {
            let spread =
                |it: &&Spray| 2.0 * (it.centre - centre).truncate().length_squared() + it.radius.powi(2);
            (half.iter().map(spread).sum::<f32>() / half.len().max(1) as f32).sqrt()
        });
        for (vertex, at) in mesh.vertices[first..].iter_mut().zip(CORNERS) {
            let width = (lower.midpoint(upper) + (upper - lower) * at.y).max(0.2 * lower);
            (vertex.position, vertex.facing) = (centre, at * vec2(width * swell, 0.58 * (high - low)));
        }
    }

    /// Lloyd's k-means, started from the sprays that lie farthest apart so that outlying boughs survive.
    fn groups(&self, count: usize) -> Vec<Vec<(Spray, f32)>> {
        let mut gaps = vec![f32::MAX; self.sprays.len()];
        let mut centres = Vec::new();
        for _ in 0..count {
            let farthest = (0..gaps.len()).max_by(|&a, &b| gaps[a].total_cmp(&gaps[b])).unwrap_or(0);
            let centre = self.sprays[farthest].0.centre;
            for (gap, (spray, _)) in gaps.iter_mut().zip(&self.sprays) {
                *gap = gap.min(spray.centre.distance_squared(centre));
            }
            centres.push(centre);
        }
        let mut groups = Vec::new();
        for _ in 0..3 {
            groups = vec![Vec::new(); count];
            for member in &self.sprays {
                let distances = centres.iter().map(|centre| centre.distance_squared(member.0.centre));
                let nearest = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |a| a.0);
                groups[nearest].push(*member);
            }
            for (centre, group) in centres.iter_mut().zip(&groups).filter(|(_, group)| !group.is_empty()) {
                *centre = group.iter().map(|(spray, _)| spray.centre).sum::<Vec3>() / group.len() as f32;
            }
        }
        groups
    }
}

fn leaf(position: Vec3, normal: Vec3, tone: Vec3, sky: f32) -> Vertex {
    let sky = sky.min(1.0);
    Vertex { tinted: 255, ..corner(position, normal, tone * (0.56 + 0.44 * sky), 0.38 + 0.62 * sky) }
}

/// Leaf area in each cell of a coarse grid round the crown.
struct Density {
    low: Vec3,
    cell: f32,
    area: Vec<f32>,
}

impl Density {
    const CELLS: usize = 18;

    fn of(sprays: &[Spray]) -> Self {
        let low = sprays.iter().fold(Vec3::MAX, |low, spray| low.min(spray.centre));
        let high = sprays.iter().fold(Vec3::MIN, |high, spray| high.max(spray.centre));
        let cell = (high - low).max_element() / (Self::CELLS as f32 - 0.1);
        let mut density = Self { low, cell, area: vec![0.0; Self::CELLS.pow(3)] };
        for spray in sprays {
            if let Some(index) = density.index(spray.centre) {
                // Leaves cover about two fifths of a card.
                density.area[index] += 1.6 * spray.radius * spray.radius;
            }
        }
        density
    }

    fn index(&self, at: Vec3) -> Option<usize> {
        let at = (at - self.low) / self.cell;
        let inside = at.min_element() >= 0.0 && at.max_element() < Self::CELLS as f32;
        inside.then(|| (at.z as usize * Self::CELLS + at.y as usize) * Self::CELLS + at.x as usize)
    }

    /// Beer's law along rays spread over the sky, scaled so that the crown's skin counts as open.
    fn sky(&self, at: Vec3) -> f32 {
        const RAYS: usize = 12;
        let through = |ray: usize| {
            let z = (ray as f32 + 0.5) / RAYS as f32;
            let flat = Vec2::from_angle(ray as f32 * GOLDEN_ANGLE) * (1.0 - z * z).sqrt();
            let step = vec3(flat.x, flat.y, z) * self.cell;
            let cells = (1..Self::CELLS).map_while(|count| self.index(at + step * count as f32));
            (-0.6 * cells.map(|index| self.area[index]).sum::<f32>() / (self.cell * self.cell)).exp()
        };
        (1.15 * (0..RAYS).map(through).sum::<f32>() / RAYS as f32).clamp(0.05, 1.0)
    }
}
