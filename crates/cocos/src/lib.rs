//! Cocos Creator's effects and materials.
//!
//! An `.effect` or a `.mtl` is read into a [`Document`]: the effect, which never changes and is shared, and the
//! values laid over it. The document gives the inspector its controls, builds a material for the renderer, and
//! writes a `.mtl` again. Nothing is compiled until a variant is asked for, because many real effects compile
//! only with some of their macros on.

mod built_in;
mod document;
mod effect;
mod mtl;
mod picture;
mod project;
mod report;
mod value;
mod yaml;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub use built_in::{BuiltIn, built_in};
pub use document::Document;
pub use picture::{TEXTURE_NAMES, named_texture};
use tidewater_input::{Remark, Source};
use tidewater_material::Contents;

use crate::{effect::Effect, project::Project};

/// What came of reading a file.
#[derive(Debug, Default)]
pub struct Reading {
    /// Absent if nothing in the file can be drawn. It may be there in spite of an error, such as a bad property.
    pub document: Option<Document>,
    /// What the effect holds, if its YAML could be read.
    pub contents: Option<Contents>,
    /// What was found without compiling. [`Document::check`] repeats none of it.
    pub remarks: Vec<Remark>,
    /// Every file that was read or wanted, even if reading failed, to be watched for changes.
    pub files: Vec<PathBuf>,
}

/// Reads an effect, which is the file at `path` if it has one. Chunks are also looked for in `games`.
pub fn read_effect(source: Source, path: Option<&Path>, games: &[PathBuf]) -> Reading {
    let project = Arc::new(Project::around(path, games));
    let mut reading = Reading { files: Vec::from_iter(path.map(Path::to_owned)), ..Reading::default() };
    let effect = Effect::read(Arc::new(source), path, &project, &mut reading);
    reading.document = effect.map(|effect| Document::new(effect, project, None, reading.files.clone()));
    reading
}

/// Reads a material, and the effect that it names by uuid from its own project or from `games`.
pub fn read_mtl(source: Source, path: Option<&Path>, games: &[PathBuf]) -> Reading {
    let mut reading = Reading { files: Vec::from_iter(path.map(Path::to_owned)), ..Reading::default() };
    reading.document = mtl::read(Arc::new(source), path, games, &mut reading);
    if let Some(document) = &reading.document {
        reading.files = document.files();
    }
    reading
}
