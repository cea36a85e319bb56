//! The finished ground: the user's heights, levelled and covered, in their surroundings.

mod neighbourhood;
mod planet;
mod revision;
mod works;

use std::{
    ops::ControlFlow,
    sync::{Arc, OnceLock},
};

use glam::{DVec2, DVec3};
use rstar::{AABB, RTree};
use tidewater_cache::{Digest, Key};

pub use self::{neighbourhood::Neighbourhood, revision::Difference, works::Works};
use self::{revision::Descent, works::margin};
use crate::{
    Bounds, Coat, Formation, HeightField, TileKey,
    bounds::Entry,
    drainage::{Drainage, Lie},
    earthworks::AREA_REACH,
    levelling::{Duty, Levelling, Strip},
    shades::Shades,
    surroundings::{HANDOVER, Sampling, Surroundings},
};

/// More metres of hill than this over a tunnel ask nothing more of the ground.
const DEEP_COVER: f64 = 8.0;

/// One of the works, by its place in its own list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Work {
    Strip(usize),
    Portal(usize),
    Void(usize),
    Basin(usize),
    Patch(usize),
}

/// The ground as it is drawn and stood on. It answers for any point, at any resolution.
#[derive(Clone, Debug)]
pub struct Ground {
    heights: Arc<HeightField>,
    /// Less their paint and their shades, which change by themselves.
    works: Arc<Works>,
    pub(crate) coat: Arc<Coat>,
    shades: Arc<Shades>,
    strips: Arc<Vec<Strip>>,
    index: Arc<RTree<Entry<Work>>>,
    /// Under track that is being dragged.
    passing: Arc<RTree<Entry<Strip>>>,
    pub(crate) surroundings: Arc<Surroundings>,
    /// Made when mountains are first painted, since a ground that is only stood on has no use for it.
    drainage: Arc<OnceLock<Drainage>>,
    descent: Descent,
    /// Its name in the cache, found when it is first wanted. An edit takes it away.
    key: Option<OnceLock<Key>>,
}

impl Ground {
    /// Levels and covers `heights`.
    pub fn new(heights: HeightField, mut works: Works) -> Self {
        let mut ground = Self {
            surroundings: Arc::new(Surroundings::new(&heights, &works)),
            heights: Arc::new(heights),
            coat: Arc::new(std::mem::take(&mut works.coat)),
            shades: Arc::new(Shades::new(std::mem::take(&mut works.shades))),
            works: Arc::default(),
            strips: Arc::default(),
            index: Arc::default(),
            passing: Arc::default(),
            drainage: Arc::default(),
            descent: Descent::first(),
            key: Some(OnceLock::new()),
        };
        ground.index_works(works);
        ground
    }

    /// A hash of all that it was made from, unless it has been edited.
    pub(crate) fn key(&self) -> Option<Key> {
        let Self { heights, works, coat, shades, .. } = self;
        let shades = shades.all().map(|(at, radius)| (at.to_array().map(f64::to_bits), radius.to_bits()));
        let work_out = || {
            let digest =
                Digest::default().with_shown((heights.size(), heights.spacing(), heights.base(), works));
            digest
                .with((Vec::from_iter(heights.tiles()), Vec::from_iter(coat.tiles()), Vec::from_iter(shades)))
                .key()
        };
        Some(*self.key.as_ref()?.get_or_init(work_out))
    }

    fn strips_for(&self, works: &Works) -> Vec<Strip> {
        let lines =
            [(&works.formations, Duty::Carry), (&works.spans, Duty::Clear), (&works.roofs, Duty::Cover)];
        let strip = |line: Formation, duty| Strip {
            line,
            duty,
            // Ground that is below a viaduct, or far above a tunnel, is not touched by it.
            reach: line.reach(|at| {
                let natural = self.natural_height(at, &Sampling::default());
                match duty {
                    Duty::Carry => natural,
                    Duty::Clear => natural.max(line.start.z),
                    Duty::Cover => natural.min(line.start.z + DEEP_COVER),
                }
            }),
            portal: None,
        };
        lines.iter().flat_map(|(lines, duty)| lines.iter().map(|line| strip(*line, *duty))).collect()
    }

    fn index_works(&mut self, works: Works) {
        let laid = self.strips_for(&works);
        let strips = laid.iter().enumerate().map(|(i, it)| it.bounds().entry(Work::Strip(i)));
        let portals = works.portals.iter().enumerate().map(|(i, it)| it.bounds().entry(Work::Portal(i)));
        let voids = works.voids.iter().enumerate().map(|(i, it)| it.bounds().entry(Work::Void(i)));
        let basins = (works.basins.iter().enumerate())
            .map(|(i, it)| Bounds::from(it.area.bounds(AREA_REACH)).entry(Work::Basin(i)));
        let patches = (works.patches.iter().enumerate())
            .map(|(i, it)| Bounds::from(it.area.bounds(margin(it))).entry(Work::Patch(i)));
        let all = strips.chain(portals).chain(voids).chain(basins).chain(patches);
        self.index = Arc::new(RTree::bulk_load(all.collect()));
        (self.works, self.strips) = (Arc::new(works), Arc::new(laid));
        self.stop_at_portals();
    }

    /// Gives each strip near a tunnel's mouth the portal that is most nearly in line with it.
    fn stop_at_portals(&mut self) {
        let mut best = vec![f64::MAX; self.strips.len()];
        for (index, portal) in self.works.portals.iter().enumerate() {
            for entry in self.index.locate_in_envelope_intersecting(portal.bounds().envelope()) {
                let Work::Strip(i) = entry.data else { continue };
                let strip = &mut Arc::make_mut(&mut self.strips)[i];
                let aside = match strip.duty {
                    Duty::Cover => portal.roofed_by(&strip.line),
                    _ => portal.approached_by(&strip.line),
                };
                if let Some(aside) = aside.filter(|aside| *aside < best[i]) {
                    (best[i], strip.portal) = (aside, Some(index));
                }
            }
        }
    }

    /// The side of the layout's square, in metres.
    pub fn size(&self) -> f64 {
        self.heights.size()
    }

    /// The mean height of the sea, if there is one.
    pub fn sea(&self) -> Option<f64> {
        self.works.sea
    }

    /// The heights of the sea's low and high water, which are equal if it has no tide.
    pub(crate) fn tide_range(&self) -> Option<[f64; 2]> {
        self.sea().map(|sea| [sea - self.works.tide / 2.0, sea + self.works.tide / 2.0])
    }

    /// The same for whatever sea is at a place, which may be the planet's alone.
    pub fn tide_range_at(&self, at: DVec2) -> Option<[f64; 2]> {
        self.tide_range().or_else(|| self.has_sea_at(at).then(|| [self.planet_sea(); 2]))
    }

    /// The height below which the sea hides the shape of a tile's bed from the land, even at low water.
    pub(crate) fn hidden_below(&self, key: TileKey) -> f64 {
        self.tide_range_at(key.nearest()).map_or(f64::MIN, |[low, _]| low - 3.0)
    }

    /// The height in metres, found without allocating. To ask about many points close together, use
    /// [`Ground::near`].
    pub fn height(&self, at: DVec2) -> f64 {
        let mut levelling = Levelling::new(at, self.natural_height(at, &Sampling::default()));
        let works = &self.works;
        // The tree's iterators keep a stack on the heap; this search recurses.
        let _ = self.index.locate_in_envelope_intersecting_int(AABB::from_point(at.into()), |entry| {
            match entry.data {
                Work::Strip(i) => levelling.strip(&self.strips[i], &works.portals),
                Work::Basin(i) => levelling.basin(&works.basins[i], works.basins[i].area.distance(at)),
                Work::Patch(i) => levelling.patch(&works.patches[i], || works.patches[i].area.distance(at)),
                Work::Portal(_) | Work::Void(_) => {}
            }
            ControlFlow::<()>::Continue(())
        });
        let _ = self.passing.locate_in_envelope_intersecting_int(AABB::from_point(at.into()), |entry| {
            levelling.strip(&entry.data, &[]);
            ControlFlow::<()>::Continue(())
        });
        levelling.spot().height
    }

    /// The height of the ground, or of the mean sea where that is higher.
    pub fn height_or_sea(&self, at: DVec2) -> f64 {
        self.height(at).max(if self.has_sea_at(at) { self.planet_sea() } else { f64::MIN })
    }

    /// The height of the ground, or roughly of the tree or building that stands there.
    pub fn skyline(&self, at: DVec2) -> f64 {
        let near = self.near(at, 0.0);
        let over = near.shades.iter().filter(|(centre, radius)| centre.distance(at) < f64::from(*radius));
        // Hedges and bushes are about as tall as their shade's radius, and trees three times as tall.
        let tall = |radius: f32| radius * if radius > 2.6 { 3.0 } else { 1.2 };
        near.spot(at).height + f64::from(over.map(|(_, radius)| tall(*radius)).fold(0.0, f32::max))
    }

    /// Metres from the layout's square; zero inside it.
    pub fn outside(&self, at: DVec2) -> f64 {
        (at.abs() - self.size() / 2.0).max(DVec2::ZERO).length()
    }

    /// How far along a ray the ground first lies, if within `limit` metres. `direction` is of unit length.
    pub fn cast(&self, from: DVec3, direction: DVec3, limit: f64) -> Option<f64> {
        let above = |distance: f64| {
            let at = self.globe().locate(from + direction * distance);
            at.z - self.height(at.truncate())
        };
        let (mut near, mut far) = (0.0, 0.0);
        loop {
            let clearance = above(far);
            if clearance <= 0.0 {
                break;
            }
            (near, far) = (far, far + (clearance * 0.6).max(0.05 + (far * 0.004).min(400.0)));
            if far.is_nan() || near > limit {
                return None;
            }
        }
        for _ in 0..24 {
            let middle = (near + far) / 2.0;
            *(if above(middle) > 0.0 { &mut near } else { &mut far }) = middle;
        }
        Some(far)
    }

    /// How a point lies among its neighbours. Only in mountains is it worked out.
    pub(crate) fn lie(&self, at: DVec2) -> Lie {
        if self.surroundings.ruggedness > 0.0 && self.outside(at) < HANDOVER[1].into() {
            self.drainage.get_or_init(|| Drainage::new(&self.heights)).lie(at)
        } else {
            Lie::default()
        }
    }

    fn natural_height(&self, at: DVec2, sampling: &Sampling) -> f64 {
        let outside = self.outside(at);
        if outside > 0.0 {
            self.surroundings.height(at, outside, &self.heights, sampling)
        } else {
            self.heights.height(at)
        }
    }
}
