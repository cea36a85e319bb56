//! Timing frames. Cases take turns, so that whatever else the machine is doing slows them all alike.

use std::{borrow::BorrowMut, time::Instant};

use anyhow::Result;
use glam::DVec3;
use tidewater_layout::{Layout, builtin, stage::Stage};
use tidewater_rail::Simulation;
use tidewater_render::{FrameStats, Gpu, Options, Renderer};
use tidewater_scene::{Camera, Scene};

use super::table::{Figures, named};
use crate::commands::{load, output, picture::median};

/// Frames that compile shaders and make the ground, and then frames that are timed.
pub(super) const WARM_UP: u32 = 3;
pub(super) const TIMED: u32 = 15;
/// The simulated time between frames.
const FRAME_SECONDS: f64 = 0.03;
/// How far a following camera goes in a frame when there is no train to follow.
const DRIFT: DVec3 = DVec3::new(2.0, 0.0, 0.0);

/// What changes from one frame to the next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Motion {
    Nothing,
    /// The trains, under a still camera.
    Trains,
    /// The trains, and the camera with the first of them, as in the window.
    Following,
}

/// A change to every frame's scene.
type Edit = Box<dyn FnMut(&mut Scene)>;

/// A layout, and how it is drawn.
pub(super) struct Case {
    pub stage: Stage,
    pub camera: Camera,
    pub motion: Motion,
    /// Metres that the camera rises in each frame.
    pub climb: f64,
    pub edit: Option<Edit>,
    simulation: Simulation,
    renderer: Renderer,
    /// The seconds that it took to build.
    built_in: f64,
}

impl Case {
    /// It starts at the layout's first camera, and follows the first train.
    pub(super) fn new(gpu: &Gpu, layout: &Layout, simulation: Simulation, options: Options) -> Result<Self> {
        gpu.check_size(options.size)?;
        let started = Instant::now();
        let stage = Stage::new(layout, &simulation)?;
        let (camera, renderer) = (stage.views()[0].1, Renderer::new(gpu, options));
        let built_in = started.elapsed().as_secs_f64();
        Ok(Self {
            stage,
            camera,
            motion: Motion::Following,
            climb: 0.0,
            edit: None,
            simulation,
            renderer,
            built_in,
        })
    }

    /// The built-in layout, after a change.
    pub(super) fn harbour(gpu: &Gpu, options: Options, change: impl FnOnce(&mut Layout)) -> Result<Self> {
        let (mut layout, simulation) = load::layout(builtin::DEFAULT.as_ref())?;
        change(&mut layout);
        Self::new(gpu, &layout, simulation, options)
    }

    /// Jumps to another camera.
    pub(super) fn cut_to(&mut self, camera: Camera) {
        self.camera = camera;
        self.renderer.cut();
    }

    /// Moves on and draws one frame, and gives its milliseconds.
    fn frame(&mut self) -> Result<(f64, FrameStats)> {
        let started = Instant::now();
        let leader =
            |simulation: &Simulation| simulation.vehicles().next().map(|vehicle| vehicle.pose(1.0).position);
        let before = leader(&self.simulation);
        if self.motion != Motion::Nothing {
            self.simulation.run(FRAME_SECONDS);
        }
        if self.motion == Motion::Following {
            let moved = leader(&self.simulation).zip(before).map_or(DRIFT, |(now, before)| now - before);
            (self.camera.eye, self.camera.at) = (self.camera.eye + moved, self.camera.at + moved);
        }
        self.camera.eye.z += self.climb;
        self.stage.update(&self.simulation, 1.0, &self.camera);
        let edited = self.edit.as_mut().map(|edit| {
            let mut scene = self.stage.scene().clone();
            edit(&mut scene);
            scene
        });
        self.renderer.draw(edited.as_ref().unwrap_or(self.stage.scene()), &self.camera);
        let stats = self.renderer.finish()?;
        Ok((started.elapsed().as_secs_f64() * 1e3, stats))
    }
}

/// The timed frames of one case.
#[derive(Default)]
pub(super) struct Measured {
    frames: Vec<(f64, FrameStats)>,
    /// Seconds from the layout to the first picture.
    pub first_frame: f64,
    /// The most bytes that the process held after any of its frames.
    pub memory: usize,
}

/// Draws a frame of each case in turn, until each has all its frames.
pub(super) fn measure<const N: usize>(mut cases: [impl BorrowMut<Case>; N]) -> Result<[Measured; N]> {
    let bar = output::progress("Measuring", Some(u64::from(WARM_UP + TIMED) * N as u64));
    let mut all = [(); N].map(|()| Measured::default());
    for frame in 0..WARM_UP + TIMED {
        for (case, measured) in cases.iter_mut().map(BorrowMut::borrow_mut).zip(&mut all) {
            let (ms, stats) = case.frame()?;
            match frame {
                0 => measured.first_frame = case.built_in + ms / 1e3,
                WARM_UP.. => measured.frames.push((ms, stats)),
                _ => {}
            }
            measured.memory = measured.memory.max(resident_bytes());
            bar.inc(1);
        }
    }
    Ok(all)
}

impl Measured {
    /// The median milliseconds of a whole frame.
    pub(super) fn frame_ms(&self) -> f64 {
        median(self.frames.iter().map(|(ms, _)| *ms).collect())
    }

    pub(super) fn median(&self, figure: impl Fn(&FrameStats) -> f64) -> f64 {
        median(self.frames.iter().map(|(_, stats)| figure(stats)).collect())
    }

    /// For work that comes in bursts, which a median would hide.
    pub(super) fn mean(&self, figure: impl Fn(&FrameStats) -> f64) -> f64 {
        self.frames.iter().map(|(_, stats)| figure(stats)).sum::<f64>() / self.frames.len() as f64
    }

    /// The medians of the whole frame, of each pass, and of the processor's part, and the draws and triangles.
    pub(super) fn figures(&self) -> Figures {
        let mut figures = vec![("frame_ms".to_owned(), self.frame_ms())];
        for pass in self.frames.iter().flat_map(|(_, stats)| &stats.passes).filter(|pass| pass.ms.is_some()) {
            let name = format!("{}_ms", pass.name.replace([' ', '-'], "_"));
            if figures.iter().all(|(other, _)| *other != name) {
                figures.push((name, self.median(|stats| pass_ms(stats, pass.name))));
            }
        }
        figures.extend(named([
            ("prepare_ms", self.median(|stats| stats.prepare_ms)),
            ("draws", self.median(|stats| stats.draws.into())),
            ("triangles", self.median(|stats| stats.triangles as f64)),
        ]));
        figures
    }

    /// Only some of [`Self::figures`].
    pub(super) fn figures_among(&self, names: &[&str]) -> Figures {
        self.figures().into_iter().filter(|(name, _)| names.contains(&name.as_str())).collect()
    }
}

/// Zero if the pass did not run, or the device has no timestamps.
pub(super) fn pass_ms(stats: &FrameStats, name: &str) -> f64 {
    stats.passes.iter().find(|pass| pass.name == name).and_then(|pass| pass.ms).unwrap_or(0.0)
}

/// The bytes that the process holds now, or zero if the system does not say.
pub(super) fn resident_bytes() -> usize {
    memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem)
}

/// What was drawn and on what, for a table's title.
pub(super) fn setting(gpu: &Gpu, Options { size, quality, .. }: Options) -> String {
    format!("at {}x{}, {quality} quality, on {}", size[0], size[1], gpu.name())
}
