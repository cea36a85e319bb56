//! Town houses and shops, with their fronts towards +y.

use glam::{Vec2, Vec3, vec2, vec3};
use rayon::prelude::*;
use tidewater_land::noise::Random;

use super::{
    BRICK, CREAM, DRESSED_STONE, GLASS, GREEN, IRON, SLATE, TILE, WHITE,
    block::Block,
    opening::{Filling, Joinery, Opening, wall},
    works::{Fabric, Works, panel},
};
use crate::{
    lamps::Hours,
    modelling::{Axis, Finish},
    scenery::{Variant, surfaces::Surface},
    stock::decal::Skin,
};

const BRICKWORK: Fabric = Fabric(Surface::Brick, BRICK);
const SOOTY_BRICK: Fabric = Fabric(Surface::Brick, Finish::new([200, 208, 208], 0.9));
const STONE: Fabric = Fabric(Surface::Rubble, Finish::new([158, 150, 134], 0.92));
const STUCCO: Fabric = Fabric(Surface::Render, Finish::new([208, 198, 172], 0.9));
const SLATES: Fabric = Fabric(Surface::Slate, SLATE);
const HOMELY: Joinery = Joinery { paint: WHITE, dressing: DRESSED_STONE, homely: true };
const HOME: Hours = Hours::Waking(0.6);
const MAROON: Finish = Finish::new([84, 42, 38], 0.4);
const NAVY: Finish = Finish::new([42, 54, 72], 0.4);
const BROWN: Finish = Finish::new([84, 58, 38], 0.4);

/// The depth of every house in a row, and the thickness of the wall at each of its ends.
const DEPTH: f32 = 7.0;
const PARTY_WALL: f32 = 0.2;

fn sash(x: f32, sill: f32) -> Opening {
    Opening::window(x, sill, [0.95, 1.5], [2, 2])
}

fn front_door(x: f32, paint: Finish) -> Opening {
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
            } else {
                front.push(Opening::window(x, 0.9, [1.2, 1.6], [2, 2]));
            }
        }
        let back = [-3.5, 3.5].map(|x| [sash(x, 0.9), sash(x, 3.3)]);
        let house = in_a_row(&mut works, [10.0, 5.4], walls, &front, back.as_flattened());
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

/// A house of a length and a height to the eaves, between party walls that stand above its slates.
fn in_a_row(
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
fn bay(works: &mut Works, walls: Fabric, height: f32) {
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
    works.stand_in(GLASS.under(WHITE, 0.2), |b| panel(b, [-1.0, 0.85], [1.0, height - 0.4], 0.05));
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
        ];
        let back = [
            wide(-2.8, 0.9),
            wide(-2.8, 3.6),
            wide(2.8, 0.9),
            wide(2.8, 3.6),
            Opening::door(0.0, [0.9, 2.38], door),
        ];
        house.build(&mut works, [&front, &[sash(1.5, 3.6)], &back, &[sash(-1.5, 0.9)]]);
        for x in [-4.68, 4.68] {
            house.chimney(&mut works, x, BRICKWORK, 3);
        }
        works.placed([2.7 * hand, 2.6, 0.0], 90.0, |works| {
            Block { size: vec3(4.8, 4.4, 6.0), pitch: 1.0, ..house }.build(works, [&[]; 4])
        });
        works.placed([2.7 * hand, 5.0, 0.0], 0.0, |works| {
            bay(works, walls, 5.6);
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
    let tiles = Fabric(Surface::Slate, TILE);
    [(BRICKWORK, SLATES, GREEN, 1.0), (STUCCO, tiles, NAVY, -1.0), (STONE, SLATES, MAROON, -1.0)]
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

/// A shop 6 m long with rooms over it, to be joined to others and to terraces.
pub fn shop() -> Vec<Variant> {
    let trades = [
        ("J PASCOE  GROCER", BRICKWORK, GREEN, 6.2, true),
        ("IRONMONGER", STUCCO, NAVY, 6.6, false),
        ("H ROWE  BUTCHER", SOOTY_BRICK, MAROON, 6.0, true),
        ("NEWS AND TOBACCO", STONE, BROWN, 6.4, false),
    ];
    let shop = |&(name, walls, paint, eaves, has_blind): &(&str, Fabric, Finish, f32, bool)| {
        let mut works = Works::occupied(HOME);
        let display = Opening::new(0.65, 0.65, [3.7, 1.85], Filling::Nothing);
        let front = [display, front_door(-1.95, paint), sash(-1.4, 4.0), sash(1.4, 4.0)];
        let back = [Opening::door(1.4, [0.9, 2.0], paint), sash(-1.4, 0.9), sash(-1.4, 4.0), sash(1.4, 4.0)];
        in_a_row(&mut works, [6.0, eaves], walls, &front, &back).chimney(&mut works, 2.5, SOOTY_BRICK, 3);
        works.placed([0.0, DEPTH / 2.0, 0.0], 0.0, |works| {
            shopfront(works, name, paint);
            wares(works, &mut Random::new(name.len() as u32));
            if has_blind {
                blind(works, paint);
            }
        });
        works.on_land("shop", 0.25)
    };
    trades.par_iter().map(shop).collect()
}

/// Pilasters, a fascia with the name on it, and the window's frame and glass.
fn shopfront(works: &mut Works, name: &str, paint: Finish) {
    works.painted(paint, |b| {
        for x in [-2.62, -1.35, 2.64] {
            b.bevelled([x - 0.15, -0.02, -0.5], [x + 0.15, 0.1, 2.55], 0.015);
        }
        b.both_ends(|b| {
            b.extrude(
                Axis::X,
                &[[0.0, 2.3], [0.12, 2.35], [0.28, 2.95], [0.3, 3.35], [0.0, 3.4]],
                2.58..2.8,
                0.015,
            )
        });
        b.cuboid([-2.6, 0.0, 2.5], [2.6, 0.12, 3.15]);
        b.extrude(Axis::X, &[[0.0, 3.1], [0.14, 3.1], [0.26, 3.25], [0.0, 3.33]], -2.6..2.6, 0.0);
        b.cuboid([-1.2, 0.0, -0.5], [2.5, 0.04, 0.62]);
        b.bevelled([-1.2, -0.14, 0.6], [2.5, 0.11, 0.69], 0.02);
        for x in [0.03, 1.27] {
            b.cuboid([x - 0.025, -0.08, 0.65], [x + 0.025, 0.0, 2.5]);
            b.cuboid([x - 1.23, -0.07, 2.1], [x + 1.23, -0.01, 2.14]);
        }
    });
    works.stand_in(paint, |b| panel(b, [-2.8, 2.5], [2.8, 3.3], 0.1));
    works.solid(Fabric(Surface::Glass, Finish::new([30, 36, 38], 0.05)), |b| {
        panel(b, [-1.2, 0.65], [2.5, 2.5], -0.05)
    });
    works.fitting(Finish::new([212, 186, 116], 0.45), |b| {
        Skin(&|at: Vec2, lift: f32| vec3(-at.x, 0.12 + lift, at.y)).write(b, name, [0.0, 2.83], 0.32, 0.006);
    });
}

/// Stepped shelves of tins and packets behind the window.
fn wares(works: &mut Works, random: &mut Random) {
    let shelves = [(-0.3, 0.68), (-0.55, 1.05), (-0.8, 1.45)];
    works.painted(CREAM.shaded(0.8), |b| {
        for (y, z) in shelves {
            b.cuboid([-1.3, -1.0, 0.4], [2.6, y + 0.15, z]);
        }
        let back = [[2.55, -0.14], [2.55, -0.95], [-1.25, -0.95], [-1.25, -0.14]];
        b.finish(BROWN).sheet(&[0.4, 2.55].map(|z| back.map(|[x, y]| vec3(x, y, z))));
        b.cuboid([-1.3, -1.0, 2.52], [2.6, -0.14, 2.6]);
    });
    let labels =
        [[176, 52, 40], [214, 186, 90], [60, 96, 140], [214, 208, 190], [70, 118, 76], [170, 110, 56]];
    works.fitting(WHITE, |b| {
        for ((y, z), group) in shelves.into_iter().flat_map(|shelf| (0..6).map(move |group| (shelf, group))) {
            b.finish(Finish::new(labels[(random.unit() * 6.0) as usize], 0.5));
            let (x, height) = (-1.05 + 0.6 * group as f32, random.between(0.12, 0.3));
            for (along, up) in [(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (0.5, 1.0), (1.5, 1.0)]
                .into_iter()
                .take(if height < 0.2 { 5 } else { 3 })
            {
                let low = vec3(x + 0.16 * along, y, z + up * height);
                b.cuboid(low, low + vec3(0.135, 0.08, height - 0.008));
            }
        }
    });
}

/// A striped sun blind on iron arms.
fn blind(works: &mut Works, paint: Finish) {
    works.painted(WHITE, |b| {
        for stripe in 0..17 {
            let x = -2.55 + 0.3 * stripe as f32;
            let fall = [[0.12, 2.56], [0.8, 2.33], [1.5, 2.18], [1.5, 2.03]];
            let rows = fall.map(|[y, z]| [vec3(x, y, z), vec3(x + 0.3, y, z)]);
            b.finish(Finish {
                roughness: 0.9,
                ..if stripe % 2 == 0 { paint.under(WHITE, 0.15) } else { WHITE.shaded(0.9) }
            });
            b.sheet(&rows);
            b.sheet(&rows.map(|[left, right]| [right, left]));
        }
    });
    works.fitting(IRON, |b| b.both_ends(|b| b.rod([2.57, 0.1, 1.9], [2.55, 1.5, 2.17], 0.012, 4)));
}
