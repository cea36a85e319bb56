//! Flooding a hollow: how high water can stand in it, and where its shore is at any level.
//!
//! The ground is flooded once, always at the lowest point of the rim (Barnes, Lehman and Mulla 2014), and each cell
//! keeps the level at which it got wet. A shore then costs only the walk round it.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use glam::{DVec2, IVec2};

use crate::{Ground, thinned};

/// Metres between cells.
const CELL: f64 = 4.0;
/// The most cells under water, which are 1 km².
const MOST_CELLS: usize = 62_500;
/// Ground that falls by this many millimetres beyond the rim is another valley, and not a dip in this one.
const SPILL: i32 = 600;
/// The most points in a shore.
const MOST_POINTS: usize = 600;
/// East, north, west and south.
const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// A hollow in the ground.
#[derive(Clone, Debug)]
pub struct Hollow {
    /// The level at which each cell gets wet, in millimetres.
    wet_at: HashMap<IVec2, i32>,
    /// The cell that the flood began in.
    source: IVec2,
    /// The height of the ground there.
    pub floor: f64,
    /// The highest that water can stand before it runs off, or covers 1 km².
    pub brim: f64,
}

impl Hollow {
    /// The hollow that a point lies in. Water that finds lower ground over a rim above `at_least` has spilt; under
    /// that level it just runs on. On an open slope the brim is no higher than the floor.
    pub fn flood(ground: &Ground, at: DVec2, at_least: f64) -> Self {
        let height = |cell: IVec2| (ground.height(cell.as_dvec2() * CELL) * 1e3).round() as i32;
        let source = (at / CELL).round().as_ivec2();
        let floor = height(source);
        let lowest_rim = floor.max((at_least * 1e3) as i32);
        let (mut wet_at, mut rim) = (HashMap::from([(source, i32::MAX)]), BinaryHeap::new());
        rim.push(Reverse((floor, source.to_array())));
        let (mut level, mut count) = (floor, 0);
        while let Some(Reverse((own, cell))) = rim.pop() {
            let cell = IVec2::from(cell);
            level = level.max(own);
            count += 1;
            let has_spilt = level > lowest_rim && own < level - SPILL;
            if has_spilt || count > MOST_CELLS || ground.outside(cell.as_dvec2() * CELL) > 0.0 {
                break;
            }
            wet_at.insert(cell, level);
            for next in SIDES.map(|side| cell + side) {
                wet_at.entry(next).or_insert_with(|| {
                    rim.push(Reverse((height(next), next.to_array())));
                    i32::MAX
                });
            }
        }
        Self { wet_at, source, floor: f64::from(floor) / 1e3, brim: f64::from(level - 1) / 1e3 }
    }

    /// An outline that lies just outside the shore at a level, so that the water's edge is under the bank. Islands
    /// are within it. There is none for a level outside the hollow.
    pub fn outline(&self, level: f64) -> Option<Vec<DVec2>> {
        let limit = (level * 1e3).round() as i32;
        let is_wet = |cell: IVec2| self.wet_at.get(&cell).is_some_and(|wet_at| *wet_at <= limit);
        if level > self.brim || !is_wet(self.source) {
            return None;
        }
        // Keeping water on the left, from the east shore, it goes through the dry cells that touch the water.
        let row = self.wet_at.keys().filter(|cell| cell.y == self.source.y && is_wet(**cell));
        let first = (*row.max_by_key(|cell| cell.x)?, 0);
        let (mut place, mut shore) = (first, Vec::new());
        loop {
            let (cell, side) = place;
            let (out, ahead) = (SIDES[side], SIDES[(side + 1) % 4]);
            shore.push((cell + out).as_dvec2() * CELL);
            place = match (is_wet(cell + ahead), is_wet(cell + ahead + out)) {
                (false, _) => (cell, (side + 1) % 4),
                (true, false) => (cell + ahead, side),
                (true, true) => (cell + ahead + out, (side + 3) % 4),
            };
            if place == first {
                break;
            }
        }
        shore.dedup();
        let mut tolerance = 0.01;
        loop {
            let outline = thinned(&shore, tolerance);
            if outline.len() <= MOST_POINTS {
                return Some(outline);
            }
            tolerance = (tolerance * 2.0).max(0.5 * CELL);
        }
    }
}
