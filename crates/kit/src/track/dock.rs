//! A cattle dock: railed pens on a brick platform at the height of a wagon's floor.

use glam::{Vec3, vec3};
use tidewater_land::noise::{smoothstep, unit};
use tidewater_scene::Part;

use super::{BAY, BRICKWORK, DEPTH, IRON, STONE, WHITE};
use crate::{
    modelling::{Axis, Builder, Finish},
    scenery::{
        buildings::works::{Fabric, Works},
        surfaces::Surface,
    },
};

/// From the centre line to the platform's edge, in metres.
pub const DOCK_EDGE: f32 = 1.75;
/// From the rail tops up to the platform.
pub const DOCK_HEIGHT: f32 = 1.0;

const FOOTING: f32 = -2.5;
/// How far the rails stand back from the platform's edges.
const SET_BACK: f32 = 0.3;
const PAVING: Fabric = Fabric(Surface::Rubble, Finish::new([138, 132, 124], 0.85));
const LIMEWASH: Finish = Finish::new([184, 179, 164], 0.85);
const MUCK: Finish = Finish::new([92, 78, 52], 0.9);

pub(super) fn pen(width: f32) -> Vec<Part> {
    let mut works = Works::default();
    platform(&mut works, width, |_| DOCK_HEIGHT);
    let (end, y) = (BAY / 2.0, width / 2.0 - SET_BACK);
    let at = |x: f32, y: f32| vec3(x, y, DOCK_HEIGHT);
    works.painted(LIMEWASH, |b| {
        rails(b, at(-end, y), at(end, y));
        post(b, at(0.0, y));
        b.both_ends(|b| {
            rails(b, at(1.3, -y), at(end, -y));
            post(b, at(1.3, -y));
            gate(b, at(1.22, -y), at(0.02, -y));
        });
    });
    works.painted(IRON.shaded(1.7), |b| b.at(at(-1.1, y - 0.38), trough));
    finished(works)
}

pub(super) fn pen_end(width: f32) -> Vec<Part> {
    let mut works = Works::default();
    let y = width / 2.0 - SET_BACK;
    let at = |y: f32| vec3(0.0, y, DOCK_HEIGHT);
    works.painted(LIMEWASH, |b| {
        let hinge = y.min(0.9);
        gate(b, at(hinge - 0.08), at(0.08 - hinge));
        b.both_sides(|b| {
            post(b, at(y));
            if y > hinge {
                post(b, at(hinge));
                rails(b, at(hinge), at(y));
            }
        });
    });
    finished(works)
}

pub(super) fn ramp(width: f32) -> Vec<Part> {
    let mut works = Works::default();
    let top = |x: f32| DOCK_HEIGHT - (DOCK_HEIGHT + DEPTH) * (x / BAY + 0.5);
    platform(&mut works, width, top);
    let at = |x: f32| vec3(x, width / 2.0 - SET_BACK, top(x));
    works.painted(LIMEWASH, |b| {
        b.both_sides(|b| {
            rails(b, at(-BAY / 2.0), at(BAY / 2.0 - 0.3));
            post(b, at(-0.15));
            post(b, at(BAY / 2.0 - 0.3));
        });
    });
    finished(works)
}

/// A bay of brickwork, paved and edged with stone, whose height at each x is `top`.
fn platform(works: &mut Works, width: f32, top: impl Fn(f32) -> f32) {
    let (end, half) = (BAY / 2.0, width / 2.0);
    let side = |from: f32, to: f32, low: &dyn Fn(f32) -> f32, below: f32| {
        [[from, low(from)], [to, low(to)], [to, top(to) - below], [from, top(from) - below]]
    };
    let body = side(-end, end, &|_| FOOTING, 0.02);
    works.solid(BRICKWORK, |b| b.extrude(Axis::Y, &body, 0.06 - half..half - 0.06, 0.0));
    works.stand_in(PAVING.averaged(), |b| b.extrude(Axis::Y, &body, -half..half, 0.0));
    works.solid(PAVING, |b| {
        let y = half - 0.42;
        b.quad([(-end, -y), (end, -y), (end, y), (-end, y)].map(|(x, y)| [x, y, top(x)]), [5, 4]);
    });
    works.painted(STONE, |b| {
        for stone in 0..5 {
            let [from, to] = [0.006, 0.994].map(|part| BAY * (stone as f32 + part) / 5.0 - end);
            b.finish(STONE.shaded(0.86 + 0.18 * unit(stone, 0, 51)));
            let shape = side(from, to, &|x| top(x) - 0.16, -0.005);
            b.both_sides(|b| b.extrude(Axis::Y, &shape, half - 0.42..half, 0.0));
        }
    });
}

fn post(b: &mut Builder, foot: Vec3) {
    b.finish(LIMEWASH).bevelled(foot - vec3(0.075, 0.075, 0.1), foot + vec3(0.075, 0.075, 1.55), 0.015);
}

fn rails(b: &mut Builder, from: Vec3, to: Vec3) {
    for (bar, z) in (0..).zip([0.28, 0.62, 0.98, 1.36]) {
        b.finish(LIMEWASH.shaded(0.84 + 0.18 * unit(bar, (from.y * 9.0) as i32, 52)));
        b.beam(from + Vec3::Z * z, to + Vec3::Z * z, 0.05, 0.11);
    }
}

/// Five bars and a brace, from its hinges to its latch.
fn gate(b: &mut Builder, hinge: Vec3, latch: Vec3) {
    let up = |foot: Vec3, z: f32| foot + Vec3::Z * z;
    b.finish(WHITE.shaded(0.9));
    for z in [0.18, 0.42, 0.68, 0.97, 1.3] {
        b.beam(up(hinge, z), up(latch, z), 0.03, 0.08);
    }
    for foot in [hinge.move_towards(latch, 0.04), latch.move_towards(hinge, 0.04)] {
        b.beam(up(foot, 0.08), up(foot, 1.42), 0.075, 0.075);
    }
    b.beam(up(hinge, 0.18), up(latch, 1.3), 0.05, 0.07);
    for z in [0.18, 1.3] {
        b.finish(IRON).beam(up(hinge, z), up(hinge.move_towards(latch, 0.4), z), 0.085, 0.04);
    }
}

fn trough(b: &mut Builder) {
    let section = [
        [-0.25, 0.5],
        [-0.18, 0.0],
        [0.18, 0.0],
        [0.25, 0.5],
        [0.21, 0.5],
        [0.17, 0.2],
        [-0.17, 0.2],
        [-0.21, 0.5],
    ];
    b.extrude(Axis::X, &section, -0.8..0.8, 0.0);
    b.both_ends(|b| b.extrude(Axis::X, &section[..4], 0.8..0.84, 0.0));
    b.finish(Finish::new([30, 36, 30], 0.06)).cuboid([-0.8, -0.2, 0.3], [0.8, 0.2, 0.42]);
}

/// Muck lies on the floor and is splashed up the rails, and the foot of the wall is damp.
fn finished(works: Works) -> Vec<Part> {
    let stain = |at: Vec3, finish: Finish| {
        let trodden = smoothstep(0.7, 0.0, (at.z - DOCK_HEIGHT).abs());
        let patches = unit((at.x.abs() * 3.0) as i32, (at.y * 3.0) as i32, 53);
        finish.under(MUCK, trodden * (0.1 + 0.35 * patches)).shaded(1.0 - 0.25 * smoothstep(0.5, -1.5, at.z))
    };
    works.weathered("", 0.2, stain).model.parts
}
