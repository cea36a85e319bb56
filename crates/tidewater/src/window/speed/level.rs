//! The levels that a moving picture can be drawn at.

use std::ops::RangeInclusive;

use tidewater_material::Quality;

/// Each has about seven tenths of the pixels of the one before.
const SCALES: [f32; 9] = [1.0, 0.85, 0.7, 0.6, 0.5, 0.42, 0.35, 0.3, 0.25];
/// Under this scale, a lower quality looks better than fewer pixels do.
const QUALITY_GIVES_WAY_UNDER: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level {
    pub quality: Quality,
    /// The share of the quality's usual width and height that is shaded.
    pub scale: f32,
}

impl Level {
    /// Those within some limits, from the finest. Scale gives way first, since it changes least of what is seen.
    pub fn ladder(qualities: RangeInclusive<Quality>, least_scale: f32) -> Vec<Self> {
        let mut ladder = Vec::new();
        for quality in Quality::ALL.into_iter().rev().filter(|quality| qualities.contains(quality)) {
            let least = if quality == *qualities.start() { 0.0 } else { QUALITY_GIVES_WAY_UNDER };
            // Low shades few pixels of its own accord, and medium would be no quicker than high if it had more.
            let most =
                ladder.last().filter(|_| quality != Quality::Low).map_or(1.0, |last: &Self| last.scale);
            let scales =
                SCALES.into_iter().filter(|scale| (least_scale.clamp(least, 1.0)..=most).contains(scale));
            ladder.extend(scales.map(|scale| Self { quality, scale }));
        }
        ladder
    }

    /// A guess at the device's time, as a share of that at the finest level. A part of it does not follow the pixels.
    pub(super) fn cost(self) -> f64 {
        [0.33, 0.7, 1.0][self.quality as usize] * (0.3 + 0.7 * f64::from(self.scale).powi(2))
    }

    pub fn words(self) -> String {
        match self.scale {
            1.0 => self.quality.to_string(),
            scale => format!("{} at {:.0}%", self.quality, 100.0 * scale),
        }
    }
}

#[cfg(test)]
mod tests {
    use Quality::{High, Low, Medium};

    use super::*;

    #[test]
    fn scale_gives_way_before_quality_and_both_keep_within_their_limits() {
        let words =
            |qualities, least| Vec::from_iter(Level::ladder(qualities, least).into_iter().map(Level::words));
        assert_eq!(
            words(Low..=High, 0.65),
            ["high", "high at 85%", "high at 70%", "medium at 70%", "low", "low at 85%", "low at 70%"]
        );
        assert_eq!(words(Medium..=High, 1.0), ["high", "medium"]);
        assert_eq!(words(Low..=Low, 3.0), ["low"]);
        assert_eq!(words(High..=High, 0.0).last().unwrap(), "high at 25%");
    }
}
