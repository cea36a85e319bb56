//! The front of the bonnet: the radiator, its ladders and the lamps.

use glam::{Vec2, Vec3};

use super::{
    DECK, GREEN,
    bonnet::{FRONT, HOOD},
    marker_lamps, stripes,
};
use crate::{
    modelling::{Axis, Builder, outline},
    stock::{
        decal::{Skin, front_face},
        hardware::bolts,
        lamps::EndLamps,
        layers::Layers,
        palette::{IRON, VOID, WHITE, YELLOW},
        spaced,
        steam::platework::handrail,
    },
};

/// The face of the radiator's casing, by x, and its half width.
const FACE: f32 = FRONT + 0.22;
const CASING: f32 = 0.56;
/// The corners of the radiator's core, by y and z.
const CORE: [[f32; 2]; 2] = [[-0.45, 1.86], [0.45, 3.2]];

/// Returns the lamps at the front.
pub fn build(layers: &mut Layers) -> EndLamps {
    let b = &mut layers.shell;
    stripes::paint(b, Skin(&front_face(FRONT)), &HOOD.section());
    let shoulders = [[CASING, 3.44], [0.0, 3.56], [-CASING, 3.44]];
    let mut casing = vec![Vec2::new(-CASING, DECK), Vec2::new(CASING, DECK)];
    casing.extend(
        outline::rounded(&[&[[CASING, DECK]], &shoulders[..], &[[-CASING, DECK]]].concat(), 0.14, 4)[5..20]
            .iter(),
    );
    b.finish(YELLOW).extrude(Axis::X, &casing, FRONT - 0.05..FACE - 0.003, 0.02);
    stripes::paint(b, Skin(&front_face(FACE)), &outline::inset(&casing, 0.02));
    b.finish(VOID).cuboid([FACE - 0.01, CORE[0][0], CORE[0][1]], [FACE + 0.006, CORE[1][0], CORE[1][1]]);

    let b = &mut layers.fittings;
    radiator(b);
    b.finish(GREEN).at([FRONT + 0.08, 0.0, 3.53], |b| b.cylinder(Axis::Z, 0.06, 0.0..0.08, 10));
    b.both_sides(|b| {
        ladder(b);
        let post = [
            [3.86, 1.22, DECK],
            [3.86, 1.22, 2.3],
            [3.84, 1.22, 2.36],
            [3.78, 1.22, 2.38],
            [3.44, 1.22, 2.38],
            [3.38, 1.22, 2.36],
            [3.36, 1.22, 2.3],
            [3.36, 1.22, DECK],
        ];
        b.finish(WHITE.shaded(0.75)).tube(&post, 0.016, 8);
        let conduit =
            [[FACE + 0.01, 0.0, DECK + 0.03], [FACE + 0.01, 0.58, DECK + 0.03], [3.78, 1.06, DECK + 0.03]];
        b.finish(IRON).tube(&conduit, 0.012, 5);
        b.cuboid([3.72, 0.72, DECK], [3.78, 1.08, DECK + 0.17]);
    });
    handrail(b, [FACE, -0.36, 3.28], [FACE, 0.36, 3.28], Vec3::X * 0.07);
    layers.tiny.finish(YELLOW.shaded(0.8)).both_sides(|b| {
        bolts(b, [FACE, 0.51, DECK + 0.08], [FACE, 0.51, 3.3], 14, Vec3::X, 0.012);
        b.rivets([FRONT + 0.1, CASING, DECK + 0.08], [FRONT + 0.1, CASING, 3.3], 20, Vec3::Y, 0.011);
    });
    let low = |y: f32| Vec3::new(3.78, y, DECK + 0.11);
    let white = [low(0.99), low(-0.99), Vec3::new(FACE, 0.0, DECK + 0.13), Vec3::new(FACE, 0.0, 3.42)];
    marker_lamps(layers, 1.0, &white, &[low(0.81), low(-0.81)])
}

/// Level slats in a frame.
fn radiator(b: &mut Builder) {
    let [[right, foot], [left, head]] = CORE;
    b.finish(IRON.shaded(1.45));
    for z in spaced(foot + 0.05, head - 0.05, 24) {
        let slat = [
            [FACE + 0.02, z + 0.018],
            [FACE + 0.05, z - 0.008],
            [FACE + 0.05, z - 0.016],
            [FACE + 0.02, z + 0.008],
        ];
        b.extrude(Axis::Y, &slat, right..left, 0.0);
    }
    b.finish(IRON);
    for y in [right, 0.0, left] {
        b.bevelled([FACE, y - 0.02, foot], [FACE + 0.06, y + 0.02, head], 0.006);
    }
    for z in [foot, head] {
        b.bevelled([FACE, right - 0.02, z - 0.025], [FACE + 0.064, left + 0.02, z + 0.025], 0.006);
    }
}

/// It leans against the bonnet beside the radiator, and hooks over on to the roof.
fn ladder(b: &mut Builder) {
    let x = |z: f32| FRONT + 0.24 - 0.075 * (z - DECK);
    b.finish(IRON.shaded(1.2));
    for y in [0.6, 0.82] {
        let top = HOOD.height(y);
        let bend = [
            [x(DECK), DECK],
            [x(top), top],
            [FRONT + 0.04, top + 0.1],
            [FRONT - 0.06, top + 0.12],
            [FRONT - 0.14, top - 0.02],
        ];
        b.sweep(&outline::rectangle([-0.006, -0.018], [0.006, 0.018]), &bend.map(|[x, z]| [x, y, z]));
    }
    for z in spaced(DECK + 0.3, 3.3, 7) {
        b.rod([x(z), 0.6, z], [x(z), 0.82, z], 0.011, 6);
    }
}
