//! Choosing a material's technique for a device and a quality setting.

use std::{borrow::Cow, fmt, str::FromStr};

use crate::{Material, Program, Technique, split::split};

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
    /// Vectors that a user's vertex stage may hand on.
    pub varyings: usize,
    /// Whether it is drawn on one flat face, so that no triangle covers another.
    pub is_flat: bool,
}

/// The outcome of [`Material::choose`].
#[derive(Debug)]
pub struct Choice<'a> {
    /// The best technique that can run, if any can. It is a copy if a pass had to be split.
    pub technique: Option<Cow<'a, Technique>>,
    /// The better ones, each with the reason why it cannot.
    pub rejected: Vec<(&'a str, Rejection)>,
}

/// Why a technique cannot run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// It needs at least this quality setting.
    Quality(Quality),
    /// One of its passes reads this many textures, and cannot be split for this reason.
    TextureUnits(usize, &'static str),
    /// One of its vertex stages hands on this many vectors.
    Varyings(usize),
    /// No device can, for the reason that its reader gave.
    Unsupported(String),
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Quality(quality) => write!(f, "it needs {quality} quality"),
            Self::TextureUnits(1, why) => write!(f, "it needs a texture unit, and {why}"),
            Self::TextureUnits(units, why) => write!(f, "it needs {units} texture units, and {why}"),
            Self::Varyings(count) => {
                write!(f, "it has {count} varyings, which is more than the device takes")
            }
            Self::Unsupported(why) => f.write_str(why),
        }
    }
}

impl Technique {
    /// The technique with each pass split until it fits, or why it cannot run.
    pub fn fitted(&self, capabilities: Capabilities) -> Result<Cow<'_, Self>, Rejection> {
        if let Some(why) = &self.unsupported {
            return Err(Rejection::Unsupported(why.clone()));
        } else if self.least_quality > capabilities.quality {
            return Err(Rejection::Quality(self.least_quality));
        }
        let mut fitted = Cow::Borrowed(self);
        for (index, pass) in self.passes.iter().enumerate().rev() {
            if let Program::Shaders { shaders, .. } = &pass.program
                && shaders.varyings > capabilities.varyings
            {
                return Err(Rejection::Varyings(shaders.varyings));
            }
            if pass.textures.len() > capabilities.texture_units {
                let parts = split(pass, capabilities)
                    .map_err(|why| Rejection::TextureUnits(pass.textures.len(), why))?;
                fitted.to_mut().passes.splice(index..=index, parts);
            }
        }
        Ok(fitted)
    }
}

impl Material {
    /// Picks the first technique that fits.
    pub fn choose(&self, capabilities: Capabilities) -> Choice<'_> {
        let mut rejected = Vec::new();
        for technique in &self.techniques {
            match technique.fitted(capabilities) {
                Ok(fitted) => return Choice { technique: Some(fitted), rejected },
                Err(reason) => rejected.push((technique.name.as_str(), reason)),
            }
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
            let choice = brick.choose(Capabilities { quality, texture_units, varyings: 0, is_flat: false });
            let rejected = choice.rejected.iter().map(|(name, why)| format!("{name}: {why}"));
            Vec::from_iter(rejected.chain(choice.technique.map(|technique| technique.name.clone())))
        };
        assert_eq!(choose(Quality::High, 2), ["bumped"]);
        assert_eq!(choose(Quality::Low, 2), ["bumped: it needs medium quality", "plain"]);
        assert_eq!(
            choose(Quality::High, 1),
            ["bumped: it needs 2 texture units, and a pass with shaders cannot be split", "plain"]
        );
        assert!(choose(Quality::High, 0)[1].starts_with("plain: it needs a texture unit"));
    }
}
