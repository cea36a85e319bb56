//! Clouds: a map of where they are, which drifts with the wind, and the lumps that shape them.

mod maps;

use glam::{DVec3, Vec3, Vec4};
use tidewater_scene::Scene;
use wgpu::util::DeviceExt;

use crate::device::Gpu;

/// Metres in which the map repeats, as in `cover.wgsl`.
const PERIOD: f64 = 26_000.0;
/// The metres that each part of [`drift`] runs over.
pub(crate) const SCALE: Vec3 = Vec3::new(PERIOD as f32, PERIOD as f32, PERIOD as f32 / 13.0);
/// Seconds in which the lumps rise through their own height, so that clouds boil as they drift.
const BOILING: f64 = 2_400.0;

pub(crate) struct CloudMaps {
    pub plan: wgpu::TextureView,
    pub billows: wgpu::TextureView,
}

impl CloudMaps {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let side = maps::BILLOWS as u32;
        let descriptor = wgpu::TextureDescriptor {
            label: Some("billows"),
            size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: side },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D3,
            format: wgpu::TextureFormat::R8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let billows = gpu.device.create_texture_with_data(
            &gpu.queue,
            &descriptor,
            Default::default(),
            &maps::billows(),
        );
        Self { plan: gpu.upload(&maps::plan()), billows: billows.create_view(&Default::default()) }
    }
}

/// Where the camera is in the map and in the lumps' height, each from 0 to 1.
pub(crate) fn drift(scene: &Scene, eye: DVec3) -> Vec4 {
    let plan = (eye.truncate() - scene.sky.wind * scene.time) / PERIOD;
    plan.extend(scene.time / BOILING).rem_euclid(DVec3::ONE).as_vec3().extend(0.0)
}
