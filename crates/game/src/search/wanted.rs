//! What a map or a material asks of its game, by which the game is told from the others.

use std::path::Path;

use tidewater_input::{Source, has_extension};
use tidewater_keyvalues::{Block, Value, read};

use crate::{
    Content, material_name,
    name::{game_path, texture_name},
};

/// The paths within a game of the files that this one names.
pub(super) fn by(file: &Path) -> Vec<String> {
    let is_material = has_extension(file, "vmt");
    let source = (is_material || has_extension(file, "vmf")).then(|| Source::read(file).ok()).flatten();
    let Some(source) = source else { return Vec::new() };
    let mut paths = Vec::new();
    gather(&read(&source).root, "", &mut paths);
    if is_material {
        let vmt = Content::none().read_material("", source);
        paths.extend(vmt.textures().map(|(_, name)| format!("materials/{}.vtf", texture_name(name))));
        paths.extend(
            vmt.water().and_then(|it| it.bottom_material).map(|name| format!("materials/{name}.vmt")),
        );
    }
    paths
}

fn gather(block: &Block, name: &str, paths: &mut Vec<String>) {
    for entry in &block.0 {
        match &entry.value {
            Value::Block(inner) => gather(inner, entry.key, paths),
            // Entities have a `material` too, which is often a number.
            Value::Text(text) if entry.is("material") && name.eq_ignore_ascii_case("side") => {
                paths.push(format!("materials/{}.vmt", material_name(text)));
            }
            Value::Text(text) if entry.is("include") => paths.push(game_path(text)),
            Value::Text(_) => {}
        }
    }
}
