//! `tidewater open`, and `tidewater` alone.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::json;
use tidewater_input::{excerpt, printable};
use tidewater_layout::builtin;
use tidewater_material::Quality;
use tidewater_render::{Gpu, Options, Renderer};
use tidewater_scene::{Camera, Scene};

use super::{
    input::Input,
    output,
    picture::{self, Destination},
    preview,
    viewpoint::named_view,
    visit,
};
use crate::{
    materials::{
        Dressing, Opened,
        studio::{self, Studio},
    },
    preferences::Home,
    window::{self, Bench, Editor, Opening, Staged, Workbench, map::Visit},
};

const EXAMPLES: &str = "\
Examples:
  tidewater open                          the built-in layout
  tidewater open valley.tide --quality low
  tidewater open harbour --camera quay
  tidewater open engine.glb               a model, on a lawn
  tidewater open pond.effect --mesh plane a material, in the workbench
  tidewater open toon                     a built-in effect
  tidewater open canals.vmf               a Source map, with what is wrong with it
  tidewater open canals.log               a compile log, with the map beside it

With no display, it writes tidewater.png and prints a minute of the trains' progress, or a map's findings.";

const WORK_IS_KEPT: &str = ". Any unsaved work is kept, and offered at the next start";

pub(super) const PICTURE: &str = "tidewater.png";

/// Open a layout in the editor, to build on it and drive its trains; look at a model or a Source map; or work on a material.
#[derive(clap::Parser)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A layout, an XTrackCAD plan, a glTF model, a material, a .vmf, .log, .bsp or .prt, the name of a built-in layout or effect, or - for standard input
    #[arg(default_value = builtin::DEFAULT)]
    input: PathBuf,
    /// A camera saved in the layout, or a view of a map [default: the first]
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    /// low, medium or high [default: as in the settings, where it starts as automatic]
    #[arg(long)]
    quality: Option<Quality>,
    /// Print what was done as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    choices: preview::Choices,
}

pub fn run(args: &Args, games: &[PathBuf]) -> Result<()> {
    let asks_system = std::env::var_os("TIDEWATER_DIALOGS").is_none_or(|whose| whose != "own");
    let viewer = || {
        args.choices.forbid()?;
        let (path, camera, quality) = (args.input.clone(), args.camera.clone(), args.quality);
        visit::run(Visit { path, camera, quality, games: games.to_vec(), asks_system }, args.json)
    };
    if window::map::takes(&args.input) {
        return viewer();
    }
    let read = match Input::read(&args.input, games)? {
        Input::Material(opened) => return workbench(args, &opened, games, asks_system),
        Input::Log(_) if args.input.extension().is_some() => return viewer(),
        Input::Map(_) | Input::CompiledMap(_) | Input::Portals(_) | Input::Log(_) => {
            bail!(
                "the map viewer follows a file whose name ends in .vmf, .log, .bsp or .prt; `check` reads this as it is"
            )
        }
        read => read,
    };
    args.choices.forbid()?;
    let spinner = output::progress("Building the scenery", None);
    let (staged, origin) = window::disk::staged(read, &args.input, games)?;
    drop(spinner);
    let backend = Gpu::find_adapter()?.get_info().backend;
    let mut opening = Some(Opening {
        camera: args
            .camera
            .as_deref()
            .map(|name| named_view(staged.stage.views(), Some(name)))
            .transpose()?,
        quality: args.quality,
        games: games.to_vec(),
        asks_system,
        staged,
        origin,
    });
    let ended = window::run(backend, &mut opening, |opening, context, state| {
        Editor::new(opening, Home::find(), context, state)
    });
    match (ended, opening) {
        (Err(why), Some(opening)) => without_window(opening, &why, args.json),
        (ended, _) => closed(ended.map_err(|why| why + WORK_IS_KEPT), args.json),
    }
}

pub(super) fn closed(ended: Result<(), String>, as_json: bool) -> Result<()> {
    ended.map_err(|why| anyhow!("the window failed: {why}"))?;
    if as_json { output::print_json(&json!({ "window": true })) } else { Ok(()) }
}

fn workbench(args: &Args, opened: &Opened, games: &[PathBuf], asks_system: bool) -> Result<()> {
    ensure!(args.camera.is_none(), "--camera is for a layout");
    ensure!(args.input.as_os_str() != "-", "the workbench follows a file, and cannot read standard input");
    let (entry, mut sky) = (args.choices.entry(&args.input.to_string_lossy()), studio::sky());
    let mut options = picture_options(args.quality);
    let worn =
        preview::wear((opened, entry.clone()), (&[], &mut sky, &mut options), games, Dressing::Patterned)?;
    let shape = args.choices.shape().unwrap_or_else(|| studio::shape_for(&worn).to_owned());
    let mut studio =
        Studio::new(&shape, games, 4.0 / 3.0).with_context(|| format!("--mesh {}", excerpt(&shape)))?;
    studio.show(&worn);
    let backend = Gpu::find_adapter()?.get_info().backend;
    let mut bench =
        Some(Bench { entry, shape, studio, quality: args.quality, games: games.to_vec(), asks_system });
    let ended = window::run(backend, &mut bench, |bench, context, state| {
        Workbench::new(bench, Home::find(), context, state)
    });
    match (ended, bench) {
        (Err(why), Some(Bench { studio: Studio { scene, camera, .. }, .. })) => {
            draw_instead(&scene, &camera, picture_options(args.quality), &why)?;
            if args.json {
                return output::print_json(&json!({ "window": false, "reason": why, "picture": PICTURE }));
            }
            output::print(format_args!("Wrote {PICTURE}"))
        }
        (ended, _) => closed(ended.map_err(|why| why + WORK_IS_KEPT), args.json),
    }
}

fn picture_options(quality: Option<Quality>) -> Options {
    Options::new([1280, 720], quality.unwrap_or(Quality::High))
}

pub(super) fn draw_instead(scene: &Scene, camera: &Camera, options: Options, why: &str) -> Result<()> {
    output::say(format_args!("No window was opened: {why}. Drawing {PICTURE} instead."));
    let destination = Destination::new(PICTURE.as_ref())?;
    let mut renderer = Renderer::new(&Gpu::headless()?, options);
    let bar = output::progress("Drawing", Some(renderer.frames_to_converge().into()));
    picture::still(&mut renderer, scene, camera, &bar, &mut Vec::new())?;
    drop(bar);
    destination.save(&renderer)
}

fn without_window(opening: Opening, why: &str, as_json: bool) -> Result<()> {
    let Opening { staged: Staged { mut stage, mut simulation, .. }, camera, quality, .. } = opening;
    let camera = camera.unwrap_or(stage.views()[0].1);
    stage.update(&simulation, 1.0, &camera);
    draw_instead(stage.scene(), &camera, picture_options(quality), why)?;

    let (mut lines, mut progress) = (vec![format!("Wrote {PICTURE}")], Vec::new());
    let starts: Vec<_> =
        simulation.trains().map(|(train, _)| simulation.lead(train).pose(1.0).rolled).collect();
    for _ in 0..6 {
        simulation.run(10.0);
        for ((train, name), start) in simulation.trains().zip(&starts) {
            let (time, speed, pose) =
                (simulation.time(), simulation.speed(train), simulation.lead(train).pose(1.0));
            let (gone, at) = ((pose.rolled - start).abs(), pose.position);
            if gone > 0.0 {
                let (name, speed) = (printable(name), speed.abs() * 3.6);
                lines.push(format!(
                    "{time:5.0} s  {name} has gone {gone:.0} m, to ({:.0}, {:.0}), at {speed:.0} km/h",
                    at.x, at.y
                ));
            }
            progress.push(json!({ "time": time, "train": name, "position": at.to_array(), "speed": speed }));
        }
    }
    if as_json {
        return output::print_json(
            &json!({ "window": false, "reason": why, "picture": PICTURE, "progress": progress }),
        );
    }
    if lines.len() == 1 {
        lines.push("No train moves in the first minute.".to_owned());
    }
    output::print(lines.join("\n"))
}
