//! Valve's text format, which maps, materials, `gameinfo.txt` and Steam's own lists are written in.
//!
//! It is read as leniently as the engine reads it, since games ship with files that have a brace too many or too few:
//! whatever was understood is kept, and each slip is a finding. Keys may repeat, keys and blocks come in any order, and
//! nothing is escaped, so a quote always ends a string. The published crates want one root and balanced braces.

mod number;
mod parser;

use std::ops::Range;

pub use number::{first_non_number, integer, number, numbers};
pub use parser::{DEEPEST, MOST_ENTRIES, Reading, read};

/// A key with its value or its block. It borrows the source's text.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry<'a> {
    /// As written, without quotes.
    pub key: &'a str,
    /// Where the key starts, in bytes of the text.
    pub offset: usize,
    /// What stands in square brackets after it, such as `!$X360`.
    pub condition: Option<&'a str>,
    /// What it holds.
    pub value: Value<'a>,
}

/// What a key holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// As written, without quotes.
    Text(&'a str),
    /// What stands between braces.
    Block(Block<'a>),
}

/// Entries in the order of the file. Keys are looked up whatever their letter case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block<'a>(pub Vec<Entry<'a>>);

impl<'a> Entry<'a> {
    /// Whether it has this key.
    pub fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }

    /// The bytes of its key, for a finding to underline.
    pub fn span(&self) -> Range<usize> {
        self.offset..self.offset + self.key.len()
    }

    /// Its value, unless it is a block.
    pub fn text(&self) -> Option<&'a str> {
        if let Value::Text(text) = self.value { Some(text) } else { None }
    }

    /// Its block, if it is one.
    pub fn block(&self) -> Option<&Block<'a>> {
        if let Value::Block(block) = &self.value { Some(block) } else { None }
    }
}

impl<'a> Block<'a> {
    /// The first value of a key.
    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.0.iter().filter(|entry| entry.is(key)).find_map(Entry::text)
    }

    /// The first block of a name.
    pub fn block(&self, key: &str) -> Option<&Self> {
        self.0.iter().filter(|entry| entry.is(key)).find_map(Entry::block)
    }

    /// Every block of a name, with the entry that holds it.
    pub fn blocks<'b>(&'b self, key: &'b str) -> impl Iterator<Item = (&'b Entry<'a>, &'b Self)> {
        self.0.iter().filter(move |entry| entry.is(key)).filter_map(|entry| Some((entry, entry.block()?)))
    }
}
