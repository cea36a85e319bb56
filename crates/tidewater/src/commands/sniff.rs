//! Telling track plans and the text files of a Source map apart, when they come with no extension.

use tidewater_compiled::log::is_log;
use tidewater_input::Source;

use super::input::Input;

/// The blocks that Hammer's files start with.
const FIRST_BLOCKS: [&str; 5] = ["versioninfo", "visgroups", "viewsettings", "world", "entity"];

/// What to make of the text, if it is an XTrackCAD plan, a map, a portal file or a compile log.
pub fn source_text(text: &str) -> Option<fn(Source) -> Input> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
    let first = lines.next()?;
    let opens_block = first.contains('{') || lines.next().is_some_and(|line| line.starts_with('{'));
    let name = first.split('{').next()?.trim_end().trim_matches('"');
    if tidewater_xtc::is_plan(text) {
        Some(|source| Input::Plan(source.into()))
    } else if opens_block && FIRST_BLOCKS.iter().any(|block| block.eq_ignore_ascii_case(name)) {
        Some(Input::Map)
    } else if first.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("PRT1")) {
        Some(Input::Portals)
    } else {
        is_log(text).then_some(Input::Log as fn(Source) -> Input)
    }
}
