//! Detail by parts: what drops out when, and that nothing pops.

use std::{ops::Range, sync::Arc};

use glam::{DVec3, Vec3};
use tidewater_kit::modelling::Finish;
use tidewater_material::Quality;
use tidewater_scene::{Camera, Model, Part, Scene};

use crate::studio::{Picture, SIZE, block, camera, place};

/// The pixels to the metre at which a red wall gives way to a green one.
const CHANGE: f32 = 8.0;

fn wall(colour: [u8; 3], range: Range<f32>) -> Part {
    block(Finish::new(colour, 1.0), [-3.0, -0.01, -3.0], [3.0, 0.01, 3.0]).parts[0]
        .clone()
        .within(range)
        .shadowless()
}

/// The parts, ten metres up and in front of a blue wall.
fn scene(parts: Vec<Part>) -> Scene {
    let mut scene = Scene::default();
    place(&mut scene, &Arc::new(Model { name: "walls".into(), parts }), DVec3::Z * 10.0);
    place(&mut scene, &block(Finish::new([0, 0, 255], 1.0), [-9.0, 1.0, 0.0], [9.0, 2.0, 20.0]), DVec3::ZERO);
    scene
}

fn from(pixels_per_metre: f32) -> Camera {
    let focal_length = f64::from(SIZE[1]) / 2.0 / 25_f64.to_radians().tan();
    camera([0.0, -focal_length / f64::from(pixels_per_metre), 10.0], [0.0, 0.0, 10.0])
}

/// The light in a row of pixels across the middle.
fn row(picture: &Picture) -> &[Vec3] {
    &picture.linear[(SIZE[1] / 2 * SIZE[0] + SIZE[0] / 2) as usize - 8..][..16]
}

#[test]
fn one_level_dissolves_into_the_next_with_no_step_hole_or_speckle() {
    let scene = scene(vec![wall([200, 0, 0], CHANGE..f32::INFINITY), wall([0, 200, 0], 0.0..CHANGE)]);
    let red_share = |light: Vec3| light.x / (light.x + light.y);
    let shares: Vec<f32> = (-1..=9)
        .map(|step| {
            let picture = Picture::still(&scene, from(CHANGE * 1.03_f32.powi(step)), |_| {});
            let mean = row(&picture).iter().sum::<Vec3>() / 16.0;
            assert!(mean.z < 0.15 * (mean.x + mean.y), "the wall behind shows at step {step}");
            assert!(row(&picture).iter().all(|light| (red_share(*light) - red_share(mean)).abs() < 0.12));
            red_share(mean)
        })
        .collect();
    assert!(shares[0] < 0.1 && shares[10] > 0.9, "{shares:?}");
    assert!(shares.windows(2).all(|pair| (-0.02..0.2).contains(&(pair[1] - pair[0]))), "{shares:?}");
}

#[test]
fn far_glass_is_left_out_only_on_low_and_nothing_is_with_detail_by_parts_off() {
    let shows = |part: Part, size: f32, quality: Quality, detail_by_parts: bool| {
        let change = |options: &mut tidewater_render::Options| {
            (options.quality, options.detail_by_parts) = (quality, detail_by_parts);
        };
        let light = row(&Picture::still(&scene(vec![part]), from(size), change))[8];
        light.x > light.z
    };
    let glass = wall([200, 0, 0], 0.0..f32::INFINITY).glazing();
    assert!(
        shows(glass.clone(), 5.0, Quality::Medium, true) && shows(glass.clone(), 20.0, Quality::Low, true)
    );
    assert!(!shows(glass, 5.0, Quality::Low, true));
    let rivets = wall([200, 0, 0], 25.0..f32::INFINITY);
    assert!(shows(rivets.clone(), 5.0, Quality::High, false) && !shows(rivets, 5.0, Quality::High, true));
}
