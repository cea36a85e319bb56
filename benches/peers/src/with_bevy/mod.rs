//! Tidewater's export, drawn by Bevy.

mod cast;
mod engine;
mod library;
mod lighting;
mod pools;
#[path = "../../../../crates/tidewater/src/commands/bench/peers/stopwatch.rs"]
mod stopwatch;
mod surface;

use std::{
    any::TypeId,
    fs,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use bevy::{camera::visibility::VisibleEntities, prelude::Mesh3d};
use serde_json::json;

use self::{
    cast::{Cast, Triangles},
    engine::Engine,
    library::Library,
    lighting::Lighting,
    stopwatch::Stopwatch,
};
use crate::{
    contender,
    protocol::{Drawn, Opened, Request, Work},
    script::{SCRIPT_FILE, Script},
    switches::{Switch, Switches},
};

pub const ROLE: &str = "as-bevy";

/// A pipeline that is still lacking after this many frames has failed.
const MOST_TRIES: usize = 20;

pub fn serve(switches: Switches) -> Result<()> {
    let mut drawing = None::<Drawing>;
    contender::serve(|request| match (request, &mut drawing) {
        (Request::Open(work), drawing @ None) => {
            Ok(json!(drawing.insert(Drawing::new(work, switches)?).opened()))
        }
        (Request::Draw(frames), Some(drawing)) => Ok(json!(drawing.time(frames)?)),
        (Request::Look(path), Some(drawing)) => Ok(json!(drawing.look(path.as_deref())?)),
        _ => bail!("Bevy answers one `open`, and then `draw` and `look`"),
    })
}

/// A work, part of the way through.
struct Drawing {
    work: Work,
    switches: Switches,
    script: Script,
    engine: Engine,
    cast: Cast,
    lighting: Lighting,
    drawn: usize,
}

impl Drawing {
    fn new(work: Work, switches: Switches) -> Result<Self> {
        let mut engine = Engine::new(switches, &work.folder, work.size)?;
        let glb = Library::order_meshes(&engine);
        let script = fs::read(work.folder.join(SCRIPT_FILE)).context("cannot read the export")?;
        let script = serde_json::from_slice(&script)?;
        let library = Library::new(&mut engine, &glb, &script, &work.folder)?;
        let cast = Cast::new(library, work.level, switches.has(Switch::GpuCulling));
        // The camera comes last, so that no frame is drawn while the files load.
        let lighting = Lighting::new(engine.world_mut(), &script, switches, work.size[1]);
        Ok(Self { work, switches, script, engine, cast, lighting, drawn: 0 })
    }

    fn opened(&self) -> Opened {
        let legs = self.script.legs.iter().map(|leg| leg.name.clone()).collect();
        Opened { adapter: self.engine.adapter(), is_software: self.engine.is_software(), legs }
    }

    /// Moves on and starts a frame. The first of a leg is drawn again until nothing is missing from it.
    fn draw(&mut self) -> Result<()> {
        let (leg, index) = (self.drawn / self.work.frames_in_a_leg, self.drawn % self.work.frames_in_a_leg);
        let (script, world) = (&self.script, self.engine.world_mut());
        let leg = script.legs.get(leg).context("the flight is over")?;
        if index == 0 {
            self.cast.cut(world, script, leg, self.work.size[1]);
            self.lighting.cut(world, script, leg, &self.cast.library.images);
        }
        self.cast.show(world, script, &leg.frames[index]);
        self.lighting.show(world, &leg.frames[index]);
        self.drawn += 1;
        self.engine.update();
        if index == 0 { self.complete() } else { Ok(()) }
    }

    fn complete(&mut self) -> Result<()> {
        for _ in 0..MOST_TRIES {
            self.engine.wait_for_commands()?;
            if self.engine.is_complete() {
                break;
            }
            self.engine.update();
        }
        ensure!(self.engine.is_complete(), "Bevy cannot compile one of its pipelines");
        Ok(())
    }

    fn time(&mut self, frames: usize) -> Result<Drawn> {
        let (stopwatch, started) = (Stopwatch::start(pools::threads), Instant::now());
        for _ in 0..frames {
            self.draw()?;
        }
        self.engine.wait_for_commands()?;
        let processor = stopwatch.stop();
        self.engine.wait_for_device()?;
        let mean_ms = |all: Duration| all.as_secs_f64() * 1e3 / frames.max(1) as f64;
        Ok(Drawn { frame_ms: mean_ms(started.elapsed()), processor_ms: mean_ms(processor) })
    }

    /// The triangles are those of the entities that Bevy's own culling left to the camera.
    fn look(&self, picture: Option<&Path>) -> Result<Option<u64>> {
        if let Some(path) = picture {
            self.engine.read_picture()?.save(path)?;
        }
        let world = self.engine.world();
        let seen = world.get::<VisibleEntities>(self.lighting.camera).context("there is no camera")?;
        let each = seen.iter(TypeId::of::<Mesh3d>()).filter_map(|entity| world.get::<Triangles>(*entity));
        Ok((!self.switches.has(Switch::GpuCulling)).then(|| each.map(|triangles| triangles.0).sum()))
    }
}
