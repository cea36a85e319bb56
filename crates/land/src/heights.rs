//! The user's heights: a square grid, kept in tiles that exist only where the ground has been shaped.

use std::{collections::BTreeMap, sync::Arc};

use glam::DVec2;
use rayon::prelude::*;

use crate::Bounds;

/// Samples along each side of a tile.
pub const TILE_SAMPLES: usize = 64;

/// One tile's heights in whole centimetres, in rows from the south-west. Whole numbers survive a save exactly.
pub type HeightTile = [i32; TILE_SAMPLES * TILE_SAMPLES];

/// The ground as the user shaped it, before any levelling. Sample (0, 0) is the square's south-west corner.
#[derive(Clone, Debug, PartialEq)]
pub struct HeightField {
    size: f64,
    spacing: f64,
    base: f64,
    tiles: Arc<BTreeMap<(usize, usize), Arc<HeightTile>>>,
}

impl HeightField {
    /// The greatest height or depth, in centimetres.
    pub const LIMIT: i32 = 1_000_000;

    /// A square `size` metres a side, centred on the origin and flat at `base` metres. Tiles added later have
    /// a sample every `spacing` metres.
    pub fn flat(size: f64, spacing: f64, base: f64) -> Self {
        Self { size, spacing, base, tiles: Arc::default() }
    }

    /// A square whose every sample comes from `height`, in metres.
    pub fn from_fn(size: f64, spacing: f64, height: impl Fn(DVec2) -> f64 + Sync) -> Self {
        let mut field = Self::flat(size, spacing, 0.0);
        let (across, last) = (field.tiles_across(), field.last_sample());
        let tile = |index: usize| {
            let (column, row) = (index % across, index / across);
            let mut heights: HeightTile = [0; _];
            for sample in 0..TILE_SAMPLES * TILE_SAMPLES {
                let (x, y) = (
                    column * TILE_SAMPLES + sample % TILE_SAMPLES,
                    row * TILE_SAMPLES + sample / TILE_SAMPLES,
                );
                // Beyond the square, its last samples are repeated.
                heights[sample] = match (x > last, y > last) {
                    (true, _) => heights[sample - 1],
                    (_, true) => heights[sample - TILE_SAMPLES],
                    _ => {
                        (height(DVec2::new(x as f64, y as f64) * spacing - size / 2.0) * 100.0).round() as i32
                    }
                };
            }
            ((column, row), Arc::new(heights))
        };
        field.tiles = Arc::new((0..across * across).into_par_iter().map(tile).collect());
        field
    }

    /// The side of the square, in metres.
    pub fn size(&self) -> f64 {
        self.size
    }

    /// Metres between samples.
    pub fn spacing(&self) -> f64 {
        self.spacing
    }

    /// The height where there is no tile, in metres.
    pub fn base(&self) -> f64 {
        self.base
    }

    /// How many tiles it takes to cover one side.
    pub fn tiles_across(&self) -> usize {
        self.last_sample() / TILE_SAMPLES + 1
    }

    /// The tiles that exist, in order of (column, row) from the south-west.
    pub fn tiles(&self) -> impl Iterator<Item = ((usize, usize), &HeightTile)> {
        self.tiles.iter().map(|(key, tile)| (*key, &**tile))
    }

    /// Adds or replaces the tile at (column, row).
    pub fn set_tile(&mut self, key: (usize, usize), tile: HeightTile) {
        Arc::make_mut(&mut self.tiles).insert(key, Arc::new(tile));
    }

    /// Exchanges a tile, or the lack of one, with `other`. Gives the part of the ground whose height has changed.
    pub fn swap_tile(&mut self, key: (usize, usize), other: &mut Option<Arc<HeightTile>>) -> Option<Bounds> {
        let before = self.tile_or_base(key);
        *other = match other.take() {
            Some(tile) => Arc::make_mut(&mut self.tiles).insert(key, tile),
            None => Arc::make_mut(&mut self.tiles).remove(&key),
        };
        let after = self.tile_or_base(key);
        let rows = before.chunks(TILE_SAMPLES).zip(after.chunks(TILE_SAMPLES)).enumerate();
        let ends = rows.flat_map(|(y, (before, after))| {
            let differs = |x: &usize| before[*x] != after[*x];
            [(0..TILE_SAMPLES).find(differs), (0..TILE_SAMPLES).rfind(differs)]
                .into_iter()
                .flatten()
                .map(move |x| (x, y))
        });
        let places = ends.map(|(x, y)| self.place(key.0 * TILE_SAMPLES + x, key.1 * TILE_SAMPLES + y));
        Some(Bounds::of(places)?.grown(2.0 * self.spacing))
    }

    /// The height in metres: a Catmull-Rom surface through the samples, so that slopes have no creases.
    /// Outside the square, the height of its nearest edge.
    pub fn height(&self, at: DVec2) -> f64 {
        if self.tiles.is_empty() {
            return self.base;
        }
        let last = self.last_sample();
        let grid = ((at + self.size / 2.0) / self.spacing).clamp(DVec2::ZERO, DVec2::splat(last as f64));
        let (column, row) = (grid.x as usize, grid.y as usize);
        let (across, up) = (catmull_rom(grid.x - column as f64), catmull_rom(grid.y - row as f64));
        let mut sum = 0.0;
        // Nearly always all sixteen samples lie in one tile, as four runs of four.
        let is_inner = |at: usize| (1..TILE_SAMPLES - 2).contains(&(at % TILE_SAMPLES)) && at + 2 <= last;
        if is_inner(column)
            && is_inner(row)
            && let Some(tile) = self.tiles.get(&(column / TILE_SAMPLES, row / TILE_SAMPLES))
        {
            let first = (row % TILE_SAMPLES - 1) * TILE_SAMPLES + column % TILE_SAMPLES - 1;
            for (y, row_weight) in up.into_iter().enumerate() {
                for (sample, weight) in tile[first + y * TILE_SAMPLES..][..4].iter().zip(across) {
                    sum += row_weight * weight * (f64::from(*sample) * 0.01);
                }
            }
            return sum;
        }
        let taps = |along: usize| [0, 1, 2, 3].map(|tap| (along + tap).saturating_sub(1).min(last));
        let mut held = ((usize::MAX, 0), None);
        for (y, row_weight) in taps(row).into_iter().zip(up) {
            for (x, weight) in taps(column).into_iter().zip(across) {
                let key = (x / TILE_SAMPLES, y / TILE_SAMPLES);
                if key != held.0 {
                    held = (key, self.tiles.get(&key));
                }
                let index = y % TILE_SAMPLES * TILE_SAMPLES + x % TILE_SAMPLES;
                sum += row_weight * weight * held.1.map_or(self.base, |tile| f64::from(tile[index]) * 0.01);
            }
        }
        sum
    }

    pub(crate) fn tile(&self, key: (usize, usize)) -> Option<&HeightTile> {
        self.tiles.get(&key).map(|tile| &**tile)
    }

    pub(crate) fn tile_or_base(&self, key: (usize, usize)) -> HeightTile {
        self.tile(key).copied().unwrap_or_else(|| [self.base_sample(); _])
    }

    pub(crate) fn base_sample(&self) -> i32 {
        (self.base * 100.0).round() as i32
    }

    /// Where a sample is.
    pub(crate) fn place(&self, x: usize, y: usize) -> DVec2 {
        DVec2::new(x as f64, y as f64) * self.spacing - self.size / 2.0
    }

    pub(crate) fn last_sample(&self) -> usize {
        (self.size / self.spacing).ceil() as usize
    }
}

fn catmull_rom(t: f64) -> [f64; 4] {
    let (t2, t3) = (t * t, t * t * t);
    [t2 - 0.5 * (t3 + t), 1.5 * t3 - 2.5 * t2 + 1.0, 2.0 * t2 - 1.5 * t3 + 0.5 * t, 0.5 * (t3 - t2)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reproduces_a_plane_across_tile_borders() {
        let plane = |at: DVec2| 3.0 + 0.05 * at.x - 0.02 * at.y;
        let field = HeightField::from_fn(600.0, 4.0, plane);
        for step in 0..200 {
            let at = DVec2::new(-280.0 + 2.77 * f64::from(step), 270.0 - 2.61 * f64::from(step));
            assert!((field.height(at) - plane(at)).abs() < 0.01, "at {at}");
        }
    }

    #[test]
    fn unshaped_ground_takes_no_tiles() {
        let mut field = HeightField::flat(16_000.0, 4.0, 7.0);
        field.set_tile((0, 0), [250; _]);
        assert_eq!(field.tiles().count(), 1);
        assert!((field.height(DVec2::splat(-7_900.0)) - 2.5).abs() < 1e-9);
        assert!((field.height(DVec2::ZERO) - 7.0).abs() < 1e-9);
    }
}
