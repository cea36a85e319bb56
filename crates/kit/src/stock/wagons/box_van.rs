//! A planked van with steel framing outside and a sliding door in each side.

use glam::Vec3;

use super::timber::{BAUXITE, Roof, wall};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    stock::{
        Size, VehicleModel,
        decal::{Skin, right_side},
        layers::Layers,
        materials::{self, PLANK},
        palette::{IRON, RUST, SOOT, WHITE},
        spaced,
        underframe::{self, FLOOR},
    },
};

const HALF_WIDTH: f32 = 1.3;
const PLANKS: std::ops::Range<i32> = 7..20;
const EAVES: f32 = PLANKS.end as f32 * PLANK;
const HALF_DOOR: f32 = 0.9;
const DOOR_FACE: f32 = HALF_WIDTH + 0.08;
const FRAMING: Finish = Finish { colour: [86, 60, 49], ..BAUXITE };

/// Bauxite as it is, fresh and filthy, and two greys.
const TINTS: [[f32; 3]; 5] =
    [[1.0, 1.0, 1.0], [0.64, 1.32, 2.0], [1.15, 0.88, 0.72], [0.58, 0.66, 0.76], [0.46, 0.95, 1.5]];

pub fn box_van(size: Size) -> VehicleModel {
    let end = size.headstock();
    let roof = Roof { half_length: end, half_width: HALF_WIDTH, eaves: EAVES, rise: 0.4 };
    let mut layers = Layers::default();
    underframe::build(&mut layers, size);
    roof.cover(&mut layers.plating);
    roof.battens(&mut layers.fittings);
    layers.frame.finish(IRON).cuboid([0.01 - end, -1.29, FLOOR - 0.01], [end - 0.01, 1.29, FLOOR + 0.02]);

    let mut seed = 0;
    layers.shell.both_ways(|b| {
        seed += 4;
        wall(b, [-end, -HALF_WIDTH], [-HALF_DOOR, -HALF_WIDTH], PLANKS, seed);
        wall(b, [HALF_DOOR, -HALF_WIDTH], [end, -HALF_WIDTH], PLANKS, seed + 1);
        wall(b, [-HALF_DOOR, -DOOR_FACE], [HALF_DOOR, -DOOR_FACE], PLANKS.start..PLANKS.end - 1, seed + 2);
        wall(b, [-HALF_DOOR, -HALF_WIDTH], [HALF_DOOR, -HALF_WIDTH], PLANKS.end - 1..PLANKS.end, seed + 2);
        wall(b, [end, -HALF_WIDTH], [end, HALF_WIDTH], PLANKS, seed + 3);
        roof.gable(b, end);
    });

    let posts: Vec<f32> = spaced(HALF_DOOR + 0.07, end - 0.05, 2 + ((end - 1.2) / 1.9) as usize).collect();
    layers.plating.finish(FRAMING).both_ways(door_frame);
    layers.fittings.both_ways(|b| {
        b.finish(FRAMING).both_ends(|b| side_framing(b, &posts));
        end_framing(b, end, roof);
        door_gear(b, (3.0 * HALF_DOOR).min(end));
        markings(b, end);
    });
    layers.tiny.finish(FRAMING.under(RUST, 0.5)).both_sides(|b| {
        b.both_ends(|b| {
            for &x in &posts {
                let at = |plank: i32| [x - 0.03, HALF_WIDTH + 0.015, (plank as f32 + 0.5) * PLANK];
                b.rivets(at(PLANKS.start), at(PLANKS.end - 1), PLANKS.len(), Vec3::Y, 0.016);
            }
        });
    });
    let body = layers.model("box van", &materials::PLANKS, 1.0, |at, _, finish| roof.sooted(at, finish));
    underframe::vehicle(body, size, &TINTS)
}

fn side_framing(b: &mut Builder, posts: &[f32]) {
    let (y, last) = (-HALF_WIDTH, posts[posts.len() - 1]);
    for &x in posts {
        b.cuboid([x - 0.06, y - 0.015, FLOOR - 0.05], [x + 0.06, y, EAVES]);
        b.cuboid([x, y - 0.06, FLOOR - 0.05], [x + 0.02, y, EAVES - 0.03]);
        b.beam([x, y + 0.02, FLOOR - 0.03], [x, -underframe::SOLEBAR, 0.98], 0.03, 0.06);
    }
    for (bay, ends) in posts.windows(2).enumerate() {
        let [foot, head] = if bay % 2 == 0 { [ends[1], ends[0]] } else { [ends[0], ends[1]] };
        b.beam([foot, y - 0.012, FLOOR + 0.06], [head, y - 0.012, EAVES - 0.1], 0.035, 0.075);
    }
    b.cuboid([0.0, y - 0.025, FLOOR - 0.06], [last + 0.05, y, FLOOR + 0.05]);
    b.cuboid([0.0, y - 0.022, EAVES - 0.07], [last + 0.05, y, EAVES]);
}

fn end_framing(b: &mut Builder, end: f32, roof: Roof) {
    b.finish(FRAMING).both_sides(|b| {
        b.cuboid([end, HALF_WIDTH - 0.1, FLOOR], [end + 0.014, HALF_WIDTH + 0.014, EAVES]);
        b.cuboid([end, 0.43, 0.93], [end + 0.085, 0.5, roof.height(0.5)]);
    });
    let ventilator = [[end, 3.5], [end + 0.14, 3.32], [end + 0.14, 2.98], [end, 2.98]];
    b.extrude(Axis::Y, &ventilator, -0.36..0.36, 0.0);
}

fn door_frame(b: &mut Builder) {
    let (face, top) = (-DOOR_FACE - 0.018, EAVES - PLANK);
    b.both_ends(|b| {
        b.cuboid([HALF_DOOR - 0.08, face, FLOOR], [HALF_DOOR + 0.01, -HALF_WIDTH, top]);
        b.beam(
            [0.06 - HALF_DOOR, -DOOR_FACE, FLOOR + 0.06],
            [HALF_DOOR - 0.06, -DOOR_FACE, top - 0.06],
            0.02,
            0.06,
        );
    });
    for z in [FLOOR - 0.01, top - 0.08] {
        b.cuboid([-HALF_DOOR, face + 0.003, z], [HALF_DOOR, -HALF_WIDTH, z + 0.09]);
    }
}

/// The runners, which reach to `open`, with the rollers, handle and step.
fn door_gear(b: &mut Builder, open: f32) {
    let (y, runner) = (-DOOR_FACE, EAVES - PLANK + 0.03);
    b.finish(IRON.under(RUST, 0.5));
    for z in [FLOOR - 0.05, runner] {
        b.cuboid([-HALF_DOOR - 0.05, y - 0.01, z], [open, y + 0.03, z + 0.035]);
    }
    b.both_ends(|b| b.at([0.6, 0.0, runner + 0.06], |b| b.cylinder(Axis::Y, 0.055, y - 0.03..y + 0.02, 8)));
    b.tube(&[[-0.72, y, 1.75], [-0.72, y - 0.05, 1.78], [-0.72, y - 0.05, 2.15], [-0.72, y, 2.18]], 0.014, 4);
    b.cuboid([-HALF_DOOR - 0.14, y - 0.035, 1.92], [0.12 - HALF_DOOR, y, 1.97]);
}

fn markings(b: &mut Builder, end: f32) {
    let side = right_side(HALF_WIDTH);
    let (skin, x) = (Skin(&side), 0.52 - end);
    skin.patch(b.finish(SOOT), &outline::rectangle([x - 0.36, 1.84], [x + 0.36, 2.16]), 0.004);
    skin.write(b.finish(WHITE), "12T", [x - 0.2, 2.08], 0.1, 0.008);
    skin.write(b, "B754312", [x, 1.92], 0.11, 0.008);
    skin.write(b, "XP", [end - 0.4, 1.92], 0.12, 0.008);
    skin.write(b, "WB 14", [end - 0.4, 1.75], 0.07, 0.008);
}
