//! What is saved by leaving out all that the hills hide.

use anyhow::{Context, Result};
use glam::DVec3;
use tidewater_layout::builtin;
use tidewater_render::{Gpu, Options};
use tidewater_scene::Camera;

use super::{
    measure::{Case, measure, setting},
    table::{Table, named},
};
use crate::commands::load;

/// The camera rides over the front of each layout's first train, and looks along the line.
pub(super) fn culled_and_not(options: Options) -> Result<Table> {
    let gpu = Gpu::headless()?;
    let mut cases = Vec::new();
    for name in builtin::names() {
        let case = |occlusion_culling: bool| -> Result<Case> {
            let (layout, simulation) = load::layout(name.as_ref())?;
            let pose = simulation.vehicles().next().context("the layout has no train")?.pose(1.0);
            let eye = pose.position + 6.0 * DVec3::Z;
            let mut case = Case::new(&gpu, &layout, simulation, Options { occlusion_culling, ..options })?;
            case.camera = Camera { eye, at: eye + pose.rotation * DVec3::X, fov: 50.0 };
            Ok(case)
        };
        let [culled, whole] = measure([case(true)?, case(false)?])?;
        let triangles = [&culled, &whole].map(|measured| measured.median(|stats| stats.triangles as f64));
        let figures = named([
            ("frame_ms", culled.frame_ms()),
            ("unculled_frame_ms", whole.frame_ms()),
            ("triangles", triangles[0]),
            ("unculled_triangles", triangles[1]),
            ("prepare_ms", culled.median(|stats| stats.prepare_ms)),
            ("unculled_prepare_ms", whole.median(|stats| stats.prepare_ms)),
        ]);
        cases.push((name.to_owned(), figures));
    }
    Ok(Table { title: format!("riding with a train {}", setting(&gpu, options)), cases })
}
