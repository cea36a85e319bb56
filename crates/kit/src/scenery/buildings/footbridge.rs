//! Iron footbridges over two tracks, which run along x.

use glam::{Vec3, vec3};
use tidewater_land::noise::{smoothstep, tiling};

use super::{
    DRESSED_STONE, GREEN, IRON, RUST, TIMBER, WHITE,
    signs::board,
    works::{DAMP, Fabric, Works},
};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    scenery::{Variant, surfaces::Surface},
};

/// The height of the deck, and how far the girders reach below and above it.
const DECK: f32 = 5.05;
const BELOW: f32 = 0.2;
const ABOVE: f32 = 1.25;
/// Half the width of the way.
const HALF: f32 = 0.9;
/// From the middle to the inner and to the outer side of the stairs.
const STAIRS: [f32; 2] = [5.0, 6.8];
const STEPS: usize = 15;
/// One step's going and rise. Two flights reach the ground beside the ballast.
const STEP: [f32; 2] = [0.27, 0.188];
const HALF_LANDING: f32 = 1.2;

/// What fills a girder between its booms.
#[derive(Clone, Copy, PartialEq)]
enum Web {
    Lattice,
    Plate,
}

/// One of lattice and one of riveted plate. The stairs go down towards -x.
pub fn footbridge() -> Vec<Variant> {
    vec![
        bridge(
            "lattice footbridge",
            Web::Lattice,
            Finish::new([166, 155, 128], 0.55),
            GREEN.under(IRON, 0.35),
        ),
        bridge("plate footbridge", Web::Plate, Finish::new([112, 118, 116], 0.6), IRON.shaded(1.3)),
    ]
}

fn bridge(name: &str, web: Web, paint: Finish, dark: Finish) -> Variant {
    let mut works = Works::default();
    let [inner, outer] = STAIRS;
    let run = vec3(-STEP[0], 0.0, -STEP[1]) * STEPS as f32;
    let head = vec3(-HALF, 0.0, DECK);
    let landing = [head + run, head + run - Vec3::X * HALF_LANDING];
    let mut girder = |from: Vec3, to: Vec3| self::girder(&mut works, [from, to], web, [paint, dark]);
    girder(vec3(HALF, -outer, DECK), vec3(HALF, outer, DECK));
    girder(vec3(-HALF, -inner, DECK), vec3(-HALF, inner, DECK));
    for side in [1.0, -1.0] {
        girder(vec3(-HALF, side * outer, DECK), vec3(HALF, side * outer, DECK));
        for y in STAIRS {
            for pair in [head, landing[0], landing[1], landing[1] + run].windows(2) {
                girder(pair[0].with_y(side * y), pair[1].with_y(side * y));
            }
        }
    }
    works.solid(Fabric(Surface::Planks, TIMBER), |b| {
        for y in (0..8).map(|bay| (bay as f32 / 4.0 - 1.0) * outer) {
            b.cuboid([-HALF, y, DECK - 0.07], [HALF, y + outer / 4.0, DECK]);
        }
        b.both_sides(|b| {
            b.cuboid(landing[0].with_y(inner), landing[1].with_y(outer) - Vec3::Z * 0.07);
            for at in [head, landing[1]]
                .into_iter()
                .flat_map(|top| (1..=STEPS).map(move |step| top + run * step as f32 / STEPS as f32))
            {
                b.upright_grain(true).cuboid(
                    at.with_y(inner) + Vec3::Z * 0.002,
                    at.with_y(outer) + vec3(STEP[0] + 0.03, 0.0, -0.05),
                );
            }
        });
    });
    works.stand_in(TIMBER.shaded(0.8), |b| {
        b.cuboid([-HALF, -outer, DECK - BELOW], [HALF, outer, DECK]);
        b.both_sides(|b| {
            b.beam(head.with_y(inner + HALF), (landing[1] + run).with_y(inner + HALF), 2.0 * HALF, 0.25)
        });
    });
    for side in [1.0, -1.0] {
        trestle(&mut works, [-HALF, HALF], side, DECK - BELOW, dark);
        trestle(&mut works, [landing[1].x, landing[0].x], side, landing[0].z - BELOW, dark);
    }
    works.fitting(dark, |b| {
        for y in (-4..=4).map(|bearer| bearer as f32 * 1.25) {
            b.beam([-HALF - 0.4, y, DECK - 0.13], [HALF + 0.4, y, DECK - 0.13], 0.07, 0.12);
            b.both_ends(|b| {
                b.beam([HALF + 0.38, y * 0.99, DECK - 0.1], [HALF + 0.03, y * 0.99, DECK + 0.95], 0.04, 0.03)
            });
        }
        // Brackets spring from the columns, outside the loading gauge.
        let bow = outline::arc([inner - 1.6, DECK - BELOW - 1.3], [1.55, 1.28], [0.0, 90.0], 6);
        b.both_sides(|b| {
            b.both_ends(|b| {
                b.tube(&Vec::from_iter(bow.iter().map(|at| [HALF, at.x, at.y])), 0.04, 4);
                let ring = [[0.21, -0.02], [0.25, -0.02], [0.25, 0.02], [0.21, 0.02], [0.21, -0.02]];
                b.at([HALF, inner - 0.3, DECK - BELOW - 0.24], |b| b.lathe(Axis::X, &ring, 10));
            });
        });
    });
    works.painted(dark, |b| {
        let newel = [
            [0.11, -0.5],
            [0.11, 0.25],
            [0.075, 0.32],
            [0.065, 1.3],
            [0.1, 1.34],
            [0.04, 1.4],
            [0.085, 1.49],
            [0.0, 1.58],
        ];
        b.both_sides(|b| {
            for y in STAIRS {
                b.at((landing[1] + run).with_y(y), |b| b.crease(60.0).lathe(Axis::Z, &newel, 8));
            }
            // A plate over each track keeps the blast off the girders.
            b.cuboid([-HALF - 0.55, 1.6, DECK - BELOW - 0.09], [HALF + 0.55, 2.7, DECK - BELOW - 0.06]);
            b.both_ends(|b| {
                b.cuboid([HALF + 0.53, 1.6, DECK - BELOW - 0.09], [HALF + 0.55, 2.7, DECK + 0.15])
            });
        });
    });
    works.placed([HALF + 0.06, 0.0, DECK], -90.0, |works| {
        board(works, "47", [0.0, 0.0, 0.6], 0.16, [IRON, WHITE])
    });
    let soot = Finish::new([36, 34, 32], 0.95);
    works.weathered(name, 0.2, |at, finish| {
        let smoked =
            smoothstep(1.5, 0.1, (at.y.abs() - 2.0).abs()) * smoothstep(DECK + 2.2, DECK - 0.3, at.z);
        let rust = tiling(glam::vec2(at.x + at.y, at.z) / 20.0, [24, 16], 2, 5);
        finish
            .under(RUST, 0.8 * rust - 0.05)
            .under(soot, 0.75 * smoked)
            .under(DAMP, 0.5 * smoothstep(0.6, -0.3, at.z))
    })
}

/// A girder that is also a parapet, between two points at the level of the way.
fn girder(works: &mut Works, [from, to]: [Vec3; 2], web: Web, [paint, dark]: [Finish; 2]) {
    let (length, out) = (from.distance(to), (to - from).cross(Vec3::Z).normalize());
    let at = |along: f32, up: f32| from.lerp(to, along) + Vec3::Z * (up * (ABOVE + BELOW) - BELOW);
    let bays = (length / 1.25).round().max(1.0) as usize;
    let posts = || (0..=bays).map(move |post| post as f32 / bays as f32);
    works.painted(dark, |b| {
        let boom = outline::rectangle([-0.06, -0.025], [0.06, 0.025]);
        for up in [0.0, 1.0] {
            b.sweep(&boom, &Vec::from_iter(posts().map(|along| at(along, up))));
        }
        posts().for_each(|along| b.beam(at(along, 0.0), at(along, 1.0), 0.06, 0.06));
        let top = if web == Web::Plate { 1.0 } else { 0.17 };
        let plate = [at(0.0, 0.0), at(1.0, 0.0), at(1.0, top), at(0.0, top)];
        sheet_iron(b.finish(if web == Web::Plate { paint } else { dark }), plate, out * 0.012, [2 * bays, 1]);
    });
    if web == Web::Lattice {
        works.painted(paint, |b| {
            // Each bar crosses three others. Those at the ends are cut short.
            let count = (length / 0.36).round();
            let wide = (to - from) / length * 0.032;
            for (bar, slope) in (-3..count as i32).flat_map(|bar| [(bar as f32, 1.0), (bar as f32, -1.0)]) {
                let ends = [bar.max(0.0), (bar + 4.0).min(count)];
                let [low, high] = ends.map(|end| {
                    at(end / count, 0.5 + slope * ((end - bar) / 4.0 - 0.5)) + out * slope * 0.004
                });
                sheet_iron(b, [low - wide, low + wide, high + wide, high - wide], Vec3::ZERO, [1, 1]);
            }
        });
    }
    works.fine(if web == Web::Plate { paint } else { dark }, |b| {
        let rows: &[f32] = if web == Web::Plate { &[0.07, 0.93] } else { &[0.09] };
        for (&up, face) in rows.iter().flat_map(|up| [(up, out), (up, -out)]) {
            b.rivets(
                at(0.0, up) + face * 0.012,
                at(1.0, up) + face * 0.012,
                (length / 0.2) as usize,
                face,
                0.018,
            );
        }
    });
    if length > 3.0 {
        let top = if web == Web::Plate { 1.0 } else { 0.7 };
        let side = [at(0.0, 0.0), at(1.0, 0.0), at(1.0, top), at(0.0, top)];
        works.stand_in(paint.under(dark, 0.45), |b| sheet_iron(b, side, Vec3::ZERO, [1, 1]));
    }
}

/// A quad that is seen from both sides, each of which stands `proud` of it.
fn sheet_iron(b: &mut Builder, [p, q, r, s]: [Vec3; 4], proud: Vec3, cells: [usize; 2]) {
    b.quad([p, q, r, s].map(|corner| corner + proud), cells);
    b.quad([q, p, s, r].map(|corner| corner - proud), cells);
}

/// Four braced cast columns under a landing.
fn trestle(works: &mut Works, xs: [f32; 2], side: f32, top: f32, paint: Finish) {
    let [inner, outer] = STAIRS.map(|y| side * y);
    let feet =
        [vec3(xs[0], inner, 0.0), vec3(xs[1], inner, 0.0), vec3(xs[1], outer, 0.0), vec3(xs[0], outer, 0.0)];
    let column = [[0.14, 0.1], [0.12, 1.15], [0.14, 1.2], [0.085, 1.3], [0.07, top - 0.25], [0.16, top]];
    for (index, foot) in feet.into_iter().enumerate() {
        works.painted(DRESSED_STONE, |b| b.cuboid(foot - vec3(0.2, 0.2, 1.6), foot + vec3(0.2, 0.2, 0.1)));
        works.painted(paint, |b| b.at(foot, |b| b.crease(50.0).lathe(Axis::Z, &column, 8)));
        if top > 3.0 {
            let next = feet[(index + 1) % 4];
            works.stand_in(paint, |b| b.at(foot, |b| b.lathe(Axis::Z, &[[0.14, -1.0], [0.14, top]], 3)));
            works.fitting(paint, |b| {
                b.rod(foot.with_z(2.9), next.with_z(2.9), 0.03, 4);
                b.rod(foot.with_z(2.9), next.with_z(top - 0.2), 0.016, 3);
                b.rod(next.with_z(2.9), foot.with_z(top - 0.2), 0.016, 3);
            });
        }
    }
}
