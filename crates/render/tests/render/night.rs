//! The moon, the stars, exposure and what is done to the finished picture.

use glam::{DQuat, DVec3, Quat};
use tidewater_kit::modelling::Finish;
use tidewater_scene::{Camera, Instance, Scene, Sky};

use crate::studio::{GREY, Picture, SIZE, block, camera, floor, place, renderer};

fn night(moon: DVec3) -> Scene {
    let mut scene = floor();
    (scene.sky.sun, scene.sky.moon) = (Sky::direction(0.0, -30.0), moon);
    scene
}

fn towards(direction: DVec3, fov: f64) -> Camera {
    Camera { eye: DVec3::Z * 2.0, at: DVec3::Z * 2.0 + direction * 1e5, fov }
}

#[test]
fn the_moon_is_half_a_degree_wide_and_lit_from_the_suns_side() {
    let radius = 0.265 / 1.0 * f64::from(SIZE[1]);
    for moon in [Sky::direction(180.0, 30.0), Sky::direction(110.0, 25.0), Sky::direction(50.0, 15.0)] {
        let scene = night(moon);
        let picture = Picture::still(&scene, towards(moon, 1.0), |_| {});
        let (area, centre) = picture.weigh(|_, light| f32::from(light.x > 1.2));
        let (found, phase) =
            (area / (std::f64::consts::PI * radius * radius), 0.5 - 0.5 * moon.dot(scene.sky.sun));
        assert!((found - phase).abs() < 0.07, "{found} of it is lit, not {phase}");
        let sunward = picture.pixel_of(moon * 1e5 + scene.sky.sun * 400.0) - picture.pixel_of(moon * 1e5);
        assert!(phase > 0.99 || sunward.angle_to(centre - picture.pixel_of(moon * 1e5)).abs() < 0.2);
    }
}

#[test]
fn sirius_turns_with_the_sky_and_is_drowned_by_day() {
    let sirius = Sky::direction(90.0 - 101.29, -16.72);
    for turn in [1.0, 1.6] {
        let mut scene = night(DVec3::NEG_Z);
        scene.sky.stars = DQuat::from_rotation_x(turn) * DQuat::from_rotation_z(0.2 * turn);
        let place = scene.sky.stars * sirius;
        let view = towards(place + DVec3::X * 0.05, 20.0);
        let picture = Picture::still(&scene, view, |_| {});
        let brightest = picture.linear.iter().map(|light| light.y).fold(0.0, f32::max);
        let (_, centre) = picture.weigh(|_, light| f32::from(light.y > 0.6 * brightest));
        assert!(centre.distance(picture.pixel_of(place * 1e5)) < 1.0, "the brightest star is at {centre}");
        scene.sky.sun = Sky::direction(180.0, 30.0);
        let day = Picture::still(&scene, view, |_| {});
        assert!(day.at(place * 1e5).y < 1.03 * day.at(place * 1e5 + DVec3::X * 2e3).y);
    }
}

#[test]
fn night_is_dark_but_playable_and_dusk_comes_by_degrees() {
    let shown = |sun: f64, moon: f64, clouds: f64| {
        let mut scene = night(Sky::direction(180.0, moon));
        (scene.sky.sun, scene.sky.clouds) = (Sky::direction(0.0, sun), clouds);
        Picture::still(&scene, camera([0.0, 0.0, 5.0], [10.0, 0.0, 0.0]), |_| {}).shown_at([10.0, 0.0, 0.0])
            [1]
    };
    let evening = [60.0, 10.0, 0.0, -4.0, -8.0, -30.0].map(|sun| shown(sun, -30.0, 0.0));
    assert!(evening[0] > 150 && evening.windows(2).all(|pair| pair[1] < pair[0] + 5), "{evening:?}");
    let nights = [shown(-30.0, 30.0, 0.0), evening[5], shown(-30.0, 30.0, 1.0), shown(-30.0, -30.0, 1.0)];
    assert!(nights.iter().all(|level| (25..100).contains(level)) && nights[0] > nights[1], "{nights:?}");
}

#[test]
fn a_dark_picture_is_lifted_as_much_in_a_still_as_after_any_journey() {
    let mut scene = floor();
    place(&mut scene, &block(Finish::new([12; 3], 1.0), [-30.0, -30.0, 0.0], [30.0, 30.0, 0.1]), DVec3::ZERO);
    scene.sky.sun = Sky::direction(0.0, 8.0);
    let view = camera([0.0, 0.0, 5.0], [0.0; 3]);
    let still = Picture::still(&scene, view, |_| {});
    let fixed = Picture::still(&scene, view, |options| options.exposure = Some(12.0));
    let gain = still.at(view.at).y / fixed.at(view.at).y;
    assert!(f32::from(still.shown_at(view.at)[1]) > 1.5 * gain * f32::from(fixed.shown_at(view.at)[1]));

    // As the window does it: from a bright view, and then until the picture has converged.
    let mut renderer = renderer(|_| {});
    (0..4).for_each(|_| renderer.draw(&scene, &towards(scene.sky.sun, 50.0)));
    renderer.draw(&scene, &view);
    while renderer.frames_to_converge() > 0 {
        renderer.draw(&scene, &view);
    }
    assert!(Picture::read(&renderer, view).shown_at(view.at)[1].abs_diff(still.shown_at(view.at)[1]) <= 1);
}

#[test]
fn only_what_is_very_bright_blooms() {
    let beside = |glow: u8| {
        let mut scene = night(DVec3::NEG_Z);
        let lamp = scene.add_model(&block(GREY.glowing(glow), [-0.2; 3], [0.2; 3]));
        scene.add_group([Instance::new(lamp, DVec3::Z * 0.2, Quat::IDENTITY)]);
        let picture = Picture::still(&scene, camera([0.0, 0.0, 10.0], [0.0; 3]), |o| o.exposure = Some(0.0));
        [1.2, 6.0].map(|x| picture.shown_at([x, 0.0, 0.0])[1])
    };
    let [off, white, dazzling] = [0, 16, 144].map(beside);
    assert!(white[0].abs_diff(off[0]) <= 2, "{white:?} against {off:?}");
    assert!(dazzling[0] > off[0] + 30 && dazzling[1] < off[1] + 12, "{dazzling:?} against {off:?}");
}

#[test]
fn a_slow_gradient_has_no_bands() {
    let mut scene = Scene::default();
    scene.sky.sun = Sky::direction(0.0, -7.0);
    let picture = Picture::still(&scene, towards(Sky::direction(180.0, 25.0), 8.0), |_| {});
    let mean = |row: &[[u8; 3]]| row.iter().map(|pixel| f64::from(pixel[2])).sum::<f64>() / row.len() as f64;
    let rows: Vec<_> = picture.srgb.chunks(SIZE[0] as usize).map(mean).collect();
    // A band's edge is a step of a whole level from one row to the next.
    let steepest = rows.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max);
    assert!((rows[0] - rows[rows.len() - 1]).abs() > 2.0 && steepest < 0.35, "{rows:.2?}");
}
