mod edges;
mod fade;
mod keeping;
pub mod meter;

use glam::DVec3;
use tidewater_kit::modelling::Finish;
use tidewater_material::Quality;
use tidewater_scene::{Scene, Sky};

use crate::studio::{Picture, block, camera, floor, place};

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
