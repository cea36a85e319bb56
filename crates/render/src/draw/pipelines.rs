//! Pipelines, made when first needed and shared by every pass with the same shader and state.

use std::collections::HashMap;

use tidewater_material::{Blend, Cull, Features, Pass, PassState, Program, Queue};

use super::models;
use crate::{
    device::{DEPTH, Gpu, HDR},
    gbuffer, ground,
    shaders::ShaderId,
};

/// All that tells one pipeline from another. Draws are sorted by it, which puts solid meshes first: they
/// are cheap, and hide part of the cut-outs and the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PipelineKey {
    pub shader: ShaderId,
    cutout: bool,
    pub features: Features,
    state: PassState,
    for_shadow: bool,
}

impl PipelineKey {
    pub(super) fn of(pass: &Pass) -> Self {
        let shader = match (pass.program, pass.queue()) {
            (Program::Ground, _) => ShaderId::Ground,
            (_, Queue::Opaque) => ShaderId::Opaque,
            (_, Queue::Blended) => ShaderId::Glass,
        };
        Self {
            shader,
            cutout: pass.features.cutout,
            features: pass.features,
            state: pass.state,
            for_shadow: false,
        }
    }

    /// The pipeline for tiles of ground that have voids. The rest keep the device's early depth test.
    pub(super) fn holed(self) -> Self {
        Self { cutout: true, ..self }
    }

    /// The pipeline that draws the same shape into a shadow map.
    pub(super) fn shadow(self) -> Self {
        // The ground's far slopes are its casters, and its near ones may be left out.
        let cull = if self.shader == ShaderId::Ground { Cull::None } else { self.state.cull };
        let state = PassState { cull, ..PassState::default() };
        Self { features: Features::default(), state, for_shadow: true, ..self }
    }

    /// Whether it reads its material at all.
    pub(super) fn reads_material(self) -> bool {
        !self.for_shadow || self.cutout
    }
}

#[derive(Default)]
pub(super) struct Pipelines {
    modules: HashMap<(ShaderId, Features), wgpu::ShaderModule>,
    made: HashMap<PipelineKey, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub(super) fn get(
        &mut self,
        gpu: &Gpu,
        key: PipelineKey,
        groups: &[&wgpu::BindGroupLayout],
    ) -> &wgpu::RenderPipeline {
        self.made.entry(key).or_insert_with(|| {
            let module = self
                .modules
                .entry((key.shader, key.features))
                .or_insert_with(|| gpu.shader(key.shader, key.features));
            create(gpu, key, module, &gpu.pipeline_layout(groups))
        })
    }
}

fn create(
    gpu: &Gpu,
    key: PipelineKey,
    module: &wgpu::ShaderModule,
    layout: &wgpu::PipelineLayout,
) -> wgpu::RenderPipeline {
    let (vertex_entry, buffers) = match (key.shader, key.for_shadow) {
        (ShaderId::Ground, _) if key.cutout => ("holed_vertex", &ground::VERTEX_LAYOUTS),
        (ShaderId::Ground, _) => ("ground_vertex", &ground::VERTEX_LAYOUTS),
        (_, true) => ("caster_vertex", &models::VERTEX_LAYOUTS),
        (_, false) => ("mesh_vertex", &models::VERTEX_LAYOUTS),
    };
    let blend = (key.state.blend == Blend::Alpha).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let targets = match key.shader {
        _ if key.for_shadow => vec![],
        ShaderId::Opaque | ShaderId::Ground => gbuffer::FORMATS.map(|format| Some(format.into())).to_vec(),
        _ => vec![Some(wgpu::ColorTargetState { blend, ..HDR.into() })],
    };
    let fragment = wgpu::FragmentState {
        module,
        entry_point: Some(match key.shader {
            _ if key.for_shadow => "caster_fragment",
            ShaderId::Ground if key.cutout => "holed_fragment",
            _ => "fragment",
        }),
        compilation_options: Default::default(),
        targets: &targets,
    };
    let compare = if key.state.depth_test {
        wgpu::CompareFunction::GreaterEqual
    } else {
        wgpu::CompareFunction::Always
    };
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(&format!("{key:?}")),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex_entry),
            compilation_options: Default::default(),
            buffers,
        },
        primitive: wgpu::PrimitiveState {
            cull_mode: (key.state.cull == Cull::Back).then_some(wgpu::Face::Back),
            ..Default::default()
        },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(key.state.depth_write),
            depth_compare: Some(compare),
            stencil: Default::default(),
            bias: wgpu::DepthBiasState {
                slope_scale: if key.for_shadow { -1.5 } else { 0.0 },
                ..Default::default()
            },
        }),
        multisample: Default::default(),
        fragment: key.reads_material().then_some(fragment),
        multiview_mask: None,
        cache: None,
    })
}
