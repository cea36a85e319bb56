//! What culling has chosen, and the vertex buffer that it becomes.
//!
//! A pick names up to 32 instances, so lists are short and are quick to sort. The instances themselves are touched
//! once in a frame, as they are written to the device. Keeping them there would save that, but with no indirect
//! draws each run of them that is in view would be a draw of its own.

use std::ops::Range;

use glam::Vec3;
use half::f16;

use super::{
    copies::Copies,
    levels::Level,
    models::{GpuInstance, GpuPart},
    stream::{self, MOST_BYTES},
};
use crate::device::Gpu;

const STRIDE: usize = size_of::<GpuInstance>();

/// Some members of one cluster, which show a part alike.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    /// The number of their index, and the place there of the cluster's first member.
    pub index: u32,
    pub first: u32,
    /// A bit for each that is picked.
    pub members: u32,
    /// From the eye to the cluster's middle.
    pub offset: Vec3,
    /// About that of the nearest, in metres. It is zero in a shadow view.
    pub distance: f32,
    /// They show in the pixels whose noise is from this to one more.
    pub window: f16,
    pub level: Level,
}

impl Pick {
    fn instances(self, copies: &Copies) -> impl Iterator<Item = GpuInstance> {
        let members = &copies.index(self.index).members[self.first as usize..];
        bits(self.members).map(move |bit| members[bit].shown(self.offset, self.window))
    }
}

/// The places of a mask's ones.
pub(super) fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    (0..mask.count_ones()).map(move |_| {
        let place = mask.trailing_zeros();
        mask &= mask - 1;
        place as usize
    })
}

/// Puts the picks of an opaque part near to far, with those of one level together.
pub(super) fn order_opaque(picks: &mut [Pick]) {
    picks.sort_unstable_by_key(|pick| (pick.level, pick.distance.to_bits(), pick.index, pick.first));
}

/// Gives each copy of a blended part a pick of its own, and puts them far to near. They are all of one level.
pub(super) fn order_blended(picks: &mut Vec<Pick>, part: &GpuPart, copies: &Copies) {
    let (count, level) = (picks.len(), picks.iter().map(|pick| pick.level).min().unwrap_or_default());
    for place in 0..count {
        let pick = Pick { level, ..picks[place] };
        let alone = |(bit, instance): (usize, _)| Pick {
            members: 1_u32 << bit,
            distance: part.remoteness(&instance),
            ..pick
        };
        picks.extend(bits(pick.members).zip(pick.instances(copies)).map(alone));
    }
    picks.drain(..count);
    let key = |pick: &Pick| (pick.index, pick.first, pick.members);
    picks.sort_unstable_by(|a, b| b.distance.total_cmp(&a.distance).then(key(a).cmp(&key(b))));
}

/// The picks of all of a frame's views.
pub(super) struct Picked {
    picks: Vec<Pick>,
    /// The instances that they come to.
    count: u32,
    is_full: bool,
    pub buffer: wgpu::Buffer,
}

impl Picked {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { picks: Vec::new(), count: 0, is_full: false, buffer: stream::buffer(gpu, 0) }
    }

    /// Adds as many picks as there is room for, and says where their instances will be.
    pub(super) fn extend(&mut self, picks: &[Pick]) -> Range<u32> {
        let first = self.count;
        for pick in picks {
            let count = self.count + pick.members.count_ones();
            if count as usize > MOST_BYTES / STRIDE {
                self.is_full = true;
                break;
            }
            self.picks.push(*pick);
            self.count = count;
        }
        first..self.count
    }

    /// Sends the instances, starts again, and says whether there was room for them all.
    pub(super) fn upload(&mut self, gpu: &Gpu, copies: &Copies) -> bool {
        let bytes = std::mem::take(&mut self.count) as usize * STRIDE;
        stream::make_room(gpu, &mut self.buffer, bytes);
        let size = wgpu::BufferSize::new(bytes as u64);
        if let Some(mut staging) = size.and_then(|size| gpu.queue.write_buffer_with(&self.buffer, 0, size)) {
            let instances = self.picks.iter().flat_map(|pick| pick.instances(copies));
            staging.slice(..).into_chunks::<STRIDE>().0.write_iter(instances.map(bytemuck::cast));
        }
        self.picks.clear();
        !std::mem::take(&mut self.is_full)
    }
}
