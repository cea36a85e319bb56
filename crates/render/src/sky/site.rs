//! What the sky needs to know of the ground under it.

use std::sync::{Arc, Weak};

use glam::{DVec2, Vec3};
use tidewater_land::{Ground, Planet, noise::smoothstep};
use tidewater_scene::Sky;

use crate::{clouds::WeatherMap, frame::Vantage};

/// Fog's depth, in metres, over the level under which a third of the ground lies.
const FOG_DEPTH: f64 = 45.0;
/// Metres that can be seen in the air of the planet at large.
const USUAL_VISIBILITY: f64 = 80_000.0;
const LAND: Vec3 = Vec3::new(0.1, 0.115, 0.055);
const COAST: Vec3 = Vec3::new(0.04, 0.06, 0.055);

#[derive(Clone)]
pub(crate) struct Site {
    ground: Weak<Ground>,
    /// The height of the valley floors, or of the sea.
    pub floor: f64,
    /// Where fog ends, unless the scene says.
    pub fog_top: f64,
    /// Of the planet beyond the ground that is drawn.
    pub albedo: Vec3,
    /// The planet's, in metres, and its air as a multiple of the Earth's.
    pub radius: f64,
    pub air: f64,
    /// The share of the layout's fog that lies here.
    pub fogginess: f64,
    /// Whether the camera is so high that it sees other weather than that under it, or no heaps at all.
    pub is_afar: bool,
    is_in_space: bool,
}

impl Default for Site {
    fn default() -> Self {
        let Planet { radius, air, .. } = Planet::default();
        let (floor, fog_top, albedo) = (0.0, FOG_DEPTH, LAND);
        Self {
            ground: Weak::new(),
            floor,
            fog_top,
            albedo,
            radius,
            air,
            fogginess: 1.0,
            is_afar: false,
            is_in_space: false,
        }
    }
}

impl Site {
    /// A level plain that gives no light back.
    pub(crate) fn black() -> Self {
        Self { albedo: Vec3::ZERO, ..Self::default() }
    }

    /// Surveys a ground, unless it is the one already surveyed.
    pub(crate) fn follow(&mut self, ground: Option<&Arc<Ground>>) {
        match ground {
            None => *self = Self::default(),
            Some(ground) if self.ground.as_ptr() != Arc::as_ptr(ground) => *self = Self::of(ground),
            Some(_) => {}
        }
    }

    /// The site and the sky under a camera that may have left the layout. From space, neither is any one place's.
    pub(crate) fn under(&self, vantage: &Vantage, sky: &Sky, weather: &WeatherMap) -> (Self, Sky) {
        let mut sky = vantage.sky(sky);
        let Some(ground) = self.ground.upgrade() else { return (self.clone(), sky) };
        let outside = ground.outside(vantage.foot()) as f32;
        let ramps = [(1.2e4, 6e4, outside), (6e4, 1.5e5, outside), (1.3e5, 6e5, vantage.altitude as f32)];
        let [away, gone, above] = ramps.map(|(from, to, metres)| f64::from(smoothstep(from, to, metres)));
        let mix = |from: f64, to: f64, share: f64| from + (to - from) * share;
        // In steps, or the sky's tables would be drawn again for every move.
        let usual = (gone.max(above) * 32.0).round() / 32.0;
        sky.visibility =
            mix(sky.visibility.recip(), USUAL_VISIBILITY.max(sky.visibility).recip(), usual).recip();
        sky.clouds =
            mix(weather.local_cover(&ground, vantage, sky.clouds), 0.5 * ground.planet().clouds, above);
        sky.clouds *= f64::from(self.air > 0.0);
        sky.fog_top = sky.fog_top.filter(|_| gone < 1.0);
        let lowland = (ground.lowland(vantage.foot()) / 8.0).round() * 8.0;
        let floor = mix(mix(self.floor, lowland, away), 0.0, above);
        let (is_afar, is_in_space) = (vantage.afar() > 0.0, vantage.is_in_space());
        (Self { floor, fogginess: 1.0 - gone, is_afar, is_in_space, ..self.clone() }, sky)
    }

    /// Whether any cloud may be near enough to be drawn as a heap.
    pub(crate) fn has_heaps(&self, sky: &Sky) -> bool {
        (sky.clouds > 0.0 || self.is_afar) && !self.is_in_space
    }

    fn of(ground: &Arc<Ground>) -> Self {
        const SIDE: u32 = 24;
        let at = |i: u32| (DVec2::new((i % SIDE).into(), (i / SIDE).into()) + 0.5) / f64::from(SIDE) - 0.5;
        let level = |i| ground.height_or_sea(at(i) * ground.size());
        let mut levels: Vec<f64> = (0..SIDE * SIDE).map(level).collect();
        levels.sort_by(f64::total_cmp);
        Self {
            ground: Arc::downgrade(ground),
            floor: levels[levels.len() / 20],
            fog_top: levels[levels.len() / 3] + FOG_DEPTH,
            albedo: if ground.sea().is_some() { COAST } else { LAND },
            radius: ground.planet().radius,
            air: ground.planet().air,
            ..Self::default()
        }
    }
}
