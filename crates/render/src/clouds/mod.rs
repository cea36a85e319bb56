//! Clouds: a map of where they are, which drifts with the wind, and the lumps that shape them.

mod maps;
mod weather;

use glam::{DVec2, DVec3, Vec3, Vec4};
use tidewater_cache::Key;
use tidewater_land::Globe;
use tidewater_material::Texture;
use tidewater_scene::Scene;
use wgpu::util::DeviceExt;

pub(crate) use self::weather::WeatherMap;
use crate::{device::Gpu, frame::Vantage};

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
            &tidewater_cache::kept(|| Key::of("billows"), maps::billows),
        );
        let [plan] = Texture::kept("cloud plan", || [maps::plan()]);
        Self { plan: gpu.upload(&plan), billows: billows.create_view(&Default::default()) }
    }
}

/// `cloud_drift`, `cloud_axes` and `cloud_place`, as `frame.wgsl` has them. The map lies over each face of the planet as
/// if it were projected straight down from outside.
pub(crate) fn drift(scene: &Scene, vantage: &Vantage) -> [Vec4; 3] {
    let foot = vantage.globe.map_or(vantage.eye, |globe| globe.place(vantage.foot(), 0.0));
    let [east, north, _] = Globe::axes_of(vantage.globe.map_or(0, |_| Globe::face_of(vantage.foot())));
    let place = DVec2::new(foot.dot(east), foot.dot(north)) / PERIOD;
    let drift =
        (place - scene.sky.wind * scene.time / PERIOD).extend(scene.time / BOILING).rem_euclid(DVec3::ONE);
    let [east, north] = [east, north].map(|axis| (vantage.local_from_layout * axis).truncate().as_vec2());
    [drift.as_vec3().extend(0.0), Vec4::from((east, north)), place.as_vec2().extend(0.0).extend(0.0)]
}
