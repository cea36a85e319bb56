//! Negative light: what fades, by how much, and what never does.

use glam::{DVec2, DVec3};
use tidewater_material::Quality;
use tidewater_render::Options;
use tidewater_scene::{Hollow, Scene};

use super::meter::{Meter, country, sunny};
use crate::studio::{GREY, Picture, block, camera, floor, place};

/// Hangs a plate so that its top is `distance` metres from the origin, towards the sun.
fn hang_plate(scene: &mut Scene, distance: f64) {
    let position = scene.sky.sun * distance;
    place(scene, &block(GREY, [-3.0, -3.0, -0.1], [3.0, 3.0, 0.0]), position);
}

#[test]
fn negative_light_halves_at_the_fade_and_weakens_by_the_inverse_square() {
    let mut scene = sunny(floor(), 200.0, 50.0);
    hang_plate(&mut scene, 40.0);
    for quality in [Quality::Low, Quality::High] {
        let meter = Meter::new(&scene, camera([0.0, -4.0, 10.0], [0.0; 3]), |o| o.quality = quality);
        for (shadow_fade, taken) in [(40.0, 0.5), (20.0, 0.2), (120.0, 0.9), (0.0, 1.0)] {
            let picture = meter.picture(&scene, |o| *o = Options { quality, shadow_fade, ..*o });
            let left = meter.along(&picture, [-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]);
            assert!((1.0 - left - taken).abs() < 0.015, "a fade of {shadow_fade} leaves {left}");
            assert!(meter.at(&picture, [5.0, 0.0, 0.0]) > 0.99, "what the sun can see is untouched");
            if (quality, shadow_fade) == (Quality::High, 40.0) {
                picture.assert_matches("shadow-halved");
            }
        }
    }
}

#[test]
fn negative_light_takes_no_more_than_the_sun_gave() {
    // The sun is behind this wall, and gives its face nothing.
    let mut scene = sunny(floor(), 0.0, 40.0);
    place(&mut scene, &block(GREY, [-2.0, 1.0, 0.0], [2.0, 1.2, 2.0]), DVec3::ZERO);
    let view = camera([0.0, -7.0, 3.0], [0.0; 3]);
    let [unshadowed, once] = [false, true]
        .map(|shadows| Picture::still(&scene, view, |o| *o = Options { shadows, shadow_fade: 0.0, ..*o }));
    [20.0, 30.0, 40.0].into_iter().for_each(|distance| hang_plate(&mut scene, distance));
    let often = Picture::still(&scene, view, |options| options.shadow_fade = 0.0);
    let (face, ground) = ([0.0, 1.0, 1.0], [0.0; 3]);
    assert!(often.at(face).abs_diff_eq(unshadowed.at(face), 0.01 * unshadowed.at(face).y));
    assert!(often.at(ground).abs_diff_eq(once.at(ground), 0.01 * once.at(ground).y));
    assert!((0.05..0.5).contains(&(often.at(ground).y / unshadowed.at(ground).y)));
}

#[test]
fn a_hill_never_fades_even_with_a_tree_before_it() {
    // The shadow ends 40 / tan 10° = 227 m from the crest, which is on a line of even a coarse mesh.
    let ridge = |at: DVec2| (40.0 - 0.5 * (at.x + 192.0).abs().max(at.y.abs() - 120.0)).max(0.0);
    let mut scene = sunny(country(800.0, ridge), 270.0, 10.0);
    let meter = Meter::new(&scene, camera([10.0, -40.0, 50.0], [10.0, 0.0, 0.0]), |_| {});
    let bare = meter.picture(&scene, |options| options.shadow_fade = 10.0);
    // This stands on the sunny side, and is the first thing that the light meets.
    place(&mut scene, &block(GREY, [-2.0, -30.0, 0.0], [2.0, 30.0, 70.0]), DVec3::X * -260.0);
    let wooded = meter.picture(&scene, |options| options.shadow_fade = 10.0);
    for picture in [&bare, &wooded] {
        let [shade, beyond] = [26.0, 45.0].map(|x| meter.along(picture, [x, -8.0, 0.0], [x, 8.0, 0.0]));
        assert!(shade < 0.01 && beyond > 0.98, "{shade} and {beyond}");
    }
    bare.assert_matches("shadow-hill");
}

#[test]
fn the_sun_enters_a_tunnel_only_by_its_mouth() {
    let mut scene = sunny(floor(), 270.0, 45.0);
    place(&mut scene, &block(GREY, [0.0, -9.0, 5.0], [60.0, 9.0, 5.5]), DVec3::ZERO);
    let ends = [DVec3::ZERO, DVec3::X * 60.0];
    scene.hollows.push(Hollow { ends, half_width: 4.0, height: 5.0, depths: [0.0; 2] });
    let meter = Meter::new(&scene, camera([-3.0, 0.0, 4.0], [6.0, 0.0, 0.0]), |_| {});
    let picture = meter.picture(&scene, |options| options.shadow_fade = 0.5);
    // Under a roof 5 m high, a sun at 45° reaches 5 m in.
    let [reached, deeper, deep] =
        [4.3, 5.8, 12.0].map(|x| meter.along(&picture, [x, -2.0, 0.0], [x, 2.0, 0.0]));
    assert!(reached > 0.98 && deeper < 0.01 && deep < 0.01, "{reached}, {deeper} and {deep}");
}

#[test]
fn level_ground_keeps_the_sun_from_what_is_under_it() {
    let mut scene = sunny(country(1000.0, |_| 3.0), 200.0, 60.0);
    place(&mut scene, &block(GREY, [-20.0, -20.0, -1.0], [20.0, 20.0, 0.0]), DVec3::ZERO);
    let meter = Meter::new(&scene, camera([0.0, -2.0, 2.0], [0.0; 3]), |_| {});
    let picture = meter.picture(&scene, |options| options.shadow_fade = 0.5);
    assert!(meter.along(&picture, [-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]) < 0.01);
}
