//! Benchmarks of users' materials: what sorting and the state cache save, and how soon an edit shows.

use std::{
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Context, Result, ensure};
use glam::{DVec3, Quat};
use tidewater_kit::modelling::Builder;
use tidewater_land::noise::Random;
use tidewater_layout::{MaterialEntry, tide::Search};
use tidewater_material::{Material, Setting};
use tidewater_render::{Gpu, Options, Renderer};
use tidewater_scene::{Camera, Instance, Mesh, Model, Part, Scene};

use super::{
    measure::{TIMED, setting},
    table::{Table, named},
};
use crate::{
    commands::picture::median,
    materials::{self, Dressing, Opened, Wardrobe, Worn, studio},
};

const MATERIALS: usize = 200;
const SHAPES: usize = 50;
/// Each choice of these is a variant of the unlit effect, and so a pipeline.
const SWITCHES: [&str; 3] = ["USE_TEXTURE", "USE_VERTEX_COLOR", "USE_ALPHA_TEST"];
const EDITS: usize = 5;
/// The picture that a window on a software adapter comes down to while anything moves.
const COARSEST: [u32; 2] = [426, 240];

/// No two objects have both their shape and their material alike, so each is a draw.
pub(super) fn by_order(options: Options) -> Result<Table> {
    let gpu = Gpu::headless()?;
    gpu.check_size(options.size)?;
    let (scene, camera) =
        (field()?, Camera { eye: DVec3::new(0.0, -60.0, 260.0), at: DVec3::ZERO, fov: 50.0 });
    let cases = [
        ("both", true, true),
        ("sorting only", true, false),
        ("cache only", false, true),
        ("neither", false, false),
    ];
    let mut renderer = Renderer::new(&gpu, options);
    let mut frames = cases.map(|_| Vec::new());
    for _ in 0..=TIMED {
        for ((_, sort_draws, state_cache), frames) in cases.into_iter().zip(&mut frames) {
            renderer.set_options(Options { sort_draws, state_cache, shadows: false, ..options });
            let started = Instant::now();
            renderer.draw(&scene, &camera);
            let cpu_ms = started.elapsed().as_secs_f64() * 1e3;
            frames.push((cpu_ms, renderer.finish()?, started.elapsed().as_secs_f64() * 1e3));
        }
    }
    let figures = frames.map(|frames| {
        let (_, last, _) = &frames[frames.len() - 1];
        named([
            ("cpu_ms", median(frames[1..].iter().map(|frame| frame.0).collect())),
            ("frame_ms", median(frames[1..].iter().map(|frame| frame.2).collect())),
            ("distinct_pipelines", f64::from(1 << SWITCHES.len())),
            ("pipeline_changes", last.mesh_pipeline_changes.into()),
            ("material_changes", last.material_changes.into()),
            ("draws", last.draws.into()),
        ])
    });
    Ok(Table {
        title: format!(
            "{} objects with {MATERIALS} materials, with sorting and the state cache, {}",
            MATERIALS * SHAPES,
            setting(&gpu, options)
        ),
        cases: cases.map(|case| case.0.to_owned()).into_iter().zip(figures).collect(),
    })
}

fn field() -> Result<Scene> {
    let opened = Opened::built_in(materials::built_in("unlit").context("there is no unlit effect")?, &[]);
    let mut random = Random::new(1);
    let mut material = |index: usize| -> Arc<Material> {
        let switches =
            (0..).zip(SWITCHES).map(|(bit, name)| (name.to_owned(), Setting::Switch(index >> bit & 1 == 1)));
        let colour = Setting::Numbers([(); 3].map(|()| random.unit().into()).to_vec());
        let settings = switches.chain([("mainColor".to_owned(), colour)]).collect();
        Worn::new(
            &opened,
            &MaterialEntry { settings, ..MaterialEntry::of("unlit") },
            &Search::default(),
            Dressing::Plain,
        )
        .material
    };
    let materials = Vec::from_iter((0..MATERIALS).map(&mut material));
    let block = |index: usize| -> Arc<Mesh> {
        let mut builder = Builder::new();
        builder.cuboid([-0.7, -0.7, 0.0], [0.7, 0.7, 1.0 + 0.05 * index as f32]);
        builder.build().into()
    };
    let shapes = Vec::from_iter((0..SHAPES).map(block));
    let mut order = Vec::from_iter((0..MATERIALS * SHAPES).map(|index| (random.unit(), index)));
    order.sort_by(|a, b| a.0.total_cmp(&b.0));

    let (mut scene, mut instances) = (Scene::default(), Vec::new());
    for (place, (_, index)) in (0..).zip(order) {
        let part = Part {
            mesh: shapes[index / MATERIALS].clone(),
            ..Part::new(Mesh::default(), &materials[index % MATERIALS])
        };
        let model = scene.add_model(&Arc::new(Model { name: "block".to_owned(), parts: vec![part] }));
        let at = DVec3::new(f64::from(place % 100) - 49.5, f64::from(place / 100) - 49.5, 0.0) * 2.0;
        instances.push(Instance::new(model, at, Quat::IDENTITY));
    }
    scene.add_group(instances);
    Ok(scene)
}

/// From saving a file to the end of the first frame that shows it, as the workbench runs with its clock going.
pub(super) fn by_effect(options: Options) -> Result<Table> {
    let (gpu, folder) = (Gpu::headless()?, tempfile::tempdir()?);
    let options = Options {
        size: if gpu.is_software() { COARSEST } else { options.size },
        quality: gpu.suggested_quality(),
        complete: false,
        ..options
    };
    gpu.check_size(options.size)?;
    let (mut renderer, mut cases) = (Renderer::new(&gpu, options), Vec::new());
    let studio::Studio { mut scene, camera, .. } = studio::Studio::new("sphere", &[], 16.0 / 9.0)?;
    let search = Search { home: Some(folder.path().to_owned()), games: Vec::new() };
    for name in ["unlit", "ripple", "toon", "standard"] {
        let (text, file) =
            (materials::built_in(name).context("an effect is missing")?.text, format!("{name}.effect"));
        let mut wardrobe = Wardrobe::new(search.clone(), Dressing::Patterned, || {});
        let (mut built, mut shown) = (Vec::new(), Vec::new());
        for edit in 0..=EDITS {
            // A number that no driver's cache has seen.
            let gain = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH)?.subsec_micros();
            let changed = |text: String, start: &str| text.replace(start, &format!("{start}0.9{gain:06} * "));
            let edited = ["return CCFragOutput(", "s.albedo = "].into_iter().fold(text.to_owned(), changed);
            ensure!(edited != text, "`{name}` has nowhere to be edited");
            std::fs::write(folder.path().join(&file), edited)?;
            let (saved, mut built_ms) = (Instant::now(), None);
            wardrobe.want(vec![MaterialEntry::of(&file)]);
            while built_ms.is_none() || renderer.is_loading() {
                for (worn, _) in wardrobe.take() {
                    ensure!(!worn.is_broken() && !worn.is_outdated, "`{name}` does not compile");
                    scene.materials.insert(studio::NAME.to_owned(), worn.material.clone());
                    built_ms = Some(saved.elapsed().as_secs_f64() * 1e3);
                }
                if gpu.is_software() && renderer.refit(&scene) {
                    std::thread::sleep(Duration::from_millis(15));
                    continue;
                }
                scene.time += 0.03;
                renderer.draw(&scene, &camera);
                renderer.finish()?;
            }
            built.extend(built_ms.filter(|_| edit > 0));
            shown.extend((edit > 0).then(|| saved.elapsed().as_secs_f64() * 1e3));
        }
        let slowest = shown.iter().copied().fold(0.0, f64::max);
        let figures =
            [("translated_ms", median(built)), ("on_screen_ms", median(shown)), ("slowest_ms", slowest)];
        cases.push((name.to_owned(), named(figures)));
    }
    Ok(Table {
        title: format!("from saving an effect, medians of {EDITS} edits, {}", setting(&gpu, options)),
        cases,
    })
}
