use glam::{DVec3, Vec3};
use tidewater_kit::modelling::Finish;
use tidewater_material::{Quality, Standard};
use tidewater_scene::{Scene, Sky};

use crate::studio::{GREY, Picture, block, block_of, camera, floor, place};

#[test]
fn the_noon_sky_is_bluest_overhead_and_the_sunset_is_red() {
    let sky = |elevation: f64| {
        let mut scene = Scene::default();
        scene.sky.sun = Sky::direction(0.0, elevation);
        Picture::still(&scene, camera([0.0, 0.0, 2.0], [0.0, 10.0, 6.0]), |_| {})
    };
    let (high, low) = (DVec3::new(5.0, 10.0, 8.5) * 1e5, DVec3::new(1.0, 10.0, 0.6) * 1e5);
    let blueness = |light: Vec3| light.z / light.x;
    let (noon, sunset) = (sky(80.0), sky(1.0));
    assert!(blueness(noon.at(high)) > 1.5 && blueness(noon.at(high)) > 1.2 * blueness(noon.at(low)));
    assert!(blueness(sunset.at(low)) < 0.5);
    noon.assert_matches("noon");
    sunset.assert_matches("sunset");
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

#[test]
fn the_foot_of_a_wall_loses_about_half_of_the_sky() {
    let mut scene = floor();
    place(&mut scene, &block(GREY, [-50.0, 0.0, 0.0], [50.0, 1.0, 30.0]), DVec3::ZERO);
    scene.sky.clouds = 1.0;
    // One pair of depths finds less of a wall than three do.
    for (quality, most) in [(Quality::Low, 0.8), (Quality::High, 0.7)] {
        let picture =
            Picture::still(&scene, camera([0.0, -5.0, 4.0], [0.0, -1.0, 0.0]), |o| o.quality = quality);
        let row = |y: f64| (-10..=10).map(|x| picture.at([0.1 * f64::from(x), y, 0.0]).y).sum::<f32>();
        let share = row(-0.12) / row(-3.0);
        assert!((0.45..most).contains(&share), "{share} is left at {quality}");
    }
}
