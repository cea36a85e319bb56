//! Keeping the atlas stocked with the tiles that a view needs.
//!
//! A tile that is only the ancestor of those that are drawn stays a draft, since all that is asked of it is whether it
//! splits. A draft never splits where the finished tile would not.

use std::{collections::HashSet, sync::Arc};

use rayon::prelude::*;
use tidewater_land::{Detail, Ground, Leaf, Selection, Tile, TileKey, select};

use super::{GroundTiles, Request, SLOTS, Slot, Straying, instance};
use crate::device::Gpu;

/// Tiles from this level up are mostly the ancestors of nearer ones, or over the horizon. Until one is drawn in view, a
/// draft of it will do.
const REMOTE: u8 = 17;
/// The most tiles whose copies may wait to be sent, at 60 kB each.
const MOST_WAITING: usize = 64;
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
        // Each round goes one level deeper, or finishes what is drawn. The limit matters only when the atlas is too
        // small for the view.
        for _ in 0..128 {
            let mut selection = self.select(ground, detail, request);
            self.keep(&selection);
            let (mut wanted, mut is_hasty) = (std::mem::take(&mut selection.wanted), true);
            if wanted.is_empty() && !is_draft {
                ([wanted, _], is_hasty) = (self.unfinished(ground, request, &selection), false);
            }
            if wanted.is_empty() {
                self.slots.values_mut().for_each(|slot| slot.age = ARRIVAL);
                return selection.leaves;
            }
            let make = if is_hasty { Tile::kept_draft } else { Tile::kept };
            for keys in wanted.chunks(MOST_WAITING) {
                for tile in keys.par_iter().map(|key| make(ground, *key)).collect::<Vec<_>>() {
                    self.store(gpu, ground, &tile, is_hasty);
                }
                // A few are not worth waiting for the last frame for.
                if keys.len() > MOST_WAITING / 4 {
                    gpu.flush();
                }
            }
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
        let [pressing, remote] = self.unfinished(ground, request, &selection);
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

    /// The drafts and outdated tiles in use that the picture needs made again, the nearest first, and then those that
    /// it does not.
    fn unfinished(&self, ground: &Ground, request: &Request, selection: &Selection) -> [Vec<TileKey>; 2] {
        let is_poor = |key: &&TileKey| self.slots[key].is_draft || self.slots[key].is_outdated;
        let drawn = selection.leaves.iter().filter(|leaf| request.draws(ground, leaf));
        let with_parent = |leaf: &Leaf| {
            let (keys, is_seen) = ([leaf.key, leaf.key.parent()], leaf.is_seen);
            let used = keys.into_iter().take(1 + usize::from(leaf.inherited > 0.0));
            used.filter(move |key| is_seen || key.level < REMOTE)
        };
        let mut needed = HashSet::<_>::from_iter(drawn.flat_map(with_parent).filter(|key| is_poor(&key)));
        // Its box may be wrong, and with that the choice of all that is under it.
        needed
            .extend(selection.in_use.iter().filter(|key| key.level < REMOTE && self.slots[key].is_outdated));
        let poor = selection.in_use.iter().rev().filter(is_poor);
        poor.partition::<Vec<TileKey>, _>(|key| needed.contains(key)).into()
    }

    fn store(&mut self, gpu: &Gpu, ground: &Ground, tile: &Tile, is_draft: bool) {
        let (key, globe) = (tile.key, ground.globe());
        let (mut index, age) =
            self.slots.get(&key).map_or((self.slots.len(), 0), |draft| (draft.index, draft.age));
        // `select` never uses more tiles than the largest atlas has slots, so then the stalest is not in use.
        if index == self.atlas.capacity() && self.slots.values().all(|slot| slot.last_used == self.updates) {
            self.atlas.reserve(gpu, (index + index / 4).min(SLOTS));
        }
        if index == self.atlas.capacity()
            && let Some((&key, slot)) = self.slots.iter().min_by_key(|(key, slot)| (slot.last_used, **key))
        {
            index = slot.index;
            self.slots.remove(&key);
            self.ready.remove(&key);
        }
        let (heights, voids) = (tile.heights.clone(), tile.voids.clone());
        self.slots.insert(
            key,
            Slot {
                index,
                last_used: self.updates,
                is_draft,
                is_outdated: false,
                age,
                misshapen: None,
                straying: Straying::of(&heights),
                heights,
                voids,
            },
        );
        let draft = self.ready.insert(key, tile.bounds);
        // A draft that was drawn has now changed its shape.
        if self.chosen.iter().any(|chosen| chosen.leaf.key == key) {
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
