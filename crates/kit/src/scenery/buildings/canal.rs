//! A lock's walls and gates, with their coping at z = 0, and a narrowboat.

use glam::{Vec2, Vec3, vec2, vec3};
use tidewater_land::noise::{Random, smoothstep};

use super::{
    BRICK, CREAM, DRESSED_STONE, GLASS, GREEN, IRON, RUST, TARRED, TIMBER, WHITE,
    ironmongery::{ladder, wheel},
    signs::lettering,
    works::{Fabric, Works, panel, runs},
};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    scenery::{Variant, chance::Chance, surfaces::Surface},
};

/// The heights at which the lock is cut, so that it can carry the slime below a full chamber's surface.
const CUTS: [f32; 5] = [-4.5, -2.8, -0.75, -0.45, -0.25];
const BRASS: Finish = Finish::new([190, 150, 70], 0.35).metal();

/// Ten metres of brick wall 3 m thick, with its face at y = 0.
pub fn lock_wall() -> Vec<Variant> {
    let (mut works, mut random) = (Works::default(), Random::new(11));
    // The tint dulls the red, as damp and age do.
    let brick = Fabric(Surface::Brick, BRICK.under(Finish::new([190, 226, 230], 0.9), 0.6));
    works.solid(brick, |b| {
        let face = (0..=40).map(|step| vec2(5.0 - 0.25 * step as f32, 0.0));
        let plan = Vec::from_iter(face.chain([vec2(-5.0, -3.0), vec2(5.0, -3.0)]));
        let ring = |z: f32| Vec::from_iter(plan.iter().map(|at| at.extend(z)));
        b.loft(&[-4.5, -2.8, -2.0, -1.3, -0.75, -0.45, -0.25, -0.03].map(ring));
    });
    works.solid(Fabric(Surface::Rock, DRESSED_STONE), |b| {
        for x in (0..8).map(|stone| 1.25 * stone as f32 - 5.0) {
            b.finish(DRESSED_STONE.shaded(random.between(1.0, 1.2)));
            b.bevelled([x, -0.7, -0.28], [x + 1.25, 0.03 + random.within(0.01), 0.0], 0.03);
        }
    });
    works.fitting(WHITE, |b| {
        let bollard = [[0.11, -0.03], [0.09, 0.28], [0.14, 0.36], [0.0, 0.43]];
        b.at([0.0, -1.2, 0.0], |b| b.crease(60.0).lathe(Axis::Z, &bollard, 8));
    });
    works.fitting(IRON.under(RUST, 0.6), |b| {
        b.at([2.9, 0.1, 0.0], |b| b.scaled([1.0, 1.0, 0.9], ladder));
        b.at([0.0, -1.2, 0.0], |b| b.finish(IRON).cylinder(Axis::Z, 0.17, -0.03..0.06, 10));
        // Chains for a boatman to hold, and the plates of the ties that hold the wall back.
        for x in [-4.2, -2.4, -0.6] {
            let sag = |t: f32| vec3(x + 0.9 + 0.9 * t, 0.05, -0.5 - 0.45 * (1.0 - t * t));
            b.tube(&[-1.0, -0.7, -0.35, 0.0, 0.35, 0.7, 1.0].map(sag), 0.018, 4);
        }
        for x in [-4.2, -2.4, -0.6, 1.2] {
            b.at([x, 0.0, -0.48], |b| b.cylinder(Axis::Y, 0.08, 0.0..0.06, 8));
        }
    });
    works.stand_in(brick.averaged(), |b| b.cuboid([-5.0, -3.0, CUTS[0]], [5.0, 0.0, 0.0]));
    vec![slimy(works, "lock wall", 0.25)]
}

/// A shut pair of gates for a chamber 4.6 m wide. They hinge at x = 0 and meet 0.7 m towards +x, upstream.
pub fn lock_gate() -> Vec<Variant> {
    const HEEL: Vec2 = vec2(0.0, 2.3);
    const MITRE: Vec2 = vec2(0.7, 0.0);
    let mut works = Works::default();
    let on = |share: f32, z: f32| HEEL.lerp(MITRE, share).extend(z);
    works.solid(Fabric(Surface::Planks, TARRED.shaded(1.35)), |b| {
        b.upright_grain(true).both_sides(|b| {
            let section = |z| {
                [(-0.03, -0.08), (1.0, -0.08), (1.0, 0.1), (-0.03, 0.1)]
                    .map(|(share, x)| on(share, z) + Vec3::X * x)
            };
            b.loft(&CUTS.map(section));
        });
    });
    works.painted(TARRED, |b| {
        b.both_sides(|b| {
            for z in [-3.4, -2.6, -1.8, -1.05, -0.3] {
                b.beam(on(0.0, z), on(1.0, z), 0.36, 0.2);
            }
            for share in [0.0, 0.94] {
                b.tube(&[-4.5, -0.75, -0.25, 0.8].map(|z| on(share, z)), 0.18, 10);
            }
            // The balance beam is a whole trunk, with its butt outwards.
            let baulk = |share: f32| {
                let (half, across) = (0.14 - 0.022 * share, (MITRE - HEEL).perp().normalize());
                let section = outline::rounded(&outline::rectangle([-half; 2], [half; 2]), 0.025, 1);
                Vec::from_iter(
                    section.iter().map(|at| on(share, 0.535 - 0.089 * share) + (across * at.x).extend(at.y)),
                )
            };
            b.loft(&[0.95, 0.5, 0.0, -0.45, -0.9, -1.3].map(baulk));
            for (plank, out) in [0.24, 0.46].into_iter().enumerate() {
                b.finish(TIMBER.shaded(1.0 - 0.15 * plank as f32));
                b.beam(on(0.0, 0.02) + Vec3::X * out, on(1.0, 0.02) + Vec3::X * out, 0.2, 0.06);
            }
            b.finish(WHITE.under(TIMBER, 0.35)).loft(&[-1.3, -1.55, -1.8].map(baulk));
            for share in [0.0, 0.94] {
                b.at(on(share, 0.8), |b| b.lathe(Axis::Z, &[[0.19, -0.06], [0.19, 0.0], [0.0, 0.06]], 10));
            }
            b.rod(on(0.15, 0.88), on(0.9, 0.88), 0.018, 5);
            b.tube(&[on(0.15, 0.5), on(0.15, 1.2), on(0.9, 1.2), on(0.9, 0.5)], 0.03, 5);
        });
    });
    works.fitting(IRON.under(RUST, 0.3), |b| {
        b.both_sides(|b| {
            b.at(on(0.5, 0.0) + Vec3::X * 0.18, |b| {
                b.beam([0.0, 0.0, -3.0], [0.0, 0.0, 1.4], 0.06, 0.05);
                b.cuboid([-0.06, -0.1, 0.4], [0.0, 0.26, 0.98]);
                b.at([0.06, 0.2, 0.9], |b| b.scaled([0.4; 3], |b| wheel(b, 0.5)));
                for z in (0..9).map(|tooth| 0.85 + 0.06 * tooth as f32) {
                    b.cuboid([-0.02, 0.03, z], [0.02, 0.055, z + 0.03]);
                }
            });
            // Straps tie each rail to the posts, and a collar holds the heel to the wall.
            for (z, face) in [-2.6, -1.8, -1.05, -0.3].into_iter().flat_map(|z| [(z, -1.0), (z, 1.0)]) {
                let out = ((MITRE - HEEL).perp().normalize() * face).extend(0.0);
                for [from, to] in
                    [[0.03, 0.3], [0.66, 0.92]].map(|span| span.map(|at| on(at, z) + out * 0.185))
                {
                    b.beam(from, to, 0.015, 0.08);
                    b.rivets(from.lerp(to, 0.2), from.lerp(to, 0.9), 3, out, 0.028);
                }
            }
            b.rod(on(0.0, 0.02), on(0.0, 0.1), 0.2, 10);
            for x in [-0.4, 0.5] {
                b.beam(on(0.0, 0.03), vec3(x, 3.1, 0.02), 0.07, 0.03);
            }
            b.tube(
                &[(-1.7, 0.85), (-1.7, 0.96), (-1.45, 0.94), (-1.45, 0.82)].map(|(at, z)| on(at, z)),
                0.014,
                4,
            );
        });
    });
    vec![slimy(works, "lock gate", 0.12)]
}

fn slimy(works: Works, name: &str, cell: f32) -> Variant {
    works.weathered(name, cell, |at, finish| {
        let wet = runs(at, 10.0);
        let weed = Finish::new([52, 70, 42], 0.3);
        let slime = Finish { roughness: 0.3, ..finish.shaded(0.7 - 0.1 * wet) }.under(weed, 0.3 + 0.15 * wet);
        finish.shaded(1.0 - 0.2 * wet).under(slime, smoothstep(-0.4, -0.75, at.z + 0.25 * (0.5 - wet)))
    })
}

/// A working boat 19 m long with its bow towards +x and its waterline at z = 0: a cabin, and a sheeted hold.
pub fn narrowboat() -> Vec<Variant> {
    let (mut works, red) = (Works::default(), Finish::new([120, 50, 42], 0.6));
    // Along the port side from the stern: x, the half beam, and the height of the gunwale.
    #[rustfmt::skip]
    let stations = [
        [-9.5, 0.05, 0.5], [-9.3, 0.6, 0.5], [-8.8, 0.95, 0.5], [-8.0, 1.05, 0.5], [-2.0, 1.05, 0.48], [5.5, 1.05, 0.52],
        [7.2, 0.92, 0.62], [8.5, 0.55, 0.8], [9.5, 0.04, 1.0],
    ].map(Vec3::from);
    let sections = stations.map(|top| {
        let chine = vec3(top.x * 0.92, top.y * 0.9, -0.7);
        [top, chine, chine.with_y(-chine.y), top.with_y(-top.y)]
    });
    works.landmark(Fabric(Surface::Plain, IRON), |b| b.loft(&sections));
    let cabin = |b: &mut Builder| {
        b.extrude(Axis::X, &[[-0.95, 0.48], [0.95, 0.48], [0.8, 1.55], [-0.8, 1.55]], -8.0..-3.2, 0.0);
    };
    works.landmark(Fabric(Surface::Plain, GREEN), cabin);
    works.landmark(Fabric(Surface::Plain, Finish::new([62, 68, 66], 0.7)), |b| {
        let cloths = [[1.0, 0.48], [0.85, 0.85], [0.14, 1.5], [-0.14, 1.5], [-0.85, 0.85], [-1.0, 0.48]];
        b.extrude(Axis::X, &cloths, -3.2..6.3, 0.0);
    });
    works.painted(red, |b| {
        b.extrude(Axis::X, &[[-0.84, 1.54], [0.84, 1.54], [0.4, 1.63], [-0.4, 1.63]], -8.05..-3.15, 0.0);
        b.extrude(Axis::X, &[[-0.92, 0.5], [0.92, 0.5], [0.14, 1.6], [-0.14, 1.6]], 6.3..6.38, 0.0);
        b.both_sides(|b| {
            b.finish(red).tube(&stations[..4], 0.07, 4);
            b.finish(CREAM).tube(&stations[5..], 0.07, 4);
            b.finish(TARRED).tube(
                &stations.map(|top| vec3(top.x * 0.985, top.y * 0.98, top.z - 0.27)),
                0.04,
                4,
            );
            b.at([0.0, 0.95, 0.48], |b| {
                b.turned(Axis::X, 8.0, |b| {
                    panel(b.finish(CREAM), [-7.8, 0.15], [-5.3, 0.95], 0.006);
                    panel(b.finish(red), [-7.72, 0.23], [-5.38, 0.87], 0.012);
                    for x in [-4.7, -3.85] {
                        b.at([x, 0.0, 0.62], |b| {
                            b.finish(BRASS).cylinder(Axis::Y, 0.16, 0.0..0.02, 10);
                            b.finish(GLASS).cylinder(Axis::Y, 0.12, 0.0..0.03, 10);
                        });
                    }
                });
            });
        });
        b.finish(IRON).rod([-7.0, 0.55, 1.55], [-7.0, 0.55, 2.15], 0.08, 7);
        b.finish(TIMBER).beam([-3.2, 0.0, 1.53], [6.3, 0.0, 1.53], 0.3, 0.05);
    });
    works.fitting(WHITE, |b| {
        b.tube(&[[-9.2, 0.0, 0.5], [-9.35, 0.0, 0.9], [-8.9, 0.0, 1.4], [-8.1, 0.0, 1.45]], 0.03, 5);
        for x in (0..10).map(|string| string as f32 * 0.95 - 2.75) {
            let over =
                [[1.01, 0.48], [0.86, 0.86], [0.15, 1.56], [-0.15, 1.56], [-0.86, 0.86], [-1.01, 0.48]];
            b.finish(CREAM.shaded(0.8)).tube(&over.map(|[y, z]| [x, y, z]), 0.014, 3);
        }
    });
    works.fine(CREAM, |b| {
        for (turn, x) in [(0.0, -6.55), (180.0, 6.55)] {
            b.turned(Axis::Z, turn, |b| {
                b.at([0.0, 0.95, 0.48], |b| {
                    b.turned(Axis::X, 8.0, |b| {
                        lettering(b, "TIDEWATER", [x, 0.013, 0.69], 0.24);
                        lettering(b, "CARRYING CO", [x, 0.013, 0.39], 0.17);
                    });
                });
            });
        }
        // The slide over the cabin's doors, the water can, and the chimney's brass bands.
        b.finish(GREEN).bevelled([-8.0, -0.32, 1.6], [-7.25, 0.32, 1.68], 0.02);
        let can = [[0.14, 0.0], [0.13, 0.26], [0.08, 0.33], [0.0, 0.35]];
        b.finish(red).at([-6.55, 0.5, 1.6], |b| b.lathe(Axis::Z, &can, 8));
        b.finish(BRASS);
        for z in [1.9, 2.0, 2.1] {
            b.rod([-7.0, 0.55, z], [-7.0, 0.55, z + 0.04], 0.086, 7);
        }
        b.finish(TIMBER).rod([-7.1, -0.4, 1.66], [-3.4, -0.3, 1.66], 0.022, 4);
        let fender = [[0.0, -0.2], [0.15, -0.12], [0.15, 0.12], [0.0, 0.2]];
        b.at([9.4, 0.0, 0.7], |b| b.crease(70.0).lathe(Axis::Z, &fender, 6));
    });
    vec![works.weathered("narrowboat", 0.15, |at, finish| {
        // The sun has chalked the paint on top.
        finish.under(RUST, 0.3 * smoothstep(0.5, -0.2, at.z)).under(TIMBER, 0.3 * smoothstep(1.2, 1.6, at.z))
    })]
}
