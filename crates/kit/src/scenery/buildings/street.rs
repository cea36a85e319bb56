//! What the Post Office stands in streets.

use glam::{Vec2, Vec3, vec2, vec3};
use tidewater_land::noise::smoothstep;

use super::{
    CLEAR_GLASS, CREAM, DRESSED_STONE, IRON, WHITE,
    signs::{lettering, round_barrel},
    works::{Works, ledge, panel, runs},
};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    scenery::Variant,
    stock::decal::Skin,
};

const POST_OFFICE_RED: Finish = Finish::new([112, 29, 25], 0.42);
const GILT: Finish = Finish::new([158, 126, 66], 0.4);

/// A cast-iron letter box, with its slot towards +y.
pub fn pillar_box() -> Vec<Variant> {
    const RADIUS: f32 = 0.25;
    const SIDES: usize = 28;
    let round = round_barrel(RADIUS);
    // A piece of the casting that follows the barrel and stands proud of it.
    let boss = |b: &mut Builder, half: f32, [low, high]: [f32; 2], proud: f32| {
        let section = |step: i32| {
            [(low, -0.01), (low, proud), (high, proud), (high, -0.01)]
                .map(|(z, lift)| round(vec2(half * step as f32 / 3.0, z), lift))
        };
        b.loft(&Vec::from_iter((-3..=3).map(section)));
    };
    let mut works = Works::default();
    works.painted(IRON.shaded(0.7), |b| {
        let base = [[0.285, -0.5], [0.285, 0.05], [0.275, 0.07], [0.275, 0.28], [0.262, 0.32], [RADIUS, 0.35]];
        b.lathe(Axis::Z, &base, SIDES);
        #[rustfmt::skip]
        let body = [
            [RADIUS, 0.35], [RADIUS, 0.6], [RADIUS, 0.95], [RADIUS, 1.27], [0.264, 1.285], [0.256, 1.3], [0.27, 1.34],
            [0.29, 1.345], [0.29, 1.39], [0.306, 1.395], [0.3, 1.415], [0.24, 1.46], [0.13, 1.497], [0.0, 1.51],
        ];
        b.finish(POST_OFFICE_RED).lathe(Axis::Z, &body, SIDES);
        boss(b, 0.15, [1.215, 1.24], 0.04);
        boss(b, 0.15, [1.15, 1.168], 0.02);
        boss(b.finish(IRON.shaded(0.2)), 0.135, [1.168, 1.215], 0.003);
        boss(b.finish(WHITE.shaded(0.92)), 0.075, [0.86, 1.05], 0.012);
    });
    works.fitting(POST_OFFICE_RED, |b| {
        for flute in 0..36 {
            b.turned(Axis::Z, 10.0 * flute as f32, |b| ledge(b, [-0.014, 0.28, 1.348], [0.014, 0.302, 1.39]));
        }
        boss(b, 0.19, [0.4, 1.12], 0.006);
        boss(b, 0.09, [0.845, 1.065], 0.01);
        boss(b.finish(POST_OFFICE_RED.shaded(0.4)), 0.197, [0.393, 1.127], 0.002);
        for z in [0.5, 0.98] {
            b.finish(POST_OFFICE_RED).rod(
                round(vec2(-0.195, z), 0.006),
                round(vec2(-0.195, z + 0.07), 0.006),
                0.011,
                5,
            );
        }
        b.finish(GILT).rod(round(vec2(0.155, 0.78), 0.0), round(vec2(0.155, 0.78), 0.012), 0.012, 6);
        boss(b.finish(WHITE), 0.025, [1.075, 1.11], 0.01);
    });
    works.fine(GILT, |b| {
        Skin(&round).write(b, "POST OFFICE", [0.0, 0.48], 0.034, 0.009);
        Skin(&round).write(b, "GR", [0.0, 0.64], 0.11, 0.009);
        b.at([0.0, RADIUS + 0.009, 0.73], |b| crown(b, 0.04));
        Skin(&round).write(b.finish(IRON), "COLLECTIONS", [0.0, 1.025], 0.015, 0.014);
        Skin(&round).write(b, "2", [0.0, 1.092], 0.024, 0.012);
        for (line, text) in ["8 30 AM", "12 15 PM", "5 45 PM", "SUNDAY", "3 PM"].into_iter().enumerate() {
            Skin(&round).write(b, text, [0.0, 0.99 - 0.026 * line as f32], 0.013, 0.014);
        }
    });
    vec![sun_faded(works, "pillar box", 1.38)]
}

/// A crown in low relief that faces +y and stands on the origin.
fn crown(b: &mut Builder, half: f32) {
    let side = [[0.7, 0.0], [0.7, 0.25], [1.0, 0.85], [0.7, 1.15], [0.12, 1.1], [0.12, 1.55]];
    let shape = side.into_iter().chain(side.iter().rev().map(|&[x, z]| [-x, z]));
    b.extrude(Axis::Y, &Vec::from_iter(shape.map(|at| Vec2::from(at) * half)), -0.01..0.004, 0.0);
}

/// A red telephone kiosk with a domed roof, glazed on three sides. Its door faces +y.
pub fn phone_box() -> Vec<Variant> {
    let mut works = Works::default();
    let dome = |x: f32, y: f32| 2.56 - 0.62 * (x * x + y * y);
    works.painted(POST_OFFICE_RED, |b| {
        b.both_ends(|b| b.both_sides(|b| b.bevelled([0.35, 0.35, 0.1], [0.46, 0.46, 2.1], 0.015)));
        b.cuboid([-0.4, -0.45, 0.1], [0.4, -0.42, 2.04]);
        b.bevelled([-0.475, -0.475, 2.04], [0.475, 0.475, 2.085], 0.012);
        b.cuboid([-0.44, -0.44, 2.08], [0.44, 0.44, 2.28]);
        let across = || (-4..=4).map(|step| 0.115 * step as f32);
        b.sheet(&Vec::from_iter(across().map(|y| Vec::from_iter(across().map(|x| vec3(x, y, dome(x, y)))))));
        b.finish(IRON.shaded(0.7)).bevelled([-0.475, -0.475, -0.5], [0.475, 0.475, 0.12], 0.015);
        b.finish(DRESSED_STONE).cuboid([-0.42, -0.42, 0.1], [0.42, 0.42, 0.125]);
        b.finish(CREAM).cuboid([-0.42, -0.42, 2.02], [0.42, 0.42, 2.04]);
    });
    works.fitting(IRON.shaded(0.7), |b| {
        panel(b, [-0.33, 0.8], [0.33, 1.9], -0.417);
        b.bevelled([0.06, -0.42, 1.15], [0.26, -0.24, 1.27], 0.03);
        b.tube(&[[0.04, -0.32, 1.28], [0.1, -0.32, 1.32], [0.22, -0.32, 1.32], [0.28, -0.32, 1.28]], 0.02, 5);
        b.tube(&[[0.28, -0.32, 1.28], [0.31, -0.22, 1.1], [0.26, -0.19, 0.98], [0.2, -0.25, 1.14]], 0.006, 3);
        b.cuboid([0.0, -0.42, 1.12], [0.35, -0.2, 1.15]);
        b.finish(IRON.shaded(1.6)).bevelled([-0.3, -0.42, 0.85], [-0.05, -0.25, 1.3], 0.01);
        b.finish(CREAM).cuboid([0.04, -0.42, 0.88], [0.3, -0.22, 0.97]);
        b.finish(WHITE).both_ends(|b| panel(b, [0.03, 1.45], [0.29, 1.82], -0.413));
        b.at([0.16, -0.24, 1.21], |b| b.cylinder(Axis::Y, 0.04, 0.0..0.008, 8));
        b.finish(Finish::new([170, 168, 160], 0.3).metal());
        b.rod([-0.18, -0.25, 1.15], [-0.18, -0.23, 1.15], 0.022, 6);
        b.tube(&[[0.32, 0.45, 1.08], [0.32, 0.49, 1.1], [0.32, 0.49, 1.22], [0.32, 0.45, 1.24]], 0.01, 4);
        for z in [0.4, 1.1, 1.8] {
            b.finish(POST_OFFICE_RED.shaded(0.7)).rod([-0.36, 0.46, z], [-0.36, 0.46, z + 0.1], 0.014, 5);
        }
    });
    for turn in [0.0, 90.0, 180.0, 270.0] {
        works.placed([0.0; 3], turn, |works| {
            works.painted(POST_OFFICE_RED, |b| {
                let arch =
                    Vec::from_iter((-4..=4).map(|step| 0.115 * step as f32).map(|x| vec2(x, dome(x, 0.46))));
                let pediment = [&arch[..], &[vec2(0.46, 2.26), vec2(-0.46, 2.26)]].concat();
                b.extrude(Axis::Y, &pediment, 0.42..0.46, 0.0);
                let moulding = Vec::from_iter(arch.iter().map(|at| vec3(at.x, 0.46, at.y - 0.008)));
                b.sweep(&outline::rectangle([-0.016, -0.014], [0.016, 0.014]), &moulding);
                ledge(b.finish(WHITE), [-0.32, 0.44, 2.115], [0.32, 0.446, 2.215]);
                panel(b.finish(IRON.shaded(0.3)), [-0.3, 2.235], [0.3, 2.248], 0.443);
            });
            works.fine(IRON, |b| {
                lettering(b, "TELEPHONE", [0.0, 0.446, 2.165], 0.07);
                b.finish(GILT).at([0.0, 0.462, 2.29], |b| crown(b, 0.055));
            });
            if turn != 180.0 {
                glazed_side(works);
            }
        });
    }
    vec![sun_faded(works, "telephone box", 2.25)]
}

fn glazed_side(works: &mut Works) {
    works.painted(POST_OFFICE_RED, |b| {
        b.cuboid([-0.35, 0.41, 0.12], [0.35, 0.445, 0.38]);
        b.cuboid([-0.35, 0.41, 1.97], [0.35, 0.445, 2.04]);
        b.both_ends(|b| {
            b.cuboid([0.185, 0.42, 0.38], [0.203, 0.442, 1.97]);
            b.cuboid([0.3, 0.41, 0.38], [0.35, 0.445, 1.97]);
        });
        for z in (1..8).map(|row| 0.38 + 0.199 * row as f32) {
            b.cuboid([-0.3, 0.42, z - 0.009], [0.3, 0.442, z + 0.009]);
        }
        ledge(b.finish(POST_OFFICE_RED.shaded(0.88)), [-0.29, 0.445, 0.17], [0.29, 0.453, 0.33]);
    });
    works.solid(CLEAR_GLASS, |b| panel(b, [-0.3, 0.38], [0.3, 1.97], 0.43));
}

/// Chalky from the height `top` up, streaked below that, and splashed by the road.
fn sun_faded(works: Works, name: &str, top: f32) -> Variant {
    let (chalk, splash) = (Finish::new([140, 78, 66], 0.75), Finish::new([74, 68, 56], 0.9));
    works.weathered(name, 0.05, |at: Vec3, finish| {
        finish
            .shaded(1.0 - 0.22 * runs(at * 2.0, 6.0))
            .under(chalk, 0.45 * smoothstep(top, top + 0.2, at.z))
            .under(splash, 0.5 * smoothstep(0.35, 0.0, at.z))
    })
}
