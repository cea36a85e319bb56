//! The roof's ribs, gutters, ventilators and water pipes.

use glam::Vec3;

use super::{
    BAYS, END_DOOR, LAVATORY, ROOF_GREY,
    shell::{CORNER, END, GUTTER, ROOF, SIDE, arch},
};
use crate::{
    modelling::{Axis, Builder},
    stock::{layers::Layers, palette::VOID, spaced},
};

pub fn build(layers: &mut Layers) {
    let b = layers.fittings.finish(ROOF_GREY.shaded(0.92));
    // The sheets are welded edge to edge, and each weld stands proud.
    for x in spaced(-9.15, 9.15, 16) {
        let hoop = |(along, lift): (f32, f32)| -> Vec<Vec3> {
            arch(lift).iter().map(|point| Vec3::new(x + along, point.x, point.y)).collect()
        };
        b.sheet(&[(-0.018, 0.0), (0.0, 0.011), (0.018, 0.0)].map(hoop));
    }
    b.both_sides(|b| {
        b.tube(
            &spaced(-CORNER, CORNER, 14).map(|x| SIDE.at([x, GUTTER], 0.006)).collect::<Vec<_>>(),
            0.02,
            5,
        );
        for x in [-END_DOOR, 0.0, END_DOOR] {
            let strip = spaced(-1.0, 1.0, 5).map(|t| ROOF.at([x + 0.5 * t, 1.24 + 0.04 * t * t], 0.004));
            b.tube(&strip.collect::<Vec<_>>(), 0.012, 4);
        }
    });
    b.both_ways(|b| {
        for x in BAYS {
            b.at(ROOF.at([x - 0.4, 0.32], -0.012), ventilator);
            b.at(ROOF.at([x + 0.4, -0.32], -0.012), ventilator);
        }
        b.at(ROOF.at([LAVATORY - 0.1, 0.6], 0.0), ventilator);
        let edge: Vec<Vec3> = arch(0.0).into_iter().map(|point| END.at(point, 0.0)).collect();
        b.tube(&edge, 0.018, 4);
        b.at(ROOF.at([8.85, 0.0], 0.0), |b| b.bevelled([-0.25, -0.22, -0.03], [0.25, 0.22, 0.035], 0.015));
        b.both_sides(filler_pipe);
    });
}

/// A shell ventilator, open to both sides.
fn ventilator(b: &mut Builder) {
    b.finish(ROOF_GREY).lathe(Axis::Z, &[[0.13, -0.04], [0.125, 0.008], [0.0, 0.012]], 10);
    let shell =
        [[0.0, -0.125], [0.055, -0.1], [0.088, -0.05], [0.1, 0.0], [0.088, 0.05], [0.055, 0.1], [0.0, 0.125]];
    b.crease(60.0).lathe(Axis::X, &shell, 10);
    b.finish(VOID).at(Vec3::Z * 0.04, |b| b.cylinder(Axis::Y, 0.034, -0.096..0.096, 6));
    b.finish(ROOF_GREY).cylinder(Axis::X, 0.104, -0.008..0.008, 10);
}

/// It leads from the lavatory's tank over the end, and down to where a hose can reach it.
fn filler_pipe(b: &mut Builder) {
    let path = [
        ROOF.at([8.9, 0.1], 0.04),
        ROOF.at([9.3, 0.35], 0.05),
        ROOF.at([9.76, 0.62], 0.05),
        END.at([0.7, 3.64], 0.06),
        END.at([0.95, 3.3], 0.06),
        END.at([1.14, 2.8], 0.06),
        END.at([1.2, 2.2], 0.06),
        END.at([1.18, 1.4], 0.06),
    ];
    b.tube(&path, 0.014, 5);
}
