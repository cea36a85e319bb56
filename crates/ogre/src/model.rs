//! What a script says, as plain data with no images yet.

use glam::Vec2;
use tidewater_material::{
    Colouring, Contents, Driven, Equation, Filter, PassState, Sampler, Stage, Wave, Wrap,
};

use crate::report::Place;

#[derive(Debug)]
pub(crate) struct Material {
    pub name: String,
    pub place: Place,
    pub techniques: Vec<Technique>,
}

#[derive(Clone, Debug)]
pub(crate) struct Technique {
    /// Unlike that of any other in its material.
    pub label: String,
    pub name: String,
    pub place: Place,
    pub scheme: String,
    pub lod: usize,
    pub rules: Vec<Rule>,
    /// The first thing in it that we cannot do, and why.
    pub obstacle: Option<(Place, String)>,
    pub passes: Vec<Pass>,
}

/// The scheme of a technique that names none.
pub(crate) const DEFAULT_SCHEME: &str = "Default";

/// `gpu_vendor_rule` or `gpu_device_rule`.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub place: Place,
    pub is_for_vendor: bool,
    pub includes: bool,
    pub pattern: String,
    pub minds_case: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Pass {
    pub colouring: Colouring,
    /// All but its blend.
    pub state: PassState,
    /// For colour and for alpha.
    pub blend: [Equation; 2],
    pub units: Vec<Unit>,
}

impl Default for Pass {
    fn default() -> Self {
        let (colouring, state, units) = Default::default();
        Self { colouring, state, blend: [Equation::REPLACE; 2], units }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Unit {
    /// Where its texture is named.
    pub place: Place,
    /// What `set_texture_alias` knows it by.
    pub alias: String,
    pub image: Image,
    pub has_mipmaps: bool,
    pub sampling: Sampling,
    /// Without its frames, and without the two steady motions below.
    pub stage: Stage,
    /// Widths of the texture in a second.
    pub scroll_speed: Vec2,
    /// Turns in a second.
    pub turn_speed: f32,
}

impl Unit {
    pub fn new(place: Place, alias: &str) -> Self {
        let (image, sampling, stage, scroll_speed, turn_speed) = Default::default();
        Self {
            place,
            alias: alias.to_owned(),
            image,
            has_mipmaps: true,
            sampling,
            stage,
            scroll_speed,
            turn_speed,
        }
    }

    /// The speeds are those of the picture, so its coordinates go the other way.
    pub fn steady_motions(&self) -> impl Iterator<Item = (Driven, Wave)> {
        let Vec2 { x, y } = self.scroll_speed;
        let speeds = [(Driven::ScrollU, x), (Driven::ScrollV, y), (Driven::Turn, self.turn_speed)];
        speeds.into_iter().filter(|(_, speed)| *speed != 0.0).map(|(it, speed)| (it, Wave::steady(-speed)))
    }
}

/// The names of a unit's files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Image {
    /// It reads as white.
    #[default]
    None,
    Flat(String),
    /// One file, or six whose names have suffixes.
    Cube(String),
    /// +X, -X, +Y, -Y, +Z and -Z.
    Faces(Box<[String; 6]>),
    Frames(Vec<String>),
}

impl Image {
    /// `name_0.png`, `name_1.png` and so on.
    pub fn numbered(name: &str, count: usize) -> Self {
        Self::Frames((0..count).map(|frame| suffixed(name, &frame.to_string())).collect())
    }

    pub fn names(&self) -> &[String] {
        match self {
            Self::None => &[],
            Self::Flat(name) | Self::Cube(name) => std::slice::from_ref(name),
            Self::Faces(names) => &names[..],
            Self::Frames(names) => names,
        }
    }
}

/// A file's name with an underscore and a suffix before its extension.
pub(crate) fn suffixed(name: &str, suffix: &str) -> String {
    name.rsplit_once('.')
        .map_or_else(|| format!("{name}_{suffix}"), |(stem, end)| format!("{stem}_{suffix}.{end}"))
}

/// A sampler whose border colour may be given before or after its mode.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sampling {
    pub sampler: Sampler,
    pub border: [u8; 4],
}

impl Default for Sampling {
    fn default() -> Self {
        let sampler =
            Sampler { mipmaps: Some(Filter::Nearest), anisotropy: 1, ..Sampler::smooth(Wrap::Repeat) };
        Self { sampler, border: [0, 0, 0, 255] }
    }
}

pub(crate) fn contents(materials: &[Material]) -> Contents {
    let techniques = || materials.iter().flat_map(|material| &material.techniques);
    let passes = || techniques().flat_map(|technique| &technique.passes);
    Contents {
        materials: materials.len(),
        techniques: techniques().count(),
        passes: passes().count(),
        texture_units: passes().map(|pass| pass.units.len()).sum(),
        properties: Vec::new(),
    }
}
