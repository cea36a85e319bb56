use std::f32::consts::PI;

use glam::{DVec3, Vec3};
use tidewater_kit::modelling::Finish;
use tidewater_material::{Quality, Standard, linear_from_srgb};
use tidewater_scene::{Light, Scene, Sky};

use crate::studio::{GREY, Picture, block, block_of, camera, floor, place};

fn post_in_the_sun(azimuth: f64, elevation: f64) -> Scene {
    let mut scene = floor();
    place(
        &mut scene,
        &block(Finish::new([170, 60, 40], 0.5), [-0.5, -0.5, 0.0], [0.5, 0.5, 4.0]),
        DVec3::ZERO,
    );
    scene.sky.sun = Sky::direction(azimuth, elevation);
    scene
}

#[test]
fn a_shadow_falls_away_from_the_sun_and_is_height_over_tan_elevation_long() {
    for (name, azimuth, elevation, quality) in [
        ("shadow-west", 270.0, 25.0, Quality::High),
        ("shadow-south", 180.0, 45.0, Quality::Medium),
        ("shadow-east", 90.0, 30.0, Quality::Low),
    ] {
        let scene = post_in_the_sun(azimuth, elevation);
        let picture =
            Picture::still(&scene, camera([0.0, -3.0, 14.0], [0.0; 3]), |options| options.quality = quality);
        let away = -Sky::direction(azimuth, 0.0);
        let tip = 0.5 + 4.0 / f64::tan(elevation.to_radians());
        let sunlit = picture.at(-away * 3.0).y;
        assert!(picture.at(away * (tip - 0.4)).y < 0.5 * sunlit, "{name} is too short");
        assert!(picture.at(away * (tip + 0.4)).y > 0.9 * sunlit, "{name} is too long");
        let shade = picture.at(away * (tip - 1.0));
        assert!(shade.z > shade.x && shade.y > 0.05 * sunlit, "shade is lit by the blue sky, not {shade}");
        picture.assert_matches(name);
    }
}

#[test]
fn shadows_can_be_turned_off() {
    let picture = Picture::still(&post_in_the_sun(270.0, 25.0), camera([0.0, -3.0, 14.0], [0.0; 3]), |o| {
        o.shadows = false
    });
    assert!((picture.at([5.0, 0.0, 0.0]).y / picture.at([-5.0, 0.0, 0.0]).y - 1.0).abs() < 0.05);
    assert!(picture.stats.passes.iter().all(|pass| pass.name != "shadows"));
}

#[test]
fn a_low_sun_leaves_no_acne() {
    let mut scene = floor();
    scene.sky.sun = Sky::direction(250.0, 4.0);
    let view = camera([0.0, -20.0, 6.0], [0.0; 3]);
    let [with, without] =
        [true, false].map(|shadows| Picture::still(&scene, view, |options| options.shadows = shadows));
    assert!(with.linear.iter().zip(&without.linear).all(|(with, without)| with.y > 0.97 * without.y));
}

#[test]
fn the_noon_sky_is_bluest_overhead_and_the_sunset_is_red() {
    let sky = |elevation: f64, height: f64| {
        let mut scene = Scene::default();
        scene.sky.sun = Sky::direction(0.0, elevation);
        Picture::still(&scene, camera([0.0, 0.0, height], [0.0, 10.0, height + 4.0]), |_| {})
    };
    let (high, low) = (DVec3::new(5.0, 10.0, 8.5) * 1e5, DVec3::new(1.0, 10.0, 0.6) * 1e5);
    let blueness = |light: Vec3| light.z / light.x;
    let (noon, sunset) = (sky(80.0, 2.0), sky(1.0, 2.0));
    assert!(blueness(noon.at(high)) > 1.5 && blueness(noon.at(high)) > 1.2 * blueness(noon.at(low)));
    assert!(blueness(sunset.at(low)) < 0.5);
    assert!(
        sky(80.0, -50.0).at(high).abs_diff_eq(noon.at(high), 0.02 * noon.at(high).x),
        "the sky changes below sea level"
    );
    noon.assert_matches("noon");
    sunset.assert_matches("sunset");
}

#[test]
fn a_lamp_lights_a_matt_floor_by_the_inverse_square_law() {
    let mut scene = floor();
    scene.sky.sun = Sky::direction(0.0, -40.0);
    let (view, ev100) = (camera([0.0, -6.0, 14.0], [0.0; 3]), 4.0);
    let dark = Picture::still(&scene, view, |options| options.exposure = Some(ev100));
    scene.lights.push(Light { position: DVec3::Z * 5.0, colour: Vec3::ONE, lumens: 20_000.0, cone: None });
    let lit = Picture::still(&scene, view, |options| options.exposure = Some(ev100));
    for x in [0.0_f32, 5.0] {
        let lux = 20_000.0 / (4.0 * PI) * 5.0 / (25.0 + x * x).powf(1.5);
        let expected = lux * linear_from_srgb(f32::from(GREY.colour[0]) / 255.0) / PI / (1.2 * ev100.exp2());
        let found = (lit.at([x.into(), 0.0, 0.0]) - dark.at([x.into(), 0.0, 0.0])).y;
        assert!((found / expected - 1.0).abs() < 0.05, "{found} against {expected}, {x} m out");
    }
    lit.assert_matches("lamp");
}

#[test]
fn glass_lets_through_what_its_opacity_leaves() {
    let mut scene = floor();
    let glass = Standard { opacity: 0.4, ..Standard::default() }.build("glass");
    place(
        &mut scene,
        &block_of(glass, Finish::new([0; 3], 1.0), [0.0, -4.0, 1.0], [8.0, 4.0, 1.1]),
        DVec3::ZERO,
    );
    let picture = Picture::still(&scene, camera([0.0, -1.0, 14.0], [0.0; 3]), |_| {});
    assert!((picture.at([4.0, 0.0, 0.0]).y / picture.at([-4.0, 0.0, 0.0]).y - 0.6).abs() < 0.03);
}
