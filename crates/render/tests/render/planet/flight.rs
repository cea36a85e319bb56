//! The zoom, frame by frame.

use glam::{DVec3, Vec3};
use tidewater_kit::modelling::Finish;
use tidewater_land::{Globe, Ground};
use tidewater_render::{GroundMethod, Renderer};
use tidewater_scene::{Camera, Sky};

use super::{RADIUS, earth, ground_of, rays, to_ball};
use crate::studio::{ASPECT, Picture, SIZE, block, camera, difference, place, renderer};

/// A frame, with the distance to what each of its pixels shows.
struct Shot {
    camera: Camera,
    picture: Picture,
    distances: Vec<f32>,
}

impl Shot {
    fn read(renderer: &Renderer, camera: Camera) -> Self {
        Self {
            camera,
            picture: Picture::read(renderer, camera),
            distances: renderer.read_distances().unwrap(),
        }
    }

    /// The pixels whose line of sight goes on through the ground: a crack or a hole. None is as low as 300 m under the
    /// sea, and a mesh may miss it by 4 pixels.
    fn gaps(&self, ground: &Ground) -> usize {
        let slack = 300.0 + 0.035 * ground.globe().locate(self.camera.eye).z;
        let is_gap = |(ray, drawn): (DVec3, &f32)| {
            to_ball(self.camera.eye, ray, RADIUS - slack).is_some_and(|far| f64::from(*drawn) > far)
        };
        rays(&self.camera, ground).into_iter().zip(&self.distances).filter(|it| is_gap(*it)).count()
    }

    /// How far the surface has moved since an earlier shot, as a share of its distance, and how far its colour has, out
    /// of 255. Both are means over the block of 12 pixels a side in which they are greatest.
    fn change_from(&self, earlier: &Self, ground: &Ground) -> [f64; 2] {
        let station = ground.globe().station(earlier.camera.eye);
        let (level, size) = (earlier.camera.levelled(&station), glam::UVec2::from(SIZE));
        let mut blocks = vec![(0.0, 0.0, Vec3::ZERO); (size / 12).element_product() as usize];
        for (index, (ray, distance)) in
            rays(&self.camera, ground).into_iter().zip(&self.distances).enumerate()
        {
            let offset = self.camera.eye + ray * f64::from(*distance) - earlier.camera.eye;
            let seen = level.project(station.at + station.layout_from_local.transpose() * offset, ASPECT);
            let Some(seen) = seen.filter(|it| it.min_element() >= 0.0 && it.max_element() < 1.0) else {
                continue;
            };
            let pixel = (seen * size.as_dvec2()).as_uvec2();
            let before = (pixel.y * size.x + pixel.x) as usize;
            // At a grazing angle, half a pixel of jitter is a long way over the ground.
            let is_square_on =
                ray.dot((offset + earlier.camera.eye - ground.globe().centre()).normalize()) < -0.25;
            if is_square_on && earlier.distances[before].is_finite() {
                let block = &mut blocks
                    [(index as u32 / size.x / 12 * (size.x / 12) + index as u32 % size.x / 12) as usize];
                let [now, then] = [self.picture.srgb[index], earlier.picture.srgb[before]]
                    .map(|it| Vec3::from(it.map(f32::from)));
                *block = (
                    block.0 + 1.0,
                    block.1 + f64::from(earlier.distances[before]) / offset.length() - 1.0,
                    block.2 + now - then,
                );
            }
        }
        let whole = blocks.iter().filter(|block| block.0 >= 130.0);
        whole.fold([0.0; 2], |most, (count, moved, colour)| {
            [most[0].max((moved / count).abs()), most[1].max(f64::from(colour.abs().max_element()) / count)]
        })
    }
}

#[test]
fn the_zoom_from_a_rivet_to_orbit_and_back_has_no_gap_and_no_jump() {
    const STEPS: u32 = 170;
    let mut scene = earth();
    // So low a sun has its glitter, which moves with the camera, out of the picture.
    scene.sky.sun = Sky::direction(160.0, 22.0);
    place(
        &mut scene,
        &block(Finish::new([90, 90, 90], 0.5), [-0.01, -0.01, 0.0], [0.01, 0.01, 0.01]),
        DVec3::Z * 4.0,
    );
    let (ground, first) = (ground_of(&scene), camera([0.1, -0.2, 4.2], [0.0, 0.0, 4.0]));
    let (mut renderer, mut methods) = (renderer(|_| {}), Vec::new());
    renderer.still(&scene, &first, |_| {}).unwrap();
    let mut before = Shot::read(&renderer, first);
    for step in (1..=STEPS).chain((0..STEPS).rev()) {
        let distance = 0.3 * (2.01e7_f64 / 0.3).powf(f64::from(step) / f64::from(STEPS));
        let view = first.zoomed(distance, ground);
        renderer.draw(&scene, &view);
        let shot = Shot::read(&renderer, view);
        let (stats, [moved, recoloured]) = (shot.picture.stats.ground, shot.change_from(&before, ground));
        assert_eq!(shot.gaps(ground), 0, "at {distance} m");
        assert!(moved < 0.025 && recoloured < 12.0, "{moved} and {recoloured} at {distance} m");
        assert!(stats.triangles < 1_000_000 && stats.bytes < 256_000_000, "{stats:?}");
        methods.push(stats.method);
        before = shot;
    }
    methods.dedup();
    let [detail, patches, faces] = [GroundMethod::Detail, GroundMethod::Patches, GroundMethod::Faces];
    assert_eq!(methods, [detail, patches, faces, patches, detail]);
}

#[test]
fn the_planet_is_closed_in_every_frame_while_a_window_dives_faster_than_it_is_made() {
    let scene = super::coast(Default::default());
    let ground = ground_of(&scene);
    // Where three faces meet.
    let corner = Globe::middle_of(1) + ground.globe().half_face;
    let (at, level) =
        (ground.globe().place(corner, ground.height_or_sea(corner)), ground.globe().level_at(corner));
    let first = Camera { eye: at + level * DVec3::new(3.0, -8.0, 5.0), at, fov: 50.0 };
    let (mut renderer, mut loading) = (renderer(|options| options.complete = false), 0);
    for step in (0..60).rev() {
        let view = first.zoomed(10.0 * 2e6_f64.powf(f64::from(step) / 59.0), ground);
        renderer.draw(&scene, &view);
        assert_eq!(Shot::read(&renderer, view).gaps(ground), 0, "in step {step}");
        loading += u32::from(renderer.is_loading());
    }
    assert!(loading > 10, "{loading}");
}

#[test]
fn surfaces_a_finger_apart_do_not_fight_from_any_height_at_which_they_show() {
    let mut scene = earth();
    for (colour, up) in [([255, 0, 255], 300.0), ([0, 255, 0], 300.02), ([255, 0, 255], 299.98)] {
        let half = if up > 300.0 { 900.0 } else { 800.0 };
        place(
            &mut scene,
            &block(Finish::new(colour, 1.0), [-half, -half, -0.001], [half, half, 0.0]),
            DVec3::Z * up,
        );
    }
    let (first, mut renderer) = (camera([0.0, -1.0, 301.0], [0.0, 0.0, 300.0]), renderer(|_| {}));
    for distance in [2.0, 30.0, 500.0, 4e3, 2e4] {
        let view = first.zoomed(distance, ground_of(&scene));
        renderer.cut();
        renderer.draw(&scene, &view);
        let picture = Picture::read(&renderer, view);
        assert!(picture.weigh(|_, light| f32::from(light.y > 2.0 * light.x)).0 > 20.0, "from {distance} m");
        assert_eq!(picture.weigh(|_, light| f32::from(light.x > 2.0 * light.y)).0, 0.0, "from {distance} m");
    }
}

#[test]
fn the_ground_holds_still_on_the_far_side_of_the_globe() {
    let mut scene = earth();
    let ground = scene.terrain.clone().unwrap().ground;
    // Land that is far from the layout and from every axis, where an `f32` steps by half a metre.
    let spots = (0..400).map(|step| {
        Globe::middle_of(5) + glam::DVec2::from_angle(f64::from(step)) * (1e6 + 6e3 * f64::from(step))
    });
    let at = spots.into_iter().find(|at| (50.0..600.0).contains(&ground.height(*at))).unwrap();
    let (origin, level) = (ground.globe().place(at, ground.height(at)), ground.globe().level_at(at));
    assert!(origin.z < -1.8 * RADIUS);
    scene.sky.sun = level * Sky::direction(200.0, 50.0);
    let mut renderer = renderer(|_| {});
    let shots = Vec::from_iter((0..12).map(|step| {
        let shift = DVec3::new(0.6, 0.0, 0.8) * 0.001 * f64::from(step);
        let view = Camera {
            eye: origin + level * (DVec3::new(0.0, -1.0, 1.7) + shift),
            at: origin + level * shift,
            fov: 50.0,
        };
        renderer.cut();
        renderer.draw(&scene, &view);
        Shot::read(&renderer, view)
    }));
    let (middle, ahead) = ((SIZE[0] * (SIZE[1] + 1) / 2) as usize, shots[0].camera.at - shots[0].camera.eye);
    let exact = ground.cast(shots[0].camera.eye, ahead.normalize(), 10.0).unwrap();
    assert!(
        (f64::from(shots[0].distances[middle]) - exact).abs() < 0.05,
        "{} for {exact}",
        shots[0].distances[middle]
    );
    // A pixel is 17 mm of the ground. Each millimetre of the camera's must move it as the last did, but for the
    // rasteriser's steps of 1/256 of a pixel.
    let steps =
        Vec::from_iter(shots.windows(2).map(|pair| pair[1].distances[middle] - pair[0].distances[middle]));
    assert!(
        steps.iter().all(|step| (step - steps[0]).abs() < 1e-4 && (6e-4..1.3e-3).contains(step)),
        "{steps:?}"
    );
    let changes = Vec::from_iter(shots.windows(2).map(|pair| difference(&pair[0].picture, &pair[1].picture)));
    assert!(
        changes.iter().all(|change| *change > 0.0 && *change < 1.0 && *change < 1.5 * changes[0]),
        "{changes:?}"
    );
}
