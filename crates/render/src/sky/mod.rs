//! The sky: look-up tables of the air (Hillaire 2020), and the daylight that follows from them.
//!
//! A table is drawn again only when what it depends on has changed.

mod clouds;
mod conditions;

pub(crate) use conditions::Conditions;

use crate::{
    device::{Bindings, Bound, Gpu, HDR, Recorder, ScreenPass},
    shaders::ShaderId,
};

/// Texels in `Daylight`, padded to the 256 bytes that a copy needs.
const DAYLIGHT_TEXELS: u32 = 16;
/// The tables before this one depend on the air alone, and the rest on the sun too.
const SKY: usize = 2;

struct Table {
    pass: ScreenPass,
    target: wgpu::TextureView,
    inputs: Bound,
}

pub(crate) struct SkyTables {
    tables: [Table; 4],
    daylight: wgpu::Buffer,
    cloud_map: wgpu::TextureView,
    tiling: wgpu::Sampler,
    drawn_for: Option<Conditions>,
    /// Draws the sky from them.
    pub background: ScreenPass,
}

impl SkyTables {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let plan = [
            ("transmittance", [128, 64], HDR),
            ("bounce", [48, 16], HDR),
            ("sky", [128, 128], HDR),
            ("daylight", [DAYLIGHT_TEXELS, 1], wgpu::TextureFormat::Rgba32Uint),
        ];
        let targets = plan.map(|(name, size, format)| gpu.target(name, size, format));
        let sampler = gpu.sampler(wgpu::AddressMode::ClampToEdge);
        let tables = std::array::from_fn(|index| Table {
            pass: ScreenPass::new("sky tables", ShaderId::SkyTables, plan[index].0),
            target: targets[index].clone(),
            inputs: targets[..index]
                .iter()
                .fold(Bindings::default().sampler(&sampler), Bindings::texture)
                .bind(gpu, "sky"),
        });
        Self {
            tables,
            daylight: gpu.buffer("daylight", DAYLIGHT_TEXELS as usize * 16, wgpu::BufferUsages::UNIFORM),
            cloud_map: gpu.upload(&clouds::cloud_map()),
            tiling: gpu.sampler(wgpu::AddressMode::Repeat),
            drawn_for: None,
            background: ScreenPass::new("sky", ShaderId::Background, "fragment"),
        }
    }

    /// Adds what `sky.wgsl` reads.
    pub(crate) fn bind<'a>(&'a self, bindings: Bindings<'a>) -> Bindings<'a> {
        bindings
            .uniform(&self.daylight)
            .texture(&self.tables[SKY].target)
            .texture(&self.cloud_map)
            .sampler(&self.tiling)
    }

    pub(crate) fn update(
        &mut self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        view: &Bound,
        conditions: Conditions,
    ) {
        let first = match self.drawn_for.replace(conditions) {
            Some(old) if old == conditions => return,
            Some(old) if old.haze == conditions.haze => SKY,
            _ => 0,
        };
        for table in &mut self.tables[first..] {
            table.pass.run(gpu, recorder, &[view, &table.inputs], &table.target);
        }
        // As a uniform it costs each pixel nothing to read.
        let texels = self.tables[3].target.texture();
        let into = wgpu::TexelCopyBufferInfo { buffer: &self.daylight, layout: Default::default() };
        recorder.encoder.copy_texture_to_buffer(texels.as_image_copy(), into, texels.size());
    }
}
