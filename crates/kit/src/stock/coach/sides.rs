//! Windows, doors, lining and lettering.

use glam::{Vec2, Vec3};

use super::{
    BAYS, BLACK, END_DOOR, HALF_DOOR, LAVATORY, MAROON,
    shell::{CORNER, GUTTER, LEVELS, SIDE, SKIRT},
};
use crate::{
    modelling::{Builder, Finish, outline},
    stock::{
        hardware::{STRAW, badge, grab, hinge},
        layers::Layers,
        palette::{BRASS, GLASS, RUBBER, STEEL, VOID, WHITE},
    },
};

/// The heights of the windows' lower and upper edges, and of the bar under their ventilators.
pub const SILL: f32 = 2.05;
pub const HEAD: f32 = 3.02;
const TRANSOM: f32 = 2.72;
const HALF_WINDOW: f32 = 0.61;

const FROSTED: Finish = Finish::new([132, 140, 138], 0.15);

pub fn build(layers: &mut Layers) {
    let quarters = |b: &mut Builder, shapes: &dyn Fn(&mut Builder)| b.both_ends(|b| b.both_sides(shapes));
    quarters(layers.panes.finish(GLASS), &|b| {
        for shape in BAYS.map(window) {
            glaze(b, &shape);
        }
    });
    quarters(layers.glass.finish(FROSTED), &|b| SIDE.patch(b, &lavatory_window(), 0.004));
    quarters(&mut layers.fittings, &|b| {
        for x in BAYS {
            window_frame(b, &window(x));
            ventilator(b, x, HALF_WINDOW, &[-0.31, 0.0, 0.31]);
        }
        window_frame(b, &lavatory_window());
        ventilator(b, LAVATORY, 0.24, &[0.0]);
        for [from, to] in
            [[HALF_DOOR + 0.01, END_DOOR - HALF_DOOR - 0.01], [END_DOOR + HALF_DOOR + 0.01, CORNER]]
        {
            lining_out(b, from, to);
        }
    });
    for x in [-END_DOOR, 0.0, END_DOOR] {
        layers.panes.both_ways(|b| glaze(b, &droplight(x)));
        layers.fittings.both_ways(|b| door(b, x));
        layers.tiny.both_ways(|b| door_furniture(b, x));
    }
    layers.fittings.both_ways(|b| {
        SIDE.write(b.finish(STRAW), "M4816", [7.3, 1.76], 0.105, 0.005);
        badge(b, SIDE, [-2.35, 1.62], 0.3);
    });
    layers.tiny.both_ways(|b| {
        for x in [BAYS[0], BAYS[1]] {
            let label = [[x - 0.09, 2.5], [x, 2.36], [x + 0.09, 2.5]].map(|point| SIDE.at(point, -0.001));
            b.finish(WHITE).polygon(&label);
        }
    });
}

/// The holes in one quarter of the body.
pub fn openings() -> Vec<Vec<Vec2>> {
    BAYS.map(window).into_iter().chain([0.0, END_DOOR].map(droplight)).collect()
}

fn light(x: f32, half_width: f32, foot: f32, radius: f32) -> Vec<Vec2> {
    outline::rounded(&outline::rectangle([x - half_width, foot], [x + half_width, HEAD]), radius, 3)
}

fn window(x: f32) -> Vec<Vec2> {
    light(x, HALF_WINDOW, SILL, 0.11)
}

fn droplight(x: f32) -> Vec<Vec2> {
    light(x, 0.21, 2.2, 0.06)
}

fn lavatory_window() -> Vec<Vec2> {
    light(LAVATORY, 0.24, 2.2, 0.09)
}

/// A flat pane, set in behind the curve of the side.
fn glaze(b: &mut Builder, shape: &[Vec2]) {
    b.polygon(&shape.iter().map(|&point| SIDE.at(point, -0.004)).collect::<Vec<_>>());
}

fn window_frame(b: &mut Builder, shape: &[Vec2]) {
    SIDE.frame(b.finish(MAROON.shaded(1.08)), &outline::inset(shape, -0.03), 0.036, 0.012);
    let ring = |inset: f32, lift: f32| {
        let edge = outline::inset(shape, inset);
        edge.iter().chain(&edge[..1]).map(|&point| SIDE.at(point, lift)).collect::<Vec<_>>()
    };
    b.finish(RUBBER).sheet(&[ring(0.0, 0.004), ring(0.012, -0.03)]);
}

/// The sliding lights at the top of a window, with upright bars at these distances from its middle.
fn ventilator(b: &mut Builder, x: f32, half_width: f32, bars: &[f32]) {
    let at = |along: f32, z: f32| SIDE.at([x + along, z], -0.004);
    b.finish(MAROON.shaded(1.08)).beam(at(-half_width, TRANSOM), at(half_width, TRANSOM), 0.036, 0.042);
    for &bar in bars {
        // The outer bars carry the vanes that draw air out as the coach runs.
        b.beam(at(bar, TRANSOM), at(bar, HEAD), if bar == 0.0 { 0.026 } else { 0.06 }, 0.026);
    }
}

/// Gold and black lines at the waist and over the windows.
fn lining_out(b: &mut Builder, from: f32, to: f32) {
    for (z, height, paint) in [
        (1.925, 0.011, STRAW),
        (1.936, 0.022, BLACK),
        (1.958, 0.011, STRAW),
        (3.1, 0.011, STRAW),
        (3.111, 0.016, BLACK),
    ] {
        let corners = [[from, z], [to, z], [to, z + height], [from, z + height]];
        b.finish(paint).quad(corners.map(|point| SIDE.at(point, 0.003)), [1 + (to - from) as usize, 1]);
    }
}

fn door(b: &mut Builder, x: f32) {
    for edge in [x - HALF_DOOR, x + HALF_DOOR] {
        let row = |z: f32| [edge - 0.006, edge + 0.006].map(|x| SIDE.at([x, z.min(GUTTER - 0.04)], 0.003));
        b.finish(VOID).sheet(&LEVELS.map(row));
    }
    b.beam(
        SIDE.at([x - HALF_DOOR, GUTTER - 0.04], 0.0),
        SIDE.at([x + HALF_DOOR, GUTTER - 0.04], 0.0),
        0.008,
        0.012,
    );
    window_frame(b, &droplight(x));
    lining_out(b, x - HALF_DOOR + 0.01, x + HALF_DOOR - 0.01);
    b.finish(STEEL).beam(SIDE.at([x - 0.2, 2.97], -0.002), SIDE.at([x + 0.2, 2.97], -0.002), 0.012, 0.025);
    grab(b.finish(BRASS), SIDE, [x + HALF_DOOR + 0.07, 1.82], [x + HALF_DOOR + 0.07, 2.26], 0.045, 0.01);
    b.finish(Finish::new([70, 64, 58], 0.9)).bevelled(
        [x - 0.42, -1.39, 1.03],
        [x + 0.42, -1.14, 1.07],
        0.008,
    );
    for bracket in [x - 0.3, x + 0.3] {
        b.finish(BLACK).beam([bracket, -1.36, 1.025], [bracket, -1.12, 0.98], 0.035, 0.02);
    }
}

/// Hinges, which stand out further where the side tucks under, the handle and the rubber stops.
fn door_furniture(b: &mut Builder, x: f32) {
    let (hung, lock) = (x - HALF_DOOR, [x + HALF_DOOR - 0.07, 2.02]);
    for z in [SKIRT + 0.2, 2.08, 2.9] {
        hinge(b.finish(MAROON.shaded(0.85)), SIDE, [hung, z], 0.06);
    }
    b.bevelled(
        SIDE.at([hung - 0.03, SKIRT + 0.17], -0.01),
        SIDE.at([hung + 0.03, SKIRT + 0.23], 0.04),
        0.008,
    );
    b.finish(BRASS).rod(SIDE.at(lock, 0.0), SIDE.at(lock, 0.006), 0.028, 8);
    let boss = SIDE.at(lock, 0.04);
    b.rod(SIDE.at(lock, 0.0), boss, 0.009, 5);
    b.rod(boss - Vec3::X * 0.055, boss + Vec3::X * 0.055, 0.011, 6);
    for stop in [hung - 0.22, hung + 0.22] {
        b.finish(RUBBER).rod(SIDE.at([stop, 1.5], 0.0), SIDE.at([stop, 1.5], 0.03), 0.016, 6);
    }
}
