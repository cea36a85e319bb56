//! Farm animals. Each faces +x, and is modelled in clay, with its ears, eyes and hooves put on afterwards.

mod cow;
mod sheep;

pub use cow::cows;
use glam::{Affine3A, Vec3, dvec2, vec3};
pub use sheep::sheep;
use tidewater_land::noise::fractal;

use crate::modelling::{Axis, Builder, Finish, outline};

/// Marks the hair or wool that takes each animal's own colours.
const COAT: Finish = Finish::new([200; 3], 0.7).tinted();
const HOOF: Finish = Finish::new([52, 46, 40], 0.6);
const EYE: Finish = Finish::new([14, 10, 8], 0.15);
const MUD: Finish = Finish::new([92, 76, 52], 0.95);

/// How a head is carried.
#[derive(Clone, Copy)]
struct Carriage {
    /// The top of the skull, between the ears.
    poll: [f32; 3],
    /// Degrees by which the face slopes down.
    nod: f32,
    /// Degrees to the left.
    turn: f32,
}

impl Carriage {
    /// From the poll, with x down the face and z out of the forehead.
    fn frame(self) -> Affine3A {
        Affine3A::from_translation(self.poll.into())
            * Affine3A::from_rotation_z(self.turn.to_radians())
            * Affine3A::from_rotation_y(self.nod.to_radians())
    }
}

/// The frame of one side of an animal: 0 is its left and 1 its right.
fn side(index: usize) -> Affine3A {
    Affine3A::from_scale(vec3(1.0, 1.0 - 2.0 * index as f32, 1.0))
}

/// The legs of one side: the elbow, knee and fetlock of the foreleg, and the stifle, hock and fetlock of the hind.
type Legs = [[Vec3; 3]; 2];

/// How far ahead of square each foot stands, in metres: fore left and right, then hind.
type Strides = [f32; 4];

/// Legs that stand `square`, each swung from its top joint to its stride on one [`side`].
fn standing(square: [[[f32; 3]; 3]; 2], strides: Strides, which: usize) -> Legs {
    [0, 1].map(|leg| {
        let (joints, stride) = (square[leg], strides[2 * leg + which]);
        joints.map(|[x, y, z]| vec3(x + stride * (1.0 - z / joints[0][2]), y, z))
    })
}

/// A leaf-shaped ear along y from the origin, cupped towards x.
fn ear(b: &mut Builder, length: f32, width: f32, sides: usize) {
    let section = |&(along, spread): &(f32, f32)| -> Vec<Vec3> {
        let cupped = |at: glam::Vec2| vec3(0.18 * at.x + 0.6 * at.y * at.y - 0.4, 0.0, at.y);
        let ring = outline::circle(1.0, sides).into_iter();
        ring.map(|at| cupped(at) * spread * width / 2.0 + Vec3::Y * along * length).collect()
    };
    let sections = [(0.0, 0.45), (0.25, 0.72), (0.55, 1.0), (0.82, 0.78), (1.0, 0.2)];
    b.crease(85.0).loft(&sections.iter().map(section).collect::<Vec<_>>());
}

fn eye(b: &mut Builder, at: [f32; 3], radius: f32) {
    let ball = outline::arc([0.0, 0.0], [radius, 0.7 * radius], [-90.0, 90.0], 4);
    b.at(at, |b| b.finish(EYE).crease(80.0).lathe(Axis::Y, &ball, 7));
}

/// A cloven hoof on the ground under a fetlock.
fn hoof(b: &mut Builder, fetlock: Vec3, size: f32) {
    let claw = [[0.95, -0.5], [0.9, 0.1], [0.68, 1.1], [0.0, 1.3]];
    b.at(fetlock.with_z(0.0), |b| {
        b.finish(HOOF).crease(70.0).both_sides(|b| {
            let lean = glam::Mat3::from_cols(Vec3::X * 1.3, Vec3::Y * 0.62, vec3(-0.35, -0.1, 1.0)) * size;
            let place = Affine3A::from_mat3_translation(lean, vec3(0.6, 0.5, 0.0) * size);
            b.transformed(place, |b| b.lathe(Axis::Z, &claw, 7));
        });
    });
}

/// A few faces along a line of (point, radius), to be seen from afar.
fn rough_body(b: &mut Builder, spine: &[(Vec3, f32)], width: f32) {
    let ring = |&(centre, radius): &(Vec3, f32)| -> Vec<Vec3> {
        outline::circle(radius, 6).iter().map(|at| centre + vec3(0.0, at.x * width, at.y * 1.1)).collect()
    };
    b.crease(85.0).loft(&spine.iter().map(ring).collect::<Vec<_>>());
}

/// A stick for each leg, from `rise` over its top joint to the ground, to be seen from afar.
fn rough_legs(b: &mut Builder, legs: impl Fn(usize) -> Legs, rise: f32, radius: f32) {
    for which in 0..2 {
        for [top, _, foot] in legs(which) {
            b.transformed(side(which), |b| b.rod(top + Vec3::Z * rise, foot.with_z(0.0), radius, 3));
        }
    }
}

/// Noise over a body, from about -1 to 1, with `frequency` features to the metre.
fn markings(at: Vec3, frequency: f32, octaves: u32, seed: u32) -> f32 {
    let at = (at * frequency).as_dvec3();
    fractal(dvec2(at.x + 0.5 * at.y, 0.75 * at.z + 0.8 * at.y), octaves, seed)
}
