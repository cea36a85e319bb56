//! A six-wheeled bogie with a cast frame, carried on coil springs and equalising beams.

use std::sync::Arc;

use glam::Vec3;
use tidewater_scene::Model;

use super::{AXLES, WHEEL_RADIUS, shell::SKIRT};
use crate::{
    modelling::{Axis, Builder, outline},
    stock::{
        hardware::{bolts, coil_spring},
        layers::Layers,
        materials,
        palette::{BRAKE_DUST, GREASE, IRON, RUST, WHITE, YELLOW},
        underframe::brake_block,
    },
};

/// From the centre line to the outside of the frame.
const FACE: f32 = 1.1;
/// Where the springs stand between two axles, by x.
const SPRINGS: [f32; 2] = [0.82, 1.24];

pub fn build() -> Arc<Model> {
    let mut layers = Layers::default();
    layers.neighbours.cuboid([-3.2, -1.3, SKIRT], [3.2, 1.3, SKIRT + 0.1]);
    let b = layers.frame.finish(IRON);
    b.cuboid([-2.45, -0.6, 0.24], [2.45, 0.6, 1.2]);
    b.both_ends(|b| b.cuboid([2.66, -FACE + 0.02, 0.72], [2.78, FACE - 0.02, 0.92]));
    b.both_sides(|b| {
        side_frame(b);
        b.both_ends(equaliser);
        for x in AXLES {
            b.at([x, 0.0, WHEEL_RADIUS], axlebox);
        }
    });
    layers.fittings.both_sides(|b| {
        b.both_ends(|b| {
            for x in SPRINGS {
                b.finish(IRON.under(RUST, 0.4).shaded(1.15));
                b.at([x, FACE - 0.02, 0.46], |b| coil_spring(b, 0.11, 0.024, 0.43, 5.0));
            }
            brake_gear(b);
            sander(b);
        });
        steps(b);
        let pipe = [[-2.5, 0.98], [-2.2, 1.16], [2.2, 1.16], [2.5, 0.98]];
        b.finish(WHITE.shaded(0.55)).tube(&pipe.map(|[x, z]| [x, FACE + 0.02, z]), 0.012, 4);
    });
    layers.tiny.finish(IRON).both_sides(|b| {
        b.rivets([-2.3, FACE, 1.11], [2.3, FACE, 1.11], 30, Vec3::Y, 0.016);
        for x in AXLES {
            for z in [WHEEL_RADIUS - 0.12, WHEEL_RADIUS + 0.12] {
                bolts(b, [x - 0.12, FACE + 0.08, z], [x + 0.12, FACE + 0.08, z], 2, Vec3::Y, 0.022);
            }
        }
    });
    layers.model("diesel bogie", &materials::IRONWORK, 1.0, |_, _, finish| finish)
}

/// A deep girder with a pair of horns reaching down round each axlebox.
fn side_frame(b: &mut Builder) {
    let mut shape = vec![[2.8, 0.72], [2.8, 0.96], [2.35, 1.19], [-2.35, 1.19], [-2.8, 0.96], [-2.8, 0.72]];
    for x in AXLES {
        let horn = [[0.5, 0.9], [0.33, 0.8], [0.27, 0.34], [0.17, 0.34], [0.17, 0.86]];
        shape.extend(horn.map(|[out, z]| [x - out, z]));
        shape.extend(horn.iter().rev().map(|&[out, z]| [x + out, z]));
    }
    b.finish(IRON).extrude(Axis::Y, &shape, FACE - 0.17..FACE, 0.018);
    for x in AXLES {
        b.cuboid([x - 0.29, FACE - 0.14, 0.29], [x + 0.29, FACE - 0.02, 0.34]);
    }
}

/// A beam that rests on two axleboxes and dips between them to carry the springs.
fn equaliser(b: &mut Builder) {
    let top = [[0.04, 0.85], [0.3, 0.85], [0.62, 0.47]];
    let bottom = [[0.55, 0.31], [0.24, 0.73], [0.04, 0.73]];
    let mirror = |&[x, z]: &[f32; 2]| [AXLES[2] - x, z];
    let mut shape = top.to_vec();
    shape.extend(top.iter().rev().chain(bottom.iter().rev()).map(mirror));
    shape.extend(bottom);
    b.finish(IRON.under(BRAKE_DUST, 0.2)).extrude(Axis::Y, &shape, FACE + 0.005..FACE + 0.06, 0.0);
    b.cuboid([0.64, FACE - 0.16, 0.42], [1.42, FACE + 0.13, 0.47]);
    b.cuboid([0.64, FACE - 0.16, 0.88], [1.42, FACE + 0.13, 0.92]);
}

fn axlebox(b: &mut Builder) {
    b.finish(IRON.under(GREASE, 0.6)).cuboid([-0.165, FACE - 0.2, -0.17], [0.165, FACE + 0.08, 0.16]);
    let cover = [[0.115, FACE + 0.08], [0.105, FACE + 0.15], [0.0, FACE + 0.17]];
    b.finish(YELLOW.under(GREASE, 0.4)).lathe(Axis::Y, &cover, 10);
}

/// A cylinder on the frame, with its lever and pull rod, and the blocks at one end of the bogie.
fn brake_gear(b: &mut Builder) {
    b.finish(IRON).at([1.3, FACE + 0.1, 1.06], |b| {
        b.lathe(
            Axis::X,
            &[[0.0, 0.0], [0.11, 0.02], [0.11, 0.28], [0.05, 0.34], [0.02, 0.35], [0.02, 1.3]],
            8,
        );
    });
    b.beam([2.58, FACE + 0.1, 1.1], [2.7, FACE + 0.03, 0.26], 0.025, 0.07);
    b.rod([0.0, FACE - 0.2, 0.22], [2.7, FACE + 0.03, 0.28], 0.018, 4);
    for (x, facing) in [(AXLES[2], 1.0), (AXLES[2], -1.0), (0.0, -1.0)] {
        b.at([x, 0.0, WHEEL_RADIUS], |b| b.scaled([facing, 1.0, 1.0], |b| brake_block(b, WHEEL_RADIUS)));
    }
}

fn sander(b: &mut Builder) {
    b.finish(IRON).tube(&[[2.76, 0.85, 0.75], [2.76, 0.78, 0.3], [2.5, 0.76, 0.07]], 0.02, 4);
    b.beam([2.76, 0.75, 0.75], [2.9, 0.75, 0.1], 0.02, 0.08);
}

/// The ladder under the cab door, which is over the middle axle at either end.
fn steps(b: &mut Builder) {
    let strap = outline::rectangle([-0.018, -0.008], [0.018, 0.008]);
    b.finish(IRON)
        .both_ends(|b| b.sweep(&strap, &[[0.25, FACE, 1.17], [0.25, 1.3, 1.1], [0.25, 1.32, 0.33]]));
    for z in [0.34, 0.76, 1.08] {
        b.finish(IRON.shaded(1.5)).cuboid([-0.25, 1.19, z], [0.25, 1.34, z + 0.025]);
    }
}
