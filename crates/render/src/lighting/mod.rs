//! Deferred lighting, and the bind group through which every lit shader sees sky, shadows and lamps.

mod hollows;

pub(crate) use hollows::skylight_at;

use crate::{
    device::{Bindings, Bound, Gpu, ScreenPass},
    frame::Sight,
    lamps::Lamps,
    options::Tuning,
    shaders::ShaderId,
    shadow::Shadows,
    sky::SkyTables,
};

const ENTRIES: [&str; 4] = ["rayless_without_lamps", "without_lamps", "rayless_with_lamps", "with_lamps"];

pub(crate) struct Lighting {
    hollows: wgpu::Buffer,
    /// Bind group 2 of lit shaders. The sky's bindings start at 0, the shadows' at 10 and the lamps' at 20.
    pub bound: Bound,
    /// The same without the lamps, for passes that have no room for their textures.
    pub for_air: Bound,
    passes: [ScreenPass; ENTRIES.len()],
}

impl Lighting {
    pub(crate) fn new(gpu: &Gpu, sky: &SkyTables, shadows: &Shadows, lamps: &Lamps) -> Self {
        let hollows = hollows::buffer(gpu);
        let [bound, for_air] = groups(gpu, (sky, shadows, lamps), &hollows);
        Self { hollows, bound, for_air, passes: ScreenPass::alike("lighting", ShaderId::Lighting, &ENTRIES) }
    }

    /// Takes up a texture that one of these has replaced.
    pub(crate) fn rebind(&mut self, gpu: &Gpu, sky: &SkyTables, shadows: &Shadows, lamps: &Lamps) {
        [self.bound, self.for_air] = groups(gpu, (sky, shadows, lamps), &self.hollows);
    }

    /// The pass that does no more than a frame needs.
    pub(crate) fn pass(&self, has_lamps: bool, tuning: &Tuning) -> &ScreenPass {
        &self.passes[2 * usize::from(has_lamps) + usize::from(tuning.shadow_rays != [0; 2])]
    }

    /// Sends the tunnels in view.
    pub(crate) fn prepare(&self, sight: &Sight) {
        hollows::choose(sight.gpu, &self.hollows, &sight.scene.hollows, sight.camera.eye, sight.view);
    }
}

/// With the lamps, and without.
fn groups(
    gpu: &Gpu,
    (sky, shadows, lamps): (&SkyTables, &Shadows, &Lamps),
    hollows: &wgpu::Buffer,
) -> [Bound; 2] {
    let daylight = || shadows.bind(sky.bind(Bindings::default())).numbered_from(30).uniform(hollows);
    [lamps.bind(daylight()).bind(gpu, "lights"), daylight().bind(gpu, "daylight")]
}
