//! Portals, their wing walls and the lining. Height zero is the floor, under the ballast.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};
use tidewater_land::noise::{self, smoothstep};
use tidewater_scene::{Mesh, Part};

use super::{
    shade,
    stone::{DRESSED, MOSS, SOOT, STONES_SHOW, WALLING, coursed, dressed, shaft, streak, voussoirs},
};
use crate::{
    modelling::{Axis, Builder, built, recolour},
    scenery::surfaces::Surface,
};

/// From a track's centre line to the wall of its tunnel, in metres.
pub const BORE_HALF_WIDTH: f32 = 2.6;
/// From the floor to the crown of a bore for one track, in metres.
pub const BORE_CROWN: f32 = 6.5;
/// The ground's height over a tunnel's floor, as a multiple of the crown's.
pub const PORTAL_FILL: f32 = 1.24;
/// Metres of head wall at each side of the bore, as modelled.
pub const PORTAL_JAMB: f32 = 2.4;

/// The height at which the walls turn into the vault, as a share of the crown's.
const SPRINGING: f32 = 0.6;
/// The thickness of a head wall, and how far its footings go down, in metres.
const WALL: f32 = 0.8;
const FOOTING: f32 = -7.0;

/// A point of the vault and its outward normal, from 0 on the right to 1 on the left.
fn vault(size: Vec3, share: f32) -> (Vec2, Vec2) {
    let (radii, turn) =
        (vec2(size.y / 2.0, size.z * (1.0 - SPRINGING)), Vec2::from_angle(PI * (1.0 - share)));
    (turn * radii + Vec2::Y * size.z * SPRINGING, (turn / radii).normalize())
}

/// The bore's section as y and z, from the foot of one wall to the foot of the other.
fn section(size: Vec3, steps: usize) -> Vec<Vec2> {
    let wall = |side: f32, z: f32| vec2(side * size.y / 2.0, z);
    let arch = (0..=steps).map(|step| vault(size, step as f32 / steps as f32).0);
    [wall(-1.0, -0.3), wall(-1.0, 1.5)]
        .into_iter()
        .chain(arch)
        .chain([wall(1.0, 1.5), wall(1.0, -0.3)])
        .collect()
}

/// The wall round a section at x = 0, facing -x, out to a box with this corner. It has `rings` rows of cells.
fn surround(b: &mut Builder, section: &[Vec2], corner: Vec2, rings: usize) {
    let count = section.len();
    let outer = |index: usize| {
        let (point, from_end) = (section[index], index.min(count - 1 - index));
        match from_end {
            0..=2 => vec2(corner.x.copysign(point.x), point.y),
            3 => vec2(corner.x.copysign(point.x), corner.y),
            _ => vec2(corner.x * point.x / section[3].x.abs(), corner.y),
        }
    };
    let ring = |ring: usize| {
        let point = |index: usize| section[index].lerp(outer(index), ring as f32 / rings as f32);
        Vec::from_iter((0..count).rev().map(point).map(|p| vec3(0.0, p.x, p.y)))
    };
    b.sheet(&(0..=rings).map(ring).collect::<Vec<_>>());
}

/// The inside of a section, between places along x.
fn tube(b: &mut Builder, section: &[Vec2], along: &[f32]) {
    let row = |x: &f32| Vec::from_iter(section.iter().map(|p| vec3(*x, p.x, p.y)));
    b.sheet(&along.iter().map(row).collect::<Vec<_>>());
}

fn sooty(mut mesh: Mesh, crown: f32) -> Part {
    recolour(&mut mesh, |point, _, finish| {
        finish.under(SOOT, 0.1 + 0.6 * smoothstep(0.3, 1.0, point.z / crown))
    });
    shade(&mut mesh, |_, _| 0.7);
    Part::new(mesh, &Surface::Ashlar.material())
}

pub(super) fn lining(size: Vec3) -> Vec<Part> {
    let (section, end) = (section(size, 12), size.x / 2.0);
    let corner = vec2(size.y / 2.0 + 1.0, size.z + 0.6);
    let mesh = built(|b| {
        tube(b.finish(WALLING).draped(true), &section, &[-end, 0.0, end]);
        // A collar closes the step to a wider ring, and a casing keeps the sun out where the hill casts no shadow.
        b.draped(false).both_ends(|b| b.at([-end, 0.0, 0.0], |b| surround(b, &section, corner, 1)));
        let casing = [vec2(corner.x, -0.3), corner, vec2(-corner.x, corner.y), vec2(-corner.x, -0.3)];
        tube(b, &casing, &[-end, 0.0, end]);
    });
    vec![sooty(mesh, size.z)]
}

pub(super) fn bulkhead(size: Vec3) -> Vec<Part> {
    let corner = (size / 2.0).with_z(0.0);
    let mut mesh = built(|b| b.finish(WALLING.under(SOOT, 0.45)).cuboid((-corner).with_z(-size.z), corner));
    shade(&mut mesh, |_, _| 0.7);
    vec![coursed(mesh)]
}

pub(super) fn portal(size: Vec3) -> Vec<Part> {
    let (bore, half) = (size.y / 2.0, size.y / 2.0 + PORTAL_JAMB);
    let (fill, section) = (size.z * PORTAL_FILL, section(size, 20));
    let top = fill + 0.9;
    let stain = |mesh: &mut Mesh| {
        streak(mesh, fill, 5.0);
        recolour(mesh, |point, _, finish| {
            let smoke = smoothstep(0.9 * bore, 0.0, point.y.abs()) * smoothstep(0.7, 0.95, point.z / size.z);
            finish.under(SOOT, 0.7 * smoke).under(MOSS, 0.4 * smoothstep(1.8, 0.0, point.z))
        });
    };
    let mut wall = built(|b| {
        surround(b.finish(WALLING), &section, vec2(half, fill), 4);
        b.at([WALL / 2.0, 0.0, 0.0], |b| {
            shaft(b, &[vec3(WALL / 2.0, half, fill), vec3(WALL / 2.0, half, top)], [8, 1]);
        });
        b.cuboid([0.0, -half, FOOTING], [6.0, half, -0.3]);
        b.both_sides(|b| {
            b.at([0.2, half - 0.6, 0.0], |b| {
                shaft(
                    b,
                    &[vec3(0.95, 0.62, FOOTING), vec3(0.8, 0.62, 0.0), vec3(0.62, 0.62, top + 0.3)],
                    [2, 5],
                );
            });
        });
    });
    stain(&mut wall);
    // The mass behind the wall, which fills whatever a coarse mesh of the hill leaves open.
    let backing = built(|b| {
        b.finish(WALLING.under(MOSS, 0.7)).cuboid([0.05, -half, size.z + 0.5], [6.0, half, fill - 0.2]);
        b.both_sides(|b| b.cuboid([0.05, bore + 0.6, -0.3], [6.0, half, size.z + 0.5]));
    });
    let mut reveal = built(|b| tube(b.finish(WALLING).draped(true), &section, &[0.0, WALL]));
    stain(&mut reveal);
    let mut trim = built(|b| {
        b.finish(DRESSED.shaded(0.9)).cuboid([-0.18, -half + 1.2, fill - 0.3], [0.1, half - 1.2, fill]);
        b.cuboid([-0.1, -half + 1.2, top], [WALL + 0.1, half - 1.2, top + 0.22]);
        b.both_sides(|b| {
            b.at([0.2, half - 0.6, top + 0.3], |b| {
                let levels = [[0.6, 0.0], [0.74, 0.0], [0.74, 0.25], [0.0, 0.55]];
                shaft(b, &levels.map(|[half, z]| vec3(half, half, z)), [1, 1]);
            });
        });
    });
    stain(&mut trim);
    let mut ring = built(|b| {
        voussoirs(b, (Axis::X, [0.45, -0.07]), (size.y * 1.7) as usize * 2 + 1, 0.66, |share| {
            vault(size, share)
        });
        quoins(b, bore, size.z * SPRINGING);
    });
    stain(&mut ring);
    vec![
        coursed(built(|b| [wall, backing].iter().for_each(|mesh| b.append(mesh)))),
        Part::new(reveal, &Surface::Ashlar.material()),
        dressed(trim),
        dressed(ring).within(STONES_SHOW / 2.0..f32::INFINITY).shadowless(),
    ]
}

/// Long and short stones up each side of the opening.
fn quoins(b: &mut Builder, bore: f32, height: f32) {
    const COURSES: i32 = 8;
    let bed = |course: i32| height * course as f32 / COURSES as f32;
    for (course, side) in (0..COURSES).flat_map(|course| [(course, -1.0), (course, 1.0)]) {
        let finish = DRESSED.shaded(0.82 + 0.26 * noise::unit(course, side as i32, 65));
        let width = [0.9, 0.6][course as usize % 2];
        let far = [0.45, side * (bore + width), bed(course + 1) - 0.012];
        b.finish(finish).cuboid([-0.07, side * (bore - 0.02), bed(course) + 0.012], far);
    }
}

pub(super) fn wing(size: Vec3) -> Vec<Part> {
    let half = size / 2.0;
    let mut wall = built(|b| {
        b.finish(WALLING)
            .at([0.0, half.y, 0.0], |b| shaft(b, &[half.with_z(-size.z), half.with_z(0.0)], [10, 8]));
        b.finish(WALLING.under(MOSS, 0.7)).cuboid([-half.x, size.y, -size.z], [half.x, 3.4, -0.55]);
    });
    streak(&mut wall, 0.0, 4.0);
    let coping = built(|b| {
        for stone in 0..8 {
            let x = |joint: i32| size.x * (joint as f32 / 8.0 - 0.5);
            let finish = DRESSED.shaded(0.78 + 0.2 * noise::unit(stone, 0, 66));
            b.finish(finish)
                .cuboid([x(stone) + 0.008, -0.08, 0.0], [x(stone + 1) - 0.008, size.y + 0.08, 0.22]);
        }
    });
    vec![coursed(wall), dressed(coping)]
}
