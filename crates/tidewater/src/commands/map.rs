//! Drawing a Source map, for `render`, `open` and `convert`.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DVec3};
use tidewater_diagnosis::OpenMap;
use tidewater_game::Content;
use tidewater_input::{Source, counted, excerpt};
use tidewater_map::{Lacks, Lighting, METRES_PER_UNIT, MapStage, Scenery};
use tidewater_material::Quality;
use tidewater_render::{Options, WaterPlanes};
use tidewater_scene::{Camera, Scene};
use tidewater_vis::Progress;

use super::{output, settings, viewpoint::Viewpoint};
use crate::preferences::with_remembered_game;

/// As the game draws: one true reflection a frame, which holds entities only if its water asks.
pub fn options(size: [u32; 2], quality: Quality) -> Options {
    Options { water_planes: WaterPlanes::Game, water_force_entities: false, ..Options::new(size, quality) }
}

/// The game's content for an input, which may be standard input.
pub fn content_for(input: &Path, games: &[PathBuf]) -> Content {
    Content::find(Some(input).filter(|path| path.is_file()), &with_remembered_game(input, games))
}

/// Reads and compiles a map that is to be drawn or written. What could not be read of it is shown, and a leak named.
pub fn open(source: Source, input: &Path, games: &[PathBuf]) -> Result<OpenMap> {
    let path = Some(input).filter(|path| path.is_file());
    let opened = OpenMap::open(source, path, Arc::new(content_for(input, games)));
    output::show_remarks(&opened.map.remarks);
    ensure!(opened.is_map(), "cannot open {}: it is not a map", input.display());
    if opened.compiled.leak.is_some() {
        output::say("warning: the map leaks; `tidewater check` says where");
    }
    Ok(opened)
}

/// The map at a path as plain geometry, with no light of its own.
pub fn scenery(input: &Path, games: &[PathBuf]) -> Result<Scene> {
    let source = Source::read(input).with_context(|| format!("cannot read {}", input.display()))?;
    let OpenMap { map, compiled, content, .. } = open(source, input, games)?;
    output::say("note: its lights, sky and 3D skybox are left out, and its models are boxes");
    Ok(Scenery::new(&map, &compiled, &content, false).scene())
}

/// A map, ready to be drawn.
pub struct Staged {
    opened: OpenMap,
    stage: MapStage,
    is_culled: bool,
}

impl Staged {
    /// Takes each `KEY=VALUE` of `--set` and each `--fire`, and says what the picture will lack.
    pub fn new(opened: OpenMap, typed: &[String], inputs: &[String], options: &mut Options) -> Result<Self> {
        let (mut lighting, mut is_culled, mut others) = (Lighting::Own, true, Vec::new());
        for setting in typed {
            let context = || format!("--set {}", excerpt(setting));
            let (key, value) = settings::split(setting).with_context(context)?;
            match &*key.to_lowercase() {
                "mat_fullbright" if settings::switch(&value).with_context(context)? => {
                    lighting = Lighting::Even
                }
                "mat_fullbright" => lighting = Lighting::Own,
                "occlusion_culling" => is_culled = settings::switch(&value).with_context(context)?,
                key if key.starts_with("sky.") => {
                    bail!(
                        "{}: a map has its own sun and fog, from its light_environment and env_fog_controller",
                        context()
                    )
                }
                _ => others.push(setting.clone()),
            }
        }
        settings::apply(&others, &mut Default::default(), options)?;
        let spinner = output::progress("Lighting the map", None);
        let mut stage = MapStage::new(&opened.map, &opened.compiled, &opened.content, lighting);
        drop(spinner);
        for input in inputs {
            fire(&mut stage, input).with_context(|| format!("--fire {}", excerpt(input)))?;
        }
        lacking(&stage.lacks).iter().for_each(|line| output::say(format_args!("note: {line}")));
        Ok(Self { opened, stage, is_culled })
    }

    /// The camera that the flags ask for, in metres.
    pub fn camera(&self, viewpoint: &Viewpoint) -> Result<Camera> {
        viewpoint.among(self.stage.views(), DAffine3::from_scale(DVec3::splat(METRES_PER_UNIT)))
    }

    /// The scene at a time, with only what the camera's cluster can see.
    pub fn scene(&mut self, seconds: f64, camera: &Camera) -> &Scene {
        let OpenMap { map, compiled, vis, .. } = &self.opened;
        let cluster = compiled.cluster_at(camera.eye / METRES_PER_UNIT).filter(|_| self.is_culled);
        // A map that leaks has no PVS in the game either.
        let seen =
            cluster.filter(|_| compiled.leak.is_none()).and_then(|it| vis.row(it, &Progress::new()).ok());
        self.stage.update((map, compiled), seconds, camera.eye, seen);
        self.stage.scene()
    }
}

/// `TARGET,INPUT,PARAMETER,DELAY`, as Hammer writes an output. The last two may be left out.
fn fire(stage: &mut MapStage, text: &str) -> Result<()> {
    let inputs = tidewater_map::Logic::inputs();
    let fields = Vec::from_iter(text.split(',').map(str::trim).chain(["", ""]));
    let [target, input, parameter, delay, ..] = fields[..] else {
        bail!("expected a name and an input, as in lock,Open")
    };
    ensure!(inputs.iter().any(|it| it.eq_ignore_ascii_case(input)), "the inputs are {}", inputs.join(", "));
    let is_number = |text: &str| text.parse().is_ok_and(f64::is_finite);
    ensure!(
        !input.to_lowercase().starts_with("set") || is_number(parameter),
        "{input} needs a number after it"
    );
    ensure!(delay.is_empty() || is_number(delay), "the delay must be a number of seconds");
    if stage.logic.fire(target, input, parameter, delay.parse().unwrap_or(0.0)) == 0 {
        let names = stage.logic.lifts.iter().map(|lift| lift.name.as_deref().unwrap_or("func_water_analog"));
        let names = Vec::from_iter(names.take(20).map(excerpt));
        ensure!(
            !names.is_empty(),
            "the map has no func_water_analog, and nothing else of that name or class"
        );
        bail!("nothing has that name or class; the water that moves is {}", names.join(", "));
    }
    Ok(())
}

/// What a picture of a map lacks, a line for each.
pub fn lacking(Lacks { textures, models, decals, lights, sky }: &Lacks) -> Vec<String> {
    let lines = [
        (*textures > 0)
            .then(|| format!("drawn plain, for want of their textures: {}", counted(*textures, "material"))),
        sky.then(|| "the skybox's pictures were not found, so a clear sky stands in".to_owned()),
        (*models > 0).then(|| format!("drawn as boxes: {}", counted(*models, "model"))),
        (*decals > 0).then(|| format!("left out: {} or overlays", counted(*decals, "decal"))),
        lights.then(|| "the map has no lights, so it is lit evenly".to_owned()),
    ];
    lines.into_iter().flatten().collect()
}
