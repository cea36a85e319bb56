//! The covers that the user has brushed on: a grid of shares, kept in tiles that exist only where there is paint.

use std::{collections::BTreeMap, sync::Arc};

use glam::{DVec2, IVec2};

use crate::{Bounds, Cover, TILE_SAMPLES};

/// One tile's samples, in rows from the south-west. Each has a share of 255 for each of [`Coat::COVERS`], and what
/// they leave is the cover that the ground would have anyway.
pub type CoatTile = [[u8; Coat::COVERS.len()]; TILE_SAMPLES * TILE_SAMPLES];

/// Paint on the ground. Sample (0, 0) of tile (0, 0) is at the origin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coat(BTreeMap<[i32; 2], Arc<CoatTile>>);

impl Coat {
    /// What can be painted.
    pub const COVERS: [Cover; 5] = [Cover::Pasture, Cover::Earth, Cover::Rock, Cover::Sand, Cover::Gravel];
    /// Metres between samples.
    pub const SPACING: f64 = 2.0;
    /// The side of a tile, in metres.
    pub(crate) const TILE_SIDE: f64 = Self::SPACING * TILE_SAMPLES as f64;
    /// The most tiles, which are 67 km² and 84 MB.
    pub const MOST_TILES: usize = 4096;

    /// The tiles that exist, in order of their places east and north.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = ([i32; 2], &CoatTile)> {
        self.0.iter().map(|(key, tile)| (*key, &**tile))
    }

    /// One tile, if it exists.
    pub fn tile(&self, key: [i32; 2]) -> Option<&CoatTile> {
        self.0.get(&key).map(|tile| &**tile)
    }

    /// Exchanges a tile, or the lack of one, with `other`. Gives the part of the ground that looks different.
    pub fn swap_tile(&mut self, key: [i32; 2], other: &mut Option<Arc<CoatTile>>) -> Option<Bounds> {
        let new = other.take();
        *other = match &new {
            Some(tile) => self.0.insert(key, tile.clone()),
            None => self.0.remove(&key),
        };
        let sample =
            |tile: &Option<Arc<CoatTile>>, index: usize| tile.as_ref().map_or([0; _], |it| it[index]);
        let differing =
            (0..TILE_SAMPLES.pow(2)).filter(|index| sample(&new, *index) != sample(other, *index));
        Some(Bounds::of(differing.map(|index| Self::place(key, index)))?.grown(2.0 * Self::SPACING))
    }

    /// The share of each cover at a point, from 0 to 1, unless there is no paint near it.
    pub fn shares(&self, at: DVec2) -> Option<[f32; Self::COVERS.len()]> {
        if self.0.is_empty() {
            return None;
        }
        let (grid, side) = (at / Self::SPACING, IVec2::splat(TILE_SAMPLES as i32));
        let (first, part) = (grid.floor().as_ivec2(), (grid - grid.floor()).as_vec2());
        let mut shares = None;
        for step in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let sample = first.saturating_add(step);
            let Some(tile) = self.tile(sample.div_euclid(side).to_array()) else { continue };
            let (within, weight) =
                (sample.rem_euclid(side), (1.0 - step.as_vec2() - part).abs().element_product());
            let own = tile[within.y as usize * TILE_SAMPLES + within.x as usize];
            for (share, own) in shares.get_or_insert([0.0; _]).iter_mut().zip(own) {
                *share += weight * f32::from(own) / 255.0;
            }
        }
        shares
    }

    /// Where one sample of a tile is.
    pub(crate) fn place(key: [i32; 2], index: usize) -> DVec2 {
        let within = DVec2::new((index % TILE_SAMPLES) as f64, (index / TILE_SAMPLES) as f64);
        Bounds::of_square(key, Self::TILE_SIDE).low + within * Self::SPACING
    }
}
