//! The finished ground: the user's heights, levelled and covered, in their surroundings.

mod planet;
mod revision;

use std::{
    ops::ControlFlow,
    sync::{Arc, OnceLock},
};

use glam::{DVec2, Vec3};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};
use tidewater_cache::{Digest, Key};

use self::revision::Descent;
pub use self::revision::Difference;
use crate::{
    Basin, Bounds, Coat, Cover, Formation, Globe, HeightField, Patch, Planet, Portal, Spot, TileKey, Void,
    drainage::{Drainage, Lie},
    earthworks::AREA_REACH,
    levelling::{Duty, Levelling, Strip},
    shades::Shades,
    shape::LocalArea,
    surroundings::{HANDOVER, Sampling, Surroundings},
};

/// More metres of hill than this over a tunnel ask nothing more of the ground.
const DEEP_COVER: f64 = 8.0;

/// Everything that changes the user's heights or their cover.
#[derive(Clone, Debug, Default)]
pub struct Works {
    /// The ground under track.
    pub formations: Vec<Formation>,
    /// The floors of bridges. Ground above them is cut away, and ground below is left alone.
    pub spans: Vec<Formation>,
    /// The least height of the ground over tunnels.
    pub roofs: Vec<Formation>,
    /// Where cuttings end at tunnels.
    pub portals: Vec<Portal>,
    /// Where the ground is not drawn.
    pub voids: Vec<Void>,
    /// Ponds and lakes.
    pub basins: Vec<Basin>,
    /// Fields, yards and lanes.
    pub patches: Vec<Patch>,
    /// What the user has painted.
    pub coat: Coat,
    /// Where trees and buildings hide the sky: a centre and a radius in metres.
    pub shades: Vec<(DVec2, f32)>,
    /// The mean height of the sea, if there is one.
    pub sea: Option<f64>,
    /// Metres from its low water to its high water.
    pub tide: f64,
    /// The planet.
    pub planet: Planet,
    /// The latitude in degrees, if the planet gives no place. With neither, it is 50.
    pub latitude: Option<f64>,
}

impl Works {
    /// Whether there are hardly any fields.
    pub(crate) fn is_unfarmed(&self) -> bool {
        let is_field =
            |it: &&Patch| matches!(it.cover, Cover::Pasture | Cover::Hay | Cover::Wheat | Cover::Plough);
        self.patches.iter().filter(is_field).count() < 6
    }

    /// The planet's shape, which is flat under a square of `size` metres and under any track that runs out of it.
    pub(crate) fn globe(&self, size: f64) -> Globe {
        let lines = self.formations.iter().chain(&self.spans).chain(&self.roofs);
        let reach = lines.map(|line| line.start.truncate().abs().max_element()).fold(0.0, f64::max);
        // In steps, so that laying track seldom changes it.
        Globe::new(self.planet.radius, size.max((reach / 2_000.0).ceil() * 4_000.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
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
    index: Arc<RTree<GeomWithData<Rectangle<[f64; 2]>, Work>>>,
    /// Under track that is being dragged.
    passing: Arc<RTree<GeomWithData<Rectangle<[f64; 2]>, Strip>>>,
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
        let strips =
            laid.iter().map(Strip::bounds).enumerate().map(|(i, it)| ([it.low, it.high], Work::Strip(i)));
        let portals = works.portals.iter().enumerate().map(|(i, p)| {
            ([p.floor.truncate() - p.reach(), p.floor.truncate() + p.reach()], Work::Portal(i))
        });
        let voids = works.voids.iter().enumerate().map(|(i, void)| (void.bounds(), Work::Void(i)));
        let basins =
            works.basins.iter().enumerate().map(|(i, b)| (b.area.bounds(AREA_REACH), Work::Basin(i)));
        let patches =
            works.patches.iter().enumerate().map(|(i, p)| (p.area.bounds(margin(p)), Work::Patch(i)));
        let entry = |([low, high], work): ([DVec2; 2], Work)| {
            GeomWithData::new(Rectangle::from_corners(low.into(), high.into()), work)
        };
        let all = strips.chain(portals).chain(voids).chain(basins).chain(patches);
        self.index = Arc::new(RTree::bulk_load(all.map(entry).collect()));
        (self.works, self.strips) = (Arc::new(works), Arc::new(laid));
        self.stop_at_portals();
    }

    /// Gives each strip near a tunnel's mouth the portal that is most nearly in line with it.
    fn stop_at_portals(&mut self) {
        let mut best = vec![f64::MAX; self.strips.len()];
        for (index, portal) in self.works.portals.iter().enumerate() {
            let middle = portal.floor.truncate();
            let square =
                AABB::from_corners((middle - portal.reach()).into(), (middle + portal.reach()).into());
            for entry in self.index.locate_in_envelope_intersecting(square) {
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
    pub fn tide_range(&self) -> Option<[f64; 2]> {
        self.sea().map(|sea| [sea - self.works.tide / 2.0, sea + self.works.tide / 2.0])
    }

    /// The same for whatever sea is at a place, which may be the planet's alone.
    pub fn tide_range_at(&self, at: DVec2) -> Option<[f64; 2]> {
        self.tide_range().or_else(|| self.has_sea_at(at).then(|| [self.planet_sea(); 2]))
    }

    /// The height below which the sea hides the shape of a tile's bed from the land, even at low water.
    pub(crate) fn hidden_below(&self, key: TileKey) -> f64 {
        let nearest = DVec2::ZERO.clamp(key.corner(), key.corner() + key.side());
        self.tide_range_at(nearest).map_or(f64::MIN, |[low, _]| low - 3.0)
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

    /// The part of the ground within `half_side` metres east or north of `centre`.
    pub fn near(&self, centre: DVec2, half_side: f64) -> Neighbourhood<'_> {
        let square = AABB::from_corners((centre - half_side).into(), (centre + half_side).into());
        let mut found: Vec<Work> =
            self.index.locate_in_envelope_intersecting(square).map(|e| e.data).collect();
        found.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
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

    /// How far along a ray the ground first lies, if within `limit` metres. `direction` is of unit length.
    pub fn cast(&self, from: glam::DVec3, direction: glam::DVec3, limit: f64) -> Option<f64> {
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

/// How far beyond its edge a patch has any effect, in metres.
fn margin(patch: &Patch) -> f64 {
    if patch.level.is_some() { AREA_REACH } else { 6.0 }
}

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
