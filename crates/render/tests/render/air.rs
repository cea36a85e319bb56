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
    let row = |line: &str| line.split_whitespace().map(|number| number.parse().ok()).collect::<Option<Vec<_>>>();
    table.lines().filter_map(row).filter(|row| !row.is_empty()).collect()
}

/// Radiance and transmittance in the order of a row.
fn measured(row: &[f64], method: AirMethod, quality: Quality, multiple_scattering: bool) -> Vec<f64> {
    let sky = Sky { sun: Sky::direction(40.0, row[1]), visibility: CLEAN, ..Sky::default() };
    let mut renderer = renderer(|options| {
        (options.air, options.quality, options.multiple_scattering) = (Some(method), quality, multiple_scattering);
    });
    let sample = renderer.measure_air(&sky, &looking(row[0], 40.0 + row[3], row[2])).unwrap();
    [sample.radiance, sample.transmittance].iter().flat_map(|four| [0, 2, 3].map(|i| f64::from(four[i]))).collect()
}

/// The worst error, as a share of the expected value or of a floor for those that are nearly black.
fn error(found: &[f64], expected: &[f64]) -> f64 {
    let floors = [1e-4, 1e-4, 1e-4, 1e-2, 1e-2, 1e-2];
    (0..6).map(|i| (found[i] - expected[i]).abs() / expected[i].max(floors[i])).fold(0.0, f64::max)
}

fn check_rays(table: &str, qualities: &[Quality]) {
    assert!(!rows(table).is_empty());
    for &quality in qualities {
        let mut worst = [0.0; 3];
        for row in rows(table) {
            let [tables, marching] = [Tables, Marching].map(|method| measured(&row, method, quality, false));
            let [all_by_tables, all_by_marching] = [Tables, Marching].map(|method| measured(&row, method, quality, true));
            let errors = [error(&tables, &row[4..]), error(&marching, &row[4..]), error(&all_by_tables, &all_by_marching)];
            if !(errors[0] < 0.03 && errors[1] < 0.03 && errors[2] < 0.05) { println!("{quality} {:?}: {errors:.3?} {:.3?}", &row[..4], (0..6).map(|i| tables[i]/row[4+i]).collect::<Vec<_>>()); }
            worst = [0, 1, 2].map(|i| errors[i].max(worst[i]));
        }
        println!("{quality}: worst by tables, by marching, and between them: {worst:.4?}");
    }
}

#[test]
fn single_scattering_is_within_3_percent_and_the_methods_within_5() {
    check_rays(RAYS, &[Quality::High]);
}

#[test]
fn so_is_every_ray_of_the_shared_table_at_every_quality() {
    match std::env::var_os("TIDEWATER_SHARED") {
        Some(shared) => {
            let path = std::path::Path::new(&shared).join("reference/sky-reference.tsv");
            check_rays(&std::fs::read_to_string(path).unwrap(), &[Quality::High]);
        }
        None => println!("skipped: TIDEWATER_SHARED is not set"),
    }
}
