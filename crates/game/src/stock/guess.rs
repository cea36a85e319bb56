//! What a material is likely to be, from its name alone.
//!
//! A wrong guess of water or glass opens a wall and reports a leak that is not there, while a wrong guess of stone only
//! hides something. So a word counts only where stock materials put it, and a word for a solid thing overrules it.

use super::{
    tools,
    waters::{Kind, SLIME_FOG, USUAL_FOG, top, underside},
};
use crate::Guess;

/// Words, and top folders, that mark something painted or built.
const SOLID: &str = "blend decal overlay stain sign poster wall floor ceiling roof brick concrete tile plaster wood \
    metal rock stone cliff dirt mud sand grass ground gravel opaque building_template";
/// Top folders that hold nothing for brushes.
const NOT_FOR_BRUSHES: &str = "skybox models sprites vgui effects particle";
/// Things that are named for water.
const NOT_LIQUID: &str = "fall tower tank pipe pump mark line wheel cooler heater bottle barrel drop splash spray foam \
    caustic puddle logo normal dudv warp edge damage leak underwater";
const GRATES: &str =
    "grate grating fence chainlink chickenwire barbwire barbedwire truss railing ladder nocull";
/// Grates are metal, but what is of these has no holes.
const NOT_GRATES: &str =
    "wall floor ceiling wood brick concrete stone decal overlay sign opaque solid post blend";

/// A material's name in parts. The folders between the first and the last are often named for a map, and say nothing.
struct Name<'a> {
    top: &'a str,
    folder: &'a str,
    file: &'a str,
    /// The runs of letters in the file's name.
    words: Vec<&'a str>,
}

pub(super) fn by_name(whole: &str) -> (Guess, String) {
    let (folders, file) = whole.rsplit_once('/').unwrap_or(("", whole));
    let name = Name {
        top: folders.split('/').next().unwrap_or_default(),
        folder: folders.rsplit('/').next().unwrap_or_default(),
        file,
        words: file.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).collect(),
    };
    if let Some(text) = tools::like(folders, file) {
        (Guess::Tool, text)
    } else if let Some(guess) = name.liquid() {
        (guess, liquid_text(whole, file, guess))
    } else if name.is_grate() {
        (Guess::Grate, "LightmappedGeneric { $alphatest 1 %compilepassbullets 1 }".into())
    } else if name.is_glass() {
        (Guess::Glass, "LightmappedGeneric { $translucent 1 $envmap env_cubemap }".into())
    } else {
        (Guess::Opaque, "LightmappedGeneric { }".into())
    }
}

impl Name<'_> {
    fn is_in(&self, folders: &str) -> bool {
        folders
            .split(' ')
            .any(|folder| self.top.strip_prefix(folder).is_some_and(|it| ["", "s"].contains(&it)))
    }

    fn says(&self, words: &str) -> bool {
        has_any(self.file, words) || self.is_in(words)
    }

    fn liquid(&self) -> Option<Guess> {
        let is_in_place = ["water", "liquids", "nature"].contains(&self.folder);
        // Stock waters are `water_` and then a place, which may well be a cliff or a pipe.
        let is_stock_like =
            is_in_place && self.words.first() == Some(&"water") && !has_any(self.file, "normal dudv");
        if !is_stock_like && (self.says(SOLID) || self.says(NOT_LIQUID) || self.is_in(NOT_FOR_BRUSHES)) {
            return None;
        }
        // Elsewhere the word must be among the first two: `dev_water3`, but not `dev_ram_512_int_c_water`.
        let leading = || self.words.iter().take(if is_in_place { usize::MAX } else { 2 });
        let ends_in = |ends: &str| {
            leading().any(|word| ends.split(' ').any(|end| word.trim_end_matches("beneath").ends_with(end)))
        };
        let is_named_for_place =
            is_in_place && self.folder != "nature" && ends_in("ocean river lake sea pool swamp");
        if ends_in("slime sludge") || leading().any(|word| *word == "goo") {
            Some(Guess::Slime)
        } else {
            (ends_in("water liquid") || is_named_for_place).then_some(Guess::Water)
        }
    }

    fn is_grate(&self) -> bool {
        let is_named = |word: &&str| GRATES.split(' ').any(|end| word.ends_with(end));
        self.words.iter().any(is_named) && !self.says(NOT_GRATES)
    }

    fn is_glass(&self) -> bool {
        let is_named = self.folder == "glass" || self.words.iter().any(|word| word.starts_with("glass"));
        is_named && !self.says(SOLID) && !has_any(self.file, "block frame mirror solid")
    }
}

fn has_any(text: &str, words: &str) -> bool {
    words.split(' ').any(|word| text.contains(word))
}

fn liquid_text(name: &str, file: &str, guess: Guess) -> String {
    let (kind, fog) = match guess {
        Guess::Slime => (Kind::Slime, SLIME_FOG),
        _ if has_any(file, "moving dx7") => (Kind::Plain, USUAL_FOG),
        _ if has_any(file, "cheap skybox") => (Kind::Cheap, USUAL_FOG),
        _ => (Kind::Expensive, USUAL_FOG),
    };
    match has_any(file, "beneath _bottom") {
        true => underside(kind, fog),
        false => top(kind, fog, &format!("{}_beneath", name.replace('"', ""))),
    }
}
