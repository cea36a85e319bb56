//! What a node's name or size says about it.

/// How soon a piece drops out with distance, latest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Detail {
    Body,
    Glass,
    Fittings,
    Interior,
    Rivets,
}

/// The words for each class. A name that has several takes the first class here, so `body_rivets` are rivets.
const WORDS: [(Detail, &[&str]); 5] = [
    (Detail::Rivets, &["rivet", "bolt", "screw", "nut"]),
    (Detail::Interior, &["interior", "inside", "seat"]),
    (Detail::Fittings, &["fitting", "detail", "handrail", "handle", "ladder", "hose", "chain"]),
    (Detail::Glass, &["glass", "glazing", "pane"]),
    (Detail::Body, &["body", "hull", "shell"]),
];

/// Words for wheels that do not run on the rails, or for what is only near a wheel.
const NOT_ROLLING: [&str; 8] = ["steering", "hand", "brake", "fly", "spare", "arch", "guard", "house"];

/// A piece with no class drops out when it is under this many pixels across.
const LEAST_PIXELS: f32 = 2.0;

impl Detail {
    /// The fewest pixels to the metre at which it is drawn.
    pub fn pixels_per_metre(self) -> f32 {
        match self {
            Self::Body | Self::Glass => 0.0,
            Self::Fittings => 5.0,
            Self::Interior => 10.0,
            Self::Rivets => 25.0,
        }
    }

    /// The class that a name's [`words`] ask for.
    pub fn named(words: &[String]) -> Option<Self> {
        WORDS.iter().find(|(_, wanted)| has_any(words, wanted)).map(|(detail, _)| *detail)
    }

    /// The class of a piece this many metres across, in a model `whole` metres across.
    pub fn by_size(across: f32, whole: f32) -> Self {
        let is_unseen =
            |detail: &Self| across * detail.pixels_per_metre() < LEAST_PIXELS && across < whole / 10.0;
        [Self::Rivets, Self::Interior, Self::Fittings].into_iter().find(is_unseen).unwrap_or(Self::Body)
    }
}

/// Whether a name's [`words`] are those of a wheel that rolls.
pub(super) fn is_wheel(words: &[String]) -> bool {
    has_any(words, &["wheel", "wheelset"]) && !has_any(words, &NOT_ROLLING)
}

/// The words of a name in small letters: `LeftWheel.001` has `left` and `wheel`.
pub(super) fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in name.chars() {
        spaced.extend((letter.is_uppercase() && last.is_lowercase()).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        last = letter;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

fn has_any(words: &[String], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(&word.strip_suffix('s').unwrap_or(word)))
}
