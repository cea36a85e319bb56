//! Wheelsets: an axle along y with two flanged wheels.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use tidewater_scene::{Model, Part};

use super::{
    layers::FITTINGS_FROM,
    materials,
    palette::{BRAKE_DUST, GREASE, IRON, STEEL, blotches},
};
use crate::modelling::{Axis, Builder, recolour};

pub const WAGON_RADIUS: f32 = 0.5;

/// From the centre line to the back and the front of a tyre. Backs 1.36 m apart suit a gauge of 1.435 m.
const BACK: f32 = 0.68;
const FRONT: f32 = 0.815;
/// From the centre line to the middle of a tread.
pub const TREAD: f32 = 0.76;

/// A wheel turns under its vehicle, so shade cannot be baked into any one side of it.
const SKY_LIGHT: u8 = 190;

pub static WAGON: LazyLock<Arc<Model>> = LazyLock::new(|| wheelset("wagon wheelset", WAGON_RADIUS, 8));

/// A wheelset with so many spokes to a wheel, or with discs if that is 0.
pub fn wheelset(name: &str, radius: f32, spokes: usize) -> Arc<Model> {
    let part = |shapes: &dyn Fn(&mut Builder)| {
        let mut b = Builder::new();
        b.finish(IRON.under(BRAKE_DUST, 0.55)).cylinder(Axis::Y, 0.075, -0.95..0.95, 6);
        b.both_sides(shapes);
        let mut mesh = b.build();
        recolour(&mut mesh, |at, _, finish| finish.shaded(0.85 + 0.3 * blotches(at, [0.3; 3], 5)));
        mesh.vertices.iter_mut().for_each(|vertex| vertex.colour[3] = SKY_LIGHT);
        Part::new(mesh, &materials::IRONWORK)
    };
    let far = part(&|b| b.cylinder(Axis::Y, radius, BACK..FRONT, 10)).within(0.0..FITTINGS_FROM);
    let near = part(&|b| wheel(b, radius, spokes)).within(FITTINGS_FROM..f32::INFINITY);
    Arc::new(Model { name: name.to_owned(), parts: vec![far, near] })
}

fn wheel(b: &mut Builder, radius: f32, spokes: usize) {
    const SIDES: usize = 20;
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
