//! A material alone, filling the picture over black: its shaders' output as it is.

use std::{collections::BTreeMap, sync::Arc};

use bytemuck::Zeroable;
use glam::{UVec2, Vec4};
use tidewater_material::{Capabilities, Material};

use super::{CANVAS, FINE};
use crate::{
    FrameStats, Gpu, GpuError, Options,
    device::{Recorder, Timer},
    draw::{Materials, Pipelines, Target},
    frame::{FrameUniform, ViewBinding},
};

/// Draws users' materials flat, with (0, 0) of the texture at the top left. It has no sky, exposure or fog.
pub struct Swatch {
    gpu: Gpu,
    size: [u32; 2],
    frame: wgpu::Buffer,
    view: ViewBinding,
    /// In the canvas's format, in the fine one, and depth.
    targets: [wgpu::TextureView; 3],
    /// Whether the last material had no need of alpha in the picture.
    is_fine: bool,
    materials: Materials,
    pipelines: Pipelines,
    timer: Timer,
}

impl Swatch {
    /// Of the options, only the size, the quality and the texture units count.
    pub fn new(gpu: &Gpu, options: &Options) -> Self {
        let frame = gpu.buffer("frame", size_of::<FrameUniform>(), wgpu::BufferUsages::UNIFORM);
        Self {
            gpu: gpu.clone(),
            size: options.size,
            view: ViewBinding::new(gpu, &frame),
            frame,
            is_fine: false,
            targets: [CANVAS, FINE, gpu.depth_with_stencil()]
                .map(|format| gpu.target("swatch", options.size, format)),
            materials: Materials::new(Self::capabilities(gpu, options)),
            pipelines: Pipelines::default(),
            timer: Timer::new(gpu),
        }
    }

    /// What a material may ask of it.
    pub fn capabilities(gpu: &Gpu, options: &Options) -> Capabilities {
        Capabilities { is_flat: true, ..gpu.capabilities(options) }
    }

    /// Draws a material at a time in seconds, and waits for it.
    pub fn draw(&mut self, material: &Arc<Material>, time: f64) -> Result<FrameStats, GpuError> {
        let (gpu, size) = (&self.gpu, UVec2::from(self.size).as_vec2());
        let size = Vec4::from((size, size.recip()));
        gpu.write(&self.frame, &FrameUniform { size, time: time as f32, ..Zeroable::zeroed() });
        let slot = self.materials.slot_of(gpu, material, false);
        self.materials.follow(gpu, &BTreeMap::new(), time, |_| true);
        let passes = &mut Default::default();
        let mut recorder = Recorder::new(gpu, &mut self.timer, passes);
        self.is_fine =
            !self.materials.passes(slot).iter().any(|pass| pass.source.state.reads_more_than_colour());
        let (is_fine, [.., depth]) = (self.is_fine, &self.targets);
        let colour = &self.targets[usize::from(is_fine)];
        let (mut pass, stats) = recorder.begin_over_black("materials", colour, depth);
        pass.set_bind_group(0, &self.view.bound.group, &[]);
        for own in self.materials.passes(slot).iter().filter(|own| own.shaders.is_some()) {
            let groups = [&self.view.bound, own.bound()];
            let Some(pipeline) =
                self.pipelines.get(gpu, own.pipeline.to(Target::Swatch { is_fine }), own, &groups)
            else {
                continue;
            };
            pass.set_pipeline(pipeline);
            own.set(&mut pass);
            pass.draw(0..6, 0..1);
            stats.count_lone_draw(2);
        }
        drop(pass);
        let stats = recorder.submit(gpu);
        gpu.wait()?;
        if self.materials.give_up(gpu, &self.pipelines) {
            return self.draw(material, time);
        }
        Ok(FrameStats { passes: self.timer.read(gpu)?, ..stats })
    }

    /// Why the device refused each material that it could not compile. They are drawn as placeholders.
    pub fn faults(&self) -> &[String] {
        &self.materials.faults
    }

    /// The picture as the shaders' own bytes, in rows from the top.
    pub fn read_srgb(&self) -> Result<Vec<[u8; 3]>, GpuError> {
        if !self.is_fine {
            return self.gpu.read_rgb(&self.targets[0]);
        }
        let bytes = self.gpu.read_texture(self.targets[1].texture())?;
        let pixel = |bits: u32| [0, 10, 20].map(|shift| (((bits >> shift & 1023) * 255 + 511) / 1023) as u8);
        Ok(bytes.as_chunks().0.iter().map(|bytes| pixel(u32::from_le_bytes(*bytes))).collect())
    }
}
