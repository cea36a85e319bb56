//! The ground on the device, from a rivet's distance to orbit.
//!
//! It is always chosen as tiles of one quadtree. Within the air and above it they are drawn as instances of three
//! grids, and from afar their maps go onto the planet's six faces.

mod atlas;
mod casters;
mod faces;
mod hiding;
mod instance;
mod mending;
mod skyline;
mod supply;
mod workshop;

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
    sync::Arc,
    time::{Duration, Instant},
};

use glam::{Affine3A, UVec2};
use tidewater_land::{
    Bounds, Detail, FACES, FACES_FROM, Globe, Ground, Leaf, TILE_CELLS, TILE_STRIDES, TILE_TEXELS,
    TileBounds, TileKey, Void,
};

use self::{atlas::Atlas, casters::Straying, faces::Faces, instance::Chosen, workshop::Workshop};
pub(crate) use self::{
    casters::Thrift,
    instance::{TileInstance, VERTEX_LAYOUTS},
    skyline::Skyline,
};
use crate::{
    GroundMethod, GroundStats,
    device::{Bound, Gpu},
    draw::GpuMesh,
    frame::{Vantage, View},
};

/// Slots along a side of the largest atlas, which then fits the 2,048 texels that every device allows.
const SLOTS_ACROSS: usize = 31;
pub(crate) const SLOTS: usize = SLOTS_ACROSS * SLOTS_ACROSS;
/// The corners from one to the next in each grid. The coarsest is only for shadows.
const STRIDES: [usize; 4] = [TILE_STRIDES[0], TILE_STRIDES[1], TILE_STRIDES[2], 8];
/// Metres of air over the sea. It equals `AIR_DEPTH` in `medium.wgsl`.
const AIR_DEPTH: f64 = 100_000.0;

/// What one draw of the ground is made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Piece {
    /// An index of [`STRIDES`].
    Grid(usize),
    Face(usize),
}

/// The view that tiles are chosen for.
pub(crate) struct Request<'a> {
    pub detail: Detail,
    pub vantage: Vantage,
    pub view: &'a View,
    /// Whether missing tiles are made now, and not on other threads for a later frame.
    pub is_complete: bool,
    /// Whether to draw what is outside the layout's square, and whether the faces may stand in for tiles.
    pub has_surroundings: bool,
    pub has_faces: bool,
    pub culls_behind_hills: bool,
    /// The tiles that are kept, unless the view needs more.
    pub kept_tiles: usize,
}

impl Request<'_> {
    fn sees(&self, bounds: &TileBounds) -> bool {
        self.view.sees_shape(instance::shape_of(bounds, &self.vantage))
    }

    /// Whether any view draws a leaf.
    fn draws(&self, ground: &Ground, Leaf { key, is_hidden, .. }: &Leaf) -> bool {
        !is_hidden && (self.has_surroundings || ground.outside(key.nearest()) == 0.0)
    }
}

struct Slot {
    index: usize,
    last_used: u64,
    /// Whether it was made in haste, and whether the ground has changed since.
    is_draft: bool,
    is_outdated: bool,
    /// The frames in which it has been drawn, as far as they matter.
    age: u8,
    /// The update since which its mesh has been wrong, and where.
    misshapen: Option<(u64, Bounds)>,
    heights: Vec<f32>,
    straying: Straying,
    voids: Vec<Void>,
}

pub(crate) struct GroundTiles {
    atlas: Atlas,
    grids: [GpuMesh; STRIDES.len()],
    /// Made when the camera first goes far enough.
    faces: Option<Faces>,
    /// The faces that are drawn in place of the tiles, if any are.
    facing: Vec<(usize, TileInstance)>,
    ground: Option<Arc<Ground>>,
    vantage: Option<Vantage>,
    ready: HashMap<TileKey, TileBounds>,
    slots: HashMap<TileKey, Slot>,
    /// Nearest first.
    chosen: Vec<Chosen>,
    /// The tiles that the last update took away, added or gave another shape.
    changed: Vec<TileBounds>,
    skyline: Skyline,
    workshop: Workshop,
    updates: u64,
    /// What the last one took, without its other work.
    took: Duration,
    /// Whether tiles are still wanted.
    pub is_loading: bool,
}

impl GroundTiles {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            atlas: Atlas::new(
                gpu,
                UVec2::new(SLOTS_ACROSS as u32, 1),
                TILE_CELLS as u32 + 1,
                TILE_TEXELS as u32,
            ),
            grids: STRIDES.map(|stride| atlas::grid(gpu, (TILE_CELLS / stride) as u32, stride as u32)),
            faces: None,
            facing: Vec::new(),
            ground: None,
            vantage: None,
            ready: HashMap::new(),
            slots: HashMap::new(),
            chosen: Vec::new(),
            changed: Vec::new(),
            skyline: Skyline::default(),
            workshop: Workshop::default(),
            updates: 0,
            took: Duration::ZERO,
            is_loading: false,
        }
    }

    /// Chooses the tiles for a view, and says whether the picture of them has changed. It does some `other_work`, while
    /// it waits if it can.
    pub(crate) fn update(
        &mut self,
        gpu: &Gpu,
        ground: Option<&Arc<Ground>>,
        request: &Request,
        other_work: impl FnOnce(),
    ) -> bool {
        let (started, mut aside) = (Instant::now(), Duration::ZERO);
        let is_changed = self.choose_all(gpu, ground, request, || {
            let started = Instant::now();
            other_work();
            aside = started.elapsed();
        });
        self.took = started.elapsed().saturating_sub(aside);
        is_changed
    }

    fn choose_all(
        &mut self,
        gpu: &Gpu,
        ground: Option<&Arc<Ground>>,
        request: &Request,
        other_work: impl FnOnce(),
    ) -> bool {
        self.changed.clear();
        self.skyline.clear();
        let is_replaced = self.follow(ground);
        (self.vantage, self.is_loading) = (Some(request.vantage), false);
        let Some(ground) = ground else {
            other_work();
            return is_replaced;
        };
        self.atlas.reserve(gpu, request.kept_tiles);
        let mut leaves = if is_replaced || request.is_complete {
            other_work();
            // A first frame that does not wait for the ground has all of it in draft.
            self.is_loading = !request.is_complete;
            self.stock_now(gpu, ground, request, !request.is_complete)
        } else {
            self.stock_later(gpu, ground, request, other_work)
        };
        leaves.retain(|leaf| request.draws(ground, leaf));
        self.reshape(gpu, ground, &leaves);
        self.face(gpu, ground, request, &leaves);

        let mut chosen = Vec::from_iter(
            leaves.into_iter().map(|leaf| self.choose(leaf, ground.globe(), &request.vantage)),
        );
        chosen.sort_by_cached_key(|it| (it.shape.translation.length() as u64, it.leaf.key));
        let before = std::mem::replace(&mut self.chosen, chosen);
        let mut before = BTreeMap::from_iter(before.into_iter().map(|it| (it.leaf.key, it)));
        let mut has_faded = false;
        for now in &self.chosen {
            let old = before.remove(&now.leaf.key);
            has_faded |= old.as_ref().is_some_and(|old| old.leaf.inherited != now.leaf.inherited);
            self.changed
                .extend(old.is_none_or(|old| old.leaf.shapes() != now.leaf.shapes()).then_some(now.bounds));
        }
        self.changed.extend(before.into_values().map(|old| old.bounds));
        self.trace_skyline(ground, request);
        has_faded || !self.changed.is_empty()
    }

    /// Takes a ground, and says whether it is so new that no tile of the last can be kept.
    fn follow(&mut self, ground: Option<&Arc<Ground>>) -> bool {
        if self.ground.as_ref().map(Arc::as_ptr) == ground.map(Arc::as_ptr) {
            return false;
        }
        let old = std::mem::replace(&mut self.ground, ground.cloned());
        let is_same_ball = |(now, old): &(&Arc<Ground>, Arc<Ground>)| {
            now.globe() == old.globe() && now.planet() == old.planet()
        };
        if let Some(differences) =
            ground.zip(old).filter(is_same_ball).and_then(|(now, old)| now.differences(&old))
        {
            self.outdate(&Vec::from_iter(self.slots.keys().copied()), &differences);
            return false;
        }
        (self.workshop, self.faces) = (Workshop::default(), None);
        self.ready.clear();
        self.slots.clear();
        self.facing.clear();
        self.changed.extend(self.chosen.drain(..).map(|chosen| chosen.bounds));
        true
    }

    /// Lets the faces stand in for the tiles in view, if the camera is far enough and they would show the same.
    fn face(&mut self, gpu: &Gpu, ground: &Ground, request: &Request, leaves: &[Leaf]) {
        self.facing.clear();
        let (level, seen) = (request.detail.face_level(ground), || leaves.iter().filter(|leaf| leaf.is_seen));
        let is_far = request.vantage.camera.eye.z > FACES_FROM * ground.globe().radius;
        if !(request.has_faces
            && is_far
            && seen().all(|leaf| leaf.key.level == level && leaf.inherited == 0.0))
        {
            return;
        }
        self.faces.take_if(|faces| faces.level() != level);
        let faces = self.faces.get_or_insert_with(|| Faces::new(gpu, ground, level));
        faces.take(gpu, &self.atlas, seen().map(|leaf| (leaf.key, self.slots[&leaf.key].index)));
        let in_view = (0..FACES).filter(|face| seen().any(|leaf| Globe::face_of(leaf.key.middle()) == *face));
        self.facing.extend(in_view.map(|face| (face, faces.instance(face, &request.vantage))));
    }

    /// Boxes round what the last update changed, from the camera.
    pub(crate) fn changes(&self) -> impl Iterator<Item = Affine3A> {
        self.vantage
            .iter()
            .flat_map(|vantage| self.changed.iter().map(|bounds| instance::shape_of(bounds, vantage)))
    }

    /// The chosen tiles that are this side of the horizon.
    pub(crate) fn chosen(&self) -> &[Chosen] {
        &self.chosen
    }

    /// From the lowest to the highest of the chosen tiles that come within `reach` metres of the camera, as heights in
    /// its level frame.
    pub(crate) fn heights(&self, reach: f64) -> Option<Range<f64>> {
        let vantage = self.vantage?;
        let near = self.chosen.iter().filter(|it| it.bounds.offset_to(vantage.eye).length() < reach);
        let each = near.map(|it| it.bounds.heights).map(|[low, high]| low..high);
        let all = each.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))?;
        // Far ground falls away with the planet.
        let beyond = vantage.foot().length().min(vantage.globe?.flat) + reach - vantage.globe?.flat;
        Some(all.start - beyond.clamp(0.0, reach).powi(2) / vantage.globe?.radius..all.end)
    }

    /// Each piece that a view may need, and whether it is for tiles that have voids.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Piece, bool)> {
        let grids = 0..if self.facing.is_empty() { self.grids.len() } else { 0 };
        let grids = grids.flat_map(|grid| [false, true].map(|is_holed| (Piece::Grid(grid), is_holed)));
        grids.chain(self.facing.iter().map(|(face, _)| (Piece::Face(*face), false)))
    }

    /// What a view sees of one of those.
    pub(crate) fn seen(
        &self,
        view: &View,
        (piece, is_holed): (Piece, bool),
    ) -> impl Iterator<Item = TileInstance> {
        // Only the sun's views draw a tile with another grid than its own.
        let may_be = move |it: &Chosen| view.thrift.is_some() || Piece::Grid(it.mesh) == piece;
        let tiles = self.chosen.iter().filter(move |it| it.is_holed == is_holed && may_be(it));
        let tiles = tiles.filter(|it| !(view.skips_hidden && it.is_behind_hills));
        let faces = self.facing.iter().filter(move |(face, _)| Piece::Face(*face) == piece);
        let tiles = tiles.filter(|it| view.sees_shape(it.shape)).filter_map(move |it| {
            it.grid_in(view).filter(|(grid, _)| Piece::Grid(*grid) == piece).map(|grid| it.instance_as(grid))
        });
        tiles.chain(faces.map(|(_, instance)| *instance))
    }

    /// The mesh of a piece, and its bind group 2. Every piece's group has the same layout.
    pub(crate) fn parts_of(&self, piece: Piece) -> (&GpuMesh, &Bound) {
        match (piece, &self.faces) {
            (Piece::Face(face), Some(faces)) => (&faces.grid, &faces.atlases[face].bound),
            (Piece::Grid(grid), _) => (&self.grids[grid], &self.atlas.bound),
            (Piece::Face(_), None) => unreachable!("only faces that exist are listed"),
        }
    }

    /// How the camera's view has it.
    pub(crate) fn stats(&self, view: &View) -> GroundStats {
        let triangles = |piece: (Piece, bool)| {
            self.seen(view, piece).count() as u64 * u64::from(self.parts_of(piece.0).0.index_count / 3)
        };
        let atlases = self.faces.iter().flat_map(|faces| &faces.atlases).chain([&self.atlas]);
        let own = size_of::<(Slot, TileBounds, Chosen)>() + size_of::<f32>() * (TILE_CELLS + 1).pow(2);
        GroundStats {
            method: match self.vantage.map_or(0.0, |vantage| vantage.camera.eye.z) {
                _ if !self.facing.is_empty() => GroundMethod::Faces,
                height if height > AIR_DEPTH => GroundMethod::Patches,
                _ => GroundMethod::Detail,
            },
            triangles: self.pieces().map(triangles).sum(),
            tiles: self.slots.len(),
            update_ms: self.took.as_secs_f64() * 1e3,
            bytes: atlases.map(Atlas::bytes).sum::<usize>() + self.slots.len() * own,
        }
    }
}
