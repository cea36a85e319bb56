//! Recording one frame. Every pass begins here, so none goes untimed or uncounted.

use super::{Gpu, Passes, Region, Tally, Timer};
use crate::FrameStats;

pub(crate) struct Recorder<'a> {
    pub encoder: wgpu::CommandEncoder,
    pub stats: FrameStats,
    pub passes: &'a mut Passes,
    timer: &'a mut Timer,
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(gpu: &Gpu, timer: &'a mut Timer, passes: &'a mut Passes) -> Self {
        timer.restart();
        Self {
            encoder: gpu.device.create_command_encoder(&Default::default()),
            stats: FrameStats::default(),
            passes,
            timer,
        }
    }

    /// Begins a pass, on targets that are cleared to zero or kept. Zero depth is infinitely far.
    pub(crate) fn begin(
        &mut self,
        name: &'static str,
        colours: &[&wgpu::TextureView],
        depth: Option<&wgpu::TextureView>,
        clear: bool,
    ) -> (wgpu::RenderPass<'_>, &mut FrameStats) {
        self.begin_with(name, colours, depth, clear.then_some(wgpu::Color::TRANSPARENT), None)
    }

    /// Begins a pass on a picture that is cleared to opaque black.
    pub(crate) fn begin_over_black(
        &mut self,
        name: &'static str,
        colour: &wgpu::TextureView,
        depth: &wgpu::TextureView,
    ) -> (wgpu::RenderPass<'_>, &mut FrameStats) {
        self.begin_with(name, &[colour], Some(depth), Some(wgpu::Color::BLACK), None)
    }

    /// Begins a pass that keeps its targets, and can count the pixels that it draws.
    pub(crate) fn begin_counting(
        &mut self,
        name: &'static str,
        colour: &wgpu::TextureView,
        depth: &wgpu::TextureView,
        queries: &wgpu::QuerySet,
    ) -> (wgpu::RenderPass<'_>, &mut FrameStats) {
        self.begin_with(name, &[colour], Some(depth), None, Some(queries))
    }

    /// Copies a part of one picture to the same place in another.
    pub(crate) fn copy(
        &mut self,
        from: &wgpu::TextureView,
        to: &wgpu::TextureView,
        Region { low, high }: Region,
    ) {
        let origin = wgpu::Origin3d { x: low.x, y: low.y, z: 0 };
        let [from, to] =
            [from, to].map(|view| wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() });
        let size = wgpu::Extent3d { width: high.x - low.x, height: high.y - low.y, depth_or_array_layers: 1 };
        self.encoder.copy_texture_to_texture(from, to, size);
    }

    fn begin_with(
        &mut self,
        name: &'static str,
        colours: &[&wgpu::TextureView],
        depth: Option<&wgpu::TextureView>,
        clear: Option<wgpu::Color>,
        occlusion_query_set: Option<&wgpu::QuerySet>,
    ) -> (wgpu::RenderPass<'_>, &mut FrameStats) {
        fn operations<T>(clear: Option<T>) -> wgpu::Operations<T> {
            wgpu::Operations {
                load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear),
                store: wgpu::StoreOp::Store,
            }
        }
        let attach = |view| wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: operations(clear),
        };
        let pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &colours.iter().map(|view| Some(attach(view))).collect::<Vec<_>>(),
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(operations(clear.and(Some(0.0)))),
                stencil_ops: view
                    .texture()
                    .format()
                    .has_stencil_aspect()
                    .then(|| operations(clear.and(Some(0)))),
            }),
            timestamp_writes: self.timer.time(name),
            occlusion_query_set,
            ..Default::default()
        });
        (pass, &mut self.stats)
    }

    /// If this frame has had to compile, it is likely to again, so the device is given what there is to get on with.
    pub(crate) fn submit_if_compiling(&mut self, gpu: &Gpu) {
        if Tally::so_far().pipelines > 0 {
            let next = gpu.device.create_command_encoder(&Default::default());
            gpu.queue.submit([std::mem::replace(&mut self.encoder, next).finish()]);
        }
    }

    pub(crate) fn submit(mut self, gpu: &Gpu) -> FrameStats {
        self.timer.stop(gpu, &mut self.encoder);
        gpu.queue.submit([self.encoder.finish()]);
        FrameStats { tally: Tally::take(), ..self.stats }
    }
}
