use std::sync::Arc;

use glam::DVec3;
use tidewater_material::{
    Compare, Cull, Encoding, Equation, Factor, Material, Pass, PassState, Standard, Stencil, StencilAction,
    StencilFace, Texture,
};
use tidewater_scene::{Camera, Mesh, Model, Part, Scene, Sky, Unwrap, Vertex};

use super::{assert_near, blended, material, plain, unit, unlit, written};
use crate::{
    studio::{GREY, Picture, block_of, camera, floor, place, renderer},
    water::pool,
};

const OVER: Equation = Equation::sum(Factor::SourceAlpha, Factor::OneMinusSourceAlpha);

fn from_south() -> Camera {
    camera([0.0, -10.0, 2.0], [0.0, 0.0, 2.0])
}

/// A board 2 m square that faces south.
fn board(material: Material) -> Arc<Model> {
    block_of(material, GREY, [-1.0, 0.0, -1.0], [1.0, 0.01, 1.0])
}

fn put(scene: &mut Scene, passes: Vec<Pass>, at: [f64; 3]) {
    place(scene, &board(material(passes)), at.into());
}

#[test]
fn colours_are_shown_as_they_are_at_noon_and_at_midnight() {
    let colours = [[255, 255, 255], [255, 0, 0], [20, 90, 200]];
    let mut scene = floor();
    for ([red, green, blue], east) in colours.into_iter().zip([-3.0, 0.0, 3.0]) {
        put(&mut scene, vec![plain([red, green, blue, 255])], [east, 0.0, 1.5]);
        put(&mut scene, vec![blended(plain([red, green, blue, 255]), OVER)], [east, 0.0, 4.0]);
    }
    for elevation in [60.0, -30.0] {
        scene.sky.sun = Sky::direction(180.0, elevation);
        let picture = Picture::still(&scene, from_south(), |_| {});
        for (colour, east) in colours.into_iter().zip([-3.0, 0.0, 3.0]) {
            [1.5, 4.0].into_iter().for_each(|up| assert_near(picture.shown_at([east, 0.0, up]), colour, 2));
        }
    }
}

#[test]
fn blended_copies_are_drawn_far_to_near_whatever_their_material() {
    let [red, blue] =
        [[255, 0, 0, 128], [0, 0, 255, 128]].map(|it| board(material(vec![blended(plain(it), OVER)])));
    let mut scene = Scene::default();
    [(&red, -2.0), (&red, 0.0), (&blue, -1.0)]
        .into_iter()
        .for_each(|(it, north)| place(&mut scene, it, DVec3::new(0.0, north, 2.0)));
    put(&mut scene, vec![plain([0, 0, 0, 255])], [0.0, 1.0, 2.0]);
    // An eighth and a half of red, and a quarter of blue.
    assert_near(Picture::still(&scene, from_south(), |_| {}).shown_at([0.0, 0.0, 2.0]), [159, 0, 64], 2);
}

#[test]
fn glass_and_a_users_blend_keep_their_order() {
    let pane = board(Standard { opacity: 0.9, ..Standard::default() }.build("pane"));
    let redness = |north| {
        let mut scene = floor();
        place(&mut scene, &pane, DVec3::new(0.0, north, 2.0));
        put(&mut scene, vec![blended(plain([255, 0, 0, 255]), OVER)], [0.0, 0.0, 2.0]);
        let [red, green, _] = Picture::still(&scene, from_south(), |_| {}).shown_at([0.0, 0.0, 2.0]);
        red - green
    };
    assert!(redness(1.0) > 250 && redness(-1.0) < 150);
}

#[test]
fn a_split_pass_looks_the_same_in_a_scene() {
    let mut pass = unlit(
        [[250, 200, 150, 255], [40, 10, 60, 255], [200, 220, 100, 255], [240, 200, 255, 255], [9, 9, 9, 255]]
            .map(unit)
            .to_vec(),
    );
    [1, 4]
        .into_iter()
        .for_each(|at| pass.textures[at].stage.colour.operation = tidewater_material::Operation::Add);
    let mut scene = floor();
    put(&mut scene, vec![pass], [0.0, 0.0, 2.0]);
    for visibility in [scene.sky.visibility, 25.0] {
        scene.sky.visibility = visibility;
        let [whole, parts @ ..] = [None, Some(1), Some(2), Some(4)]
            .map(|units| Picture::still(&scene, from_south(), |options| options.max_texture_units = units));
        assert_eq!(whole.shown_at([0.0, 0.0, 2.0]) == [197, 151, 91], visibility > 25.0);
        for split in parts {
            whole.srgb.iter().zip(&split.srgb).for_each(|(whole, split)| assert_near(*split, *whole, 2));
        }
    }
}

#[test]
fn leaves_keep_their_outlines_in_a_users_material() {
    let half = Texture::generate(64, Encoding::Cutout, |uv| [1.0, 1.0, 1.0, f32::from(uv.x < 0.5)]);
    let leaf = Standard { colour_map: Some(half.into()), cutout: true, ..Standard::default() }.build("leaf");
    let corner = |(x, z): (f32, f32)| Vertex {
        position: [x, 0.0, z].into(),
        uv: [x / 4.0 + 0.5, 0.5].into(),
        ..Vertex::default()
    };
    let vertices = [(-2.0, 1.0), (2.0, 1.0), (2.0, 3.0), (-2.0, 3.0)].map(corner).to_vec();
    let parts = vec![Part::new(Mesh { vertices, indices: vec![0, 1, 2, 0, 2, 3] }, &leaf.into())];
    let mut scene = floor();
    scene.sky.sun = Sky::direction(0.0, 45.0);
    let red = material(vec![Pass {
        state: PassState { cull: Cull::None, ..PassState::default() },
        ..plain([255, 0, 0, 255])
    }]);
    place(
        &mut scene,
        &Model { parts, ..Model::default() }.coated(&red.into(), Unwrap::Box).into(),
        DVec3::ZERO,
    );
    let picture = Picture::still(&scene, from_south(), |_| {});
    assert!(picture.shown_at([-1.0, 0.0, 2.5]) == [255, 0, 0] && picture.shown_at([1.0, 0.0, 2.5])[1] > 80);
    assert!(picture.at([-1.0, -2.0, 0.0]).y < 0.5 * picture.at([1.0, -2.0, 0.0]).y);
}

#[test]
fn materials_share_a_pipeline_and_never_their_values() {
    let mut scene = Scene::default();
    for (value, east) in [([1.0, 0.0, 0.0, 1.0], -3.0), ([0.0, 1.0, 0.0, 1.0], 3.0)] {
        put(&mut scene, vec![written("position", "own_value", value)], [east, 0.0, 2.0]);
    }
    let picture = Picture::still(&scene, from_south(), |options| options.shadows = false);
    assert_near(picture.shown_at([-3.0, 0.0, 2.0]), [255, 0, 0], 2);
    assert_near(picture.shown_at([3.0, 0.0, 2.0]), [0, 255, 0], 2);
    assert_eq!((picture.stats.mesh_pipeline_changes, picture.stats.material_changes), (1, 2));
}

#[test]
fn sorting_and_the_cache_change_the_work_and_not_the_picture() {
    let mut scene = Scene::default();
    for index in 0..6_u8 {
        let pass = unlit(vec![unit([40 * index, 255, 0, 255]); 1 + usize::from(index % 2)]);
        put(&mut scene, vec![pass], [2.2 * f64::from(index) - 5.5, 0.0, 2.0]);
    }
    let pictures = [(true, true), (false, true), (true, false)].map(|(sorts, caches)| {
        Picture::still(&scene, from_south(), |it| {
            (it.sort_draws, it.state_cache, it.shadows) = (sorts, caches, false)
        })
    });
    assert_eq!(pictures.each_ref().map(|it| it.stats.mesh_pipeline_changes), [2, 6, 6]);
    assert!(pictures.iter().all(|it| it.srgb == pictures[0].srgb));
}

#[test]
fn shaders_see_the_layout_with_y_up() {
    let mut scene = Scene::default();
    put(
        &mut scene,
        vec![written("position", "vec4(position / vec3(2000.0, 10.0, -1000.0), 1.0)", [0.0; 4])],
        [1000.0, 250.0, 2.0],
    );
    let picture = Picture::still(&scene, camera([1000.0, 240.0, 2.0], [1000.0, 250.0, 2.0]), |_| {});
    assert_near(picture.shown_at([1000.0, 250.0, 2.0]), [128, 51, 64], 3);
}

#[test]
fn a_shadow_follows_the_vertex_stage_as_time_goes_by() {
    let mut scene = floor();
    scene.sky.sun = DVec3::Z;
    let moving = material(vec![written("position + vec3(host_time().x, 0.0, 0.0)", "vec4(1.0)", [0.0; 4])]);
    place(&mut scene, &block_of(moving, GREY, [-1.0, -1.0, 3.0], [1.0, 1.0, 3.1]), DVec3::ZERO);
    let (view, mut renderer) = (camera([0.0, -12.0, 6.0], [0.0; 3]), renderer(|_| {}));
    for (time, shaded, lit) in [(0.0, 0.0, 3.0), (3.0, 3.0, 0.0)] {
        scene.time = time;
        (0..16).for_each(|_| renderer.draw(&scene, &view));
        let picture = Picture::read(&renderer, view);
        assert!(picture.at([shaded, 0.0, 0.0]).y < 0.4 * picture.at([lit, 0.0, 0.0]).y, "at {time} s");
    }
}

#[test]
fn water_mirrors_a_users_colour_and_fog_hides_it() {
    let mut scene = floor();
    let calm =
        tidewater_material::WaterLook { steepness: 0.0, ..tidewater_kit::terrain::WaterPreset::Lake.look() };
    scene.waters.push(pool(calm, [-50.0; 2], [50.0; 2], 1.0));
    put(&mut scene, vec![plain([255, 0, 0, 255])], [0.0, 0.0, 2.2]);
    put(&mut scene, vec![blended(plain([255, 0, 0, 255]), OVER)], [4.0, 0.0, 2.2]);
    let mirrored = Picture::still(&scene, from_south(), |_| {}).at([0.0, 0.0, -0.2]);
    assert!(mirrored.x > 3.0 * mirrored.y, "{mirrored}");

    (scene.sky.visibility, scene.sky.fog_top) = (6.0, Some(100.0));
    let foggy = Picture::still(&scene, from_south(), |_| {});
    for east in [0.0, 4.0] {
        assert_near(foggy.shown_at([east, 0.0, 2.2]), foggy.shown_at([east - 2.0, 0.0, 2.2]), 25);
    }
}

#[test]
fn a_stencil_written_by_one_material_masks_another() {
    let stencilled = |pass: Pass, compare, on_pass| {
        let face = StencilFace {
            compare,
            on_fail: StencilAction::Keep,
            on_depth_fail: StencilAction::Keep,
            on_pass,
        };
        let stencil = Some(Stencil { faces: [face; 2], reference: 7, read_mask: 255, write_mask: 255 });
        Pass { state: PassState { stencil, ..pass.state }, ..pass }
    };
    let mut mask =
        Pass { priority: 0, ..stencilled(plain([255; 4]), Compare::Always, StencilAction::Replace) };
    (mask.state.colour_mask, mask.state.depth_write) = ([false; 4], false);
    let mut scene = Scene::default();
    put(
        &mut scene,
        vec![stencilled(plain([0, 255, 0, 255]), Compare::Equal, StencilAction::Keep)],
        [0.0, 0.0, 2.0],
    );
    put(&mut scene, vec![mask], [1.0, -0.1, 2.0]);
    let picture = Picture::still(&scene, from_south(), |_| {});
    assert_near(picture.shown_at([0.5, 0.0, 2.5]), [0, 255, 0], 2);
    [-0.5, 1.5].into_iter().for_each(|east| {
        assert_near(picture.shown_at([east, 0.0, 2.5]), picture.shown_at([-3.0, 0.0, 2.5]), 12)
    });
}

#[test]
fn nan_goes_no_farther_and_a_refused_shader_is_a_placeholder() {
    let mut scene = floor();
    let nan = || written("position", "own_value / own_value", [0.0; 4]);
    put(&mut scene, vec![nan()], [-3.0, 0.0, 2.0]);
    put(&mut scene, vec![blended(nan(), Equation::ADD)], [0.0, 0.0, 2.0]);
    put(&mut scene, vec![written("position", "no_such_thing", [0.0; 4])], [3.0, 0.0, 2.0]);
    let mut renderer = renderer(|_| {});
    renderer.still(&scene, &from_south(), |_| {}).unwrap();
    // Reading a picture checks that all of it is finite.
    let [red, green, blue] = Picture::read(&renderer, from_south()).shown_at([3.0, 0.0, 2.0]);
    assert!(red.min(blue) > 150 && green < 20);
    assert!(
        renderer.faults().len() == 1 && renderer.faults()[0].contains("`own`"),
        "{:?}",
        renderer.faults()
    );
}

#[test]
fn the_old_material_is_drawn_until_the_new_one_has_compiled() {
    let mut scene = Scene::default();
    place(&mut scene, &board(Material::named("paint")), DVec3::Z * 2.0);
    let mut renderer = renderer(|options| options.complete = false);
    let mut seen = Vec::new();
    for colour in ["vec4(1.0, 0.0, 0.0, 1.0)", "vec4(0.0, 0.0, 1.0, 1.0)"] {
        scene
            .materials
            .insert("paint".to_owned(), material(vec![written("position", colour, [0.0; 4])]).into());
        seen.clear();
        while seen.is_empty() || renderer.frames_to_converge() > 0 {
            renderer.draw(&scene, &from_south());
            seen.push(Picture::read(&renderer, from_south()).shown_at([0.0, 0.0, 2.0]));
        }
    }
    assert!(seen.iter().all(|[red, green, blue]| *green < 3 && red.max(blue) > &100), "{seen:?}");
    assert_near(seen[seen.len() - 1], [0, 0, 255], 2);
}
