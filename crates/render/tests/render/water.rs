use glam::{DVec3, Vec3};
use tidewater_kit::{modelling::Finish, terrain};
use tidewater_material::Quality;
use tidewater_render::{VisibleWater, WaterTier};
use tidewater_scene::{Scene, Sky};

use crate::studio::{Picture, block, camera, floor, place};

pub fn pool(
    look: tidewater_material::WaterLook,
    [west, south]: [f64; 2],
    [east, north]: [f64; 2],
    level: f64,
) -> tidewater_scene::Water {
    let outline = [[west, south], [east, south], [east, north], [west, north]].map(glam::DVec2::from);
    tidewater_scene::Water::new(
        tidewater_scene::Sheet::within(&outline, |_| glam::Vec2::ZERO),
        look.build("pool").into(),
        level,
    )
}

fn flooded(level: f64) -> Scene {
    let mut scene = floor();
    let look =
        tidewater_material::WaterLook { extinction: [0.9, 0.8, 1.3], ..terrain::WaterPreset::Lake.look() };
    scene.waters.push(pool(look, [-150.0; 2], [150.0; 2], level));
    scene.sky.sun = Sky::direction(200.0, 35.0);
    scene
}

#[test]
fn a_marker_is_mirrored_as_far_below_the_surface_as_it_is_above() {
    let mut scene = flooded(4.0);
    place(
        &mut scene,
        &block(Finish::new([230, 10, 10], 1.0), [-2.0, 0.0, -1.0], [2.0, 3.0, 1.0]),
        DVec3::new(3.0, 0.0, 7.0),
    );
    let view = camera([0.0, -25.0, 6.5], [0.0, 0.0, 4.0]);
    let picture = Picture::still(&scene, view, |_| {});
    let waterline = picture.pixel_of([3.0, 0.0, 4.0]).y;
    let red_below =
        |pixel: glam::DVec2, light: Vec3| f32::from(pixel.y > waterline && light.x > 1.3 * light.z);
    let (area, centre) = picture.weigh(red_below);
    assert!(
        area > 80.0 && centre.distance(picture.pixel_of([3.0, 0.0, 1.0])) < 2.0,
        "{area} pixels about {centre}"
    );
    assert_eq!(picture.stats.water, [VisibleWater { height: 4.0, tier: WaterTier::Expensive }]);
    picture.assert_matches("reflection");

    let low = Picture::still(&scene, view, |options| options.quality = Quality::Low);
    assert_eq!((low.weigh(red_below).0, low.stats.water[0].tier), (0.0, WaterTier::Medium));
}

#[test]
fn the_bed_fades_with_depth_by_beers_law() {
    let view = camera([0.0, -0.5, 14.0], [0.0; 3]);
    let [shallow, deeper, deep] =
        [0.4, 0.8, 8.0].map(|level| Picture::still(&flooded(level), view, |_| {}).at([0.0; 3]).y);
    // Down and up again through 0.4 m more, at the pond's 0.8 per metre for green.
    let expected = f32::exp(-0.8 * 2.0 * 0.4);
    assert!(((deeper - deep) / (shallow - deep) - expected).abs() < 0.05);
}
