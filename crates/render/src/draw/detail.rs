//! Which parts of a model are drawn at a size on screen.
//!
//! The camera sees parts dissolve into one another: each pixel takes the model to be smaller by a factor between 1
//! and [`BAND`], from noise that the anti-aliasing averages. So every pixel has one whole model, with no gap and no
//! sorting. The band lies above each threshold, which makes only the cheaper part last longer. A fade by the clock
//! would cost nothing at rest, but would need a state for each copy and make a still depend on its past.

use std::ops::Range;

/// The ratio of sizes over which a part comes in. `docs/rendering.md` gives it too.
const BAND: f32 = 1.25;

/// A share has this many steps, each of which a half float holds exactly.
const STEPS: f32 = 256.0;

/// How a view chooses parts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PartChoice {
    /// All or nothing of each, for a view that is not averaged over frames.
    Stepped,
    Dissolved,
    /// Those that are drawn from near by, at any distance.
    Finest,
}

impl PartChoice {
    /// Whether [`PartChoice::window`] is the same at every size from one to a larger.
    pub(super) fn is_steady(self, range: &Range<f32>, [least, most]: [f32; 2]) -> bool {
        let band = if self == Self::Dissolved { BAND } else { 1.0 };
        self == Self::Finest
            || [range.start, range.end].iter().all(|edge| most < *edge || least >= edge * band)
    }

    /// For a part that is drawn, the least noise at which a pixel shows it. It shows up to that plus one.
    pub(super) fn window(self, range: &Range<f32>, pixels_per_metre: f32) -> Option<f32> {
        match self {
            Self::Stepped => range.contains(&pixels_per_metre).then_some(0.0),
            Self::Finest => range.end.is_infinite().then_some(0.0),
            Self::Dissolved if !(range.start..range.end * BAND).contains(&pixels_per_metre) => None,
            Self::Dissolved => {
                let past = |threshold: f32| {
                    ((pixels_per_metre / threshold - 1.0) / (BAND - 1.0) * STEPS).round() / STEPS
                };
                Some(if pixels_per_metre >= range.end {
                    past(range.end)
                } else if pixels_per_metre < range.start * BAND {
                    past(range.start) - 1.0
                } else {
                    0.0
                })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pixel_has_exactly_one_of_a_models_levels() {
        let levels = [0.0..2.5, 2.5..9.0, 9.0..f32::INFINITY];
        for size in (0..4000).map(|step| 0.5 * 1.001_f32.powi(step)) {
            let windows = levels.each_ref().map(|range| PartChoice::Dissolved.window(range, size));
            for noise in (0..64).map(|step| step as f32 / 64.0) {
                let shown =
                    windows.iter().flatten().filter(|least| (**least..**least + 1.0).contains(&noise));
                assert_eq!(shown.count(), 1, "at {size} px/m and noise {noise}");
            }
        }
    }
}
