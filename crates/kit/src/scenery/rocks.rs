//! Boulders: spheres with flat faces split off them.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec3};
use tidewater_land::noise::Random;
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
    vec![group("boulder", &boulder, 1), group("outcrop", &outcrop, 20)]
}

/// Each stone is a centre and its radii.
fn group(name: &str, stones: &[(Vec3, Vec3)], seed: u32) -> Model {
    let level = |rings: usize| -> Mesh {
        let mut b = Builder::new();
        b.finish(Finish::new([132, 127, 116], 0.9)).crease(22.0);
        for (&(centre, radii), seed) in stones.iter().zip(seed..) {
            stone(&mut b, centre, radii, rings, seed);
        }
        let mut mesh = b.build();
        let damp = Finish::new([84, 88, 62], 0.9);
        recolour(&mut mesh, |at, _, finish| finish.under(damp, 0.7 - at.z * 1.8));
        mesh
    };
    let material = Surface::Rock.material();
    let parts = vec![
        Part::new(level(11), &material).within(10.0..f32::INFINITY),
        Part::new(level(4), &material).within(0.8..10.0),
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
        centre + out * reach * radii
    };
    let row = |ring| (0..=rings * 2).map(|step| point(ring, step)).collect();
    b.sheet(&(0..=rings).map(row).collect::<Vec<Vec<Vec3>>>());
}
