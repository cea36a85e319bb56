//! Speed is guarded by counting work, never by timing it.

use std::sync::Arc;

use glam::{DVec3, Quat};
use tidewater_material::{Encoding, Standard, Texture};
use tidewater_render::FrameStats;
use tidewater_scene::{Instance, Model, Scene};

use crate::studio::{GREY, Picture, block, block_of, camera, floor, place, renderer};

fn cube() -> Arc<Model> {
    block(GREY, [0.0; 3], [0.5; 3])
}

fn grid(model: &Arc<Model>, across: u32, corner: DVec3) -> Scene {
    let mut scene = Scene::default();
    let model = scene.add_model(model);
    let at = |i: u32| {
        corner + DVec3::new(f64::from(i % across), f64::from(i / across), 0.0) * 30.0 / f64::from(across)
    };
    scene.add_group(
        (0..across * across).map(|i| Instance::new(model, at(i), Quat::IDENTITY)).collect::<Vec<_>>(),
    );
    scene
}

fn one_frame(scene: &Scene) -> FrameStats {
    let mut renderer = renderer(|options| options.shadows = false);
    // The first frame also makes the sky's tables.
    (0..2).for_each(|_| renderer.draw(scene, &camera([15.0, -30.0, 30.0], [15.0, 15.0, 0.0])));
    renderer.finish().unwrap()
}

#[test]
fn draws_do_not_grow_with_the_number_of_objects() {
    let (few, many) =
        (one_frame(&grid(&cube(), 3, DVec3::ZERO)), one_frame(&grid(&cube(), 100, DVec3::ZERO)));
    assert_eq!(few.draws, many.draws);
    assert_eq!(many.triangles - few.triangles, 12 * (10_000 - 9));
}

#[test]
fn what_is_behind_the_camera_or_too_small_is_not_drawn() {
    let empty = one_frame(&Scene::default()).triangles;
    assert_eq!(one_frame(&grid(&cube(), 10, DVec3::Y * -200.0)).triangles, empty);
    let rivets =
        Model { parts: vec![cube().parts[0].clone().within(25.0..f32::INFINITY)], ..Model::default() };
    assert_eq!(one_frame(&grid(&Arc::new(rivets), 10, DVec3::ZERO)).triangles, empty);
}

#[test]
fn each_pipeline_and_each_material_is_set_once() {
    let materials =
        (0..6).map(|i| Arc::new(Standard { two_sided: i % 2 == 0, ..Standard::default() }.build("one")));
    let (materials, mut scene): (Vec<_>, _) = (materials.collect(), Scene::default());
    for material in materials.iter().cycle().take(24) {
        let part = tidewater_scene::Part { material: material.clone(), ..cube().parts[0].clone() };
        place(&mut scene, &Arc::new(Model { parts: vec![part], ..Model::default() }), DVec3::ZERO);
    }
    let (empty, full) = (one_frame(&Scene::default()), one_frame(&scene));
    assert_eq!(full.draws - empty.draws, 24);
    assert_eq!((full.pipeline_changes - empty.pipeline_changes, full.material_changes), (2, 6));
}

#[test]
fn only_passes_with_something_new_to_do_are_run() {
    let (mut scene, view) = (floor(), camera([0.0, -10.0, 3.0], [0.0; 3]));
    let mover = scene.add_model(&cube());
    let mut renderer = renderer(|_| {});
    let mut passes = |scene: &Scene| {
        renderer.draw(scene, &view);
        renderer.finish().unwrap().passes.iter().map(|pass| pass.name).collect::<Vec<_>>()
    };
    passes(&scene);
    assert_eq!(
        passes(&scene),
        ["g-buffer", "lighting", "heavens", "air", "anti-aliasing", "bloom", "tone mapping"]
    );
    scene.movers.push(Instance::new(mover, DVec3::ZERO, Quat::IDENTITY));
    assert_eq!(passes(&scene)[..2], ["shadows", "g-buffer"]);
    scene.sky.sun = DVec3::Z;
    assert_eq!(passes(&scene)[..3], ["sky tables", "shadows", "g-buffer"]);
}

#[test]
fn a_material_that_the_device_cannot_run_is_magenta() {
    let colour_map = Some(Arc::new(Texture::generate(2, Encoding::Colour, |_| [0.1, 0.9, 0.1, 1.0])));
    let mut scene = Scene::default();
    let green = Standard { colour_map, ..Standard::default() }.build("green");
    place(&mut scene, &block_of(green, GREY, [-1.0; 3], [1.0, 1.0, 0.0]), DVec3::ZERO);
    let [able, unable] = [1, 0].map(|units| {
        Picture::still(&scene, camera([0.0, -1.0, 5.0], [0.0; 3]), |options| {
            options.max_texture_units = Some(units)
        })
        .at([0.0; 3])
    });
    assert!(able.y > 4.0 * able.x && unable.x.min(unable.z) > 4.0 * unable.y, "{able} and {unable}");
}
