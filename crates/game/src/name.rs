//! One spelling for each name, since files write them in any case, with either slash and with or without an extension.

/// A path within a game, in lower case with single forward slashes. `..` never leads above the game's folder.
pub(crate) fn game_path(written: &str) -> String {
    let written = written.trim().to_lowercase();
    let mut parts = Vec::new();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The spelling by which a material is known: `NATURE\Water.vmt` is `nature/water`.
pub fn material_name(written: &str) -> String {
    without(game_path(written), ".vmt")
}

/// The same for a texture.
pub(crate) fn texture_name(written: &str) -> String {
    without(game_path(written), ".vtf")
}

fn without(mut path: String, extension: &str) -> String {
    path.truncate(path.trim_end_matches(extension).len());
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_one_name() {
        for written in ["a/b", "A\\B.VMT", "/a//b.vmt.vmt", " ./a/c/../b", "../../a/b"] {
            assert_eq!(material_name(written), "a/b");
        }
    }
}
