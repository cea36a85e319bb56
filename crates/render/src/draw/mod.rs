//! The one path by which every view draws the scene: cull, gather instances by part, sort, record.
//!
//! Each part of a model is one instanced draw for each pass of its material, so draws grow with the kinds of
//! object and not with their number.

mod cull;
mod detail;
mod disturbance;
mod materials;
mod models;
mod pipelines;
mod state;
mod stream;

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use cull::Cluster;
pub(crate) use cull::Lens;
pub(crate) use detail::PartChoice;
use disturbance::Disturbance;
use glam::{Affine3A, DVec3};
use materials::Materials;
pub(crate) use materials::TEXTURE_UNITS;
pub(crate) use models::GpuMesh;
use models::{GpuInstance, GpuModel, GpuPart};
use pipelines::Pipelines;
pub(crate) use state::{Context, DrawList};
use state::{Draw, Geometry};
use stream::Stream;
use tidewater_material::{Capabilities, Pass, Queue};
use tidewater_scene::{GroupId, Instance, Scene};

use crate::{
    device::{Bound, Gpu},
    frame::{Casters, View},
    ground::{GroundTiles, TileInstance},
};

/// The renderer's copy of a scene.
pub(crate) struct Drawing {
    materials: Materials,
    pipelines: Pipelines,
    models: Vec<GpuModel>,
    parts: Vec<GpuPart>,
    groups: BTreeMap<GroupId, (Arc<[Instance]>, Vec<Cluster>)>,
    movers: Vec<Instance>,
    mover_clusters: Vec<Cluster>,
    ground_passes: Range<usize>,
    /// What the last update changed, which spoils the parts of shadow maps that see it.
    disturbed: Vec<Disturbance>,
    /// How many of those, from the first, are of things that stand still.
    rebuilt: usize,
    /// For each part, its instances in the view in hand.
    lists: Vec<Vec<GpuInstance>>,
    instances: Stream<GpuInstance>,
    tiles: Stream<TileInstance>,
}

impl Drawing {
    pub(crate) fn new(gpu: &Gpu, capabilities: Capabilities) -> Self {
        Self {
            materials: Materials::new(gpu, capabilities),
            pipelines: Pipelines::default(),
            models: Vec::new(),
            parts: Vec::new(),
            groups: BTreeMap::new(),
            movers: Vec::new(),
            mover_clusters: Vec::new(),
            ground_passes: 0..0,
            disturbed: Vec::new(),
            rebuilt: 0,
            lists: Vec::new(),
            instances: Stream::new(gpu),
            tiles: Stream::new(gpu),
        }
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
            own.source = now.clone();
            let meshes = self.parts[own.parts.clone()].iter().map(|part| &part.mesh);
            meshes.flat_map(|mesh| [&mesh.vertices, &mesh.indices]).for_each(wgpu::Buffer::destroy);
        }
        for model in &scene.models()[self.models.len()..] {
            self.models.push(GpuModel::new(gpu, model, &mut self.materials, &mut self.parts));
            if model.triangles(f32::MAX) > 500 {
                gpu.flush();
            }
        }
        self.lists.resize_with(self.parts.len(), Vec::new);
        let ground =
            scene.terrain.as_ref().map(|terrain| self.materials.passes_of(gpu, &terrain.material, true));
        self.ground_passes = ground.unwrap_or_default();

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
        movers_changed || !self.disturbed.is_empty()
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
        if view.casters != Casters::Ground {
            cull::cull(clusters, (&self.models, &self.parts), view, lens, &mut self.lists);
        }
        let for_shadow = view.shadow_detail.is_some();
        let mut draws = Vec::new();
        let mut add = |pass: usize, geometry, instances, distance, is_holed| {
            let own = &self.materials.passes[pass];
            if !for_shadow || (own.queue == Queue::Opaque && own.order == 0) {
                let pipeline = if is_holed { own.pipeline.holed() } else { own.pipeline };
                let pipeline = if for_shadow { pipeline.shadow() } else { pipeline };
                draws.push(Draw {
                    queue: own.queue,
                    distance,
                    order: own.order,
                    pipeline,
                    pass,
                    geometry,
                    instances,
                });
            }
        };
        for (index, list) in self.lists.iter_mut().enumerate().filter(|(_, list)| !list.is_empty()) {
            let passes = self.parts[index].passes.clone();
            let mut distance = 0.0;
            // Copies of a blended part stay one draw, so parts are in order only by their nearest copies.
            if self.materials.passes[passes.clone()].last().is_some_and(|pass| pass.queue == Queue::Blended) {
                list.sort_by(|a, b| b.position.length_squared().total_cmp(&a.position.length_squared()));
                distance = list[list.len() - 1].position.length();
            }
            let instances = self.instances.extend(list.drain(..));
            passes.for_each(|pass| add(pass, Geometry::Part(index), instances.clone(), distance, false));
        }
        let grids = if view.casters == Casters::Objects { 0 } else { ground.grids.len() };
        for (grid, is_holed) in (0..grids).flat_map(|grid| [(grid, false), (grid, true)]) {
            let tiles = self.tiles.extend(ground.seen(view, lens.eye, grid, is_holed));
            let passes = self.ground_passes.clone().filter(|_| !tiles.is_empty());
            passes.for_each(|pass| add(pass, Geometry::Ground(grid), tiles.clone(), 0.0, is_holed));
        }
        DrawList::sorted(draws)
    }

    /// Sends the instances of every list made since the last call. Lists are recorded after this. Says whether there
    /// was room for them all.
    pub(crate) fn upload(&mut self, gpu: &Gpu) -> bool {
        self.instances.upload(gpu) & self.tiles.upload(gpu)
    }
}
