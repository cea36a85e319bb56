//! Renders catalogue items on a lawn, for working on their looks.
//!
//! `cargo run -p tidewater-render --example catalogue -- diesel,box-van train.png --distance 30`

use std::{error::Error, f32::consts::TAU, path::PathBuf, sync::Arc};

use clap::Parser;
use glam::{DVec2, DVec3, Quat};
use tidewater_kit::{figures, scenery, stock, terrain, track};
use tidewater_land::{Formation, Ground, HeightField, Works, noise::Random};
use tidewater_material::Quality;
use tidewater_render::{Gpu, Options, Renderer};
use tidewater_scene::{Camera, Instance, Model, Scene, Sky, Terrain};

#[derive(Parser)]
struct Arguments {
    /// Catalogue ids, parted by commas. They stand in a row along x, with every variant.
    ids: String,
    out: PathBuf,
    #[arg(long, default_value = "960x540")]
    size: String,
    /// Metres from the middle of the row. By default the row fills the picture.
    #[arg(long)]
    distance: Option<f64>,
    /// The camera's compass bearing from the row: 90 is straight ahead of it, and 180 its -y side.
    #[arg(long, default_value_t = 135.0, allow_negative_numbers = true)]
    azimuth: f64,
    #[arg(long, default_value_t = 8.0, allow_negative_numbers = true)]
    elevation: f64,
    /// Solar time in hours.
    #[arg(long, default_value_t = 14.0)]
    time: f64,
    /// Scatters this many copies instead.
    #[arg(long)]
    wood: Option<usize>,
}

/// Models at offsets from an item's origin, each turned about its own.
type Assembly = Vec<(Arc<Model>, DVec3, Quat)>;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let mut items: Vec<(Assembly, f32)> = Vec::new();
    let mut on_rails = false;
    for id in arguments.ids.split(',') {
        if let Some(item) = scenery::item(id) {
            items.extend(
                item.variants
                    .into_iter()
                    .map(|model| (vec![(model, DVec3::ZERO, Quat::IDENTITY)], item.shade)),
            );
        } else {
            items.push((vehicle(id).ok_or(format!("{id} is not in the catalogue"))?, 0.0));
            on_rails = true;
        }
    }

    let (mut scene, mut works, mut placed) = (Scene::default(), Works::default(), Vec::new());
    let (mut random, mut row, mut top) = (Random::new(1), 0.0_f64, 0.0_f64);
    for (assembly, shade) in items.iter().cycle().take(arguments.wood.unwrap_or(items.len())) {
        let (low, high) = assembly[0].0.bounds();
        let length = f64::from(high.x - low.x) + if on_rails { -0.2 } else { 1.0 };
        let (mut at, mut rotation) = (DVec2::X * (length / 2.0 - row - length), Quat::IDENTITY);
        if let Some(count) = arguments.wood {
            row = 8.0 * (count as f64).sqrt();
            at = DVec2::new(f64::from(random.unit()) - 1.0, f64::from(random.unit()) - 0.5) * row;
            rotation = Quat::from_rotation_z(random.between(0.0, TAU));
        } else {
            row += length;
        }
        top = top.max(f64::from(high.z));
        works.shades.extend((*shade > 0.0).then_some((at, *shade)));
        for (model, offset, turn) in assembly {
            placed.push(Instance::new(scene.add_model(model), at.extend(0.0) + *offset, rotation * *turn));
        }
    }
    let floor = if on_rails { -f64::from(track::DEPTH) } else { 0.0 };
    if on_rails {
        works
            .formations
            .push(Formation { start: DVec3::new(-120.0, 0.0, floor), end: DVec3::new(120.0, 0.0, floor) });
        placed.extend(
            straight_track()
                .iter()
                .map(|(model, at, turn)| Instance::new(scene.add_model(model), *at, *turn)),
        );
    }
    scene.add_group(placed);
    let ground = Arc::new(Ground::new(HeightField::flat(2000.0, 4.0, floor), works));
    scene.terrain = Some(Terrain { ground, material: Arc::new(terrain::ground()) });
    scene.sky = Sky { sun: Sky::sun_at(arguments.time, 50.0, 227.0), clouds: 0.0, ..Sky::default() };

    let at = DVec3::new(-row / 2.0, 0.0, top * 0.45);
    let distance = arguments.distance.unwrap_or((row * 0.95).max(top * 1.8));
    let camera =
        Camera { eye: at + Sky::direction(arguments.azimuth, arguments.elevation) * distance, at, fov: 40.0 };
    let (width, height) = arguments.size.split_once('x').ok_or("the size is written as 960x540")?;
    let size = [width.parse()?, height.parse()?];
    let gpu = Gpu::headless()?;
    gpu.check_size(size)?;
    let mut renderer = Renderer::new(&gpu, Options::new(size, Quality::High));
    let stats = renderer.still(&scene, &camera, |_| {})?;
    println!("{} draws, {} triangles", stats.draws, stats.triangles);
    Ok(image::save_buffer(
        arguments.out,
        renderer.read_srgb()?.as_flattened(),
        size[0],
        size[1],
        image::ColorType::Rgb8,
    )?)
}

fn vehicle(id: &str) -> Option<Assembly> {
    let (model, apart) = match id {
        "generic-wagon" => (stock::generic(10.0, 6.0, false), 6.0),
        "generic-engine" => (stock::generic(14.0, 8.0, true), 8.0),
        _ => (stock::body(id)?, figures::stock(id)?.wheelbase),
    };
    let mut assembly = vec![(model.body.clone(), DVec3::ZERO, Quat::IDENTITY)];
    let gear = model.running_gear(apart as f32);
    assembly.extend(gear.into_iter().map(|(part, at, turn)| (part.clone(), at.as_dvec3(), turn)));
    println!("{id}: {} triangles near, and {} far", model.triangles(50.0), model.triangles(1.0));
    Some(assembly)
}

fn straight_track() -> Assembly {
    let models = track::TrackModels::generate();
    let fixtures = [track::Fixture::Ballast, track::Fixture::Sleepers(1), track::Fixture::Rail];
    let [ballast, sleepers, rail] = fixtures.map(|fixture| Arc::new(models.model(fixture)));
    let sides = [-1.0, 1.0].map(|side| DVec3::Y * side * f64::from(track::RAIL_OFFSET));
    let mut laid = Vec::new();
    for step in -20..20 {
        let at = DVec3::X * f64::from(step) * f64::from(track::PANEL);
        laid.extend([&ballast, &sleepers].map(|model| (model.clone(), at, Quat::IDENTITY)));
        laid.extend(sides.map(|side| (rail.clone(), at + side, Quat::IDENTITY)));
    }
    laid
}
