//! Seeded numbers that are the same on every machine.

/// A linear congruential generator with Knuth's MMIX constants, of which the high bits are used.
#[derive(Default)]
pub(crate) struct Random(pub u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        self.0 >> 32
    }

    pub fn below(&mut self, count: usize) -> usize {
        ((self.next() * count as u64) >> 32) as usize
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32
    }
}
