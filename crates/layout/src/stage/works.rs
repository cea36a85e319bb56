//! What a layout does to its ground.

use glam::DVec2;
use tidewater_land::{Area, Basin, Patch, Works};
use tidewater_rail::Track;

use crate::{Layout, civil::Civil};

impl Layout {
    /// The levelling and cover that follow from the track, the water and the patches.
    pub fn works(&self, track: &Track) -> Works {
        self.works_for(track, &self.civil(track))
    }

    /// The same, for a plan that has already been made for `track`.
    pub fn works_for(&self, track: &Track, civil: &Civil) -> Works {
        let mut works = self.landscape();
        civil.level(track, &mut works);
        works
    }

    /// The water and the patches alone.
    pub(crate) fn landscape(&self) -> Works {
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
            basins: self.water.iter().filter_map(basin).collect(),
            patches: self.patches.iter().map(patch).collect(),
            sea: seas.map(|water| water.level).reduce(f64::max),
            ..Works::default()
        }
    }
}
