use glam::{DVec3, Vec3};
use tidewater_kit::{modelling::Finish, terrain};
use tidewater_material::{Quality, Standard};
use tidewater_scene::{Light, Scene};

use super::{assert_near, lamplight, matt, night, spot};
use crate::studio::{GREY, block, block_of, camera, floor, place};

/// A square of lamps that cast no shadows, about the origin.
fn rows(across: u32, spacing: f64, height: f64, lumens: f32) -> Vec<Light> {
    let along = |step: u32| (f64::from(step) - f64::from(across - 1) / 2.0) * spacing;
    let lamp = |i: u32| Light::new(DVec3::new(along(i % across), along(i / across), height), lumens);
    (0..across * across).map(|i| Light { casts_shadow: false, ..lamp(i) }).collect()
}

#[test]
fn a_lamp_lights_a_matt_floor_by_the_inverse_square_law() {
    let lamp = [Light { radius: 0.4, ..Light::new(DVec3::Z * 5.0, 5_000.0) }];
    let lit = lamplight(&night(floor()), &lamp, camera([0.0, -6.0, 14.0], [0.0; 3]), |_| {});
    for x in [0.0, 5.0, -10.0] {
        assert_near(lit.at([x, 0.0, 0.0]).y, matt(&lamp, [x, 0.0, 0.0], Vec3::Z), 0.04);
    }
    assert_eq!(lit.stats.lamps, 1);
    lit.assert_matches("lamp");
}

#[test]
fn a_spot_puts_its_lumens_in_its_cone() {
    let lamp = [spot([0.0, 0.0, 20.0], [0.0, 0.0, -1.0], 30.0, 2_000.0)];
    let lit = lamplight(&night(floor()), &lamp, camera([0.0, -6.0, 14.0], [0.0; 3]), |_| {});
    let full = matt(&lamp, [0.0; 3], Vec3::Z);
    assert_near(lit.at([0.0; 3]).y, full, 0.03);
    // The cone's rim is 20 tan 15° = 5.36 m out.
    assert!(lit.at([4.8, 0.0, 0.0]).y > 0.1 * full && lit.at([5.6, 0.0, 0.0]).y < 0.005 * full);
}

#[test]
fn thousands_of_lamps_give_the_sum_of_each_with_no_cell_showing() {
    let lamps = rows(64, 5.0, 6.0, 200_000.0);
    for quality in Quality::ALL {
        let view = camera([0.0, -8.0, 4.0], [0.0, 0.0, -2.0]);
        let lit = lamplight(&night(floor()), &lamps, view, |options| options.quality = quality);
        assert_eq!(lit.stats.lamps, 4096);
        for step in 0..40 {
            let at = [f64::from(step) * 0.25 - 5.0, f64::from(step) * 0.2, 0.0];
            assert_near(lit.at(at).y, matt(&lamps, at, Vec3::Z), 0.08);
        }
    }
}

#[test]
fn a_far_wall_is_lit_by_a_whole_town_though_no_one_lamp_is_listed() {
    let mut scene = night(floor());
    place(&mut scene, &block(GREY, [-30.0, 0.0, 0.0], [30.0, 1.0, 10.0]), DVec3::Y * 120.0);
    let lamps = rows(20, 5.0, 6.0, 100_000.0);
    let lit = lamplight(&scene, &lamps, camera([0.0, 95.0, 5.0], [0.0, 120.0, 5.0]), |_| {});
    for x in [-15.0, -3.0, 0.0, 9.0] {
        assert_near(lit.at([x, 120.0, 5.0]).y, matt(&lamps, [x, 120.0, 5.0], Vec3::NEG_Y), 0.08);
    }
}

#[test]
fn the_strongest_lamp_that_a_file_may_hold_lights_the_ground_from_far_above() {
    let lamp = [Light::new(DVec3::new(300.0, -200.0, 1000.0), 1e9)];
    let lit = lamplight(&night(floor()), &lamp, camera([0.0, -6.0, 14.0], [0.0; 3]), |_| {});
    assert_near(lit.at([0.0; 3]).y, matt(&lamp, [0.0; 3], Vec3::Z), 0.05);
}

#[test]
fn fog_dims_a_lamp_on_its_way_by_beers_law() {
    let mut scene = night(floor());
    (scene.sky.visibility, scene.sky.fog_top) = (200.0, Some(500.0));
    // So close that the air between camera and floor adds next to nothing.
    let view = camera([0.0, -0.1, 0.3], [0.0; 3]);
    let lamp = [Light::new(DVec3::new(20.0, 0.0, 10.0), 100_000.0)];
    let clear = (-3.912 / 200.0 * 20_f32.hypot(10.0)).exp();
    assert_near(
        lamplight(&scene, &lamp, view, |_| {}).at([0.0; 3]).y,
        matt(&lamp, [0.0; 3], Vec3::Z) * clear,
        0.07,
    );
}

#[test]
fn a_pane_of_glass_shows_a_lamp_where_a_mirror_would() {
    let mut scene = night(Scene::default());
    let glass = Standard { opacity: 0.1, ..Standard::default() }.build("glass");
    place(
        &mut scene,
        &block_of(glass, Finish::new([20; 3], 0.1), [-6.0, 0.0, 0.0], [6.0, 0.02, 8.0]),
        DVec3::ZERO,
    );
    let lamp = [Light::new(DVec3::new(4.0, -10.0, 5.0), 5_000.0)];
    let lit = lamplight(&scene, &lamp, camera([0.0, -10.0, 3.0], [0.0, 0.0, 3.0]), |_| {});
    let (total, centre) = lit.weigh(|_, light| (light.y - 0.5).max(0.0));
    assert!(total > 10.0 && centre.distance(lit.pixel_of([2.0, 0.0, 4.0])) < 1.0, "{total} about {centre}");
}

#[test]
fn a_lamp_glints_on_water_far_beyond_its_range() {
    let mut scene = night(floor());
    scene.waters.push(crate::water::pool(
        terrain::WaterPreset::Lake.look(),
        [-190.0, -190.0],
        [190.0, 190.0],
        4.0,
    ));
    // Its range is 58 m, and its image is 80 m from it.
    let lamp = [Light::new(DVec3::new(20.0, 100.0, 12.0), 4_000.0)];
    let lit =
        lamplight(&scene, &lamp, camera([0.0, 0.0, 6.0], [0.0, 30.0, 4.0]), |o| o.quality = Quality::Low);
    let image = lit.pixel_of([20.0, 100.0, -4.0]);
    let (total, centre) = lit.weigh(|pixel, light| if pixel.y > image.y { light.y.max(0.0) } else { 0.0 });
    assert!(total > 0.5 && (centre.x - image.x).abs() < 1.5, "{total} about {centre}, against {image}");
}
