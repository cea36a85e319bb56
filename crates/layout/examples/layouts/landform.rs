//! The shapes that land is made of.

use glam::{DVec2, DVec3};
use tidewater_land::noise::smoothstep;

/// Rises smoothly from 0 to 1 as `value` goes from `from` to `to`.
pub fn step(from: f32, to: f32, value: f64) -> f64 {
    smoothstep(from, to, value as f32).into()
}

/// The height of round hills together, each given as east, north, radius and height.
pub fn hills(hills: &[[f64; 4]], at: DVec2) -> f64 {
    let hill = |&[east, north, radius, height]: &[f64; 4]| {
        height * (-at.distance_squared(DVec2::new(east, north)) / radius.powi(2)).exp()
    };
    hills.iter().map(hill).sum()
}

/// A height, drawn to within a few metres of the line through `route` where that is near.
pub fn near_the_line(at: DVec2, height: f64, route: &[DVec3]) -> f64 {
    // A soft nearest point: a hard one would leave a crease midway between two tracks.
    let (mut weights, mut level) = (0.0, 0.0);
    for point in route {
        let weight = (point.truncate().distance_squared(at) + 400.0).powi(-3);
        (weights, level) = (weights + weight, level + weight * point.z);
    }
    let leeway = 3.5 + 0.0016 * weights.powf(-1.0 / 3.0) + 0.14 * weights.powf(-1.0 / 6.0);
    let level = level / weights;
    // The shore keeps its own height.
    let eased = level + leeway * ((height - level) / leeway).tanh();
    height + (eased - height) * step(2.5, 6.0, height)
}
