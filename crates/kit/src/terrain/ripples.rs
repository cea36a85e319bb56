//! A tiling patch of wind ripples.

use std::f32::consts::TAU;

use glam::Vec2;
use tidewater_land::noise::{self, Random};
use tidewater_material::{Encoding, Texture};

const WAVES: usize = 56;

/// The slopes of a sum of waves. Each octave holds an equal share of the slope, as in Phillips's spectrum,
/// and the waves fan out round one wind. Whole wave numbers make it tile.
pub(super) fn ripples() -> Texture {
    let mut random = Random::new(77);
    let waves: [(Vec2, f32); WAVES] = std::array::from_fn(|index| {
        let number = 3.0 * 9.0_f32.powf(index as f32 / WAVES as f32);
        let heading = random.between(-0.8, 0.8) + random.between(-0.7, 0.7);
        ((Vec2::from_angle(heading) * number).round(), random.unit())
    });
    Texture::generate(256, Encoding::Linear, |uv| {
        let slope =
            |(number, phase): &(Vec2, f32)| number.normalize() * ((number.dot(uv) + phase) * TAU).cos();
        let tilt = 0.5 + waves.iter().map(slope).sum::<Vec2>() * 0.3 / (WAVES as f32).sqrt();
        [tilt.x, tilt.y, 0.6 + 0.7 * noise::tiling(uv, [9, 9], 4, 5), 1.0]
    })
}
