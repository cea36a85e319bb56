//! The height of the ground under cells, remembered from frame to frame.

use std::{collections::HashMap, sync::Arc};

use glam::{DVec2, Vec4};
use tidewater_land::Ground;

use super::{grid::Cell, wash::Points};

/// Several frames' worth of cells. With more, all are forgotten.
const MOST_CELLS: usize = 50_000;

#[derive(Default)]
pub(super) struct Floors {
    ground: Option<Arc<Ground>>,
    known: HashMap<Cell, Vec4>,
}

impl Floors {
    /// Takes up a frame's ground, and says whether it is another than before.
    pub(super) fn follow(&mut self, ground: Option<&Arc<Ground>>) -> bool {
        let replaced = self.ground.as_ref().map(Arc::as_ptr) != ground.map(Arc::as_ptr);
        if replaced || self.known.len() > MOST_CELLS {
            self.ground = ground.cloned();
            self.known.clear();
        }
        replaced
    }

    /// The height of the ground or the sea. With no ground it is zero.
    pub(super) fn at(&self, place: DVec2) -> f64 {
        self.ground.as_ref().map_or(0.0, |ground| ground.height_or_sea(place))
    }

    /// The same at a cell's four points.
    pub(super) fn under(&mut self, cell: Cell) -> Vec4 {
        if let Some(heights) = self.known.get(&cell) {
            return *heights;
        }
        let height = |offset: glam::Vec2| self.at(cell.middle() + offset.as_dvec2() * cell.side()) as f32;
        let heights = Vec4::from(Points::offsets().map(height));
        self.known.insert(cell, heights);
        heights
    }
}
