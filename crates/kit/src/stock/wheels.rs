//! Wheelsets: an axle along y with two flanged wheels.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use tidewater_scene::Model;

use super::{
    gear,
    palette::{BRAKE_DUST, GREASE, IRON, STEEL},
};
use crate::modelling::{Axis, Builder};

pub const WAGON_RADIUS: f32 = 0.5;

/// From the centre line to the back and the front of a tyre. Backs 1.36 m apart suit a gauge of 1.435 m.
pub const BACK: f32 = 0.68;
pub const FRONT: f32 = 0.815;
/// From the centre line to the middle of a tread.
pub const TREAD: f32 = 0.76;

pub static WAGON: LazyLock<Arc<Model>> = LazyLock::new(|| wheelset("wagon wheelset", WAGON_RADIUS, 8));

/// A wheelset with so many spokes to a wheel, or with discs if that is 0.
pub fn wheelset(name: &str, radius: f32, spokes: usize) -> Arc<Model> {
    on_axle(name, radius, spokes, 0.95)
}

/// The same with its bearings between its wheels, so that the axle does not stand out.
pub fn inside_wheelset(name: &str, radius: f32, spokes: usize) -> Arc<Model> {
    on_axle(name, radius, spokes, FRONT)
}

fn on_axle(name: &str, radius: f32, spokes: usize, reach: f32) -> Arc<Model> {
    let [mut far, mut near] = [(); 2].map(|()| {
        let mut b = Builder::new();
        b.finish(IRON.under(BRAKE_DUST, 0.55)).cylinder(Axis::Y, 0.075, -reach..reach, 6);
        b
    });
    far.both_sides(|b| b.cylinder(Axis::Y, radius, BACK..FRONT, 10));
    near.both_sides(|b| wheel(b, radius, spokes));
    gear::moving(name, [far, near], 0.0)
}

fn wheel(b: &mut Builder, radius: f32, spokes: usize) {
    const SIDES: usize = 28;
    let (rim, flange) = (radius - 0.085, radius + 0.028);
    if spokes == 0 {
        b.lathe(Axis::Y, &[[0.0, BACK], [flange, BACK]], SIDES);
        b.lathe(Axis::Y, &[[radius, FRONT], [rim, FRONT], [rim - 0.02, 0.75], [0.0, 0.8]], SIDES);
    } else {
        b.lathe(Axis::Y, &[[radius, FRONT], [rim, FRONT], [rim, BACK], [flange, BACK]], SIDES);
    }
    for spoke in 0..spokes {
        let out = Vec2::from_angle(std::f32::consts::TAU * spoke as f32 / spokes as f32);
        let at = |reach: f32| Vec3::new(out.x * reach, 0.75, out.y * reach);
        b.tube(&[at(0.08), at(rim + 0.01)], 0.032, 4);
    }
    b.finish(STEEL).lathe(Axis::Y, &[[flange, BACK], [radius + 0.003, 0.715], [radius, FRONT]], SIDES);
    b.finish(GREASE).cylinder(Axis::Y, 0.13, BACK - 0.01..0.85, 8);
}
