//! Texture matrices that change with time.

use std::f64::consts::TAU;

use glam::{Affine2, Vec2};

/// How texture coordinates are moved: divided by the scale about (0.5, 0.5), scrolled, then turned about the
/// same point.
#[derive(Clone, Debug, PartialEq)]
pub struct Motion {
    /// 2 shows the texture twice as large.
    pub scale: Vec2,
    /// Added to u and v.
    pub scroll: Vec2,
    /// In whole turns.
    pub turn: f32,
    /// Each takes the place of one of the numbers above.
    pub drivers: Vec<(Driven, Wave)>,
    /// Takes the place of all the rest, unless there are drivers.
    pub matrix: Option<Affine2>,
}

impl Default for Motion {
    fn default() -> Self {
        Self { scale: Vec2::ONE, scroll: Vec2::ZERO, turn: 0.0, drivers: Vec::new(), matrix: None }
    }
}

/// One number of a [`Motion`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is a field of `Motion`")]
pub enum Driven {
    ScrollU,
    ScrollV,
    ScaleU,
    ScaleV,
    Turn,
}

/// A number that goes from `base` to `base + amplitude`, again and again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    /// How it gets there.
    pub form: WaveForm,
    /// The least value.
    pub base: f32,
    /// Periods in a second.
    pub frequency: f32,
    /// The share of a period that has gone by at time 0.
    pub phase: f32,
    /// From the least value to the greatest.
    pub amplitude: f32,
}

/// The shape of one period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaveForm {
    /// Starts half way, rising.
    Sine,
    /// The same in straight lines.
    Triangle,
    /// High, then low.
    Square,
    /// Rises.
    Sawtooth,
    /// Falls.
    InverseSawtooth,
}

impl Wave {
    /// A number that grows by `speed` in a second, and wraps at 1.
    pub fn steady(speed: f32) -> Self {
        Self { form: WaveForm::Sawtooth, base: 0.0, frequency: speed, phase: 0.0, amplitude: 1.0 }
    }

    fn at(&self, time: f64) -> f32 {
        let share = (time * f64::from(self.frequency) + f64::from(self.phase)).rem_euclid(1.0);
        let height = match self.form {
            WaveForm::Sine => 0.5 + 0.5 * (share * TAU).sin(),
            WaveForm::Triangle => 1.0 - (2.0 * (share + 0.25).fract() - 1.0).abs(),
            WaveForm::Square => f64::from(share <= 0.5),
            WaveForm::Sawtooth => share,
            WaveForm::InverseSawtooth => 1.0 - share,
        };
        self.base + self.amplitude * height as f32
    }
}

impl Motion {
    /// The matrix at a time in seconds.
    pub fn at(&self, time: f64) -> Affine2 {
        if let Some(matrix) = self.matrix.filter(|_| self.drivers.is_empty()) {
            return matrix;
        }
        let Self { mut scale, mut scroll, mut turn, .. } = *self;
        for (driven, wave) in &self.drivers {
            *match driven {
                Driven::ScrollU => &mut scroll.x,
                Driven::ScrollV => &mut scroll.y,
                Driven::ScaleU => &mut scale.x,
                Driven::ScaleV => &mut scale.y,
                Driven::Turn => &mut turn,
            } = wave.at(time);
        }
        let shrink = Vec2::select(scale.cmpeq(Vec2::ZERO), Vec2::ZERO, scale.recip());
        Affine2::from_angle_translation(turn * TAU as f32, Vec2::splat(0.5))
            * Affine2::from_scale_angle_translation(shrink, 0.0, scroll - 0.5 * shrink)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scales_then_scrolls_then_turns_about_the_middle() {
        let motion =
            Motion { scale: Vec2::splat(2.0), scroll: Vec2::new(0.25, 0.0), turn: 0.25, ..Motion::default() };
        // (1, 0.5) shrinks to (0.75, 0.5), scrolls to (1, 0.5) and turns to (0.5, 1).
        assert!(motion.at(0.0).transform_point2(Vec2::new(1.0, 0.5)).distance(Vec2::new(0.5, 1.0)) < 1e-6);
    }

    #[test]
    fn waves_run_from_their_base_to_their_amplitude_above_it() {
        for (form, expected) in [
            (WaveForm::Sine, [3.0, 4.0, 3.0, 2.0]),
            (WaveForm::Triangle, [3.0, 4.0, 3.0, 2.0]),
            (WaveForm::Square, [4.0, 4.0, 4.0, 2.0]),
            (WaveForm::Sawtooth, [2.0, 2.5, 3.0, 3.5]),
            (WaveForm::InverseSawtooth, [4.0, 3.5, 3.0, 2.5]),
        ] {
            let wave = Wave { form, base: 2.0, frequency: 0.25, phase: 0.0, amplitude: 2.0 };
            assert_eq!([0.0, 1.0, 2.0, 3.0].map(|time| wave.at(time)), expected, "{form:?}");
        }
        assert_eq!(Wave::steady(-0.25).at(5.0), 0.75);
    }
}
