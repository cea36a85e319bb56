//! `tidewater render`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DVec3};
use serde_json::json;
use tidewater_input::{excerpt, nearest};
use tidewater_layout::{builtin, stage::Stage};
use tidewater_material::Quality;
use tidewater_rail::{Simulation, steps_in};
use tidewater_render::{FrameStats, Gpu, Options, Renderer};
use tidewater_scene::Camera;

use super::{
    load, output,
    picture::{self, Destination},
    settings, within,
};

const EXAMPLES: &str = "\
Examples:
  tidewater render -o harbour.png
  tidewater render harbour --camera quay --set sky.time=19:00 -o dusk.png
  tidewater render yard.tide --eye=-40,-60,12 --at=0,0,2 --fov 35 --size 1920x1080 -o yard.exr
  tidewater render engine.glb -o engine.png
  tidewater render yard.tide --seconds 30 --frames 50 --fps 25 -o film.png   (film-0001.png, ...)";

/// The most pixels in a picture: 8K. It takes about 2 GB of the device's memory.
const MOST_PIXELS: u64 = 7680 * 4320;

/// Draw a picture, with no display.
#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", settings::HELP), override_usage = "tidewater render [INPUT] -o <OUT> [OPTIONS]")]
pub struct Args {
    /// A .tide, .gltf or .glb file, the name of a built-in layout, or - for standard input
    #[arg(default_value = builtin::DEFAULT)]
    input: PathBuf,
    /// The picture: .png, or .exr for linear light
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    /// Where the camera is: metres east, north and up, or in a model's own axes and units
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    eye: Option<DVec3>,
    /// The point that it looks at
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    at: Option<DVec3>,
    /// Degrees from the bottom of the picture to the top [default: the camera's own, or 50 with --eye]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = within(0.1..=170.0))]
    fov: Option<f64>,
    /// A camera saved in the layout [default: the first]
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    /// Run the trains, water and clouds this long first, counted from the file's saved time
    #[arg(long, value_name = "S", default_value_t = 0.0, allow_negative_numbers = true, value_parser = within(0.0..=1e7))]
    seconds: f64,
    /// Draw a numbered sequence of this many pictures
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,
    /// Pictures in a second of the sequence
    #[arg(long, default_value_t = 30.0, allow_negative_numbers = true, value_parser = within(0.001..=1000.0))]
    fps: f64,
    /// low, medium or high
    #[arg(long, default_value_t = Quality::High)]
    quality: Quality,
    /// Change a setting; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// Print the adapter, the times and the counts as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, games: &[PathBuf]) -> Result<()> {
    let destination = Destination::new(&args.output)?;
    let aspect = f64::from(args.size[0]) / f64::from(args.size[1]);
    let load::Shown { mut layout, mut simulation, from_input, .. } = load::shown(&args.input, games, aspect)?;
    let mut options = Options::new(args.size, args.quality);
    settings::apply(&args.settings, &mut layout.sky, &mut options)?;
    let gpu = Gpu::headless()?;
    gpu.check_size(args.size)?;

    let start = simulation.time() + args.seconds;
    run_to(&mut simulation, start);
    let mut stage = super::stage(&layout, &simulation)?;
    let camera = args.view(&stage, from_input)?;
    let mut renderer = Renderer::new(&gpu, options);
    let pictures = args.frames.unwrap_or(1);
    let bar = output::progress("Drawing", Some(u64::from(pictures * renderer.frames_to_converge())));
    let (mut times, mut stats, mut files) = (Vec::new(), FrameStats::default(), Vec::new());
    for index in 0..pictures {
        let fraction = run_to(&mut simulation, start + f64::from(index) / args.fps);
        stage.update(&simulation, fraction, &camera);
        stats = picture::still(&mut renderer, stage.scene(), &camera, &bar, &mut times)?;
        let numbered = args.frames.map(|_| destination.numbered(index + 1));
        let file = numbered.as_ref().unwrap_or(&destination);
        file.save(&renderer)?;
        files.push(file.path.display().to_string());
    }
    drop(bar);

    if !args.json {
        let more = files.last().filter(|_| pictures > 1).map_or(String::new(), |last| format!(" to {last}"));
        return output::print(format_args!("Wrote {}{more}", files[0]));
    }
    output::print_json(&json!({
        "adapter": gpu.name(),
        "frame_ms": picture::median(times),
        "draws": stats.draws,
        "triangles": stats.triangles,
        "pipeline_changes": stats.pipeline_changes,
        "passes": stats.passes.iter().map(|pass| json!({ "name": pass.name, "ms": pass.ms })).collect::<Vec<_>>(),
        "water": stats.water.iter().map(|water| json!({ "height": water.height, "tier": water.tier.name(), "plane": water.plane })).collect::<Vec<_>>(),
        "files": files,
    }))
}

/// Steps until the clock has reached `time`, and says how far through the last step that was.
fn run_to(simulation: &mut Simulation, time: f64) -> f64 {
    let ahead = (time - simulation.time()) / tidewater_rail::STEP;
    let steps = (ahead - 1e-4).ceil().max(0.0);
    let bar = (steps as u64 > steps_in(600.0)).then(|| output::progress("Driving", Some(steps as u64)));
    for step in 0..steps as u64 {
        simulation.step();
        bar.iter().filter(|_| step.is_multiple_of(1024)).for_each(|bar| bar.set_position(step));
    }
    (1.0 + ahead - steps).clamp(0.0, 1.0)
}

impl Args {
    fn view(&self, stage: &Stage, from_input: DAffine3) -> Result<Camera> {
        let saved = named_view(stage, self.camera.as_deref())?;
        let own_fov = if self.eye.is_some() && self.camera.is_none() { 50.0 } else { saved.fov };
        let camera = Camera {
            eye: self.eye.map_or(saved.eye, |eye| from_input.transform_point3(eye)),
            at: self.at.map_or(saved.at, |at| from_input.transform_point3(at)),
            fov: self.fov.unwrap_or(own_fov),
        };
        ensure!(camera.eye != camera.at, "the camera looks at the point where it is: change --eye or --at");
        let ground = stage.ground().height(camera.eye.truncate());
        if camera.eye.z < ground {
            output::say(format_args!(
                "note: the camera is under the ground, which is at {ground:.1} m there; only a tunnel can be seen from inside"
            ));
        }
        Ok(camera)
    }
}

/// The layout's camera of this name, or its first.
pub fn named_view(stage: &Stage, name: Option<&str>) -> Result<Camera> {
    let views = stage.views();
    let Some(name) = name else { return Ok(views[0].1) };
    let names: Vec<&str> = views.iter().map(|(name, _)| name.as_str()).collect();
    match (views.iter().find(|(own, _)| own == name), nearest(name, names.iter().copied())) {
        (Some((_, camera)), _) => Ok(*camera),
        (None, Some(meant)) => bail!("the layout has no camera `{}`; did you mean `{meant}`?", excerpt(name)),
        (None, None) => bail!(
            "the layout has no camera `{}`; it has {}",
            excerpt(name),
            names[..names.len().min(20)].join(", ")
        ),
    }
}

pub fn size(text: &str) -> Result<[u32; 2]> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| *side > 0);
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    let [width, height] = sides.context("expected a width and a height, such as 1280x720")?;
    ensure!(
        u64::from(width) * u64::from(height) <= MOST_PIXELS,
        "a picture may have at most the pixels of 7680x4320"
    );
    Ok([width, height])
}

fn point(text: &str) -> Result<DVec3> {
    let coordinate = |text: &str| text.trim().parse().ok().filter(|value: &f64| value.abs() <= 1e8);
    let numbers: Option<Vec<f64>> = text.split(',').map(coordinate).collect();
    let point = numbers.and_then(|numbers| <[f64; 3]>::try_from(numbers).ok());
    Ok(point.context("expected three numbers within 100,000 km, such as -40,25.5,12")?.into())
}
