//! Maps are drawn again only where something has changed, and are none the worse for it.

use std::sync::Arc;

use glam::{DVec2, DVec3, Quat, Vec3};
use tidewater_land::downs;
use tidewater_material::Quality;
use tidewater_render::FrameStats;
use tidewater_scene::{Camera, Instance, Model, Scene, Sky};

use super::meter::{country, sunny};
use crate::studio::{GREY, Picture, block, camera, floor, renderer};

fn height(at: DVec2) -> f64 {
    25.0 * f64::from(downs(at / 150.0, 3)) * (at.length() / 90.0).min(1.0).powi(2)
}

/// Hills with posts on them, and two wagons.
fn yard() -> Scene {
    let mut scene = sunny(country(1200.0, height), 245.0, 14.0);
    let post = scene.add_model(&block(GREY, [-0.3, -0.3, -1.0], [0.3, 0.3, 4.0]));
    let posts = (0..1600).map(|i| DVec2::new(f64::from(i % 40), f64::from(i / 40)) * 9.0 - 175.0);
    scene.add_group(
        posts.map(|at| Instance::new(post, at.extend(height(at)), Quat::IDENTITY)).collect::<Vec<_>>(),
    );
    let wagon = scene.add_model(&block(GREY, [-2.0, -1.0, 0.5], [2.0, 1.0, 3.0]));
    scene.movers = [-6.0, 6.0].map(|x| Instance::new(wagon, DVec3::X * x, Quat::IDENTITY)).to_vec();
    scene
}

fn view() -> Camera {
    camera([0.0, -22.0, 9.0], [0.0; 3])
}

#[test]
fn only_what_a_mover_left_or_entered_is_drawn_again() {
    let (mut scene, mut renderer) = (yard(), renderer(|_| {}));
    let mut frame = |scene: &Scene| {
        renderer.draw(scene, &view());
        renderer.finish().unwrap()
    };
    let (whole, idle) = (frame(&scene), frame(&scene));
    assert!(whole.shadow_texels > 2048 * 2048 && idle.shadow_texels == 0);
    scene.movers[0].tint = Vec3::X;
    assert_eq!(frame(&scene).shadow_texels, 0, "a new colour casts the same shadow");
    scene.movers[0].position.x += 0.3;
    let one = frame(&scene);
    scene.movers.iter_mut().for_each(|mover| mover.position.x += 0.3);
    let both = frame(&scene);
    assert!(0 < one.shadow_texels && one.shadow_texels < both.shadow_texels);
    assert!(both.shadow_texels < whole.shadow_texels / 50, "{both:?} of {whole:?}");
    assert!(both.triangles - idle.triangles < (whole.triangles - idle.triangles) / 20);
    scene.movers[1].position = DVec3::new(3000.0, -3000.0, 0.0);
    assert!(frame(&scene).shadow_texels > 0);
    scene.movers[1].position.x += 1.0;
    assert_eq!(frame(&scene).shadow_texels, 0, "it is far from every map");
}

#[test]
fn maps_follow_a_creeping_sun_in_steps() {
    let (mut scene, mut renderer) = (sunny(floor(), 245.0, 14.0), renderer(|_| {}));
    // A twentieth of the sun's 0.53° takes three of these steps.
    let is_drawn = |step: u32| {
        scene.sky.sun = Sky::direction(245.0, 14.0 + 0.01 * f64::from(step));
        renderer.draw(&scene, &view());
        renderer.finish().unwrap().shadow_texels > 0
    };
    assert_eq!([0, 1, 2, 3, 4].map(is_drawn), [true, false, false, true, false]);
}

/// Each frame of a film in which wagons run, any other movers creep, a post comes and goes, and the camera travels and turns.
/// For maps that are `fresh`, each frame has a new copy of the ground, and a mover as large as the world stirs.
fn film(mut scene: Scene, quality: Quality, fresh: bool) -> Vec<Picture> {
    let specks = [-2e4, 2e4].map(|at| block(GREY, [at; 3], [at + 0.01; 3]).parts[0].clone());
    let world = scene.add_model(&Arc::new(Model { name: "specks".into(), parts: specks.into() }));
    scene.movers.insert(2, Instance::new(world, DVec3::ZERO, Quat::IDENTITY));
    let mut renderer = renderer(|options| options.quality = quality);
    let mut group = None;
    let frame = |index: u32| {
        let time = f64::from(index);
        if fresh {
            scene.movers[2].position.x = time;
            scene.terrain.as_mut().unwrap().ground = country(1200.0, height).terrain.unwrap().ground;
        }
        scene.movers[3..].iter_mut().for_each(|mover| mover.position.y += 0.2);
        scene.movers[0].position = DVec3::new(2.1 * time - 6.0, 1.0 * time, 0.0);
        scene.movers[0].rotation = Quat::from_rotation_z(0.1 * time as f32);
        match index {
            4 => {
                group = Some(
                    scene.add_group([Instance { position: DVec3::new(12.0, 3.0, 2.0), ..scene.movers[1] }]),
                )
            }
            9 => scene.remove_group(group.unwrap()),
            _ => {}
        }
        let eye = view().eye + DVec3::new(1.3, 1.6, 0.0) * time;
        let view = Camera { eye, at: eye + DVec3::new(9.0 * (time / 3.0).sin(), 22.0, -9.0), ..view() };
        renderer.draw(&scene, &view);
        Picture::read(&renderer, view)
    };
    (0..16).map(frame).collect()
}

fn assert_alike(kept: &[Picture], fresh: &[Picture], quality: Quality) {
    for (index, (kept, fresh)) in kept.iter().zip(fresh).enumerate() {
        let pairs = kept.linear.iter().zip(&fresh.linear);
        let worst = pairs.map(|(kept, fresh)| (kept.x / fresh.x - 1.0).abs()).fold(0.0, f32::max);
        assert!(worst < 0.03, "frame {index} differs by {worst} at {quality:?}");
    }
}

#[test]
fn kept_maps_give_the_same_film_as_fresh_ones_for_far_less_work() {
    let scene = yard();
    for quality in [Quality::Low, Quality::High] {
        let [kept, fresh] = [false, true].map(|fresh| film(scene.clone(), quality, fresh));
        assert_alike(&kept, &fresh, quality);
        let total = |film: &[Picture], count: fn(&FrameStats) -> u64| {
            film[1..].iter().map(|frame| count(&frame.stats)).sum::<u64>()
        };
        let [kept, fresh] = [kept, fresh].map(|film| total(&film, |stats| stats.shadow_texels));
        assert!(kept < fresh / 4, "{kept} texels against {fresh}");
    }
}

/// The yard with 6,400 stakes in its middle, and 400 carts among them.
fn fair() -> Scene {
    let mut scene = yard();
    let grid = |model, across: u32| {
        let place = move |i| {
            (DVec2::new(f64::from(i % across), f64::from(i / across)) / f64::from(across) - 0.5) * 100.0
        };
        (0..across * across)
            .map(place)
            .map(move |at| Instance::new(model, at.extend(height(at)), Quat::IDENTITY))
    };
    let [stake, cart] =
        [0.15, 0.5].map(|half| scene.add_model(&block(GREY, [-half, -half, 0.0], [half, half, 1.0])));
    scene.add_group(Vec::from_iter(grid(stake, 80)));
    scene.movers.extend(grid(cart, 20));
    scene
}

#[test]
fn a_crowd_of_movers_does_not_have_what_stands_among_them_drawn_again() {
    let (mut scene, mut renderer) = (fair(), renderer(|_| {}));
    let mut frame = |step: f64| {
        scene.movers.iter_mut().for_each(|mover| mover.position.x += step);
        renderer.draw(&scene, &view());
        renderer.finish().unwrap()
    };
    let [_, first, _, later, idle] = [0.0, 0.1, 0.1, 0.1, 0.0].map(&mut frame);
    assert!(later.shadow_texels > first.shadow_texels * 9 / 10 && idle.shadow_texels == 0);
    // There are twenty that stand for each that moves.
    let [first, later] = [first, later].map(|stats| stats.triangles - idle.triangles);
    assert!(later < first / 4, "{later} triangles against {first}");
}

#[test]
fn maps_that_are_copied_under_a_crowd_give_the_same_film_as_fresh_ones() {
    let [kept, fresh] = [false, true].map(|fresh| film(fair(), Quality::High, fresh));
    assert_alike(&kept, &fresh, Quality::High);
}
