//! A folder to put files in, and short ways to say what was read.

use std::{fs, path::PathBuf};

use tempfile::TempDir;
use tidewater_game::{Content, Search, Vmt};
use tidewater_input::{Remark, Source};

pub use crate::writers::*;

pub const NODRAW: (&str, &str) =
    ("materials/tools/toolsnodraw.vmt", "LightmappedGeneric { %compilenodraw 1 }");

/// A folder that is removed afterwards.
pub struct Disk(TempDir);

impl Disk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let disk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| disk.write(path, text));
        disk
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    /// A search that knows no Steam but the one in the folder `steam`.
    pub fn search(&self, file: Option<&str>, games: &[&str]) -> Search {
        Search {
            file: file.map(|file| self.path(file)),
            games: games.iter().map(|game| self.path(game)).collect(),
            materials: Vec::new(),
            steam: vec![self.path("steam")],
        }
    }

    pub fn mount(&self, game: &str) -> Content {
        self.search(None, &[game]).run()
    }
}

pub fn material(text: &str) -> Vmt {
    Content::none().read_material("test", Source::new("test.vmt", text))
}

/// Each finding as `severity code line`.
pub fn said(remarks: &[Remark]) -> Vec<String> {
    let line = |Remark { finding, .. }: &Remark| {
        format!("{:?} {} {}", finding.severity, finding.code, finding.line.unwrap_or(0)).to_lowercase()
    };
    remarks.iter().map(line).collect()
}

pub fn text_at(content: &Content, path: &str) -> Option<String> {
    content.read(path).map(|bytes| String::from_utf8(bytes).unwrap())
}
