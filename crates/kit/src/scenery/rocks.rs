//! Boulders and crags: spheres with flat faces split off them.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, dvec2, vec3};
use tidewater_land::noise::{Random, gradient};
use tidewater_scene::{Mesh, Model, Part};

use super::{chance::Chance, surfaces::Surface};
use crate::modelling::{Builder, Finish, recolour, without};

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
    /// The rings of each stone from near to far, and the pixels to a metre from which each is drawn.
    levels: &'static [(usize, f32)],
}

const BOULDER: Kind = Kind { colour: [132, 127, 116], damp: 0.39, levels: &[(11, 10.0), (4, 0.8)] };
/// As dark as the ground's own rock, which it has to pass for.
const CRAG: Kind = Kind { colour: [104, 100, 93], damp: -9.0, levels: &[(10, 7.0), (6, 2.5), (3, 0.3)] };

/// Each stone is a centre and its radii.
fn group(name: &str, stones: &[(Vec3, Vec3)], seed: u32, kind: Kind) -> Model {
    let stones = Vec::from_iter(
        stones.iter().zip(seed..).map(|(&(centre, radii), seed)| Stone::new(centre, radii, seed)),
    );
    let level = |rings: usize| -> Mesh {
        let mut b = Builder::new();
        b.finish(Finish::new(kind.colour, 0.9)).crease(22.0);
        let stones = &stones[usize::from(rings < 4)..];
        stones.iter().for_each(|stone| stone.build(&mut b, rings));
        let mut mesh = b.build();
        // Few rings cut far inside a stone's true shape, and hide little.
        if rings >= 4 {
            mesh = without(&mesh, |corners| {
                stones.iter().any(|it| corners.iter().all(|at| it.hides(*at, rings)))
            });
        }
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
    let ends = std::iter::once(f32::INFINITY).chain(kind.levels.iter().map(|(_, from)| *from));
    let part = |(&(rings, from), end)| Part::new(level(rings), &material).within(from..end);
    Model { name: name.to_owned(), parts: kind.levels.iter().zip(ends).map(part).collect() }
}

struct Stone {
    centre: Vec3,
    radii: Vec3,
    /// The normal and the depth of each split, in a ball of radius one.
    faces: [(Vec3, f32); 16],
}

impl Stone {
    fn new(centre: Vec3, radii: Vec3, seed: u32) -> Self {
        let mut random = Random::new(seed);
        Self { centre, radii, faces: [(); 16].map(|()| (random.direction(), random.between(0.5, 0.85))) }
    }

    /// Its surface, in a direction from the middle of that ball.
    fn point(&self, out: Vec3) -> Vec3 {
        let splits = self.faces.iter().map(|(normal, depth)| depth / normal.dot(out).max(0.01));
        // Beds of rock weather back by different depths, and no split is quite flat.
        let at = self.centre + out * splits.fold(1.0, f32::min) * self.radii;
        let beds = gradient(dvec2(f64::from(1.1 * at.z + 0.2 * at.x), f64::from(0.3 * (at.x + at.y))), 9);
        at + out.with_z(0.0) * beds * 0.13 * self.radii.min_element()
    }

    /// Whether a point is well inside a mesh of it that has so many rings.
    fn hides(&self, at: Vec3, rings: usize) -> bool {
        let within = |at: Vec3| (at - self.centre) / self.radii;
        let surface = self.point(within(at).normalize_or(Vec3::Z));
        within(at).length() < (1.0 - 1.5 / rings as f32) * within(surface).length()
    }

    fn build(&self, b: &mut Builder, rings: usize) {
        let point = |ring: usize, step: usize| {
            let rise = Vec2::from_angle(PI * ring as f32 / rings as f32);
            let round = Vec2::from_angle(TAU * (step % (rings * 2)) as f32 / (rings * 2) as f32);
            self.point((round * rise.y).extend(-rise.x))
        };
        let row = |ring| (0..=rings * 2).map(|step| point(ring, step)).collect();
        b.sheet(&(0..=rings).map(row).collect::<Vec<Vec<Vec3>>>());
    }
}
