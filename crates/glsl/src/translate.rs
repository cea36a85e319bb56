//! Running the compilers: on a thread of their own, and once for each distinct pair of texts.

use std::{
    collections::VecDeque,
    panic,
    sync::{Arc, Mutex, Once, PoisonError},
    thread,
};

use tidewater_material::Shaders;

use crate::{
    join::{Layout, join, prove},
    limits, spirv,
    varyings::Slot,
    wgsl::{Refusal, declarations},
};

const THREAD: &str = "GLSL compiler";
/// glslang and naga recurse as deep as an expression is long. Pages that are not touched cost nothing.
const STACK_BYTES: usize = 256 << 20;

/// All that a translation depends on.
#[derive(PartialEq, Eq)]
pub struct Job {
    /// The vertex stage's GLSL, and the fragment stage's.
    pub texts: [String; 2],
    pub slots: Vec<Slot>,
    /// With no text yet.
    pub shaders: Shaders,
}

pub type Translation = (Arc<Shaders>, Layout);

/// With the index of the stage at fault.
pub enum Failure {
    Glslang(usize, String),
    Naga(usize, Refusal),
}

/// The latest used is last.
static CACHE: Mutex<VecDeque<(Job, Translation)>> = Mutex::new(VecDeque::new());

pub fn translate(job: Job) -> Result<Translation, Failure> {
    let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let take = |cache: &mut VecDeque<(Job, Translation)>| {
        let index = cache.iter().position(|(known, _)| *known == job)?;
        cache.remove(index).map(|(_, translation)| translation)
    };
    let known = cache().iter().find(|(known, _)| *known == job).map(|(_, translation)| translation.clone());
    let translation = known.map_or_else(|| sheltered(&job), Ok)?;
    let mut cache = cache();
    // Another thread may have got there first, and equal shaders should be one.
    let translation = take(&mut cache).unwrap_or(translation);
    if cache.len() == limits::CACHED {
        cache.pop_front();
    }
    cache.push_back((job, translation.clone()));
    Ok(translation)
}

/// Turns a panic of naga's into an error, without a word on the terminal.
fn sheltered(job: &Job) -> Result<Translation, Failure> {
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if thread::current().name() != Some(THREAD) {
                previous(panic);
            }
        }));
    });
    let failed = |cause: &str| Failure::Naga(1, Refusal::unsupported(cause));
    thread::scope(|scope| {
        let builder = thread::Builder::new().name(THREAD.to_owned()).stack_size(STACK_BYTES);
        let worker = builder.spawn_scoped(scope, || run(job)).map_err(|error| failed(&error.to_string()))?;
        worker.join().map_err(|_| failed("the translator broke down"))?
    })
}

fn run(job: &Job) -> Result<Translation, Failure> {
    let mut stages = Vec::new();
    for (index, text) in job.texts.iter().enumerate() {
        let words = spirv::compile(text, index == 0).map_err(|log| Failure::Glslang(index, log))?;
        stages.push(declarations(&words, index == 0).map_err(|refusal| Failure::Naga(index, refusal))?);
    }
    let wgsl = join(&stages, &job.slots);
    let layout = prove(&wgsl).map_err(|refusal| Failure::Naga(1, refusal))?;
    Ok((Arc::new(Shaders { wgsl, ..job.shaders.clone() }), layout))
}
