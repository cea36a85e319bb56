//! Pipelines for passes that draw no models.

use super::{Bound, DEPTH, Gpu};

/// What tells one such pipeline from another.
#[derive(Default, Hash)]
pub(crate) struct Recipe<'a> {
    pub vertex: &'a str,
    /// With none, it draws only depth.
    pub fragment: Option<&'a str>,
    pub groups: &'a [&'a Bound],
    pub buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    pub topology: wgpu::PrimitiveTopology,
    /// The test of depth, and whether depth is written.
    pub depth: Option<(wgpu::CompareFunction, bool)>,
    /// Whether the depth has a stencil beside it, which is left alone.
    pub has_stencil: bool,
    pub targets: &'a [Option<wgpu::ColorTargetState>],
}

impl Gpu {
    pub(crate) fn pipeline(&self, module: &wgpu::ShaderModule, recipe: &Recipe) -> wgpu::RenderPipeline {
        let layouts: Vec<_> = recipe.groups.iter().map(|bound| &bound.layout).collect();
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(recipe.fragment.unwrap_or(recipe.vertex)),
            layout: Some(&self.pipeline_layout(&layouts)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(recipe.vertex),
                compilation_options: Default::default(),
                buffers: recipe.buffers,
            },
            primitive: wgpu::PrimitiveState { topology: recipe.topology, ..Default::default() },
            depth_stencil: recipe.depth.map(|(compare, write)| wgpu::DepthStencilState {
                format: if recipe.has_stencil { self.depth_with_stencil() } else { DEPTH },
                depth_write_enabled: Some(write),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: recipe.fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: recipe.targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
