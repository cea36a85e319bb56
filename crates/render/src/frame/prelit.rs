//! What shaders are told of a scene that brings its own light.

use std::f32::consts::PI;

use glam::Vec4;
use tidewater_scene::Prelit;

/// The stored light of a white surface whose light map says 1.
const WHITE: f32 = 1.35;
/// The EV100 at which that holds, which is a sunny day's.
const USUAL_EXPOSURE: f32 = 13.75;

/// `own_sun` and `own_fog` of `frame.wgsl`.
pub(super) fn uniforms(prelit: Option<&Prelit>, exposure: Option<f32>) -> (Vec4, [Vec4; 2]) {
    let Some(Prelit { sun, fog, .. }) = prelit else { return Default::default() };
    let white = WHITE * exposure.map_or(1.0, |ev100| (USUAL_EXPOSURE - ev100).exp2());
    let fog = fog.map(|fog| {
        let [start, end] = fog.distances;
        [(fog.colour * white).extend(fog.density), Vec4::new(start, 1.0 / (end - start).max(1e-3), 0.0, 0.0)]
    });
    ((sun * white * PI).extend(white), fog.unwrap_or_default())
}
