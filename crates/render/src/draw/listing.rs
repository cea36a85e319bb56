//! From a view to its draws.

use std::ops::Range;

use tidewater_material::Queue;

use super::{
    Draw, DrawList, Drawing, Lens, Target,
    cull::Culling,
    materials::Materials,
    picks::{Pick, order_blended, order_opaque},
    state::Geometry,
};
use crate::{
    device::{Gpu, Recorder},
    frame::{Casters, View},
    ground::GroundTiles,
    options::Tuning,
};

/// A new portion may wait so many more triangles for a change of pipeline, where a new pass has no state to set again.
const GRACE: u64 = 12_000;

/// Instances of one shape that lie together in a stream, and are drawn in each pass of a material.
struct Batch<'a> {
    slot: usize,
    stamp: usize,
    geometry: Geometry,
    instances: Range<u32>,
    /// What a part's instances came from: near to far, or if it is blended, one each and far to near.
    picks: &'a [Pick],
    /// Whether it is ground that has voids.
    is_holed: bool,
}

impl Drawing {
    /// The draws of one view.
    pub(crate) fn list(&mut self, view: &View, lens: Lens, ground: &GroundTiles) -> DrawList {
        if view.casters != Casters::Ground {
            let (prelit, models, parts) = (self.prelit.as_ref(), &self.models, &self.parts);
            let (materials, skyline) = (&self.materials, ground.skyline().filter(|_| view.skips_hidden));
            Culling { view, lens, prelit, models, parts, materials, skyline, error: self.levels.error }
                .pick(&self.copies, &mut self.lists);
            self.levels.stock(&self.parts, &self.lists, &mut self.meshes);
        }
        let target = if view.shadow_detail.is_some() { Target::Shadow } else { view.target };
        let (mut draws, mut standing) = (Vec::new(), 0);
        let mut listed =
            Vec::from_iter(self.parts.iter().zip(&mut self.lists).filter(|(_, list)| !list.is_empty()));
        if target == Target::Shadow {
            // The copies of one mesh then lie together, whatever their materials.
            listed.sort_by_key(|(part, _)| part.mesh);
            let picks = listed.iter().flat_map(|(_, list)| list.iter());
            standing = picks
                .filter(|it| !self.copies.index(it.index).is_moving())
                .map(|it| it.members.count_ones())
                .sum();
        }
        for (part, list) in listed {
            let is_blended = self.materials.passes(part.slot).iter().any(|pass| pass.queue == Queue::Blended);
            if is_blended && target == Target::Camera {
                order_blended(list, part, &self.copies);
            } else {
                order_opaque(list);
            }
            let mut rest = &list[..];
            while !rest.is_empty() {
                let (mesh, count) = self.levels.first_draw(part.mesh, rest, &self.meshes);
                self.meshes.send(mesh);
                let picks;
                (picks, rest) = rest.split_at(count);
                let (geometry, instances) = (Geometry::Mesh(mesh), self.instances.extend(picks));
                let batch =
                    Batch { slot: part.slot, stamp: part.stamp, geometry, instances, picks, is_holed: false };
                batch.add_draws(&self.materials, target, &mut draws);
            }
            list.clear();
        }
        for (piece, is_holed) in ground.pieces().filter(|_| view.casters != Casters::Objects) {
            let instances = self.tiles.extend(ground.seen(view, (piece, is_holed)));
            if let Some(slot) = self.ground_slot.filter(|_| !instances.is_empty()) {
                let batch = Batch {
                    slot,
                    stamp: 0,
                    geometry: Geometry::Ground(piece),
                    instances,
                    picks: &[],
                    is_holed,
                };
                batch.add_draws(&self.materials, target, &mut draws);
            }
        }
        DrawList::sorted(draws, self.sorts_by_state, standing)
    }

    /// Opaque draws as the passes that they are best drawn in, of which there is at least one. A software adapter sets up
    /// a pass's triangles faster than it fills them, and holds 500 bytes for each meanwhile. Splitting the pass saves
    /// that memory, and leaves a core idle while each portion is begun. `docs/performance.md` has the trade.
    pub(crate) fn portions<'a>(&self, gpu: &Gpu, draws: &'a [Draw], ground: &GroundTiles) -> Vec<&'a [Draw]> {
        let (mut portions, mut start, mut triangles) = (Vec::new(), 0, 0);
        let is_split = gpu.is_software() && self.sorts_by_state;
        let (portion, most) = Tuning::of(self.capabilities().quality).portions;
        for (place, draw) in draws.iter().enumerate().filter(|_| is_split) {
            let is_due = |after| triangles >= portion + after && portions.len() < most;
            if is_due(0) && (is_due(GRACE) || draw.pipeline != draws[place - 1].pipeline) {
                portions.push(&draws[start..place]);
                (start, triangles) = (place, 0);
            }
            let mesh = match draw.geometry {
                Geometry::Mesh(mesh) => self.meshes.get(mesh),
                Geometry::Ground(piece) => ground.parts_of(piece).0,
            };
            triangles += u64::from(mesh.index_count / 3) * draw.instances.len() as u64;
        }
        portions.push(&draws[start..]);
        portions
    }

    /// Sends the instances of every list made since the last call. Lists are recorded after this. Says whether there
    /// was room for them all.
    pub(crate) fn upload(&mut self, gpu: &Gpu, recorder: &mut Recorder) -> bool {
        self.instances.upload(gpu, &mut recorder.encoder, &self.copies) & self.tiles.upload(gpu)
    }
}

impl Batch<'_> {
    /// Adds a draw for each pass that a kind of view has.
    fn add_draws(&self, materials: &Materials, target: Target, draws: &mut Vec<Draw>) {
        let Self { slot, stamp, geometry, .. } = *self;
        for (order, own) in materials.passes(slot).iter().enumerate() {
            let queue = match target {
                Target::Shadow if own.casts => Queue::Opaque,
                Target::Aside if own.queue == Queue::Opaque || own.source.features.light_map => Queue::Opaque,
                Target::Camera => own.queue,
                _ => continue,
            };
            let pipeline = if self.is_holed { own.pipeline.holed() } else { own.pipeline };
            let pipeline =
                if stamp > 0 && own.shaders.is_some() { pipeline.stamped() } else { pipeline }.to(target);
            let (priority, instances) = (own.source.priority, self.instances.clone());
            let draw =
                Draw { queue, priority, distance: 0.0, pipeline, slot, order, geometry, stamp, instances };
            match self.picks.last().filter(|_| queue == Queue::Blended) {
                None => draws.push(draw),
                // Panes and puffs are many, so the copies of one stay one draw, placed by the nearest.
                Some(nearest) if !draw.is_own() => draws.push(Draw { distance: nearest.distance, ..draw }),
                Some(_) => draws.extend(draw.instances.clone().zip(self.picks).map(|(index, pick)| Draw {
                    distance: pick.distance,
                    instances: index..index + 1,
                    ..draw.clone()
                })),
            }
        }
    }
}
