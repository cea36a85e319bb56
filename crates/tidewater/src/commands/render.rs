//! `tidewater render`.

use std::{path::PathBuf, sync::Arc, time::Instant};

use anyhow::{Context, Result, ensure};
use glam::DAffine3;
use serde_json::json;
use tidewater_input::{Source, excerpt};
use tidewater_jobs::Referee;
use tidewater_layout::{builtin, stage::Stage};
use tidewater_map::METRES_PER_UNIT;
use tidewater_material::{Material, Quality};
use tidewater_rail::{Simulation, steps_in};
use tidewater_render::{FrameStats, Gpu, Options, Renderer, Swatch};
use tidewater_scene::{Camera, Scene};

use super::{
    input::Input,
    load, map, output,
    picture::{self, Destination},
    preview, settings,
    viewpoint::Viewpoint,
    within,
};

use crate::materials::{
    Dressing, Opened, Worn,
    studio::{self, Studio},
};

const EXAMPLES: &str = "\
Examples:
  tidewater render -o harbour.png
  tidewater render harbour --camera quay --set sky.time=19:00 -o dusk.png
  tidewater render yard.tide --eye=-40,-60,12 --at=0,0,2 --fov 35 --size 1920x1080 -o yard.exr
  tidewater render canals.vmf --eye=0,-512,128 --at=0,0,0 --fire lock,Open --seconds 2 -o canals.png
  tidewater render engine.glb -o engine.png
  tidewater render pond.effect --mesh plane --set mainTexture=tiles.png --seconds 2 -o pond.png
  tidewater render yard.tide --seconds 30 --frames 50 --fps 25 -o film.png   (film-0001.png, ...)
  tidewater render --camera quay --zoom-to 2e7 --frames 60 --fps 12 --size 480x270 -o zoom.gif
  tidewater render --place=20,-40 --eye=0,-900000,400000 --at=0,0,0 -o orbit.png";

/// The most pixels in a picture: 8K. It takes about 2 GB of the device's memory.
const MOST_PIXELS: u64 = 7680 * 4320;

/// Draw a picture, with no display.
#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", settings::HELP), override_usage = "tidewater render [INPUT] -o <OUT> [OPTIONS]")]
pub struct Args {
    /// A layout, an XTrackCAD plan, a Source map, a glTF model, a material, the name of a built-in layout or effect, or - for standard input
    #[arg(default_value = builtin::DEFAULT)]
    input: PathBuf,
    /// The picture: .png, .exr for linear light, or .gif for an animation
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    #[command(flatten)]
    viewpoint: Viewpoint,
    /// Run the trains, water, clouds and shaders this long first, counted from the file's saved time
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
    /// Change a setting, or a material's property or macro; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// Send an input to a map's entity as it starts: NAME,INPUT[,PARAMETER[,DELAY]]; may be repeated
    #[arg(long, value_name = "NAME,INPUT")]
    fire: Vec<String>,
    /// Print the adapter, the times and the counts as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    choices: preview::Choices,
}

pub fn run(args: &Args, games: &[PathBuf]) -> Result<()> {
    let destination = Destination::or_film(&args.output, args.fps, args.size)?;
    let mut options = Options::new(args.size, args.quality);
    let input = Input::read(&args.input, games)?;
    let is_map = matches!(input, Input::Map(_));
    ensure!(is_map || args.fire.is_empty(), "--fire is for a Source map");
    // A map's heights are given in its own units.
    let height = |metres: f64| if is_map { (metres / METRES_PER_UNIT * 1e4).round() / 1e4 } else { metres };
    let (subject, materials) = match input {
        Input::Map(source) => (args.map(source, games, &mut options)?, Vec::new()),
        Input::Material(opened) => args.material(&opened, games, &mut options)?,
        input => args.layout(input, games, &mut options)?,
    };
    let gpu = Gpu::headless()?;
    gpu.check_size(args.size)?;
    let is_flat = matches!(subject, Subject::Flat(_));
    let capabilities =
        if is_flat { Swatch::capabilities(&gpu, &options) } else { gpu.capabilities(&options) };
    let materials = Vec::from_iter(materials.iter().map(|worn| preview::report(worn, capabilities)));

    let pictures = args.frames.unwrap_or(1);
    let shots = (0..pictures).map(|index| {
        let file = args.frames.map_or_else(|| destination.clone(), |_| destination.numbered(index + 1));
        (args.seconds + f64::from(index) / args.fps, file)
    });
    let (stats, times) = match subject {
        Subject::Flat(material) => {
            draw_flat(&mut Swatch::new(&gpu, &options), &material, shots.clone(), args.size)?
        }
        Subject::Staged(set, camera) => {
            draw_staged(&mut Renderer::new(&gpu, options), set, (camera, &args.viewpoint), shots.clone())?
        }
    };
    let mut files = Vec::from_iter(shots.map(|(_, file)| file.path.display().to_string()));
    files.dedup();

    if !args.json {
        return output::print_written(&files);
    }
    output::print_json(&json!({
        "adapter": gpu.name(),
        "frame_ms": picture::median(times),
        "draws": stats.draws,
        "triangles": stats.triangles,
        "pipeline_changes": stats.pipeline_changes,
        "passes": stats.passes.iter().map(|pass| json!({ "name": pass.name, "ms": pass.ms })).collect::<Vec<_>>(),
        "water": stats.water.iter().map(|water| json!({ "height": height(water.height), "tier": water.tier.name(), "plane": water.plane.map(height) })).collect::<Vec<_>>(),
        "planet": { "method": stats.ground.method.name(), "triangles": stats.ground.triangles, "bytes": stats.ground.bytes },
        "materials": materials,
        "files": files,
    }))
}

/// What is drawn.
enum Subject {
    /// A material's own output.
    Flat(Arc<Material>),
    Staged(Set, Camera),
}

enum Set {
    /// With the time at which it was saved.
    Layout(Box<(Stage, Simulation, Referee)>, f64),
    Map(Box<map::Staged>),
    Studio(Box<Scene>),
}

/// The seconds at which each picture is taken, and its file.
trait Shots: ExactSizeIterator<Item = (f64, Destination)> {}
impl<T: ExactSizeIterator<Item = (f64, Destination)>> Shots for T {}

/// Gives the last frame's figures, and the milliseconds of each.
fn draw_flat(
    swatch: &mut Swatch,
    material: &Arc<Material>,
    shots: impl Shots,
    size: [u32; 2],
) -> Result<(FrameStats, Vec<f64>)> {
    // The first frame compiles the shaders, which is start-up.
    let (mut stats, mut times) = (swatch.draw(material, 0.0)?, Vec::new());
    output::show_faults(swatch.faults());
    for (seconds, file) in shots {
        let started = Instant::now();
        stats = swatch.draw(material, seconds)?;
        times.push(started.elapsed().as_secs_f64() * 1e3);
        file.save_literal(size, &swatch.read_srgb()?)?;
    }
    Ok((stats, times))
}

fn draw_staged(
    renderer: &mut Renderer,
    mut set: Set,
    (first, viewpoint): (Camera, &Viewpoint),
    shots: impl Shots,
) -> Result<(FrameStats, Vec<f64>)> {
    let bar =
        output::progress("Drawing", Some(shots.len() as u64 * u64::from(renderer.frames_to_converge())));
    let (mut stats, mut times) = (FrameStats::default(), Vec::new());
    let last = shots.len() - 1;
    for (index, (seconds, file)) in shots.enumerate() {
        let mut camera = first;
        let scene = match &mut set {
            Set::Layout(running, start) => {
                let (stage, simulation, referee) = &mut **running;
                camera = viewpoint.zoomed(
                    &first,
                    if last == 0 { 1.0 } else { index as f64 / last as f64 },
                    stage.ground(),
                );
                let fraction = run_to(simulation, referee, *start + seconds);
                stage.update(simulation, fraction, &camera);
                stage.scene()
            }
            Set::Map(staged) => staged.scene(seconds, &camera),
            Set::Studio(scene) => {
                scene.time = seconds;
                &*scene
            }
        };
        stats = picture::still(renderer, scene, &camera, &bar, &mut times)?;
        file.save(renderer)?;
    }
    drop(bar);
    output::show_faults(renderer.faults());
    Ok((stats, times))
}

/// Steps until the clock has reached `time`, and says how far through the last step that was.
fn run_to(simulation: &mut Simulation, referee: &mut Referee, time: f64) -> f64 {
    let ahead = (time - simulation.time()) / tidewater_rail::STEP;
    let steps = (ahead - 1e-4).ceil().max(0.0);
    let bar = (steps as u64 > steps_in(600.0)).then(|| output::progress("Driving", Some(steps as u64)));
    for step in 0..steps as u64 {
        simulation.step();
        referee.watch(simulation);
        bar.iter().filter(|_| step.is_multiple_of(1024)).for_each(|bar| bar.set_position(step));
    }
    (1.0 + ahead - steps).clamp(0.0, 1.0)
}

impl Args {
    fn aspect(&self) -> f64 {
        f64::from(self.size[0]) / f64::from(self.size[1])
    }

    fn layout(&self, input: Input, games: &[PathBuf], options: &mut Options) -> Result<(Subject, Vec<Worn>)> {
        self.choices.forbid()?;
        let load::Shown { mut layout, mut simulation, from_input, materials, .. } =
            load::show(input, &self.input, games, self.aspect())?;
        let others = settings::apply_to_planet(&self.settings, &mut layout.planet)?;
        settings::apply(&others, &mut layout.sky, options)?;
        let start = simulation.time();
        let mut referee = Referee::new(&layout, &simulation);
        run_to(&mut simulation, &mut referee, start + self.seconds);
        let mut stage = super::stage(&layout, &simulation)?;
        stage.materials_mut().extend(materials.iter().map(Worn::named));
        let camera = self.viewpoint.on_stage(&mut stage, from_input)?;
        Ok((Subject::Staged(Set::Layout(Box::new((stage, simulation, referee)), start), camera), materials))
    }

    fn map(&self, source: Source, games: &[PathBuf], options: &mut Options) -> Result<Subject> {
        self.choices.forbid()?;
        *options = map::options(self.size, self.quality);
        let staged =
            map::Staged::new(map::open(source, &self.input, games)?, &self.settings, &self.fire, options)?;
        let camera = staged.camera(&self.viewpoint)?;
        Ok(Subject::Staged(Set::Map(Box::new(staged)), camera))
    }

    fn material(
        &self,
        opened: &Opened,
        games: &[PathBuf],
        options: &mut Options,
    ) -> Result<(Subject, Vec<Worn>)> {
        self.viewpoint.forbid_layouts()?;
        let (shape, mut sky) = (self.choices.shape(), studio::sky());
        let is_flat = shape.as_deref() == Some("quad");
        let dressing = if is_flat { Dressing::Plain } else { Dressing::Patterned };
        let entry = self.choices.entry(&self.input.to_string_lossy());
        let worn = preview::wear((opened, entry), (&self.settings, &mut sky, options), games, dressing)?;
        if is_flat {
            return Ok((Subject::Flat(worn.material.clone()), vec![worn]));
        }
        let shape = shape.unwrap_or_else(|| studio::shape_for(&worn).to_owned());
        let mut studio = Studio::new(&shape, games, self.aspect())
            .with_context(|| format!("--mesh {}", excerpt(&shape)))?;
        studio.show(&worn);
        let Studio { mut scene, camera, .. } = studio;
        scene.sky = sky.seen();
        let camera = self.viewpoint.view(camera, DAffine3::IDENTITY)?;
        Ok((Subject::Staged(Set::Studio(Box::new(scene)), camera), vec![worn]))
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
