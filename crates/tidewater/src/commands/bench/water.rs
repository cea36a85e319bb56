//! The cost of each tier of water, and of water that is out of sight.

use anyhow::Result;
use glam::DVec3;
use tidewater_layout::WaterStyle;
use tidewater_render::{Gpu, Options};
use tidewater_scene::Camera;

use super::{
    measure::{Case, Measured, Motion, TIMED, measure, pass_ms, setting},
    table::{Figures, Table, named},
};
use crate::commands::viewpoint::named_view;

/// Harbour's cameras that have most water in them.
const VIEWS: [&str; 4] = ["shore", "quay", "tide", "mill"];

pub(super) fn by_tier(options: Options) -> Result<Table> {
    let gpu = Gpu::headless()?;
    let case = |key: Option<(&str, bool)>| {
        Case::harbour(&gpu, options, |layout| {
            let switches = WaterStyle::SWITCHES.map(|name| key.filter(|key| key.0 == name).map(|key| key.1));
            layout.water.iter_mut().for_each(|water| water.style.switches = switches);
        })
    };
    let mut tiers =
        [case(Some(("force_cheap", true)))?, case(Some(("force_expensive", false)))?, case(None)?];
    // Under a still camera the shadow maps are kept, which leaves the water its largest share of the frame.
    tiers.iter_mut().for_each(|case| case.motion = Motion::Trains);
    let mut cases = Vec::new();
    for name in VIEWS {
        let view = named_view(tiers[0].stage.views(), Some(name))?;
        tiers.iter_mut().for_each(|case| case.cut_to(view));
        let [cheap, medium, expensive] = measure(tiers.each_mut())?;
        let mut figures = compared(&expensive, &cheap);
        figures.insert(3, ("medium_ratio".to_owned(), medium.frame_ms() / cheap.frame_ms()));
        cases.push((name.to_owned(), figures));
    }

    // The sea lies under all the land, so from inland it is in the camera's field and out of its sight.
    let [dry, _, wet] = &mut tiers;
    dry.edit = Some(Box::new(|scene| scene.waters.clear()));
    // An edit copies the scene, so both are given one.
    wet.edit = Some(Box::new(|_| {}));
    let eye = DVec3::new(0.0, 600.0, 0.0);
    let eye = eye.with_z(wet.stage.ground().height(eye.truncate()) + 3.0);
    [&mut *dry, &mut *wet]
        .into_iter()
        .for_each(|case| case.cut_to(Camera { eye, at: eye - DVec3::Y, fov: 50.0 }));
    let [dry, wet] = measure([dry, wet])?;
    cases.push(("out of sight".to_owned(), compared(&wet, &dry)));
    let setting = setting(&gpu, options);
    Ok(Table {
        title: format!(
            "harbour's water against cheap water or, out of sight, none {setting}, medians of {TIMED} frames"
        ),
        cases,
    })
}

fn compared(case: &Measured, base: &Measured) -> Figures {
    named([
        ("frame_ms", case.frame_ms()),
        ("base_ms", base.frame_ms()),
        ("ratio", case.frame_ms() / base.frame_ms()),
        ("reflections_ms", case.median(|stats| pass_ms(stats, "reflections"))),
        ("water_ms", case.median(|stats| pass_ms(stats, "water") + pass_ms(stats, "banks"))),
        ("surfaces", case.median(|stats| stats.water.len() as f64)),
        ("more_draws", case.median(|stats| stats.draws.into()) - base.median(|stats| stats.draws.into())),
    ])
}
