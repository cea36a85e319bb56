//! The built-in kinds of water.

use std::sync::{Arc, LazyLock};

use tidewater_material::{Texture, WaterLook, WaterRules};

use super::ripples::ripples;

/// A kind of water.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WaterPreset {
    /// Green-blue coastal water, with a swell and surf.
    Sea,
    /// Clear, dark fresh water, lightly ruffled.
    Lake,
    /// Still and muddy.
    Canal,
    /// Peaty and lively.
    River,
}

impl WaterPreset {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Sea, Self::Lake, Self::Canal, Self::River];

    /// The name that users type.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sea => "sea",
            Self::Lake => "lake",
            Self::Canal => "canal",
            Self::River => "river",
        }
    }

    /// Its look. Every kind shares one texture, which is made when it is first wanted.
    ///
    /// That takes every thread of the pool and holds a lock meanwhile, so do not call this from parallel jobs.
    pub fn look(self) -> WaterLook {
        static RIPPLES: LazyLock<[Arc<Texture>; 1]> =
            LazyLock::new(|| Texture::kept("ripples", || [ripples()]));
        let (colour, extinction, wavelength, steepness, foam) = match self {
            Self::Sea => ([0.008, 0.032, 0.04], [0.4, 0.15, 0.17], 9.0, 0.13, 0.8),
            Self::Lake => ([0.01, 0.019, 0.016], [0.46, 0.29, 0.42], 2.2, 0.035, 0.12),
            Self::Canal => ([0.04, 0.042, 0.018], [2.0, 2.0, 3.0], 1.5, 0.014, 0.0),
            Self::River => ([0.016, 0.018, 0.009], [0.6, 0.62, 1.2], 1.8, 0.075, 0.45),
        };
        let (ripples, rules) = (RIPPLES[0].clone(), WaterRules::default());
        WaterLook { colour, extinction, ripples, wavelength, steepness, foam, rules }
    }
}
