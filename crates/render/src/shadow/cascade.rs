//! Fitting shadow cascades to the camera.
//!
//! A cascade's size does not depend on where the camera looks, and it moves in whole texels of a grid that is
//! fixed to the layout. So still objects keep still shadows.

use glam::{DMat4, DVec2, DVec3};
use tidewater_scene::Camera;

use crate::{frame::View, options::Tuning};

/// How far towards the light a caster may be, in metres.
const CASTER_REACH: f64 = 2_500.0;

/// One cascade.
#[derive(Clone, Copy)]
pub(crate) struct Cascade {
    pub view: View,
    /// It serves points up to this many metres from the camera.
    pub reach: f64,
    /// The side of a texel, in metres.
    pub texel: f64,
    /// Metres from its nearest plane to its farthest.
    pub depth: f64,
    /// Its centre in the light's axes, which with the light and the texel says what it holds.
    pub centre: DVec3,
    /// The camera's right, rounded. Looking down, a turn changes the casters and not the centre.
    pub roll: DVec3,
}

/// The cascades, nearest first. `altitude` is the camera's height over the ground.
pub(crate) fn fit(
    camera: &Camera,
    aspect: f64,
    light: DVec3,
    altitude: f64,
    tuning: &Tuning,
) -> Vec<Cascade> {
    // A high camera has nothing near it, and a long lens looks far. Sizes go in steps, to be steady between.
    let zoom = (0.466 / camera.half_extent(1.0).y).clamp(1.0, 8.0);
    let start = if tuning.cascades > 2 { 24.0 } else { 48.0 };
    let first = 1.5_f64.powf((start * zoom + 2.0 * altitude.max(0.0)).log(1.5).ceil());
    let last = tuning.shadow_reach.max(first * tuning.cascades as f64);
    let reach = |index: usize| first * (last / first).powf(index as f64 / (tuning.cascades - 1) as f64);
    let cascade = |index: usize| {
        let near = if index == 0 { 0.0 } else { reach(index - 1) / 1.12 };
        fit_one(camera, aspect, light, near..reach(index), tuning.shadow_size)
    };
    (0..tuning.cascades).map(cascade).collect()
}

fn fit_one(camera: &Camera, aspect: f64, light: DVec3, span: std::ops::Range<f64>, size: u32) -> Cascade {
    // The least sphere round the part of the view's cone that lies within the span of distances.
    let rim = DVec2::new(1.0, camera.half_extent(aspect).length()).normalize();
    let ahead = ((span.start + span.end) / (2.0 * rim.x)).min(span.end * rim.x);
    let radius = (rim * span.end).distance(DVec2::X * ahead).max(span.end - ahead) * 1.02;
    let texel = 2.0 * radius / f64::from(size);

    let axes = Camera { eye: light, at: DVec3::ZERO, fov: 0.0 }.axes();
    let in_light = |position: DVec3| DVec3::from(axes.map(|axis| axis.dot(position)));
    let centre = (in_light(camera.eye + camera.axes()[2] * ahead) / texel).round() * texel;
    let offset = in_light(camera.eye) - centre;
    let depth = 2.0 * radius + CASTER_REACH;
    let x = axes[0].extend(offset.x) / radius;
    let y = axes[1].extend(offset.y) / radius;
    let z = (-axes[2]).extend(radius - offset.z) / depth;
    let shadow_from_world = DMat4::from_cols(x, y, z, glam::DVec4::W).transpose();
    let ahead = [span.start * rim.x, span.end].map(|distance| distance as f32);
    // The margin is for the filter, and for moves of the camera too small to have the map drawn again.
    let view = View::new(shadow_from_world, axes, Some((0.7 / texel) as f32)).shading(
        &View::camera(camera, aspect, DVec2::ZERO),
        ahead,
        light.as_vec3(),
        8.0 * texel as f32,
    );
    Cascade { view, reach: span.end, texel, depth, centre, roll: (camera.axes()[0] * 1000.0).round() }
}

#[cfg(test)]
mod tests {
    use tidewater_material::Quality;

    use super::*;

    const LIGHT: DVec3 = DVec3::new(0.48, -0.64, 0.6);

    fn camera(step: u32) -> Camera {
        let eye = DVec3::new(700.0 + 0.013 * f64::from(step), -300.0, 20.0);
        Camera { eye, at: eye + DVec2::from_angle(f64::from(step)).extend(-0.2), fov: 50.0 }
    }

    #[test]
    fn a_fixed_point_keeps_its_place_in_a_texel() {
        let place = |step: u32| {
            let view = fit(&camera(step), 1.8, LIGHT, 2.0, &Tuning::of(Quality::High))[0].view;
            let point = (DVec3::new(705.0, -297.0, 18.0) - camera(step).eye).as_vec3();
            view.uniform.clip_from_world.transform_point3(point).truncate() * 1024.0
        };
        for step in 1..20 {
            let moved = place(step) - place(0);
            assert!((moved - moved.round()).length() < 0.01, "moved {moved} texels");
        }
    }

    #[test]
    fn each_cascade_holds_all_that_it_serves_and_all_that_shades_it() {
        let (camera, mut near) = (camera(3), 0.1);
        for cascade in fit(&camera, 1.8, LIGHT, 2.0, &Tuning::of(Quality::High)) {
            for point in [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE, DVec2::splat(0.5)] {
                for distance in [near, cascade.reach] {
                    let receiver = camera.ray(point, 1.8) * distance;
                    assert!(
                        [0.0, 30.0, 900.0]
                            .iter()
                            .all(|up| cascade.view.sees_sphere((receiver + LIGHT * *up).as_vec3(), 0.0))
                    );
                }
            }
            near = cascade.reach / 1.12;
        }
    }
}
