//! `tidewater render` for a material, and the materials of a layout.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Value, json};
use tidewater_input::{Finding, Source, printable};
use tidewater_layout::{Layout, MaterialEntry, Sky, tide::Search};
use tidewater_material::Capabilities;
use tidewater_render::Options;

use super::{output, settings};
use crate::materials::{Document, Dressing, Opened, Worn};

/// What is chosen in a material's file, and what it is shown on.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "For a material")]
pub struct Choices {
    /// quad, plane, cube, sphere, a catalogue id, or a .gltf or .glb file. In `render`, quad fills the picture with
    /// the shader's own output
    #[arg(long, value_name = "SHAPE")]
    pub mesh: Option<String>,
    /// The technique to try first: its name, its number from 0, or its scheme
    #[arg(long, value_name = "NAME")]
    pub technique: Option<String>,
    /// Which material of an OGRE script [default: the first that can be drawn]
    #[arg(long, value_name = "NAME")]
    pub material: Option<String>,
}

impl Choices {
    /// Fails if any is given, for an input that is not a material.
    pub fn forbid(&self) -> Result<()> {
        let given = [("mesh", &self.mesh), ("technique", &self.technique), ("material", &self.material)];
        match given.iter().find(|(_, value)| value.is_some()) {
            Some((flag, _)) => bail!("--{flag} is for a material: an .effect, .mtl, .material or .vmt file"),
            None => Ok(()),
        }
    }

    /// The shape in small letters, unless it is a file.
    pub fn shape(&self) -> Option<String> {
        self.mesh.as_ref().map(|name| if name.contains('.') { name.clone() } else { name.to_lowercase() })
    }

    pub fn entry(&self, file: &str) -> MaterialEntry {
        MaterialEntry {
            name: self.material.clone(),
            technique: self.technique.clone(),
            ..MaterialEntry::of(file)
        }
    }
}

/// Builds a material with each `KEY=VALUE` that is not a setting of the sky or the renderer, and shows what is wrong.
pub fn wear(
    (opened, mut entry): (&Opened, MaterialEntry),
    (given, sky, options): (&[String], &mut Sky, &mut Options),
    games: &[PathBuf],
    dressing: Dressing,
) -> Result<Worn> {
    let own = Vec::from_iter(opened.document.iter().flat_map(Document::controls).map(|control| control.name));
    let (mut others, search) = (Vec::new(), Search { home: Some(PathBuf::new()), games: games.to_vec() });
    for text in given {
        match settings::split(text) {
            Ok((key, value)) if own.iter().any(|name| name == key) || !settings::is_key(key) => {
                let value = settings::for_material(&value).with_context(|| format!("--set {text}"))?;
                entry.settings.push((key.to_owned(), value));
            }
            _ => others.push(text.clone()),
        }
    }
    settings::apply(&others, sky, options)?;
    let worn = Worn::new(opened, &entry, &search, dressing);
    output::show_remarks(&worn.remarks);
    if let Some(refusal) = worn.refusals.first() {
        return Err(anyhow!("{refusal}"));
    }
    worn.notice
        .iter()
        .chain(&worn.doubts())
        .for_each(|notice| output::say(format_args!("note: {}", printable(notice))));
    Ok(worn)
}

/// Says how a material was fitted to the device, and gives the same for `--json`.
pub fn report(worn: &Worn, capabilities: Capabilities) -> Value {
    worn.fitting(capabilities).iter().for_each(|line| {
        output::say(format_args!("note: {}", printable(&format!("{}: {line}", worn.entry.id))))
    });
    let choice = worn.material.choose(capabilities);
    let rejected =
        choice.rejected.iter().map(|(name, why)| json!({ "technique": name, "reason": why.to_string() }));
    json!({
        "name": worn.material.name,
        "technique": choice.technique.as_ref().map(|it| &it.name),
        "passes": choice.technique.as_ref().map_or(0, |it| it.passes.len()),
        "placeholder": choice.technique.is_none(),
        "rejected": rejected.collect::<Vec<_>>(),
    })
}

/// Builds each material that is on something.
pub fn of_layout(layout: &Layout, search: &Search) -> Vec<Worn> {
    let entries = layout.materials_in_use().into_iter().map(|name| layout.material(name));
    entries
        .map(|entry| Worn::new(&Opened::named(&entry.file, search), &entry, search, Dressing::Plain))
        .collect()
}

/// What is wrong with them, at the first line of the layout that names each one's file.
pub fn findings(source: &Source, materials: &[Worn]) -> Vec<Finding> {
    let placed = |worn: &Worn| {
        let (text, file) = (source.text(), &worn.entry.file);
        let is_whole = |start: &usize| text[start + file.len()..].starts_with(['"', '\'']);
        let span =
            text.match_indices(file.as_str()).map(|it| it.0).find(is_whole).map(|at| at..at + file.len());
        worn.warnings().into_iter().map(move |finding| match span.clone() {
            Some(span) => finding.at(source, span),
            None => finding,
        })
    };
    materials.iter().flat_map(placed).collect()
}
