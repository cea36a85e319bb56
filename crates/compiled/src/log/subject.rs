//! The words round a mark, and the names and numbers in them.

use std::ops::Range;

/// Bytes looked at on either side of a mark, so that a log with no line ends is still read in linear time.
const REACH: usize = 400;

/// A mark with the rest of its line.
#[derive(Clone, Copy)]
pub(super) struct Around<'a> {
    pub before: &'a str,
    pub mark: &'a str,
    pub after: &'a str,
}

impl<'a> Around<'a> {
    pub fn new(text: &'a str, mark: Range<usize>) -> Self {
        let before = &text[text.ceil_char_boundary(mark.start.saturating_sub(REACH))..mark.start];
        let after = &text[mark.end..text.floor_char_boundary(mark.end + REACH)];
        Self {
            before: before.rsplit(['\n', '\r']).next().unwrap_or_default(),
            mark: &text[mark],
            after: after.split(['\n', '\r']).next().unwrap_or_default(),
        }
    }

    /// Whether the mark is only part of a folder's or a file's name.
    pub fn is_in_path(&self) -> bool {
        let (before, after) = (self.before.to_ascii_lowercase(), self.after.to_ascii_lowercase());
        let openings = ["loading ", "reading ", "writing ", "materialpath:", "** command:", "** parameters:"];
        let Some(opening) = openings.iter().filter_map(|opening| before.rfind(opening)).max() else {
            return false;
        };
        let endings = [".vmf", ".bsp", ".prt", ".exe", "materials"];
        let has_ending = |text: &str| endings.iter().any(|ending| text.contains(ending));
        let is_argument = before[opening..].starts_with("**");
        is_argument || (!has_ending(&before[opening..]) && has_ending(&after))
    }

    /// Whether the rest of the line names a file of this kind.
    pub fn names(&self, extension: &str) -> bool {
        self.after.to_ascii_lowercase().contains(extension)
    }

    /// The whole number just before the mark.
    pub fn count_before(&self) -> Option<u64> {
        count_ending(self.before)
    }

    /// The whole number just after the mark.
    pub fn count_after(&self) -> Option<u64> {
        self.after.trim_start().split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
    }
}

/// The whole number that text ends with.
pub(super) fn count_ending(text: &str) -> Option<u64> {
    text.trim_end().rsplit(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
}

/// Where in its line a message names what it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    /// Nowhere, or nothing that tells two of them apart.
    None,
    /// `Entity light (0 0 64) leaked!`
    Entity,
    /// `Brush 12: ...`, or `brush 12` after the mark.
    Brush,
    /// The word before the mark, or what is quoted there.
    NameBefore,
    /// The word after the mark, or what is quoted there.
    NameAfter,
    /// `Material not found!: NAME`, or `material "NAME" not found`.
    MissingMaterial,
    /// The mark and all that follows it.
    Message,
}

impl Subject {
    pub fn read(self, around: Around) -> Option<String> {
        let Around { before, mark, after } = around;
        match self {
            Self::None => None,
            Self::Entity => {
                let (class, _) = before.rsplit_once('(').filter(|_| mark.starts_with(')'))?;
                class.split_whitespace().next_back().map(str::to_owned)
            }
            Self::Brush => [before, after].into_iter().find_map(|text| {
                let folded = text.to_ascii_lowercase();
                let (_, rest) = folded.rsplit_once("brush ")?;
                let id = Around { before: "", mark: "", after: rest }.count_after()?;
                Some(format!("brush {id}"))
            }),
            Self::NameBefore => match before.trim_end().strip_suffix('"') {
                Some(quoted) => name(quoted.rsplit('"').next()?),
                None => name(before.split_whitespace().next_back()?),
            },
            Self::MissingMaterial if mark.ends_with('"') => name(after.split_once("\" not found")?.0),
            Self::NameAfter | Self::MissingMaterial => {
                name(after.split('"').nth(1).or_else(|| after.split_whitespace().find(|it| *it != ":"))?)
            }
            Self::Message => Some(format!("{mark}{after}").trim().to_owned()),
        }
    }
}

/// The compilers write one name in capitals here and in small letters there.
fn name(written: &str) -> Option<String> {
    let name = written.trim_end_matches(['!', ',', '.']).replace('\\', "/").to_lowercase();
    (!name.is_empty()).then_some(name)
}

/// The place that a message gives: `(x y z) leaked!`, or `near x y z` in any punctuation.
pub(super) fn position(around: Around) -> Option<[f64; 3]> {
    let text = match around.mark.starts_with(')') {
        true => around.before.rsplit_once('(')?.1,
        false => around.after.split_once("near ")?.1,
    };
    let words = text.split([' ', ',', '(', ')']).filter(|word| !word.is_empty());
    let mut numbers = words.map(|word| word.parse().ok().filter(|it: &f64| it.is_finite()));
    Some([numbers.next()??, numbers.next()??, numbers.next()??])
}
