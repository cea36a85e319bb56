//! Rectangles of pixels.

use glam::UVec2;

/// From `low` up to but not including `high`. Rows count down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub low: UVec2,
    pub high: UVec2,
}

impl Region {
    pub(crate) fn is_empty(self) -> bool {
        self.low.cmpge(self.high).any()
    }

    /// The least that holds both.
    pub(crate) fn with(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Keeps a pass's draws within it.
    pub(crate) fn confine(self, pass: &mut wgpu::RenderPass) {
        let size = self.high - self.low;
        pass.set_scissor_rect(self.low.x, self.low.y, size.x, size.y);
    }
}
