//! Chooses the finest level that holds a frame rate.
//!
//! It goes down only when frames really are late, and only if the device is why. The device's time alone would not do:
//! a chip that saves power slows its clock until any picture takes most of the frame. It goes up when the device's time
//! shows room. Vsync or such a chip can hide the room, so it also tries a step now and then, and less often after each
//! failure.

#[cfg(test)]
mod tests;

use super::{Lap, Level};

/// A verdict takes at least this many frames, and this many seconds.
const VERDICT: (usize, f64) = (6, 0.5);
/// The slowest frames of a verdict are not counted, so that a stall changes nothing.
const OUTLIERS: usize = 2;
/// Frames after a change that are not counted either. They draw the shadows again, or come with older frames' times.
const AFTERMATH: u32 = 4;
/// Frames are late once they last this many times as long as they should.
const LATE: f64 = 1.1;
/// Shares of a frame's time. The device is to blame for late frames if it takes more than the first. A level is chosen
/// to take the second, and none is tried that seems to take more than the third.
const BLAME: f64 = 0.7;
const ROOMY: f64 = 0.8;
const HOPELESS: f64 = 1.3;
/// Seconds of frames on time before a step up that there is room for, and the least and the most before a blind one.
const HASTE: f64 = 1.5;
const PATIENCE: [f64; 2] = [6.0, 120.0];
/// A step up has failed if it is undone within this many seconds.
const TRIAL: f64 = 5.0;

pub struct Governor {
    /// From the finest.
    ladder: Vec<Level>,
    rung: usize,
    laps: Vec<Lap>,
    ignoring: u32,
    /// Seconds at this level.
    stayed: f64,
    patience: f64,
    /// The verdict that led to a step up, until that has succeeded.
    trial: Option<Lap>,
    /// The device's seconds before the last step up that failed. Room is not believed in again until they have fallen.
    misled_by: Option<f64>,
    /// The rung from which it has been going down, and the seconds that a frame lasted there.
    descent: Option<(usize, f64)>,
    /// Seconds that a frame has been found to last at any level, as on a slow display.
    unavoidable: f64,
}

impl Governor {
    pub fn new(level: Level) -> Self {
        Self {
            ladder: vec![level],
            rung: 0,
            laps: Vec::new(),
            ignoring: AFTERMATH,
            stayed: 0.0,
            patience: PATIENCE[0],
            trial: None,
            misled_by: None,
            descent: None,
            unavoidable: 0.0,
        }
    }

    pub fn level(&self) -> Level {
        self.ladder[self.rung]
    }

    /// Whether it has come down as far as it may.
    pub fn is_lowest(&self) -> bool {
        self.rung > 0 && self.rung + 1 == self.ladder.len()
    }

    /// Gives it the levels to choose among. If they are new, it starts again from the one most like its last.
    pub fn offer(&mut self, ladder: Vec<Level>) {
        let now = self.level();
        let remoteness = |level: &Level| {
            f32::from((level.quality as u8).abs_diff(now.quality as u8)) + (level.scale - now.scale).abs()
        };
        let nearest = ladder.iter().map(remoteness).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((rung, _)) = nearest.filter(|_| ladder != self.ladder) {
            *self = Self { ladder, rung, ..Self::new(now) };
        }
    }

    /// Tells it that the next frames follow some at another level.
    pub fn interrupt(&mut self) {
        self.ignoring = AFTERMATH;
    }

    /// Takes in a frame in which something moved, and which should have lasted `budget` seconds.
    pub fn note(&mut self, lap: Lap, budget: f64) {
        if self.ignoring > 0 {
            self.ignoring -= 1;
            return;
        }
        self.laps.push(lap);
        if self.laps.len() < VERDICT.0 || self.laps.iter().map(|lap| lap.interval).sum::<f64>() < VERDICT.1 {
            return;
        }
        let usual = |seconds: fn(&Lap) -> Option<f64>| usual(self.laps.iter().filter_map(seconds));
        let interval = usual(|lap| Some(lap.interval)).unwrap_or(0.0);
        let (processor, device) = (usual(|lap| Some(lap.processor)).unwrap_or(0.0), usual(|lap| lap.device));
        self.stayed += interval * self.laps.len() as f64;
        self.laps.clear();
        self.judge(Lap { interval, processor, device }, budget);
    }

    fn judge(&mut self, lap: Lap, budget: f64) {
        if lap.interval < ROOMY * self.unavoidable {
            self.unavoidable = 0.0;
        }
        let allowed = budget.max(lap.processor).max(self.unavoidable);
        let is_late = lap.interval > LATE * allowed;
        // Some drivers make the processor wait for the device, which then looks like its own slowness.
        let is_held_back = |device| lap.interval > LATE * budget && device > ROOMY * lap.interval;
        if lap.device.map_or(is_late, |device| is_late && device > BLAME * allowed || is_held_back(device)) {
            return self.descend(lap, budget);
        }
        self.descent = None;
        if self.stayed > TRIAL && self.trial.take().is_some() {
            (self.patience, self.misled_by) = (PATIENCE[0], None);
        }
        let Some(finer) = self.rung.checked_sub(1) else { return };
        let share =
            lap.device.map(|device| device * self.ladder[finer].cost() / self.level().cost() / allowed);
        let is_trusted = lap.device.zip(self.misled_by).is_none_or(|(now, then)| now < ROOMY * then);
        let room = if lap.interval > LATE * budget { ROOMY * BLAME } else { ROOMY };
        let has_room = is_trusted && share.is_some_and(|share| share < room);
        let may_have = !is_late && share.is_none_or(|share| share < HOPELESS);
        if has_room && self.stayed > HASTE || may_have && self.stayed > self.patience {
            self.trial = Some(lap);
            self.go_to(finer);
        }
    }

    fn descend(&mut self, lap: Lap, budget: f64) {
        let (from, took) = *self.descent.get_or_insert((self.rung, lap.interval));
        let coarsest = self.ladder.len() - 1;
        if let Some(before) = self.trial.take() {
            (self.patience, self.misled_by) = ((2.0 * self.patience).min(PATIENCE[1]), before.device);
            self.go_to(self.rung + 1);
        } else if self.rung < coarsest {
            // Vsync may have added up to a frame's time.
            let busy = lap.device.unwrap_or(lap.interval - budget.max(lap.processor));
            let allowed =
                if lap.processor < lap.interval / LATE { budget.max(lap.processor) } else { budget };
            let fits = |rung: &usize| busy * self.ladder[*rung].cost() / self.level().cost() < allowed;
            self.go_to((self.rung + 1..coarsest).find(fits).unwrap_or(coarsest));
        } else if lap.device.is_none() && from < coarsest && LATE * lap.interval > took {
            // Nothing was gained by coming down.
            (self.unavoidable, self.descent) = (took, None);
            self.go_to(from);
        }
    }

    fn go_to(&mut self, rung: usize) {
        (self.rung, self.ignoring, self.stayed) = (rung, AFTERMATH, 0.0);
    }
}

/// The mean of all but the greatest. A median would miss a third of the frames being late for vsync.
fn usual(seconds: impl Iterator<Item = f64>) -> Option<f64> {
    let mut all = Vec::from_iter(seconds);
    all.sort_by(f64::total_cmp);
    all.truncate(all.len().saturating_sub(OUTLIERS));
    (!all.is_empty()).then(|| all.iter().sum::<f64>() / all.len() as f64)
}
