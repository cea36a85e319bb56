//! The two ends: windows, doors, warning panels, headcodes and lamps.

use glam::{Vec2, Vec3};

use super::{
    ALLOY, GREEN, GRILLE,
    shell::{BONNET, NOSE, SCREEN, SIDE, SKIRT},
};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    stock::{
        decal::{Skin, disc, pane},
        hardware::grab,
        lamps::{CLEAR_LENS, EndLamps, RED_LENS},
        layers::Layers,
        palette::{GLASS, IRON, RUBBER, SOOT, STEEL, VOID, YELLOW},
    },
};

/// The edges of the cab door, by x.
pub const DOOR: [f32; 2] = [5.42, 6.04];

const HEADCODE: [[f32; 2]; 2] = [[-0.49, 2.2], [0.49, 2.55]];
/// Across and up the nose.
const HEADLAMP: [f32; 2] = [0.68, 1.62];
const TAIL_LAMP: [f32; 2] = [0.68, 1.87];
const BLIND: Finish = Finish::new([200, 194, 172], 0.2).glowing(4);

pub fn build(layers: &mut Layers) {
    layers.shell.both_ways(|b| {
        let panel = outline::rounded(&outline::rectangle([-0.92, SKIRT + 0.01], [0.92, 2.1]), 0.07, 2);
        NOSE.patch(b.finish(YELLOW), &panel, 0.004);
        NOSE.frame(b.finish(GREEN), &pane([-0.54, 2.15], [0.54, 2.6], 0.08), 0.07, 0.05);
    });
    layers.panes.finish(GLASS).both_ways(|b| each_window(b, |b, skin, shape| skin.patch(b, shape, 0.002)));
    layers.glass.finish(GLASS).both_ways(|b| {
        NOSE.patch(b, &outline::rectangle(HEADCODE[0], HEADCODE[1]), 0.015);
        NOSE.write(b.finish(BLIND), "7H42", [0.0, 2.375], 0.24, 0.021);
        b.both_sides(|b| {
            b.finish(CLEAR_LENS).at(NOSE.at(HEADLAMP, 0.05), lens);
            b.finish(RED_LENS).at(NOSE.at(TAIL_LAMP, 0.05), lens);
        });
    });
    layers.fittings.both_ways(|b| {
        each_window(b, |b, skin, shape| {
            skin.seam(b.finish(ALLOY.shaded(0.8)), &outline::inset(shape, -0.026), 0.016);
            skin.frame(b.finish(RUBBER), &outline::inset(shape, -0.012), 0.028, 0.014);
        });
        NOSE.seam(b.finish(YELLOW.shaded(0.5)), &pane([-0.33, 1.38], [0.33, 2.06], 0.04), 0.01);
        b.both_sides(|b| {
            nose_fittings(b);
            door(b);
        });
    });
    layers.tiny.both_ways(|b| b.both_sides(wiper));
}

/// The lamps at the front.
pub fn lamps() -> EndLamps {
    let pair = |[y, z]: [f32; 2]| vec![NOSE.at([y, z], 0.053), NOSE.at([-y, z], 0.053)];
    EndLamps {
        head: pair(HEADLAMP),
        tail: pair(TAIL_LAMP),
        is_hung: false,
        cab: Some(Vec3::new(6.6, 0.0, 3.45)),
    }
}

/// The front cab's windows, each of which has a mirror image unless it lies across the centre line.
pub fn windows() -> [(Skin<'static>, Vec<Vec2>); 5] {
    [
        (SCREEN, pane([-0.32, 3.07], [0.32, 3.52], 0.07)),
        (SCREEN, outline::rounded(&[[0.44, 3.05], [1.14, 2.9], [1.07, 3.37], [0.44, 3.51]], 0.08, 2)),
        (SIDE, pane([6.2, 2.55], [6.58, 3.05], 0.04)),
        (SIDE, outline::rounded(&[[6.64, 2.55], [6.93, 2.55], [6.88, 3.05], [6.64, 3.05]], 0.04, 2)),
        (SIDE, pane([DOOR[0] + 0.13, 2.55], [DOOR[1] - 0.13, 3.02], 0.06)),
    ]
}

fn each_window(b: &mut Builder, draw: impl Fn(&mut Builder, Skin, &[Vec2])) {
    let [(skin, middle), paired @ ..] = windows();
    draw(b, skin, &middle);
    b.both_sides(|b| paired.iter().for_each(|(skin, shape)| draw(b, *skin, shape)));
}

fn lens(b: &mut Builder) {
    b.lathe(Axis::X, &[[0.056, 0.0], [0.0, 0.018]], 10);
}

fn nose_fittings(b: &mut Builder) {
    for lamp in [HEADLAMP, TAIL_LAMP] {
        b.finish(STEEL.shaded(0.8)).at(NOSE.at(lamp, 0.0), |b| b.cylinder(Axis::X, 0.075, -0.02..0.05, 10));
    }
    b.finish(IRON).beam(NOSE.at([0.42, 1.38], 0.04), NOSE.at([0.42, 1.54], 0.04), 0.035, 0.012);
    handrail(b.finish(STEEL), NOSE, [0.66, 2.2], [0.66, 2.55]);
    handrail(b, BONNET, [7.55, 0.85], [8.4, 0.8]);
    let hatch = pane([7.5, 0.01], [8.45, 0.64], 0.05);
    BONNET.frame(b.finish(GREEN.shaded(0.8)), &hatch, 0.035, 0.025);
    for x in [7.7, 8.25] {
        b.finish(SOOT).beam(BONNET.at([x, 0.5], 0.02), BONNET.at([x, 0.7], 0.015), 0.06, 0.025);
    }
    SIDE.louvres(b, [7.3, 1.78], [7.78, 2.4], 11, GRILLE);
    SIDE.louvres(b, [7.84, 1.78], [8.32, 2.4], 11, GRILLE);
    b.finish(ALLOY.shaded(0.5)).at([6.6, 0.42, 3.85], |b| {
        b.lathe(Axis::X, &[[0.0, 0.0], [0.045, 0.0], [0.025, 0.1], [0.035, 0.3], [0.07, 0.42]], 8);
        b.beam([0.06, 0.0, 0.0], [0.06, 0.0, -0.12], 0.04, 0.06);
        b.finish(VOID).lathe(Axis::X, &[[0.07, 0.42], [0.0, 0.34]], 8);
    });
}

fn door(b: &mut Builder) {
    SIDE.seam(b.finish(VOID), &pane([DOOR[0], 1.42], [DOOR[1], 3.12], 0.05), 0.016);
    for x in [DOOR[0] - 0.08, DOOR[1] + 0.08] {
        handrail(b.finish(ALLOY), SIDE, [x, 1.55], [x, 2.6]);
    }
    SIDE.patch(b.finish(STEEL), &outline::rectangle([DOOR[0] + 0.03, 1.44], [DOOR[1] - 0.03, 1.6]), 0.006);
    SIDE.patch(b.finish(VOID), &disc([DOOR[1] - 0.1, 2.2], 0.045, 6), 0.006);
    b.finish(ALLOY).rod(SIDE.at([DOOR[1] - 0.1, 2.2], 0.03), SIDE.at([DOOR[1] - 0.22, 2.2], 0.03), 0.012, 4);
}

fn handrail(b: &mut Builder, skin: Skin, from: [f32; 2], to: [f32; 2]) {
    grab(b, skin, from, to, 0.06, 0.015);
}

fn wiper(b: &mut Builder) {
    let elbow = SCREEN.at([0.6, 3.24], 0.03);
    b.finish(IRON).rod(SCREEN.at([0.78, 3.5], 0.035), elbow, 0.008, 3);
    b.rod(SCREEN.at([0.6, 3.1], 0.022), SCREEN.at([0.6, 3.4], 0.022), 0.009, 3);
}
