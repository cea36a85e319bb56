//! Everything whose size is the picture's.

use crate::{
    Gpu, Options,
    air::AirTargets,
    bloom::Pyramid,
    device::HDR,
    gbuffer::GBuffer,
    options::Tuning,
    own::Canvas,
    sky::SkyTables,
    taa::History,
    tonemap::Output,
    water::{WaterTargets, Waters},
};

pub(crate) struct Targets {
    pub gbuffer: GBuffer,
    pub lit: wgpu::TextureView,
    /// A copy of `lit`, which water reads while it draws over the original. After that the air draws to it.
    pub aired: wgpu::TextureView,
    pub water: WaterTargets,
    pub air: AirTargets,
    pub canvas: Canvas,
    pub history: History,
    pub bloom: Pyramid,
    pub output: Output,
}

impl Targets {
    /// From `old` ones that are shown at the same size, it keeps the history, the exposure and the picture.
    pub(crate) fn new(
        gpu: &Gpu,
        options: &Options,
        (sky, waters): (&SkyTables, &Waters),
        old: Option<&Self>,
    ) -> Self {
        let size = options.shaded_size();
        let (gbuffer, [lit, aired]) =
            (GBuffer::new(gpu, size), ["lit", "aired"].map(|name| gpu.target(name, size, HDR)));
        let air = AirTargets::new(gpu, size, &Tuning::of(options.quality), sky, [&lit, &gbuffer.depth]);
        let history = History::new(gpu, options.size, (&aired, &gbuffer), old.map(|old| &old.history));
        let (bloom, picture) = match old {
            Some(old) => (old.bloom.clone(), old.output.picture.clone()),
            None => (Pyramid::new(gpu, options.size, &history), Output::blank(gpu, options.size)),
        };
        let canvas = Canvas::new(gpu, size, [&aired, &gbuffer.depth, bloom.result()]);
        Self {
            output: Output::new(gpu, picture, &history, [bloom.result(), canvas.literal_shares()]),
            canvas,
            water: WaterTargets::new(gpu, options, waters, [&lit, &aired, &gbuffer.depth]),
            gbuffer,
            lit,
            aired,
            air,
            history,
            bloom,
        }
    }
}
