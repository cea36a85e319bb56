//! What stands in streets, gardens and churchyards.

use glam::vec3;
use tidewater_land::noise::Random;

use super::{
    BRICK, DRESSED_STONE, GLASS, IRON, TARRED, TIMBER, WHITE,
    signs::lettering,
    works::{Fabric, Works, panel},
};
use crate::{
    modelling::{Axis, Finish},
    scenery::{Variant, chance::Chance, surfaces::Surface},
};

const POST_OFFICE_RED: Finish = Finish::new([134, 34, 28], 0.45);

/// Six metres of brick wall under a stone coping.
pub fn garden_wall() -> Vec<Variant> {
    let mut works = Works::default();
    let bricks = Fabric(Surface::Brick, BRICK.shaded(0.86));
    works.landmark(bricks, |b| b.cuboid([-3.0, -0.11, -0.8], [3.0, 0.11, 1.1]));
    works.solid(bricks, |b| b.cuboid([-3.05, -0.17, -0.8], [-2.7, 0.17, 1.24]));
    works.painted(DRESSED_STONE.shaded(0.75), |b| {
        b.extrude(
            Axis::X,
            &[[-0.15, 1.1], [0.15, 1.1], [0.15, 1.15], [0.0, 1.21], [-0.15, 1.15]],
            -2.7..3.0,
            0.0,
        );
        b.bevelled([-3.08, -0.2, 1.24], [-2.67, 0.2, 1.32], 0.03);
    });
    vec![works.on_land("garden wall", 0.2)]
}

/// Six metres of close-boarded fence.
pub fn garden_fence() -> Vec<Variant> {
    let length = |(seed, timber): (u32, Finish)| {
        let (mut works, mut random) = (Works::default(), Random::new(seed));
        works.solid(Fabric(Surface::Planks, timber), |b| {
            for x in [-3.0, -1.0, 1.0] {
                b.finish(timber.shaded(random.between(0.85, 1.1))).upright_grain(true);
                b.cuboid([x + 0.1, -0.015, -0.5], [x + 2.0, 0.015, random.between(1.2, 1.3)]);
                b.finish(timber.shaded(0.75)).cuboid([x, -0.05, -0.8], [x + 0.1, 0.06, 1.38]);
            }
            for z in [0.3, 1.0] {
                b.upright_grain(false).cuboid([-3.0, 0.015, z], [3.0, 0.05, z + 0.07]);
            }
        });
        works.stand_in(Fabric(Surface::Planks, timber).averaged(), |b| {
            b.cuboid([-3.0, -0.04, -0.5], [3.0, 0.04, 1.25])
        });
        works.on_land("garden fence", 0.2)
    };
    [(1, Finish::new([112, 98, 80], 0.9)), (2, Finish::new([98, 82, 64], 0.9))].map(length).into()
}

/// A boarded shed under felt, with its door at +x.
pub fn garden_shed() -> Vec<Variant> {
    let shed = |(boards, felt): (Finish, Finish)| {
        let mut works = Works::default();
        let end = [[-0.95, -0.6], [0.95, -0.6], [0.95, 1.8], [0.0, 2.25], [-0.95, 1.8]];
        works.landmark(Fabric(Surface::Planks, boards), |b| b.extrude(Axis::X, &end, -1.3..1.3, 0.0));
        let roof = [[-1.1, 1.72], [0.0, 2.24], [1.1, 1.72], [1.1, 1.77], [0.0, 2.3], [-1.1, 1.77]];
        works.landmark(Fabric(Surface::Plain, felt), |b| b.extrude(Axis::X, &roof, -1.42..1.42, 0.0));
        works.solid(Fabric(Surface::Planks, boards.shaded(0.75)), |b| {
            b.upright_grain(true).cuboid([1.3, -0.38, 0.08], [1.33, 0.38, 1.8])
        });
        works.painted(WHITE.shaded(0.8), |b| {
            b.cuboid([-0.62, 0.95, 1.0], [0.62, 0.97, 1.6]);
            b.finish(Finish::new([30, 36, 38], 0.1))
                .both_ends(|b| panel(b, [0.025, 1.05], [0.57, 1.55], 0.975));
        });
        works.fitting(boards.shaded(0.8), |b| {
            b.both_ends(|b| b.both_sides(|b| b.cuboid([1.25, 0.9, -0.2], [1.32, 0.97, 1.79])));
            b.cuboid([-0.68, 0.95, 0.95], [0.68, 1.01, 1.0]);
            for z in [0.4, 1.45] {
                b.finish(IRON).cuboid([1.33, -0.4, z], [1.34, -0.05, z + 0.04]);
            }
            let butt = [[0.22, -0.1], [0.29, 0.45], [0.25, 0.9], [0.0, 0.86]];
            b.at([-1.62, 0.55, 0.0], |b| b.finish(TARRED).crease(50.0).lathe(Axis::Z, &butt, 10));
        });
        works.on_land("garden shed", 0.15)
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

/// A cast-iron letter box, with its slot towards +y.
pub fn pillar_box() -> Vec<Variant> {
    let mut works = Works::default();
    works.painted(IRON, |b| {
        b.crease(40.0).lathe(Axis::Z, &[[0.29, -0.5], [0.29, 0.3], [0.25, 0.35]], 16);
        b.cuboid([-0.12, 0.2, 1.17], [0.12, 0.256, 1.21]);
        let body = [[0.25, 0.35], [0.25, 1.3], [0.3, 1.34], [0.3, 1.4], [0.2, 1.49], [0.0, 1.54]];
        b.finish(POST_OFFICE_RED).lathe(Axis::Z, &body, 16);
        b.cuboid([-0.14, 0.2, 1.21], [0.14, 0.285, 1.24]);
        b.finish(WHITE).cuboid([-0.07, 0.2, 0.85], [0.07, 0.254, 1.06]);
    });
    works.fine(IRON, |b| {
        lettering(b, "POST", [0.0, 0.254, 1.02], 0.03);
        (0..5)
            .map(|line| 0.88 + 0.022 * line as f32)
            .for_each(|z| panel(b, [-0.05, z], [0.05, z + 0.006], 0.256));
        b.finish(POST_OFFICE_RED.shaded(0.85)).crease(60.0);
        for z in [0.42, 1.27] {
            b.lathe(Axis::Z, &[[0.25, z], [0.265, z + 0.012], [0.25, z + 0.024]], 16);
        }
    });
    vec![works.on_land("pillar box", 0.08)]
}

/// A red telephone kiosk with a domed roof, glazed on three sides.
pub fn phone_box() -> Vec<Variant> {
    let mut works = Works::default();
    works.painted(POST_OFFICE_RED, |b| {
        b.both_ends(|b| b.both_sides(|b| b.bevelled([0.35, 0.35, 0.1], [0.46, 0.46, 2.3], 0.015)));
        b.cuboid([-0.45, -0.45, 0.1], [0.45, 0.45, 0.4]);
        b.cuboid([-0.45, -0.45, 2.04], [0.45, 0.45, 2.3]);
        b.cuboid([-0.4, -0.45, 0.4], [0.4, -0.42, 2.04]);
        let dome = [(0.48, 2.3), (0.48, 2.36), (0.45, 2.43), (0.38, 2.5), (0.24, 2.55), (0.05, 2.57)];
        b.loft(&dome.map(|(r, z)| [[-r, -r], [r, -r], [r, r], [-r, r]].map(|[x, y]| vec3(x, y, z))));
        b.finish(IRON).cuboid([-0.48, -0.48, -0.5], [0.48, 0.48, 0.1]);
    });
    works.fitting(IRON, |b| {
        b.bevelled([-0.3, -0.42, 0.85], [-0.05, -0.25, 1.3], 0.01);
        b.bevelled([0.06, -0.42, 1.15], [0.26, -0.24, 1.27], 0.03);
        b.tube(&[[0.04, -0.32, 1.28], [0.1, -0.32, 1.32], [0.22, -0.32, 1.32], [0.28, -0.32, 1.28]], 0.02, 5);
        b.cuboid([0.0, -0.42, 1.12], [0.35, -0.2, 1.15]);
        panel(b.finish(WHITE), [-0.3, 1.42], [0.3, 1.85], -0.415);
    });
    for turn in [0.0, 90.0, 270.0] {
        works.placed([0.0; 3], turn, |works| {
            works.painted(POST_OFFICE_RED, |b| {
                b.both_ends(|b| b.cuboid([0.2, 0.42, 0.4], [0.225, 0.445, 2.04]));
                for z in (1..8).map(|row| 0.4 + 0.205 * row as f32) {
                    b.cuboid([-0.35, 0.42, z - 0.012], [0.35, 0.445, z + 0.012]);
                }
                panel(b.finish(WHITE), [-0.33, 2.11], [0.33, 2.23], 0.454);
            });
            works.solid(Fabric(Surface::Glass, GLASS), |b| panel(b, [-0.35, 0.4], [0.35, 2.04], 0.43));
            works.fine(IRON, |b| lettering(b, "TELEPHONE", [0.0, 0.454, 2.17], 0.08));
        });
    }
    vec![works.on_land("telephone box", 0.1)]
}

/// A stone cross on three steps.
pub fn war_memorial() -> Vec<Variant> {
    let mut works = Works::default();
    works.landmark(Fabric(Surface::Ashlar, DRESSED_STONE.shaded(1.15)), |b| {
        for (half, top) in [(1.5, 0.2), (1.15, 0.4), (0.8, 0.6), (0.42, 1.7)] {
            b.cuboid([-half, -half, -0.8], [half, half, top]);
        }
    });
    works.landmark(Fabric(Surface::Rock, DRESSED_STONE.shaded(1.25)), |b| {
        b.lathe(Axis::Z, &[[0.5, 1.7], [0.22, 1.95], [0.12, 4.6], [0.0, 4.66]], 8);
        b.cuboid([-0.5, -0.09, 3.9], [0.5, 0.09, 4.12]);
    });
    works.fitting(IRON, |b| b.both_ways(|b| panel(b, [-0.28, 0.85], [0.28, 1.5], 0.425)));
    works.fine(Finish::new([176, 150, 96], 0.5), |b| {
        b.both_ways(|b| {
            for (line, text) in ["TO THOSE", "OF THIS", "PARISH", "WHO FELL"].into_iter().enumerate() {
                lettering(b, text, [0.0, 0.425, 1.38 - 0.13 * line as f32], 0.07);
            }
        });
    });
    vec![works.on_land("war memorial", 0.15)]
}

/// A row of four leaning headstones along x.
pub fn gravestones() -> Vec<Variant> {
    let row = |seed| {
        let (mut works, mut random) = (Works::default(), Random::new(seed));
        works.solid(Fabric(Surface::Rock, DRESSED_STONE), |b| {
            for x in [-2.1, -0.7, 0.7, 2.1] {
                let (half, top) = (random.between(0.26, 0.38), random.between(0.75, 1.15));
                let side = [[half, -0.5], [half, top - 0.2], [half * 0.75, top - 0.07], [half * 0.3, top]];
                let face = Vec::from_iter(side.into_iter().chain(side.iter().rev().map(|&[x, z]| [-x, z])));
                b.finish(DRESSED_STONE.shaded(random.between(0.7, 1.2)));
                b.at([x + random.within(0.25), random.within(0.2), 0.0], |b| {
                    b.turned(Axis::X, random.within(8.0), |b| {
                        b.extrude(Axis::Y, &face, -0.05..0.05, 0.0);
                        lettering(b.finish(DRESSED_STONE.shaded(0.5)), "RIP", [0.0, 0.05, top - 0.22], 0.09);
                        for z in (0..4).map(|line| top - 0.36 - 0.07 * line as f32) {
                            let half = half * random.between(0.4, 0.75);
                            panel(b, [-half, z], [half, z + 0.018], 0.053);
                        }
                    })
                });
            }
        });
        works.on_land("gravestones", 0.1)
    };
    [1, 2].map(row).into()
}
