//! Sums of noise at one point of the planet. The noise is solid, so it has no seam and no pole.

use glam::{DMat3, DVec3, Vec3};

use crate::noise::{self, smoothstep};

/// Each octave is turned by this, which hides the lattice, and is twice as fine.
const TURN: DMat3 = DMat3::from_cols_array(&[0.0, 1.6, 1.2, -1.6, 0.72, -0.96, -1.2, -0.96, 1.28]);

#[derive(Clone, Copy)]
pub(super) struct Octaves {
    /// Metres from the centre, in the planet's frame.
    pub point: DVec3,
    /// Metres between samples. Finer octaves are left out, since they would alias.
    pub texel: f32,
    pub seed: u32,
    /// Metres to a layout whose country is made to suit it, and otherwise the greatest number.
    pub from_home: f32,
}

/// One layer of noise.
pub(super) struct Octave {
    /// From about -1 to 1.
    pub value: f32,
    /// The width of its features.
    pub metres: f32,
    /// From 1 down to 0 as they become too fine to sample.
    pub kept: f32,
}

impl Octaves {
    /// At most `count` octaves, from features `metres` across. Each `layer` has noise of its own.
    pub(super) fn each(self, metres: f32, count: u32, layer: u32) -> impl Iterator<Item = Octave> {
        let mut at = self.point / f64::from(metres);
        let seed = self.seed.wrapping_add(1).wrapping_mul(7_919).wrapping_add(layer * 32);
        let sizes = (0..count).map(move |index| (index, metres / (1 << index) as f32));
        sizes.take_while(move |(_, metres)| self.texel < 0.6 * metres).map(move |(index, metres)| {
            at = TURN * at * if index == 0 { 0.5 } else { 1.0 } + 17.3;
            let kept = smoothstep(0.6 * metres, 0.25 * metres, self.texel);
            Octave { value: noise::solid(at, seed.wrapping_add(index)), metres, kept }
        })
    }

    /// Their sum, with each `gain` times as strong as the last.
    pub(super) fn sum(self, metres: f32, count: u32, gain: f32, layer: u32) -> f32 {
        let add = |(sum, strength), it: Octave| (sum + strength * it.kept * it.value, strength * gain);
        self.each(metres, count, layer).fold((0.0, 1.0), add).0
    }

    /// Metres that push a point about `by` in swirls `metres` across.
    pub(super) fn swirl(self, metres: f32, by: f32, layer: u32) -> Vec3 {
        Vec3::from([0, 1, 2].map(|axis| by * self.sum(metres, 1, 0.0, layer + axis)))
    }

    pub(super) fn pushed(self, by: Vec3) -> Self {
        Self { point: self.point + by.as_dvec3(), ..self }
    }

    /// From 0 within `near` metres of a layout whose country suits it, to 1 beyond `far`.
    pub(super) fn away(self, near: f32, far: f32) -> f32 {
        smoothstep(near, far, self.from_home)
    }

    /// The sine of the latitude.
    pub(super) fn northing(self) -> f32 {
        (self.point.z / self.point.length()) as f32
    }
}
