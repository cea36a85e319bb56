//! Everything below the running plate: outside frames, springs, brakes, sanders, steps and buffer beams.

use glam::{Vec2, Vec3};

use super::{AXLES, DECK, HALF_WIDTH, WHEEL_RADIUS, cab::DOOR, panel};
use crate::{
    modelling::{Axis, Builder, outline, pierce},
    stock::{
        Size,
        decal::{Skin, front_face},
        drawgear,
        hardware::{bolts, laminated_spring},
        layers::Layers,
        palette::{GREASE, IRON, RED, RUST, STEEL, WHITE, YELLOW},
        spaced,
        underframe::brake_block,
    },
};

/// From the centre line to the outside of a frame plate.
const PLATE: f32 = 0.93;
/// The foot of the springs' buckles.
const SPRING: f32 = 1.02;

pub fn build(layers: &mut Layers, size: Size) {
    let end = size.headstock();
    let b = layers.frame.finish(IRON);
    let deck = |x: f32| {
        outline::rectangle([-HALF_WIDTH, DECK - 0.025], [HALF_WIDTH, DECK])
            .iter()
            .map(|p| Vec3::new(x, p.x, p.y))
            .collect()
    };
    b.loft(&spaced(-end, end, 20).map(deck).collect::<Vec<Vec<_>>>());
    b.cuboid([-2.3, -0.62, 0.36], [2.3, 0.62, DECK - 0.03]);
    b.both_sides(|b| {
        b.cuboid([0.05 - end, HALF_WIDTH - 0.04, DECK - 0.1], [end - 0.05, HALF_WIDTH - 0.025, DECK - 0.02]);
        b.both_ends(|b| plate(b, end));
    });
    layers.frame.both_ways(|b| {
        let beam = [
            [-1.27, DECK - 0.02],
            [-1.27, 0.82],
            [-0.98, 0.5],
            [0.98, 0.5],
            [1.27, 0.82],
            [1.27, DECK - 0.02],
        ];
        b.finish(RED).extrude(Axis::X, &beam, end - 0.07..end, 0.008);
        panel(b, Skin(&front_face(end)), [-1.26, 0.83], [1.26, DECK - 0.03]);
        b.at(Vec3::X * end, |b| drawgear::buffers(b, RED, [0.23; 2]));
    });
    layers.fittings.both_ways(|b| {
        b.at(Vec3::X * end, |b| {
            drawgear::hook(b);
            drawgear::hose(b, 0.36, 1.32, IRON);
            drawgear::hose(b, -0.42, 0.92, YELLOW);
        });
    });
    layers.fittings.both_sides(|b| {
        for x in AXLES {
            b.at(Vec3::X * x, |b| {
                suspension(b);
                brake(b);
            });
        }
        b.both_ends(|b| sander(b, end));
        steps(b, DOOR[0].midpoint(DOOR[1]));
        steps(b, 3.58);
        b.finish(IRON).rod([-2.75, 0.87, 0.2], [1.05, 0.87, 0.2], 0.02, 6);
        let pipe = [[-3.85, 1.2], [-3.7, 1.35], [3.2, 1.35], [3.3, 1.3]];
        b.finish(WHITE.shaded(0.5)).tube(&pipe.map(|[x, z]| [x, HALF_WIDTH - 0.05, z]), 0.016, 6);
        for x in [-2.55, -0.876, 0.876, 2.55] {
            let bracket =
                [[PLATE, DECK - 0.03], [PLATE, 1.08], [PLATE + 0.06, 1.08], [1.22, 1.4], [1.22, DECK - 0.03]];
            b.finish(IRON).extrude(Axis::X, &bracket, x - 0.01..x + 0.01, 0.0);
        }
    });
    layers.fittings.finish(IRON).both_ends(|b| {
        b.at([3.35, 0.0, 0.78], |b| {
            b.lathe(
                Axis::Y,
                &[[0.0, -0.84], [0.16, -0.8], [0.22, -0.7], [0.22, 0.7], [0.16, 0.8], [0.0, 0.84]],
                12,
            );
        });
    });
    rivets(&mut layers.tiny, end);
}

/// Half of one frame plate, with the lightening holes between the wheels.
fn plate(b: &mut Builder, end: f32) {
    let top = DECK - 0.025;
    let foot = [
        [0.0, 0.4],
        [0.36, 0.4],
        [0.52, 0.62],
        [1.23, 0.62],
        [1.39, 0.4],
        [2.12, 0.4],
        [2.3, 0.62],
        [2.8, 0.66],
        [3.15, 0.86],
        [end - 0.07, 0.86],
    ];
    let section = |[x, z]: [f32; 2]| {
        let outside = spaced(z, top, 4).map(|z| Vec3::new(x, PLATE, z));
        outside.chain([top, z].map(|z| Vec3::new(x, PLATE - 0.03, z))).collect::<Vec<_>>()
    };
    let mut plate = Builder::new();
    plate.finish(IRON).loft(&foot.map(section));
    let mut plate = plate.build();
    let hole = outline::rounded(&outline::rectangle([0.7, 0.74], [1.05, 0.98]), 0.12, 3);
    pierce(&mut plate, &hole.iter().map(|at| Vec3::new(at.x, PLATE, at.y)).collect::<Vec<_>>(), 0.05);
    b.append(&plate);
}

/// An axlebox in its horns, under a spring that hangs the frame from two links.
fn suspension(b: &mut Builder) {
    let y = PLATE + 0.085;
    b.finish(IRON.under(GREASE, 0.6)).bevelled([-0.16, PLATE - 0.05, 0.5], [0.16, PLATE + 0.13, 0.88], 0.02);
    b.rod([0.0, y, 0.86], [0.0, y, SPRING], 0.03, 8);
    b.finish(IRON).bevelled([-0.3, PLATE, 0.39], [0.3, PLATE + 0.09, 0.45], 0.01);
    let mut eye = Vec3::ZERO;
    b.at([0.0, y, SPRING], |b| eye = laminated_spring(b, 0.54, 11, IRON.under(RUST, 0.5).shaded(1.3)));
    b.both_ends(|b| {
        b.finish(IRON).bevelled([0.165, PLATE, 0.45], [0.215, PLATE + 0.1, 1.0], 0.008);
        b.cuboid([0.2, PLATE, 0.45], [0.31, PLATE + 0.025, 1.0]);
        b.rod([eye.x, y, SPRING + eye.z], [eye.x, y, 0.82], 0.019, 6);
        b.bevelled([eye.x - 0.075, PLATE, 0.99], [eye.x + 0.075, y + 0.07, 1.07], 0.012);
        b.at([eye.x, y, 0.0], |b| {
            b.finish(GREASE).cylinder(Axis::Z, 0.06, 0.9..0.99, 10);
            b.finish(IRON).cylinder(Axis::Z, 0.035, 0.86..0.9, 6);
        });
    });
}

/// A block behind a wheel, on its hanger.
fn brake(b: &mut Builder) {
    b.at(Vec3::Z * WHEEL_RADIUS, |b| b.turned(Axis::Y, -12.0, |b| brake_block(b, WHEEL_RADIUS)));
    let hanger = [[-0.8, 1.0], [-0.79, 0.5], [-0.7, 0.17]].map(|[x, z]| [x, 0.84, z]);
    b.finish(IRON).sweep(&outline::rectangle([-0.014, -0.035], [0.014, 0.035]), &hanger);
    b.rod([-0.71, 0.0, 0.2], [-0.71, 0.91, 0.2], 0.026, 6);
}

/// A sand box with its pipe to the rail, and the guard iron ahead of it.
fn sander(b: &mut Builder, end: f32) {
    let hopper = [[2.62, 1.3], [2.62, 0.92], [2.76, 0.7], [2.86, 0.7], [3.0, 0.92], [3.0, 1.3]];
    b.finish(IRON).extrude(Axis::Y, &hopper, PLATE..1.19, 0.018);
    b.at([2.81, 1.19, 1.16], |b| b.cylinder(Axis::Y, 0.075, 0.0..0.035, 10));
    b.rod([2.81, 1.06, 0.72], [2.81, 1.06, 0.6], 0.045, 8);
    b.tube(
        &[[2.81, 1.06, 0.62], [2.8, 1.0, 0.45], [2.68, 0.82, 0.22], [2.46, 0.76, 0.1], [2.26, 0.75, 0.07]],
        0.018,
        6,
    );
    let guard =
        [[end - 0.14, 0.9, 0.9], [end - 0.14, 0.88, 0.5], [end - 0.1, 0.76, 0.28], [end - 0.06, 0.75, 0.09]];
    b.sweep(&outline::rectangle([-0.012, -0.05], [0.012, 0.05]), &guard);
}

/// Three treads between side plates, with a back that keeps a boot out of the wheels.
fn steps(b: &mut Builder, x: f32) {
    b.at(Vec3::X * x, |b| {
        let cheek =
            [[1.25, DECK - 0.03], [1.06, DECK - 0.03], [1.06, 0.3], [1.3, 0.3], [1.3, 0.4], [1.25, 0.5]];
        b.finish(IRON).both_ends(|b| b.extrude(Axis::X, &cheek, 0.235..0.25, 0.0));
        b.cuboid([-0.24, 1.05, 0.3], [0.24, 1.065, 0.9]);
        for (z, out) in [(0.3, 1.31), (0.7, 1.27), (1.08, 1.27)] {
            b.finish(IRON.shaded(1.3)).cuboid([-0.24, 1.06, z], [0.24, out - 0.02, z + 0.02]);
            b.finish(STEEL.shaded(0.7)).bevelled(
                [-0.24, out - 0.025, z - 0.01],
                [0.24, out, z + 0.028],
                0.006,
            );
        }
    });
}

fn rivets(b: &mut Builder, end: f32) {
    b.finish(IRON).both_sides(|b| {
        let edge = HALF_WIDTH - 0.025;
        b.rivets([0.1 - end, edge, DECK - 0.07], [end - 0.1, edge, DECK - 0.07], 60, Vec3::Y, 0.012);
        for axle in AXLES {
            for x in [axle - 0.265, axle + 0.265] {
                bolts(b, [x, PLATE + 0.025, 0.5], [x, PLATE + 0.025, 0.95], 5, Vec3::Y, 0.017);
            }
        }
        b.both_ends(|b| {
            for x in [0.8, 0.95, 2.45, 3.1] {
                b.rivets([x, PLATE, 1.0], [x, PLATE, 1.4], 5, Vec3::Y, 0.016);
            }
        });
    });
    b.finish(RED.shaded(0.85)).both_ways(|b| {
        b.rivets([end, -1.2, 1.42], [end, 1.2, 1.42], 22, Vec3::X, 0.016);
        b.both_sides(|b| {
            for y in [0.22, 0.62, 1.12] {
                b.rivets([end, y, 0.78], [end, y, 1.32], 6, Vec3::X, 0.016);
            }
            for corner in outline::rectangle(Vec2::new(0.75, 0.955), Vec2::new(0.99, 1.145)) {
                let at = [end + 0.03, corner.x, corner.y];
                bolts(b, at, at, 1, Vec3::X, 0.02);
            }
        });
    });
}
