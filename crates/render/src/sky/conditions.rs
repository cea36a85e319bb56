//! From the scene's sky to the numbers that shaders need.

use glam::{DVec3, Mat4, Vec3, Vec4};
use tidewater_land::noise::smoothstep;
use tidewater_scene::Sky;

use super::{Site, exposure};
use crate::{AirMethod, Options, options::Tuning, shaders::uniform};

/// Lux from the sun, above the air.
pub(crate) const SUN: f32 = 130_000.0;
/// Lux from the real full moon, above the air.
pub(crate) const FULL_MOON: f32 = 0.3;
/// The night's light is this many times the real one's, so that a train can be driven by it without lamps
/// being blinding.
pub(crate) const NIGHT_GAIN: f32 = 8.0;
/// The share of that moon which lights the air. With all of it, the night sky looks like a dull day's.
const MOON_IN_AIR: f32 = 0.5;
/// The luminance in cd/m² that the night has from all round, with no moon and with a full one.
const NIGHT_GLOW: [f32; 2] = [0.06, 0.1];
/// Extinction per metre at 550 nm and height zero, of the air itself and of the reference aerosol.
const RAYLEIGH: f64 = 13.558e-6;
const AEROSOL: f64 = 4.44e-6;
/// Metres in which the two thin by a factor of e.
const SCALE_HEIGHTS: [f64; 2] = [8_000.0, 1_200.0];
/// The aerosol is over a kilometre deep. As it nears this many times the reference, the rest lies low, as fog. The
/// first is for the still air of night and a low sun, and the second for air that a high sun has stirred.
const THICKEST_HAZE: [f64; 2] = [30.0, 170.0];

/// From space the exposure is less by this share, as a photograph of the planet is taken for its clouds.
const FOR_CLOUDS: f32 = 0.12;

/// The albedo of what lies beyond a scene with its own light: a grey that is taken for distance.
const UNDER_THE_SKY: Vec3 = Vec3::new(0.16, 0.19, 0.25);

uniform! {
    /// `frame.wgsl` says what each field means.
    #[derive(PartialEq)]
    struct Weather as "Weather" {
        stars: Mat4,
        sun: Vec4,
        moon: Vec4,
        key: Vec4,
        lights: [Vec4; 2],
        ground_albedo: Vec3,
        light_count: u32,
        balance: Vec3,
        key_in_air: f32,
        night_glow: f32,
        haze: f32,
        bounce: f32,
        floor: f32,
        fog: f32,
        fog_top: f32,
        fog_softness: f32,
        fog_samples: u32,
        clouds: f32,
        cloud_base: f32,
        cloud_steps: u32,
        air_steps: u32,
        table_height: f32,
        marching: f32,
        night: f32,
        adapts: f32,
        radius: f32,
        air: f32,
        most_lift: f32,
        padding: f32,
    }
}

/// The sky of one frame.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Conditions {
    pub weather: Weather,
    /// Towards the light that casts shadows.
    pub key: DVec3,
    /// What luminance is multiplied by before it is stored.
    pub exposure: f32,
}

impl Conditions {
    /// For a camera at `height`, to which a share of the sky's light, `skylight`, gets in.
    pub(crate) fn new(sky: &Sky, site: &Site, height: f64, skylight: f32, options: &Options) -> Self {
        let tuning = Tuning::of(options.quality);
        // The tables are drawn for heights that are a step apart near the ground, and twice that at 2.5 km.
        let ratio = 1.0 + tuning.air_table_step / 2.5e3;
        let table_height =
            (2.5e3 * (ratio.powf((1.0 + height.max(0.0) / 2.5e3).log(ratio).round()) - 1.0)).max(2.0);
        // From high up the sun sets later, and sunlit ground is in sight for longer.
        let dip = (site.radius / (site.radius + table_height)).acos().to_degrees();
        let elevation = (sky.sun.z.clamp(-1.0, 1.0).asin().to_degrees() + (dip - 2.0).max(0.0)) as f32;
        let moon = FULL_MOON * NIGHT_GAIN * moon_brightness(sky);
        let moonlight = moon * smoothstep(-0.03, 0.3, sky.moon.z as f32) / (FULL_MOON * NIGHT_GAIN);
        let (haze, fog) = murk(sky, site);
        let fog = fog * site.fogginess;
        // A low sun hardly gets into fog.
        let (foggy, overcast) = (smoothstep(0.0, 0.005, fog as f32), (sky.clouds as f32).powi(2));
        let gloom =
            overcast.max(0.6 * foggy * smoothstep(25.0, 8.0, elevation) * smoothstep(-4.0, 2.0, elevation));
        // In space the sun is at full strength until it sets.
        let unfiltered = 35.0 * smoothstep(1e4, 1e5, height as f32) * smoothstep(-6.0, 1.0, elevation);
        let in_space = smoothstep(1e4, 3e5, height as f32) * f32::from(site.is_afar);
        // ISO 12232: the luminance that saturates is 1.2 times 2^EV100.
        let exposure = options.exposure.map_or_else(
            || {
                exposure::metered(elevation + unfiltered, moonlight, gloom, skylight)
                    * (1.0 - FOR_CLOUDS * in_space)
            },
            |ev100| 1.0 / (1.2 * ev100.exp2()),
        );
        let lights = [(sky.sun, SUN), (sky.moon, moon)].map(|(to, lux)| to.as_vec3().extend(lux * exposure));
        let moon_in_air = lights[1].with_w(lights[1].w * MOON_IN_AIR);
        // By then the sun has left even the highest clouds.
        let is_day = elevation > -4.0;
        let fog_top = sky.fog_top.unwrap_or(site.fog_top);
        let fog_softness = ((fog_top - site.floor) / 8.0).clamp(1.5, 30.0);
        let weather = Weather {
            stars: Mat4::from_quat(sky.stars.as_quat()),
            sun: lights[0],
            moon: lights[1],
            key: lights[usize::from(!is_day)],
            lights: [if elevation > -20.0 { lights[0] } else { moon_in_air }, moon_in_air],
            light_count: if !is_day && elevation > -20.0 { 2 } else { 1 },
            ground_albedo: site.albedo,
            balance: exposure::white_balance(elevation),
            key_in_air: if is_day { lights[0].w } else { moon_in_air.w },
            night_glow: (NIGHT_GLOW[0] + (NIGHT_GLOW[1] - NIGHT_GLOW[0]) * moonlight) * exposure,
            haze: haze as f32,
            bounce: f32::from(options.multiple_scattering),
            floor: site.floor as f32,
            fog: fog as f32,
            fog_top: fog_top as f32,
            fog_softness: fog_softness as f32,
            fog_samples: tuning.fog_samples,
            clouds: sky.clouds as f32,
            cloud_base: (site.floor + 1_400.0).max(fog_top + 300.0).max(500.0) as f32,
            cloud_steps: if site.has_heaps(sky) { tuning.cloud_steps } else { 0 },
            // From high up, a ray may graze the planet and run on into its shadow.
            air_steps: tuning.air_steps[usize::from(table_height >= 3_000.0)],
            table_height: (table_height / 1e3) as f32,
            marching: match options.air {
                Some(method) => f32::from(method == AirMethod::Marching),
                None => smoothstep(tuning.marching_from, 1.5 * tuning.marching_from, height as f32),
            },
            night: smoothstep(-3.0, -9.0, elevation),
            adapts: f32::from(options.exposure.is_none()),
            radius: (site.radius / 1e3) as f32,
            air: site.air as f32,
            // A picture that is mostly black space is not too dark.
            most_lift: 2.5 * (1.0 - in_space),
            padding: 0.0,
        };
        Self { weather, key: if is_day { sky.sun } else { sky.moon }, exposure }
    }

    /// For a scene with its own light, whose colours do not depend on where its sun stands.
    pub(crate) fn as_if_by_day(self) -> Self {
        let (balance, ground_albedo) = (Vec3::ONE, UNDER_THE_SKY);
        Self {
            weather: Weather { balance, ground_albedo, night: 0.0, most_lift: 3.0, ..self.weather },
            ..self
        }
    }
}

/// As a share of the full moon's. It is the lit part of the disc, squared for the shadows of its dust.
fn moon_brightness(sky: &Sky) -> f32 {
    (0.5 - 0.5 * sky.sun.dot(sky.moon) as f32).powi(2)
}

/// The aerosol at height zero as a multiple of the reference, and the fog's extinction per metre, which with the
/// air itself give a visibility at the height of the valley floors. Thin air holds less of both.
fn murk(sky: &Sky, site: &Site) -> (f64, f64) {
    let [air, aerosol] = SCALE_HEIGHTS.map(|scale| (-site.floor.clamp(0.0, 2_000.0) / scale).exp());
    // Koschmieder 1924: an object is lost to sight once 2% of its contrast is left.
    let all = (3.912 / sky.visibility.max(1.0) - RAYLEIGH * air).max(0.0) / AEROSOL * site.air.min(1.0);
    let stirred = f64::from(smoothstep(0.12, 0.42, sky.sun.z as f32));
    let half = (THICKEST_HAZE[0] + (THICKEST_HAZE[1] - THICKEST_HAZE[0]) * stirred) / 2.0;
    let excess = (all - half).max(0.0);
    let fog = excess - half * (excess / half).tanh();
    ((all - fog) / aerosol, fog * AEROSOL)
}
