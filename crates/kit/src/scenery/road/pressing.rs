//! Pressed steel: a rounded shell through level rings, whose surface can be found from the side or the end.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4, vec3};

use crate::modelling::{Builder, Finish};

/// A bonnet, a wing, a tub or a roof.
#[derive(Clone, Copy)]
pub struct Pressing {
    /// From the bottom up: a height, x at the back and at the front, and half the width. The corners between
    /// rings are rounded off.
    pub rings: &'static [[f32; 4]],
    /// The power of each ring's superellipse: 2 is an oval, and 8 is nearly square.
    pub squareness: f32,
    /// How far to each side a pair of them stands, or 0 for one in the middle.
    pub offset: f32,
    pub finish: Finish,
}

/// A pressing whose rings have been rounded.
pub struct Shell {
    pressing: Pressing,
    rings: Vec<Vec4>,
}

impl Pressing {
    /// The shell, after Chaikin's cutting of corners has been done this many times.
    pub fn rounded(self, times: usize) -> Shell {
        let mut rings: Vec<Vec4> = self.rings.iter().map(|&ring| ring.into()).collect();
        for _ in 0..times {
            let cuts =
                rings.windows(2).flat_map(|pair| [0.25, 0.75].map(|share| pair[0].lerp(pair[1], share)));
            let mut cut: Vec<Vec4> = cuts.collect();
            let last = cut.len() - 1;
            (cut[0], cut[last]) = (rings[0], rings[rings.len() - 1]);
            rings = cut;
        }
        Shell { pressing: self, rings }
    }
}

impl Shell {
    /// Its outer face, which is open underneath.
    pub fn build(&self, b: &mut Builder, sides: usize) {
        let Pressing { squareness, offset, finish, .. } = self.pressing;
        let round = |step: usize| {
            let out = Vec2::from_angle(TAU * (step % sides) as f32 / sides as f32);
            out / out.abs().powf(squareness).element_sum().powf(squareness.recip())
        };
        let plan: Vec<Vec2> = (0..=sides).map(round).collect();
        let row = |ring: &Vec4| -> Vec<Vec3> {
            let [z, back, front, half] = ring.to_array();
            let place = |at: &Vec2| vec3(back + (front - back) * (at.x + 1.0) / 2.0, offset + half * at.y, z);
            plan.iter().map(place).collect()
        };
        let rows: Vec<_> = self.rings.iter().map(row).collect();
        let half = |b: &mut Builder| b.finish(finish).crease(85.0).sheet(&rows);
        if offset > 0.0 { b.both_sides(half) } else { b.at(Vec3::ZERO, half) }
    }

    /// At a height: x at the middle, half the length and half the width.
    pub fn ring(&self, z: f32) -> Option<[f32; 3]> {
        let pair = self.rings.windows(2).find(|pair| (pair[0].x..pair[1].x).contains(&z))?;
        let [_, back, front, half] = pair[0].lerp(pair[1], (z - pair[0].x) / (pair[1].x - pair[0].x)).into();
        Some([back.midpoint(front), (front - back) / 2.0, half])
    }

    /// How far its side is from the centre line.
    pub fn side(&self, x: f32, z: f32) -> Option<f32> {
        let [middle, length, width] = self.ring(z)?;
        Some(self.pressing.offset + width * self.across((x - middle) / length)?)
    }

    /// How far its front (`end` is 1) or its back (-1) is from the origin.
    pub fn end(&self, end: f32, y: f32, z: f32) -> Option<f32> {
        let [middle, length, width] = self.ring(z)?;
        Some(middle * end + length * self.across((y.abs() - self.pressing.offset) / width)?)
    }

    /// One coordinate of the unit superellipse, from the other.
    fn across(&self, along: f32) -> Option<f32> {
        let power = self.pressing.squareness;
        (along.abs() <= 1.0).then(|| (1.0 - along.abs().powf(power)).powf(power.recip()))
    }
}
