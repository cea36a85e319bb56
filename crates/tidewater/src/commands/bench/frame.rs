//! Benchmarks of the renderer. The camera and the trains move in every frame, as they do in the window.

use anyhow::Result;
use glam::{DVec2, DVec3};
use tidewater_land::noise::Random;
use tidewater_layout::{Group, Layout, Place};
use tidewater_material::Quality;
use tidewater_rail::Simulation;
use tidewater_render::{Gpu, Options};
use tidewater_scene::Camera;

use super::{
    Table,
    measure::{Case, TIMED, measure, named},
};

pub(super) fn by_pass(size: [u32; 2]) -> Result<Table> {
    let gpu = Gpu::headless()?;
    let mut cases = Vec::new();
    // One at a time, so that the memory is its own.
    for quality in Quality::ALL {
        let [measured] = measure([Case::harbour(&gpu, Options::new(size, quality), |_| {})?])?;
        let mut figures = measured.figures();
        figures.extend(named([
            ("pipeline_changes", measured.median(|stats| stats.pipeline_changes.into())),
            ("first_frame_s", measured.first_frame),
            ("resident_mb", (measured.memory / 1_000_000) as f64),
        ]));
        cases.push((quality.to_string(), figures));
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
        let mut case = Case::new(&gpu, &layout, Simulation::default(), Options::new(size, Quality::High))?;
        case.camera = camera;
        let mut figures = measure([case])?[0].figures();
        figures.retain(|(name, _)| ["frame_ms", "prepare_ms", "draws", "triangles"].contains(&name.as_str()));
        cases.push((format!("{count} trees"), figures));
    }
    Ok(Table {
        title: format!("one view of a wood at {}x{}, high quality, on {}", size[0], size[1], gpu.name()),
        cases,
    })
}
