//! Lamps on posts, on walls and at a harbour's mouth.

use glam::{Vec3, vec3};

use super::{
    CREAM, DRESSED_STONE, GLASS, GREEN, IRON, RUST, TARRED, TIMBER, WHITE, ZINC,
    works::{Fabric, Works, runs},
};
use crate::{
    lamps::{self, Hours, Lamp},
    modelling::{Axis, Builder, Finish, outline},
    scenery::{Variant, surfaces::Surface},
};

/// A lantern's glass, with the sky behind it.
const PANES: Finish = Finish::new([150, 156, 150], 0.12);

/// A cast-iron post with a four-sided lantern.
pub fn lamp() -> Vec<Variant> {
    let mut works = Works::default();
    works.painted(GREEN, |b| {
        let post = [[0.13, -1.0], [0.13, 0.15], [0.09, 0.22], [0.085, 0.8], [0.1, 0.85], [0.055, 0.95]];
        b.crease(50.0).lathe(Axis::Z, &post, 8);
        b.finish(CREAM).lathe(Axis::Z, &[[0.055, 0.95], [0.035, 2.55], [0.05, 2.62], [0.0, 2.7]], 8);
    });
    works.fitting(GREEN, |b| b.rod([-0.3, 0.0, 2.5], [0.3, 0.0, 2.5], 0.014, 4));
    works.fine(GREEN, |b| {
        // The casting's collars and flutes, and the knobs of the ladder bar.
        for (z, radius) in [(0.2, 0.1), (1.05, 0.056), (2.35, 0.04)] {
            b.crease(70.0).lathe(
                Axis::Z,
                &[[radius, z], [radius + 0.022, z + 0.025], [radius - 0.003, z + 0.05]],
                8,
            );
        }
        for flute in 0..8 {
            b.turned(Axis::Z, 45.0 * flute as f32, |b| {
                b.rod([0.088, 0.0, 0.28], [0.084, 0.0, 0.78], 0.012, 3)
            });
        }
        b.at([0.0, 0.0, 2.5], |b| {
            b.both_ends(|b| b.crease(100.0).lathe(Axis::X, &[[0.0, 0.28], [0.03, 0.31], [0.0, 0.35]], 5))
        });
    });
    lantern(&mut works, [0.0, 0.0, 3.01], 1.0, GREEN, 1_300.0, Hours::Dark);
    vec![works.on_land("lamp", 0.1)]
}

/// A small lantern on a bracket, from a point of a wall that faces +y.
pub(super) fn wall_lantern(works: &mut Works, at: [f32; 3], lumens: f32, hours: Hours) {
    works.placed(at, 0.0, |works| {
        works.fitting(IRON, |b| {
            b.tube(&[[0.0, 0.0, -0.42], [0.0, 0.24, -0.38], [0.0, 0.36, -0.24]], 0.014, 4);
            b.cuboid([-0.03, 0.0, -0.52], [0.03, 0.015, -0.3]);
        });
        lantern(works, [0.0, 0.36, 0.0], 0.62, IRON, lumens, hours);
    });
}

/// A lantern about the middle of its glass, `scale` times the size of a street lamp's.
fn lantern(works: &mut Works, at: [f32; 3], scale: f32, paint: Finish, lumens: f32, hours: Hours) {
    let within = |b: &mut Builder, shapes: &dyn Fn(&mut Builder)| b.at(at, |b| b.scaled([scale; 3], shapes));
    works.painted(PANES, |b| {
        within(b, &|b| {
            b.lathe(Axis::Z, &[[0.0, -0.205], [0.125, -0.205], [0.24, 0.21]], 4);
            let cap = [[0.0, 0.2], [0.29, 0.2], [0.08, 0.39], [0.06, 0.49], [0.0, 0.57]];
            b.finish(paint).lathe(Axis::Z, &cap, 4);
        });
    });
    works.fitting(paint, |b| {
        within(b, &|b| {
            for corner in 0..4 {
                let stay = [[0.03, 0.0, -0.39], [0.13, 0.0, -0.23], [0.255, 0.0, 0.21]];
                b.turned(Axis::Z, corner as f32 * 90.0, |b| b.tube(&stay, 0.013, 3));
            }
        });
    });
    works.lamp(Lamp { hours, ..Lamp::lantern(at, [0.25 * scale, 0.212 * scale], lumens) });
}

/// An enamelled shade, with the bulb at the origin.
pub(crate) fn shade(b: &mut Builder) {
    b.crease(50.0).finish(GREEN).lathe(Axis::Z, &[[0.27, 0.05], [0.1, 0.15], [0.06, 0.27], [0.0, 0.29]], 10);
    b.finish(WHITE).lathe(Axis::Z, &[[0.0, 0.12], [0.1, 0.12], [0.27, 0.05]], 10);
    b.finish(PANES).lathe(Axis::Z, &[[0.0, -0.07], [0.06, -0.03], [0.06, 0.03], [0.03, 0.12]], 6);
}

/// A tall pole with a shaded lamp on a swan's neck towards +y, for yards, quays and the lineside.
pub fn yard_lamp() -> Vec<Variant> {
    const BULB: Vec3 = Vec3::new(0.0, 1.3, 7.2);
    let mut works = Works::default();
    works.painted(TARRED.under(TIMBER, 0.3), |b| {
        b.crease(60.0).lathe(Axis::Z, &[[0.15, -1.2], [0.14, 0.6]], 8);
        b.finish(WHITE.under(TIMBER, 0.4)).lathe(Axis::Z, &[[0.14, 0.6], [0.134, 1.2]], 8);
        b.finish(TARRED.under(TIMBER, 0.3)).lathe(Axis::Z, &[[0.134, 1.2], [0.115, 3.8], [0.09, 7.2]], 8);
        b.finish(ZINC).lathe(Axis::Z, &[[0.0, 7.18], [0.11, 7.18], [0.0, 7.3]], 8);
        let bow = outline::arc([0.71, 7.4], [0.59, 0.46], [180.0, 8.0], 8);
        let neck = [vec3(0.0, 0.12, 6.3)].into_iter().chain(bow.iter().map(|at| vec3(0.0, at.x, at.y)));
        b.finish(IRON).tube(&Vec::from_iter(neck), 0.028, 5);
        b.at(BULB, shade);
    });
    works.fitting(IRON, |b| {
        b.rod([0.0, 0.13, 6.6], [0.0, 0.85, 7.84], 0.012, 4);
        b.rod([0.14, 0.0, 1.6], [0.1, 0.0, 6.5], 0.014, 4);
        b.finish(IRON.under(RUST, 0.4)).bevelled([0.11, -0.1, 1.3], [0.24, 0.1, 1.62], 0.015);
        for z in [6.35, 6.95] {
            b.cylinder(Axis::Z, 0.115, z..z + 0.05, 8);
        }
        // Steps for the lampman, and the arm that takes the supply.
        for step in 0..9 {
            let (x, z) = ((step % 2) as f32 * 0.54 - 0.27, 2.7 + 0.4 * step as f32);
            b.rod([0.0, 0.0, z], [x, 0.0, z + 0.02], 0.013, 3);
        }
        b.cuboid([-0.35, -0.15, 6.7], [0.35, -0.09, 6.77]);
        let insulator = [[0.012, 0.0], [0.045, 0.05], [0.03, 0.15], [0.0, 0.16]];
        b.finish(WHITE)
            .both_ends(|b| b.at([0.29, -0.12, 6.77], |b| b.crease(75.0).lathe(Axis::Z, &insulator, 5)));
    });
    works.lamp(Lamp::shaded(BULB, 2_200.0));
    // The creosote has sunk, and left the top to bleach.
    let bleached = |at: Vec3, finish: Finish| {
        finish
            .under(TIMBER, if at.truncate().length() < 0.14 { 0.06 * at.z } else { 0.0 })
            .shaded(1.0 - 0.25 * runs(at * 6.0, 6.0))
    };
    vec![works.weathered("yard lamp", 0.1, bleached)]
}

/// A white iron tower on a granite plinth, which shows green to boats coming in.
pub fn harbour_light() -> Vec<Variant> {
    const GALLERY: f32 = 5.6;
    const SIDES: usize = 12;
    let red = Finish::new([140, 46, 36], 0.5);
    let mut works = Works::default();
    works.solid(Fabric(Surface::Ashlar, DRESSED_STONE), |b| {
        b.lathe(Axis::Z, &[[1.35, -1.0], [1.35, 0.3], [1.2, 0.3], [1.2, 0.55], [0.0, 0.55]], 8);
    });
    let shaft = [[1.0, 0.55], [0.88, 1.4], [0.76, 3.2], [0.68, 5.0], [0.78, 5.35], [1.1, GALLERY - 0.06]];
    works.stand_in(WHITE, |b| {
        b.lathe(Axis::Z, &[[1.1, -1.0], [0.68, GALLERY], [0.56, 6.3]], 6);
        b.finish(IRON).cylinder(Axis::Z, 0.25, 6.3..7.1, 4);
        b.finish(red).cylinder(Axis::Z, 1.16, GALLERY - 0.1..GALLERY + 0.1, 6);
        b.lathe(Axis::Z, &[[0.0, 7.1], [0.66, 7.1], [0.0, 7.9]], 6);
    });
    works.painted(WHITE, |b| {
        b.lathe(Axis::Z, &shaft, SIDES);
        b.cylinder(Axis::Z, 0.56, GALLERY..6.3, SIDES);
        b.finish(red).cylinder(Axis::Z, 1.16, GALLERY - 0.06..GALLERY + 0.03, SIDES);
        let dome = [[0.0, 7.1], [0.66, 7.1], [0.5, 7.42], [0.14, 7.66], [0.1, 7.8], [0.15, 7.9], [0.0, 8.05]];
        b.lathe(Axis::Z, &dome, SIDES);
        b.bevelled([-0.3, 0.7, 0.55], [0.3, 1.0, 2.3], 0.03);
        b.finish(Finish::new([60, 120, 100], 0.1)).cylinder(Axis::Z, 0.2, 6.3..7.1, 8);
    });
    works.fitting(WHITE, |b| {
        for side in 0..SIDES {
            b.turned(Axis::Z, side as f32 * 30.0, |b| {
                b.finish(WHITE).rod([0.53, 0.0, 6.3], [0.53, 0.0, 7.1], 0.018, 4);
                b.finish(IRON).rod([1.1, 0.0, GALLERY], [1.1, 0.0, GALLERY + 0.9], 0.016, 4);
                for z in [GALLERY + 0.45, GALLERY + 0.9] {
                    b.rod([1.1, 0.0, z], [0.953, 0.55, z], 0.014, 4);
                }
            });
        }
    });
    works.solid(Fabric(Surface::Glass, Finish::new([60, 70, 68], 0.05)), |b| {
        b.crease(20.0).lathe(Axis::Z, &[[0.53, 6.3], [0.53, 7.1]], SIDES);
    });
    works.fine(WHITE.shaded(0.86), |b| {
        // The flanges between its cast rings, brackets under the gallery, and portholes that light the ladder.
        for [radius, z] in [[0.88, 1.4], [0.82, 2.3], [0.76, 3.2], [0.72, 4.1], [0.68, 5.0]] {
            b.lathe(
                Axis::Z,
                &[
                    [radius, z - 0.04],
                    [radius + 0.025, z - 0.03],
                    [radius + 0.025, z + 0.03],
                    [radius - 0.01, z + 0.04],
                ],
                SIDES,
            );
        }
        for side in 0..SIDES {
            b.turned(Axis::Z, side as f32 * 30.0, |b| {
                b.extrude(Axis::Y, &[[0.68, 4.95], [1.12, 5.5], [0.7, 5.5]], -0.02..0.02, 0.0);
            });
        }
        for (turn, radius, z) in [(15.0, 0.73, 3.65), (135.0, 0.69, 4.55), (255.0, 0.78, 2.75)] {
            b.turned(Axis::Z, turn, |b| {
                b.at([radius, 0.0, z], |b| {
                    b.finish(RUST.under(WHITE, 0.4)).cylinder(Axis::X, 0.16, -0.08..0.02, 10);
                    b.finish(GLASS).cylinder(Axis::X, 0.115, 0.0..0.025, 10);
                    b.finish(WHITE.under(RUST, 0.3)).polygon(&[
                        [-0.01, -0.06, -0.15],
                        [0.012, 0.0, -0.42],
                        [-0.01, 0.06, -0.15],
                    ]);
                });
            });
        }
    });
    works.lamp(Lamp { colour: lamps::GREEN, luminance: 3.0, ..Lamp::bulb([0.0, 0.0, 6.7], 0.38, 700.0) });
    wall_lantern(&mut works, [0.0, 0.78, 2.9], 160.0, Hours::Dark);
    let streaked = |at: Vec3, finish: Finish| finish.under(RUST, 0.1 * (at.x * 9.0 + at.y * 5.0).sin());
    vec![works.weathered("harbour light", 0.12, streaked)]
}
