//! Plates, and what is fixed to them: rivets, lining, numbers, handrails and steps.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::{ORANGE, SCORCHED, STRAW};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    stock::{
        decal::{Skin, right_side},
        palette::{BRASS, OILED, SOOT},
        spaced,
    },
};

/// Metres between rivets.
const PITCH: f32 = 0.085;

/// A solid of one section (y, z), in lengths short enough for dirt to vary along it. Its ends are rounded off.
pub fn prism(b: &mut Builder, section: &[Vec2], span: Range<f32>, bevel: f32) {
    let section = outline::anticlockwise(section);
    let ring = |x: f32, inset: f32| -> Vec<Vec3> {
        outline::inset(&section, inset).iter().map(|at| Vec3::new(x, at.x, at.y)).collect()
    };
    let count = 2 + ((span.end - span.start) / 0.3) as usize;
    let mut rings = vec![ring(span.start, bevel)];
    rings.extend(spaced(span.start + bevel, span.end - bevel, count).map(|x| ring(x, 0.0)));
    rings.push(ring(span.end, bevel));
    b.loft(&rings);
}

/// Rivets along a line that may turn corners, on a surface that faces `normal`.
pub fn riveted(b: &mut Builder, line: &[[f32; 3]], normal: Vec3) {
    for ends in line.windows(2) {
        let [from, to] = [ends[0], ends[1]].map(Vec3::from);
        let count = (from.distance(to) / PITCH).max(1.0) as usize;
        b.rivets(from, from.lerp(to, 1.0 - 1.0 / count as f32), count, normal, 0.014);
    }
}

/// The same, round a rectangle of (x, z) on the left side.
pub fn riveted_round(b: &mut Builder, [x0, z0]: [f32; 2], [x1, z1]: [f32; 2], y: f32) {
    riveted(b, &[[x0, y, z0], [x1, y, z0], [x1, y, z1], [x0, y, z1], [x0, y, z0]], Vec3::Y);
}

/// Draws on both sides, about a point (x, z), so that each reads from outside.
pub fn on_flanks(b: &mut Builder, half_width: f32, [x, z]: [f32; 2], draw: impl Fn(&mut Builder, Skin)) {
    let side = right_side(half_width);
    b.at([x, 0.0, z], |b| b.both_ways(|b| draw(b, Skin(&side))));
}

/// Two fine lines with a black band between them, round a panel of half this size.
pub fn lining(b: &mut Builder, skin: Skin, half: [f32; 2], outer: Finish) {
    let panel = outline::rounded(&outline::rectangle(-Vec2::from(half), half), 0.13, 5);
    for (inset, width, finish) in
        [(0.0, 0.011, outer), (0.011, 0.026, SOOT.shaded(0.8)), (0.037, 0.008, ORANGE)]
    {
        skin.seam(b.finish(finish), &outline::inset(&panel, inset), width);
    }
}

/// A cast plate with a raised rim and figures.
pub fn number_plate(b: &mut Builder, skin: Skin, number: &str) {
    let rim = outline::rounded(&outline::rectangle([-0.33, -0.13], [0.33, 0.13]), 0.04, 3);
    skin.patch(b.finish(SOOT), &rim, 0.01);
    skin.frame(b.finish(BRASS), &outline::inset(&rim, -0.012), 0.022, 0.022);
    skin.write(b, number, [0.0, 0.0], 0.16, 0.018);
}

/// Letters in straw, shaded below and to the right.
pub fn shaded_letters(b: &mut Builder, skin: Skin, text: &str, height: f32) {
    skin.write(b.finish(ORANGE.shaded(0.75)), text, [0.06 * height, -0.06 * height], height, 0.003);
    skin.write(b.finish(STRAW), text, [0.0, 0.0], height, 0.006);
}

/// A straight handrail on knobs, which stand `out` from the points of the plate that it runs between.
pub fn handrail(b: &mut Builder, from: impl Into<Vec3>, to: impl Into<Vec3>, out: Vec3) {
    let (from, to) = (from.into(), to.into());
    let beyond = (to - from).normalize() * 0.03;
    b.finish(OILED).rod(from + out - beyond, to + out + beyond, 0.016, 8);
    for share in spaced(0.0, 1.0, 2 + (from.distance(to) / 1.3) as usize) {
        let foot = from.lerp(to, share);
        b.rod(foot, foot + out, 0.015, 6);
        b.at(foot + out, |b| ball(b, 0.03));
    }
}

/// A small sphere about the origin.
pub fn ball(b: &mut Builder, radius: f32) {
    b.at(Vec3::ZERO, |b| {
        b.crease(80.0).lathe(Axis::Z, &outline::arc([0.0; 2], [radius; 2], [-90.0, 90.0], 4), 8)
    });
}

/// Two treads on a curved plate that hangs from (x, y, z) on the left side.
pub fn steps(b: &mut Builder, [x, y, z]: [f32; 3]) {
    let edge = [[0.38, z], [0.26, z - 0.1], [0.2, z - 0.3], [0.2, 0.44]];
    let mirrored = edge.iter().rev().map(|&[along, up]| [-along, up]);
    let plate: Vec<_> = edge.into_iter().chain(mirrored).map(|[along, up]| [x + along, up]).collect();
    b.finish(SCORCHED).extrude(Axis::Y, &plate, y - 0.14..y - 0.125, 0.0);
    for up in [0.44, f32::midpoint(0.44, z)] {
        let tread = [
            [-0.2, 0.06],
            [-0.2, 0.0],
            [0.2, 0.0],
            [0.2, 0.06],
            [0.185, 0.06],
            [0.18, 0.016],
            [-0.18, 0.016],
            [-0.185, 0.06],
        ];
        b.extrude(Axis::Y, &tread.map(|[along, over]| [x + along, up + over]), y - 0.125..y, 0.0);
    }
}

/// A round lid with a hinge and a handle, on a level top.
pub fn filler(b: &mut Builder, at: [f32; 3]) {
    b.at(at, |b| {
        let profile = [[0.2, -0.05], [0.2, 0.12], [0.22, 0.12], [0.22, 0.14], [0.12, 0.165], [0.0, 0.17]];
        b.finish(SCORCHED).lathe(Axis::Z, &profile, 20);
        b.cuboid([-0.26, -0.03, 0.1], [0.24, 0.03, 0.18]);
        b.tube(&[[0.1, -0.07, 0.16], [0.1, -0.06, 0.24], [0.1, 0.06, 0.24], [0.1, 0.07, 0.16]], 0.01, 5);
    });
}
