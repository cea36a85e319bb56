//! What covers the ground, and the colour of each kind.
//!
//! Only variation coarser than about half a metre is decided here. The ground's material adds the grain.

use glam::{DVec2, Vec3};

use crate::{
    Area,
    noise::{self, smoothstep},
};

/// A kind of ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    /// Grazed grass.
    Pasture,
    /// Long, rough grass.
    Meadow,
    /// Mown grass, in swathes.
    Hay,
    /// Ripe corn.
    Wheat,
    /// Furrowed earth.
    Plough,
    /// Leaf litter and ferns.
    Wood,
    /// Bare earth.
    Earth,
    /// Beach sand.
    Sand,
    /// Bare rock.
    Rock,
    /// Tawny hill grass and sedge.
    Moor,
    /// Dark heath, partly in flower.
    Heather,
    /// Broken rock that has fallen from a crag.
    Scree,
    /// Old snow.
    Snow,
    /// Loose stone.
    Gravel,
    /// Worn setts and concrete.
    Paving,
    /// A metalled country road.
    Lane,
    /// A town's darker road.
    Tarmac,
}

/// An area with a cover of its own. Later patches lie over earlier ones.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    /// The kind of ground.
    pub cover: Cover,
    /// Where it lies.
    pub area: Area,
    /// The direction of crop rows, as a unit vector.
    pub rows: DVec2,
    /// Levels the area to this height, in metres.
    pub level: Option<f64>,
}

/// The look of the ground at a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    /// Linear albedo.
    pub colour: Vec3,
    /// Shares of soil, rock and gravel in the grain. The rest is grass.
    pub grain: Vec3,
    /// How long the grass stands: 0 is none, and 1 a hay meadow.
    pub growth: f32,
}

impl Look {
    /// Lays another look over this one. It is worked out only where `share` is above zero.
    pub(crate) fn cover_with(&mut self, share: f32, other: impl FnOnce() -> Self) {
        if share > 0.0 {
            let other = other();
            self.colour = self.colour.lerp(other.colour, share);
            self.grain = self.grain.lerp(other.grain, share);
            self.growth += (other.growth - self.growth) * share;
        }
    }
}

/// Noise at five scales, from 110 m down to 2 m, shared by every cover at a point. Each is from about -1 to 1.
pub(crate) struct Mottle {
    pub(crate) at: DVec2,
    height: f64,
    /// Metres between samples; finer patterns are left out, since they would alias.
    pub(crate) texel: f32,
    pub(crate) broad: f32,
    pub(crate) patchy: f32,
    pub(crate) middle: f32,
    pub(crate) tufty: f32,
    pub(crate) fine: f32,
}

impl Mottle {
    pub(crate) fn new(at: DVec2, height: f64, texel: f32) -> Self {
        let even = Self { at, height, texel, broad: 0.0, patchy: 0.0, middle: 0.0, tufty: 0.0, fine: 0.0 };
        // These two fill the gaps between the others' octaves, on a lattice that is turned against theirs.
        let octave = |metres: f32, seed: u32| {
            let strength = 0.62 * smoothstep(metres * 0.6, metres * 0.25, texel);
            let turned = DVec2::new(0.92, 0.39).rotate(at) / f64::from(metres);
            if strength > 0.0 { strength * noise::gradient(turned, seed) } else { 0.0 }
        };
        Self {
            broad: even.layer(110.0, 11),
            patchy: octave(31.0, 15),
            middle: even.layer(15.0, 21),
            tufty: octave(4.3, 25),
            fine: even.layer(2.3, 31),
            ..even
        }
    }

    /// Noise with features about `metres` across, which fades out before it would alias.
    pub(crate) fn layer(&self, metres: f32, seed: u32) -> f32 {
        let strength = smoothstep(metres * 0.8, metres * 0.25, self.texel);
        if strength > 0.0 { strength * noise::fractal(self.at / f64::from(metres), 2, seed) } else { 0.0 }
    }

    /// 1 where `distance` is negative, easing to 0 over the larger of `width` and a texel.
    pub(crate) fn within(&self, distance: f32, width: f32) -> f32 {
        let half = width.max(self.texel) * 0.6;
        smoothstep(half, -half, distance)
    }

    /// What frays the edge between two covers.
    pub(crate) fn ragged(&self) -> f32 {
        0.9 * self.middle + 0.6 * self.fine
    }

    /// The look of a cover that is no field's.
    pub(crate) fn plain(&self, cover: Cover) -> Look {
        cover.look(self, DVec2::X, 0.0)
    }

    /// From -1 to 1 through the rock's gently tilted beds.
    pub(crate) fn beds(&self) -> f32 {
        let depth = self.height + 0.12 * self.at.x + 0.07 * self.at.y + 1.2 * f64::from(self.middle);
        let bed = |metres: f32, seed: u32| {
            let across = DVec2::new(depth / f64::from(metres), (self.at.x + self.at.y) / 90.0);
            smoothstep(metres * 0.7, metres * 0.2, self.texel) * noise::gradient(across, seed)
        };
        0.45 * bed(17.0, 41) + 0.45 * bed(2.6, 42)
    }

    /// A wave from -1 to 1 across crop rows that lie `period` metres apart.
    fn stripes(&self, rows: DVec2, period: f32) -> f32 {
        let strength = smoothstep(period * 0.5, period * 0.2, self.texel);
        let phase = (self.at.perp_dot(rows) / f64::from(period)).fract() as f32;
        if strength > 0.0 { strength * (phase * std::f32::consts::TAU + self.middle).sin() } else { 0.0 }
    }
}

impl Cover {
    /// Every cover, with its name in files.
    pub const NAMES: [(&str, Self); 17] = [
        ("pasture", Self::Pasture),
        ("meadow", Self::Meadow),
        ("hay", Self::Hay),
        ("wheat", Self::Wheat),
        ("plough", Self::Plough),
        ("wood", Self::Wood),
        ("earth", Self::Earth),
        ("sand", Self::Sand),
        ("rock", Self::Rock),
        ("moor", Self::Moor),
        ("heather", Self::Heather),
        ("scree", Self::Scree),
        ("snow", Self::Snow),
        ("gravel", Self::Gravel),
        ("paving", Self::Paving),
        ("lane", Self::Lane),
        ("tarmac", Self::Tarmac),
    ];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// Whether its edge is laid by people, not grown.
    pub(crate) fn is_built(self) -> bool {
        matches!(self, Self::Paving | Self::Lane | Self::Tarmac)
    }

    /// `tone`, from -1 to 1, tells one field from the next.
    pub(crate) fn look(self, mottle: &Mottle, rows: DVec2, tone: f32) -> Look {
        let Mottle { broad, patchy, middle, tufty, fine, .. } = *mottle;
        let between = |dark: [f32; 3], light: [f32; 3], mix: f32| {
            Vec3::from(dark).lerp(Vec3::from(light), (0.5 + 0.5 * mix).clamp(0.0, 1.0))
        };
        let (colour, grain, growth) = match self {
            Self::Pasture => {
                let dry = 0.8 * broad + 0.8 * patchy + 0.8 * middle + 0.6 * tufty + 0.4 * fine + 0.6 * tone;
                let sward = between([0.052, 0.074, 0.026], [0.138, 0.14, 0.055], dry);
                // Stock leave rushes and rank grass in the damp places, and wear the driest bare.
                let rank = smoothstep(0.22, 0.5, 0.8 * tufty + 0.5 * fine - 0.6 * patchy - 0.5 * broad);
                let worn = 0.6 * smoothstep(0.42, 0.75, middle + 0.5 * patchy + 0.5 * fine - 0.4 * tufty);
                let colour = sward
                    .lerp(Vec3::new(0.04, 0.056, 0.022), 0.7 * rank)
                    .lerp(Vec3::new(0.16, 0.135, 0.07), worn);
                (colour, [worn, 0.0, 0.0], 0.45 + 0.35 * fine + 0.5 * rank - 0.4 * worn)
            }
            Self::Meadow => {
                let dry = 0.55 * broad + 0.6 * patchy + 0.8 * middle + 0.7 * tufty + 0.7 * fine + 0.3 * tone;
                (between([0.04, 0.068, 0.024], [0.141, 0.144, 0.06], dry), [0.0; 3], 0.9 + 0.4 * fine)
            }
            Self::Hay => {
                let swathes = 0.35 * mottle.stripes(rows, 7.0) + 0.12 * mottle.stripes(rows, 28.0);
                let dry = 0.7 * broad + 0.55 * patchy + 0.4 * middle + 0.2 * tufty + swathes + 0.5 * tone;
                (between([0.125, 0.145, 0.05], [0.29, 0.245, 0.105], dry), [0.4, 0.0, 0.0], 0.25)
            }
            Self::Wheat => {
                let wheelings = smoothstep(0.7, 1.0, mottle.stripes(rows, 15.0));
                let ripe =
                    0.6 * broad + 0.5 * patchy + 0.4 * middle + 0.2 * fine + 0.5 * tone - 0.7 * wheelings;
                let corn = between([0.22, 0.17, 0.065], [0.39, 0.29, 0.125], ripe);
                // It ripens last where the soil is deep.
                let late = 0.55 * smoothstep(0.1, 0.7, 0.6 * patchy + 0.4 * middle - broad);
                (corn.lerp(Vec3::new(0.17, 0.17, 0.06), late), [0.5, 0.0, 0.0], 1.3)
            }
            Self::Plough => {
                let furrows = 0.5 * mottle.stripes(rows, 1.6) + 0.2 * mottle.stripes(rows, 9.6);
                let dry = 0.9 * broad + 0.7 * patchy + 0.4 * middle + furrows + 0.3 * tone;
                (between([0.075, 0.053, 0.035], [0.175, 0.128, 0.085], dry), [1.0, 0.0, 0.0], 0.0)
            }
            Self::Wood => {
                (between([0.036, 0.058, 0.018], [0.07, 0.066, 0.028], middle + fine), [0.4, 0.0, 0.0], 0.3)
            }
            Self::Earth => {
                (between([0.11, 0.078, 0.048], [0.2, 0.15, 0.095], middle + fine), [0.8, 0.0, 0.2], 0.0)
            }
            Self::Sand => {
                let shingle = smoothstep(0.0, 0.5, middle + 0.5 * broad);
                let colour =
                    between([0.27, 0.235, 0.175], [0.44, 0.365, 0.245], 0.7 - 1.3 * shingle + 0.3 * fine);
                (colour, [1.0 - shingle, 0.0, shingle], 0.0)
            }
            Self::Rock => {
                // Noise on the plan would be drawn out down a face, so the beds carry most of the pattern.
                let pale = 0.5 * middle + 1.1 * mottle.beds() + 0.7 * patchy + 0.8 * broad;
                (between([0.036, 0.036, 0.035], [0.16, 0.145, 0.124], pale), [0.0, 1.0, 0.0], 0.0)
            }
            Self::Moor => {
                let dry = 0.7 * broad + 0.7 * patchy + 0.7 * middle + 0.6 * tufty + 0.5 * fine;
                (between([0.057, 0.064, 0.027], [0.154, 0.126, 0.062], dry), [0.0; 3], 0.8 + 0.5 * fine)
            }
            Self::Heather => {
                let bloom = 0.9 * middle + 1.1 * tufty + 0.9 * fine - 0.8 * patchy - 0.1;
                (between([0.034, 0.036, 0.021], [0.074, 0.051, 0.047], bloom), [0.0; 3], 0.85 + 0.3 * fine)
            }
            Self::Scree => {
                let pale = 0.7 * broad + 0.6 * patchy + 0.5 * middle + 0.4 * fine;
                (between([0.075, 0.073, 0.068], [0.175, 0.16, 0.142], pale), [0.0, 0.3, 0.7], 0.0)
            }
            Self::Snow => {
                (between([0.7, 0.72, 0.76], [0.82, 0.83, 0.84], middle + patchy), [1.0, 0.0, 0.0], 0.0)
            }
            Self::Gravel => (
                between([0.085, 0.076, 0.062], [0.165, 0.148, 0.122], 0.6 * middle + fine),
                [0.25, 0.0, 0.75],
                0.0,
            ),
            Self::Paving => (
                between([0.15, 0.14, 0.125], [0.25, 0.23, 0.2], 0.8 * middle + 0.4 * fine),
                [0.7, 0.0, 0.3],
                0.0,
            ),
            Self::Tarmac => {
                (between([0.1, 0.094, 0.083], [0.115, 0.108, 0.095], middle), [0.9, 0.0, 0.1], 0.0)
            }
            Self::Lane => (
                between([0.13, 0.125, 0.118], [0.19, 0.18, 0.16], 0.6 * middle + 0.3 * fine),
                [0.8, 0.0, 0.2],
                0.0,
            ),
        };
        Look { colour, grain: Vec3::from(grain), growth }
    }
}
