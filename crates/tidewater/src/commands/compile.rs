//! `tidewater convert` of a map to what VBSP writes beside it: the portal file, or the path of a leak.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use tidewater_brush::Leak;
use tidewater_diagnosis::OpenMap;
use tidewater_input::counted;

use super::{
    destination,
    input::{self, Input},
    map::content_for,
    output,
};

/// Whether a name asks for one of those.
pub fn writes(path: &Path) -> bool {
    matches!(input::extension(path).as_deref(), Some("prt" | "lin"))
}

/// Writes the file, and gives its figures for a script and for a person.
pub fn convert(input: &Path, to: &Path, games: &[PathBuf]) -> Result<(Value, String)> {
    let (name, failed) = (input.display(), || format!("cannot convert to {}", to.display()));
    destination::check_folder(to)?;
    let Input::Map(source) = Input::read(input, games)? else {
        bail!("{}: {name} is not a .vmf map", failed())
    };
    let path = Some(input).filter(|path| path.is_file());
    let open = OpenMap::open(source, path, Arc::new(content_for(input, games)));
    output::show_remarks(&open.map.remarks);
    output::show_remarks(&open.compiled.remarks);
    ensure!(open.is_map() && open.compiled.is_complete, "{}: {name} cannot be compiled", failed());
    if !open.content.has_game() {
        output::say("note: no game content was found, so materials are judged by their names");
    }
    let written = if input::extension(to).as_deref() == Some("prt") { portals(&open) } else { leak(&open) };
    let (text, mut figures, told) = written.with_context(failed)?;
    fs::write(to, text).with_context(|| format!("cannot save {}", to.display()))?;
    figures["file"] = to.to_string_lossy().into();
    Ok((figures, told))
}

fn portals(open: &OpenMap) -> Result<(String, Value, String)> {
    ensure!(
        open.is_sealed(),
        "the map leaks, so it has no portal file; a .lin file gives the path to the hole"
    );
    let graph = &open.compiled.graph;
    let figures = json!({ "kind": "portals", "clusters": graph.clusters, "portals": graph.portals.len() });
    let told =
        format!(": {}, {}", counted(graph.clusters, "cluster"), counted(graph.portals.len(), "portal"));
    Ok((graph.to_prt(), figures, told))
}

/// The map's leak, or in a sealed map the way round an areaportal.
fn leak(open: &OpenMap) -> Result<(String, Value, String)> {
    let mut doors = open.compiled.area_portals.iter().filter(|door| !door.way_round.is_empty());
    let (leak, what) = match (&open.compiled.leak, doors.next()) {
        (Some(leak), _) => (leak.clone(), "the leak"),
        (None, Some(door)) => {
            let leak = Leak { entity: Some(door.entity), path: door.way_round.clone(), narrowest: None };
            (leak, "a way round an areaportal")
        }
        (None, None) => bail!("the map does not leak, so there is no path to write"),
    };
    ensure!(!leak.path.is_empty(), "no entity stands in open space, so the leak has no path");
    let points = counted(leak.path.len(), "point");
    let told = format!(": {what}, in {points}; Hammer's Map > Load Pointfile shows it");
    Ok((leak.lin(), json!({ "kind": "leak", "points": leak.path.len() }), told))
}
