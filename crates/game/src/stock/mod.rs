//! What stands in when there is no game: a table of the stock tool and water materials, and then a guess by name.
//!
//! A stand-in is a line of VMT, so that it is read, and can be patched, like any other material.

mod guess;
mod tools;
mod waters;

use crate::Origin;

/// The text that stands in for a material.
pub(crate) fn stand_in(name: &str) -> (String, Origin) {
    match in_table(name) {
        Some(text) => (text, Origin::Stock),
        None => {
            let (guess, text) = guess::by_name(name);
            (text, Origin::Assumed(guess))
        }
    }
}

/// Whether a path such as `materials/x.vmt` is that of a stock material.
pub(crate) fn has(path: &str) -> bool {
    path.strip_prefix("materials/").and_then(|it| it.strip_suffix(".vmt")).and_then(in_table).is_some()
}

fn in_table(name: &str) -> Option<String> {
    tools::stock(name).or_else(|| waters::stock(name))
}
