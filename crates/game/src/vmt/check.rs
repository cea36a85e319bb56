//! What a water material lacks.

use tidewater_input::{Finding, Remark, Severity, excerpt, nearest};
use tidewater_material::WaterTier;

use super::{Vmt, Water};

/// A key that is wanted.
struct Lack {
    severity: Severity,
    key: &'static str,
    example: &'static str,
    effect: &'static str,
}

impl Vmt {
    pub(super) fn check_water(&self) -> Vec<Remark> {
        let (Some(water), Some(place)) = (self.water(), &self.place) else { return Vec::new() };
        let remark = |Lack { severity, key, example, effect }| {
            let others = self.iter().map(|(other, _)| other).filter(|other| is_slip_for(other, key));
            let (fault, fix, at) = match (self.text(key), nearest(key, others)) {
                (Some(value), _) => {
                    (format!("has `{key}` as `{}`", excerpt(value)), format!("make it `{example}`"), key)
                }
                (None, Some(slip)) => {
                    (format!("has no `{key}`"), format!("rename this key to `{key}`"), slip)
                }
                (None, None) => (format!("has no `{key}`"), format!("add `{key} {example}`"), key),
            };
            let message = format!("the water material `{}` {fault}, so {effect}", excerpt(&self.name));
            let finding = Finding::new(severity, "water-material-incomplete", message).with_fix(fix);
            self.place_of(at).unwrap_or(place).remark(finding)
        };
        self.lacks(&water).into_iter().map(remark).collect()
    }

    fn lacks(&self, water: &Water) -> Vec<Lack> {
        let is_absent = |key| water.is_water_shader && self.named(key).is_none();
        // Only the Water shader needs `$abovewater`, so other undersides are known by their name.
        let is_named_underside = self.named("$abovewater").is_none() && self.name.contains("beneath");
        let is_top = water.above_water && !is_named_underside;
        let mut lacks = Vec::new();
        let mut want = |is_lacking: bool, severity, key, example, effect| {
            lacks.extend(is_lacking.then_some(Lack { severity, key, example, effect }));
        };
        let effect = "VBSP makes no water volume of its brushes";
        want(is_top && !self.compile().is_liquid(), Severity::Warning, "%compilewater", "1", effect);
        let effect = "the shader warns, and takes it for a top";
        let side = if is_top { "1" } else { "0" };
        want(is_absent("$abovewater"), Severity::Warning, "$abovewater", side, effect);
        let effect = "the shader warns, and makes the fog red";
        want(is_absent("$fogcolor"), Severity::Warning, "$fogcolor", "\"{22 40 44}\"", effect);
        let is_bare = is_top && !water.is_slime && water.bottom_material.is_none();
        let effect = "VBSP warns, and the surface is invisible from below";
        want(is_bare, Severity::Warning, "$bottommaterial", "dev/dev_waterbeneath2", effect);
        let (severity, effect) = match water.tier() {
            WaterTier::Expensive => {
                (Severity::Note, "it mirrors nothing for players who turn reflections off")
            }
            WaterTier::Medium => {
                (Severity::Warning, "it mirrors nothing, and is not shaded once it is cheap")
            }
            WaterTier::Cheap => (Severity::Warning, "its surface is not shaded at all"),
        };
        want(is_top && is_absent("$envmap"), severity, "$envmap", "env_cubemap", effect);
        lacks
    }
}

/// Whether a key looks like another with a letter or two wrong, or without its `$` or `%`.
fn is_slip_for(written: &str, key: &str) -> bool {
    strsim::osa_distance(&excerpt(written), key) <= 2
}
