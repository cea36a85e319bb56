//! OGRE's material scripts.
//!
//! `script` knows the grammar: it turns text into objects, follows imports and applies inheritance. `meaning` knows
//! the directives, and turns objects into the plain data of `model`. A [`Document`] holds that with the user's
//! choices, and only it loads images.

mod document;
mod finder;
pub mod limits;
mod meaning;
mod model;
mod report;
mod script;

use std::path::{Path, PathBuf};

pub use document::Document;
use tidewater_input::{Remark, Source};
use tidewater_material::Contents;

use crate::{finder::Finder, report::Report, script::Library};

/// What was made of a script.
#[derive(Debug)]
pub struct Reading {
    /// Absent after an error, and if the script defines no material of its own.
    pub document: Option<Document>,
    /// Absent after an error. Its properties are the controls that the document starts with.
    pub contents: Option<Contents>,
    /// About the text. [`Document::check`] has those about techniques and textures.
    pub remarks: Vec<Remark>,
    /// Every script that was read or wanted, even if reading failed.
    pub files: Vec<PathBuf>,
}

/// Reads a script and those that it imports. Files are looked for round `path`, and then in `games`.
pub fn read(source: Source, path: Option<&Path>, games: &[PathBuf]) -> Reading {
    let finder = Finder::new(path, games);
    let (mut report, mut files) = (Report::default(), Vec::from_iter(path.map(Path::to_owned)));
    let library = Library::read(source, path, &finder, &mut files, &mut report);
    match library.and_then(|library| meaning::materials(&library, &mut report)) {
        Ok(materials) => {
            let mut contents = model::contents(&materials);
            let document = Document::new(materials, finder, files.clone());
            contents.properties = document.iter().flat_map(Document::controls).map(|it| it.name).collect();
            Reading { document, contents: Some(contents), remarks: report.finish(), files }
        }
        Err(error) => Reading { document: None, contents: None, remarks: vec![*error], files },
    }
}
