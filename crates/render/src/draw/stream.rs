//! Instance data that is written afresh for each frame.

use std::ops::Range;

use bytemuck::Pod;

use crate::device::Gpu;

/// The largest buffer that every device allows: 3.9 million instances of parts.
pub(super) const MOST_BYTES: usize = 256 << 20;

/// One vertex buffer for all of a frame's views.
pub(super) struct Stream<T> {
    items: Vec<T>,
    pub buffer: wgpu::Buffer,
}

impl<T: Pod> Stream<T> {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { items: Vec::new(), buffer: buffer(gpu, 0) }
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
        make_room(gpu, &mut self.buffer, bytes.len());
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
        self.items.clear();
        had_room
    }
}

/// The size of a buffer for so many bytes, and for an eighth more.
pub(super) fn room_for(bytes: usize) -> usize {
    (bytes + bytes / 8 + 1).next_multiple_of(1 << 16).min(MOST_BYTES)
}

pub(super) fn buffer(gpu: &Gpu, bytes: usize) -> wgpu::Buffer {
    gpu.buffer("instances", room_for(bytes), wgpu::BufferUsages::VERTEX)
}

/// Replaces a buffer that is too small.
pub(super) fn make_room(gpu: &Gpu, own: &mut wgpu::Buffer, bytes: usize) {
    if bytes as u64 > own.size() {
        *own = buffer(gpu, bytes);
    }
}
