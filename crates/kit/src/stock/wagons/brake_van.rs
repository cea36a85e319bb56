//! The guard's van: a cabin with a stove and look-outs, between two verandas.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};

use super::{
    cabin,
    timber::{BAUXITE, Roof, wall},
};
use crate::{
    modelling::{Axis, Builder, Finish, outline, pierce},
    stock::{
        Size, VehicleModel,
        decal::{Skin, right_side},
        hardware::lining,
        lamps::{EndLamps, RED_LENS, hand_lamp},
        layers::Layers,
        materials::{self, PLANK},
        palette::{GLASS, IRON, SOOT, WHITE},
        underframe::{self, FLOOR},
    },
};

const HALF_WIDTH: f32 = 1.2;
const PLANKS: std::ops::Range<i32> = 7..19;
const EAVES: f32 = PLANKS.end as f32 * PLANK;
/// The number of the first plank above the veranda's wall.
const WAIST: i32 = 13;
/// From the middle to the end of the cabin, and of the veranda.
const CABIN: f32 = 1.65;
const VERANDA: f32 = 2.5;
/// The middle of each window in an end of the cabin, by y.
const WINDOWS: [f32; 3] = [-0.72, 0.0, 0.72];
const FRAMING: Finish = Finish { colour: [100, 69, 55], ..BAUXITE };
const BOARDS: Finish = Finish::new([104, 94, 82], 0.9);
const CONCRETE: Finish = Finish::new([112, 109, 102], 0.95);

pub fn brake_van(size: Size) -> VehicleModel {
    let end = size.headstock();
    let roof = Roof { half_length: VERANDA, half_width: HALF_WIDTH, eaves: EAVES, rise: 0.34 };
    let mut layers = Layers::default();
    underframe::build(&mut layers, size);
    roof.cover(&mut layers.plating);
    roof.battens(&mut layers.fittings);
    layers.frame.finish(BOARDS).cuboid([0.01 - end, -1.19, FLOOR - 0.01], [end - 0.01, 1.19, FLOOR + 0.03]);
    layers.frame.finish(SOOT).at([cabin::STOVE[0], cabin::STOVE[1], roof.height(cabin::STOVE[1])], |b| {
        b.lathe(Axis::Z, &[[0.12, 0.0], [0.06, 0.1], [0.06, 0.38], [0.1, 0.39], [0.0, 0.45]], 8);
    });
    layers.plating.both_ways(|b| {
        b.finish(CONCRETE).bevelled([VERANDA + 0.02, -1.15, FLOOR], [end - 0.03, 1.15, FLOOR + 0.2], 0.025);
        b.finish(FRAMING).both_ends(posts);
        look_out(b);
        b.finish(BOARDS).cuboid([0.25 - end, -1.42, 0.36], [end - 0.25, -1.19, 0.4]);
    });
    let mut seed = 20;
    layers.shell.both_ways(|b| {
        seed += 3;
        walls(b, seed);
        roof.gable(b, CABIN);
        roof.gable(b, VERANDA);
    });
    cabin::furnish(&mut layers.interior);
    for y in WINDOWS {
        layers.panes.finish(GLASS).both_ways(|b| b.polygon(&window(y)));
        layers.fittings.finish(FRAMING).both_ways(|b| {
            let corners = window(y);
            (0..4).for_each(|side| b.beam(corners[side], corners[(side + 1) % 4], 0.04, 0.04));
        });
    }
    layers.glass.finish(GLASS).both_ways(|b| {
        b.cuboid([-0.335, -HALF_WIDTH - 0.17, 2.42], [0.335, -HALF_WIDTH - 0.05, 2.7]);
    });
    layers.fittings.both_ways(|b| {
        b.both_ends(|b| handrails(b, end));
        markings(b);
    });
    layers.tiny.finish(FRAMING.shaded(0.75)).both_sides(|b| b.both_ends(fastenings));
    tail_lamps(&mut layers);
    let body = layers.model("brake van", &materials::PLANKS, 0.9, |at, _, finish| roof.sooted(at, finish));
    let mut van = underframe::vehicle(body, size, &[[1.0, 0.95, 0.88], [0.64, 1.32, 2.0]]);
    van.lamps[1] =
        EndLamps { tail: TAIL_LAMPS.map(|lamp| lamp - Vec3::X * 0.112).into(), ..EndLamps::default() };
    van
}

fn window(y: f32) -> [Vec3; 4] {
    [[-0.2, 2.35], [0.2, 2.35], [0.2, 2.9], [-0.2, 2.9]].map(|[across, z]| Vec3::new(CABIN, y + across, z))
}

fn walls(b: &mut Builder, seed: u32) {
    let w = HALF_WIDTH;
    let mut boards = Builder::new();
    wall(&mut boards, [-CABIN, -w], [CABIN, -w], PLANKS, seed);
    wall(&mut boards, [CABIN, -w], [CABIN, w], PLANKS, seed + 1);
    let mut boards = boards.build();
    for y in WINDOWS {
        pierce(&mut boards, &window(y), 0.05);
    }
    b.append(&boards);
    b.append(&lining(&boards, cabin::LINING, |_| true));
    wall(b, [VERANDA, -w], [VERANDA, w], PLANKS.start..WAIST, seed + 2);
    wall(b, [VERANDA - 0.05, w], [VERANDA - 0.05, -w], PLANKS.start..WAIST, seed + 2);
}

fn posts(b: &mut Builder) {
    let (y, waist) = (-HALF_WIDTH, WAIST as f32 * PLANK);
    for x in [CABIN - 0.04, VERANDA - 0.04] {
        b.cuboid([x - 0.055, y - 0.015, FLOOR - 0.05], [x + 0.055, y + 0.09, EAVES]);
    }
    b.cuboid([0.85, y - 0.025, FLOOR - 0.05], [0.92, y, EAVES]);
    b.cuboid([0.0, y - 0.012, EAVES - 0.13], [VERANDA, y + 0.05, EAVES]);
    b.cuboid([0.0, y - 0.02, FLOOR - 0.06], [VERANDA, y + 0.02, FLOOR + 0.05]);
    b.cuboid([VERANDA - 0.08, y, waist], [VERANDA + 0.03, 0.0, waist + 0.05]);
    b.cuboid([VERANDA - 0.06, -0.44, FLOOR], [VERANDA + 0.025, -0.37, EAVES + 0.02]);
}

/// A bolt through each plank, where it crosses an upright.
fn fastenings(b: &mut Builder) {
    let (low, middle) = (FLOOR + 0.5 * PLANK, |plank: i32| (plank as f32 - 0.5) * PLANK);
    for (x, y) in [(0.885, HALF_WIDTH + 0.025), (CABIN - 0.04, HALF_WIDTH + 0.015)] {
        b.rivets([x, y, low], [x, y, middle(PLANKS.end)], PLANKS.len(), Vec3::Y, 0.015);
    }
    b.rivets([VERANDA + 0.025, 0.405, low], [VERANDA + 0.025, 0.405, middle(WAIST)], 6, Vec3::X, 0.015);
}

/// The bay from which the guard sees along the train.
fn look_out(b: &mut Builder) {
    let y = -HALF_WIDTH;
    let bay = [[y, 1.75], [y - 0.22, 2.2], [y - 0.22, 2.8], [y, 2.98]];
    b.extrude(Axis::X, &bay, -0.33..0.33, 0.0);
}

fn handrails(b: &mut Builder, end: f32) {
    let (wall, y) = (-HALF_WIDTH, -HALF_WIDTH - 0.07);
    b.finish(WHITE.shaded(0.9)).rod([0.0, y, 1.68], [CABIN - 0.06, y, 1.68], 0.016, 5);
    for x in [CABIN - 0.06, VERANDA - 0.04] {
        b.tube(&[[x, wall, 1.3], [x, y, 1.34], [x, y, 2.5], [x, wall, 2.54]], 0.016, 5);
    }
    b.tube(&[[VERANDA, -1.12, 1.95], [end - 0.1, -1.12, 1.95], [end - 0.1, -1.12, FLOOR]], 0.016, 5);
    b.finish(IRON).rod([CABIN, wall + 0.03, 2.15], [VERANDA, wall + 0.03, 2.15], 0.016, 4);
    for x in [0.7, CABIN, end - 0.35] {
        b.sweep(
            &outline::rectangle([-0.02, -0.012], [0.02, 0.012]),
            &[[x, -1.0, 1.05], [x, -1.2, 0.9], [x, -1.2, 0.37]],
        );
    }
    b.finish(BOARDS).cuboid([CABIN - 0.1, -1.38, 0.88], [VERANDA + 0.1, -1.05, 0.92]);
}

fn markings(b: &mut Builder) {
    let side = right_side(HALF_WIDTH);
    let skin = Skin(&side);
    skin.patch(b.finish(SOOT), &outline::rectangle([-1.53, 1.28], [-0.94, 1.58]), 0.004);
    skin.write(b.finish(WHITE), "20T", [-1.39, 1.5], 0.09, 0.008);
    skin.write(b, "B952107", [-1.235, 1.36], 0.095, 0.008);
}

/// One on the rear wall and one on each corner post, all showing red to the rear.
const TAIL_LAMPS: [Vec3; 3] = [
    Vec3::new(-VERANDA - 0.08, 0.0, 1.95),
    Vec3::new(-VERANDA - 0.08, 1.32, 2.68),
    Vec3::new(-VERANDA - 0.08, -1.32, 2.68),
];

fn tail_lamps(layers: &mut Layers) {
    for origin in TAIL_LAMPS {
        let lens = Affine3A::from_rotation_translation(Quat::from_rotation_z(PI), origin - Vec3::X * 0.108);
        layers.fittings.transformed(lens, |b| hand_lamp().parts.iter().for_each(|part| b.append(&part.mesh)));
        layers.glass.finish(RED_LENS).transformed(lens, |b| b.cylinder(Axis::X, 0.056, -0.02..0.002, 12));
    }
}
