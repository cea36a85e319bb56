//! The layouts that come with the program. Each is an ordinary `.tide` file.

use tidewater_input::Source;

/// The one that opens when none is named.
pub const DEFAULT: &str = "harbour";

const LAYOUTS: [(&str, &str); 3] = [
    (DEFAULT, include_str!("../layouts/harbour.tide")),
    ("junction", include_str!("../layouts/junction.tide")),
    ("summit", include_str!("../layouts/summit.tide")),
];

/// Their names.
pub fn names() -> impl Iterator<Item = &'static str> {
    LAYOUTS.iter().map(|(name, _)| *name)
}

/// The text of the one with this name, in any letter case.
pub fn source(name: &str) -> Option<Source> {
    LAYOUTS
        .iter()
        .find(|(listed, _)| listed.eq_ignore_ascii_case(name))
        .map(|&(name, text)| Source::new(name, text))
}
