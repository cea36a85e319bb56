use std::sync::Arc;

use glam::DVec3;
use tidewater_kit::terrain::WaterPreset;
use tidewater_material::{WaterLook, WaterTier};
use tidewater_scene::{Camera, Sky};

use super::{RED, calm, flooded, mark, passes, pool, redness, sunny, tiers};
use crate::studio::{Picture, SIZE, block, camera, difference, place};

fn still(scene: &tidewater_scene::Scene, view: Camera) -> Picture {
    Picture::still(scene, view, |options| options.exposure = Some(13.0))
}

#[test]
fn fog_under_water_follows_beers_law() {
    let [near, far] = [4.0, 8.0].map(|distance| {
        let mut scene = flooded(WaterLook { colour: [0.0; 3], extinction: [0.2; 3], ..calm() }, 6.0);
        mark(&mut scene, [0.0, 0.0, 3.0]);
        let picture = still(&scene, camera([0.0, -distance, 3.0], [0.0, 0.0, 3.0]));
        assert_eq!(
            (tiers(&picture), passes(&picture).contains(&"reflections")),
            (vec![(6.0, WaterTier::Medium)], false)
        );
        picture.at([0.0, 0.0, 3.0]).x
    });
    assert!((far / near - f32::exp(-0.2 * 4.0)).abs() < 0.02, "{far} and {near}");
}

#[test]
fn the_sky_is_seen_only_within_snells_window_and_through_the_bottom_material() {
    let mut scene = flooded(WaterLook { colour: [0.0; 3], extinction: [0.01; 3], ..calm() }, 6.0);
    scene.sky.sun = Sky::direction(180.0, 30.0);
    let toward = |from_zenith: f64| DVec3::Z * 3.0 + Sky::direction(0.0, 90.0 - from_zenith);
    let view = Camera { eye: DVec3::Z * 3.0, at: toward(48.0), fov: 30.0 };
    let picture = still(&scene, view);
    // The critical angle is 48.6°.
    assert!(picture.at(toward(47.6)).z > 0.1 && picture.at(toward(49.6)).z < 1e-3);

    let material = Arc::make_mut(&mut scene.waters[0].material);
    material.water.as_mut().unwrap().bottom = None;
    assert!(still(&scene, view).at(toward(55.0)).z > 0.1);
}

#[test]
fn a_camera_that_is_half_under_has_air_over_one_clean_line_and_water_under_it() {
    let mut dry = sunny();
    place(&mut dry, &block(RED, [-90.0, 20.0, 0.0], [90.0, 21.0, 40.0]), DVec3::ZERO);
    let mut wet = dry.clone();
    wet.waters.push(pool(WaterPreset::Sea.look(), [-90.0; 2], [90.0; 2], 6.0));
    for over in [-0.03, 0.0, 0.03] {
        let view = camera([0.0, 0.0, 6.0 + over], [0.0, 10.0, 6.0 + over]);
        let (picture, without) = (still(&wet, view), still(&dry, view));
        // The lens is 0.15 m ahead of the eye.
        let line = picture.pixel_of([0.0, 0.15, 6.0]).y;
        let clear = line.min(f64::from(SIZE[1]) / 2.0) - 4.0;
        for (index, (light, dry)) in picture.linear.iter().zip(&without.linear).enumerate() {
            let row = (index / SIZE[0] as usize) as f64 + 0.5;
            assert!(row > clear || light.distance(*dry) < 0.02 * dry.length(), "row {row} is not in the air");
            assert!(
                row < line + 1.0 || (redness(*light) == 0.0 && light.y > light.x),
                "row {row} is not under water"
            );
        }
        if over > 0.0 {
            picture.assert_matches("half-under");
        }
    }
}

#[test]
fn a_camera_beside_or_below_a_body_is_not_in_it() {
    let mut scene = sunny();
    let view = camera([0.0, 0.0, 2.0], [0.0, 10.0, 2.0]);
    let dry = still(&scene, view);
    scene.waters = vec![pool(calm(), [1.0, -9.0], [9.0, -1.0], 6.0), pool(calm(), [-9.0; 2], [9.0; 2], 12.0)];
    scene.waters[1].bottom = 10.0;
    assert_eq!(difference(&still(&scene, view), &dry), 0.0);
}

#[test]
fn a_camera_in_two_bodies_is_in_the_higher() {
    let mut scene = flooded(WaterPreset::Canal.look(), 6.0);
    let view = camera([0.0, 0.0, 2.0], [0.0, 5.0, 6.0]);
    let alone = still(&scene, view);
    scene.waters.push(pool(WaterPreset::Sea.look(), [-90.0; 2], [90.0; 2], 3.0));
    assert!(difference(&still(&scene, view), &alone) < 0.1);
}
