//! A Source map as an object.

use std::path::{Path, PathBuf};

use tidewater_brush::{Map, compile};
use tidewater_game::Content;
use tidewater_input::{Severity, Source};
use tidewater_map::Scenery;

/// The map at `path` with the middle of its foot at the origin, or why there is none. Its materials are looked for
/// round it and in `games`.
pub(super) fn read(path: &Path, games: &[PathBuf]) -> Result<Scenery, String> {
    let source = Source::read(path).map_err(|error| error.to_string())?;
    let content = Content::find(Some(path), games);
    let map = Map::read(source, Some(path), &content);
    let scenery = Scenery::new(&map, &compile(&map, &content), &content, true);
    if scenery.model.parts.is_empty() {
        let error = map.remarks.iter().find(|remark| remark.finding.severity == Severity::Error);
        return Err(error.map_or("it has nothing to draw".to_owned(), |it| it.finding.message.clone()));
    }
    Ok(scenery.on_its_foot())
}
