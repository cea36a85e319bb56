//! What stands in when there is no game: a table of the stock tool and water materials, and then a guess by name.
//!
//! A stand-in is a line of VMT, so that it is read, and can be patched, like any other material.

mod guess;
mod tools;
mod waters;

use crate::{Guess, Origin};

/// The text that stands in for a material.
pub(crate) fn stand_in(name: &str) -> (String, Origin) {
    match tools::stock(name).or_else(|| waters::stock(name)) {
        Some(text) => (text, Origin::Stock),
        None => {
            let (guess, text): (Guess, _) = guess::by_name(name);
            (text, Origin::Assumed(guess))
        }
    }
}
