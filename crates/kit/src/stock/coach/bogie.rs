//! A four-wheeled bogie of riveted plate, with leaf springs over its axleboxes and coils under its bolster.

use std::sync::Arc;

use glam::Vec3;
use tidewater_scene::Model;

use super::{AXLES, WHEEL_RADIUS, shell::SKIRT};
use crate::{
    modelling::{Axis, Builder, outline},
    stock::{
        hardware::{bolts, coil_spring, laminated_spring},
        layers::Layers,
        materials,
        palette::{GREASE, IRON, RUBBER, RUST},
        underframe::brake_block,
    },
};

/// From the centre line to the outside of the frame, and to the middle of the springs.
const FACE: f32 = 0.96;
const SPRINGS: f32 = FACE + 0.075;
/// The heights of the side frame's edges.
const TOP: f32 = 0.95;
const FOOT: f32 = 0.68;

pub fn build() -> Arc<Model> {
    let mut layers = Layers::default();
    layers.neighbours.cuboid([-2.6, -1.3, SKIRT], [2.6, 1.3, SKIRT + 0.1]);
    let b = layers.frame.finish(IRON);
    b.cuboid([-0.28, -FACE, 0.5], [0.28, FACE, 0.98]);
    b.both_ends(|b| {
        b.cuboid([2.02, -FACE, FOOT + 0.04], [2.1, FACE, TOP - 0.05]);
        b.both_sides(|b| {
            let plate = [
                [0.0, TOP],
                [0.0, FOOT],
                [0.82, FOOT],
                [1.0, 0.56],
                [1.06, 0.3],
                [1.53, 0.3],
                [1.59, 0.56],
                [1.77, FOOT],
                [2.1, FOOT + 0.04],
                [2.1, TOP],
            ];
            b.extrude(Axis::Y, &plate, FACE - 0.03..FACE, 0.0);
            b.cuboid([0.0, FACE - 0.05, TOP], [2.1, FACE + 0.08, TOP + 0.016]);
        });
    });
    layers.fittings.both_sides(|b| {
        b.both_ends(|b| {
            b.at(Vec3::X * AXLES[1], axle_gear);
            b.finish(IRON.under(RUST, 0.4))
                .at([0.17, SPRINGS, 0.33], |b| coil_spring(b, 0.095, 0.02, 0.27, 4.0));
            b.finish(IRON).beam([0.36, SPRINGS + 0.04, 0.28], [0.3, SPRINGS - 0.03, 0.9], 0.03, 0.045);
        });
        b.finish(IRON).bevelled([-0.4, 0.7, 0.26], [0.4, SPRINGS + 0.13, 0.33], 0.012);
        b.bevelled([-0.29, 0.7, 0.59], [0.29, SPRINGS + 0.13, 0.67], 0.012);
        b.beam([-1.06, FACE, 0.3], [1.06, FACE, 0.3], 0.02, 0.04);
    });
    layers.tiny.finish(IRON).both_sides(|b| {
        b.rivets([-2.04, FACE, TOP - 0.04], [2.04, FACE, TOP - 0.04], 28, Vec3::Y, 0.014);
        b.rivets([-0.6, FACE, FOOT + 0.06], [0.6, FACE, FOOT + 0.06], 10, Vec3::Y, 0.014);
        for x in AXLES {
            let y = FACE + 0.2;
            bolts(b, [x - 0.08, y, WHEEL_RADIUS], [x + 0.08, y, WHEEL_RADIUS], 2, Vec3::Y, 0.016);
        }
    });
    layers.model("coach bogie", &materials::IRONWORK, 1.0, |_, _, finish| finish)
}

/// The axlebox, its spring with a rubber pad under each hanger, and a brake block on each side of the wheel.
fn axle_gear(b: &mut Builder) {
    b.finish(IRON.under(GREASE, 0.5)).bevelled([-0.12, FACE, 0.39], [0.12, FACE + 0.17, 0.67], 0.025);
    let cover = outline::rounded(&outline::rectangle([-0.105, 0.43], [0.105, 0.63]), 0.05, 2);
    b.extrude(Axis::Y, &cover, FACE + 0.16..FACE + 0.2, 0.012);
    let mut eye = Vec3::ZERO;
    b.at([0.0, SPRINGS, 0.67], |b| eye = laminated_spring(b, 0.58, 7, IRON.under(RUST, 0.45)));
    b.both_ends(|b| {
        b.finish(IRON).cuboid([0.125, FACE, 0.32], [0.18, FACE + 0.06, 0.7]);
        b.rod([eye.x, SPRINGS, 0.67 + eye.z], [eye.x, SPRINGS, 0.52], 0.016, 5);
        b.cuboid([eye.x - 0.07, FACE, 0.68], [eye.x + 0.07, SPRINGS + 0.06, 0.73]);
        b.finish(RUBBER).at([eye.x, SPRINGS, 0.0], |b| b.cylinder(Axis::Z, 0.058, 0.57..0.68, 8));
        b.at(Vec3::Z * WHEEL_RADIUS, |b| brake_block(b, WHEEL_RADIUS));
        b.finish(IRON).beam([0.63, 0.78, 0.32], [0.66, 0.78, TOP - 0.05], 0.04, 0.04);
        b.rod([0.63, 0.0, 0.36], [0.63, 0.82, 0.36], 0.022, 5);
    });
}
