//! A goods shed with a siding through it.

use glam::{Vec3, vec2, vec3};
use tidewater_land::noise::{Random, smoothstep};

use super::{
    CREAM, DRESSED_STONE, GLASS, GREEN, IRON, REVEAL, SLATE, SLATES, TARRED, TIMBER,
    block::Block,
    goods::{barrel, packing_case, sack},
    interior::Purpose,
    ironmongery::{hook, wheel},
    lighting::wall_lantern,
    opening::{Filling, Joinery, Opening, SOOT, wall},
    signs::board,
    works::{Fabric, Works, damp_at_foot},
};
use crate::{
    lamps::Hours,
    modelling::{Axis, Finish},
    scenery::{Variant, chance::Chance, surfaces::Surface},
};

/// Along the track, across it and up to the eaves.
const SIZE: Vec3 = vec3(18.0, 11.0, 5.6);
const PITCH: f32 = 0.55;
/// From the track's centre line to the ridge.
const MIDDLE: f32 = 2.9;
/// The height of the platform, and how far its edge is from the centre line.
const DECK: [f32; 2] = [1.0, 1.75];
/// The width and the height of the way in for wagons.
const PORTAL: [f32; 2] = [4.0, 4.8];
const CART_DOORS: [f32; 2] = [-4.5, 4.5];

/// In brick and in stone. The track runs along the x axis, and lorries back up to the +y side.
pub fn goods_shed() -> Vec<Variant> {
    let stone = Fabric(Surface::Rubble, Finish::new([160, 150, 132], 0.92));
    vec![
        shed(Fabric(Surface::Brick, Finish::new([206, 212, 212], 0.9)), GREEN),
        shed(stone, Finish::new([98, 54, 42], 0.6)),
    ]
}

fn shed(walls: Fabric, paint: Finish) -> Variant {
    let mut works = Works::default();
    works.open_inside();
    let joinery = Joinery { paint: CREAM.shaded(0.85), dressing: DRESSED_STONE.shaded(0.9), homely: false };
    let block = Block { size: SIZE, pitch: PITCH, walls, roof: SLATES, joinery };
    works.placed([0.0, MIDDLE, 0.0], 0.0, |works| {
        let outside = openings(1.0, paint);
        block.build(works, [0, 1, 2, 3].map(|side| &outside[side][..]));
        works.without_stand_in(|works| lining(works, &block, paint));
        dressings(works, walls, paint);
        canopy(works, paint);
        roof_lights(works, paint);
    });
    works.window_hours = Some(Hours::Waking(0.4));
    works.placed([-10.9, 5.9, 0.0], 0.0, |works| {
        let office = Block { size: vec3(3.8, 4.2, 3.0), pitch: 0.6, ..block };
        let window = |x| Opening::window(x, 1.0, [0.95, 1.4], [2, 2]);
        office.build(
            works,
            [&[Opening::door(0.8, [0.9, 2.1], paint), window(-0.8)], &[window(0.0)], &[window(0.0)], &[]],
        );
        office.room(works, Purpose::Office);
        board(works, "GOODS OFFICE", [0.0, 2.115, 2.75], 0.14, [paint, CREAM]);
        office.chimney(works, -1.55, walls, 1);
    });
    wall_lantern(&mut works, [-8.0, 8.4, 3.2], 500.0, Hours::Dark);
    platform(&mut works, walls);
    works.placed([3.6, 4.3, DECK[0]], 25.0, crane);
    let soot = Finish::new([40, 38, 36], 0.95);
    works.weathered("goods shed", 0.4, |at, finish| {
        // Engines have blackened the wall over each portal.
        let smoked =
            smoothstep(2.1, 0.2, at.y.abs()) * smoothstep(4.0, 4.9, at.z) * smoothstep(8.0, 8.8, at.x.abs());
        damp_at_foot(at, finish.under(soot, 0.6 * smoked))
    })
}

/// The holes in each wall, as seen from outside if `hand` is 1 and from inside if it is -1.
fn openings(hand: f32, paint: Finish) -> [Vec<Opening>; 4] {
    let window = |x: f32| Opening::window(hand * x, 2.2, [1.4, 2.1], [4, 5]);
    let portal = |x: f32| Opening::new(hand * x, -1.6, [PORTAL[0], PORTAL[1] + 1.6], Filling::Nothing);
    let cart_door = |x: f32, filling| Opening::new(hand * x, DECK[0], [2.8, 2.7], filling);
    [
        vec![
            cart_door(CART_DOORS[0], Filling::Boards(paint)),
            window(0.0),
            cart_door(CART_DOORS[1], Filling::Nothing),
        ],
        vec![portal(-MIDDLE)],
        [-6.6, -2.2, 2.2, 6.6].map(window).into(),
        vec![portal(MIDDLE), window(-3.9)],
    ]
}

/// The limewashed inner faces of the walls, and the roof's trusses.
fn lining(works: &mut Works, block: &Block, paint: Finish) {
    let limewash = Fabric(Surface::Render, Finish::new([168, 162, 148], 0.95));
    let (half, ridge) = (SIZE / 2.0 - 2.0 * REVEAL, SIZE.z + SIZE.y / 2.0 * PITCH);
    for (side, openings) in openings(-1.0, paint).iter().enumerate() {
        let (length, depth) = if side % 2 == 0 { (half.x, half.y) } else { (half.y, half.x) };
        works.placed(Vec3::ZERO, side as f32 * 90.0, |works| {
            works.placed([0.0, depth, 0.0], 180.0, |works| {
                wall(works, vec2(2.0 * length, SIZE.z + 0.1), limewash, block.joinery, openings);
            });
        });
    }
    let gable = [[half.x, half.y, SIZE.z], [half.x, -half.y, SIZE.z], [half.x, 0.0, ridge - 0.1]];
    works.solid(limewash, |b| b.both_ways(|b| b.polygon(&gable)));
    works.painted(TARRED.shaded(1.3), |b| {
        for x in [-7.2, -3.6, 0.0, 3.6, 7.2] {
            b.beam([x, -half.y, SIZE.z - 0.15], [x, half.y, SIZE.z - 0.15], 0.18, 0.3);
            b.beam([x, 0.0, SIZE.z], [x, 0.0, ridge - 0.3], 0.16, 0.16);
            b.both_sides(|b| {
                b.beam([x, half.y, SIZE.z - 0.1], [x, 0.0, ridge - 0.25], 0.16, 0.22);
                b.beam([x, 0.0, SIZE.z + 0.1], [x, half.y / 2.0, SIZE.z.midpoint(ridge) - 0.2], 0.12, 0.12);
            });
        }
    });
}

/// Piers and a plinth, the girders and sliding doors of the portals, and a vent in each gable.
fn dressings(works: &mut Works, walls: Fabric, paint: Finish) {
    let half = SIZE / 2.0;
    works.solid(Fabric(walls.0, walls.1.shaded(0.9)), |b| {
        let pier =
            [[0.0, -1.6], [0.2, -1.6], [0.2, 0.85], [0.12, 0.95], [0.12, SIZE.z - 0.1], [0.0, SIZE.z - 0.1]];
        for (side, xs) in [(1.0, &[-8.7, -1.9, 1.9, 8.7][..]), (-1.0, &[-8.7, -4.4, 0.0, 4.4, 8.7])] {
            b.scaled([1.0, side, 1.0], |b| {
                b.at([0.0, half.y, 0.0], |b| {
                    xs.iter().for_each(|x| b.extrude(Axis::X, &pier, x - 0.3..x + 0.3, 0.0));
                    b.cuboid([-half.x, 0.0, -1.6], [half.x, 0.09, 0.8]);
                    b.cuboid([-half.x, 0.0, SIZE.z - 0.55], [half.x, 0.1, SIZE.z - 0.1]);
                });
            });
        }
    });
    // The brickwork over each portal has close corners, for the soot to lie on.
    works.solid(Fabric(walls.0, walls.1.shaded(SOOT)), |b| {
        let (x, [near, far]) = (half.x + 0.02, [-MIDDLE - 2.3, -MIDDLE + 2.3]);
        let rake = |y: f32| vec3(x, y, SIZE.z + (half.y + y) * PITCH - 0.05);
        let face = [vec3(x, near, PORTAL[1] + 0.3), vec3(x, far, PORTAL[1] + 0.3), rake(far), rake(near)];
        b.both_ends(|b| b.quad(face, [6, 3]));
    });
    let jamb = PORTAL[0] / 2.0 - MIDDLE;
    works.solid(Fabric(Surface::Planks, paint.under(TIMBER, 0.25).shaded(0.9)), |b| {
        b.upright_grain(true).both_ends(|b| {
            b.cuboid([half.x + 0.05, jamb + 0.05, 0.15], [half.x + 0.12, jamb + 4.0, PORTAL[1]])
        });
    });
    works.painted(IRON, |b| {
        b.both_ends(|b| {
            b.finish(IRON).cuboid(
                [half.x - 0.3, jamb - 4.3, PORTAL[1] - 0.01],
                [half.x + 0.04, jamb + 0.3, PORTAL[1] + 0.35],
            );
            b.cuboid([half.x, jamb - 4.1, PORTAL[1] + 0.1], [half.x + 0.14, jamb + 4.2, PORTAL[1] + 0.17]);
            b.at([half.x, 0.0, SIZE.z + 1.45], |b| {
                b.finish(DRESSED_STONE).lathe(
                    Axis::X,
                    &[[0.68, 0.0], [0.68, 0.06], [0.5, 0.06], [0.5, 0.01]],
                    16,
                );
                b.finish(IRON.shaded(0.4)).lathe(Axis::X, &[[0.5, 0.01], [0.0, 0.01]], 16);
            });
        });
    });
    let paint = paint.under(TIMBER, 0.2).shaded(0.8);
    works.fitting(paint, |b| {
        b.both_ends(|b| {
            let (x, [near, far]) = (half.x + 0.135, [jamb + 0.15, jamb + 3.9]);
            for z in [0.3, 2.45, 4.65] {
                b.finish(paint).beam([x, near - 0.1, z], [x, far + 0.1, z], 0.04, 0.22);
            }
            for (y, z) in [(near, 0.3), (far, 0.3), (near, 4.65), (far, 4.65)] {
                b.beam([x, y, z], [x, near.midpoint(far), 2.45], 0.03, 0.16);
            }
            for z in [-0.33, -0.11, 0.11, 0.33_f32] {
                let reach = (0.25 - z * z).sqrt();
                b.beam(
                    [half.x + 0.03, -reach, SIZE.z + 1.45 + z],
                    [half.x + 0.03, reach, SIZE.z + 1.45 + z],
                    0.04,
                    0.1,
                );
            }
            for y in [near + 0.4, far - 0.4] {
                b.finish(IRON).rod([x, y, PORTAL[1] + 0.26], [x + 0.03, y, PORTAL[1] + 0.26], 0.11, 10);
                b.beam([x + 0.04, y, PORTAL[1] - 0.5], [x + 0.04, y, PORTAL[1] + 0.28], 0.07, 0.015);
            }
        });
    });
}

/// A run of grimy glazing in each slope, and louvred smoke vents on the ridge.
fn roof_lights(works: &mut Works, paint: Finish) {
    let ridge = SIZE.z + SIZE.y / 2.0 * PITCH;
    let on_slope = |x: f32, y: f32| vec3(x, y, ridge + 0.2 - y * PITCH);
    let mut random = Random::new(8);
    works.painted(GLASS, |b| {
        b.both_ways(|b| {
            for x in (0..20).map(|pane| 0.6 * pane as f32 - 6.0) {
                b.finish(Finish::new([58, 68, 70], 0.2).shaded(random.between(0.7, 1.15)));
                b.polygon(&[
                    on_slope(x, 1.3),
                    on_slope(x + 0.6, 1.3),
                    on_slope(x + 0.6, 3.1),
                    on_slope(x, 3.1),
                ]);
            }
            for y in [1.3, 3.1] {
                b.finish(SLATE.shaded(1.2)).beam(on_slope(-6.05, y), on_slope(6.05, y), 0.12, 0.1);
            }
        });
        for x in [-4.5, 4.5] {
            b.finish(IRON.shaded(0.5)).cuboid([x - 0.8, -0.4, ridge - 0.2], [x + 0.8, 0.4, ridge + 0.75]);
            let cap = [[-0.7, 0.66], [0.7, 0.66], [0.0, 1.05]].map(|[y, z]| [y, ridge + z]);
            b.finish(SLATE.shaded(0.8)).extrude(Axis::X, &cap, x - 1.0..x + 1.0, 0.0);
        }
    });
    works.fitting(SLATE.shaded(1.3), |b| {
        for x in (0..=20).map(|bar| 0.6 * bar as f32 - 6.0) {
            b.both_sides(|b| b.beam(on_slope(x, 1.3), on_slope(x, 3.1), 0.05, 0.07));
        }
        for (x, z) in [-4.5, 4.5].into_iter().flat_map(|x| [0.1, 0.28, 0.46].map(|z| (x, ridge + z))) {
            b.finish(paint.shaded(0.8)).cuboid([x - 0.85, -0.46, z], [x + 0.85, 0.46, z + 0.09]);
        }
    });
}

/// Shelter for the lorries, and a baulk under each door for them to back against.
fn canopy(works: &mut Works, paint: Finish) {
    let (wall, edge) = (SIZE.y / 2.0, SIZE.y / 2.0 + 2.4);
    let roof = [[wall, 4.6], [edge + 0.05, 4.15], [edge + 0.05, 4.21], [wall, 4.68]];
    works.landmark(Fabric(Surface::Plain, Finish::new([72, 74, 74], 0.85)), |b| {
        b.extrude(Axis::X, &roof, -6.85..6.85, 0.0)
    });
    works.solid(Fabric(Surface::Planks, CREAM.shaded(0.9)), |b| {
        b.upright_grain(true).cuboid([-6.8, edge - 0.03, 3.75], [6.8, edge, 4.16]);
        b.both_ends(|b| {
            b.extrude(Axis::X, &[[wall, 3.75], [edge, 3.75], [edge, 4.16], [wall, 4.6]], 6.77..6.8, 0.0)
        });
    });
    works.painted(paint, |b| {
        for x in [-6.5, -1.9, 1.9, 6.5] {
            b.beam([x, wall, 2.6], [x, edge - 0.4, 4.1], 0.12, 0.12);
        }
        for x in CART_DOORS {
            b.finish(TARRED).bevelled(
                [x - 1.5, wall, DECK[0] - 0.3],
                [x + 1.5, wall + 0.28, DECK[0] - 0.04],
                0.03,
            );
        }
    });
}

/// The platform, and the goods on it.
fn platform(works: &mut Works, walls: Fabric) {
    let ([top, edge], end, back) = (DECK, SIZE.x / 2.0 - 2.0 * REVEAL, MIDDLE + SIZE.y / 2.0 - 0.02);
    works.solid(walls, |b| b.cuboid([-end, edge + 0.12, -1.6], [end, back - 0.3, top - 0.12]));
    let mut random = Random::new(6);
    works.solid(Fabric(Surface::Planks, TIMBER), |b| {
        b.quad([[-end, edge, top], [end, edge, top], [end, back, top], [-end, back, top]], [10, 4]);
        b.cuboid([-end, edge, top - 0.16], [end, edge + 0.2, top - 0.003]);
        let cases = [
            [7.4, 2.9, 0.0, 1.1],
            [7.5, 2.95, 1.1, 0.75],
            [6.1, 3.1, 0.0, 0.8],
            [5.6, 7.2, 0.0, 0.9],
            [0.4, 3.0, 0.0, 1.2],
            [-5.0, 3.4, 0.0, 1.0],
            [-7.4, 2.8, 0.0, 0.9],
        ];
        for [x, y, z, size] in cases {
            let deal = Finish::new([168, 146, 110], 0.85).under(TIMBER, random.unit());
            b.at([x, y, top + z], |b| {
                b.turned(Axis::Z, random.within(12.0), |b| {
                    b.scaled([1.2 * size, size, size], |b| packing_case(b, deal))
                });
            });
        }
    });
    works.fitting(TIMBER, |b| {
        for [x, y] in [[3.6, 7.3], [4.0, 6.6], [-2.0, 2.6], [-2.7, 2.7]] {
            b.at([x, y, top], |b| barrel(b, Finish::new([128, 96, 66], 0.75)));
        }
        for [x, y] in [[5.0, 2.3], [4.55, 2.35], [4.8, 2.8], [-6.2, 2.4], [-5.8, 2.3], [4.8, 7.6]] {
            b.finish(Finish::new([156, 138, 104], 0.95)).at([x, y, top], |b| sack(b, &mut random, 8));
        }
    });
}

/// A timber crane that turns between the platform and a tie beam, with its jib towards -y.
fn crane(works: &mut Works) {
    let tip = vec3(0.0, -2.5, 3.9);
    works.painted(TIMBER.shaded(0.85), |b| {
        b.beam(Vec3::ZERO, Vec3::Z * (SIZE.z - DECK[0] - 0.2), 0.28, 0.28);
        b.beam([0.0, 0.0, 0.6], tip, 0.2, 0.2);
        b.beam([0.0, 0.0, 3.9], tip, 0.16, 0.2);
    });
    works.fitting(IRON, |b| {
        b.at([0.26, 0.25, 1.3], |b| wheel(b, 0.5));
        b.rod([-0.25, 0.25, 1.3], [0.3, 0.25, 1.3], 0.12, 8);
        b.tube(
            &[vec3(0.0, 0.3, 1.3), vec3(0.0, 0.16, 4.05), tip + vec3(0.0, -0.05, 0.14), tip.with_z(2.2)],
            0.016,
            4,
        );
        b.at(tip.with_z(2.2), hook);
    });
}
