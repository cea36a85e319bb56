//! What the window's thread does in the frames in which something is needed for the first time.

use std::time::Instant;

use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use glam::DVec3;
use tidewater_layout::{
    Layout, Object, Rake, Sky, builtin,
    edit::Touched,
    stage::{Builder, Revision, Stage},
};
use tidewater_material::Quality;
use tidewater_rail::Simulation;
use tidewater_render::{Gpu, Options, Renderer, Tally};
use tidewater_scene::Camera;

use super::{measure::setting, table::Table};
use crate::commands::{load, output, picture::median, viewpoint::named_view};

/// The frames of each event, and more while a pipeline is still to come.
const FRAMES: u32 = 12;
const FRAME_SECONDS: f64 = 1.0 / 60.0;
/// The picture on a software adapter. The size makes no difference to the window's thread.
const SMALL: [u32; 2] = [320, 180];

/// What happens before each frame, given how many the event has had.
type Event = fn(&mut Window, u32) -> Result<()>;

const EVENTS: [(&str, Event); 11] = [
    ("nothing new", |_, _| Ok(())),
    ("a new model", |window, frame| window.once(frame, |window| window.hold("engine-shed"))),
    ("a new train", |window, frame| window.once(frame, Window::change_train)),
    ("coarser", |window, frame| window.set(frame, |options| options.shaded_share = Some(0.7))),
    ("another quality", |window, frame| window.set(frame, change_quality)),
    ("the first again", |window, frame| window.set(frame, change_quality)),
    ("nightfall", |window, frame| {
        window.weather(|sky| sky.set_hours(17.0 + 0.5 * f64::from(frame.min(FRAMES))))
    }),
    ("fog", |window, _| window.weather(|sky| sky.visibility = Some(200.0))),
    ("another view", |window, frame| window.once(frame, |window| window.go_to("mill"))),
    ("under water", |window, frame| window.once(frame, |window| window.go_to("dive"))),
    ("up to orbit", Window::rise),
];

/// The parts of the editor that a frame goes through.
struct Window {
    layout: Layout,
    simulation: Simulation,
    stage: Stage,
    builder: Builder,
    /// What the builder has made, which in the editor it does on another thread.
    revision: Option<Revision>,
    /// What the user is about to place.
    held: Option<Object>,
    camera: Camera,
    options: Options,
    renderer: Renderer,
}

/// One frame, in milliseconds: the thread's processor time, the time by the clock for which it was kept, and the time
/// until the device had finished too.
struct Frame {
    processor: f64,
    kept: f64,
    whole: f64,
    tally: Tally,
}

pub(super) fn by_event(options: Options) -> Result<Table> {
    let gpu = Gpu::headless()?;
    let size = if gpu.is_software() { SMALL } else { options.size };
    let options = Options { size, ..options }.for_a_window(&gpu);
    gpu.check_size(size)?;
    let mut window = Window::open(&gpu, options)?;
    let (bar, mut rows) = (output::progress("Measuring", Some(EVENTS.len() as u64)), Vec::new());
    for (name, event) in EVENTS {
        let mut frames = Vec::new();
        while frames.len() < FRAMES as usize || window.renderer.is_compiling() {
            event(&mut window, frames.len() as u32)?;
            frames.push(window.frame()?);
        }
        rows.push((name, frames));
        bar.inc(1);
    }
    let most = |frames: &[Frame], figure: fn(&Frame) -> f64| frames.iter().map(figure).fold(0.0, f64::max);
    let column = |name: &str, figure: &dyn Fn(&[Frame]) -> f64| {
        (
            name.to_owned(),
            Vec::from_iter(rows.iter().map(|(event, frames)| ((*event).to_owned(), figure(frames)))),
        )
    };
    let cases = vec![
        column("median_cpu_ms", &|frames| median(frames.iter().map(|it| it.processor).collect())),
        column("worst_cpu_ms", &|frames| most(frames, |it| it.processor)),
        column("worst_kept_ms", &|frames| most(frames, |it| it.kept)),
        column("worst_all_ms", &|frames| most(frames, |it| it.whole)),
        column("pipelines", &|frames| frames.iter().map(|it| f64::from(it.tally.pipelines)).sum()),
        column("most_mb_sent", &|frames| most(frames, |it| it.tally.uploaded as f64 / 1e6)),
    ];
    Ok(Table { title: format!("the window's thread in harbour {}", setting(&gpu, options)), cases })
}

/// Between `low` and another, which differ most.
fn change_quality(options: &mut Options) {
    options.quality = if options.quality == Quality::Low { Quality::High } else { Quality::Low };
}

impl Window {
    /// With the opening view finished.
    fn open(gpu: &Gpu, options: Options) -> Result<Self> {
        let (layout, simulation) = load::layout(builtin::DEFAULT.as_ref())?;
        let (mut stage, builder) = Stage::with_builder(&layout, &simulation)?;
        stage.sow_in_background();
        let (camera, renderer) = (stage.views()[0].1, Renderer::new(gpu, options));
        let mut window = Self {
            layout,
            simulation,
            stage,
            builder,
            revision: None,
            held: None,
            camera,
            options,
            renderer,
        };
        window.frame()?;
        while window.renderer.is_loading()
            || window.renderer.is_compiling_ahead()
            || window.stage.is_settling()
        {
            window.frame()?;
        }
        Ok(window)
    }

    fn frame(&mut self) -> Result<Frame> {
        let (started, thread) = (Instant::now(), ThreadTime::try_now()?);
        if let Some(mut revision) = self.revision.take() {
            self.stage.revise(&mut revision);
            if let Some(simulation) = revision.simulation {
                self.simulation = simulation;
            }
        }
        self.simulation.run(FRAME_SECONDS);
        self.stage.update(&self.simulation, 1.0, &self.camera);
        self.held.iter().for_each(|object| self.stage.try_out(object));
        self.renderer.set_options(self.options);
        self.renderer.draw(self.stage.scene(), &self.camera);
        let [processor, kept] =
            [thread.try_elapsed()?, started.elapsed()].map(|time| time.as_secs_f64() * 1e3);
        let tally = self.renderer.finish()?.tally;
        Ok(Frame { processor, kept, whole: started.elapsed().as_secs_f64() * 1e3, tally })
    }

    fn once(&mut self, frame: u32, act: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if frame == 0 { act(self) } else { Ok(()) }
    }

    fn set(&mut self, frame: u32, change: impl FnOnce(&mut Options)) -> Result<()> {
        if frame == 0 {
            change(&mut self.options);
        }
        Ok(())
    }

    fn weather(&mut self, change: impl FnOnce(&mut Sky)) -> Result<()> {
        let mut sky = self.stage.sky();
        change(&mut sky);
        self.stage.set_sky(sky);
        Ok(())
    }

    fn hold(&mut self, model: &str) -> Result<()> {
        let mut object = self.layout.objects.first().context("the layout has no objects")?.clone();
        (object.model, object.at.plan) = (model.to_owned(), self.camera.at.truncate());
        self.revision = Some(self.builder.fetch(&Default::default(), model));
        self.held = Some(object);
        Ok(())
    }

    /// Gives the train in view an engine and wagons that the layout has none of.
    fn change_train(&mut self) -> Result<()> {
        let train = self.layout.trains.first_mut().context("the layout has no trains")?;
        train.vehicles = ["tender-engine", "tender", "cattle-wagon", "shunter"].map(Rake::parse).into();
        let mut touched = Touched::default();
        touched.run = true;
        self.revision = Some(self.builder.revise(&self.layout, touched, true));
        Ok(())
    }

    fn go_to(&mut self, name: &str) -> Result<()> {
        self.camera = named_view(self.stage.views(), Some(name))?;
        Ok(())
    }

    /// From 100 m to 20,000 km, by day and in clear air.
    fn rise(&mut self, frame: u32) -> Result<()> {
        let distance = 100.0 * 2e5_f64.powf(f64::from(frame.min(FRAMES - 1)) / f64::from(FRAMES - 1));
        let over = Camera { eye: DVec3::new(0.0, -50.0, 100.0), at: DVec3::ZERO, fov: 50.0 };
        self.camera = over.zoomed(distance, self.stage.ground());
        self.stage.set_sky(self.layout.sky);
        Ok(())
    }
}
