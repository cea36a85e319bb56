//! The air against a brute-force integral, and its two methods against each other.

use glam::{DVec3, Vec3};
use tidewater_material::Quality;
use tidewater_render::AirMethod::{self, Marching, Tables};
use tidewater_scene::{Camera, Scene, Sky};

use crate::studio::{GREY, Picture, SIZE, block, camera, place, renderer};

/// The visibility of the reference air: Koschmieder's 3.912 over its extinction at 550 nm.
const CLEAN: f64 = 3.912 / (13.558e-6 + 4.44e-6);

/// Height, the sun's elevation, the view's elevation and its azimuth from the sun; then radiance and transmittance at
/// 680, 550 and 440 nm. Single scattering, by quadrature in double precision.
const RAYS: &str = "
    2 60 90 0 5.5260e-03 1.0609e-02 2.1431e-02 9.4038e-01 8.6765e-01 7.6237e-01
    2 10 2 0 2.3305e-01 1.5730e-01 7.0499e-02 3.3095e-01 8.5337e-02 6.1667e-03
    2 1 2 90 1.3196e-02 5.5100e-03 5.2929e-04 3.3096e-01 8.5338e-02 6.1667e-03
    2 -3 15 0 1.8512e-03 1.1072e-03 1.3230e-03 7.9248e-01 5.8506e-01 3.5664e-01
    10000 10 0 0 3.9696e-02 5.8710e-02 7.7295e-02 5.3375e-01 2.1130e-01 6.6869e-02
    10000 -3 -90 0 4.1185e-06 1.8805e-07 6.0262e-11 9.6229e-01 9.2061e-01 8.2344e-01
    400000 60 -19.5 0 2.6062e-02 3.0781e-02 5.7515e-02 3.4298e-01 6.7129e-02 1.6621e-02
    400000 1 -30 0 1.0597e-02 1.4904e-02 2.5468e-02 8.5554e-01 6.9769e-01 5.0166e-01";

fn looking(height: f64, azimuth: f64, elevation: f64) -> Camera {
    let eye = DVec3::Z * height;
    Camera { eye, at: eye + Sky::direction(azimuth, elevation) * 1e3, fov: 50.0 }
}

fn rows(table: &str) -> Vec<Vec<f64>> {
    let row =
        |line: &str| line.split_whitespace().map(|number| number.parse().ok()).collect::<Option<Vec<_>>>();
    table.lines().filter_map(row).filter(|row| !row.is_empty()).collect()
}

/// Radiance and transmittance in the order of a row.
fn measured(row: &[f64], method: AirMethod, multiple_scattering: bool) -> Vec<f64> {
    let sky = Sky { sun: Sky::direction(40.0, row[1]), visibility: CLEAN, ..Sky::default() };
    let mut renderer =
        renderer(|options| (options.air, options.multiple_scattering) = (Some(method), multiple_scattering));
    let sample = renderer.measure_air(&sky, &looking(row[0], 40.0 + row[3], row[2])).unwrap();
    [sample.radiance, sample.transmittance]
        .iter()
        .flat_map(|four| [0, 2, 3].map(|i| f64::from(four[i])))
        .collect()
}

/// The worst error, as a share of the expected value or of a floor for those that are nearly black.
fn error(found: &[f64], expected: &[f64]) -> f64 {
    let floors = [1e-4, 1e-4, 1e-4, 1e-2, 1e-2, 1e-2];
    (0..6).map(|i| (found[i] - expected[i]).abs() / expected[i].max(floors[i])).fold(0.0, f64::max)
}

fn check_rays(table: &str) {
    assert!(!rows(table).is_empty());
    let mut worst = [0.0; 3];
    for row in rows(table) {
        let [once, often] =
            [false, true].map(|many| [Tables, Marching].map(|method| measured(&row, method, many)));
        let errors = [error(&once[0], &row[4..]), error(&once[1], &row[4..]), error(&often[0], &often[1])];
        assert!(errors[0] < 0.03 && errors[1] < 0.03 && errors[2] < 0.05, "{:?}: {errors:.3?}", &row[..4]);
        worst = [0, 1, 2].map(|i| errors[i].max(worst[i]));
    }
    println!("worst by tables, by marching, and between them: {worst:.4?}");
}

#[test]
fn single_scattering_is_within_3_percent_and_the_methods_within_5() {
    check_rays(RAYS);
}

#[test]
fn so_is_every_ray_of_the_shared_table() {
    match std::env::var_os("TIDEWATER_SHARED") {
        Some(shared) => {
            let path = std::path::Path::new(&shared).join("reference/sky-reference.tsv");
            check_rays(&std::fs::read_to_string(path).unwrap());
        }
        None => println!("skipped: TIDEWATER_SHARED is not set"),
    }
}

#[test]
fn multiple_scattering_lights_the_earths_shadow() {
    let [once, often] = [false, true].map(|many| measured(&[2.0, -3.0, 2.0, 180.0], Tables, many));
    assert!(often[2] > 1e-5 && often[2] > 20.0 * once[2], "{often:?} against {once:?}");
}

/// Walls from 300 m to 30 km away, on a plain.
fn ridges(sun: [f64; 2]) -> Scene {
    let mut scene = Scene::default();
    place(&mut scene, &block(GREY, [-5e4, -5e4, -1.0], [5e4, 5e4, 0.0]), DVec3::ZERO);
    for (index, distance) in [300.0, 3_000.0, 10_000.0, 30_000.0].into_iter().enumerate() {
        let west = (index as f32 * 0.3 - 0.6) * distance;
        let wall = block(GREY, [west, 0.0, 0.0], [west + 0.25 * distance, 1.0, 0.12 * distance]);
        place(&mut scene, &wall, DVec3::Y * f64::from(distance));
    }
    scene.sky.sun = Sky::direction(sun[0], sun[1]);
    scene
}

#[test]
fn the_two_methods_draw_the_same_picture() {
    for (height, down, sun) in [
        (5.0, 0.0, [20.0, 8.0]),
        (2_000.0, 10.0, [200.0, 50.0]),
        (9_000.0, 25.0, [300.0, 3.0]),
        (4e5, 40.0, [150.0, 30.0]),
    ] {
        let [tables, marching] = [Tables, Marching].map(|method| {
            let view = Camera { fov: 30.0, ..looking(height, 0.0, -down) };
            Picture::still(&ridges(sun), view, |options| {
                (options.air, options.shadows) = (Some(method), false)
            })
        });
        let apart = |(a, b): (&Vec3, &Vec3)| (*a - *b).abs().max_element() / b.max_element().max(0.01);
        let worst = tables.linear.iter().zip(&marching.linear).map(apart).fold(0.0, f32::max);
        assert!(worst < 0.05, "they are {worst} apart from {height} m");
    }
}

#[test]
fn nothing_jumps_on_the_way_to_space() {
    let scene = ridges([180.0, 40.0]);
    // The tables' steps change at 3 km, marching takes over from 4, 10 or 20 km, and the air ends at 100 km.
    for (height, quality) in [
        (3e3, Quality::Low),
        (4e3, Quality::High),
        (6e3, Quality::High),
        (2e4, Quality::Low),
        (3e4, Quality::Low),
        (1e5, Quality::High),
    ] {
        let [under, over] = [-25.0, 25.0].map(|step| {
            let view = looking(height + step, 90.0, -25.0);
            Picture::still(&scene, view, |options| (options.quality, options.shadows) = (quality, false))
        });
        for row in 0..6 {
            let band = |picture: &Picture| {
                picture.linear.chunks(18 * SIZE[0] as usize).nth(row).unwrap().iter().sum::<Vec3>()
            };
            let change = (band(&under) - band(&over)).abs().max_element() / band(&under).max_element();
            assert!(change < 0.02, "band {row} changes by {change} at {height} m");
        }
    }
}

#[test]
fn from_orbit_the_limb_is_blue_and_space_is_black() {
    let view = Camera { fov: 20.0, ..looking(4e5, 0.0, -19.0) };
    let picture = Picture::still(&ridges([180.0, 50.0]), view, |_| {});
    let [limb, space] = [-19.2, -15.0].map(|elevation| picture.at(looking(4e5, 0.0, elevation).at));
    assert!(limb.z > 0.1 && limb.z > 3.0 * limb.x && space.max_element() < 1e-4, "{limb} and {space}");
    picture.assert_matches("limb");
}

#[test]
fn the_sky_is_the_same_below_sea_level() {
    let sky = |height| Picture::still(&Scene::default(), looking(height, 0.0, 30.0), |_| {}).linear;
    let above = sky(2.0);
    for height in [0.0, -50.0] {
        assert!(sky(height).iter().zip(&above).all(|(a, b)| b.z > 0.05 && a.abs_diff_eq(*b, 0.02 * b.x)));
    }
}

#[test]
fn the_horizon_does_not_show_through_a_ridge() {
    let mut scene = Scene::default();
    place(&mut scene, &block(GREY, [-4e4, 0.0, -3e3], [4e4, 1.0, 3e3]), DVec3::Y * 15e3);
    for (method, height) in [(Tables, 2.0), (Tables, 600.0), (Marching, 600.0)] {
        let view = Camera { fov: 6.0, ..camera([0.0, 0.0, height], [0.0, 1.0, height]) };
        let picture =
            Picture::still(&scene, view, |options| (options.air, options.shadows) = (Some(method), false));
        let rows: Vec<f32> =
            picture.linear.chunks(SIZE[0] as usize).map(|row| row.iter().sum::<Vec3>().y).collect();
        for three in rows.windows(3) {
            assert!((2.0 * three[1] / (three[0] + three[2]) - 1.0).abs() < 0.003, "{three:?} by {method:?}");
        }
    }
}

#[test]
fn each_ridge_is_paler_and_bluer_than_the_last() {
    let picture =
        Picture::still(&ridges([20.0, 60.0]), looking(5.0, 0.0, 0.0), |options| options.shadows = false);
    let walls = [-0.47, -0.17, 0.12].map(|x| picture.at([x * 1e4, 1e4, 300.0]));
    assert!(walls.is_sorted_by(|near, far| near.z < far.z && near.y < far.y), "{walls:?}");
    assert!(walls[1].z / walls[1].x > walls[0].z / walls[0].x, "{walls:?}");
}
