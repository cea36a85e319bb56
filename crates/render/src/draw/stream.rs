//! Instance data that is written afresh for each frame.

use std::ops::Range;

use bytemuck::Pod;

use crate::device::Gpu;

/// The largest buffer that every device allows: 3.7 million instances of parts.
const MOST_BYTES: usize = 256 << 20;

/// One vertex buffer for all of a frame's views. It grows, and never shrinks.
pub(super) struct Stream<T> {
    items: Vec<T>,
    pub buffer: wgpu::Buffer,
}

impl<T: Pod> Stream<T> {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { items: Vec::new(), buffer: gpu.buffer("instances", 1 << 16, wgpu::BufferUsages::VERTEX) }
    }

    /// Adds as many items as there is room for, and says where they will be.
    pub(super) fn extend(&mut self, items: impl Iterator<Item = T>) -> Range<u32> {
        let first = self.items.len() as u32;
        self.items.extend(items.take(MOST_BYTES / size_of::<T>() - self.items.len()));
        first..self.items.len() as u32
    }

    /// Sends what was added, starts again, and says whether there was room to spare.
    pub(super) fn upload(&mut self, gpu: &Gpu) -> bool {
        let had_room = self.items.len() < MOST_BYTES / size_of::<T>();
        let bytes: &[u8] = bytemuck::cast_slice(&self.items);
        if bytes.len() as u64 > self.buffer.size() {
            self.buffer =
                gpu.buffer("instances", bytes.len().next_power_of_two(), wgpu::BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
        self.items.clear();
        had_room
    }
}
