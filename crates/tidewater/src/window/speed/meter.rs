//! What a window's frames have cost.

use std::{
    collections::VecDeque,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use eframe::egui;
use tidewater_render::{DeviceMemory, DeviceTime, FrameStats, Gpu};

/// The frames that the graph shows.
pub(super) const HISTORY: usize = 100;
/// The seconds over which figures are averaged, so that they can be read.
const SMOOTHING: f64 = 0.4;
/// A pass that no longer runs keeps its line until its average has fallen to this many seconds.
const FORGOTTEN: f64 = 1e-9;
const WEIGHED_EVERY: Duration = Duration::from_secs(1);

/// The seconds of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lap {
    /// From its start to the next one's.
    pub interval: f64,
    /// The window's thread at work, and not waiting for vsync or the cap.
    pub processor: f64,
    /// The device at work on the picture, by the latest timestamps. They are a few frames old.
    pub device: Option<f64>,
}

/// Bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Memory {
    pub process: Option<usize>,
    pub device: Option<DeviceMemory>,
}

#[derive(Default)]
pub struct Meter {
    /// The latest last.
    pub(super) laps: VecDeque<Lap>,
    pub(super) mean: Lap,
    /// The mean seconds of each pass, in the order of a frame.
    pub(super) passes: Vec<(&'static str, f64)>,
    pub(super) draws: u32,
    pub(super) triangles: u64,
    pub(super) memory: Option<Memory>,
    timed: Option<DeviceTime>,
    weighing: Option<JoinHandle<Memory>>,
    weighed: Option<Instant>,
}

impl Meter {
    /// Takes in a frame that has been drawn, with any times that have come back from the device, and gives it with the
    /// latest of those.
    pub fn note(&mut self, lap: Lap, stats: &FrameStats, timed: Option<DeviceTime>) -> Lap {
        self.timed = timed.or(self.timed.take());
        let lap = Lap { device: self.timed.as_ref().map(|time| time.frame_ms / 1e3), ..lap };
        let weight = if self.laps.is_empty() { 1.0 } else { 1.0 - (-lap.interval / SMOOTHING).exp() };
        let towards = |mean: f64, now: f64| mean + weight * (now - mean);
        self.mean = Lap {
            interval: towards(self.mean.interval, lap.interval),
            processor: towards(self.mean.processor, lap.processor),
            device: lap.device.map(|now| towards(self.mean.device.unwrap_or(now), now)),
        };
        let mut place = 0;
        self.passes.iter_mut().for_each(|(_, mean)| *mean *= 1.0 - weight);
        for pass in self.timed.iter().flat_map(|time| &time.passes) {
            let seconds = pass.ms.unwrap_or(0.0) / 1e3;
            match self.passes.iter().position(|(name, _)| *name == pass.name) {
                Some(known) => {
                    (self.passes[known].1, place) = (self.passes[known].1 + weight * seconds, known)
                }
                None => self.passes.insert(place, (pass.name, seconds)),
            }
            place += 1;
        }
        self.passes.retain(|(_, mean)| *mean > FORGOTTEN);
        (self.draws, self.triangles) = (stats.draws, stats.triangles);
        self.laps.drain(..(self.laps.len() + 1).saturating_sub(HISTORY));
        self.laps.push_back(lap);
        lap
    }

    /// Keeps the memory up to date. Counting it takes milliseconds, so another thread does that.
    pub fn weigh(&mut self, gpu: &Gpu, context: &egui::Context) {
        if let Some(weighing) = self.weighing.take_if(|weighing| weighing.is_finished()) {
            (self.memory, self.weighed) = (weighing.join().ok(), Some(Instant::now()));
        } else if self.weighing.is_none() && self.weighed.is_none_or(|then| then.elapsed() > WEIGHED_EVERY) {
            let gpu = gpu.clone();
            self.weighing = Some(thread::spawn(move || Memory {
                process: memory_stats::memory_stats().map(|usage| usage.physical_mem),
                device: gpu.memory(),
            }));
        }
        if self.weighing.is_some() {
            context.request_repaint_after(Duration::from_millis(100));
        }
    }
}

/// No thread may be left in the driver when the program ends.
impl Drop for Meter {
    fn drop(&mut self) {
        self.weighing.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    use tidewater_render::PassTime;

    use super::*;

    #[test]
    fn a_pass_that_runs_in_every_other_frame_has_half_its_time_and_keeps_its_place() {
        let mut meter = Meter::default();
        let mut frame = |names: &[&'static str]| {
            let passes = names.iter().map(|name| PassTime { name, ms: Some(2.0) }).collect();
            let lap = Lap { interval: 0.01, processor: 0.003, device: None };
            meter.note(lap, &FrameStats::default(), Some(DeviceTime { frame_ms: 5.0, passes }));
            Vec::from_iter(meter.passes.iter().map(|(name, seconds)| (*name, (seconds * 1e4).round() / 10.0)))
        };
        let both = |_| (frame(&["g-buffer", "air"]), frame(&["g-buffer", "water", "air"])).1;
        assert_eq!(
            Vec::from_iter((0..200).map(both))[199],
            [("g-buffer", 2.0), ("water", 1.0), ("air", 2.0)]
        );
        assert_eq!(Vec::from_iter((0..900).map(|_| frame(&["air"])))[899], [("air", 2.0)]);
        assert_eq!(meter.laps.len(), HISTORY);
    }
}
