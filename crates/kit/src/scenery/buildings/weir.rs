//! What holds a pond: a dam, and a weir to stand in its line.
//!
//! Each is 8 m long, with the pond's surface at z = 0. The pond ends at y = 0, and spills towards +y.

use glam::{Vec2, vec2, vec3};
use tidewater_land::noise::{Random, smoothstep};
use tidewater_scene::Mesh;

use super::{
    DRESSED_STONE, IRON, RUST, TARRED, TIMBER,
    ironmongery::wheel,
    works::{Fabric, STAND_IN_BELOW, Works, runs},
};
use crate::{
    modelling::{Axis, Builder, Finish},
    scenery::{Variant, chance::Chance, surfaces::Surface},
};

/// How far the water falls.
pub(super) const FALL: f32 = 2.2;

pub(super) const MASONRY: Fabric = Fabric(Surface::Rubble, Finish::new([158, 149, 130], 0.92));

/// The height of the dam's top.
const CREST: f32 = 0.45;

/// The weir's steps: their number, and the depth of each tread.
const STEPS: usize = 4;
const TREAD: f32 = 0.8;

/// A battered wall of rubble under a walk of flagstones.
pub fn dam() -> Vec<Variant> {
    let mut works = Works::default();
    streaked_wall(&mut works, -4.0, 4.0, 4);
    works.solid(MASONRY, |b| {
        let buttress = [[1.2, -4.5], [2.75, -4.5], [2.3, -FALL], [2.05, -1.2], [1.8, -0.35], [1.2, -0.05]];
        b.both_ends(|b| b.extrude(Axis::X, &buttress, 1.6..2.4, 0.0));
    });
    works.solid(Fabric(Surface::Rock, DRESSED_STONE), |b| {
        b.both_ends(|b| b.beam([2.0, 1.22, 0.0], [2.0, 1.88, -0.33], 0.9, 0.12));
        // Spouts drain the wall.
        for (x, z) in [(-3.2, -1.25), (-0.1, -1.1), (3.3, -1.3)] {
            let face = 1.25 - 0.16 * z;
            b.finish(DRESSED_STONE.shaded(0.8)).cuboid([x - 0.14, 1.2, z - 0.08], [x + 0.14, face + 0.2, z]);
            b.finish(IRON.shaded(0.3)).cuboid([x - 0.08, 1.2, z], [x + 0.08, face + 0.02, z + 0.16]);
        }
    });
    vec![water_marked(works, "dam", 0.25).drawn_from(1.4)]
}

/// A stepped spillway 5 m wide under a footbridge, with the water on it.
pub fn weir() -> Vec<Variant> {
    let mut works = Works::default();
    wall(&mut works, -4.0, -2.5);
    wall(&mut works, 2.5, 4.0);
    works.solid(MASONRY, |b| {
        let wing = [[1.2, -4.5], [5.2, -4.5], [5.2, -1.75], [4.0, -1.75], [1.2, 0.1]];
        b.both_ends(|b| b.extrude(Axis::X, &wing, 2.48..3.1, 0.0));
        let mut section = vec![vec2(5.0, -4.5), vec2(-1.2, -4.5), vec2(-1.2, -0.25)];
        for step in 0..STEPS {
            let brink = vec2(TREAD * step as f32, -FALL * step as f32 / STEPS as f32 - 0.05);
            section.extend([brink, brink - Vec2::Y * FALL / STEPS as f32]);
        }
        section.push(vec2(5.0, -FALL - 0.3));
        b.finish(Finish::new([74, 76, 54], 0.15)).extrude(Axis::X, &section, -2.5..2.5, 0.0);
    });
    works.solid(Fabric(Surface::Rock, DRESSED_STONE), |b| {
        let mut random = Random::new(4);
        let slope = |stone: usize| vec3(2.79, 1.25, 0.1).lerp(vec3(2.79, 4.0, -1.73), stone as f32 / 4.0);
        b.both_ends(|b| {
            for stone in 0..4 {
                b.finish(DRESSED_STONE.shaded(random.between(0.85, 1.1)));
                b.beam(slope(stone), slope(stone + 1) - vec3(0.0, 0.02, random.within(0.02)), 0.72, 0.14);
            }
            b.cuboid([2.43, 3.95, -1.8], [3.15, 5.25, -1.66]);
        });
    });
    works.solid(WHITE_WATER, |b| b.append(&cascade(5.0)));
    works.stand_in(WHITE_WATER.averaged(), |b| {
        b.polygon(&[[-2.5, 0.0, 0.0], [2.5, 0.0, 0.0], [2.5, 3.6, -FALL], [-2.5, 3.6, -FALL]]);
    });
    works.fitting(TIMBER, |b| {
        let mut random = Random::new(5);
        for x in (0..22).map(|plank| 0.25 * plank as f32 - 2.75) {
            b.finish(TIMBER.shaded(random.between(0.8, 1.2)));
            b.cuboid([x, -1.12, CREST], [x + 0.235, random.within(0.02) - 0.26, CREST + 0.05]);
        }
        b.finish(TARRED.under(TIMBER, 0.6));
        for y in [-1.0, -0.4] {
            b.beam([-2.7, y, CREST - 0.1], [2.7, y, CREST - 0.1], 0.12, 0.2);
        }
        for x in [-2.6, -0.87, 0.87, 2.6] {
            b.beam([x, -0.3, CREST - 0.2], [x, -0.3, CREST + 1.05], 0.08, 0.08);
            b.beam([x, -0.5, CREST - 0.04], [x, 0.2, CREST - 0.04], 0.07, 0.07);
            b.beam([x, 0.15, CREST - 0.02], [x, -0.28, CREST + 0.7], 0.05, 0.05);
        }
        for (z, depth) in [(0.55, 0.06), (1.05, 0.08)] {
            b.beam([-2.75, -0.35, CREST + z], [2.75, -0.35, CREST + z], 0.06, depth);
        }
        // A sluice on the pond's side, to draw it down.
        b.at([3.3, -1.28, 0.0], |b| {
            b.finish(TARRED).both_ends(|b| b.cuboid([0.36, -0.08, -1.6], [0.5, 0.08, CREST + 0.9]));
            b.cuboid([-0.56, -0.1, CREST + 0.75], [0.56, 0.1, CREST + 0.92]);
            b.cuboid([-0.36, -0.03, -1.6], [0.36, 0.03, 0.3]);
            b.finish(IRON.under(RUST, 0.5)).rod([0.0, 0.0, 0.3], [0.0, 0.0, CREST + 1.25], 0.025, 5);
            b.at([0.0, 0.0, CREST + 1.0], |b| {
                b.turned(Axis::Y, 90.0, |b| b.scaled([0.5; 3], |b| wheel(b, 0.55)))
            });
        });
    });
    vec![water_marked(works, "weir", 0.25).drawn_from(1.4)]
}

pub(super) const WHITE_WATER: Fabric = Fabric(Surface::WhiteWater, Finish::new([236, 236, 226], 0.45));

/// Water that leaps from step to step, boils at the foot and drifts off as foam.
pub(super) fn cascade(width: f32) -> Mesh {
    let drop = FALL / STEPS as f32;
    // Each point is along and up, with how far the water is tossed about there.
    let mut path = Vec::new();
    for step in 0..STEPS {
        let (y, z, toss) = (TREAD * step as f32, -drop * step as f32, 0.025 * step as f32);
        path.extend([
            (y, z + 0.01 + toss, toss),
            (y + 0.2, z - 0.16 * drop, toss),
            (y + 0.4, z - 0.8 * drop, toss + 0.03),
            (y + 0.56, z - 0.74 * drop, toss + 0.04),
        ]);
    }
    path.extend([(3.4, 0.2 - FALL, 0.12), (4.0, 0.06 - FALL, 0.03), (6.5, 0.03 - FALL, 0.0)]);
    let (mut b, mut random, columns) = (Builder::new(), Random::new(8), (width / 0.3) as usize);
    let row = |(y, z, toss): (f32, f32, f32)| {
        let across = (0..=columns).map(|column| width * (0.5 - column as f32 / columns as f32));
        across.map(|x| vec3(x, y + random.within(toss).abs(), z + random.within(toss))).collect::<Vec<_>>()
    };
    let rows: Vec<_> = path.into_iter().rev().map(row).collect();
    b.finish(WHITE_WATER.1).draped(true).crease(120.0).sheet(&rows);
    b.build()
}

/// The dam between two places along x.
pub(super) fn wall(works: &mut Works, from: f32, to: f32) {
    streaked_wall(works, from, to, 1);
}

/// The same, with so many `cuts` under each flagstone to carry stains.
fn streaked_wall(works: &mut Works, from: f32, to: f32, cuts: usize) {
    let (mut random, stones) = (Random::new(9), ((to - from) / 1.1).ceil());
    let along = |stone: usize| from + (to - from) * stone as f32 / stones;
    works.solid(MASONRY, |b| {
        let heights = [-4.5, -FALL, -1.6, -0.6, 0.0, CREST - 0.15];
        let back = heights.into_iter().rev().map(|z| vec2(-1.2, z));
        let section = Vec::from_iter(heights.map(|z| vec2(1.25 - 0.16 * z, z)).into_iter().chain(back));
        let slice = |cut: usize| {
            let x = from + (to - from) * cut as f32 / (stones * cuts as f32);
            Vec::from_iter(section.iter().map(|at| vec3(x, at.x, at.y)))
        };
        b.loft(&Vec::from_iter((0..=stones as usize * cuts).map(slice)));
    });
    works.solid(Fabric(Surface::Rock, DRESSED_STONE), |b| {
        for (stone, side) in (0..stones as usize).flat_map(|stone| [(stone, -1.0), (stone, 1.0)]) {
            let corner =
                [along(stone + 1) - 0.015, side * random.between(1.25, 1.32), CREST + random.within(0.02)];
            b.finish(DRESSED_STONE.shaded(random.between(0.92, 1.12)));
            b.cuboid([along(stone), side * 0.01, CREST - 0.18], corner);
        }
    });
    works.stand_in(MASONRY.averaged(), |b| b.cuboid([from, -1.2, -4.5], [to, 1.5, CREST]));
}

/// Mossy at the pond's surface, and more so down to the water below.
pub(super) fn water_marked(works: Works, name: &str, cell: f32) -> Variant {
    let moss = Finish::new([70, 76, 48], 0.7);
    let mut variant = works.weathered(name, cell, |at, finish| {
        let damp = 0.35 * smoothstep(0.35, -0.05, at.z) + 0.45 * smoothstep(-1.2, -FALL, at.z);
        let seep = runs(at, 8.0) * smoothstep(0.3, -0.5, at.z);
        finish
            .under(Finish { roughness: finish.roughness, ..moss }, damp + 0.3 * seep)
            .shaded(1.0 - 0.2 * seep)
    });
    // These stand together and have many surfaces between them, so they keep their stand-ins for longer.
    for range in variant.model.parts.iter_mut().map(|part| &mut part.pixels_per_metre) {
        let later = |limit: f32| if limit == STAND_IN_BELOW { 4.0 } else { limit };
        *range = later(range.start)..later(range.end);
    }
    variant
}
