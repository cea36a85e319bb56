//! Asking about many points close together, with one search for the works that are near them all.

use glam::{DVec2, Vec3};

use super::{Ground, Work, works::margin};
use crate::{
    Basin, Bounds, Patch, Portal, Spot, Void,
    levelling::{Levelling, Strip},
    shape::LocalArea,
    surroundings::Sampling,
};

/// The works that bear on one small square of the ground.
pub struct Neighbourhood<'a> {
    pub(crate) ground: &'a Ground,
    pub(crate) sampling: Sampling,
    strips: Vec<&'a Strip>,
    pub(crate) portals: Vec<&'a Portal>,
    pub(crate) voids: Vec<&'a Void>,
    pub(crate) basins: Vec<(&'a Basin, LocalArea)>,
    /// Each with a number from -1 to 1 that tells it from its neighbours.
    pub(crate) patches: Vec<(&'a Patch, LocalArea, f32)>,
    pub(crate) shades: Vec<(DVec2, f32)>,
}

impl Ground {
    /// The part of the ground within `half_side` metres east or north of `centre`.
    pub fn near(&self, centre: DVec2, half_side: f64) -> Neighbourhood<'_> {
        let square = Bounds::around(centre, half_side).envelope();
        let mut found: Vec<Work> =
            self.index.locate_in_envelope_intersecting(square).map(|e| e.data).collect();
        found.sort_unstable();
        let mut near = Neighbourhood {
            ground: self,
            sampling: Sampling::default(),
            strips: self.passing.locate_in_envelope_intersecting(square).map(|entry| &entry.data).collect(),
            portals: vec![],
            voids: vec![],
            basins: vec![],
            patches: vec![],
            shades: self.shades.within(Bounds::around(centre, half_side)),
        };
        // A little over the square's diagonal, for normals and ragged edges.
        let radius = half_side * 1.42 + 1.0;
        for work in found {
            match work {
                Work::Strip(i) => near.strips.push(&self.strips[i]),
                Work::Portal(i) => near.portals.push(&self.works.portals[i]),
                Work::Void(i) => near.voids.push(&self.works.voids[i]),
                Work::Basin(i) => {
                    let basin = &self.works.basins[i];
                    let area = basin.area.near(centre, radius, basin.reach());
                    near.basins.extend(area.is_near().then_some((basin, area)));
                }
                Work::Patch(i) => {
                    let patch = &self.works.patches[i];
                    let area = patch.area.near(centre, radius, margin(patch).max(half_side / 4.0));
                    let tone = crate::noise::unit(i as i32, 0, 5) * 2.0 - 1.0;
                    near.patches.extend(area.is_near().then_some((patch, area, tone)));
                }
            }
        }
        near
    }
}

impl Neighbourhood<'_> {
    /// The shape of the ground at a point of the square.
    pub fn spot(&self, at: DVec2) -> Spot {
        let mut levelling = Levelling::new(at, self.ground.natural_height(at, &self.sampling));
        self.basins.iter().for_each(|(basin, area)| levelling.basin(basin, area.distance(at)));
        self.patches.iter().for_each(|(patch, area, _)| levelling.patch(patch, || area.distance(at)));
        self.strips.iter().for_each(|strip| levelling.strip(strip, &self.ground.works.portals));
        levelling.spot()
    }

    /// The highest level of any water that covers a point in plan, whether or not the ground is under it.
    pub fn water(&self, at: DVec2) -> Option<f64> {
        let ponds = self.basins.iter().filter(|(_, area)| area.distance(at) < 0.0);
        ponds
            .map(|(basin, _)| basin.level)
            .chain(self.ground.tide_range().map(|[_, high]| high))
            .reduce(f64::max)
    }

    /// Whether a pond or its bank is here.
    pub fn has_pond(&self) -> bool {
        !self.basins.is_empty()
    }

    /// The upward normal at a point, over a metre.
    pub fn normal(&self, at: DVec2) -> Vec3 {
        let fall = |step: DVec2| (self.spot(at - step).height - self.spot(at + step).height) as f32;
        Vec3::new(fall(DVec2::X * 0.5), fall(DVec2::Y * 0.5), 1.0).normalize()
    }
}
