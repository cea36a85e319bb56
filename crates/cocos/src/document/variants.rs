//! Finding variants that compile. Many effects use, outside an `#if`, a name that they declare inside it.

use std::{collections::BTreeSet, sync::Arc};

use tidewater_glsl::{Declared, Kind, MacroKind};
use tidewater_input::{Finding, Remark, Severity};

use super::Document;
use crate::{
    effect::{Macros, Pass},
    report::{distinct, listed, remark},
    value::{Value, is_on},
};

/// The most switches that are tried one at a time.
const MOST_TRIED: usize = 24;

/// Parts of the names of textures that hold something other than a picture.
const NOT_PICTURES: [&str; 10] = [
    "normal",
    "bump",
    "pbr",
    "metal",
    "rough",
    "occlusion",
    "emissi",
    "anisotropy",
    "lightmap",
    "lightingmap",
];

type Switches = BTreeSet<String>;

/// Whether the test pattern would make sense in a sampler.
pub fn is_for_a_picture(pass: &Pass, sampler: &Declared) -> bool {
    let slots = || pass.slots.iter().filter(|slot| slot.uniform.name == sampler.name);
    let is_data = |name: &str| NOT_PICTURES.iter().any(|part| name.to_lowercase().contains(part));
    let is_flat_normal = |value: &_| matches!(value, Value::Picture(it) if it.text() == "normal");
    matches!(sampler.kind, Kind::Texture | Kind::Cube)
        && !slots().any(|slot| is_data(&slot.name) || slot.default.as_ref().is_some_and(is_flat_normal))
}

impl Document {
    /// Makes a bare effect fit to be seen: turns its textures on in a variant that compiles, and puts the test
    /// pattern in the picture slots that are not set. The sentence says what was done, if anything was.
    ///
    /// What the user has set is kept. The switches are saved, and the pattern is not.
    pub fn dress(&mut self) -> Option<String> {
        self.turned_on.clear();
        let textures = self.texture_switches();
        let found = self.search(&textures);
        (self.shows_pattern, self.shortfall) = (true, Vec::new());
        // If nothing compiles, the errors worth seeing are those with the textures on.
        self.turned_on = found.clone().unwrap_or(textures);
        if found.is_none()
            && let Some(plain) = self.search(&Switches::new())
        {
            self.shortfall = self.faults();
            let failed = listed(std::mem::replace(&mut self.turned_on, plain));
            return Some(format!("Shown without {failed}, with which it does not compile."));
        }

        let mut slots = Vec::new();
        for pass in self.chosen().drawn().filter(|pass| self.is_switched_on(pass)) {
            let compiled = pass.program.as_ref()?.compile(&self.macros(pass)).ok()?;
            for sampler in &compiled.textures {
                let slot = pass.slots.iter().find(|slot| slot.uniform.name == sampler.name);
                let slot =
                    slot.filter(|slot| self.picture(pass, slot).is_pattern() && !slots.contains(&&slot.name));
                slots.extend(slot.map(|slot| &slot.name));
            }
        }
        let switches = (!self.turned_on.is_empty()).then(|| format!("{} on", listed(&self.turned_on)));
        let pattern = (!slots.is_empty()).then(|| format!("a test pattern in {}", listed(slots)));
        let parts = Vec::from_iter(switches.into_iter().chain(pattern));
        (!parts.is_empty()).then(|| format!("Shown with {}.", parts.join(", and ")))
    }

    /// The errors that kept [`Document::dress`] from turning the textures on.
    pub fn shortfall(&self) -> &[Remark] {
        &self.shortfall
    }

    /// If the macros as they are do not compile, turns on the fewest switches that do, and says so.
    pub fn make_compile(&mut self) -> Option<String> {
        let before = self.turned_on.clone();
        self.turned_on = self.search(&before)?;
        let added = Vec::from_iter(self.turned_on.difference(&before));
        (!added.is_empty())
            .then(|| format!("Turned on {}, without which the effect does not compile.", listed(added)))
    }

    /// Compiles a material's own variant. Of an effect it compiles each drawn pass with the macros off and with
    /// them on, and gives errors only if neither compiles.
    pub fn check(&self) -> Vec<Remark> {
        if self.mtl.is_some() {
            return distinct(self.faults());
        }
        let mut remarks = Vec::new();
        let mut seen = Vec::new();
        for pass in self.effect.techniques.iter().flat_map(|technique| technique.drawn()) {
            let key = (pass.program.as_ref().map(Arc::as_ptr), &pass.embedded);
            if !seen.contains(&key) {
                seen.push(key);
                remarks.extend(self.check_pass(pass));
            }
        }
        distinct(remarks)
    }

    fn check_pass(&self, pass: &Pass) -> Vec<Remark> {
        let Some(program) = &pass.program else { return Vec::new() };
        let mut all: Macros = switches(pass).map(|name| (name.to_owned(), "1".to_owned())).collect();
        all.extend(pass.embedded.clone());
        let (works, errors, state) = match [&pass.embedded, &all].map(|macros| program.compile(macros)) {
            [Ok(off), Ok(on)] => return [&off.remarks[..], &on.remarks].concat(),
            [Ok(off), Err(errors)] => (off, errors, "all its macros on"),
            [Err(errors), Ok(on)] => (on, errors, "its macros off"),
            [Err(off), Err(on)] => {
                // What both variants suffer from is the real fault.
                let is_shared = |own: &&Remark| off.iter().any(|other| other.finding == own.finding);
                let shared = Vec::from_iter(on.iter().filter(is_shared).cloned());
                return if shared.iter().any(is_error) { shared } else { on };
            }
        };
        let note = |cause: &str| {
            let message = format!("the effect does not compile with {state}{cause}");
            Finding::note("variant-does-not-compile", message)
        };
        let placed = errors.iter().find(|own| is_error(own)).map(|Remark { source, finding }| Remark {
            source: source.clone(),
            finding: Finding {
                line: finding.line,
                span: finding.span.clone(),
                ..note(&format!(": {}", finding.message))
            },
        });
        let note = placed.unwrap_or_else(|| remark(&self.effect.source, &pass.span, note("")));
        works.remarks.iter().cloned().chain([note]).collect()
    }

    /// The switches that are off, and that the user has not set.
    fn free_switches(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for pass in self.chosen().drawn() {
            let is_free = |name: &&str| {
                self.edit(pass, name).is_none() && !self.macro_text(pass, name).is_some_and(is_on)
            };
            names.extend(
                switches(pass).filter(is_free).filter(|name| !names.contains(name)).collect::<Vec<_>>(),
            );
        }
        names
    }

    /// Those under which there is a sampler for a picture, or one that has been given a texture.
    fn texture_switches(&self) -> Switches {
        let free = self.free_switches();
        let mut names = Switches::new();
        for pass in self.chosen().drawn() {
            for slot in pass.slots.iter().filter(|slot| slot.is_texture()) {
                if is_for_a_picture(pass, &slot.uniform)
                    || self.given(pass, &slot.uniform.name).next().is_some()
                {
                    names.extend(
                        slot.uniform.needs.iter().filter(|name| free.contains(&name.as_str())).cloned(),
                    );
                }
            }
        }
        names
    }

    fn compiles_with(&self, turned_on: &Switches) -> bool {
        let trial = Self { turned_on: turned_on.clone(), ..self.clone() };
        let mut passes = trial.chosen().drawn().filter(|pass| trial.is_switched_on(pass)).peekable();
        passes.peek().is_some()
            && passes
                .all(|pass| pass.program.as_ref().is_some_and(|it| it.compile(&trial.macros(pass)).is_ok()))
    }

    /// `least` and as few more as will compile: any one, or else what cannot be spared of a set that does.
    fn search(&self, least: &Switches) -> Option<Switches> {
        if self.compiles_with(least) {
            return Some(least.clone());
        }
        let textures = self.texture_switches();
        let mut free = self.free_switches();
        free.retain(|name| !least.contains(*name));
        free.sort_by_key(|name| !textures.contains(*name));
        let with =
            |names: &[&str]| least.iter().cloned().chain(names.iter().map(|&name| name.to_owned())).collect();
        if let Some(found) =
            free.iter().take(MOST_TRIED).map(|name| with(&[name])).find(|it| self.compiles_with(it))
        {
            return Some(found);
        }
        let mut found = [least | &textures, with(&free)].into_iter().find(|it| self.compiles_with(it))?;
        for name in free.iter().rev().take(MOST_TRIED) {
            if found.remove(*name) && !self.compiles_with(&found) {
                found.insert((*name).to_owned());
            }
        }
        Some(found)
    }
}

fn is_error(remark: &Remark) -> bool {
    remark.finding.severity == Severity::Error
}

/// The user's switches of a pass.
fn switches(pass: &Pass) -> impl Iterator<Item = &str> {
    let macros = pass.macros.iter().map(|(own, _)| own);
    macros.filter(|own| own.is_users && own.kind == MacroKind::Switch).map(|own| own.name.as_str())
}
