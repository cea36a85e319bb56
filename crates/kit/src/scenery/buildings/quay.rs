//! What stands in the tide: the quay's wall and steps, and a jetty.
//!
//! Each has its top at z = 0, and is stained for a tide that runs between 1.1 m and 3.9 m below that.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec3};
use tidewater_land::noise::{Random, smoothstep};

use super::{
    IRON, RUST, TARRED, TIMBER,
    ironmongery::{ladder, tyre},
    works::{Fabric, Works, panel},
};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    scenery::{Variant, chance::Chance, surfaces::Surface},
};

const GRANITE: Fabric = Fabric(Surface::Ashlar, Finish::new([164, 156, 142], 0.85));
const WRACK: Fabric = Fabric(Surface::Wrack, Finish::new([250; 3], 0.5));

/// The heights at which upright things are cut, so that they can carry the tide's stain.
const TIDE_MARKS: [f32; 7] = [-9.0, -4.6, -3.6, -2.2, -1.5, -1.1, -0.75];

/// The bottom and the top of the weed.
const WEEDY: [f32; 2] = [-4.9, -0.8];

/// Twenty metres of quay, with its face at y = 0.
pub fn quay_wall() -> Vec<Variant> {
    let mut works = Works::default();
    works.solid(GRANITE, |b| {
        let row = |z: f32| (0..=16).map(|step| vec3(10.0 - step as f32 * 1.25, 0.0, z)).collect::<Vec<_>>();
        b.sheet(&Vec::from_iter(TIDE_MARKS.into_iter().chain([-0.4]).map(row)));
        b.both_ends(|b| {
            b.quad([[10.0, -6.0, -9.0], [10.0, 0.0, -9.0], [10.0, 0.0, -0.01], [10.0, -6.0, -0.01]], [1, 12])
        });
        b.quad([[-10.0, -6.0, -9.0], [10.0, -6.0, -9.0], [10.0, -6.0, -0.01], [-10.0, -6.0, -0.01]], [1, 12]);
        b.finish(GRANITE.1.shaded(0.9));
        b.quad(
            [[-10.0, -6.0, -0.01], [10.0, -6.0, -0.01], [10.0, -0.8, -0.01], [-10.0, -0.8, -0.01]],
            [10, 3],
        );
    });
    works.solid(WRACK, |b| panel(b, [-10.0, WEEDY[0]], [10.0, WEEDY[1]], 0.03));
    let mut random = Random::new(5);
    works.solid(Fabric(Surface::Rock, GRANITE.1), |b| {
        for x in (0..14).map(|stone| stone as f32 * 20.0 / 14.0 - 10.0) {
            b.finish(GRANITE.1.shaded(random.between(0.98, 1.14)));
            b.bevelled([x, -0.85, -0.42], [x + 20.0 / 14.0, 0.05 + random.within(0.012), 0.0], 0.035);
        }
    });
    for x in [-7.5, -2.5, 2.5, 7.5] {
        let (top, timber) = (random.between(0.0, 0.25), TIMBER.shaded(random.between(0.6, 0.8)));
        pile(&mut works, timber, vec3(x, 0.15, top));
    }
    works.painted(IRON, |b| {
        let bollard = [[0.22, 0.0], [0.16, 0.08], [0.14, 0.38], [0.22, 0.48], [0.18, 0.57], [0.0, 0.61]];
        for x in [-5.0, 5.0] {
            b.at([x, -0.55, 0.0], |b| b.crease(60.0).lathe(Axis::Z, &bollard, 10));
        }
    });
    works.fitting(RUST, |b| {
        b.at([0.8, 0.14, 0.0], ladder);
        for x in [-5.0, 4.2] {
            b.finish(IRON.shaded(0.7)).at([x, 0.14, -1.25], tyre);
            b.finish(RUST).rod([x, 0.12, -0.95], [x, 0.07, -0.02], 0.018, 3);
        }
    });
    works.fine(RUST, |b| {
        for x in [-8.9, -1.0, 6.2] {
            b.at([x, 0.08, -0.62], mooring_ring);
        }
        // A rope, made fast to a bollard and coiled down beside it.
        let coil = (0..30).map(|step| {
            let at = Vec2::from_angle(0.7 * step as f32) * (0.12 + 0.009 * step as f32);
            vec3(at.x - 4.1, at.y - 0.7, 0.025)
        });
        let hitch = [
            vec3(-4.8, -0.38, 0.1),
            vec3(-5.1, -0.4, 0.2),
            vec3(-5.15, -0.65, 0.22),
            vec3(-4.88, -0.68, 0.26),
        ];
        b.finish(Finish::new([150, 130, 96], 0.95)).tube(&Vec::from_iter(coil.chain(hitch)), 0.024, 3);
    });
    works.stand_in(GRANITE.averaged().shaded(0.92), |b| {
        b.cuboid([-10.0, -6.0, -1.6], [10.0, 0.0, 0.0]);
        b.cuboid([-10.0, -6.0, -9.0], [10.0, 0.0, -1.6]);
    });
    vec![tide_marked(works, "quay wall", 0.3)]
}

/// A flight that stands against a quay's face at y = 0, and goes down towards +x to below low water.
pub fn quay_steps() -> Vec<Variant> {
    const STEPS: usize = 22;
    const WIDTH: f32 = 1.5;
    let (mut works, mut random) = (Works::default(), Random::new(6));
    let nose = |step: usize| (-3.3 + 0.33 * step as f32, -0.2 * step as f32);
    let (foot, landing) = nose(STEPS);
    works.solid(GRANITE, |b| {
        // The wall under the flight is cut level, like the quay's.
        let row = |z: f32| {
            let end = if z < landing { 5.0 } else { nose(0).0 - z * 1.65 };
            [vec3(end, 0.0, z), vec3(end, WIDTH, z), vec3(-4.6, WIDTH, z), vec3(-4.6, 0.0, z)]
        };
        let cuts = [-9.0, landing - 0.1, landing, -3.6, -2.2, -1.5, -1.1, -0.75, -0.1];
        b.crease(20.0).loft(&cuts.map(row));
        for step in 0..=STEPS {
            let (x, z) = nose(step);
            let [back, front] =
                [if step == 0 { -4.65 } else { x - 0.5 }, if step == STEPS { 5.05 } else { x }];
            b.finish(GRANITE.1.shaded(random.between(0.95, 1.15)));
            // Feet have hollowed the middle of each tread and rounded its nose.
            let (front, side) = (front + 0.15 + random.within(0.015), WIDTH + 0.05 + random.within(0.02));
            let section = |(y, worn): (f32, f32)| {
                [
                    (back, -0.2),
                    (front, -0.2),
                    (front, -0.025 - worn),
                    (front - 0.03 - worn, -worn),
                    (back, 0.0),
                ]
                .map(|(x, down)| vec3(x, y, z + down))
            };
            b.loft(&[(0.0, 0.0), (0.7, random.between(0.015, 0.04)), (side, 0.0)].map(section));
        }
    });
    works.solid(WRACK, |b| {
        let ([low, high], y) = (WEEDY, WIDTH + 0.03);
        let edge =
            [[5.0, low], [-4.63, low], [-4.63, high], [nose(4).0, high], [foot, landing], [5.0, landing]];
        b.polygon(&edge.map(|[x, z]| [x, y, z]));
        b.turned(Axis::Z, 90.0, |b| panel(b, [0.0, low], [y, high], 4.63));
    });
    works.fitting(IRON.under(RUST, 0.45), |b| {
        let rail = |step: usize, up: f32| vec3(nose(step).0, WIDTH - 0.1, nose(step).1 + up);
        b.tube(&[0, 4, 8, 12, 16, 20].map(|step| rail(step, 0.95)), 0.024, 5);
        b.tube(&[0, 4, 8, 12, 16, 20].map(|step| rail(step, 0.5)), 0.015, 4);
        let head = |up: f32| rail(0, up).with_x(-4.5);
        b.tube(&[rail(0, 0.95), head(0.95) + Vec3::X * 0.12, head(0.83), head(0.0)], 0.024, 5);
        b.rod(rail(0, 0.5), head(0.5), 0.015, 4);
        for step in (0..=20).step_by(4) {
            let stanchion = [[0.06, 0.0], [0.025, 0.08], [0.02, 0.9], [0.045, 0.95], [0.0, 1.0]];
            b.at(rail(step, 0.0), |b| b.crease(80.0).lathe(Axis::Z, &stanchion, 5));
        }
        for (x, z) in [(-3.9, -0.6), (-1.4, -1.9), (1.0, -3.3)] {
            b.at([x, WIDTH + 0.06, z], mooring_ring);
        }
    });
    vec![tide_marked(works, "quay steps", 0.2).drawn_from(4.0)]
}

/// Twelve metres of timber staging on braced piles, 3 m wide.
pub fn jetty() -> Vec<Variant> {
    let (mut works, mut random) = (Works::default(), Random::new(7));
    let bents = [-4.5, -1.5, 1.5, 4.5];
    for (x, y) in bents.into_iter().flat_map(|x| [(x, -1.5), (x, 1.5)]) {
        let (top, timber) = (random.between(0.3, 0.75), TIMBER.shaded(random.between(0.55, 0.85)));
        pile(&mut works, timber, vec3(x, y, top));
    }
    works.painted(TARRED.under(TIMBER, 0.5), |b| {
        for x in bents {
            b.at([x, 0.0, 0.0], |b| {
                b.both_ways(|b| {
                    b.beam([0.2, -1.75, -0.45], [0.2, 1.75, -0.45], 0.1, 0.26);
                    let brace = [0.0, 0.25, 0.55, 1.0].map(|t| vec3(0.2, 3.2 * t - 1.6, -0.7 - 2.9 * t));
                    b.sweep(&outline::rectangle([-0.04, -0.1], [0.04, 0.1]), &brace);
                });
            });
        }
        b.both_sides(|b| b.beam([-6.0, 1.15, -0.19], [6.0, 1.15, -0.19], 0.16, 0.26));
        for x in (0..40).map(|plank| plank as f32 * 0.3 - 6.0) {
            let [right, left] = [-1.33, 1.33].map(|y| y + random.within(0.04));
            let plank = TIMBER.under(TARRED, random.unit().powi(4)).shaded(random.between(0.85, 1.25));
            let [from, to] =
                [right, left].map(|y| vec3(x + 0.14 + random.within(0.008), y, random.within(0.01) - 0.035));
            b.finish(plank).beam(from, to, 0.27, 0.06);
        }
        b.both_sides(|b| {
            for x in bents {
                b.finish(IRON.under(RUST, 0.4)).at([x, 1.5, 0.0], |b| {
                    b.crease(70.0).lathe(Axis::Z, &[[0.187, 0.16], [0.187, 0.23]], 6);
                    b.rod([0.0, 0.0, -0.2], [0.0, 0.19, -0.2], 0.04, 4);
                });
            }
            b.finish(TARRED.under(TIMBER, 0.5));
            for [from, to] in [[-4.5, -1.5], [4.5, 1.5]] {
                let brace =
                    [0.0, 0.25, 0.55, 1.0].map(|t| vec3(from + (to - from) * t, 1.28, -0.55 - 2.2 * t));
                b.sweep(&outline::rectangle([-0.04, -0.09], [0.04, 0.09]), &brace);
            }
        });
        b.finish(IRON.under(RUST, 0.5)).at([0.3, 1.42, 0.0], ladder);
        for x in [-1.5, 4.5] {
            b.finish(IRON.shaded(0.7)).at([x, 1.76, -0.85], tyre);
            b.finish(Finish::new([140, 122, 92], 0.95)).rod([x, 1.76, -0.55], [x, 1.66, 0.1], 0.018, 3);
            b.rod([x, 1.5, 0.04], [x, 1.5, 0.13], 0.205, 6);
        }
    });
    vec![tide_marked(works, "jetty", 0.12)]
}

/// A weedy post from the bed up to `top`.
fn pile(works: &mut Works, finish: Finish, top: Vec3) {
    let ring = |radius: f32, z: f32| {
        Vec::from_iter(outline::circle(radius, 6).iter().map(|at| (top.truncate() + *at).extend(z)))
    };
    let sections = Vec::from_iter(TIDE_MARKS.into_iter().chain([top.z]).map(|z| ring(0.18, z)));
    works.painted(finish, |b| b.crease(70.0).loft(&sections));
    works.solid(WRACK, |b| {
        b.at(top.with_z(0.0), |b| b.crease(70.0).lathe(Axis::Z, &WEEDY.map(|z| [0.21, z]), 6));
    });
}

fn mooring_ring(b: &mut Builder) {
    let section = [[0.1, 0.0], [0.12, -0.02], [0.14, 0.0], [0.12, 0.02], [0.1, 0.0]];
    b.crease(100.0).lathe(Axis::Y, &section, 8);
}

/// Black lichen at high water, olive slime between the marks, and pale silt and crust below them.
fn tide_marked(works: Works, name: &str, cell: f32) -> Variant {
    let (lichen, slime) = (Finish::new([62, 60, 52], 0.8), Finish::new([82, 80, 58], 0.55));
    let silt = Finish::new([112, 108, 88], 0.8);
    works.weathered(name, cell, |at, finish| {
        // The ripple repeats in 20 m, so that the tide mark runs on into the next length.
        let z = at.z + 0.1 * (at.x * PI * 0.7).sin();
        finish
            .under(lichen, 0.8 * smoothstep(-0.7, -1.15, z))
            .under(slime, 0.9 * smoothstep(-1.15, -1.6, z))
            .under(silt, smoothstep(-3.6, -4.6, z))
    })
}
