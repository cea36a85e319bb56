//! What a layout does to its ground.

use glam::DVec2;
use tidewater_land::{Area, Basin, Patch, Works};
use tidewater_rail::Track;

use crate::Layout;

impl Layout {
    /// The levelling and cover that follow from the track, the water and the patches.
    pub fn works(&self, track: &Track) -> Works {
        let basin = |water: &crate::Water| {
            let area = Area::Outline(water.outline.clone()?);
            Some(Basin { area, level: water.level, depth: water.depth.unwrap_or(0.0) })
        };
        let patch = |patch: &crate::Patch| Patch {
            cover: patch.cover,
            area: patch.area.clone(),
            rows: DVec2::from_angle((90.0 - patch.heading).to_radians()),
            level: patch.level,
        };
        let seas = self.water.iter().filter(|water| water.outline.is_none());
        Works {
            formations: super::track::formations(track),
            basins: self.water.iter().filter_map(basin).collect(),
            patches: self.patches.iter().map(patch).collect(),
            shades: Vec::new(),
            sea: seas.map(|water| water.level).reduce(f64::max),
        }
    }
}
