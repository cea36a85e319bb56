//! The engine's casing with its doors and hatches, the fuel tank, and the boxes along the running plate.

use glam::{Vec2, Vec3};

use super::{Casing, DECK, GREEN, HALF_WIDTH, cab, panel};
use crate::{
    modelling::{Axis, outline},
    stock::{
        decal::{Skin, right_side},
        hardware::{badge, dial, grab, hinge, pressed_louvres},
        layers::Layers,
        palette::{IRON, RED, SOOT, STEEL, VOID},
        spaced,
        steam::platework::handrail,
    },
};

pub const HOOD: Casing = Casing { half_width: 0.86, eaves: 3.28, crown: 3.66 };
const TANK: Casing = Casing { half_width: 0.92, eaves: 3.3, crown: 3.73 };
/// The ends of the engine's casing, by x.
const BACK: f32 = -1.3;
pub const FRONT: f32 = 3.46;
pub const EXHAUST: Vec3 = Vec3::new(2.35, 0.0, 3.8);

const DOORS: usize = 7;
/// The boxes on each side, as their ends by x and their height: fuel, batteries and the brake's exhauster.
const BOXES: [[f32; 3]; 3] = [[cab::FRONT, -1.34, 2.42], [-0.62, 0.98, 2.16], [2.02, 2.72, 2.5]];

pub fn build(layers: &mut Layers) {
    let b = layers.shell.finish(GREEN);
    b.at(Vec3::ZERO, |b| {
        b.draped(true).sheet(&Casing::rows(&HOOD.section(), BACK, FRONT));
        b.loft(&Casing::rows(&TANK.section(), cab::FRONT + 0.005, BACK));
    });
    b.both_sides(|b| {
        for [from, to, top] in BOXES {
            let section =
                [[-0.8, DECK], [-0.8, top + 0.07], [0.04 - HALF_WIDTH, top], [0.04 - HALF_WIDTH, DECK]];
            b.extrude(Axis::X, &section, from..to, 0.014);
        }
    });
    b.finish(SOOT).at(EXHAUST, |b| {
        b.lathe(Axis::Z, &[[0.21, -0.17], [0.2, -0.11], [0.125, -0.1], [0.125, 0.0], [0.11, 0.0]], 16);
        b.finish(VOID).lathe(Axis::Z, &[[0.11, 0.0], [0.11, -0.09], [0.0, -0.09]], 16);
    });
    let edges: Vec<f32> = spaced(BACK + 0.06, FRONT - 0.1, DOORS + 1).collect();
    for (index, ends) in edges.windows(2).enumerate() {
        door(layers, index, ends[0] + 0.02, ends[1] - 0.02);
    }
    roof(layers);
    boxes(layers);
    layers.fittings.both_sides(|b| {
        let y = -HOOD.half_width;
        handrail(b, [BACK + 0.1, y, 3.25], [FRONT - 0.12, y, 3.25], Vec3::NEG_Y * 0.075);
    });
    let side = right_side(HALF_WIDTH - 0.028);
    layers.fittings.at(Vec3::X * 0.18, |b| b.both_ways(|b| badge(b, Skin(&side), [0.0, 1.84], 0.36)));
}

/// One door on each side, with its hinges, catches and louvres.
fn door(layers: &mut Layers, index: usize, from: f32, to: f32) {
    let (y, foot, head) = (-HOOD.half_width, DECK + 0.12, 3.16);
    let face = right_side(HOOD.half_width + 0.016);
    let (skin, middle) = (Skin(&face), from.midpoint(to));
    let paint = GREEN.shaded([1.0, 0.95, 1.04, 0.98][index % 4]);
    let (hung, free, inwards) = if index.is_multiple_of(2) { (from, to, 1.0) } else { (to, from, -1.0) };
    layers.fittings.both_sides(|b| {
        b.finish(VOID).cuboid([from - 0.008, y - 0.003, foot - 0.008], [to + 0.008, y, head + 0.008]);
        b.finish(paint).bevelled([from, y - 0.016, foot], [to, y + 0.01, head], 0.007);
        panel(b, skin, [from + 0.007, foot + 0.007], [to - 0.007, head - 0.007]);
        let banks: &[[f32; 2]] = match index {
            0 | 1 => &[[2.68, 3.08], [2.24, 2.6]],
            6 => &[[2.68, 3.08], [1.76, 2.16]],
            _ => &[[2.68, 3.08]],
        };
        for &[low, high] in banks {
            for [left, right] in [[from + 0.06, middle - 0.015], [middle + 0.015, to - 0.06]] {
                pressed_louvres(b, skin, [left, low], [right, high], 7, paint.under(SOOT, 0.3).shaded(0.85));
            }
        }
        for z in [foot + 0.1, 2.63, head - 0.04] {
            hinge(b.finish(paint.shaded(0.9)), skin, [hung, z], 0.2 * inwards);
        }
        let x = free - 0.05 * inwards;
        grab(b.finish(STEEL.shaded(0.7)), skin, [x, 2.3], [x, 2.48], 0.04, 0.008);
    });
    layers.tiny.finish(paint).both_sides(|b| {
        for z in [foot + 0.03, 2.2] {
            b.rivets(skin.at([from + 0.04, z], 0.0), skin.at([to - 0.04, z], 0.0), 7, Vec3::NEG_Y, 0.01);
        }
    });
}

/// Hatches, the straps over the joints between them, lifting eyes and fillers.
fn roof(layers: &mut Layers) {
    let top = |point: Vec2, lift: f32| point.extend(HOOD.height(point.y) + lift);
    let skin = Skin(&top);
    let b = layers.fittings.finish(GREEN);
    for (casing, x) in
        [(HOOD, BACK + 0.04), (HOOD, 0.2), (HOOD, 1.75), (HOOD, FRONT - 0.04), (TANK, BACK - 0.04)]
    {
        let roof = casing.roof();
        let mut strap = outline::inset(&roof, -0.007)[1..roof.len() - 1].to_vec();
        strap.insert(0, roof[0] + Vec2::X * 0.007);
        strap.push(roof[roof.len() - 1] - Vec2::X * 0.007);
        b.extrude(Axis::X, &strap, x - 0.04..x + 0.04, 0.0);
        for point in strap.windows(2) {
            let (at, out) = (point[0].midpoint(point[1]), -(point[1] - point[0]).perp());
            let [from, to] = [x - 0.022, x + 0.022].map(|x| [x, at.x, at.y]);
            layers.tiny.finish(GREEN).rivets(from, to, 2, [0.0, out.x, out.y], 0.011);
        }
    }
    for [from, to] in [[-1.1, 0.05], [0.35, 1.6], [2.7, 3.3]] {
        let mut lid: Vec<Vec2> =
            spaced(-0.52, 0.52, 9).map(|y| Vec2::new(y, HOOD.height(y) + 0.035)).collect();
        lid.extend([0.52, -0.52].map(|y| Vec2::new(y, HOOD.height(y) - 0.02)));
        b.finish(GREEN.shaded(0.95)).extrude(Axis::X, &lid, from..to, 0.008);
        b.both_sides(|b| {
            for x in [from + 0.1, to - 0.26] {
                grab(b, skin, [x, 0.4], [x + 0.16, 0.4], 0.09, 0.009);
            }
        });
        layers.tiny.both_sides(|b| {
            b.rivets(
                skin.at([from + 0.04, 0.49], 0.035),
                skin.at([to - 0.04, 0.49], 0.035),
                10,
                Vec3::Z,
                0.013,
            );
        });
    }
    b.finish(IRON).at([-1.7, 0.0, TANK.crown], |b| {
        b.lathe(
            Axis::Z,
            &[[0.16, -0.02], [0.16, 0.02], [0.09, 0.03], [0.09, 0.07], [0.11, 0.08], [0.0, 0.1]],
            12,
        );
    });
    layers.tiny.finish(GREEN).both_sides(|b| {
        for x in [cab::FRONT + 0.05, BACK - 0.05] {
            b.rivets([x, -TANK.half_width, 2.55], [x, -TANK.half_width, TANK.eaves], 12, Vec3::NEG_Y, 0.011);
        }
    });
}

/// The lids and doors of the boxes, and the fuel gauge and filler.
fn boxes(layers: &mut Layers) {
    let y = 0.04 - HALF_WIDTH;
    let face = right_side(-y + 0.012);
    let skin = Skin(&face);
    layers.fittings.both_sides(|b| {
        for [from, to, top] in BOXES {
            b.finish(GREEN.shaded(0.96)).bevelled(
                [from + 0.05, y - 0.012, DECK + 0.07],
                [to - 0.05, y + 0.01, top - 0.08],
                0.006,
            );
            panel(b, skin, [from + 0.056, DECK + 0.076], [to - 0.056, top - 0.086]);
            let lid =
                [[-0.84, top + 0.06], [-0.84, top + 0.085], [y - 0.02, top + 0.018], [y - 0.02, top - 0.03]];
            b.finish(GREEN).extrude(Axis::X, &lid, from - 0.012..to + 0.012, 0.005);
            for x in [from + 0.16, to - 0.16] {
                b.finish(IRON).bevelled([x - 0.02, y - 0.034, top - 0.14], [x + 0.02, y, top - 0.01], 0.006);
                b.rod([x - 0.05, y - 0.018, DECK + 0.07], [x + 0.05, y - 0.018, DECK + 0.07], 0.014, 6);
            }
        }
        let [from, to, _] = BOXES[2];
        for left in [from + 0.1, from.midpoint(to) + 0.015] {
            pressed_louvres(
                b,
                skin,
                [left, 1.68],
                [left + 0.235, 2.3],
                11,
                GREEN.under(SOOT, 0.3).shaded(0.85),
            );
        }
        b.at([-1.72, -TANK.half_width, 2.85], |b| b.turned(Axis::Z, -90.0, |b| dial(b, 0.065)));
        b.at([-1.55, y, 1.72], |b| {
            b.finish(IRON).cylinder(Axis::Y, 0.04, -0.06..0.0, 8);
            b.finish(RED.under(SOOT, 0.4)).cylinder(Axis::Y, 0.052, -0.09..-0.06, 8);
        });
        let pipe = [[-1.5, -0.95, 2.45], [-1.5, -0.95, 3.05], [-1.5, -0.9, 3.1]];
        b.finish(GREEN).tube(&pipe, 0.018, 6);
    });
    layers.tiny.finish(GREEN).both_sides(|b| {
        for [from, to, top] in BOXES {
            for x in [from + 0.03, to - 0.03] {
                b.rivets([x, y, DECK + 0.06], [x, y, top - 0.08], 9, Vec3::NEG_Y, 0.01);
            }
        }
    });
}
