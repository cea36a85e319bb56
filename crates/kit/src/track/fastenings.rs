//! What holds the rails: baseplates with spring clips, and fishplates.

use glam::Vec3;
use tidewater_scene::Part;

use super::{CLOSE, NEAR, RUST, SLEEPER_TOP, TrackModels};
use crate::modelling::{Axis, Builder, Finish};

/// The top of a baseplate, on which the rail's foot rests.
const SEAT: f32 = -0.15;
const OILED: Finish = Finish::new([62, 54, 48], 0.6);

/// The fastenings that `each` places, in full from near by and as blocks from farther off.
pub(super) fn parts(models: &TrackModels, each: impl Fn(&mut Builder, fn(&mut Builder))) -> [Part; 2] {
    let part = |shapes| models.rusty(|b| each(b, shapes)).shadowless();
    [part(baseplate).within(CLOSE..f32::INFINITY), part(block).within(NEAR..CLOSE).nearer_on_low(1.3)]
}

fn block(b: &mut Builder) {
    let plate =
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| [0.085 * x, 0.185 * y, SEAT]);
    b.finish(RUST.shaded(0.85)).quad(plate, [1, 1]);
    b.finish(OILED).cuboid([-0.05, -0.11, SLEEPER_TOP], [0.05, 0.11, SEAT + 0.04]);
}

/// A cast plate on four screws, with a clip driven in along the rail on each side.
fn baseplate(b: &mut Builder) {
    let plate =
        [[-0.185, -0.185], [0.185, -0.185], [0.185, -0.157], [0.1, SEAT], [-0.1, SEAT], [-0.185, -0.157]];
    b.finish(RUST.shaded(0.9)).extrude(Axis::X, &plate, -0.085..0.085, 0.0);
    b.both_ways(|b| {
        let housing = [[0.07, SEAT], [0.118, SEAT], [0.11, -0.122], [0.078, -0.118]];
        b.finish(RUST.shaded(0.8)).extrude(Axis::X, &housing, -0.035..0.035, 0.0);
        // It leaves the housing, arches over to bear on the rail's foot, and ends on the plate.
        let clip = [
            [0.03, 0.093, -0.132],
            [0.065, 0.11, -0.125],
            [0.045, 0.135, -0.14],
            [-0.03, 0.13, -0.125],
            [-0.062, 0.09, -0.102],
            [-0.035, 0.05, -0.118],
            [0.04, 0.047, -0.13],
        ];
        b.finish(OILED).crease(100.0).tube(&clip, 0.01, 4);
        b.crease(40.0).both_ends(|b| {
            b.at([0.052, 0.158, -0.156], |b| {
                b.lathe(Axis::Z, &[[0.021, 0.0], [0.012, 0.008], [0.011, 0.03], [0.0, 0.03]], 4)
            });
        });
    });
}

/// A joint in a rail at the origin: the gap, and a greased plate on four bolts each side of the web.
pub(super) fn joint(b: &mut Builder) {
    let gap =
        [[-0.036, -0.04], [0.036, -0.04], [0.036, -0.008], [0.027, 0.001], [-0.027, 0.001], [-0.036, -0.008]];
    b.finish(OILED.shaded(0.3)).extrude(Axis::X, &gap, -0.005..0.005, 0.0);
    b.finish(OILED).both_sides(|b| b.bevelled([-0.23, 0.0, -0.128], [0.23, 0.034, -0.046], 0.008));
    for x in [-0.17, -0.06, 0.06, 0.17] {
        b.at(Vec3::new(x, 0.0, -0.088), |b| {
            b.finish(RUST.shaded(1.1)).cylinder(Axis::Y, 0.02, -0.05..0.058, 6);
            b.cylinder(Axis::Y, 0.011, 0.05..0.075, 5);
        });
    }
}
