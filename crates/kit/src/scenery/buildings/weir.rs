//! What holds a pond: a dam, and a weir to stand in its line.
//!
//! Each is 8 m long, with the pond's surface at z = 0. The pond ends at y = 0, and spills towards +y.

use glam::{Vec2, vec2, vec3};
use tidewater_land::noise::{Random, smoothstep};
use tidewater_scene::Mesh;

use super::{
    DRESSED_STONE, TARRED, TIMBER,
    works::{Fabric, STAND_IN_BELOW, Works},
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
    wall(&mut works, -4.0, 4.0);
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
    works.solid(WHITE_WATER, |b| b.append(&cascade(5.0)));
    works.stand_in(WHITE_WATER.averaged(), |b| {
        b.polygon(&[[-2.5, 0.0, 0.0], [2.5, 0.0, 0.0], [2.5, 3.6, -FALL], [-2.5, 3.6, -FALL]]);
    });
    works.fitting(TIMBER, |b| {
        b.cuboid([-2.7, -1.1, CREST - 0.1], [2.7, -0.3, CREST + 0.03]);
        b.finish(TARRED.under(TIMBER, 0.6));
        for x in [-2.6, 0.0, 2.6] {
            b.beam([x, -0.33, CREST], [x, -0.33, CREST + 1.05], 0.08, 0.08);
        }
        b.beam([-2.75, -0.33, CREST + 1.0], [2.75, -0.33, CREST + 1.0], 0.06, 0.08);
    });
    vec![water_marked(works, "weir", 0.25).drawn_from(1.4)]
}

pub(super) const WHITE_WATER: Fabric = Fabric(Surface::WhiteWater, Finish::new([255; 3], 0.45));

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
    let (mut random, stones) = (Random::new(9), ((to - from) / 1.1).ceil());
    let along = |stone: usize| from + (to - from) * stone as f32 / stones;
    works.solid(MASONRY, |b| {
        let heights = [-4.5, -FALL, -1.6, -0.6, 0.0, CREST - 0.15];
        let back = heights.into_iter().rev().map(|z| vec2(-1.2, z));
        let section = Vec::from_iter(heights.map(|z| vec2(1.25 - 0.16 * z, z)).into_iter().chain(back));
        let slice = |stone| Vec::from_iter(section.iter().map(|at| vec3(along(stone), at.x, at.y)));
        b.loft(&Vec::from_iter((0..=stones as usize).map(slice)));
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
        finish.under(Finish { roughness: finish.roughness, ..moss }, damp)
    });
    // These stand together and have many surfaces between them, so they keep their stand-ins for longer.
    for range in variant.model.parts.iter_mut().map(|part| &mut part.pixels_per_metre) {
        let later = |limit: f32| if limit == STAND_IN_BELOW { 4.0 } else { limit };
        *range = later(range.start)..later(range.end);
    }
    variant
}
