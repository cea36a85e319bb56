//! A window's frames compile nothing, wait for nothing and send little, whatever happens in them.

use std::{sync::Arc, time::Duration};

use glam::DVec3;
use tidewater_kit::terrain::WaterPreset;
use tidewater_material::{
    Blend, Colouring, Encoding, Material, Pass, PassState, Program, Quality, Standard, Technique, Texture,
};
use tidewater_render::{FrameStats, Gpu, Options, PassTime, Renderer, Tally};
use tidewater_scene::{Camera, Light, Scene, Sky};

use crate::{
    planet::earth,
    studio::{GREY, Picture, block_of, camera, difference, floor, place, renderer},
    water::pool,
};

/// Bytes in a frame: the allowance of 2 MiB, and the mesh or the row that crosses it.
const MOST_SENT: usize = 2_200_000;

struct Window {
    gpu: Gpu,
    renderer: Renderer,
    scene: Scene,
    camera: Camera,
}

impl Window {
    /// It looks down on a bare floor by day. Its renderer is new, and so has compiled nothing else.
    fn opens(compiles_ahead: bool) -> Self {
        let options = Options { complete: false, compiles_ahead, ..Options::new([64, 36], Quality::Medium) };
        let (gpu, scene, camera) = (Gpu::headless().unwrap(), floor(), camera([0.0, -9.0, 6.0], [0.0; 3]));
        let mut renderer = Renderer::new(&gpu, options);
        renderer.draw(&scene, &camera);
        let first = renderer.finish().unwrap();
        assert!(first.tally.pipelines > 10, "the first frame's are counted");
        assert!(first.mesh_pipeline_changes > 0, "it has the floor");
        Self { gpu, renderer, scene, camera }
    }

    /// The other threads are left to finish first.
    fn frame(&mut self) -> FrameStats {
        while self.renderer.is_compiling_ahead() {
            std::thread::sleep(Duration::from_millis(2));
        }
        self.renderer.draw(&self.scene, &self.camera);
        self.renderer.finish().unwrap()
    }

    /// Draws a frame that must do nothing slow, and says which of some passes it had.
    #[track_caller]
    fn draws<const N: usize>(&mut self, passes: [&str; N]) -> [bool; N] {
        let stats = self.frame();
        let Tally { pipelines, waits, uploaded } = stats.tally;
        assert!((pipelines, waits) == (0, 0) && uploaded < MOST_SENT, "{:?}", stats.tally);
        passes.map(|name| stats.passes.iter().any(|pass| pass.name == name))
    }

    fn set(&mut self, change: impl FnOnce(&mut Options)) {
        let mut options = self.renderer.options();
        change(&mut options);
        self.renderer.set_options(options);
    }

    fn foggy_night_falls(&mut self) {
        let sky = &mut self.scene.sky;
        (sky.sun, sky.visibility, sky.clouds) = (Sky::direction(300.0, -20.0), 200.0, 0.5);
        self.scene.lights.push(Light { casts_shadow: true, ..Light::new(DVec3::Z * 3.0, 2e4) });
    }
}

#[test]
fn every_pass_is_ready_for_the_first_frame_that_needs_it() {
    let mut window = Window::opens(true);
    window.scene.waters.push(pool(WaterPreset::Lake.look(), [-50.0; 2], [50.0; 2], 2.0));
    assert_eq!(window.draws(["reflections"]), [true]);
    window.camera.eye.z = 1.0;
    assert_eq!(window.draws(["under water"]), [true]);
    (window.scene.waters, window.camera.eye.z) = (Vec::new(), 6.0);

    let state = PassState { blend: Blend::Alpha, depth_write: false, ..PassState::default() };
    let pass = Pass { state, ..Pass::new(Program::Stages(Colouring::default())) };
    let veil = Material::new("veil", vec![Technique::new("only", vec![pass])]);
    place(&mut window.scene, &block_of(veil, GREY, [-1.0; 3], [1.0; 3]), DVec3::ZERO);
    window.foggy_night_falls();
    window.set(|options| (options.quality, options.shaded_share) = (Quality::Low, Some(0.5)));
    assert_eq!(window.draws(["clouds", "lamp shadows", "lamp glow", "materials"]), [true; 4]);

    // Another layout is sent at once, but has nothing to compile.
    (window.scene, window.camera) = (earth(), camera([0.0, -100.0, 1e7], [0.0; 3]));
    let stats = window.frame();
    assert!(stats.tally.pipelines == 0 && stats.passes.iter().any(|pass| pass.name == "planet"));
}

#[test]
fn where_nothing_is_compiled_ahead_a_pass_comes_late_and_the_rest_of_the_frame_is_drawn() {
    let mut window = Window::opens(false);
    window.foggy_night_falls();
    let passes = ["lighting", "air", "clouds", "lamp glow"];
    assert_eq!(window.draws(passes), [true, true, false, false]);
    assert!(window.renderer.is_loading());
    assert_eq!(window.draws(passes), [true; 4]);
    is_told_its_times_and_its_memory(window);
}

/// It is no test of its own, since a new renderer is slow to start.
fn is_told_its_times_and_its_memory(mut window: Window) {
    let listed = |passes: Vec<PassTime>| Vec::from_iter(passes.iter().map(|pass| (pass.name, pass.ms)));
    window.renderer.take_device_time();
    // More frames than it has buffers for.
    for _ in 0..6 {
        let waited = listed(window.frame().passes);
        let told = window.renderer.take_device_time().map(|time| listed(time.passes));
        assert_eq!(told, window.gpu.has_timestamps().then_some(waited));
        assert!(window.renderer.take_device_time().is_none());
    }
    let before = window.gpu.memory();
    window.set(|options| options.size = [1000, 1000]);
    // The G-buffer and its depth have 20 bytes a pixel, and the history and the picture 20 more.
    if let Some((before, after)) = before.zip(window.gpu.memory()) {
        assert!(
            (40_000_000..120_000_000).contains(&(after.used - before.used)),
            "{before:?}, then {after:?}"
        );
    }
}

/// Draws until all has been sent, and gives the bytes of each frame.
fn sent(renderer: &mut Renderer, scene: &Scene, view: Camera) -> Vec<usize> {
    let mut frames = Vec::new();
    while frames.is_empty() || renderer.frames_to_converge() > 0 {
        renderer.draw(scene, &view);
        let tally = renderer.finish().unwrap().tally;
        assert_eq!(tally.waits, 0);
        frames.push(tally.uploaded);
    }
    frames
}

#[test]
fn a_large_model_is_sent_a_little_in_each_frame_and_a_change_of_quality_sends_only_what_it_lacks() {
    // With its mipmaps, each has a third more than its four bytes a texel.
    let (side, bytes) = (1024, 1024 * 1024 * 16 / 3);
    let map =
        |texel: fn(glam::Vec2) -> [f32; 4]| Some(Arc::new(Texture::generate(side, Encoding::Linear, texel)));
    let look = Standard {
        colour_map: map(|uv| [uv.x, uv.y, 0.2, 1.0]),
        surface_map: map(|uv| [uv.y, 0.5, 0.5, 1.0]),
        ..Standard::default()
    };
    let (mut scene, view) = (floor(), camera([3.0, -5.0, 3.0], [0.0, 0.0, 1.0]));
    let last = {
        let mut renderer = renderer(|options| (options.complete, options.quality) = (false, Quality::Low));
        renderer.draw(&scene, &view);
        place(&mut scene, &block_of(look.build("poster"), GREY, [-1.0; 3], [1.0; 3]), DVec3::Z);
        let steps = [(Quality::Low, bytes), (Quality::High, bytes), (Quality::Low, 0), (Quality::High, 0)];
        for (quality, lacking) in steps {
            let options = Options { quality, ..renderer.options() };
            renderer.set_options(options);
            let frames = sent(&mut renderer, &scene, view);
            assert!(frames.iter().all(|sent| *sent < MOST_SENT), "{frames:?}");
            assert!(frames.iter().sum::<usize>().abs_diff(lacking) < 5_000, "{quality}: {frames:?}");
        }
        Picture::read(&renderer, view)
    };
    // Another scene between, so that all is sent again at once.
    renderer(|_| {}).draw(&floor(), &view);
    let mean = difference(&last, &Picture::still(&scene, view, |_| {}));
    assert!(mean < 1.0, "{mean}");
}
