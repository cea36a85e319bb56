//! Which surfaces are hidden behind other things, by the device's own count of their pixels.
//!
//! The count comes back a frame or two late, and nothing waits for it.

use std::sync::{Arc, OnceLock};

use wgpu::BufferUsages;

use super::MOST_IN_VIEW;
use crate::device::Gpu;

pub(super) struct Visibility {
    pub queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    counts: wgpu::Buffer,
    /// The bodies that are being counted, in the order of their queries.
    asked: Vec<usize>,
    /// Set when the counts come back, to whether they can be read.
    answer: Option<Arc<OnceLock<bool>>>,
}

impl Visibility {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let (ty, count) = (wgpu::QueryType::Occlusion, MOST_IN_VIEW as u32);
        let buffer = |usage| gpu.buffer("water's pixels", MOST_IN_VIEW * size_of::<u64>(), usage);
        Self {
            queries: gpu.device.create_query_set(&wgpu::QuerySetDescriptor { label: None, ty, count }),
            resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            counts: buffer(BufferUsages::MAP_READ),
            asked: Vec::new(),
            answer: None,
        }
    }

    /// Copies out the queries that a pass has made for `bodies`, unless the last are still on their way.
    pub(super) fn ask(&mut self, encoder: &mut wgpu::CommandEncoder, bodies: Vec<usize>) {
        if self.answer.is_some() {
            return;
        }
        encoder.resolve_query_set(&self.queries, 0..bodies.len() as u32, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(
            &self.resolved,
            0,
            &self.counts,
            0,
            (bodies.len() * size_of::<u64>()) as u64,
        );
        let answer = self.answer.insert(Arc::default()).clone();
        encoder.map_buffer_on_submit(&self.counts, wgpu::MapMode::Read, .., move |mapped| {
            answer.get_or_init(|| mapped.is_ok());
        });
        self.asked = bodies;
    }

    /// Each body that was asked about and whether any of it was seen, once that is known.
    pub(super) fn answers(&self) -> Vec<(usize, bool)> {
        let is_ready = self.answer.as_ref().is_some_and(|answer| answer.get() == Some(&true));
        let Some(Ok(bytes)) = is_ready.then(|| self.counts.get_mapped_range(..)) else { return Vec::new() };
        let seen = bytes.chunks_exact(size_of::<u64>()).map(|count| count.iter().any(|byte| *byte != 0));
        self.asked.iter().copied().zip(seen).collect()
    }

    /// The same, and makes way for the next question.
    pub(super) fn take(&mut self, gpu: &Gpu) -> Vec<(usize, bool)> {
        if self.answer.is_some() {
            gpu.poll();
        }
        let answers = self.answers();
        if self.answer.take_if(|answer| answer.get().is_some()).is_some_and(|it| it.get() == Some(&true)) {
            self.counts.unmap();
        }
        answers
    }

    /// Drops whatever answer is on its way, since it is of another view.
    pub(super) fn forget(&mut self) {
        self.asked.clear();
    }
}
