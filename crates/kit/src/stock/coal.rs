//! Heaps of coal.

use glam::{Affine3A, DVec2, Quat, Vec2, Vec3};
use tidewater_land::noise::{Random, fractal, smoothstep};

use super::{layers::Layers, spaced};
use crate::modelling::Finish;

const COAL: Finish = Finish::new([38, 38, 39], 0.52);

/// Fills a box in plan from `level` to a `height` over that, with lumps that break its outline. It falls away to
/// the sides.
pub fn heap(layers: &mut Layers, [low, high]: [Vec2; 2], level: f32, height: impl Fn(Vec2) -> f32) {
    let surface = |at: Vec2| {
        let rough = 0.11 * fractal(DVec2::from(at) * 2.2, 2, 9);
        let inside = smoothstep(0.0, 0.35, (at - low).min(high - at).min_element());
        at.extend(level + (height(at) + rough) * (0.2 + 0.8 * inside))
    };
    let [along, across] = ((high - low) / 0.28).to_array().map(|cells| cells as usize + 2);
    let row = |y: f32| spaced(low.x, high.x, along).map(|x| surface(Vec2::new(x, y))).collect();
    layers.coal.finish(COAL).sheet(&spaced(low.y, high.y, across).map(row).collect::<Vec<Vec<_>>>());

    let (b, mut random) = (&mut layers.lumps, Random::new(4));
    for _ in 0..(along * across * 4 / 5).max(140) {
        let share = Vec2::new(random.unit(), random.unit());
        let centre = surface(low + 0.15 + (high - low - 0.3) * share);
        let radius = 0.04 + 0.045 * random.unit().powi(3);
        let mut vector = |most: f32| Vec3::from([(); 3].map(|()| random.between(-most, most)));
        let (turn, half) = (Quat::from_scaled_axis(vector(3.0)), (vector(0.35) + 1.0) * radius);
        b.finish(COAL.shaded(random.between(0.82, 1.05)));
        b.transformed(Affine3A::from_rotation_translation(turn, centre - Vec3::Z * 0.02), |b| {
            b.cuboid(-half, half)
        });
    }
}
