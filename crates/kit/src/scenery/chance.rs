//! Random points, directions and choices.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use tidewater_land::noise::Random;

/// Draws shapes from a stream of random numbers.
pub trait Chance {
    /// From `-reach` to `reach`.
    fn within(&mut self, reach: f32) -> f32;
    /// A unit vector in the plane.
    fn bearing(&mut self) -> Vec2;
    /// A point in the unit disc.
    fn in_disc(&mut self) -> Vec2;
    /// A unit vector in space.
    fn direction(&mut self) -> Vec3;
    /// One of some choices.
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T;
}

impl Chance for Random {
    fn within(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    fn bearing(&mut self) -> Vec2 {
        Vec2::from_angle(self.unit() * TAU)
    }

    fn in_disc(&mut self) -> Vec2 {
        self.bearing() * self.unit().sqrt()
    }

    fn direction(&mut self) -> Vec3 {
        let z = self.within(1.0);
        (self.bearing() * (1.0 - z * z).sqrt()).extend(z)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.unit() * choices.len() as f32) as usize]
    }
}
