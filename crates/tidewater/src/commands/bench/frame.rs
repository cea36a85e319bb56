//! Benchmarks of the renderer. The camera and the trains move in every frame, as they do in the window.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3};
use tidewater_land::noise::Random;
use tidewater_layout::{Group, Layout, Place};
use tidewater_material::Quality;
use tidewater_rail::Simulation;
use tidewater_render::{Gpu, Options};
use tidewater_scene::Camera;

use super::{
    measure::{Case, TIMED, measure},
    peak,
    table::{Figures, Table, named},
};

pub(super) fn by_pass(size: [u32; 2]) -> Result<Table> {
    let apart = Quality::ALL.map(|quality| in_another_process(size, quality));
    let gpu = Gpu::headless()?;
    let [low, medium, high] =
        Quality::ALL.map(|quality| Case::harbour(&gpu, Options::new(size, quality), |_| {}));
    let all = measure([low?, medium?, high?])?;
    let mut cases = Vec::new();
    for ((quality, measured), apart) in Quality::ALL.into_iter().zip(&all).zip(apart) {
        let mut figures = measured.figures();
        figures.extend(named([
            ("pipeline_changes", measured.median(|stats| stats.pipeline_changes.into())),
            ("over_high", measured.frame_ms() / all[Quality::High as usize].frame_ms()),
        ]));
        figures.extend(apart?);
        cases.push((quality.to_string(), figures));
    }
    Ok(Table {
        title: format!("harbour at {}x{} on {}, medians of {TIMED} frames", size[0], size[1], gpu.name()),
        cases,
    })
}

/// The figures that only a process which has done nothing else can give.
pub(super) fn alone(options: Options) -> Result<Figures> {
    let [measured] = measure([Case::harbour(&Gpu::headless()?, options, |_| {})?])?;
    let peak = peak::bytes("self").unwrap_or(measured.memory);
    Ok(named([("first_frame_s", measured.first_frame), ("resident_mb", (peak / 1_000_000) as f64)]))
}

fn in_another_process([width, height]: [u32; 2], quality: Quality) -> Result<Figures> {
    let outcome = Command::new(std::env::current_exe()?)
        .args(["bench", "--alone", "--size", &format!("{width}x{height}"), "--quality", &quality.to_string()])
        .output()
        .context("cannot start a second process to measure memory in")?;
    ensure!(
        outcome.status.success(),
        "measuring `{quality}` alone failed: {}",
        String::from_utf8_lossy(&outcome.stderr).trim()
    );
    Ok(serde_json::from_slice(&outcome.stdout)?)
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
        let figures = measure([case])?[0].figures_among(&["frame_ms", "prepare_ms", "draws", "triangles"]);
        cases.push((format!("{count} trees"), figures));
    }
    Ok(Table {
        title: format!("one view of a wood at {}x{}, high quality, on {}", size[0], size[1], gpu.name()),
        cases,
    })
}
