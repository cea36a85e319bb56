//! Maps are drawn again only where something has changed, and are none the worse for it.

use glam::{DVec3, Quat, Vec3};
use tidewater_land::downs;
use tidewater_material::Quality;
use tidewater_render::FrameStats;
use tidewater_scene::{Camera, Instance, Scene};

use super::meter::{country, sunny};
use crate::studio::{GREY, Picture, block, camera, renderer};

/// Hills with posts on them, and two wagons.
fn yard() -> Scene {
    let height =
        |at: glam::DVec2| 25.0 * f64::from(downs(at / 150.0, 3)) * (at.length() / 90.0).min(1.0).powi(2);
    let mut scene = sunny(country(1200.0, height), 245.0, 14.0);
    let post = scene.add_model(&block(GREY, [-0.3, -0.3, -1.0], [0.3, 0.3, 4.0]));
    let posts = (0..1600).map(|i| glam::DVec2::new(f64::from(i % 40), f64::from(i / 40)) * 9.0 - 175.0);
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

/// Each frame of a film in which wagons run, a post comes and goes, and the camera travels and turns.
/// Moving the sun by far too little to see is enough to have every map drawn afresh.
fn film(mut scene: Scene, quality: Quality, sun_step: f64) -> Vec<Picture> {
    let mut renderer = renderer(|options| options.quality = quality);
    let mut group = None;
    let frame = |index: u32| {
        let time = f64::from(index);
        scene.sky.sun.z += sun_step;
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

#[test]
fn kept_maps_give_the_same_film_as_fresh_ones_for_far_less_work() {
    let scene = yard();
    for quality in [Quality::Low, Quality::High] {
        let [kept, fresh] = [0.0, 1e-13].map(|sun_step| film(scene.clone(), quality, sun_step));
        for (index, (kept, fresh)) in kept.iter().zip(&fresh).enumerate() {
            let pairs = kept.linear.iter().zip(&fresh.linear);
            let worst = pairs.map(|(kept, fresh)| (kept.x / fresh.x - 1.0).abs()).fold(0.0, f32::max);
            assert!(worst < 0.03, "frame {index} differs by {worst} at {quality:?}");
        }
        let total = |film: &[Picture], count: fn(&FrameStats) -> u64| {
            film[1..].iter().map(|frame| count(&frame.stats)).sum::<u64>()
        };
        let [kept, fresh] = [kept, fresh].map(|film| total(&film, |stats| stats.shadow_texels));
        assert!(kept < fresh / 4, "{kept} texels against {fresh}");
    }
}
