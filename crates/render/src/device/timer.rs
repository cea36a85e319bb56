//! A timer on each pass, from the device's own timestamps.
//!
//! A still or a benchmark waits for its frame and then reads them. A window must never wait, so each of its frames
//! copies them to a buffer, which is read whenever the device has got that far.

use std::{
    collections::VecDeque,
    sync::{Arc, OnceLock},
};

use wgpu::BufferUsages;

use super::Gpu;
use crate::{DeviceTime, GpuError, PassTime};

const MOST_PASSES: usize = 256;
/// A pass has a timestamp at each end.
const PASS_BYTES: usize = 2 * size_of::<u64>();
/// More frames than a device is ever behind by. If nobody takes their times, no more are copied.
const MOST_UNREAD: usize = 4;

/// One frame's timestamps, on their way back.
struct Stamps {
    buffer: wgpu::Buffer,
    names: Vec<&'static str>,
    /// Set when they have come, to whether they can be read.
    is_readable: Arc<OnceLock<bool>>,
}

pub(crate) struct Timer {
    /// Whether each frame's times are sent back for [`Timer::take`].
    pub is_watched: bool,
    /// The queries, and the buffer that they are resolved to.
    queries: Option<(wgpu::QuerySet, wgpu::Buffer)>,
    names: Vec<&'static str>,
    /// The oldest first.
    unread: VecDeque<Stamps>,
    spare: Vec<wgpu::Buffer>,
}

impl Timer {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let descriptor = wgpu::QuerySetDescriptor {
            label: Some("passes"),
            ty: wgpu::QueryType::Timestamp,
            count: 2 * MOST_PASSES as u32,
        };
        let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        let queries = gpu.has_timestamps().then(|| {
            (
                gpu.device.create_query_set(&descriptor),
                gpu.buffer("timestamps", MOST_PASSES * PASS_BYTES, usage),
            )
        });
        Self { is_watched: false, queries, names: Vec::new(), unread: VecDeque::new(), spare: Vec::new() }
    }

    pub(super) fn restart(&mut self) {
        self.names.clear();
    }

    pub(super) fn time(&mut self, name: &'static str) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        assert!(self.names.len() < MOST_PASSES, "a frame has more passes than the timer has room for");
        let first = 2 * self.names.len() as u32;
        self.names.push(name);
        self.queries.as_ref().map(|(query_set, _)| wgpu::RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        })
    }

    /// Ends a frame.
    pub(super) fn stop(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        if !self.is_watched || !self.has_times() || self.unread.len() == MOST_UNREAD {
            return;
        }
        let another = || gpu.buffer("timestamps", MOST_PASSES * PASS_BYTES, BufferUsages::MAP_READ);
        let (buffer, is_readable) =
            (self.spare.pop().unwrap_or_else(another), Arc::<OnceLock<bool>>::default());
        self.copy(encoder, &buffer);
        let outcome = is_readable.clone();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |mapped| {
            outcome.get_or_init(|| mapped.is_ok());
        });
        self.unread.push_back(Stamps { buffer, names: self.names.clone(), is_readable });
    }

    /// The times of the latest frame that the device has finished, if it has finished any since the last call.
    pub(crate) fn take(&mut self, gpu: &Gpu) -> Option<DeviceTime> {
        gpu.poll();
        let mut latest = None;
        while let Some(Stamps { buffer, names, is_readable }) =
            self.unread.pop_front_if(|stamps| stamps.is_readable.get().is_some())
        {
            if is_readable.get() == Some(&true) {
                let period = gpu.queue.get_timestamp_period();
                latest = buffer.get_mapped_range(..).ok().map(|bytes| times(&names, &bytes, period));
                buffer.unmap();
                self.spare.push(buffer);
            }
        }
        latest
    }

    /// The last frame's times, which it waits for.
    pub(crate) fn read(&self, gpu: &Gpu) -> Result<Vec<PassTime>, GpuError> {
        let mut bytes = Vec::new();
        if self.has_times() {
            bytes = gpu.read_back(self.names.len() * PASS_BYTES, |encoder, into| self.copy(encoder, into))?;
        }
        Ok(times(&self.names, &bytes, gpu.queue.get_timestamp_period()).passes)
    }

    fn has_times(&self) -> bool {
        self.queries.is_some() && !self.names.is_empty()
    }

    fn copy(&self, encoder: &mut wgpu::CommandEncoder, into: &wgpu::Buffer) {
        let Some((queries, resolved)) = &self.queries else { return };
        encoder.resolve_query_set(queries, 0..2 * self.names.len() as u32, resolved, 0);
        encoder.copy_buffer_to_buffer(resolved, 0, into, 0, (self.names.len() * PASS_BYTES) as u64);
    }
}

/// From timestamps in ticks of a `period` in nanoseconds, if there are any. Passes of one name are added up.
fn times(names: &[&'static str], bytes: &[u8], period: f32) -> DeviceTime {
    let ms = |[from, to]: [u64; 2]| to.saturating_sub(from) as f64 * f64::from(period) * 1e-6;
    let mut spans = bytes.chunks_exact(PASS_BYTES).map(bytemuck::pod_read_unaligned::<[u64; 2]>);
    // Some devices overlap their passes, and some leave the timestamps of an empty one at zero.
    let written = spans.clone().take(names.len()).filter(|[from, to]| 0 < *from && from <= to);
    let whole = written.reduce(|[from, to], [start, end]| [from.min(start), to.max(end)]);
    let mut passes: Vec<PassTime> = Vec::new();
    for &name in names {
        let ms = spans.next().map(ms);
        match passes.iter_mut().find(|pass| pass.name == name) {
            Some(pass) => pass.ms = pass.ms.zip(ms).map(|(sum, ms)| sum + ms),
            None => passes.push(PassTime { name, ms }),
        }
    }
    DeviceTime { frame_ms: whole.map_or(0.0, ms), passes }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_lasts_from_its_first_timestamp_to_its_last_and_passes_add_up_by_name() {
        // Ticks of half a microsecond. The second pass overlaps the first, and the last is left over from another frame.
        let ticks: [u64; 10] = [2_000, 6_000, 4_000, 10_000, 0, 0, 10_000, 12_000, 1, 90_000];
        let time = times(&["bloom", "air", "glass", "bloom"], bytemuck::cast_slice(&ticks), 500.0);
        let rounded = |ms: f64| (ms * 1e6).round() / 1e6;
        let passes = Vec::from_iter(time.passes.iter().map(|pass| (pass.name, pass.ms.map(rounded))));
        assert_eq!(passes, [("bloom", Some(3.0)), ("air", Some(3.0)), ("glass", Some(0.0))]);
        assert_eq!(rounded(time.frame_ms), 5.0);
        assert_eq!(times(&["air"], &[], 1.0).passes[0].ms, None);
    }
}
