use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3};
use tidewater_kit::{modelling::Finish, terrain};
use tidewater_land::{Bounds, Formation, Ground, HeightField, Works, downs};
use tidewater_render::Renderer;
use tidewater_scene::{Scene, Sky, Terrain};

use crate::studio::{Picture, block, camera, difference, place, renderer};

pub fn scene_of(heights: HeightField, works: Works) -> Scene {
    let mut scene = Scene::default();
    scene.terrain = Some(Terrain {
        ground: Arc::new(Ground::new(heights, works)),
        material: Arc::new(terrain::ground()),
    });
    scene
}

#[test]
fn the_ground_is_closed_in_every_frame_while_it_loads() {
    let heights = HeightField::from_fn(1000.0, 4.0, |at| 60.0 * f64::from(downs(at / 200.0, 3)));
    let mut scene = scene_of(heights, Works::default());
    let beacon = Finish::new([255, 0, 255], 1.0).glowing(250);
    place(&mut scene, &block(beacon, [-3e3, -3e3, -201.0], [3e3, 3e3, -200.0]), DVec3::ZERO);
    let view = camera([0.0, -150.0, 190.0], [0.0; 3]);
    let mut renderer = renderer(|options| options.complete = false);
    // The first frame's drafts are for somewhere else, so that this view begins with the coarsest tiles.
    renderer.draw(&scene, &camera([0.0, -1.0, 9e5], [0.0; 3]));
    let mut triangles = Vec::new();
    while triangles.is_empty() || renderer.frames_to_converge() > 14 {
        renderer.draw(&scene, &view);
        let picture = Picture::read(&renderer, view);
        assert_eq!(
            picture.weigh(|_, light| f32::from(light.z > 2.0 * light.y)).0,
            0.0,
            "frame {}",
            triangles.len()
        );
        triangles.push(picture.stats.triangles);
    }
    assert!(triangles.len() > 5 && triangles.iter().max() > Some(&(4 * triangles[0])), "{triangles:?}");
}

#[test]
fn a_first_frame_in_draft_is_near_the_finished_ground_and_ends_as_it() {
    let scene = || {
        scene_of(
            HeightField::from_fn(1000.0, 4.0, |at| 60.0 * f64::from(downs(at / 200.0, 3))),
            Works::default(),
        )
    };
    let (view, loading) = (camera([0.0, -150.0, 190.0], [0.0; 3]), scene());
    let finished = Picture::still(&scene(), view, |_| {});
    let mut renderer = renderer(|options| options.complete = false);
    renderer.draw(&loading, &view);
    let first = difference(&Picture::read(&renderer, view), &finished);
    while renderer.is_loading() {
        renderer.draw(&loading, &view);
    }
    renderer.still(&loading, &view, |_| {}).unwrap();
    let last = difference(&Picture::read(&renderer, view), &finished);
    assert!(first < 10.0 && last < 0.5, "{first}, then {last}");
}

#[test]
fn a_hill_that_is_raised_shows_in_the_next_frame_and_ends_as_one_that_was_always_there() {
    let hill = |at: DVec2| 30.0 * (1.0 - at.length_squared() / 3600.0).max(0.0).powi(2);
    let (heights, view) =
        (HeightField::from_fn(1000.0, 4.0, hill), camera([0.0, -200.0, 12.0], [0.0, 0.0, 12.0]));
    let finished = Picture::still(&scene_of(heights.clone(), Works::default()), view, |_| {});
    let mut scene = scene_of(HeightField::flat(1000.0, 4.0, 0.0), Works::default());
    let mut renderer = renderer(|options| options.complete = false);
    let settle = |renderer: &mut Renderer, scene: &Scene| {
        renderer.draw(scene, &view);
        while renderer.is_loading() {
            renderer.draw(scene, &view);
        }
        renderer.still(scene, &view, |_| {}).unwrap();
    };
    settle(&mut renderer, &scene);
    // How far a point that is in the sky at first, and then on the hill, is from its last colour.
    let error = |renderer: &Renderer| {
        Picture::read(renderer, view).at([0.0, 0.0, 22.0]).distance(finished.at([0.0, 0.0, 22.0]))
    };
    let before = error(&renderer);

    let terrain = scene.terrain.as_mut().unwrap();
    let mut ground = terrain.ground.successor();
    ground.reshape(heights, [Bounds::around(DVec2::ZERO, 64.0)]);
    terrain.ground = Arc::new(ground);
    renderer.cut();
    renderer.draw(&scene, &view);
    let next = error(&renderer);
    settle(&mut renderer, &scene);
    assert!(
        next < 0.3 * before && error(&renderer) < 0.03 * before,
        "{before}, {next}, {}",
        error(&renderer)
    );
}

#[test]
fn contour_lines_lie_at_round_heights() {
    let mut scene = scene_of(HeightField::from_fn(1000.0, 4.0, |at| at.x / 10.0), Works::default());
    // A sun across the slope adds no shading.
    scene.sky.sun = Sky::direction(180.0, 45.0);
    let view = camera([0.0, -1.0, 120.0], [0.0; 3]);
    let [plain, lined] =
        [None, Some(2.0)].map(|contours| Picture::still(&scene, view, |options| options.contours = contours));
    let gain = |east: f64| lined.at([east, 0.0, east / 10.0]).x / plain.at([east, 0.0, east / 10.0]).x;
    let [on, between] = [[-20.0, 0.0, 20.0], [-30.0, -10.0, 10.0]].map(|easts| easts.map(gain));
    assert!(
        on.iter().all(|gain| *gain > 1.1) && between.iter().all(|gain| (gain - 1.0).abs() < 0.02),
        "{on:?} {between:?}"
    );
}

#[test]
fn a_bank_shades_the_field_behind_it() {
    let bank = Formation { start: DVec3::new(0.0, -200.0, 6.0), end: DVec3::new(0.0, 200.0, 6.0) };
    let mut scene =
        scene_of(HeightField::flat(1000.0, 4.0, 0.0), Works { formations: vec![bank], ..Works::default() });
    scene.sky.sun = Sky::direction(270.0, 12.0);
    let view = camera([10.0, -35.0, 45.0], [10.0, 0.0, 0.0]);
    let [picture, unshadowed] =
        [true, false].map(|shadows| Picture::still(&scene, view, |options| options.shadows = shadows));
    // The brow is 3.6 m from the centre line, and its shadow 6 / tan 12° = 28.2 m long.
    let lit = |x: f64| Vec3::element_sum(picture.at([x, 0.0, 0.0]) / unshadowed.at([x, 0.0, 0.0])) / 3.0;
    assert!(lit(28.0) < 0.7 && lit(34.0) > 0.95 && lit(-20.0) > 0.95, "{:?}", [28.0, 34.0, -20.0].map(lit));
    picture.assert_matches("bank");
}

/// How like itself the ground's fine detail is when moved by `shift`, from -1 to 1. It is sampled at steps
/// of `axes` about the origin, and the detail is what changes in two steps.
fn likeness(picture: &Picture, axes: [DVec3; 2], shift: DVec3) -> f32 {
    let light = |at: DVec3| picture.at(at).element_sum().ln();
    let detail = |at: DVec3| light(at) - light(at + 2.0 * axes[0]);
    let places = (0..1600).map(|i| axes[0] * f64::from(i % 40 - 20) + axes[1] * f64::from(i / 40 - 20));
    let pairs = places.map(|at| [detail(at - shift / 2.0), detail(at + shift / 2.0)]);
    let [both, first, second] =
        pairs.fold([0.0; 3], |sum, [a, b]| [sum[0] + a * b, sum[1] + a * a, sum[2] + b * b]);
    both / (first * second).sqrt()
}

#[test]
fn the_grain_does_not_repeat_from_near_or_far() {
    let scene = scene_of(HeightField::flat(4000.0, 4.0, 0.0), Works::default());
    // What each of the grain's three textures would repeat after.
    let middle = DVec3::new(11.0, 6.0, 0.0) * 256.0 / 157.0;
    for (up, repeat) in [(7.0, DVec3::X * 256.0 / 96.0), (55.0, middle), (700.0, DVec3::X * 256.0)] {
        let picture = Picture::still(&scene, camera([0.0, -0.01 * up, up], [0.0; 3]), |_| {});
        let likeness = likeness(&picture, [DVec3::X, DVec3::Y].map(|axis| axis * up / 110.0), repeat);
        assert!(likeness.abs() < 0.2, "{likeness} from {up} m");
    }
}

#[test]
fn rock_is_not_drawn_out_down_a_cliff() {
    let mut scene =
        scene_of(HeightField::from_fn(400.0, 4.0, |at| (5.0 * at.y).clamp(-60.0, 60.0)), Works::default());
    scene.sky.sun = Sky::direction(200.0, 30.0);
    let picture = Picture::still(&scene, camera([0.0, -30.0, 6.0], [0.0; 3]), |_| {});
    let (along, up) = (DVec3::X * 0.3, DVec3::new(0.0, 1.0, 5.0).normalize() * 0.3);
    let roughness = |step: DVec3| {
        let places = (0..1600).map(|i| along * f64::from(i % 40 - 20) + up * f64::from(i / 40 - 20));
        places.map(|at| (picture.at(at) - picture.at(at + step)).length()).sum::<f32>()
    };
    let ratio = roughness(up) / roughness(along);
    assert!((0.7..1.4).contains(&ratio), "{ratio}");
}
