//! The one path by which every view draws the scene: cull, gather instances by part, sort, record.
//!
//! Each part of a model is one instanced draw for each pass of its material, so draws grow with the kinds of
//! object and not with their number.

mod arrivals;
mod copies;
mod cull;
mod detail;
mod disturbance;
mod index;
mod levels;
mod listing;
mod materials;
mod meshes;
mod models;
mod pass;
mod picks;
mod pipelines;
mod prefetch;
mod recipe;
mod shelf;
mod state;
mod stream;
mod textures;

use std::sync::Arc;

use arrivals::Arrival;
use copies::Copies;
pub(crate) use cull::Lens;
pub(crate) use detail::PartChoice;
use disturbance::Disturbance;
use glam::{Affine3A, DVec3};
use levels::Levels;
pub(crate) use materials::Materials;
pub(crate) use meshes::GpuMesh;
use meshes::Meshes;
use models::{GpuModel, GpuPart};
pub(crate) use picks::bits;
use picks::{Pick, Picked};
pub(crate) use pipelines::{Pipelines, Target};
pub(crate) use state::{Context, Draw, DrawList};
use stream::Stream;
use tidewater_material::{Capabilities, Pass};
use tidewater_scene::{Prelit, Scene};

use crate::{
    Options,
    device::{Bound, Gpu},
    frame::View,
    ground::TileInstance,
};

/// The renderer's copy of a scene.
pub(crate) struct Drawing {
    materials: Materials,
    pipelines: Pipelines,
    sorts_by_state: bool,
    caches_state: bool,
    is_landless: bool,
    meshes: Meshes,
    levels: Levels,
    models: Vec<GpuModel>,
    parts: Vec<GpuPart>,
    arrivals: Vec<Arrival>,
    /// How many of the materials' slots have had their pipelines asked for ahead of need.
    foreseen: usize,
    /// Whether a material has changed with the quality since the last frame.
    is_refreshed: bool,
    copies: Copies,
    prelit: Option<Prelit>,
    ground_slot: Option<usize>,
    /// The slots whose materials have been replaced since the last frame.
    refitted: Vec<usize>,
    /// The clock that materials were last brought to.
    time: f64,
    /// What the last update changed, which spoils the parts of shadow maps that see it.
    disturbed: Vec<Disturbance>,
    /// How many of those, from the first, are of things that stand still.
    rebuilt: usize,
    /// For each part, its instances in the view in hand.
    lists: Vec<Vec<Pick>>,
    instances: Picked,
    tiles: Stream<TileInstance>,
}

/// What has to be drawn again.
pub(crate) struct Stale {
    pub picture: bool,
    /// Shadow maps and cubemaps, which may lack something.
    pub kept_views: bool,
    pub everything: bool,
}

impl Drawing {
    pub(crate) fn new(gpu: &Gpu, capabilities: Capabilities) -> Self {
        Self {
            materials: Materials::new(capabilities),
            pipelines: Pipelines::default(),
            sorts_by_state: true,
            caches_state: true,
            is_landless: false,
            meshes: Meshes::new(gpu),
            levels: Levels::default(),
            models: Vec::new(),
            parts: Vec::new(),
            arrivals: Vec::new(),
            foreseen: 0,
            is_refreshed: false,
            copies: Copies::default(),
            prelit: None,
            ground_slot: None,
            refitted: Vec::new(),
            time: 0.0,
            disturbed: Vec::new(),
            rebuilt: 0,
            lists: Vec::new(),
            instances: Picked::new(gpu),
            tiles: Stream::new(gpu),
        }
    }

    /// Starts again with nothing but its pipelines, which serve any scene.
    pub(crate) fn forget(&mut self, gpu: &Gpu, capabilities: Capabilities) {
        self.pipelines = std::mem::replace(self, Self::new(gpu, capabilities)).pipelines;
    }

    /// Whether `scene` is the one that was copied, or that one with more models.
    pub(crate) fn is_of(&self, scene: &Scene) -> bool {
        self.models.len() <= scene.models().len()
            && (self.models.iter().zip(scene.models()))
                .all(|(own, model)| Arc::ptr_eq(&own.source, model) || Scene::is_released(model))
    }

    /// Catches up with the scene, touching only what has changed. Says whether anything has.
    pub(crate) fn update(&mut self, gpu: &Gpu, scene: &Scene, eye: DVec3, options: &Options) -> bool {
        let late = self.follow_models(gpu, scene, options);
        self.ground_slot =
            scene.terrain.as_ref().map(|terrain| self.materials.slot_of(gpu, &terrain.material, true));

        self.disturbed.clear();
        self.copies.follow_groups(scene, &self.models, &mut self.disturbed);
        for index in self.copies.indexes().filter(|_| !late.is_empty()) {
            self.disturbed.extend(index.disturbances(|model| late.contains(&model)));
        }
        self.rebuilt = self.disturbed.len();
        let movers_changed = self.copies.follow_movers(scene, eye, &self.models, &mut self.disturbed);
        let is_relit = self.prelit != scene.prelit;
        self.prelit.clone_from(&scene.prelit);
        is_relit || movers_changed || !self.disturbed.is_empty()
    }

    /// Begins on any new version of a named material, and takes up those that are ready. Says whether one is not.
    pub(crate) fn refit(&mut self, gpu: &Gpu, scene: &Scene, context: Context, has_lamps: bool) -> bool {
        self.is_landless = scene.terrain.is_none() && scene.hollows.is_empty();
        let (mut is_waiting, none) = (false, self.materials.stamp_of(gpu, None));
        let stamp = self.materials.stamp(none).clone();
        let changed = self.materials.follow(gpu, &scene.materials, scene.time, |pass| {
            // With its caster, so that the shadow does not blink.
            let caster = pass.casts.then(|| pass.pipeline.to(Target::Shadow));
            let mut is_ready = true;
            for key in caster.into_iter().chain([pass.pipeline.under(has_lamps, self.is_landless)]) {
                self.pipelines.get(gpu, key, pass, &context.groups(key, [pass.bound(), &stamp]));
                is_ready &= !self.pipelines.made.is_awaited(key);
            }
            is_waiting |= !is_ready;
            is_ready
        });
        self.refitted.extend(changed);
        self.look_ahead(gpu, context);
        is_waiting
    }

    /// Takes the settings that are for it.
    pub(crate) fn obey(&mut self, options: &Options) {
        (self.sorts_by_state, self.caches_state) = (options.sort_draws, options.state_cache);
        self.levels.obey(options);
        self.pipelines.made.obey(options);
    }

    /// After [`Drawing::update`] and [`Drawing::refit`], says what new materials and new pipelines have made stale.
    pub(crate) fn take_staleness(&mut self, gpu: &Gpu, scene: &Scene) -> Stale {
        let (arrivals, changed) = (self.pipelines.made.arrivals(), std::mem::take(&mut self.refitted));
        let has_failed = self.materials.give_up(gpu, &self.pipelines);
        if !changed.is_empty() {
            self.pipelines.sweep(self.materials.own_passes());
        }
        let has_ticked = std::mem::replace(&mut self.time, scene.time) != scene.time;
        let slots: Vec<_> =
            self.materials.moving().filter(|_| has_ticked).chain(changed.iter().copied()).collect();
        if !slots.is_empty() {
            let has_one = |model: usize| {
                self.parts[self.models[model].parts.clone()].iter().any(|it| slots.contains(&it.slot))
            };
            let clusters = self.copies.indexes().flat_map(|index| index.disturbances(has_one));
            self.disturbed.extend(clusters.map(Disturbance::swollen));
        }
        Stale {
            picture: std::mem::take(&mut self.is_refreshed) || !arrivals.is_empty() || !changed.is_empty(),
            kept_views: arrivals.iter().any(|key| key.target != Target::Canvas),
            everything: has_failed,
        }
    }

    /// Notes that a frame has been recorded.
    pub(crate) fn end_frame(&mut self) {
        self.pipelines.made.end_frame();
    }

    /// Whether something was left out of the last frame, or drawn in its old material, for want of a pipeline.
    pub(crate) fn is_compiling(&self) -> bool {
        self.pipelines.made.is_compiling()
    }

    /// Whether other threads are compiling, if only what a later frame may need.
    pub(crate) fn is_busy(&self) -> bool {
        self.pipelines.made.is_busy()
    }

    /// Whether any user's material changes with the clock.
    pub(crate) fn is_animated(&self) -> bool {
        self.materials.own_passes().any(|pass| pass.is_animated)
    }

    /// What the device said of each material that it refused.
    pub(crate) fn faults(&self) -> &[String] {
        &self.materials.faults
    }

    /// Boxes from the camera round what the last update changed, and whether that was only a mover. They are of what is
    /// large enough for a shadow view, in it or not.
    pub(crate) fn disturbances(&self, view: &View, lens: Lens) -> impl Iterator<Item = (Affine3A, bool)> {
        self.disturbed
            .iter()
            .filter_map(move |change| Some((change.seen(view, lens, &self.models)?, change.is_mover)))
    }

    /// Whether the last update changed anything that stands still and can be seen from a place through a lens.
    pub(crate) fn has_rebuilt(&self, eye: DVec3, focal_length: f32) -> bool {
        self.disturbed[..self.rebuilt]
            .iter()
            .any(|change| change.shows(Lens { eye, focal_length, reprieve: 1.0 }, &self.models))
    }

    /// What its materials may ask for.
    pub(crate) fn capabilities(&self) -> Capabilities {
        self.materials.capabilities
    }

    /// The values and textures of a pass that is drawn by other means, as bind group 1.
    pub(crate) fn bind(&mut self, gpu: &Gpu, name: &str, pass: &Pass) -> Bound {
        self.materials.bind(gpu, name, pass)
    }
}
