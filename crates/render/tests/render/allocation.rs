//! What a steady frame allocates, and what it leaves behind.

use glam::{DVec2, DVec3, Quat};
use tidewater_scene::{Instance, Scene};

use crate::studio::{GREY, block, camera, renderer};

/// wgpu's recording counts too. It is the least of a few frames, so that lists which are still growing do not count. A tenth of the objects move.
fn in_a_steady_frame(count: u32) -> [u64; 2] {
    let mut scene = Scene::default();
    let models = [0.3, 0.4, 0.5].map(|side| scene.add_model(&block(GREY, [0.0; 3], [side; 3])));
    let object = |index: u32| {
        let place = DVec2::from_angle(2.4 * f64::from(index)) * 150.0 * (f64::from(index % 97) / 97.0).sqrt();
        Instance::new(models[index as usize % 3], place.extend(0.0), Quat::IDENTITY)
    };
    scene.add_group(Vec::from_iter((count / 10..count).map(object)));
    scene.movers.extend((0..count / 10).map(object));
    let mut renderer = renderer(|_| {});
    let frame = |step: u32| {
        scene.movers.iter_mut().for_each(|mover| mover.position += DVec3::X * 0.1);
        // Every shadow map is drawn whole, and so in as many pieces whatever has moved.
        scene.sky.sun = DVec3::new(0.01 * f64::from(step), -0.6, 0.8).normalize();
        let camera = camera([0.1 * f64::from(step), -40.0, 10.0], [0.0; 3]);
        let allocated = allocation_counter::measure(|| renderer.draw(&scene, &camera));
        renderer.finish().unwrap();
        [allocated.count_total, allocated.bytes_total]
    };
    (0..5).map(frame).min().unwrap()
}

#[test]
fn allocations_do_not_grow_with_the_number_of_objects() {
    let [few, many] = [1_000, 16_000].map(in_a_steady_frame);
    assert!(many[0] <= few[0] + few[0] / 50 && many[1] <= few[1] + few[1] / 20, "{few:?}, then {many:?}");
}

/// The driver's allocations are not Rust's, so the C library is asked. `per_pixel` in `frame.wgsl` says what leaks.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn frames_leave_nothing_behind_in_the_driver() {
    use tidewater_kit::terrain::WaterPreset;
    use tidewater_land::{HeightField, Works};
    use tidewater_material::Quality;

    use crate::{ground::scene_of, water::pool};

    #[repr(C)]
    struct Heap([std::ffi::c_int; 10]);
    // SAFETY: `struct mallinfo` is ten `int`s, of which the eighth is the bytes in use.
    #[expect(unsafe_code, reason = "only the C library knows what a driver holds")]
    unsafe extern "C" {
        safe fn mallinfo() -> Heap;
    }
    let mut scene = scene_of(HeightField::from_fn(1000.0, 4.0, |_| 0.0), Works::default());
    scene.waters.push(pool(WaterPreset::Lake.look(), [-20.0; 2], [20.0; 2], 1.0));
    for (quality, share) in [(Quality::Low, 0.6), (Quality::High, 1.0)] {
        let mut renderer = renderer(|options| {
            (options.quality, options.shaded_share, options.surroundings) = (quality, Some(share), false);
        });
        let growth = |_| {
            let before = mallinfo().0[7];
            scene.time += 0.1;
            renderer.draw(&scene, &camera([0.0, -30.0, 4.0], [0.0; 3]));
            renderer.finish().unwrap();
            mallinfo().0[7].wrapping_sub(before)
        };
        // Other tests allocate meanwhile and the first frames compile, but a leak is in every frame.
        let growths = Vec::from_iter((0..12).map(growth));
        assert!(growths.iter().any(|bytes| (-100_000..100_000).contains(bytes)), "{quality}: {growths:?}");
    }
}
