//! Round timber in two stacks, roped down.

use glam::{Vec2, Vec3};
use tidewater_land::noise::{Random, unit};

use super::{TOP, rope};
use crate::{
    modelling::{Builder, Finish, outline, recolour},
    stock::{layers::Layers, spaced},
};

const BARK: Finish = Finish::new([100, 90, 80], 0.95);
const MOSS: Finish = Finish::new([84, 96, 62], 0.95);
const SAPWOOD: Finish = Finish::new([200, 182, 156], 0.85);
const HEARTWOOD: Finish = Finish::new([168, 136, 108], 0.85);

/// The number of logs in each course that shows, from the bottom.
const COURSES: [usize; 5] = [7, 6, 7, 6, 5];
/// Metres between neighbours in a course, and between courses.
const PITCH: Vec2 = Vec2::new(0.345, 0.29);
const LOWEST: f32 = TOP - 0.62;

pub fn build(layers: &mut Layers, end: f32) {
    let mut random = Random::new(8);
    layers
        .shell
        .finish(BARK.shaded(0.4))
        .cuboid([0.05 - end, -1.24, LOWEST - 0.3], [end - 0.05, 1.24, LOWEST - 0.1]);
    for [from, to] in [[0.1 - end, -0.12], [0.12, end - 0.1]] {
        let mut outermost = Vec::new();
        for (course, count) in COURSES.into_iter().enumerate() {
            let (reach, z) = (PITCH.x * (count - 1) as f32 / 2.0, LOWEST + PITCH.y * course as f32);
            for y in spaced(-reach, reach, count) {
                let ends = [from + random.between(0.0, 0.45), to - random.between(0.0, 0.45)];
                log(&mut layers.shell, ends, Vec2::new(y, z), &mut random);
            }
            outermost.extend((z > TOP).then_some([reach + 0.13, z + 0.13]));
        }
        outermost.push([0.62, LOWEST + 4.0 * PITCH.y + 0.18]);
        let over: Vec<_> =
            outermost.iter().map(|&[y, z]| [-y, z]).chain(outermost.iter().rev().copied()).collect();
        for share in [0.2, 0.75] {
            rope(&mut layers.fittings, from + (to - from) * share, &over);
        }
    }
}

/// It tapers, wanders a little from the straight, and is sawn square at both ends.
fn log(b: &mut Builder, [from, to]: [f32; 2], centre: Vec2, random: &mut Random) {
    let (radius, taper) = (random.between(0.148, 0.188), random.between(-0.1, 0.1));
    let shape: Vec<Vec2> =
        outline::circle(radius, 9).iter().map(|&point| point * random.between(0.9, 1.1)).collect();
    let mut section = |share: f32| -> Vec<Vec3> {
        let middle = centre + Vec2::new(random.between(-0.03, 0.03), random.between(-0.022, 0.022));
        let place = |point: &Vec2| middle + *point * (1.0 + taper * (2.0 * share - 1.0));
        shape.iter().map(place).map(|at| Vec3::new(from + (to - from) * share, at.x, at.y)).collect()
    };
    let sections: Vec<_> = spaced(0.0, 1.0, 5).map(&mut section).collect();
    let (mut trunk, tone) = (Builder::new(), random.between(0.7, 1.2));
    trunk.crease(60.0).loft(&sections);
    let mut trunk = trunk.build();
    // The bark is mossy in places, and torn off in others.
    recolour(&mut trunk, |at, _, _| {
        let patch = |seed| unit((at.x * 50.0) as i32, (at.y * 90.0 + at.z * 700.0) as i32, seed);
        let bark = BARK.shaded(tone * (0.7 + 0.5 * patch(1))).under(MOSS, 0.7 * patch(2).powi(3));
        if patch(3) > 0.9 { bark.under(HEARTWOOD, 0.8) } else { bark }
    });
    b.append(&trunk);
    let fade = random.between(0.8, 1.05);
    for (face, way) in [(&sections[0], -1.0), (&sections[4], 1.0)] {
        let pith = face.iter().sum::<Vec3>() / face.len() as f32;
        for (wood, share, lift) in [(SAPWOOD, 0.9, 0.003), (HEARTWOOD, 0.5, 0.006)] {
            let mut ring: Vec<Vec3> =
                face.iter().map(|&at| pith.lerp(at, share) + Vec3::X * way * lift).collect();
            if way < 0.0 {
                ring.reverse();
            }
            b.finish(wood.shaded(fade)).polygon(&ring);
        }
    }
}
