//! The two ends: windows, doors, warning panels, headcodes and lamps.

use glam::{Vec2, Vec3};

use super::{
    ALLOY, GREEN,
    shell::{BONNET, NOSE, SCREEN, SIDE, SKIRT},
};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    stock::{
        decal::{Skin, disc, pane},
        layers::Layers,
        palette::{GLASS, IRON, RED, RUBBER, SOOT, STEEL, VOID, WHITE, YELLOW},
    },
};

/// The edges of the cab door, by x.
pub const DOOR: [f32; 2] = [5.42, 6.04];

const HEADCODE: [[f32; 2]; 2] = [[-0.52, 2.16], [0.52, 2.56]];
const LAMP: Finish = Finish::new([255, 236, 196], 0.1).glowing(196);
const BLIND: Finish = Finish::new([226, 220, 196], 0.2).glowing(100);

pub fn build(layers: &mut Layers) {
    layers.shell.both_ways(|b| {
        let panel = outline::rounded(&outline::rectangle([-0.9, SKIRT + 0.01], [0.9, 2.09]), 0.07, 2);
        NOSE.patch(b.finish(YELLOW), &panel, 0.004);
        NOSE.frame(b.finish(GREEN), &pane([-0.58, 2.11], [0.58, 2.61], 0.08), 0.075, 0.05);
    });
    layers.glass.finish(GLASS).both_ways(|b| {
        windows(b, |b, skin, shape| skin.patch(b, shape, 0.008));
        NOSE.patch(b, &outline::rectangle(HEADCODE[0], HEADCODE[1]), 0.015);
        NOSE.write(b.finish(BLIND), "7H42", [0.0, 2.36], 0.28, 0.021);
        b.both_sides(|b| {
            b.finish(LAMP).at(NOSE.at([0.68, 1.62], 0.05), lens);
            b.finish(Finish { roughness: 0.1, ..RED.shaded(0.6) }).at(NOSE.at([0.68, 1.87], 0.05), lens);
        });
    });
    layers.fittings.both_ways(|b| {
        windows(b, |b, skin, shape| {
            skin.frame(b.finish(ALLOY.shaded(0.85)), &outline::inset(shape, -0.028), 0.03, 0.02);
            skin.frame(b.finish(RUBBER), shape, 0.022, 0.022);
        });
        b.both_sides(|b| {
            nose_fittings(b);
            door(b);
        });
    });
    layers.tiny.both_ways(|b| b.both_sides(wiper));
}

fn windows(b: &mut Builder, draw: impl Fn(&mut Builder, Skin, &[Vec2])) {
    draw(b, SCREEN, &pane([-0.32, 3.07], [0.32, 3.53], 0.07));
    b.both_sides(|b| {
        draw(
            b,
            SCREEN,
            &outline::rounded(&[[0.44, 3.05], [1.15, 2.89], [1.08, 3.37], [0.44, 3.52]], 0.08, 2),
        );
        draw(b, SIDE, &pane([6.2, 2.52], [6.58, 3.05], 0.05));
        draw(b, SIDE, &outline::rounded(&[[6.64, 2.52], [6.93, 2.52], [6.88, 3.05], [6.64, 3.05]], 0.05, 2));
        draw(b, SIDE, &pane([DOOR[0] + 0.13, 2.52], [DOOR[1] - 0.13, 3.02], 0.06));
    });
}

fn lens(b: &mut Builder) {
    b.lathe(Axis::X, &[[0.056, 0.0], [0.0, 0.018]], 10);
}

fn nose_fittings(b: &mut Builder) {
    for z in [1.62, 1.87] {
        b.finish(YELLOW.shaded(0.85))
            .at(NOSE.at([0.68, z], 0.0), |b| b.cylinder(Axis::X, 0.075, -0.02..0.05, 10));
    }
    b.finish(IRON).beam(NOSE.at([0.42, 1.38], 0.04), NOSE.at([0.42, 1.54], 0.04), 0.035, 0.012);
    handrail(b.finish(ALLOY), NOSE, [0.66, 2.2], [0.66, 2.55]);
    handrail(b, BONNET, [7.55, 0.85], [8.4, 0.8]);
    BONNET.seam(b.finish(SOOT), &outline::rectangle([7.5, 0.0], [8.45, 0.62]), 0.012);
    SIDE.louvres(b, [7.3, 1.78], [7.78, 2.4], 9, GREEN);
    SIDE.louvres(b, [7.84, 1.78], [8.32, 2.4], 9, GREEN);
    b.finish(ALLOY.shaded(0.6)).at([6.5, 0.42, 3.87], |b| {
        b.lathe(Axis::X, &[[0.0, 0.0], [0.045, 0.0], [0.025, 0.1], [0.035, 0.3], [0.07, 0.42]], 8);
        b.beam([0.06, 0.0, 0.0], [0.06, 0.0, -0.12], 0.04, 0.06);
        b.finish(VOID).lathe(Axis::X, &[[0.07, 0.42], [0.0, 0.34]], 8);
    });
}

fn door(b: &mut Builder) {
    SIDE.seam(b.finish(VOID), &pane([DOOR[0], 1.42], [DOOR[1], 3.12], 0.05), 0.016);
    for x in [DOOR[0] - 0.08, DOOR[1] + 0.08] {
        handrail(b.finish(WHITE.shaded(0.9)), SIDE, [x, 1.55], [x, 2.6]);
    }
    SIDE.patch(b.finish(STEEL), &outline::rectangle([DOOR[0] + 0.03, 1.44], [DOOR[1] - 0.03, 1.6]), 0.006);
    SIDE.patch(b.finish(VOID), &disc([DOOR[1] - 0.1, 2.2], 0.045, 6), 0.006);
    b.finish(ALLOY).rod(SIDE.at([DOOR[1] - 0.1, 2.2], 0.03), SIDE.at([DOOR[1] - 0.22, 2.2], 0.03), 0.012, 4);
}

fn handrail(b: &mut Builder, skin: Skin, from: [f32; 2], to: [f32; 2]) {
    let along = |share: f32, lift: f32| skin.at(Vec2::from(from).lerp(to.into(), share), lift);
    b.tube(&[along(0.0, 0.0), along(0.04, 0.06), along(0.96, 0.06), along(1.0, 0.0)], 0.015, 5);
}

fn wiper(b: &mut Builder) {
    let elbow: Vec3 = SCREEN.at([0.6, 3.24], 0.03);
    b.finish(IRON).rod(SCREEN.at([0.78, 3.5], 0.035), elbow, 0.008, 3);
    b.rod(SCREEN.at([0.6, 3.1], 0.022), SCREEN.at([0.6, 3.4], 0.022), 0.009, 3);
}
