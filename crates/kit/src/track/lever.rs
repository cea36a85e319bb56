//! The hand lever that works a pair of blades.

use super::{IRON, POLISHED, RUST, SLEEPER_TOP, TIMBER, lamps::POINT_LAMP};
use crate::modelling::{Axis, Builder, Finish, outline};

pub(super) fn stand(b: &mut Builder) {
    b.finish(TIMBER.shaded(0.8))
        .both_ends(|b| b.bevelled([0.2, -0.45, -0.3], [0.45, 1.3, SLEEPER_TOP - 0.02], 0.015));
    b.finish(Finish::new([128, 124, 116], 0.9)).bevelled([-0.55, -0.4, -0.8], [0.55, 0.1, -0.3], 0.03);
    b.finish(RUST.shaded(0.7)).bevelled([-0.4, -0.22, SLEEPER_TOP - 0.02], [0.4, 0.22, -0.12], 0.01);
    b.both_ends(|b| {
        b.extrude(Axis::X, &[[-0.2, -0.12], [0.2, -0.12], [0.05, 0.08], [-0.05, 0.08]], 0.04..0.07, 0.005)
    });
}

pub(super) fn lever(b: &mut Builder) {
    b.finish(Finish::new([214, 210, 198], 0.55)).beam([0.0, 0.0, -0.1], [0.0, 0.0, 1.0], 0.055, 0.03);
    b.at([0.0, 0.0, 0.55], |b| b.extrude(Axis::X, &outline::circle(0.17, 14), -0.05..0.05, 0.015));
    b.finish(POLISHED).rod([0.0, 0.0, 1.0], [0.0, 0.0, 1.2], 0.018, 6);
}

pub(super) fn lamp(b: &mut Builder) {
    b.finish(IRON).rod(POINT_LAMP.with_z(-0.9), POINT_LAMP, 0.02, 5);
    b.at(POINT_LAMP, |b| {
        b.bevelled([-0.08, -0.08, -0.1], [0.08, 0.08, 0.1], 0.012);
        b.lathe(Axis::Z, &[[0.04, 0.1], [0.035, 0.16], [0.055, 0.16], [0.0, 0.2]], 6);
        for axis in [Axis::X, Axis::Y] {
            b.finish(Finish::new([150, 150, 142], 0.1)).cylinder(axis, 0.052, -0.09..0.09, 8);
        }
    });
}

pub(super) fn rod(b: &mut Builder) {
    b.finish(RUST.shaded(0.7)).rod([-0.5, 0.0, -0.14], [0.5, 0.0, -0.14], 0.022, 6);
}
