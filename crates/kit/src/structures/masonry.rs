//! Arches, piers, abutments and parapets.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};
use tidewater_land::noise::{self, smoothstep};
use tidewater_scene::{Mesh, Part};

use super::{
    Member, shade,
    stone::{DRESSED, MOSS, STONES_SHOW, WALLING, coursed, dressed, shaft, streak, voussoirs},
};
use crate::modelling::{Axis, Builder, Finish, built, recolour, without};

/// Under this many pixels per metre, an arch's stones stand out of its wall by less than half a pixel.
const JOINTS_SHOW: f32 = 6.0;

pub(super) fn arch(size: Vec3) -> Vec<Part> {
    let (half, radius) = (size / 2.0, (size.x - Member::Pier.size().x) / 2.0);
    let edge = move |share: f32| {
        let out = Vec2::from_angle(PI * (1.0 - share));
        (out * radius - Vec2::Y * size.z, out)
    };
    let body = |steps: usize, rows: usize| {
        let curve: Vec<Vec2> = (0..=steps).map(|step| edge(step as f32 / steps as f32).0).collect();
        let feet = [&[vec2(-half.x, -size.z)], &curve[..], &[vec2(half.x, -size.z)]].concat();
        let row = |row: usize| {
            Vec::from_iter(feet.iter().map(|p| vec3(p.x, -half.y, p.y * (1.0 - row as f32 / rows as f32))))
        };
        let mut mesh = built(|b| {
            b.finish(WALLING).both_sides(|b| b.sheet(&(0..=rows).map(row).collect::<Vec<_>>()));
            // Its ends show beside a narrower span.
            b.both_ends(|b| {
                let corners = [[-1.0, -size.z], [1.0, -size.z], [1.0, 0.0], [-1.0, 0.0]];
                b.quad(corners.map(|[y, z]| [half.x, y * half.y, z]), [1, 1]);
            });
            b.append(&soffit(&curve, half.y, radius, rows));
        });
        streak(&mut mesh, 0.0, 5.0);
        mesh
    };
    let mut ring =
        built(|b| b.both_sides(|b| voussoirs(b, (Axis::Y, [half.y - 0.4, half.y + 0.04]), 35, 0.62, edge)));
    streak(&mut ring, 0.0, 4.0);
    // The stones' backs are in the wall, and from afar only their faces tell.
    let outward = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).normalize().y * a.y.signum();
    let [near, far] =
        [-0.9, 0.9].map(|least| dressed(without(&ring, |corners| outward(corners) < least)).shadowless());
    vec![
        coursed(body(28, 4)).within(STONES_SHOW..f32::INFINITY),
        coursed(body(10, 1)).within(0.0..STONES_SHOW),
        near.within(JOINTS_SHOW..f32::INFINITY),
        far.within(STONES_SHOW..JOINTS_SHOW),
    ]
}

/// The underside of an arch, whose courses run across the line.
fn soffit(curve: &[Vec2], half_width: f32, radius: f32, rows: usize) -> Mesh {
    let row = |row: usize| {
        let y = half_width * (1.0 - 2.0 * row as f32 / rows as f32);
        Vec::from_iter(curve.iter().map(|p| vec3(p.x, y, p.y)))
    };
    let mut mesh = built(|b| b.finish(WALLING.shaded(0.95)).sheet(&(0..=rows).map(row).collect::<Vec<_>>()));
    for vertex in &mut mesh.vertices {
        vertex.uv.y = radius * (vertex.position.x / radius).clamp(-1.0, 1.0).asin();
    }
    shade(&mut mesh, |point, _| 0.6 + 0.3 * (point.y / half_width).powi(2));
    mesh
}

pub(super) fn pier(size: Vec3) -> Vec<Part> {
    let top = (size / 2.0).with_z(0.0);
    let foot = vec3(top.x * 1.45, top.y * 1.2, -size.z);
    vec![weathered(built(|b| shaft(b.finish(WALLING), &[foot, top], [5, 5])), size.z)]
}

pub(super) fn stem(size: Vec3) -> Vec<Part> {
    let (x, y) = (size.x / 2.0, size.y / 2.0);
    // The points are blunt enough to be mapped as sides.
    let plan = [
        [x, -y + 0.6],
        [x, 0.0],
        [x, y - 0.6],
        [0.0, y],
        [-x, y - 0.6],
        [-x, 0.0],
        [-x, -y + 0.6],
        [0.0, -y],
    ];
    let ring = |share: f32| {
        plan.map(|[x, y]| vec3(x * (1.0 + 0.2 * share), y * (1.0 + 0.05 * share), -size.z * share))
    };
    vec![weathered(built(|b| b.finish(WALLING).crease(10.0).loft(&[1.0, 0.66, 0.33, 0.0].map(ring))), size.z)]
}

pub(super) fn block(size: Vec3) -> Vec<Part> {
    let top = (size / 2.0).with_z(0.0);
    let mesh = built(|b| {
        shaft(b.finish(WALLING), &[top.with_z(-size.z), top], [4, 3]);
        lid(b, top);
    });
    vec![weathered(mesh, size.z)]
}

/// Streaked from the top, and green where it meets the ground.
fn weathered(mut mesh: Mesh, height: f32) -> Part {
    streak(&mut mesh, 0.0, height * 0.5);
    recolour(&mut mesh, |point, _, finish| {
        finish.under(MOSS, 0.5 * smoothstep(0.55, 1.0, -point.z / height))
    });
    coursed(mesh)
}

fn lid(b: &mut Builder, corner: Vec3) {
    b.quad(
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| corner * vec3(x, y, 1.0)),
        [2, 1],
    );
}

pub(super) fn cap(size: Vec3) -> Vec<Part> {
    let mesh = built(|b| {
        b.finish(DRESSED.shaded(0.9)).cuboid(-(size / 2.0).with_z(size.z), (size / 2.0).with_z(0.0))
    });
    vec![dressed(mesh).within(1.0..f32::INFINITY)]
}

pub(super) fn parapet(size: Vec3) -> Vec<Part> {
    const STONES: i32 = 3;
    let (half, under) = (size / 2.0, size.z - 0.22);
    let mut wall = built(|b| shaft(b.finish(WALLING), &[half.with_z(0.0), half.with_z(under)], [3, 1]));
    streak(&mut wall, under, 4.0);
    let (wide, wider) = (half.y + 0.06, half.y + 0.13);
    let coping =
        [[-wide, under], [wide, under], [wide, size.z - 0.07], [0.0, size.z], [-wide, size.z - 0.07]];
    let string =
        [[-wider, -0.22], [wider, -0.22], [wider, 0.04], [half.y, 0.12], [-half.y, 0.12], [-wider, 0.04]];
    let trim = |stones: i32| {
        built(|b| {
            for (stone, (course, section)) in
                (0..stones).flat_map(|s| [(s, (0, &coping[..])), (s, (1, &string[..]))])
            {
                let x = |joint: i32| size.x * (joint as f32 / stones as f32 - 0.5);
                let finish = DRESSED.shaded(0.8 + 0.2 * noise::unit(stone, course, 63));
                b.finish(finish).crease(5.0).extrude(
                    Axis::X,
                    section,
                    x(stone) + 0.006..x(stone + 1) - 0.006,
                    0.0,
                );
            }
        })
    };
    vec![coursed(wall), dressed(trim(STONES)).within(10.0..f32::INFINITY), dressed(trim(1)).within(0.0..10.0)]
}

pub(super) fn newel(size: Vec3) -> Vec<Part> {
    let (half, under) = (size / 2.0, size.z - 0.35);
    let mut post = built(|b| shaft(b.finish(WALLING), &[half.with_z(-1.0), half.with_z(under)], [1, 2]));
    streak(&mut post, under, 3.0);
    let eave = half + 0.08;
    let levels = [half.with_z(under), eave.with_z(under), eave.with_z(under + 0.2), Vec3::Z * size.z];
    let cap = built(|b| shaft(b.finish(DRESSED.shaded(0.92)), &levels, [1, 1]));
    vec![coursed(post), dressed(cap)]
}

pub(super) fn bed(size: Vec3) -> Vec<Part> {
    let top = (size / 2.0).with_z(0.0);
    let mesh = built(|b| {
        lid(b.finish(Finish::new([138, 128, 114], 0.95)), top);
        shaft(b, &[top.with_z(-size.z), top], [2, 1]);
    });
    vec![Part::new(mesh, &crate::terrain::BALLAST)]
}
