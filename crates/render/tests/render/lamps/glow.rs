use std::f32::consts::PI;

use glam::{DVec3, Vec3};
use tidewater_scene::{Camera, Light, Scene};

use super::{EXPOSURE, assert_near, candela, lamplight, night, spot};
use crate::studio::{ASPECT, GREY, Picture, SIZE, block, camera, place};

fn northward() -> Camera {
    camera([0.0, 0.0, 2.0], [0.0, 10.0, 2.0])
}

/// The illuminance at the camera from what is near the middle of a picture.
fn lux(picture: &Picture, channel: usize) -> f32 {
    let pixel = 2.0 * 25_f32.to_radians().tan() / SIZE[1] as f32;
    picture.weigh(|_, light| light[channel]).0 as f32 * pixel * pixel / EXPOSURE
}

#[test]
fn a_far_lamp_is_a_point_with_its_own_energy_and_colour_wherever_it_falls_in_a_pixel() {
    let colour = Vec3::new(3.0, 0.5, 0.1);
    for east in [0.0, 2.0, 4.3] {
        let lamp = Light { colour, ..Light::new(DVec3::new(east, 1000.0, 2.0), 20_000.0) };
        let lit = lamplight(&night(Scene::default()), &[lamp], northward(), |_| {});
        for channel in 0..3 {
            assert_near(lux(&lit, channel), colour[channel] * candela(&lamp) / 1e6, 0.06);
        }
        assert!(lit.weigh(|_, light| light.x).1.distance(lit.pixel_of(lamp.position)) < 0.1);
    }
}

#[test]
fn a_point_is_hidden_by_a_wall_outside_its_cone_and_once_its_lantern_is_large() {
    let signal = spot([0.0, 300.0, 2.0], [0.0, -1.0, 0.0], 20.0, 5.0);
    let seen = |scene: &Scene, lamp: Light| {
        lux(&lamplight(scene, &[lamp], northward(), |_| {}), 1) / (candela(&lamp) / 300_f32.powi(2))
    };
    let mut scene = night(Scene::default());
    place(&mut scene, &block(GREY, [-0.2; 3], [0.2; 3]), signal.position);
    assert_near(seen(&scene, signal), 1.0, 0.05);
    assert!(seen(&scene, Light { cone: Some((Vec3::new(0.28, -0.96, 0.0), 20.0)), ..signal }) < 0.01);
    assert!(seen(&scene, Light { radius: 11.0, ..signal }) < 0.01);
    place(&mut scene, &block(GREY, [-9.0, 0.0, -9.0], [9.0, 1.0, 9.0]), DVec3::Y * 280.0);
    assert!(seen(&scene, signal) < 0.01);
}

#[test]
fn a_heap_of_the_strongest_lamps_is_bright_and_finite() {
    let lamps = [Light::new(DVec3::new(0.0, 200.0, 2.0), 1e9); 500];
    let lit = lamplight(&night(Scene::default()), &lamps, northward(), |_| {});
    assert!(lit.at(lamps[0].position).is_finite() && lit.at(lamps[0].position).y > 400.0);
}

const VISIBILITY: f32 = 300.0;

fn fog() -> Scene {
    let mut scene = night(Scene::default());
    (scene.sky.visibility, scene.sky.fog_top) = (VISIBILITY.into(), Some(500.0));
    scene
}

/// Single scattering in even fog, summed in small steps along the ray through the pixel that shows `through`.
fn airlight(picture: &Picture, lamps: &[Light], through: [f64; 3], metres: f32) -> f32 {
    let middle = (picture.pixel_of(through).floor() + 0.5) / glam::UVec2::from(SIZE).as_dvec2();
    let (ray, murk, step) = (northward().ray(middle, ASPECT).as_vec3(), 3.912 / VISIBILITY, metres / 4000.0);
    let scattered = |lamp: &Light, along: f32| {
        let (outward, distance) =
            (ray * along - (lamp.position - northward().eye).as_vec3()).normalize_and_length();
        let beam = lamp.cone.map_or(1.0, |(axis, angle)| {
            let edge = (2.0 - 2.0 * (1.0 - outward.dot(axis)) / (1.0 - (angle / 2.0).to_radians().cos()))
                .clamp(0.0, 1.0);
            edge * edge * (3.0 - 2.0 * edge)
        });
        let phase = (1.0 - 0.49) / (4.0 * PI * (1.0 + 0.7 * outward.dot(ray)).powi(2));
        candela(lamp) * beam * murk * phase * (-murk * (along + distance)).exp() / distance.powi(2)
    };
    let of_lamp = |lamp| (0..4000).map(|i| scattered(lamp, (i as f32 + 0.5) * step)).sum::<f32>();
    lamps.iter().map(of_lamp).sum::<f32>() * step * EXPOSURE
}

#[test]
fn a_halo_is_the_integral_of_single_scattering_up_to_the_surface() {
    let lamp = [Light { casts_shadow: false, ..Light::new(DVec3::new(0.0, 40.0, 2.0), 100_000.0) }];
    let mut scene = fog();
    place(&mut scene, &block(GREY, [-20.0, 0.0, -9.0], [-1.0, 0.1, 9.0]), DVec3::Y * 30.0);
    let lit = lamplight(&scene, &lamp, northward(), |_| {});
    for east in [2.0, 6.0, 20.0] {
        let through = [east, 40.0, 2.0];
        assert_near(lit.at(through).y, airlight(&lit, &lamp, through, 400.0), 0.1);
    }
    let on_wall = [-3.0, 30.0, 2.0];
    assert_near(lit.at(on_wall).y, airlight(&lit, &lamp, on_wall, 30_f32.hypot(3.0)), 0.1);
}

#[test]
fn a_beam_shows_in_fog_within_its_cone_and_next_to_not_at_all_in_clear_air() {
    let lamp = [spot([-15.0, 30.0, 2.0], [1.0, 0.0, 0.0], 30.0, 20_000.0)];
    let lit = lamplight(&fog(), &lamp, northward(), |_| {});
    for through in [[-8.0, 30.0, 2.0], [0.0, 30.0, 4.0], [10.0, 30.0, 2.0]] {
        assert_near(lit.at(through).y, airlight(&lit, &lamp, through, 100.0), 0.12);
    }
    let inside = lit.at([-8.0, 30.0, 2.0]).y;
    assert!(lit.at([-8.0, 30.0, 5.0]).y < 0.01 * inside && lit.at([-19.0, 30.0, 2.0]).y < 0.01 * inside);
    let clear = lamplight(&night(Scene::default()), &lamp, northward(), |_| {});
    assert!(clear.at([-8.0, 30.0, 2.0]).y < 0.005 * inside);
}

#[test]
fn a_roof_casts_its_shadow_through_fog() {
    let (mut scene, lamp) = (fog(), [Light::new(DVec3::new(0.0, 30.0, 6.0), 100_000.0)]);
    place(&mut scene, &block(GREY, [-30.0, -29.0, 0.0], [0.0, 60.0, 0.1]), DVec3::new(0.0, 30.0, 4.0));
    let lit = lamplight(&scene, &lamp, northward(), |_| {});
    let [under, beside] =
        [-4.0, 4.0].map(|east| lit.at([east, 30.0, 1.0]).y / airlight(&lit, &lamp, [east, 30.0, 1.0], 400.0));
    assert!(under < 0.15 && beside > 0.85, "{under} and {beside}");
}

#[test]
fn hundreds_of_halos_keep_their_light_though_their_cores_are_cut_short() {
    let place = |i: u32| DVec3::new(f64::from(i % 20) * 10.0 - 95.0, f64::from(i / 20) * 10.0 + 20.0, 6.0);
    let lamps: Vec<_> = (0..400).map(|i| Light::new(place(i), 20_000.0)).collect();
    let lit = lamplight(&fog(), &lamps, northward(), |_| {});
    for through in [[0.0, 10.0, 5.5], [5.0, 10.0, 1.0], [-3.0, 10.0, 1.5]] {
        assert_near(lit.at(through).y, airlight(&lit, &lamps, through, 600.0), 0.2);
    }
}
