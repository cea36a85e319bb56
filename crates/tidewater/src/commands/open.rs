//! `tidewater open`, and `tidewater` alone.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde_json::json;
use tidewater_input::printable;
use tidewater_layout::builtin;
use tidewater_material::Quality;
use tidewater_render::{Gpu, Options, Renderer};

use super::{
    output,
    picture::{self, Destination},
    render::named_view,
};
use crate::window::{self, Opening, Staged};

const EXAMPLES: &str = "\
Examples:
  tidewater open                          the built-in layout
  tidewater open valley.tide --quality low
  tidewater open harbour --camera quay
  tidewater open engine.glb               a model, on a lawn

With no display, it writes tidewater.png and prints a minute of the trains' progress.";

const PICTURE: &str = "tidewater.png";

/// Open a layout in the editor, to build on it and drive its trains; or look at a model.
#[derive(clap::Parser)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .tide, .gltf or .glb file, the name of a built-in layout, or - for standard input
    #[arg(default_value = builtin::DEFAULT)]
    input: PathBuf,
    /// A camera saved in the layout [default: the first]
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    /// low, medium or high [default: chosen by the adapter]
    #[arg(long)]
    quality: Option<Quality>,
    /// Print what was done as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, games: &[PathBuf]) -> Result<()> {
    let spinner = output::progress("Building the scenery", None);
    let (staged, origin) = window::disk::open(&args.input, games)?;
    drop(spinner);
    Gpu::find_adapter()?;
    let mut opening = Some(Opening {
        camera: args.camera.as_deref().map(|name| named_view(&staged.stage, Some(name))).transpose()?,
        quality: args.quality,
        games: games.to_vec(),
        asks_system: std::env::var_os("TIDEWATER_DIALOGS").is_none_or(|whose| whose != "own"),
        staged,
        origin,
    });
    match (window::run(&mut opening), opening) {
        (Err(why), Some(opening)) => without_window(opening, &why, args.json),
        (Err(why), None) => Err(anyhow!("the window failed: {why}")),
        (Ok(()), _) if args.json => output::print_json(&json!({ "window": true })),
        (Ok(()), _) => Ok(()),
    }
}

fn without_window(opening: Opening, why: &str, as_json: bool) -> Result<()> {
    let Opening { staged: Staged { mut stage, mut simulation, .. }, camera, quality, .. } = opening;
    let camera = camera.unwrap_or(stage.views()[0].1);
    output::say(format_args!("No window was opened: {why}. Drawing {PICTURE} instead."));
    let destination = Destination::new(PICTURE.as_ref())?;
    let mut renderer =
        Renderer::new(&Gpu::headless()?, Options::new([1280, 720], quality.unwrap_or(Quality::High)));
    stage.update(&simulation, 1.0, &camera);
    let bar = output::progress("Drawing", Some(renderer.frames_to_converge().into()));
    picture::still(&mut renderer, stage.scene(), &camera, &bar, &mut Vec::new())?;
    drop(bar);
    destination.save(&renderer)?;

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
