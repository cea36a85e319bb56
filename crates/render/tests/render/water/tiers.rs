use glam::DVec3;
use tidewater_kit::terrain::WaterPreset;
use tidewater_material::{Quality, Standard, WaterLook, WaterRules, WaterTier::*};
use tidewater_render::{Gpu, Options, Renderer};
use tidewater_scene::{Camera, Scene, Sky};

use super::{RED, calm, flooded, passes, pool, redness, sunny, tiers};
use crate::studio::{GREY, Picture, SIZE, block, block_of, camera, difference, place, renderer};

fn with(change: impl FnOnce(&mut WaterRules)) -> WaterLook {
    let mut look = calm();
    change(&mut look.rules);
    look
}

#[test]
fn the_material_the_settings_and_the_quality_reach_the_picture() {
    let view = camera([0.0, -5.0, 6.0], [0.0; 3]);
    let unforced = || with(|rules| rules.force_expensive = false);
    for (look, quality, is_forced, expected) in [
        (calm(), Quality::Medium, false, Expensive),
        (calm(), Quality::Low, true, Medium),
        (unforced(), Quality::High, false, Medium),
        (unforced(), Quality::High, true, Expensive),
        (with(|rules| rules.force_cheap = true), Quality::High, true, Cheap),
    ] {
        let mut scene = flooded(look, 0.3);
        place(&mut scene, &block(RED, [-1.0, -1.0, 0.0], [1.0, 1.0, 0.01]), DVec3::ZERO);
        let picture =
            Picture::still(&scene, view, |it| (it.quality, it.water_force_expensive) = (quality, is_forced));
        assert_eq!(tiers(&picture), [(0.3, expected)]);
        assert_eq!(passes(&picture).contains(&"reflections"), expected == Expensive);
        assert_eq!(redness(picture.at([0.0; 3])) > 0.0, expected != Cheap, "the bed in {expected:?} water");
    }
}

#[test]
fn there_is_no_step_as_the_camera_crosses_the_fade() {
    let rules = WaterRules { force_expensive: false, ..WaterRules::default() };
    let mut scene = sunny();
    scene.waters.push(pool(WaterLook { rules, ..WaterPreset::Sea.look() }, [-190.0; 2], [190.0; 2], 0.5));
    scene.cheap_water_distances = Some([20.0, 40.0]);
    // The lens narrows as the camera rises, so that it sees the same water.
    let from = |distance: f64| {
        let view = camera([0.0, 0.0, 0.5 + distance], [0.0; 3]);
        Picture::still(
            &scene,
            tidewater_scene::Camera { fov: 2.0 * (2.0 / distance).atan().to_degrees(), ..view },
            |_| {},
        )
    };
    let pictures = [19.0, 19.9, 20.1, 25.0, 30.0, 35.0, 39.9, 40.1].map(from);
    assert_eq!([&pictures[6], &pictures[7]].map(|picture| tiers(picture)[0].1), [Medium, Cheap]);
    let (whole, step) = (difference(&pictures[0], &pictures[7]), |from: usize| {
        difference(&pictures[from], &pictures[from + 1])
    });
    assert!(whole > 30.0 && step(1) < 0.5 && step(6) < 0.5, "{} and {} in {whole}", step(1), step(6));
    assert!((2..6).all(|from| step(from) < 0.5 * whole));
}

#[test]
fn the_largest_heights_get_the_planes_and_equal_heights_share_one() {
    let mut scene = sunny();
    let strips =
        [(-30.0, 18.0, 1.0), (-11.0, 3.0, 1.2), (-7.0, 6.0, 1.4), (0.0, 10.0, 1.6), (11.0, 6.0, 1.4)];
    scene.waters =
        strips.map(|(west, width, level)| pool(calm(), [west, -15.0], [west + width, 15.0], level)).to_vec();
    let picture = Picture::still(&scene, camera([0.0, -10.0, 50.0], [0.0; 3]), |options| {
        options.quality = Quality::Medium
    });
    assert_eq!(
        tiers(&picture),
        [(1.0, Expensive), (1.2, Medium), (1.4, Expensive), (1.4, Expensive), (1.6, Medium)]
    );
}

#[test]
fn water_out_of_view_costs_nothing_and_hidden_water_one_draw() {
    let mut scene = sunny();
    place(&mut scene, &block(GREY, [-100.0, 0.0, 0.0], [100.0, 1.0, 10.0]), DVec3::ZERO);
    let view = camera([0.0, -20.0, 3.0], [0.0, 0.0, 3.0]);
    let dry = Picture::still(&scene, view, |_| {});

    scene.waters = vec![pool(calm(), [-30.0, -90.0], [30.0, -30.0], 1.0)];
    let behind = Picture::still(&scene, view, |_| {});
    assert_eq!(
        (passes(&behind), behind.stats.draws, tiers(&behind)),
        (passes(&dry), dry.stats.draws, vec![])
    );

    scene.waters = vec![pool(calm(), [-30.0, 10.0], [30.0, 90.0], 1.0)];
    let hidden = Picture::still(&scene, view, |_| {});
    assert_eq!((hidden.stats.draws, tiers(&hidden)), (dry.stats.draws + 1, vec![]));
}

#[test]
fn hidden_water_is_whole_at_once_after_a_jump_and_otherwise_starts_the_still_again() {
    let mut scene = sunny();
    place(&mut scene, &block(GREY, [-100.0, 0.0, 0.0], [100.0, 1.0, 10.0]), DVec3::ZERO);
    scene.waters = vec![pool(calm(), [-30.0, 10.0], [30.0, 90.0], 1.0)];
    for (height, first) in [(30.0, Expensive), (18.0, Cheap)] {
        let mut renderer = renderer(|_| {});
        renderer.still(&scene, &camera([0.0, -20.0, 3.0], [0.0, 0.0, 3.0]), |_| {}).unwrap();
        let over = camera([0.0, -20.0, height], [0.0, 30.0, 3.0]);
        let [(before, left), (after, left_after)] = [(); 2].map(|()| {
            renderer.draw(&scene, &over);
            (tiers(&Picture::read(&renderer, over))[0].1, renderer.frames_to_converge())
        });
        assert_eq!((before, after, left_after < left), (first, Expensive, first == Expensive));
    }
}

#[test]
fn a_cubemap_builds_itself_and_follows_the_light() {
    let (mut scene, view, image) = cheap_pool();
    add_red_wall(&mut scene);
    let mut renderer = renderer(|options| options.exposure = Some(14.0));
    let mut frames = |scene: &_, count| {
        let each = (0..count).map(|_| {
            renderer.draw(scene, &view);
            Picture::read(&renderer, view)
        });
        each.collect::<Vec<_>>()
    };
    let lit = frames(&scene, 3);
    assert_eq!(
        lit.iter().map(|it| passes(it).contains(&"cubemaps")).collect::<Vec<_>>(),
        [true, false, false]
    );
    assert!(redness(lit[2].at(image)) > 0.0 && redness(lit[2].at([30.0, 26.0, -4.0])) == 0.0);

    scene.sky.sun = Sky::direction(20.0, 35.0);
    let shaded = frames(&scene, 16);
    let dimming = |at: [f64; 3]| shaded[15].at(at).x / lit[2].at(at).x;
    assert!(dimming([0.0, 26.0, 6.0]) < 0.4 && (dimming(image) - dimming([0.0, 26.0, 6.0])).abs() < 0.1);
}

/// A pool with no true reflection, its camera, and the place where a red wall beyond it is mirrored.
fn cheap_pool() -> (Scene, Camera, [f64; 3]) {
    let mut scene = sunny();
    scene.waters.push(pool(with(|rules| rules.force_cheap = true), [-25.0; 2], [25.0; 2], 1.0));
    (scene, camera([0.0, -24.0, 3.0], [0.0, 26.0, 1.0]), [0.0, 26.0, -4.0])
}

fn add_red_wall(scene: &mut Scene) {
    place(scene, &block(RED, [-10.0, 26.0, 0.0], [10.0, 27.0, 12.0]), DVec3::ZERO);
}

#[test]
fn while_things_move_a_cubemap_is_drawn_again_a_face_at_a_time() {
    let ((mut scene, view, image), mut renderer) = (cheap_pool(), renderer(|_| {}));
    renderer.draw(&scene, &view);
    add_red_wall(&mut scene);
    let frame = |_| {
        scene.time += 0.01;
        renderer.draw(&scene, &view);
        Picture::read(&renderer, view)
    };
    let film = Vec::from_iter((0..40).map(frame));
    let first = film.iter().position(|it| passes(it).contains(&"cubemaps")).unwrap();
    let drawing = film[first..].iter().take_while(|it| passes(it).contains(&"cubemaps"));
    assert_eq!(drawing.count(), 6);
    assert!(redness(film[first + 4].at(image)) == 0.0 && redness(film[39].at(image)) > 0.0);
}

#[test]
fn a_cubemap_takes_in_what_was_still_being_compiled_when_it_was_drawn() {
    let (mut scene, view, image) = cheap_pool();
    let mut renderer = renderer(|_| {});
    renderer.draw(&scene, &view);
    let options = Options { complete: false, ..renderer.options() };
    renderer.set_options(options);
    let two_sided = Standard { two_sided: true, ..Standard::default() }.build("new");
    place(&mut scene, &block_of(two_sided, RED, [-10.0, 26.0, 0.0], [10.0, 27.0, 12.0]), DVec3::ZERO);
    renderer.draw(&scene, &view);
    while renderer.is_loading() || renderer.frames_to_converge() > 0 {
        renderer.draw(&scene, &view);
    }
    assert!(redness(Picture::read(&renderer, view).at(image)) > 0.0);
}

#[test]
fn water_that_is_compiled_on_other_threads_arrives_and_does_not_blink_between_tiers() {
    let (mut scene, view) = (flooded(calm(), 0.3), camera([0.0, -5.0, 6.0], [0.0; 3]));
    let options = Options { complete: false, ..Options::new(SIZE, Quality::High) };
    let mut renderer = Renderer::new(&Gpu::headless().unwrap(), options);
    let frame = |renderer: &mut Renderer, scene: &Scene| {
        renderer.draw(scene, &view);
        Picture::read(renderer, view)
    };
    // A first frame waits for its pipelines, so the water comes after it.
    let waters = std::mem::take(&mut scene.waters);
    frame(&mut renderer, &scene);
    scene.waters = waters;
    frame(&mut renderer, &scene);
    assert!(renderer.is_compiling());
    let mut picture = frame(&mut renderer, &scene);
    while renderer.is_loading() || renderer.frames_to_converge() > 0 {
        picture = frame(&mut renderer, &scene);
    }
    assert_eq!(tiers(&picture), [(0.3, Expensive)]);
    assert!(difference(&picture, &Picture::still(&scene, view, |_| {})) < 2.0);

    scene.waters = flooded(with(|rules| rules.force_cheap = true), 0.3).waters;
    assert_eq!(tiers(&frame(&mut renderer, &scene)), [(0.3, Cheap)]);
}
