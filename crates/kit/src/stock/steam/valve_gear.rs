//! Outside cylinders, and Walschaerts's valve gear set to run forwards.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};

use super::{SCORCHED, drivers::ROD_PLANE, platework::prism};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    stock::{
        Gear,
        gear::{self, crank, knuckle, rod, slider},
        layers::Layers,
        palette::{BRASS, GREASE, IRON, OILED, STEEL},
    },
};

/// The main driving axle, as (x, z), and half the piston's stroke of 28 inches.
pub const AXLE: Vec2 = Vec2::new(-1.42, 0.9144);
pub const THROW: f32 = 0.3556;
/// The heights of the piston rod and the valve spindle, and the x of the cylinder's two covers.
const PISTON: f32 = 1.02;
const SPINDLE: f32 = 1.56;
const COVERS: [f32; 2] = [2.98, 3.86];
/// From the centre line to the connecting rod, the valve gear and the eccentric rod.
const PLANES: [f32; 3] = [1.02, 1.13, 1.19];
const RETURN_THROW: f32 = 0.19;
const LINK_PIVOT: Vec2 = Vec2::new(0.72, 1.66);

/// The lengths between pins, in metres.
const CONNECTING_ROD: f32 = 3.43;
const ECCENTRIC_ROD: f32 = 2.15;
const LINK_TO_FOOT: f32 = 0.56;
const RADIUS_ROD: f32 = 1.66;
const COMBINATION_LEVER: f32 = 0.86;
const UNION_LINK: f32 = 0.42;
const DROP_ARM: f32 = 0.24;

/// Every joint of one side.
struct Joints {
    crankpin: Vec2,
    crosshead: Vec2,
    return_pin: Vec2,
    link_foot: Vec2,
    die: Vec2,
    lever_top: Vec2,
    lever_foot: Vec2,
    drop_pin: Vec2,
}

impl Joints {
    fn at(angle: f32) -> Self {
        let crankpin = AXLE + crank(angle) * THROW;
        let crosshead = slider(crankpin, CONNECTING_ROD, PISTON);
        let return_pin = AXLE + crank(angle - FRAC_PI_2) * RETURN_THROW;
        let link_foot = knuckle([LINK_PIVOT, return_pin], [LINK_TO_FOOT, ECCENTRIC_ROD]);
        let die = LINK_PIVOT.lerp(link_foot, 0.22);
        let (lever_top, drop_pin) = (slider(die, RADIUS_ROD, SPINDLE + 0.09), crosshead - Vec2::Y * DROP_ARM);
        let lever_foot = knuckle([lever_top, drop_pin], [COMBINATION_LEVER, UNION_LINK]);
        Self { crankpin, crosshead, return_pin, link_foot, die, lever_top, lever_foot, drop_pin }
    }
}

/// The rods of both sides.
pub fn rods() -> Vec<Gear> {
    type Pins = fn(Joints) -> [Vec2; 2];
    let plain: [(&str, f32, f32, f32, Pins); 5] = [
        ("connecting rod", CONNECTING_ROD, 0.135, PLANES[0], |it| [it.crankpin, it.crosshead]),
        ("eccentric rod", ECCENTRIC_ROD, 0.075, PLANES[2], |it| [it.return_pin, it.link_foot]),
        ("radius rod", RADIUS_ROD, 0.06, PLANES[1] - 0.04, |it| [it.die, it.lever_top]),
        ("combination lever", COMBINATION_LEVER, 0.058, PLANES[1], |it| [it.lever_top, it.lever_foot]),
        ("union link", UNION_LINK, 0.05, PLANES[1] + 0.035, |it| [it.drop_pin, it.lever_foot]),
    ];
    let shaped = |name, shape: fn(&mut Builder)| {
        let mut near = Builder::new();
        shape(near.finish(OILED));
        gear::moving(name, [Builder::new(), near], 0.0)
    };
    let others: [(_, f32, Pins); 2] = [
        (shaped("crosshead", crosshead), PLANES[0], |it| [it.crosshead, it.crosshead + Vec2::X]),
        (shaped("expansion link", expansion_link), PLANES[1], |it| [LINK_PIVOT, it.link_foot]),
    ];
    let plain = plain.map(|(name, length, depth, out, pins)| (rod(name, &[0.0, length], depth), out, pins));
    let both = |(model, out, pins): (_, f32, Pins)| {
        Gear::rods(&model, AXLE.y, out, move |angle| pins(Joints::at(angle)))
    };
    plain.into_iter().chain(others).flat_map(both).collect()
}

/// What the main driving wheel has more than the others: a longer pin, and the return crank on it.
pub fn return_crank(b: &mut Builder) {
    let pin = crank(-FRAC_PI_2) * RETURN_THROW;
    let [root, tip] = [Vec3::X * THROW, Vec3::new(pin.x, 0.0, pin.y)].map(|at| at + Vec3::Y * 1.125);
    b.finish(OILED).rod(root.with_y(ROD_PLANE), root.with_y(1.15), 0.085, 16);
    b.beam(root, tip, 0.04, 0.1);
    b.rod(tip.with_y(1.105), tip.with_y(PLANES[2]), 0.055, 12);
}

fn crosshead(b: &mut Builder) {
    let side = [
        [-0.2, 0.15],
        [-0.13, 0.06],
        [-0.13, -0.06],
        [-0.2, -0.15],
        [0.2, -0.15],
        [0.14, -0.07],
        [0.26, -0.05],
        [0.26, 0.05],
        [0.14, 0.07],
        [0.2, 0.15],
    ];
    b.extrude(Axis::Y, &side, -0.075..0.075, 0.01);
    b.extrude(Axis::Y, &outline::circle(0.055, 6), -0.11..0.11, 0.004);
    b.both_sides(|b| b.bevelled([-0.04, 0.075, -DROP_ARM - 0.04], [0.04, 0.115, -0.06], 0.008));
    b.finish(STEEL).cylinder(Axis::X, 0.042, 0.2..1.5, 10);
}

/// It hangs from its pivot, along +x.
fn expansion_link(b: &mut Builder) {
    let slot = [
        [-0.27, -0.04],
        [0.0, -0.075],
        [0.3, -0.04],
        [LINK_TO_FOOT + 0.05, -0.04],
        [LINK_TO_FOOT + 0.05, 0.04],
        [0.3, 0.1],
        [0.0, 0.07],
        [-0.27, 0.1],
    ];
    b.extrude(Axis::Y, &slot, -0.025..0.025, 0.006);
    b.cylinder(Axis::Y, 0.05, -0.07..0.07, 12);
    b.finish(GREASE).cuboid([-0.22, -0.028, 0.0], [0.25, 0.028, 0.04]);
}

/// All that stands still: cylinders, slide bars and brackets, under a running plate at a height.
pub fn cylinders(layers: &mut Layers, paint: Finish, plate: f32) {
    let [back, front] = COVERS;
    let mut casing = outline::arc([PLANES[0], PISTON], [0.34; 2], [-170.0, 0.0], 14);
    casing.extend([[1.35, 1.5], [1.3, plate], [0.6, plate], [0.6, PISTON]].map(Vec2::from));
    layers.shell.finish(paint).both_sides(|b| prism(b, &casing, back..front, 0.012));
    layers.frame.both_sides(|b| {
        for (y, z, radius) in [(PLANES[0], PISTON, 0.3), (PLANES[1], SPINDLE, 0.17)] {
            b.at([back.midpoint(front), y, z], |b| {
                let cover = [
                    [radius, 0.44],
                    [radius, 0.48],
                    [0.8 * radius, 0.51],
                    [0.3 * radius, 0.52],
                    [0.3 * radius, 0.62],
                    [0.0, 0.62],
                ];
                b.finish(SCORCHED).both_ends(|b| b.lathe(Axis::X, &cover, 24));
            });
        }
        for z in [PISTON - 0.185, PISTON + 0.185] {
            b.finish(OILED).bevelled(
                [1.38, PLANES[0] - 0.06, z - 0.035],
                [back, PLANES[0] + 0.06, z + 0.035],
                0.008,
            );
        }
        let bracket = [
            [0.6, plate],
            [1.27, plate],
            [1.27, 1.78],
            [1.08, 1.72],
            [1.08, PISTON + 0.22],
            [0.6, PISTON + 0.22],
        ];
        b.finish(IRON).extrude(Axis::X, &bracket, 1.7..1.75, 0.0);
        let hanger = [[-0.3, plate], [-0.08, LINK_PIVOT.y - 0.08], [0.08, LINK_PIVOT.y - 0.08], [0.3, plate]];
        b.extrude(Axis::Y, &hanger.map(|[x, z]| [LINK_PIVOT.x + x, z]), 1.19..1.215, 0.0);
    });
    layers.fittings.both_sides(|b| {
        b.finish(STEEL).rod([2.25, PLANES[1], SPINDLE], [back, PLANES[1], SPINDLE], 0.025, 8);
        b.finish(IRON).bevelled(
            [2.58, PLANES[1] - 0.06, SPINDLE - 0.09],
            [back, PLANES[1] + 0.06, SPINDLE + 0.02],
            0.01,
        );
        for x in [back + 0.12, front - 0.12] {
            b.finish(BRASS).rod([x, PLANES[0], 0.7], [x, PLANES[0], 0.58], 0.028, 8);
            let y = PLANES[0] + 0.03 * (x - 3.4).signum();
            b.finish(super::COPPER).tube(
                &[[x, PLANES[0], 0.6], [x + 0.08, y, 0.52], [4.3, y, 0.5]],
                0.012,
                5,
            );
        }
    });
    layers.tiny.finish(OILED).both_sides(|b| {
        for at in outline::circle(0.26, 14) {
            let stud = Vec3::new(front + 0.055, PLANES[0] + at.x, PISTON + at.y);
            b.rivets(stud, stud, 1, Vec3::X, 0.02);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rod_reaches_its_pins_all_the_way_round_and_the_piston_has_its_stroke() {
        let turn: Vec<_> = (0..360).map(|degrees| Joints::at((degrees as f32).to_radians())).collect();
        for it in &turn {
            for (from, to, length) in [
                (it.crankpin, it.crosshead, CONNECTING_ROD),
                (it.return_pin, it.link_foot, ECCENTRIC_ROD),
                (LINK_PIVOT, it.link_foot, LINK_TO_FOOT),
                (it.die, it.lever_top, RADIUS_ROD),
                (it.lever_top, it.lever_foot, COMBINATION_LEVER),
                (it.drop_pin, it.lever_foot, UNION_LINK),
            ] {
                assert!((from.distance(to) - length).abs() < 1e-4, "{from} to {to} is not {length}");
            }
            assert!(it.link_foot.y < LINK_PIVOT.y && it.lever_foot.x > it.drop_pin.x);
        }
        let ends = turn.iter().map(|it| it.crosshead.x);
        let stroke = ends.clone().fold(f32::MIN, f32::max) - ends.fold(f32::MAX, f32::min);
        assert!((stroke - 28.0 * 0.0254).abs() < 0.002, "{stroke}");
    }
}
