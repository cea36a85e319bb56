//! A corn mill with a breastshot wheel.
//!
//! The pond's surface is at z = 0, and the mill's +x end stands in it. The line of the dam is x = 5.5: the
//! mill carries it to y = 8, and the land must carry it behind the miller's house on the -y side.

use glam::{Affine3A, Vec3, vec3};
use tidewater_land::noise::Random;

use super::{
    DRESSED_STONE, GREEN, IRON, RUST, SLATES, TARRED, TILES, TIMBER, WHITE,
    block::Block,
    interior::Purpose::{Bedroom, Kitchen, Parlour, StoneFloor, Store},
    lighting::wall_lantern,
    opening::{Joinery, Opening},
    weir::{FALL, MASONRY, WHITE_WATER, cascade, wall, water_marked},
    works::{Fabric, Works},
};
use crate::{
    lamps::Hours,
    modelling::{Axis, Builder, Finish},
    scenery::{Variant, surfaces::Surface},
};

const DAM: f32 = 5.5;

/// The height of the yard below the dam.
const YARD: f32 = -1.5;

/// The middle of the wheel, its radius and half its width.
const HUB: Vec3 = vec3(-0.6, 5.2, 0.55);
const RADIUS: f32 = 3.0;
const HALF_WIDTH: f32 = 0.85;

/// The mill.
pub fn watermill() -> Vec<Variant> {
    let mut works = Works::occupied(Hours::Waking(0.5));
    works.is_large = true;
    buildings(&mut works);
    works.painted(TARRED, |b| b.at(HUB, wheel));
    works.stand_in(TARRED, |b| b.at(HUB, |b| b.cylinder(Axis::Y, RADIUS, -HALF_WIDTH..HALF_WIDTH, 6)));
    works.solid(MASONRY, |b| {
        let pier = [[-1.7, -3.2], [0.5, -3.2], [-0.1, HUB.z - 0.25], [-1.1, HUB.z - 0.25]];
        b.extrude(Axis::Y, &pier, 6.35..7.05, 0.0);
    });
    works.placed([DAM, 0.0, 0.0], 90.0, |works| wall(works, 6.2, 8.0));
    launder(&mut works);
    vec![water_marked(works, "watermill", 0.3)]
}

fn buildings(works: &mut Works) {
    let joinery = Joinery { paint: WHITE, dressing: DRESSED_STONE, homely: false };
    let walls = Fabric(Surface::Rubble, Finish::new([182, 168, 142], 0.92));
    let mill = Block { size: vec3(14.0, 8.0, 8.6), pitch: 0.95, walls, roof: TILES, joinery };
    let window = |(x, floor): (f32, usize)| Opening::window(x, [1.0, 3.3, 6.3][floor], [1.05, 1.3], [3, 3]);
    let front = [(-5.2, 1), (4.2, 1), (-5.2, 2), (4.2, 2), (-2.2, 2)].map(window);
    let gable = [(-1.9, 1), (1.9, 1), (-1.9, 2), (1.9, 2)].map(window);
    let mut yard = gable[1..].to_vec();
    yard.extend([Opening::door(-1.2, [1.9, 2.18], GREEN), window((1.9, 0))]);
    works.placed([0.0, 0.0, YARD], 0.0, |works| {
        mill.build(works, [&front, &yard, &[], &gable[2..]]);
        for (heights, purpose) in [([0.11, 2.45], Store), ([2.6, 5.3], StoneFloor), ([5.5, 8.4], Store)] {
            mill.storey(works, heights, &[], &[&[purpose]]);
        }
        mill.chimney(works, -6.68, walls, 1);
        // The lucam, which houses the sack hoist.
        let boards = Fabric(Surface::Planks, WHITE.shaded(1.08));
        let lucam = Block { size: vec3(3.6, 2.3, 1.9), walls: boards, ..mill };
        works.placed([1.0, 2.9, 8.6], 90.0, |works| {
            lucam.build(works, [&[], &[], &[], &[Opening::window(0.0, 0.8, [0.8, 0.8], [2, 2])]]);
            works.room([0.7, -0.99, 0.7], [1.64, 0.99, 1.85], Store);
            works.painted(WHITE.shaded(0.8), |b| {
                b.extrude(Axis::Y, &[[1.0, -2.4], [1.8, -1.6], [1.0, -1.6]], -1.15..1.15, 0.0);
            });
        });
        works
            .placed([-7.0, 0.0, 0.0], 90.0, |works| wall_lantern(works, [0.3, 0.0, 2.7], 300.0, Hours::Dark));
    });
    let house = Block {
        size: vec3(8.6, 6.0, 4.7),
        walls: Fabric(Surface::Render, Finish::new([226, 221, 206], 0.9)),
        roof: SLATES,
        joinery: Joinery { paint: GREEN, homely: true, ..joinery },
        ..mill
    };
    works.placed([3.4, -8.2, 0.3], -90.0, |works| {
        let side = [(-2.0, 0.9), (2.0, 0.9), (-2.0, 3.1), (2.0, 3.1)];
        let side = side.map(|(x, sill)| Opening::window(x, sill, [1.0, 1.15], [2, 2]));
        house.build(works, [&side, &[], &side[2..], &[Opening::door(0.0, [0.9, 1.9], GREEN)]]);
        house.storey(works, [0.11, 2.3], &[0.0], &[&[Kitchen], &[Parlour]]);
        house.storey(works, [2.45, 4.6], &[], &[&[Bedroom]]);
        house.chimney(works, 3.98, walls, 1);
        works.solid(MASONRY, |b| b.cuboid([-4.3, -3.08, -3.5], [4.38, 3.08, 0.1]));
    });
}

/// Iron shrouds on oak arms, with boards between them. Its axle is y.
fn wheel(b: &mut Builder) {
    const BOARDS: usize = 22;
    let (mut random, inner) = (Random::new(10), RADIUS - 0.42);
    let iron = Finish::new([78, 50, 42], 0.6);
    b.finish(IRON).cylinder(Axis::Y, 0.2, -1.3..1.8, 8);
    b.both_sides(|b| {
        let (near, far) = (HALF_WIDTH - 0.05, HALF_WIDTH);
        let shroud = [[inner, near], [RADIUS, near], [RADIUS, far], [inner, near]];
        b.finish(iron).lathe(Axis::Y, &shroud, BOARDS);
        b.lathe(Axis::Y, &[[0.55, near - 0.1], [0.55, far + 0.06], [0.0, far + 0.1]], 8);
        for arm in 0..4 {
            b.finish(TIMBER.shaded(random.between(0.75, 0.95))).turned(
                Axis::Y,
                45.0 * arm as f32 + 12.0,
                |b| {
                    b.beam([-inner - 0.2, near - 0.06, 0.0], [inner + 0.2, near - 0.06, 0.0], 0.12, 0.19);
                },
            );
        }
    });
    for board in 0..BOARDS {
        b.finish(Finish::new([84, 78, 58], 0.35).shaded(random.between(0.75, 1.2)));
        b.turned(Axis::Y, 360.0 * board as f32 / BOARDS as f32, |b| {
            let edges = [(inner - 0.05, -0.1), (RADIUS + 0.04, 0.1)];
            let [root, tip] =
                edges.map(|(x, z)| [-1.0, 1.0].map(|side| vec3(x, side * (HALF_WIDTH - 0.05), z)));
            b.sheet(&[root, tip]);
            b.sheet(&[tip, root]);
        });
    }
}

/// The trough that leads the pond to the wheel, its sluice, and the water that churns out below.
fn launder(works: &mut Works) {
    let lip = HUB.x + RADIUS + 0.05;
    works.solid(MASONRY, |b| b.cuboid([lip + 0.4, 4.0, -4.5], [DAM + 1.2, 6.2, -0.45]));
    works.placed([0.0, HUB.y, 0.0], 0.0, |works| {
        works.painted(TARRED.under(TIMBER, 0.5), |b| {
            b.both_sides(|b| {
                b.cuboid([lip, 0.9, -0.5], [DAM, 1.0, 0.3]);
                b.beam([DAM, 0.93, -0.5], [DAM, 0.93, 2.0], 0.2, 0.2);
                b.beam([lip + 0.6, 1.05, -FALL - 0.6], [lip + 0.6, 1.05, 0.42], 0.14, 0.14);
            });
            b.beam([DAM, -1.2, 1.9], [DAM, 1.2, 1.9], 0.24, 0.22);
            b.cuboid([DAM - 0.05, -0.9, -0.15], [DAM + 0.05, 0.9, 0.85]);
            b.finish(Finish::new([24, 30, 24], 0.05)).cuboid([lip, -0.9, -0.5], [DAM, 0.9, -0.06]);
        });
        works.fitting(IRON.under(RUST, 0.4), |b| {
            b.rod([DAM, 0.0, 0.8], [DAM, 0.0, 2.5], 0.03, 4);
            b.at([DAM, 0.0, 2.15], |b| b.cylinder(Axis::Z, 0.3, 0.0..0.04, 8));
        });
        works.solid(WHITE_WATER, |b| {
            let downstream = Affine3A::from_rotation_z(90.0_f32.to_radians());
            b.at([lip, 0.0, -0.05], |b| {
                b.scaled([1.3, 1.0, 0.97], |b| b.transformed(downstream, |b| b.append(&cascade(1.5))));
            });
        });
    });
}
