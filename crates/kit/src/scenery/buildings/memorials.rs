//! Stones that remember the dead.

use glam::{Vec2, Vec3, vec2, vec3};
use tidewater_land::noise::{Random, smoothstep};

use super::{
    DRESSED_STONE, LICHEN,
    signs::lettering,
    works::{Fabric, Works, ledge, panel, runs},
};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    scenery::{Variant, chance::Chance, surfaces::Surface},
};

const BRONZE: Finish = Finish::new([54, 62, 52], 0.5);

/// A wheel-headed cross on a moulded pedestal and three steps, with a roll of names and a wreath.
pub fn war_memorial() -> Vec<Variant> {
    let (mut works, mut random) = (Works::default(), Random::new(3));
    let stone = Fabric(Surface::Render, DRESSED_STONE.shaded(1.08));
    let steps = [(1.5_f32, 0.2), (1.15, 0.4), (0.8, 0.6)];
    for ((half, top), turn) in steps.into_iter().flat_map(|step| [0.0, 90.0, 180.0, 270.0].map(|t| (step, t)))
    {
        works.placed(Vec3::ZERO, turn, |works| {
            let joints = [-half, random.within(0.2) - 0.2, half - 0.42];
            for pair in joints.windows(2) {
                works.solid(Fabric(stone.0, stone.1.shaded(random.between(0.72, 0.92))), |b| {
                    let corner =
                        [pair[1] - 0.004, half + random.within(0.006), top - random.between(0.0, 0.008)];
                    b.extrude(Axis::X, &tread(half - 0.42, corner[1], corner[2]), pair[0]..corner[0], 0.0);
                });
            }
            works.solid(LICHEN, |b| {
                let rim = [(half, half), (-half, half), (0.3 - half, half - 0.3), (half - 0.3, half - 0.3)];
                b.polygon(&rim.map(|(x, y)| [x * 0.98, y * 0.98, top + 0.002]));
            });
        });
    }
    works.stand_in(stone.averaged().shaded(0.9), |b| {
        for (half, top) in steps.into_iter().chain([(0.42, 1.8)]) {
            b.cuboid([-half, -half, -0.8], [half, half, top]);
        }
        b.cuboid([-0.15, -0.12, 1.8], [0.15, 0.12, 4.6]);
        b.cuboid([-0.45, -0.09, 3.95], [0.45, 0.09, 4.25]);
    });
    #[rustfmt::skip]
    let pedestal = [
        (0.54, 0.55), (0.54, 0.74), (0.49, 0.78), (0.49, 0.81), (0.42, 0.87), (0.42, 1.25), (0.42, 1.62),
        (0.5, 1.69), (0.5, 1.76), (0.3, 1.86), (0.3, 1.98), (0.24, 2.04),
    ];
    let shaft = |z: f32| square(vec2(0.2, 0.15).lerp(vec2(0.11, 0.085), (z - 2.0) / 2.0), z);
    works.solid(Fabric(Surface::Blotches, stone.1.shaded(0.85)), |b| {
        b.crease(15.0).loft(&pedestal.map(|(half, z)| square(Vec2::splat(half + 0.003), z + 0.002)));
        b.scaled([1.02, 1.02, 1.0], |b| b.loft(&[2.0, 3.7].map(shaft)));
    });
    works.solid(stone, |b| {
        b.crease(15.0).loft(&pedestal.map(|(half, z)| square(Vec2::splat(half), z)));
        b.loft(&[2.0, 2.5, 3.0, 3.5, 4.0].map(shaft));
        b.at([0.0, 0.0, 4.15], |b| wheel_head(b, 0.48, 0.085));
        // The joints of the shaft.
        for z in [2.62, 3.3] {
            b.finish(stone.1.shaded(0.6)).scaled([1.01, 1.01, 1.0], |b| b.loft(&[z, z + 0.012].map(shaft)));
        }
    });
    works.fitting(BRONZE, |b| {
        b.both_ways(|b| {
            // A sword hangs point down on the shaft.
            b.beam([0.0, 0.145, 2.35], [0.0, 0.1, 3.6], 0.045, 0.025);
            b.cuboid([-0.11, 0.1, 3.36], [0.11, 0.125, 3.395]);
        });
        for turn in [0.0, 90.0, 180.0, 270.0] {
            b.turned(Axis::Z, turn, |b| ledge(b, [-0.31, 0.42, 0.94], [0.31, 0.435, 1.56]));
        }
        b.at([0.2, 0.7, 0.8], |b| b.turned(Axis::X, 28.0, |b| wreath(b, &mut random)));
    });
    works.fine(Finish::new([164, 146, 102], 0.5), |b| {
        b.both_ways(|b| {
            for (line, text) in
                ["TO THE MEN OF", "THIS PARISH", "WHO FELL", "1914 1918"].into_iter().enumerate()
            {
                lettering(b, text, [0.0, 0.435, 1.44 - 0.12 * line as f32], 0.052);
            }
            b.turned(Axis::Z, 90.0, |b| {
                for (x, line) in [-0.26, 0.03].into_iter().flat_map(|x| (0..11).map(move |line| (x, line))) {
                    let z = 1.0 + 0.048 * line as f32;
                    panel(b, [x + random.between(0.0, 0.09), z], [x + 0.23, z + 0.012], 0.438);
                }
            });
        });
    });
    vec![rained_on(works, "war memorial", 0.1)]
}

/// The section of a step, whose nose is worn off.
fn tread(back: f32, front: f32, top: f32) -> [[f32; 2]; 5] {
    [[back, -0.8], [front, -0.8], [front, top - 0.02], [front - 0.02, top], [back, top]]
}

fn square(half: Vec2, z: f32) -> Vec<Vec3> {
    outline::rectangle(-half, half).iter().map(|at| at.extend(z)).collect()
}

/// Four flared arms through a ring, about the origin and facing along y.
fn wheel_head(b: &mut Builder, reach: f32, half_depth: f32) {
    let arm = [vec2(-0.17, 0.17), vec2(-0.27, 1.0), vec2(0.27, 1.0)];
    let quarters = [Vec2::X, Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y];
    let cross = Vec::from_iter(quarters.into_iter().flat_map(|turn| arm.map(|at| turn.rotate(at) * reach)));
    b.extrude(Axis::Y, &cross, -half_depth..half_depth, 0.025 * reach);
    let ring = [(0.58, -0.6), (0.78, -0.6), (0.78, 0.6), (0.58, 0.6), (0.58, -0.6)];
    b.crease(40.0).lathe(Axis::Y, &ring.map(|(out, y)| [out * reach, y * half_depth]), 16);
    let boss = [(0.0, -1.5), (0.14, -1.0), (0.14, 1.0), (0.0, 1.5)];
    b.lathe(Axis::Y, &boss.map(|(out, y)| [out * reach, y * half_depth]), 8);
}

/// Poppies on a ring of laurel, facing +y.
fn wreath(b: &mut Builder, random: &mut Random) {
    let ring = [[0.12, 0.0], [0.17, -0.03], [0.22, 0.0], [0.17, 0.03], [0.12, 0.0]];
    b.finish(Finish::new([36, 50, 32], 0.7)).crease(100.0).lathe(Axis::Y, &ring, 10);
    for at in outline::circle(0.17, 14) {
        let at = at + random.in_disc() * 0.028;
        b.finish(Finish::new([108, 20, 20], 0.8).shaded(random.between(0.7, 1.1)));
        b.at([at.x, 0.025, at.y], |b| b.lathe(Axis::Y, &[[0.036, 0.0], [0.0, 0.022]], 5));
    }
}

const EPITAPHS: [[&str; 4]; 6] = [
    ["IN MEMORY OF", "ANN TRELOAR", "DIED 1887", "AGED 71"],
    ["SACRED TO", "JOHN HALE", "MARINER", "1822 1869"],
    ["HERE LIES", "ELIZA COBB", "1840 1913", "AT REST"],
    ["THOMAS REED", "MILLER", "DIED 1902", "AGED 84"],
    ["MARY WIFE OF", "SAMUEL DYER", "1851 1926", "REUNITED"],
    ["WILLIAM ASH", "DROWNED", "MAY 1894", "AGED 23"],
];

/// A row of four graves along x, no two alike, which face +y.
pub fn gravestones() -> Vec<Variant> {
    let stones = [[130, 125, 110], [92, 92, 88], [146, 144, 132], [128, 114, 92]];
    let row = |seed: usize| {
        let (mut works, mut random) = (Works::default(), Random::new(seed as u32));
        for (place, x) in [-2.1, -0.7, 0.7, 2.1].into_iter().enumerate() {
            let stone = Finish::new(stones[(place + seed + 3) % 4], 0.85).shaded(random.between(0.85, 1.05));
            works.placed([x + random.within(0.2), random.within(0.15), 0.0], random.within(5.0), |works| {
                match (place + 3 * seed) % 4 {
                    0 => cross(works, stone, random.within(3.0)),
                    shape => {
                        headstone(works, stone, shape, EPITAPHS[3 * (seed - 1) + shape - 1], &mut random)
                    }
                }
            });
        }
        rained_on(works, "gravestones", 0.06)
    };
    [1, 2].map(row).into()
}

/// A cross on two blocks, at the head of a kerbed plot.
fn cross(works: &mut Works, stone: Finish, lean: f32) {
    works.solid(Fabric(Surface::Render, stone), |b| {
        b.bevelled([-0.33, -0.2, -0.5], [0.33, 0.2, 0.2], 0.015);
        b.turned(Axis::Y, lean, |b| {
            b.bevelled([-0.23, -0.14, 0.18], [0.23, 0.14, 0.42], 0.02);
            b.loft(&[square(vec2(0.095, 0.055), 0.42), square(vec2(0.06, 0.045), 1.05)]);
            b.at([0.0, 0.0, 1.17], |b| wheel_head(b, 0.25, 0.047));
        });
        b.both_ends(|b| b.bevelled([0.33, -0.1, -0.4], [0.42, 1.6, 0.11], 0.02));
        b.bevelled([-0.42, 1.6, -0.4], [0.42, 1.69, 0.12], 0.02);
    });
    works
        .solid(Fabric(Surface::Rock, stone.shaded(0.8)), |b| b.cuboid([-0.33, 0.2, -0.4], [0.33, 1.6, 0.05]));
    works.solid(LICHEN, |b| {
        b.cuboid([-0.32, -0.202, 0.0], [0.32, 0.202, 0.202]);
        b.both_ends(|b| b.cuboid([0.345, -0.09, 0.0], [0.422, 1.59, 0.112]));
    });
    works.fine(stone.shaded(0.4), |b| lettering(b, "AT PEACE", [0.0, 0.2, 0.11], 0.05));
}

/// A leaning slab whose top is, by its `shape`, shouldered, pointed or cambered.
fn headstone(works: &mut Works, stone: Finish, shape: usize, epitaph: [&str; 4], random: &mut Random) {
    let (half, top) = (random.between(0.29, 0.37), random.between(0.8, 1.2));
    let crown = match shape {
        1 => [
            vec![vec2(half, top - 0.24)],
            outline::arc([0.0, top - 0.22], [0.7 * half, 0.22], [0.0, 80.0], 5),
        ]
        .concat(),
        2 => outline::arc([-half, top - 0.4], [2.0 * half, 0.46], [0.0, 59.0], 5),
        _ => outline::arc([0.0, top - 0.14], [half / 0.866, 0.14], [30.0, 84.0], 4),
    };
    let side = [&[vec2(half, -0.5), vec2(half, 0.25)], &crown[..]].concat();
    let face = Vec::from_iter(side.iter().copied().chain(side.iter().rev().map(|at| vec2(-at.x, at.y))));
    let lean = [random.within(9.0), random.within(4.0)];
    let leaning = |b: &mut Builder, shapes: &dyn Fn(&mut Builder)| {
        b.turned(Axis::X, lean[0], |b| b.turned(Axis::Y, lean[1], shapes));
    };
    works.solid(Fabric(Surface::Render, stone), |b| {
        leaning(b, &|b| b.extrude(Axis::Y, &face, -0.05..0.05, 0.012));
    });
    works.solid(LICHEN, |b| {
        let skin = outline::inset(&face, 0.012);
        leaning(b, &|b| {
            b.both_sides(|b| b.polygon(&Vec::from_iter(skin.iter().map(|at| vec3(-at.x, 0.052, at.y)))))
        });
    });
    let cut = if stone.colour[0] < 100 { stone.shaded(1.7) } else { stone.shaded(0.45) };
    works.fine(cut, |b| {
        leaning(b, &|b| {
            for (line, text) in epitaph.into_iter().enumerate() {
                let height = if line == 1 { 0.052 } else { 0.038 };
                lettering(b, text, [0.0, 0.05, top - 0.3 - 0.09 * line as f32], height);
            }
        });
    });
}

/// Streaked by rain, and green at the foot.
fn rained_on(works: Works, name: &str, cell: f32) -> Variant {
    works.weathered(name, cell, |at, finish| {
        let algae = Finish::new([78, 86, 60], 0.9);
        finish.shaded(1.0 - 0.35 * runs(at, 6.0)).under(algae, 0.6 * smoothstep(0.4, -0.1, at.z))
    })
}
