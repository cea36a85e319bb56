//! Setting values by name.

use std::collections::BTreeSet;

use tidewater_glsl::Kind;
use tidewater_input::{Speller, excerpt};
use tidewater_material::Setting;

use super::{Document, Edit};
use crate::{
    effect::{Pass, Slot},
    value::{Value, macro_setting, numbers_for, text_for},
};

impl Document {
    /// Sets a property, a uniform or a macro in every pass that has it, or as `NAME@1` in one pass. Empty text
    /// clears a texture slot.
    ///
    /// # Errors
    /// A sentence that says what is wrong. Nothing has then changed.
    pub fn set(&mut self, name: &str, value: Setting) -> Result<(), String> {
        let (pass, name, only) = self.resolve(name).ok_or_else(|| self.unknown(name))?;
        let (value, setting) = match (pass.slot(name), pass.find_macro(name)) {
            (Some(slot), _) if slot.is_texture() => self.texture_for(slot, value)?,
            (Some(slot), _) => {
                let numbers = numbers_for(slot, &value)?;
                (Value::Numbers(numbers.clone()), Setting::Numbers(numbers))
            }
            (None, Some(own)) => {
                let text = text_for(own, &value)?;
                (Value::Text(text.clone()), macro_setting(own, &text))
            }
            (None, None) => return Err(self.unknown(name)),
        };
        let edit = Edit { name: name.to_owned(), pass: only, value, setting };
        self.edits.retain(|old| old.name != edit.name || (only.is_some() && old.pass != only));
        self.edits.push(edit);
        Ok(())
    }

    /// Takes back what [`Self::set`] did to a name, so that it is again as it was read.
    pub fn reset(&mut self, name: &str) {
        let Some((_, name, only)) = self.resolve(name) else { return };
        let name = name.to_owned();
        let passes = self.effect.techniques.iter().flat_map(|technique| technique.drawn());
        let owners = BTreeSet::from_iter(passes.filter(|pass| has(pass, &name)).map(|pass| pass.owner));
        let mut kept = Vec::new();
        for edit in self.edits.drain(..) {
            if edit.name != name || (only.is_some() && edit.pass.is_some() && edit.pass != only) {
                kept.push(edit);
            } else if only.is_some() && edit.pass.is_none() {
                // It stays in the other passes.
                let others = owners.iter().map(|&owner| Some(owner)).filter(|&owner| owner != only);
                kept.extend(others.map(|pass| Edit { pass, ..edit.clone() }));
            }
        }
        self.edits = kept;
    }

    /// What has been set since the file was read. Setting these in order on a fresh reading gives the same values.
    pub fn changes(&self) -> Vec<(String, Setting)> {
        self.edits.iter().map(|edit| (in_pass(&edit.name, edit.pass), edit.setting.clone())).collect()
    }

    /// Those of the chosen technique first. The others count, so that the order of choosing and setting does not.
    fn all_passes(&self) -> impl Iterator<Item = &Pass> {
        [self.chosen()].into_iter().chain(&self.effect.techniques).flat_map(|technique| technique.drawn())
    }

    /// A pass that has what a name means, what it is called there, and the one pass that was asked for.
    fn resolve(&self, written: &str) -> Option<(&Pass, &str, Option<usize>)> {
        let suffixed =
            written.rsplit_once('@').and_then(|(name, pass)| Some((name, Some(pass.parse().ok()?))));
        let (name, only) = suffixed.unwrap_or((written, None));
        let slot = |is_meant: &dyn Fn(&Slot) -> bool| {
            let mut passes = self.all_passes().filter(|pass| only.is_none_or(|own| own == pass.owner));
            passes.find_map(|pass| Some((pass, pass.slots.iter().find(|slot| is_meant(slot))?.name.as_str())))
        };
        let a_macro = || {
            let mut passes = self.all_passes().filter(|pass| only.is_none_or(|own| own == pass.owner));
            passes.find_map(|pass| Some((pass, pass.find_macro(name)?.name.as_str())))
        };
        let (pass, name) = slot(&|slot| slot.is_property && slot.name == name)
            .or_else(|| {
                slot(&|slot| slot.is_listed() && slot.uniform.name == name && slot.fills_its_uniform())
            })
            .or_else(|| slot(&|slot| slot.name == name))
            .or_else(a_macro)
            .or_else(|| slot(&|slot| slot.editor.label.as_deref() == Some(name)))
            .or_else(|| slot(&|slot| slot.is_sprite_texture() && name == "mainTexture"))?;
        Some((pass, name, only))
    }

    fn unknown(&self, name: &str) -> String {
        if self.all_passes().any(|pass| pass.embedded.contains_key(name)) {
            return format!("`{name}` is fixed by the effect's `embeddedMacros`");
        }
        let mut names = Vec::new();
        for pass in self.chosen().drawn() {
            names.extend(pass.slots.iter().map(|slot| slot.name.as_str()));
            names
                .extend(pass.macros.iter().filter(|(own, _)| own.is_users).map(|(own, _)| own.name.as_str()));
        }
        names.sort_unstable();
        names.dedup();
        let fix = Speller::default().fix(name, names).map(|fix| format!("; {fix}")).unwrap_or_default();
        format!("the effect has no property, uniform or macro `{}`{fix}", excerpt(name))
    }

    fn texture_for(&self, slot: &Slot, setting: Setting) -> Result<(Value, Setting), String> {
        let Setting::Text(written) = &setting else {
            return Err(format!("`{}` takes the path of an image, or a name such as `white`", slot.name));
        };
        if written.trim().is_empty() {
            return Ok((Value::Unset, Setting::Text(String::new())));
        }
        let picture = self.project.picture(written)?;
        let text = picture.text();
        picture
            .texture(slot.uniform.kind == Kind::Cube)
            .map_err(|why| format!("`{text}` cannot be read: {why}"))?;
        Ok((Value::Picture(picture), Setting::Text(text)))
    }
}

fn has(pass: &Pass, name: &str) -> bool {
    pass.slot(name).is_some() || pass.find_macro(name).is_some()
}

/// The name by which something is set in one pass, or in all.
pub fn in_pass(name: &str, pass: Option<usize>) -> String {
    pass.map_or_else(|| name.to_owned(), |pass| format!("{name}@{pass}"))
}
