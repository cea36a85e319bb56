use std::f32::consts::PI;

use glam::DVec3;
use tidewater_material::linear_from_srgb;
use tidewater_scene::{Light, Sky};

use crate::studio::{GREY, Picture, camera, floor};

#[test]
fn a_lamp_lights_a_matt_floor_by_the_inverse_square_law() {
    let mut scene = floor();
    scene.sky.sun = Sky::direction(0.0, -40.0);
    let (view, ev100) = (camera([0.0, -6.0, 14.0], [0.0; 3]), 4.0);
    let dark = Picture::still(&scene, view, |options| options.exposure = Some(ev100));
    scene.lights.push(Light::new(DVec3::Z * 5.0, 20_000.0));
    let lit = Picture::still(&scene, view, |options| options.exposure = Some(ev100));
    for x in [0.0_f32, 5.0] {
        let lux = 20_000.0 / (4.0 * PI) * 5.0 / (25.0 + x * x).powf(1.5);
        let expected = lux * linear_from_srgb(f32::from(GREY.colour[0]) / 255.0) / PI / (1.2 * ev100.exp2());
        let found = (lit.at([x.into(), 0.0, 0.0]) - dark.at([x.into(), 0.0, 0.0])).y;
        assert!((found / expected - 1.0).abs() < 0.05, "{found} against {expected}, {x} m out");
    }
    lit.assert_matches("lamp");
}
