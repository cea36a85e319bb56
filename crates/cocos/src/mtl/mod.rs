//! Reading a `.mtl`: the effect that it names, and what it lays over each pass.

pub mod json;
mod links;
mod values;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use links::HINTS;
use serde_json::{Map, Value as Json};
use tidewater_input::{Finding, Source, excerpt};

use self::{json::key_span, links::Links};
use crate::{
    Document, Reading,
    effect::{Effect, MOST_BYTES, too_large, version_2},
    project::Project,
    report::Report,
    value::Value,
    yaml::Node,
};

#[derive(Debug)]
pub struct Mtl {
    pub source: Arc<Source>,
    /// The whole file after its migrations. Saving changes this, so what we do not understand is kept.
    pub json: Map<String, Json>,
    pub effect_uuid: String,
    pub technique: usize,
    /// By the index of the pass, in whichever technique.
    pub passes: Vec<Overrides>,
}

#[derive(Debug, Default)]
pub struct Overrides {
    /// In the file's order, since of two that fill one uniform the later counts.
    pub values: Vec<(String, Value)>,
    pub macros: BTreeMap<String, String>,
    pub states: Option<Node>,
}

pub fn read(
    source: Arc<Source>,
    path: Option<&Path>,
    games: &[PathBuf],
    reading: &mut Reading,
) -> Option<Document> {
    let mut report = Report::new(&source);
    let project = Arc::new(Project::around(path, games));
    let document = parse(&mut report).and_then(|mut json| {
        let links = Links::new(&json, path, &project);
        let (effect_uuid, found) = links.effect(&json, &mut report, &mut reading.files)?;
        // An effect from another project has its chunks there.
        let other = found
            .path
            .as_deref()
            .filter(|path| !project.holds(path))
            .map(|path| Project::around(Some(path), games));
        let effect = Effect::read(
            Arc::new(found.source),
            found.path.as_deref(),
            other.as_ref().unwrap_or(&project),
            reading,
        )?;
        let technique = technique(&json, &effect, &mut report);
        let passes = values::read(&mut json, &effect, technique, &links, &mut report);
        let mtl = Mtl { source, json, effect_uuid, technique, passes };
        Some(Document::new(effect, project.clone(), Some(mtl), reading.files.clone()))
    });
    reading.remarks.extend(report.finish());
    document
}

fn parse(report: &mut Report) -> Option<Map<String, Json>> {
    let source = report.source.clone();
    let text = source.text();
    if text.len() > MOST_BYTES {
        report.add(&(0..0), too_large());
        return None;
    }
    let (span, finding) = match serde_json::from_str(text.trim_start_matches('\u{FEFF}')) {
        Ok(json) => {
            // A material that holds other objects is saved as a list, with itself first.
            let json = if let Json::Array(items) = json { items.into_iter().next() } else { Some(json) };
            match json {
                Some(Json::Object(fields))
                    if fields.get("__type__").is_some_and(|kind| kind == "cc.Material") =>
                {
                    if fields.contains_key("_techniqueData")
                        || fields.get("_props").is_some_and(Json::is_object)
                    {
                        (key_span(text, 0, "_techniqueData"), version_2("material"))
                    } else {
                        return Some(fields);
                    }
                }
                _ => (
                    key_span(text, 0, "__type__"),
                    Finding::error("not-a-material", "this is JSON, but its `__type__` is not `cc.Material`"),
                ),
            }
        }
        Err(_) if text.lines().any(|line| line.trim_start().starts_with("newmtl")) => (
            0..0,
            Finding::error(
                "not-a-material",
                "this is a Wavefront OBJ material library, not a Cocos Creator material",
            ),
        ),
        Err(error) => {
            let line: usize =
                text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let at = text.floor_char_boundary(line + error.column().saturating_sub(1));
            let message = error.to_string();
            let cause = message
                .split(" at line")
                .next()
                .unwrap_or_default()
                .replace("recursion limit exceeded", "it is nested more than 127 deep");
            (
                at..text.ceil_char_boundary(at + 1),
                Finding::error("json", format!("the JSON cannot be read: {cause}")),
            )
        }
    };
    report.add(&span, finding);
    None
}

fn technique(json: &Map<String, Json>, effect: &Effect, report: &mut Report) -> usize {
    let Some(value) = json.get("_techIdx").filter(|value| !value.is_null()) else { return 0 };
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let count = effect.techniques.len();
    (0..count).find(|&index| text.trim().parse() == Ok(index as f64)).unwrap_or_else(|| {
        let message = format!("the effect has no technique {}, so its first is used", excerpt(&text));
        let finding =
            Finding::warning("bad-value", message).with_fix(format!("choose from 0 to {}", count - 1));
        report.add(&key_span(report.source.text(), 0, "_techIdx"), finding);
        0
    })
}
