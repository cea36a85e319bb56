//! What is left out of a view is what would not have shown in it.

use std::sync::Arc;

use glam::{DVec2, Quat};
use tidewater_kit::terrain::WaterPreset;
use tidewater_land::{HeightField, Works, noise::Random};
use tidewater_scene::{Instance, Model, Scene};

use crate::{
    ground::scene_of,
    studio::{GREY, Picture, SIZE, block, camera, renderer},
    water::pool,
};

/// Copies of all sizes, strewn over a square.
fn strewn(scene: &mut Scene, model: &Arc<Model>, count: usize, half_side: f32) -> Vec<Instance> {
    let (model, mut random) = (scene.add_model(model), Random::new(5));
    let copy = |_| {
        let at = DVec2::from([(); 2].map(|()| random.between(-half_side, half_side).into()));
        let height = scene.terrain.as_ref().map_or(0.0, |terrain| terrain.ground.height(at));
        Instance {
            scale: random.between(0.7, 1.4),
            ..Instance::new(model, at.extend(height), Quat::IDENTITY)
        }
    };
    (0..count).map(copy).collect()
}

#[test]
fn a_cluster_shows_the_parts_that_its_members_would_alone() {
    let part = &block(GREY, [-0.5; 3], [0.5; 3]).parts[0];
    let ranges = [0.0..1.0, 1.0..f32::INFINITY, 1.0..f32::INFINITY, 2.5..f32::INFINITY];
    let model =
        Arc::new(Model { parts: ranges.map(|range| part.clone().within(range)).into(), ..Model::default() });
    let [together, alone] = [3_000, 1].map(|in_a_group| {
        let mut scene = Scene::default();
        for group in strewn(&mut scene, &model, 3_000, 400.0).chunks(in_a_group) {
            scene.add_group(group);
        }
        let mut renderer = renderer(|_| {});
        // The second frame has the sky's tables, and draws every shadow map again.
        for _ in 0..2 {
            renderer.cut();
            renderer.draw(&scene, &camera([-100.0, -200.0, 12.0], [0.0; 3]));
        }
        renderer.finish().unwrap().triangles
    });
    assert!(together == alone && together > 12 * 1_000, "{together} and {alone}");
}

#[test]
fn what_a_hill_hides_is_left_out_and_the_picture_is_the_same() {
    // A ridge with a gap in it, north of a pond.
    let ridge = |at: DVec2| {
        let pond = 3.0 * (-((at.y + 290.0) / 50.0).powi(2)).exp();
        35.0 * (-((at.y + 150.0) / 45.0).powi(2)).exp() * (1.0 - (-(at.x / 40.0).powi(2)).exp()) - pond
    };
    let mut scene = scene_of(HeightField::from_fn(1000.0, 4.0, ridge), Works::default());
    let posts = strewn(&mut scene, &block(GREY, [-1.0, -1.0, 0.0], [1.0, 1.0, 9.0]), 3_000, 490.0);
    scene.add_group(posts);
    scene.waters.push(pool(WaterPreset::Lake.look(), [-200.0, -340.0], [200.0, -240.0], -1.0));
    let view = camera([10.0, -340.0, 6.0], [0.0, 0.0, 6.0]);
    let [(culled, culled_depths), (whole, depths)] = [true, false].map(|culls| {
        let mut renderer = renderer(|options| {
            (options.occlusion_culling, options.shadows, options.water_force_expensive) =
                (culls, false, true);
        });
        (0..3).for_each(|_| renderer.draw(&scene, &view));
        (Picture::read(&renderer, view), renderer.read_distances().unwrap())
    });
    assert!(whole.stats.water[0].plane.is_some());
    assert!(culled_depths == depths);
    // At the far waterline, waves bend some rays into the bank. Unculled, they come out behind the ridge.
    let waterline = whole.pixel_of([0.0, -240.0, -1.0]).y as usize;
    let differs = |(a, b): (&[u8; 3], &[u8; 3])| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 2);
    for (index, pair) in culled.srgb.iter().zip(&whole.srgb).enumerate() {
        assert!(!differs(pair) || (index / SIZE[0] as usize).abs_diff(waterline) <= 3, "pixel {index}");
    }
    // About 1,600 posts are in the wedge of the view and beyond the ridge, which hides most of its width.
    let saved = whole.stats.triangles - culled.stats.triangles;
    assert!(saved > 12 * 1_000, "{saved} of {}", whole.stats.triangles);
}
