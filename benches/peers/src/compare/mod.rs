//! The comparisons.

mod frames;
mod pair;
mod start;
mod trains;
mod venue;

use std::fs;

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde_json::{Map, Value};

use self::venue::Venue;
use crate::{
    arguments::{Arguments, Name},
    report,
};

pub fn run(arguments: &Arguments) -> Result<()> {
    if let Some(folder) = &arguments.pictures {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    // In the build's own folder, where a run that is interrupted leaves no litter.
    let scratch = tempfile::TempDir::with_prefix_in("exports-", std::env::current_exe()?.with_file_name(""))?;
    let (mut flight, mut results) = (None, Map::new());
    let is_wanted = |name: &&Name| arguments.names.is_empty() || arguments.names.contains(name);
    for name in Name::value_variants().iter().filter(is_wanted) {
        let key = name.to_possible_value().expect("none is hidden").get_name().to_owned();
        let venue = match name {
            Name::Trains => None,
            Name::Objects => Some(&Venue::new(arguments, None, scratch.path().join("crowd"))?),
            _ if flight.is_some() => flight.as_ref(),
            _ => Some(&*flight.insert(Venue::new(
                arguments,
                Some(&arguments.layout),
                scratch.path().join("flight"),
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
        results.insert(key, result);
    }
    if arguments.json { report::print(Value::from(results)) } else { Ok(()) }
}

/// Says how far it has come, since a comparison may take minutes.
fn say(doing: &str) {
    eprintln!("peers: {doing}");
}
