//! Poles and fences.

use glam::vec3;
use tidewater_land::noise::Random;

use super::{IRON, TARRED, TIMBER, WHITE, works::Works};
use crate::{
    modelling::{Axis, Finish},
    scenery::{Variant, chance::Chance},
};

/// A creosoted pole with three arms across y, for wires that run along x.
pub fn telegraph_pole() -> Vec<Variant> {
    let mut works = Works::default();
    let arms = [6.1, 6.5, 6.9];
    works.painted(TARRED.under(TIMBER, 0.4), |b| {
        b.crease(60.0).lathe(Axis::Z, &[[0.14, -1.2], [0.125, 1.0], [0.085, 7.3], [0.0, 7.38]], 7);
        for z in arms {
            b.cuboid([0.07, -0.65, z], [0.15, 0.65, z + 0.075]);
        }
    });
    works.fitting(Finish { roughness: 0.25, ..WHITE }, |b| {
        let insulator = [[0.01, 0.0], [0.01, 0.06], [0.042, 0.06], [0.028, 0.17], [0.0, 0.18]];
        for (y, z) in arms.into_iter().flat_map(|z| [(0.3, z), (0.58, z)]) {
            b.both_sides(|b| b.at([0.11, y, z + 0.07], |b| b.crease(75.0).lathe(Axis::Z, &insulator, 5)));
        }
        for step in 0..6 {
            let (y, z) = (((step % 2) as f32 * 2.0 - 1.0) * 0.24, 3.8 + step as f32 * 0.36);
            b.finish(IRON).rod([0.0, 0.0, z], [0.0, y, z], 0.012, 3);
        }
    });
    vec![works.on_land("telegraph pole", 0.1)]
}

/// Six metres of post and rail. The post at its +x end is left to the next length.
pub fn fence() -> Vec<Variant> {
    const BLEACHED: Finish = Finish::new([104, 98, 86], 0.9);
    let length = |seed| {
        let (mut works, mut random) = (Works::default(), Random::new(seed));
        works.painted(BLEACHED, |b| {
            for x in [-2.95, -0.95, 1.05] {
                let top = vec3(x + random.within(0.09), random.within(0.05), random.between(1.14, 1.34));
                b.finish(BLEACHED.shaded(random.between(0.7, 1.05))).beam([x, 0.0, -1.0], top, 0.09, 0.1);
                for z in [0.36, 0.72, 1.06] {
                    let [from, to] = [x - 0.05, x + 2.03].map(|x| vec3(x, 0.06, z + random.within(0.045)));
                    b.finish(BLEACHED.shaded(random.between(0.8, 1.25))).beam(from, to, 0.035, 0.08);
                }
            }
        });
        works.on_land("fence", 0.1)
    };
    [3, 4].map(length).into()
}
