//! Where shadows end, and how softly.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use tidewater_material::{Encoding, Quality, Standard, Texture};
use tidewater_scene::{Camera, Mesh, Model, Part, Vertex};

use super::meter::{Meter, SUN_RADIUS, country, disc_past, sunny};
use crate::studio::{GREY, Picture, SIZE, block, camera, floor, place};

/// Straight down on the origin, with north up and pixels of this many metres.
fn plan_view(height: f64, pixel: f64) -> Camera {
    let fov = 2.0 * (pixel * f64::from(SIZE[1]) / 2.0 / height).atan().to_degrees();
    Camera { eye: DVec3::Z * height, at: DVec3::ZERO, fov }
}

#[test]
fn a_penumbra_is_the_suns_disc_and_sharpens_at_contact() {
    const PIXEL: f64 = 0.02;
    for (distance, quality) in
        [(1.0, Quality::High), (25.0, Quality::High), (70.0, Quality::High), (70.0, Quality::Medium)]
    {
        let mut scene = sunny(floor(), 180.0, 20.0);
        let edge = scene.sky.sun * distance;
        place(&mut scene, &block(GREY, [-9.0, -0.01, -1.0], [0.0, 0.0, 1.0]), edge);
        let meter = Meter::new(&scene, plan_view(2.4, PIXEL), |options| options.quality = quality);
        let picture =
            meter.picture(&scene, |options| (options.quality, options.shadow_fade) = (quality, 0.0));
        // Within two pixels of the edge, the pixel's and the texel's own widths count too.
        for x in (2..24).flat_map(|i| [-1.0, 1.0].map(|side| side * (f64::from(i) + 0.5) * PIXEL)) {
            let found = meter.along(&picture, [x, -0.5, 0.0], [x, 0.9, 0.0]);
            let expected = disc_past(x / (distance * SUN_RADIUS));
            assert!((found - expected).abs() < 0.07, "{distance} m behind, at {x}: {found}, not {expected}");
        }
        if (distance, quality) == (70.0, Quality::High) {
            picture.assert_matches("shadow-penumbra");
        }
    }
}

#[test]
fn a_far_hill_behind_the_camera_casts_a_soft_shadow_of_the_right_length() {
    let (west, bend, elevation) = (4000.0, 1500.0, 4_f64.to_radians());
    // The ray that touches this parabola lands at the origin.
    let top = west * elevation.tan() - bend * elevation.tan().powi(2) / 2.0;
    let hill =
        |at: DVec2| (top - (at.x + west).abs().max(at.y.abs() - 2000.0).powi(2) / (2.0 * bend)).max(0.0);
    let scene = sunny(country(12_000.0, hill), 270.0, 4.0);
    // A low sun draws the penumbra out along the ground.
    let half = west / elevation.cos() * SUN_RADIUS / elevation.sin();
    for side in [-1.0, 1.0] {
        // With this lens the tiles are as fine as in a full-sized picture.
        let view = Camera { fov: 8.0, ..camera([side * 1500.0, 0.0, 200.0], [0.0; 3]) };
        let meter = Meter::new(&scene, view, |_| {});
        let picture = meter.picture(&scene, |_| {});
        for radii in [-1.4, -0.5, 0.0, 0.5, 1.4] {
            let found = meter.along(&picture, [radii * half, -100.0, 0.0], [radii * half, 100.0, 0.0]);
            assert!((found - disc_past(radii)).abs() < 0.12, "{found} at {radii} radii, from side {side}");
        }
    }
}

#[test]
fn a_low_sun_leaves_no_acne_on_a_floor_or_on_the_ground() {
    // The ground rolls, but nowhere falls away from the sun as steeply as one degree.
    let rolling = |at: DVec2| 0.3 * (at.x / 40.0).sin() + 4.0 * (at.y / 50.0).sin();
    for (scene, height) in
        [(floor(), &(|_| 0.0) as &dyn Fn(DVec2) -> f64), (country(3000.0, rolling), &rolling)]
    {
        for (elevation, quality) in [(1.0, Quality::High), (2.5, Quality::Low), (5.0, Quality::Medium)] {
            let mut scene = sunny(scene.clone(), 270.0, elevation);
            // In haze, so low a sun is too faint to measure.
            scene.sky.visibility = 2e5;
            let meter = Meter::new(&scene, camera([6.0, -20.0, 8.0], [0.0; 3]), |o| o.quality = quality);
            let picture = meter.picture(&scene, |options| options.quality = quality);
            for north in [-8.0, 0.0, 15.0, 40.0, 70.0] {
                let row = (-30..30).map(|i| DVec2::new(f64::from(i) * 0.2, north));
                let left = meter.over(&picture, row.map(|at| at.extend(height(at))));
                assert!(left > 0.98, "{left} of a sun at {elevation}° is left {north} m north");
            }
        }
    }
}

#[test]
fn a_sleepers_shadow_starts_at_its_foot() {
    for elevation in [4.0, 35.0] {
        let mut scene = sunny(floor(), 270.0, elevation);
        place(&mut scene, &block(GREY, [-0.25, -1.3, 0.0], [0.0, 1.3, 0.12]), DVec3::ZERO);
        let meter = Meter::new(&scene, plan_view(2.4, 0.02), |_| {});
        let picture = meter.picture(&scene, |_| {});
        let tip = 0.12 / elevation.to_radians().tan();
        let [foot, middle, beyond] = [0.012, 0.5 * tip, (tip + 0.1).min(1.9)]
            .map(|x| meter.along(&picture, [x, -0.8, 0.0], [x, 0.8, 0.0]));
        assert!(foot < 0.05 && middle < 0.05 && beyond > 0.95, "{foot}, {middle} and {beyond}");
    }
}

#[test]
fn edges_stay_put_as_the_camera_moves_and_turns() {
    // At this quality a texel is several pixels, so a map that slid would show.
    const PIXEL: f64 = 0.02;
    let mut scene = sunny(floor(), 236.0, 33.0);
    let edge = scene.sky.sun * 8.0;
    place(&mut scene, &block(GREY, [-0.4, -0.4, -0.1], [0.4, 0.4, 0.1]), edge);
    // Whole pixels and quarter turns keep each pixel on the same spot.
    let pictures =
        [(0.0, DVec3::Y), (1.0, DVec3::X), (2.0, -DVec3::Y), (5.0, -DVec3::X)].map(|(pixels, top)| {
            let mut view = plan_view(2.4, PIXEL);
            view.eye += DVec3::new(pixels, -pixels, 0.0) * PIXEL;
            view.at = view.eye.with_z(0.0) + top * 1e-4;
            Picture::still(&scene, view, |options| options.quality = Quality::Low)
        });
    let spots = (0..90 * 90).map(|i| (DVec2::new(f64::from(i % 90), f64::from(i / 90)) - 44.5) * PIXEL);
    let contrast = pictures[0].at([0.85, -0.85, 0.0]).x - pictures[0].at([0.0; 3]).x;
    assert!(contrast > pictures[0].at([0.0; 3]).x);
    for moved in &pictures[1..] {
        let change = |spot: DVec2| (moved.at(spot.extend(0.0)).x - pictures[0].at(spot.extend(0.0)).x).abs();
        let worst = spots.clone().map(change).fold(0.0, f32::max) / contrast;
        assert!(worst < 0.15, "a spot changes by {worst} of the sun");
    }
}

#[test]
fn light_falls_through_the_holes_of_a_cut_out() {
    let leaf = |at: glam::Vec2| [0.1, 0.3, 0.1, f32::from((at.x < 0.5) == (at.y < 0.5))];
    let colour_map = Some(Arc::new(Texture::generate(64, Encoding::Cutout, leaf)));
    let material =
        Standard { colour_map, cutout: true, two_sided: true, ..Standard::default() }.build("leaves");
    let corner = |uv: glam::Vec2| Vertex { position: (uv * 4.0 - 2.0).extend(0.0), uv, ..Vertex::default() };
    let vertices = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|uv| corner(uv.into())).to_vec();
    let card = Part::new(Mesh { vertices, indices: vec![0, 1, 2, 0, 2, 3] }, &Arc::new(material));
    let mut scene = sunny(floor(), 180.0, 45.0);
    let above = scene.sky.sun * 14.0;
    place(&mut scene, &Arc::new(Model { name: "leaves".into(), parts: vec![card] }), above);
    let meter = Meter::new(&scene, plan_view(6.0, 0.05), |_| {});
    let picture = meter.picture(&scene, |_| {});
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
        let left = meter.at(&picture, [x, y, 0.0]);
        assert!((left - f64::from(x != y)).abs() < 0.02, "{left} at {x}, {y}");
    }
    picture.assert_matches("shadow-cut-out");
}
