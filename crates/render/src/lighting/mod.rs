//! Deferred lighting, and the bind group through which every lit shader sees sky, shadows and lamps.

mod hollows;

pub(crate) use hollows::skylight_at;

use crate::{
    device::{Bindings, Bound, Gpu, ScreenPass},
    frame::Sight,
    lamps::Lamps,
    shaders::ShaderId,
    shadow::Shadows,
    sky::SkyTables,
};

pub(crate) struct Lighting {
    hollows: wgpu::Buffer,
    /// Bind group 2 of lit shaders. The sky's bindings start at 0, the shadows' at 10 and the lamps' at 20.
    pub bound: Bound,
    /// The same without the lamps, for passes that have no room for their textures.
    pub for_air: Bound,
    /// Without lamps, and with them.
    pub passes: [ScreenPass; 2],
}

impl Lighting {
    pub(crate) fn new(gpu: &Gpu, sky: &SkyTables, shadows: &Shadows, lamps: &Lamps) -> Self {
        let hollows = hollows::buffer(gpu);
        let daylight = || shadows.bind(sky.bind(Bindings::default())).numbered_from(30).uniform(&hollows);
        let (bound, for_air) = (lamps.bind(daylight()).bind(gpu, "lights"), daylight().bind(gpu, "daylight"));
        Self {
            hollows,
            bound,
            for_air,
            passes: ScreenPass::alike("lighting", ShaderId::Lighting, &["without_lamps", "with_lamps"]),
        }
    }

    /// Sends the tunnels in view.
    pub(crate) fn prepare(&self, sight: &Sight) {
        hollows::choose(sight.gpu, &self.hollows, &sight.scene.hollows, sight.camera.eye, sight.view);
    }
}
