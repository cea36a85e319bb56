//! A detached house, with its front towards +y.

use glam::vec3;
use rayon::prelude::*;

use super::{
    BRICKWORK, DRESSED_STONE, GREEN, HOME, HOMELY, IRON, SLATES, TILES, WHITE,
    block::Block,
    interior::Purpose::{Bedroom, Kitchen, Parlour, Passage},
    opening::{Filling, Opening},
    town::{MAROON, NAVY, STONE, STUCCO, bay, behind_bay, front_door, sash},
    works::{Fabric, Works},
};
use crate::{
    modelling::{Axis, Finish},
    scenery::{Variant, surfaces::Surface},
};

/// A detached house with a gabled wing and a bay, behind a garden wall that is 7.5 m from its middle.
pub fn villa() -> Vec<Variant> {
    let villa = |&(walls, roof, door, hand): &(Fabric, Fabric, Finish, f32)| {
        let mut works = Works::occupied(HOME);
        let house = Block { size: vec3(10.0, 7.6, 6.0), pitch: 0.8, walls, roof, joinery: HOMELY };
        let wide = |x: f32, sill| Opening::window(hand * x, sill, [1.5, 1.6], [3, 2]);
        let front = [
            wide(-3.2, 0.9),
            wide(-3.2, 3.6),
            front_door(-0.6 * hand, door),
            Opening::window(-0.6 * hand, 3.6, [0.8, 1.6], [1, 2]),
            // The wing's rooms run on through this wall.
            Opening::new(2.7 * hand, 0.0, [4.0, 5.7], Filling::Nothing),
        ];
        let back = [
            wide(-2.8, 0.9),
            wide(-2.8, 3.6),
            wide(2.8, 0.9),
            wide(2.8, 3.6),
            Opening::door(0.0, [0.9, 2.38], door),
        ];
        house.build(&mut works, [&front, &[sash(-1.9, 3.6)], &back, &[sash(1.9, 0.9)]]);
        let storeys = [([0.14, 2.7], [Parlour, Kitchen]), ([2.9, 5.45], [Bedroom, Bedroom])];
        for ([floor, ceiling], [front, back]) in storeys {
            for ([from, to], [rear, face], purpose) in [
                ([-4.7, -1.5], [0.07, 3.5], front),
                ([-1.36, 0.3], [0.07, 3.5], Passage),
                ([0.8, 4.6], [0.7, 4.7], front),
                ([-4.7, -0.7], [-3.5, -0.07], back),
                ([0.7, 4.7], [-3.5, -0.07], front),
            ] {
                works.room([hand * from, rear, floor], [hand * to, face, ceiling], purpose);
            }
        }
        for x in [-4.68, 4.68] {
            house.chimney(&mut works, x, BRICKWORK, 3);
        }
        works.placed([2.7 * hand, 2.6, 0.0], 90.0, |works| {
            let gaps = [0.14, 2.9].map(|floor| behind_bay(0.0, floor));
            Block { size: vec3(4.8, 4.4, 6.0), pitch: 1.0, ..house }.build(works, [&[], &[], &[], &gaps]);
        });
        works.placed([2.7 * hand, 5.0, 0.0], 0.0, |works| {
            bay(works, walls, 5.6);
            works.stand_in(WHITE, |b| {
                b.both_ends(|b| {
                    b.polygon(&[[2.6, 0.2, 5.6], [2.3, 0.2, 5.5], [0.0, 0.2, 7.85], [0.0, 0.2, 8.25]])
                });
            });
            works.painted(WHITE, |b| {
                b.both_ends(|b| b.beam([2.45, 0.2, 5.55], [0.0, 0.2, 8.05], 0.04, 0.3));
                b.beam([-1.0, 0.2, 7.0], [1.0, 0.2, 7.0], 0.05, 0.12);
                b.at([0.0, 0.2, 0.0], |b| {
                    b.lathe(Axis::Z, &[[0.0, 6.7], [0.06, 6.9], [0.06, 8.5], [0.0, 9.0]], 4)
                });
            });
        });
        works.placed([-0.6 * hand, 3.8, 0.0], 0.0, |works| {
            works.solid(roof, |b| {
                b.extrude(Axis::X, &[[0.0, 2.8], [1.15, 2.7], [1.15, 2.76], [0.0, 3.4]], -1.1..1.1, 0.0)
            });
            works.painted(WHITE, |b| {
                b.both_ends(|b| b.beam([0.95, 0.0, 1.9], [0.95, 0.95, 2.72], 0.08, 0.08));
                b.finish(DRESSED_STONE).cuboid([-0.6, 0.0, -1.0], [0.6, 3.7, 0.05]);
            });
        });
        garden_wall(&mut works, -0.6 * hand, if walls.0 == Surface::Render { BRICKWORK } else { walls });
        works.on_land("villa", 0.3)
    };
    [(BRICKWORK, SLATES, GREEN, 1.0), (STUCCO, TILES, NAVY, -1.0), (STONE, SLATES, MAROON, -1.0)]
        .par_iter()
        .map(villa)
        .collect()
}

/// A dwarf wall with railings, and piers beside a gateway at `gate`.
fn garden_wall(works: &mut Works, gate: f32, walls: Fabric) {
    const Y: f32 = 7.35;
    for (pier, end) in [(gate - 0.8, -6.0), (gate + 0.8, 6.0)] {
        works.solid(walls, |b| {
            b.cuboid([pier, Y - 0.12, -1.6], [end, Y + 0.12, 0.55]);
            b.cuboid([pier - 0.2, Y - 0.2, -1.6], [pier + 0.2, Y + 0.2, 1.3]);
        });
        works.painted(DRESSED_STONE, |b| {
            b.bevelled([pier, Y - 0.15, 0.55], [end, Y + 0.15, 0.63], 0.025);
            b.bevelled([pier - 0.25, Y - 0.25, 1.3], [pier + 0.25, Y + 0.25, 1.45], 0.05);
        });
        works.fitting(IRON, |b| b.rod([pier, Y, 1.1], [end, Y, 1.1], 0.016, 4));
        works.fine(IRON, |b| {
            for x in (1..=36).map(|bar| pier + (end - pier) * bar as f32 / 36.0) {
                b.at([x, Y, 0.0], |b| b.lathe(Axis::Z, &[[0.013, 0.6], [0.013, 1.18], [0.0, 1.28]], 3));
            }
        });
    }
}
