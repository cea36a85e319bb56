//! Choosing a material's technique for a device and a quality setting.

use std::{fmt, str::FromStr};

use crate::{Material, Technique};

/// The user's trade between looks and speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quality {
    /// For integrated and software graphics.
    Low,
    /// For modest graphics cards.
    Medium,
    /// Everything on.
    High,
}

impl Quality {
    /// Every setting, lowest first.
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    /// The name that users type.
    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Quality {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|quality| quality.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| "expected low, medium or high".to_owned())
    }
}

/// What a technique may ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    /// The user's setting.
    pub quality: Quality,
    /// Textures that one pass may read.
    pub texture_units: usize,
}

/// The outcome of [`Material::choose`].
#[derive(Debug)]
pub struct Choice<'a> {
    /// The best technique that can run, if any can.
    pub technique: Option<&'a Technique>,
    /// The better ones, each with the reason why it cannot.
    pub rejected: Vec<(&'a str, Rejection)>,
}

/// Why a technique cannot run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// It needs at least this quality setting.
    Quality(Quality),
    /// One of its passes reads this many textures.
    TextureUnits(usize),
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Quality(quality) => write!(f, "it needs {quality} quality"),
            Self::TextureUnits(units) => write!(f, "it needs {units} texture units"),
        }
    }
}

impl Technique {
    /// Why it cannot run, if it cannot.
    pub fn rejection(&self, capabilities: Capabilities) -> Option<Rejection> {
        let units = self.passes.iter().map(|pass| pass.textures.len()).max().unwrap_or(0);
        if self.least_quality > capabilities.quality {
            Some(Rejection::Quality(self.least_quality))
        } else {
            (units > capabilities.texture_units).then_some(Rejection::TextureUnits(units))
        }
    }
}

impl Material {
    /// Picks the first technique that fits.
    pub fn choose(&self, capabilities: Capabilities) -> Choice<'_> {
        let mut rejected = Vec::new();
        for technique in &self.techniques {
            let Some(reason) = technique.rejection(capabilities) else {
                return Choice { technique: Some(technique), rejected };
            };
            rejected.push((technique.name.as_str(), reason));
        }
        Choice { technique: None, rejected }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{Encoding, Standard, Texture};

    #[test]
    fn falls_back_and_keeps_each_reason() {
        let map = Some(Arc::new(Texture::generate(4, Encoding::Linear, |_| [0.5; 4])));
        let brick =
            Standard { colour_map: map.clone(), surface_map: map, ..Standard::default() }.build("brick");
        let choose = |quality, texture_units| {
            let choice = brick.choose(Capabilities { quality, texture_units });
            (choice.technique.map(|technique| technique.name.as_str()), choice.rejected)
        };
        assert_eq!(choose(Quality::High, 2), (Some("bumped"), vec![]));
        assert_eq!(
            choose(Quality::Low, 2),
            (Some("plain"), vec![("bumped", Rejection::Quality(Quality::Medium))])
        );
        assert_eq!(choose(Quality::High, 1), (Some("plain"), vec![("bumped", Rejection::TextureUnits(2))]));
        assert_eq!(choose(Quality::High, 0).0, None);
    }
}
