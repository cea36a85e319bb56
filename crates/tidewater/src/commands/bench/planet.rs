//! The planet: what it holds at each height, whether making it holds up a frame, and what it adds on the ground.

use std::time::Instant;

use anyhow::Result;
use tidewater_layout::{builtin, stage::Stage};
use tidewater_render::{FrameStats, Gpu, Options, Renderer};
use tidewater_scene::Scene;

use super::{
    measure::{Case, TIMED, measure, setting},
    table::{Figures, Table, named},
};
use crate::commands::{load, output, picture::median};

/// Metres from the camera to what it looks at, where each stage of the zoom ends.
const STAGES: [(&str, f64); 6] = [
    ("100 m", 1e2),
    ("3 km", 3e3),
    ("100 km", 1e5),
    ("1,000 km", 1e6),
    ("10,000 km", 1e7),
    ("20,000 km", 2e7),
];
/// Frames for each tenfold of the distance.
const PACE: f64 = 14.0;

/// The zoom out from the mountain layout, whose ground has the most triangles, as a window draws it.
pub(super) fn by_height(options: Options) -> Result<Table> {
    let gpu = Gpu::headless()?;
    gpu.check_size(options.size)?;
    let (layout, simulation) = load::layout("summit".as_ref())?;
    let mut stage = Stage::new(&layout, &simulation)?;
    let (first, mut renderer) =
        (stage.views()[0].1, Renderer::new(&gpu, Options { complete: false, ..options }));
    let mut frame = |renderer: &mut Renderer, distance: f64| -> Result<(f64, FrameStats)> {
        let (started, camera) = (Instant::now(), first.zoomed(distance, stage.ground()));
        stage.update(&simulation, 1.0, &camera);
        renderer.draw(stage.scene(), &camera);
        let stats = renderer.finish()?;
        Ok((started.elapsed().as_secs_f64() * 1e3, stats))
    };
    let (bar, mut cases, mut from) =
        (output::progress("Measuring", Some(STAGES.len() as u64)), Vec::new(), 10.0);
    frame(&mut renderer, from)?;
    for (name, to) in STAGES {
        let (steps, mut making) = ((PACE * (to / from).log10()).ceil(), Vec::new());
        for step in 1..=steps as u32 {
            making.push(frame(&mut renderer, from * (to / from).powf(f64::from(step) / steps))?.1);
        }
        let stopped = Instant::now();
        while renderer.is_loading() {
            making.push(frame(&mut renderer, to)?.1);
        }
        let waited = stopped.elapsed().as_secs_f64();
        let settled = (0..5).map(|_| frame(&mut renderer, to)).collect::<Result<Vec<_>>>()?;
        let most = |figure: fn(&FrameStats) -> f64| {
            making.iter().chain([&settled[0].1]).map(figure).fold(0.0, f64::max)
        };
        let figures = named([
            ("most_triangles", most(|it| it.ground.triangles as f64)),
            ("most_megabytes", most(|it| it.ground.bytes as f64 / 1e6)),
            ("frame_ms", median(settled.iter().map(|(ms, _)| *ms).collect())),
            ("ground_ms_settled", median(settled.iter().map(|(_, it)| it.ground.update_ms).collect())),
            ("ground_ms_making", median(making.iter().map(|it| it.ground.update_ms).collect())),
            ("ground_ms_worst", most(|it| it.ground.update_ms)),
            ("seconds_to_finish", waited),
        ]);
        cases.push((name.to_owned(), figures));
        from = to;
        bar.inc(1);
    }
    Ok(Table {
        title: format!("the planet on the way out from summit to each distance, {}", setting(&gpu, options)),
        cases,
    })
}

/// Each built-in layout from its first camera, with all that is outside its square and without.
pub(super) fn surroundings(options: Options) -> Result<Table> {
    let gpu = Gpu::headless()?;
    let of_layout = |name: &str| -> Result<(String, Figures)> {
        let (layout, simulation) = load::layout(name.as_ref())?;
        let half = layout.terrain.size() / 2.0;
        let case = |surroundings: bool, has_trees: bool| -> Result<Case> {
            let mut case = Case::new(&gpu, &layout, simulation.clone(), Options { surroundings, ..options })?;
            let groups = case.stage.scene().groups().iter();
            let outside = groups.filter(|(_, group)| {
                group.iter().all(|it| it.position.truncate().abs().max_element() > half)
            });
            let felled = Vec::from_iter(outside.map(|(id, _)| *id).filter(|_| !has_trees));
            case.edit =
                Some(Box::new(move |scene: &mut Scene| felled.iter().for_each(|id| scene.remove_group(*id))));
            Ok(case)
        };
        let [all, treeless, bare] =
            measure([case(true, true)?, case(true, false)?, case(false, false)?])?.map(|it| it.frame_ms());
        let figures = [
            ("with_ms", all),
            ("without_ms", bare),
            ("ground_over_without", treeless / bare),
            ("with_over_without", all / bare),
        ];
        Ok((name.to_owned(), named(figures)))
    };
    Ok(Table {
        title: format!(
            "the surroundings at ground level {}, medians of {TIMED} frames",
            setting(&gpu, options)
        ),
        cases: builtin::names().map(of_layout).collect::<Result<_>>()?,
    })
}
