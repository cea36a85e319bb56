//! The inside of the guard's van: lockers to sit on, a stove, the brake wheel and a desk.

use crate::{
    modelling::{Axis, Builder, Finish},
    stock::{
        hardware::{dial, handwheel},
        palette::{IRON, RED, SOOT},
        underframe::FLOOR,
    },
};

pub const LINING: Finish = Finish::new([190, 170, 124], 0.8);
/// Where the stove's pipe rises, by x and y.
pub const STOVE: [f32; 2] = [-0.7, 0.35];
const LOCKER: Finish = Finish::new([110, 76, 50], 0.7);
const CUSHION: Finish = Finish::new([70, 44, 36], 0.5);

pub fn furnish(b: &mut Builder) {
    b.at([STOVE[0], STOVE[1], FLOOR], |b| {
        let stove =
            [[0.26, 0.0], [0.2, 0.12], [0.23, 0.45], [0.19, 0.8], [0.24, 0.84], [0.06, 0.88], [0.06, 2.25]];
        b.finish(SOOT).lathe(Axis::Z, &stove, 12);
    });
    b.finish(IRON).rod([0.45, 0.0, FLOOR], [0.45, 0.0, 2.3], 0.05, 8);
    b.finish(RED).at([0.45, 0.0, 2.32], |b| handwheel(b, 0.26));
    b.both_ways(|b| {
        b.finish(LOCKER).bevelled([-1.2, 0.72, FLOOR], [1.2, 1.18, FLOOR + 0.5], 0.015);
        b.finish(CUSHION).bevelled([-0.3, 0.74, FLOOR + 0.5], [0.3, 1.17, FLOOR + 0.58], 0.03);
        b.bevelled([-0.42, 0.8, 2.2], [-0.34, 1.17, 2.7], 0.03);
    });
    b.finish(LOCKER).bevelled([1.25, -1.15, 2.18], [1.63, -0.45, 2.24], 0.01);
    b.at([-1.63, 0.36, 2.7], |b| dial(b, 0.08));
}
