//! A material's file with an entry's values in it, built.

use std::{path::PathBuf, sync::Arc};

use tidewater_input::{Finding, Remark, Severity, counted, excerpt};
use tidewater_layout::{MaterialEntry, tide::Search};
use tidewater_material::{Capabilities, Control, Material, Setting, Widget};

use super::{Document, Format, Opened};

/// What is done for a bare effect.
#[derive(Clone, Copy, PartialEq)]
pub enum Dressing {
    /// It has its own defaults, but for any macro without which it would not compile.
    Plain,
    /// Its textures are turned on, and show a test pattern.
    Patterned,
}

#[derive(Clone)]
pub struct Worn {
    pub entry: MaterialEntry,
    pub document: Option<Document>,
    pub controls: Vec<Control>,
    /// With no techniques if it is broken, which draws as a placeholder.
    pub material: Arc<Material>,
    /// For a body of water, where the file has more to say of that than of a mesh.
    pub body: Option<Arc<Material>>,
    /// Whether the material is an earlier one, kept because the file is broken now.
    pub is_outdated: bool,
    /// Whether it is drawn without its textures, because that part of it is broken.
    pub is_reduced: bool,
    pub remarks: Vec<Remark>,
    /// Why each choice or value of the entry that was left out would not do.
    pub refusals: Vec<String>,
    /// What was done to a bare effect, or left out of a Source material.
    pub notice: Option<String>,
    pub files: Vec<PathBuf>,
}

impl Worn {
    /// The entry's paths are found by `search`.
    pub fn new(opened: &Opened, entry: &MaterialEntry, search: &Search, dressing: Dressing) -> Self {
        let mut worn = Self {
            entry: entry.clone(),
            document: None,
            controls: Vec::new(),
            material: Arc::new(Material::named(&entry.id)),
            body: None,
            is_outdated: false,
            is_reduced: false,
            remarks: opened.remarks.clone(),
            refusals: Vec::new(),
            notice: None,
            files: opened.files.clone(),
        };
        let Some(mut document) = opened.document.clone() else { return worn };
        let name = entry.name.as_ref().and_then(|name| document.choose_material(name).err());
        let technique = entry.technique.as_ref().and_then(|name| document.choose_technique(name).err());
        worn.refusals.extend([name, technique].into_iter().flatten().map(|error| error.to_string()));
        for (name, setting) in &entry.settings {
            let refusal = document.set(name, located(setting, search)).err();
            worn.refusals.extend(refusal.map(|why| format!("cannot set `{}`: {why}", excerpt(name))));
        }
        worn.notice = match (&mut document, dressing) {
            (Document::Cocos(effect), Dressing::Plain) if opened.is_bare => effect.make_compile(),
            (Document::Cocos(effect), Dressing::Patterned) if opened.is_bare => effect.dress(),
            (Document::Valve(sheet), _) => {
                sheet.is_framed = dressing == Dressing::Patterned;
                worn.body = sheet.body().map(Arc::new);
                sheet.shortfall()
            }
            _ => None,
        };
        if let Document::Cocos(effect) = &document {
            worn.remarks.extend_from_slice(effect.shortfall());
            worn.is_reduced = !effect.shortfall().is_empty();
        }
        let (material, remarks) = document.build();
        worn.remarks.extend(remarks);
        worn.remarks.sort_by_key(|remark| remark.finding.severity);
        (worn.material, worn.controls, worn.files) =
            (Arc::new(material), document.controls(), document.files());
        Self { document: Some(document), ..worn }
    }

    /// As a scene lists it.
    pub fn named(&self) -> (String, Arc<Material>) {
        (self.entry.id.clone(), self.material.clone())
    }

    pub fn is_broken(&self) -> bool {
        self.material.techniques.is_empty()
    }

    /// What may not be as the user meant, in sentences: values that have no effect, or that look like bytes.
    pub fn doubts(&self) -> Vec<String> {
        let doubt = |(name, setting): &(String, Setting)| {
            let control = self.controls.iter().find(|control| control.name == *name)?;
            let is_bytes = matches!(setting, Setting::Numbers(all) if all.iter().any(|part| *part > 16.0));
            match &control.parent {
                _ if is_bytes && control.widget == Widget::Colour => {
                    Some(format!("`{name}` takes numbers from 0 to 1, or `#rrggbb`"))
                }
                Some(parent) if !control.is_shown => {
                    Some(format!("`{name}` has no effect while `{parent}` is off"))
                }
                _ => None,
            }
        };
        self.entry.settings.iter().filter_map(doubt).collect()
    }

    /// Why each technique before the one that is drawn is not, and what is done to that one, in sentences.
    pub fn fitting(&self, capabilities: Capabilities) -> Vec<String> {
        let choice = self.material.choose(capabilities);
        let said = |(name, why): &(&str, _)| format!("the technique `{}` is not used: {why}", excerpt(name));
        let mut lines = Vec::from_iter(choice.rejected.iter().map(said));
        lines.extend(match &choice.technique {
            None => Some("no technique can run, so a magenta placeholder is drawn".to_owned()),
            Some(std::borrow::Cow::Owned(split)) => Some(format!(
                "the technique `{}` is split into {} passes, for {}",
                excerpt(&split.name),
                split.passes.len(),
                counted(capabilities.texture_units, "texture unit"),
            )),
            Some(own) => {
                (!lines.is_empty()).then(|| format!("`{}` is used in its place", excerpt(&own.name)))
            }
        });
        lines
    }

    /// What a layout is to say of it: none of it stops the layout from opening.
    pub fn warnings(&self) -> Vec<Finding> {
        let id = excerpt(&self.entry.id);
        let slots = || self.controls.iter().filter(|control| control.widget == Widget::Texture);
        let is_bare = Format::of_path(self.entry.file.as_ref()) == Some(Format::Effect)
            && self.entry.settings.is_empty();
        let switch = slots()
            .find_map(|slot| slot.parent.as_ref())
            .filter(|_| is_bare && slots().all(|slot| !slot.is_shown));
        let blank = switch.map(|switch| {
            format!("it has no texture until a [[material]] or a .mtl turns `{switch}` on and names one")
        });
        let placed = self.remarks.iter().filter(|it| it.finding.severity != Severity::Note).take(10);
        let placed = placed.map(|Remark { source, finding }| {
            let place = finding.line.map_or(String::new(), |line| format!("{}:{line}: ", source.name()));
            let code = if self.is_broken() { "material-broken" } else { finding.code };
            let message = format!("the material `{id}`: {place}{}", finding.message);
            Finding { fix: finding.fix.clone(), ..Finding::warning(code, message) }
        });
        let refused = |why| Finding::warning("material-value", format!("the material `{id}`: {why}"));
        let notice = |text| Finding::note("material-variant", format!("the material `{id}`: {text}"));
        placed
            .chain(self.refusals.iter().map(refused))
            .chain(self.notice.iter().chain(&self.doubts()).chain(&blank).map(notice))
            .collect()
    }
}

/// A word that is the path of a file becomes the whole of that path.
fn located(setting: &Setting, search: &Search) -> Setting {
    let Setting::Text(text) = setting else { return setting.clone() };
    let file = search.file(text).filter(|path| path.is_file() && text.contains('.'));
    let whole = file.and_then(|path| std::path::absolute(path).ok()?.into_os_string().into_string().ok());
    Setting::Text(whole.unwrap_or_else(|| text.clone()))
}
