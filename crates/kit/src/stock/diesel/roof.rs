//! The roof: radiator fan, hatches and exhausts.

use glam::Vec3;

use super::{
    ROOF_GREY,
    shell::{CANT, ROOF},
    sides::RADIATOR,
};
use crate::{
    modelling::{Axis, Builder, outline},
    stock::{
        decal::pane,
        layers::Layers,
        palette::{IRON, RED, SOOT, VOID},
        spaced,
    },
};

/// Midway between the two exhaust ports, by x.
pub const EXHAUSTS: f32 = 0.0;
const FAN_RADIUS: f32 = 0.72;
const HATCHES: [[f32; 2]; 4] = [[-4.9, -3.0], [-2.85, -1.0], [-0.9, 0.9], [1.0, 2.75]];

pub fn build(layers: &mut Layers) {
    let fan = ROOF.at([f32::midpoint(RADIATOR[0], RADIATOR[1]), 0.0], 0.006);
    layers.shell.at(fan, |b| {
        let cowl =
            [[FAN_RADIUS + 0.09, -0.16], [FAN_RADIUS + 0.04, 0.05], [FAN_RADIUS, 0.05], [FAN_RADIUS, 0.0]];
        b.finish(ROOF_GREY).lathe(Axis::Z, &cowl, 24);
        b.finish(VOID).lathe(Axis::Z, &[[FAN_RADIUS, 0.0], [0.0, 0.0]], 24);
    });
    layers.fittings.at(fan, fan_and_guard);
    for [from, to] in HATCHES {
        hatch(layers.shell.finish(ROOF_GREY.shaded(0.94)), from, to);
        layers.tiny.finish(ROOF_GREY).both_sides(|b| {
            b.rivets(
                ROOF.at([from + 0.08, 0.66], 0.03),
                ROOF.at([to - 0.08, 0.66], 0.03),
                10,
                Vec3::Z,
                0.018,
            );
        });
    }
    for x in [EXHAUSTS - 1.5, EXHAUSTS + 1.5] {
        let port = pane([x - 0.17, -0.3], [x + 0.17, 0.3], 0.1);
        layers.shell.finish(SOOT).extrude(Axis::Z, &port, 3.84..3.96, 0.0);
        layers.shell.finish(VOID).extrude(Axis::Z, &outline::inset(&port, 0.03), 3.95..3.964, 0.0);
    }
    layers.fittings.finish(ROOF_GREY.shaded(0.85)).both_sides(|b| {
        for x in [-5.25, -2.93, 2.85, 5.25] {
            let row = |angle: f32| [x - 0.03, x + 0.03].map(|x| CANT.at([x, angle], 0.009));
            b.sheet(&spaced(0.02, std::f32::consts::FRAC_PI_2, 9).map(row).collect::<Vec<_>>());
        }
        b.both_ends(|b| {
            b.at(ROOF.at([5.65, 0.45], 0.0), |b| {
                b.lathe(Axis::Z, &[[0.1, -0.03], [0.1, 0.04], [0.0, 0.07]], 8)
            })
        });
    });
}

/// A raised plate that follows the curve of the roof.
fn hatch(b: &mut Builder, from: f32, to: f32) {
    let across = [-0.73, -0.72, -0.4, 0.0, 0.4, 0.72, 0.73];
    let along = [from, from + 0.01, from.midpoint(to), to - 0.01, to];
    let point = |x: f32, y: f32| {
        let on_edge = x == from || x == to || y.abs() > 0.725;
        ROOF.at([x, y], if on_edge { -0.005 } else { 0.035 })
    };
    b.draped(true).sheet(&across.map(|y| along.map(|x| point(x, y))));
}

fn fan_and_guard(b: &mut Builder) {
    for blade in 0..8 {
        b.finish(RED.under(SOOT, 0.6)).turned(Axis::Z, 45.0 * blade as f32, |b| {
            b.polygon(&[[0.1, -0.03, 0.005], [0.66, -0.13, 0.005], [0.66, 0.13, 0.03], [0.1, 0.03, 0.03]]);
        });
    }
    b.finish(ROOF_GREY).cylinder(Axis::Z, 0.13, 0.0..0.07, 10);
    for radius in [0.25, 0.37, 0.49, 0.61] {
        b.lathe(Axis::Z, &[[radius + 0.011, 0.055], [radius - 0.011, 0.055]], 18);
    }
    for spoke in outline::circle(FAN_RADIUS, 8).iter().take(4).map(|end| end.extend(0.0)) {
        b.finish(IRON).beam(Vec3::Z * 0.05 - spoke, Vec3::Z * 0.05 + spoke, 0.025, 0.02);
    }
}
