use tidewater_brush::draft::Shape;

use super::*;

fn lamp(class: &str, height: f64) -> Thing {
    Thing::at(class, [0.0, 0.0, height]).with("_light", "255 255 255 200").with("_quadratic_attn", 1)
}

/// Within the steps of a byte, and the light that is everywhere.
#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.03 * expected + 0.008, "{found} is not {expected}");
}

#[test]
fn a_lamp_has_its_brightness_at_100_units_and_follows_the_inverse_square() {
    let mut draft = room(BLACK);
    draft.entity(lamp("light", 100.0));
    let shown = Shown::new(&draft);
    for aside in [0.0_f32, 96.0, 256.0] {
        let cosine = 100.0 / aside.hypot(100.0);
        assert_near(shown.light_at([aside, 0.0, 0.0]).0.x, 200.0 / 255.0 * cosine.powi(3));
    }
}

#[test]
fn a_spot_shines_down_its_pitch_and_ends_at_its_cone() {
    let mut draft = room(BLACK);
    draft.entity(lamp("light_spot", 200.0).with("pitch", -90).with("_inner_cone", 30).with("_cone", 45));
    let shown = Shown::new(&draft);
    assert_near(shown.light_at([0.0; 3]).0.x, 200.0 / 255.0 / 4.0);
    assert_near(shown.light_at([224.0, 0.0, 0.0]).0.x, 0.0);
}

#[test]
fn no_light_creeps_under_a_thin_wall_but_it_passes_glass() {
    for (material, is_lit) in [(BLACK, false), ("glass/glasswindow002a", true)] {
        let mut draft = room(BLACK);
        draft.entity(lamp("light", 100.0));
        draft.add(Shape::block([37.0, -512.0, 0.0], [39.0, 512.0, 512.0], material));
        draft.entity(Thing::at("info_target", [300.0, 0.0, 64.0]));
        let shown = Shown::new(&draft);
        assert!(shown.light_at([36.0, 0.0, 0.0]).0.x > 0.5);
        assert_eq!(shown.light_at([40.0, 0.0, 0.0]).0.x > 0.01, is_lit, "{material}");
    }
}

#[test]
fn the_sky_lights_a_pit_by_the_share_of_it_that_is_seen() {
    let mut draft = Draft::new();
    let [walls @ .., _] = Shape::walls([-512.0, -512.0, 0.0], [512.0, 512.0, 512.0], BLACK);
    draft.add_all(walls);
    draft.add(Shape::block([-528.0, -528.0, 512.0], [528.0, 528.0, 528.0], SKY));
    let sun = Thing::at("light_environment", [0.0, 0.0, 64.0]).with("pitch", -60).with("angles", "0 90 0");
    draft.entity(sun.with("_light", "255 255 255 510").with("_ambient", "255 255 255 255"));
    let shown = Shown::new(&draft);
    // The form factor to a square as wide as twice its height: 4 / (pi sqrt 2) atan(1 / sqrt 2).
    let (light, sun) = shown.light_at([0.0; 3]);
    assert_near(light.x, 0.5541);
    let scene = shown.stage.scene();
    assert_eq!((sun, scene.prelit.as_ref().unwrap().sun), (1.0, Vec3::splat(2.0)));
    assert!(scene.sky.sun.distance(DVec3::new(0.0, -0.5, 0.75_f64.sqrt())) < 1e-9);
}

#[test]
fn light_goes_round_a_corner_only_where_the_walls_pass_it_on() {
    let behind_a_screen = |material| {
        let mut draft = room(material);
        draft.entity(lamp("light", 100.0).with("_light", "255 255 255 2000"));
        draft.add(Shape::block([64.0, -128.0, 0.0], [80.0, 128.0, 256.0], material));
        Shown::new(&draft).light_at([160.0, 0.0, 0.0])
    };
    let [(dark, sun), (pale, _)] = [BLACK, "plaster/plasterwall011"].map(behind_a_screen);
    assert!(dark.x < 0.01 && pale.x > 5.0 * dark.x && sun == 0.0, "{dark} and {pale}");
}

#[test]
fn a_map_with_no_lights_is_lit_evenly_and_says_so() {
    let shown = Shown::new(&room(STONE));
    assert!(shown.stage.lacks.lights && shown.light_at([0.0; 3]).0.x > 0.8);
}
