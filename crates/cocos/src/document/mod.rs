//! An effect with the values that are laid over it.
//!
//! From the bottom, the layers are the effect's defaults, the material's file, what was turned on or put in to
//! make it fit to be seen, and what the user has set. They are kept apart so that each can be taken off again.

mod build;
mod controls;
mod edit;
mod save;
mod variants;

use std::{
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use tidewater_glsl::Kind;
use tidewater_material::Setting;

use crate::{
    effect::{Effect, Macros, Pass, Slot, Technique},
    mtl::{Mtl, Overrides},
    picture::{PATTERN, Picture},
    project::Project,
    value::{Value, is_on},
};

/// An effect or a material that is open. Clones share all but their values.
#[derive(Clone, Debug)]
pub struct Document {
    effect: Arc<Effect>,
    project: Arc<Project>,
    mtl: Option<Arc<Mtl>>,
    files: Arc<[PathBuf]>,
    technique: usize,
    /// The switches that `dress` or `make_compile` turned on.
    turned_on: BTreeSet<String>,
    shows_pattern: bool,
    shortfall: Vec<tidewater_input::Remark>,
    /// Oldest first.
    edits: Vec<Edit>,
}

/// One thing that the user has set.
#[derive(Clone, Debug)]
struct Edit {
    name: String,
    /// The one pass that it is for, if it is not for all.
    pass: Option<usize>,
    value: Value,
    /// As it would be set again.
    setting: Setting,
}

impl Edit {
    fn reaches(&self, pass: &Pass) -> bool {
        self.pass.is_none_or(|own| own == pass.owner)
    }
}

impl Document {
    pub(crate) fn new(effect: Effect, project: Arc<Project>, mtl: Option<Mtl>, files: Vec<PathBuf>) -> Self {
        Self {
            effect: Arc::new(effect),
            project,
            technique: mtl.as_ref().map_or(0, |mtl| mtl.technique),
            mtl: mtl.map(Arc::new),
            files: files.into(),
            turned_on: BTreeSet::new(),
            shows_pattern: false,
            shortfall: Vec::new(),
            edits: Vec::new(),
        }
    }

    /// The names of the techniques. One that has none is called by its index.
    pub fn techniques(&self) -> Vec<String> {
        self.effect.techniques.iter().map(|technique| technique.name.clone()).collect()
    }

    /// The index of the chosen technique.
    pub fn technique(&self) -> usize {
        self.technique
    }

    /// Chooses a technique, or the last if there are not that many.
    pub fn set_technique(&mut self, index: usize) {
        self.technique = index.min(self.effect.techniques.len() - 1);
    }

    /// The effect's file, unless it is built in.
    pub fn effect_path(&self) -> Option<&Path> {
        self.effect.path.as_deref()
    }

    /// The files that were read or wanted, and the images that are now in its slots.
    pub fn files(&self) -> Vec<PathBuf> {
        let slots = self.chosen().drawn().flat_map(|pass| pass.slots.iter().map(move |slot| (pass, slot)));
        let pictures =
            slots.filter(|(_, slot)| slot.is_texture()).map(|(pass, slot)| self.picture(pass, slot));
        let mut files = self.files.to_vec();
        files.extend(pictures.flat_map(|picture| picture.files().to_vec()));
        let mut seen = HashSet::new();
        files.retain(|path| seen.insert(path.clone()));
        files
    }

    fn chosen(&self) -> &Technique {
        &self.effect.techniques[self.technique]
    }

    fn overrides(&self, pass: usize) -> Option<&Overrides> {
        self.mtl.as_ref()?.passes.get(pass)
    }

    fn edit(&self, pass: &Pass, name: &str) -> Option<&Edit> {
        self.edits.iter().rfind(|edit| edit.name == name && edit.reaches(pass))
    }

    /// The text that a macro has in a pass, if the pass has that macro.
    fn macro_text<'a>(&'a self, pass: &'a Pass, name: &str) -> Option<&'a str> {
        let Some(own) = pass.find_macro(name) else { return pass.embedded.get(name).map(String::as_str) };
        Some(match self.edit(pass, name) {
            Some(Edit { value: Value::Text(text), .. }) => text,
            _ if self.turned_on.contains(name) => "1",
            _ => self.overrides(pass.owner).and_then(|it| it.macros.get(name)).unwrap_or(&own.default),
        })
    }

    /// Those that differ from their defaults.
    fn macros(&self, pass: &Pass) -> Macros {
        let changed = pass.macros.iter().filter_map(|(own, _)| {
            let text = self.macro_text(pass, &own.name).filter(|text| *text != own.default)?;
            Some((own.name.clone(), text.to_owned()))
        });
        changed.chain(pass.embedded.clone()).collect()
    }

    fn is_switched_on(&self, pass: &Pass) -> bool {
        pass.switch.as_ref().is_none_or(|name| self.macro_text(pass, name).is_some_and(is_on))
    }

    /// What the material and then the user have put in one uniform of a pass.
    fn given<'a>(&'a self, pass: &'a Pass, uniform: &'a str) -> impl Iterator<Item = (&'a Slot, &'a Value)> {
        let saved = self.overrides(pass.owner).into_iter().flat_map(|overrides| &overrides.values);
        let saved = saved.map(|(name, value)| (name, value));
        let edits = self.edits.iter().filter(|edit| edit.reaches(pass)).map(|edit| (&edit.name, &edit.value));
        let slots: Vec<_> = pass.slots.iter().filter(|slot| slot.uniform.name == uniform).collect();
        saved
            .chain(edits)
            .filter_map(move |(name, value)| Some((*slots.iter().find(|slot| slot.name == *name)?, value)))
    }

    /// The components of a uniform, as its shader gets them.
    fn numbers(&self, pass: &Pass, uniform: &str, kind: Kind) -> Vec<f64> {
        let mut numbers = if kind == Kind::Mat4 {
            (0..16).map(|at| f64::from(at % 5 == 0)).collect()
        } else {
            vec![0.0; 4]
        };
        let mut write = |slot: &Slot, value: &Value, squares: bool| {
            let Value::Numbers(own) = value else { return };
            let start = slot.components.start;
            numbers.resize(numbers.len().max(start + own.len()), 0.0);
            for (place, &number) in own.iter().enumerate() {
                numbers[start + place] =
                    if squares && place % slot.components.len() < 3 { number * number } else { number };
            }
        };
        for slot in pass.slots.iter().filter(|slot| slot.uniform.name == uniform) {
            slot.default.iter().for_each(|value| write(slot, value, false));
        }
        self.given(pass, uniform).for_each(|(slot, value)| write(slot, value, slot.is_linear));
        numbers
    }

    /// What the sampler of a slot reads.
    fn picture(&self, pass: &Pass, slot: &Slot) -> Arc<Picture> {
        let alike = || pass.slots.iter().filter(|own| own.uniform.name == slot.uniform.name);
        let pattern = || {
            Picture::named(PATTERN)
                .filter(|_| self.shows_pattern && variants::is_for_a_picture(pass, &slot.uniform))
        };
        let default = || {
            alike().rev().find_map(|own| {
                if let Some(Value::Picture(it)) = &own.default { Some(it.clone()) } else { None }
            })
        };
        match self.given(pass, &slot.uniform.name).last() {
            Some((_, Value::Picture(picture))) => Some(picture.clone()),
            Some(_) => default(),
            None => pattern().or_else(default),
        }
        .unwrap_or_else(Picture::unset)
    }
}
