//! Sorted draws, and the state cache that they go through.

use std::{cmp::Reverse, ops::Range};

use tidewater_material::Queue;

use super::{
    Drawing,
    pipelines::{PipelineKey, Target},
};
use crate::{
    FrameStats,
    device::{Bound, Gpu},
    ground::{GroundTiles, Piece},
    shaders::ShaderId,
};

/// What a draw's triangles are, by index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Geometry {
    Mesh(usize),
    Ground(Piece),
}

/// One pass of one part, for a run of instances.
#[derive(Clone)]
pub(crate) struct Draw {
    pub(super) queue: Queue,
    pub(super) priority: u8,
    /// For blended draws, which must go far to near. Zero for the rest.
    pub(super) distance: f32,
    pub(super) pipeline: PipelineKey,
    /// The material's slot, and the pass's place in its technique.
    pub(super) slot: usize,
    pub(super) order: usize,
    pub(super) geometry: Geometry,
    pub(super) stamp: usize,
    pub(super) instances: Range<u32>,
}

impl Draw {
    /// Whether its pass is a user's.
    pub(crate) fn is_own(&self) -> bool {
        self.pipeline.shader == ShaderId::Own
    }

    /// The slot and the pass that it reads. A solid caster reads none, so any material serves it.
    fn material(&self) -> Option<(usize, usize)> {
        self.pipeline.reads_material().then_some((self.slot, self.order))
    }
}

/// The draws of one view, in order.
pub(crate) struct DrawList {
    draws: Vec<Draw>,
    /// The copies of standing things that they draw, part by part.
    pub standing: u32,
}

impl DrawList {
    /// Without `by_state`, draws are put only in the order that the picture needs.
    pub(super) fn sorted(mut draws: Vec<Draw>, by_state: bool, standing: u32) -> Self {
        // Keys are long, so each pipeline is given its rank among the few that there are.
        let mut pipelines: Vec<PipelineKey> = Vec::new();
        for draw in draws.iter().filter(|_| by_state) {
            if let Err(place) = pipelines.binary_search(&draw.pipeline) {
                pipelines.insert(place, draw.pipeline);
            }
        }
        draws.sort_by_cached_key(|d| {
            let state =
                pipelines.binary_search(&d.pipeline).ok().map(|rank| (rank, d.material(), d.geometry));
            (d.queue, d.priority, Reverse(d.distance.to_bits()), d.order, state)
        });
        // Blended copies that nothing came between are one draw again, and so are solid casters of one mesh.
        draws.dedup_by(|next, last| {
            let runs_on = last.instances.end == next.instances.start
                && (last.material(), last.geometry, last.stamp)
                    == (next.material(), next.geometry, next.stamp)
                && last.pipeline == next.pipeline;
            last.instances.end = if runs_on { next.instances.end } else { last.instances.end };
            runs_on
        });
        Self { draws, standing }
    }

    /// Those for the G-buffer or a shadow map.
    pub(crate) fn opaque(&self) -> &[Draw] {
        &self.draws[..self.draws.partition_point(|draw| draw.queue == Queue::Opaque)]
    }

    /// The others.
    pub(crate) fn rest(&self) -> &[Draw] {
        &self.draws[self.opaque().len()..]
    }

    pub(crate) fn has_own(&self) -> bool {
        self.draws.iter().any(Draw::is_own)
    }
}

/// The bind groups that draws may need beside their materials'.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub view: &'a Bound,
    pub ground: &'a GroundTiles,
    pub lights: &'a Bound,
}

impl<'a> Context<'a> {
    /// Group 2 of a pipeline, if it has one.
    fn shared(self, key: PipelineKey) -> Option<&'a Bound> {
        match key.shader {
            ShaderId::Ground => Some(self.ground.parts_of(Piece::Grid(0)).1),
            ShaderId::Glass | ShaderId::Own if key.target != Target::Shadow => Some(self.lights),
            _ => None,
        }
    }

    /// Every group of a pipeline, given its material's and its part's stamp.
    pub(super) fn groups(self, key: PipelineKey, [material, stamp]: [&'a Bound; 2]) -> Vec<&'a Bound> {
        let stamp = (key.shader == ShaderId::Own).then_some(stamp);
        [self.view, material].into_iter().chain(self.shared(key)).chain(stamp).collect()
    }
}

impl Drawing {
    /// Records draws, telling the device only what differs from the draw before.
    pub(crate) fn record(
        &mut self,
        gpu: &Gpu,
        (render_pass, stats): &mut (wgpu::RenderPass, &mut FrameStats),
        draws: &[Draw],
        context: Context,
    ) {
        let (mut cache, mut has_pipeline) = (Cache::default(), false);
        render_pass.set_bind_group(0, &context.view.group, &[]);
        for draw in draws {
            if !self.caches_state {
                cache = Cache::default();
            }
            let own = &self.materials.passes(draw.slot)[draw.order];
            if changes(&mut cache.pipeline, draw.pipeline) {
                let groups = context.groups(draw.pipeline, [own.bound(), self.materials.stamp(draw.stamp)]);
                let [key, other] = [stats.lamps > 0, stats.lamps == 0]
                    .map(|lamps| draw.pipeline.under(lamps, self.is_landless));
                self.pipelines.get(gpu, key, own, &groups);
                // As the first lamp is lit, or the quality changes, the old pipeline serves until the new is compiled.
                let pipeline = [key, other, key.at_another_quality()]
                    .into_iter()
                    .find_map(|key| self.pipelines.peek(key));
                has_pipeline = pipeline.inspect(|pipeline| render_pass.set_pipeline(pipeline)).is_some();
                stats.pipeline_changes += u32::from(has_pipeline);
                stats.mesh_pipeline_changes += u32::from(has_pipeline);
            }
            if !has_pipeline {
                continue;
            }
            if changes(&mut cache.material, draw.material()) {
                own.set(render_pass);
                stats.material_changes += 1;
            }
            let (mesh, buffer, shared) = match draw.geometry {
                Geometry::Mesh(mesh) => {
                    (self.meshes.get(mesh), &self.instances.buffer, context.shared(draw.pipeline))
                }
                Geometry::Ground(piece) => {
                    let (mesh, maps) = context.ground.parts_of(piece);
                    (mesh, &self.tiles.buffer, Some(maps))
                }
            };
            if let Some(shared) = shared.filter(|it| changes(&mut cache.shared, &it.group)) {
                render_pass.set_bind_group(2, &shared.group, &[]);
            }
            if draw.is_own() {
                let (stamp, is_last) =
                    (&self.materials.stamp(draw.stamp).group, draw.pipeline.target != Target::Shadow);
                if changes(if is_last { &mut cache.stamp } else { &mut cache.shared }, stamp) {
                    render_pass.set_bind_group(2 + u32::from(is_last), stamp, &[]);
                }
            }
            if changes(&mut cache.vertices, &mesh.vertices) {
                render_pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            }
            if changes(&mut cache.indices, &mesh.indices) {
                render_pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
            }
            if changes(&mut cache.instances, buffer) {
                render_pass.set_vertex_buffer(1, buffer.slice(..));
            }
            render_pass.draw_indexed(
                mesh.first_index..mesh.first_index + mesh.index_count,
                0,
                draw.instances.clone(),
            );
            stats.draws += 1;
            stats.triangles += u64::from(mesh.index_count / 3) * draw.instances.len() as u64;
        }
    }
}

/// What a render pass has been told. It lasts for one call that has the pass to itself, so whatever other code
/// sets before or after, such as an eraser or the interface, cannot leave it wrong.
#[derive(Default)]
struct Cache<'a> {
    pipeline: Option<PipelineKey>,
    material: Option<Option<(usize, usize)>>,
    shared: Option<&'a wgpu::BindGroup>,
    stamp: Option<&'a wgpu::BindGroup>,
    vertices: Option<&'a wgpu::Buffer>,
    indices: Option<&'a wgpu::Buffer>,
    instances: Option<&'a wgpu::Buffer>,
}

/// Notes the wanted value, and says whether the device has to be told.
fn changes<T: PartialEq + Copy>(cached: &mut Option<T>, value: T) -> bool {
    cached.replace(value) != Some(value)
}
