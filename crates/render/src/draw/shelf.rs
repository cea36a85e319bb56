//! Buffers that small meshes share, so that a run of draws binds them once.

use bytemuck::Pod;
use wgpu::BufferUsages;

use crate::device::{Gpu, Tally};

/// Bytes in a shared buffer. It lasts as long as any mesh in it, so it is not large.
const SHARED: usize = 1 << 19;
/// A list of more bytes than this has a buffer of its own.
pub(super) const LARGE: usize = SHARED / 8;

/// Where some items are on the device.
#[derive(Clone)]
pub(super) struct Place {
    pub buffer: wgpu::Buffer,
    pub first: u32,
}

/// For items of one type.
pub(super) struct Shelf {
    usage: BufferUsages,
    /// The room that is left in the last buffer.
    open: Option<Place>,
}

impl Shelf {
    pub(super) fn new(usage: BufferUsages) -> Self {
        Self { usage, open: None }
    }

    pub(super) fn put<T: Pod>(&mut self, gpu: &Gpu, items: &[T]) -> Place {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        if bytes.len() > LARGE {
            return Place { buffer: gpu.buffer_of("mesh", items, self.usage), first: 0 };
        }
        let start = |place: &Place| place.first as usize * size_of::<T>();
        self.open.take_if(|open| start(open) + bytes.len() > SHARED);
        let open = self
            .open
            .get_or_insert_with(|| Place { buffer: gpu.buffer("meshes", SHARED, self.usage), first: 0 });
        let place = open.clone();
        open.first += items.len() as u32;
        gpu.queue.write_buffer(&place.buffer, start(&place) as u64, bytes);
        Tally::note(|tally| tally.uploaded += bytes.len());
        place
    }
}
