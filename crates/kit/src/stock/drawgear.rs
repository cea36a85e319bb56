//! Buffers, hooks, couplings and hoses. Each is built with its origin on the face of the headstock, at rail
//! height, and x pointing away from the vehicle.

use glam::{Vec2, Vec3};

use super::palette::{GREASE, IRON, RUBBER, RUST, STEEL};
use crate::modelling::{Axis, Builder, Finish, outline};

pub const BUFFER_LENGTH: f32 = 0.52;
pub const BUFFER_HEIGHT: f32 = 1.05;
const BUFFERS_APART: f32 = 1.74;

/// How far out from the headstock a link bears on the hook.
const HOOK_THROAT: f32 = 0.17;

/// A pair of buffers whose heads have these half widths across and up.
pub fn buffers(b: &mut Builder, casing: Finish, head: [f32; 2]) {
    b.both_sides(|b| {
        b.at([0.0, BUFFERS_APART / 2.0, BUFFER_HEIGHT], |b| {
            b.finish(casing).cuboid([0.0, -0.15, -0.125], [0.03, 0.15, 0.125]);
            b.crease(50.0).lathe(Axis::X, &[[0.115, 0.03], [0.09, 0.3], [0.0, 0.3]], 8);
            b.finish(STEEL.shaded(0.7)).lathe(Axis::X, &[[0.065, 0.3], [0.065, 0.47]], 8);
            b.scaled([1.0, head[0], head[1]], |b| {
                let rim = BUFFER_LENGTH - 0.02;
                b.finish(IRON).lathe(
                    Axis::X,
                    &[[0.0, 0.44], [1.0, rim - 0.025], [1.0, rim], [0.55, rim + 0.014]],
                    14,
                );
                b.finish(GREASE).lathe(Axis::X, &[[0.55, rim + 0.014], [0.0, BUFFER_LENGTH]], 14);
            });
        });
    });
}

/// The drawhook with three links, which either reach the hook of the next vehicle or hang.
pub fn coupling(b: &mut Builder, coupled: bool) {
    b.at([0.0, 0.0, BUFFER_HEIGHT], |b| {
        b.finish(IRON).cuboid([0.0, -0.11, -0.1], [0.025, 0.11, 0.1]);
        let hook = [
            [0.0, -0.05],
            [0.17, -0.085],
            [0.26, -0.04],
            [0.27, 0.04],
            [0.21, 0.1],
            [0.2, 0.02],
            [0.15, 0.0],
            [0.12, 0.06],
            [0.0, 0.05],
        ];
        b.extrude(Axis::Y, &hook, -0.025..0.025, 0.0);
        let joints = if coupled {
            [[0.09, 0.0], [0.36, -0.045], [0.62, -0.04], [2.0 * BUFFER_LENGTH - HOOK_THROAT, 0.02]]
        } else {
            [[0.09, 0.0], [0.11, -0.24], [0.11, -0.46], [0.11, -0.68]]
        };
        b.finish(RUST.shaded(0.8));
        for (index, ends) in joints.windows(2).enumerate() {
            let [from, to] = [ends[0], ends[1]].map(|[x, z]| Vec3::new(x, 0.0, z));
            link(b, from, to, index == 1);
        }
    });
}

/// A brake hose that hangs in a loop from a cock at `y` and `z`.
pub fn hose(b: &mut Builder, y: f32, z: f32, cock: Finish) {
    b.finish(cock).rod([0.0, y, z], [0.11, y, z], 0.034, 6);
    let path =
        [[0.1, 0.0, 0.0], [0.19, 0.0, -0.07], [0.23, 0.02, -0.26], [0.19, 0.06, -0.44], [0.08, 0.11, -0.48]];
    b.finish(RUBBER).tube(&path.map(|[x, in_by, down]| [x, y - in_by * y.signum(), z + down]), 0.027, 5);
}

fn link(b: &mut Builder, from: Vec3, to: Vec3, on_edge: bool) {
    let along = (to - from).normalize();
    let across = if on_edge { along.cross(Vec3::Y) } else { Vec3::Y };
    let half = Vec2::new(from.distance(to) / 2.0 + 0.018, 0.047);
    let mut ring = outline::rounded(&outline::rectangle(-half, half), 0.032, 1);
    ring.push(ring[0]);
    let path: Vec<Vec3> = ring.iter().map(|p| from.midpoint(to) + along * p.x + across * p.y).collect();
    b.tube(&path, 0.019, 4);
}
