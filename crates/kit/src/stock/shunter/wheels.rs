//! The wheels, the fly cranks on their axles outside the frames, and the rods that couple those.

use glam::{Vec2, Vec3};

use super::{AXLES, WHEEL_RADIUS};
use crate::{
    modelling::{Axis, Builder, outline},
    stock::{
        Gear,
        palette::{GREASE, OILED, RED},
        steam::drivers::Drivers,
        wheels::FRONT,
    },
};

/// From an axle to its crankpins.
const THROW: f32 = 0.3;
/// From the centre line to the two faces of a crank, and to the middle of a rod.
const CRANK: [f32; 2] = [1.1, 1.2];
const ROD_PLANE: f32 = 1.255;

pub fn gear() -> Vec<Gear> {
    // The wheels' own bosses are hidden behind the frames.
    let drivers = Drivers { radius: WHEEL_RADIUS, spokes: 14, throw: 0.1, weight: 70.0 };
    let model = drivers.model("shunter wheelset", fly_crank);
    let axles = AXLES.map(|x| Gear::axle(&model, x, WHEEL_RADIUS));
    axles.into_iter().chain(Gear::coupling_rods(&AXLES, WHEEL_RADIUS, THROW, ROD_PLANE)).collect()
}

fn fly_crank(b: &mut Builder) {
    let [inner, outer] = CRANK;
    b.finish(GREASE).cylinder(Axis::Y, 0.1, FRONT..inner, 12);
    let mut web = outline::arc([THROW, 0.0], [0.125; 2], [-80.0, 80.0], 8);
    web.push(Vec2::new(0.0, 0.18));
    web.extend(outline::arc(Vec2::ZERO, [0.32; 2], [132.0, 228.0], 8));
    web.push(Vec2::new(0.0, -0.18));
    b.finish(RED.under(GREASE, 0.68)).extrude(Axis::Y, &web, inner..outer, 0.014);
    b.finish(OILED.shaded(0.7)).lathe(
        Axis::Y,
        &[[0.1, outer], [0.095, outer + 0.008], [0.02, outer + 0.008], [0.0, outer + 0.002]],
        16,
    );
    b.at(Vec3::X * THROW, |b| b.cylinder(Axis::Y, 0.06, outer..ROD_PLANE, 10));
}
