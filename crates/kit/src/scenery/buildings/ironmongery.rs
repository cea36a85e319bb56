//! Gear that several structures carry, each about the origin and in the current finish.

use crate::modelling::{Axis, Builder};

/// A spoked wheel on the x axis.
pub fn wheel(b: &mut Builder, radius: f32) {
    let inner = radius - 0.08;
    b.lathe(Axis::X, &[[inner, -0.04], [radius, -0.04], [radius, 0.04], [inner, 0.04], [inner, -0.04]], 16);
    for spoke in 0..3 {
        b.turned(Axis::X, spoke as f32 * 60.0, |b| b.beam([0.0, -inner, 0.0], [0.0, inner, 0.0], 0.04, 0.06));
    }
}

/// A weighted hook that hangs from the origin.
pub fn hook(b: &mut Builder) {
    b.crease(70.0).lathe(Axis::Z, &[[0.0, -0.3], [0.11, -0.22], [0.11, -0.08], [0.0, 0.02]], 7);
    b.tube(&[[0.0, 0.0, -0.28], [0.0, -0.1, -0.48], [0.0, 0.0, -0.6], [0.0, 0.12, -0.48]], 0.025, 4);
}

/// Iron rungs up a face behind the origin, with hand-holds that curl over its edge.
pub fn ladder(b: &mut Builder) {
    let rail =
        [[0.0, -5.0], [0.0, -2.0], [0.0, -0.9], [0.0, 0.25], [-0.24, 0.4], [-0.49, 0.25], [-0.49, 0.0]];
    b.both_ends(|b| b.tube(&rail.map(|[y, z]| [0.2, y, z]), 0.025, 4));
    for z in (0..16).map(|rung| -0.15 - rung as f32 * 0.3) {
        b.rod([-0.2, 0.0, z], [0.2, 0.0, z], 0.016, 3);
    }
}

/// An old tyre on the y axis, hung as a fender.
pub fn tyre(b: &mut Builder) {
    let section = [[0.17, -0.07], [0.3, -0.09], [0.34, 0.0], [0.3, 0.09], [0.17, 0.07], [0.17, -0.07]];
    b.crease(70.0).lathe(Axis::Y, &section, 9);
}
