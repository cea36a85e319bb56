//! What shows through the cab's windows: a desk that can be worked from either side, seats and the driver.

use glam::Vec3;

use super::{
    DECK,
    cab::{BACK, FRONT},
};
use crate::{
    modelling::{Axis, Builder, Finish},
    stock::{
        diesel::driver,
        hardware::{dial, handwheel},
        layers::Layers,
        palette::{IRON, RED, STEEL},
    },
};

pub const LINING: Finish = Finish::new([196, 186, 152], 0.7);
const DESK: Finish = Finish::new([92, 108, 92], 0.5);
const BOARDS: Finish = Finish::new([92, 78, 62], 0.9);
const SEAT: Finish = Finish::new([78, 46, 36], 0.55);

pub fn build(layers: &mut Layers) {
    let b = layers.interior.finish(BOARDS);
    b.cuboid([BACK, -1.26, DECK], [FRONT, 1.26, DECK + 0.08]);
    let desk =
        [[FRONT, DECK], [FRONT, 2.66], [FRONT - 0.2, 2.66], [FRONT - 0.44, 2.48], [FRONT - 0.44, DECK]];
    b.finish(DESK).extrude(Axis::Y, &desk, -0.92..0.92, 0.015);
    b.bevelled([FRONT - 0.12, -0.6, 2.7], [FRONT, 0.6, 3.25], 0.015);
    for (y, z, radius) in [
        (-0.42, 3.08, 0.08),
        (-0.15, 3.1, 0.06),
        (0.15, 3.1, 0.06),
        (0.42, 3.08, 0.08),
        (-0.25, 2.86, 0.05),
        (0.0, 2.86, 0.07),
        (0.25, 2.86, 0.05),
    ] {
        b.at([FRONT - 0.12, y, z], |b| b.turned(Axis::Z, 180.0, |b| dial(b, radius)));
    }
    b.both_sides(driving_position);
    b.finish(IRON).rod([BACK + 0.25, 0.0, DECK], [BACK + 0.25, 0.0, 2.6], 0.04, 8);
    b.finish(RED).at([BACK + 0.25, 0.0, 2.6], |b| handwheel(b, 0.2));
    b.at([BACK + 0.1, 0.25, 2.5], |b| {
        b.lathe(Axis::Z, &[[0.0, 0.0], [0.07, 0.0], [0.07, 0.38], [0.0, 0.46]], 8)
    });
    b.at([-2.9, 0.9, 2.32], driver);
}

fn driving_position(b: &mut Builder) {
    b.finish(IRON).rod([-2.92, 0.92, DECK], [-2.92, 0.92, 2.24], 0.035, 6);
    b.finish(SEAT).bevelled([-3.1, 0.73, 2.22], [-2.74, 1.11, 2.32], 0.035);
    for (y, reach) in [(0.5, 0.1), (0.78, -0.06)] {
        let pivot = Vec3::new(FRONT - 0.28, y, 2.58);
        let grip = pivot + Vec3::new(-0.2, reach, 0.14);
        b.finish(IRON).rod(pivot, pivot + Vec3::Z * 0.1, 0.05, 8);
        b.finish(STEEL).tube(&[pivot + Vec3::Z * 0.11, grip, grip + Vec3::Z * 0.09], 0.013, 5);
    }
}
