//! The one path by which every view draws the scene: cull, gather instances by part, sort, record.
//!
//! Each part of a model is one instanced draw for each pass of its material, so draws grow with the kinds of
//! object and not with their number.

mod cull;
mod disturbance;
mod materials;
mod models;
mod pipelines;
mod state;
mod stream;

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use cull::Cluster;
pub(crate) use cull::Lens;
use disturbance::Disturbance;
use glam::Affine3A;
use materials::Materials;
pub(crate) use materials::TEXTURE_UNITS;
pub(crate) use models::GpuMesh;
use models::{GpuInstance, GpuModel, GpuPart};
use pipelines::Pipelines;
pub(crate) use state::{Context, DrawList};
use state::{Draw, Geometry};
use stream::Stream;
use tidewater_material::{Capabilities, Queue};
use tidewater_scene::{GroupId, Instance, Scene};

use crate::{
    VisibleWater, WaterTier,
    device::Gpu,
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
    waters: Vec<(Arc<tidewater_scene::Sheet>, usize, glam::DVec3)>,
    /// What the last update changed, which spoils the parts of shadow maps that see it.
    disturbed: Vec<Disturbance>,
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
            waters: Vec::new(),
            disturbed: Vec::new(),
            lists: Vec::new(),
            instances: Stream::new(gpu),
            tiles: Stream::new(gpu),
        }
    }

    /// Whether `scene` is the one that was copied, or that one with more models.
    pub(crate) fn is_of(&self, scene: &Scene) -> bool {
        self.models.len() <= scene.models().len()
            && self.models.iter().zip(scene.models()).all(|(own, model)| Arc::ptr_eq(&own.source, model))
    }

    /// Catches up with the scene, touching only what has changed. Says whether anything has.
    pub(crate) fn update(&mut self, gpu: &Gpu, scene: &Scene) -> bool {
        for model in &scene.models()[self.models.len()..] {
            self.models.push(GpuModel::new(gpu, model, &mut self.materials, &mut self.parts));
            if model.triangles(f32::MAX) > 500 {
                gpu.flush();
            }
        }
        for (index, water) in scene.waters.iter().enumerate() {
            if !self.waters.get(index).is_some_and(|own| Arc::ptr_eq(&own.0, &water.sheet)) {
                let vertex = |point: &tidewater_scene::SheetPoint| tidewater_scene::Vertex {
                    position: point.at.extend(0.0),
                    normal: glam::Vec3::Z,
                    ..Default::default()
                };
                let vertices: Vec<_> = water.sheet.points.iter().map(vertex).collect();
                self.waters.truncate(index);
                self.waters.push((water.sheet.clone(), self.parts.len(), glam::DVec3::ZERO));
                self.parts.push(GpuPart {
                    mesh: GpuMesh::new(gpu, "water", &vertices, &water.sheet.indices),
                    passes: self.materials.passes_of(gpu, &water.material, false),
                    pixels_per_metre: 0.0..f32::INFINITY,
                    casts_shadow: false,
                });
            }
            self.waters[index].2 = water.sheet.origin.extend(water.level);
        }
        self.waters.truncate(scene.waters.len());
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

    /// The draws of one view. Water in it is added to `water`.
    pub(crate) fn list(
        &mut self,
        view: &View,
        lens: Lens,
        ground: &GroundTiles,
        water: &mut Vec<VisibleWater>,
    ) -> DrawList {
        let clusters = self.groups.values().flat_map(|(_, clusters)| clusters).chain(&self.mover_clusters);
        if view.casters != Casters::Ground {
            cull::cull(clusters, (&self.models, &self.parts), view, lens, &mut self.lists);
        }
        let for_shadow = view.shadow_detail.is_some();
        for (_, part, position) in self.waters.iter().filter(|_| !for_shadow) {
            self.lists[*part].push(GpuInstance::plain((position - lens.eye).as_vec3()));
        }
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
            match self.materials.passes[passes.clone()].last() {
                // Copies of a blended part stay one draw, so parts are in order only by their nearest copies.
                Some(pass) if pass.queue == Queue::Blended => {
                    list.sort_by(|a, b| b.position.length_squared().total_cmp(&a.position.length_squared()));
                    distance = list[list.len() - 1].position.length();
                }
                Some(pass) if pass.queue == Queue::Water && !for_shadow => {
                    let tier = if pass.pipeline.features.reflections {
                        WaterTier::Expensive
                    } else {
                        WaterTier::Medium
                    };
                    // To the millimetre, which drops the rounding of the camera's offset.
                    let height = |copy: &GpuInstance| {
                        ((lens.eye.z + f64::from(copy.position.z)) * 1e3).round() / 1e3 + 0.0
                    };
                    water.extend(list.iter().map(|copy| VisibleWater { height: height(copy), tier }));
                }
                _ => {}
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
