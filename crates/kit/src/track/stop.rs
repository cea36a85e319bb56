//! A rail-built buffer stop, whole and wrecked.

use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::{IRON, RAIL_OFFSET, RED, RUST, WHITE};
use crate::modelling::{Axis, Builder, Finish, outline};

/// Timber that the weather has not reached.
const SPLIT: Finish = Finish::new([172, 146, 108], 0.9);
const LENS: Finish = Finish::new([200, 24, 16], 0.2);

pub(super) fn whole(b: &mut Builder) {
    b.finish(RED.under(RUST, 0.25)).bevelled([0.0, -1.25, 0.88], [0.2, 1.25, 1.22], 0.02);
    // Buffers have left their grease on it, between the bolts that hold it.
    b.both_sides(|b| {
        b.at([0.0, 0.87, 1.05], |b| b.finish(IRON.under(RED, 0.3)).cylinder(Axis::X, 0.14, -0.003..0.0, 12));
        for [y, z] in [[0.66, 0.95], [0.66, 1.15], [1.12, 0.95], [1.12, 1.15]] {
            b.at([0.0, y, z], |b| b.finish(RUST).cylinder(Axis::X, 0.022, -0.008..0.0, 6));
        }
    });
    b.finish(WHITE.shaded(0.94)).cuboid([-0.004, -0.5, 0.97], [0.0, 0.5, 1.13]);
    b.finish(RUST).both_sides(|b| {
        let y = RAIL_OFFSET;
        frame(b, &[[0.27, y, -0.2], [0.27, y, 1.1], [0.4, y, 1.25], [0.62, y, 1.2], [2.6, y, -0.15]]);
        b.beam([0.27, y, 0.1], [1.4, y, 0.65], 0.07, 0.11);
    });
    b.at([0.1, 0.0, 1.22], |b| lamp(b, LENS));
}

/// The frames are folded over and splayed, and the beam lies in two halves to either side.
pub(super) fn wrecked(b: &mut Builder) {
    let y = RAIL_OFFSET;
    b.finish(RUST);
    frame(b, &[[0.27, y, -0.2], [0.4, y + 0.1, 0.1], [1.2, 1.45, 0.42], [1.5, 1.55, 0.4], [2.0, 1.5, 0.1]]);
    frame(b, &[[2.6, y, -0.15], [2.3, 0.95, 0.12], [2.45, 1.4, 0.5]]);
    frame(b, &[[0.27, -y, -0.2], [0.45, -y, 0.02], [1.5, -1.1, 0.14], [1.8, -1.3, 0.3], [2.6, -y, -0.15]]);
    b.beam([0.9, -1.5, -0.14], [2.1, -1.9, -0.24], 0.07, 0.11);
    thrown(b, [1.9, 1.6, -0.05], [-50.0, 25.0, -14.0], half_beam);
    thrown(b, [2.3, -1.2, -0.08], [-125.0, 80.0, -8.0], half_beam);
    thrown(b, [3.0, -0.1, -0.11], [30.0, 88.0, 0.0], |b| lamp(b, LENS.shaded(0.5)));
    for (at, turn) in [([1.2, 0.2], 20.0), ([2.0, -0.3], 115.0), ([2.9, 0.35], 70.0), ([1.6, -1.45], 160.0)] {
        thrown(b, [at[0], at[1], -0.15], [turn, 4.0, 0.0], |b| {
            b.finish(SPLIT).extrude(Axis::Z, &[[-0.3, 0.0], [0.1, -0.035], [0.28, 0.03]], -0.02..0.02, 0.0);
        });
    }
}

fn frame(b: &mut Builder, path: &[[f32; 3]]) {
    b.sweep(&outline::rectangle([-0.04, -0.07], [0.04, 0.07]), path);
}

fn lamp(b: &mut Builder, lens: Finish) {
    b.finish(IRON).bevelled([-0.09, -0.09, 0.0], [0.09, 0.09, 0.26], 0.02);
    b.at([-0.1, 0.0, 0.13], |b| b.finish(lens).cylinder(Axis::X, 0.06, 0.0..0.02, 10));
}

/// From its splintered end at the origin, along +y.
fn half_beam(b: &mut Builder) {
    b.finish(RED).bevelled([-0.1, 0.1, -0.17], [0.1, 1.15, 0.17], 0.02);
    b.finish(WHITE.shaded(0.94)).cuboid([-0.104, 0.12, -0.08], [-0.1, 0.42, 0.08]);
    let teeth =
        [[0.14, -0.15], [-0.2, -0.13], [0.04, -0.06], [-0.08, 0.0], [0.06, 0.05], [-0.3, 0.12], [0.14, 0.15]];
    b.finish(SPLIT).extrude(Axis::X, &teeth, -0.085..0.085, 0.0);
}

/// A scope at a place, turned by degrees about z, y and x.
fn thrown(b: &mut Builder, at: [f32; 3], [z, y, x]: [f32; 3], shapes: impl FnOnce(&mut Builder)) {
    let rotation = Quat::from_euler(EulerRot::ZXY, z.to_radians(), x.to_radians(), y.to_radians());
    b.transformed(Affine3A::from_rotation_translation(rotation, Vec3::from(at)), shapes);
}
