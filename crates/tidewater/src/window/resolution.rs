//! How coarsely to draw the picture while it moves.

/// The shares of the picture's width and height to choose among.
const SHARES: [f32; 5] = [1.0, 0.75, 0.5, 0.375, 0.25];
/// The picture never has fewer rows than this.
const FEWEST_ROWS: f32 = 240.0;
/// Frames of more seconds than the first are too slow, and those under the second have time to spare.
const SLOW: f64 = 1.0 / 22.0;
const QUICK: f64 = 1.0 / 50.0;

pub struct Resolution {
    step: usize,
    /// How many frames in a row have been slow, and quick.
    slow: u32,
    quick: u32,
    /// The quick frames that it takes to try a finer step. Vsync hides how much time is spare, so a try can fail, and
    /// each failure doubles this.
    patience: u32,
}

impl Resolution {
    pub fn new(is_software: bool) -> Self {
        Self { step: if is_software { 2 } else { 0 }, slow: 0, quick: 0, patience: 60 }
    }

    /// For a picture that is `rows` pixels high.
    pub fn share(&self, rows: f32) -> f32 {
        SHARES[self.step].max(FEWEST_ROWS / rows).min(1.0)
    }

    /// Takes in how long a frame lasted.
    pub fn note(&mut self, seconds: f64) {
        self.slow = if seconds > SLOW { self.slow + 1 } else { 0 };
        self.quick = if seconds < QUICK { self.quick + 1 } else { 0 };
        if self.slow >= 4 && self.step + 1 < SHARES.len() {
            (self.step, self.slow, self.patience) = (self.step + 1, 0, (2 * self.patience).min(2_000));
        } else if self.quick >= self.patience && self.step > 0 {
            (self.step, self.quick) = (self.step - 1, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share after a minute on an adapter that takes some seconds for a whole picture, with vsync at 60 Hz.
    fn settled(mut resolution: Resolution, whole: f64) -> f32 {
        for _ in 0..3600 {
            resolution.note((whole * f64::from(resolution.share(1080.0)).powi(2)).max(1.0 / 60.0));
        }
        resolution.share(1080.0)
    }

    #[test]
    fn it_finds_the_finest_picture_that_keeps_up() {
        assert_eq!(
            [0.01, 0.07, 0.15, 5.0].map(|whole| settled(Resolution::new(false), whole)),
            [1.0, 0.75, 0.5, 0.25]
        );
        assert_eq!(settled(Resolution::new(true), 0.01), 1.0);
    }

    #[test]
    fn one_hitch_changes_nothing() {
        let mut resolution = Resolution::new(false);
        [0.016, 2.0, 0.016].into_iter().for_each(|seconds| resolution.note(seconds));
        assert_eq!(resolution.share(1080.0), 1.0);
    }
}
