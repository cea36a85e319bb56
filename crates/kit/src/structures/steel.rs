//! Plate girders, their floors and their columns.

use glam::{DVec2, Vec3};
use tidewater_land::noise::{self, smoothstep};
use tidewater_scene::{Mesh, Part};

use super::shade;
use crate::{
    modelling::{Builder, Finish, built, recolour},
    scenery::surfaces::Surface,
};

const PAINT: Finish = Finish::new([72, 88, 84], 0.62).tinted();
const RUST: Finish = Finish::new([96, 62, 42], 0.88);
/// The thickness of a flange, in metres.
const FLANGE: f32 = 0.06;

fn painted(mesh: Mesh) -> Part {
    Part::new(mesh, &Surface::Plain.material())
}

/// Rusty where water lies: on ledges, and at the foot of a plate that is `height` metres tall.
fn rusted(height: f32, shapes: impl FnOnce(&mut Builder)) -> Mesh {
    let mut mesh = built(|b| shapes(b.finish(PAINT)));
    recolour(&mut mesh, |point, normal, finish| {
        // Even in x, so that panels match where they meet.
        let patch =
            noise::fractal(DVec2::new(f64::from(point.x.abs()) * 2.3, f64::from(point.z) * 0.8), 2, 64);
        let low = smoothstep(0.3 * height, 0.0, point.z);
        finish.under(RUST, 0.08 + 0.4 * low + 0.15 * normal.z.max(0.0) + 0.45 * patch)
    });
    mesh
}

pub(super) fn girder(size: Vec3) -> Vec<Part> {
    let (half, top) = (size / 2.0, size.z);
    let posts = [-0.5 * half.x, 0.5 * half.x];
    let mut plates = rusted(top, |b| {
        let web = [[-1.0, 0.0], [1.0, 0.0], [1.0, top], [-1.0, top]].map(|[x, z]| [x * half.x, -0.02, z]);
        b.both_ways(|b| b.quad(web, [6, 4]));
        for z in [0.0, top - FLANGE] {
            b.cuboid([-half.x, -half.y, z], [half.x, half.y, z + FLANGE]);
        }
    });
    shade(
        &mut plates,
        |point, normal| if normal.z > 0.5 { 1.0 } else { 1.0 - 0.35 * (point.z / top).powi(4) },
    );
    let stiffeners = rusted(top, |b| {
        for x in posts {
            b.cuboid([x - 0.015, -half.y + 0.03, FLANGE], [x + 0.015, half.y - 0.03, top - FLANGE]);
            b.cuboid([x - 0.09, -0.035, FLANGE], [x + 0.09, 0.035, top - FLANGE]);
        }
        for z in [FLANGE, top - FLANGE - 0.13] {
            b.cuboid([-half.x, -0.04, z], [half.x, 0.04, z + 0.13]);
        }
    });
    let rivets = rusted(top, |b| {
        let end = half.x - 0.07;
        b.both_sides(|b| {
            for z in [FLANGE + 0.07, top - FLANGE - 0.07] {
                b.rivets([-end, 0.04, z], [end, 0.04, z], 20, Vec3::Y, 0.022);
            }
            for x in posts.into_iter().flat_map(|x| [x - 0.055, x + 0.055]) {
                b.rivets([x, 0.035, 0.3], [x, 0.035, top - 0.3], 9, Vec3::Y, 0.02);
            }
            b.rivets([-end, 0.13, top], [end, 0.13, top], 20, Vec3::Z, 0.022);
        });
    });
    vec![
        painted(plates),
        painted(stiffeners).within(2.5..f32::INFINITY),
        painted(rivets).within(35.0..f32::INFINITY).shadowless(),
    ]
}

pub(super) fn floor(size: Vec3) -> Vec<Part> {
    let half = size / 2.0;
    let underneath = |shapes: &dyn Fn(&mut Builder)| {
        let mut mesh = built(|b| shapes(b.finish(PAINT.under(RUST, 0.35))));
        shade(&mut mesh, |_, _| 0.6);
        painted(mesh)
    };
    let plate = underneath(&|b| b.cuboid([-half.x, -half.y, -0.15], [half.x, half.y, 0.0]));
    let beams = underneath(&|b| {
        for x in [-0.5 * half.x, 0.5 * half.x] {
            b.cuboid([x - 0.02, -half.y, -size.z + 0.05], [x + 0.02, half.y, -0.15]);
            b.cuboid([x - 0.14, -half.y, -size.z + 0.02], [x + 0.14, half.y, -size.z + 0.05]);
        }
        b.both_sides(|b| b.cuboid([-half.x, 0.66, -0.42], [half.x, 0.84, -0.15]));
    });
    vec![plate, beams.within(3.0..f32::INFINITY).shadowless()]
}

pub(super) fn column(size: Vec3) -> Vec<Part> {
    let half = size / 2.0;
    let mesh = built(|b| {
        b.finish(PAINT.under(RUST, 0.25))
            .cuboid([-half.x + 0.12, -half.y, -size.z], [half.x - 0.12, half.y, 0.0]);
        b.both_sides(|b| b.cuboid([-half.x, half.y - 0.05, -size.z], [half.x, half.y + 0.01, 0.0]));
    });
    vec![painted(mesh)]
}
