//! The fastenings that show only from close by.

use glam::Vec2;

use super::{
    BAND, GREEN, ROOF_GREY,
    shell::{BONNET, CANT, NOSE, SIDE},
    sides::RADIATOR,
};
use crate::{
    modelling::Builder,
    stock::{decal::Skin, palette::YELLOW, spaced},
};

/// Metres from one head to the next.
const PITCH: f32 = 0.11;

pub fn build(b: &mut Builder) {
    b.both_sides(|b| {
        row(b.finish(BAND), SIDE, [-8.3, 1.36], [8.3, 1.36]);
        b.finish(GREEN);
        for z in [1.73, 3.08] {
            row(b, SIDE, [RADIATOR[0], z], [RADIATOR[1], z]);
        }
        for x in [-5.06, -2.09, 0.79, 2.74, 5.06] {
            row(b, SIDE, [x, 1.58], [x, 3.08]);
        }
        b.finish(ROOF_GREY);
        for x in [-5.25, -2.93, 2.85, 5.25] {
            row(b, CANT, [x, 0.06], [x, 1.5]);
        }
    });
    b.both_ways(|b| {
        b.both_sides(|b| {
            row(b.finish(GREEN), BONNET, [7.45, 0.72], [8.45, 0.72]);
            row(b, SIDE, [7.06, 1.58], [7.06, 2.4]);
            row(b.finish(YELLOW), NOSE, [0.37, 1.4], [0.37, 2.04]);
        });
    });
}

fn row(b: &mut Builder, skin: Skin, from: [f32; 2], to: [f32; 2]) {
    let (from, to) = (Vec2::from(from), Vec2::from(to));
    for point in spaced(0.0, 1.0, 1 + (from.distance(to) / PITCH) as usize).map(|share| from.lerp(to, share))
    {
        let at = skin.at(point, 0.004);
        b.rivets(at, at, 1, skin.at(point, 1.0) - at, 0.011);
    }
}
