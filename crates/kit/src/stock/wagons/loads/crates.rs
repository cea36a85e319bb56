//! Packing cases of several sizes, battened and stencilled.

use glam::{Affine3A, Quat, Vec3};

use super::{FLOOR, TOP, rope};
use crate::{
    modelling::{Builder, Finish},
    stock::{
        decal::{Skin, right_side},
        layers::Layers,
    },
};

const DEAL: Finish = Finish::new([196, 166, 126], 0.9);
const WEATHERED: Finish = Finish::new([128, 118, 106], 0.9);
const INK: Finish = Finish::new([48, 42, 40], 0.9);

/// A case's place (a share of the half length, and y), size, turn in degrees, age and mark.
type Case = ([f32; 2], [f32; 3], f32, f32, &'static str);

const CASES: [Case; 7] = [
    ([-0.7, 0.02], [2.3, 2.1, 2.15], 1.0, 0.1, "MACHINERY"),
    ([-0.27, -0.58], [1.25, 1.05, 1.75], -3.0, 0.7, "NO 14"),
    ([-0.26, 0.6], [1.3, 1.0, 1.3], 2.0, 0.3, "GLASS"),
    ([0.11, -0.1], [1.75, 1.9, 1.98], -1.5, 0.35, "KEEP DRY"),
    ([0.48, 0.52], [1.2, 1.2, 1.85], 4.0, 0.0, "EXPORT"),
    ([0.49, -0.68], [1.3, 0.9, 1.2], -2.0, 0.9, "NO 7"),
    ([0.82, 0.0], [1.3, 2.15, 1.66], 0.5, 0.5, "TOOLS"),
];

pub fn build(layers: &mut Layers, end: f32) {
    for ([along, y], size, turn, age, mark) in CASES {
        let origin = Vec3::new(along * end, y, FLOOR + 0.02);
        let place = Affine3A::from_rotation_translation(Quat::from_rotation_z(turn.to_radians()), origin);
        let (half, height, wood) =
            (Vec3::new(size[0] / 2.0, size[1] / 2.0, 0.0), size[2], DEAL.under(WEATHERED, age));
        layers.shell.finish(wood).transformed(place, |b| b.bevelled(-half, half.with_z(height), 0.01));
        layers.fittings.transformed(place, |b| {
            b.both_ways(|b| {
                battens(b.finish(wood.shaded(0.74)), half, height);
                Skin(&right_side(half.y)).write(b.finish(INK), mark, [0.0, height - 0.24], 0.13, 0.004);
            });
        });
        if size[1] > 1.5 && origin.z + height > TOP {
            let over = [-1.0, 1.0].map(|side| [y + side * (half.y + 0.04), origin.z + height + 0.04]);
            rope(&mut layers.fittings, origin.x + 0.62 * half.x, &over);
        }
    }
}

/// The framing of one side, one end and half of the lid.
fn battens(b: &mut Builder, half: Vec3, height: f32) {
    const WIDTH: f32 = 0.1;
    let (x, y) = (half.x + 0.022, half.y + 0.022);
    b.both_ends(|b| b.cuboid([half.x - WIDTH, -y, 0.0], [x, WIDTH - half.y, height + 0.02]));
    for z in [height - WIDTH, height - 0.5] {
        b.cuboid([WIDTH - half.x, -y + 0.002, z], [half.x - WIDTH, -half.y, z + WIDTH]);
    }
    b.cuboid([half.x, WIDTH - half.y, height - WIDTH], [x - 0.002, half.y - WIDTH, height]);
    b.beam([half.x, WIDTH - half.y, 0.1], [half.x, half.y - WIDTH, height - WIDTH], 0.036, WIDTH);
    for across in [half.x - WIDTH, 0.25 * half.x] {
        b.cuboid([across, -half.y, height], [across + WIDTH, half.y, height + 0.022]);
    }
}
