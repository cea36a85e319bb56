//! Small things that are carried about and stacked, each standing at the origin.

use glam::{Vec2, Vec3};
use tidewater_land::noise::Random;

use super::{IRON, RUST};
use crate::{
    modelling::{Axis, Builder, Finish, outline, recolour},
    scenery::chance::Chance,
};

/// A ten-gallon milk churn, with its handles and mushroom lid if it is `near`.
pub fn churn(b: &mut Builder, random: &mut Random, near: bool) {
    let tin =
        Finish { metallic: 0.7, ..Finish::new([150, 151, 146], 0.56) }.shaded(random.between(0.75, 1.1));
    b.finish(tin).crease(62.0);
    if !near {
        return b.lathe(Axis::Z, &[[0.17, 0.0], [0.17, 0.47], [0.1, 0.6], [0.11, 0.72], [0.0, 0.73]], 6);
    }
    b.finish(tin.under(RUST, 0.3)).lathe(Axis::Z, &[[0.176, 0.0], [0.176, 0.055], [0.166, 0.06]], 14);
    let body = [
        [0.167, 0.05],
        [0.167, 0.44],
        [0.175, 0.45],
        [0.172, 0.48],
        [0.1, 0.59],
        [0.098, 0.66],
        [0.11, 0.68],
    ];
    b.finish(tin).crease(35.0).lathe(Axis::Z, &body, 14);
    b.lathe(Axis::Z, &[[0.09, 0.685], [0.135, 0.69], [0.13, 0.71], [0.07, 0.732], [0.0, 0.737]], 14);
    b.turned(Axis::Z, random.within(90.0), |b| {
        let handle = [[-0.05, 0.13, 0.53], [-0.05, 0.175, 0.62], [0.05, 0.175, 0.62], [0.05, 0.13, 0.53]];
        b.both_sides(|b| b.tube(&handle, 0.008, 4));
    });
}

/// A full hundredweight sack, slumped and tied at the neck, in the current finish.
pub fn sack(b: &mut Builder, random: &mut Random, sides: usize) {
    let shape = [
        (0.0, 0.95),
        (0.08, 1.1),
        (0.2, 1.0),
        (0.33, 1.03),
        (0.47, 0.9),
        (0.57, 0.66),
        (0.62, 0.3),
        (0.66, 0.14),
        (0.75, 0.3),
    ];
    let (lean, tall) = (random.bearing() * 0.2, random.between(0.88, 1.08));
    let folds: Vec<f32> =
        (0..sides).map(|side| (side % 2) as f32 * 0.3 - 0.15 + random.within(0.16)).collect();
    let turn = Vec2::from_angle(random.within(0.4));
    let ring = |&(z, girth): &(f32, f32)| -> Vec<Vec3> {
        let round = outline::circle(girth, sides).into_iter().zip(&folds);
        let place = |(at, fold): (Vec2, &f32)| {
            let bulge = at * Vec2::new(0.18, 0.25) * (1.0 + fold * 5.0 * z.powi(3) + random.within(0.08));
            (turn.rotate(bulge) + lean * 2.0 * z.powi(4)).extend(z * tall * (1.0 + random.within(0.04)))
        };
        round.map(place).collect()
    };
    b.crease(if sides < 8 { 100.0 } else { 50.0 })
        .loft(&shape.iter().step_by(if sides < 8 { 3 } else { 1 }).map(ring).collect::<Vec<_>>());
}

/// A forty-five-gallon drum, rusting from its rims and rolling hoops.
pub fn drum(b: &mut Builder, paint: Finish, random: &mut Random) {
    let mut side =
        vec![[0.0, 0.02], [0.28, 0.02], [0.295, 0.0], [0.295, 0.025], [0.285, 0.035], [0.285, 0.15]];
    for z in [0.29, 0.59] {
        side.extend([[0.285, z - 0.025], [0.299, z], [0.285, z + 0.025], [0.285, z + 0.14]]);
    }
    side.extend([
        [0.285, 0.85],
        [0.295, 0.86],
        [0.292, 0.885],
        [0.278, 0.885],
        [0.276, 0.86],
        [0.15, 0.862],
        [0.0, 0.865],
    ]);
    let mut shell = Builder::new();
    shell.finish(paint).lathe(Axis::Z, &side, 18);
    shell.rod([0.19, 0.0, 0.86], [0.19, 0.0, 0.88], 0.032, 6);
    let (mut shell, seed) = (shell.build(), (random.unit() * 99.0) as u32);
    recolour(&mut shell, |at, _, finish| {
        let place = glam::dvec2(f64::from(9.0 * at.x + 5.0 * at.y), f64::from(2.0 * at.z + 6.0 * at.y));
        let edge = if at.truncate().length() > 0.29 || at.z > 0.86 { 0.5 } else { 0.0 };
        finish.under(RUST.shaded(0.7), 0.2 + edge + 0.6 * tidewater_land::noise::fractal(place, 2, seed))
    });
    b.append(&shell);
}

/// A unit cube of boards with battens round it.
pub fn packing_case(b: &mut Builder, finish: Finish) {
    b.finish(finish).cuboid([-0.48, -0.48, -0.1], [0.48, 0.48, 0.98]);
    b.finish(finish.shaded(0.88)).upright_grain(true);
    b.both_ends(|b| b.cuboid([0.36, -0.505, -0.1], [0.45, 0.505, 1.0]));
    b.both_sides(|b| b.beam([-0.37, 0.485, 0.06], [0.37, 0.485, 0.92], 0.03, 0.09));
}

/// A hooped cask on its end.
pub fn barrel(b: &mut Builder, finish: Finish) {
    let staves = [
        [0.25, -0.1],
        [0.31, 0.2],
        [0.335, 0.45],
        [0.31, 0.7],
        [0.265, 0.9],
        [0.24, 0.9],
        [0.24, 0.86],
        [0.0, 0.86],
    ];
    b.finish(finish).upright_grain(true).lathe(Axis::Z, &staves, 11);
    for hoop in [
        [[0.286, 0.05], [0.298, 0.11]],
        [[0.323, 0.27], [0.329, 0.32]],
        [[0.329, 0.58], [0.323, 0.63]],
        [[0.294, 0.8], [0.28, 0.86]],
    ] {
        b.finish(IRON.under(RUST, 0.4)).lathe(Axis::Z, &hoop, 11);
    }
}
