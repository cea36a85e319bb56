//! The cost of the air beside that of lighting the scene, by both of its methods.

use anyhow::Result;
use glam::DVec3;
use tidewater_render::{AirMethod, Gpu, Options};

use super::{
    measure::{Case, TIMED, measure, pass_ms, setting},
    table::{Table, named},
};

pub(super) fn by_method(options: Options) -> Result<Table> {
    let gpu = Gpu::headless()?;
    let case = |air, visibility: Option<f64>| {
        Case::harbour(&gpu, Options { air, ..options }, |layout| {
            layout.sky.visibility = visibility.or(layout.sky.visibility)
        })
    };
    let mut high = case(Some(AirMethod::Marching), None)?;
    (high.camera.eye, high.camera.at, high.camera.fov) = (DVec3::new(0.0, -12e3, 8e3), DVec3::Y * 12e3, 50.0);
    // Ten metres in each frame, which keeps putting the camera's tables out of date.
    let mut climbing = case(None, None)?;
    climbing.climb = 10.0;
    let all = measure([case(None, None)?, case(None, Some(300.0))?, climbing, high])?;
    let figures = all.map(|measured| {
        let air = measured.mean(|stats| pass_ms(stats, "air") + pass_ms(stats, "sky tables"));
        let lighting = measured.mean(|stats| pass_ms(stats, "lighting"));
        named([
            ("air_ms", air),
            ("lighting_ms", lighting),
            ("air_over_lighting", air / lighting.max(1e-9)),
            ("clouds_ms", measured.median(|stats| pass_ms(stats, "clouds"))),
            ("frame_ms", measured.frame_ms()),
        ])
    });
    Ok(Table {
        title: format!("harbour's air and its tables {}, means of {TIMED} frames", setting(&gpu, options)),
        cases: ["clear", "fog", "climbing", "marched, 8 km"]
            .map(str::to_owned)
            .into_iter()
            .zip(figures)
            .collect(),
    })
}
