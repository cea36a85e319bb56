//! Benchmarks of the renderer. The camera and the trains move in every frame, as they do in the window.

use std::time::Instant;

use anyhow::Result;
use glam::{DVec2, DVec3};
use tidewater_land::noise::Random;
use tidewater_layout::{Group, Layout, Place, builtin, stage::Stage};
use tidewater_material::Quality;
use tidewater_rail::Simulation;
use tidewater_render::{FrameStats, Gpu, Options, Renderer};
use tidewater_scene::Camera;

use super::Table;
use crate::commands::{load, output, picture::median};

/// Frames that compile shaders and make the ground, and then frames that are timed.
const WARM_UP: u32 = 3;
const TIMED: u32 = 15;

pub(super) fn by_pass(size: [u32; 2]) -> Result<Table> {
    let gpu = Gpu::headless()?;
    let mut cases = Vec::new();
    for quality in Quality::ALL {
        let (layout, simulation) = load::layout(builtin::DEFAULT.as_ref())?;
        cases.push((
            quality.to_string(),
            measure(&gpu, &layout, simulation, None, Options::new(size, quality))?,
        ));
    }
    Ok(Table {
        title: format!("harbour at {}x{} on {}, medians of {TIMED} frames", size[0], size[1], gpu.name()),
        cases,
    })
}

pub(super) fn by_count(size: [u32; 2]) -> Result<Table> {
    let gpu = Gpu::headless()?;
    let camera = Camera { eye: DVec3::new(0.0, -1100.0, 500.0), at: DVec3::ZERO, fov: 50.0 };
    let mut cases = Vec::new();
    for count in [500, 5_000, 50_000] {
        let mut random = Random::new(1);
        let mut place = || {
            let at = DVec2::new(random.between(-500.0, 500.0).into(), random.between(-500.0, 500.0).into());
            Place { at, heading: random.between(0.0, 360.0).into(), scale: 1.0 }
        };
        let wood = Group { model: "pine".to_owned(), places: (0..count).map(|_| place()).collect() };
        let layout = Layout { groups: vec![wood], ..Layout::default() };
        let mut figures =
            measure(&gpu, &layout, Simulation::default(), Some(camera), Options::new(size, Quality::High))?;
        figures.retain(|(name, _)| ["frame_ms", "prepare_ms", "draws", "triangles"].contains(&name.as_str()));
        cases.push((format!("{count} trees"), figures));
    }
    Ok(Table {
        title: format!("one view of a wood at {}x{}, high quality, on {}", size[0], size[1], gpu.name()),
        cases,
    })
}

fn measure(
    gpu: &Gpu,
    layout: &Layout,
    mut simulation: Simulation,
    camera: Option<Camera>,
    options: Options,
) -> Result<Vec<(String, f64)>> {
    gpu.check_size(options.size)?;
    let bar = output::progress("Measuring", Some((WARM_UP + TIMED).into()));
    let started = Instant::now();
    let mut stage = Stage::new(layout, &simulation)?;
    let mut renderer = Renderer::new(gpu, options);
    let mut camera = camera.unwrap_or(stage.views()[0].1);
    let (mut frames, mut first_frame, mut memory) = (Vec::<(f64, FrameStats)>::new(), 0.0, 0);
    for frame in 0..WARM_UP + TIMED {
        let frame_started = Instant::now();
        let leader =
            |simulation: &Simulation| simulation.vehicles().next().map(|vehicle| vehicle.pose(1.0).position);
        let before = leader(&simulation);
        simulation.run(0.03);
        let moved = leader(&simulation).zip(before).map_or(DVec3::X * 2.0, |(now, before)| now - before);
        (camera.eye, camera.at) = (camera.eye + moved, camera.at + moved);
        stage.update(&simulation, 1.0, &camera);
        renderer.draw(stage.scene(), &camera);
        let stats = renderer.finish()?;
        match frame {
            0 => first_frame = started.elapsed().as_secs_f64(),
            WARM_UP.. => frames.push((frame_started.elapsed().as_secs_f64() * 1e3, stats)),
            _ => {}
        }
        memory = memory.max(memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem));
        bar.inc(1);
    }

    let middle =
        |figure: &dyn Fn(&FrameStats) -> f64| median(frames.iter().map(|(_, stats)| figure(stats)).collect());
    let mut figures = vec![("frame_ms".to_owned(), median(frames.iter().map(|(ms, _)| *ms).collect()))];
    for pass in frames.last().iter().flat_map(|(_, stats)| &stats.passes).filter(|pass| pass.ms.is_some()) {
        let time = |stats: &FrameStats| {
            stats.passes.iter().find(|other| other.name == pass.name).and_then(|other| other.ms)
        };
        figures.push((
            format!("{}_ms", pass.name.replace([' ', '-'], "_")),
            middle(&|stats| time(stats).unwrap_or(0.0)),
        ));
    }
    let counts = [
        ("prepare_ms", middle(&|stats| stats.prepare_ms)),
        ("draws", middle(&|stats| stats.draws.into())),
        ("triangles", middle(&|stats| stats.triangles as f64)),
        ("pipeline_changes", middle(&|stats| stats.pipeline_changes.into())),
        ("first_frame_s", first_frame),
        ("resident_mb", (memory / 1_000_000) as f64),
    ];
    figures.extend(counts.map(|(name, value)| (name.to_owned(), value)));
    Ok(figures)
}
