//! What 500 lamps add to a night frame.

use anyhow::Result;
use glam::{DVec2, Vec3};
use tidewater_land::{Ground, noise::Random};
use tidewater_render::{Gpu, Options};
use tidewater_scene::{Camera, Light};

use super::{
    measure::{Case, TIMED, measure, setting},
    table::{Table, named},
};

const LAMPS: u32 = 500;
/// Metres of visibility.
const FOG: f64 = 300.0;

/// Where the next lamp stands, in metres to the right of the camera and ahead of it.
type Plan = fn(u32, &mut Random) -> DVec2;

/// Anywhere in view, out to 400 m.
fn town(_: u32, random: &mut Random) -> DVec2 {
    let ahead = 400.0 * random.between(0.002, 1.0).sqrt();
    DVec2::new((random.between(-0.5, 0.5) * ahead).into(), ahead.into())
}

/// In rows 5 m apart, right in front.
fn yard(index: u32, _: &mut Random) -> DVec2 {
    DVec2::new(f64::from(index % 20) - 9.5, f64::from(index / 20) + 3.0) * 5.0
}

pub(super) fn at_night(options: Options) -> Result<Table> {
    let gpu = Gpu::headless()?;
    let mut cases = Vec::new();
    for (weather, visibility) in [("", None), (", fog", Some(FOG))] {
        let case = |plan: Option<Plan>| -> Result<Case> {
            let mut case = Case::harbour(&gpu, options, |layout| {
                layout.sky.time = 0.0;
                layout.sky.visibility = visibility.or(layout.sky.visibility);
            })?;
            let added = plan.map(|plan| stand(plan, &case.camera, case.stage.ground()));
            // They join the layout's own, since its headlights move.
            case.edit = Some(Box::new(move |scene| match &added {
                Some(added) => scene.lights.extend(added),
                None => scene.lights.clear(),
            }));
            Ok(case)
        };
        let all = measure([case(None)?, case(Some(town))?, case(Some(yard))?])?;
        for (name, measured) in ["none", "town", "yard"].into_iter().zip(&all) {
            let mut figures = named([
                ("ratio", measured.frame_ms() / all[0].frame_ms()),
                ("lamps", measured.median(|stats| stats.lamps.into())),
                ("lamp_shadow_texels", measured.mean(|stats| stats.lamp_shadow_texels as f64)),
            ]);
            figures.extend(measured.figures());
            cases.push((format!("{name}{weather}"), figures));
        }
    }
    let setting = setting(&gpu, options);
    let title = format!("harbour at midnight with no lamps and with {LAMPS} more {setting}, {TIMED} frames");
    Ok(Table { title, cases })
}

/// Bare street lamps on the ground or the sea in front of a camera.
fn stand(plan: Plan, camera: &Camera, ground: &Ground) -> Vec<Light> {
    let (right, mut random) = (camera.axes()[0].truncate(), Random::new(1));
    let lamp = |index| {
        let at = camera.eye.truncate() + right.rotate(plan(index, &mut random));
        let floor = ground.height_or_sea(at);
        Light { colour: Vec3::new(1.35, 0.94, 0.52), ..Light::new(at.extend(floor + 6.0), 6_000.0) }
    };
    (0..LAMPS).map(lamp).collect()
}
