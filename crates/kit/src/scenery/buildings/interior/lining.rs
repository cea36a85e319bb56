//! The floor, the ceiling and the inner faces of the walls.

use glam::{Vec2, Vec3, vec3};

use super::{
    Kind,
    joiner::{Joiner, Paint},
    patterns::Pattern,
    plan::{Hole, Plan},
};
use crate::scenery::buildings::REVEAL;

/// Faces overlap by this much, so that no daylight sparkles through their joints.
const LAP: f32 = 0.004;

/// Faces are cut about this often, so that light can vary along them.
const CUT: f32 = 3.8;

/// How a room is decorated.
#[derive(Clone, Copy)]
pub struct Decor {
    pub walls: Paint,
    pub floor: Paint,
    pub ceiling: Paint,
    /// A skirting or a wainscot, and its height.
    pub dado: Option<(Paint, f32)>,
}

impl Plan<'_> {
    /// Lines the room, leaving holes for its windows.
    pub fn line(&mut self, decor: Decor) {
        let (half, height) = (self.size.truncate() / 2.0 + LAP, self.size.z);
        for [left, right] in pieces([-half.x, half.x]) {
            self.joiner.level([left, right], [-half.y, half.y], 0.0, decor.floor);
            self.joiner.level([right, left], [-half.y, half.y], height, decor.ceiling);
        }
        for wall in 0..4 {
            let holes = Vec::from_iter(self.holes.iter().copied().filter(|hole| hole.wall == wall));
            let (frame, half) = (self.frame(wall), self.length(wall) / 2.0);
            self.joiner.within(frame, |j| face(j, half, height, &holes, decor));
        }
        for (room_from_wall, window) in &self.bay {
            // The wall of a bay is as wide as its window and a post at each side, and no thicker than its reveal.
            let (x, floor) = ([-window.high.x, -window.low.x], -room_from_wall.translation.z);
            let hole = Hole {
                wall: 0,
                x,
                z: [window.low.y - floor, window.high.y - floor],
                thickness: 0.0,
                kind: window.kind,
            };
            self.joiner.within(*room_from_wall, |j| {
                j.placed([0.0, -REVEAL, floor], 180.0, |j| {
                    face(j, x[1] + 0.15, height, &[hole], Decor { dado: None, ..decor })
                });
            });
            let foot = |x: f32| room_from_wall.transform_point3(vec3(x, -0.02, 0.0)).truncate();
            let [left, right] = [window.low.x - 0.15, window.high.x + 0.15].map(foot);
            let inwards = |at: Vec2| at.clamp(-half, half);
            let plan = [left, inwards(left), inwards(right), right];
            self.joiner.quad(plan.map(|at| [at.x, at.y, 0.0]), decor.floor.with(Pattern::Plain));
            self.joiner
                .quad([3, 2, 1, 0].map(|corner| [plan[corner].x, plan[corner].y, height]), decor.ceiling);
        }
    }

    /// Hangs a shaded lamp from the middle of the ceiling, and returns the place of its bulb.
    pub fn pendant(&mut self, colour: [u8; 3]) -> Vec3 {
        let z = (self.size.z - 0.42).min(3.0);
        self.joiner.stick([0.0, 0.0, z], [0.0, 0.0, self.size.z], 0.008, [50, 42, 36]);
        self.joiner.turned([0.0, 0.0, z], &[[0.0, -0.07], [0.19, -0.07], [0.06, 0.12]], 6, colour);
        Vec3::Z * z
    }
}

fn pieces([from, to]: [f32; 2]) -> impl Iterator<Item = [f32; 2]> {
    let count = ((to - from) / CUT).ceil().clamp(1.0, 3.0);
    let step = (to - from) / count;
    (0..count as usize).map(move |piece| [from + step * piece as f32, from + step * (piece + 1) as f32])
}

/// One wall, reaching `half` to each side. Its holes are in order of x.
fn face(j: &mut Joiner, half: f32, height: f32, holes: &[Hole], decor: Decor) {
    let paper = |j: &mut Joiner, [left, right]: [f32; 2], [low, high]: [f32; 2]| {
        let (left, right) = (left - LAP, right + LAP);
        let corners = [[right, 0.0, low], [left, 0.0, low], [left, 0.0, high], [right, 0.0, high]];
        let along = [right, left].map(|x| decor.walls.1.span(Vec2::new(x, height), 0.0)[1]);
        if high > low {
            j.mapped(corners, decor.walls, along, [low / height, high / height]);
        }
    };
    let (mut reached, mut skirted) = (-half, -half);
    let skirt = |j: &mut Joiner, x: [f32; 2]| {
        if let Some((paint, top)) = decor.dado {
            j.upright(x, 0.012, [0.0, top], paint);
        }
    };
    for hole in holes {
        let ([left, right], [low, high]) = (hole.x, hole.z);
        if let Kind::Door(colour) = hole.kind {
            let pattern = if right - left < 1.2 { Pattern::Panels } else { Pattern::Boards };
            j.upright(hole.x, 0.025, [0.0, high.min(height)], Paint(colour, pattern));
            continue;
        }
        pieces([reached, left]).for_each(|x| paper(j, x, [0.0, height]));
        paper(j, hole.x, [0.0, low]);
        paper(j, hole.x, [high, height]);
        reached = right;
        if decor.dado.is_some_and(|(_, top)| top > low) {
            skirt(j, [skirted, left]);
            skirted = right;
        }
        if hole.thickness > REVEAL + LAP {
            let back = REVEAL - hole.thickness;
            let rim = [[left, low], [right, low], [right, high], [left, high], [left, low]];
            for edge in rim.windows(2) {
                let ([x, z], [to_x, to_z]) = (edge[0], edge[1]);
                let reveal = [[x, back, z], [to_x, back, to_z], [to_x, 0.0, to_z], [x, 0.0, z]];
                j.quad(reveal, Paint::plain([206, 200, 184]));
            }
        }
    }
    pieces([reached, half]).for_each(|x| paper(j, x, [0.0, height]));
    skirt(j, [skirted, half]);
}
