//! What shows through the cab windows.

use glam::Vec3;
use tidewater_scene::Mesh;

use crate::{
    modelling::{Axis, Builder, Finish, outline},
    stock::{
        hardware::{dial, handwheel, lining},
        layers::Layers,
        palette::STEEL,
    },
};

/// The wall between the cab and the engine room, by x.
const BULKHEAD: f32 = 5.25;
const FLOOR: f32 = 1.75;

const LINING: Finish = Finish::new([150, 148, 132], 0.7);
const DESK: Finish = Finish::new([48, 52, 54], 0.6);
const SEAT: Finish = Finish::new([66, 44, 36], 0.55);
const JACKET: Finish = Finish::new([58, 76, 108], 0.9);
const CAP: Finish = Finish::new([34, 35, 40], 0.4);
const FACE: Finish = Finish::new([200, 152, 126], 0.6);

/// Furnishes both cabs. `hull` is the bodywork from the middle to the front windscreens.
pub fn build(layers: &mut Layers, hull: &Mesh) {
    let lining = lining(hull, LINING, |at| at.x > BULKHEAD && at.z > FLOOR + 0.1);
    layers.shell.both_ways(|b| {
        let mut wall = outline::arc([0.0, 3.15], [1.3, 0.68], [0.0, 180.0], 8);
        wall.extend([[-1.33, FLOOR], [1.33, FLOOR]].map(glam::Vec2::from));
        b.finish(LINING.shaded(0.6)).extrude(Axis::X, &wall, BULKHEAD - 0.05..BULKHEAD, 0.0);
        b.finish(DESK).cuboid([BULKHEAD, -1.32, FLOOR - 0.05], [7.0, 1.32, FLOOR]);
        let desk = [
            [-1.28, FLOOR],
            [1.28, FLOOR],
            [1.28, 2.62],
            [1.05, 2.9],
            [0.5, 3.02],
            [-0.5, 3.02],
            [-1.05, 2.9],
            [-1.28, 2.62],
        ];
        b.extrude(Axis::X, &desk, 6.85..7.06, 0.0);
    });
    layers.fittings.both_ways(|b| b.append(&lining));
    layers.interior.both_ways(|b| {
        b.both_sides(|b| {
            b.finish(SEAT).bevelled([6.08, 0.58, 2.3], [6.17, 1.02, 2.85], 0.03);
            b.bevelled([6.12, 0.58, 2.24], [6.55, 1.02, 2.36], 0.04);
            b.finish(DESK).rod([6.3, 0.8, FLOOR], [6.3, 0.8, 2.24], 0.05, 6);
        });
        controls(b);
    });
    layers.interior.at([6.34, 0.8, 2.36], driver);
}

/// The driver's gauges and handles on the left, and the hand brake on the right.
fn controls(b: &mut Builder) {
    for y in [0.5, 0.66, 0.82, 0.98] {
        b.at([6.85, y, 2.78], |b| b.turned(Axis::Z, 180.0, |b| dial(b, 0.06)));
    }
    for y in [0.4, 1.14] {
        b.finish(DESK).bevelled([6.6, y - 0.12, FLOOR], [6.86, y + 0.12, 2.58], 0.02);
        b.finish(STEEL).tube(&[[6.74, y, 2.58], [6.74, y, 2.66], [6.56, y + 0.05, 2.7]], 0.014, 5);
    }
    b.at([6.8, -0.8, 2.6], |b| b.turned(Axis::Y, 90.0, |b| handwheel(b, 0.2)));
}

/// Seated, with his hips at the origin.
pub fn driver(b: &mut Builder) {
    b.crease(80.0).finish(JACKET).scaled([0.6, 1.0, 1.0], |b| {
        b.lathe(Axis::Z, &[[0.19, 0.0], [0.23, 0.48], [0.18, 0.57], [0.0, 0.62]], 8);
    });
    b.both_sides(|b| b.tube(&[[0.0, 0.22, 0.5], [0.14, 0.28, 0.28], [0.48, 0.2, 0.36]], 0.05, 5));
    b.at(Vec3::new(0.03, 0.0, 0.6), |b| {
        b.finish(FACE).lathe(Axis::Z, &[[0.05, 0.0], [0.088, 0.08], [0.092, 0.19]], 8);
        b.finish(CAP).lathe(Axis::Z, &[[0.095, 0.18], [0.122, 0.24], [0.0, 0.26]], 8);
        b.cuboid([0.05, -0.07, 0.175], [0.16, 0.07, 0.19]);
    });
}
