//! `tidewater open` for a Source map, or for what its compile left.

use anyhow::{Context, Result, anyhow};
use serde_json::json;
use tidewater_diagnosis::{Companions, Diagnosis, OpenMap};
use tidewater_input::{excerpt, open_file};
use tidewater_map::{Lighting, METRES_PER_UNIT, MapStage};
use tidewater_material::Quality;
use tidewater_render::Gpu;
use tidewater_vis::Progress;

use super::{
    map::{lacking, options},
    open::{PICTURE, closed, draw_instead},
    output,
};
use crate::{
    preferences::{Home, with_remembered_game},
    window::{
        self,
        map::{self, MapViewer, Visit},
    },
};

pub fn run(visit: Visit, as_json: bool) -> Result<()> {
    // The window reads it later, on another thread, which is too late for an exit status.
    open_file(&visit.path).with_context(|| format!("cannot read {}", visit.path.display()))?;
    let backend = Gpu::find_adapter()?.get_info().backend;
    let mut visit = Some(visit);
    let ended = window::run(backend, &mut visit, |visit, context, state| {
        MapViewer::new(visit, Home::find(), context, state)
    });
    match (ended, visit) {
        (Err(why), Some(visit)) => without_window(&visit, &why, as_json),
        (ended, _) => closed(ended, as_json),
    }
}

/// Prints the findings of the file that was named, and draws the map if there is one.
fn without_window(visit: &Visit, why: &str, as_json: bool) -> Result<()> {
    let (games, path) = (with_remembered_game(&visit.path, &visit.games), map::map_for(&visit.path));
    let read = path.as_ref().map(|path| map::read(path, &games, &Progress::new()));
    let opened = read.transpose().map_err(anyhow::Error::msg)?;
    let diagnosis = match opened.as_ref().filter(|_| path.as_ref() == Some(&visit.path)) {
        Some(opened) => diagnose(opened),
        None => map::judge(&visit.path, &games).map_err(anyhow::Error::msg)?.diagnosis,
    };
    match &opened {
        Some(opened) => draw(opened, visit, why)?,
        None => output::say(format_args!("No window was opened: {why}. There is no map beside it to draw.")),
    }
    let picture = opened.map(|_| PICTURE);
    if as_json {
        let findings = Vec::from_iter(diagnosis.rows().into_iter().map(|row| row.fault.finding()));
        return output::print_json(
            &json!({ "window": false, "reason": why, "picture": picture, "findings": findings }),
        );
    }
    picture.into_iter().try_for_each(|picture| output::print(format_args!("Wrote {picture}")))?;
    output::print(if diagnosis.faults.is_empty() {
        "Nothing is wrong.".to_owned()
    } else {
        map::as_text(&diagnosis)
    })
}

fn diagnose(opened: &OpenMap) -> Diagnosis {
    let (companions, _spinner) = (Companions::find(opened), output::progress("Checking the map", None));
    let mut diagnosis = opened.diagnose(&companions);
    diagnosis.extend(opened.diagnose_views(&companions, &Progress::new()).faults);
    diagnosis
}

fn draw(opened: &OpenMap, visit: &Visit, why: &str) -> Result<()> {
    let OpenMap { map, compiled, content, vis, .. } = opened;
    let mut stage = MapStage::new(map, compiled, content, Lighting::Own);
    let wanted = visit.camera.as_deref();
    let camera = map::view_named(&stage, wanted)
        .map_err(|views| anyhow!("--camera {}: {views}", excerpt(wanted.unwrap_or_default())))?;
    let cluster = compiled.cluster_at(camera.eye / METRES_PER_UNIT).filter(|_| opened.is_sealed());
    stage.update((map, compiled), 0.0, camera.eye, cluster.map(|cluster| vis.rough(cluster)));
    lacking(&stage.lacks).iter().for_each(|line| output::say(format_args!("note: {line}")));
    draw_instead(stage.scene(), &camera, options([1280, 720], visit.quality.unwrap_or(Quality::High)), why)
}
