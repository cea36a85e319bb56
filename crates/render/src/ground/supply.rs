//! Keeping the atlas stocked with the tiles that a view needs.

use std::{collections::HashSet, sync::Arc};

use rayon::prelude::*;
use tidewater_land::{Detail, Ground, Leaf, Selection, Tile, TileKey, select};

use super::{GroundTiles, Request, SLOTS, Slot, instance};
use crate::device::Gpu;

/// Tiles from this level up are mostly the ancestors of nearer ones, or over the horizon. Until one is drawn in view, a
/// draft of it will do.
const REMOTE: u8 = 17;
/// The frames over which a tile that arrives late takes over from its parent.
const ARRIVAL: u8 = 6;

impl GroundTiles {
    /// Makes every tile that is wanted, now: finished, or else all in draft.
    pub(super) fn stock_now(
        &mut self,
        gpu: &Gpu,
        ground: &Ground,
        request: &Request,
        is_draft: bool,
    ) -> Vec<Leaf> {
        let share = if is_draft { 0.4 } else { 1.0 };
        let Detail { nearness, nearness_from_above, .. } = request.detail;
        let detail = Detail {
            nearness: share * nearness,
            nearness_from_above: share * nearness_from_above,
            ..request.detail
        };
        // Each round goes one level deeper. The limit matters only when the atlas is too small for the view.
        for _ in 0..64 {
            let selection = self.select(ground, detail, request);
            self.keep(&selection);
            let drafts = if is_draft { Vec::new() } else { self.drafts(&selection)[0].clone() };
            let missing = selection.wanted.iter().map(|key| (*key, is_draft || key.level >= REMOTE));
            let wanted = Vec::from_iter(missing.chain(drafts.into_iter().map(|key| (key, false))));
            if wanted.is_empty() {
                self.slots.values_mut().for_each(|slot| slot.age = ARRIVAL);
                return selection.leaves;
            }
            let make = |&(key, is_draft): &(TileKey, bool)| {
                (if is_draft { Tile::draft(ground, key) } else { Tile::new(ground, key) }, is_draft)
            };
            for (tile, is_draft) in wanted.par_iter().map(make).collect::<Vec<_>>() {
                self.store(gpu, ground, &tile, is_draft);
            }
            gpu.flush();
        }
        self.select(ground, detail, request).leaves
    }

    /// Takes in what other threads have finished, and orders what is wanted next. One more thread chooses and culls the
    /// tiles while this one does its `other_work`.
    pub(super) fn stock_later(
        &mut self,
        gpu: &Gpu,
        ground: &Arc<Ground>,
        request: &Request,
        other_work: impl FnOnce(),
    ) -> Vec<Leaf> {
        for (tile, since) in self.workshop.collect(ground) {
            self.store(gpu, ground, &tile, false);
            self.outdate(&[tile.key], &since);
        }
        let ready = &self.ready;
        let mut selection = std::thread::scope(|scope| {
            let choosing =
                scope.spawn(|| select(ground, ready, request.detail, |bounds| request.sees(bounds)));
            other_work();
            choosing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        self.keep(&selection);
        let [pressing, remote] = self.drafts(&selection);
        let wanted = [pressing, std::mem::take(&mut selection.wanted), remote].concat();
        self.is_loading = !wanted.is_empty();
        self.workshop.order(ground, wanted);
        for leaf in selection.leaves.iter_mut().filter(|leaf| self.ready.contains_key(&leaf.key.parent())) {
            let Some(slot) = self.slots.get_mut(&leaf.key).filter(|slot| slot.age < ARRIVAL) else {
                continue;
            };
            slot.age += 1;
            leaf.inherited = leaf.inherited.max(1.0 - f32::from(slot.age) / f32::from(ARRIVAL));
            self.is_loading = true;
        }
        selection.leaves
    }

    fn select(&self, ground: &Ground, detail: Detail, request: &Request) -> Selection {
        select(ground, &self.ready, detail, |bounds| request.sees(bounds))
    }

    fn keep(&mut self, selection: &Selection) {
        self.updates += 1;
        for key in &selection.in_use {
            self.slots.entry(*key).and_modify(|slot| slot.last_used = self.updates);
        }
    }

    /// The drafts in use that the picture needs finished, the nearest first, and then those that it does not.
    fn drafts(&self, selection: &Selection) -> [Vec<TileKey>; 2] {
        let seen = selection.leaves.iter().filter(|leaf| leaf.is_seen && leaf.key.level + 1 >= REMOTE);
        let with_parent =
            |leaf: &Leaf| [leaf.key, if leaf.inherited > 0.0 { leaf.key.parent() } else { leaf.key }];
        let shown = HashSet::<_>::from_iter(seen.flat_map(with_parent));
        let drafts = selection.in_use.iter().rev().filter(|key| self.slots[key].is_draft);
        drafts.partition::<Vec<TileKey>, _>(|key| key.level < REMOTE || shown.contains(key)).into()
    }

    fn store(&mut self, gpu: &Gpu, ground: &Ground, tile: &Tile, is_draft: bool) {
        let (key, globe) = (tile.key, ground.globe());
        let (mut index, age) =
            self.slots.get(&key).map_or((self.slots.len(), 0), |draft| (draft.index, draft.age));
        // `select` never uses more tiles than there are slots, so the stalest is not in use.
        if index == SLOTS
            && let Some((&key, slot)) = self.slots.iter().min_by_key(|(key, slot)| (slot.last_used, **key))
        {
            index = slot.index;
            self.slots.remove(&key);
            self.ready.remove(&key);
        }
        let (heights, voids) = (tile.heights.clone(), tile.voids.clone());
        self.slots.insert(
            key,
            Slot { index, last_used: self.updates, is_draft, age, misshapen: None, heights, voids },
        );
        let draft = self.ready.insert(key, tile.bounds);
        // A draft that was drawn has now changed its shape.
        if self.chosen.iter().any(|chosen| chosen.leaf.key == key && !chosen.leaf.is_hidden) {
            self.changed.extend(draft.into_iter().chain([tile.bounds]));
        }
        if let Some(faces) = &mut self.faces {
            faces.copied.remove(&key);
        }
        self.atlas.write_shape(
            gpu,
            index,
            globe,
            instance::origin_of(key, globe),
            &key.points(globe, &tile.heights),
        );
        self.atlas.write_maps(gpu, index, [&tile.colours, &tile.normals, &tile.grains]);
    }
}
