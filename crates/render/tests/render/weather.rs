//! Fog and clouds.

use glam::{DVec2, DVec3, Vec3};
use tidewater_kit::modelling::Finish;
use tidewater_material::Standard;
use tidewater_scene::{Scene, Sky};

use crate::studio::{GREY, Picture, block, block_of, camera, floor, place};

fn weather(mut scene: Scene, visibility: f64, clouds: f64) -> Scene {
    scene.sky = Sky { sun: Sky::direction(180.0, 50.0), visibility, clouds, ..Sky::default() };
    scene
}

/// The contrast that is left between a glowing wall and a black one.
fn contrast(scene: &Scene, distance: f64, height: f64) -> f32 {
    let [dark, bright] = [0, 208].map(|glow| {
        let (mut scene, size) = (scene.clone(), distance as f32);
        let wall = block(Finish::new([20; 3], 1.0).glowing(glow), [-size, 0.0, -size], [size, 1.0, size]);
        place(&mut scene, &wall, DVec3::new(0.0, distance, height));
        let view = camera([0.0, 0.0, height], [0.0, 1.0, height]);
        Picture::still(&scene, view, |options| (options.shadows, options.exposure) = (false, Some(13.0)))
            .at(view.at)
            .y
    });
    // The wall gives 2^13 cd/m², which that exposure shows as 1 / 1.2.
    (bright - dark) * 1.2
}

#[test]
fn contrast_falls_to_a_fiftieth_at_the_visibility() {
    for visibility in [80.0, 600.0, 5_000.0, 40_000.0] {
        let scene = weather(Scene::default(), visibility, 0.0);
        for share in [0.25, 1.0] {
            let found = f64::from(contrast(&scene, share * visibility, 2.0)).log(0.02);
            assert!((found / share - 1.0).abs() < 0.05, "{share} of {visibility} m is as dim as {found}");
        }
    }
}

#[test]
fn fog_lies_under_its_top() {
    let mut scene = weather(Scene::default(), 100.0, 0.0);
    assert!(contrast(&scene, 100.0, 5.0) < 0.03 && contrast(&scene, 100.0, 120.0) > 0.9);
    scene.sky.fog_top = Some(300.0);
    assert!(contrast(&scene, 100.0, 120.0) < 0.03);
}

#[test]
fn the_sky_is_grey_in_smog_in_fog_and_under_cloud() {
    let blueness = |visibility, clouds| {
        let view = camera([0.0, 0.0, 2.0], [0.0, 10.0, 12.0]);
        let light = Picture::still(&weather(Scene::default(), visibility, clouds), view, |_| {}).at(view.at);
        light.z / light.x
    };
    assert!(blueness(60_000.0, 0.0) > 2.5);
    for (visibility, clouds) in [(3_000.0, 0.0), (150.0, 0.0), (60_000.0, 1.0)] {
        let found = blueness(visibility, clouds);
        assert!((0.85..1.3).contains(&found), "blue is {found} times red at {visibility} m under {clouds}");
    }
}

#[test]
fn glass_is_as_foggy_as_a_wall() {
    let mut scene = weather(Scene::default(), 200.0, 0.0);
    let glass = Standard { opacity: 0.99, ..Standard::default() }.build("glass");
    place(&mut scene, &block_of(glass, GREY, [1.0, 0.0, 0.0], [20.0, 0.1, 10.0]), DVec3::Y * 40.0);
    place(&mut scene, &block(GREY, [-20.0, 0.0, 0.0], [-1.0, 0.1, 10.0]), DVec3::Y * 40.0);
    let picture =
        Picture::still(&scene, camera([0.0, 0.0, 4.0], [0.0, 1.0, 4.0]), |options| options.shadows = false);
    let [wall, glass] = [-8.0, 8.0].map(|x| picture.at([x, 40.0, 4.0]));
    assert!(glass.abs_diff_eq(wall, 0.03 * wall.y), "{glass} against {wall}");
}

fn plain(clouds: f64) -> Scene {
    let mut scene = weather(Scene::default(), 2e5, clouds);
    place(&mut scene, &block(GREY, [-2e4, -2e4, -1.0], [2e4, 2e4, 0.0]), DVec3::ZERO);
    scene
}

/// From just under the clouds, at a fixed exposure.
fn from_above(scene: &Scene) -> Picture {
    let view = tidewater_scene::Camera { fov: 150.0, ..camera([0.0, 0.0, 1_300.0], [0.0; 3]) };
    Picture::still(scene, view, |options| (options.exposure, options.shadows) = (Some(14.0), false))
}

#[test]
fn clouds_shade_their_share_of_the_ground_and_dim_the_day() {
    let pictures = [0.0, 0.3, 0.6, 1.0].map(|clouds| from_above(&plain(clouds)));
    let count = pictures[0].linear.len() as f32;
    let means = pictures.each_ref().map(|picture| picture.linear.iter().sum::<Vec3>().y / count);
    assert!(means.is_sorted_by(|a, b| a > b), "{means:?}");
    assert!((0.1..0.35).contains(&(means[3] / means[0])), "an overcast day has {means:?}");
    for (picture, cover) in pictures.iter().zip([0.0, 0.3, 0.6, 1.0]) {
        let shaded = picture.linear.iter().filter(|light| light.y < 0.8 * means[0]).count() as f32 / count;
        assert!((shaded - cover).abs() < 0.15, "{shaded} is shaded under {cover}");
    }
}

#[test]
fn clouds_and_their_shadows_drift_together_with_the_wind() {
    let mut scene = plain(0.4);
    scene.sky.wind = DVec2::new(10.0, 0.0);
    let before = from_above(&scene);
    scene.time = 90.0;
    let after = from_above(&scene);
    let places = (0..400).map(|i| DVec3::new(f64::from(i % 20 - 10), f64::from(i / 20 - 10), 0.0) * 400.0);
    let change = |moved: f64| {
        places.clone().map(|at| (after.at(at + DVec3::X * moved) - before.at(at)).y.abs()).sum::<f32>()
    };
    assert!(change(900.0) < 0.2 * change(0.0), "{} against {}", change(900.0), change(0.0));

    // From the deepest shadow a cloud hides the sun, and from the brightest place nothing does.
    let mut places: Vec<_> = places.collect();
    places.sort_by(|a, b| after.at(*a).y.total_cmp(&after.at(*b).y));
    let sun = |at: DVec3| {
        let view = tidewater_scene::Camera { eye: at + DVec3::Z, at: at + scene.sky.sun * 1e5, fov: 10.0 };
        Picture::still(&scene, view, |options| options.exposure = Some(14.0)).at(view.at).y
    };
    let [hidden, seen] =
        [&places[..6], &places[394..]].map(|some| some.iter().filter(|at| sun(**at) > 300.0).count());
    // A shadow is cast by the body of a cloud, so a tall top may hide the sun and cast none.
    assert!(hidden == 0 && seen >= 4, "the sun is seen from {hidden} dark places and {seen} bright ones");
}

#[test]
fn weather_looks_as_it_did() {
    for (name, visibility, clouds) in [("fair", 40_000.0, 0.35), ("overcast", 15_000.0, 1.0)] {
        let picture = Picture::still(
            &weather(floor(), visibility, clouds),
            camera([0.0, 0.0, 2.0], [0.0, 10.0, 6.0]),
            |_| {},
        );
        let (darkest, brightest) = picture.linear[..192 * 60]
            .iter()
            .fold((f32::MAX, 0.0), |(low, high), light| (light.x.min(low), light.x.max(high)));
        assert_eq!(brightest > 4.0 * darkest, clouds < 1.0, "{name} runs from {darkest} to {brightest}");
        picture.assert_matches(name);
    }
}
