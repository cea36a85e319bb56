use glam::{DVec3, Quat};
use tidewater_kit::{modelling::Finish, terrain::WaterPreset};
use tidewater_material::{Quality, WaterLook, WaterRules, WaterTier::*};
use tidewater_render::WaterPlanes;
use tidewater_scene::{Instance, Scene};

use super::{RED, assert_mirrored, calm, flooded, mark, pool, red_about, redness, sunny, tiers};
use crate::studio::{GREY, Picture, block, camera, place, renderer};

const LOW_MARK: [f64; 3] = [-8.0, 0.0, 6.0];
const HIGH_MARK: [f64; 3] = [8.0, 0.0, 8.0];

fn two_heights(look: WaterLook) -> Scene {
    let mut scene = sunny();
    scene.waters = vec![
        pool(look.clone(), [-60.0, -40.0], [-1.0, 40.0], 3.0),
        pool(look, [1.0, -40.0], [60.0, 40.0], 5.5),
    ];
    mark(&mut scene, LOW_MARK);
    mark(&mut scene, HIGH_MARK);
    scene
}

#[test]
fn markers_are_mirrored_within_a_pixel_at_two_heights_in_one_picture() {
    let view = camera([0.0, -26.0, 8.0], [0.0, 0.0, 4.0]);
    for (look, quality) in
        [(calm(), Quality::Medium), (calm(), Quality::High), (WaterPreset::Lake.look(), Quality::High)]
    {
        let is_ruffled = look.steepness > 0.0;
        let picture = Picture::still(&two_heights(look), view, |options| options.quality = quality);
        assert_mirrored(&picture, LOW_MARK, 3.0);
        assert_mirrored(&picture, HIGH_MARK, 5.5);
        assert_eq!(tiers(&picture), [(3.0, Expensive), (5.5, Expensive)]);
        if is_ruffled {
            picture.assert_matches("reflection");
        }
    }
}

#[test]
fn a_game_shows_the_nearest_surfaces_reflection_in_both() {
    let view = camera([0.0, -26.0, 8.0], [0.0, 0.0, 4.0]);
    let picture =
        Picture::still(&two_heights(calm()), view, |options| options.water_planes = WaterPlanes::Game);
    assert_mirrored(&picture, HIGH_MARK, 5.5);
    assert_eq!(red_about(&picture, [-8.0, 0.0, -1.0]).0, 0.0);
    assert_eq!(tiers(&picture), [(3.0, Medium), (5.5, Expensive)]);
    assert!(picture.stats.water.iter().all(|water| water.plane == Some(5.5)));
}

#[test]
fn what_is_out_of_the_picture_is_mirrored_too() {
    let mut scene = flooded(calm(), 4.0);
    mark(&mut scene, [0.0, 0.0, 13.0]);
    let picture = Picture::still(&scene, camera([0.0, -26.0, 6.0], [0.0, 0.0, -2.0]), |_| {});
    assert!(picture.pixel_of([0.0, 0.0, 12.0]).y < 0.0);
    assert_mirrored(&picture, [0.0, 0.0, 13.0], 4.0);
}

#[test]
fn a_pier_that_is_red_under_water_puts_no_red_in_the_reflection() {
    for steepness in [0.0, 0.15] {
        let opaque = WaterRules { can_refract: false, ..WaterRules::default() };
        let mut scene = flooded(WaterLook { rules: opaque, steepness, ..calm() }, 4.0);
        place(&mut scene, &block(RED, [-3.0, 0.0, -4.0], [3.0, 3.0, -0.01]), DVec3::Z * 4.0);
        place(
            &mut scene,
            &block(Finish::new([255; 3], 1.0), [-3.0, 0.0, -0.01], [3.0, 3.0, 3.0]),
            DVec3::Z * 4.0,
        );
        let picture = Picture::still(&scene, camera([0.0, -14.0, 5.5], [0.0, 0.0, 4.0]), |_| {});
        assert_eq!(tiers(&picture), [(4.0, Expensive)]);
        assert_eq!(picture.weigh(|_, light| redness(light)).0, 0.0);
        assert!(picture.at([0.0, 0.0, 3.0]).x > 1.5 * picture.at([7.0, 0.0, 3.0]).x, "the white is mirrored");
    }
}

#[test]
fn the_sky_does_not_show_between_a_wall_and_its_reflection() {
    let mut scene = flooded(WaterLook { steepness: 0.02, ..calm() }, 4.0);
    place(&mut scene, &block(Finish::new([20; 3], 1.0), [-90.0, 0.0, 0.0], [90.0, 60.0, 25.0]), DVec3::ZERO);
    let picture = Picture::still(&scene, camera([0.0, -30.0, 5.5], [0.0, 0.0, 4.0]), |_| {});
    let wall = picture.at([0.0, 0.0, 7.0]).z;
    let waterline = picture.pixel_of([0.0, 0.0, 4.0]).y;
    let bright =
        picture.weigh(|pixel, light| f32::from((pixel.y - waterline).abs() < 4.0 && light.z > 2.0 * wall));
    assert_eq!(bright.0, 0.0);
}

#[test]
fn trains_and_props_are_mirrored_only_when_asked_for() {
    let view = camera([0.0, -26.0, 6.5], [0.0, 0.0, 4.0]);
    for (by_material, by_setting) in [(false, false), (true, false), (false, true)] {
        let rules = WaterRules { reflect_entities: by_material, ..WaterRules::default() };
        let mut scene = flooded(WaterLook { rules, ..calm() }, 4.0);
        let model = scene.add_model(&block(RED, [-1.2, 0.0, -0.8], [1.2, 0.01, 0.8]));
        let at = |east| Instance::new(model, DVec3::new(east, 0.0, 7.0), Quat::IDENTITY);
        scene.add_group([at(-9.0), Instance { is_prop: true, ..at(0.0) }]);
        scene.movers.push(at(9.0));
        let picture = Picture::still(&scene, view, |options| options.water_force_entities = by_setting);
        let is_mirrored = [-9.0, 0.0, 9.0].map(|east| red_about(&picture, [east, 0.0, 1.0]).0 > 0.0);
        assert_eq!(is_mirrored, [true, by_material || by_setting, by_material || by_setting]);
    }
}

#[test]
fn a_prop_that_is_about_to_drop_out_still_has_its_reflection() {
    let mut scene = flooded(calm(), 4.0);
    let mut board = (*block(RED, [-1.2, 0.0, -0.8], [1.2, 0.01, 0.8])).clone();
    // From here a metre covers about 4.4 pixels.
    board.parts[0].pixels_per_metre.start = 4.0;
    let model = scene.add_model(&board.into());
    scene.add_group([Instance { is_prop: true, ..Instance::new(model, DVec3::Z * 7.0, Quat::IDENTITY) }]);
    let picture = Picture::still(&scene, camera([0.0, -26.0, 6.5], [0.0, 0.0, 4.0]), |_| {});
    assert_mirrored(&picture, [0.0, 0.0, 7.0], 4.0);
}

#[test]
fn a_shadow_is_mirrored() {
    let mut scene = flooded(calm(), 4.0);
    place(&mut scene, &block(GREY, [-20.0, 0.0, 0.0], [20.0, 1.0, 12.0]), DVec3::ZERO);
    // This roof shades the western half of the wall.
    place(&mut scene, &block(GREY, [-30.0, -14.0, 12.0], [-2.0, 1.0, 12.2]), DVec3::ZERO);
    let picture = Picture::still(&scene, camera([0.0, -30.0, 6.0], [0.0, 0.0, 4.0]), |_| {});
    let [direct, mirrored] =
        [7.0, 1.0].map(|up| picture.at([-10.0, 0.0, up]).x / picture.at([10.0, 0.0, up]).x);
    assert!(direct < 0.4 && (mirrored - direct).abs() < 0.1, "{mirrored} against {direct}");
}

#[test]
fn a_level_that_moves_keeps_its_true_reflection() {
    let mut scene = flooded(calm(), 3.0);
    mark(&mut scene, HIGH_MARK);
    let (mut renderer, view) = (renderer(|_| {}), camera([0.0, -26.0, 8.0], [0.0, 0.0, 4.0]));
    for step in 0..=20 {
        scene.waters[0].level = 3.0 + f64::from(step) / 10.0;
        renderer.draw(&scene, &view);
        assert_eq!(tiers(&Picture::read(&renderer, view)), [(scene.waters[0].level, Expensive)]);
    }
    (0..4).for_each(|_| renderer.draw(&scene, &view));
    assert_mirrored(&Picture::read(&renderer, view), HIGH_MARK, 5.0);
}
