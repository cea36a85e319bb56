//! An oil tank on saddles, with a ladder and a walkway to its filler.

use glam::{Vec2, Vec3};
use tidewater_land::noise::smoothstep;

use crate::{
    modelling::{Axis, Builder, Finish, outline},
    stock::{
        Size, VehicleModel,
        decal::Skin,
        layers::Layers,
        materials,
        palette::{BRAKE_DUST, GREASE, IRON, RED, RUST, SOOT, blotches},
        spaced,
        underframe::{self, FLOOR, SOLEBAR},
    },
};

const RADIUS: f32 = 1.06;
const CENTRE: f32 = FLOOR + 0.12 + RADIUS;
const CROWN: f32 = CENTRE + RADIUS;
const SIDES: usize = 24;
const DISH: f32 = 0.33;
const SILVER: Finish = Finish::new([150, 151, 149], 0.42).tinted();
const TINTS: [[f32; 3]; 3] = [[1.0, 1.0, 1.0], [0.5, 0.5, 0.5], [0.95, 0.82, 0.6]];

pub fn tank_wagon(size: Size) -> VehicleModel {
    let end = size.headstock();
    let seam = end - 0.16 - DISH;
    let mut layers = Layers::default();
    underframe::build(&mut layers, size);
    layers.shell.finish(SILVER).at(Vec3::Z * CENTRE, |b| {
        barrel(b.draped(true), seam);
        let filler = [
            [0.36, RADIUS - 0.1],
            [0.36, RADIUS + 0.2],
            [0.4, RADIUS + 0.2],
            [0.4, RADIUS + 0.25],
            [0.0, RADIUS + 0.31],
        ];
        b.lathe(Axis::Z, &filler, 14);
    });
    layers.frame.finish(IRON).both_ends(|b| mountings(b, end, seam));
    layers.fittings.both_ways(|b| {
        stays(b.finish(IRON), end, seam);
        ladder(b);
        markings(b, seam);
    });
    layers.fittings.finish(IRON).at([0.75, 0.0, CROWN], |b| {
        b.cylinder(Axis::Z, 0.03, -0.05..0.25, 5);
        b.lathe(Axis::Z, &[[0.11, 0.24], [0.15, 0.24], [0.15, 0.27], [0.11, 0.27], [0.11, 0.24]], 8);
    });
    for x in spaced(-seam, seam, 5) {
        for out in outline::circle(1.0, 56).iter().map(|point| Vec3::new(0.0, point.x, point.y)) {
            let at = Vec3::new(x, 0.0, CENTRE) + out * (RADIUS - 0.003);
            layers.tiny.finish(SILVER.shaded(0.9)).rivets(at, at, 1, out, 0.018);
        }
    }
    let body = layers.model("tank wagon", &materials::PAINT, 1.0, |at, normal, finish| {
        let (runs, above) = (blotches(at, [0.31, 4.0, 4.0], 8), smoothstep(FLOOR, FLOOR + 0.3, at.z));
        let spill =
            smoothstep(0.5 + 1.2 * runs, 0.35, at.x.abs()) * (0.6 + 0.4 * smoothstep(1.5, CROWN, at.z));
        finish
            .under(RUST, above * 0.45 * smoothstep(0.5, 1.0, runs))
            .under(SOOT, above * normal.z.max(0.0).powi(2) * (0.3 + 0.4 * blotches(at, [0.8; 3], 9)))
            .under(BRAKE_DUST, above * 0.6 * smoothstep(0.2, -0.9, normal.z))
            .under(GREASE, above * 0.9 * spill)
    });
    underframe::vehicle(body, size, &TINTS)
}

/// Its rings are closest under the filler, where spilt oil runs down.
fn barrel(b: &mut Builder, seam: f32) {
    let mut half: Vec<Vec2> =
        spaced(0.05, 1.0, 12).take(11).map(|t| Vec2::new(RADIUS, seam * t * (0.25 + 0.75 * t))).collect();
    half.push(Vec2::new(RADIUS, seam));
    half.extend(
        [[0.97, 0.25], [0.85, 0.5], [0.5, 0.85], [0.0, 1.0]]
            .map(|[r, x]| Vec2::new(r * RADIUS, seam + x * DISH)),
    );
    let mirrored = half.iter().rev().map(|point| Vec2::new(point.x, -point.y));
    b.lathe(Axis::X, &mirrored.chain(half.iter().copied()).collect::<Vec<_>>(), SIDES);
}

/// The saddles, and the buttress that holds one end of the barrel in a shunt.
fn mountings(b: &mut Builder, end: f32, seam: f32) {
    let saddle = [[-SOLEBAR, FLOOR], [SOLEBAR, FLOOR], [0.86, 1.78], [0.0, 1.4], [-0.86, 1.78]];
    for x in [0.28 * seam, 0.78 * seam] {
        b.extrude(Axis::X, &saddle, x - 0.09..x + 0.09, 0.0);
    }
    b.cuboid([end - 0.19, -1.05, CENTRE - 0.13], [end - 0.07, 1.05, CENTRE + 0.13]);
    b.both_sides(|b| b.cuboid([end - 0.08, 0.45, FLOOR], [end, 0.56, CENTRE + 0.2]));
}

fn stays(b: &mut Builder, end: f32, seam: f32) {
    b.both_ends(|b| b.rod([end - 0.1, -1.03, CENTRE], [0.3 * seam, -1.03, FLOOR - 0.05], 0.02, 5));
    b.at([0.0, 0.0, CENTRE], |b| {
        let x = 0.62 * seam;
        b.lathe(
            Axis::X,
            &[[RADIUS, x - 0.05], [RADIUS + 0.012, x - 0.04], [RADIUS + 0.012, x + 0.04], [RADIUS, x + 0.05]],
            SIDES,
        );
        b.both_sides(|b| b.rod([x, RADIUS, 0.0], [x, SOLEBAR + 0.05, FLOOR - CENTRE], 0.018, 4));
    });
}

fn ladder(b: &mut Builder) {
    let deck = CROWN + 0.02;
    let line = [[-1.2, 0.62], [-1.2, CENTRE + 0.15], [-0.82, deck]];
    b.both_ends(|b| {
        b.sweep(&outline::rectangle([-0.012, -0.025], [0.012, 0.025]), &line.map(|[y, z]| [0.2, y, z]));
        b.beam([0.2, -1.2, FLOOR - 0.05], [0.2, -SOLEBAR, FLOOR - 0.05], 0.02, 0.04);
        b.beam([0.75, -0.78, deck], [0.75, -0.72, CROWN - 0.32], 0.03, 0.03);
    });
    let sloping = spaced(0.2, 0.8, 3).map(|t| Vec2::from(line[1]).lerp(line[2].into(), t));
    for rung in spaced(0.68, line[1][1] - 0.08, 7).map(|z| Vec2::new(-1.2, z)).chain(sloping) {
        b.rod([-0.2, rung.x, rung.y], [0.2, rung.x, rung.y], 0.014, 4);
    }
    b.cuboid([-0.9, -0.84, deck - 0.02], [0.9, -0.44, deck + 0.02]);
}

fn markings(b: &mut Builder, seam: f32) {
    let round_the_barrel = |point: Vec2, lift: f32| {
        let out = Vec2::from_angle(point.y / RADIUS) * (RADIUS + lift);
        Vec3::new(point.x, -out.x, CENTRE + out.y)
    };
    let skin = Skin(&round_the_barrel);
    skin.write(b.finish(RED.shaded(0.8)), "MARINE", [-0.37 * seam, 0.2], 0.3, 0.014);
    skin.write(b, "FUELS", [0.37 * seam, 0.2], 0.3, 0.014);
    skin.write(b.finish(SOOT), "3471", [-0.82 * seam, 0.2], 0.14, 0.005);
    skin.write(b, "NO NAKED", [0.82 * seam, 0.28], 0.07, 0.005);
    skin.write(b, "LIGHTS", [0.82 * seam, 0.17], 0.07, 0.005);
}
