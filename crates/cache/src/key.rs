//! Names for entries, from what they are made of.

use std::{
    fmt::{self, Debug, Write},
    hash::{Hash, Hasher},
};

use twox_hash::XxHash3_128;

/// A hash of 128 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub(crate) u128);

impl Key {
    /// That of a value, which by custom starts with a word for the kind of entry.
    pub fn of(value: impl Hash) -> Self {
        Digest::default().with(value).key()
    }
}

/// A key that is being worked out.
#[derive(Default)]
pub struct Digest(XxHash3_128);

impl Digest {
    /// Takes in a value.
    #[must_use]
    pub fn with(mut self, value: impl Hash) -> Self {
        value.hash(&mut self);
        self
    }

    /// Takes in a value that has floats in it, and so no `Hash`. A derived `Debug` shows every field and every bit, so a
    /// field that is added later cannot be forgotten.
    #[must_use]
    pub fn with_shown(mut self, value: impl Debug) -> Self {
        writeln!(self, "{value:?}").expect("hashing cannot fail");
        self
    }

    /// The key of all that it has taken in.
    pub fn key(&self) -> Key {
        Key(self.0.finish_128())
    }
}

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn finish(&self) -> u64 {
        self.key().0 as u64
    }
}

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write(text.as_bytes());
        Ok(())
    }
}
