//! Four walls under a pitched roof: the piece that every building is assembled from.

use glam::{Affine3A, Vec3, dvec2, vec2, vec3};
use tidewater_land::noise::{fractal, unit};

use super::{
    IRON, LEAD, RUST,
    interior::Purpose,
    opening::{Joinery, Opening, REVEAL, SOOT, wall},
    works::{Fabric, Works},
};
use crate::{
    modelling::{Axis, Builder, Finish, recolour},
    scenery::surfaces::Surface,
};

/// How far a roof oversails its walls at the eaves and at the gables.
const EAVES: f32 = 0.3;
const VERGE: f32 = 0.18;

/// How far a roof's top lies above the slope of its gables.
const ROOF_DEPTH: f32 = 0.14;

/// The thickness of a wall between rooms.
const PARTITION: f32 = 0.14;

const MOSS: Finish = Finish::new([72, 72, 56], 0.9);

/// A gabled block about the origin with its ridge along x.
#[derive(Clone, Copy)]
pub struct Block {
    /// Along x and along y, then up to the eaves.
    pub size: Vec3,
    /// The roof's rise for each metre across.
    pub pitch: f32,
    /// The walls.
    pub walls: Fabric,
    /// The roof.
    pub roof: Fabric,
    /// Windows, doors and bargeboards.
    pub joinery: Joinery,
}

impl Block {
    /// The walls, gables and roof. The openings are in the walls that face +y, -x, -y and +x.
    pub fn build(&self, works: &mut Works, openings: [&[Opening]; 4]) {
        self.walls(works, openings);
        let (half, ridge) = (self.size / 2.0, self.ridge());
        let gable = [[half.x, -half.y, self.size.z], [half.x, half.y, self.size.z], [half.x, 0.0, ridge]];
        let sooty = Fabric(self.walls.0, self.walls.1.shaded(SOOT));
        works.landmark(sooty, |b| b.both_ways(|b| b.polygon(&gable)));
        for turn in [0.0, 180.0] {
            works.placed(Vec3::ZERO, turn, |works| self.slope(works));
        }
        let capping = [[-0.17, -0.17 * self.pitch], [0.17, -0.17 * self.pitch], [0.0, 0.03]];
        works.painted(self.roof.averaged().shaded(0.95), |b| {
            // The inner sections keep the shade of a chimney at one end from spreading along the ridge.
            let section = |share: f32| {
                capping.map(|[y, z]| vec3(share * (half.x + VERGE), y, ridge + ROOF_DEPTH + 0.04 + z))
            };
            b.loft(&[-1.0, -0.7, 0.7, 1.0].map(section));
        });
        // Mortar between the ridge tiles.
        works.trimming(Finish::new([128, 124, 114], 0.95), |b| {
            let joints = (self.size.x / 0.6).min(16.0) as usize;
            for x in (1..joints).map(|joint| self.size.x * joint as f32 / joints as f32 - half.x) {
                let over = |x: f32| {
                    [0, 2, 1].map(|at| vec3(x, capping[at][0], ridge + ROOF_DEPTH + 0.046 + capping[at][1]))
                };
                b.sheet(&[over(x + 0.015), over(x - 0.015)]);
            }
        });
    }

    /// The four walls alone.
    pub fn walls(&self, works: &mut Works, openings: [&[Opening]; 4]) {
        for (side, openings) in openings.into_iter().enumerate() {
            let (length, depth) =
                if side % 2 == 0 { (self.size.x, self.size.y) } else { (self.size.y, self.size.x) };
            works.placed(Vec3::ZERO, side as f32 * 90.0, |works| {
                works.placed([0.0, depth / 2.0, 0.0], 0.0, |works| {
                    wall(works, vec2(length, self.size.z), self.walls, self.joinery, openings);
                });
            });
        }
    }

    /// The rooms of a storey between two heights. It is cut across at each x of `cuts`, in rising order, and each
    /// piece is one room or else a front room and a back one.
    pub fn storey(&self, works: &mut Works, [floor, ceiling]: [f32; 2], cuts: &[f32], rooms: &[&[Purpose]]) {
        let thickness = if self.walls.0 == Surface::Planks || works.is_large { REVEAL } else { 0.3 };
        let half = self.size.truncate() / 2.0 - thickness;
        let starts = [-half.x].into_iter().chain(cuts.iter().map(|x| x + PARTITION / 2.0));
        let ends = cuts.iter().map(|x| x - PARTITION / 2.0).chain([half.x]);
        for ((start, end), purposes) in starts.zip(ends).zip(rooms) {
            let depth = (2.0 * half.y + PARTITION) / purposes.len() as f32;
            for (index, &purpose) in purposes.iter().enumerate() {
                let front = half.y - depth * index as f32;
                works.room([start, front - depth + PARTITION, floor], [end, front, ceiling], purpose);
            }
        }
    }

    /// One room that fills it, a step above the ground.
    pub fn room(&self, works: &mut Works, purpose: Purpose) {
        self.storey(works, [0.11, self.size.z - 0.05], &[], &[&[purpose]]);
    }

    /// A stack astride the ridge at `x`, with lead round its foot and soot round its head.
    pub fn chimney(&self, works: &mut Works, x: f32, fabric: Fabric, pots: usize) {
        let (half, top) = (0.16 + 0.17 * pots as f32, self.ridge() + 1.15);
        let ring = |out: f32, z: &dyn Fn(f32) -> f32| {
            let (along, across) = (0.3 + out, half + out);
            let plan = [
                [along, -across],
                [along, 0.0],
                [along, across],
                [-along, across],
                [-along, 0.0],
                [-along, -across],
            ];
            plan.map(|[along, y]| vec3(x + along, y, z(y)))
        };
        let mut stack = Builder::new();
        stack.finish(fabric.1).cuboid([x - 0.3, -half, top - 2.0], [x + 0.3, half, top]);
        let mut stack = stack.build();
        recolour(&mut stack, |at, _, finish| finish.shaded(if at.z > top - 1.0 { 0.72 } else { 1.0 }));
        works.solid(fabric, |b| b.append(&stack));
        works.stand_in(fabric.averaged().shaded(0.85), |b| {
            b.cuboid([x - 0.3, -half, top - 2.0], [x + 0.3, half, top])
        });
        let sooty = Fabric(fabric.0, fabric.1.shaded(0.7));
        works.solid(sooty, |b| {
            b.cuboid([x - 0.36, -half - 0.06, top - 0.22], [x + 0.36, half + 0.06, top - 0.07])
        });
        let slates = |y: f32| self.ridge() + ROOF_DEPTH - y.abs() * self.pitch;
        works.trimming(LEAD, |b| {
            let flashing = [
                ring(0.08, &|y| slates(y) + 0.012),
                ring(0.008, &|y| slates(y) + 0.03),
                ring(0.008, &|y| slates(y) + 0.2),
            ];
            b.sheet(&flashing.map(|ring| [&ring[..], &ring[..1]].concat()));
            b.finish(Finish::new([92, 88, 80], 0.95));
            b.sheet(
                &[ring(0.0, &|_| top), ring(-0.15, &|_| top + 0.09)]
                    .map(|ring| [0, 2, 3, 5, 0].map(|at| ring[at])),
            );
        });
        let mut row = Builder::new();
        for pot in 0..pots {
            let chance = |which| unit(pot as i32, (x * 7.0 + top) as i32, which);
            let profile = [[0.13, 0.0], [0.1, 0.36 + 0.3 * chance(1).powi(2)], [0.0, 0.3]];
            let clay = if chance(2) < 0.35 { [186, 160, 116] } else { [156, 100, 70] };
            let y = (pot as f32 - (pots - 1) as f32 / 2.0) * 0.34;
            row.finish(Finish::new(clay, 0.85))
                .at([x, y, top], |b| b.crease(65.0).lathe(Axis::Z, &profile, 6));
        }
        let mut row = row.build();
        recolour(&mut row, |at, _, finish| finish.under(IRON, if at.z > top + 0.1 { 0.5 } else { 0.0 }));
        works.painted(IRON, |b| b.append(&row));
    }

    fn ridge(&self) -> f32 {
        self.size.z + self.size.y / 2.0 * self.pitch
    }

    /// The side of the roof that faces +y, with its boards and rainwater goods.
    fn slope(&self, works: &mut Works) {
        let (end, edge) = (self.size.x / 2.0 + VERGE, self.size.y / 2.0 + EAVES);
        let top = self.ridge() + ROOF_DEPTH;
        let low = top - edge * self.pitch;
        // The slates are laid upright and then tipped over, so that their courses keep their true gauge.
        let fall = edge.hypot(top - low);
        let mut slates = Builder::new();
        let upright = [[end, 0.0, -fall], [-end, 0.0, -fall], [-end, 0.0, 0.0], [end, 0.0, 0.0]];
        let cells = if works.is_large {
            [(end / 1.1).ceil().min(8.0), 2.0]
        } else {
            [(end / 0.7).ceil().min(12.0), 3.0]
        };
        slates.finish(self.roof.1).quad(upright, cells.map(|count| count as usize));
        let mut slates = slates.build();
        // Moss and soot run down a roof in streaks, and gather towards the eaves.
        recolour(&mut slates, |at, _, finish| {
            let streak = fractal(dvec2(f64::from(at.x * 0.7 + end), f64::from(at.z * 0.22)), 2, 4);
            finish.under(MOSS, 0.1 + 0.65 * streak - 0.25 * at.z / fall)
        });
        let tipped =
            Affine3A::from_translation(Vec3::Z * top) * Affine3A::from_rotation_x(1.0_f32.atan2(self.pitch));
        works.solid(self.roof, |b| b.transformed(tipped, |b| b.append(&slates)));
        works.stand_in(self.roof.averaged().under(MOSS, 0.15), |b| {
            b.transformed(tipped, |b| b.polygon(&upright))
        });

        let boards =
            [[0.0, top - 0.03], [edge - 0.04, low - 0.01], [edge - 0.04, low - 0.15], [0.0, top - 0.2]];
        works.painted(self.joinery.paint.shaded(0.8), |b| {
            b.extrude(Axis::X, &boards, 0.03 - end..end - 0.03, 0.0)
        });
        works.fitting(IRON, |b| {
            let gutter = [[-0.05, 0.0], [-0.03, -0.08], [0.05, -0.08], [0.08, 0.0]];
            b.at([0.0, edge + 0.02, low - 0.03], |b| b.extrude(Axis::X, &gutter, -end..end, 0.0));
            let (x, y) = (end - 0.37, self.size.y / 2.0 + 0.07);
            b.tube(&[vec3(x, edge, low - 0.1), vec3(x, y, low - 0.5), vec3(x, y, -1.0)], 0.04, 5);
        });
        works.trimming(IRON.under(RUST, 0.35), |b| {
            // A socket at each six-foot length of the downpipe.
            for z in (0..).map(|length| 0.35 + 1.83 * length as f32).take_while(|z| *z < low - 0.7) {
                b.at([end - 0.37, self.size.y / 2.0 + 0.07, z], |b| {
                    b.crease(95.0).lathe(Axis::Z, &[[0.045, 0.0], [0.068, 0.12]], 4);
                });
            }
        });
    }
}
