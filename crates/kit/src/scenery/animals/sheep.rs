//! Ewes in full fleece, 0.75 m at the shoulder.

use glam::{Affine3A, Vec3, vec3};
use rayon::prelude::*;
use tidewater_land::noise::{Random, smoothstep};
use tidewater_scene::{Mesh, Model};

use super::{
    COAT, Carriage, Legs, MUD, Strides, ear, eye, hoof, markings, rough_body, rough_legs, side, standing,
};
use crate::{
    modelling::{Builder, Clay, Finish},
    scenery::{chance::Chance, levels::Levels, surfaces::Surface},
};

/// The face and legs, which take the breed's colour where the fleece does not.
const BARE: Finish = Finish::new([40, 36, 34], 0.7);
const WOOL: Finish = Finish::new([190, 178, 152], 1.0);

/// How far the body sinks when she lies down.
const LYING_DROP: f32 = 0.29;

struct Pose {
    head: Carriage,
    /// None if she is lying.
    strides: Option<Strides>,
}

const POSES: [Pose; 4] = [
    Pose {
        head: Carriage { poll: [0.56, -0.05, 0.87], nod: 26.0, turn: -32.0 },
        strides: Some([0.02, -0.03, -0.04, 0.05]),
    },
    Pose {
        head: Carriage { poll: [0.6, 0.0, 0.28], nod: 66.0, turn: 0.0 },
        strides: Some([0.09, -0.08, -0.07, 0.08]),
    },
    Pose {
        head: Carriage { poll: [0.58, 0.09, 0.29], nod: 60.0, turn: 25.0 },
        strides: Some([-0.06, 0.07, 0.06, -0.05]),
    },
    Pose { head: Carriage { poll: [0.53, 0.03, 0.6], nod: 22.0, turn: 20.0 }, strides: None },
];

/// Standing, grazing and lying, each with a black face and with a white one.
pub fn sheep() -> Vec<Model> {
    let flock = |(pose, seed): (&Pose, u32)| {
        let clay = pose.clay(seed);
        let meshes = [pose.dressed(&clay, 0.026, true), pose.dressed(&clay, 0.065, false), pose.afar()];
        let levels = Levels::new(meshes, 0.035);
        let breeds =
            [("black-faced", BARE, [150, 62, 50]), ("white-faced", WOOL.shaded(1.08), [62, 84, 130])];
        breeds.map(|(name, face, raddle)| {
            levels.painted(&format!("{name} sheep"), &Surface::Fleece.material(), |at, _, finish| {
                let at = at + Vec3::Z * pose.drop();
                let locks = markings(at, 14.0, 2, seed);
                let trailing =
                    smoothstep(0.55, 0.25, at.z + 0.15 * locks) + smoothstep(-0.35, -0.6, at.x) / 2.0;
                // The farmer's mark.
                let mark = smoothstep(0.1, 0.03, at.distance(vec3(-0.22, -0.1, 0.76)) + 0.06 * locks);
                let wool = WOOL.shaded(1.0 + 0.1 * locks + 0.1 * markings(at, 3.0, 1, seed + 9));
                let wool = wool.under(MUD, 0.45 * trailing).under(Finish::new(raddle, 1.0), 0.65 * mark);
                let bare = if finish.roughness > 0.65 { face } else { finish };
                bare.under(MUD, 0.6 * smoothstep(0.18, 0.0, at.z)).under(wool, finish.tinted)
            })
        })
    };
    POSES.par_iter().zip(0..POSES.len() as u32).flat_map_iter(flock).collect()
}

impl Pose {
    fn drop(&self) -> f32 {
        if self.strides.is_some() { 0.0 } else { LYING_DROP }
    }

    fn legs(&self, which: usize) -> Legs {
        match self.strides {
            Some(strides) => {
                let fore = [[0.25, 0.1, 0.4], [0.26, 0.09, 0.21], [0.255, 0.09, 0.06]];
                let hind = [[-0.29, 0.115, 0.43], [-0.39, 0.1, 0.25], [-0.37, 0.1, 0.06]];
                standing([fore, hind], strides, which)
            }
            None => [
                [[0.25, 0.12, 0.1], [0.48, 0.1, 0.03], [0.33, 0.19, 0.02]].map(Vec3::from),
                [[-0.22, 0.17, 0.13], [-0.36, 0.23, 0.04], [-0.14, 0.28, 0.02]].map(Vec3::from),
            ],
        }
    }

    fn clay(&self, seed: u32) -> Clay {
        let (mut clay, mut random) = (Clay::new(COAT), Random::new(seed));
        let down = Vec3::Z * self.drop();
        let (rump, chest) = (vec3(-0.27, 0.0, 0.52) - down, vec3(0.2, 0.0, 0.515) - down);
        clay.limb(rump, chest, [0.23, 0.22], 1.0);
        clay.lump(vec3(-0.05, 0.0, 0.47) - down, [0.32, 0.265, 0.225]);
        clay.fillet(0.03).limb(
            rump + vec3(-0.21, 0.0, 0.09),
            rump + vec3(-0.26, 0.0, -0.1),
            [0.04, 0.03],
            1.0,
        );
        let frame = self.head.frame();
        let nape = frame.transform_point3(vec3(-0.05, 0.0, -0.075));
        clay.fillet(0.06).limb(chest + vec3(0.08, 0.0, 0.02), nape, [0.185, 0.085], 0.9);
        // The fleece parts into upright locks.
        for _ in 0..110 {
            let out = random.direction();
            let along = (0.5 + out.x * 0.9).clamp(0.0, 1.0);
            let out = out.with_x(out.x.powi(5)).normalize();
            let centre = rump.lerp(chest, along) + out * vec3(0.2, 0.212, 0.188);
            clay.fillet(0.035)
                .lump(centre, vec3(0.04, 0.04, 0.05 + 0.03 * out.y.abs()) * random.between(0.8, 1.2));
        }
        for which in 0..2 {
            clay.transformed(side(which), |c| {
                for ([top, joint, fetlock], girth) in self.legs(which).into_iter().zip([0.08, 0.115]) {
                    c.finish(COAT).fillet(0.04);
                    c.limb(top + Vec3::Z * 0.06, top.lerp(joint, 0.55), [girth, 0.05], 0.85);
                    c.finish(BARE).fillet(0.012).limb(top, joint, [0.042, 0.028], 1.0);
                    c.limb(joint, fetlock - Vec3::Z * 0.02, [0.024, 0.023], 1.0);
                }
            });
        }
        clay.transformed(frame, |c| {
            c.finish(BARE).fillet(0.015).lump([0.06, 0.0, -0.05], [0.08, 0.06, 0.055]);
            c.fillet(0.03).limb([0.09, 0.0, -0.045], [0.215, 0.0, -0.056], [0.046, 0.03], 0.95);
            c.limb([0.07, 0.0, -0.095], [0.2, 0.0, -0.08], [0.048, 0.02], 0.85);
        });
        clay
    }

    fn dressed(&self, clay: &Clay, cell: f32, near: bool) -> Mesh {
        let mut b = Builder::new();
        b.append(&clay.build(cell));
        b.finish(BARE).transformed(self.head.frame(), |b| {
            b.both_sides(|b| {
                let set =
                    Affine3A::from_translation(vec3(0.035, 0.05, -0.03)) * Affine3A::from_rotation_x(-0.15);
                b.transformed(set, |b| ear(b, 0.125, 0.06, if near { 8 } else { 4 }));
                if near {
                    eye(b, [0.095, 0.053, -0.036], 0.011);
                    eye(b, [0.238, 0.012, -0.048], 0.008);
                }
            });
        });
        if near && self.strides.is_some() {
            for which in 0..2 {
                b.transformed(side(which), |b| {
                    self.legs(which).iter().for_each(|leg| hoof(b, leg[2], 0.022))
                });
            }
        }
        b.build()
    }

    fn afar(&self) -> Mesh {
        let mut b = Builder::new();
        let body = [(-0.5, 0.19), (-0.1, 0.28), (0.36, 0.22)];
        let mut spine = body.map(|(x, radius)| (vec3(x, 0.0, 0.5 - self.drop()), radius)).to_vec();
        let [poll, nose] = [0.0, 0.24].map(|x| self.head.frame().transform_point3(vec3(x, 0.0, -0.06)));
        spine.push((poll, 0.08));
        rough_body(b.finish(COAT), &spine, 1.0);
        b.finish(BARE).rod(poll, nose, 0.06, 3);
        rough_legs(&mut b, |which| self.legs(which), 0.0, 0.03);
        b.build()
    }
}
