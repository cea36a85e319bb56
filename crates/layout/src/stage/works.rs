//! What a layout does to its ground.

use tidewater_land::{Area, Basin, Patch, Works};
use tidewater_rail::Track;

use crate::{Layout, Street, Water, civil::Civil, direction_of, water::Extents};

/// Plain ponds within this many metres of other water are joined to it.
const ADJOINING: f64 = 1.0;

impl Layout {
    /// The levelling and cover that follow from the track, the water and the patches.
    pub fn works(&self, track: &Track) -> Works {
        self.works_for(track, &self.civil(track))
    }

    /// The same, for a plan that has already been made for `track`.
    pub(crate) fn works_for(&self, track: &Track, civil: &Civil) -> Works {
        let mut works = self.landscape();
        works.coat = self.paint.clone();
        works.patches.extend(Street::beds(&self.streets));
        civil.level(track, &mut works);
        works
    }

    /// The water and the patches alone.
    pub fn landscape(&self) -> Works {
        let extents = Extents::new(&self.water);
        let is_plain =
            |water: &Water| !water.walled && water.motion.is_none() && water.style.preset.is_none();
        let basin = |(index, water): (usize, &Water)| {
            let area = Area::Outline(water.outline.clone()?);
            let mut basin = Basin::new(area, water.range(), water.depth.unwrap_or(0.0));
            basin.is_walled = water.walled;
            basin.joins = (self.water.iter().enumerate())
                .any(|(other, water)| !is_plain(water) && extents.are_near([index, other], ADJOINING));
            Some(basin)
        };
        let patch = |patch: &crate::Patch| Patch {
            cover: patch.cover,
            area: patch.area.clone(),
            rows: direction_of(patch.heading),
            level: patch.level,
        };
        let seas = self.water.iter().filter(|water| water.outline.is_none());
        let sea = seas.map(Water::range).reduce(|one, other| [one[0].max(other[0]), one[1].max(other[1])]);
        Works {
            basins: self.water.iter().enumerate().filter_map(basin).collect(),
            patches: self.patches.iter().map(patch).collect(),
            sea: sea.map(|[low, high]| low.midpoint(high)),
            tide: sea.map_or(0.0, |[low, high]| high - low),
            planet: self.planet,
            latitude: Some(self.sky.latitude),
            ..Works::default()
        }
    }
}
