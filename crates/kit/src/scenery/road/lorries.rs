//! Five-ton lorries: a coal merchant's dropside with a bonnet, and a flatbed and a tanker with flat fronts.

use glam::{Vec2, Vec3, vec3};
use rayon::prelude::*;
use tidewater_land::noise::Random;
use tidewater_scene::Model;

use super::{
    FIRST_COLOUR, RUBBER, SECOND_COLOUR, UNDERSIDE,
    bodywork::{Body, Design, Level, Livery},
    fittings::tail_lamp,
    pressing::Pressing,
};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    scenery::{
        buildings::goods::{churn, sack},
        chance::Chance,
    },
    stock::decal::Skin,
};

/// The top of the load bed, x at its tail, and half its width.
const FLOOR: f32 = 1.15;
const TAIL: f32 = -3.0;
const HALF_WIDTH: f32 = 1.06;

const CHASSIS: Finish = UNDERSIDE;
const BOARDS: Finish = Finish::new([112, 100, 84], 0.9);
const SIGN_WRITING: Finish = Finish::new([214, 196, 140], 0.5);

const BONNETED: Design = Design {
    name: "coal lorry",
    pressings: &[
        Pressing {
            rings: &[
                [0.6, 0.45, 1.85, 0.86],
                [0.9, 0.43, 1.9, 0.9],
                [1.38, 0.43, 1.9, 0.89],
                [1.48, 0.5, 1.8, 0.8],
            ],
            squareness: 5.0,
            offset: 0.0,
            finish: FIRST_COLOUR,
        },
        Pressing {
            rings: &[
                [1.36, 0.44, 1.88, 0.885],
                [1.5, 0.44, 1.85, 0.88],
                [1.98, 0.48, 1.68, 0.8],
                [2.12, 0.58, 1.55, 0.66],
                [2.17, 0.9, 1.25, 0.0],
            ],
            squareness: 5.0,
            offset: 0.0,
            finish: FIRST_COLOUR,
        },
        Pressing {
            rings: &[
                [0.58, 1.0, 2.98, 0.5],
                [0.9, 1.0, 3.0, 0.54],
                [1.3, 1.0, 2.95, 0.54],
                [1.45, 1.1, 2.78, 0.4],
                [1.49, 1.4, 2.3, 0.0],
            ],
            squareness: 3.2,
            offset: 0.0,
            finish: FIRST_COLOUR,
        },
        Pressing {
            rings: &[
                [0.55, 1.42, 2.92, 0.3],
                [0.8, 1.55, 2.92, 0.31],
                [1.02, 1.75, 2.78, 0.3],
                [1.11, 2.0, 2.55, 0.18],
                [1.12, 2.15, 2.4, 0.0],
            ],
            squareness: 3.4,
            offset: 0.69,
            finish: SECOND_COLOUR,
        },
    ],
    glazing: [1.53, 1.93],
    pillars: &[0.78],
    back_light: 0.4,
    doors: &[1.62, 0.78],
    seats: &[0.62],
    axles: [2.25, -1.6],
    wheel: [0.43, 0.96],
    grille: [0.27, 0.78, 1.24],
    headlamp: [0.62, 0.99],
    plates: [[3.09, 0.52], [TAIL, 0.86]],
    heavy: true,
    extras: coal_body,
};

const FLAT_FRONTED: Design = Design {
    name: "milk lorry",
    pressings: &[
        Pressing {
            rings: &[
                [0.52, 1.2, 2.95, 1.0],
                [0.8, 1.2, 3.02, 1.04],
                [1.3, 1.2, 3.0, 1.03],
                [1.56, 1.22, 2.88, 0.99],
                [1.62, 1.3, 2.7, 0.9],
            ],
            squareness: 4.6,
            offset: 0.0,
            finish: FIRST_COLOUR,
        },
        Pressing {
            rings: &[
                [1.5, 1.22, 2.86, 0.99],
                [1.64, 1.22, 2.82, 0.98],
                [2.16, 1.26, 2.62, 0.9],
                [2.31, 1.38, 2.48, 0.74],
                [2.37, 1.7, 2.15, 0.0],
            ],
            squareness: 5.0,
            offset: 0.0,
            finish: SECOND_COLOUR,
        },
    ],
    glazing: [1.67, 2.11],
    pillars: &[1.62],
    back_light: 0.6,
    doors: &[2.6, 1.62],
    seats: &[1.45],
    axles: [2.0, -1.6],
    wheel: [0.43, 0.99],
    grille: [0.48, 0.82, 1.24],
    headlamp: [0.7, 1.0],
    plates: [[3.1, 0.5], [TAIL, 0.86]],
    heavy: true,
    extras: milk_body,
};

/// Six lorries.
pub fn lorries() -> Vec<Model> {
    const BLACK: [u8; 3] = [24, 24, 24];
    const CREAM: [u8; 3] = [204, 194, 164];
    let types: [(Design, &[Livery]); 3] = [
        (BONNETED, &[([40, 74, 54], BLACK, "JAF 582"), ([112, 36, 32], BLACK, "HTT 307")]),
        (FLAT_FRONTED, &[([52, 80, 122], CREAM, "VCV 914"), ([110, 40, 40], CREAM, "263 BRL")]),
        (
            Design { name: "tanker", extras: tank_body, ..FLAT_FRONTED },
            &[([46, 88, 62], [46, 88, 62], "718 EDV"), ([150, 46, 34], CREAM, "XUO 455")],
        ),
    ];
    types.par_iter().flat_map_iter(|(design, liveries)| design.painted(liveries)).collect()
}

/// The frame behind the cab, with its axle, springs, tank, mudguards and lamps.
fn chassis(b: &mut Builder, body: &Body, level: Level) {
    let (axle, [radius, track]) = (body.design.axles[1], body.design.wheel);
    b.finish(CHASSIS).cuboid([TAIL + 0.05, -0.44, 0.7], [1.4, 0.44, 0.94]);
    if level == Level::Far {
        return;
    }
    let near = level == Level::Near;
    b.rod([axle, -track + 0.1, radius], [axle, track - 0.1, radius], 0.07, 6);
    b.rod([axle, 0.0, radius], [1.0, 0.0, 0.65], 0.04, 4);
    b.finish(CHASSIS.shaded(1.8)).rod([-0.5, 0.68, 0.7], [0.35, 0.68, 0.7], 0.2, if near { 14 } else { 6 });
    b.both_sides(|b| {
        let mut guard =
            outline::arc([axle, radius], [radius + 0.11; 2], [15.0, 175.0], if near { 10 } else { 4 });
        guard.extend(outline::arc(
            [axle, radius],
            [radius + 0.095; 2],
            [175.0, 15.0],
            if near { 10 } else { 4 },
        ));
        b.finish(CHASSIS.shaded(1.3)).extrude(Axis::Y, &guard, track - 0.48..track + 0.03, 0.0);
        b.at([TAIL + 0.03, 0.8, 0.9], |b| tail_lamp(b, near));
        if near {
            for (leaf, half) in [0.62, 0.48, 0.32].into_iter().enumerate() {
                let z = 0.55 - 0.025 * leaf as f32;
                let bow = [-1.0, -0.5, 0.0, 0.5, 1.0]
                    .map(|at: f32| [axle + at * half, 0.44, z + 0.4 * (at * half).powi(2)]);
                b.finish(CHASSIS).sweep(&outline::rectangle([-0.035, -0.01], [0.035, 0.01]), &bow);
            }
            let x = axle - radius - 0.12;
            b.finish(RUBBER).cuboid([x, track - 0.44, 0.24], [x + 0.01, track, 0.5]);
        }
    });
    if near {
        b.finish(CHASSIS).at([axle, 0.0, radius], |b| {
            b.crease(70.0).lathe(Axis::X, &outline::arc([0.0; 2], [0.19; 2], [-90.0, 90.0], 5), 10)
        });
        b.bevelled([-0.3, -0.85, 0.56], [0.25, -0.45, 0.86], 0.015);
    }
}

/// A planked bed on cross bearers as far forward as `front`, with a headboard and rope hooks.
fn bed(b: &mut Builder, front: f32, level: Level) {
    b.finish(BOARDS).cuboid([TAIL, -HALF_WIDTH, FLOOR - 0.1], [front, HALF_WIDTH, FLOOR - 0.004]);
    boarding(b, [front, HALF_WIDTH], [front, -HALF_WIDTH], 5, level);
    if level == Level::Far {
        return;
    }
    b.finish(FIRST_COLOUR).both_sides(|b| {
        b.cuboid([TAIL - 0.01, HALF_WIDTH - 0.03, FLOOR - 0.12], [front, HALF_WIDTH + 0.02, FLOOR + 0.01]);
    });
    for x in (0..7).map(|bearer| TAIL + 0.05 + (front - TAIL - 0.2) * bearer as f32 / 6.0) {
        b.finish(CHASSIS.shaded(1.6))
            .cuboid([x, 0.03 - HALF_WIDTH, 0.94], [x + 0.07, HALF_WIDTH - 0.03, FLOOR - 0.1]);
        if level == Level::Near {
            let hook = [[0.0, 1.04], [0.0, 0.96], [0.04, 0.94], [0.06, 0.98]]
                .map(|[out, z]| [x, HALF_WIDTH - 0.02 + out, z]);
            b.both_sides(|b| b.tube(&hook, 0.008, 3));
        }
    }
    if level == Level::Near {
        let mut random = Random::new(4);
        for y in (0..12).map(|plank| (plank as f32 / 6.0 - 1.0) * HALF_WIDTH) {
            let corners = [[TAIL, y], [front, y], [front, y + 0.168], [TAIL, y + 0.168]];
            b.finish(BOARDS.shaded(random.between(0.85, 1.2)))
                .quad(corners.map(|[x, y]| [x, y, FLOOR]), [12, 1]);
        }
    }
}

/// A wall of painted planks that stands on the bed between two points, strapped with iron.
fn boarding(b: &mut Builder, from: [f32; 2], to: [f32; 2], planks: usize, level: Level) {
    const PLANK: f32 = 0.16;
    let (from, to, height) = (Vec2::from(from), Vec2::from(to), planks as f32 * PLANK);
    let paint = Finish { roughness: 0.55, ..FIRST_COLOUR };
    if level != Level::Near {
        let z = FLOOR + height / 2.0;
        return b.finish(paint).beam(from.extend(z), to.extend(z), 0.04, height);
    }
    let section = outline::rounded(&outline::rectangle([-0.02, -0.079], [0.02, 0.079]), 0.008, 1);
    for z in (0..planks).map(|plank| FLOOR + (plank as f32 + 0.5) * PLANK) {
        b.finish(paint)
            .sweep(&section, &[0.0, 0.25, 0.5, 0.75, 1.0].map(|share| from.lerp(to, share).extend(z)));
    }
    for at in [0.02, 0.14, 0.86, 0.98].map(|share| from.lerp(to, share)) {
        b.finish(CHASSIS.shaded(1.4)).beam(at.extend(FLOOR - 0.08), at.extend(FLOOR + height), 0.056, 0.056);
    }
}

/// Writes on both sides of the lorry, at `y` from its centre line.
fn sign(b: &mut Builder, text: &str, [x, y, z]: [f32; 3], height: f32) {
    for side in [1.0, -1.0] {
        let board = |at: Vec2, lift: f32| vec3(x + side * at.x, -side * (y + lift), at.y);
        Skin(&board).write(b.finish(SIGN_WRITING), text, [0.0, z], height, 0.004);
    }
}

fn coal_body(b: &mut Builder, body: &Body, level: Level) {
    const FRONT: f32 = 0.36;
    const SACKING: Finish = Finish::new([58, 50, 42], 0.95);
    chassis(b, body, level);
    bed(b, FRONT, level);
    b.both_sides(|b| boarding(b, [TAIL, HALF_WIDTH], [FRONT, HALF_WIDTH], 3, level));
    if level == Level::Far {
        return;
    }
    boarding(b, [TAIL, HALF_WIDTH], [TAIL, -HALF_WIDTH], 3, level);
    b.finish(RUBBER).both_sides(|b| b.cuboid([0.6, 0.7, 0.52], [1.6, 0.99, 0.56]));
    let mut random = Random::new(7);
    for place in 0..14 {
        let at = vec3(0.05 - 0.46 * (place / 4) as f32, 0.5 * (place % 4) as f32 - 0.75, FLOOR);
        b.finish(SACKING.shaded(random.between(0.7, 1.3)));
        b.at(at, |b| sack(b, &mut random, if level == Level::Near { 12 } else { 4 }));
    }
    if level == Level::Near {
        sign(b, "R TREGEAR AND SON", [-1.32, HALF_WIDTH + 0.02, FLOOR + 0.4], 0.13);
        sign(b, "COAL AND COKE", [-1.32, HALF_WIDTH + 0.02, FLOOR + 0.24], 0.1);
    }
}

fn milk_body(b: &mut Builder, body: &Body, level: Level) {
    const FRONT: f32 = 1.12;
    chassis(b, body, level);
    bed(b, FRONT, level);
    if level == Level::Far {
        return b
            .finish(Finish::new([130, 132, 130], 0.5))
            .cuboid([-0.9, -0.95, FLOOR], [FRONT, 0.95, FLOOR + 0.65]);
    }
    let mut random = Random::new(2);
    for place in (0..24).filter(|place| ![17, 21].contains(place)) {
        let at = vec3(0.86 - 0.39 * (place / 5) as f32, 0.4 * (place % 5) as f32 - 0.8, FLOOR);
        b.at(at + (random.in_disc() * 0.02).extend(0.0), |b| churn(b, &mut random, level == Level::Near));
    }
    if level == Level::Near {
        let chain = [[FRONT, 0.7], [0.1, 0.5], [-0.92, 0.62]];
        b.finish(CHASSIS.shaded(2.0)).both_sides(|b| {
            b.tube(&chain.map(|[x, z]| [x, HALF_WIDTH - 0.03, FLOOR + z]), 0.012, 4);
            b.rod([-0.92, HALF_WIDTH - 0.03, FLOOR], [-0.92, HALF_WIDTH - 0.03, FLOOR + 0.68], 0.02, 5);
        });
        sign(b, "VALE DAIRIES   MILK COLLECTION", [-0.9, HALF_WIDTH + 0.02, FLOOR - 0.055], 0.09);
    }
}

fn tank_body(b: &mut Builder, body: &Body, level: Level) {
    const AXIS: f32 = 1.62;
    const RADII: Vec2 = Vec2::new(0.98, 0.62);
    chassis(b, body, level);
    let barrel = [
        [0.0, -2.95],
        [0.6, -2.9],
        [0.94, -2.8],
        [1.0, -2.72],
        [1.0, -1.5],
        [1.0, -0.3],
        [1.0, 0.88],
        [0.94, 0.96],
        [0.0, 1.08],
    ];
    let (profile, sides) = match level {
        Level::Near => (&barrel[..], 32),
        Level::Middle => (&barrel[..], 12),
        Level::Far => (&[[0.0, -2.9], [1.0, -2.8], [1.0, 1.0], [0.0, 1.05]][..], 6),
    };
    b.at(Vec3::Z * AXIS, |b| {
        b.finish(FIRST_COLOUR).scaled([1.0, RADII.x, RADII.y], |b| b.lathe(Axis::X, profile, sides))
    });
    if level == Level::Far {
        return;
    }
    b.finish(FIRST_COLOUR).both_sides(|b| b.bevelled([-2.8, 0.6, 1.0], [0.95, HALF_WIDTH, 1.2], 0.03));
    for x in [-2.1, -0.9, 0.3] {
        b.finish(CHASSIS).cuboid([x - 0.06, -0.7, 0.92], [x + 0.06, 0.7, 1.3]);
        b.finish(SECOND_COLOUR).rod([x, 0.0, 2.15], [x, 0.0, 2.36], 0.22, sides / 2);
    }
    if level == Level::Near {
        for side in [1.0, -1.0] {
            let skin = |at: Vec2, lift: f32| {
                let round = Vec2::from_angle(at.y / RADII.y) * (RADII + lift);
                vec3(side * at.x - 0.9, -side * round.x, AXIS + round.y)
            };
            Skin(&skin).write(b.finish(SIGN_WRITING), "WESTERN OILS", [0.0, 0.06], 0.27, 0.02);
        }
        b.finish(RUBBER).both_sides(|b| b.rod([-2.6, 0.98, 1.25], [0.7, 0.98, 1.25], 0.045, 6));
        b.both_sides(|b| {
            b.tube(&[[-3.0, 0.2, 0.95], [-3.0, 0.2, 2.2], [-2.8, 0.2, 2.36], [-2.55, 0.2, 2.22]], 0.015, 4)
        });
        for z in [1.1, 1.4, 1.7, 2.0] {
            b.rod([-3.0, -0.2, z], [-3.0, 0.2, z], 0.012, 4);
        }
    }
}
