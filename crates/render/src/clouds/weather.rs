//! The planet's weather as a map on the device. Only a camera that is high up needs it.

use std::sync::mpsc;

use glam::{DVec2, DVec3, Vec4};
use tidewater_land::{Ground, Weather, noise::smoothstep};
use tidewater_scene::Sky;

use crate::{device::Gpu, frame::Vantage};

/// Texels round the equator, and from pole to pole.
const SIZE: [u32; 2] = [1280, 640];
/// A map that arrives late fades in over this many frames.
const ARRIVAL: f32 = 8.0;

pub(crate) struct WeatherMap {
    pub view: wgpu::TextureView,
    /// That of the planet last seen, with its seed.
    weather: Option<(u32, Weather)>,
    /// The texels, while another thread makes them.
    coming: Option<mpsc::Receiver<Vec<[u8; 2]>>>,
    /// From 0 until the map is on the device to 1 once it has faded in. None until it is asked for.
    share: Option<f32>,
}

impl WeatherMap {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let texture = gpu.texture(
            "weather",
            [SIZE[0], SIZE[1], 1],
            wgpu::TextureFormat::Rg8Unorm,
            wgpu::TextureUsages::COPY_DST,
        );
        Self { view: texture.create_view(&Default::default()), weather: None, coming: None, share: None }
    }

    /// What it takes on the device.
    pub(crate) const BYTES: usize = 2 * (SIZE[0] * SIZE[1]) as usize;

    /// Starts on the map once the camera has risen a little, and takes it when it is made or, if it `is_awaited`, now.
    pub(crate) fn follow(&mut self, gpu: &Gpu, ground: Option<&Ground>, vantage: &Vantage, is_awaited: bool) {
        let Some(ground) = ground else {
            // Nothing would finish a map that is on its way.
            if self.is_loading() {
                (self.coming, self.share) = (None, None);
            }
            return;
        };
        let seed = ground.planet().seed;
        if self.weather.take_if(|(own, _)| *own != seed).is_some() {
            (self.coming, self.share) = (None, None);
        }
        let (_, weather) = self.weather.get_or_insert_with(|| (seed, Weather::new(seed)));
        if self.share.is_none() && if is_awaited { vantage.afar() > 0.0 } else { vantage.altitude > 1_000.0 }
        {
            let ((made, coming), weather) = (mpsc::channel(), weather.clone());
            std::thread::spawn(move || made.send(texels(&weather)));
            (self.coming, self.share) = (Some(coming), Some(0.0));
        }
        let receive =
            |coming: &mpsc::Receiver<_>| if is_awaited { coming.recv().ok() } else { coming.try_recv().ok() };
        if let Some(texels) = self.coming.as_ref().and_then(receive) {
            let (texture, bytes_per_row) = (self.view.texture(), Some(2 * SIZE[0]));
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
            gpu.queue.write_texture(texture.as_image_copy(), texels.as_flattened(), layout, texture.size());
            self.coming = None;
        }
        if let (Some(share), None) = (&mut self.share, &self.coming) {
            *share = if is_awaited { 1.0 } else { (*share + ARRIVAL.recip()).min(1.0) };
        }
    }

    /// Whether it has been asked for and is not yet fully shown.
    pub(crate) fn is_loading(&self) -> bool {
        self.share.is_some_and(|share| share < 1.0)
    }

    /// The cloud cover under the camera. `weather_at` in `weather.wgsl` has the same, with lumps.
    pub(crate) fn local_cover(&self, ground: &Ground, vantage: &Vantage, at_home: f64) -> f64 {
        let up = ground.globe().direction(vantage.foot());
        let Some((_, weather)) = self.weather.as_ref().filter(|_| !vantage.is_home()) else { return at_home };
        let cloudiness = weather.at(ground.planet_from_layout() * up)[0];
        let from_home = (up.distance(DVec3::Z) * ground.globe().radius) as f32;
        let away =
            smoothstep(4e4, 6.5e5, from_home * (2.6 * (cloudiness - at_home as f32).abs() - 0.7).exp());
        let cover = (1.0 + (9.5 * (threshold(ground) - cloudiness)).exp()).recip().min(0.78);
        at_home + (f64::from(cover) - at_home) * f64::from(away)
    }

    /// `Frame::weather`.
    pub(crate) fn uniform(&self, ground: Option<&Ground>, sky: &Sky) -> Vec4 {
        let has_air = ground.is_none_or(|ground| ground.planet().air > 0.0);
        Vec4::new(
            sky.clouds as f32 * f32::from(has_air),
            ground.map_or(0.0, threshold),
            self.share.unwrap_or(0.0),
            0.0,
        )
    }
}

/// The cloudiness at which half of the sky is covered.
fn threshold(ground: &Ground) -> f32 {
    let clouds = if ground.planet().air > 0.0 { ground.planet().clouds as f32 } else { 0.0 };
    // Towards its ends it runs on, until no lump is left or no gap.
    1.0 - clouds + 0.7 * (1.0 - 2.0 * clouds).powi(5)
}

fn texels(weather: &Weather) -> Vec<[u8; 2]> {
    let texel = |index: u32| {
        let uv = (glam::uvec2(index % SIZE[0], index / SIZE[0]).as_dvec2() + 0.5)
            / glam::UVec2::from(SIZE).as_dvec2();
        let [around, up] =
            [2.0 * uv.x, 0.5 - uv.y].map(|turns| DVec2::from_angle(turns * std::f64::consts::PI));
        weather.at((around * up.x).extend(up.y)).map(|share| (share * 255.0 + 0.5) as u8)
    };
    (0..SIZE[0] * SIZE[1]).map(texel).collect()
}

#[cfg(test)]
mod tests {
    use tidewater_land::{HeightField, Works};
    use tidewater_scene::Camera;

    use super::*;

    #[test]
    fn a_scene_with_no_ground_does_not_wait_for_the_last_planets_map() {
        let gpu = Gpu::headless().unwrap();
        let ground = Ground::new(HeightField::flat(100.0, 4.0, 0.0), Works::default());
        let high = Vantage::flat(&Camera { eye: DVec3::Z * 2_000.0, at: DVec3::Y, fov: 50.0 });
        let mut map = WeatherMap::new(&gpu);
        map.follow(&gpu, Some(&ground), &high, false);
        assert!(map.is_loading());
        map.follow(&gpu, None, &high, false);
        assert!(!map.is_loading());
    }
}
