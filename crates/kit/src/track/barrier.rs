//! The lifting barriers and the road lights of a level crossing. Road users come from +y.

use glam::{Vec3, vec3};

use super::{IRON, WHITE};
use crate::{
    lamps::{AMBER, Glass, Lamp, RED},
    modelling::{Axis, Builder, Finish, outline},
    signals::{Colour, colour_light::hooded},
};

/// The length of a boom as it is modelled, in metres.
pub const BOOM_LENGTH: f32 = 4.0;
/// The height of its pivot over the road.
pub const BOOM_HEIGHT: f32 = 1.0;
/// How far along it its lamps are, as shares of its length.
const BOOM_LAMPS: [f32; 2] = [0.44, 0.94];

const SCARLET: Finish = Finish::new([188, 30, 22], 0.5);
const GREY: Finish = Finish::new([142, 146, 146], 0.55);
const LOWER_LENS: Vec3 = Vec3::new(0.0, 0.1, 2.35);
const UPPER_LENS: Vec3 = Vec3::new(0.29, 0.1, 2.78);

/// A road light: the amber one, or else the red one to the left or the right.
pub fn road_lamp(red_is_left: Option<bool>) -> Lamp {
    let (at, colour) = red_is_left.map_or((LOWER_LENS, AMBER), |is_left| {
        (UPPER_LENS.with_x(if is_left { UPPER_LENS.x } else { -UPPER_LENS.x }), RED)
    });
    let marker = Lamp::marker(at + Vec3::Y * 0.025, vec3(0.0, 1.0, -0.05), 0.1, colour);
    Lamp { glass: Glass::Beacon, luminance: 2.2, lumens: 14.0, ..marker }
}

/// The red lamps on a boom of some length.
pub fn boom_lamps(length: f32) -> impl Iterator<Item = Lamp> {
    let both_ways = move |share: f32| {
        [Vec3::Y, Vec3::NEG_Y]
            .map(|out| Lamp::marker(vec3(share * length, 0.0, 0.12) + out * 0.042, out, 0.04, RED))
    };
    BOOM_LAMPS.into_iter().flat_map(both_ways).map(|lamp| Lamp { lumens: 0.0, ..lamp })
}

pub(super) fn boom(b: &mut Builder) {
    const BANDS: u8 = 8;
    for band in 0..BANDS {
        let [from, to] = [band, band + 1].map(|edge| BOOM_LENGTH * f32::from(edge) / f32::from(BANDS));
        b.finish(if band & 1 == 0 { WHITE } else { SCARLET })
            .cuboid([from, -0.035, -0.07], [to, 0.035, 0.07]);
    }
    for share in BOOM_LAMPS {
        b.at([share * BOOM_LENGTH, 0.0, 0.12], |b| b.finish(IRON).cylinder(Axis::Y, 0.052, -0.04..0.04, 8));
    }
}

/// Rods from the boom down to a rail just over the road. They hang from z = 0.
pub(super) fn skirt(b: &mut Builder) {
    const RODS: u8 = 18;
    let x = |rod: u8| BOOM_LENGTH * (0.08 + 0.9 * f32::from(rod) / f32::from(RODS));
    b.finish(WHITE).beam([x(0), 0.0, -0.85], [x(RODS), 0.0, -0.85], 0.025, 0.035);
    (0..=RODS).for_each(|rod| b.rod([x(rod), 0.0, -0.85], [x(rod), 0.0, 0.0], 0.009, 4));
}

pub(super) fn counterweight(b: &mut Builder) {
    b.both_sides(|b| {
        b.finish(GREY).tube(&[[-0.75, 0.2, 0.0], [0.2, 0.2, 0.0], [0.55, 0.04, 0.0]], 0.035, 4);
        b.finish(IRON).bevelled([-0.8, 0.17, -0.15], [-0.42, 0.27, 0.15], 0.015);
    });
}

pub(super) fn pedestal(b: &mut Builder) {
    b.finish(Finish::new([150, 146, 136], 0.9)).bevelled([-0.3, -0.28, -1.6], [0.3, 0.28, 0.06], 0.02);
    b.finish(GREY).bevelled([-0.2, -0.15, 0.06], [0.2, 0.15, BOOM_HEIGHT - 0.09], 0.02);
    b.at([0.0, 0.0, BOOM_HEIGHT], |b| {
        b.both_sides(|b| b.bevelled([-0.14, 0.06, -0.12], [0.14, 0.15, 0.12], 0.02));
        b.finish(IRON).cylinder(Axis::Y, 0.05, -0.25..0.25, 8);
    });
}

/// Two red lights over an amber one, on a black board with a chequered edge.
pub(super) fn lights(b: &mut Builder) {
    const CHECKS: u8 = 7;
    let ([left, low], [right, high]) = ([-0.56, 2.08], [0.56, 3.08]);
    b.finish(GREY).cylinder(Axis::Z, 0.055, -1.6..2.9, 8);
    b.bevelled([-0.42, -0.06, 2.2], [0.42, 0.07, 2.94], 0.02);
    b.finish(IRON.shaded(0.6)).extrude(
        Axis::Y,
        &outline::rectangle([left, low], [right, high]),
        0.07..0.1,
        0.0,
    );
    for check in 0..CHECKS {
        let [from, to] = [check, check + 1].map(|edge| f32::from(edge) / f32::from(CHECKS));
        let (x, z) =
            (|share| left + (right - left) * share, |share| low + 0.07 + (high - low - 0.14) * share);
        b.finish(if check & 1 == 0 { SCARLET } else { WHITE });
        [low, high - 0.07]
            .into_iter()
            .for_each(|edge| b.cuboid([x(from), 0.1, edge], [x(to), 0.106, edge + 0.07]));
        b.finish(if check & 1 == 0 { WHITE } else { SCARLET });
        b.both_ends(|b| b.cuboid([right - 0.07, 0.1, z(from)], [right, 0.106, z(to)]));
    }
    let lens = |b: &mut Builder, at: Vec3, colour: Colour| {
        b.at(at, |b| b.turned(Axis::Z, -90.0, |b| hooded(b, Vec3::ZERO, [0.1, 0.18], colour.glass())));
    };
    lens(b, LOWER_LENS, Colour::Yellow);
    b.both_ends(|b| lens(b, UPPER_LENS, Colour::Red));
}
