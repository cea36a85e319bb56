//! Writing a `.mtl` that Cocos can open.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value as Json, json};
use tidewater_glsl::{Kind, MacroKind};
use tidewater_input::{Source, has_extension};

use super::Document;
use crate::{
    built_in,
    effect::{Pass, Slot},
    mtl::{
        HINTS,
        json::{self, object, of_pass},
    },
    picture::{DEFAULT_SAMPLER, Origin, Picture},
    project::{
        Project, absolute,
        meta::{self, Meta},
    },
    value::{Value, is_on},
};

/// What is to be written beside the material.
struct Saving {
    project: Project,
    folder: PathBuf,
    files: Vec<(PathBuf, String)>,
    /// Each asset that has been named, and its uuid.
    assets: Vec<(PathBuf, String)>,
}

impl Document {
    /// The files to write: the material at `path` first, and then a `.meta` for each asset that has none. An effect
    /// that has no file, and that Cocos lacks, is written beside the material. Only the first file may exist.
    ///
    /// # Errors
    /// A sentence, if the name is not a material's, a `.meta` has no uuid, or another file is in the way.
    pub fn save(&self, path: &Path) -> Result<Vec<(PathBuf, String)>, String> {
        if !has_extension(path, "mtl") {
            return Err(format!("a material's name ends in `.mtl`, and `{}` does not", path.display()));
        }
        let folder = absolute(path.parent().unwrap_or(path));
        let mut saving = Saving {
            project: Project::around(Some(path), &[]),
            folder,
            files: Vec::new(),
            assets: Vec::new(),
        };
        let effect_uuid = self.effect_uuid(path, &mut saving)?;
        let mut material = self
            .mtl
            .as_ref()
            .map_or_else(|| blank(&effect_uuid, self.chosen().passes.len()), |mtl| mtl.json.clone());
        if self.mtl.as_ref().map_or(0, |mtl| mtl.technique) != self.technique {
            material.insert("_techIdx".to_owned(), self.technique.into());
        }
        for pass in self.chosen().drawn() {
            let saved = |list| material.get(list).and_then(|it| it.get(pass.owner)?.as_object().cloned());
            let before = ["_defines", "_props"].map(|list| saved(list).unwrap_or_default());
            let [mut macros, mut values] = before.clone();
            self.save_macros(pass, &mut macros);
            self.save_values(pass, &mut values, &mut saving)?;
            // A list that is short or absent stays so, unless there is something to put in it.
            for ((list, now), before) in [("_defines", macros), ("_props", values)].into_iter().zip(before) {
                if !now.iter().eq(&before) {
                    *of_pass(&mut material, list, pass.owner) = now;
                }
            }
        }
        saving.hint(&mut material);
        if !Meta::path_of(path).exists() {
            saving.files.push((Meta::path_of(path), written(&meta::new("material", &meta::new_uuid()))));
        }
        saving.files.insert(0, (path.to_owned(), written(&material.into())));
        Ok(saving.files)
    }

    fn effect_uuid(&self, path: &Path, saving: &mut Saving) -> Result<String, String> {
        let known = self.mtl.as_ref().map(|mtl| mtl.effect_uuid.clone());
        let text = self.effect.source.text();
        let standing = || built_in().iter().find(|own| own.text == text)?.uuid.map(str::to_owned);
        let file = match (&self.effect.path, known.clone().or_else(standing)) {
            (Some(file), _) => file.clone(),
            (None, Some(uuid)) => return Ok(uuid),
            (None, None) => {
                let file = path.with_extension("effect");
                if !file.exists() {
                    saving.files.push((file.clone(), text.to_owned()));
                } else if !Source::read(&file).is_ok_and(|source| source.text() == text) {
                    return Err(format!(
                        "its effect would replace `{}`; choose another name",
                        file.display()
                    ));
                }
                file
            }
        };
        saving.uuid(&file, known, |uuid| meta::new("effect", uuid))
    }

    fn save_macros(&self, pass: &Pass, saved: &mut Map<String, Json>) {
        for (own, _) in &pass.macros {
            let is_touched = self.edit(pass, &own.name).is_some() || self.turned_on.contains(&own.name);
            let Some(text) = self.macro_text(pass, &own.name).filter(|_| is_touched) else { continue };
            let value = match own.kind {
                MacroKind::Switch => is_on(text).into(),
                _ => text.parse::<i32>().map_or_else(|_| text.into(), Json::from),
            };
            saved.insert(own.name.clone(), value);
        }
    }

    fn save_values(
        &self,
        pass: &Pass,
        saved: &mut Map<String, Json>,
        saving: &mut Saving,
    ) -> Result<(), String> {
        for (name, value) in self.overrides(pass.owner).into_iter().flat_map(|overrides| &overrides.values) {
            // The material may be moving away from the images that it already has.
            if let (Value::Picture(picture), Some(uuid)) =
                (value, saved.get(name).and_then(|it| it["__uuid__"].as_str()))
            {
                let uuid = uuid.split('@').next().unwrap_or(uuid).to_ascii_lowercase();
                saving.assets.extend(picture.path().map(|path| (absolute(path), uuid)));
            }
        }
        for edit in self.edits.iter().filter(|edit| edit.reaches(pass)) {
            let Some(slot) = pass.slot(&edit.name) else { continue };
            let value = match &edit.value {
                Value::Numbers(numbers) if slot.fits(numbers.len()) => Some(numbers_as_json(slot, numbers)),
                Value::Picture(picture) if slot.is_texture() => saving.picture(slot, picture)?,
                _ => None,
            };
            // Of two names for one uniform the later counts, so this one may have to move to the end.
            let mut later = saved
                .keys()
                .skip_while(|name| **name != slot.name)
                .skip(1)
                .filter_map(|name| pass.slot(name));
            let overlaps = |other: &Slot| {
                slot.is_texture() || other.components.clone().any(|it| slot.components.contains(&it))
            };
            if value.is_none()
                || later.any(|other| other.uniform.name == slot.uniform.name && overlaps(other))
            {
                saved.shift_remove(&slot.name);
            }
            saved.extend(value.map(|value| (slot.name.clone(), value)));
        }
        Ok(())
    }
}

impl Saving {
    /// The uuid of an asset. If it has no `.meta`, one is made, with the uuid that is `wanted` if there is one.
    fn uuid(
        &mut self,
        asset: &Path,
        wanted: Option<String>,
        new: impl Fn(&str) -> Json,
    ) -> Result<String, String> {
        let whole = absolute(asset);
        if let Some((_, uuid)) = self.assets.iter().find(|(own, _)| *own == whole) {
            return Ok(uuid.clone());
        }
        let path = Meta::path_of(asset);
        let uuid = if path.exists() {
            let uuid = Meta::read(&path).and_then(|meta| meta.uuid());
            uuid.ok_or_else(|| format!("`{}` has no uuid; mend it or delete it", path.display()))?
        } else {
            let uuid = wanted.unwrap_or_else(meta::new_uuid);
            self.files.push((path, written(&new(&uuid))));
            uuid
        };
        self.assets.push((whole, uuid.clone()));
        Ok(uuid)
    }

    fn picture(&mut self, slot: &Slot, picture: &Picture) -> Result<Option<Json>, String> {
        let is_cube = slot.uniform.kind == Kind::Cube;
        let sampler = slot.sampler.unwrap_or(DEFAULT_SAMPLER);
        let (path, part) = match &picture.origin {
            // Cocos has no asset for these. It passes over a texture that is given as text, and we read it.
            Origin::Named(name) => return Ok((!picture.is_pattern()).then(|| (*name).into())),
            Origin::Image(path) => (path, format!("@{}", if is_cube { meta::CUBE } else { meta::TEXTURE })),
            Origin::Faces(path, _) => (path, String::new()),
        };
        let uuid = self.uuid(path, None, |uuid| meta::new_image(uuid, sampler, is_cube))?;
        let kind = if is_cube { "cc.TextureCube" } else { "cc.Texture2D" };
        Ok(Some(json!({ "__uuid__": uuid + &part, "__expectedType__": kind })))
    }

    /// Notes where the assets are that no search from the material would find.
    fn hint(&self, material: &mut Map<String, Json>) {
        let outside = self.assets.iter().filter(|(path, _)| !self.project.holds(path));
        let hints: Map<_, _> =
            outside.map(|(path, uuid)| (uuid.clone(), relative(&self.folder, path).into())).collect();
        if !hints.is_empty() {
            object(material.entry("__editorExtras__").or_insert(Json::Null))
                .insert(HINTS.to_owned(), hints.into());
        } else if let Some(Json::Object(extras)) = material.get_mut("__editorExtras__") {
            extras.shift_remove(HINTS);
        }
    }
}

fn blank(effect_uuid: &str, passes: usize) -> Map<String, Json> {
    let states = json!({ "rasterizerState": {}, "depthStencilState": {}, "blendState": { "targets": [{}] } });
    let mut material = json!({
        "__type__": "cc.Material",
        "_name": "",
        "_objFlags": 0,
        "__editorExtras__": {},
        "_native": "",
        "_effectAsset": { "__uuid__": effect_uuid, "__expectedType__": "cc.EffectAsset" },
        "_techIdx": 0,
        "_defines": vec![json!({}); passes],
        "_states": vec![states; passes],
        "_props": vec![json!({}); passes],
    });
    std::mem::take(object(&mut material))
}

fn numbers_as_json(slot: &Slot, numbers: &[f64]) -> Json {
    if numbers.len() > slot.components.len() {
        numbers.chunks(slot.components.len()).map(json::vector).collect()
    } else if slot.is_colour() && numbers.iter().all(|share| (0.0..=1.0).contains(share)) {
        json::colour(numbers)
    } else {
        json::vector(numbers)
    }
}

fn written(json: &Json) -> String {
    format!("{json:#}\n")
}

/// The way from a folder to a file, both absolute, with slashes that any system reads.
fn relative(folder: &Path, file: &Path) -> String {
    let shared = folder.components().zip(file.components()).take_while(|(one, other)| one == other).count();
    if shared == 0 {
        return file.display().to_string();
    }
    let down = file.iter().skip(shared).map(|name| name.to_string_lossy());
    Vec::from_iter(folder.iter().skip(shared).map(|_| "..".into()).chain(down)).join("/")
}
