//! What hangs from the diesel's frame: buffer beams, fuel tanks and pipes.

use glam::Vec3;

use super::shell::SKIRT;
use crate::{
    modelling::{Axis, Builder, outline},
    stock::{
        Size, drawgear,
        layers::Layers,
        palette::{IRON, RED, STEEL, WHITE, YELLOW},
        spaced,
    },
};

pub fn build(layers: &mut Layers, size: Size) {
    let beam = Vec3::X * size.headstock();
    layers.frame.both_ways(|b| {
        b.at(beam, |b| {
            let face = [
                [-1.16, SKIRT + 0.02],
                [-1.16, 0.88],
                [-0.62, 0.74],
                [0.62, 0.74],
                [1.16, 0.88],
                [1.16, SKIRT + 0.02],
            ];
            b.finish(RED).extrude(Axis::X, &face, -0.1..0.0, 0.012);
            drawgear::buffers(b, RED, [0.29, 0.2]);
        });
    });
    layers.frame.finish(IRON).both_ends(|b| {
        b.both_sides(|b| {
            let x = beam.x;
            let gusset =
                [[x - 0.1, SKIRT], [x - 0.1, 0.9], [x - 0.25, 0.9], [x - 0.5, SKIRT - 0.1], [x - 0.5, SKIRT]];
            b.extrude(Axis::Y, &gusset, 0.7..1.12, 0.0);
        });
        tank(b);
    });
    layers.fittings.both_ways(|b| {
        b.at(beam, |b| {
            drawgear::hook(b);
            for (y, z, cock) in
                [(0.3, 1.2, IRON), (-0.3, 0.98, WHITE), (0.5, 0.9, YELLOW), (-0.52, 1.16, RED)]
            {
                drawgear::hose(b, y, z, cock);
            }
            b.finish(IRON).both_sides(|b| b.cuboid([0.02, 0.74, 1.18], [0.28, 1.0, 1.195]));
        });
        tank_fittings(b);
    });
    layers.tiny.finish(RED.shaded(0.8)).both_ways(|b| {
        b.rivets(beam + Vec3::new(0.0, -1.08, 1.25), beam + Vec3::new(0.0, 1.08, 1.25), 16, Vec3::X, 0.017);
    });
    let bogie = size.riding_points_apart / 2.0;
    layers.neighbours.both_ends(|b| b.cuboid([bogie - 2.6, -1.05, 0.4], [bogie + 2.6, 1.05, 1.1]));
}

/// One of the two that fill the space between the bogies.
fn tank(b: &mut Builder) {
    let section = outline::rounded(&outline::rectangle([-1.24, 0.3], [1.24, 1.22]), 0.24, 3);
    let ring = |x: f32| section.iter().map(|point| Vec3::new(x, point.x, point.y)).collect();
    b.loft(&spaced(0.06, 2.2, 6).map(ring).collect::<Vec<Vec<_>>>());
    for x in [0.4, 1.85] {
        b.extrude(Axis::X, &outline::inset(&section, -0.018), x - 0.04..x + 0.04, 0.0);
        b.cuboid([x - 0.06, -1.22, 1.05], [x + 0.06, 1.22, SKIRT]);
    }
}

fn tank_fittings(b: &mut Builder) {
    b.finish(IRON).rod([-2.6, -1.22, 1.24], [2.6, -1.22, 1.24], 0.022, 5);
    b.tube(&[[0.0, -1.2, 1.24], [0.0, -1.24, 0.9], [0.0, -1.24, 0.45], [0.0, -1.1, 0.36]], 0.03, 5);
    b.both_ends(|b| {
        b.at([0.9, -1.24, 0.88], |b| {
            b.finish(IRON).cylinder(Axis::Y, 0.06, -0.07..0.0, 8);
            b.finish(RED).cylinder(Axis::Y, 0.075, -0.1..-0.07, 8);
        });
    });
    b.at([1.4, -1.24, 0.85], |b| {
        b.finish(STEEL).cylinder(Axis::Y, 0.085, -0.025..0.0, 10);
        b.finish(WHITE).cylinder(Axis::Y, 0.065, -0.03..0.0, 10);
    });
}
