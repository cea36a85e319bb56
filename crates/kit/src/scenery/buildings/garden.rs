//! What bounds a garden, and the shed at the end of it.

use glam::{Vec2, Vec3, vec2, vec3};
use tidewater_land::noise::{Random, smoothstep};

use super::{
    BRICK, CLEAR_GLASS, DRESSED_STONE, GREEN, IRON, LICHEN, MOSS, RUST, TARRED, TILE, TIMBER, WHITE,
    works::{Fabric, Works, panel, runs},
};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    scenery::{Variant, chance::Chance, surfaces::Surface},
};

const ALGAE: Finish = Finish::new([72, 84, 54], 0.9);

/// Six metres of brick wall under a stone coping.
pub fn garden_wall() -> Vec<Variant> {
    let (mut works, mut random) = (Works::default(), Random::new(4));
    let bricks = Fabric(Surface::Brick, BRICK.under(Finish::new([196, 226, 230], 0.9), 0.5).shaded(0.9));
    works.stand_in(bricks.averaged(), |b| b.cuboid([-3.0, -0.11, -0.8], [3.0, 0.11, 1.1]));
    works.solid(bricks, |b| {
        let side = [(0.14, -0.8), (0.14, 0.2), (0.11, 0.225), (0.11, 0.55), (0.11, 0.9), (0.11, 1.1)];
        let section = Vec::from_iter(side.into_iter().chain(side.iter().rev().map(|&(y, z)| (-y, z))));
        let slice =
            |cut: usize| Vec::from_iter(section.iter().map(|&(y, z)| vec3(0.2 * cut as f32 - 3.0, y, z)));
        b.loft(&Vec::from_iter((0..=30).map(slice)));
        b.cuboid([-3.05, -0.18, -0.8], [-2.7, 0.18, 1.2]);
        b.cuboid([-3.075, -0.205, 1.2], [-2.675, 0.205, 1.275]);
    });
    works.solid(MOSS, |b| b.cuboid([-2.7, -0.142, -0.3], [2.99, 0.142, 0.2]));
    let saddle = [[-0.16, 1.1], [0.16, 1.1], [0.16, 1.15], [0.03, 1.215], [-0.03, 1.215], [-0.16, 1.15]];
    for x in (0..9).map(|stone| stone as f32 * 5.7 / 9.0 - 2.7) {
        let settled = vec3(x, random.within(0.008), random.between(-0.012, 0.0));
        works.placed(settled, random.within(0.8), |works| {
            let stone = Fabric(Surface::Render, DRESSED_STONE.shaded(random.between(0.68, 0.92)));
            works.solid(stone, |b| b.extrude(Axis::X, &saddle, 0.004..0.628, 0.008));
            works.solid(LICHEN, |b| b.at(Vec3::Z * 0.003, |b| b.extrude(Axis::X, &saddle, 0.02..0.61, 0.0)));
        });
    }
    works.solid(Fabric(Surface::Render, DRESSED_STONE.shaded(0.8)), |b| {
        let cap = [[0.0, 1.275], [0.33, 1.275], [0.33, 1.34], [0.0, 1.43]];
        b.at([-2.875, 0.0, 0.0], |b| b.turned(Axis::Z, 45.0, |b| b.crease(10.0).lathe(Axis::Z, &cap, 4)));
    });
    vec![works.weathered("garden wall", 0.2, |at, finish| {
        let wet = runs(at, 6.0);
        finish
            .shaded(1.0 - 0.4 * wet * smoothstep(0.3, 1.0, at.z) * smoothstep(1.14, 1.1, at.z))
            .under(ALGAE.shaded(1.7), 0.7 * smoothstep(0.4 + 0.5 * wet, 0.0, at.z))
    })]
}

/// Six metres of feather-edged boards on arris rails.
pub fn garden_fence() -> Vec<Variant> {
    let length = |(seed, timber): (u32, Finish)| {
        let (mut works, mut random) = (Works::default(), Random::new(seed));
        works.is_plain = true;
        works.solid(Fabric(Surface::Planks, timber), |b| {
            for x in [-3.0, -1.0, 1.0] {
                let (top, sag) = (random.between(1.22, 1.3), random.within(0.04));
                b.upright_grain(true).crease(20.0);
                for board in 0..16 {
                    let share = board as f32 / 15.0;
                    let (left, warp) = (x + 0.09 + 1.79 * share, random.within(0.012));
                    let broken = if random.unit() < 0.05 { random.between(0.06, 0.2) } else { 0.0 };
                    let top = top + sag * share + random.within(0.012) - broken;
                    let ring = |(z, y): (f32, f32)| {
                        [(0.0, -0.02), (0.122, 0.0), (0.122, 0.006), (0.0, 0.006)]
                            .map(|(along, out)| vec3(left + along, out + y, z))
                    };
                    let weathered = timber.under(TIMBER, 0.7 * random.unit().powi(2));
                    b.finish(weathered.shaded(random.between(0.8, 1.12)));
                    b.loft(&[(0.14, 0.0), (0.6, 0.0), (top, warp)].map(ring));
                }
                b.finish(timber.shaded(0.85)).at([x + 0.05, 0.02, 0.0], |b| {
                    b.turned(Axis::Y, random.within(1.2), |b| {
                        b.bevelled([-0.05, -0.055, -0.8], [0.05, 0.055, 1.38], 0.006);
                        b.bevelled([-0.07, -0.075, 1.38], [0.07, 0.075, 1.41], 0.012);
                    });
                });
                b.upright_grain(false).cuboid([x + 0.1, -0.02, -0.5], [x + 2.0, 0.012, 0.15]);
                for z in [0.35, 1.0].map(|z| z + random.within(0.015)) {
                    let arris = [[0.006, z - 0.05], [0.06, z], [0.006, z + 0.05]];
                    b.finish(timber).extrude(Axis::X, &arris, x + 0.08..x + 2.02, 0.0);
                }
            }
            // It ends a run, and is otherwise hidden in the first post of the next length.
            b.finish(timber.shaded(0.85))
                .upright_grain(true)
                .cuboid([3.01, -0.025, -0.8], [3.08, 0.065, 1.34]);
        });
        works.stand_in(Fabric(Surface::Planks, timber).averaged(), |b| {
            b.cuboid([-3.0, -0.04, -0.5], [3.0, 0.04, 1.25])
        });
        works.weathered("garden fence", 0.2, |at, finish| {
            finish.under(ALGAE, 0.65 * smoothstep(0.4 + 0.6 * runs(at, 6.0), 0.0, at.z))
        })
    };
    [(1, Finish::new([112, 98, 80], 0.9)), (2, Finish::new([98, 82, 64], 0.9))].map(length).into()
}

/// The shed's end wall, and the corners of its window as (x, z).
const GABLE: [[f32; 2]; 5] = [[-0.95, -0.6], [0.95, -0.6], [0.95, 1.8], [0.0, 2.25], [-0.95, 1.8]];
const WINDOW: [[f32; 2]; 2] = [[-0.6, 1.0], [0.6, 1.6]];

/// A boarded shed under felt, with its door at +x and a potting bench behind its window.
pub fn garden_shed() -> Vec<Variant> {
    let shed = |(boards, felt): (Finish, Finish)| {
        let (mut works, mut random) = (Works::default(), Random::new(6));
        shed_walls(&mut works, boards, &mut random);
        shed_roof(&mut works, boards, felt);
        shed_joinery(&mut works, boards);
        works.fitting(TIMBER, potting_bench);
        works.fitting(TARRED.shaded(1.25), |b| b.at([-1.64, 0.72, 0.0], water_butt));
        works.weathered("garden shed", 0.06, |at, finish| {
            let wet = runs(at, 6.0);
            finish.shaded(1.0 - 0.2 * wet).under(ALGAE, 0.6 * smoothstep(0.4 + 0.5 * wet, 0.0, at.z))
        })
    };
    let green = Finish::new([74, 92, 70], 0.8);
    [
        (TIMBER, Finish::new([70, 72, 68], 0.95)),
        (green, TARRED),
        (TARRED.shaded(1.3), Finish::new([112, 74, 56], 0.8)),
    ]
    .map(shed)
    .into()
}

fn shed_walls(works: &mut Works, boards: Finish, random: &mut Random) {
    let (fabric, [[left, sill], [right, head]]) = (Fabric(Surface::Planks, boards), WINDOW);
    works.stand_in(fabric.averaged(), |b| b.extrude(Axis::X, &GABLE, -1.3..1.3, 0.0));
    works.solid(fabric, |b| {
        b.both_ends(|b| b.extrude(Axis::X, &GABLE, 1.27..1.3, 0.0));
        b.cuboid([-1.27, -0.92, -0.6], [1.27, 0.92, 0.06]);
        for (side, row) in [-1.0, 1.0].into_iter().flat_map(|side| (0..12).map(move |row| (side, row))) {
            let top = 1.8 - 0.2 * row as f32;
            let is_cut = side > 0.0 && (sill..head).contains(&(top - 0.1));
            let spans: &[_] = if is_cut { &[-1.27..left, right..1.27] } else { &[-1.27..0.0, 0.0..1.27] };
            let lap = [(0.92, top - 0.21), (0.962, top - 0.21), (0.94, top), (0.92, top)];
            b.finish(boards.under(TIMBER, 0.4 * random.unit()).shaded(random.between(0.85, 1.12)));
            for span in spans {
                b.extrude(Axis::X, &lap.map(|(y, z)| [side * y, z]), span.clone(), 0.0);
            }
        }
        b.finish(boards.shaded(0.85)).upright_grain(true);
        b.both_ends(|b| b.both_sides(|b| b.cuboid([1.25, 0.9, -0.2], [1.32, 0.975, 1.79])));
        b.cuboid([1.3, -0.38, 0.08], [1.33, 0.38, 1.8]);
    });
}

fn shed_roof(works: &mut Works, boards: Finish, felt: Finish) {
    let roof = [[-1.1, 1.72], [0.0, 2.24], [1.1, 1.72], [1.1, 1.76], [0.0, 2.29], [-1.1, 1.76]];
    let on = |x: f32, y: f32, lift: f32| vec3(x, y, 2.29 - y * 0.53 / 1.1 + lift);
    works.landmark(Fabric(Surface::Render, felt), |b| b.extrude(Axis::X, &roof, -1.42..1.42, 0.0));
    works.solid(Fabric(Surface::Render, felt.shaded(0.86)), |b| {
        b.both_sides(|b| b.beam(on(0.0, 0.0, 0.0), on(0.0, 0.4, 0.0), 2.84, 0.012));
    });
    works.solid(MOSS, |b| {
        let slope = [(1.4, 0.45), (1.4, 1.1), (-1.4, 1.1), (-1.4, 0.45)];
        b.both_sides(|b| b.polygon(&slope.map(|(x, y)| on(x, y, 0.004))));
    });
    works.fitting(boards.shaded(0.68), |b| {
        b.both_sides(|b| {
            for x in [-0.95, -0.3, 0.3, 0.95] {
                b.beam(on(x, 0.0, 0.014), on(x, 1.1, 0.014), 0.035, 0.018);
            }
            b.both_ends(|b| b.beam(on(1.43, 0.0, -0.04), on(1.43, 1.12, -0.04), 0.022, 0.11));
        });
        let finial = [[0.0, 2.08], [0.06, 2.25], [0.0, 2.42], [-0.06, 2.25]];
        b.both_ends(|b| b.extrude(Axis::X, &finial, 1.44..1.46, 0.0));
        b.finish(IRON.under(RUST, 0.25)).rod([1.4, 1.12, 1.7], [-1.46, 1.12, 1.66], 0.038, 6);
        b.tube(&[[-1.4, 1.12, 1.66], [-1.42, 1.1, 1.52], [-1.58, 0.8, 1.25], [-1.6, 0.78, 0.85]], 0.026, 6);
    });
}

fn shed_joinery(works: &mut Works, boards: Finish) {
    let [[left, sill], [right, head]] = WINDOW;
    works.solid(CLEAR_GLASS, |b| panel(b, [left, sill], [right, head], 0.945));
    works.painted(WHITE.under(TIMBER, 0.7), |b| {
        for x in [left, left / 3.0, right / 3.0, right] {
            let half = if x.abs() < 0.5 { 0.012 } else { 0.028 };
            b.cuboid([x - half, 0.92, sill], [x + half, 0.972, head]);
        }
        b.cuboid([left - 0.04, 0.92, head - 0.025], [right + 0.04, 0.98, head + 0.03]);
        b.bevelled([left - 0.07, 0.9, sill - 0.035], [right + 0.07, 1.02, sill + 0.015], 0.008);
    });
    works.fitting(boards.shaded(0.7), |b| {
        b.both_sides(|b| b.cuboid([1.3, 0.39, 0.0], [1.345, 0.44, 1.86]));
        b.cuboid([1.3, -0.46, 1.81], [1.36, 0.46, 1.87]);
        b.finish(DRESSED_STONE.shaded(0.8)).bevelled([1.32, -0.42, -0.4], [1.8, 0.4, 0.06], 0.015);
        b.finish(IRON.under(RUST, 0.4));
        for z in [0.35, 1.55] {
            let hinge = [[-0.43, z - 0.03], [0.02, z - 0.008], [0.02, z + 0.008], [-0.43, z + 0.03]];
            b.extrude(Axis::X, &hinge, 1.33..1.35, 0.0);
        }
        b.cuboid([1.33, 0.24, 1.0], [1.355, 0.43, 1.035]);
        b.bevelled([1.35, 0.33, 0.93], [1.375, 0.385, 0.99], 0.008);
        // A spade leans on the wall.
        b.beam([0.98, 1.2, -0.02], [0.98, 1.14, 0.28], 0.18, 0.008);
        b.finish(TIMBER.shaded(1.2)).rod([0.98, 1.14, 0.26], [0.98, 0.99, 1.0], 0.017, 5);
        b.rod([0.92, 0.99, 1.0], [1.04, 0.99, 1.0], 0.016, 5);
    });
}

fn potting_bench(b: &mut Builder) {
    b.finish(TIMBER.shaded(1.3)).cuboid([-1.25, 0.4, 0.92], [0.9, 0.92, 0.97]);
    b.cuboid([-1.25, -0.92, 1.1], [1.25, -0.7, 1.13]);
    for x in [-0.75, 0.0, 0.75] {
        b.cuboid([x - 0.025, -0.92, 0.06], [x + 0.025, -0.87, 1.78]);
    }
    let pot = [[0.045, 0.0], [0.065, 0.11], [0.074, 0.11], [0.074, 0.14], [0.06, 0.14], [0.0, 0.11]];
    for (x, size) in [(-0.44, 1.3), (-0.27, 0.9), (0.08, 1.0), (0.44, 1.5)] {
        b.finish(Finish { colour: [146, 94, 70], ..TILE });
        b.at([x, 0.8, 0.97], |b| b.scaled([size; 3], |b| b.crease(50.0).lathe(Axis::Z, &pot, 8)));
    }
    for (x, paint) in [(-1.0, WHITE), (-0.5, GREEN.shaded(1.6)), (-0.3, RUST.shaded(1.6)), (0.4, WHITE)] {
        b.finish(paint).rod([x, -0.8, 1.13], [x, -0.8, 1.3], 0.075, 7);
    }
}

/// A cask with iron hoops and a lid.
fn water_butt(b: &mut Builder) {
    let girth = |z: f32| 0.3 - 0.3 * (z - 0.45).powi(2);
    let staves = [-0.1, 0.2, 0.45, 0.7, 0.9].map(|z| vec2(girth(z), z));
    b.crease(20.0).lathe(Axis::Z, &[&staves[..], &[Vec2::Y * 0.9]].concat(), 14);
    b.extrude(Axis::Z, &outline::circle(0.26, 14), 0.9..0.925, 0.0);
    b.finish(IRON.under(RUST, 0.6));
    for z in [0.08, 0.28, 0.6, 0.8] {
        b.lathe(Axis::Z, &[z, z + 0.04].map(|z| [girth(z) + 0.005, z]), 14);
    }
}
