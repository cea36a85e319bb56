//! Keeping tiles in step with a ground that is being edited.
//!
//! A tile that an edit touches stays in use. The corners of its mesh are moved at once, which is cheap, and its maps
//! follow when the whole tile has been made again on another thread.

use tidewater_land::{Bounds, Difference, Ground, Leaf, TILE_CELLS, TileKey};

use super::{GroundTiles, Straying, instance};
use crate::device::Gpu;

/// A frame stops moving corners once it has moved this many, which take about a millisecond.
const MOST_CORNERS: usize = 4_000;

impl GroundTiles {
    /// Notes which of some tiles are out of date.
    pub(super) fn outdate(&mut self, keys: &[TileKey], differences: &[Difference]) {
        for key in keys {
            let Some(slot) = self.slots.get_mut(key) else { continue };
            // A tile's normals look one texel beyond its edge.
            let square =
                Bounds { low: key.corner(), high: key.corner() + key.side() }.grown(key.side() / 32.0);
            for difference in differences.iter().filter(|difference| difference.area.meets(square)) {
                slot.is_outdated = true;
                // A change to all of the ground is slight anywhere, and can wait for whole tiles.
                if difference.is_reshaped && difference.area != Bounds::WORLD {
                    let (_, area) = slot.misshapen.get_or_insert((self.updates, difference.area));
                    *area = area.union(difference.area);
                }
            }
        }
    }

    /// Moves the corners of the chosen tiles to where the ground now is, those that have waited longest first.
    pub(super) fn reshape(&mut self, gpu: &Gpu, ground: &Ground, leaves: &[Leaf]) {
        let waiting = leaves.iter().filter_map(|leaf| Some((self.slots[&leaf.key].misshapen?, leaf.key)));
        let mut waiting = Vec::from_iter(waiting);
        waiting.sort_by_key(|((since, _), key)| (*since, *key));
        let mut moved = 0;
        for ((_, area), key) in waiting {
            let (Some(slot), Some(bounds)) = (self.slots.get_mut(&key), self.ready.get_mut(&key)) else {
                continue;
            };
            if moved > MOST_CORNERS {
                return;
            }
            let (cell, mut most) = (key.side() / TILE_CELLS as f64, 0.0_f64);
            for (index, height) in slot.heights.iter_mut().enumerate() {
                let at = key.mesh_corner((index % (TILE_CELLS + 1), index / (TILE_CELLS + 1)));
                if area.holds(at) {
                    let now = ground.height(at);
                    most = most.max((now - f64::from(std::mem::replace(height, now as f32))).abs());
                    bounds.include(now);
                    moved += 1;
                }
            }
            slot.misshapen = None;
            if most > 1e-3 {
                // Its coarser meshes may now miss by that much more.
                for errors in [&mut bounds.errors, &mut bounds.errors_with_bed, &mut bounds.usual_errors] {
                    errors[1..].iter_mut().for_each(|error| *error += most);
                }
                slot.straying = Straying::of(&slot.heights);
                bounds.steepest += most / cell;
                self.changed.push(*bounds);
                let (globe, points) = (ground.globe(), key.points(ground.globe(), &slot.heights));
                self.atlas.write_shape(gpu, slot.index, globe, instance::origin_of(key, globe), &points);
            }
        }
    }
}
