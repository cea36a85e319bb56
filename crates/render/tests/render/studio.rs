//! Small scenes, and pictures of them.

use std::{
    path::Path,
    sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError},
};

use glam::{DVec2, DVec3, Quat, Vec3};
use tidewater_kit::modelling::{Builder, Finish};
use tidewater_material::{Material, Quality, Standard};
use tidewater_render::{FrameStats, Gpu, Options, Renderer};
use tidewater_scene::{Camera, Instance, Model, Part, Scene};

pub const SIZE: [u32; 2] = [192, 108];
pub const ASPECT: f64 = SIZE[0] as f64 / SIZE[1] as f64;
pub const GREY: Finish = Finish::new([140, 140, 140], 1.0);

/// The one renderer, so that its shaders are compiled once.
pub fn renderer(change: impl FnOnce(&mut Options)) -> MutexGuard<'static, Renderer> {
    fn options() -> Options {
        Options::new(SIZE, Quality::High)
    }
    static RENDERER: LazyLock<Mutex<Renderer>> = LazyLock::new(|| {
        Mutex::new(Renderer::new(&Gpu::headless().unwrap_or_else(|error| panic!("{error}")), options()))
    });
    let mut renderer = RENDERER.lock().unwrap_or_else(PoisonError::into_inner);
    let mut options = options();
    change(&mut options);
    renderer.set_options(options);
    renderer.cut();
    renderer
}

pub fn block_of(material: Material, finish: Finish, low: [f32; 3], high: [f32; 3]) -> Arc<Model> {
    let mut b = Builder::new();
    b.finish(finish).cuboid(low, high);
    Arc::new(Model { name: "block".into(), parts: vec![Part::new(b.build(), &Arc::new(material))] })
}

pub fn block(finish: Finish, low: [f32; 3], high: [f32; 3]) -> Arc<Model> {
    block_of(Standard::default().build("plain"), finish, low, high)
}

pub fn place(scene: &mut Scene, model: &Arc<Model>, position: DVec3) {
    let model = scene.add_model(model);
    scene.add_group([Instance::new(model, position, Quat::IDENTITY)]);
}

/// A scene with a wide grey floor at height zero.
pub fn floor() -> Scene {
    let mut scene = Scene::default();
    place(&mut scene, &block(GREY, [-200.0, -200.0, -1.0], [200.0, 200.0, 0.0]), DVec3::ZERO);
    scene
}

pub fn camera(eye: [f64; 3], at: [f64; 3]) -> Camera {
    Camera { eye: eye.into(), at: at.into(), fov: 50.0 }
}

/// The mean difference between two pictures, out of 255.
pub fn difference(one: &Picture, other: &Picture) -> f64 {
    let bytes = one.srgb.as_flattened().iter().zip(other.srgb.as_flattened());
    bytes.map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / (3 * one.srgb.len()) as f64
}

pub struct Picture {
    camera: Camera,
    pub linear: Vec<Vec3>,
    pub srgb: Vec<[u8; 3]>,
    pub stats: FrameStats,
}

impl Picture {
    pub fn still(scene: &Scene, camera: Camera, change: impl FnOnce(&mut Options)) -> Self {
        let mut renderer = renderer(change);
        renderer.still(scene, &camera, |_| {}).unwrap();
        Self::read(&renderer, camera)
    }

    pub fn read(renderer: &Renderer, camera: Camera) -> Self {
        let stats = renderer.finish().unwrap();
        let linear: Vec<Vec3> = renderer.read_linear().unwrap().into_iter().map(Vec3::from).collect();
        assert!(linear.iter().all(|pixel| pixel.is_finite() && pixel.min_element() >= 0.0));
        Self { camera, linear, srgb: renderer.read_srgb().unwrap(), stats }
    }

    /// Where a position falls, in pixels.
    pub fn pixel_of(&self, position: impl Into<DVec3>) -> DVec2 {
        self.camera.project(position.into(), ASPECT).unwrap() * glam::UVec2::from(SIZE).as_dvec2()
    }

    /// The light at a position in the scene.
    pub fn at(&self, position: impl Into<DVec3>) -> Vec3 {
        self.linear[self.index_of(position.into())]
    }

    /// The same as it is shown.
    pub fn shown_at(&self, position: impl Into<DVec3>) -> [u8; 3] {
        self.srgb[self.index_of(position.into())]
    }

    fn index_of(&self, position: DVec3) -> usize {
        let pixel = self.pixel_of(position).as_uvec2();
        assert!(pixel.cmplt(SIZE.into()).all(), "{pixel} is outside the picture");
        (pixel.y * SIZE[0] + pixel.x) as usize
    }

    /// The total and the centre, in pixels, of a weight given to each pixel's light.
    pub fn weigh(&self, weight: impl Fn(DVec2, Vec3) -> f32) -> (f64, DVec2) {
        let (mut total, mut moment) = (0.0, DVec2::ZERO);
        for (index, light) in (0..).zip(&self.linear) {
            let pixel = DVec2::new(f64::from(index % SIZE[0]), f64::from(index / SIZE[0])) + 0.5;
            total += f64::from(weight(pixel, *light));
            moment += pixel * f64::from(weight(pixel, *light));
        }
        (total, moment / total)
    }

    /// Drivers round differently, so the mean error may reach 1.5 / 255, and 1% of values may be over 12 off.
    /// `TIDEWATER_BLESS=1` rewrites the reference.
    #[track_caller]
    pub fn assert_matches(&self, name: &str) {
        let save = |path: &Path| {
            image::save_buffer(path, self.srgb.as_flattened(), SIZE[0], SIZE[1], image::ColorType::Rgb8)
                .unwrap();
        };
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/render/reference/{name}.png"));
        if std::env::var_os("TIDEWATER_BLESS").is_some() {
            save(&path);
        }
        let reference = image::open(&path).unwrap().into_rgb8().into_raw();
        let errors: Vec<u8> =
            reference.iter().zip(self.srgb.as_flattened()).map(|(a, b)| a.abs_diff(*b)).collect();
        let mean = errors.iter().map(|error| f64::from(*error)).sum::<f64>() / errors.len() as f64;
        let far_off = errors.iter().filter(|error| **error > 12).count() as f64 / errors.len() as f64;
        if mean > 1.5 || far_off > 0.01 {
            let found = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
            save(&found);
            panic!(
                "{} differs from {}: mean {mean:.2}, far off {far_off:.3}",
                found.display(),
                path.display()
            );
        }
    }
}
