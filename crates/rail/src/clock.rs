//! From the uneven times of frames to even steps.

use crate::STEP;

/// The most time that one frame may ask for, in seconds. Catching up on more would make the next frame late
/// too, and trains would leap ahead when a laptop woke.
const LONGEST_FRAME: f64 = 0.25;

/// Turns the time between frames into whole simulation steps, and keeps the remainder for interpolation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    fraction: f64,
}

impl Clock {
    /// How many steps to take for a frame that lasted `seconds`. Time beyond a quarter of a second is dropped.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        self.advance_at(seconds, 1)
    }

    /// The same, with the simulation running `rate` times as fast as the frames.
    pub fn advance_at(&mut self, seconds: f64, rate: u32) -> u32 {
        let seconds = if seconds > 0.0 { seconds.min(LONGEST_FRAME) } else { 0.0 };
        let steps = self.fraction + seconds * f64::from(rate) / STEP;
        self.fraction = steps.fract();
        steps as u32
    }

    /// Where to draw between the last two steps: 0 at the earlier, 1 at the later.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_time_at_any_frame_rate() {
        for rate in [7, 30, 60, 144, 1000] {
            let mut clock = Clock::default();
            let steps: u32 = (0..rate * 10).map(|_| clock.advance(1.0 / f64::from(rate))).sum();
            assert!(((f64::from(steps) + clock.fraction()) * STEP - 10.0).abs() < 1e-9, "at {rate} Hz");
        }
    }

    #[test]
    fn fast_forward_is_as_even_as_the_frames() {
        let mut clock = Clock::default();
        assert!((0..50).all(|_| (5..=6).contains(&clock.advance_at(1.0 / 144.0, 8))));
    }

    #[test]
    fn drops_the_time_lost_in_a_sleep() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(8.0 * 3600.0), 25);
        assert_eq!(clock.advance(0.015), 1);
        assert!((clock.fraction() - 0.5).abs() < 1e-9);
    }

    #[test]
    fn ignores_a_clock_that_misbehaves() {
        let mut clock = Clock::default();
        assert_eq!([-5.0, f64::NAN, f64::INFINITY].map(|seconds| clock.advance(seconds)), [0, 0, 25]);
    }
}
