//! The texture that holds the lamps' shadow maps, and who has which part of it.

use glam::UVec2;

use super::{
    choice::choose,
    lamp::{Lamp, Maps},
    slot::{Patch, Slot},
};
use crate::{
    device::{DEPTH, Eraser, Gpu, Recorder, Region},
    draw::{Context, Drawing},
    frame::{Sight, ViewBinding},
    options::Tuning,
};

/// The lamps that matter most share the upper half of the atlas, and the rest the lower.
const LARGE_SLOTS: usize = 4;
/// Small slots take turns to catch up with what moves, until they have drawn this many maps in a frame.
const TURNS: usize = 6;
/// Maps drawn again in one frame only because the ground has changed its detail.
const REFRESHED_MAPS: usize = 3;

pub(super) struct Atlas {
    /// One texel until a lamp first casts a shadow, which by day none may do.
    pub texture: wgpu::TextureView,
    /// What it will then be.
    size: Option<[u32; 2]>,
    frame: wgpu::Buffer,
    slots: Vec<Slot>,
    /// What to draw in this frame, and a binding for each.
    patches: Vec<Patch>,
    views: Vec<ViewBinding>,
    /// How often the ground's detail has changed.
    ground_version: u64,
}

impl Atlas {
    pub(super) fn new(gpu: &Gpu, tuning: &Tuning, frame: &wgpu::Buffer) -> Self {
        let (size, large) =
            (tuning.lamp_shadow_size.min(gpu.largest_side()), LARGE_SLOTS.min(tuning.lamp_shadows));
        let half = |top: u32, count: usize| {
            let across = (count as f64).sqrt().ceil().max(2.0) as u32;
            let height = size / 2 / across / 4 * 4;
            let corner =
                move |index: u32| UVec2::new(index % across * 2 * height, top + index / across * height);
            (0..count as u32).map(move |index| Slot::new(corner(index), height))
        };
        let small = tuning.lamp_shadows - large;
        Self {
            texture: gpu.target("lamp shadows", [1, 1], DEPTH),
            size: Some([size, if small > 0 { size } else { size / 2 }]),
            frame: frame.clone(),
            slots: half(0, large).chain(half(size / 2, small)).collect(),
            patches: Vec::new(),
            views: Vec::new(),
            ground_version: 0,
        }
    }

    pub(super) fn forget(&mut self) {
        self.slots.iter_mut().for_each(Slot::vacate);
    }

    pub(super) fn ground_changed(&mut self) {
        self.ground_version += 1;
    }

    /// Gives maps to the lamps that matter most, and lists what has to be drawn in them.
    pub(super) fn prepare(&mut self, sight: &Sight, drawing: &mut Drawing, lamps: &mut [Lamp]) {
        let chosen = if sight.options.shadows { choose(lamps, sight, self.slots.len()) } else { Vec::new() };
        let seats = self.seat(&chosen.iter().map(|(lamp, _)| lamps[*lamp].index).collect::<Vec<_>>());
        let mut old: Vec<_> = self.slots.iter_mut().flat_map(Slot::grounds).collect();
        old.retain(|version| version.is_some_and(|version| version < self.ground_version));
        old.sort();
        old.into_iter()
            .take(if sight.is_still { usize::MAX } else { REFRESHED_MAPS })
            .for_each(|version| *version = None);
        let mut queue: Vec<_> = chosen.into_iter().zip(seats).collect();
        queue.sort_by_key(|(_, seat)| std::cmp::Reverse(self.slots[*seat].waited));
        let mut turns = 0;
        for ((lamp, strength), seat) in queue {
            let (is_small, before) = (seat >= LARGE_SLOTS, self.patches.len());
            let (scene, must_wait) =
                ((sight, self.ground_version), is_small && turns >= TURNS && !sight.is_still);
            let maps = self.slots[seat].update(&lamps[lamp], scene, must_wait, drawing, &mut self.patches);
            lamps[lamp].maps = Some(Maps { strength, ..maps });
            turns += if is_small { self.patches.len() - before } else { 0 };
        }
    }

    /// Makes the texture whole if `prepare` has listed the first map, and says whether it did.
    pub(super) fn make_room(&mut self, gpu: &Gpu) -> bool {
        let Some(size) = self.size.take_if(|_| !self.patches.is_empty()) else { return false };
        self.texture = gpu.target("lamp shadows", size, DEPTH);
        true
    }

    /// A slot for each of some lights, best first. A light keeps its slot while it deserves that size.
    fn seat(&mut self, lights: &[usize]) -> Vec<usize> {
        let same_size = |rank: usize, slot: usize| (rank < LARGE_SLOTS) == (slot < LARGE_SLOTS);
        let (mut seats, mut free) = (vec![None; lights.len()], Vec::new());
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let rank = lights.iter().position(|light| slot.light() == Some(*light));
            if let Some(rank) = rank.filter(|rank| same_size(*rank, index)) {
                seats[rank] = Some(index);
            } else {
                slot.vacate();
                free.push(index);
            }
        }
        let mut take = |rank: usize| {
            let found = free.iter().position(|slot| same_size(rank, *slot));
            free.remove(found.expect("there are as many slots of a size as ranks"))
        };
        seats.into_iter().enumerate().map(|(rank, seat)| seat.unwrap_or_else(|| take(rank))).collect()
    }

    /// Draws what `prepare` listed, in one pass.
    pub(super) fn record(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        drawing: &mut Drawing,
        context: Context,
    ) {
        if self.patches.is_empty() {
            return;
        }
        let wanted = self.patches.len().max(self.views.len());
        self.views.resize_with(wanted, || ViewBinding::new(gpu, &self.frame));
        let eraser = Eraser::new(gpu, recorder);
        let pass = &mut recorder.begin("lamp shadows", &[], Some(&self.texture), false);
        for (patch, view) in self.patches.drain(..).zip(&self.views) {
            gpu.write(&view.buffer, &patch.view.uniform);
            let (corner, side, [low, size]) = (patch.corner.as_vec2(), patch.side as f32, patch.scissor);
            pass.0.set_viewport(corner.x, corner.y, side, side, 0.0, 1.0);
            eraser.erase(pass, [Region { low, high: low + size }]);
            drawing.record(gpu, pass, patch.list.opaque(), Context { view: &view.bound, ..context });
            pass.1.lamp_shadow_texels += u64::from(size.element_product());
        }
    }
}
