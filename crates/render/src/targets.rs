//! Everything whose size is the picture's.

use crate::{
    Gpu, Options, air::AirTargets, bloom::Pyramid, device::HDR, forward::Behind, gbuffer::GBuffer,
    options::Tuning, sky::SkyTables, taa::History, tonemap::Output,
};

pub(crate) struct Targets {
    pub gbuffer: GBuffer,
    pub lit: wgpu::TextureView,
    pub behind: Behind,
    pub air: AirTargets,
    pub history: History,
    pub bloom: Pyramid,
    pub output: Output,
}

impl Targets {
    pub(crate) fn new(gpu: &Gpu, options: &Options, sky: &SkyTables) -> Self {
        let size = options.size;
        let (gbuffer, lit, behind) =
            (GBuffer::new(gpu, size), gpu.target("lit", size, HDR), Behind::new(gpu, size));
        let air = AirTargets::new(gpu, size, &Tuning::of(options.quality), sky, [&lit, &gbuffer.depth]);
        let history = History::new(gpu, size, &behind.copy, &gbuffer);
        let bloom = Pyramid::new(gpu, size, &history);
        Self {
            output: Output::new(gpu, size, &history, bloom.result()),
            gbuffer,
            lit,
            behind,
            air,
            history,
            bloom,
        }
    }
}
