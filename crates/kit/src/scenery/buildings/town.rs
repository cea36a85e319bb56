//! Terraced houses, and what other town buildings share with them. Fronts are towards +y.

use glam::{Vec2, Vec3, vec2, vec3};
use rayon::prelude::*;

use super::{
    BRICKWORK, CREAM, DRESSED_STONE, GLASS, GREEN, HOME, HOMELY, IRON, SLATE, SLATES, WHITE,
    block::Block,
    interior::Purpose::{Bedroom, Kitchen, Parlour, Passage},
    opening::{Filling, Opening, wall},
    works::{Fabric, Works, panel},
};
use crate::{
    modelling::{Axis, Finish},
    scenery::{Variant, surfaces::Surface},
};

pub(super) const SOOTY_BRICK: Fabric = Fabric(Surface::Brick, Finish::new([200, 208, 208], 0.9));
pub(super) const STONE: Fabric = Fabric(Surface::Rubble, Finish::new([158, 150, 134], 0.92));
pub(super) const STUCCO: Fabric = Fabric(Surface::Render, Finish::new([208, 198, 172], 0.9));
pub(super) const MAROON: Finish = Finish::new([84, 42, 38], 0.4);
pub(super) const NAVY: Finish = Finish::new([42, 54, 72], 0.4);
pub(super) const BROWN: Finish = Finish::new([84, 58, 38], 0.4);

/// The depth of every house in a row, and the thickness of the wall at each of its ends.
pub(super) const DEPTH: f32 = 7.0;
const PARTY_WALL: f32 = 0.2;

pub(super) fn sash(x: f32, sill: f32) -> Opening {
    Opening::window(x, sill, [0.95, 1.5], [2, 2])
}

pub(super) fn front_door(x: f32, paint: Finish) -> Opening {
    Opening::new(x, 0.15, [0.92, 2.35], Filling::Panels(paint))
}

/// A pair of houses with back kitchens and yards, 10 m long, to be joined end to end.
pub fn terrace() -> Vec<Variant> {
    let pair = |&(walls, doors, has_bays): &(Fabric, [Finish; 2], bool)| {
        let mut works = Works::occupied(HOME);
        let mut front = vec![front_door(-0.75, doors[0]), front_door(0.75, doors[1])];
        front.extend([-3.1, -0.95, 0.95, 3.1].map(|x| sash(x, 3.3)));
        for x in [-3.1, 3.1] {
            if has_bays {
                works.placed([x, DEPTH / 2.0, 0.0], 0.0, |works| bay(works, walls, 2.85));
                front.push(behind_bay(x, 0.14));
            } else {
                front.push(Opening::window(x, 0.9, [1.2, 1.6], [2, 2]));
            }
        }
        let back = [-3.5, 3.5].map(|x| [sash(x, 0.9), sash(x, 3.3)]);
        let house = in_a_row(&mut works, [10.0, 5.4], walls, &front, back.as_flattened());
        house.storey(
            &mut works,
            [0.14, 2.65],
            &[-1.4, 1.4],
            &[&[Parlour, Kitchen], &[Passage], &[Parlour, Kitchen]],
        );
        let upstairs: [&[_]; 4] =
            [&[Bedroom, Bedroom], &[Passage, Passage], &[Passage, Passage], &[Bedroom, Bedroom]];
        house.storey(&mut works, [2.85, 5.25], &[-1.75, 0.0, 1.75], &upstairs);
        for x in [-4.5, 4.5] {
            house.chimney(&mut works, x, SOOTY_BRICK, 3);
        }
        aerial(&mut works, vec3(4.5, 0.0, 8.6));
        works.placed([0.0, -5.0, 0.0], -90.0, |works| {
            let side = |hand: f32| {
                [
                    Opening::door(0.7 * hand, [0.8, 2.0], GREEN),
                    Opening::window(-0.6 * hand, 1.0, [0.8, 1.12], [2, 2]),
                ]
            };
            let kitchens = Block { size: vec3(3.0, 4.4, 2.7), ..house };
            kitchens.build(works, [&side(1.0), &[], &side(-1.0), &[]]);
            kitchens.storey(works, [0.11, 2.6], &[], &[&[Kitchen, Kitchen]]);
            kitchens.chimney(works, 1.18, SOOTY_BRICK, 2);
        });
        works.solid(SOOTY_BRICK, |b| {
            b.both_ends(|b| {
                b.cuboid([4.88, -9.0, -1.6], [5.0, -DEPTH / 2.0, 1.6]);
                b.cuboid([1.0, -9.0, -1.6], [4.88, -8.78, 1.6]);
            });
            b.cuboid([-0.11, -9.0, -1.6], [0.11, -6.5, 1.6]);
        });
        works.solid(Fabric(Surface::Planks, doors[0]), |b| {
            b.upright_grain(true).cuboid([-1.0, -8.92, 0.05], [1.0, -8.87, 1.55])
        });
        yards(&mut works);
        works.on_land("terrace", 0.28)
    };
    let pairs = [
        (BRICKWORK, [GREEN, MAROON], false),
        (SOOTY_BRICK, [BROWN, NAVY], false),
        (BRICKWORK, [NAVY, CREAM], true),
        (SOOTY_BRICK, [MAROON, GREEN], true),
    ];
    pairs.par_iter().map(pair).collect()
}

/// Flags, copings, dustbins and a line of washing behind a pair of houses.
fn yards(works: &mut Works) {
    works.fine(DRESSED_STONE.shaded(0.66), |b| {
        b.both_ends(|b| {
            let coping = [[-0.13, 0.0], [0.13, 0.0], [0.0, 0.11]];
            b.sweep(&coping, &[[1.0, -8.89, 1.6], [5.0, -8.89, 1.6]]);
            b.sweep(&coping.map(|[x, z]| [0.46 * x, z]), &[[4.94, -8.8, 1.6], [4.94, -3.5, 1.6]]);
            b.quad([[0.0, -8.8, 0.04], [4.9, -8.8, 0.04], [4.9, -3.5, 0.04], [0.0, -3.5, 0.04]], [2, 2]);
            let bin = [[0.2, 0.0], [0.24, 0.62], [0.26, 0.63], [0.0, 0.73]];
            b.finish(Finish::new([128, 130, 128], 0.55))
                .at([4.4, -8.3, 0.04], |b| b.crease(55.0).lathe(Axis::Z, &bin, 7));
        });
        b.finish(IRON).rod([3.0, -3.5, 2.2], [3.0, -8.8, 2.2], 0.006, 3);
        b.rod([3.0, -8.8, 1.0], [3.0, -8.8, 2.3], 0.025, 4);
        for (y, width, drop, cloth) in
            [(-5.9, 1.2, 1.1, WHITE), (-6.6, 0.5, 0.7, NAVY.shaded(1.9)), (-7.5, 0.7, 0.8, CREAM)]
        {
            let hem = |share: f32, out: f32| vec3(3.0 + out, y + width * share, 2.2 - drop);
            let rows = [
                [hem(0.0, 0.15), hem(0.5, 0.04), hem(1.0, 0.2)],
                [0.0, 0.5, 1.0].map(|share| hem(share, 0.0).with_z(2.2)),
            ];
            b.finish(Finish { roughness: 0.95, ..cloth }).sheet(&rows);
            b.sheet(&[rows[1], rows[0]]);
        }
    });
}

/// The gap in a wall that a [`bay`] at `x` stands before, on a floor at this height.
pub(super) fn behind_bay(x: f32, floor: f32) -> Opening {
    Opening::new(x, floor - 0.01, [2.3, 2.36], Filling::Nothing)
}

/// A house of a length and a height to the eaves, between party walls that stand above its slates.
pub(super) fn in_a_row(
    works: &mut Works,
    [length, eaves]: [f32; 2],
    walls: Fabric,
    front: &[Opening],
    back: &[Opening],
) -> Block {
    let size = vec3(length - 2.0 * PARTY_WALL, DEPTH, eaves);
    let house = Block { size, pitch: 0.7, walls, roof: SLATES, joinery: HOMELY };
    house.build(works, [front, &[], back, &[]]);
    let (y, ridge) = (DEPTH / 2.0, eaves + 0.7 * DEPTH / 2.0 + 0.34);
    let side = [
        [y, -1.6],
        [y, 0.8],
        [y, eaves - 0.6],
        [y + 0.36, eaves - 0.2],
        [y + 0.36, eaves + 0.1],
        [0.0, ridge],
    ];
    let gable = Vec::from_iter(side.into_iter().chain(side[..5].iter().rev().map(|&[y, z]| [-y, z])));
    works.solid(walls, |b| b.both_ends(|b| b.extrude(Axis::X, &gable, size.x / 2.0..length / 2.0, 0.0)));
    works.stand_in(walls.averaged(), |b| {
        let end = [[-y, -1.6], [y, -1.6], [y, eaves], [0.0, ridge], [-y, eaves]];
        b.both_ways(|b| b.polygon(&end.map(|[y, z]| [length / 2.0, y, z])));
    });
    works.painted(DRESSED_STONE.shaded(0.7), |b| {
        let x = (length - PARTY_WALL) / 2.0 - 0.02;
        b.both_ends(|b| {
            b.both_sides(|b| {
                b.beam([x, y + 0.38, eaves + 0.11], [x, 0.0, ridge + 0.02], PARTY_WALL + 0.04, 0.06)
            })
        });
    });
    house
}

/// A three-sided bay window under a lead flat, against a wall that faces +y.
pub(super) fn bay(works: &mut Works, walls: Fabric, height: f32) {
    const CANT: f32 = 0.85;
    let walls =
        if walls.0 == Surface::Rubble { Fabric(Surface::Ashlar, DRESSED_STONE.shaded(1.15)) } else { walls };
    let (half, out) = (0.65, CANT / 2_f32.sqrt());
    for (x, y, turn, width) in [
        (0.0, out, 0.0, 2.0 * half),
        (half + out / 2.0, out / 2.0, -45.0, CANT),
        (-half - out / 2.0, out / 2.0, 45.0, CANT),
    ] {
        let storeys = (0..(height / 2.5) as usize).map(|floor| 0.85 + 2.75 * floor as f32);
        let lights =
            Vec::from_iter(storeys.map(|sill| Opening::window(0.0, sill, [width - 0.3, 1.6], [1, 2])));
        works.placed([x, y, 0.0], turn, |works| {
            works.without_stand_in(|works| wall(works, vec2(width, height), walls, HOMELY, &lights));
        });
    }
    works.stand_in(walls.averaged(), |b| panel(b, [-half - out, 0.0], [half + out, height], 0.1));
    works.stand_in(GLASS.under(WHITE, 0.5), |b| {
        for sill in (0..(height / 2.5) as usize).map(|floor| 0.85 + 2.75 * floor as f32) {
            panel(b, [-1.05, sill], [1.05, sill + 1.6], 0.15);
        }
    });
    let plan = [
        [-half - out - 0.12, 0.0],
        [half + out + 0.12, 0.0],
        [half + 0.05, out + 0.1],
        [-half - 0.05, out + 0.1],
    ];
    works.painted(WHITE.shaded(0.85), |b| {
        b.extrude(Axis::Z, &plan, height - 0.12..height + 0.04, 0.02);
        let lead = [(1.0, 0.04), (0.55, 0.3)]
            .map(|(share, z)| plan.map(|at| (Vec2::from(at) * share).extend(height + z)));
        b.finish(SLATE).loft(&lead);
    });
}

/// An H-shaped television aerial, lashed to a chimney.
fn aerial(works: &mut Works, foot: Vec3) {
    works.fine(Finish::new([120, 122, 122], 0.5), |b| {
        b.at(foot + vec3(-0.33, 0.3, 0.0), |b| {
            b.rod(Vec3::ZERO, Vec3::Z * 2.0, 0.016, 4);
            b.rod([-0.4, -0.2, 2.0], [0.4, 0.2, 2.0], 0.012, 4);
            b.both_ways(|b| b.rod([0.4, 0.2, 1.1], [0.4, 0.2, 2.9], 0.009, 3));
        });
    });
}
