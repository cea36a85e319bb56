//! Gangways, buffers, and the steps and cables on the ends.

use glam::{Vec2, Vec3};

use super::{
    BLACK, MAROON,
    shell::{CORNER, END, SKIRT},
};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    stock::{
        Size,
        decal::pane,
        drawgear,
        hardware::grab,
        layers::Layers,
        palette::{GLASS, GREASE, IRON, RED, RUBBER, RUST, WHITE},
        spaced,
    },
};

const CANVAS: Finish = Finish::new([50, 48, 46], 0.95);

pub fn build(layers: &mut Layers, size: Size) {
    let (beam, face) = (size.headstock(), size.length / 2.0 - 0.01);
    layers.frame.both_ways(|b| {
        b.finish(IRON).cuboid([beam - 0.12, -1.22, 0.9], [beam, 1.22, SKIRT + 0.01]);
        b.at(Vec3::X * beam, |b| drawgear::buffers(b, IRON, [0.24, 0.15]));
        gangway(b, face);
    });
    layers.glass.finish(GLASS).both_ways(|b| {
        b.extrude(Axis::X, &pane([-0.14, 2.35], [0.14, 2.9], 0.06), face - 0.13..face - 0.115, 0.0);
    });
    layers.fittings.both_ways(|b| {
        b.at(Vec3::X * beam, |b| {
            drawgear::hook(b);
            drawgear::hose(b, 0.34, 0.95, RED);
            drawgear::hose(b, -0.34, 0.9, WHITE);
        });
        for (y, z) in [(1.0, 1.55), (0.78, 1.95), (1.0, 2.35), (0.78, 2.75), (0.72, 3.15)] {
            let root = END.at([-y, z], 0.0);
            b.finish(BLACK).cuboid(root - Vec3::new(0.03, 0.1, 0.0), root + Vec3::new(0.13, 0.1, 0.014));
            b.beam(root - Vec3::Z * 0.1, root + Vec3::X * 0.11, 0.02, 0.012);
        }
        // The passengers' alarm turns this rod, and the red flag at its end shows the guard which coach it was.
        b.rod(END.at([-1.1, 3.42], 0.1), END.at([1.1, 3.42], 0.1), 0.009, 4);
        b.bevelled(END.at([0.25, 3.36], -0.02), END.at([0.42, 3.5], 0.14), 0.01);
        b.both_sides(|b| {
            b.finish(RED).cuboid(END.at([1.1, 3.39], 0.09), END.at([1.18, 3.45], 0.12));
            grab(b.finish(BLACK), END, [0.66, 1.5], [0.66, 2.1], 0.06, 0.011);
            b.bevelled(END.at([0.86, 1.62], -0.02), END.at([0.98, 1.76], 0.09), 0.012);
            let cable = [[0.92, 1.62], [0.93, 1.36], [0.86, 1.24], [0.78, 1.3], [0.76, 1.45]];
            b.finish(RUBBER).tube(&cable.map(|point| END.at(point, 0.06)), 0.014, 5);
            b.finish(IRON).rod([CORNER + 0.1, 0.42, 3.34], [face - 0.03, 0.42, 3.26], 0.02, 6);
        });
    });
    layers.tiny.finish(WHITE).both_ways(|b| {
        END.write(b, "TSO", [0.92, 2.1], 0.06, 0.008);
        END.write(b, "33T", [0.92, 2.0], 0.06, 0.008);
    });
}

/// Pleated bellows, the plate that rubs on the next coach's, and the door inside.
fn gangway(b: &mut Builder, face: f32) {
    let mut hoop = vec![Vec2::new(0.5, SKIRT + 0.03)];
    hoop.extend(outline::arc([0.0, 3.0], [0.5, 0.3], [0.0, 180.0], 8));
    hoop.push(Vec2::new(-0.5, SKIRT + 0.03));
    let ring = |x: f32, inset: f32| -> Vec<Vec3> {
        let edge = outline::inset(&hoop, inset);
        edge.iter().chain(&edge[..1]).map(|point| Vec3::new(x, point.x, point.y)).collect()
    };
    let pleats = spaced(CORNER + 0.1, face - 0.04, 11).zip([0.0, 0.05].into_iter().cycle());
    b.finish(CANVAS).sheet(&pleats.map(|(x, inset)| ring(x, inset)).collect::<Vec<_>>());
    let plate = [(face - 0.04, 0.0), (face - 0.04, -0.03), (face, -0.03), (face, 0.13), (face - 0.13, 0.13)];
    b.finish(RUST.under(GREASE, 0.8)).sheet(&plate.map(|(x, inset)| ring(x, inset)));
    b.finish(MAROON.under(GREASE, 0.3)).polygon(&ring(face - 0.125, 0.12)[1..]);
    b.finish(GREASE).bevelled([face - 0.3, -0.58, SKIRT - 0.03], [face, 0.58, SKIRT + 0.1], 0.02);
}
