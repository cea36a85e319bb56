//! Spoked driving wheels, with their cranks and balance weights.

use std::{f32::consts::TAU, sync::Arc};

use glam::{Affine3A, Vec2, Vec3};
use tidewater_scene::Model;

use crate::{
    modelling::{Axis, Builder, outline},
    stock::{
        gear,
        palette::{BRAKE_DUST, GREASE, IRON, OILED, STEEL},
        wheels::{BACK, FRONT},
    },
};

/// From the centre line to the middle of a coupling rod.
pub const ROD_PLANE: f32 = 0.915;
const SIDES: usize = 48;

/// A pair of wheels on their axle.
#[derive(Clone, Copy)]
pub struct Drivers {
    pub radius: f32,
    pub spokes: usize,
    /// From the axle to a crankpin.
    pub throw: f32,
    /// The degrees of the rim that a balance weight covers.
    pub weight: f32,
}

impl Drivers {
    /// `more` adds to the left wheel, whose crank points along +x.
    pub fn model(self, name: &str, more: impl Fn(&mut Builder)) -> Arc<Model> {
        let [mut far, mut near] = [Builder::new(), Builder::new()];
        far.finish(IRON.shaded(0.8)).both_sides(|b| b.cylinder(Axis::Y, self.radius, BACK..FRONT, 12));
        near.finish(GREASE).cylinder(Axis::Y, 0.11, -BACK..BACK, 10);
        gear::quartered(&mut near, |b| {
            self.wheel(b);
            more(b);
        });
        gear::moving(name, [far, near], 0.0)
    }

    fn wheel(self, b: &mut Builder) {
        let Self { radius, throw, .. } = self;
        let (tyre, rim, flange) = (radius - 0.07, radius - 0.13, radius + 0.028);
        b.finish(STEEL).lathe(
            Axis::Y,
            &[[flange, BACK + 0.012], [radius + 0.002, 0.715], [radius, FRONT - 0.008]],
            SIDES,
        );
        let face = [
            [radius, FRONT - 0.008],
            [radius - 0.008, FRONT],
            [tyre, FRONT],
            [tyre - 0.006, FRONT - 0.016],
            [rim, FRONT - 0.03],
            [rim, BACK],
            [flange, BACK + 0.012],
        ];
        b.finish(IRON.under(BRAKE_DUST, 0.45)).lathe(Axis::Y, &face, SIDES);

        let oval = outline::circle(1.0, 6);
        let section = |reach: f32, y: f32, half: Vec2| -> Vec<Vec3> {
            oval.iter().map(|at| Vec3::new(reach, y + at.x * half.x, at.y * half.y)).collect()
        };
        let spoke = [
            section(0.14, 0.775, Vec2::new(0.062, 0.028)),
            section(rim + 0.01, 0.745, Vec2::new(0.042, 0.02)),
        ];
        for index in 0..self.spokes {
            let turn = Affine3A::from_rotation_y(TAU * (index as f32 + 0.5) / self.spokes as f32);
            b.transformed(turn, |b| b.crease(80.0).loft(&spoke));
        }
        let weight = outline::arc(
            Vec2::ZERO,
            [rim + 0.005; 2],
            [180.0 - self.weight / 2.0, 180.0 + self.weight / 2.0],
            12,
        );
        b.extrude(Axis::Y, &weight, BACK + 0.01..FRONT - 0.005, 0.008);

        let mut boss = outline::arc(Vec2::ZERO, [0.21; 2], [76.0, 284.0], 14);
        boss.extend(outline::arc([throw, 0.0], [0.13; 2], [-76.0, 76.0], 10));
        b.finish(IRON.under(GREASE, 0.6)).extrude(Axis::Y, &boss, BACK..0.865, 0.018);
        b.finish(OILED).lathe(Axis::Y, &[[0.105, 0.86], [0.1, 0.872], [0.02, 0.872], [0.0, 0.862]], 20);
        b.at(Vec3::X * throw, |b| b.cylinder(Axis::Y, 0.06, 0.86..ROD_PLANE, 10));
    }
}
