//! Clearing part of a depth map, which a pass's own clear cannot do.

use super::{DEPTH, Gpu};
use crate::{FrameStats, shaders::ShaderId};

pub(crate) struct Eraser(wgpu::RenderPipeline);

impl Eraser {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self(gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("eraser"),
            layout: Some(&gpu.pipeline_layout(&[])),
            vertex: wgpu::VertexState {
                module: &gpu.shader(ShaderId::Tonemap, Default::default()),
                entry_point: Some("cover"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: None,
            multiview_mask: None,
            cache: None,
        }))
    }

    /// Makes all within the pass's viewport and scissor infinitely far. The pass has depth and no colour.
    pub(crate) fn erase(&self, (pass, stats): &mut (wgpu::RenderPass, &mut FrameStats)) {
        pass.set_pipeline(&self.0);
        pass.draw(0..3, 0..1);
        stats.count_cover();
    }
}
