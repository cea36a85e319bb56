//! How much of the sun's shadow maps is drawn again, by what moves.

use anyhow::Result;
use tidewater_render::{Gpu, Options};

use super::{
    measure::{Case, Motion, TIMED, measure, pass_ms, setting},
    table::{Table, named},
};

pub(super) fn by_motion(options: Options) -> Result<Table> {
    let gpu = Gpu::headless()?;
    let case = |motion| -> Result<Case> {
        let mut case = Case::harbour(&gpu, options, |_| {})?;
        case.motion = motion;
        Ok(case)
    };
    let (mut sun, mut minutes) = (case(Motion::Nothing)?, 0.0_f64);
    // A minute's travel in each frame, as when the user drags the time.
    sun.edit = Some(Box::new(move |scene| {
        minutes += 1.0;
        scene.sky.sun = scene.sky.sun.rotate_z(-(minutes / 4.0).to_radians());
    }));
    let all = measure([case(Motion::Nothing)?, case(Motion::Trains)?, case(Motion::Following)?, sun])?;
    let figures = all.map(|measured| {
        named([
            ("shadows_ms", measured.mean(|stats| pass_ms(stats, "shadows"))),
            ("shadow_texels", measured.mean(|stats| stats.shadow_texels as f64)),
            ("draws", measured.mean(|stats| stats.draws.into())),
            ("triangles", measured.mean(|stats| stats.triangles as f64)),
            ("prepare_ms", measured.mean(|stats| stats.prepare_ms)),
        ])
    });
    Ok(Table {
        title: format!("harbour by what moves {}, means of {TIMED} frames", setting(&gpu, options)),
        cases: ["nothing", "train", "camera", "sun"].map(str::to_owned).into_iter().zip(figures).collect(),
    })
}
