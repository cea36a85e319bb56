//! What the planet looks like from above, by each of its methods.

use glam::{DVec3, Vec3};
use tidewater_land::Planet;
use tidewater_render::GroundMethod;
use tidewater_scene::{Camera, Sky};

use super::{RADIUS, coast, earth, ground_of, rays, to_ball};
use crate::studio::{Picture, SIZE, camera, difference};

fn from_above(height: f64, fov: f64) -> Camera {
    Camera { fov, ..camera([0.0, -0.05 * height, height], [0.0; 3]) }
}

/// The light at each row of a column, with the least height at which its ray passes over the sea.
fn column(picture: &Picture, view: Camera, x: u32) -> Vec<(f64, Vec3)> {
    let rays = rays(&view, ground_of(&earth()));
    let row = |index: usize| {
        ((view.eye + DVec3::Z * RADIUS).cross(rays[index]).length() - RADIUS, picture.linear[index])
    };
    (0..SIZE[1]).map(|y| row((y * SIZE[0] + x) as usize)).collect()
}

#[test]
fn the_faces_show_what_the_patches_do() {
    let (scene, view) = (earth(), from_above(1.4e7, 40.0));
    let [faces, patches] =
        [true, false].map(|has| Picture::still(&scene, view, |options| options.planet_faces = has));
    assert_eq!(
        [faces.stats.ground.method, patches.stats.ground.method],
        [GroundMethod::Faces, GroundMethod::Patches]
    );
    // Each face in view has 50 x 50 cells and a skirt.
    assert_eq!(faces.stats.ground.triangles % (2 * 50 * 50 + 8 * 50), 0);
    assert!(difference(&faces, &patches) < 0.3, "{}", difference(&faces, &patches));
    faces.assert_matches("planet");
}

#[test]
fn no_light_of_the_limb_strays_into_space() {
    let (scene, view) = (earth(), from_above(2e7, 40.0));
    let picture = Picture::still(&scene, view, |options| options.quality = tidewater_material::Quality::Low);
    // A pixel is 170 km there, and the air 100 km deep.
    let rays = rays(&view, ground_of(&scene));
    let mut beyond = rays
        .iter()
        .zip(&picture.linear)
        .filter(|(ray, _)| to_ball(view.eye, **ray, RADIUS + 2.3e5).is_none());
    assert!(beyond.all(|(_, light)| light.max_element() < 1e-3));
}

#[test]
fn nothing_changes_where_one_way_of_drawing_ends() {
    let scene = earth();
    // The sea's waves, the heaps of cloud, the air and the patches.
    for height in [4_200.0, 9_000.0, 1e5, 1.3e5, 2.0 * RADIUS] {
        let [under, over] = [0.9999, 1.0001]
            .map(|share| Picture::still(&scene, camera([0.0, 0.0, share * height], [0.0; 3]), |_| {}));
        assert!(difference(&under, &over) < 0.6, "{} at {height} m", difference(&under, &over));
    }
}

#[test]
fn the_sea_keeps_its_colour_as_its_waves_give_way_to_the_maps() {
    let sea = |height: f64| {
        let view = Camera { fov: 2.0, ..camera([0.0, -1_800.0 - height, height], [0.0, -1_800.0, 0.0]) };
        let picture = Picture::still(&earth(), view, |options| options.exposure = Some(13.5));
        (picture.stats.water.len(), picture.linear.iter().sum::<Vec3>())
    };
    let [(sheets, waves), (none, maps)] = [2_200.0, 4_200.0].map(sea);
    assert_eq!((sheets, none), (1, 0));
    // The air between has grown by half.
    assert!((maps / waves).min_element() > 0.9 && (maps / waves).max_element() < 1.35, "{}", maps / waves);
}

#[test]
fn the_limb_is_a_thin_blue_band_that_pales_towards_the_ground() {
    let view = Camera { fov: 8.0, ..camera([0.0, 0.0, 4e5], [0.0, 1.14e6, 0.0]) };
    let picture = Picture::still(&earth(), view, |_| {});
    let rows = column(&picture, view, SIZE[0] / 2);
    let at = |height: f64| rows.iter().find(|(own, _)| *own < height).unwrap().1;
    let [space, high, low] = [1.1e5, 3.5e4, 8e3].map(at);
    assert!(
        space.max_element() < 0.002
            && high.z > 2.5 * high.x
            && low.z / low.x < 0.5 * high.z / high.x
            && low.y > 3.0 * high.y,
        "{space} {high} {low}"
    );
    picture.assert_matches("planet-limb");
}

#[test]
fn a_sunset_from_orbit_is_red_under_white_under_blue_over_a_dark_planet() {
    let mut scene = earth();
    // The horizon dips 19.8 degrees from 400 km.
    scene.sky.sun = Sky::direction(0.0, -20.3);
    let view = Camera { fov: 4.0, ..camera([0.0, 0.0, 4e5], [0.0, 1.135e6, 0.0]) };
    let picture = Picture::still(&scene, view, |_| {});
    let rows = column(&picture, view, SIZE[0] / 8);
    let at = |height: f64| rows.iter().find(|(own, _)| *own < height).unwrap().1;
    let [blue, white, red, ground] = [3.6e4, 2e4, 7e3, -2.5e4].map(at);
    assert!(blue.z > 1.5 * blue.x && red.x > 2.5 * red.z && white.y > blue.y, "{blue} {white} {red}");
    assert!(ground.max_element() < 0.02 * white.y, "{ground}");
    picture.assert_matches("planet-sunset");
}

#[test]
fn the_terminator_lies_square_to_the_sun_and_its_clouds_are_reddened() {
    let (mut scene, view) = (coast(Planet { clouds: 1.0, ..Planet::default() }), from_above(6e6, 50.0));
    (scene.sky.sun, scene.sky.moon, scene.sky.clouds) = (DVec3::NEG_X, DVec3::NEG_X, 1.0);
    let picture = Picture::still(&scene, view, |_| {});
    let rays = rays(&view, ground_of(&scene));
    // The mean light where the sun is within a degree of an elevation.
    let mean = |elevation: f64| {
        let sun_at = |ray: &DVec3| {
            Some((-(view.eye + ray * to_ball(view.eye, *ray, RADIUS)?).x / RADIUS).asin().to_degrees())
        };
        let band = rays
            .iter()
            .zip(&picture.linear)
            .filter(|(ray, _)| sun_at(ray).is_some_and(|it| (it - elevation).abs() < 1.0));
        let (count, sum) =
            band.fold((0.0, Vec3::ZERO), |(count, sum), (_, light)| (count + 1.0, sum + *light));
        sum / count
    };
    let [day, evening, dusk, night] = [30.0, 3.0, -3.0, -12.0].map(mean);
    assert!(day.x < 1.25 * day.z && evening.x > 1.4 * evening.z, "{day} {evening}");
    assert!(
        evening.y < 0.25 * day.y && dusk.y < 0.1 * evening.y && night.max_element() < 0.002 * day.y,
        "{dusk} {night}"
    );
    picture.assert_matches("planet-terminator");
}

#[test]
fn the_radius_sets_the_size_of_the_disc_and_with_no_air_there_is_no_sky() {
    let mut scene = coast(Planet { radius: 2e6, air: 0.0, face_vertices: 21, ..Planet::default() });
    scene.sky.sun = DVec3::Z;
    let view = from_above(6e6, 50.0);
    let picture = Picture::still(&scene, view, |_| {});
    let disc = (2e6 / (view.eye + DVec3::Z * 2e6).length()).asin().tan() * 54.0 / 25_f64.to_radians().tan();
    let lit = picture.weigh(|_, light| f32::from(light.max_element() > 0.004)).0;
    assert!(
        (lit / (std::f64::consts::PI * disc * disc) - 1.0).abs() < 0.05,
        "{lit} pixels for a radius of {disc}"
    );
    assert_eq!(picture.stats.ground.triangles % (2 * 20 * 20 + 8 * 20), 0);
    let upward = Picture::still(&scene, camera([0.0, 0.0, 10.0], [0.0, 10.0, 18.0]), |_| {});
    assert!(upward.linear.iter().all(|light| light.max_element() < 0.002));
}
