use std::sync::Arc;

use glam::{DVec3, Quat, Vec3};
use tidewater_kit::modelling::Builder;
use tidewater_land::{HeightField, Works};
use tidewater_material::{Encoding, Quality, Standard, Texture};
use tidewater_render::Options;
use tidewater_scene::{Camera, Instance, Light, Model, Part, Scene};

use super::{EV100, assert_near, lamplight, matt, night, spot};
use crate::{
    ground::scene_of,
    shadows::meter::disc_past,
    studio::{GREY, Picture, block, camera, floor, place, renderer},
};

fn overhead() -> Camera {
    camera([4.0, -5.0, 11.0], [4.0, 0.0, 0.0])
}

/// A floor, and a thin square plate over it.
fn plate(middle: [f64; 3], half_side: f32) -> Scene {
    let mut scene = night(floor());
    place(
        &mut scene,
        &block(GREY, [-half_side, -half_side, -0.02], [half_side, half_side, 0.0]),
        middle.into(),
    );
    scene
}

/// A picture of the share of the lamps' light that shadows leave.
fn left(scene: &Scene, lights: &[Light], view: Camera, change: impl Fn(&mut Options)) -> Picture {
    let mut shadowed = lamplight(scene, lights, view, &change);
    let unshadowed: Vec<_> = lights.iter().map(|light| Light { casts_shadow: false, ..*light }).collect();
    let whole = lamplight(scene, &unshadowed, view, &change);
    shadowed
        .linear
        .iter_mut()
        .zip(&whole.linear)
        .for_each(|(part, whole)| *part = (*part + 1e-3) / (whole + 1e-3));
    shadowed
}

#[test]
fn a_shadow_lies_where_similar_triangles_put_it() {
    let point = Light { radius: 0.05, ..Light::new(DVec3::Z * 6.0, 5_000.0) };
    let [narrow, wide] =
        [70.0, 170.0].map(|angle| spot([0.0, 0.0, 6.0], [0.6, 0.1, -1.0], angle, 2_000.0).cone);
    for (cone, quality) in
        [(None, Quality::High), (narrow, Quality::Medium), (wide, Quality::High), (None, Quality::Low)]
    {
        // Half way down, so its shadow runs from x = 3 to 7, across two faces of a cube.
        let share = left(&plate([2.5, 0.0, 3.0], 1.0), &[Light { cone, ..point }], overhead(), |options| {
            options.quality = quality;
        });
        let at = |x: f64, y: f64| share.at([x, y, 0.0]).y;
        let (inside, outside) = (
            [at(3.3, -1.0), at(6.0, -1.0), at(6.5, 0.0), at(5.0, -1.7)],
            [at(2.7, -1.0), at(7.4, 0.0), at(5.0, -2.3)],
        );
        assert!(inside.iter().all(|share| *share < 0.05), "{inside:?} for {cone:?} at {quality}");
        assert!(outside.iter().all(|share| *share > 0.95), "{outside:?} for {cone:?} at {quality}");
    }
}

#[test]
fn a_shadow_is_sharp_at_contact_and_widens_with_the_lantern_and_the_gap() {
    let lamp = [Light { radius: 0.4, ..Light::new(DVec3::Z * 8.0, 5_000.0) }];
    for height in [0.5, 4.0] {
        // The plate's edge is right under the lamp, and the camera is beside it.
        let share = left(&plate([-2.0, 0.0, height], 2.0), &lamp, camera([1.5, 0.0, 0.4], [0.0; 3]), |_| {});
        let half_width = 0.4 * height / (8.0 - height);
        for x in [-0.55, -0.2, 0.2, 0.55] {
            let expected = disc_past(x / half_width);
            let found = (-4..=4).map(|step| share.at([x, 0.03 * f64::from(step), 0.0]).y).sum::<f32>() / 9.0;
            assert!(
                (found - expected as f32).abs() < 0.12,
                "{found} against {expected} at {x}, under {height}"
            );
        }
    }
}

#[test]
fn negative_light_halves_at_the_fade_distance_and_takes_only_its_own_lamps_light() {
    let scene = plate([2.0, 0.0, 3.0], 1.0);
    let lamps = [Light::new(DVec3::Z * 6.0, 50_000.0), Light::new(DVec3::new(10.0, 0.0, 4.0), 1_000.0)];
    let (at, behind) = ([4.0, 0.0, 0.0], 2_f32.hypot(3.0));
    let [first, second] = [&lamps[..1], &lamps[1..]].map(|lamp| matt(lamp, at, Vec3::Z));
    for (fade, share) in [(0.0, 0.0), (behind, 0.5), (behind / 2.0, 0.8)] {
        let lit = lamplight(&scene, &lamps, overhead(), |options| options.shadow_fade = fade);
        assert_near(lit.at(at).y, first * share + second, 0.05);
    }
}

#[test]
fn the_grounds_shadow_never_fades_even_behind_an_object() {
    let ridge = HeightField::from_fn(200.0, 2.0, |at| (4.0 - at.x.abs()).max(0.0));
    let mut scene = night(scene_of(ridge, Works::default()));
    // It hides the ridge from the lamp for y over 0.
    place(&mut scene, &block(GREY, [0.0, 0.0, 0.0], [0.2, 6.0, 8.0]), DVec3::X * -8.0);
    let lamp = [Light::new(DVec3::new(-12.0, 0.0, 8.0), 200_000.0)];
    let view = camera([8.0, -12.0, 24.0], [8.0, 0.0, 0.0]);
    let share = left(&scene, &lamp, view, |options| options.shadow_fade = 0.5);
    // The ridge is half as high as the lamp, so its shadow ends at x = 12.
    for y in [-4.0, 4.0] {
        let [hidden, beyond] = [9.0, 15.0].map(|x| share.at([x, y, 0.0]).y);
        assert!(hidden < 0.05 && beyond > 0.95, "{hidden} and {beyond} at {y}");
    }
}

#[test]
fn a_lamp_in_an_empty_room_shows_no_seam_of_its_cube_and_no_acne() {
    let mut scene = night(floor());
    for (low, high) in [
        ([-6.0, 5.0, 0.0], [6.0, 6.0, 6.0]),
        ([5.0, -9.0, 0.0], [6.0, 6.0, 6.0]),
        ([-6.0, -9.0, 0.0], [-5.0, 6.0, 6.0]),
        ([-6.0, -9.0, 6.0], [6.0, 6.0, 7.0]),
    ] {
        place(&mut scene, &block(GREY, low, high), DVec3::ZERO);
    }
    let view = Camera { fov: 80.0, ..camera([-1.0, -6.0, 3.0], [0.0, 0.0, 3.0]) };
    for (radius, quality) in
        [(0.02, Quality::Low), (1.0, Quality::Low), (0.2, Quality::High), (1.0, Quality::High)]
    {
        let lamp = [Light { radius, ..Light::new(DVec3::new(1.0, 0.5, 2.5), 3_000.0) }];
        let share = left(&scene, &lamp, view, |options| options.quality = quality);
        let darkest = share.linear.iter().map(|share| share.y).fold(1.0, f32::min);
        assert!(
            share.stats.lamp_shadow_texels > 0 && darkest > 0.98,
            "{darkest} for {radius} m at {quality}"
        );
    }
}

#[test]
fn a_lantern_casts_no_shadow_and_a_cut_out_casts_only_where_it_is_solid() {
    let mut scene = night(floor());
    place(&mut scene, &block(GREY, [-0.1; 3], [0.1; 3]), DVec3::Z * 6.0);
    let clear = Texture::generate(8, Encoding::Linear, |_| [1.0, 1.0, 1.0, 0.0]);
    let solid = Texture::generate(8, Encoding::Linear, |_| [1.0; 4]);
    for (texture, x) in [(clear, 1.0), (solid, 3.0)] {
        let leaf = Standard { colour_map: Some(Arc::new(texture)), cutout: true, ..Standard::default() };
        let mut b = Builder::new();
        b.finish(GREY).cuboid([-0.5, -0.5, -0.02], [0.5, 0.5, 0.0]);
        let parts = vec![Part::new(b.build(), &Arc::new(leaf.build("leaf")))];
        place(&mut scene, &Arc::new(Model { name: "leaf".into(), parts }), DVec3::new(x, 0.0, 3.0));
    }
    let share = left(&scene, &[Light::new(DVec3::Z * 6.0, 5_000.0)], overhead(), |_| {});
    assert!(share.at([2.0, 0.0, 0.0]).y > 0.98 && share.at([6.0, 0.0, 0.0]).y < 0.05);
}

#[test]
fn a_lamp_loses_its_shadow_gradually_as_others_outshine_it() {
    let scene = plate([2.0, 0.0, 3.0], 1.0);
    // Far more than any quality gives shadows to. They shine upwards, so that only the first lights the floor.
    let share = |step: i32| {
        let rival = spot([0.0, 0.0, 1.0], [0.0, 0.0, 1.0], 170.0, 1_600.0 * 1.08_f32.powi(step));
        let lamps = [&[Light::new(DVec3::Z * 6.0, 5_000.0)][..], &[rival; 40]].concat();
        let lit = lamplight(&scene, &lamps, overhead(), |options| options.quality = Quality::Low);
        lit.at([4.0, 0.0, 0.0]).y / matt(&lamps[..1], [4.0, 0.0, 0.0], Vec3::Z)
    };
    let shares: Vec<f32> = (0..12).map(share).collect();
    assert!(shares[0] < 0.1 && shares[11] > 0.9, "{shares:?}");
    assert!(shares.windows(2).all(|pair| pair[1] - pair[0] < 0.4), "{shares:?}");
}

#[test]
fn a_kept_map_follows_what_moves_in_it() {
    let mut scene = night(floor());
    let cube = scene.add_model(&block(GREY, [-0.4; 3], [0.4; 3]));
    scene.movers =
        [[1.0, 0.0, 3.0], [2.0, -0.8, 3.0]].map(|at| Instance::new(cube, at.into(), Quat::IDENTITY)).into();
    scene.lights.push(Light { radius: 0.05, ..Light::new(DVec3::Z * 6.0, 50_000.0) });
    let mut renderer = renderer(|options| options.exposure = Some(EV100));
    renderer.draw(&scene, &overhead());
    scene.movers[0].position.x = 3.5;
    (0..40).for_each(|_| renderer.draw(&scene, &overhead()));
    let picture = Picture::read(&renderer, overhead());
    let share = |at: [f64; 3]| picture.at(at).y / matt(&scene.lights, at, Vec3::Z);
    let [was, is, other] = [[2.0, 0.0, 0.0], [7.0, 0.0, 0.0], [4.0, -1.6, 0.0]].map(share);
    assert!(was > 0.9 && is < 0.15 && other < 0.15, "{was}, {is} and {other}");
}

#[test]
fn a_map_is_drawn_again_only_when_its_lamp_or_something_in_it_moves() {
    let mut scene = night(floor());
    let cube = scene.add_model(&block(GREY, [-0.3; 3], [0.3; 3]));
    scene.movers.push(Instance::new(cube, DVec3::Z, Quat::IDENTITY));
    scene.lights =
        vec![Light::new(DVec3::Z * 6.0, 5_000.0), spot([0.0, 3.0, 2.0], [0.0, 1.0, -0.3], 30.0, 500.0)];
    let mut renderer = renderer(|options| options.exposure = Some(EV100));
    let mut view = camera([0.0, -20.0, 8.0], [0.0, 0.0, 4.0]);
    let mut texels = |scene: &Scene, view: &Camera| {
        renderer.draw(scene, view);
        renderer.finish().unwrap().lamp_shadow_texels
    };
    // A spot's one map is as large as four faces of a cube.
    let face = texels(&scene, &view) / 10;
    assert!(face > 0);
    assert_eq!(texels(&scene, &view), 0);
    view.eye += DVec3::new(3.0, -5.0, 1.0);
    assert_eq!(texels(&scene, &view), 0);
    scene.movers[0].position.x += 0.2;
    // The cube is 0.8 m long with its move, and a face is 11 m wide there.
    assert!((face / 400..face / 100).contains(&texels(&scene, &view)));
    scene.lights[1].position.x += 0.2;
    assert_eq!(texels(&scene, &view), 4 * face);
    scene.lights[0].colour = Vec3::X;
    assert_eq!(texels(&scene, &view), 0);
}

#[test]
fn lesser_lamps_take_turns_to_follow_a_move_and_all_catch_up() {
    let mut scene = night(floor());
    let cube = scene.add_model(&block(GREY, [-0.3; 3], [0.3; 3]));
    scene.movers.push(Instance::new(cube, DVec3::Z, Quat::IDENTITY));
    let lamp = |step: i32| spot([0.0, 0.0, 6.0], [0.0, 0.0, -1.0], 60.0, 500.0 * 1.01_f32.powi(step));
    scene.lights = (0..12).map(lamp).collect();
    let mut renderer =
        renderer(|options| (options.exposure, options.quality) = (Some(EV100), Quality::Medium));
    let mut texels = |scene: &Scene| {
        renderer.draw(scene, &overhead());
        renderer.finish().unwrap().lamp_shadow_texels
    };
    texels(&scene);
    scene.movers[0].position.x += 0.2;
    let [first, second, third] = [(); 3].map(|()| texels(&scene));
    assert!(first > second && second > 0 && third == 0, "{first}, {second} and {third}");
}

#[test]
fn lamps_draw_no_maps_by_day_or_with_shadows_off() {
    let (mut scene, lamp) = (plate([2.0, 0.0, 3.0], 1.0), [Light::new(DVec3::Z * 6.0, 5_000.0)]);
    let off = lamplight(&scene, &lamp, overhead(), |options| options.shadows = false);
    assert_near(off.at([4.0, 0.0, 0.0]).y, matt(&lamp, [4.0, 0.0, 0.0], Vec3::Z), 0.04);
    (scene.sky, scene.lights) = (Default::default(), lamp.into());
    for stats in [off.stats, Picture::still(&scene, overhead(), |_| {}).stats] {
        assert!(stats.lamp_shadow_texels == 0 && stats.passes.iter().all(|pass| pass.name != "lamp shadows"));
    }
}
