//! Small things that float, with their waterlines at z = 0.

use glam::{Vec3, vec3};
use tidewater_land::noise::smoothstep;

use super::{ANTIFOULING, CREAM, IRON, RUST, TIMBER, WHITE, works::Works};
use crate::{
    modelling::{Axis, Finish},
    scenery::Variant,
};

const SLIME: Finish = Finish::new([58, 62, 40], 0.4);

/// A clinker dinghy 4 m long with its bow towards +x, and its oars shipped.
pub fn rowing_boat() -> Vec<Variant> {
    const STRAKES: usize = 6;
    let (mut works, varnish) = (Works::default(), Finish::new([138, 98, 60], 0.45));
    let line = |up: f32, out: f32| {
        [1.0, 0.94, 0.84, 0.7, 0.5, 0.25, 0.0].map(|t| side(t, up) + vec3(0.0, out * (1.0 - t.powi(8)), 0.0))
    };
    works.painted(WHITE, |b| {
        b.both_sides(|b| {
            for strake in 0..STRAKES {
                let [low, high] = [strake, strake + 1].map(|edge| edge as f32 / STRAKES as f32);
                let paint = match strake {
                    0..3 => ANTIFOULING,
                    3..5 => WHITE,
                    _ => Finish::new([52, 96, 104], 0.5),
                };
                // Each strake laps over the one below.
                b.finish(paint).crease(30.0).sheet(&[line(low, 0.0), line(low, 0.022), line(high, 0.0)]);
            }
            // The bottom boards lie above the waterline, and so hide the water's surface.
            let bilge = line(0.62, -0.02);
            b.finish(CREAM.shaded(0.9)).sheet(&[line(1.0, -0.02), bilge]);
            b.finish(TIMBER).sheet(&[bilge, bilge.map(|at| at.with_y(0.0))]);
            b.finish(varnish).tube(&line(1.0, 0.0), 0.032, 4);
            let mut transom = [0.0, 0.17, 0.33, 0.5, 0.67, 1.0].map(|up| side(0.0, up)).to_vec();
            transom.push(side(0.0, 1.0).with_y(0.0));
            b.extrude(Axis::X, &Vec::from_iter(transom.iter().map(|at| [at.y, at.z])), -1.82..-1.78, 0.0);
            b.finish(varnish.shaded(1.2)).rod([1.1, 0.2, 0.36], [-1.0, 0.4, 0.34], 0.022, 4);
            b.beam([-1.0, 0.4, 0.34], [-1.6, 0.45, 0.33], 0.13, 0.02);
        });
        for t in [0.08, 0.42, 0.72] {
            // The hull narrows under each thwart, and towards the ends.
            let end = side(t, 0.84) * vec3(1.0, 0.88, 1.0);
            b.finish(varnish).cuboid([end.x - 0.12, -end.y, 0.27], [end.x + 0.12, end.y, 0.3]);
        }
        b.beam(side(0.0, 0.0), side(1.0, 0.0), 0.05, 0.07);
        b.tube(&[0.0, 0.3, 0.6, 1.0].map(|up| side(1.0, up)), 0.035, 4);
    });
    works.fine(varnish, |b| {
        b.both_sides(|b| {
            // Steamed ribs, and a crutch for each oar.
            for t in (1..12).map(|rib| 0.075 * rib as f32) {
                b.finish(varnish).tube(&[0.62, 1.0].map(|up| side(t, up) - Vec3::Y * 0.035), 0.016, 3);
            }
            b.finish(IRON).at(side(0.34, 1.0), |b| {
                b.tube(
                    &[
                        [-0.04, 0.0, 0.13],
                        [-0.03, 0.0, 0.06],
                        [0.0, 0.0, 0.02],
                        [0.03, 0.0, 0.06],
                        [0.04, 0.0, 0.13],
                    ],
                    0.008,
                    3,
                );
            });
        });
    });
    vec![works.weathered("rowing boat", 0.08, |at, finish| {
        finish.under(SLIME, 0.6 * smoothstep(0.08, -0.05, at.z))
    })]
}

/// A point on the dinghy's port side: `t` runs from the transom to the stem, and `up` from the keel to the rail.
fn side(t: f32, up: f32) -> Vec3 {
    let from_widest = (t - 0.38) / 0.62;
    let plan = 1.0 - from_widest.abs().powf(1.7 + 0.8 * up) * if t < 0.38 { 0.8 } else { 1.0 };
    let sheer = 0.62 + 0.16 * from_widest * from_widest;
    vec3(
        t * (3.6 + 0.4 * up) - 1.8,
        0.74 * plan.max(0.0) * (1.0 - (1.0 - up).powf(2.4)),
        sheer * up.powf(1.5) - 0.2,
    )
}

/// A mooring buoy with a ring on top, and a weight below to keep it upright.
pub fn buoy() -> Vec<Variant> {
    let mut works = Works::default();
    works.painted(Finish::new([168, 72, 44], 0.6), |b| {
        let drum = [
            [0.0, -0.42],
            [0.34, -0.28],
            [0.48, -0.02],
            [0.47, 0.14],
            [0.36, 0.34],
            [0.1, 0.46],
            [0.0, 0.47],
        ];
        b.crease(60.0).lathe(Axis::Z, &drum[..4], 20);
        b.finish(WHITE.shaded(0.9)).lathe(Axis::Z, &drum[3..5], 20);
        b.finish(Finish::new([168, 72, 44], 0.7)).lathe(Axis::Z, &drum[4..], 20);
    });
    works.painted(IRON.under(RUST, 0.6), |b| {
        b.crease(80.0).lathe(Axis::Z, &[[0.47, 0.11], [0.5, 0.14], [0.46, 0.17]], 20);
        let ring = [[0.09, 0.0], [0.115, -0.025], [0.14, 0.0], [0.115, 0.025], [0.09, 0.0]];
        b.at([0.0, 0.0, 0.56], |b| b.crease(100.0).lathe(Axis::Y, &ring, 14));
        b.lathe(Axis::Z, &[[0.0, -1.0], [0.14, -0.95], [0.14, -0.8], [0.04, -0.75], [0.04, -0.4]], 6);
    });
    let slimy = |at: Vec3, finish: Finish| {
        finish
            .under(RUST, 0.25 + 0.3 * (23.0 * at.x + 14.0 * at.y).sin() * (9.0 * at.z + 5.0 * at.y).sin())
            .under(SLIME, 0.85 * smoothstep(0.14, -0.05, at.z))
    };
    vec![works.weathered("buoy", 0.1, slimy).drawn_from(5.5)]
}
