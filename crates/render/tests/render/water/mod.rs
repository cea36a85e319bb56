mod beneath;
mod looks;
mod mirrors;
mod tiers;

use glam::{DVec2, DVec3, Vec2, Vec3};
use tidewater_kit::{modelling::Finish, terrain::WaterPreset};
use tidewater_material::{WaterLook, WaterTier};
use tidewater_scene::{Scene, Sheet, Sky, Water};

use crate::studio::{Picture, block, floor, place};

const RED: Finish = Finish::new([230, 10, 10], 1.0);

/// A rectangle of water, from its south-west corner to its north-east.
pub fn pool(look: WaterLook, [west, south]: [f64; 2], [east, north]: [f64; 2], level: f64) -> Water {
    let outline = [[west, south], [east, south], [east, north], [west, north]].map(DVec2::from);
    Water::new(Sheet::within(&outline, |_| Vec2::ZERO), look.build("pool").into(), level)
}

/// A lake with no waves.
fn calm() -> WaterLook {
    WaterLook { steepness: 0.0, foam: 0.0, ..WaterPreset::Lake.look() }
}

/// The floor, lit from behind a camera that looks north.
fn sunny() -> Scene {
    let mut scene = floor();
    scene.sky.sun = Sky::direction(200.0, 35.0);
    scene
}

fn flooded(look: WaterLook, level: f64) -> Scene {
    let mut scene = sunny();
    scene.waters.push(pool(look, [-190.0; 2], [190.0; 2], level));
    scene
}

/// A thin red board that faces south, about a position.
fn mark(scene: &mut Scene, position: [f64; 3]) {
    place(scene, &block(RED, [-1.2, 0.0, -0.8], [1.2, 0.01, 0.8]), DVec3::from(position));
}

/// Zero for any light that is not plainly red.
fn redness(light: Vec3) -> f32 {
    (light.x - 1.2 * light.y.max(light.z)).max(0.0)
}

/// The area and the centre of the red within 12 pixels of a position.
fn red_about(picture: &Picture, position: [f64; 3]) -> (f64, DVec2) {
    let middle = picture.pixel_of(position);
    picture.weigh(|pixel, light| f32::from(pixel.distance(middle) < 12.0 && redness(light) > 0.0))
}

#[track_caller]
fn assert_mirrored(picture: &Picture, [east, north, up]: [f64; 3], level: f64) {
    let image = [east, north, 2.0 * level - up];
    let ((area, centre), expected) = (red_about(picture, image), picture.pixel_of(image));
    assert!(area > 15.0 && centre.distance(expected) < 1.0, "{area} pixels about {centre}, not {expected}");
}

/// The height and the tier of each surface in sight, lowest first.
fn tiers(picture: &Picture) -> Vec<(f64, WaterTier)> {
    let mut tiers: Vec<_> = picture.stats.water.iter().map(|water| (water.height, water.tier)).collect();
    tiers.sort_by(|a, b| a.0.total_cmp(&b.0));
    tiers
}

fn passes(picture: &Picture) -> Vec<&'static str> {
    picture.stats.passes.iter().map(|pass| pass.name).collect()
}
