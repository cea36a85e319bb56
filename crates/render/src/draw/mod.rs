//! The one path by which every view draws the scene: cull, gather instances by part, sort, record.
//!
//! Each part of a model is one instanced draw for each pass of its material, so draws grow with the kinds of
//! object and not with their number.

mod cull;
mod detail;
mod disturbance;
mod materials;
mod meshes;
mod models;
mod pass;
mod pipelines;
mod recipe;
mod state;
mod stream;
mod textures;

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use cull::Cluster;
pub(crate) use cull::Lens;
pub(crate) use detail::PartChoice;
use disturbance::Disturbance;
use glam::{Affine3A, DVec3};
pub(crate) use materials::Materials;
pub(crate) use meshes::GpuMesh;
use meshes::Meshes;
use models::{GpuInstance, GpuModel, GpuPart};
pub(crate) use pipelines::{Pipelines, Target};
use state::Geometry;
pub(crate) use state::{Context, Draw, DrawList};
use stream::Stream;
use tidewater_material::{Capabilities, Pass, Queue};
use tidewater_scene::{GroupId, Instance, Prelit, Scene};

use crate::{
    Options,
    device::{Bound, Gpu},
    frame::{Casters, View},
    ground::{GroundTiles, TileInstance},
};

/// The renderer's copy of a scene.
pub(crate) struct Drawing {
    materials: Materials,
    pipelines: Pipelines,
    sorts_by_state: bool,
    caches_state: bool,
    is_landless: bool,
    meshes: Meshes,
    models: Vec<GpuModel>,
    parts: Vec<GpuPart>,
    groups: BTreeMap<GroupId, (Arc<[Instance]>, Vec<Cluster>)>,
    movers: Vec<Instance>,
    mover_clusters: Vec<Cluster>,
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
    lists: Vec<Vec<GpuInstance>>,
    instances: Stream<GpuInstance>,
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
            meshes: Meshes::default(),
            models: Vec::new(),
            parts: Vec::new(),
            groups: BTreeMap::new(),
            movers: Vec::new(),
            mover_clusters: Vec::new(),
            prelit: None,
            ground_slot: None,
            refitted: Vec::new(),
            time: 0.0,
            disturbed: Vec::new(),
            rebuilt: 0,
            lists: Vec::new(),
            instances: Stream::new(gpu),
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
    pub(crate) fn update(&mut self, gpu: &Gpu, scene: &Scene) -> bool {
        let released =
            self.models.iter_mut().zip(scene.models()).filter(|(own, now)| !Arc::ptr_eq(&own.source, now));
        for (own, now) in released {
            self.parts[own.parts.clone()].iter().for_each(|part| self.meshes.release(part.mesh));
            own.source = now.clone();
        }
        for model in &scene.models()[self.models.len()..] {
            let uploaded = self.meshes.count();
            self.models.push(GpuModel::new(
                gpu,
                model,
                (&mut self.materials, &mut self.meshes),
                &mut self.parts,
            ));
            if self.meshes.count() > uploaded && model.triangles(f32::MAX) > 500 {
                gpu.flush();
            }
        }
        self.lists.resize_with(self.parts.len(), Vec::new);
        self.ground_slot =
            scene.terrain.as_ref().map(|terrain| self.materials.slot_of(gpu, &terrain.material, true));

        let is_gone = |id: &GroupId, (own, _): &mut (Arc<[Instance]>, _)| {
            !scene.groups().get(id).is_some_and(|group| Arc::ptr_eq(own, group))
        };
        let gone = self.groups.extract_if(.., is_gone).flat_map(|(_, (_, clusters))| clusters);
        self.disturbed = gone.map(|cluster| cluster.disturbance()).collect();
        for (id, group) in scene.groups() {
            self.groups.entry(*id).or_insert_with(|| {
                let clusters = Cluster::gather(group.iter().zip(group.iter()), &self.models);
                self.disturbed.extend(clusters.iter().map(Cluster::disturbance));
                (group.clone(), clusters)
            });
        }

        self.rebuilt = self.disturbed.len();

        let before = |index: usize, now| {
            self.movers.get(index).filter(|old| old.model == scene.movers[index].model).unwrap_or(now)
        };
        self.mover_clusters = Cluster::gather(
            scene.movers.iter().enumerate().map(|(i, now)| (now, before(i, now))),
            &self.models,
        );
        let movers_changed = self.movers != scene.movers;
        if movers_changed {
            self.disturbed.extend(Disturbance::of_movers(&self.movers, &scene.movers, &self.models));
            self.movers.clone_from(&scene.movers);
        }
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
        is_waiting
    }

    /// Takes the settings that are for it.
    pub(crate) fn obey(&mut self, options: &Options) {
        (self.sorts_by_state, self.caches_state) = (options.sort_draws, options.state_cache);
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
            let clusters =
                self.groups.values().flat_map(|(_, clusters)| clusters).chain(&self.mover_clusters);
            self.disturbed
                .extend(clusters.filter(|it| has_one(it.model)).map(|it| it.disturbance().swollen()));
        }
        Stale {
            picture: !arrivals.is_empty() || !changed.is_empty(),
            kept_views: arrivals.iter().any(|key| key.target != Target::Canvas),
            everything: has_failed,
        }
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

    /// Boxes round what the last update changed in a shadow view, from the camera.
    pub(crate) fn disturbances(&self, view: &View, lens: Lens) -> impl Iterator<Item = Affine3A> {
        self.disturbed.iter().filter_map(move |change| change.seen(view, lens, &self.models))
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

    /// The draws of one view.
    pub(crate) fn list(&mut self, view: &View, lens: Lens, ground: &GroundTiles) -> DrawList {
        let standing = self.groups.values().flat_map(|(_, clusters)| clusters);
        let movers = self.mover_clusters.iter().filter(|_| view.has_movers);
        let clusters = standing.filter(|cluster| view.has_props || !cluster.is_prop).chain(movers);
        let clusters = clusters.filter(|cluster| view.draws(cluster.zone, self.prelit.as_ref()));
        if view.casters != Casters::Ground {
            cull::cull(clusters, (&self.models, &self.parts), view, lens, &mut self.lists);
        }
        let target = if view.shadow_detail.is_some() { Target::Shadow } else { view.target };
        let mut draws = Vec::new();
        let mut add = |[slot, stamp]: [usize; 2],
                       geometry,
                       instances: Range<u32>,
                       distances: &[f32],
                       is_holed: bool| {
            for (order, own) in self.materials.passes(slot).iter().enumerate() {
                let queue = match target {
                    Target::Shadow if own.casts => Queue::Opaque,
                    Target::Aside if own.queue == Queue::Opaque || own.source.features.light_map => {
                        Queue::Opaque
                    }
                    Target::Camera => own.queue,
                    _ => continue,
                };
                let pipeline = if is_holed { own.pipeline.holed() } else { own.pipeline };
                let pipeline =
                    if stamp > 0 && own.shaders.is_some() { pipeline.stamped() } else { pipeline }.to(target);
                let (priority, instances) = (own.source.priority, instances.clone());
                let draw = Draw {
                    queue,
                    priority,
                    distance: 0.0,
                    pipeline,
                    slot,
                    order,
                    geometry,
                    stamp,
                    instances,
                };
                match distances.last().filter(|_| queue == Queue::Blended) {
                    None => draws.push(draw),
                    // Panes and puffs are many, so the copies of one stay one draw, placed by the nearest.
                    Some(&distance) if !draw.is_own() => draws.push(Draw { distance, ..draw }),
                    Some(_) => {
                        draws.extend((draw.instances.clone().zip(distances)).map(|(index, &distance)| Draw {
                            distance,
                            instances: index..index + 1,
                            ..draw.clone()
                        }))
                    }
                }
            }
        };
        for (part, list) in self.parts.iter().zip(&mut self.lists).filter(|(_, list)| !list.is_empty()) {
            let is_blended = self.materials.passes(part.slot).iter().any(|pass| pass.queue == Queue::Blended);
            let mut distances = Vec::new();
            if is_blended && target == Target::Camera {
                list.sort_by(|a, b| part.remoteness(b).total_cmp(&part.remoteness(a)));
                distances.extend(list.iter().map(|instance| part.remoteness(instance)));
            }
            add(
                [part.slot, part.stamp],
                Geometry::Mesh(part.mesh),
                self.instances.extend(list.drain(..)),
                &distances,
                false,
            );
        }
        for (piece, is_holed) in ground.pieces().filter(|_| view.casters != Casters::Objects) {
            let tiles = self.tiles.extend(ground.seen(view, (piece, is_holed)));
            if let Some(slot) = self.ground_slot.filter(|_| !tiles.is_empty()) {
                add([slot, 0], Geometry::Ground(piece), tiles, &[], is_holed);
            }
        }
        DrawList::sorted(draws, self.sorts_by_state)
    }

    /// Sends the instances of every list made since the last call. Lists are recorded after this. Says whether there
    /// was room for them all.
    pub(crate) fn upload(&mut self, gpu: &Gpu) -> bool {
        self.instances.upload(gpu) & self.tiles.upload(gpu)
    }
}
