//! What can be read back from a renderer.

use glam::{DVec2, UVec2};
use tidewater_scene::{Camera, Scene, Sky};

use super::Renderer;
use crate::{
    AirSample, DeviceTime, FrameStats, GpuError, VisibleWater,
    device::Recorder,
    frame::{FrameUniform, NEAR, Vantage},
    sky::{Conditions, Site},
    taa::{Moment, Sequence},
};

impl Renderer {
    /// The last frame's figures, without waiting for it. They lack its passes and its water.
    pub fn stats(&self) -> &FrameStats {
        &self.stats
    }

    /// The times of the latest frame that the device has finished, if it has finished any since this was last asked and
    /// has timestamps. It never waits, so they are a few frames old. Frames that are `complete` are not timed this way.
    pub fn take_device_time(&mut self) -> Option<DeviceTime> {
        self.timer.take(&self.gpu)
    }

    /// The water surfaces in sight, as far as is known without waiting for the last frame.
    pub fn water_in_sight(&self) -> Vec<VisibleWater> {
        self.gpu.poll();
        self.waters.in_sight()
    }

    /// What the air's shaders give for the middle of a camera's view, by day and over a black planet.
    pub fn measure_air(&mut self, sky: &Sky, camera: &Camera) -> Result<AirSample, GpuError> {
        let conditions = Conditions::new(sky, &Site::black(), camera.eye.z, 1.0, &self.options);
        let vantage = &Vantage::flat(camera);
        let moment = Sequence::default().advance(vantage, self.options.size, true);
        let frame = FrameUniform::new(
            &Scene::default(),
            vantage,
            &self.options,
            &conditions,
            &Moment { jitter: DVec2::ZERO, ..moment },
        );
        let (gpu, view) = (&self.gpu, &self.view.bound);
        gpu.write(&self.frame, &frame);
        let mut recorder = Recorder::new(gpu, &mut self.timer, &mut self.passes);
        self.sky.update(gpu, &mut recorder, view, frame.sky, frame.cloud_drift);
        let groups = [view, self.sky.for_marching(), &self.lighting.for_air];
        self.air.measure(gpu, recorder, groups, &self.targets.air, frame.sky.sun.w)
    }

    /// The picture on the device: `Rgba8Unorm`, holding sRGB values.
    pub fn picture(&self) -> &wgpu::TextureView {
        &self.targets.output.picture
    }

    /// The picture as sRGB bytes, in rows from the top.
    pub fn read_srgb(&self) -> Result<Vec<[u8; 3]>, GpuError> {
        self.gpu.read_rgb(self.picture())
    }

    /// The picture in linear light, exposed but not tone-mapped, in rows from the top.
    pub fn read_linear(&self) -> Result<Vec<[f32; 3]>, GpuError> {
        let history = &self.targets.history;
        let bytes = self.gpu.read_texture(history.pictures[history.latest].texture())?;
        let pixel =
            |bytes: &[u8]| [0, 2, 4].map(|i| half::f16::from_le_bytes([bytes[i], bytes[i + 1]]).to_f32());
        Ok(bytes.chunks_exact(8).map(pixel).collect())
    }

    /// Metres from the camera to the solid surface or the water at each pixel of the last frame, in rows from the top.
    /// Where there is none, it is infinite.
    pub fn read_distances(&self) -> Result<Vec<f32>, GpuError> {
        let (Some(Vantage { camera, .. }), size) = (self.vantage, UVec2::from(self.options.size)) else {
            return Ok(Vec::new());
        };
        let (bytes, half) = (
            self.gpu.read_texture(self.targets.gbuffer.depth.texture())?,
            camera.half_extent(self.optics(&camera).0),
        );
        let shaded = UVec2::from(self.options.shaded_size());
        let distance = |index: u32| {
            let uv = (UVec2::new(index % size.x, index / size.x).as_dvec2() + 0.5) / size.as_dvec2();
            let texel = (uv * shaded.as_dvec2()).as_uvec2();
            let depth = &bytes[4 * (texel.y * shaded.x + texel.x) as usize..][..4];
            (((uv * 2.0 - 1.0) * half).extend(1.0).length() * NEAR) as f32
                / bytemuck::pod_read_unaligned::<f32>(depth)
        };
        Ok((0..size.x * size.y).map(distance).collect())
    }
}
