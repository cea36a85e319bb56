//! Following a material's uuids to files.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use serde_json::{Map, Value as Json};
use tidewater_input::{Finding, Source, excerpt, find_file, has_extension};

use super::json::key_span;
use crate::{
    built_in::by_uuid,
    picture::Picture,
    project::{
        Asset, MOST_BESIDE, Project, files_in,
        meta::{self, Meta},
    },
    report::{Report, listed},
};

/// The key in `__editorExtras__` under which we keep, by uuid, the paths of files that are outside the material's
/// project. No search would find them.
pub const HINTS: &str = "tidewaterFiles";

pub struct Links<'a> {
    path: Option<&'a Path>,
    project: &'a Project,
    hints: Json,
}

pub struct FoundEffect {
    pub source: Source,
    pub path: Option<PathBuf>,
}

impl<'a> Links<'a> {
    pub fn new(json: &Map<String, Json>, path: Option<&'a Path>, project: &'a Project) -> Self {
        let hints = json.get("__editorExtras__").map(|extras| extras[HINTS].clone());
        Self { path, project, hints: hints.unwrap_or_default() }
    }

    fn find(&self, uuid: &str, asset: Asset) -> Option<PathBuf> {
        let hinted = || find_file(self.project.folder.as_deref()?, self.hints[uuid].as_str()?);
        hinted().or_else(|| self.project.find(uuid, asset))
    }

    /// The effect's uuid and its text. What is read or wanted is added to `files`.
    pub fn effect(
        &self,
        json: &Map<String, Json>,
        report: &mut Report,
        files: &mut Vec<PathBuf>,
    ) -> Option<(String, FoundEffect)> {
        let text = report.source.text();
        let span = key_span(text, key_span(text, 0, "_effectAsset").start, "__uuid__");
        let Some(uuid) = json.get("_effectAsset").and_then(|asset| asset["__uuid__"].as_str()) else {
            let finding = Finding::error("effect-not-found", "the material names no effect");
            report.add(
                &span,
                finding.with_fix("give `_effectAsset` the `__uuid__` that is in the effect's `.meta`"),
            );
            return None;
        };
        let uuid = uuid.to_ascii_lowercase();
        if let Some(own) = by_uuid(&uuid) {
            let source = Source::new(format!("{} (built in)", own.name), own.text);
            return Some((uuid, FoundEffect { source, path: None }));
        }
        let path = self.find(&uuid, Asset::Effect).or_else(|| {
            let (path, finding) = self.effect_without_meta(&uuid, files);
            report.add(&span, finding);
            path
        })?;
        files.push(path.clone());
        match Source::read(&path) {
            Ok(source) => Some((uuid, FoundEffect { source, path: Some(path) })),
            Err(why) => {
                let message = format!("its effect `{}` cannot be read: {why}", path.display());
                report.add(&span, Finding::error("effect-not-found", message));
                None
            }
        }
    }

    /// People pass effects round without their `.meta`. One of the material's own name is taken to be the one.
    fn effect_without_meta(&self, uuid: &str, files: &mut Vec<PathBuf>) -> (Option<PathBuf>, Finding) {
        let mut beside = self.project.folder.as_deref().map(files_in).unwrap_or_default();
        beside.retain(|path| has_extension(path, "effect"));
        beside.truncate(MOST_BESIDE);
        beside.retain(|path| Meta::of(path).and_then(|meta| meta.uuid()).is_none());
        files.extend(beside.iter().map(|path| Meta::path_of(path)));
        let name = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let uuid = excerpt(uuid);
        let missing = format!("no `.effect.meta` has the uuid {uuid}");
        let write = |name: &str| format!("write {{\"uuid\": \"{uuid}\"}} in `{name}.meta`");
        let stem = self.path.and_then(Path::file_stem).unwrap_or_default();
        if let Some(path) =
            beside.iter().find(|path| path.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem)))
        {
            let finding = Finding::warning("meta-missing", format!("{missing}, so `{}` is used", name(path)));
            return (
                Some(path.clone()),
                finding.with_fix(format!("save the material, or {}", write(&name(path)))),
            );
        }
        let finding =
            Finding::error("effect-not-found", format!("the material's effect is not found: {missing}"));
        let fix = match beside.first() {
            Some(first) => format!(
                "there is no `.meta` for {} beside it; copy that from the Cocos project, or {}",
                listed(beside.iter().take(4).map(name)),
                write(&name(first))
            ),
            None => {
                "put the effect and its `.meta` beside the material or in its `assets` folder, or name their \
                     folder with --game"
                    .to_owned()
            }
        };
        let fix =
            fix + ". If it is one of Cocos's own, such as toon: only unlit, standard and sprite are built in";
        (None, finding.with_fix(fix))
    }

    /// The picture that a uuid and its suffix name, or why there is none.
    pub fn picture(&self, written: &str) -> Result<Arc<Picture>, String> {
        let written = written.to_ascii_lowercase();
        let (uuid, part) = written.split_once('@').unwrap_or((&written, meta::TEXTURE));
        if ![meta::TEXTURE, meta::CUBE, meta::SPRITE_FRAME].contains(&part) {
            return Err(format!("{} is inside another asset, such as a model", excerpt(&written)));
        }
        let path = self.find(uuid, Asset::Image);
        self.project
            .picture_at(&path.ok_or_else(|| format!("no image's `.meta` has the uuid {}", excerpt(uuid)))?)
    }
}
