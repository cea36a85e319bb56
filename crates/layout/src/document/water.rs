//! Bodies of water and their orders, as they are written down.

use glam::DVec2;
pub use tidewater_kit::terrain::WaterPreset;

/// A level sheet of water.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Water {
    /// Its name, unique among the bodies of water.
    pub id: String,
    /// The height of its surface: the mean of a tide, or the closed level of a lock.
    pub level: f64,
    /// Its edge. Without one it is the sea, and floods all that is below `level` out to the horizon.
    pub outline: Option<Vec<DVec2>>,
    /// How far under its lowest level to dig a bed, where the ground is higher.
    pub depth: Option<f64>,
    /// Whether that bed has upright sides and no banks.
    pub walled: bool,
    /// How it looks.
    pub style: WaterStyle,
    /// The id or the file of a material that is drawn in place of the water.
    pub material: Option<String>,
    /// An even current, in m/s to the east and north.
    pub flow: Option<DVec2>,
    /// The centre line that its current follows, downstream.
    pub course: Option<Vec<DVec2>>,
    /// The speed along that line, or else along its length, in m/s.
    pub current: Option<f64>,
    /// Whether fish rise in it. If absent they do in a lake, a canal or a river that is named as one.
    pub fish: Option<bool>,
    /// How its level moves, if it does.
    pub motion: Option<Motion>,
}

impl Water {
    /// The kind that it is named as, or else the sea or a lake.
    pub fn preset(&self) -> WaterPreset {
        self.style.preset.unwrap_or(if self.outline.is_some() { WaterPreset::Lake } else { WaterPreset::Sea })
    }

    /// Its lowest and highest levels.
    pub fn range(&self) -> [f64; 2] {
        let [down, up] = match self.motion {
            None => [0.0; 2],
            Some(Motion::Tide(tide)) => [-tide.range / 2.0, tide.range / 2.0],
            Some(Motion::Lock(lock)) => [lock.travel.min(0.0), lock.travel.max(0.0)],
        };
        [self.level + down, self.level + up]
    }
}

/// A kind of water, and what is changed from it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WaterStyle {
    /// The kind.
    pub preset: Option<WaterPreset>,
    /// The colour of deep water, as sRGB.
    pub colour: Option<[u8; 3]>,
    /// How far down one can see.
    pub clarity: Option<f64>,
    /// Multiplies the steepness of the waves.
    pub waves: Option<f64>,
    /// From 0 to 1.
    pub foam: Option<f64>,
    /// One for each of [`WaterStyle::SWITCHES`].
    pub switches: [Option<bool>; 5],
    /// The distances at which it starts and ends its fade to the cheap tier.
    pub cheap_distances: Option<[f64; 2]>,
}

impl WaterStyle {
    /// The keys that decide its tier.
    pub const SWITCHES: [&str; 5] =
        ["force_cheap", "force_expensive", "reflect", "refract", "reflect_entities"];
}

/// How a level moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// By itself.
    Tide(Tide),
    /// When it is told to.
    Lock(Lock),
}

/// A level that rises and falls as a cosine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tide {
    /// From low water to high water.
    pub range: f64,
    /// Seconds from one high water to the next.
    pub period: f64,
    /// Degrees after high water at time 0.
    pub phase: f64,
}

impl Default for Tide {
    /// The period is that of the moon's main tide, 12 h 25 min.
    fn default() -> Self {
        Self { range: 3.0, period: 44_712.0, phase: 0.0 }
    }
}

/// A level that goes between closed and open at a steady speed, as Source's `func_water_analog` does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lock {
    /// The rise from closed to open, which may be negative but not zero.
    pub travel: f64,
    /// In m/s.
    pub speed: f64,
    /// At time 0, from 0 for closed to 1 for open.
    pub position: f64,
}

/// An order to a lock.
#[derive(Clone, Debug, PartialEq)]
pub struct LockOrder {
    /// The id of the water.
    pub water: String,
    /// Where to go, from 0 for closed to 1 for open.
    pub position: Option<f64>,
    /// Its speed from now on, in m/s.
    pub speed: Option<f64>,
}

/// Something dropped in whatever water is there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Splash {
    /// East and north.
    pub at: DVec2,
    /// Its width.
    pub size: f64,
}

impl Splash {
    /// The size when none is given: a stone.
    pub const USUAL_SIZE: f64 = 0.2;
}
