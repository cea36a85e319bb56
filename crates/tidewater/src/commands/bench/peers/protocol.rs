//! What `benches/peers` asks of each engine, and the answers: a line of JSON each way. The harness compiles this
//! file too, so it uses nothing but serde.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// The first is `Open` or `Couple`. The engine ends when its input does.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Answered with [`Opened`].
    Open(Work),
    /// Tidewater writes all of the work to its folder, and answers `null`. It can draw none of it afterwards.
    Export,
    /// Draws so many more frames, waits for the device once, and answers with [`Drawn`].
    Draw(usize),
    /// Saves the last frame as a PNG, if there is a path, and answers with the triangles that its camera was given,
    /// or `null` if only the device knows. It may upset the next frame, so it comes at the end of a leg.
    Look(Option<PathBuf>),
    /// Answered with `null`.
    Couple(Haul),
    /// Takes so many more steps, and answers with [`Stepped`].
    Step(usize),
}

/// Frames to draw. They come in legs, each of which starts with a cut.
#[derive(Clone, Serialize, Deserialize)]
pub struct Work {
    /// A layout to fly through. Without one it is the crowd of `tidewater bench objects`, in one leg.
    pub layout: Option<PathBuf>,
    pub size: [u32; 2],
    pub most_legs: usize,
    pub frames_in_a_leg: usize,
    /// Every model has the parts that it would have at this many pixels to the metre, however far off it is.
    pub level: Option<f32>,
    /// Tidewater draws as its window does, with the ground in draft until other threads have made it.
    #[serde(default)]
    pub is_hasty: bool,
    /// Where the export is.
    pub folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub struct Opened {
    /// Its name, then its interface in brackets.
    pub adapter: String,
    pub is_software: bool,
    /// Their names.
    pub legs: Vec<String>,
}

/// Means for one frame.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Drawn {
    /// Until the device had finished.
    pub frame_ms: f64,
    /// On all of the engine's own threads, until the commands were submitted.
    pub processor_ms: f64,
}

/// Like wagons at rest on straight track, with their buffers touching, no resistance and a steady pull on the first.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Haul {
    pub wagons: usize,
    pub wagon_kg: f64,
    pub wagon_metres: f64,
    /// The free play of each coupling, which is rigid at both ends of it.
    pub slack_metres: f64,
    pub pull_newtons: f64,
    pub step_seconds: f64,
}

impl Haul {
    /// The metres by which the coupling between wagons at these places is outside its play. Within it, it is negative.
    pub fn coupling_error(&self, ahead: f64, behind: f64) -> f64 {
        let gap = ahead - behind - self.wagon_metres;
        (gap - self.slack_metres).max(-gap)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Stepped {
    /// The mean time of a step.
    pub step_us: f64,
    /// The most by which any coupling was outside its play after any of them.
    pub error_mm: f64,
    /// The wagons' mean speed after the last, in m/s.
    pub speed: f64,
}
