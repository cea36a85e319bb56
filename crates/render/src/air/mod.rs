//! The air in front of the picture: sky, haze, clouds and fog, added in screen space from the depth buffer.

use wgpu::TextureView;

use crate::{
    GpuError,
    device::{Bindings, Bound, Gpu, HDR, Recorder, ScreenPass},
    frame::FrameUniform,
    options::Tuning,
    shaders::ShaderId,
    sky::SkyTables,
};

/// A small picture spends more of its pixels on clouds and fog, which would otherwise be smudges.
const FEWEST_ROWS: u32 = 140;

const WAYS: [&str; 6] =
    ["by_tables", "by_tables_in_fog", "by_both", "by_both_in_fog", "by_marching", "by_marching_in_fog"];

/// The light and the transmittance along one ray through the air, at 680, 610, 550 and 440 nm.
#[derive(Clone, Copy, Debug)]
pub struct AirSample {
    /// In 1/sr, for each unit of the sun's irradiance above the air.
    pub radiance: [f32; 4],
    /// To the ground or to space.
    pub transmittance: [f32; 4],
}

/// The coarse pictures, and the bind groups that read them.
pub(crate) struct AirTargets {
    clouds: TextureView,
    marched: [TextureView; 2],
    mist: TextureView,
    depth: Bound,
    all: Bound,
}

impl AirTargets {
    pub(crate) fn new(
        gpu: &Gpu,
        size: [u32; 2],
        tuning: &Tuning,
        sky: &SkyTables,
        [lit, depth]: [&TextureView; 2],
    ) -> Self {
        let coarse = |label, rows: u32| {
            gpu.target(label, size.map(|side| (side * rows.min(size[1])).div_ceil(size[1])), HDR)
        };
        let clouds = coarse("clouds", (size[1] / tuning.cloud_pixels).max(FEWEST_ROWS));
        let marched = [(); 2].map(|()| coarse("marched air", tuning.marching_rows));
        let mist = coarse("mist", (size[1] / 4).max(FEWEST_ROWS));
        let first = || Bindings::default().texels(depth);
        let all = [sky.eye_sky(), &clouds, &marched[0], &marched[1], &mist]
            .into_iter()
            .fold(first().texels(lit), Bindings::texture);
        Self { depth: first().bind(gpu, "depth"), all: all.bind(gpu, "air"), clouds, marched, mist }
    }
}

pub(crate) struct Air {
    /// By tables and by marching.
    clouds: [ScreenPass; 2],
    marching: ScreenPass,
    mist: ScreenPass,
    /// By tables, by a blend and by marching, each without fog and then with it.
    passes: [ScreenPass; 6],
    measuring: ScreenPass,
}

impl Default for Air {
    fn default() -> Self {
        let pass = |entry| ScreenPass::new("air", ShaderId::Air, entry);
        Self {
            clouds: ScreenPass::alike("clouds", ShaderId::Clouds, &["by_tables", "by_marching"]),
            marching: pass("march_coarsely"),
            mist: pass("light_fog"),
            passes: ScreenPass::alike("air", ShaderId::Air, &WAYS),
            measuring: pass("measure"),
        }
    }
}

impl Air {
    /// Draws the lit picture, seen through the air, to `target`. The groups are the view, the tables and the lights.
    pub(crate) fn apply(
        &self,
        gpu: &Gpu,
        recorder: &mut Recorder,
        [view, tables, lights]: [&Bound; 3],
        (own, target): (&AirTargets, &TextureView),
        frame: &FrameUniform,
    ) {
        let weather = &frame.sky;
        let coarse = [view, tables, lights, &own.depth];
        let marches = self.marching.is_due(weather.marching > 0.0, gpu, recorder, &coarse, &[HDR; 2]);
        let has_fog = self.mist.is_due(weather.fog > 0.0, gpu, recorder, &coarse, &[HDR]);
        let method = usize::from(marches);
        if self.clouds[method].is_due(weather.cloud_steps > 0, gpu, recorder, &coarse, &[HDR]) {
            self.clouds[method].run_into(gpu, recorder, &coarse, &[&own.clouds], cloudy_rows(frame));
        }
        if marches {
            self.marching.run_into(gpu, recorder, &coarse, &own.marched.each_ref(), 1.0);
        }
        if has_fog {
            self.mist.run(gpu, recorder, &coarse, &own.mist);
        }
        let way = method + usize::from(marches && weather.marching >= 1.0);
        let pass = &self.passes[2 * way + usize::from(has_fog)];
        pass.run(gpu, recorder, &[view, tables, lights, &own.all], target);
    }

    /// Finishes a frame by reading the ray through its middle, whose sun gives an `irradiance`.
    pub(crate) fn measure(
        &self,
        gpu: &Gpu,
        mut recorder: Recorder,
        [view, tables, lights]: [&Bound; 3],
        own: &AirTargets,
        irradiance: f32,
    ) -> Result<AirSample, GpuError> {
        let target = gpu.target("air sample", [2, 1], wgpu::TextureFormat::Rgba32Uint);
        self.measuring.run(gpu, &mut recorder, &[view, tables, lights, &own.all], &target);
        recorder.submit(gpu);
        let [radiance, transmittance]: [[f32; 4]; 2] =
            bytemuck::pod_read_unaligned(&gpu.read_texture(target.texture())?);
        Ok(AirSample { radiance: radiance.map(|light| light / irradiance), transmittance })
    }
}

/// The share of the picture, from the top, in which there can be clouds. From under them, none is below the horizon.
fn cloudy_rows(frame: &FrameUniform) -> f32 {
    /// More than the sine of the horizon's dip from under any cloud.
    const DIP: f32 = 0.07;
    let (top, down) = (frame.ray_corner, frame.ray_down.z.min(-1e-6));
    if frame.eye.z < frame.sky.cloud_base { (top.z + DIP * top.length()) / -down } else { 1.0 }
}
