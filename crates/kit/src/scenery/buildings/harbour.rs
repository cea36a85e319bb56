//! What stands on the quay.

use glam::{Vec3, vec3};
use tidewater_land::noise::Random;

use super::{
    CREAM, DRESSED_STONE, IRON, RUST, SLATES, TIMBER,
    block::Block,
    goods::{barrel, packing_case},
    interior::Purpose::Store,
    ironmongery::{hook, wheel},
    lighting::wall_lantern,
    opening::{Filling, Joinery, Opening},
    signs::lettering,
    works::{Fabric, Works},
};
use crate::{
    lamps::Hours,
    modelling::{Axis, Finish},
    scenery::{Variant, chance::Chance, surfaces::Surface},
};

/// Three storeys of stone, with a stack of loading doors under a hoist on its +y side.
pub fn warehouse() -> Vec<Variant> {
    let mut works = Works::occupied(Hours::Waking(0.25));
    works.is_large = true;
    let red = Finish::new([88, 52, 44], 0.7);
    let store = Block {
        size: vec3(24.0, 10.0, 9.4),
        pitch: 0.62,
        walls: Fabric(Surface::Rubble, Finish::new([156, 146, 130], 0.92)),
        roof: SLATES,
        joinery: Joinery { paint: CREAM.shaded(0.85), dressing: DRESSED_STONE, homely: false },
    };
    let floors = [0.12, 3.3, 6.3];
    let windows = |bays: &[f32]| -> Vec<Opening> {
        let bay = |&x| floors.map(|floor| Opening::window(x, floor + 0.9, [1.05, 1.4], [3, 3]));
        bays.iter().flat_map(bay).collect()
    };
    let mut front = windows(&[-9.8, -6.6, -3.4, 3.4, 6.6, 9.8]);
    front.extend(floors.map(|floor| Opening::new(0.0, floor, [2.1, 2.3], Filling::Boards(red))));
    let mut back = windows(&[-9.0, -4.5, 4.5, 9.0]);
    back.push(Opening::door(0.0, [2.6, 2.3], red));
    let end = windows(&[-2.2, 2.2]);
    store.build(&mut works, [&front, &end, &back, &end]);
    for floor in floors {
        store.storey(&mut works, [floor - 0.01, floor + 2.8], &[], &[&[Store]]);
    }
    works.fitting(CREAM.shaded(0.9), |b| {
        for (x, words) in [(6.6, "CORN"), (-6.6, "SEED")] {
            lettering(b, words, [x, 5.02, 6.45], 0.75);
        }
    });
    store.chimney(&mut works, -11.68, store.walls, 2);
    works.solid(Fabric(Surface::Planks, red.shaded(1.1)), |b| {
        b.extrude(
            Axis::Y,
            &[[-1.2, 8.95], [1.2, 8.95], [1.2, 10.8], [0.0, 11.7], [-1.2, 10.8]],
            1.2..6.1,
            0.0,
        );
    });
    works.landmark(Fabric(Surface::Plain, store.roof.averaged()), |b| {
        let roof = [[-1.45, 10.62], [0.0, 11.7], [1.45, 10.62], [0.0, 11.88]];
        b.extrude(Axis::Y, &roof, 0.9..6.3, 0.0);
    });
    works.fitting(IRON, |b| {
        b.rod([0.0, 5.7, 9.0], [0.0, 5.7, 5.2], 0.02, 4);
        b.at([0.0, 5.7, 5.2], hook);
        for (x, z) in [-8.2, -5.0, 5.0, 8.2].into_iter().flat_map(|x| [(x, 3.2), (x, 6.2)]) {
            b.both_sides(|b| {
                b.at([x, 5.0, z], |b| {
                    b.finish(IRON.under(RUST, 0.3)).lathe(Axis::Y, &[[0.2, 0.0], [0.0, 0.06]], 6)
                })
            });
        }
    });
    wall_lantern(&mut works, [1.9, 5.0, 3.2], 500.0, Hours::Dark);
    vec![works.on_land("warehouse", 0.35)]
}

/// A hand-worked crane on a stone base, with its jib reaching 6 m towards +y.
pub fn crane() -> Vec<Variant> {
    let mut works = Works::default();
    let paint = Finish::new([72, 84, 84], 0.6);
    let (head, post) = (vec3(0.0, 6.0, 7.4), vec3(0.0, -0.3, 3.3));
    works.solid(Fabric(Surface::Ashlar, DRESSED_STONE), |b| b.cylinder(Axis::Z, 1.25, -1.0..0.4, 14));
    works.painted(paint, |b| {
        b.lathe(
            Axis::Z,
            &[[0.85, 0.4], [0.85, 0.52], [0.36, 0.62], [0.26, 1.0], [0.18, 3.4], [0.0, 3.5]],
            12,
        );
        b.both_ends(|b| {
            let cheek = [[-1.0, 0.75], [0.8, 0.75], [0.7, 1.3], [0.15, 3.3], [-0.45, 3.3], [-1.0, 1.6]];
            b.extrude(Axis::X, &cheek, 0.36..0.42, 0.0);
            b.beam([0.4, 0.6, 0.9], head.with_x(0.1), 0.07, 0.24);
            b.beam([0.39, -0.9, 0.85], [0.39, -2.3, 0.85], 0.08, 0.2);
            b.rod(post.with_x(0.38), head.with_x(0.1), 0.03, 5);
            b.rod(post.with_x(0.38), [0.38, -2.1, 1.0], 0.03, 5);
        });
        b.finish(paint.under(RUST, 0.6)).bevelled([-0.55, -2.4, 0.95], [0.55, -1.45, 1.7], 0.03);
        b.finish(IRON).at(head, |b| b.cylinder(Axis::X, 0.3, -0.05..0.05, 12));
        b.at([0.0, -0.6, 1.6], |b| b.cylinder(Axis::X, 0.22, -0.5..0.62, 10));
    });
    works.fitting(paint, |b| {
        let on_jib = |step: usize| {
            let side = (step % 2) as f32 * 2.0 - 1.0;
            vec3(0.4 * side, 0.6, 0.9).lerp(head.with_x(0.1 * side), step as f32 / 15.0)
        };
        for step in 0..14 {
            b.beam(on_jib(step), on_jib(step + 1), 0.05, 0.03);
        }
        b.finish(IRON.under(RUST, 0.4));
        b.at([0.55, -0.6, 1.6], |b| wheel(b, 0.68));
        b.at([0.55, 0.22, 1.35], |b| wheel(b, 0.18));
        b.both_ends(|b| {
            b.tube(&[[0.0, 0.22, 1.35], [0.75, 0.22, 1.35], [0.75, 0.5, 1.1], [1.05, 0.5, 1.1]], 0.02, 4)
        });
        let fall = head + vec3(0.0, 0.3, -3.4);
        b.tube(&[vec3(0.0, -0.6, 1.8), post, head + Vec3::Z * 0.3, head + Vec3::Y * 0.3, fall], 0.02, 4);
        b.at(fall, hook);
    });
    works.fine(IRON.under(RUST, 0.4), |b| {
        b.at([0.55, -0.6, 1.6], |b| {
            for tooth in 0..36 {
                b.turned(Axis::X, 10.0 * tooth as f32, |b| {
                    b.extrude(Axis::X, &[[-0.045, 0.665], [0.045, 0.665], [0.0, 0.75]], -0.04..0.04, 0.0);
                });
            }
        });
        b.finish(paint.shaded(0.8)).both_ends(|b| {
            b.rivets([0.42, -0.9, 0.85], [0.42, 0.7, 0.85], 9, Vec3::X, 0.025);
            b.rivets([0.42, 0.62, 1.3], [0.42, 0.08, 3.2], 10, Vec3::X, 0.025);
            b.rivets([0.42, -0.92, 1.6], [0.42, -0.39, 3.2], 9, Vec3::X, 0.025);
        });
        for bolt in 0..8 {
            b.turned(Axis::Z, 45.0 * bolt as f32, |b| b.rod([0.74, 0.0, 0.5], [0.74, 0.0, 0.6], 0.04, 5));
        }
        b.finish(CREAM).turned(Axis::Z, 180.0, |b| lettering(b, "3 TONS", [0.0, 2.4, 1.35], 0.17));
        for turn in [90.0, -90.0_f32] {
            b.turned(Axis::Z, turn, |b| lettering(b, "NO 2", [-1.92 * turn.signum(), 0.55, 1.35], 0.2));
        }
    });
    works.stand_in(paint, |b| {
        b.beam([0.0, 0.6, 0.9], head, 0.3, 0.24);
        b.extrude(
            Axis::X,
            &[[-2.3, 0.0], [0.9, 0.0], [0.0, 3.3], [-1.0, 1.6], [-2.3, 1.6]],
            -0.45..0.45,
            0.0,
        );
    });
    vec![works.on_land("crane", 0.15).drawn_from(0.6)]
}

/// Two heaps of crates and barrels.
pub fn cargo() -> Vec<Variant> {
    let heap = |name, crates: &[([f32; 3], f32)], barrels: &[[f32; 2]], seed| {
        let (mut works, mut random) = (Works::default(), Random::new(seed));
        let mut turns = Vec::new();
        let deal = Finish::new([158, 136, 104], 0.85);
        works.solid(Fabric(Surface::Planks, deal), |b| {
            for &(at, size) in crates {
                let (finish, turn) = (deal.under(TIMBER, random.unit()), random.within(9.0));
                turns.push(turn);
                b.at(at, |b| {
                    b.turned(Axis::Z, turn, |b| {
                        b.scaled([size * 1.2, size, size], |b| packing_case(b, finish))
                    })
                });
            }
            for &[x, y] in barrels {
                b.at([x, y, 0.0], |b| {
                    barrel(b, Finish::new([128, 96, 66], 0.75).shaded(random.between(0.8, 1.15)))
                });
            }
        });
        works.fine(IRON.shaded(1.3), |b| {
            for (&(at, size), (turn, mark)) in
                crates.iter().zip(turns.into_iter().zip(["TW 14", "GLASS", "NO 3", "TEA"]))
            {
                b.at(at, |b| {
                    b.turned(Axis::Z, turn, |b| {
                        b.both_ways(|b| {
                            lettering(b, mark, [0.17 * size, 0.482 * size, 0.24 * size], 0.09 * size)
                        })
                    });
                });
            }
        });
        works.weathered(name, 0.08, |_, finish| finish)
    };
    let crates =
        [([-0.7, 0.0, 0.0], 1.1), ([0.7, 0.1, 0.0], 1.0), ([-0.5, 0.0, 1.1], 0.8), ([0.2, -1.1, 0.0], 0.7)];
    let barrels = [[-0.7, 0.0], [0.0, 0.05], [0.7, -0.05], [-0.35, 0.64], [0.37, 0.66], [-0.3, -0.7]];
    vec![
        heap("crates", &crates, &[[1.8, -0.3], [1.3, -1.0]], 1),
        heap("barrels", &[([1.0, -1.0, 0.0], 0.75)], &barrels, 2),
    ]
}
