//! A timer on each pass, from the device's own timestamps.

use super::Gpu;
use crate::{GpuError, PassTime};

const MOST_PASSES: usize = 256;

pub(crate) struct Timer {
    queries: Option<wgpu::QuerySet>,
    names: Vec<&'static str>,
}

impl Timer {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let descriptor = wgpu::QuerySetDescriptor {
            label: Some("passes"),
            ty: wgpu::QueryType::Timestamp,
            count: 2 * MOST_PASSES as u32,
        };
        let has_timestamps = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        Self { queries: has_timestamps.then(|| gpu.device.create_query_set(&descriptor)), names: Vec::new() }
    }

    pub(super) fn restart(&mut self) {
        self.names.clear();
    }

    pub(super) fn time(&mut self, name: &'static str) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        assert!(self.names.len() < MOST_PASSES, "a frame has more passes than the timer has room for");
        let first = 2 * self.names.len() as u32;
        self.names.push(name);
        self.queries.as_ref().map(|query_set| wgpu::RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        })
    }

    /// The last frame's times, once the device has finished it. Passes of one name are added up.
    pub(crate) fn read(&self, gpu: &Gpu) -> Result<Vec<PassTime>, GpuError> {
        let mut ticks: Vec<u64> = Vec::new();
        if let Some(queries) = self.queries.as_ref().filter(|_| !self.names.is_empty()) {
            let size = self.names.len() * 2 * size_of::<u64>();
            let resolved = gpu.buffer(
                "timestamps",
                size,
                wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
            );
            let bytes = gpu.read_back(size, |encoder, into| {
                encoder.resolve_query_set(queries, 0..2 * self.names.len() as u32, &resolved, 0);
                encoder.copy_buffer_to_buffer(&resolved, 0, into, 0, size as u64);
            })?;
            ticks = bytes.chunks_exact(size_of::<u64>()).map(bytemuck::pod_read_unaligned).collect();
        }
        let ms_per_tick = f64::from(gpu.queue.get_timestamp_period()) * 1e-6;
        let mut passes: Vec<PassTime> = Vec::new();
        for (index, &name) in self.names.iter().enumerate() {
            let ms = ticks
                .get(2 * index..2 * index + 2)
                .map(|pair| pair[1].saturating_sub(pair[0]) as f64 * ms_per_tick);
            match passes.iter_mut().find(|pass| pass.name == name) {
                Some(pass) => pass.ms = pass.ms.zip(ms).map(|(sum, ms)| sum + ms),
                None => passes.push(PassTime { name, ms }),
            }
        }
        Ok(passes)
    }
}
