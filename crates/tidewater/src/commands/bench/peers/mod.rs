//! `tidewater contend`: our side of the comparisons in `benches/peers`, which starts it and gives it its turns.
//! `docs/peers.md` has the method.

mod daylight;
mod export;
mod flight;
mod ground;
mod haul;
mod protocol;
mod script;
mod stopwatch;

use std::{
    io,
    path::{Path, PathBuf},
    sync::LazyLock,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use tidewater_material::Quality;
use tidewater_render::{Gpu, Options, Renderer};
use tidewater_scene::{Camera, Scene};

use self::{
    flight::Flight,
    haul::Hauled,
    protocol::{Drawn, Opened, Request, Work},
    stopwatch::Stopwatch,
};
use super::objects::Crowd;
use crate::commands::{output, picture::Destination, render::size};

/// Between frames that wait for a pipeline: a frame of a window.
const PATIENCE: Duration = Duration::from_millis(16);

/// Answers requests until there are no more.
pub fn serve() -> Result<()> {
    let (mut drawing, mut train) = (None::<Drawing>, None::<Hauled>);
    for line in io::stdin().lines() {
        let request = serde_json::from_str(&line?).context("this command is for `./dev bench peers`")?;
        let answer = match (request, &mut drawing, &mut train) {
            (Request::Open(work), drawing, _) => json!(drawing.insert(Drawing::new(work)?).opened()),
            (Request::Export, Some(drawing), _) => json!(export::write(drawing)?),
            (Request::Draw(frames), Some(drawing), _) => json!(drawing.time(frames)?),
            (Request::Look(path), Some(drawing), _) => json!(drawing.look(path.as_deref())?),
            (Request::Couple(haul), _, train) => {
                *train = Some(Hauled::new(haul)?);
                Value::Null
            }
            (Request::Step(steps), _, Some(train)) => json!(train.time(steps)),
            _ => bail!("the first request must be `open` or `couple`"),
        };
        output::print_json(&answer)?;
    }
    Ok(())
}

enum Subject {
    Flight(Box<Flight>),
    Crowd(Box<Crowd>),
}

impl Subject {
    fn scene(&self) -> &Scene {
        match self {
            Self::Flight(flight) => flight.scene(),
            Self::Crowd(crowd) => &crowd.scene,
        }
    }

    fn legs(&self) -> Vec<String> {
        match self {
            Self::Flight(flight) => flight.legs().map(str::to_owned).collect(),
            Self::Crowd(_) => vec!["crowd".to_owned()],
        }
    }
}

/// A work, part of the way through.
struct Drawing {
    work: Work,
    gpu: Gpu,
    renderer: Renderer,
    subject: Subject,
    drawn: usize,
    /// That of the last frame.
    camera: Option<Camera>,
}

impl Drawing {
    fn new(work: Work) -> Result<Self> {
        ensure!(work.most_legs > 0 && work.frames_in_a_leg > 0, "the work has no frames");
        let gpu = Gpu::headless()?;
        // It is held to the limits of `--size`.
        gpu.check_size(size(&format!("{}x{}", work.size[0], work.size[1]))?)?;
        let subject = match &work.layout {
            Some(layout) => Subject::Flight(Box::new(Flight::new(layout, work.most_legs, work.level)?)),
            None => Subject::Crowd(Box::new(Crowd::largest())),
        };
        let options = Options {
            surroundings: false,
            detail_by_parts: work.level.is_none(),
            occlusion_culling: work.level.is_none(),
            ..Options::new(work.size, Quality::High)
        };
        let options = if work.is_hasty { options.for_a_window(&gpu) } else { options };
        Ok(Self { renderer: Renderer::new(&gpu, options), work, gpu, subject, drawn: 0, camera: None })
    }

    fn opened(&self) -> Opened {
        Opened { adapter: self.gpu.name(), is_software: self.gpu.is_software(), legs: self.subject.legs() }
    }

    /// Moves on and starts a frame.
    fn draw(&mut self) -> Result<Camera> {
        let (leg, frame) = (self.drawn / self.work.frames_in_a_leg, self.drawn % self.work.frames_in_a_leg);
        if frame == 0 {
            self.renderer.cut();
        }
        let camera = match &mut self.subject {
            Subject::Flight(flight) => flight.advance(leg, frame).context("the flight is over")?,
            Subject::Crowd(crowd) => crowd.advance(),
        };
        self.renderer.draw(self.subject.scene(), &camera);
        // A hasty frame goes without what is still being compiled, and such a frame does not count.
        while self.renderer.is_compiling() {
            self.renderer.finish()?;
            thread::sleep(PATIENCE);
            self.renderer.draw(self.subject.scene(), &camera);
        }
        self.drawn += 1;
        Ok(*self.camera.insert(camera))
    }

    fn time(&mut self, frames: usize) -> Result<Drawn> {
        let (stopwatch, started) = (Stopwatch::start(pool), Instant::now());
        for _ in 0..frames {
            self.draw()?;
        }
        let processor = stopwatch.stop();
        self.renderer.finish()?;
        let mean_ms = |all: Duration| all.as_secs_f64() * 1e3 / frames.max(1) as f64;
        Ok(Drawn { frame_ms: mean_ms(started.elapsed()), processor_ms: mean_ms(processor) })
    }

    /// A frame's figures are those of all its views, so the last is drawn again with none but the camera's.
    fn look(&mut self, picture: Option<&Path>) -> Result<u64> {
        let (camera, options) = (self.camera.context("nothing has been drawn")?, self.renderer.options());
        if let Some(path) = picture {
            Destination::new(path)?.save(&self.renderer)?;
        }
        self.renderer.set_options(Options { shadows: false, ..options });
        self.renderer.draw(self.subject.scene(), &camera);
        let triangles = self.renderer.finish()?.triangles;
        self.renderer.set_options(options);
        Ok(triangles)
    }
}

/// The threads of our pool, for a [`Stopwatch`].
fn pool() -> Option<Vec<PathBuf>> {
    static THREADS: LazyLock<Option<Vec<PathBuf>>> = LazyLock::new(|| {
        rayon::broadcast(|_| Path::new("/proc/thread-self").canonicalize().ok()).into_iter().collect()
    });
    THREADS.clone()
}
