//! Which lamps cast shadows.

use tidewater_land::noise::smoothstep;

use super::lamp::Lamp;
use crate::frame::Sight;

/// Up to `most` lamps, best first, each with the strength of its shadow. A shadow has faded to nothing by the
/// time that another lamp takes its place, and that depends on this frame alone.
pub(super) fn choose(lamps: &[Lamp], sight: &Sight, most: usize) -> Vec<(usize, f32)> {
    /// The score of a lamp whose pool of light is a few pixels wide.
    const LEAST: f32 = 2e-4;
    let [right, up, ahead] = sight.camera.axes().map(|axis| axis.as_vec3());
    let half = sight.camera.half_extent(sight.aspect).as_vec2();
    let score = |lamp: &Lamp| {
        // By day a lamp reaches nothing.
        let reaches = smoothstep(4.0, 8.0, lamp.range);
        let flux = lamp.light.lumens * sight.conditions.exposure / (4.0 * std::f32::consts::PI);
        let pool = lamp.position + lamp.axis * (0.05 * lamp.range).min(2.0 + lamp.narrowness.sqrt() * 3.0);
        let beside = |across: glam::Vec3, half: f32| {
            (pool.dot(across).abs() - pool.dot(ahead) * half).max(0.0) / half.hypot(1.0)
        };
        let outside = beside(right, half.x).hypot(beside(up, half.y));
        reaches * (flux * lamp.candela).sqrt() / (100.0 + pool.length_squared() + 30.0 * outside * outside)
    };
    let casting = lamps.iter().enumerate().filter(|(_, lamp)| lamp.light.casts_shadow);
    let seen = casting.filter(|(_, lamp)| sight.view.sees_sphere(lamp.position, lamp.range));
    let mut scores: Vec<_> = seen.map(|(index, lamp)| (index, score(lamp))).collect();
    scores.retain(|(_, score)| *score > LEAST);
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    let bar = scores.get(most).map_or(LEAST, |(_, score)| *score);
    scores.retain(|(_, score)| *score > bar);
    scores.into_iter().map(|(lamp, score)| (lamp, smoothstep(1.0, 1.4, score / bar))).collect()
}
