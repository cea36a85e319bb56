//! Boulders and crags: spheres with flat faces split off them.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, dvec2, vec3};
use tidewater_land::noise::{Random, gradient};
use tidewater_scene::{Mesh, Model, Part};

use super::{chance::Chance, surfaces::Surface};
use crate::modelling::{Builder, Finish, recolour};

/// A large boulder with fragments beside it, and a low outcrop.
pub fn rocks() -> Vec<Model> {
    let boulder = [(vec3(0.0, 0.0, 0.15), vec3(1.4, 1.1, 1.3)), (vec3(1.2, 0.7, -0.1), vec3(0.6, 0.55, 0.6))];
    let outcrop = [
        (vec3(-0.4, 0.0, -0.25), vec3(1.6, 1.0, 1.15)),
        (vec3(0.9, -0.5, -0.2), vec3(0.9, 0.8, 0.8)),
        (vec3(0.2, 1.0, -0.1), vec3(0.5, 0.45, 0.45)),
    ];
    vec![group("boulder", &boulder, 1, BOULDER), group("outcrop", &outcrop, 20, BOULDER)]
}

/// Buttresses of jointed blocks, about 8 m across. They go 8 m down, so that one can stand out of a steep face.
pub fn crags() -> Vec<Model> {
    let crag = |seed: u32| {
        let mut random = Random::new(seed);
        let core = (vec3(0.0, 0.0, -3.0), vec3(4.4, 4.0, 7.0));
        let blocks = (0..5).map(|index| {
            let out = Vec2::from_angle(index as f32 * TAU / 5.0) * random.between(2.0, 3.4);
            let radii = vec3(random.between(1.6, 2.8), random.between(1.6, 2.8), random.between(3.0, 4.6));
            (out.extend(random.between(-5.0, -1.0)), radii)
        });
        group("crag", &Vec::from_iter(blocks.chain([core])), seed, CRAG)
    };
    [40, 60, 80].map(crag).into()
}

/// How a kind of rock is made.
#[derive(Clone, Copy)]
struct Kind {
    /// In sRGB.
    colour: [u8; 3],
    /// The height below which it is damp and green, in metres.
    damp: f32,
    /// The rings of each stone from near and from far, and the pixels to a metre from which each is drawn.
    levels: [(usize, f32); 2],
}

const BOULDER: Kind = Kind { colour: [132, 127, 116], damp: 0.39, levels: [(11, 10.0), (4, 0.8)] };
/// As dark as the ground's own rock, which it has to pass for.
const CRAG: Kind = Kind { colour: [104, 100, 93], damp: -9.0, levels: [(10, 2.5), (3, 0.3)] };

/// Each stone is a centre and its radii.
fn group(name: &str, stones: &[(Vec3, Vec3)], seed: u32, kind: Kind) -> Model {
    let level = |rings: usize| -> Mesh {
        let mut b = Builder::new();
        b.finish(Finish::new(kind.colour, 0.9)).crease(22.0);
        for (&(centre, radii), seed) in stones.iter().zip(seed..).skip(usize::from(rings < 4)) {
            stone(&mut b, centre, radii, rings, seed);
        }
        let mut mesh = b.build();
        let damp = Finish::new([84, 88, 62], 0.9);
        let (stain, lichen) = (Finish::new([66, 64, 60], 0.9), Finish::new([146, 143, 128], 0.9));
        recolour(&mut mesh, |at, _, finish| {
            let weathering =
                gradient(dvec2(f64::from(at.x - at.y), f64::from(2.0 * at.z + at.y)) * 0.45, seed);
            finish
                .under(damp, (kind.damp - at.z) * 1.8)
                .under(stain, -1.3 * weathering)
                .under(lichen, 1.1 * weathering)
        });
        mesh
    };
    let material = Surface::Rock.material();
    let [(near, near_from), (far, far_from)] = kind.levels;
    let parts = vec![
        Part::new(level(near), &material).within(near_from..f32::INFINITY),
        Part::new(level(far), &material).within(far_from..near_from),
    ];
    Model { name: name.to_owned(), parts }
}

fn stone(b: &mut Builder, centre: Vec3, radii: Vec3, rings: usize, seed: u32) {
    let mut random = Random::new(seed);
    let faces = [(); 16].map(|()| (random.direction(), random.between(0.5, 0.85)));
    let point = |ring: usize, step: usize| {
        let rise = Vec2::from_angle(PI * ring as f32 / rings as f32);
        let round = Vec2::from_angle(TAU * (step % (rings * 2)) as f32 / (rings * 2) as f32);
        let out = (round * rise.y).extend(-rise.x);
        let reach = faces.iter().map(|(normal, depth)| depth / normal.dot(out).max(0.01)).fold(1.0, f32::min);
        // Beds of rock weather back by different depths, and no split is quite flat.
        let at = centre + out * reach * radii;
        let beds = gradient(dvec2(f64::from(1.1 * at.z + 0.2 * at.x), f64::from(0.3 * (at.x + at.y))), 9);
        at + out.with_z(0.0) * beds * 0.13 * radii.min_element()
    };
    let row = |ring| (0..=rings * 2).map(|step| point(ring, step)).collect();
    b.sheet(&(0..=rings).map(row).collect::<Vec<Vec<Vec3>>>());
}
