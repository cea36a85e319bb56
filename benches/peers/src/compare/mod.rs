//! The comparisons.

mod frames;
mod pair;
mod start;
mod trains;
mod venue;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use serde_json::{Map, Value};

use self::venue::Venue;
use crate::{
    arguments::{Arguments, NAMES, Name},
    report,
};

pub fn run(arguments: &Arguments) -> Result<()> {
    if let Some(folder) = &arguments.pictures {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    let scratch = Scratch::new()?;
    let (mut flight, mut results) = (None, Map::new());
    for (key, name) in
        NAMES.into_iter().filter(|(_, name)| arguments.names.is_empty() || arguments.names.contains(name))
    {
        let venue = match name {
            Name::Trains => None,
            Name::Objects => Some(&Venue::new(arguments, None, scratch.0.join("crowd"))?),
            _ if flight.is_some() => flight.as_ref(),
            _ => Some(&*flight.insert(Venue::new(
                arguments,
                Some(&arguments.layout),
                scratch.0.join("flight"),
            )?)),
        };
        say(&format!("measuring `{key}`"));
        let table = match (name, venue) {
            (_, None) => trains::compare(arguments)?,
            (Name::Triangles, Some(venue)) => frames::same_triangles(venue)?,
            (Name::Objects, Some(venue)) => frames::objects(venue)?,
            (Name::Start, Some(venue)) => start::compare(venue)?,
            (_, Some(venue)) => frames::flight(venue)?,
        };
        let mut result = table.json();
        if let Some(venue) = venue {
            result["adapter"] = venue.adapter.as_str().into();
            result["software"] = venue.is_software.into();
        }
        if !arguments.json {
            report::print(table.text())?;
        }
        results.insert(key.to_owned(), result);
    }
    if arguments.json { report::print(Value::from(results)) } else { Ok(()) }
}

/// Says how far it has come, since a comparison may take minutes.
fn say(doing: &str) {
    eprintln!("peers: {doing}");
}

/// A folder for the exports, which is removed at the end. It is in the build's own, where a run that is
/// interrupted leaves no litter.
struct Scratch(PathBuf);

impl Scratch {
    fn new() -> Result<Self> {
        let folder = std::env::current_exe()?.with_file_name(format!("exports-{}", std::process::id()));
        fs::create_dir(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(Self(folder))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // The figures are printed by now, and do not depend on it.
        let _ = fs::remove_dir_all(&self.0);
    }
}
