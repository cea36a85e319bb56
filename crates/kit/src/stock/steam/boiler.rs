//! The smokebox, the barrel, and what is mounted on them.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::{
    ORANGE, SCORCHED,
    platework::{ball, handrail},
};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    stock::{
        decal::{Skin, front_face},
        layers::Layers,
        palette::{BRASS, OILED, SOOT, VOID, WHITE},
        spaced,
    },
};

const SIDES: usize = 48;

/// A drum along x, whose centre is at a `height`, with its door at the front.
pub fn smokebox(layers: &mut Layers, span: Range<f32>, height: f32, radius: f32, number: &str) {
    let (front, door) = (span.end, 0.8 * radius);
    let dish = |reach: f32| front + 0.03 + 0.17 * (1.0 - (reach / door).powi(2));
    let mut profile = vec![[0.0, span.start]];
    profile.extend(spaced(span.start, front - 0.05, 6).map(|x| [radius, x]));
    profile.extend([
        [radius - 0.015, front - 0.015],
        [radius - 0.05, front],
        [door + 0.02, front],
        [door + 0.02, front + 0.03],
    ]);
    profile.extend(spaced(door, 0.0, 8).map(|reach| [reach, dish(reach)]));
    let centre = Vec3::Z * height;
    layers.plating.finish(SCORCHED).at(centre, |b| b.lathe(Axis::X, &profile, SIDES));

    let on_door = |point: Vec2, lift: f32| Vec3::new(dish(point.length().min(door)) + lift, point.x, point.y);
    layers.fittings.at(centre, |b| {
        let hinge = 0.97 * door;
        for z in [-0.3 * door, 0.3 * door] {
            let strap: Vec<_> =
                spaced(hinge, -0.45 * door, 9).map(|y| on_door(Vec2::new(y, z), 0.006)).collect();
            b.finish(OILED.shaded(0.7)).sweep(&outline::rectangle([-0.008, -0.028], [0.008, 0.028]), &strap);
        }
        b.rod(
            [front + 0.06, hinge + 0.03, -0.45 * door],
            [front + 0.06, hinge + 0.03, 0.45 * door],
            0.026,
            8,
        );
        let nose = dish(0.0);
        b.finish(OILED).cylinder(Axis::X, 0.035, nose..nose + 0.13, 10);
        b.rod([nose + 0.06, 0.0, 0.0], [nose + 0.07, 0.0, -0.25], 0.014, 6);
        b.rod([nose + 0.11, 0.0, 0.0], [nose + 0.12, 0.15, -0.19], 0.014, 6);

        let (z, x) = (0.52 * door, dish(0.42 * door));
        b.finish(SOOT).cuboid([x - 0.06, -0.27, z - 0.07], [x + 0.01, 0.27, z + 0.07]);
        Skin(&front_face(x + 0.01)).write(b.finish(WHITE), number, [0.0, z], 0.105, 0.004);
        let grip = [-0.3, 0.3].map(|y| on_door(Vec2::new(y, 0.72 * door), 0.0));
        handrail(b, grip[0], grip[1], Vec3::X * 0.085);
        b.finish(SCORCHED).cuboid([front - 0.02, -0.02, radius - 0.05], [front, 0.02, radius + 0.14]);
    });
    layers.tiny.finish(SCORCHED.shaded(1.15)).at(centre, |b| {
        for at in outline::circle(1.0, 56) {
            let out = Vec3::new(0.0, at.x, at.y);
            b.rivets(
                out * radius + Vec3::X * (span.start + 0.07),
                out * radius + Vec3::X * (front - 0.11),
                2,
                out,
                0.016,
            );
            let on_ring = out * f32::midpoint(door + 0.02, radius - 0.04) + Vec3::X * front;
            b.rivets(on_ring, on_ring, 1, Vec3::X, 0.014);
        }
    });
}

/// Clothing between a rear and a front ring, each an x, a centre's height and a radius, with lined bands round it.
pub fn barrel(layers: &mut Layers, [rear, front]: [Vec3; 2], paint: Finish, bands: usize) {
    let circle = outline::circle(1.0, SIDES);
    let ring = |ring: Vec3| -> Vec<Vec3> {
        circle.iter().map(|at| Vec3::new(ring.x, at.x * ring.z, ring.y + at.y * ring.z)).collect()
    };
    layers
        .shell
        .finish(paint)
        .loft(&spaced(0.0, 1.0, 12).map(|share| ring(rear.lerp(front, share))).collect::<Vec<_>>());
    for share in spaced(0.012, 0.988, bands) {
        for (half, proud, finish) in [(0.034, 0.004, ORANGE), (0.026, 0.007, paint)] {
            let edges =
                [-half, half].map(|along| ring(rear.lerp(front, share) + Vec3::new(along, 0.0, proud)));
            layers.fittings.finish(finish).sheet(&edges.map(|mut edge| {
                edge.push(edge[0]);
                edge
            }));
        }
    }
}

/// A turned mounting whose skirt is flared to sit on a drum of `saddle` radius. `at` is the top of that drum, and
/// `profile` runs upward from the neck, as (radius, height).
pub fn mounting(b: &mut Builder, at: [f32; 2], saddle: f32, profile: &[[f32; 2]]) {
    let [neck, shoulder] = profile[0];
    let flare = [(0.13, 0.0, 1.0), (0.12, 0.12, 1.0), (0.05, 0.3, 0.8), (0.012, 0.6, 0.35)];
    let rings = flare.map(|(wider, share, draped)| (neck + wider, share * shoulder, draped));
    let circle = outline::circle(1.0, 28);
    let ring = |(radius, height, draped): (f32, f32, f32)| -> Vec<Vec3> {
        let point = |way: &Vec2| {
            let plan = *way * radius;
            let drop = saddle - (saddle * saddle - plan.y * plan.y).sqrt();
            Vec3::new(at[0] + plan.x, plan.y, at[1] + height - drop * draped)
        };
        circle.iter().chain(&circle[..1]).map(point).collect()
    };
    let rest = profile.iter().map(|&[radius, height]| (radius, height, 0.0));
    b.at(Vec3::ZERO, |b| b.crease(55.0).sheet(&rings.into_iter().chain(rest).map(ring).collect::<Vec<_>>()));
}

/// A chimney of a `radius` and a `height`, with a lipped cap. Returns its mouth.
pub fn chimney(
    layers: &mut Layers,
    at: [f32; 2],
    saddle: f32,
    [radius, height]: [f32; 2],
    cap: Finish,
) -> Vec3 {
    let neck = height - 0.17;
    mounting(layers.plating.finish(SCORCHED), at, saddle, &[[radius, 0.13], [radius + 0.005, neck]]);
    layers.glass.at([at[0], 0.0, at[1]], |b| {
        let lip = [
            [0.005, 0.0],
            [0.02, 0.04],
            [0.065, 0.075],
            [0.07, 0.095],
            [0.02, 0.12],
            [0.0, 0.13],
            [0.0, 0.17],
        ];
        b.finish(cap).crease(60.0).lathe(Axis::Z, &lip.map(|[out, up]| [radius + out, neck + up]), 28);
        let bore = [[radius, height], [radius - 0.025, height], [radius - 0.04, 0.1], [0.0, 0.1]];
        b.finish(VOID).lathe(Axis::Z, &bore, 28);
    });
    Vec3::new(at[0], 0.0, at[1] + height)
}

/// A dome of a `radius` and a `height`.
pub fn dome(b: &mut Builder, at: [f32; 2], saddle: f32, [radius, height]: [f32; 2]) {
    let rise = (0.7 * radius).min(0.5 * height);
    let mut profile = vec![[radius, 0.4 * height.min(0.4)]];
    profile.extend(
        outline::arc([0.0, height - rise], [radius - 0.01, rise], [0.0, 90.0], 7).iter().map(Vec2::to_array),
    );
    mounting(b, at, saddle, &profile);
}

/// A whistle or a safety valve, standing on a point.
pub fn valve(b: &mut Builder, at: [f32; 3], radius: f32, height: f32) {
    let profile = [
        [1.2, 0.0],
        [1.2, 0.12],
        [0.55, 0.2],
        [0.55, 0.35],
        [1.0, 0.42],
        [1.0, 0.9],
        [0.3, 0.96],
        [0.0, 0.96],
    ];
    b.at(at, |b| {
        b.finish(BRASS).lathe(Axis::Z, &profile.map(|[out, up]| [out * radius, up * height]), 12);
        b.at(Vec3::Z * height, |b| ball(b, 0.35 * radius));
    });
}
