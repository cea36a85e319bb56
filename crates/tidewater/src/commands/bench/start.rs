//! From a layout's file to its first picture, step by step, in the processor time of all threads.

use anyhow::Result;
use cpu_time::ProcessTime;
use tidewater_layout::{builtin, stage::Stage};
use tidewater_render::{Gpu, Options, Renderer};

use super::{
    measure::{resident_bytes, setting},
    table::{Table, named},
};
use crate::commands::load;

/// Textures are made once in a process, so this has to be the first benchmark that it runs.
pub(super) fn by_step(options: Options) -> Result<Table> {
    let gpu = Gpu::headless()?;
    gpu.check_size(options.size)?;
    let (mut started, mut cases, mut so_far) = (ProcessTime::try_now()?, Vec::new(), 0.0);
    let mut done = |step: &str| -> Result<()> {
        let seconds = started.try_elapsed()?.as_secs_f64();
        so_far += seconds;
        let memory = resident_bytes() / 1_000_000;
        let figures = [("cpu_s", seconds), ("cpu_so_far_s", so_far), ("resident_mb", memory as f64)];
        cases.push((step.to_owned(), named(figures)));
        started = ProcessTime::try_now()?;
        Ok(())
    };
    let (layout, simulation) = load::layout(builtin::DEFAULT.as_ref())?;
    done("read")?;
    let mut stage = Stage::new(&layout, &simulation)?;
    let camera = stage.views()[0].1;
    stage.update(&simulation, 1.0, &camera);
    done("built")?;
    let mut renderer = Renderer::new(&gpu, Options { complete: false, ..options });
    renderer.load(stage.scene(), &camera);
    renderer.finish()?;
    done("ready")?;
    renderer.set_options(options);
    renderer.load(stage.scene(), &camera);
    renderer.finish()?;
    done("fine ground")?;
    renderer.draw(stage.scene(), &camera);
    renderer.finish()?;
    done("drawn")?;
    Ok(Table { title: format!("opening harbour {}", setting(&gpu, options)), cases })
}
