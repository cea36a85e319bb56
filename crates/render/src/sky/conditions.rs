//! From the scene's sky to the numbers that shaders need: sun, moon, haze and exposure.

use glam::{DVec3, Vec3};
use tidewater_land::noise::smoothstep;
use tidewater_scene::Sky;

/// Lux from the sun, above the air.
const SUN: f32 = 130_000.0;
/// Lux from the moon. It is several times a real full moon's, and blue as the night seems to the eye, so that
/// a train can be driven by it without lamps being blinding.
const MOON: Vec3 = Vec3::new(1.25, 1.6, 2.2);
/// What is left of the sun at twilight. The air's red is figured at 680 nm, but a screen's is nearer 610 nm,
/// which ozone absorbs far more strongly. Without this, dusk is magenta and not blue.
const TWILIGHT: Vec3 = Vec3::new(0.47, 1.0, 0.92);
/// Extinction per metre at 550 nm and height zero, of the air itself and of the reference aerosol.
const RAYLEIGH: f64 = 13.558e-6;
const AEROSOL: f64 = 4.44e-6;
/// The aerosol is over a kilometre deep. Whatever is thicker than this much of it lies low, as fog.
const THICKEST_HAZE: f64 = 41.0;

/// The illuminance in lux that is shown as full daylight, by the sun's elevation in degrees. It follows the
/// light on the ground, but falls more slowly, so that dusk and night look darker than noon.
const METER: [(f32, f32); 11] = [
    (-12.0, 6.5),
    (-9.0, 14.0),
    (-6.0, 50.0),
    (-3.0, 420.0),
    (0.0, 3_000.0),
    (3.0, 11_000.0),
    (6.0, 22_000.0),
    (12.0, 42_000.0),
    (25.0, 68_000.0),
    (50.0, 95_000.0),
    (90.0, 110_000.0),
];

/// The sky in the shaders' terms. Illuminances are already exposed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Conditions {
    pub sun: DVec3,
    pub exposure: f32,
    pub sun_illuminance: Vec3,
    pub moon_illuminance: Vec3,
    pub key_sign: f32,
    pub haze: f32,
    pub fog: f32,
    pub clouds: f32,
}

impl Conditions {
    /// Exposure is metered from the light that falls, not from the picture, so it is the same in a still as in
    /// the window and does not pump as the camera turns.
    pub(crate) fn new(sky: &Sky, ev100: Option<f32>) -> Self {
        let elevation = sky.sun.z.clamp(-1.0, 1.0).asin().to_degrees() as f32;
        let clouds = sky.clouds as f32;
        let metered = 5.7 / (meter(elevation) * (1.0 - 0.5 * clouds * clouds));
        // ISO 12232: the luminance that saturates is 1.2 times 2^EV100.
        let exposure = ev100.map_or(metered, |ev100| 1.0 / (1.2 * ev100.exp2()));
        // Koschmieder 1924: an object is lost to sight once 2% of its contrast is left.
        let murk = (3.912 / sky.visibility.max(1.0) - RAYLEIGH).max(0.0);
        let haze = (murk / AEROSOL).min(THICKEST_HAZE);
        Self {
            sun: sky.sun,
            exposure,
            sun_illuminance: Vec3::ONE.lerp(TWILIGHT, smoothstep(7.0, -4.5, elevation)) * SUN * exposure,
            moon_illuminance: MOON * exposure,
            // By then the sun has left even the clouds.
            key_sign: if elevation > -2.5 { 1.0 } else { -1.0 },
            haze: haze as f32,
            fog: if haze < THICKEST_HAZE { 0.0 } else { (murk - haze * AEROSOL) as f32 },
            clouds,
        }
    }

    /// Towards the light that casts shadows.
    pub(crate) fn key(&self) -> DVec3 {
        self.sun * f64::from(self.key_sign)
    }
}

fn meter(elevation: f32) -> f32 {
    let above = METER.partition_point(|row| row.0 < elevation).clamp(1, METER.len() - 1);
    let ((low, dim), (high, bright)) = (METER[above - 1], METER[above]);
    dim * (bright / dim).powf(((elevation - low) / (high - low)).clamp(0.0, 1.0))
}
