//! What culling has chosen, and the vertex buffer that it becomes.
//!
//! A pick names up to 32 instances, so lists are short and are quick to sort. The instances themselves are touched
//! once in a frame, as they are written to the device. Keeping them there would save that, but with no indirect
//! draws each run of them that is in view would be a draw of its own.

use std::ops::Range;

use bytemuck::Zeroable;
use glam::Vec3;
use half::f16;
use wgpu::util::StagingBelt;

use super::{
    copies::Copies,
    levels::Level,
    models::{GpuPart, Motion, STRIDE},
    prefetch::prefetch,
    stream::{self, MOST_BYTES},
};
use crate::device::Gpu;

/// A pick's members are fetched while so many others are written.
const AHEAD: usize = 2;

/// Some members of one cluster, which show a part alike.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    /// The number of their index, and the place there of the cluster's first member.
    pub index: u32,
    pub first: u32,
    /// A bit for each that is picked, of which there is at least one.
    pub members: u32,
    /// From the eye to where their positions are from.
    pub offset: Vec3,
    /// About that of the nearest, in metres. It is zero in a shadow view.
    pub distance: f32,
    /// They show in the pixels whose noise is from this to one more.
    pub window: f16,
    pub level: Level,
}

/// The places of a mask's ones.
#[inline]
pub(crate) fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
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
        let members = &copies.index(pick.index).members[pick.first as usize..];
        let alone = |bit: usize| Pick {
            members: 1 << bit,
            distance: part.remoteness(&members[bit], pick.offset),
            ..pick
        };
        picks.extend(bits(pick.members).map(alone));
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
    /// What they are written to, and the bytes in each of its buffers. The queue's own would be new memory in each
    /// frame, which takes longer to get than to fill.
    staging: Option<(StagingBelt, usize)>,
}

impl Picked {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { picks: Vec::new(), count: 0, is_full: false, buffer: stream::buffer(gpu, 0), staging: None }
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
    pub(super) fn upload(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, copies: &Copies) -> bool {
        let bytes = std::mem::take(&mut self.count) as usize * STRIDE;
        stream::make_room(gpu, &mut self.buffer, bytes);
        if let Some(size) = wgpu::BufferSize::new(bytes as u64) {
            let room = stream::room_for(bytes);
            self.staging.take_if(|(_, own)| !(bytes..=4 * room).contains(own));
            let (belt, _) =
                self.staging.get_or_insert_with(|| (StagingBelt::new(gpu.device.clone(), room as u64), room));
            let mut staging = belt.write_buffer(encoder, &self.buffer, 0, size);
            write(&self.picks, copies, staging.slice(..));
            drop(staging);
            belt.finish_and_recall_on_submit(encoder);
        }
        self.picks.clear();
        !std::mem::take(&mut self.is_full)
    }
}

fn write(picks: &[Pick], copies: &Copies, to: wgpu::WriteOnly<[u8]>) {
    let (mut slots, still) = (to.into_chunks::<STRIDE>().0.into_iter(), Motion::zeroed());
    for (place, pick) in picks.iter().enumerate() {
        if let Some(later) = picks.get(place + AHEAD) {
            let members = &copies.index(later.index).members[later.first as usize..];
            prefetch(members, later.members.trailing_zeros() as usize..later.members.ilog2() as usize + 1);
        }
        let (index, first) = (copies.index(pick.index), pick.first as usize);
        let (members, motions) = (&index.members[first..], index.motions.get(first..).unwrap_or_default());
        for (bit, slot) in bits(pick.members).zip(&mut slots) {
            members[bit].write_shown(
                pick.offset,
                pick.window,
                motions.get(bit).unwrap_or(&still),
                slot.into(),
            );
        }
    }
}
