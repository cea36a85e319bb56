//! Buffers, hooks, couplings and hoses. Each is built with its origin on the face of the headstock, at rail
//! height, and x pointing away from the vehicle.

use std::sync::{Arc, LazyLock};

use glam::Vec3;
use tidewater_scene::{Model, Part};

use super::{
    Size,
    layers::INTERIOR_FROM,
    materials,
    palette::{GREASE, IRON, RUBBER, RUST, STEEL},
};
use crate::modelling::{Axis, Builder, Finish, outline};

pub const BUFFER_LENGTH: f32 = 0.52;
pub const BUFFER_HEIGHT: f32 = 1.05;
const BUFFERS_APART: f32 = 1.74;

/// Metres out from the headstock at which a chain hangs.
const PIVOT: f32 = 0.09;
/// Metres on from there to where another vehicle's chain bears on the hook.
pub const HOOK_REACH: f32 = 0.08;
/// Metres from one joint of a chain to the next.
pub const LINK_LENGTH: f32 = 0.28;

/// Where the front chain hangs from.
pub fn pivot(size: Size) -> Vec3 {
    Vec3::new(size.headstock() + PIVOT, 0.0, BUFFER_HEIGHT)
}

/// A pair of buffers whose heads have these half widths across and up.
pub fn buffers(b: &mut Builder, casing: Finish, head: [f32; 2]) {
    b.both_sides(|b| {
        b.at([0.0, BUFFERS_APART / 2.0, BUFFER_HEIGHT], |b| {
            b.finish(casing).cuboid([0.0, -0.15, -0.125], [0.03, 0.15, 0.125]);
            b.crease(50.0).lathe(Axis::X, &[[0.115, 0.03], [0.09, 0.3], [0.0, 0.3]], 12);
            b.finish(STEEL.shaded(0.7)).lathe(Axis::X, &[[0.065, 0.3], [0.065, 0.47]], 12);
            b.scaled([1.0, head[0], head[1]], |b| {
                let rim = BUFFER_LENGTH - 0.02;
                b.finish(IRON).lathe(
                    Axis::X,
                    &[[0.0, 0.44], [1.0, rim - 0.025], [1.0, rim], [0.55, rim + 0.014]],
                    20,
                );
                b.finish(GREASE).lathe(Axis::X, &[[0.55, rim + 0.014], [0.0, BUFFER_LENGTH]], 20);
            });
        });
    });
}

/// The drawhook. Its chain moves, so that is no part of the body.
pub fn hook(b: &mut Builder) {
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
    });
}

/// A brake hose that hangs in a loop from a cock at `y` and `z`.
pub fn hose(b: &mut Builder, y: f32, z: f32, cock: Finish) {
    b.finish(cock).rod([0.0, y, z], [0.11, y, z], 0.034, 6);
    let path =
        [[0.1, 0.0, 0.0], [0.19, 0.0, -0.07], [0.23, 0.02, -0.26], [0.19, 0.06, -0.44], [0.08, 0.11, -0.48]];
    b.finish(RUBBER).tube(&path.map(|[x, in_by, down]| [x, y - in_by * y.signum(), z + down]), 0.027, 5);
}

/// One link of a chain, lying flat from its origin along x.
pub fn link() -> Arc<Model> {
    static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| {
        let ends = [(LINK_LENGTH - 0.03, -90.0), (0.03, 90.0)];
        let mut ring =
            ends.map(|(x, from)| outline::arc([x, 0.0], [0.047; 2], [from, from + 180.0], 4)).concat();
        ring.push(ring[0]);
        let mut b = Builder::new();
        b.finish(RUST.shaded(0.8)).tube(&ring.iter().map(|at| at.extend(0.0)).collect::<Vec<_>>(), 0.018, 5);
        let part =
            Part::new(b.build(), &materials::IRONWORK).within(INTERIOR_FROM..f32::INFINITY).shadowless();
        Arc::new(Model { name: "chain link".to_owned(), parts: vec![part] })
    });
    MODEL.clone()
}
