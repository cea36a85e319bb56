//! Sorted draws, and the state cache that they go through.

use std::ops::Range;

use tidewater_material::Queue;

use super::{Drawing, pipelines::PipelineKey};
use crate::{
    FrameStats,
    device::{Bound, Gpu},
    ground::GroundTiles,
    shaders::ShaderId,
};

/// What a draw's triangles are, by index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Geometry {
    Part(usize),
    Ground(usize),
}

/// One pass of one part, for a run of instances.
#[derive(Clone)]
pub(crate) struct Draw {
    pub(super) queue: Queue,
    /// For blended draws, which must go far to near. Zero for the rest.
    pub(super) distance: f32,
    pub(super) order: usize,
    pub(super) pipeline: PipelineKey,
    pub(super) pass: usize,
    pub(super) geometry: Geometry,
    pub(super) instances: Range<u32>,
}

/// The draws of one view, in order.
pub(crate) struct DrawList(Vec<Draw>);

impl DrawList {
    pub(super) fn sorted(mut draws: Vec<Draw>) -> Self {
        draws.sort_by_key(|d| {
            (d.queue, std::cmp::Reverse(d.distance.to_bits()), d.order, d.pipeline, d.pass, d.geometry)
        });
        Self(draws)
    }

    pub(crate) fn queue(&self, queue: Queue) -> &[Draw] {
        &self.0[self.0.partition_point(|draw| draw.queue < queue)
            ..self.0.partition_point(|draw| draw.queue <= queue)]
    }
}

/// The bind groups that draws may need beside their materials'.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub view: &'a Bound,
    pub ground: &'a GroundTiles,
    pub lights: &'a Bound,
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
        let (mut pipeline, mut material) = (Cached::UNKNOWN, Cached::UNKNOWN);
        let (mut shader, mut geometry, mut instances) = (Cached::UNKNOWN, Cached::UNKNOWN, Cached::UNKNOWN);
        render_pass.set_bind_group(0, &context.view.group, &[]);
        for draw in draws {
            let own = &self.materials.passes[draw.pass].bound;
            let shared: &[&Bound] = match draw.pipeline.shader {
                ShaderId::Ground => &[&context.ground.bound],
                ShaderId::Glass => &[context.lights],
                _ => &[],
            };
            if pipeline.changes_to(draw.pipeline) {
                let layouts: Vec<_> =
                    [context.view, own].iter().chain(shared).map(|bound| &bound.layout).collect();
                render_pass.set_pipeline(self.pipelines.get(gpu, draw.pipeline, &layouts));
                stats.pipeline_changes += 1;
            }
            // Solid casters read nothing from their material, so the first one's serves them all.
            if material.changes_to(draw.pipeline.reads_material().then_some(draw.pass)) {
                render_pass.set_bind_group(1, &own.group, &[]);
                stats.material_changes += 1;
            }
            if shader.changes_to(draw.pipeline.shader) {
                (2..)
                    .zip(shared)
                    .for_each(|(index, bound)| render_pass.set_bind_group(index, &bound.group, &[]));
            }
            let (mesh, buffer) = match draw.geometry {
                Geometry::Part(part) => (&self.parts[part].mesh, &self.instances.buffer),
                Geometry::Ground(grid) => (&context.ground.grids[grid], &self.tiles.buffer),
            };
            if geometry.changes_to(draw.geometry) {
                render_pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                render_pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
            }
            if instances.changes_to(buffer) {
                render_pass.set_vertex_buffer(1, buffer.slice(..));
            }
            render_pass.draw_indexed(0..mesh.index_count, 0, draw.instances.clone());
            stats.draws += 1;
            stats.triangles += u64::from(mesh.index_count / 3) * draw.instances.len() as u64;
        }
    }
}

/// One piece of a render pass's state. A cache lives no longer than its pass, so nothing else can change
/// the device behind its back.
struct Cached<T>(Option<T>);

impl<T: PartialEq + Copy> Cached<T> {
    const UNKNOWN: Self = Self(None);

    /// Notes the wanted value, and says whether the device has to be told.
    fn changes_to(&mut self, value: T) -> bool {
        self.0.replace(value) != Some(value)
    }
}
