//! Dairy and beef cattle, 1.38 m at the withers.

use glam::{Affine3A, Vec3, vec3};
use rayon::prelude::*;
use tidewater_land::noise::smoothstep;
use tidewater_scene::{Mesh, Model};

use super::{
    COAT, Carriage, Legs, MUD, Strides, ear, eye, hoof, markings, rough_body, rough_legs, side, standing,
};
use crate::{
    modelling::{Builder, Clay, Finish},
    scenery::{levels::Levels, surfaces::Surface},
};

const SKIN: Finish = Finish::new([170, 142, 126], 0.6);
const MUZZLE: Finish = Finish::new([122, 94, 88], 0.4);
const HORN: Finish = Finish::new([188, 174, 146], 0.45);
const WHITE_HAIR: Finish = Finish::new([208, 200, 184], 0.75);

/// How far the body sinks when she lies down.
const LYING_DROP: f32 = 0.6;

#[derive(Clone, Copy)]
struct Pose {
    head: Carriage,
    /// None if she is lying.
    strides: Option<Strides>,
    horned: bool,
    breeds: [Breed; 2],
}

#[derive(Clone, Copy, Debug)]
enum Breed {
    Friesian,
    Ayrshire,
    Hereford,
    Jersey,
}

const POSES: [Pose; 4] = [
    Pose {
        head: Carriage { poll: [1.13, 0.0, 1.41], nod: 42.0, turn: 0.0 },
        strides: Some([0.03, -0.06, -0.08, 0.1]),
        horned: true,
        breeds: [Breed::Ayrshire, Breed::Hereford],
    },
    Pose {
        head: Carriage { poll: [1.13, 0.04, 0.53], nod: 68.0, turn: 8.0 },
        strides: Some([0.2, -0.15, -0.12, 0.17]),
        horned: false,
        breeds: [Breed::Friesian, Breed::Hereford],
    },
    Pose {
        head: Carriage { poll: [1.13, -0.2, 1.36], nod: 38.0, turn: -42.0 },
        strides: Some([-0.14, 0.14, 0.2, -0.14]),
        horned: false,
        breeds: [Breed::Friesian, Breed::Jersey],
    },
    Pose {
        head: Carriage { poll: [1.1, -0.12, 0.95], nod: 36.0, turn: -24.0 },
        strides: None,
        horned: false,
        breeds: [Breed::Friesian, Breed::Ayrshire],
    },
];

/// Standing square, grazing, looking round and lying, each in two coats.
pub fn cows() -> Vec<Model> {
    let herd = |(pose, number): (&Pose, u32)| {
        let clay = pose.clay();
        let meshes = [pose.dressed(&clay, 0.034, true), pose.dressed(&clay, 0.085, false), pose.afar()];
        let (levels, head_from_model) = (Levels::new(meshes, 0.06), pose.head.frame().inverse());
        [0, 1].map(|coat| {
            let (breed, seed) = (pose.breeds[coat], 10 * number + 5 * coat as u32);
            levels.painted(&format!("{breed:?} cow"), &Surface::Hide.material(), |at, _, finish| {
                let splashed =
                    smoothstep(0.55, 0.0, at.z + pose.drop() / 2.0 + 0.35 * markings(at, 7.0, 2, 3));
                finish
                    .under(pose.hair(breed, at, head_from_model.transform_point3(at), seed), finish.tinted)
                    .under(MUD, 0.7 * splashed)
            })
        })
    };
    POSES.par_iter().zip(0..POSES.len() as u32).flat_map_iter(herd).collect()
}

impl Pose {
    fn drop(&self) -> f32 {
        if self.strides.is_some() { 0.0 } else { LYING_DROP }
    }

    fn legs(&self, which: usize) -> Legs {
        match self.strides {
            Some(strides) => {
                let fore = [[0.46, 0.175, 0.78], [0.48, 0.155, 0.4], [0.47, 0.15, 0.125]];
                let hind = [[-0.58, 0.19, 0.82], [-0.77, 0.165, 0.5], [-0.73, 0.17, 0.125]];
                standing([fore, hind], strides, which)
            }
            None => {
                let out = 0.1 * which as f32;
                let fore = [[0.46, 0.2, 0.2], [0.86, 0.17, 0.06], [0.58, 0.31, 0.04]];
                let hind =
                    [[-0.42, 0.26 + out, 0.24], [-0.74, 0.3 + out, 0.07], [-0.34, 0.36 + 2.0 * out, 0.04]];
                [fore, hind].map(|leg| leg.map(Vec3::from))
            }
        }
    }

    fn clay(&self) -> Clay {
        let mut clay = Clay::new(COAT);
        let down = Vec3::Z * self.drop();
        clay.transformed(Affine3A::from_translation(-down), trunk);
        for which in 0..2 {
            let [[elbow, knee, fore], [stifle, hock, hind]] = self.legs(which);
            clay.transformed(side(which), |c| {
                let point_of_shoulder = vec3(0.58, 0.16, 0.95) - down;
                c.fillet(0.06).limb(vec3(0.45, 0.1, 1.22) - down, point_of_shoulder, [0.1, 0.14], 0.62);
                c.limb(point_of_shoulder, elbow, [0.13, 0.11], 0.65);
                c.limb(vec3(-0.66, 0.15, 1.1) - down, stifle, [0.18, 0.165], 0.55);
                c.fillet(0.04).limb(elbow, knee, [0.105, 0.05], 0.85);
                c.limb(stifle - Vec3::X * 0.04, hock, [0.16, 0.058], 0.65);
                c.fillet(0.03).limb(hock + vec3(-0.055, 0.0, 0.07), hock, [0.03, 0.056], 0.85);
                c.lump(knee, [0.06, 0.058, 0.066]);
                for (joint, fetlock) in [(knee, fore), (hock, hind)] {
                    c.fillet(0.02).limb(joint, fetlock, [0.047, 0.042], 0.9);
                    c.limb(fetlock, fetlock + vec3(0.02, 0.0, -0.06), [0.053, 0.052], 1.0);
                }
            });
        }
        let frame = self.head.frame();
        let (root, nape) = (vec3(0.58, 0.0, 1.09) - down, frame.transform_point3(vec3(0.01, 0.0, -0.13)));
        let middle = root.midpoint(nape) * vec3(1.0, 0.6, 1.0);
        clay.fillet(0.06).limb(root, middle, [0.27, 0.2], 0.64);
        clay.fillet(0.02).limb(middle, nape, [0.195, 0.12], 0.7);
        let throat = frame.transform_point3(vec3(0.08, 0.0, -0.24));
        clay.fillet(0.07).limb(vec3(0.68, 0.0, 0.8) - down, throat, [0.12, 0.05], 0.35);
        clay.transformed(frame, head);
        clay
    }

    fn dressed(&self, clay: &Clay, cell: f32, near: bool) -> Mesh {
        let mut b = Builder::new();
        b.append(&clay.build(cell));
        b.finish(COAT).transformed(self.head.frame(), |b| {
            b.both_sides(|b| {
                let set = Affine3A::from_translation(vec3(0.04, 0.085, -0.085))
                    * Affine3A::from_rotation_y(-0.7)
                    * Affine3A::from_rotation_x(0.12);
                b.transformed(set, |b| ear(b, 0.2, 0.115, if near { 10 } else { 4 }));
                if near {
                    eye(b, [0.175, 0.106, -0.06], 0.018);
                    eye(b, [0.497, 0.044, -0.06], 0.016);
                }
                if self.horned {
                    horn(b, if near { 7 } else { 3 });
                }
            });
        });
        let sway = self.strides.map_or(-0.3, |strides| strides[0] * 0.6);
        let tail = [(-0.76, 1.325, 0.04), (-0.89, 1.29, 0.036), (-0.945, 1.1, 0.022), (-0.945, 0.72, 0.014)];
        let switch = [(-0.94, 0.62, 0.036), (-0.93, 0.48, 0.04), (-0.92, 0.34, 0.006)];
        let ring = |&(x, z, radius): &(f32, f32, f32)| {
            let lying = (self.drop() + 0.04 - z).max(0.0);
            let centre = vec3(x + lying, sway * (1.33 - z) - lying, (z - self.drop()).max(0.04));
            (centre, radius)
        };
        let tail: Vec<_> = tail.iter().chain(&switch).map(ring).collect();
        taper(&mut b, &tail, if near { 7 } else { 3 });
        if near && self.strides.is_some() {
            for which in 0..2 {
                b.transformed(side(which), |b| {
                    self.legs(which).iter().for_each(|leg| hoof(b, leg[2], 0.05));
                    for x in [-0.53, -0.38] {
                        b.finish(SKIN.shaded(0.9)).rod([x, 0.06, 0.55], [x + 0.01, 0.07, 0.44], 0.013, 5);
                    }
                });
            }
        }
        b.build()
    }

    fn afar(&self) -> Mesh {
        let mut b = Builder::new();
        let body = [(-0.86, 1.08, 0.25), (-0.15, 0.96, 0.39), (0.62, 1.02, 0.32)];
        let mut spine = body.map(|(x, z, radius)| (vec3(x, 0.0, z - self.drop()), radius)).to_vec();
        let head = [([0.03, 0.0, -0.12], 0.14), ([0.5, 0.0, -0.07], 0.07)];
        spine.extend(head.map(|(at, radius)| (self.head.frame().transform_point3(at.into()), radius)));
        rough_body(b.finish(COAT), &spine, 0.85);
        rough_legs(&mut b, |which| self.legs(which), 0.15, 0.07);
        b.build()
    }

    fn hair(&self, breed: Breed, at: Vec3, on_head: Vec3, seed: u32) -> Finish {
        let face = smoothstep(0.36, 0.3, on_head.distance(vec3(0.27, 0.0, -0.08)));
        let at = at + Vec3::Z * self.drop();
        let under = smoothstep(0.85, 0.45, at.z) * (1.0 - face);
        let ragged = markings(at, 9.0, 2, seed);
        let blaze = face
            * smoothstep(0.06, 0.02, on_head.y.abs() + 0.08 * on_head.x)
            * smoothstep(-0.1, -0.05, on_head.z);
        let pied = |frequency, bias: f32| {
            let patches = markings(at, frequency, 3, seed) + bias + 0.7 * under
                - face
                - 0.3 * smoothstep(0.6, 0.9, at.x);
            smoothstep(-0.03, 0.03, patches).max(blaze)
        };
        let (colour, white) = match breed {
            Breed::Friesian => ([24, 23, 23], pied(2.1, -0.05)),
            Breed::Ayrshire => ([92, 54, 36], pied(3.2, 0.04)),
            Breed::Hereford => {
                let belly = smoothstep(0.1, 0.07, at.y.abs() + 0.04 * ragged)
                    * smoothstep(0.8, 0.72, at.z)
                    * smoothstep(0.9, 0.8, at.x);
                let socks = smoothstep(0.3, 0.24, at.z + 0.1 * ragged);
                let ears = smoothstep(0.12, 0.14, on_head.y.abs());
                ([82, 48, 33], smoothstep(0.3, 0.6, face * (1.0 - ears) + 0.2 * ragged).max(belly).max(socks))
            }
            Breed::Jersey => ([136, 106, 74], 0.0),
        };
        let points = if matches!(breed, Breed::Jersey) { 0.42 * face + 0.25 * under } else { 0.0 };
        let tone = 1.0 - points + 0.24 * markings(at, 2.5, 3, seed + 1) + 0.1 * ragged;
        let stained = WHITE_HAIR.under(MUD, 0.12 + 0.25 * ragged + 0.25 * smoothstep(-0.4, -0.9, at.x));
        Finish::new(colour, 0.74).shaded(tone).under(stained, white)
    }
}

/// The barrel, hung from a straight back between the withers and the bony hips.
fn trunk(c: &mut Clay) {
    c.lump([-0.08, 0.0, 0.9], [0.55, 0.375, 0.37]);
    c.fillet(0.1).lump([0.38, 0.0, 0.98], [0.34, 0.215, 0.34]);
    c.lump([-0.62, 0.0, 1.08], [0.23, 0.17, 0.21]);
    c.fillet(0.08).lump([-0.3, 0.0, 1.235], [0.32, 0.18, 0.07]);
    c.limb([0.48, 0.0, 1.315], [-0.05, 0.0, 1.275], [0.055, 0.045], 1.0);
    c.fillet(0.05).limb([-0.3, 0.0, 1.29], [-0.8, 0.0, 1.315], [0.045, 0.04], 1.0);
    c.fillet(0.08).lump([0.62, 0.0, 0.77], [0.14, 0.09, 0.13]);
    c.both_sides(|c| {
        let hook = [-0.46, 0.195, 1.275];
        c.fillet(0.1).limb([-0.48, 0.08, 1.22], hook, [0.07, 0.035], 1.0);
        c.fillet(0.06).limb([-0.5, 0.16, 1.24], [-0.84, 0.095, 1.235], [0.04, 0.04], 1.0);
    });
    c.finish(SKIN).fillet(0.04).limb([-0.66, 0.0, 0.8], [-0.52, 0.0, 0.66], [0.1, 0.13], 0.9);
    c.both_sides(|c| c.lump([-0.45, 0.05, 0.63], [0.17, 0.095, 0.13]));
}

fn head(c: &mut Clay) {
    c.fillet(0.02).lump([0.11, 0.0, -0.065], [0.15, 0.108, 0.08]);
    c.limb([0.01, -0.045, -0.035], [0.01, 0.045, -0.035], [0.042; 2], 1.0);
    c.limb([0.18, 0.0, -0.075], [0.43, 0.0, -0.068], [0.084, 0.06], 1.0);
    c.limb([0.16, 0.0, -0.17], [0.43, 0.0, -0.135], [0.11, 0.046], 0.84);
    c.fillet(0.025).both_sides(|c| c.lump([0.155, 0.078, -0.045], [0.042, 0.034, 0.034]));
    c.finish(MUZZLE).lump([0.465, 0.0, -0.082], [0.048, 0.08, 0.07]);
}

fn horn(b: &mut Builder, sides: usize) {
    let curve = [
        [0.01, 0.07, -0.03],
        [0.0, 0.15, -0.02],
        [-0.02, 0.21, 0.03],
        [-0.06, 0.22, 0.1],
        [-0.11, 0.2, 0.14],
    ];
    let radii = [0.027, 0.024, 0.019, 0.012, 0.003];
    taper(b.finish(HORN), &Vec::from_iter(curve.map(Vec3::from).into_iter().zip(radii)), sides);
}

/// A round loft along a line of (point, radius).
fn taper(b: &mut Builder, line: &[(Vec3, f32)], sides: usize) {
    let mut across = Vec3::ONE;
    let ring = |index: usize| -> Vec<Vec3> {
        let along = (line[(index + 1).min(line.len() - 1)].0 - line[index.saturating_sub(1)].0).normalize();
        across = across.reject_from_normalized(along).normalize();
        let (centre, radius) = line[index];
        let round = crate::modelling::outline::circle(radius, sides).into_iter();
        round.map(|at| centre + across * at.x + along.cross(across) * at.y).collect()
    };
    b.crease(125.0).loft(&(0..line.len()).map(ring).collect::<Vec<_>>());
}
