//! Bushes and hedges: sprays over low mounds.

use glam::{Vec2, Vec3, vec2, vec3};
use tidewater_land::noise::Random;
use tidewater_scene::{Mesh, Model, Part, Vertex};

use super::{
    CLOSE, FAR, GOLDEN_ANGLE, MIDDLE, SWELL,
    canvas::SOLID,
    corner,
    crown::{Crown, Spray},
    leaves::{CLUMPS, Leaf, MASSES},
    quad,
    skeleton::Skeleton,
    tone,
};
use crate::scenery::chance::Chance;

/// Hawthorns, leafy to the ground.
pub fn bushes() -> Vec<Model> {
    let hawthorn = |name, size, seed| shrub(name, Leaf::Oak, size, 0.36, seed);
    vec![hawthorn("hawthorn", vec2(1.6, 2.9), 61), hawthorn("low hawthorn", vec2(1.9, 2.1), 62)]
}

/// Gorse, partly in flower.
pub fn gorse() -> Vec<Model> {
    vec![shrub("gorse", Leaf::Gorse, vec2(1.15, 1.1), 0.24, 71)]
}

/// Lengths of field hedge that run on past 4 m each way, so that they grow into their neighbours.
pub fn hedges() -> Vec<Model> {
    vec![hedge("hedge", 0.25, 81), hedge("ragged hedge", 0.6, 82)]
}

/// `size` is the radius and the height.
fn shrub(name: &str, leaf: Leaf, size: Vec2, spray: f32, seed: u32) -> Model {
    const MOUNDS: usize = 13;
    let mut random = Random::new(seed);
    let (mut sprays, mut tips) = (Vec::new(), Vec::new());
    for index in 0..MOUNDS {
        let rise = (index as f32 / (MOUNDS - 1) as f32).powf(1.4);
        let out = Vec2::from_angle(index as f32 * GOLDEN_ANGLE)
            * (1.0 - rise * rise).sqrt()
            * random.between(0.4, 0.7);
        // The wind has pushed the top over, and some boughs have outgrown the rest.
        let stray = (Vec2::X * 0.25 * rise + random.in_disc() * 0.3 * rise.sqrt()) * size.x;
        let centre = (out * size.x + stray).extend(size.y * (0.14 + 0.56 * rise));
        let radii = vec3(size.x * 0.36, size.x * 0.36, size.y * 0.22) * random.between(0.75, 1.2);
        mound(&mut sprays, centre, radii, out.extend(rise), spray, 15, &mut random);
        tips.push(centre);
    }
    let mut skeleton = Skeleton::new(Vec3::Z * size.y * 0.12, [size.y * 0.03; 2], MOUNDS, 0.3, seed);
    skeleton.fork(skeleton.trunk_at(size.y), Vec3::Z, &mut tips);
    let (crown, leaves) = (Crown::new(&sprays, false), leaf.material());
    let mut close = skeleton.bare(100, |_, _| vec3(0.09, 0.075, 0.055));
    crown.sprays(&mut close);
    let mut parts = vec![Part::new(close, &leaves).within(SHRUB_CLOSE..f32::INFINITY)];
    for (range, cards, cells) in [(MIDDLE.start..SHRUB_CLOSE, 26, CLUMPS), (0.6..MIDDLE.start, 3, MASSES)] {
        let mut mesh = Mesh::default();
        crown.clumps(&mut mesh, cards, cells, SWELL);
        parts.push(Part::new(mesh, &leaves).within(range));
    }
    Model { name: name.to_owned(), parts }
}

/// A shrub's sprays are half the size of a tree's, so they are not missed until it is nearer.
const SHRUB_CLOSE: f32 = CLOSE.start * 1.5;

/// Under this many pixels to the metre a hedge is less than a pixel high, or than a texel of a shadow map.
const HEDGE_ENDS_SHOW: f32 = 0.35;

/// `ragged` is how far the top rises and falls, in metres.
fn hedge(name: &str, ragged: f32, seed: u32) -> Model {
    const MOUNDS: usize = 12;
    let mut random = Random::new(seed);
    let mut sprays = Vec::new();
    for index in 0..MOUNDS {
        let x = (index as f32 / (MOUNDS - 1) as f32 - 0.5) * 7.7;
        let swell = ragged * (0.6 * (x * 0.9 + seed as f32).sin() + random.within(0.6));
        let top = vec3(x, random.within(0.15), 1.3 + swell * 0.7);
        mound(&mut sprays, top, vec3(0.6, 0.5, 0.5 + swell * 0.3), Vec3::Z, 0.38, 17, &mut random);
        for side in [-1.0, 1.0] {
            let flank = vec3(x + random.within(0.3), side * random.between(0.25, 0.5), 0.5);
            mound(&mut sprays, flank, vec3(0.55, 0.4, 0.6), Vec3::Y * side, 0.38, 12, &mut random);
        }
    }
    // Whips that have grown since it was last cut.
    for _ in 0..14 {
        let tip = (random.in_disc() * 0.14).extend(random.between(0.3, 0.5));
        sprays.push(Spray {
            centre: vec3(random.within(3.8), random.within(0.3), 1.95),
            radius: 0.2,
            normal: Vec3::Z,
            tone: tone(&mut random, 0.5),
            axes: Some([random.bearing().extend(0.0) * 0.15, tip]),
        });
    }
    let (crown, leaves) = (Crown::new(&sprays, false), Leaf::Oak.material());
    let dark = || ridge(3.6, vec2(0.32, 1.2), vec3(0.024, 0.034, 0.012), 0.5);
    let [mut close, mut middle, mut far] = [dark(), dark(), dark()];
    crown.sprays(&mut close);
    crown.clumps(&mut middle, 48, CLUMPS, SWELL);
    crown.clumps(&mut far, 10, MASSES, SWELL);
    let farthest = ridge(4.3, vec2(1.2, 2.1), vec3(0.034, 0.05, 0.013), 0.75);
    let mut endless = farthest.clone();
    endless.indices.truncate(12);
    let levels = [
        (close, SHRUB_CLOSE..f32::INFINITY),
        (middle, MIDDLE.start..SHRUB_CLOSE),
        (far, FAR),
        (farthest, HEDGE_ENDS_SHOW..FAR.start),
    ];
    let mut parts = Vec::from(levels.map(|(mesh, range)| Part::new(mesh, &leaves).within(range)));
    parts.push(Part::new(endless, &leaves).within(0.0..HEDGE_ENDS_SHOW).shadowless());
    Model { name: name.to_owned(), parts }
}

/// Covers the side of an ellipsoid that looks `outward` with sprays, a few of them long shoots.
fn mound(
    sprays: &mut Vec<Spray>,
    centre: Vec3,
    radii: Vec3,
    outward: Vec3,
    radius: f32,
    count: usize,
    random: &mut Random,
) {
    let mound_tone = tone(random, 1.9);
    for index in 0..count {
        let out = (random.direction() + outward * 0.45).normalize_or(Vec3::Z);
        let radius = radius * random.between(0.75, 1.2);
        let axes = (index % 5 == 0).then(|| {
            let tip = (out + Vec3::Z * 0.9).normalize_or(Vec3::Z);
            [tip.cross(random.direction()).normalize_or(Vec3::X) * radius * 0.6, tip * radius * 1.25]
        });
        sprays.push(Spray {
            centre: centre + out * radii * if axes.is_some() { 1.1 } else { random.between(0.6, 1.0) },
            radius,
            normal: (out * 0.7 + outward * 0.5 + Vec3::Z * 0.35).normalize_or(Vec3::Z),
            tone: mound_tone * tone(random, 0.4),
            axes,
        });
    }
}

/// A solid tent along x, whose `section` is its half width at the ground and its height.
fn ridge(half_length: f32, section: Vec2, colour: Vec3, sky: f32) -> Mesh {
    let mut mesh = Mesh::default();
    for side in [-1.0, 1.0] {
        let slope = [(1.0, false), (-1.0, false), (-1.0, true), (1.0, true)].map(|(end, top)| {
            let foot = vec2(side * section.x * (1.0 + 1.0 / section.y), -1.0);
            let at = if top { vec2(0.0, section.y) } else { foot };
            let normal = vec3(0.0, side, if top { 1.2 } else { 0.2 });
            let vertex = corner(vec3(end * side * half_length, at.x, at.y), normal, colour, sky);
            Vertex { uv: SOLID + vec2(end, at.y) * 1e-4, roughness: 255, tinted: 255, ..vertex }
        });
        quad(&mut mesh, slope);
    }
    mesh.indices.extend([0, 3, 5, 4, 7, 1]);
    mesh
}
