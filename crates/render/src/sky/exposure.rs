//! Exposure, metered from the light that falls. It has no memory, so a still and the window agree, and it does not
//! pump as the camera turns. The bloom pass trims it for pictures that come out far too dark or bright.

use glam::Vec3;
use tidewater_land::noise::smoothstep;

/// The illuminance in lux that is shown as full daylight, by the sun's elevation in degrees. It follows the
/// light on the ground, but falls more slowly, so that dusk and night look darker than noon.
const METER: [(f32, f32); 12] = [
    (-15.0, 0.01),
    (-12.0, 0.12),
    (-9.0, 1.3),
    (-6.0, 30.0),
    (-3.0, 560.0),
    (0.0, 4_200.0),
    (3.0, 12_500.0),
    (6.0, 22_000.0),
    (12.0, 42_000.0),
    (25.0, 68_000.0),
    (50.0, 95_000.0),
    (90.0, 110_000.0),
];
/// What the night adds to that, with no moon and under a full one.
const NIGHT: [f32; 2] = [4.7, 12.0];
/// The exposure that shows a lux as full daylight.
const CALIBRATION: f32 = 5.7;

/// `moonlight` is a share of a high full moon's, `gloom` is 1 under a closed deck of cloud, and `skylight` the
/// share of the open sky's that reaches the camera.
pub(super) fn metered(elevation: f32, moonlight: f32, gloom: f32, skylight: f32) -> f32 {
    let above = METER.partition_point(|row| row.0 < elevation).clamp(1, METER.len() - 1);
    let ((low, dim), (high, bright)) = (METER[above - 1], METER[above]);
    let day = dim * (bright / dim).powf(((elevation - low) / (high - low)).clamp(0.0, 1.0));
    let weather = 1.0 - 0.6 * gloom;
    CALIBRATION
        / (day * skylight.powf(0.8) * weather + (NIGHT[1] - NIGHT[0]) * moonlight * weather.sqrt() + NIGHT[0])
}

/// The eye's settling to the colour of the light.
pub(super) fn white_balance(elevation: f32) -> Vec3 {
    /// The sun is white above the air and yellow under it; this makes a high sun white again.
    const DAY: Vec3 = Vec3::new(0.96, 1.0, 1.07);
    /// Twilight is deep blue, and seems less so.
    const TWILIGHT: Vec3 = Vec3::new(1.01, 1.01, 0.87);
    /// Part of the way to lamplight, which leaves the moon's light cool.
    const NIGHT: Vec3 = Vec3::new(0.93, 1.0, 1.22);
    let evening = DAY.lerp(TWILIGHT, smoothstep(2.0, -3.0, elevation));
    evening.lerp(NIGHT, smoothstep(-5.0, -11.0, elevation))
}
