//! What a material is likely to be, from its name alone.
//!
//! A wrong guess of water or glass opens a wall and reports a leak that is not there, while a wrong guess of stone only
//! hides something. So a word counts only where stock materials put it, and any word for a solid thing overrules it.

use super::{
    tools,
    waters::{Kind, SLIME_FOG, USUAL_FOG, top, underside},
};
use crate::Guess;

/// Folders and words that mark something painted or built, whatever else its name says.
const SOLID: &str = "blend decal overlay stain sign poster wall floor ceiling roof brick concrete tile plaster wood \
    metal rock stone cliff dirt mud sand grass ground gravel opaque building_template skybox/ models/ sprites/ vgui/";
/// Things that are named for water.
const NOT_LIQUID: &str = "fall tower tank pipe pump melon mark line wheel cooler heater bottle barrel drop splash \
    spray foam caustic puddle proof logo normal dudv overlay warp edge damage leak underwater effects/ particle";
const GRATES: &str = "grate grating fence chainlink chain_link chicken_wire chickenwire barbwire barbedwire truss \
    railing ladder nocull";

pub(super) fn by_name(name: &str) -> (Guess, String) {
    let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
    if let Some(text) = tools::like(folder, file) {
        (Guess::Tool, text)
    } else if let Some(guess) = liquid(folder, file) {
        (guess, liquid_text(name, guess))
    } else if is_grate(folder, file) {
        (Guess::Grate, "LightmappedGeneric { $alphatest 1 %compilepassbullets 1 }".into())
    } else if is_glass(folder, file) {
        (Guess::Glass, "LightmappedGeneric { $translucent 1 $envmap env_cubemap }".into())
    } else {
        (Guess::Opaque, "LightmappedGeneric { }".into())
    }
}

fn has_any(text: &str, words: &str) -> bool {
    words.split_whitespace().any(|word| text.contains(word))
}

/// Only the file's name and its top folder are asked, since the folders between are often named for a map.
fn is_any(folder: &str, file: &str, words: &str) -> bool {
    let top = folder.split('/').next().unwrap_or_default();
    has_any(file, words)
        || words.split_whitespace().any(|word| top.trim_end_matches('s') == word.trim_end_matches(['/', 's']))
}

fn liquid(folder: &str, file: &str) -> Option<Guess> {
    if is_any(folder, file, SOLID) || is_any(folder, file, NOT_LIQUID) {
        return None;
    }
    let words = Vec::from_iter(file.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty()));
    let is_in_place = has_any(folder, "water liquid nature");
    // Elsewhere the word must be among the first two: `dev_water3`, but not `dev_ram_512_int_c_water`.
    let leading = &words[..if is_in_place { words.len() } else { words.len().min(2) }];
    let has = |names: &str| leading.iter().any(|word| has_any(word, names));
    if has("slime sludge") || leading.contains(&"goo") {
        Some(Guess::Slime)
    } else {
        let is_in_water_folder =
            ["water", "liquids"].contains(&folder.rsplit('/').next().unwrap_or_default());
        let is_water = has("water liquid") || (is_in_water_folder && has("ocean river lake sea pool swamp"));
        is_water.then_some(Guess::Water)
    }
}

fn liquid_text(name: &str, guess: Guess) -> String {
    let (kind, fog) = match guess {
        Guess::Slime => (Kind::Slime, SLIME_FOG),
        _ if has_any(name, "moving dx7") => (Kind::Plain, USUAL_FOG),
        _ if has_any(name, "cheap skybox") => (Kind::Cheap, USUAL_FOG),
        _ => (Kind::Expensive, USUAL_FOG),
    };
    match has_any(name, "beneath _bottom") {
        true => underside(kind, fog),
        false => top(kind, fog, &format!("{}_beneath", name.replace('"', ""))),
    }
}

fn is_grate(folder: &str, file: &str) -> bool {
    // Grates are metal, and so are most things that are named for one. Wooden and stone fences have no holes.
    let solid = "wall floor ceiling wood brick concrete stone decal overlay sign opaque solid post blend";
    has_any(file, GRATES) && !is_any(folder, file, solid)
}

fn is_glass(folder: &str, file: &str) -> bool {
    let is_named =
        file.starts_with("glass") || file.contains("_glass") || folder.rsplit('/').next() == Some("glass");
    is_named && !is_any(folder, file, SOLID) && !has_any(file, "block frame mirror solid")
}
