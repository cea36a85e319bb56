//! The choices that change Bevy's speed and not its picture.

use std::{fmt, str::FromStr};

use anyhow::{Context, Result, anyhow, ensure};

/// Each is off in Bevy as it is set up here. The prepass is not a choice, since TAA and SSAO need it.
#[derive(Clone, Copy, PartialEq)]
pub enum Switch {
    /// In place of forward shading.
    Deferred,
    /// `NoCpuCulling` on every mesh.
    GpuCulling,
    /// `OcclusionCulling` on the camera.
    Occlusion,
    /// `NoIndirectDrawing` on the camera.
    Direct,
    /// The processor fills the instance buffers.
    CpuPreprocessing,
    /// Bevy's render thread, which works on one frame while the next is updated.
    Pipelined,
}

const NAMES: [(Switch, &str); 6] = [
    (Switch::Deferred, "deferred"),
    (Switch::GpuCulling, "gpu-culling"),
    (Switch::Occlusion, "occlusion"),
    (Switch::Direct, "direct"),
    (Switch::CpuPreprocessing, "cpu-preprocessing"),
    (Switch::Pipelined, "pipelined"),
];

impl Switch {
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(switch, _)| switch)
    }

    /// Culling on the device needs indirect draws, which need preprocessing there.
    fn excludes(self, other: Self) -> bool {
        let culls = |it| matches!(it, Self::GpuCulling | Self::Occlusion);
        let is_direct = |it| matches!(it, Self::Direct | Self::CpuPreprocessing);
        culls(self) && is_direct(other) || is_direct(self) && culls(other)
    }
}

impl fmt::Display for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}

/// Those that are on.
#[derive(Clone, Copy, Default)]
pub struct Switches([bool; NAMES.len()]);

impl Switches {
    pub fn has(self, switch: Switch) -> bool {
        self.0[switch as usize]
    }

    /// With one more, and without those that it rules out.
    pub fn with(self, switch: Switch) -> Self {
        Self(NAMES.map(|(other, _)| other == switch || self.has(other) && !other.excludes(switch)))
    }

    pub fn draws_directly(self) -> bool {
        self.has(Switch::Direct) || self.has(Switch::CpuPreprocessing)
    }
}

impl fmt::Display for Switches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let on = Vec::from_iter(NAMES.iter().filter(|(switch, _)| self.has(*switch)).map(|(_, name)| *name));
        f.write_str(&if on.is_empty() { "none".to_owned() } else { on.join(",") })
    }
}

impl FromStr for Switches {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        ensure!(!text.is_empty(), "expected `none` or some switches");
        text.split(',').filter(|word| *word != "none").try_fold(Self::default(), |all, word| {
            let known = NAMES.iter().find(|(_, name)| *name == word);
            let (switch, _) = known.with_context(|| format!("Bevy has no switch `{word}`"))?;
            let rival = Switch::all().find(|other| all.has(*other) && other.excludes(*switch));
            rival.map_or(Ok(all.with(*switch)), |rival| Err(anyhow!("`{word}` does not go with `{rival}`")))
        })
    }
}
