//! A welded steel mineral wagon.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use tidewater_land::noise::smoothstep;

use super::Load;
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    stock::{
        Size, VehicleModel,
        decal::{Skin, right_side},
        layers::Layers,
        materials,
        palette::{IRON, RUST, SOOT, WHITE, blotches},
        spaced,
        underframe::{self, FLOOR},
    },
};

pub const HALF_WIDTH: f32 = 1.27;
pub const TOP: f32 = 2.56;
const GREY: Finish = Finish::new([138, 141, 142], 0.66).tinted();
const TINTS: [[f32; 3]; 4] = [[1.0, 1.0, 1.0], [0.62, 0.56, 0.5], [0.8, 0.82, 0.86], [0.66, 0.36, 0.24]];

/// The middle of each side door and its half width, as shares of the half length.
const DOOR: [f32; 2] = [0.4, 0.16];
const DOOR_TOP: f32 = 2.16;

pub fn open_wagon(size: Size, load: Load) -> VehicleModel {
    let end = size.headstock();
    let mut layers = Layers::default();
    underframe::build(&mut layers, size);
    layers.frame.finish(IRON).cuboid([0.01 - end, -1.26, FLOOR - 0.01], [end - 0.01, 1.26, FLOOR + 0.01]);
    let floor = outline::rectangle([-end, -HALF_WIDTH], [end, HALF_WIDTH]);
    layers
        .shell
        .finish(RUST.under(SOOT, 0.55).shaded(1.2))
        .quad([0, 1, 2, 3].map(|corner| floor[corner].extend(FLOOR + 0.02)), [8, 4]);
    layers.shell.finish(GREY).both_ways(|b| {
        plate(b, Vec2::new(-end, -HALF_WIDTH), Vec2::new(end, -HALF_WIDTH));
        plate(b, Vec2::new(end, -HALF_WIDTH), Vec2::new(end, HALF_WIDTH));
        b.both_ends(|b| ribs(b, end));
    });
    layers.fittings.both_ways(|b| {
        b.both_ends(|b| b.at(Vec3::X * DOOR[0] * end, |b| door_gear(b, DOOR[1] * end)));
        markings(b, end);
    });
    let mut body = layers.model("open wagon", &materials::RUSTED, 1.0, |at, normal, finish| {
        let spilt = smoothstep(TOP - 0.5, TOP + 0.1, at.z) * (0.2 + 0.5 * blotches(at, [0.5, 0.5, 2.0], 3));
        let ledge = if at.z > FLOOR { 0.45 * normal.z.max(0.0) } else { 0.0 };
        let damp = smoothstep(FLOOR + 0.55, FLOOR, at.z) * smoothstep(0.9, FLOOR, at.z);
        finish.under(RUST, damp * (0.2 + 0.5 * blotches(at, [0.6; 3], 4))).under(SOOT, spilt * 0.8 + ledge)
    });
    let parts = &mut Arc::make_mut(&mut body).parts;
    // Each load has a wagon of its own, which has rusted in other places.
    let shift = Vec2::new(2.3, 1.3) * f32::from(load as u8);
    for part in parts.iter_mut() {
        Arc::make_mut(&mut part.mesh).vertices.iter_mut().for_each(|vertex| vertex.uv += shift);
    }
    parts.extend(load.parts(end));
    underframe::vehicle(body, size, &TINTS)
}

/// One wall, facing right, with its capping and its inside, which has lost all its paint.
fn plate(b: &mut Builder, from: Vec2, to: Vec2) {
    let cells = (from.distance(to) / 0.45) as usize;
    b.quad([from.extend(FLOOR), to.extend(FLOOR), to.extend(TOP), from.extend(TOP)], [cells, 4]);
    let along = (to - from).normalize() * 0.045;
    let capping: Vec<Vec3> =
        spaced(0.0, 1.0, 6).map(|t| (from - along).lerp(to + along, t).extend(TOP)).collect();
    b.sweep(&outline::rectangle([-0.05, -0.04], [0.06, 0.03 + 0.02 * along.x]), &capping);
    b.beam(from.extend(FLOOR), to.extend(FLOOR), 0.07, 0.08);
    b.at(Vec3::ZERO, |b| {
        b.finish(RUST.under(SOOT, 0.55).shaded(1.15))
            .quad([to.extend(FLOOR), from.extend(FLOOR), from.extend(TOP), to.extend(TOP)], [cells / 3, 2]);
    });
}

/// The stiffeners on one quarter of the body.
fn ribs(b: &mut Builder, end: f32) {
    let y = -HALF_WIDTH;
    let (near, far) = ((DOOR[0] - DOOR[1]) * end, (DOOR[0] + DOOR[1]) * end);
    let stanchion = [
        [y, TOP],
        [y - 0.045, TOP],
        [y - 0.1, FLOOR + 0.1],
        [y - 0.1, FLOOR - 0.06],
        [y + 0.3, 0.96],
        [y + 0.3, FLOOR],
        [y, FLOOR],
    ];
    b.finish(GREY.under(RUST, 0.45).shaded(0.8));
    for x in [near - 0.06, far + 0.06, 0.79 * end] {
        b.extrude(Axis::X, &stanchion, x - 0.04..x + 0.04, 0.0);
    }
    b.cuboid([end - 0.09, y - 0.015, FLOOR], [end + 0.015, y + 0.09, TOP]);
    b.cuboid([end, -0.5, 0.95], [end + 0.09, -0.41, TOP]);
    b.cuboid([end, y, 1.86], [end + 0.05, 0.0, 1.94]);

    b.cuboid([near, y - 0.06, DOOR_TOP + 0.02], [far, y, DOOR_TOP + 0.08]);
    b.finish(GREY.shaded(0.9)).bevelled([near, y - 0.03, FLOOR + 0.07], [far, y - 0.002, DOOR_TOP], 0.012);
}

/// Hinges, catches and the spring that a dropped door falls against.
fn door_gear(b: &mut Builder, half_width: f32) {
    let y = -HALF_WIDTH - 0.03;
    b.both_ends(|b| {
        let x = 0.55 * half_width;
        b.finish(GREY.under(RUST, 0.8).shaded(0.85))
            .cuboid([x - 0.035, y - 0.025, FLOOR], [x + 0.035, y, DOOR_TOP - 0.04]);
        b.finish(RUST).rod([x - 0.08, y - 0.02, FLOOR + 0.05], [x + 0.08, y - 0.02, FLOOR + 0.05], 0.032, 5);
        b.cuboid([half_width - 0.13, y - 0.04, DOOR_TOP - 0.17], [half_width + 0.03, y, DOOR_TOP - 0.12]);
    });
    let spring = [[0.0, -1.0, 1.05], [0.0, -1.24, 0.98], [0.0, -1.33, 0.8], [0.0, -1.32, 0.62]];
    b.finish(IRON).sweep(&outline::rectangle([-0.035, -0.01], [0.035, 0.01]), &spring);
}

fn markings(b: &mut Builder, end: f32) {
    let side = right_side(HALF_WIDTH);
    let (skin, x) = (Skin(&side), -0.89 * end);
    skin.patch(b.finish(SOOT), &outline::rectangle([x - 0.36, 1.36], [x + 0.36, 1.72]), 0.004);
    skin.write(b.finish(WHITE), "21T", [x - 0.2, 1.63], 0.1, 0.008);
    skin.write(b, "B310468", [x, 1.46], 0.11, 0.008);
    // The stripe rises towards the end that opens for tipping.
    let stripe = [[0.8, 1.25], [0.8, 1.36], [0.975, TOP - 0.07], [0.975, TOP - 0.18]];
    b.finish(WHITE.shaded(0.9))
        .polygon(&[0, 3, 2, 1].map(|at| skin.at([stripe[at][0] * end, stripe[at][1]], 0.004)));
}
