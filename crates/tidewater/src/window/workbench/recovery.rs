//! The copy of the workbench's unsaved values, which outlives a crash or a lost device.

use std::{io, path::Path};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tidewater_input::{MAX_TEXT_BYTES, read_bytes};
use tidewater_layout::{MaterialEntry, tide};
use tidewater_material::Setting;

use super::{Workbench, keeping::Question};
use crate::window::{
    disk::Origin,
    files::{Copy, Report, Work},
};

/// An entry as its copy has it.
#[derive(Serialize, Deserialize)]
struct Kept {
    file: String,
    name: Option<String>,
    technique: Option<String>,
    settings: Vec<(String, Value)>,
}

#[derive(Serialize, Deserialize)]
struct Value(#[serde(with = "Spelling")] Setting);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Setting", untagged)]
enum Spelling {
    Switch(bool),
    Numbers(Vec<f64>),
    Text(String),
}

impl Workbench {
    /// Has a copy made of the last finished step if that is not saved, and none otherwise.
    pub(super) fn autosave(&mut self) {
        while let Some(report) = self.clerk.take() {
            if let Report::Warning(text) = report {
                self.notices.warn(text);
            }
        }
        let step = &self.history[self.step];
        let wanted = Some(step).filter(|step| self.has_work(step) && !self.is_finished);
        if wanted == self.copied.as_ref() {
            return;
        }
        self.copied = wanted.cloned();
        let Some(mut entry) = self.copied.clone() else { return self.clerk.replace_copy(None) };
        let (origin, search) = (Origin { name: self.name(), ..Origin::default() }, self.search.clone());
        self.clerk.keep_copy(self.home.recovery.clone(), Work::Values, origin, move |path| {
            // The next start may be in another folder.
            if let Some(file) = search.file(&entry.file).filter(|file| file.is_file()) {
                entry.file = std::path::absolute(file)?.to_string_lossy().into_owned();
            }
            write(entry, path)
        });
    }

    /// Opens the material of a copy that was left behind, with its values as one step.
    pub(super) fn recover(&mut self, copy: Copy) {
        match read(&copy.file) {
            Ok(entry) => {
                self.load(entry.file.as_ref());
                self.history.push(entry.clone());
                (self.step, self.copied, self.entry) = (1, Some(entry.clone()), entry);
                self.clerk.replace_copy(Some(copy));
                self.notices.say(format!("Recovered your unsaved work on {}", self.name()));
            }
            Err(error) => {
                let cause = format!("{}: {error}", copy.file.display());
                self.question = Some(Question::Failure("It cannot be recovered", cause));
            }
        }
    }
}

fn write(
    MaterialEntry { file, name, technique, settings, .. }: MaterialEntry,
    path: &Path,
) -> io::Result<()> {
    let settings = settings.into_iter().map(|(name, setting)| (name, Value(setting))).collect();
    tide::save_text(&serde_json::to_string(&Kept { file, name, technique, settings })?, path)
}

fn read(path: &Path) -> Result<MaterialEntry> {
    let Kept { file, name, technique, settings } =
        serde_json::from_slice(&read_bytes(path, MAX_TEXT_BYTES)?)?;
    let settings = settings.into_iter().map(|(name, Value(setting))| (name, setting)).collect();
    Ok(MaterialEntry { name, technique, settings, ..MaterialEntry::of(&file) })
}
