//! What the processor spends on a frame of very many objects, a few of which move.
//!
//! Those that move are spread over the whole field, so they spoil most pages of the shadow maps in each frame.

use std::sync::Arc;

use anyhow::Result;
use cpu_time::ThreadTime;
use glam::{DVec2, DVec3, Quat, Vec3};
use tidewater_kit::modelling::{Builder, Finish};
use tidewater_material::{Encoding, Material, Standard, Texture};
use tidewater_render::{Gpu, Options, Renderer};
use tidewater_scene::{Camera, Instance, Mesh, Model, Part, Scene};

use super::{
    measure::{TIMED, WARM_UP, setting},
    table::{Table, named},
};
use crate::commands::picture::median;

const OBJECTS: usize = 100_000;
const SHAPES: usize = 50;
const MATERIALS: usize = 20;
const MODELS: usize = 200;
/// Square metres for each object.
const ROOM: f64 = 10.0;
/// Steps that spread points evenly over a square, however many are taken (Roberts 2018).
const SPREAD: DVec2 = DVec2::new(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);

pub(super) fn by_count(options: Options) -> Result<Table> {
    let gpu = Gpu::headless()?;
    gpu.check_size(options.size)?;
    let mut cases = Vec::new();
    for count in [OBJECTS / 100, OBJECTS / 10, OBJECTS] {
        let (mut crowd, mut renderer, mut frames) =
            (Crowd::of(count), Renderer::new(&gpu, options), Vec::new());
        for _ in 0..WARM_UP + TIMED {
            // No other thread has a part in it, and the process's time would count a software driver's drawing.
            let started = ThreadTime::try_now()?;
            let camera = crowd.advance();
            renderer.draw(&crowd.scene, &camera);
            frames.push((started.try_elapsed()?.as_secs_f64() * 1e3, renderer.finish()?));
        }
        let timed = &frames[WARM_UP as usize..];
        let figures = named([
            ("cpu_ms", median(timed.iter().map(|(ms, _)| *ms).collect())),
            ("worst_cpu_ms", timed.iter().map(|(ms, _)| *ms).fold(0.0, f64::max)),
            ("draws", median(timed.iter().map(|(_, stats)| stats.draws.into()).collect())),
            ("triangles", median(timed.iter().map(|(_, stats)| stats.triangles as f64).collect())),
        ]);
        cases.push((count.to_string(), figures));
    }
    let title = format!("objects of {MODELS} kinds, 1% of them moving, {}", setting(&gpu, options));
    Ok(Table { title, cases })
}

/// Boxes on a floor in the sun, and a camera that circles over them.
pub(super) struct Crowd {
    pub scene: Scene,
    /// Where each mover's circle is.
    homes: Vec<DVec3>,
    side: f64,
    frame: u32,
}

impl Crowd {
    pub(super) fn largest() -> Self {
        Self::of(OBJECTS)
    }

    fn of(count: usize) -> Self {
        let (mut scene, side) = (Scene::default(), (count as f64 * ROOM).sqrt());
        (scene.sky.sun, scene.sky.clouds) = (DVec3::new(0.4, -0.5, 0.7).normalize(), 0.0);
        let models = Vec::from_iter(models().map(|model| scene.add_model(&model)));
        let object = |index: usize| {
            let place = ((index as f64 * SPREAD).fract() - 0.5) * side;
            Instance::new(models[index % MODELS], place.extend(0.0), Quat::from_rotation_z(index as f32))
        };
        let standing = count - count / 100;
        scene.add_group(Vec::from_iter((0..standing).map(object)));
        scene.movers.extend((standing..count).map(object));

        let half = side as f32 / 2.0;
        let slab = Part::new(cuboid([-half, -half, -1.0], [half, half, 0.0]), &plain(Vec3::splat(0.3)));
        let floor =
            scene.add_model(&Arc::new(Model { name: "floor".to_owned(), parts: vec![slab.shadowless()] }));
        scene.add_group([Instance::new(floor, DVec3::ZERO, Quat::IDENTITY)]);
        Self { homes: scene.movers.iter().map(|mover| mover.position).collect(), scene, side, frame: 0 }
    }

    /// Moves on by a frame, and gives its camera.
    pub(super) fn advance(&mut self) -> Camera {
        self.frame += 1;
        for ((index, mover), home) in (0..).zip(&mut self.scene.movers).zip(&self.homes) {
            let angle = f64::from(index) + 0.05 * f64::from(self.frame);
            mover.position = home + 4.0 * DVec2::from_angle(angle).extend(0.0);
            mover.rotation = Quat::from_rotation_z(angle as f32);
        }
        let eye = (0.45 * DVec2::from_angle(0.005 * f64::from(self.frame))).extend(0.06) * self.side;
        Camera { eye, at: DVec3::ZERO, fov: 50.0 }
    }
}

/// No two have both their shape and their material alike.
fn models() -> impl Iterator<Item = Arc<Model>> {
    let shape = |index: usize| {
        let [x, y] = [index % 5, index / 5 % 5].map(|step| 0.4 + 0.05 * step as f32);
        Arc::new(cuboid([-x, -y, 0.0], [x, y, 1.0 + 0.04 * index as f32]))
    };
    let colour = |index: usize| 0.15 + 0.6 * (index as f32 * Vec3::new(0.37, 0.61, 0.83)).fract();
    let (shapes, materials) =
        (Vec::from_iter((0..SHAPES).map(shape)), Vec::from_iter((0..MATERIALS).map(colour).map(plain)));
    (0..MODELS).map(move |index| {
        let material = &materials[index * MATERIALS / MODELS];
        let part = Part { mesh: shapes[index % SHAPES].clone(), ..Part::new(Mesh::default(), material) };
        Arc::new(Model { name: "box".to_owned(), parts: vec![part] })
    })
}

fn cuboid(low: [f32; 3], high: [f32; 3]) -> Mesh {
    let mut builder = Builder::new();
    builder.finish(Finish::new([255; 3], 0.8)).cuboid(low, high);
    builder.build()
}

fn plain(colour: Vec3) -> Arc<Material> {
    let colour_map = Some(Arc::new(Texture::generate(1, Encoding::Colour, |_| colour.extend(1.0).into())));
    Arc::new(Standard { colour_map, ..Standard::default() }.build("plain"))
}
