//! The engine room's walls: grilles, windows, hatches, seams and numbers.

use glam::Vec3;

use super::{
    ALLOY, GREEN, GRILLE, ROOF_GREY,
    shell::{CANT, GUTTER, SIDE},
};
use crate::{
    modelling::{Builder, outline},
    stock::{
        decal::pane,
        hardware::{STRAW, badge, hinge},
        layers::Layers,
        palette::{GLASS, SOOT, VOID},
        spaced,
    },
};

/// The ends of the radiator, by x. Its fan is above it.
pub const RADIATOR: [f32; 2] = [3.0, 4.85];
const WINDOWS: [f32; 3] = [-4.55, -1.35, 1.45];

pub fn build(layers: &mut Layers) {
    let window = |x: f32| pane([x - 0.33, 2.5], [x + 0.33, 2.92], 0.08);
    layers
        .glass
        .finish(GLASS)
        .both_sides(|b| WINDOWS.into_iter().for_each(|x| SIDE.patch(b, &window(x), 0.008)));
    layers.fittings.both_sides(|b| {
        for x in WINDOWS {
            SIDE.frame(b.finish(ALLOY.shaded(0.5)), &outline::inset(&window(x), -0.02), 0.035, 0.02);
        }
        grilles(b);
        panels(b);
    });
    layers.fittings.both_ways(markings);
}

fn grilles(b: &mut Builder) {
    SIDE.shutters(b, [RADIATOR[0], 1.78], [RADIATOR[1], 3.03], 22, GRILLE);
    for z in [2.2, 2.62] {
        b.beam(SIDE.at([RADIATOR[0], z], 0.025), SIDE.at([RADIATOR[1], z], 0.025), 0.015, 0.025);
    }
    for x in [-3.75, -2.95] {
        SIDE.louvres(b, [x, 2.3], [x + 0.74, 2.98], 10, GRILLE);
    }
    for x in spaced(-3.7, 1.5, 6) {
        CANT.louvres(b, [x, 0.07], [x + 0.94, 0.46], 5, ROOF_GREY.shaded(0.72));
    }
}

fn panels(b: &mut Builder) {
    let gutter: Vec<Vec3> = spaced(-6.92, 6.92, 10).map(|x| SIDE.at([x, GUTTER], 0.004)).collect();
    b.finish(GREEN).tube(&gutter, 0.018, 4);
    b.finish(GREEN.shaded(0.72));
    for x in [-7.02, -5.1, -2.05, 0.75, 2.7, 5.1, 7.02] {
        let top = if f32::abs(x) > 7.0 { 2.42 } else { GUTTER };
        let row = |z: f32| [x - 0.006, x + 0.006].map(|x| SIDE.at([x, z], 0.004));
        b.sheet(&spaced(1.53, top, 6).map(row).collect::<Vec<_>>());
    }
    SIDE.seam(b.finish(SOOT), &pane([1.95, 1.62], [2.55, 2.98], 0.05), 0.012);
    for z in [1.8, 2.3, 2.8] {
        hinge(b.finish(GREEN), SIDE, [1.95, z], 0.1);
    }
    // Footholds up to the roof, and the caps of the sand boxes.
    for z in spaced(1.72, 2.86, 4) {
        SIDE.patch(b.finish(VOID), &pane([-2.0, z], [-1.82, z + 0.11], 0.03), 0.006);
    }
    for x in [-4.7, -3.2, 2.85, 5.0] {
        SIDE.seam(b.finish(SOOT), &pane([x - 0.1, 1.56], [x + 0.1, 1.72], 0.03), 0.014);
    }
}

fn markings(b: &mut Builder) {
    for x in [-6.58, 6.58] {
        SIDE.write(b.finish(STRAW), "D6914", [x, 2.22], 0.17, 0.005);
        SIDE.patch(
            b.finish(ALLOY.shaded(0.7)),
            &outline::rectangle([x - 0.13, 1.7], [x + 0.13, 1.82]),
            0.008,
        );
    }
    badge(b, SIDE, [0.0, 2.25], 0.42);
}
