//! Which waters must not be seen together.
//!
//! Each frame the engine picks one volume of water, and draws a reflection and a refraction only for its height and
//! its material. Every other surface in view then samples those pictures, whether they suit it or not.

use tidewater_game::Vmt;
use tidewater_input::{Finding, Severity};
use tidewater_material::WaterTier;

use crate::words::{self, number};

/// Heights nearer than this are one plane to the compiler.
const SAME_HEIGHT: f64 = 0.01;

/// All that matters of a water to the others in view.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub height: f64,
    pub tier: WaterTier,
    material: String,
    is_guessed: bool,
}

impl Level {
    pub fn new(height: f64, vmt: &Vmt) -> Option<Self> {
        let (tier, is_guessed) = (vmt.water()?.tier(), words::is_guessed(vmt));
        Some(Self { height, tier, material: words::material(vmt), is_guessed })
    }

    /// Waters with the same key can be treated as one.
    pub fn key(&self) -> (i64, WaterTier) {
        ((self.height / SAME_HEIGHT).round() as i64, self.tier)
    }

    pub fn clashes_with(&self, other: &Self) -> bool {
        self.tier != other.tier || self.differs_in_height(other)
    }

    /// Cheap water needs no picture of its own, so any number of heights of it go together.
    fn differs_in_height(&self, other: &Self) -> bool {
        (self.height - other.height).abs() > SAME_HEIGHT && self.tier.max(other.tier) > WaterTier::Cheap
    }
}

/// What is wrong with seeing two waters at once: one finding, or one and its consequence. Each comes with what to call
/// it, and `from` ends the sentence.
pub(crate) fn clash([(first, a), (second, b)]: [(&str, &Level); 2], from: &str) -> Vec<Finding> {
    let mut findings = Vec::new();
    if a.differs_in_height(b) {
        let message = format!(
            "water at height {} ({first}, {}) and water at height {} ({second}, {}) are both {from}; the game \
             draws reflection and refraction for one height a frame",
            number(a.height),
            a.material,
            number(b.height),
            b.material,
        );
        findings.push(Finding::warning("water-heights-share-pvs", message).with_fix(
            "give them one height, or part them with world brushes so that no place sees both, or give both a \
             material with $forcecheap 1",
        ));
    }
    let has_cheap = a.tier.min(b.tier) == WaterTier::Cheap;
    if a.tier != b.tier && (has_cheap || findings.is_empty()) {
        let message = format!(
            "{} water ({first}, {}) and {} water ({second}, {}) are both {from}; the game prepares a frame for \
             only one of them",
            tier_name(a.tier),
            a.material,
            tier_name(b.tier),
            b.material,
        );
        let is_sure = has_cheap && !a.is_guessed && !b.is_guessed;
        let severity = if is_sure { Severity::Warning } else { Severity::Note };
        findings.push(
            Finding::new(severity, "water-kinds-share-pvs", message)
                .with_fix("give both the same kind of material, or part them with world brushes"),
        );
    }
    findings
}

pub(crate) fn tier_name(tier: WaterTier) -> &'static str {
    match tier {
        WaterTier::Cheap => "cheap",
        WaterTier::Medium => "refracting",
        WaterTier::Expensive => "expensive",
    }
}
