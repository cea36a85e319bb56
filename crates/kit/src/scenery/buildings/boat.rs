//! A wooden motor fishing boat, 15 m long, with its bow towards +x and its waterline at z = 0.

use glam::{Vec2, Vec3, dvec2, vec2, vec3};
use tidewater_land::noise::{gradient, smoothstep};

use super::{
    ANTIFOULING, CREAM, IRON, REVEAL, RUST, TARRED, TIMBER, WHITE,
    interior::{Kind, Purpose},
    ironmongery::tyre,
    works::{Fabric, Works, panel},
};
use crate::{
    lamps::{self, Hours, Lamp},
    modelling::{Axis, Builder, Finish},
    scenery::{Variant, surfaces::Surface},
    stock::decal::Skin,
};

const STATIONS: usize = 18;

/// How far the deck lies under the top of the bulwarks.
const BULWARK: f32 = 0.55;

const HULL: Finish = Finish::new([52, 76, 96], 0.5);
const VARNISH: Finish = Finish::new([108, 76, 50], 0.45);

/// The boat.
pub fn boat() -> Vec<Variant> {
    let mut works = Works::default();
    hull(&mut works);
    stern_gear(&mut works);
    works.placed([-3.3, 0.0, 0.6], 0.0, wheelhouse);
    works.solid(Fabric(Surface::Planks, TIMBER), |b| {
        b.finish(TARRED.shaded(1.3)).bevelled([-0.4, -0.9, 0.5], [2.2, 0.9, 1.25], 0.04);
        for (x, y, z) in [(-1.2, 1.3, 0.7), (-1.25, 1.28, 0.94), (-1.15, -1.2, 0.7), (0.4, -1.5, 0.75)] {
            b.finish(TIMBER.shaded(1.0 + 0.25 * z))
                .cuboid([x - 0.4, y - 0.24, z], [x + 0.4, y + 0.24, z + 0.22]);
        }
    });
    rig(&mut works);
    gear(&mut works);
    riding_lights(&mut works);
    works.stand_in(HULL, |b| {
        let section = |t: f32| {
            let (top, low) = (side(t, 1.0), side(t, 0.3));
            [top, low, low.with_y(-low.y), top.with_y(-top.y)]
        };
        let sections = [0.01, 0.15, 0.5, 0.8, 0.99].map(section);
        b.loft(&sections);
        b.finish(TIMBER)
            .sheet(&sections.map(|[port, .., starboard]| [port, starboard].map(|at| at + Vec3::Z * 0.05)));
    });
    let slime = Finish::new([58, 60, 40], 0.4);
    vec![works.weathered("fishing boat", 0.15, |at, finish| {
        let streak = smoothstep(0.1, 0.7, gradient(dvec2(f64::from(at.x) * 1.3, 0.5), 6));
        let scum = smoothstep(0.3, -0.05, at.z) * (0.7 - 0.5 * smoothstep(0.0, -0.5, at.z));
        finish.under(RUST, 0.35 * streak).under(slime, scum)
    })]
}

/// A point on the port side: `t` runs from the stern to the stem, and `up` from the keel through the
/// waterline at 0.5 to the rail.
fn side(t: f32, up: f32) -> Vec3 {
    let sheer = 1.2 + if t > 0.35 { 2.7 } else { 2.4 } * (t - 0.35).powi(2);
    let z = if up < 0.5 { (up - 0.5) * 2.8 } else { (up - 0.5) * 2.0 * sheer };
    // The ends are full at the rail and fine under water, and the stern is fuller than the bow.
    let from_middle = (2.0 * t - 1.0).abs();
    let plan = (1.0 - from_middle.powf(1.6 + 1.2 * up)).max(0.0).powf(if t < 0.5 { 0.55 } else { 0.85 });
    let bilge = 1.0 - (1.0 - up).powi(4);
    vec3((t - 0.5) * (13.0 + 2.0 * up), 2.35 * plan * bilge, z)
}

/// Stations crowd towards the ends, where the hull curves most.
fn along(point: impl Fn(f32) -> Vec3) -> Vec<Vec3> {
    let share = |station: usize| 0.5 + 0.5 * (std::f32::consts::PI * station as f32 / STATIONS as f32).cos();
    (0..=STATIONS).map(|station| point(share(station))).collect()
}

fn hull(works: &mut Works) {
    let line = |up: f32| along(|t| side(t, up));
    let inboard = |t: f32, drop: f32| {
        let rail = side(t, 1.0);
        vec3(rail.x * (0.99 - 0.05 * drop), rail.y * (0.96 - 0.06 * drop), rail.z - drop)
    };
    let bands: [(Finish, &[f32]); 4] = [
        (ANTIFOULING, &[0.0, 0.1, 0.22, 0.38, 0.5, 0.56]),
        (WHITE, &[0.56, 0.6]),
        (HULL, &[0.6, 0.75, 0.9]),
        (WHITE, &[0.9, 1.0]),
    ];
    works.solid(Fabric(Surface::Planks, HULL), |b| {
        b.both_sides(|b| {
            for (finish, levels) in bands {
                b.finish(finish).sheet(&levels.iter().map(|&up| line(up)).collect::<Vec<_>>());
            }
            let edge = along(|t| inboard(t, BULWARK));
            b.finish(CREAM.shaded(0.85)).sheet(&[along(|t| inboard(t, 0.0)), edge.clone()]);
            let crown = edge.iter().map(|at| vec3(at.x, 0.0, at.z + 0.06)).collect();
            b.finish(TIMBER.shaded(1.15)).sheet(&[edge, crown]);
        });
    });
    works.painted(TARRED, |b| {
        b.both_sides(|b| {
            b.tube(&along(|t| side(t, 1.0) * vec3(0.995, 0.98, 1.0)), 0.075, 4);
            b.tube(&line(0.8), 0.05, 4);
        });
        b.beam(side(1.0, 0.5), side(1.0, 1.05), 0.14, 0.2);
    });
    works.fitting(IRON.shaded(0.7), |b| {
        for t in [0.34, 0.48, 0.62] {
            b.both_sides(|b| b.at(side(t, 0.78) + Vec3::Y * 0.14, tyre));
        }
    });
}

/// Her number on each bow, the frames inside her bulwarks, and a heap of net with its floats.
fn gear(works: &mut Works) {
    works.fine(WHITE, |b| {
        for hand in [1.0, -1.0] {
            let bow = |at: Vec2, lift: f32| {
                let on = side(0.8 - hand * at.x / 15.0, 0.705 + at.y / 3.5);
                on.with_y(hand * (on.y + lift))
            };
            Skin(&bow).write(b, "TW 27", [0.0; 2], 0.42, 0.02);
        }
        b.finish(CREAM.shaded(0.75)).both_sides(|b| {
            for rail in (3..18).map(|frame| side(frame as f32 / 20.0, 1.0)) {
                let foot = vec3(rail.x * 0.96, rail.y * 0.9, rail.z - BULWARK);
                b.rod(foot, rail * vec3(0.99, 0.94, 1.0), 0.05, 3);
            }
        });
        b.at([0.9, 0.0, 1.24], |b| {
            let heap = [[0.8, 0.0], [0.66, 0.18], [0.3, 0.33], [0.0, 0.3]];
            b.finish(Finish::new([84, 58, 44], 0.95))
                .scaled([1.3, 1.0, 1.0], |b| b.crease(80.0).lathe(Axis::Z, &heap, 7));
            for float in (0..9).map(|float| Vec2::from_angle(0.6 * float as f32) * vec2(0.8, 0.6)) {
                let cork = [[0.0, -0.07], [0.08, 0.0], [0.0, 0.07]];
                b.finish(Finish::new([190, 150, 92], 0.9))
                    .at(float.extend(0.24), |b| b.crease(100.0).lathe(Axis::Z, &cork, 4));
            }
        });
    });
}

/// The keel, which runs on aft to carry the rudder, and the screw in the gap between them.
fn stern_gear(works: &mut Works) {
    works.painted(ANTIFOULING, |b| {
        let keel = [
            [7.1, 0.05],
            [6.55, -1.35],
            [6.0, -1.58],
            [-7.5, -1.7],
            [-7.5, -1.55],
            [-6.6, -1.5],
            [-6.9, 0.0],
        ];
        b.extrude(Axis::Y, &keel, -0.08..0.08, 0.0);
        let rudder = [[-7.35, -1.52], [-8.1, -1.45], [-8.15, -0.5], [-7.6, 0.1], [-7.6, 1.1], [-7.35, 1.1]];
        b.extrude(Axis::Y, &rudder, -0.04..0.04, 0.0);
    });
    works.fitting(Finish::new([150, 120, 66], 0.45), |b| {
        b.at([-7.05, 0.0, -0.95], |b| {
            b.cylinder(Axis::X, 0.08, -0.15..0.4, 6);
            let blade = [[-0.05, 0.05], [-0.18, 0.3], [-0.08, 0.48], [0.1, 0.48], [0.18, 0.3], [0.05, 0.05]];
            for turn in [20.0, 140.0, 260.0] {
                b.turned(Axis::X, turn, |b| {
                    b.turned(Axis::Z, 30.0, |b| b.extrude(Axis::X, &blade, -0.01..0.01, 0.0));
                });
            }
        });
    });
}

fn wheelhouse(works: &mut Works) {
    const SILL: f32 = 1.58;
    const HEAD: f32 = 2.16;
    works.stand_in(VARNISH, |b| {
        b.cuboid([-1.2, -1.05, 0.0], [1.2, 1.05, 1.4]);
        b.finish(WHITE).cuboid([-1.18, -1.03, 1.4], [1.18, 1.03, 2.35]);
    });
    works.window_hours = Some(Hours::Waking(0.8));
    for (side, (half, depth, pitch)) in
        [(1.2, 1.05, 0.74), (1.05, 1.2, 0.64)].repeat(2).into_iter().enumerate()
    {
        works.placed(Vec3::ZERO, 90.0 * side as f32, |works| {
            works.solid(Fabric(Surface::Planks, VARNISH), |b| panel(b, [-half, 0.0], [half, 1.4], depth));
            works.painted(WHITE, |b| {
                panel(b, [-half, 1.4], [half, SILL], depth);
                panel(b, [-half, HEAD], [half, 2.35], depth);
            });
            // Its glass is flush, where a house's is set back, so the holes are noted as if in a thicker wall.
            let mut post = -half;
            for x in [-pitch, 0.0, pitch] {
                works.painted(WHITE, |b| panel(b, [post, SILL], [x - 0.26, HEAD], depth));
                works.placed([0.0, depth + REVEAL - 0.01, 0.0], 0.0, |works| {
                    works.aperture(vec2(x - 0.26, SILL), vec2(x + 0.26, HEAD), Kind::Window([1, 1]));
                });
                post = x + 0.26;
            }
            works.painted(WHITE, |b| panel(b, [post, SILL], [half, HEAD], depth));
        });
    }
    works.room([-1.15, -1.0, 0.45], [1.15, 1.0, 2.33], Purpose::Wheelhouse);
    works.painted(WHITE.shaded(0.85), |b| {
        b.extrude(
            Axis::X,
            &[[-1.17, 2.35], [1.17, 2.35], [1.17, 2.41], [0.0, 2.49], [-1.17, 2.41]],
            -1.35..1.42,
            0.0,
        );
        b.finish(IRON).rod([-0.8, 0.5, 2.4], [-0.8, 0.5, 3.3], 0.1, 5);
    });
    works.fitting(Finish::new([196, 84, 40], 0.6), |b| {
        let lifebuoy = [[0.2, 0.0], [0.33, 0.0], [0.3, 0.09], [0.23, 0.09], [0.2, 0.0]];
        b.both_sides(|b| b.at([0.0, 1.05, 0.95], |b| b.crease(70.0).lathe(Axis::Y, &lifebuoy, 10)));
    });
}

fn rig(works: &mut Works) {
    let (main, mizzen) = (vec3(3.4, 0.0, 8.6), vec3(-5.0, 0.0, 6.6));
    works.painted(VARNISH.shaded(1.2), |b| {
        b.rod([3.5, 0.0, 0.8], main, 0.085, 6);
        b.rod([3.4, 0.0, 2.1], [-1.4, 0.0, 4.2], 0.06, 5);
        b.rod([-4.85, 0.0, 0.7], mizzen, 0.065, 6);
        b.rod([-4.9, 0.0, 2.7], [-7.6, 0.0, 2.95], 0.045, 5);
        b.finish(IRON.under(RUST, 0.5)).at([4.4, 0.0, 1.65], winch);
    });
    works.landmark(Fabric(Surface::Plain, Finish::new([112, 68, 52], 0.9)), |b| {
        b.extrude(Axis::Y, &[[-5.0, 2.8], [-7.45, 3.0], [-5.08, 6.2]], -0.01..0.01, 0.0);
    });
    works.fitting(IRON, |b| {
        for (from, to) in [(main, side(1.0, 1.03)), (main, mizzen), (main, vec3(-1.4, 0.0, 4.2))] {
            b.rod(from, to, 0.013, 3);
        }
        for (mast, t) in [(main, 0.66), (main, 0.72), (mizzen, 0.2)] {
            b.both_sides(|b| b.rod(mast - Vec3::Z * 0.6, side(t, 1.0), 0.013, 3));
        }
    });
}

/// A white light at the masthead, as a boat at anchor shows, and a lamp over the deck.
fn riding_lights(works: &mut Works) {
    let lights =
        [(vec3(3.4, 0.0, 8.72), 40.0, Hours::Dark), (vec3(0.6, 0.0, 3.05), 170.0, Hours::Waking(1.2))];
    for (at, lumens, hours) in lights {
        works.fitting(WHITE, |b| {
            b.at(at, |b| {
                b.cylinder(Axis::Z, 0.055, -0.12..0.07, 6);
                b.finish(IRON).lathe(Axis::Z, &[[0.0, 0.07], [0.09, 0.07], [0.0, 0.22]], 6);
            });
        });
        works.lamp(Lamp { colour: lamps::WHITE, hours, ..Lamp::bulb(at, 0.085, lumens) });
    }
}

fn winch(b: &mut Builder) {
    let drum = [[0.0, -0.6], [0.3, -0.6], [0.16, -0.45], [0.16, 0.45], [0.3, 0.6], [0.0, 0.6]];
    b.lathe(Axis::Y, &drum, 10);
    b.cuboid([-0.25, -0.3, -0.6], [0.25, 0.3, 0.0]);
}
